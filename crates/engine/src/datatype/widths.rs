//! Reverses the bytes of each value in a datatype's packed data.

use crate::datatype::basic::{Basic, Category};
use abi::check;
use abi::ffi;
use abi::output;
use errors::{Result, filled};

/// The widths of the elements in a datatype's packed data, as a pattern that repeats.
pub(crate) enum Widths {
    All(usize),
    /// Each part with the bytes that it takes.
    Parts(Vec<(usize, Widths)>),
}

impl Widths {
    /// # Safety
    /// The type must be live.
    pub(super) unsafe fn of(raw: ffi::MPI_Datatype) -> Result<Self> {
        if let Some(basic) = Basic::all().find(|basic| basic.raw() == raw) {
            return Ok(Self::of_basic(basic));
        }
        let [mut ints, mut addresses, mut types, mut combiner] = [0; 4];
        // SAFETY: the type is live, and all outputs are integers.
        check(unsafe {
            ffi::MPI_Type_get_envelope(raw, &mut ints, &mut addresses, &mut types, &mut combiner)
        })?;
        let mut numbers = filled(0, ints as usize)?;
        let mut offsets = filled(0, addresses as usize)?;
        let mut children = filled(raw, types as usize)?;
        let into = (
            numbers.as_mut_ptr(),
            offsets.as_mut_ptr(),
            children.as_mut_ptr(),
        );
        // SAFETY: the type is derived, and the arrays have the lengths that MPI asked for.
        check(unsafe {
            ffi::MPI_Type_get_contents(raw, ints, addresses, types, into.0, into.1, into.2)
        })?;
        // Only a struct has several children; its block lengths follow its count.
        let part = |(index, &child)| {
            let length = if types > 1 { numbers[index + 1] } else { 1 };
            // SAFETY: MPI has just handed over the child, and the output is an integer.
            let (size, widths) = unsafe {
                (
                    output(|it| ffi::MPI_Type_size_x(child, it))?,
                    Self::of(child)?,
                )
            };
            Ok((size as usize * length as usize, widths))
        };
        let parts: Result<Vec<_>> = children.iter().enumerate().map(part).collect();
        for child in &mut children {
            if !Basic::all().any(|basic| basic.raw() == *child) {
                // SAFETY: a derived child is a new reference, which is ours to free.
                unsafe { ffi::MPI_Type_free(child) };
            }
        }
        let mut parts = parts?;
        parts.retain(|part| part.0 > 0);
        Ok(match parts.len() {
            0 => Self::All(1),
            1 => parts.remove(0).1,
            _ => Self::Parts(parts),
        })
    }

    fn of_basic(basic: Basic) -> Self {
        let size = basic.layout().size as usize;
        match basic.category() {
            Category::Complex => Self::All(size / 2),
            Category::Pair => Self::Parts(vec![(size - 4, Self::All(size - 4)), (4, Self::All(4))]),
            _ => Self::All(size),
        }
    }

    /// An element that the data cuts short is left alone.
    pub fn reverse(&self, mut data: &mut [u8]) {
        match self {
            Self::All(width) => layout::order::reverse_each(data, *width),
            Self::Parts(parts) => {
                for (bytes, widths) in parts.iter().cycle() {
                    if data.is_empty() {
                        break;
                    }
                    let (part, rest) = data.split_at_mut(data.len().min(*bytes));
                    widths.reverse(part);
                    data = rest;
                }
            }
        }
    }
}
