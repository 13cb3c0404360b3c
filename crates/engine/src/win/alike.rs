//! The usual put, get or accumulate: the same items of a predefined type at both ends, in a direct
//! buffer, and with no request. Most of the choices in `one_sided` do not arise.

use super::access::Action;
use super::one_sided::Remote;
use super::{Order, Win};
use crate::buffer::{Data, Shape, Solid};
use crate::datatype::Datatype;
use crate::op::Op;
use codes::{Element, Form};
use errors::{Result, seldom};
use handles::Ref;
use layout::array::Direction;
use layout::buffer::{Access, Buffer};

/// Tells whether the operation is such a one, and then starts it. `direction` is that of the origin's
/// data, and `op` makes a put an accumulate.
#[inline(always)]
pub fn try_alike(
    win: &Win,
    (buffer, count, datatype): (&Buffer, i64, &Ref<Datatype>),
    remote: Remote,
    (direction, op): (Direction, Option<Op>),
) -> Result<bool> {
    let access = match direction {
        Direction::FromJava => Access::Read,
        Direction::ToJava => Access::Write,
    };
    let Some(shape) = Shape::below(i32::MAX.into(), count, datatype) else {
        return Ok(false);
    };
    let is_alike = count == remote.count
        && std::ptr::eq(&**datatype, &**remote.datatype)
        && buffer.is_direct()
        && (buffer.element() == datatype.base || buffer.element() == Element::Byte)
        && !buffer.has_other_order()
        && op.is_none_or(|it| it.reduces(datatype));
    let Some(origin) = Solid::of(buffer, shape.bytes, access).filter(|_| is_alike) else {
        return Ok(false);
    };
    let target = win.target(remote.rank, remote.displacement, shape, op)?;
    if seldom(target.order != Order::Native) {
        return Ok(false);
    }
    handles::meter::count(shape.bytes);
    // SAFETY: the buffer has the shape's bytes, and Java keeps it until the operation is complete.
    let data = unsafe { Data::new(origin.address, shape) };
    let (action, sides) = match (direction, op) {
        // SAFETY: as above.
        (_, None) if unsafe { win.try_copy_at(origin.address, direction, &target)? } => {
            return Ok(true);
        }
        (Direction::ToJava, _) => (Action::Get, (Data::none(), data)),
        (_, op) => (
            op.map_or(Action::Put, Action::Accumulate),
            (data, Data::none()),
        ),
    };
    win.access(action, &target, sides, Form::Blocking)
        .map(|_| true)
}
