//! Natives of `mpi.CartComm`.

use super::prelude::*;
use crate::plan::dims;
use crate::raw::cart::MAX_AXES;

#[native(collective)]
fn create(comm: Ref<Comm>, dims: Vec<i32>, periods: Vec<bool>, reorder: bool) -> Result<i64> {
    comm.create_cart(&dims, &periods, reorder)
}

#[native(collective)]
fn sub(comm: Ref<Comm>, remain_dims: Vec<bool>) -> Result<i64> {
    comm.cart_sub(&remain_dims)
}

#[native(local)]
fn map(comm: Ref<Comm>, dims: Vec<i32>, periods: Vec<bool>) -> Result<i32> {
    comm.cart_map(&dims, &periods)
}

/// The lengths, then the periodic flags, then this rank's coordinates.
#[native(local)]
fn get_topo(comm: Ref<Comm>) -> Result<Vec<i32>> {
    let cart = comm.cart()?;
    Ok([&cart.dims[..], &cart.periods, &cart.coords].concat())
}

/// The source in the high half, the destination in the low.
#[native(local)]
fn shift(comm: Ref<Comm>, direction: i32, disp: i32) -> Result<i64> {
    let (source, dest) = comm.cart_shift(direction, disp)?;
    Ok(i64::from(source) << 32 | i64::from(dest as u32))
}

/// The coordinates as bit fields, the first axis lowest, each as wide as its largest value needs.
/// They always fit, as the product of the lengths is an `int`.
#[native(local)]
fn get_coords(comm: Ref<Comm>, rank: i32) -> Result<i64> {
    let dims = &comm.cart()?.dims;
    let coords = &mut [0; MAX_AXES][..dims.len()];
    comm.cart_coords(rank, coords)?;
    let fields = coords.iter().zip(dims).rev();
    Ok(fields.fold(0, |packed, (&coord, &length)| {
        packed << (32 - (length - 1).leading_zeros()) | i64::from(coord)
    }))
}

#[native(local)]
fn get_rank(comm: Ref<Comm>, coords: Values<i32>) -> Result<i32> {
    let read = &mut [0; MAX_AXES][..comm.cart()?.dims.len()];
    coords.read(read)?;
    comm.cart_rank(read)
}

#[native(local)]
fn create_dims(nnodes: i32, mut dims: Vec<i32>) -> Result<Vec<i32>> {
    dims::balance(nnodes, &mut dims)?;
    Ok(dims)
}
