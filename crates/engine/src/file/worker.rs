//! The thread that does a file's nonblocking accesses, in order and without MPI. MPI's own hang or
//! crash when a read meets the end of the file or a write fails.

use super::access::{Bytes, Direction};
use layout::file_view::View;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

/// Pieces that lie closer than this move together with their gaps, which is cheaper than a system
/// call for each.
const WIDEST_STEP: i64 = 8 << 10;
const SIEVE_BYTES: i64 = 4 << 20;

type Job = Box<dyn FnOnce(&File) + Send>;

pub(super) struct Worker {
    jobs: Sender<Job>,
    is_busy: bool,
    has_unsynced_writes: bool,
}

struct Transfer {
    direction: Direction,
    view: Arc<View>,
    position: i64,
    bytes: Bytes,
}

// SAFETY: the request keeps the bytes, and leaves them alone, until the outcome has been sent.
unsafe impl Send for Transfer {}

impl Worker {
    pub fn start(file: File) -> io::Result<Self> {
        let (jobs, queue) = channel::<Job>();
        let thread = std::thread::Builder::new().name("cartwheel-file".into());
        thread.spawn(move || queue.into_iter().for_each(|job| job(&file)))?;
        Ok(Self {
            jobs,
            is_busy: false,
            has_unsynced_writes: false,
        })
    }

    fn add<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&File) -> T + Send + 'static,
    ) -> Receiver<T> {
        let (sender, outcome) = channel();
        self.is_busy = true;
        // If the thread has failed, the outcome says so.
        drop(
            self.jobs
                .send(Box::new(move |file| drop(sender.send(work(file))))),
        );
        outcome
    }

    /// # Safety
    /// The bytes must be left to this thread until the outcome.
    pub unsafe fn transfer(
        &mut self,
        direction: Direction,
        (view, position): (Arc<View>, i64),
        bytes: Bytes,
    ) -> Receiver<io::Result<i64>> {
        self.has_unsynced_writes |= direction == Direction::Write;
        let transfer = Transfer {
            direction,
            view,
            position,
            bytes,
        };
        self.add(move |file| transfer.run(file))
    }

    /// MPI may skip its own sync, since it has not seen these writes.
    pub fn sync(&mut self) -> Receiver<io::Result<i64>> {
        let is_needed = std::mem::take(&mut self.has_unsynced_writes);
        self.add(move |file| is_needed.then(|| file.sync_data()).transpose().map(|_| 0))
    }

    /// Waits for all that has been started.
    pub fn drain(&mut self) {
        if self.is_busy {
            _ = self.add(|_| ()).recv();
            self.is_busy = false;
        }
    }
}

impl Transfer {
    fn run(mut self, file: &File) -> io::Result<i64> {
        if self.bytes.len == 0 || self.view.size == 0 {
            return Ok(0);
        }
        // Both families lock a range to be atomic, and while they rewrite its gaps.
        let lock = RangeLock::take(file, self.direction, self.span(0, self.bytes.len));
        if self.direction == Direction::Read {
            let present = self.view.end(file.metadata()?.len() as i64) - self.position;
            self.bytes = self.bytes.part(0, present);
        }
        let is_dense = self.view.extent / self.view.pieces() < WIDEST_STEP && !self.view.is_solid();
        let may_sieve = self.direction == Direction::Read || lock.is_some() && is_readable(file);
        match is_dense && may_sieve {
            true => self.sieve(file)?,
            false => self.each_piece(0, self.bytes.len, |at, piece| match self.direction {
                Direction::Read => file.read_exact_at(piece, at as u64),
                Direction::Write => file.write_all_at(piece, at as u64),
            })?,
        }
        Ok(self.bytes.len)
    }

    /// The offset and the length of the part of the file that holds these bytes of the data.
    fn span(&self, from: i64, to: i64) -> (i64, i64) {
        let [first, last] = [from, to - 1].map(|it| self.view.file_offset(self.position + it));
        (first, last + 1 - first)
    }

    fn each_piece(
        &self,
        mut from: i64,
        to: i64,
        mut visit: impl FnMut(i64, &mut [u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        while from < to {
            let (at, len) = self.view.piece(self.position + from);
            let Bytes { start, len } = self.bytes.part(from, len.min(to - from));
            // SAFETY: the bytes are this thread's, and only a read's are changed.
            visit(at, unsafe {
                std::slice::from_raw_parts_mut(start, len as usize)
            })?;
            from += len;
        }
        Ok(())
    }

    fn sieve(&self, file: &File) -> io::Result<()> {
        let (mut from, mut window) = (0, Vec::new());
        while from < self.bytes.len {
            let limit = self.view.file_offset(self.position + from) + SIEVE_BYTES;
            let to = (self.view.end(limit) - self.position).min(self.bytes.len);
            let (start, len) = self.span(from, to);
            let stored = (file.metadata()?.len() as i64 - start).clamp(0, len);
            if self.direction == Direction::Read && stored < len {
                return Err(ErrorKind::UnexpectedEof.into());
            }
            window.clear();
            window.resize(len as usize, 0);
            file.read_exact_at(&mut window[..stored as usize], start as u64)?;
            self.each_piece(from, to, |at, piece| {
                let in_window = &mut window[(at - start) as usize..][..piece.len()];
                match self.direction {
                    Direction::Read => piece.copy_from_slice(in_window),
                    Direction::Write => in_window.copy_from_slice(piece),
                }
                Ok(())
            })?;
            if self.direction == Direction::Write {
                file.write_all_at(&window, start as u64)?;
            }
            from = to;
        }
        Ok(())
    }
}

fn is_readable(file: &File) -> bool {
    // SAFETY: the descriptor is open.
    unsafe { libc::fcntl(file.as_raw_fd(), libc::F_GETFL) & libc::O_ACCMODE != libc::O_WRONLY }
}

/// On NFS, taking and dropping one also keeps the host's cache of the file right.
struct RangeLock<'a>(&'a File, (i64, i64));

impl<'a> RangeLock<'a> {
    /// Nothing on a file system without locks.
    fn take(file: &'a File, direction: Direction, range: (i64, i64)) -> Option<Self> {
        let kind = match direction {
            Direction::Read => libc::F_RDLCK,
            Direction::Write => libc::F_WRLCK,
        };
        set_lock(file, kind as _, range).then(|| Self(file, range))
    }
}

impl Drop for RangeLock<'_> {
    fn drop(&mut self) {
        set_lock(self.0, libc::F_UNLCK as _, self.1);
    }
}

fn set_lock(file: &File, kind: libc::c_short, (start, len): (i64, i64)) -> bool {
    // SAFETY: the struct is integers, and zero counts from the start of the file.
    let mut lock: libc::flock = unsafe { std::mem::zeroed() };
    (lock.l_type, lock.l_start, lock.l_len) = (kind, start, len);
    // SAFETY: the descriptor is open, and the command takes such a struct.
    while unsafe { libc::fcntl(file.as_raw_fd(), crate::system::WAIT_FOR_LOCK, &lock) } != 0 {
        if io::Error::last_os_error().kind() != ErrorKind::Interrupted {
            return false;
        }
    }
    true
}
