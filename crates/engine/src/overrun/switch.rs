//! Turns this process's direct copies off and on. Open MPI reads the setting at each send.

use abi::optional;
use handles::gate::CallLock;
use std::ffi::{CStr, c_int};
use std::ptr::{NonNull, null_mut};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32};

const SETTING: &CStr = c"pml_ob1_max_rdma_per_request";

static IS_POSSIBLE: AtomicBool = AtomicBool::new(false);
// SAFETY: only collectives use this, and `find`, before the gate opens.
static SWITCH: CallLock<Option<Switch>> = unsafe { CallLock::new(None) };

struct Switch {
    setting: &'static AtomicI32,
    /// The site's or the user's value, by which Open MPI has sized its requests.
    when_on: i32,
    collectives: usize,
}

/// Whether messages travel by `ob1`, the one layer that overruns.
#[inline(always)]
pub fn is_possible() -> bool {
    IS_POSSIBLE.load(Relaxed)
}

/// A library without the switch sends nothing by direct copy at all.
pub(super) fn before_init() {
    if optional::mca_base_var_find_by_name().is_none()
        || optional::mca_base_var_get_value().is_none()
    {
        // SAFETY: the JVM works from a copy of the environment, and MPI has no threads yet.
        unsafe { std::env::set_var(format!("OMPI_MCA_{}", SETTING.to_string_lossy()), "0") };
        IS_POSSIBLE.store(true, Relaxed);
    }
}

/// The setting exists only if `ob1` is in use.
pub(super) fn find() {
    let (Some(find), Some(get)) = (
        optional::mca_base_var_find_by_name(),
        optional::mca_base_var_get_value(),
    ) else {
        return;
    };
    let (mut index, mut storage) = (0, null_mut::<c_int>());
    // SAFETY: the outputs are an index and the address of the setting, an `int` that lasts as long
    // as MPI runs.
    let setting = unsafe {
        let is_found = find(SETTING.as_ptr(), &mut index) == 0
            && get(index, (&raw mut storage).cast(), null_mut(), null_mut()) == 0;
        NonNull::new(storage)
            .filter(|_| is_found)
            .map(|it| AtomicI32::from_ptr(it.as_ptr()))
    };
    *SWITCH.lock() = setting.map(|setting| Switch {
        setting,
        when_on: setting.load(Relaxed),
        collectives: 0,
    });
    IS_POSSIBLE.store(setting.is_some(), Relaxed);
}

/// Keeps direct copies off until it is dropped.
pub(crate) struct NoDirectCopies(());

impl NoDirectCopies {
    #[inline(always)]
    pub fn new() -> Self {
        SWITCH.with(|switch| {
            if let Some(switch) = switch {
                switch.collectives += 1;
                switch.setting.store(0, Relaxed);
            }
        });
        Self(())
    }
}

impl Drop for NoDirectCopies {
    #[inline(always)]
    fn drop(&mut self) {
        SWITCH.with(|switch| {
            if let Some(switch) = switch {
                switch.collectives -= 1;
                if switch.collectives == 0 {
                    switch.setting.store(switch.when_on, Relaxed);
                }
            }
        });
    }
}
