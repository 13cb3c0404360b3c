//! Adds the ghosts that have arrived to the cells that they stand for.

use super::{Slot, Sweeps};
use crate::number::Number;
use codes::Element;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combine {
    Sum,
    Min,
    Max,
}

impl Combine {
    pub fn apply(
        self,
        sweeps: &Sweeps,
        element: Element,
        field: &mut [u8],
        wire: &[u8],
        slot: Slot,
    ) {
        macro_rules! merge {
            ($number:ty) => {
                match self {
                    Self::Sum => merge!($number, sum),
                    Self::Min => merge!($number, least),
                    Self::Max => merge!($number, greatest),
                }
            };
            ($number:ty, $method:ident) => {
                merge(sweeps, field, wire, slot, |own, other| {
                    let read = <$number>::from_ne_bytes;
                    read(own).$method(read(other)).to_ne_bytes()
                })
            };
        }
        match element {
            Element::Byte | Element::Boolean => merge!(i8),
            Element::Char => merge!(u16),
            Element::Short => merge!(i16),
            Element::Int => merge!(i32),
            Element::Long => merge!(i64),
            Element::Float => merge!(f32),
            Element::Double => merge!(f64),
        }
    }
}

/// Replaces each element of `N` bytes in the field by `combine` of it and the message's.
fn merge<const N: usize>(
    sweeps: &Sweeps,
    field: &mut [u8],
    wire: &[u8],
    slot: Slot,
    combine: impl Fn([u8; N], [u8; N]) -> [u8; N],
) {
    sweeps.each_line(slot, |line| {
        line.each_run(|(f, w)| {
            let (owned, _) = field[f..f + line.run].as_chunks_mut::<N>();
            let (arrived, _) = wire[w..w + line.run].as_chunks::<N>();
            for (own, other) in owned.iter_mut().zip(arrived) {
                *own = combine(*own, *other);
            }
        });
    });
}
