//! Natives of `mpi.mesh.Rows` and `IndexMap`. Arrays are pinned only while a kernel runs.

use crate::rows::{Table, Transfer};
use crate::workers;
use codes::{Element, RowOperation};
use errors::{Result, ensure, filled};
use jvm::{WholeBuffer, native};
use layout::array::Pin;
use layout::buffer::{Access, Buffer};
use layout::order::reverse_each;
use std::ptr::{slice_from_raw_parts_mut, with_exposed_provenance_mut};

/// The bytes of a buffer, which stay where they are for as long as this lives.
struct Held<'a> {
    memory: *mut [u8],
    _pin: Option<Pin<'a>>,
    _copy: Option<NativeCopy>,
}

/// Stands in for a view in the other byte order, and writes a target back when it is dropped.
struct NativeCopy {
    words: Vec<u64>,
    original: *mut [u8],
    width: usize,
    is_written: bool,
}

impl NativeCopy {
    /// # Safety
    /// The original must outlive the copy, and be writable if it is to be written.
    #[cold]
    unsafe fn new(original: *mut [u8], width: usize, is_written: bool) -> Result<Self> {
        let words = filled(0, original.len().div_ceil(size_of::<u64>()))?;
        let mut copy = Self {
            words,
            original,
            width,
            is_written,
        };
        // SAFETY: passed on from the caller.
        copy.bytes().copy_from_slice(unsafe { &*original });
        reverse_each(copy.bytes(), width);
        Ok(copy)
    }

    fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the words have at least this many bytes.
        unsafe {
            std::slice::from_raw_parts_mut(self.words.as_mut_ptr().cast(), self.original.len())
        }
    }
}

impl Drop for NativeCopy {
    fn drop(&mut self) {
        if self.is_written {
            let (original, width) = (self.original, self.width);
            reverse_each(self.bytes(), width);
            // SAFETY: as the caller of `new` has promised.
            unsafe { (*original).copy_from_slice(self.bytes()) };
        }
    }
}

impl<'b> Held<'b> {
    /// An empty buffer may be anything, null included.
    #[inline]
    fn new(buffer: &Buffer<'b>, access: Access) -> Result<Self> {
        let (start, pin) = match buffer.bytes() {
            0 => (std::ptr::dangling_mut(), None),
            _ => buffer
                .check(access)
                .and_then(|()| buffer.place().hold(access != Access::Read))?,
        };
        let (mut memory, mut copy) = (
            slice_from_raw_parts_mut(start, buffer.bytes() as usize),
            None,
        );
        if buffer.is_swapped() {
            let width = buffer.element().width();
            // SAFETY: a view is direct, has been checked, and is kept alive for the call.
            let made = unsafe { NativeCopy::new(memory, width, access != Access::Read)? };
            memory = copy.insert(made).bytes();
        }
        Ok(Self {
            memory,
            _pin: pin,
            _copy: copy,
        })
    }

    /// These bytes as a table, of which `indices` choose the rows unless there are none.
    #[inline]
    fn table<'a>(&self, indices: &'a Held) -> Table<'a> {
        let count = indices.memory.len() / size_of::<i32>();
        // SAFETY: `run` has checked that these are the elements of an `int[]`, held for 'a.
        let indices = (count > 0)
            .then(|| unsafe { std::slice::from_raw_parts(indices.memory.cast(), count) });
        Table {
            memory: self.memory,
            indices,
        }
    }
}

/// Moves rows between two tables, each with the `int[]` that chooses its rows, or null.
#[inline]
fn run(source: (Held, &Buffer), target: (Held, &Buffer), method: Method) -> Result<()> {
    for indices in [source.1, target.1] {
        assert!(
            indices.bytes() == 0 || (indices.element() == Element::Int && !indices.is_direct())
        );
    }
    let from_indices = Held::new(source.1, Access::Read)?;
    let to_indices = Held::new(target.1, Access::Read)?;
    let transfer = Transfer {
        source: source.0.table(&from_indices),
        target: target.0.table(&to_indices),
        count: source.1.bytes().max(target.1.bytes()) as usize / size_of::<i32>(),
        element: method.element,
        row_length: method.row_length as usize,
        operation: method.operation,
        planned: method.planned,
        workers: method.workers as usize,
    };
    // SAFETY: both tables are held, and the target is writable.
    unsafe { transfer.run() }
}

struct Method {
    element: Element,
    row_length: i32,
    operation: RowOperation,
    planned: bool,
    workers: i32,
}

/// A user's transfer, in which nothing is trusted. One of the two lists of indices is null.
#[native(anytime)]
fn transfer(
    source: WholeBuffer,
    source_indices: WholeBuffer,
    target: WholeBuffer,
    target_indices: WholeBuffer,
    row_length: i32,
    operation: RowOperation,
    workers: i32,
) -> Result<()> {
    ensure!(
        row_length > 0,
        COUNT,
        "rowLength is {row_length}; the least is 1"
    );
    let element = source.row_element(Access::Read)?;
    ensure!(
        element == target.row_element(Access::Write)?,
        TYPE,
        "source is a {source}, but target is a {target}"
    );
    let method = Method {
        element,
        row_length,
        operation,
        planned: false,
        workers,
    };
    run(
        (Held::new(&source, Access::Read)?, &source_indices),
        (Held::new(&target, Access::Write)?, &target_indices),
        method,
    )
}

/// Packs a table that has been checked into an exchange's stage, or unpacks it. `stage` is the
/// address of `slot_count` rows, which the map keeps alive and MPI is not using.
#[native(anytime)]
fn transfer_staged(
    table: WholeBuffer,
    rows: WholeBuffer,
    stage: i64,
    slot_count: i32,
    slots: WholeBuffer,
    packs: bool,
    element: Element,
    row_length: i32,
    operation: RowOperation,
    workers: i32,
) -> Result<()> {
    let method = Method {
        element,
        row_length,
        operation,
        planned: true,
        workers,
    };
    let bytes = slot_count as usize * row_length as usize * element.width();
    let stage = Held {
        memory: slice_from_raw_parts_mut(with_exposed_provenance_mut(stage as usize), bytes),
        _pin: None,
        _copy: None,
    };
    let access = if packs { Access::Read } else { Access::Write };
    let (table, stage) = ((Held::new(&table, access)?, &rows), (stage, &slots));
    let (source, target) = if packs {
        (table, stage)
    } else {
        (stage, table)
    };
    run(source, target, method)
}

#[native(anytime)]
fn spare_cores() -> i32 {
    workers::spare_cores() as i32
}
