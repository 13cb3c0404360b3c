//! Natives that make, synchronise and describe a window.

use crate::prelude::*;
use abi::constants;
use engine::group::Group;
use engine::win::{Flavor, Part, Win};
use layout::buffer::Place;

/// The address of a buffer that is to be a window's memory.
fn address(base: &Buffer) -> Result<i64> {
    base.check(Access::Read)?;
    match base.place() {
        Place::Direct(address) => Ok(address as i64),
        _ => refuse!(
            BUFFER,
            "base is a {base}, but a window's memory must be direct, as from MPI.newIntBuffer or an Arena"
        ),
    }
}

/// The bytes in `size` elements of the buffer's class.
fn bytes(base: &Buffer, size: i64) -> Result<i64> {
    ensure!(size >= 0, SIZE, "size {size} is negative");
    ensure!(size < 1 << 56, SIZE, "size {size} is more than any memory");
    Ok(size << base.element().shift())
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

fn untyped_part(base: &Buffer, size: i64, disp_unit: i32) -> Result<Part> {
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
fn create(
    comm: Live<Comm>,
    base: WholeBuffer,
    size: i64,
    disp_unit: i32,
    info: Id<Info>,
) -> Result<i64> {
    let mut own = untyped_part(&base, size, disp_unit)?;
    if own.bytes > 0 {
        own.address = exposed(&base, own.bytes)?;
        (own.element, own.order) = (base.element(), base.order());
    }
    // SAFETY: the buffer holds these bytes, and Java keeps it until the window is freed.
    unsafe {
        Win::new(comm.clone(), &Hints::of(info)?, Flavor::Created, own).map(Handle::into_number)
    }
}

#[native(collective)]
fn allocate(
    comm: Live<Comm>,
    base: WholeBuffer,
    size: i64,
    disp_unit: i32,
    info: Id<Info>,
    flavor: i32,
) -> Result<i64> {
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
    unsafe { Win::new(comm.clone(), &Hints::of(info)?, flavor, own).map(Handle::into_number) }
}

#[native(collective)]
fn create_dynamic(comm: Live<Comm>, info: Id<Info>) -> Result<i64> {
    // SAFETY: the window has no memory yet.
    unsafe {
        Win::new(
            comm.clone(),
            &Hints::of(info)?,
            Flavor::Dynamic,
            Part::EMPTY,
        )
        .map(Handle::into_number)
    }
}

#[native(collective)]
fn free(call: &Call, win: Id<Win>) -> Result<()> {
    let live = win.get()?;
    call.note_fatal(live.errors_are_fatal());
    Win::free(call, win.number, live)
}

/// Returns the buffer's address.
#[native]
fn attach(win: Live<Win>, base: WholeBuffer, size: i64) -> Result<i64> {
    let bytes = bytes(&base, size)?;
    let address = exposed(&base, bytes)?;
    // SAFETY: the buffer holds these bytes, and Java keeps it for as long as it is attached.
    unsafe { win.attach(address, bytes, base.order()).map(|()| address) }
}

/// Returns the buffer's address.
#[native]
fn detach(win: Live<Win>, base: WholeBuffer) -> Result<i64> {
    let address = address(&base)?;
    win.detach(address).map(|()| address)
}

#[native(local)]
fn attached_address(win: Live<Win>, base: WholeBuffer) -> Result<i64> {
    let address = address(&base)?;
    win.check_attached(address).map(|()| address)
}

#[native(collective)]
fn fence(call: &Call, win: Live<Win>, assertion: i32) -> Result<()> {
    win.fence(assertion).map(|()| win.deliver_results(call))
}

#[native]
fn start(win: Live<Win>, group: Live<Group>, assertion: i32) -> Result<()> {
    win.start(&group, assertion)
}

#[native]
fn complete(call: &Call, win: Live<Win>) -> Result<()> {
    win.complete().map(|()| win.deliver_results(call))
}

#[native]
fn post(win: Live<Win>, group: Live<Group>, assertion: i32) -> Result<()> {
    win.post(&group, assertion)
}

#[native]
fn end_exposure(win: Live<Win>, wait: bool) -> Result<bool> {
    win.end_exposure(wait)
}

#[native]
fn lock(win: Live<Win>, lock_type: i32, rank: i32, assertion: i32) -> Result<()> {
    win.lock(lock_type, rank, assertion)
}

#[native]
fn unlock(call: &Call, win: Live<Win>, rank: i32) -> Result<()> {
    win.unlock(rank).map(|()| win.deliver_results(call))
}

#[native]
fn lock_all(win: Live<Win>, assertion: i32) -> Result<()> {
    win.lock_all(assertion)
}

#[native]
fn unlock_all(call: &Call, win: Live<Win>) -> Result<()> {
    win.unlock_all().map(|()| win.deliver_results(call))
}

#[native(brief)]
fn flush(call: &Call, win: Live<Win>, target_rank: i32, local: bool) -> Result<()> {
    win.flush(target_rank, local)
        .map(|()| win.deliver_results(call))
}

#[native(brief)]
fn flush_all(call: &Call, win: Live<Win>, local: bool) -> Result<()> {
    win.flush_all(local).map(|()| win.deliver_results(call))
}

#[native]
fn try_flush_local(win: Live<Win>) -> Result<bool> {
    win.try_flush_local()
}

#[native]
fn sync(win: Live<Win>) -> Result<()> {
    win.sync()
}

#[native(local)]
fn rank(win: Live<Win>) -> Result<i32> {
    Ok(win.rank)
}

/// The value of `WIN_BASE`, `WIN_SIZE` or `WIN_DISP_UNIT`.
#[native(local)]
fn attribute(win: Live<Win>, keyval: i32) -> Result<i64> {
    let own = win.own_part();
    Ok(match keyval {
        _ if keyval == constants::value("WIN_BASE") => own.address,
        _ if keyval == constants::value("WIN_SIZE") => own.bytes,
        _ => own.unit,
    })
}

#[native(local)]
fn describe(win: Live<Win>) -> Result<String> {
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
fn group(win: Live<Win>) -> Result<i64> {
    win.group().map(Handle::into_number)
}

#[native(local)]
fn name(win: Live<Win>) -> Result<String> {
    win.name()
}

#[native]
fn set_name(win: Live<Win>, name: CString) -> Result<()> {
    win.set_name(&name)
}

#[native]
fn info(win: Live<Win>) -> Result<i64> {
    win.info().map(Handle::into_number)
}

#[native(collective)]
fn set_info(win: Live<Win>, info: Id<Info>) -> Result<()> {
    win.set_info(Hints::of(info)?)
}

#[native(local)]
fn errhandler(win: Live<Win>) -> Result<i32> {
    Ok(win.errhandler.get())
}

#[native(local)]
fn set_errhandler(win: Live<Win>, errhandler: i32) -> Result<()> {
    win.errhandler.set(errhandler);
    Ok(())
}
