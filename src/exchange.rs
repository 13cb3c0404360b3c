//! Natives for the messages of index maps.

use crate::prelude::*;
use engine::exchange::{self, Round, RowExchange};

/// Each list has a rank and a number of rows for each message.
#[native]
fn create(comm: Live<Comm>, local_rows: i32, wanters: Vec<i32>, owners: Vec<i32>) -> Result<i64> {
    let message = |pair: &[i32]| exchange::Message {
        peer: pair[0],
        rows: pair[1] as usize,
        in_field: None,
    };
    let sides = [wanters, owners].map(|it| it.chunks(2).map(message).collect());
    Ok(RowExchange::new(comm.clone(), local_rows as usize, sides)?.into_number())
}

/// Returns the code of the element type.
#[native(collective)]
fn check(
    owned_rows: WholeBuffer,
    owned_count: i32,
    wanted_rows: WholeBuffer,
    wanted_count: i32,
    row_length: i32,
    towards_owners: bool,
) -> Result<i32> {
    let access = |written| if written { Access::Write } else { Access::Read };
    let tables = [
        (&owned_rows, owned_count, access(towards_owners)),
        (&wanted_rows, wanted_count, access(!towards_owners)),
    ];
    Ok(exchange::check_rows(tables, row_length)? as i32)
}

/// Returns the address of the stage, for the mesh library.
#[native(collective)]
fn stage(exchange: Live<RowExchange>, row_bytes: i64) -> Result<i64> {
    Ok(exchange.stage(row_bytes as usize)?.expose_provenance() as i64)
}

#[native]
fn begin(
    exchange: Live<RowExchange>,
    towards_owners: bool,
    row_bytes: i64,
    signature: i32,
) -> Result<()> {
    exchange.begin(Round {
        towards_owners,
        row_bytes: row_bytes as usize,
        signature,
    })
}

#[native]
fn end(exchange: Live<RowExchange>) -> Result<()> {
    exchange.end()
}

#[native]
fn free(exchange: Id<RowExchange>) -> Result<()> {
    RowExchange::close(exchange)
}
