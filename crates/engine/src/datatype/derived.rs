//! The constructors of derived datatypes. Each works out the layout first, which checks the sizes.

use crate::datatype::Datatype;
use abi::constants;
use abi::ffi;
use abi::output;
use codes::Element;
use errors::{Result, ensure, refuse, reserved};
use layout::distribution::{Selection, select};
use layout::{Block, Layout, bounded};
use std::ffi::c_int;

/// How one rank's share of an array is chosen; every slice has an entry for each axis.
pub struct Distribution<'a> {
    pub sizes: &'a [i32],
    pub kinds: &'a [i32],
    pub arguments: &'a [i32],
    pub processes: &'a [i32],
}

/// The items in each piece of a type that has more than an `int` counts.
const CHUNK: i64 = 1 << 30;

fn non_negative(name: &str, value: i64) -> Result<i64> {
    ensure!(value >= 0, COUNT, "{name} {value} is negative");
    Ok(value)
}

impl Datatype {
    fn derive(
        &self,
        layout: Layout,
        create: impl FnOnce(*mut ffi::MPI_Datatype) -> c_int,
    ) -> Result<Self> {
        // SAFETY: the output is a handle.
        Self::derived(unsafe { output(create)? }, layout, self.base, &[self])
    }

    fn row(&self, count: i64) -> Result<Layout> {
        Layout::repeat(1, 0, Block::new(0, count, &self.layout))
    }

    /// The bytes in this many extents.
    pub fn extents(&self, count: i64) -> Result<i64> {
        bounded(i128::from(count) * i128::from(self.layout.extent))
    }

    pub fn dup(&self) -> Result<Self> {
        // SAFETY: the type is live.
        let copy = self.derive(self.row(1)?, |it| unsafe {
            ffi::MPI_Type_dup(self.raw, it)
        })?;
        if self.is_committed() {
            copy.commit()?;
        }
        Ok(copy)
    }

    pub fn contiguous(&self, count: i64) -> Result<Self> {
        let layout = self.row(non_negative("count", count)?)?;
        let Ok(count) = i32::try_from(count) else {
            return self.in_chunks(count);
        };
        // SAFETY: the type is live.
        self.derive(layout, |it| unsafe {
            ffi::MPI_Type_contiguous(count, self.raw, it)
        })
    }

    /// `contiguous`, for a count that an `int` cannot hold.
    fn in_chunks(&self, count: i64) -> Result<Self> {
        let rest = count % CHUNK;
        let chunks = self.contiguous(CHUNK)?.contiguous(count / CHUNK)?;
        if rest == 0 {
            return Ok(chunks);
        }
        let offsets = [0, self.extents(count - rest)?];
        let mut both = Self::structure(&[1, rest as i32], &offsets, &[&chunks, self])?;
        both.base = self.base;
        both.with_bounds_of(self, count, self.layout.extent)
    }

    /// Gives this type the bounds of `count` of `item`, each `stride` bytes after the one before.
    fn with_bounds_of(self, item: &Self, count: i64, stride: i64) -> Result<Self> {
        let last = bounded(i128::from(count - 1) * i128::from(stride))?;
        let (lb, extent) = (item.lb + last.min(0), item.layout.extent + last.abs());
        match (self.lb, self.layout.extent) == (lb, extent) {
            true => Ok(self),
            false => self.resized(lb, extent),
        }
    }

    /// `stride` is in bytes.
    pub fn vector<N: Into<i64>>(&self, count: N, length: N, stride: i64) -> Result<Self> {
        let (count, length) = (count.into(), length.into());
        let block = Block::new(0, non_negative("blockLength", length)?, &self.layout);
        let layout = Layout::repeat(
            non_negative("count", count)?,
            bounded(stride.into())?,
            block,
        )?;
        let Ok(length) = i32::try_from(length) else {
            return self.contiguous(length)?.vector(count, 1, stride);
        };
        let Ok(count) = i32::try_from(count) else {
            let block = self.contiguous(length.into())?;
            let steps = block.resized(block.lb, stride)?.contiguous(count)?;
            return steps.with_bounds_of(&block, count, stride);
        };
        if stride == -1 && count > 1 {
            // Open MPI takes a step of -1 byte to mean "the default", so walk the other way round.
            let mut offsets = reserved(count as usize)?;
            offsets.extend((0..count).map(|index| -i64::from(index)));
            return self.indexed(&errors::filled(length, offsets.len())?, &offsets);
        }
        // SAFETY: the type is live.
        self.derive(layout, |it| unsafe {
            ffi::MPI_Type_create_hvector(count, length, stride as _, self.raw, it)
        })
    }

    /// `offsets` are in bytes, one for each length.
    pub fn indexed(&self, lengths: &[i32], offsets: &[i64]) -> Result<Self> {
        let layout = list(lengths, offsets, |_| self)?;
        let count = lengths.len() as i32;
        // SAFETY: the type is live, and `list` has checked that the slices are equally long.
        self.derive(layout, |it| unsafe {
            ffi::MPI_Type_create_hindexed(
                count,
                lengths.as_ptr(),
                offsets.as_ptr().cast(),
                self.raw,
                it,
            )
        })
    }

    /// `offsets` are in bytes; there is one, and a type, for each length.
    pub fn structure(lengths: &[i32], offsets: &[i64], types: &[&Self]) -> Result<Self> {
        let layout = list(lengths, offsets, |index| types[index])?;
        let raws: Vec<_> = types.iter().map(|it| it.raw).collect();
        let (count, lengths, offsets) = (
            lengths.len() as i32,
            lengths.as_ptr(),
            offsets.as_ptr().cast(),
        );
        // SAFETY: the types are live, and `list` has read `count` entries of each slice.
        let raw = unsafe {
            output(|it| ffi::MPI_Type_create_struct(count, lengths, offsets, raws.as_ptr(), it))?
        };
        Self::derived(raw, layout, Element::Byte, types)
    }

    pub fn resized(&self, lb: i64, extent: i64) -> Result<Self> {
        let (lb, extent) = (bounded(lb.into())?, bounded(extent.into())?);
        // SAFETY: the type is live.
        self.derive(self.row(1)?, |it| unsafe {
            ffi::MPI_Type_create_resized(self.raw, lb as _, extent as _, it)
        })
    }

    /// The three slices are equally long.
    pub fn subarray(&self, [sizes, parts, starts]: [&[i32]; 3], order: i32) -> Result<Self> {
        let mut axes = Vec::new();
        for (axis, &size) in sizes.iter().enumerate() {
            let (part, start) = (parts[axis], starts[axis]);
            ensure!(size >= 1, ARG, "sizes[{axis}] is {size}, below 1");
            ensure!(
                part >= 0 && start >= 0 && part <= size - start,
                ARG,
                "subsizes[{axis}] = {part} from starts[{axis}] = {start} does not lie within \
                 sizes[{axis}] = {size}"
            );
            axes.push(Selection::range(size, start, part));
        }
        let layout = self.selection(axes, order)?;
        if layout.size == 0 {
            return self.contiguous(0)?.resized(0, layout.extent);
        }
        let count = sizes.len() as i32;
        let [sizes, parts, starts] = [sizes, parts, starts].map(<[i32]>::as_ptr);
        // SAFETY: the type is live, and `count` entries of each slice have been read.
        self.derive(layout, |it| unsafe {
            ffi::MPI_Type_create_subarray(count, sizes, parts, starts, order, self.raw, it)
        })
    }

    pub fn darray(&self, size: i32, rank: i32, how: &Distribution, order: i32) -> Result<Self> {
        let layout = self.selection(how.shares(size, rank)?, order)?;
        if layout.size == 0 {
            return self.contiguous(0)?.resized(0, layout.extent);
        }
        let count = how.sizes.len() as i32;
        let [sizes, kinds, arguments, processes] =
            [how.sizes, how.kinds, how.arguments, how.processes].map(<[i32]>::as_ptr);
        // SAFETY: the type is live, and `shares` has read `count` entries of each slice.
        self.derive(layout, |it| unsafe {
            ffi::MPI_Type_create_darray(
                size, rank, count, sizes, kinds, arguments, processes, order, self.raw, it,
            )
        })
    }

    fn selection(&self, mut axes: Vec<Selection>, order: i32) -> Result<Layout> {
        ensure!(!axes.is_empty(), ARG, "sizes is empty");
        if order == constants::value("ORDER_C") {
            axes.reverse();
        } else if order != constants::value("ORDER_FORTRAN") {
            refuse!(ARG, "order {order} is neither ORDER_C nor ORDER_FORTRAN");
        }
        select(&axes, &self.layout)
    }
}

fn list<'a>(
    lengths: &[i32],
    offsets: &[i64],
    type_at: impl Fn(usize) -> &'a Datatype,
) -> Result<Layout> {
    let mut blocks = reserved(lengths.len())?;
    for (index, &length) in lengths.iter().enumerate() {
        ensure!(
            length >= 0,
            COUNT,
            "block {index} has the negative length {length}"
        );
        let item = &type_at(index).layout;
        blocks.push(Block::new(
            bounded(offsets[index].into())?,
            length.into(),
            item,
        ));
    }
    Layout::list(blocks)
}

impl Distribution<'_> {
    fn shares(&self, ranks: i32, rank: i32) -> Result<Vec<Selection>> {
        let product = self.processes.iter().try_fold(1, |product: i32, &count| {
            product.checked_mul(count).filter(|_| count >= 1)
        });
        ensure!(
            product == Some(ranks),
            ARG,
            "processes {:?} is not a grid of size {ranks}",
            self.processes
        );
        ensure!(
            (0..ranks).contains(&rank),
            RANK,
            "rank {rank} is not below size {ranks}"
        );
        let mut below = ranks;
        let share = |axis| {
            let processes = self.processes[axis];
            below /= processes;
            let (len, index) = (self.block_length(axis)?, rank / below % processes);
            Ok(Selection::dealt(self.sizes[axis], len, index, processes))
        };
        (0..self.sizes.len()).map(share).collect()
    }

    fn block_length(&self, axis: usize) -> Result<i32> {
        let (size, processes) = (self.sizes[axis], self.processes[axis]);
        let (kind, argument) = (self.kinds[axis], self.arguments[axis]);
        ensure!(size >= 1, ARG, "sizes[{axis}] is {size}, below 1");
        let least = if kind == constants::value("DISTRIBUTE_BLOCK") {
            (size - 1) / processes + 1
        } else if kind == constants::value("DISTRIBUTE_CYCLIC") {
            1
        } else if kind == constants::value("DISTRIBUTE_NONE") {
            ensure!(
                processes == 1,
                ARG,
                "axis {axis} is DISTRIBUTE_NONE, so processes[{axis}] must be 1, not {processes}"
            );
            return Ok(size);
        } else {
            refuse!(
                ARG,
                "distributions[{axis}] = {kind} is no DISTRIBUTE_ constant"
            );
        };
        if argument == constants::value("DISTRIBUTE_DFLT_DARG") {
            return Ok(least);
        }
        ensure!(
            argument >= least,
            ARG,
            "arguments[{axis}] is {argument}, but blocks must be at least {least} long"
        );
        Ok(argument)
    }
}
