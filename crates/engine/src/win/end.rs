//! Frees a window that the program has left to `Finalize`, in whatever epoch.

use super::Win;
use super::epochs::Access;
use crate::comm::Comm;
use crate::datatype::basic::Basic;
use abi::{check, ffi};
use errors::Result;

impl Win {
    /// Closes the epochs that this rank can close alone.
    pub(crate) fn leave_epochs(&self) -> Result<()> {
        if matches!(self.epochs.lock().access, Access::Started(_)) {
            self.complete()?;
        }
        self.release_locks()
    }

    /// Collective, after `leave_epochs`. The window must not be used again.
    pub(crate) fn free_at_end(&self) -> Result<()> {
        let Some(comm) = &self.ends_on else {
            return Ok(());
        };
        self.answer_posts(comm)?;
        if self.epochs.lock().exposure.is_some() {
            self.end_exposure(true)?;
        }
        // Any rank may have operations pending since a fence.
        // SAFETY: the window is live, and in no other epoch.
        check(unsafe { ffi::MPI_Win_fence(ffi::MPI_MODE_NOSUCCEED as i32, self.raw) })?;
        self.free_raw()
    }

    /// Starts and completes an epoch on each rank that has posted for this one in vain.
    fn answer_posts(&self, comm: &Comm) -> Result<()> {
        let unanswered = {
            let (epochs, int) = (self.epochs.lock(), Basic::Int.raw());
            let own = Vec::from_iter((0..comm.size).map(|rank| epochs.posts.with(rank)));
            let mut theirs = own.clone();
            let (from, into) = (own.as_ptr().cast(), theirs.as_mut_ptr().cast());
            // SAFETY: the communicator is live, and both arrays have a value for every rank.
            check(unsafe { ffi::MPI_Alltoall(from, 1, int, into, 1, int, comm.raw) })?;
            let waits =
                |&rank: &i32| theirs[rank as usize].wrapping_sub(epochs.starts.with(rank)) > 0;
            Vec::from_iter((0..comm.size).filter(waits))
        };
        if unanswered.is_empty() {
            return Ok(());
        }
        let group = self.group()?.select(unanswered.into_iter(), true)?;
        self.start(&group, ffi::MPI_MODE_NOCHECK as i32)?;
        self.complete()
    }
}
