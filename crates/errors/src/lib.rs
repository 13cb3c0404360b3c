//! Every way in which a call can fail.
#![forbid(unsafe_code)]

use std::any::Any;
use std::sync::Arc;

pub type Result<T> = std::result::Result<T, Error>;

/// An MPI error class, by the name of its constant: the values differ between MPI families.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class(pub &'static str);

macro_rules! classes {
    ($($name:ident)*) => {
        impl Class {
            $(pub const $name: Class = Class(concat!("ERR_", stringify!($name)));)*
        }
    };
}

classes! {
    ACCESS AMODE ARG ASSERT BAD_FILE BASE BUFFER COMM COUNT DIMS DISP FILE FILE_EXISTS FILE_IN_USE
    GROUP INFO INFO_KEY INFO_NOKEY INFO_VALUE INTERN IO KEYVAL LOCKTYPE NAME NOT_SAME NO_MEM
    NO_SPACE NO_SUCH_FILE OP OTHER PENDING PORT QUOTA RANK READ_ONLY REQUEST RMA_ATTACH RMA_CONFLICT
    RMA_FLAVOR RMA_RANGE RMA_SHARED RMA_SYNC ROOT SERVICE SIZE SPAWN TAG TOPOLOGY TRUNCATE TYPE
    UNSUPPORTED_DATAREP UNSUPPORTED_OPERATION WIN
}

/// Boxed, so that a `Result` fits in registers on the path that succeeds.
pub type Error = Box<Cause>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Cause {
    /// A mistake caught before anything happened, so the call can be retried.
    #[error("{1}")]
    Refused(Class, String),
    #[error("{1}")]
    Failed(Class, String),
    #[error("{text}")]
    Mpi { class: i32, code: i32, text: String },
    #[error("MPI is not initialised yet; call MPI.Init first")]
    NotInitialised,
    #[error("MPI has been finalized")]
    Finalized,
    #[error(
        "another thread is inside an MPI call, and calls may overlap only after \
         MPI.InitThread(args, MPI.THREAD_MULTIPLE)"
    )]
    Overlap,
    #[error("only local queries may be called from inside a user operation")]
    InsideOperation,
    #[error("out of native memory: could not get {0} bytes")]
    OutOfMemory(usize),
    #[error("internal error in the native library: {0}")]
    Panic(String),
    /// The JVM already has an exception pending, which is left to propagate.
    #[error("a Java exception is pending")]
    Java,
    /// What a user's function threw, to be thrown again as it is.
    #[error("the user operation threw")]
    Thrown(Arc<dyn Any + Send + Sync>),
    /// The failures of several requests, in order. The first is the one to throw.
    #[error("{}", .0[0])]
    Several(Vec<Error>),
}

impl Cause {
    /// The error class, unless MPI has supplied its own.
    pub fn class(&self) -> Class {
        match self {
            Self::Refused(class, _) | Self::Failed(class, _) => *class,
            Self::OutOfMemory(_) => Class::NO_MEM,
            Self::Panic(_) | Self::Java => Class::INTERN,
            Self::Thrown(_) => Class::OP,
            Self::Several(all) => all[0].class(),
            Self::Mpi { .. }
            | Self::NotInitialised
            | Self::Finalized
            | Self::Overlap
            | Self::InsideOperation => Class::OTHER,
        }
    }
}

#[cold]
#[inline(never)]
pub fn refused(class: Class, cause: std::fmt::Arguments) -> Error {
    Box::new(Cause::Refused(class, cause.to_string()))
}

/// A failure that came to light once the call was under way.
#[cold]
pub fn failed(class: Class, cause: impl Into<String>) -> Error {
    Box::new(Cause::Failed(class, cause.into()))
}

/// For what a small call does not need. A `move` closure gets copies, so the originals can stay in
/// registers.
#[cold]
#[inline(never)]
pub fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// As `out_of_line`, for work that should be compiled for speed all the same.
#[inline(always)]
pub fn apart<T>(work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    seldom(true);
    run(work)
}

/// Tells the compiler that a small call finds this false. Unaided, it takes each of a hundred checks
/// for an even chance, and the way past all of them for rare.
#[inline(always)]
pub fn seldom(condition: bool) -> bool {
    #[cold]
    #[inline(always)]
    fn mark() {}
    if condition {
        mark();
        return true;
    }
    false
}

/// Returns a refusal of the named class: `refuse!(COUNT, "count {count} is negative")`.
#[macro_export]
macro_rules! refuse {
    ($class:ident, $($cause:tt)+) => {
        return Err($crate::out_of_line(move || {
            $crate::refused($crate::Class::$class, format_args!($($cause)+))
        }))
    };
}

/// Refuses unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $class:ident, $($cause:tt)+) => {
        if !$condition {
            $crate::refuse!($class, $($cause)+);
        }
    };
}

/// An empty vector with room for `len` values, or an error where `Vec` would abort the process.
pub fn reserved<T>(len: usize) -> Result<Vec<T>> {
    let mut values = Vec::new();
    match values.try_reserve_exact(len) {
        Ok(()) => Ok(values),
        Err(_) => Err(Cause::OutOfMemory(len.saturating_mul(size_of::<T>())).into()),
    }
}

/// `vec![value; len]`, with running out of memory as an error.
pub fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut values = reserved(len)?;
    values.resize(len, value);
    Ok(values)
}

/// A function that the MPI in use may lack. `version` is that of the standard which brought it.
pub fn required<F>(function: Option<F>, name: &str, version: &str) -> Result<F> {
    match function {
        Some(function) => Ok(function),
        None => refuse!(
            UNSUPPORTED_OPERATION,
            "this MPI has no {name}, which came with MPI {version}"
        ),
    }
}
