//! Reads and writes. All but the shared ones are made at an explicit position.

use super::disk;
use super::{File, State};
use crate::buffer::pool::Block;
use crate::buffer::{Data, Message, blocking};
use crate::datatype::Datatype;
use crate::quirks::Quirk;
use crate::request::raw::Request;
use crate::request::{Kind, Outcome, Status, start_other};
use abi::constants::CARTWHEEL_BYTE;
use abi::ffi;
use abi::output;
use codes::Form;
use errors::{Class, Result, ensure, failed};
use handles::meter;
use layout::array::Keeper;
use layout::file_view::View;

/// Linux, and the collective buffering of both families, count a transfer's bytes in an `int`.
const ROUND_BYTES: i64 = 1 << 30;

/// Up to this many ranks, each with one run of up to this many bytes, gain nothing from MPI's
/// gathering their data. They access the file separately, which also reports every failure.
const MOST_SEPARATE_RANKS: i32 = 64;
const MOST_SEPARATE_BYTES: i64 = 1 << 20;

#[derive(Clone, Copy)]
pub enum Place {
    /// In etypes.
    Offset(i64),
    IndividualPointer,
    SharedPointer,
}

/// One read or write call.
#[derive(Clone, Copy)]
pub struct Access {
    pub place: Place,
    pub is_collective: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Read,
    Write,
}

/// Bytes in a row that stay valid for the call, and writable if they are read into.
#[derive(Clone, Copy)]
pub(super) struct Bytes {
    pub start: *mut u8,
    pub len: i64,
}

impl Bytes {
    pub fn of(data: Data) -> Self {
        let shape = data.shape.filter(|it| it.is_solid() || it.bytes == 0);
        let shape = shape.expect("file data is packed");
        Self {
            start: data
                .address
                .cast::<u8>()
                .wrapping_offset(shape.start as isize),
            len: shape.bytes,
        }
    }

    /// At most `len` bytes, from byte `from`.
    pub fn part(self, from: i64, len: i64) -> Self {
        let from = from.min(self.len);
        Self {
            start: self.start.wrapping_add(from as usize),
            len: len.clamp(0, self.len - from),
        }
    }

    /// Converts to or from "external32". All our elements keep their size in it, so it is big-endian
    /// and nothing more. MPICH forgets to convert in some calls, so MPI is never asked to.
    ///
    /// # Safety
    /// The bytes must be writable.
    pub unsafe fn convert(self, datatype: &Datatype) -> Result<()> {
        if self.len == 0 || cfg!(target_endian = "big") {
            return Ok(());
        }
        // SAFETY: as the caller has promised.
        datatype.reverse_values(unsafe {
            std::slice::from_raw_parts_mut(self.start, self.len as usize)
        })
    }
}

impl File {
    /// Writes the message or reads into it.
    pub fn read_or_write(
        &self,
        keeper: &dyn Keeper,
        access: Access,
        message: Message,
        form: Form,
    ) -> Result<Outcome> {
        let datatype = message.shape.datatype;
        let direction = match message.access {
            layout::buffer::Access::Read => Direction::Write,
            _ => Direction::Read,
        };
        meter::count(message.shape.bytes);
        if form != Form::Blocking
            && let Some(number) = self.start_access(keeper, (direction, access.place), message)?
        {
            return Ok(Outcome::Request(number));
        }
        let bytes = blocking::run(None, Some(message.without_gaps()), |_, data| {
            let bytes = match direction {
                Direction::Write => self.write(access, data, datatype)?,
                Direction::Read => self.read(access, data, datatype)?,
            };
            Ok((bytes, bytes))
        })?;
        let status = Status {
            bytes,
            ..Status::EMPTY
        };
        if form == Form::Blocking {
            return Ok(Outcome::Over(status));
        }
        let start = |_: Data, _: Data| Ok(Request::finished());
        start_other(keeper, Kind::Known(status), [None, None], start, || {}).map(Outcome::Request)
    }

    /// Writes all of `data`, which is packed items of `datatype`, or fails.
    fn write(&self, access: Access, data: Data, datatype: &Datatype) -> Result<i64> {
        let mut state = self.state()?;
        let (bytes, _converted) = self.to_store(&state, data, datatype)?;
        self.access(&mut state, access, Direction::Write, bytes)
    }

    /// The bytes that the file is to get, and the block that holds them if they had to be converted.
    pub(super) fn to_store(
        &self,
        state: &State,
        data: Data,
        datatype: &Datatype,
    ) -> Result<(Bytes, Option<Block>)> {
        self.mode.check_writable()?;
        let bytes = Bytes::of(data);
        ensure!(
            bytes.len == 0 || state.view.size > 0,
            ARG,
            "the view's filetype is empty"
        );
        if !state.is_external || bytes.len == 0 {
            return Ok((bytes, None));
        }
        let block = Block::take(bytes.len as usize, false)?;
        let start = block.address();
        // SAFETY: the block is ours and as long as the data, and the type is live.
        unsafe {
            start.copy_from_nonoverlapping(bytes.start, bytes.len as usize);
            Bytes { start, ..bytes }.convert(datatype)?;
        }
        Ok((Bytes { start, ..bytes }, Some(block)))
    }

    /// Reads packed items of `datatype` and returns their bytes. The rest of `data` is untouched.
    fn read(&self, access: Access, data: Data, datatype: &Datatype) -> Result<i64> {
        self.mode.check_readable()?;
        let (mut state, bytes) = (self.state()?, Bytes::of(data));
        let read = self.access(&mut state, access, Direction::Read, bytes)?;
        if state.is_external {
            // SAFETY: MPI has just written these bytes, and the type is live.
            unsafe { bytes.part(0, read).convert(datatype)? };
        }
        Ok(read)
    }

    /// Finds the position, moves the bytes, and advances the pointer by all that was asked for.
    fn access(
        &self,
        state: &mut State,
        access: Access,
        direction: Direction,
        bytes: Bytes,
    ) -> Result<i64> {
        let (view, len) = (&state.view, bytes.len);
        if let Place::SharedPointer = access.place {
            check_etypes(view, len)?;
            return match access.is_collective {
                true => self.ordered(view, direction, bytes),
                false => self.shared(view, direction, bytes),
            };
        }
        let position = self.position(state, access.place, len)?;
        let moved = match (access.is_collective, direction) {
            (true, _) => {
                let _seated = self.enter(direction.name(access.place))?;
                self.collectively(view, direction, position, bytes)
            }
            (false, Direction::Read) => self.read_alone(view, position, bytes),
            (false, Direction::Write) => self.write_alone(view, position, bytes).map(|()| len),
        }?;
        state.advance(access.place, len);
        Ok(moved)
    }

    /// Where `len` bytes lie that are accessed at an offset or at the individual pointer.
    pub(super) fn position(&self, state: &State, place: Place, len: i64) -> Result<i64> {
        check_etypes(&state.view, len)?;
        self.mode.check_random_access()?;
        match place {
            Place::Offset(offset) => state.view.position(offset, len),
            _ => state.view.position(state.pointer, len),
        }
    }

    pub(super) fn collectively(
        &self,
        view: &View,
        direction: Direction,
        position: i64,
        bytes: Bytes,
    ) -> Result<i64> {
        let is_short = bytes.len == 0 || view.is_solid() && bytes.len <= MOST_SEPARATE_BYTES;
        let are_separate = self.comm.size <= MOST_SEPARATE_RANKS
            && self.comm.largest([(!is_short).into()])? == [0];
        if direction == Direction::Read && are_separate {
            let read = self.read_alone(view, position, bytes);
            let own = *read.as_ref().unwrap_or(&0);
            return self.together(read.map(drop)).map(|()| own);
        }
        if direction == Direction::Read {
            let present = self.present(view, position, bytes);
            let bytes = *present.as_ref().unwrap_or(&bytes.part(0, 0));
            self.rounds(direction, position, bytes, present.map(drop))?;
            return Ok(bytes.len);
        }
        if are_separate || !self.has_room_for_all(view, position, bytes)? {
            return self
                .together(self.write_alone(view, position, bytes))
                .map(|()| bytes.len);
        }
        self.rounds(direction, position, bytes, Ok(()))?;
        if Quirk::HidesFailedWrites.is_present() {
            // Over NFS another rank's write may not show yet, so doubt is no failure.
            let stored = self.check_stored(view, position, bytes);
            self.together(stored.or_else(|_| self.write_alone(view, position, bytes)))?;
        }
        Ok(bytes.len)
    }

    /// Collective. MPICH hangs when a large collective write fails, so one that may is not risked.
    fn has_room_for_all(&self, view: &View, position: i64, bytes: Bytes) -> Result<bool> {
        let (start, end) = match bytes.len {
            0 => (i64::MAX, 0),
            len => (
                view.file_offset(position),
                view.file_offset(position + len - 1) + 1,
            ),
        };
        let (room, limit) = (self.disk.room(), disk::size_limit());
        let [start, room, limit, end] = self.comm.largest([-start, -room, -limit, end])?;
        Ok(end + start <= -room && end <= -limit)
    }

    /// Collective transfers, until the rank with the most bytes is done or any rank has failed.
    fn rounds(
        &self,
        direction: Direction,
        position: i64,
        bytes: Bytes,
        mut ready: Result<()>,
    ) -> Result<()> {
        let mut done = 0;
        loop {
            let (part, at) = (
                bytes.part(done, ROUND_BYTES),
                position + done.min(bytes.len),
            );
            let moved = match direction {
                Direction::Read => self.transfer(direction, true, at, part),
                Direction::Write => self
                    .disk
                    .writing(|| self.transfer(direction, true, at, part)),
            };
            done += ROUND_BYTES;
            if self.comm.agree(ready.and(moved).map(|_| bytes.len))? <= done {
                return Ok(());
            }
            ready = Ok(());
        }
    }

    fn read_alone(&self, view: &View, position: i64, bytes: Bytes) -> Result<i64> {
        // Without gaps, a whole count can be trusted, and spares asking for the file's size.
        let is_whole = |read| read == bytes.len;
        if view.is_solid()
            && self
                .transfer_alone(Direction::Read, position, bytes)
                .is_ok_and(is_whole)
        {
            return Ok(bytes.len);
        }
        let bytes = self.present(view, position, bytes)?;
        let read = self.transfer_alone(Direction::Read, position, bytes)?;
        if read < bytes.len && read < self.present(view, position, bytes)?.len {
            let cause = format!("only {read} of {} bytes could be read", bytes.len);
            return Err(failed(Class::IO, cause));
        }
        Ok(read)
    }

    fn write_alone(&self, view: &View, position: i64, bytes: Bytes) -> Result<()> {
        self.disk.writing(|| {
            check_whole(
                self.transfer_alone(Direction::Write, position, bytes)?,
                bytes,
            )?;
            self.check_scattered(view, position, bytes)
        })
    }

    /// Stops at the first short transfer, and returns the bytes moved.
    fn transfer_alone(&self, direction: Direction, position: i64, bytes: Bytes) -> Result<i64> {
        let mut done = 0;
        while done < bytes.len {
            let part = bytes.part(done, ROUND_BYTES);
            let moved = self.transfer(direction, false, position + done, part)?;
            done += moved.clamp(0, part.len);
            if moved < part.len {
                break;
            }
        }
        Ok(done)
    }

    fn transfer(
        &self,
        direction: Direction,
        is_collective: bool,
        position: i64,
        bytes: Bytes,
    ) -> Result<i64> {
        let (raw, start, len, byte) = (
            self.raw,
            bytes.start.cast(),
            bytes.len as i32,
            CARTWHEEL_BYTE,
        );
        // SAFETY: the file is open, `Bytes` vouches for the memory, and the output is a status.
        let status = unsafe {
            output(|it| match (direction, is_collective) {
                (Direction::Read, false) => {
                    ffi::MPI_File_read_at(raw, position, start, len, byte, it)
                }
                (Direction::Read, true) => {
                    ffi::MPI_File_read_at_all(raw, position, start, len, byte, it)
                }
                (Direction::Write, false) => {
                    ffi::MPI_File_write_at(raw, position, start, len, byte, it)
                }
                (Direction::Write, true) => {
                    ffi::MPI_File_write_at_all(raw, position, start, len, byte, it)
                }
            })?
        };
        Ok(Status::of(&status).bytes)
    }

    /// As much of `bytes` as the file can fill. Asked for more, MPI makes up data and counts.
    fn present(&self, view: &View, position: i64, bytes: Bytes) -> Result<Bytes> {
        Ok(bytes.part(0, view.end(self.stored_bytes()?) - position))
    }

    /// Open MPI counts collective and scattered writes as whole, whatever became of them.
    fn check_stored(&self, view: &View, position: i64, bytes: Bytes) -> Result<()> {
        if bytes.len > 0 {
            let (size, needed) = (
                self.stored_bytes()?,
                view.file_offset(position + bytes.len - 1) + 1,
            );
            ensure!(
                size >= needed,
                IO,
                "the file ends at byte {size}, short of {needed}"
            );
            ensure!(
                !self.disk.is_full(),
                IO,
                "part of the data may not have been written"
            );
        }
        Ok(())
    }

    pub(super) fn check_scattered(&self, view: &View, position: i64, bytes: Bytes) -> Result<()> {
        match Quirk::HidesFailedWrites.is_present() && !view.is_solid() && !self.disk.is_device() {
            true => self.check_stored(view, position, bytes),
            false => Ok(()),
        }
    }
}

impl State {
    pub(super) fn advance(&mut self, place: Place, len: i64) {
        if let Place::IndividualPointer = place {
            self.pointer += len / self.view.unit;
        }
    }
}

fn check_etypes(view: &View, len: i64) -> Result<()> {
    ensure!(
        len % view.unit == 0,
        TYPE,
        "the data has {len} bytes, which is no whole number of the view's etypes of {} bytes",
        view.unit
    );
    Ok(())
}

impl Direction {
    /// The name of the collective call.
    pub fn name(self, place: Place) -> &'static str {
        match (self, place) {
            (Self::Read, Place::Offset(_)) => "readAtAll",
            (Self::Read, Place::IndividualPointer) => "readAll",
            (Self::Read, Place::SharedPointer) => "readOrdered",
            (Self::Write, Place::Offset(_)) => "writeAtAll",
            (Self::Write, Place::IndividualPointer) => "writeAll",
            (Self::Write, Place::SharedPointer) => "writeOrdered",
        }
    }
}

pub(super) fn check_whole(written: i64, bytes: Bytes) -> Result<()> {
    ensure!(
        written == bytes.len,
        IO,
        "only {written} of {} bytes were written",
        bytes.len
    );
    Ok(())
}
