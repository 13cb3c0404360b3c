//! Makes windows.
//!
//! `MPI_Win_allocate` never supplies memory: it may be private, which no view could outlive; MPICH
//! 4.0 misplaces data in it; and Open MPI 4.1 crashes in a compare-and-swap on it.

use super::atomics::Faults;
use super::directory::{Directory, LIST_BYTES};
use super::memory::Mapping;
use super::{Flavor, Part, Win};
use crate::comm::agreement;
use crate::comm::{Comm, Errhandler};
use crate::info::Hints;
use crate::name::Name;
use crate::quirks::Quirk;
use crate::space::free_bytes;
use crate::unfreed::Turn;
use abi::check;
use abi::constants::value;
use abi::ffi;
use abi::handle;
use abi::output;
use codes::Element;
use errors::{Cause, Class, Result, failed};
use handles::gate::CallLock;
use handles::{Handle, Ref};
use layout::order::Order;
use std::ffi::{c_int, c_void};
use std::fs::File;
use std::os::fd::AsRawFd;
use std::time::Duration;

/// About five seconds, after which a job that has been stopped in its turn is ignored.
const TURN_ATTEMPTS: u64 = 5000;
/// Where both families keep shared windows.
const SHARED_FOLDER: &str = "/dev/shm";

/// Each rank's shared memory is a multiple of this, so that all of it is aligned.
const CACHE_LINE: u64 = 64;

/// MPICH 4.0 rounds a base down to a multiple of this, and then counts displacements from there.
const BASE_ALIGNMENT: i64 = 16;

struct Builder<'a> {
    comm: &'a Comm,
    /// The ranks on this host.
    host: &'a Comm,
    info: ffi::MPI_Info,
    parts: Vec<Part>,
    memory: Option<Mapping>,
    is_mapped: bool,
}

impl Win {
    /// # Safety
    /// For `Flavor::Created`, the part's memory must stay valid until the window is freed.
    pub unsafe fn new(comm: Ref<Comm>, info: &Hints, flavor: Flavor, own: Part) -> Result<Self> {
        comm.check_intra("comm")?;
        let call = format!("new Win, {}", flavor.name());
        agreement::check_call(&comm, &call)?;
        let context = comm.context.sibling(comm.context.next_key(), "a window");
        let parent = comm.context.share();
        let _seated = parent.enter(&call, true);
        let (host, turn) = (on_this_host(&comm)?, Turn::agree(&comm)?);
        let mut builder = Builder {
            comm: &comm,
            host: &host,
            info: info.raw(),
            parts: exchange(&comm, own)?,
            memory: None,
            is_mapped: false,
        };
        let raw = match flavor {
            Flavor::Created => builder.expose()?,
            Flavor::Dynamic => builder.dynamic()?,
            Flavor::Allocated => builder.share().or_else(|_| builder.allocate())?,
            Flavor::Shared => builder.share()?,
        };
        let (name, errors_return) = (Name::default(), handle!(RSMPI_ERRORS_RETURN));
        // SAFETY: the window is live.
        let made_up_name = unsafe {
            check(ffi::MPI_Win_set_errhandler(raw, errors_return))?;
            let made_up = name.get(raw, ffi::MPI_Win_get_name)?;
            name.set(raw, ffi::MPI_Win_set_name, c"")?;
            made_up
        };
        let faults = Faults::of(&made_up_name, builder.host.size == comm.size);
        let has_directory = flavor == Flavor::Dynamic && comm.size > 1;
        let directory = has_directory.then(|| builder.directory()).transpose()?;
        let ends_on = Quirk::FailsOnUnfreedWindow
            .is_present()
            .then(|| duplicate(&comm))
            .transpose()?;
        let Builder {
            parts,
            memory,
            is_mapped,
            ..
        } = builder;
        Ok(Self {
            raw,
            flavor,
            rank: comm.rank,
            parts,
            context,
            errhandler: Errhandler::default(),
            name,
            faults,
            // SAFETY: no local query looks at the epochs.
            epochs: unsafe { CallLock::new(Default::default()) },
            attached: Default::default(),
            directory,
            is_mapped,
            undelivered: Default::default(),
            turn,
            ends_on,
            checked_on: agreement::is_enabled()
                .then(|| for_checks(comm))
                .transpose()?,
            _memory: memory,
        })
    }
}

/// The program's own communicator also reveals a fence that meets one of its collectives, but
/// threads may rightly be in both at once.
fn for_checks(comm: Ref<Comm>) -> Result<Ref<Comm>> {
    if !agreement::expects_overlap() {
        return Ok(comm);
    }
    Ok(Comm::table().adopt(duplicate(&comm)?))
}

fn duplicate(comm: &Comm) -> Result<Comm> {
    // SAFETY: the communicator is live, and the output is a handle.
    Comm::new(unsafe { output(|it| ffi::MPI_Comm_dup(comm.raw, it))? })
}

fn on_this_host(comm: &Comm) -> Result<Comm> {
    let (shared, no_info) = (handle!(RSMPI_COMM_TYPE_SHARED), Hints::NONE.raw());
    // SAFETY: the communicator is live, and the output is a handle.
    Comm::new(unsafe { output(|it| ffi::MPI_Comm_split_type(comm.raw, shared, 0, no_info, it))? })
}

fn exchange(comm: &Comm, own: Part) -> Result<Vec<Part>> {
    let lead = own.address % BASE_ALIGNMENT;
    let kind = own.unit << 9 | lead << 5 | (own.order as i64) << 3 | own.element as i64;
    let part = |(bytes, kind): (i64, i64)| Part {
        bytes,
        unit: kind >> 9,
        lead: kind >> 5 & 15,
        element: Element::from_code(kind as i32 & 7),
        order: Order::from_bits(kind >> 3),
        address: 0,
    };
    let (sizes, kinds) = (comm.each(own.bytes)?, comm.each(kind)?);
    let mut parts = Vec::from_iter(sizes.into_iter().zip(kinds).map(part));
    parts[comm.rank as usize].address = own.address;
    Ok(parts)
}

/// Runs a constructor. Open MPI reports only "invalid window" where no component of its fits.
fn construct(create: impl FnOnce(*mut ffi::MPI_Win) -> c_int) -> Result<ffi::MPI_Win> {
    // SAFETY: the output is a handle.
    unsafe { output(create) }.map_err(|error| match *error {
        Cause::Mpi { class, .. }
            if Quirk::HidesMissingWindowComponent.is_present() && class == value("ERR_WIN") =>
        {
            let cause = "Open MPI has no one-sided component that can serve this window; over \
                         TCP, version 4 needs OMPI_MCA_osc=sm,pt2pt";
            failed(Class::WIN, cause)
        }
        _ => error,
    })
}

impl Builder<'_> {
    fn own(&mut self) -> &mut Part {
        &mut self.parts[self.comm.rank as usize]
    }

    /// A window of one rank gives MPI no memory; see `alone`.
    fn empty(&self) -> Result<ffi::MPI_Win> {
        let mut base: *mut c_void = std::ptr::null_mut();
        let (base, comm) = ((&raw mut base).cast(), self.comm.raw);
        // SAFETY: the communicator and the info are live, and `base` has room for an address.
        construct(|it| unsafe { ffi::MPI_Win_allocate(0, 1, self.info, comm, base, it) })
    }

    fn dynamic(&self) -> Result<ffi::MPI_Win> {
        if self.comm.size == 1 {
            return self.empty();
        }
        let _turn = self.await_turn()?;
        // SAFETY: the communicator and the info are live.
        construct(|it| unsafe { ffi::MPI_Win_create_dynamic(self.info, self.comm.raw, it) })
    }

    fn expose(&mut self) -> Result<ffi::MPI_Win> {
        if self.comm.size == 1 {
            return self.empty();
        }
        let _turn = self.await_turn()?;
        let (own, comm) = (*self.own(), self.comm.raw);
        let (address, bytes) = (own.address - own.lead, own.bytes + own.lead);
        // SAFETY: the communicator and the info are live, and the memory outlives the window.
        construct(|it| unsafe {
            ffi::MPI_Win_create(address as _, bytes as _, 1, self.info, comm, it)
        })
    }

    fn directory(&self) -> Result<Directory> {
        let list = Part {
            bytes: LIST_BYTES,
            ..Part::EMPTY
        };
        let mut builder = Builder {
            info: Hints::NONE.raw(),
            parts: vec![list; self.parts.len()],
            memory: None,
            ..*self
        };
        let raw = builder.share().or_else(|_| builder.allocate())?;
        // SAFETY: the window is live.
        check(unsafe { ffi::MPI_Win_set_errhandler(raw, handle!(RSMPI_ERRORS_RETURN)) })?;
        let lists = builder.parts.iter().map(|it| it.address).collect();
        Directory::new(raw, self.comm.rank, lists, builder.memory)
    }

    /// Exposes memory of our own.
    fn allocate(&mut self) -> Result<ffi::MPI_Win> {
        let memory = Mapping::new(self.own().bytes as usize);
        let kept = memory.map(|it| self.own().address = self.memory.insert(it).address as i64);
        self.comm.agree(kept.map(|()| 0))?;
        self.expose()
    }

    /// Exposes memory that every rank maps, which is also the fastest kind; see `mapped`.
    fn share(&mut self) -> Result<ffi::MPI_Win> {
        if self.comm.size == 1 {
            return self.allocate();
        }
        self.check_shareable()?;
        let bytes = (self.own().bytes as u64).next_multiple_of(CACHE_LINE);
        let mut address = 0_i64;
        let (base, comm) = ((&raw mut address).cast(), self.comm.raw);
        // SAFETY: the communicator and the info are live, and `base` has room for an address.
        let raw = construct(|it| unsafe {
            ffi::MPI_Win_allocate_shared(bytes as _, 1, self.info, comm, base, it)
        })?;
        for (rank, part) in self.parts.iter_mut().enumerate() {
            let base = (&raw mut part.address).cast();
            // SAFETY: the window is live and has this rank, and `base` has room for an address.
            check(unsafe { ffi::MPI_Win_shared_query(raw, rank as i32, &mut 0, &mut 0, base) })?;
        }
        if bytes > 0 {
            // Touching it takes the memory now, and near the core that this rank runs on.
            // SAFETY: MPI has given this rank these bytes, and nobody else uses them yet.
            unsafe { (self.own().address as *mut u8).write_bytes(0, bytes as usize) };
        }
        // SAFETY: the communicator is live.
        check(unsafe { ffi::MPI_Barrier(comm) })?;
        self.is_mapped = true;
        Ok(raw)
    }

    /// Open MPI 4.1 gives disjoint communicators the same file while it makes their windows, so
    /// they take turns on each host. A turn lasts until the result is dropped.
    fn await_turn(&self) -> Result<Option<File>> {
        if !Quirk::SharesWindowFile.is_present() {
            return Ok(None);
        }
        let leads = self.host.rank == 0;
        for attempt in 0..TURN_ATTEMPTS {
            let turn = leads.then(|| File::open(SHARED_FOLDER).ok()).flatten();
            // SAFETY: the descriptor is open.
            let is_taken = turn.as_ref().is_some_and(|it| unsafe {
                libc::flock(it.as_raw_fd(), libc::LOCK_EX | libc::LOCK_NB) != 0
            });
            if self.comm.agree(Ok(is_taken.into()))? == 0 {
                return Ok(turn);
            }
            // Groups that span hosts must not hold one while they wait, nor retry in step.
            drop(turn);
            let pause = u64::from(std::process::id()) * (attempt + 1) * 397 % 2000;
            std::thread::sleep(Duration::from_micros(pause));
        }
        Ok(None)
    }

    /// Gives the same answer on every rank. Both families map more than there is room for without
    /// an error, and the process dies when it touches the excess.
    fn check_shareable(&self) -> Result<()> {
        if self.host.size != self.comm.size {
            let cause = "the ranks of comm are on several hosts; split it with Comm.TYPE_SHARED";
            return Err(failed(Class::RMA_SHARED, cause));
        }
        let wanted: i64 = self.parts.iter().map(|part| part.bytes).sum();
        match self
            .comm
            .each(free_bytes(SHARED_FOLDER.as_ref()))?
            .into_iter()
            .min()
        {
            Some(left) if wanted > left - left / 16 => {
                let cause =
                    format!("the ranks ask for {wanted} bytes, and {SHARED_FOLDER} has {left}");
                Err(failed(Class::NO_MEM, cause))
            }
            _ => Ok(()),
        }
    }
}
