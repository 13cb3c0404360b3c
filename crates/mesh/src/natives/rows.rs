//! Natives of `mpi.mesh.Rows` and `IndexMap`. Arrays are pinned only while a kernel runs.

use crate::rows::{Table, Transfer};
use crate::workers;
use codes::{Element, RowOperation};
use errors::{Result, ensure};
use jvm::{WholeBuffer, native};
use layout::array::Pin;
use layout::buffer::{Access, Buffer};
use std::ptr::slice_from_raw_parts_mut;

/// The bytes of a buffer, which stay where they are for as long as this lives.
struct Held<'a> {
    memory: *mut [u8],
    _pin: Option<Pin<'a>>,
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
        Ok(Self {
            memory: slice_from_raw_parts_mut(start, buffer.bytes() as usize),
            _pin: pin,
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

/// A table and the `int[]` that chooses its rows, or null.
type Side<'a> = (&'a Buffer<'a>, &'a Buffer<'a>);

#[inline]
fn run(source: Side, target: Side, method: Method) -> Result<()> {
    for indices in [source.1, target.1] {
        assert!(
            indices.bytes() == 0 || (indices.element() == Element::Int && !indices.is_direct())
        );
    }
    let from = Held::new(source.0, Access::Read)?;
    let from_indices = Held::new(source.1, Access::Read)?;
    let to = Held::new(target.0, Access::Write)?;
    let to_indices = Held::new(target.1, Access::Read)?;
    let transfer = Transfer {
        source: from.table(&from_indices),
        target: to.table(&to_indices),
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

/// Checks that a buffer holds numbers, and tells their type.
#[inline]
fn element_of(buffer: &Buffer, access: Access) -> Result<Element> {
    buffer.check(access)?;
    let name = buffer.name;
    ensure!(
        buffer.element() != Element::Boolean,
        TYPE,
        "{name} is a {buffer}, but rows hold numbers"
    );
    ensure!(
        !buffer.is_swapped(),
        BUFFER,
        "{name} is a view in the other byte order; use ByteOrder.nativeOrder()"
    );
    Ok(buffer.element())
}

#[inline]
fn check_pair(first: &Buffer, second: &Buffer) -> Result<()> {
    ensure!(
        first.element() == second.element(),
        TYPE,
        "{} is a {first}, but {} is a {second}",
        first.name,
        second.name
    );
    Ok(())
}

#[inline]
fn check_row_length(row_length: i32) -> Result<()> {
    ensure!(
        row_length > 0,
        COUNT,
        "rowLength is {row_length}; the least is 1"
    );
    Ok(())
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
    check_row_length(row_length)?;
    let element = element_of(&source, Access::Read)?;
    element_of(&target, Access::Write)?;
    check_pair(&source, &target)?;
    let method = Method {
        element,
        row_length,
        operation,
        planned: false,
        workers,
    };
    run(
        (&source, &source_indices),
        (&target, &target_indices),
        method,
    )
}

/// A step of an exchange that `check_exchange` has passed. One table is the staging bytes.
#[native(anytime)]
fn transfer_planned(
    source: WholeBuffer,
    source_indices: WholeBuffer,
    target: WholeBuffer,
    target_indices: WholeBuffer,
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
    run(
        (&source, &source_indices),
        (&target, &target_indices),
        method,
    )
}

/// The code of the element type. A side with no rows may be anything, null included.
#[native(anytime)]
fn check_exchange(
    owned_rows: WholeBuffer,
    owned_count: i32,
    wanted_rows: WholeBuffer,
    wanted_count: i32,
    row_length: i32,
    towards_owners: bool,
) -> Result<i32> {
    check_row_length(row_length)?;
    let mut element = Element::Byte;
    for (buffer, count, written) in [
        (&owned_rows, owned_count, towards_owners),
        (&wanted_rows, wanted_count, !towards_owners),
    ] {
        if count > 0 {
            element = element_of(buffer, if written { Access::Write } else { Access::Read })?;
            let needed = i64::from(count) * i64::from(row_length);
            ensure!(
                needed <= buffer.bytes() >> element.shift(),
                BUFFER,
                "{count} rows of {row_length} need {needed} elements, but {} is a {buffer}",
                buffer.name
            );
        }
    }
    if owned_count > 0 && wanted_count > 0 {
        check_pair(&owned_rows, &wanted_rows)?;
    }
    Ok(element as i32)
}

#[native(anytime)]
fn spare_cores() -> i32 {
    workers::spare_cores() as i32
}
