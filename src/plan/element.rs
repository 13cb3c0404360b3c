//! Java's primitive types.

/// In the order of the constants in `mpi.internal.Buffers`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(usize)]
pub enum Element {
    Byte,
    Boolean,
    Char,
    Short,
    Int,
    Float,
    Long,
    Double,
}

impl Element {
    #[inline]
    pub fn from_code(code: i32) -> Self {
        match code & 7 {
            0 => Self::Byte,
            1 => Self::Boolean,
            2 => Self::Char,
            3 => Self::Short,
            4 => Self::Int,
            5 => Self::Float,
            6 => Self::Long,
            _ => Self::Double,
        }
    }

    /// The base-2 logarithm of the width.
    #[inline]
    pub fn shift(self) -> u32 {
        self as u32 / 2
    }

    /// The width in bytes.
    #[inline]
    pub fn width(self) -> usize {
        1 << self.shift()
    }

    pub fn java_name(self) -> &'static str {
        [
            "byte", "boolean", "char", "short", "int", "float", "long", "double",
        ][self as usize]
    }
}
