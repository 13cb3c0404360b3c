//! The calls that open and close epochs, and complete operations.

use super::Win;
use super::epochs::{Access, CHANGING, Epochs, Phase};
use crate::group::Group;
use crate::quirks::Quirk;
use crate::waiting::Wait;
use abi::check;
use abi::ffi;
use abi::output;
use errors::{Result, ensure, refuse};
use handles::gate::{self, CallGuard};
use std::ffi::c_int;

type Mode = (i32, &'static str);

const NOCHECK: Mode = (ffi::MPI_MODE_NOCHECK as i32, "MODE_NOCHECK");
const NOSTORE: Mode = (ffi::MPI_MODE_NOSTORE as i32, "MODE_NOSTORE");
const NOPUT: Mode = (ffi::MPI_MODE_NOPUT as i32, "MODE_NOPUT");
const NOPRECEDE: Mode = (ffi::MPI_MODE_NOPRECEDE as i32, "MODE_NOPRECEDE");
const NOSUCCEED: Mode = (ffi::MPI_MODE_NOSUCCEED as i32, "MODE_NOSUCCEED");

/// Keeps other threads from closing an epoch that a call relies on.
pub(super) struct InEpoch<'a>(&'a Win, Option<i32>);

impl Drop for InEpoch<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        let calls = &mut self.0.epochs.lock().calls;
        if let Some(index) = calls.iter().position(|&it| it == self.1) {
            calls.swap_remove(index);
        }
    }
}

fn check_assertion(assertion: i32, allowed: &[Mode]) -> Result<()> {
    let names = || Vec::from_iter(allowed.iter().map(|it| it.1)).join(", ");
    ensure!(
        allowed.iter().fold(assertion, |rest, it| rest & !it.0) == 0,
        ASSERT,
        "assertion {assertion} is neither 0 nor made of {}",
        names()
    );
    Ok(())
}

impl Win {
    #[inline(always)]
    fn enter(&self, mut epochs: CallGuard<Epochs>, target: Option<i32>) -> Option<InEpoch<'_>> {
        gate::calls_may_overlap().then(|| {
            epochs.calls.push(target);
            InEpoch(self, target)
        })
    }

    #[inline(always)]
    pub(super) fn enter_operation(&self, rank: i32) -> Result<Option<InEpoch<'_>>> {
        let mut epochs = self.epochs.lock();
        epochs.admit_operation(rank)?;
        Ok(self.enter(epochs, Some(rank)))
    }

    pub(super) fn has_locked(&self, rank: i32) -> bool {
        self.epochs.lock().is_locked(Some(rank))
    }

    #[inline(always)]
    fn enter_locked(&self, target: Option<i32>) -> Result<Option<InEpoch<'_>>> {
        let epochs = self.epochs.lock();
        epochs.check_locked(target)?;
        Ok(self.enter(epochs, target))
    }

    /// Waits until no other thread's call relies on the epoch of this target, or of any.
    fn await_calls<'a>(&'a self, mut epochs: CallGuard<'a, Epochs>, target: Option<i32>) {
        let relies = |call: &Option<i32>| target.is_none() || call.is_none() || *call == target;
        while epochs.calls.iter().any(relies) {
            drop(epochs);
            std::thread::yield_now();
            epochs = self.epochs.lock();
        }
    }

    /// Runs a call that opens or closes an access epoch. It may wait, so it holds no mutex.
    fn change_access(
        &self,
        admit: impl FnOnce(&Epochs) -> Result<()>,
        call: impl FnOnce() -> Result<()>,
        after: Access,
    ) -> Result<()> {
        let mut epochs = self.epochs.lock();
        ensure!(epochs.access != Access::Changing, RMA_SYNC, "{CHANGING}");
        admit(&epochs)?;
        let before = std::mem::replace(&mut epochs.access, Access::Changing);
        self.await_calls(epochs, None);
        self.publish_copies();
        let outcome = call();
        self.epochs.lock().access = if outcome.is_ok() { after } else { before };
        outcome
    }

    /// Keeps any epoch from opening. Tells whether a fence would have let one.
    pub(super) fn begin_freeing(&self) -> Result<bool> {
        let mut was_fenced = false;
        let admit = |epochs: &Epochs| {
            was_fenced = epochs.access == Access::Fenced;
            epochs.check_no_access()?;
            epochs.check_no_locks()?;
            epochs.check_not_exposed()
        };
        self.change_access(admit, || Ok(()), Access::Changing)?;
        Ok(was_fenced)
    }

    pub(super) fn give_up_freeing(&self, was_fenced: bool) {
        self.epochs.lock().access = match was_fenced {
            true => Access::Fenced,
            false => Access::None,
        };
    }

    pub fn fence(&self, assertion: i32) -> Result<()> {
        check_assertion(assertion, &[NOSTORE, NOPUT, NOPRECEDE, NOSUCCEED])?;
        let has = |mode: Mode| assertion & mode.0 != 0;
        let admit = |epochs: &Epochs| {
            if epochs.access != Access::Fence {
                epochs.check_no_access()?;
            }
            ensure!(
                !(has(NOPRECEDE) && epochs.access == Access::Fence),
                RMA_SYNC,
                "assertion has MODE_NOPRECEDE, but operations since the last fence are pending"
            );
            epochs.check_no_locks()?;
            epochs.check_not_exposed()
        };
        let call = || {
            self.check_collective(match (has(NOPRECEDE), has(NOSUCCEED)) {
                (false, false) => "fence",
                (true, false) => "fence with MODE_NOPRECEDE",
                (false, true) => "fence with MODE_NOSUCCEED",
                (true, true) => "fence with MODE_NOPRECEDE and MODE_NOSUCCEED",
            })?;
            let _seated = self.context.enter("fence", false);
            // Without this promise a fence waits for the others, as it must where this process goes
            // on to read their memory itself.
            let assertion = match self.is_mapped || self.directory.is_some() {
                true => assertion & !NOPRECEDE.0,
                false => assertion,
            };
            // SAFETY: the window is live.
            check(unsafe { ffi::MPI_Win_fence(assertion, self.raw) })
        };
        let after = match has(NOSUCCEED) {
            true => Access::None,
            false => Access::Fenced,
        };
        self.change_access(admit, call, after)
    }

    fn open_access(&self, after: Access, call: impl FnOnce() -> c_int) -> Result<()> {
        let locks_self = after == Access::LockAll;
        let admit = |epochs: &Epochs| {
            epochs.check_no_access()?;
            if locks_self {
                epochs.check_not_exposed()?;
            }
            epochs.check_no_locks()
        };
        self.change_access(admit, || check(call()), after)
    }

    pub fn start(&self, group: &Group, assertion: i32) -> Result<()> {
        let _seated = Wait::Unknown.begin();
        check_assertion(assertion, &[NOCHECK])?;
        let mut ranks = group.check_within(&self.group()?)?;
        ranks.sort_unstable();
        // SAFETY: the window and the group are live.
        self.open_access(Access::Started(ranks.clone()), || unsafe {
            ffi::MPI_Win_start(group.raw, assertion, self.raw)
        })?;
        self.epochs.lock().starts.count(&ranks);
        Ok(())
    }

    pub fn complete(&self) -> Result<()> {
        let _seated = Wait::Unknown.begin();
        let admit = |epochs: &Epochs| {
            let started = matches!(epochs.access, Access::Started(_));
            ensure!(started, RMA_SYNC, "no epoch of start is open");
            Ok(())
        };
        // SAFETY: the window is live.
        let call = || check(unsafe { ffi::MPI_Win_complete(self.raw) });
        self.change_access(admit, call, Access::None)
    }

    pub fn lock_all(&self, assertion: i32) -> Result<()> {
        let _seated = Wait::Unknown.begin();
        check_assertion(assertion, &[NOCHECK])?;
        // SAFETY: the window is live.
        self.open_access(Access::LockAll, || unsafe {
            ffi::MPI_Win_lock_all(assertion, self.raw)
        })
    }

    pub fn unlock_all(&self) -> Result<()> {
        let admit = |epochs: &Epochs| {
            let locked = epochs.access == Access::LockAll;
            ensure!(locked, RMA_SYNC, "no epoch of lockAll is open");
            Ok(())
        };
        // SAFETY: the window is live.
        let call = || check(unsafe { ffi::MPI_Win_unlock_all(self.raw) });
        self.change_access(admit, call, Access::None)
    }

    pub fn post(&self, group: &Group, assertion: i32) -> Result<()> {
        check_assertion(assertion, &[NOCHECK, NOSTORE, NOPUT])?;
        let ranks = group.check_within(&self.group()?)?;
        let mut epochs = self.epochs.lock();
        epochs.check_not_exposed()?;
        // Another thread's `start` may be waiting for this very call.
        if !matches!(epochs.access, Access::Started(_) | Access::Changing) {
            epochs.check_no_access()?;
            epochs.access = Access::None;
        }
        if epochs.locks.contains_key(&self.rank) {
            epochs.check_no_locks()?;
        }
        epochs.exposure = Some(Phase::Changing);
        drop(epochs);
        // SAFETY: the window and the group are live.
        let outcome = check(unsafe { ffi::MPI_Win_post(group.raw, assertion, self.raw) });
        let mut epochs = self.epochs.lock();
        epochs.exposure = outcome.is_ok().then_some(Phase::Open);
        outcome.map(|()| epochs.posts.count(&ranks))
    }

    /// Closes the epoch of `post` if the origins have completed, and tells whether they have.
    pub fn end_exposure(&self, wait: bool) -> Result<bool> {
        let _seated = Wait::Unknown.begin();
        match &mut self.epochs.lock().exposure {
            Some(phase @ Phase::Open) => *phase = Phase::Changing,
            Some(Phase::Changing) => refuse!(RMA_SYNC, "{CHANGING}"),
            None => refuse!(RMA_SYNC, "no epoch of post is open"),
        }
        // SAFETY: the window is live, and the output is an integer.
        let ended = unsafe {
            match wait {
                true => check(ffi::MPI_Win_wait(self.raw)).map(|()| true),
                false => output(|it| ffi::MPI_Win_test(self.raw, it)).map(|done| done != 0),
            }
        };
        self.epochs.lock().exposure = (!matches!(ended, Ok(true))).then_some(Phase::Open);
        ended
    }

    pub fn lock(&self, kind: i32, rank: i32, assertion: i32) -> Result<()> {
        let _seated = Wait::Unknown.begin();
        ensure!(
            [ffi::MPI_LOCK_SHARED as i32, ffi::MPI_LOCK_EXCLUSIVE as i32].contains(&kind),
            LOCKTYPE,
            "lockType {kind} is neither LOCK_SHARED nor LOCK_EXCLUSIVE"
        );
        check_assertion(assertion, &[NOCHECK])?;
        if self.part("rank", rank)?.is_none() {
            return Ok(());
        }
        let mut epochs = self.epochs.lock();
        epochs.check_no_access()?;
        ensure!(
            !epochs.locks.contains_key(&rank),
            RMA_SYNC,
            "rank {rank} is already locked by this process"
        );
        if rank == self.rank {
            epochs.check_not_exposed()?;
        }
        epochs.access = Access::None;
        epochs.locks.insert(rank, Phase::Changing);
        drop(epochs);
        // SAFETY: the window is live.
        let outcome = check(unsafe { ffi::MPI_Win_lock(kind, rank, assertion, self.raw) });
        self.record_lock(rank, outcome.is_ok());
        outcome
    }

    pub fn unlock(&self, rank: i32) -> Result<()> {
        let _seated = Wait::Unknown.begin();
        if self.part("rank", rank)?.is_none() {
            return Ok(());
        }
        let mut epochs = self.epochs.lock();
        match epochs.locks.get_mut(&rank) {
            Some(phase @ Phase::Open) => *phase = Phase::Changing,
            Some(Phase::Changing) => refuse!(RMA_SYNC, "{CHANGING}"),
            None => refuse!(RMA_SYNC, "rank {rank} has not been locked with lock"),
        }
        self.await_calls(epochs, Some(rank));
        self.publish_copies();
        // SAFETY: the window is live.
        let outcome = check(unsafe { ffi::MPI_Win_unlock(rank, self.raw) });
        self.record_lock(rank, outcome.is_err());
        outcome
    }

    pub(super) fn release_locks(&self) -> Result<()> {
        let epochs = self.epochs.lock();
        let (has_all, ranks) = (
            epochs.access == Access::LockAll,
            Vec::from_iter(epochs.locks.keys().copied()),
        );
        drop(epochs);
        match has_all {
            true => self.unlock_all(),
            false => ranks.into_iter().try_for_each(|rank| self.unlock(rank)),
        }
    }

    fn record_lock(&self, rank: i32, is_held: bool) {
        let locks = &mut self.epochs.lock().locks;
        match is_held {
            true => locks.insert(rank, Phase::Open),
            false => locks.remove(&rank),
        };
    }

    /// Completes the operations on one rank: here, and unless `local` also there.
    #[inline(always)]
    pub fn flush(&self, rank: i32, local: bool) -> Result<()> {
        if self.part("targetRank", rank)?.is_none() {
            return Ok(());
        }
        let _in_epoch = self.enter_locked(Some(rank))?;
        self.flush_one(rank, local)
    }

    #[inline(always)]
    fn flush_one(&self, rank: i32, local: bool) -> Result<()> {
        let flush = match local {
            true => ffi::MPI_Win_flush_local,
            false => ffi::MPI_Win_flush,
        };
        self.publish_copies();
        // SAFETY: the window is live.
        check(unsafe { flush(rank, self.raw) })
    }

    pub fn flush_all(&self, local: bool) -> Result<()> {
        let epochs = self.epochs.lock();
        epochs.check_locked(None)?;
        self.flush_locked(epochs, local)
    }

    /// As a local `flush_all`, where the epoch allows one. Tells whether it does.
    pub fn try_flush_local(&self) -> Result<bool> {
        let epochs = self.epochs.lock();
        if !epochs.is_locked(None) || epochs.locks.values().any(|&it| it == Phase::Changing) {
            return Ok(false);
        }
        self.flush_locked(epochs, true).map(|()| true)
    }

    fn flush_locked(&self, epochs: CallGuard<Epochs>, local: bool) -> Result<()> {
        let open = epochs.locks.iter().filter(|it| *it.1 == Phase::Open);
        let open = open.filter(|_| Quirk::FlushAllSkipsSingleLocks.is_present());
        let ranks = Vec::from_iter(open.map(|it| *it.0));
        let _in_epoch = self.enter(epochs, None);
        let flush = match local {
            _ if !ranks.is_empty() => {
                return ranks.iter().try_for_each(|&it| self.flush_one(it, local));
            }
            true => ffi::MPI_Win_flush_local_all,
            false => ffi::MPI_Win_flush_all,
        };
        self.publish_copies();
        // SAFETY: the window is live.
        check(unsafe { flush(self.raw) })
    }

    pub fn sync(&self) -> Result<()> {
        let epochs = self.epochs.lock();
        if !epochs.is_locked(None) {
            // MPICH refuses the call here, and Open MPI does no more than this.
            std::sync::atomic::fence(std::sync::atomic::Ordering::SeqCst);
            return Ok(());
        }
        let _in_epoch = self.enter(epochs, None);
        // SAFETY: the window is live.
        check(unsafe { ffi::MPI_Win_sync(self.raw) })
    }
}
