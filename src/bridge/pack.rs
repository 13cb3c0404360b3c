//! Natives for `pack` and `unpack`. Both families pack data as its bytes in message order, so
//! these need no MPI call.

use super::prelude::*;
use super::transfer;

#[native]
fn pack(
    _comm: Ref<Comm>,
    inbuf: Buffer,
    incount: i32,
    datatype: Ref<Datatype>,
    outbuf: Buffer,
    position: i32,
) -> Result<i32> {
    let from = inbuf.to_send("incount", incount, datatype)?;
    let bytes = from.shape.bytes;
    transfer::copy(from, outbuf.bytes_from(position, bytes, Access::Write)?)?;
    Ok(position + bytes as i32)
}

#[native]
fn unpack(
    _comm: Ref<Comm>,
    inbuf: Buffer,
    position: i32,
    outbuf: Buffer,
    outcount: i32,
    datatype: Ref<Datatype>,
) -> Result<i32> {
    let to = outbuf.to_receive("outcount", outcount, datatype)?;
    let bytes = to.shape.bytes;
    transfer::copy(inbuf.bytes_from(position, bytes, Access::Read)?, to)?;
    Ok(position + bytes as i32)
}

#[native(local)]
fn pack_size(_comm: Ref<Comm>, incount: i32, datatype: Ref<Datatype>) -> Result<i32> {
    let shape = Shape::new("incount", incount, datatype)?;
    match shape.bytes.try_into() {
        Ok(bytes) => Ok(bytes),
        Err(_) => refuse!(
            COUNT,
            "{shape} is {} bytes, more than a byte[] holds",
            shape.bytes
        ),
    }
}
