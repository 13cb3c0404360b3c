//! Natives of `mpi.File`.

use super::pending::Pending;
use super::prelude::*;
use super::transfer;
use crate::raw::data::Data;
use crate::raw::file::File;
use crate::raw::file::access::{Place, Transfer};
use crate::raw::group::Group;
use crate::raw::request::Request;

// The bits of `how`, as in `mpi.FileCalls`. With neither place, the individual pointer is used.
const WRITE: i32 = 1;
const AT_OFFSET: i32 = 2;
const SHARED: i32 = 4;

#[native(collective)]
fn open(comm: Id<Comm>, filename: CString, amode: i32, info: Hints) -> Result<File> {
    // Taken as a number, since the communicator's error handler does not cover files.
    let comm = comm.get()?;
    comm.check_ready()?;
    File::open(&comm, &filename, amode, &info)
}

#[native]
fn delete(filename: CString, info: Hints) -> Result<()> {
    File::delete(&filename, &info)
}

#[native(collective)]
fn close(call: &Call, file: Id<File>) -> Result<()> {
    let open = file.get()?;
    call.note_fatal(open.errors_are_fatal());
    open.close(file.number)
}

#[native(anytime)]
fn is_open(file: i64) -> bool {
    File::table().glance(file, "file").is_ok()
}

#[native(local)]
fn amode(file: Ref<File>) -> Result<i32> {
    Ok(file.mode.bits())
}

#[native(local)]
fn check_type(_file: Ref<File>, _datatype: Ref<Datatype>) -> Result<()> {
    Ok(())
}

#[native(local)]
fn errhandler(file: Ref<File>) -> Result<i32> {
    Ok(file.comm.errhandler.get())
}

#[native(local)]
fn set_errhandler(file: Ref<File>, errhandler: i32) -> Result<()> {
    file.comm.errhandler.set(errhandler);
    Ok(())
}

#[native]
fn group(file: Ref<File>) -> Result<Group> {
    file.comm.group()
}

#[native]
fn size(file: Ref<File>) -> Result<i64> {
    file.size()
}

#[native(collective)]
fn set_size(file: Ref<File>, size: i64) -> Result<()> {
    file.set_size(size)
}

#[native(collective)]
fn preallocate(file: Ref<File>, size: i64) -> Result<()> {
    file.preallocate(size)
}

#[native(collective)]
fn sync(file: Ref<File>) -> Result<()> {
    file.sync()
}

#[native]
fn info(file: Ref<File>) -> Result<Info> {
    file.info()
}

#[native(collective)]
fn set_info(file: Ref<File>, info: Hints) -> Result<()> {
    file.set_info(info)
}

#[native]
fn is_atomic(file: Ref<File>) -> Result<bool> {
    file.is_atomic()
}

#[native(collective)]
fn set_atomic(file: Ref<File>, atomicity: bool) -> Result<()> {
    file.set_atomic(atomicity)
}

/// Returns the displacement in bytes.
#[native(collective)]
fn set_view(
    file: Ref<File>,
    disp: i64,
    etype: Ref<Datatype>,
    filetype: Ref<Datatype>,
    datarep: CString,
    info: Hints,
) -> Result<i64> {
    file.set_view(disp, [&etype, &filetype], &datarep, &info)
}

#[native]
fn byte_offset(file: Ref<File>, offset: i64) -> Result<i64> {
    file.byte_offset(offset)
}

#[native]
fn pointer(file: Ref<File>) -> Result<i64> {
    file.pointer()
}

#[native]
fn seek(file: Ref<File>, offset: i64, whence: i32) -> Result<()> {
    file.seek(offset, whence)
}

#[native]
fn shared_pointer(file: Ref<File>) -> Result<i64> {
    file.shared_pointer()
}

#[native(collective)]
fn seek_shared(file: Ref<File>, offset: i64, whence: i32) -> Result<()> {
    file.seek_shared(offset, whence)
}

#[native]
fn access(
    call: &Call,
    file: Ref<File>,
    how: i32,
    offset: i64,
    buf: Buffer,
    count: i32,
    datatype: Ref<Datatype>,
) -> Result<Status> {
    run(
        call,
        &file,
        how,
        place(how, offset, false),
        buf,
        count,
        datatype,
    )
}

#[native(collective)]
fn access_together(
    call: &Call,
    file: Ref<File>,
    how: i32,
    offset: i64,
    buf: Buffer,
    count: i32,
    datatype: Ref<Datatype>,
) -> Result<Status> {
    run(
        call,
        &file,
        how,
        place(how, offset, true),
        buf,
        count,
        datatype,
    )
}

/// Does the work at once, and alone. MPI's own nonblocking calls hang or crash when a read meets
/// the end of the file or a write fails.
#[native]
fn start(
    call: &Call,
    file: Ref<File>,
    how: i32,
    offset: i64,
    buf: Buffer,
    count: i32,
    datatype: Ref<Datatype>,
) -> Result<Box<Pending>> {
    let status = run(
        call,
        &file,
        how,
        place(how, offset, false),
        buf,
        count,
        datatype,
    )?;
    let finish = Box::new(move |_| Ok((status, 0)));
    Pending::start_with(call, (None, None), |_, _| Ok(Request::finished()), finish)
}

fn place(how: i32, offset: i64, is_collective: bool) -> Transfer {
    let place = match how & (AT_OFFSET | SHARED) {
        AT_OFFSET => Place::Offset(offset),
        SHARED => Place::SharedPointer,
        _ => Place::IndividualPointer,
    };
    Transfer {
        place,
        is_collective,
    }
}

fn run(
    call: &Call,
    file: &File,
    how: i32,
    what: Transfer,
    buf: Buffer,
    count: i32,
    datatype: Ref<Datatype>,
) -> Result<Status> {
    let writes = how & WRITE != 0;
    let mut message = match writes {
        true => buf.to_send("count", count, datatype.clone())?,
        false => buf.to_receive("count", count, datatype.clone())?,
    };
    let work = |_: Data, data: Data| match writes {
        true => file.write(what, data, &datatype),
        false => file.read(what, data, &datatype),
    };
    let bytes = if message.shape.is_solid() {
        transfer::blocking(call.env, None, Some(&mut message), work)?
    } else {
        message.stage()?;
        let bytes = transfer::with_data(None, Some(&mut message), work)?;
        message.deliver(Some(bytes)).map(|()| bytes)?
    };
    Ok(Status {
        bytes,
        ..Status::EMPTY
    })
}
