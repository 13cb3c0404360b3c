//! Works around, or refuses, the atomic operations that an MPI gets wrong. A reduction can bring its
//! own operation instead, but a window takes only MPI's.

use super::Win;
use super::access::{Action, runs};
use super::target::Target;
use crate::buffer::Data;
use crate::buffer::Shape;
use crate::datatype::Datatype;
use crate::datatype::basic::{Basic, Category};
use crate::op::Op;
use crate::quirks::Quirk;
use crate::request::raw::Issued;
use codes::Form;
use errors::{Result, ensure, refuse};
use std::sync::OnceLock;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::SeqCst;

/// Less than the smallest vector, and a whole number of values.
const SCALAR_BYTES: i64 = 14;
const LONGEST_PIECE: i64 = 1 << 30;

/// Turns off the atomics of Open MPI's `rdma` component, which ignore the logical operations.
const USE_ATOMICS: &str = "OMPI_MCA_osc_rdma_acc_use_amo";

/// What the component that serves a window gets wrong.
pub(super) struct Faults {
    ignores_logical: bool,
    garbles_short_int: bool,
    crashes_on_own_swap: bool,
}

impl Faults {
    /// Open MPI names a new window after its component.
    pub fn of(name: &str, on_one_host: bool) -> Self {
        let has = |quirk: Quirk| quirk.is_present() && name.starts_with("rdma window");
        let atomics_are_off = std::env::var(USE_ATOMICS).is_ok_and(|it| it == "0");
        Self {
            ignores_logical: has(Quirk::RdmaIgnoresLogicalOps) && !atomics_are_off,
            garbles_short_int: has(Quirk::RdmaGarblesShortInt),
            crashes_on_own_swap: has(Quirk::RdmaCrashesOnOwnSwap) && on_one_host,
        }
    }
}

/// The table also lists releases that nobody has tried, and those must not be refused in vain.
fn compares_as_signed() -> bool {
    static ANSWER: OnceLock<bool> = OnceLock::new();
    let try_it = || {
        let (high, mut larger) = (u8::MAX, 1_u8);
        let (input, in_out) = ((&raw const high).cast(), (&raw mut larger).cast());
        // SAFETY: both addresses hold one byte.
        unsafe { abi::ffi::MPI_Reduce_local(input, in_out, 1, Basic::Byte.raw(), Op::Max.raw()) };
        larger != high
    };
    Quirk::ComparesUnsignedAsSigned.is_present() && *ANSWER.get_or_init(try_it)
}

/// The most bytes that MPI may be given at once, if it would get the whole wrong, or cannot count it.
#[inline(always)]
pub(super) fn piece_bytes(action: Action, target: Shape, data: (Data, Data)) -> Option<i64> {
    let (op, fetches) = match action {
        Action::Accumulate(op) => (op, false),
        Action::GetAccumulate(op) => (op, true),
        _ => return None,
    };
    let basic = target.datatype.content?;
    let is_narrow = matches!(basic, Basic::Byte | Basic::Char | Basic::Short);
    if op == Op::Sum && is_narrow && Quirk::SaturatesNarrowSum.is_present() {
        return Some(SCALAR_BYTES);
    }
    if target.bytes > i32::MAX.into() {
        return Some(LONGEST_PIECE);
    }
    if !Quirk::GarblesAccumulate.is_present() {
        return None;
    }
    // Open MPI takes padded pairs to be as far apart as they are large.
    if matches!(basic, Basic::LongInt | Basic::DoubleInt) {
        return Some(LONGEST_PIECE);
    }
    // It fetches garbage if any of the datatypes is derived.
    let mut shapes = [Some(target), data.0.shape, data.1.shape]
        .into_iter()
        .flatten();
    let is_derived = fetches && shapes.any(|it| !it.datatype.is_predefined);
    is_derived.then_some(LONGEST_PIECE)
}

/// The runs of one side that are left, with the next one last.
struct Rest(Vec<(i64, i64)>);

impl Rest {
    fn of(origin: i64, shape: Option<Shape>) -> Result<Self> {
        let mut runs = shape.map_or(Ok(Vec::new()), |shape| runs(shape, i64::MAX))?;
        runs.reverse();
        runs.iter_mut().for_each(|run| run.0 += origin);
        Ok(Self(runs))
    }

    /// Passes over some bytes, and returns where they start.
    fn take(&mut self, mut bytes: i64) -> Option<i64> {
        let start = self.0.last()?.0;
        while bytes > 0 {
            let (at, len) = self.0.pop()?;
            self.0
                .extend((len > bytes).then_some((at + bytes, len - bytes)));
            bytes -= len;
        }
        Some(start)
    }
}

impl Win {
    /// Refuses a combination whose result would be wrong, and that cannot be worked around.
    #[inline(always)]
    pub(super) fn check_sound(&self, op: Op, basic: Basic) -> Result<()> {
        let cause = match (op, basic) {
            (Op::Max | Op::Min, Basic::Byte | Basic::Char) if compares_as_signed() => {
                "this MPI compares such values as if they had a sign".into()
            }
            (Op::Land | Op::Lor | Op::Lxor, Basic::Int | Basic::Long)
                if self.faults.ignores_logical =>
            {
                format!("Open MPI ignores it in this window; set {USE_ATOMICS}=0")
            }
            (_, Basic::ShortInt) if self.faults.garbles_short_int => {
                "Open MPI garbles the index in this window; use INT2".into()
            }
            _ => return Ok(()),
        };
        refuse!(
            UNSUPPORTED_OPERATION,
            "op {} on {} would be wrong: {cause}",
            op.name(),
            basic.name()
        )
    }

    /// Whether Open MPI 4 would crash in sending itself a compare-and-swap.
    #[inline(always)]
    pub(super) fn must_swap_itself(&self, rank: i32, target: Shape) -> bool {
        self.faults.crashes_on_own_swap && rank == self.rank && target.bytes == 8
    }

    /// The very instruction that this process runs when another rank asks.
    pub(super) fn swap_own(&self, at: i64, [new, expected, result]: [Data; 3]) -> Result<()> {
        let target = (self.own_part().address + at) as *mut i64;
        ensure!(
            target.is_aligned(),
            DISP,
            "the target is not aligned to its 8 bytes"
        );
        // SAFETY: each of the four has been checked to hold 8 bytes, and the target is aligned.
        unsafe {
            let [new, expected] =
                [new, expected].map(|it| it.address.cast::<i64>().read_unaligned());
            let swapped =
                AtomicI64::from_ptr(target).compare_exchange(expected, new, SeqCst, SeqCst);
            let (Ok(old) | Err(old)) = swapped;
            result.address.cast::<i64>().write_unaligned(old);
        }
        Ok(())
    }

    /// The same accumulate as many of a predefined type. It is only ever atomic for each value.
    #[cold]
    pub(super) fn accumulate_in_pieces(
        &self,
        (action, longest, form): (Action, i64, Form),
        (rank, target): (i32, &Target),
        (source, result): (Data, Data),
    ) -> Result<()> {
        let basic = target
            .shape
            .datatype
            .content
            .expect("operands have one type");
        let item = Datatype::basic(basic);
        let mut sides = [
            Rest::of(target.at, Some(target.shape))?,
            Rest::of(source.address as i64, source.shape)?,
            Rest::of(result.address as i64, result.shape)?,
        ];
        loop {
            let next = sides.iter().filter_map(|side| side.0.last());
            let bytes = match basic.category() {
                Category::Pair => item.layout.size,
                _ => next.map(|run| run.1).fold(longest, i64::min),
            };
            let [Some(at), from, into] = sides.each_mut().map(|side| side.take(bytes)) else {
                return Ok(());
            };
            let count = (bytes / item.layout.size) as i32;
            let piece = Shape::new("count", count.into(), item)?;
            // SAFETY: the piece is made of whole items of each side.
            let data = |address: i64| unsafe { Data::new(address as *mut u8, piece) };
            let data = (
                from.map_or(Data::none(), data),
                into.map_or(Data::none(), data),
            );
            if let Issued::Pending(mut request) =
                self.start_access(action, (rank, at, piece), data, form)?
            {
                request.wait()?;
            }
        }
    }
}
