//! What surrounds every native: the gate, the panic guard, and one throw.

use super::convert::IntoJava;
use super::env::{Env, found, jni, jvm};
use crate::error::{Class, Error, Fault, Result};
use crate::raw::{constants, gate};
use jni::sys::{JNIEnv, jvalue};
use std::any::Any;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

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

/// One call from Java.
pub struct Call {
    pub env: Env,
    pub moment: Moment,
    fatal: Cell<bool>,
}

impl Call {
    /// Notes whether the program has asked for an error in this call to end the job.
    #[inline]
    pub fn note_fatal(&self, fatal: bool) {
        if fatal {
            self.fatal.set(true);
        }
    }

    pub fn is_fatal(&self) -> bool {
        self.fatal.get()
    }
}

/// # Safety
/// `env` must be the JNI interface that the JVM passed to the native now running.
#[inline(always)]
pub unsafe fn run<R: IntoJava>(
    env: *mut JNIEnv,
    moment: Moment,
    body: impl FnOnce(&Call) -> Result<R>,
) -> R::Raw {
    let call = Call {
        env: Env(env),
        moment,
        fatal: Cell::new(false),
    };
    let guarded = AssertUnwindSafe(
        #[inline(always)]
        || {
            let _pass = match moment {
                Moment::Anytime => None,
                Moment::Local => Some(gate::enter_local()?),
                Moment::Exclusive | Moment::Collective => Some(gate::enter_exclusive()?),
            };
            body(&call)?.into_java(call.env)
        },
    );
    catch_unwind(guarded)
        .unwrap_or_else(|panic| Err(panic_error(panic)))
        .unwrap_or_else(|error| {
            throw(&call, error);
            R::IGNORED
        })
}

#[cold]
fn panic_error(panic: Box<dyn Any + Send>) -> Error {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref::<&str>().copied());
    Fault::Panic(text.unwrap_or("unknown cause").into()).into()
}

#[cold]
#[inline(never)]
fn throw(call: &Call, error: Error) {
    let env = call.env;
    if env.check().is_err() {
        return;
    }
    let class = constants::class_of(&error);
    let code = match *error {
        Fault::Mpi { code, .. } => code,
        _ => class,
    };
    let mut cause = error.to_string();
    let was_refused = matches!(*error, Fault::Refused(class, _) if class != Class::COMM);
    if call.moment == Moment::Collective && (was_refused || matches!(*error, Fault::Overlap)) {
        cause += "; the call has not happened on this rank, and other ranks may be waiting in it";
    }
    let Ok(cause) = env.new_string(&cause) else {
        return;
    };
    let arguments = [
        jvalue { i: class },
        jvalue { i: code },
        jvalue { l: cause },
        jvalue { z: call.is_fatal() },
    ];
    // SAFETY: the arguments match the descriptor, and what the method itself throws propagates.
    unsafe {
        let (errors, method) = (jvm().errors, jvm().new_exception);
        let exception = jni!(env.CallStaticObjectMethodA(errors, method, arguments.as_ptr()));
        if let Ok(exception) = env.check().and(found(exception)) {
            jni!(env.Throw(exception));
        }
    }
}
