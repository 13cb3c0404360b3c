//! `pack` and `unpack`. Both families pack data as its bytes in message order, so these need no MPI
//! call.

use super::message::Message;
use super::shape::Shape;
use super::stage::{self, Room, Stage};
use errors::{Result, ensure};
use layout::array::Direction;
use layout::buffer::{Access, Buffer};

/// Packs at the offset of `packed`, a `byte[]`, and returns the position after the data.
pub fn pack(data: Message, packed: Buffer) -> Result<i32> {
    copy(data, packed_bytes(packed, data.shape.bytes, Access::Write)?)?;
    Ok((packed.offset + data.shape.bytes) as i32)
}

/// The inverse of `pack`.
pub fn unpack(packed: Buffer, data: Message) -> Result<i32> {
    copy(packed_bytes(packed, data.shape.bytes, Access::Read)?, data)?;
    Ok((packed.offset + data.shape.bytes) as i32)
}

fn packed_bytes(packed: Buffer, needed: i64, access: Access) -> Result<Message> {
    let (name, position, holds) = (packed.name, packed.offset, packed.capacity);
    Buffer {
        offset: 0,
        ..packed
    }
    .check(access)?;
    ensure!(
        (0..=holds).contains(&position),
        ARG,
        "position {position} is outside the {holds} bytes of {name}"
    );
    ensure!(
        needed <= holds - position,
        TRUNCATE,
        "{needed} bytes from position {position} do not fit the {holds} of {name}"
    );
    Message::new(packed, Shape::of_bytes(needed)?, access)
}

fn copy(from: Message, to: Message) -> Result<()> {
    let (mut stage, mut room) = (Stage::EMPTY, Room::<128>::uninit());
    // SAFETY: the stage serves one message, and then holds as many packed bytes as `to` has.
    unsafe {
        let packed = stage.fill(from, &mut room)?;
        stage::copy(to, Direction::ToJava, packed.address.cast(), to.shape.bytes)
    }
}
