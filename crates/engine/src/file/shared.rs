//! Reads and writes at the shared file pointer.

use super::File;
use super::access::{Bytes, Direction, Place, check_whole};
use crate::buffer::pool::Block;
use crate::quirks::Quirk;
use crate::request::Status;
use abi::constants::CARTWHEEL_BYTE;
use abi::ffi;
use abi::output;
use errors::{Class, Result, ensure, failed};
use layout::file_view::View;

/// The most that Linux moves at once. A shared access cannot be split, since it is atomic.
const LARGEST_SHARED: i64 = 0x7fff_f000;

impl File {
    pub(super) fn ordered(&self, view: &View, direction: Direction, bytes: Bytes) -> Result<i64> {
        let _seated = self.enter(direction.name(Place::SharedPointer))?;
        let lengths = self.comm.each(bytes.len)?;
        let sum = |lengths: &[i64]| lengths.iter().fold(0, |sum, &len| len.saturating_add(sum));
        let (start, total) = (self.settled_shared_position()?, sum(&lengths));
        self.together(view.position(start / view.unit, total).map(drop))?;
        let position = start + sum(&lengths[..self.comm.rank as usize]);
        let moved = self.collectively(view, direction, position, bytes)?;
        self.move_shared_position(start + total).map(|()| moved)
    }

    /// Only MPI can claim a range of the shared pointer atomically, and it does not say which.
    pub(super) fn shared(&self, view: &View, direction: Direction, bytes: Bytes) -> Result<i64> {
        if bytes.len == 0 || view.size == 0 {
            return Ok(0);
        }
        ensure!(
            bytes.len <= LARGEST_SHARED,
            COUNT,
            "the data has {} bytes, but one shared access moves at most {LARGEST_SHARED}; use an \
             ordered call or an offset",
            bytes.len
        );
        let before = self.shared_position()?;
        view.position(before / view.unit, bytes.len)?;
        if direction == Direction::Write {
            return self.disk.writing(|| {
                check_whole(self.transfer_shared(direction, bytes)?, bytes)?;
                self.check_scattered(view, before, bytes)
                    .map(|()| bytes.len)
            });
        }
        if !Quirk::ReadsPastEndInGappedView.is_present() || view.is_solid() {
            return self.transfer_shared(direction, bytes);
        }
        self.read_shared_with_gaps(view, before, bytes)
    }

    /// In a view with gaps MPICH reads on past the end of the file, so the count is worked out from
    /// the pointer before and after.
    fn read_shared_with_gaps(&self, view: &View, before: i64, bytes: Bytes) -> Result<i64> {
        let block = Block::take(bytes.len as usize, false)?;
        let start = block.address();
        self.transfer_shared(Direction::Read, Bytes { start, ..bytes })?;
        let latest = self.shared_position()? - bytes.len;
        let end = view.end(self.stored_bytes()?);
        let [most, least] = [before, latest].map(|position| (end - position).clamp(0, bytes.len));
        if most != least {
            let cause = "several ranks reached the end of a view with gaps at once, and MPICH \
                         cannot tell how much each has read; use readOrdered";
            return Err(failed(Class::IO, cause));
        }
        // SAFETY: both hold at least this many bytes, and the block is ours.
        unsafe { start.copy_to_nonoverlapping(bytes.start, most as usize) };
        Ok(most)
    }

    fn transfer_shared(&self, direction: Direction, bytes: Bytes) -> Result<i64> {
        let (raw, start, len, byte) = (
            self.raw,
            bytes.start.cast(),
            bytes.len as i32,
            CARTWHEEL_BYTE,
        );
        // SAFETY: the file is open, `Bytes` vouches for the memory, and the output is a status.
        let status = unsafe {
            output(|it| match direction {
                Direction::Read => ffi::MPI_File_read_shared(raw, start, len, byte, it),
                Direction::Write => ffi::MPI_File_write_shared(raw, start, len, byte, it),
            })?
        };
        Ok(Status::of(&status).bytes.clamp(0, bytes.len))
    }
}
