//! The individual and the shared file pointer. MPI counts the shared one in bytes, as a position.

use super::File;
use abi::check;
use abi::constants;
use abi::ffi;
use abi::output;
use errors::{Result, refuse};
use layout::file_view::View;

#[derive(Clone, Copy)]
enum Whence {
    Start,
    Current,
    End,
}

impl Whence {
    fn new(whence: i32) -> Result<Self> {
        match ["SEEK_SET", "SEEK_CUR", "SEEK_END"].map(|name| constants::value(name) == whence) {
            [true, ..] => Ok(Self::Start),
            [_, true, _] => Ok(Self::Current),
            [.., true] => Ok(Self::End),
            _ => refuse!(
                ARG,
                "whence {whence} is none of SEEK_SET, SEEK_CUR and SEEK_END"
            ),
        }
    }
}

impl File {
    pub fn pointer(&self) -> Result<i64> {
        self.mode.check_random_access()?;
        Ok(self.state_at_once()?.pointer)
    }

    pub fn seek(&self, offset: i64, whence: i32) -> Result<()> {
        self.mode.check_random_access()?;
        let (whence, mut state) = (Whence::new(whence)?, self.state_at_once()?);
        if let Whence::End = whence {
            state.drain();
        }
        state.pointer = self.target(&state.view, offset, whence, state.pointer)?;
        Ok(())
    }

    pub fn byte_offset(&self, offset: i64) -> Result<i64> {
        let view = &self.state_at_once()?.view;
        Ok(view.file_offset(view.position(offset, 0)?))
    }

    pub fn shared_pointer(&self) -> Result<i64> {
        let state = self.state()?;
        Ok(self.shared_position()? / state.view.unit)
    }

    pub fn seek_shared(&self, offset: i64, whence: i32) -> Result<()> {
        self.mode.check_random_access()?;
        let from = Whence::new(whence)?;
        let (state, _seated) = self.start_collective("seekShared")?;
        let view = &state.view;
        self.comm.check_same("whence", whence.into())?;
        self.comm.check_same("offset", offset)?;
        let position = self.on_first_rank(|| {
            let current = self.shared_position()? / view.unit;
            Ok(self.target(view, offset, from, current)? * view.unit)
        })?;
        self.move_shared_position(position)
    }

    /// Where a seek leads, in etypes.
    fn target(&self, view: &View, offset: i64, whence: Whence, current: i64) -> Result<i64> {
        let from = match whence {
            Whence::Start => 0,
            Whence::Current => current,
            Whence::End => (view.end(self.stored_bytes()?) + view.unit - 1) / view.unit,
        };
        let target = from.saturating_add(offset);
        if target < 0 {
            refuse!(
                ARG,
                "offset {offset} from {from} leads before the start of the view"
            );
        }
        view.position(target, 0).map(|_| target)
    }

    pub(super) fn shared_position(&self) -> Result<i64> {
        self.disk.check_shared_pointer(self.comm.rank)?;
        // SAFETY: the file is open, and the output is an integer.
        unsafe { output(|it| ffi::MPI_File_get_position_shared(self.raw, it)) }
    }

    /// Collective. The ranks must have passed a barrier since their last shared access.
    pub(super) fn settled_shared_position(&self) -> Result<i64> {
        self.on_first_rank(|| self.shared_position())
    }

    /// Collective.
    pub(super) fn move_shared_position(&self, position: i64) -> Result<()> {
        let whence = constants::value("SEEK_SET");
        // SAFETY: the file is open.
        self.together(check(unsafe {
            ffi::MPI_File_seek_shared(self.raw, position, whence)
        }))
    }

    fn on_first_rank(&self, find: impl FnOnce() -> Result<i64>) -> Result<i64> {
        self.comm
            .agree(if self.comm.rank == 0 { find() } else { Ok(0) })
    }
}
