//! Natives that switch the recording of calls on and off.

use crate::prelude::*;

/// `recorder` is the class `mpi.internal.profile.Profile`.
#[native(anytime)]
fn start(call: &Call, recorder: Object) -> Result<()> {
    // SAFETY: the object is an argument of the current call.
    unsafe { jvm::profile::start(call.env, recorder.0) }
}

#[native(anytime)]
fn stop() {
    handles::meter::switch(false);
}
