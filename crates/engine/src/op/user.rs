//! Operations written by the user.
//!
//! MPI tells a user function nothing but the datatype, so each reduction gets a datatype of its
//! own, which leads back to its function. An item of that type is the user's item, packed, and
//! one byte that marks it as spoiled. A failure so reaches just the ranks whose result it ruins.

use crate::datatype::Datatype;
use crate::datatype::basic::Basic;
use abi::ffi;
use abi::output;
use errors::{Cause, Error, Result, ensure};
use handles::Ref;
use handles::gate;
use handles::lock;
use layout::marked;
use std::collections::BTreeMap;
use std::ffi::{c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};

/// Combines marked items: `in_out = input op in_out`.
pub type Function = Box<dyn Fn(&[u8], &mut [u8]) -> Result<()> + Send + Sync>;

struct Reduction {
    function: Function,
    item_size: usize,
    /// The function's first failure, after which it is not called again.
    failure: Mutex<Option<Error>>,
}

/// Every reduction in progress, by its datatype.
static REDUCTIONS: Mutex<BTreeMap<usize, Arc<Reduction>>> = Mutex::new(BTreeMap::new());
static PENDING: AtomicUsize = AtomicUsize::new(0);

/// A user's function, callable by MPI for as long as this lives.
pub struct UserOp {
    pub(crate) raw: ffi::MPI_Op,
    /// The type of a marked item.
    pub(crate) marked: Ref<Datatype>,
    reduction: Arc<Reduction>,
}

/// Whether any MPI call might run a user's function.
#[inline]
pub fn any_pending() -> bool {
    PENDING.load(SeqCst) != 0
}

impl UserOp {
    pub fn new(datatype: &Datatype, commutes: bool, function: Function) -> Result<Self> {
        let layout = &datatype.layout;
        ensure!(
            layout.reach.start >= 0 && layout.extent >= 0,
            TYPE,
            "{datatype} reaches before its origin, where a user operation's buffers cannot"
        );
        ensure!(
            layout.reach.end.max(layout.extent).max(layout.size) < 1 << 29,
            TYPE,
            "an item of {datatype} spans 512 MiB or more, too much for a user operation"
        );
        let marked = Datatype::solid(layout.size + 1, Basic::Byte)?;
        // SAFETY: `apply` has the signature of a user function, and the output is a handle.
        let raw = unsafe { output(|it| ffi::MPI_Op_create(Some(apply), commutes.into(), it))? };
        let (item_size, failure) = (layout.size as usize, Mutex::default());
        let reduction = Arc::new(Reduction {
            function,
            item_size,
            failure,
        });
        lock(&REDUCTIONS).insert(key(marked.raw), reduction.clone());
        PENDING.fetch_add(1, SeqCst);
        Ok(Self {
            raw,
            marked,
            reduction,
        })
    }

    #[inline(never)]
    pub(crate) fn take_failure(&self) -> Option<Error> {
        lock(&self.reduction.failure).take()
    }
}

impl Drop for UserOp {
    fn drop(&mut self) {
        lock(&REDUCTIONS).remove(&key(self.marked.raw));
        PENDING.fetch_sub(1, SeqCst);
        // SAFETY: the operation is ours, and its reduction is over.
        unsafe { ffi::MPI_Op_free(&mut self.raw) };
    }
}

fn key(datatype: ffi::MPI_Datatype) -> usize {
    datatype.0 as usize
}

unsafe extern "C" fn apply(
    input: *mut c_void,
    in_out: *mut c_void,
    count: *mut c_int,
    datatype: *mut ffi::MPI_Datatype,
) {
    // SAFETY: MPI passes a count and a datatype.
    let (count, datatype) = unsafe { (*count as usize, *datatype) };
    let found = lock(&REDUCTIONS).get(&key(datatype)).cloned();
    // Only a reduction that has already failed and been given up has no function.
    let Some(reduction) = found.filter(|_| count > 0) else {
        return;
    };
    let size = reduction.item_size;
    // SAFETY: MPI passes two separate arrays of `count` marked items.
    let (input, in_out) = unsafe {
        (
            std::slice::from_raw_parts(input.cast(), count * (size + 1)),
            std::slice::from_raw_parts_mut(in_out.cast(), count * (size + 1)),
        )
    };
    let is_spoiled = marked::any_spoiled(input, size) || marked::any_spoiled(in_out, size);
    if is_spoiled || lock(&reduction.failure).is_some() {
        return marked::spoil(in_out, size);
    }
    let run = AssertUnwindSafe(|| (reduction.function)(input, in_out));
    let panicked = |_| Err(Cause::Panic("in a user operation".into()).into());
    if let Err(error) = gate::in_operation(|| catch_unwind(run)).unwrap_or_else(panicked) {
        *lock(&reduction.failure) = Some(error);
        marked::spoil(in_out, size);
    }
}
