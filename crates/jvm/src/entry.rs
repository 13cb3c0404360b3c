//! What surrounds every native: the gate, the panic guard, and one throw.

use crate::call::{Call, Moment};
use crate::convert::IntoJava;
use crate::env::{Env, Global, found, jvm};
use crate::{jni, profile};
use errors::{Cause, Class, Error, Result};
use handles::{gate, meter};
use jni::sys::{JNIEnv, jobject, jvalue};
use std::any::Any;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// `body` also learns whether the gate keeps out every other call that could free an object. If
/// `is_brief`, it is compiled a second time for a program's only thread, which needs no such question.
///
/// # Safety
/// `env` must be the JNI interface that the JVM passed to the native now running, and `mailbox` the
/// thread's own, if the native needs one.
#[inline(always)]
pub unsafe fn run<R: IntoJava>(
    (env, mailbox): (*mut JNIEnv, *mut i64),
    (moment, is_brief): (Moment, bool),
    body: impl FnOnce(&Call, bool) -> Result<R>,
) -> R::Raw {
    let call = &Call {
        env: Env(env),
        mailbox,
        moment,
        is_fatal: Cell::new(false),
    };
    if !is_brief {
        return run_any(call, moment, body);
    }
    let pass = match moment {
        _ if meter::is_on() => None,
        Moment::Local => gate::enter_local_alone(),
        _ => gate::enter_alone(),
    };
    let Some(pass) = pass else {
        return errors::apart(move || run_any(call, moment, body));
    };
    let outcome = catch_unwind(AssertUnwindSafe(
        #[inline(always)]
        move || body(call, true)?.into_java(call.env),
    ));
    drop(pass);
    returned::<R>(call, outcome)
}

#[inline(always)]
fn run_any<R: IntoJava>(
    call: &Call,
    moment: Moment,
    body: impl FnOnce(&Call, bool) -> Result<R>,
) -> R::Raw {
    let guarded = AssertUnwindSafe(
        #[inline(always)]
        move || {
            let pass = match moment {
                Moment::Anytime => None,
                Moment::Local => Some(gate::enter_local()?),
                Moment::Exclusive | Moment::Collective => Some(gate::enter_exclusive()?),
            };
            let is_only_call = pass.as_ref().is_some_and(gate::Pass::is_only_call);
            body(call, is_only_call)?.into_java(call.env)
        },
    );
    let is_profiled = moment != Moment::Anytime && meter::is_on();
    let start = if is_profiled { profile::now() } else { 0 };
    let outcome = catch_unwind(guarded);
    if start != 0 {
        profile::record(call.env, start);
    }
    returned::<R>(call, outcome)
}

#[inline(always)]
fn returned<R: IntoJava>(call: &Call, outcome: std::thread::Result<Result<R::Raw>>) -> R::Raw {
    let error = match outcome {
        Ok(Ok(raw)) => return raw,
        Ok(Err(error)) => error,
        Err(panic) => panic_error(panic),
    };
    throw(call, error);
    R::IGNORED
}

#[cold]
fn panic_error(panic: Box<dyn Any + Send>) -> Error {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref::<&str>().copied());
    Cause::Panic(text.unwrap_or("unknown cause").into()).into()
}

/// What the Java side itself throws meanwhile is left to propagate.
#[cold]
#[inline(never)]
fn throw(call: &Call, error: Error) {
    let env = call.env;
    if let Ok(throwable) = env.check().and_then(|()| throwable(call, &error)) {
        // SAFETY: the object is a live `Throwable`.
        unsafe { jni!(env.Throw(throwable)) };
    }
}

fn throwable(call: &Call, cause: &Cause) -> Result<jobject> {
    let env = call.env;
    match cause {
        Cause::Thrown(thrown) if !call.is_fatal.get() => {
            let thrown = thrown.downcast_ref::<Global>().expect("Java has thrown it");
            // SAFETY: the reference is live.
            found(unsafe { jni!(env.NewLocalRef(thrown.object())) })
        }
        Cause::Several(all) => {
            let first = throwable(call, &all[0])?;
            for later in &all[1..] {
                let arguments = [first, throwable(call, later)?].map(|l| jvalue { l });
                // SAFETY: the arguments match the descriptor, and the second is not used again.
                unsafe {
                    jni!(env.CallStaticVoidMethodA(
                        jvm().errors,
                        jvm().suppress,
                        arguments.as_ptr()
                    ));
                    env.check()?;
                    jni!(env.DeleteLocalRef(arguments[1].l));
                }
            }
            Ok(first)
        }
        _ => new_exception(call, cause),
    }
}

fn new_exception(call: &Call, cause: &Cause) -> Result<jobject> {
    let (env, mut text) = (call.env, cause.to_string());
    let was_refused = matches!(cause, Cause::Refused(class, _) if *class != Class::COMM);
    if call.moment == Moment::Collective && (was_refused || matches!(cause, Cause::Overlap)) {
        text += "; the call has not happened on this rank, and other ranks may be waiting in it";
    }
    let (name, class, code) = match cause {
        Cause::Mpi { class, code, .. } => ("", *class, *code),
        _ => (cause.class().0, 0, 0),
    };
    let (name, text) = (env.new_string(name)?, env.new_string(&text)?);
    let arguments = [
        jvalue { l: name },
        jvalue { i: class },
        jvalue { i: code },
        jvalue { l: text },
        jvalue {
            z: call.is_fatal.get(),
        },
    ];
    // SAFETY: the arguments match the descriptor, and the strings are not used again.
    unsafe {
        let made = jni!(env.CallStaticObjectMethodA(
            jvm().errors,
            jvm().new_exception,
            arguments.as_ptr()
        ));
        env.check()?;
        jni!(env.DeleteLocalRef(name));
        jni!(env.DeleteLocalRef(text));
        found(made)
    }
}
