//! An open file, and the calls on it that move no data.
//!
//! Both families misreport short reads and failed writes, and mishandle some views. So MPI is given
//! only bytes in a row and a view of plain bytes, while etypes, the individual file pointer and the
//! end of the file are worked out here. `docs/files.md` lists the faults that this avoids.

use super::basic::Basic;
use super::comm::Comm;
use super::constants::{self, CARTWHEEL_BYTE};
use super::datatype::Datatype;
use super::file_disk::Disk;
use super::file_mode::Mode;
use super::info::{Hints, Info};
use super::table::{Handle, Table};
use super::{agreement, check, lock, output};
use crate::error::{Class, Result, ensure, refuse, reserved};
use crate::plan::file_view::{MAX_FILE_BYTES, View};
use mpi::ffi;
use std::ffi::CStr;
use std::sync::{Mutex, MutexGuard};

pub struct File {
    pub(super) raw: ffi::MPI_File,
    /// A private duplicate, on which the ranks agree about each collective call.
    pub comm: Comm,
    pub mode: Mode,
    pub(super) disk: Disk,
    /// Held throughout every call: MPI's handle keeps one call's progress in itself.
    state: Mutex<State>,
}

pub(super) struct State {
    pub view: View,
    pub is_external: bool,
    /// The individual file pointer, in etypes.
    pub pointer: i64,
    /// A call that waited for its turn may find the file closed.
    is_open: bool,
}

impl Handle for File {
    const NOUN: &'static str = "file";
    const CLASS: Class = Class::FILE;

    fn table() -> &'static Table<Self> {
        static TABLE: Table<File> = Table::new();
        &TABLE
    }

    fn errors_are_fatal(&self) -> bool {
        self.comm.errhandler.is_fatal()
    }
}

impl File {
    pub fn open(parent: &Comm, name: &CStr, amode: i32, info: &Hints) -> Result<Self> {
        parent.check_intra("comm")?;
        let mode = Mode::new(amode)?;
        let disk = Disk::new(name)?;
        check_hints(info)?;
        // SAFETY: the communicator is live.
        let comm = parent.construct("new File", |it| unsafe {
            ffi::MPI_Comm_dup(parent.raw, it)
        });
        let comm = Comm::table().take(comm?)?;
        comm.errhandler.set(0);
        comm.check_same("amode", amode.into())?;
        comm.agree(disk.check_openable().map(|()| 0))?;
        let (amode, info) = (mode.for_mpi(), info.raw());
        let mut raw = std::ptr::null_mut();
        // SAFETY: the handles are live, and the name is a C string.
        let code = unsafe { ffi::MPI_File_open(comm.raw, name.as_ptr(), amode, info, &mut raw) };
        comm.agree(check(code).map(|()| 0).map_err(|error| disk.named(error)))?;
        let state = Mutex::new(State {
            view: View::whole(),
            is_external: false,
            pointer: 0,
            is_open: true,
        });
        let file = Self {
            raw,
            comm,
            mode,
            disk,
            state,
        };
        if mode.appends() {
            file.state()?.pointer = file.comm.agree(file.stored_bytes())?;
        }
        Ok(file)
    }

    pub fn delete(name: &CStr, info: &Hints) -> Result<()> {
        let disk = Disk::new(name)?;
        disk.check_path()?;
        // SAFETY: the name is a C string, and the info is live or null.
        let code = unsafe { ffi::MPI_File_delete(name.as_ptr(), info.raw()) };
        check(code).map_err(|error| disk.named(error))
    }

    /// Waits for another thread's call. Unless the collective check fails, `id` is retired.
    pub fn close(&self, id: i64) -> Result<()> {
        let mut state = self.start_collective("close")?;
        Self::table().remove(id)?;
        state.is_open = false;
        // SAFETY: the file is open, and no call gets at its handle again.
        let closed = check(unsafe { ffi::MPI_File_close(&mut { self.raw }) });
        self.together(closed)
    }

    pub fn size(&self) -> Result<i64> {
        let _turn = self.state()?;
        self.stored_bytes()
    }

    pub fn set_size(&self, size: i64) -> Result<()> {
        let _turn = self.start_resizing("setSize", size)?;
        // SAFETY: the file is open.
        self.together(
            self.disk
                .writing(|| check(unsafe { ffi::MPI_File_set_size(self.raw, size) })),
        )
    }

    pub fn preallocate(&self, size: i64) -> Result<()> {
        let _turn = self.start_resizing("preallocate", size)?;
        self.together(self.disk.writing(|| match cfg!(openmpi) {
            // Open MPI's own hides a full disk, and refuses a write-only file.
            true if self.comm.rank == 0 && size > 0 => self.disk.allocate(size),
            true => Ok(()),
            // SAFETY: the file is open.
            false => check(unsafe { ffi::MPI_File_preallocate(self.raw, size) }),
        }))
    }

    fn start_resizing(&self, call: &str, size: i64) -> Result<MutexGuard<'_, State>> {
        self.mode.check_writable()?;
        self.mode.check_random_access()?;
        ensure!(
            (0..=MAX_FILE_BYTES).contains(&size),
            ARG,
            "size {size} is negative or larger than any file"
        );
        let state = self.start_collective(call)?;
        self.comm.check_same("size", size)?;
        Ok(state)
    }

    pub fn sync(&self) -> Result<()> {
        let _turn = self.start_collective("sync")?;
        // A reader takes part in sync-barrier-sync too, but both families refuse it.
        self.together(match self.mode.is_writable() {
            // SAFETY: the file is open.
            true => self
                .disk
                .writing(|| check(unsafe { ffi::MPI_File_sync(self.raw) })),
            false => Ok(()),
        })
    }

    pub fn info(&self) -> Result<Info> {
        let _turn = self.state()?;
        // SAFETY: the file is open.
        Info::new(|it| unsafe { ffi::MPI_File_get_info(self.raw, it) })
    }

    pub fn set_info(&self, info: Hints) -> Result<()> {
        check_hints(&info)?;
        let (info, _turn) = (info.or_empty()?, self.start_collective("setInfo")?);
        // SAFETY: the file is open, and the info is live.
        self.together(check(unsafe {
            ffi::MPI_File_set_info(self.raw, info.raw())
        }))
    }

    pub fn is_atomic(&self) -> Result<bool> {
        let _turn = self.state()?;
        // SAFETY: the file is open, and the output is an integer.
        Ok(unsafe { output(|it| ffi::MPI_File_get_atomicity(self.raw, it))? } != 0)
    }

    pub fn set_atomic(&self, atomic: bool) -> Result<()> {
        let _turn = self.start_collective("setAtomicity")?;
        self.comm.check_same("atomicity", atomic.into())?;
        // SAFETY: the file is open.
        self.together(check(unsafe {
            ffi::MPI_File_set_atomicity(self.raw, atomic.into())
        }))
    }

    /// Returns the displacement, which `DISPLACEMENT_CURRENT` leaves to the shared pointer.
    pub fn set_view(
        &self,
        disp: i64,
        [etype, filetype]: [&Datatype; 2],
        datarep: &CStr,
        info: &Hints,
    ) -> Result<i64> {
        let is_external = match datarep.to_bytes().to_ascii_lowercase().as_slice() {
            b"native" | b"internal" => false,
            b"external32" => true,
            _ => refuse!(
                UNSUPPORTED_DATAREP,
                "datarep {datarep:?} is none of \"native\", \"internal\" and \"external32\""
            ),
        };
        let is_current = disp == constants::value("DISPLACEMENT_CURRENT").into();
        ensure!(
            is_current == self.mode.is_sequential(),
            ARG,
            "disp must be DISPLACEMENT_CURRENT with MODE_SEQUENTIAL, and only then"
        );
        etype.check_committed()?;
        filetype.check_committed()?;
        check_hints(info)?;
        let (mut disp, unit) = (if is_current { 0 } else { disp }, etype.layout.size);
        let mut view = View::new(disp, unit, &filetype.layout)?;
        let tile = tile(&view)?;

        let mut state = self.start_collective("setView")?;
        self.comm.check_same("the size of etype", unit)?;
        self.comm
            .check_same("datarep == external32", is_external.into())?;
        if is_current {
            disp = state.view.file_offset(self.settled_shared_position()?);
            view.origin += disp;
        }
        let (byte, info) = (CARTWHEEL_BYTE, info.raw());
        let (tile, native) = (tile.as_ref().map_or(byte, |it| it.raw), c"native".as_ptr());
        // SAFETY: the handles are live, and the view has been checked.
        let set =
            unsafe { ffi::MPI_File_set_view(self.raw, view.origin, byte, tile, native, info) };
        if set == 0 {
            *state = State {
                view,
                is_external,
                pointer: 0,
                is_open: true,
            };
        }
        self.together(check(set)).map(|()| disp)
    }

    pub(super) fn state(&self) -> Result<MutexGuard<'_, State>> {
        let state = lock(&self.state);
        ensure!(state.is_open, FILE, "the file has been closed");
        Ok(state)
    }

    pub(super) fn check_call(&self, call: &str) -> Result<()> {
        match agreement::is_enabled() {
            true => agreement::check_call(&self.comm, &format!("File.{call}")),
            false => Ok(()),
        }
    }

    pub(super) fn start_collective(&self, call: &str) -> Result<MutexGuard<'_, State>> {
        let state = self.state()?;
        self.check_call(call).map(|()| state)
    }

    /// Fails on every rank if any has failed.
    pub(super) fn together(&self, outcome: Result<()>) -> Result<()> {
        self.comm.agree(outcome.map(|()| 0)).map(drop)
    }

    pub(super) fn stored_bytes(&self) -> Result<i64> {
        // SAFETY: the file is open, and the output is an integer.
        unsafe { output(|it| ffi::MPI_File_get_size(self.raw, it)) }
    }
}

/// The view's filetype, in bytes and with no lower bound; `None` where plain bytes will do.
fn tile(view: &View) -> Result<Option<Datatype>> {
    if view.size == 0 || view.is_solid() {
        return Ok(None);
    }
    let (byte, count) = (Datatype::basic(Basic::Byte)?, view.runs().len());
    let (mut lengths, mut offsets, mut series) =
        (reserved(count)?, reserved(count)?, reserved(count)?);
    for runs in view.runs() {
        let (length, part) = match (i32::try_from(runs.len), i32::try_from(runs.times)) {
            (Ok(len), Ok(1)) => (len, None),
            (Ok(len), Ok(times)) => (1, Some(Box::new(byte.vector(times, len, runs.stride)?))),
            (Err(_), Ok(times)) => {
                let run = Datatype::solid(runs.len, Basic::Byte)?;
                (1, Some(Box::new(run.vector(times, 1, runs.stride)?)))
            }
            (_, Err(_)) => refuse!(TYPE, "filetype has {} separate pieces", runs.times),
        };
        lengths.push(length);
        offsets.push(runs.at);
        series.push(part);
    }
    let pieces = if series.iter().all(Option::is_none) {
        byte.indexed(&lengths, &offsets)?
    } else {
        let types = Vec::from_iter(series.iter().map(|it| it.as_deref().unwrap_or(&byte)));
        Datatype::structure(&lengths, &offsets, &types)?
    };
    let tile = pieces.resized(0, view.extent)?;
    tile.commit()?;
    Ok(Some(tile))
}

/// MPI divides by these hints and sizes its buffers with them, unchecked.
fn check_hints(info: &Hints) -> Result<()> {
    for key in [
        c"cb_buffer_size",
        c"cb_nodes",
        c"ind_rd_buffer_size",
        c"ind_wr_buffer_size",
    ] {
        if let Some(value) = info.get(key)? {
            ensure!(
                value.trim().parse().is_ok_and(|number: i32| number > 0),
                INFO_VALUE,
                "hint {key:?} is {value:?}, but must be a positive int"
            );
        }
    }
    Ok(())
}
