//! An open file, and the calls on it that move no data.
//!
//! Both families misreport short reads and failed writes, and mishandle some views. So MPI is given
//! only bytes in a row and a view of plain bytes, while etypes, the individual file pointer and the
//! end of the file are worked out here. `docs/files.md` lists the faults that this avoids.

pub mod access;
mod disk;
pub mod mode;
mod name;
mod nonblocking;
mod pointer;
mod shared;
mod view;
mod worker;

use crate::comm::Comm;
use crate::comm::agreement;
use crate::info::{Hints, Info};
use crate::quirks::Quirk;
use crate::unfreed::{Turn, Unfreed};
use crate::waiting::Seated;
use abi::check;
use abi::ffi;
use abi::output;
use disk::Disk;
use errors::{Class, Result, ensure};
use handles::lock;
use handles::{Handle, Table};
use layout::file_view::{MAX_FILE_BYTES, View};
use mode::Mode;
use name::MpiName;
use std::ffi::CStr;
use std::sync::{Arc, Mutex, MutexGuard};
use worker::Worker;

pub struct File {
    raw: ffi::MPI_File,
    /// A private duplicate, on which the ranks agree about each collective call.
    pub comm: Comm,
    pub mode: Mode,
    disk: Arc<Disk>,
    name: MpiName,
    turn: Turn,
    /// Held throughout every call: MPI's handle keeps one call's progress in itself.
    state: Mutex<State>,
}

struct State {
    pub view: Arc<View>,
    pub is_external: bool,
    /// The individual file pointer, in etypes.
    pub pointer: i64,
    /// A call that waited for its turn may find the file closed.
    is_open: bool,
    /// Started by the first nonblocking access.
    worker: Option<Worker>,
}

impl State {
    fn drain(&mut self) {
        if let Some(worker) = &mut self.worker {
            worker.drain();
        }
    }
}

impl Handle for File {
    const NOUN: &'static str = "file";
    const CLASS: Class = Class::FILE;

    fn table() -> &'static Table<Self> {
        static TABLE: Table<File> = Table::new();
        &TABLE
    }

    fn into_number(self) -> i64 {
        let (turn, number) = (self.turn, Self::table().insert(self));
        turn.list(Unfreed::File(number));
        number
    }

    fn errors_are_fatal(&self) -> bool {
        self.comm.errhandler.is_fatal()
    }
}

impl File {
    pub fn open(parent: &Comm, name: &CStr, amode: i32, info: &Hints) -> Result<Self> {
        parent.check_intra("comm")?;
        let mode = Mode::new(amode)?;
        let mut disk = Disk::new(name)?;
        check_hints(info)?;
        // SAFETY: the communicator is live.
        let comm = parent.construct("new File", |it| unsafe {
            ffi::MPI_Comm_dup(parent.raw, it)
        });
        let mut comm = Comm::table().take(comm?)?;
        comm.context = comm.context.sibling(0, "a file");
        comm.errhandler.set(0);
        comm.check_same("amode", amode.into())?;
        let (name, turn) = (MpiName::new(&comm, name, &disk, mode)?, Turn::agree(&comm)?);
        let (amode, info) = (mode.for_mpi(&name), info.raw());
        let mut raw = std::ptr::null_mut();
        // SAFETY: the handles are live, and the name is a C string.
        let code =
            unsafe { ffi::MPI_File_open(comm.raw, name.text.as_ptr(), amode, info, &mut raw) };
        comm.agree(check(code).map(|()| 0).map_err(|error| disk.named(error)))?;
        disk.note_identity();
        let state = Mutex::new(State {
            view: View::whole().into(),
            worker: None,
            is_external: false,
            pointer: 0,
            is_open: true,
        });
        let file = Self {
            raw,
            comm,
            mode,
            disk: disk.into(),
            name,
            turn,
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
        let name = name::with_kind(name);
        // SAFETY: the name is a C string, and the info is live or null.
        let code = unsafe { ffi::MPI_File_delete(name.as_ptr(), info.raw()) };
        check(code).map_err(|error| disk.named(error))
    }

    /// Waits for another thread's call. Unless the collective check fails, `id` is retired.
    pub fn close(&self, id: i64) -> Result<()> {
        let (mut state, _seated) = self.start_collective("close")?;
        Self::table().remove(id)?;
        self.turn.unlist(Unfreed::File(id));
        (state.is_open, state.worker) = (false, None);
        // SAFETY: the file is open, and no call gets at its handle again.
        let closed = check(unsafe { ffi::MPI_File_close(&mut { self.raw }) });
        self.together(closed)?;
        match self.name.is_descriptor && self.mode.deletes_on_close() {
            true if self.comm.rank == 0 => self.together(self.disk.delete()),
            true => self.together(Ok(())),
            false => Ok(()),
        }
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
        self.together(
            self.disk
                .writing(|| match Quirk::PreallocateHidesFullDisk.is_present() {
                    // Open MPI's own hides a full disk, and refuses a write-only file.
                    true if self.comm.rank == 0 && size > 0 => self.disk.allocate(size),
                    true => Ok(()),
                    // SAFETY: the file is open.
                    false => check(unsafe { ffi::MPI_File_preallocate(self.raw, size) }),
                }),
        )
    }

    fn start_resizing(&self, call: &str, size: i64) -> Result<(MutexGuard<'_, State>, Seated<'_>)> {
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
        let (mut state, _seated) = self.start_collective("sync")?;
        let synced = self.sync_worker(&mut state);
        // A reader takes part in sync-barrier-sync too, but both families refuse it.
        self.together(match self.mode.is_writable() {
            // SAFETY: the file is open.
            true => self
                .disk
                .writing(|| check(unsafe { ffi::MPI_File_sync(self.raw) }))
                .and(synced),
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

    /// The state, once the nonblocking accesses so far are over. So calls take effect in order.
    fn state(&self) -> Result<MutexGuard<'_, State>> {
        let mut state = self.state_at_once()?;
        state.drain();
        Ok(state)
    }

    fn state_at_once(&self) -> Result<MutexGuard<'_, State>> {
        let state = lock(&self.state);
        ensure!(state.is_open, FILE, "the file has been closed");
        Ok(state)
    }

    /// Keep the result until the collective is over.
    fn enter(&self, call: &str) -> Result<Seated<'_>> {
        if agreement::is_enabled() {
            agreement::check_call(&self.comm, &format!("File.{call}"))?;
        }
        Ok(self.comm.context.enter(call, false))
    }

    fn start_collective(&self, call: &str) -> Result<(MutexGuard<'_, State>, Seated<'_>)> {
        Ok((self.state()?, self.enter(call)?))
    }

    /// Fails on every rank if any has failed.
    fn together(&self, outcome: Result<()>) -> Result<()> {
        self.comm.agree(outcome.map(|()| 0)).map(drop)
    }

    fn stored_bytes(&self) -> Result<i64> {
        // SAFETY: the file is open, and the output is an integer.
        unsafe { output(|it| ffi::MPI_File_get_size(self.raw, it)) }
    }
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
