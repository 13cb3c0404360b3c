//! Natives that make, synchronise and describe a `mpi.Win`.

use super::message::Store;
use super::prelude::*;
use crate::raw::constants;
use crate::raw::group::Group;
use crate::raw::win::{Flavor, Part, Win};

/// The address of a buffer that is to be a window's memory.
fn address(base: &Buffer) -> Result<i64> {
    base.check(Access::Read)?;
    match base.store() {
        Store::Direct(address) => Ok(address as i64),
        _ => refuse!(
            BUFFER,
            "base is a {base}, but a window's memory must be direct, as from MPI.newIntBuffer"
        ),
    }
}

/// The bytes in `size` elements of the buffer's class.
fn bytes(base: &Buffer, size: i32) -> Result<i64> {
    ensure!(size >= 0, SIZE, "size {size} is negative");
    Ok(i64::from(size) << base.element().shift())
}

/// The address of a buffer that can expose this many bytes.
fn exposed(base: &Buffer, bytes: i64) -> Result<i64> {
    let address = address(base)?;
    base.check(Access::Update)?;
    let (size, holds) = (bytes >> base.element().shift(), base.bytes());
    ensure!(
        bytes <= holds,
        BUFFER,
        "size {size} needs {bytes} bytes, but the {base} holds {holds} (argument base)"
    );
    Ok(address)
}

fn untyped_part(base: &Buffer, size: i32, disp_unit: i32) -> Result<Part> {
    let unit = i64::from(disp_unit) << base.element().shift();
    ensure!(
        (1..=i32::MAX.into()).contains(&unit),
        DISP,
        "dispUnit {disp_unit} is {unit} bytes, but must be positive and below 2 GiB"
    );
    Ok(Part {
        bytes: bytes(base, size)?,
        unit,
        ..Part::EMPTY
    })
}

#[native(collective)]
fn create(comm: Ref<Comm>, base: Buffer, size: i32, disp_unit: i32, info: Hints) -> Result<Win> {
    let mut own = untyped_part(&base, size, disp_unit)?;
    if own.bytes > 0 {
        own.address = exposed(&base, own.bytes)?;
        (own.element, own.is_swapped) = (base.element(), base.is_swapped());
    }
    // SAFETY: the buffer holds these bytes, and Java keeps it until the window is freed.
    unsafe { Win::new(comm, &info, Flavor::Created, own) }
}

#[native(collective)]
fn allocate(
    comm: Ref<Comm>,
    base: Buffer,
    size: i32,
    disp_unit: i32,
    info: Hints,
    flavor: i32,
) -> Result<Win> {
    let flavor = match flavor {
        0 => Flavor::Allocated,
        1 => Flavor::Shared,
        _ => refuse!(
            RMA_FLAVOR,
            "flavor {flavor} is neither FLAVOR_PRIVATE nor FLAVOR_SHARED"
        ),
    };
    let own = untyped_part(&base, size, disp_unit)?;
    // SAFETY: the window gets memory of its own.
    unsafe { Win::new(comm, &info, flavor, own) }
}

#[native(collective)]
fn create_dynamic(comm: Ref<Comm>, info: Hints) -> Result<Win> {
    // SAFETY: the window has no memory yet.
    unsafe { Win::new(comm, &info, Flavor::Dynamic, Part::EMPTY) }
}

#[native(collective)]
fn free(call: &Call, win: Id<Win>) -> Result<()> {
    let live = win.get()?;
    call.note_fatal(live.errors_are_fatal());
    Win::free(win.number, live)
}

/// Returns the buffer's address.
#[native]
fn attach(win: Ref<Win>, base: Buffer, size: i32) -> Result<i64> {
    let bytes = bytes(&base, size)?;
    let address = exposed(&base, bytes)?;
    // SAFETY: the buffer holds these bytes, and Java keeps it for as long as it is attached.
    unsafe { win.attach(address, bytes).map(|()| address) }
}

/// Returns the buffer's address.
#[native]
fn detach(win: Ref<Win>, base: Buffer) -> Result<i64> {
    let address = address(&base)?;
    win.detach(address).map(|()| address)
}

#[native(local)]
fn attached_address(win: Ref<Win>, base: Buffer) -> Result<i64> {
    let address = address(&base)?;
    win.check_attached(address).map(|()| address)
}

#[native(collective)]
fn fence(win: Ref<Win>, assertion: i32) -> Result<()> {
    win.fence(assertion)
}

#[native]
fn start(win: Ref<Win>, group: Ref<Group>, assertion: i32) -> Result<()> {
    win.start(&group, assertion)
}

#[native]
fn complete(win: Ref<Win>) -> Result<()> {
    win.complete()
}

#[native]
fn post(win: Ref<Win>, group: Ref<Group>, assertion: i32) -> Result<()> {
    win.post(&group, assertion)
}

#[native]
fn end_exposure(win: Ref<Win>, wait: bool) -> Result<bool> {
    win.end_exposure(wait)
}

#[native]
fn lock(win: Ref<Win>, lock_type: i32, rank: i32, assertion: i32) -> Result<()> {
    win.lock(lock_type, rank, assertion)
}

#[native]
fn unlock(win: Ref<Win>, rank: i32) -> Result<()> {
    win.unlock(rank)
}

#[native]
fn lock_all(win: Ref<Win>, assertion: i32) -> Result<()> {
    win.lock_all(assertion)
}

#[native]
fn unlock_all(win: Ref<Win>) -> Result<()> {
    win.unlock_all()
}

#[native]
fn flush(win: Ref<Win>, target_rank: i32, local: bool) -> Result<()> {
    win.flush(target_rank, local)
}

#[native]
fn flush_all(win: Ref<Win>, local: bool) -> Result<()> {
    win.flush_all(local)
}

#[native]
fn try_flush_local(win: Ref<Win>) -> Result<bool> {
    win.try_flush_local()
}

#[native]
fn sync(win: Ref<Win>) -> Result<()> {
    win.sync()
}

#[native(local)]
fn rank(win: Ref<Win>) -> Result<i32> {
    Ok(win.rank)
}

/// The value of `WIN_BASE`, `WIN_SIZE` or `WIN_DISP_UNIT`.
#[native(local)]
fn attribute(win: Ref<Win>, keyval: i32) -> Result<i64> {
    let own = win.own_part();
    Ok(match keyval {
        _ if keyval == constants::value("WIN_BASE") => own.address,
        _ if keyval == constants::value("WIN_SIZE") => own.bytes,
        _ => own.unit,
    })
}

#[native(local)]
fn describe(win: Ref<Win>) -> Result<String> {
    let (name, flavor, own) = (win.name()?, win.flavor.name(), win.own_part());
    let gap = if name.is_empty() { "" } else { ", " };
    let memory = match win.flavor {
        Flavor::Dynamic => String::new(),
        _ => format!(", {} bytes in units of {}", own.bytes, own.unit),
    };
    let (rank, size) = (win.rank, win.parts.len());
    Ok(format!(
        "{name}{gap}{flavor}, rank {rank} of {size}{memory}"
    ))
}

#[native]
fn group(win: Ref<Win>) -> Result<Group> {
    win.group()
}

#[native(local)]
fn name(win: Ref<Win>) -> Result<String> {
    win.name()
}

#[native]
fn set_name(win: Ref<Win>, name: CString) -> Result<()> {
    win.set_name(&name)
}

#[native]
fn info(win: Ref<Win>) -> Result<Info> {
    win.info()
}

#[native(collective)]
fn set_info(win: Ref<Win>, info: Hints) -> Result<()> {
    win.set_info(info)
}

#[native(local)]
fn errhandler(win: Ref<Win>) -> Result<i32> {
    Ok(win.errhandler.get())
}

#[native(local)]
fn set_errhandler(win: Ref<Win>, errhandler: i32) -> Result<()> {
    win.errhandler.set(errhandler);
    Ok(())
}
