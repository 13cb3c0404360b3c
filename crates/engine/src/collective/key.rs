//! All arguments that decide how a collective runs, but for the places and sizes of its buffers.

use crate::buffer::Side;
use codes::{Form, traits};
use layout::buffer::Buffer;

/// Longer lists would take much memory, and such a call is slow anyway.
const MOST_ENTRIES: i64 = 16 << 10;
/// The word that counts the entries of all lists.
const ENTRIES: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    words: [i64; 7],
    lists: [&'a [i64]; 6],
    pub form: Form,
    /// In the order of `Kept`.
    pub buffers: [Option<&'a Buffer<'a>>; 2],
}

impl<'a> Key<'a> {
    /// `codes` tell the call, and whichever of its arguments are not in the sides.
    #[inline(always)]
    pub fn new(codes: [u8; 3], root: i32, form: Form, [send, recv]: [Option<Side<'a>>; 2]) -> Self {
        let codes = u32::from_le_bytes([codes[0], codes[1], codes[2], form as u8]);
        let (out, [send_count, send_type], [a, b, c]) = parts(send);
        let (into, [recv_count, recv_type], [d, e, f]) = parts(recv);
        Self {
            words: [
                i64::from(root) << 32 | i64::from(codes),
                out << 32 | into,
                send_count,
                send_type,
                recv_count,
                recv_type,
                (a.len() + b.len() + c.len() + d.len() + e.len() + f.len()) as i64,
            ],
            lists: [a, b, c, d, e, f],
            form,
            buffers: [send.map(Side::buffer), recv.map(Side::buffer)],
        }
    }

    /// For a call with one list, that belongs to neither side.
    #[inline(always)]
    pub fn with_list(mut self, list: &'a [i64]) -> Self {
        (self.lists[0], self.words[ENTRIES]) = (list, list.len() as i64);
        self
    }

    pub fn is_worth_keeping(&self) -> bool {
        self.form != Form::Persistent && self.words[ENTRIES] <= MOST_ENTRIES
    }

    pub fn to_owned(self) -> OwnedKey {
        OwnedKey {
            words: self.words,
            lists: self.lists.map(Box::from),
        }
    }
}

/// A side's kind and traits, its numbers, and its lists. A null list is as good as an empty one.
#[inline(always)]
fn parts(side: Option<Side<'_>>) -> (i64, [i64; 2], [&[i64]; 3]) {
    let Some(side) = side else {
        return (0, [0; 2], [&[]; 3]);
    };
    let (numbers, [a, b, c]) = match side {
        Side::Even(_, count, datatype) => ([count.value, datatype.number], [None; 3]),
        Side::Varied(_, (counts, is_long), (displacements, _), datatype) => (
            [is_long.into(), datatype.number],
            [counts.value, displacements.value, None],
        ),
        Side::Mixed(_, (counts, _), (displacements, _), types) => {
            ([0; 2], [counts.value, displacements.value, types.value])
        }
    };
    let traits = i64::from(side.buffer().traits & !traits::MAY_PIN);
    let lists = [a.unwrap_or(&[]), b.unwrap_or(&[]), c.unwrap_or(&[])];
    (traits << 2 | side.spacing() as i64, numbers, lists)
}

pub(super) struct OwnedKey {
    words: [i64; 7],
    lists: [Box<[i64]>; 6],
}

impl OwnedKey {
    /// Spelled out, so that the key stays in registers and its empty lists cost nothing.
    #[inline(always)]
    pub fn matches(&self, key: &Key) -> bool {
        macro_rules! same {
            (words $($at:literal)*) => { $(self.words[$at] == key.words[$at])&&* };
            (lists $($at:literal)*) => { $(begins_with(&self.lists[$at], key.lists[$at]))&&* };
        }
        // The lists have equally many entries in all, so none can have more than its like.
        same!(words 0 1 2 3 4 5 6) && (key.words[ENTRIES] == 0 || same!(lists 0 1 2 3 4 5))
    }
}

/// Lists are short, and `==` would call `memcmp`.
#[inline(always)]
fn begins_with(known: &[i64], given: &[i64]) -> bool {
    known.len() >= given.len() && given.iter().zip(known).all(|(a, b)| a == b)
}
