//! MPI's own requests, and what they report.

use super::built::{Built, Operation};
use abi::check;
use abi::constants::{ANY_SOURCE, ANY_TAG};
use abi::ffi;
use abi::handle;
use abi::output;
use codes::Form;
use errors::Result;
use std::mem::MaybeUninit;
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub struct Status {
    pub source: i32,
    pub tag: i32,
    pub bytes: i64,
    pub ending: Ending,
}

/// A whole word, because padding in a status makes each copy of it stall the processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u64)]
pub enum Ending {
    Completed,
    Cancelled,
}

impl Status {
    pub const EMPTY: Self = Self {
        source: ANY_SOURCE,
        tag: ANY_TAG,
        bytes: 0,
        ending: Ending::Completed,
    };

    #[inline(always)]
    pub fn is_cancelled(self) -> bool {
        self.ending == Ending::Cancelled
    }

    /// The status of a send or a cancelled receive, where MPI defines no other field.
    #[inline(always)]
    pub fn without_message(self) -> Self {
        Self {
            ending: self.ending,
            ..Self::EMPTY
        }
    }

    /// Runs a call that reports a status.
    #[inline(always)]
    pub(crate) fn from_call(call: impl FnOnce(*mut ffi::MPI_Status) -> i32) -> Result<Self> {
        let mut raw = MaybeUninit::<ffi::MPI_Status>::zeroed();
        check(call(raw.as_mut_ptr()))?;
        // SAFETY: a status is integers, which are zero or what MPI stored.
        Ok(Self::of(unsafe { raw.assume_init_ref() }))
    }

    #[inline(always)]
    pub(crate) fn of(raw: &ffi::MPI_Status) -> Self {
        let (bytes, cancelled) = abi::bytes_and_cancelled(raw);
        Self {
            source: raw.MPI_SOURCE,
            tag: raw.MPI_TAG,
            bytes,
            ending: if cancelled {
                Ending::Cancelled
            } else {
                Ending::Completed
            },
        }
    }
}

/// An operation that MPI is carrying out. Its owner keeps the memory alive until it completes.
#[derive(Clone)]
pub struct Request(pub(crate) ffi::MPI_Request, Option<Arc<Built>>);

/// The arrays that MPI needs to look at many requests at once.
type Arrays<'a> = (&'a mut Vec<i32>, &'a mut Vec<ffi::MPI_Status>);

thread_local! {
    static HANDLES: std::cell::Cell<Vec<ffi::MPI_Request>> = const { std::cell::Cell::new(Vec::new()) };
}

impl Request {
    /// Runs a call that starts an operation.
    #[inline(always)]
    pub(crate) fn start(call: impl FnOnce(*mut ffi::MPI_Request) -> i32) -> Result<Self> {
        // SAFETY: the output is a handle.
        unsafe { output(call).map(|raw| Self(raw, None)) }
    }

    /// For work that is done already: waiting on MPI's null request returns at once.
    pub fn finished() -> Self {
        Self(handle!(RSMPI_REQUEST_NULL), None)
    }

    pub(crate) fn built(operation: impl Operation) -> Self {
        let built = Arc::new(Built(Box::new(operation)));
        Self(handle!(RSMPI_REQUEST_NULL), Some(built))
    }

    /// Nothing for one of MPI's own.
    #[inline(always)]
    pub(crate) fn operation(&self) -> Option<&dyn Operation> {
        self.1.as_ref().map(|it| &*it.0)
    }

    #[cold]
    #[inline(never)]
    fn advance_built(&mut self, wait: bool) -> Option<Result<Status>> {
        let (operation, mut tries) = (self.operation()?, 0);
        let outcome = loop {
            match operation.advance(wait) {
                None if wait => super::pause(&mut tries),
                outcome => break outcome?,
            }
        };
        if !operation.is_persistent() {
            self.1 = None;
        }
        Some(outcome)
    }

    #[inline(always)]
    pub fn is_null(&self) -> bool {
        self.0 == handle!(RSMPI_REQUEST_NULL) && self.1.is_none()
    }

    /// Starts a persistent request.
    #[inline(always)]
    pub fn restart(&mut self) -> Result<()> {
        if let Some(operation) = self.operation() {
            return operation.restart();
        }
        // SAFETY: the request is live and inactive.
        check(unsafe { ffi::MPI_Start(&mut self.0) })
    }

    /// Passes on the index, the handle and the outcome of each of these that is over. None of them
    /// may be null or persistent. `MPI_Waitany` would do, but Open MPI's frees every request that
    /// has failed, and reports only one.
    pub fn advance_some(
        all: &mut [Self],
        (indices, statuses): Arrays,
        mut wait: bool,
        mut each: impl FnMut(usize, Self, Result<Status>),
    ) -> Result<()> {
        for (index, built) in all.iter_mut().enumerate().filter(|it| it.1.1.is_some()) {
            wait = false;
            if let Some(outcome) = built.advance_built(false) {
                each(index, built.clone(), outcome);
            }
        }
        // To MPI the built ones are null.
        let mut handles = HANDLES.take();
        handles.clear();
        handles.extend(all.iter().map(|it| it.0));
        let call = if wait {
            ffi::MPI_Waitsome
        } else {
            ffi::MPI_Testsome
        };
        indices.reserve(all.len());
        statuses.reserve(all.len());
        let (indices, statuses, mut over) = (indices.as_mut_ptr(), statuses.as_mut_ptr(), 0);
        // SAFETY: these are live requests, and both outputs have room for all of them.
        let code = unsafe {
            call(
                all.len() as i32,
                handles.as_mut_ptr(),
                &mut over,
                indices,
                statuses,
            )
        };
        for at in 0..over.max(0) as usize {
            // SAFETY: MPI has filled in this many entries.
            let (index, status) = unsafe { (*indices.add(at) as usize, &*statuses.add(at)) };
            all[index].0 = handles[index];
            let own_code = if code == 0 { 0 } else { status.MPI_ERROR };
            let outcome =
                all[index].release_if_failed(check(own_code).map(|()| Status::of(status)));
            each(index, all[index].clone(), outcome);
        }
        HANDLES.set(handles);
        if over > 0 { Ok(()) } else { check(code) }
    }

    /// Waits or tests.
    #[inline(always)]
    pub fn advance(&mut self, wait: bool) -> Option<Result<Status>> {
        match wait {
            true => Some(self.wait()),
            false => self.test().transpose(),
        }
    }

    /// Waits. Whatever the result, the operation is over.
    #[inline(always)]
    pub fn wait(&mut self) -> Result<Status> {
        if self.1.is_some() {
            return self.advance_built(true).expect("it has waited");
        }
        let status = wait(&mut self.0);
        self.release_if_failed(status)
    }

    /// As `wait`, by testing again and again.
    #[inline(never)]
    pub fn poll(&mut self) -> Result<Status> {
        loop {
            match self.test()? {
                Some(status) => return Ok(status),
                None => std::thread::yield_now(),
            }
        }
    }

    /// The status if the operation has succeeded. It stays as it is.
    pub fn peek(&self) -> Option<Status> {
        if let Some(operation) = self.operation() {
            return operation.peek();
        }
        let mut done = 0;
        // SAFETY: the request is live.
        let status =
            Status::from_call(|it| unsafe { ffi::MPI_Request_get_status(self.0, &mut done, it) });
        status.ok().filter(|_| done != 0 && !self.is_null())
    }

    /// The status if the operation is over, which it also is after an error.
    #[inline(always)]
    fn test(&mut self) -> Result<Option<Status>> {
        if self.1.is_some() {
            return self.advance_built(false).transpose();
        }
        let mut done = 0;
        // SAFETY: the request is live.
        let status = Status::from_call(|it| unsafe { ffi::MPI_Test(&mut self.0, &mut done, it) });
        let status = self.release_if_failed(status)?;
        Ok((done != 0).then_some(status))
    }

    #[inline(always)]
    fn release_if_failed(&mut self, status: Result<Status>) -> Result<Status> {
        if status.is_err() {
            self.release();
        }
        status
    }

    /// Frees a request that has failed or is inactive, if MPI has not.
    #[cold]
    pub fn release(&mut self) {
        self.1 = None;
        if !self.is_null() {
            // SAFETY: the request is live, and no operation is under way.
            unsafe { ffi::MPI_Request_free(&mut self.0) };
        }
    }

    /// Only for point-to-point operations.
    pub fn cancel(&mut self) -> Result<()> {
        if let Some(operation) = self.operation() {
            return operation.cancel();
        }
        // SAFETY: the request is live.
        check(unsafe { ffi::MPI_Cancel(&mut self.0) })
    }
}

/// Waits for the handle of a `Request`, which has to be released if that fails.
#[inline(always)]
pub(super) fn wait(handle: &mut ffi::MPI_Request) -> Result<Status> {
    // SAFETY: the request is live.
    Status::from_call(|it| unsafe { ffi::MPI_Wait(handle, it) })
}

/// What an MPI call leaves behind, by its form.
pub(crate) enum Issued {
    Over(Status),
    Pending(Request),
}

impl Issued {
    /// For work that is done already.
    #[inline(always)]
    pub fn finished(form: Form) -> Self {
        match form {
            Form::Blocking => Self::Over(Status::EMPTY),
            _ => Self::Pending(Request::finished()),
        }
    }

    #[inline(always)]
    pub fn into_status(self) -> Result<Status> {
        match self {
            Self::Over(status) => Ok(status),
            Self::Pending(mut request) => request.poll(),
        }
    }

    #[inline(always)]
    pub fn into_request(self) -> Request {
        match self {
            Self::Pending(request) => request,
            Self::Over(_) => unreachable!("the call was not blocking"),
        }
    }
}

/// A function of MPI 4.0, or the refusal to go on without it.
macro_rules! of_mpi_4 {
    ($name:ident) => {
        errors::required(abi::optional::$name(), stringify!($name), "4.0")
    };
}
pub(crate) use of_mpi_4;

/// Calls the blocking function, or one that takes the same arguments and returns a request. With
/// `optional`, all three are of MPI 4.0.
macro_rules! in_form {
    ($form:expr, optional $blocking:ident | $nonblocking:ident | $persistent:ident ($($argument:expr),* $(,)?)) => {{
        use $crate::request::raw::{Issued, Request, of_mpi_4};
        match $form {
            codes::Form::Blocking => of_mpi_4!($blocking)
                .and_then(|run| abi::check(run($($argument),*)))
                .map(|()| Issued::finished(codes::Form::Blocking)),
            codes::Form::Nonblocking => of_mpi_4!($nonblocking)
                .and_then(|start| Request::start(|it| start($($argument,)* it)))
                .map(Issued::Pending),
            codes::Form::Persistent => in_form!(prepare $persistent($($argument),*)),
        }
    }};
    (prepare $persistent:ident($($argument:expr),*)) => {{
        use $crate::request::raw::{Issued, Request, of_mpi_4};
        let no_info = $crate::info::Hints::NONE.raw();
        of_mpi_4!($persistent)
            .and_then(|prepare| Request::start(|it| prepare($($argument,)* no_info, it)))
            .map(Issued::Pending)
    }};
    ($form:expr, $blocking:ident | $nonblocking:ident | $persistent:ident ($($argument:expr),* $(,)?)) => {
        match $form {
            codes::Form::Persistent => in_form!(prepare $persistent($($argument),*)),
            form => in_form!(form, $blocking | $nonblocking($($argument),*)),
        }
    };
    ($form:expr, $blocking:ident | $nonblocking:ident ($($argument:expr),* $(,)?)) => {{
        use $crate::request::raw::{Issued, Request, Status};
        match $form {
            codes::Form::Blocking => {
                abi::check(abi::ffi::$blocking($($argument),*)).map(|()| Issued::Over(Status::EMPTY))
            }
            _ => Request::start(|it| abi::ffi::$nonblocking($($argument,)* it)).map(Issued::Pending),
        }
    }};
}
pub(crate) use in_form;
