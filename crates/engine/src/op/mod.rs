//! The predefined operations, and which datatypes they fit.

pub(crate) mod narrow;
pub mod user;

use crate::datatype::Datatype;
use crate::datatype::basic::{Basic, Category};
use abi::constants as c;
use abi::ffi;
use abi::handle;
use errors::{Result, ensure};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Max,
    Min,
    Sum,
    Prod,
    Land,
    Lor,
    Lxor,
    Band,
    Bor,
    Bxor,
    MinLoc,
    MaxLoc,
    Replace,
    NoOp,
}

use Op::*;

const NAMES: [(Op, &str); 14] = [
    (Max, "MAX"),
    (Min, "MIN"),
    (Sum, "SUM"),
    (Prod, "PROD"),
    (Land, "LAND"),
    (Lor, "LOR"),
    (Lxor, "LXOR"),
    (Band, "BAND"),
    (Bor, "BOR"),
    (Bxor, "BXOR"),
    (MinLoc, "MINLOC"),
    (MaxLoc, "MAXLOC"),
    (Replace, "REPLACE"),
    (NoOp, "NO_OP"),
];

impl Op {
    /// The number by which Java knows the operation of this name.
    pub fn code(name: &str) -> Option<i32> {
        NAMES.iter().position(|it| it.1 == name).map(|it| it as i32)
    }

    #[inline]
    pub fn from_code(code: i32) -> Option<Self> {
        NAMES.get(code as usize).map(|it| it.0)
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// Whether the result depends on the order of a number's bytes.
    #[inline]
    pub fn is_arithmetic(self) -> bool {
        !matches!(self, Band | Bor | Bxor | Replace | NoOp)
    }

    #[inline(always)]
    pub fn fits(self, basic: Basic) -> bool {
        use Category::*;
        matches!(
            (self, basic.category()),
            (Replace | NoOp, _)
                | (Max | Min, Integer | Real)
                | (Sum | Prod, Integer | Real | Complex)
                | (Land | Lor | Lxor | Band | Bor | Bxor, Integer)
                | (MinLoc | MaxLoc, Pair)
        )
    }

    #[inline(always)]
    pub fn check_reduces(self, datatype: &Datatype) -> Result<()> {
        ensure!(
            !matches!(self, Replace | NoOp),
            OP,
            "op {} is for one-sided calls only",
            self.name()
        );
        ensure!(
            self.reduces(datatype),
            OP,
            "op {} is not defined on {datatype}",
            self.name()
        );
        Ok(())
    }

    #[inline(always)]
    pub fn reduces(self, datatype: &Datatype) -> bool {
        let fits = datatype.content.is_some_and(|basic| self.fits(basic));
        fits && datatype.is_predefined && !matches!(self, Replace | NoOp)
    }

    #[inline(always)]
    pub(crate) fn raw(self) -> ffi::MPI_Op {
        match self {
            Max => handle!(RSMPI_MAX),
            Min => handle!(RSMPI_MIN),
            Sum => handle!(RSMPI_SUM),
            Prod => handle!(RSMPI_PROD),
            Land => handle!(RSMPI_LAND),
            Lor => handle!(RSMPI_LOR),
            Lxor => handle!(RSMPI_LXOR),
            Band => handle!(RSMPI_BAND),
            Bor => handle!(RSMPI_BOR),
            Bxor => handle!(RSMPI_BXOR),
            MinLoc => c::CARTWHEEL_MINLOC,
            MaxLoc => c::CARTWHEEL_MAXLOC,
            Replace => c::CARTWHEEL_REPLACE,
            NoOp => c::CARTWHEEL_NO_OP,
        }
    }
}
