//! The exchange of an index map, whose stage the mesh library packs and unpacks.

use super::{Exchange, Message, Round};
use crate::comm::Comm;
use codes::Element;
use errors::{Class, Error, Result, ensure, failed};
use handles::{Handle, Id, Ref, Table, lock};
use layout::buffer::{Access, Buffer};
use std::sync::Mutex;

/// Exchanges that were closed with messages in flight, and are kept until MPI is done with them.
static ABANDONED: Mutex<Vec<Abandoned>> = Mutex::new(Vec::new());

struct Abandoned(Ref<RowExchange>);

// SAFETY: the exchange is behind a mutex, and MPI's handles belong to no thread.
unsafe impl Send for Abandoned {}

pub struct RowExchange(Mutex<Exchange>);

impl Handle for RowExchange {
    const NOUN: &'static str = "map";
    const CLASS: Class = Class::COMM;

    #[inline]
    fn table() -> &'static Table<Self> {
        static TABLE: Table<RowExchange> = Table::new();
        &TABLE
    }
}

fn mismatch(peer: i32) -> Error {
    let cause = format!(
        "rank {peer} is in a different call, or gave a different element type, rowLength or op"
    );
    failed(Class::NOT_SAME, cause)
}

impl RowExchange {
    pub fn new(comm: Ref<Comm>, local_rows: usize, sides: [Vec<Message>; 2]) -> Result<Self> {
        Exchange::new(comm, local_rows, sides, mismatch).map(|it| Self(Mutex::new(it)))
    }

    /// The stage's address, which holds until wider rows are asked for or the exchange is closed.
    pub fn stage(&self, row_bytes: usize) -> Result<*mut u8> {
        let mut exchange = lock(&self.0);
        let rows = exchange.rows;
        ensure!(
            rows.saturating_mul(row_bytes) <= i32::MAX as usize,
            COUNT,
            "{rows} rows of {row_bytes} bytes are more than the 2 GiB that a rank can exchange at \
             once; use shorter rows or several maps"
        );
        Ok(exchange.stage(row_bytes)?.as_mut_ptr())
    }

    pub fn begin(&self, round: Round) -> Result<()> {
        lock(&self.0).begin(round)
    }

    pub fn end(&self) -> Result<()> {
        lock(&self.0).end()
    }

    /// Does not wait for a round that has begun, since the neighbours may never join it.
    pub fn close(id: Id<Self>) -> Result<()> {
        let mut abandoned = lock(&ABANDONED);
        abandoned.push(Abandoned(id.get()?));
        let removed = Self::table().remove(id.number);
        abandoned.retain(|Abandoned(it)| !lock(&it.0).is_idle());
        removed
    }
}

/// Checks an exchange's tables, given the rows that each must have, and tells their element type.
/// A table with no rows may be anything, null included.
#[inline]
pub fn check_rows(tables: [(&Buffer, i32, Access); 2], row_length: i32) -> Result<Element> {
    ensure!(
        row_length > 0,
        COUNT,
        "rowLength is {row_length}; the least is 1"
    );
    let mut first: Option<&Buffer> = None;
    for (table, rows, access) in tables.into_iter().filter(|it| it.1 > 0) {
        table.row_element(access)?;
        let (name, needed) = (table.name, i64::from(rows) * i64::from(row_length));
        ensure!(
            needed <= table.bytes() >> table.element().shift(),
            BUFFER,
            "{rows} rows of {row_length} need {needed} elements, but {name} is a {table}"
        );
        let first = *first.get_or_insert(table);
        ensure!(
            first.element() == table.element(),
            TYPE,
            "{} is a {first}, but {name} is a {table}",
            first.name
        );
    }
    Ok(first.map_or(Element::Byte, Buffer::element))
}
