//! Natives of `mpi.mesh.Rows` and `IndexMap`. Arrays are pinned only while a kernel runs.

use super::held::{Held, HeldArray};
use crate::rows::{Table, Transfer};
use crate::workers;
use codes::{Element, RowOperation};
use errors::{Result, ensure};
use jvm::{WholeBuffer, native};
use layout::buffer::{Access, Buffer};

/// Some bytes as a table, of which `indices` choose the rows unless there are none.
#[inline]
fn table<'a>(bytes: &Held, indices: &'a HeldArray<i32>) -> Table<'a> {
    Table {
        memory: bytes.memory,
        indices: Some(indices.as_slice()).filter(|it| !it.is_empty()),
    }
}

/// Moves rows between two tables, each with the `int[]` that chooses its rows, or null.
#[inline]
fn run(source: (Held, &Buffer), target: (Held, &Buffer), method: Method) -> Result<()> {
    let from_indices = HeldArray::new(source.1, Access::Read)?;
    let to_indices = HeldArray::new(target.1, Access::Read)?;
    let transfer = Transfer {
        source: table(&source.0, &from_indices),
        target: table(&target.0, &to_indices),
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
    let stage = Held::at(stage, bytes);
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
