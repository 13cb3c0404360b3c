//! Turns values from one byte order into the other.

/// The byte order of a buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Native,
    /// A typed view in the other order.
    SwappedView,
    /// A `ByteBuffer` in the other order, which may hold native values all the same.
    SwappedBytes,
}

impl Order {
    pub fn from_bits(bits: i64) -> Self {
        [Self::Native, Self::SwappedView, Self::SwappedBytes][bits as usize & 3]
    }
}

/// Reverses the bytes of each value of this width. One that the data cuts short is left alone.
pub fn reverse_each(data: &mut [u8], width: usize) {
    // A width known to the compiler makes each reversal one instruction.
    macro_rules! reverse {
        ($word:ty) => {
            for value in data.chunks_exact_mut(size_of::<$word>()) {
                let word = <$word>::from_le_bytes((&*value).try_into().expect("chunks are exact"));
                value.copy_from_slice(&word.to_be_bytes());
            }
        };
    }
    match width {
        1 => {}
        2 => reverse!(u16),
        4 => reverse!(u32),
        8 => reverse!(u64),
        _ => unreachable!("no value has {width} bytes"),
    }
}
