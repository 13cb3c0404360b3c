//! The predefined datatypes.

use abi::constants as c;
use abi::ffi;
use abi::handle;
use codes::Element;
use layout::{Block, Layout};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basic {
    Byte,
    Boolean,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
    Packed,
    FloatComplex,
    DoubleComplex,
    Int2,
    ShortInt,
    LongInt,
    FloatInt,
    DoubleInt,
}

/// Decides which operations fit a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Integer,
    Real,
    Complex,
    Pair,
    Opaque,
}

use {Basic::*, Category::*};

/// Each type with its name in Java, its base type, its category and the bytes of its value.
const FACTS: [(Basic, &str, Element, Category, i64); 16] = [
    (Byte, "BYTE", Element::Byte, Integer, 1),
    (Boolean, "BOOLEAN", Element::Boolean, Integer, 1),
    (Char, "CHAR", Element::Char, Integer, 2),
    (Short, "SHORT", Element::Short, Integer, 2),
    (Int, "INT", Element::Int, Integer, 4),
    (Long, "LONG", Element::Long, Integer, 8),
    (Float, "FLOAT", Element::Float, Real, 4),
    (Double, "DOUBLE", Element::Double, Real, 8),
    (Packed, "PACKED", Element::Byte, Opaque, 1),
    (FloatComplex, "FLOAT_COMPLEX", Element::Float, Complex, 8),
    (
        DoubleComplex,
        "DOUBLE_COMPLEX",
        Element::Double,
        Complex,
        16,
    ),
    (Int2, "INT2", Element::Byte, Pair, 4),
    (ShortInt, "SHORT_INT", Element::Byte, Pair, 2),
    (LongInt, "LONG_INT", Element::Byte, Pair, 8),
    (FloatInt, "FLOAT_INT", Element::Byte, Pair, 4),
    (DoubleInt, "DOUBLE_INT", Element::Byte, Pair, 8),
];

const _: () = assert!(FACTS.len() as i64 == codes::handle::LAST_PREDEFINED_TYPE);

impl Basic {
    pub fn all() -> impl Iterator<Item = Self> {
        FACTS.iter().map(|facts| facts.0)
    }

    /// The type's number in the table of datatypes.
    pub fn id(self) -> i64 {
        self as i64 + 1
    }

    pub fn name(self) -> &'static str {
        FACTS[self as usize].1
    }

    pub fn base(self) -> Element {
        FACTS[self as usize].2
    }

    #[inline]
    pub fn category(self) -> Category {
        FACTS[self as usize].3
    }

    /// The bytes of one value, not counting a pair's index.
    #[inline]
    pub fn width(self) -> i64 {
        FACTS[self as usize].4
    }

    pub fn layout(self) -> Layout {
        let value = self.width();
        if self.category() != Pair {
            return Layout::solid(value);
        }
        let (byte, index_at) = (Arc::new(Layout::solid(1)), value.max(4));
        let fields = vec![Block::new(0, value, &byte), Block::new(index_at, 4, &byte)];
        let pair = Layout::list(fields).expect("a pair is small and flat");
        pair.with_extent(2 * index_at)
    }

    pub(crate) fn raw(self) -> ffi::MPI_Datatype {
        match self {
            Byte | Boolean => handle!(RSMPI_UINT8_T),
            Char => handle!(RSMPI_UINT16_T),
            Short => handle!(RSMPI_INT16_T),
            Int => handle!(RSMPI_INT32_T),
            Long => handle!(RSMPI_INT64_T),
            Float => handle!(RSMPI_FLOAT),
            Double => handle!(RSMPI_DOUBLE),
            Packed => c::CARTWHEEL_PACKED,
            FloatComplex => handle!(RSMPI_FLOAT_COMPLEX),
            DoubleComplex => handle!(RSMPI_DOUBLE_COMPLEX),
            Int2 => c::CARTWHEEL_2INT,
            ShortInt => c::CARTWHEEL_SHORT_INT,
            LongInt => c::CARTWHEEL_LONG_INT,
            FloatInt => c::CARTWHEEL_FLOAT_INT,
            DoubleInt => c::CARTWHEEL_DOUBLE_INT,
        }
    }
}
