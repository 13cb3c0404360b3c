//! A buffer that has been checked against the data that is said to be in it.

use super::pool;
use super::shape::{OwnedShape, Shape};
use crate::datatype::Datatype;
use codes::{Element, Kept};
use errors::{Result, ensure, out_of_line};
use handles::Ref;
use layout::array::{Array, Heap, Object};
use layout::buffer::{Access, Buffer, Label, Place};
use layout::order::Order;
use watch::ledger::Content;

/// How the data is arranged in a copy.
#[derive(Clone, Copy)]
pub(super) enum Arrangement<T> {
    /// Without gaps, so that the copy follows the bytes sent and not the extent.
    Packed,
    /// As in the original, where MPI has to see the caller's own datatype.
    Mirrored,
    /// As items of this type, for a user's operation.
    Marked(T),
}

/// Whose bytes are reversed between a buffer and MPI.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reversal {
    None,
    /// Those of each element of a typed view, whatever the datatype says.
    Elements(Element),
    /// Those of each value of the datatype.
    Values,
}

#[derive(Clone, Copy)]
pub struct Message<'a> {
    /// Nothing for a result that nobody will see.
    pub(crate) place: Option<Place<'a>>,
    pub shape: Shape<'a>,
    pub(crate) access: Access,
    pub(super) arrangement: Arrangement<&'a Ref<Datatype>>,
    pub(crate) reversal: Reversal,
    /// That of the buffer, while the call that gave it lasts.
    pub(crate) order: Order,
    /// Whether MPI must get a copy, wherever the original is.
    needs_copy: bool,
    /// Whether the copy must survive a write far past its end.
    pub(super) is_guarded: bool,
    pub(crate) kept: Kept,
    /// The memory that stays reachable for as long as the buffer does, as far as it is known.
    pub(crate) buffer_bytes: i64,
}

impl<'a> Message<'a> {
    #[inline(always)]
    pub fn new(buffer: Buffer<'a>, shape: Shape<'a>, access: Access) -> Result<Self> {
        if shape.bytes == 0 {
            return Ok(Self::placeholder(shape, access));
        }
        buffer.check(access)?;
        let is_mixed = shape.blocks.is_some_and(|it| !it.types.is_empty());
        let element = buffer.element();
        if element != Element::Byte && (is_mixed || shape.datatype.base != element) {
            let label = buffer.label();
            out_of_line(move || check_widths(label, element, shape))?;
        }
        if shape.start < 0 || shape.end > buffer.bytes() {
            out_of_line(move || check_reach(buffer, shape))?;
        }
        let (kept, buffer_bytes) = (buffer.kept, buffer.bytes());
        let reversal = match buffer.is_swapped() {
            true => Reversal::Elements(element),
            false => Reversal::None,
        };
        Ok(Self {
            reversal,
            order: buffer.order(),
            kept,
            buffer_bytes,
            ..Self::at(Some(buffer.place()), shape, access)
        })
    }

    #[inline(always)]
    fn at(place: Option<Place<'a>>, shape: Shape<'a>, access: Access) -> Self {
        let (arrangement, needs_copy) = (Arrangement::Packed, place.is_none());
        Self {
            place,
            shape,
            access,
            arrangement,
            reversal: Reversal::None,
            order: Order::Native,
            needs_copy,
            is_guarded: false,
            kept: Kept::Source,
            buffer_bytes: 0,
        }
    }

    /// A message of at most one byte, that belongs to nobody.
    #[inline(always)]
    pub(crate) fn placeholder(shape: Shape<'a>, access: Access) -> Self {
        assert!(shape.start == 0 && shape.end <= 1);
        Self::at(Some(Place::Direct(nowhere(access))), shape, access)
    }

    /// Room for a result of which nothing will be delivered.
    #[inline(always)]
    pub(crate) fn discarded(shape: Shape<'a>) -> Self {
        Self::at(None, shape, Access::Write)
    }

    /// Makes MPI see the caller's own datatype, even if the data has to be copied.
    #[inline(always)]
    pub(crate) fn mirrored(mut self) -> Self {
        if self.shape.datatype.is_trusted {
            self.arrangement = Arrangement::Mirrored;
        }
        self
    }

    #[inline(always)]
    pub(crate) fn marked(self, marked: &'a Ref<Datatype>) -> Self {
        Self {
            arrangement: Arrangement::Marked(marked),
            needs_copy: true,
            ..self
        }
    }

    /// Makes MPI see the data without gaps.
    #[inline(always)]
    pub(crate) fn without_gaps(self) -> Self {
        Self {
            needs_copy: self.needs_copy || !self.shape.is_solid(),
            ..self
        }
    }

    /// The part with this index, if the message is cut into parts of `count` items.
    pub(crate) fn part(self, index: i64, count: i64) -> Result<Self> {
        let shape = Shape::new("count", count, self.shape.datatype)?;
        let bytes = shape.datatype.extents(index * count)?;
        let place = self.place.map(|place| match place {
            Place::Direct(origin) => Place::Direct(layout::offset(origin, bytes)),
            Place::Array(array) => Place::Array(Array {
                origin: array.origin.wrapping_add_signed(bytes as isize),
                first: None,
                ..array
            }),
        });
        Ok(Self {
            place,
            shape,
            ..self
        })
    }

    #[inline(always)]
    pub(crate) fn array(&self) -> Option<Array<'a>> {
        match self.place {
            Some(Place::Array(array)) => Some(array),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn content(&self) -> Content {
        Content {
            element: self.shape.datatype.base,
            order: self.order,
        }
    }

    /// For the receive of a collective, which a rank that is not Cartwheel's could overrun.
    #[inline(always)]
    pub(crate) fn guarded_if_need_be(self) -> Self {
        let is_guarded = pool::collectives_are_guarded();
        Self {
            is_guarded,
            needs_copy: self.needs_copy || is_guarded,
            ..self
        }
    }

    /// Whether MPI may use the original, if it holds still.
    #[inline(always)]
    fn is_usable_in_place(&self) -> bool {
        let shape = self.shape;
        let is_filled =
            self.access != Access::Read && !matches!(self.arrangement, Arrangement::Mirrored);
        !self.needs_copy
            && self.reversal == Reversal::None
            && (self.shape.is_plain || out_of_line(move || has_sound_types(shape, is_filled)))
    }

    /// Whether the bytes from the origin to the end of its reach could stand in for it, as a `Solid`.
    pub(crate) fn is_solid(&self) -> bool {
        // The gaps of an array may be copied too, but not written.
        let is_whole = self.array().is_none() || self.shape.is_plain || self.access == Access::Read;
        is_whole && self.shape.start >= 0 && self.is_usable_in_place()
    }

    /// Whether the two share an origin, which MPICH refuses, or may share bytes.
    #[inline(always)]
    pub(crate) fn collides_with(&self, other: &Self) -> bool {
        let (own, others) = match (self.place, other.place) {
            (Some(Place::Direct(own)), Some(Place::Direct(others))) => (own as i64, others as i64),
            (Some(Place::Array(a)), Some(Place::Array(b)))
                // SAFETY: both arrays are live.
                if unsafe { a.heap.is_same(a.object, b.object) } =>
            {
                (a.origin as i64, b.origin as i64)
            }
            _ => return false,
        };
        let (a, b) = (self.shape, other.shape);
        own == others || own + a.start < others + b.end && others + b.start < own + a.end
    }
}

/// A byte that belongs to nobody. MPICH refuses one address for sending and receiving.
#[inline(always)]
pub(super) fn nowhere(access: Access) -> *mut u8 {
    static mut NOWHERE: [u64; 3] = [0; 3];
    let words = (&raw mut NOWHERE).cast::<u64>();
    words.wrapping_add(access as usize).cast()
}

/// Which of the two messages of a call go through a copy. `pins` tells whether an array is to be
/// pinned. Input that the output could overwrite is read first.
#[inline(always)]
pub(crate) fn must_stage(
    send: Option<Message>,
    recv: Option<Message>,
    pins: impl Fn(&Message, Array) -> bool,
) -> [bool; 2] {
    macro_rules! is_unusable {
        ($it:ident) => {
            $it.array().is_some_and(|array| !pins(&$it, array)) || !$it.is_usable_in_place()
        };
    }
    match (send, recv) {
        (None, None) => [false, false],
        (Some(send), None) => [is_unusable!(send), false],
        (None, Some(recv)) => [false, is_unusable!(recv)],
        (Some(send), Some(recv)) => {
            let stages_recv = is_unusable!(recv);
            [
                is_unusable!(send) || !stages_recv && recv.collides_with(&send),
                stages_recv,
            ]
        }
    }
}

#[inline(never)]
fn has_sound_types(shape: Shape, is_filled: bool) -> bool {
    shape
        .types_in_use()
        .all(|it| it.is_trusted && (!is_filled || it.takes_fragments()))
}

#[inline(never)]
fn check_widths(buffer: Label, element: Element, shape: Shape) -> Result<()> {
    let mut others = shape
        .types_in_use()
        .filter(|it| it.base.width() != element.width());
    others.try_for_each(|datatype| check_untyped(buffer, element, datatype))
}

/// Allows a mismatch of types only where one side is plain bytes.
#[inline(never)]
fn check_untyped(buffer: Label, element: Element, datatype: &Datatype) -> Result<()> {
    ensure!(
        element == Element::Byte || datatype.base == Element::Byte,
        TYPE,
        "{} is a {buffer}, but {datatype} describes {} values",
        buffer.name,
        datatype.base.java_name()
    );
    Ok(())
}

#[cold]
#[inline(never)]
fn check_reach(buffer: Buffer, shape: Shape) -> Result<()> {
    let (name, end, holds) = (buffer.name, shape.end, buffer.bytes());
    ensure!(
        end <= holds,
        BUFFER,
        "{shape} needs {end} bytes, but the {buffer} holds {holds} (argument {name})"
    );
    let (reached, before) = (-shape.start, buffer.bytes_before()?);
    ensure!(
        reached <= before,
        BUFFER,
        "{shape} reaches {reached} bytes before the start of the {buffer}, which has {before} \
         before it (argument {name})"
    );
    Ok(())
}

impl Message<'_> {
    /// For a buffer whose values are combined, not just moved. The order of a `ByteBuffer` counts
    /// only here.
    #[inline(always)]
    pub(crate) fn into_operand(mut self, buffer: Buffer) -> Result<Self> {
        let datatype = self.shape.datatype;
        if self.shape.bytes == 0 || buffer.element() == datatype.base && !buffer.has_other_order() {
            return Ok(self);
        }
        if buffer.element() != datatype.base {
            check_untyped(buffer.label(), buffer.element(), datatype)?;
        }
        if buffer.has_other_order() && !buffer.is_swapped() && datatype.has_byte_order() {
            self.reversal = Reversal::Values;
        }
        Ok(self)
    }
}

/// A message that outlives its call. Java keeps its buffer reachable.
pub(crate) struct OwnedMessage {
    place: OwnedPlace,
    shape: OwnedShape,
    pub access: Access,
    arrangement: Arrangement<Ref<Datatype>>,
    reversal: Reversal,
    needs_copy: bool,
    is_guarded: bool,
    kept: Kept,
}

#[derive(Clone, Copy)]
enum OwnedPlace {
    Nowhere,
    Direct(*mut u8),
    Array(Element, usize),
}

impl OwnedMessage {
    #[inline(always)]
    pub fn new(message: Message) -> Result<Self> {
        Ok(Self {
            place: match message.place {
                None => OwnedPlace::Nowhere,
                Some(Place::Direct(origin)) => OwnedPlace::Direct(origin),
                Some(Place::Array(array)) => OwnedPlace::Array(array.element, array.origin),
            },
            shape: message.shape.to_owned()?,
            access: message.access,
            arrangement: match message.arrangement {
                Arrangement::Packed => Arrangement::Packed,
                Arrangement::Mirrored => Arrangement::Mirrored,
                Arrangement::Marked(marked) => Arrangement::Marked(marked.clone()),
            },
            reversal: message.reversal,
            needs_copy: message.needs_copy,
            is_guarded: message.is_guarded,
            kept: message.kept,
        })
    }

    /// Where Java keeps the array, if the message is in one.
    #[inline(always)]
    pub fn kept_array(&self) -> Option<Kept> {
        matches!(self.place, OwnedPlace::Array(..)).then_some(self.kept)
    }

    /// # Safety
    /// If the message is in an array and is to be copied, `object` must be that array.
    #[inline(always)]
    pub unsafe fn borrow<'a>(&'a self, heap: &'a dyn Heap, object: Object) -> Message<'a> {
        Message {
            place: match self.place {
                OwnedPlace::Nowhere => None,
                OwnedPlace::Direct(origin) => Some(Place::Direct(origin)),
                OwnedPlace::Array(element, origin) => {
                    let (first, may_pin) = (None, false);
                    Some(Place::Array(Array {
                        heap,
                        object,
                        element,
                        origin,
                        first,
                        may_pin,
                    }))
                }
            },
            shape: self.shape.borrow(),
            access: self.access,
            arrangement: match &self.arrangement {
                Arrangement::Packed => Arrangement::Packed,
                Arrangement::Mirrored => Arrangement::Mirrored,
                Arrangement::Marked(marked) => Arrangement::Marked(marked),
            },
            reversal: self.reversal,
            needs_copy: self.needs_copy,
            is_guarded: self.is_guarded,
            kept: self.kept,
            order: Order::Native,
            buffer_bytes: 0,
        }
    }
}
