//! A window: MPI's handle, what every rank exposes, and what is attached.
//!
//! MPI always gets a displacement unit of 1, as the origin works out the byte to check it anyway.

mod access;
mod alike;
mod alone;
mod atomics;
mod create;
mod directory;
mod end;
mod epochs;
mod mapped;
pub mod memory;
pub mod one_sided;
mod order;
mod sync;
mod target;

pub use alike::try_alike;

use crate::comm::agreement;
use crate::comm::{Comm, Errhandler};
use crate::group::Group;
use crate::info::{Hints, Info};
use crate::name::Name;
use crate::unfreed::{Turn, Unfreed};
use crate::waiting::Watched;
use abi::check;
use abi::constants::PROC_NULL;
use abi::ffi;
use atomics::Faults;
use codes::Element;
use directory::{Directory, MOST_REGIONS, Region, Regions};
use epochs::Epochs;
use errors::{Class, Result, ensure, refuse};
use handles::gate::CallLock;
use handles::lock;
use handles::{Handle, Ref, Table};
use layout::array::Keeper;
use layout::order::Order;
use memory::Mapping;
use std::ffi::CStr;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavor {
    Created,
    Allocated,
    Shared,
    Dynamic,
}

impl Flavor {
    pub fn name(self) -> &'static str {
        ["created", "allocated", "shared", "dynamic"][self as usize]
    }
}

/// What one rank exposes.
#[derive(Clone, Copy)]
pub struct Part {
    pub bytes: i64,
    /// The bytes in a displacement of 1.
    pub unit: i64,
    /// What the rank's buffer holds. Memory without a buffer holds bytes.
    pub element: Element,
    pub order: Order,
    /// Where the memory is in this process, or 0 if it is not.
    pub address: i64,
    /// The bytes before the memory that MPI is also given, so that its base is aligned.
    pub lead: i64,
}

impl Part {
    pub const EMPTY: Self = Self {
        bytes: 0,
        unit: 1,
        element: Element::Byte,
        order: Order::Native,
        address: 0,
        lead: 0,
    };
}

pub struct Win {
    raw: ffi::MPI_Win,
    pub flavor: Flavor,
    pub rank: i32,
    pub parts: Vec<Part>,
    pub errhandler: Errhandler,
    name: Name,
    faults: Faults,
    context: Watched,
    epochs: CallLock<Epochs>,
    attached: Mutex<Regions>,
    /// For a dynamic window of several ranks.
    directory: Option<Directory>,
    /// Whether this process maps the memory of every rank; see `mapped`.
    is_mapped: bool,
    /// How many requests have yet to copy their result to its buffer.
    undelivered: AtomicUsize,
    turn: Turn,
    /// A private duplicate, where the window must be freed before MPI ends.
    ends_on: Option<Comm>,
    /// Where the check of collectives runs, if it is on.
    checked_on: Option<Ref<Comm>>,
    /// This rank's memory, where neither Java nor MPI supplied it.
    _memory: Option<Mapping>,
}

impl Handle for Win {
    const NOUN: &'static str = "window";
    const CLASS: Class = Class::WIN;

    #[inline(always)]
    fn table() -> &'static Table<Self> {
        static TABLE: Table<Win> = Table::new();
        &TABLE
    }

    fn into_number(self) -> i64 {
        let (turn, number) = (self.turn, Self::table().insert(self));
        turn.list(Unfreed::Win(number));
        number
    }

    #[inline(always)]
    fn errors_are_fatal(&self) -> bool {
        self.errhandler.is_fatal()
    }
}

impl Win {
    pub fn own_part(&self) -> &Part {
        &self.parts[self.rank as usize]
    }

    /// Whether this process moves the data itself; see `alone`.
    #[inline(always)]
    fn is_alone(&self) -> bool {
        self.parts.len() == 1
    }

    /// The part of the rank given as the argument `name`, or nothing for `PROC_NULL`.
    #[inline(always)]
    fn part(&self, name: &str, rank: i32) -> Result<Option<&Part>> {
        let (part, size) = (self.parts.get(rank as usize), self.parts.len());
        ensure!(
            part.is_some() || rank == PROC_NULL,
            RANK,
            "{name} {rank} is not a rank of this window of {size}"
        );
        Ok(part)
    }

    fn check_collective(&self, call: &str) -> Result<()> {
        let comm = self.checked_on.as_ref();
        comm.map_or(Ok(()), |comm| agreement::check_call(comm, call))
    }

    /// Collective, so it is never left to the last user, as it is for other handles.
    pub fn free(keeper: &dyn Keeper, number: i64, this: Ref<Self>) -> Result<()> {
        this.release_locks()?;
        crate::request::sweep(keeper);
        let was_fenced = this.begin_freeing()?;
        let agreed = this.check_collective("Win.free");
        drop(this);
        match agreed.and_then(|()| Self::table().take(number)) {
            Ok(win) => {
                win.turn.unlist(Unfreed::Win(number));
                let context = win.context.share();
                let _seated = context.enter("free", false);
                let freed = win.free_raw();
                // After a failure, MPI may still use the memory.
                freed.inspect_err(|_| std::mem::forget(win))
            }
            Err(error) => {
                Self::table()
                    .get(number, "win")?
                    .give_up_freeing(was_fenced);
                Err(error)
            }
        }
    }

    /// Collective. The window must be idle, and not be used again.
    fn free_raw(&self) -> Result<()> {
        // SAFETY: the window is live.
        check(unsafe { ffi::MPI_Win_free(&mut { self.raw }) })?;
        self.directory.as_ref().map_or(Ok(()), Directory::free)
    }

    /// For a call that has completed operations. Their results must be there afterwards, even if
    /// the program never asks for their requests.
    #[inline(always)]
    pub fn deliver_results(&self, keeper: &dyn Keeper) {
        if self.undelivered.load(Relaxed) != 0 {
            crate::request::sweep(keeper);
        }
    }

    pub fn group(&self) -> Result<Group> {
        // SAFETY: the window is live.
        Group::new(|it| unsafe { ffi::MPI_Win_get_group(self.raw, it) })
    }

    pub fn name(&self) -> Result<String> {
        // SAFETY: the window is live.
        unsafe { self.name.get(self.raw, ffi::MPI_Win_get_name) }
    }

    pub fn set_name(&self, name: &CStr) -> Result<()> {
        // SAFETY: the window is live.
        unsafe { self.name.set(self.raw, ffi::MPI_Win_set_name, name) }
    }

    pub fn info(&self) -> Result<Info> {
        // SAFETY: the window is live.
        Info::new(|it| unsafe { ffi::MPI_Win_get_info(self.raw, it) })
    }

    /// MPICH waits for the other ranks here, so those without hints must come too.
    pub fn set_info(&self, info: Hints) -> Result<()> {
        self.check_collective("Win.setInfo")?;
        let info = info.or_empty()?;
        // SAFETY: the window and the info are live.
        check(unsafe { ffi::MPI_Win_set_info(self.raw, info.raw()) })
    }

    fn check_dynamic(&self) -> Result<()> {
        let flavor = self.flavor.name();
        ensure!(
            self.flavor == Flavor::Dynamic,
            RMA_FLAVOR,
            "the window is {flavor}, and only a dynamic one has attached memory"
        );
        Ok(())
    }

    /// # Safety
    /// The memory must stay valid until it is detached or the window is freed.
    pub unsafe fn attach(&self, start: i64, bytes: i64, order: Order) -> Result<()> {
        self.check_dynamic()?;
        let regions = &mut *lock(&self.attached);
        let place = regions.before(start + bytes.max(1));
        ensure!(
            regions.0[..place]
                .last()
                .is_none_or(|it| it.start < start && it.end <= start),
            RMA_ATTACH,
            "base overlaps memory that is already attached to this window"
        );
        ensure!(
            regions.0.len() < MOST_REGIONS,
            RMA_ATTACH,
            "this rank has attached {MOST_REGIONS} buffers, which is all that a window takes"
        );
        if bytes > 0 && !self.is_alone() {
            // SAFETY: the window is live, and the caller vouches for the memory.
            check(unsafe { ffi::MPI_Win_attach(self.raw, start as _, bytes as _) })?;
        }
        let end = start + bytes;
        regions.0.insert(place, Region { start, end, order });
        self.publish(regions, place)
    }

    pub fn detach(&self, start: i64) -> Result<()> {
        self.check_dynamic()?;
        let regions = &mut *lock(&self.attached);
        let Some(place) = regions.starting_at(start) else {
            refuse!(RMA_ATTACH, "base is not attached to this window");
        };
        if regions.0[place].end > start && !self.is_alone() {
            // SAFETY: the window is live, and this region is attached to it.
            check(unsafe { ffi::MPI_Win_detach(self.raw, start as _) })?;
        }
        regions.0.remove(place);
        self.publish(regions, place)
    }

    fn publish(&self, regions: &Regions, changed: usize) -> Result<()> {
        self.directory
            .as_ref()
            .map_or(Ok(()), |it| it.publish(regions, changed))
    }

    pub fn check_attached(&self, address: i64) -> Result<()> {
        self.check_dynamic()?;
        let regions = lock(&self.attached);
        ensure!(
            regions.starting_at(address).is_some()
                || regions.holding(address..address + 1).is_some(),
            RMA_ATTACH,
            "base does not start in memory that is attached to this window"
        );
        Ok(())
    }

    /// The part of a rank whose memory this one may view. `PROC_NULL` means the first with any.
    pub fn viewed_part(&self, rank: i32) -> Result<&Part> {
        let flavor = self.flavor.name();
        ensure!(
            matches!(self.flavor, Flavor::Allocated | Flavor::Shared),
            RMA_FLAVOR,
            "the window is {flavor}, so its memory is the program's own buffer"
        );
        let part = self.part("rank", rank)?;
        ensure!(
            self.flavor == Flavor::Shared || rank == self.rank,
            RMA_FLAVOR,
            "rank {rank} is not this one, and the window was not made with FLAVOR_SHARED"
        );
        let first = || self.parts.iter().find(|it| it.bytes > 0);
        Ok(part.or_else(first).unwrap_or(self.own_part()))
    }

    /// Maps some bytes of a rank's memory so that they outlive the window.
    pub fn view(&self, rank: i32, offset: i64, length: i32) -> Result<Mapping> {
        let Part { bytes, address, .. } = *self.viewed_part(rank)?;
        ensure!(length >= 0, COUNT, "length {length} is negative");
        ensure!(
            offset >= 0 && offset <= bytes - i64::from(length),
            RMA_RANGE,
            "length {length} from offset {offset} does not lie within the {bytes} bytes of rank \
             {rank}"
        );
        match length {
            0 => Mapping::new(0),
            _ => Mapping::alias((address + offset) as usize, length as usize),
        }
    }
}
