//! One call from Java.

use crate::env::Env;
use crate::mailbox::Mailbox;
use std::cell::Cell;

/// When a native may be called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// Also before `Init` and after `Finalize`. It must not take handles of MPI objects.
    Anytime,
    /// While MPI runs, even during another thread's call. It must not wait or change MPI's state.
    Local,
    /// While MPI runs, and alone unless the level is `THREAD_MULTIPLE`.
    Exclusive,
    /// As `Exclusive`, and a refusal warns that the other ranks have not been refused.
    Collective,
}

pub struct Call {
    pub env: Env,
    /// Null unless the native has a parameter that needs it.
    pub(crate) mailbox: *mut i64,
    pub(crate) moment: Moment,
    pub(crate) is_fatal: Cell<bool>,
}

impl Call {
    #[inline(always)]
    pub fn mailbox(&self) -> Mailbox {
        Mailbox(self.mailbox)
    }
}
