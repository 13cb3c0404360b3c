//! Natives for files.

use crate::prelude::*;
use codes::file_access::{AT_OFFSET, SHARED, WRITE};
use engine::file::File;
use engine::file::access::{self, Place};

#[native(collective)]
fn open(comm: Id<Comm>, filename: CString, amode: i32, info: Id<Info>) -> Result<i64> {
    // Taken as a number, since the communicator's error handler does not cover files.
    let comm = comm.get()?;
    comm.check_ready()?;
    File::open(&comm, &filename, amode, &Hints::of(info)?).map(Handle::into_number)
}

#[native]
fn delete(filename: CString, info: Id<Info>) -> Result<()> {
    File::delete(&filename, &Hints::of(info)?)
}

#[native(collective)]
fn close(call: &Call, file: Id<File>) -> Result<()> {
    let open = file.get()?;
    call.note_fatal(open.errors_are_fatal());
    let closed = open.close(file.number);
    engine::request::deliver_arrived(call, true);
    closed
}

#[native(anytime)]
fn is_open(file: i64) -> bool {
    File::table().get_for_query(file, "file").is_ok()
}

#[native(local)]
fn amode(file: Live<File>) -> Result<i32> {
    Ok(file.mode.bits())
}

#[native(local)]
fn check_type(_file: Live<File>, _datatype: Live<Datatype>) -> Result<()> {
    Ok(())
}

#[native(local)]
fn errhandler(file: Live<File>) -> Result<i32> {
    Ok(file.comm.errhandler.get())
}

#[native(local)]
fn set_errhandler(file: Live<File>, errhandler: i32) -> Result<()> {
    file.comm.errhandler.set(errhandler);
    Ok(())
}

#[native]
fn group(file: Live<File>) -> Result<i64> {
    file.comm.group().map(Handle::into_number)
}

#[native]
fn size(file: Live<File>) -> Result<i64> {
    file.size()
}

#[native(collective)]
fn set_size(file: Live<File>, size: i64) -> Result<()> {
    file.set_size(size)
}

#[native(collective)]
fn preallocate(file: Live<File>, size: i64) -> Result<()> {
    file.preallocate(size)
}

#[native(collective)]
fn sync(file: Live<File>) -> Result<()> {
    file.sync()
}

#[native]
fn start_sync(call: &Call, file: Live<File>) -> Result<Started> {
    file.start_sync(call).map(Started)
}

#[native]
fn info(file: Live<File>) -> Result<i64> {
    file.info().map(Handle::into_number)
}

#[native(collective)]
fn set_info(file: Live<File>, info: Id<Info>) -> Result<()> {
    file.set_info(Hints::of(info)?)
}

#[native]
fn is_atomic(file: Live<File>) -> Result<bool> {
    file.is_atomic()
}

#[native(collective)]
fn set_atomic(file: Live<File>, atomicity: bool) -> Result<()> {
    file.set_atomic(atomicity)
}

/// Returns the displacement in bytes.
#[native(collective)]
fn set_view(
    file: Live<File>,
    disp: i64,
    etype: Live<Datatype>,
    filetype: Live<Datatype>,
    datarep: CString,
    info: Id<Info>,
) -> Result<i64> {
    file.set_view(disp, [&etype, &filetype], &datarep, &Hints::of(info)?)
}

#[native]
fn byte_offset(file: Live<File>, offset: i64) -> Result<i64> {
    file.byte_offset(offset)
}

#[native]
fn pointer(file: Live<File>) -> Result<i64> {
    file.pointer()
}

#[native]
fn seek(file: Live<File>, offset: i64, whence: i32) -> Result<()> {
    file.seek(offset, whence)
}

#[native]
fn shared_pointer(file: Live<File>) -> Result<i64> {
    file.shared_pointer()
}

#[native(collective)]
fn seek_shared(file: Live<File>, offset: i64, whence: i32) -> Result<()> {
    file.seek_shared(offset, whence)
}

/// `how` has the bits of `codes::file_access`.
#[native]
fn access(
    call: &Call,
    mailbox: Mailbox,
    file: Live<File>,
    how: i32,
    offset: i64,
    buf: Target,
    count: Count,
    datatype: Live<Datatype>,
    form: Form,
) -> Result<Started> {
    let message = message(buf, count, &datatype, use_of_buffer(how))?;
    Ok(reported(
        mailbox,
        file.read_or_write(call, place(how, offset, false), message, form)?,
    ))
}

#[native(collective)]
fn access_together(
    call: &Call,
    mailbox: Mailbox,
    file: Live<File>,
    how: i32,
    offset: i64,
    buf: Target,
    count: Count,
    datatype: Live<Datatype>,
) -> Result<Started> {
    let message = message(buf, count, &datatype, use_of_buffer(how))?;
    Ok(reported(
        mailbox,
        file.read_or_write(call, place(how, offset, true), message, Form::Blocking)?,
    ))
}

fn use_of_buffer(how: i32) -> Access {
    if how & WRITE != 0 {
        Access::Read
    } else {
        Access::Write
    }
}

fn place(how: i32, offset: i64, is_collective: bool) -> access::Access {
    let place = match how & (AT_OFFSET | SHARED) {
        AT_OFFSET => Place::Offset(offset),
        SHARED => Place::SharedPointer,
        _ => Place::IndividualPointer,
    };
    access::Access {
        place,
        is_collective,
    }
}
