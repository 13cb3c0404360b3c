//! The operations on a window of one rank, which this process carries out itself.
//!
//! Open MPI 4, as Debian configures it, cannot expose a lone rank's memory; and what either family
//! allocates for a lone rank is private, so no view of it could outlive the window.

use super::access::Action;
use super::{Flavor, Win};
use crate::buffer::Data;
use crate::buffer::Shape;
use crate::datatype::Datatype;
use crate::op::Op;
use abi::check;
use abi::ffi;
use errors::{Result, ensure, filled};
use handles::lock;
use std::ops::ControlFlow;

/// Visits each run of the data, with its place among the packed bytes.
fn each_run(data: Data, mut visit: impl FnMut(*mut u8, usize, usize)) {
    let (Some(shape), mut done) = (data.shape, 0) else {
        return;
    };
    let _ = shape.visit(&mut |runs| {
        for at in (0..runs.times).map(|index| runs.at + index * runs.stride) {
            let run = data.address.cast::<u8>().wrapping_offset(at as isize);
            visit(run, done, runs.len as usize);
            done += runs.len as usize;
        }
        ControlFlow::Continue(())
    });
}

fn read(data: Data) -> Result<Vec<u8>> {
    let mut packed = filled(0, data.shape.map_or(0, |it| it.bytes as usize))?;
    // SAFETY: each run lies within the data's reach.
    each_run(data, |run, at, len| unsafe {
        run.copy_to(packed[at..at + len].as_mut_ptr(), len)
    });
    Ok(packed)
}

fn write(data: Data, packed: &[u8]) {
    // SAFETY: each run lies within the data's reach.
    each_run(data, |run, at, len| unsafe {
        run.copy_from(packed[at..at + len].as_ptr(), len)
    });
}

/// Combines packed values of the one predefined type that the shape is made of.
fn combine(op: Op, shape: Shape, new: &[u8], old: &[u8]) -> Result<Vec<u8>> {
    const BATCH: usize = 1 << 12;
    let basic = shape.datatype.content.expect("operands have one type");
    let item = Datatype::basic(basic);
    let size = item.layout.size as usize;
    let mut combined = filled(0, old.len())?;
    let batches = new.chunks(BATCH * size).zip(old.chunks(BATCH * size));
    for ((new, old), combined) in batches.zip(combined.chunks_mut(BATCH * size)) {
        let count = (old.len() / size) as i32;
        let shape = Shape::new("count", count.into(), item)?;
        let mut rooms = [(); 2].map(|()| vec![0_u128; count as usize]);
        // SAFETY: no predefined type is wider than 16 bytes, and the rooms outlive the data.
        unsafe {
            let [left, right] = rooms.each_mut().map(|it| it.as_mut_ptr().cast::<u8>());
            let (left, right) = (Data::new(left, shape), Data::new(right, shape));
            write(left, new);
            write(right, old);
            let code =
                ffi::MPI_Reduce_local(left.address, right.address, count, item.raw, op.raw());
            check(code)?;
            combined.copy_from_slice(&read(right)?);
        }
    }
    Ok(combined)
}

impl Win {
    pub(super) fn access_alone(
        &self,
        action: Action,
        (at, shape): (i64, Shape),
        source: Data,
        result: Data,
    ) -> Result<()> {
        // Holding this makes the operation atomic, and keeps the memory attached.
        let attached = lock(&self.attached);
        let (origin, reach) = (self.own_part().address + at, shape.start..shape.end);
        ensure!(
            self.flavor != Flavor::Dynamic
                || attached
                    .holding(origin + reach.start..origin + reach.end)
                    .is_some(),
            RMA_RANGE,
            "another thread has detached the target"
        );
        // SAFETY: the target lies within the window's memory.
        let there = unsafe { Data::new(origin as *mut u8, shape) };
        let new = read(source)?;
        let old = match action {
            Action::Put => Vec::new(),
            _ => read(there)?,
        };
        match action {
            Action::Get => {}
            Action::Put => write(there, &new),
            Action::CompareAndSwap(expected) if read(expected)? == old => write(there, &new),
            Action::CompareAndSwap(_) => {}
            Action::Accumulate(op) | Action::GetAccumulate(op) | Action::FetchAndOp(op) => match op
            {
                Op::NoOp => {}
                Op::Replace => write(there, &new),
                _ => write(there, &combine(op, shape, &new, &old)?),
            },
        }
        write(result, &old);
        Ok(())
    }
}
