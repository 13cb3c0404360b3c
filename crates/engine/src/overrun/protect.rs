//! The receive that no message can overrun: two items of all its bytes, both at the same address.
//!
//! Open MPI does not take that for contiguous, so it refuses a direct copy. A message that is too
//! long runs into the second item, within the same bytes, and shows in the status. That also reveals
//! a short message to oneself, which Open MPI would cut without an error.

use super::is_possible;
use crate::buffer::Data;
use crate::datatype::Datatype;
use crate::datatype::basic::Basic;
use errors::Result;
use handles::Ref;
use handles::gate::CallLock;
use std::sync::OnceLock;

/// Open MPI notices by itself when a longer message to oneself is cut.
const SHORT_BYTES: usize = 1024;
const RECENT_SIZES: usize = 64;

static SHORT: [OnceLock<Ref<Datatype>>; SHORT_BYTES + 1] =
    [const { OnceLock::new() }; SHORT_BYTES + 1];
// SAFETY: only receives use this.
static RECENT: CallLock<Vec<Ref<Datatype>>> = unsafe { CallLock::new(Vec::new()) };

/// Changes the arguments of a receive. Keep the result until MPI has been given them.
#[inline(always)]
pub(crate) fn protect(data: &mut Data, may_be_own: bool) -> Result<Option<Ref<Datatype>>> {
    let Some(shape) = data.shape.filter(|_| is_possible()) else {
        return Ok(None);
    };
    let kept = if shape.is_solid() || shape.bytes == 0 {
        // Even a receive of nothing would overrun, so it gets its placeholder's one byte.
        let bytes = shape.bytes.max(1);
        data.address = layout::offset(data.address.cast(), shape.start).cast();
        if let Some(known) = SHORT.get(bytes as usize).and_then(OnceLock::get) {
            (data.count, data.datatype) = (2, known.raw);
            return Ok(None);
        }
        item_of_bytes(bytes)?
    } else if may_be_own && shape.bytes <= SHORT_BYTES as i64 {
        with_no_extent(&shape.datatype.contiguous(shape.count)?)?
    } else {
        // A type with gaps gets no direct copy anyway.
        return Ok(None);
    };
    (data.count, data.datatype) = (2, kept.raw);
    Ok(Some(kept))
}

/// The type of which a protected receive of this many bytes has two items.
#[inline(never)]
pub(crate) fn item_of_bytes(bytes: i64) -> Result<Ref<Datatype>> {
    let make = || with_no_extent(&*Datatype::solid(bytes, Basic::Byte)?);
    if let Some(short) = SHORT.get(bytes as usize) {
        let made = make()?;
        return Ok(short.get_or_init(|| made).clone());
    }
    let recent = &mut *RECENT.lock();
    if let Some(known) = recent.iter().find(|it| it.layout.size == bytes) {
        return Ok(known.clone());
    }
    recent.truncate(RECENT_SIZES - 1);
    recent.insert(0, make()?);
    Ok(recent[0].clone())
}

#[inline(never)]
fn with_no_extent(item: &Datatype) -> Result<Ref<Datatype>> {
    item.resized(0, 0)?.adopted()
}
