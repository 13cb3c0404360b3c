//! Carries the watchers' letters, with tag 0 on a communicator that the program never sees.

use crate::comm;
use crate::point::channel;
use crate::request::raw::Request;
use crate::request::{Posting, Probed};
use abi::constants::{ANY_SOURCE, CARTWHEEL_BYTE};
use abi::{ffi, handle};
use errors::Result;
use handles::lock;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};
use watch::ledger::Content;
use watch::letter::Letter;

/// All ranks leave `MPI_Init` together, so one that has not come by then is of another program.
const OPENING_LIMIT: Duration = Duration::from_secs(30);

/// Its user must be allowed to call MPI.
pub(super) struct Post {
    pub comm: ffi::MPI_Comm,
    /// A send is over once its letter has been received, which lets the job end with none left.
    sending: Vec<(Request, Vec<u8>)>,
    left_by_last_check: usize,
    /// A long letter may need its sender's help, which may have gone back to computing.
    receiving: Vec<(Request, u32, Vec<u8>)>,
}

// SAFETY: MPI lets any thread use a handle.
unsafe impl Send for Post {}

static POST: Mutex<Option<Post>> = Mutex::new(None);

/// Nothing unless all ranks have one.
pub(super) fn get() -> MutexGuard<'static, Option<Post>> {
    lock(&POST)
}

/// Polls a request until it is over, or `goes_on` says no. It is given the time so far.
pub(super) fn poll(mut request: Request, mut goes_on: impl FnMut(Duration) -> bool) -> bool {
    let start = Instant::now();
    loop {
        match request.advance(false) {
            Some(outcome) => return outcome.is_ok(),
            None if goes_on(start.elapsed()) => std::thread::yield_now(),
            None => return false,
        }
    }
}

pub(super) fn open() -> bool {
    let in_time =
        |request: Result<Request>| request.is_ok_and(|it| poll(it, |it| it < OPENING_LIMIT));
    let comm = Box::leak(Box::new(handle!(RSMPI_COMM_NULL)));
    // SAFETY: the world is live, and the place for the duplicate lasts for good.
    if !in_time(Request::start(|it| unsafe {
        ffi::MPI_Comm_idup(handle!(RSMPI_COMM_WORLD), comm, it)
    })) {
        return false;
    }
    let post = Post {
        comm: *comm,
        sending: Vec::new(),
        left_by_last_check: 0,
        receiving: Vec::new(),
    };
    // A rank that comes late learns here that the others have given up.
    if !in_time(post.start_barrier()) {
        return false;
    }
    channel::open(post.comm);
    *get() = Some(post);
    comm::note_that_all_are_ours();
    comm::adopt_private_parent(*comm).is_ok()
}

impl Post {
    pub fn start_barrier(&self) -> Result<Request> {
        // SAFETY: the communicator is live.
        Request::start(|it| unsafe { ffi::MPI_Ibarrier(self.comm, it) })
    }

    pub fn send(&mut self, to: u32, letter: &Letter) -> Result<()> {
        let bytes = letter.encode();
        let (address, len) = (bytes.as_ptr().cast(), bytes.len() as i32);
        // SAFETY: the communicator is live, and the bytes are kept until the send is over.
        let start = |it| unsafe {
            ffi::MPI_Issend(address, len, CARTWHEEL_BYTE, to as i32, 0, self.comm, it)
        };
        self.sending.push((Request::start(start)?, bytes));
        if self.sending.len() > 2 * self.left_by_last_check {
            self.has_sent_all();
        }
        Ok(())
    }

    pub fn has_sent_all(&mut self) -> bool {
        self.sending
            .retain_mut(|(request, _)| request.advance(false).is_none());
        self.left_by_last_check = self.sending.len();
        self.sending.is_empty()
    }

    pub fn is_receiving(&self) -> bool {
        !self.receiving.is_empty()
    }

    /// The letters that have come, each with its sender.
    pub fn collect(&mut self) -> Result<Vec<(u32, Letter)>> {
        let any = Posting {
            peer: ANY_SOURCE,
            tag: 0,
            content: Content::BYTES,
            bytes: i64::MAX,
        };
        while let Some(Probed { mut raw, status }) = Probed::find(self.comm, any, false)? {
            let mut bytes = vec![0_u8; status.bytes as usize];
            let (address, len) = (bytes.as_mut_ptr().cast(), bytes.len() as i32);
            // SAFETY: the bytes are kept until the receive is over, and the message is received once.
            let request = Request::start(|it| unsafe {
                ffi::MPI_Imrecv(address, len, CARTWHEEL_BYTE, &mut raw, it)
            })?;
            self.receiving.push((request, status.source as u32, bytes));
        }
        let arrived = self
            .receiving
            .extract_if(.., |it| it.0.advance(false).is_some());
        Ok(arrived
            .filter_map(|(_, from, bytes)| Some((from, Letter::decode(&bytes)?)))
            .collect())
    }
}
