//! The one-sided operations.

use super::Win;
use super::atomics::piece_bytes;
use super::target::Target;
use crate::buffer::Data;
use crate::buffer::Shape;
use crate::datatype::Datatype;
use crate::datatype::basic::{Basic, Category};
use crate::op::Op;
use crate::request::raw::{Issued, in_form};
use abi::check;
use abi::ffi;
use codes::Form;
use errors::{Result, ensure, out_of_line, reserved};
use std::ffi::c_void;
use std::ops::ControlFlow;

/// The most elements in one block of a rebuilt datatype.
const LONGEST_BLOCK: i64 = 1 << 30;

#[derive(Clone, Copy)]
pub(super) enum Action<'a> {
    Put,
    Get,
    Accumulate(Op),
    GetAccumulate(Op),
    FetchAndOp(Op),
    /// With the value to compare.
    CompareAndSwap(Data<'a>),
}

/// Items as MPI is told about them.
struct Side {
    /// An address, or a displacement in the target's window.
    at: i64,
    count: i32,
    datatype: ffi::MPI_Datatype,
    /// MPI keeps its own reference for as long as it needs one.
    _rebuilt: Option<Box<Datatype>>,
}

impl Side {
    #[inline(always)]
    fn of(data: Data) -> Result<Self> {
        match data.shape {
            Some(shape) => Self::new(data.address as i64, shape),
            None => Ok(Self::plain(0, 0, Basic::Byte.raw())),
        }
    }

    #[inline(always)]
    fn plain(at: i64, count: i32, datatype: ffi::MPI_Datatype) -> Self {
        Self {
            at,
            count,
            datatype,
            _rebuilt: None,
        }
    }

    #[inline(always)]
    fn new(at: i64, shape: Shape) -> Result<Self> {
        match shape.datatype {
            given if given.is_trusted && !shape.is_wide => {
                Ok(Self::plain(at, shape.count as i32, given.raw))
            }
            given if given.is_trusted => {
                out_of_line(move || Self::one(at, given.contiguous(shape.count)?))
            }
            _ => out_of_line(move || Self::rebuilt(at, shape)),
        }
    }

    /// The same bytes as a plain list of blocks. A target cannot be packed as a message would be.
    #[cold]
    fn rebuilt(at: i64, shape: Shape) -> Result<Self> {
        let content = shape.datatype.content;
        let unit = content.filter(|it| it.category() != Category::Pair);
        let unit = unit.unwrap_or(Basic::Byte);
        let blocks = runs(shape, LONGEST_BLOCK * unit.width())?;
        let (mut lengths, mut offsets) = (reserved(blocks.len())?, reserved(blocks.len())?);
        lengths.extend(blocks.iter().map(|it| (it.1 / unit.width()) as i32));
        offsets.extend(blocks.iter().map(|it| it.0 - shape.start));
        let list = Datatype::basic(unit).indexed(&lengths, &offsets)?;
        Self::one(at + shape.start, list)
    }

    fn one(at: i64, datatype: Datatype) -> Result<Self> {
        datatype.commit()?;
        Ok(Self {
            at,
            count: 1,
            datatype: datatype.raw,
            _rebuilt: Some(Box::new(datatype)),
        })
    }

    #[inline(always)]
    fn address(&self) -> *mut c_void {
        self.at as _
    }
}

/// The start and length of each run of the data, in order, with none above `longest` bytes.
pub(super) fn runs(shape: Shape, longest: i64) -> Result<Vec<(i64, i64)>> {
    let mut count = 0;
    let _ = shape.visit(&mut |runs| {
        count += runs.times * ((runs.len - 1) / longest + 1);
        ControlFlow::Continue(())
    });
    ensure!(
        count <= i32::MAX.into(),
        COUNT,
        "{shape} has {count} separate pieces, more than MPI can list"
    );
    let mut list = reserved(count as usize)?;
    let _ = shape.visit(&mut |runs| {
        for at in (0..runs.times).map(|index| runs.at + index * runs.stride) {
            let starts = (0..runs.len).step_by(longest as usize);
            list.extend(starts.map(|done| (at + done, (runs.len - done).min(longest))));
        }
        ControlFlow::Continue(())
    });
    Ok(list)
}

impl Win {
    /// Starts an operation that reads `source` and writes `result`, where it has them. Each must be
    /// as large as the target, and stay valid until the operation is complete on this rank.
    #[inline(always)]
    pub(super) fn access(
        &self,
        action: Action,
        target: &Target,
        (source, result): (Data, Data),
        form: Form,
    ) -> Result<Issued> {
        let enter = |rank| self.enter_operation(rank);
        let _in_epoch = target.addressed.map(enter).transpose()?;
        let Some(rank) = target.rank else {
            return Ok(Issued::finished(form));
        };
        let fits = |data: Data| data.shape.is_none_or(|it| it.bytes == target.shape.bytes);
        assert!(fits(source) && fits(result));
        if let Some(longest) = piece_bytes(action, target.shape, (source, result)) {
            let target = *target;
            // Only a lock allows a flush, so in another epoch a request waits for each piece.
            let flushes = form != Form::Blocking && self.has_locked(rank);
            let each = if flushes { Form::Blocking } else { form };
            out_of_line(move || {
                self.accumulate_in_pieces(
                    (action, longest, each),
                    (rank, &target),
                    (source, result),
                )
            })?;
            if flushes {
                // SAFETY: the window is live, and this rank is locked.
                check(unsafe { ffi::MPI_Win_flush_local(rank, self.raw) })?;
            }
            return Ok(Issued::finished(form));
        }
        self.start_access(
            action,
            (rank, target.at, target.shape),
            (source, result),
            form,
        )
    }

    /// As `access`, once it is admitted. The target starts at this byte of this rank.
    #[inline(always)]
    pub(super) fn start_access(
        &self,
        action: Action,
        (rank, at, shape): (i32, i64, Shape),
        (source, result): (Data, Data),
        form: Form,
    ) -> Result<Issued> {
        if self.is_alone() {
            out_of_line(move || self.access_alone(action, (at, shape), source, result))?;
            return Ok(Issued::finished(form));
        }
        let (from, into) = (Side::of(source)?, Side::of(result)?);
        let there = Side::new(self.parts[rank as usize].lead + at, shape)?;
        let (disp, count, kind, win) = (there.at as _, there.count, there.datatype, self.raw);
        let (out, out_count, out_kind) = (from.address(), from.count, from.datatype);
        let (back, back_count, back_kind) = (into.address(), into.count, into.datatype);
        // SAFETY: the window is live and in an epoch, and each side has been checked.
        unsafe {
            match action {
                Action::Put => in_form!(
                    form,
                    MPI_Put | MPI_Rput(out, out_count, out_kind, rank, disp, count, kind, win)
                ),
                Action::Get => in_form!(
                    form,
                    MPI_Get | MPI_Rget(back, back_count, back_kind, rank, disp, count, kind, win)
                ),
                Action::Accumulate(op) => in_form!(
                    form,
                    MPI_Accumulate
                        | MPI_Raccumulate(
                            out,
                            out_count,
                            out_kind,
                            rank,
                            disp,
                            count,
                            kind,
                            op.raw(),
                            win
                        )
                ),
                Action::GetAccumulate(op) => in_form!(
                    form,
                    MPI_Get_accumulate
                        | MPI_Rget_accumulate(
                            out,
                            out_count,
                            out_kind,
                            back,
                            back_count,
                            back_kind,
                            rank,
                            disp,
                            count,
                            kind,
                            op.raw(),
                            win
                        )
                ),
                Action::FetchAndOp(op) => {
                    let code = ffi::MPI_Fetch_and_op(out, back, kind, rank, disp, op.raw(), win);
                    check(code).map(|()| Issued::finished(form))
                }
                Action::CompareAndSwap(expected) if self.must_swap_itself(rank, shape) => {
                    out_of_line(move || self.swap_own(at, [source, expected, result]))
                        .map(|()| Issued::finished(form))
                }
                Action::CompareAndSwap(Data { address, .. }) => {
                    let code = ffi::MPI_Compare_and_swap(out, address, back, kind, rank, disp, win);
                    check(code).map(|()| Issued::finished(form))
                }
            }
        }
    }
}
