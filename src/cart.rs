//! Natives for Cartesian topologies.

use crate::prelude::*;
use plan::dims;

#[native(collective)]
fn create(comm: Live<Comm>, dims: Vec<i32>, periods: Vec<bool>, reorder: bool) -> Result<i64> {
    comm.create_cart(&dims, &periods, reorder)
}

#[native(collective)]
fn sub(comm: Live<Comm>, remain_dims: Vec<bool>) -> Result<i64> {
    comm.cart_sub(&remain_dims)
}

#[native(local)]
fn map(comm: Live<Comm>, dims: Vec<i32>, periods: Vec<bool>) -> Result<i32> {
    comm.cart_map(&dims, &periods)
}

/// The lengths, then the periodic flags, then this rank's coordinates.
#[native(local)]
fn get_topo(comm: Live<Comm>) -> Result<Vec<i32>> {
    let axes = || comm.cart().map(|cart| cart.axes.iter());
    let lengths = axes()?.map(|axis| axis.length);
    let periods = axes()?.map(|axis| axis.is_periodic.into());
    Ok(lengths
        .chain(periods)
        .chain(axes()?.map(|axis| axis.coord))
        .collect())
}

/// The source in the high half, the destination in the low.
#[native(local, brief)]
fn shift(comm: Live<Comm>, direction: i32, disp: i32) -> Result<i64> {
    let [source, dest] = comm.cart_shift(direction, disp)?;
    Ok(i64::from(source) << 32 | i64::from(dest as u32))
}

#[native(local, brief)]
fn get_coords(comm: Live<Comm>, rank: i32) -> Result<i64> {
    comm.check_peer("rank", rank)?;
    Ok(comm.cart()?.packed_coords(rank))
}

#[native(local)]
fn get_rank(comm: Live<Comm>, coords: Values<i32>) -> Result<i32> {
    let cart = comm.cart()?;
    cart.rank_at(&coords.first(cart.axes.len())?)
}

/// For a grid of up to three axes, which spares reading an array.
#[native(local, brief)]
fn get_rank3(comm: Live<Comm>, first: i32, second: i32, third: i32) -> Result<i32> {
    comm.cart()?.rank_at(&[first, second, third])
}

#[native(local)]
fn create_dims(nnodes: i32, mut dims: Vec<i32>) -> Result<Vec<i32>> {
    dims::balance(nnodes, &mut dims)?;
    Ok(dims)
}
