//! Cartesian topologies.

use super::comm::Comm;
use super::constants::handle;
use super::neighbors::Topology;
use super::{agreement, check, output};
use crate::error::{Result, ensure, refuse};
use mpi::ffi;

/// More axes than this can only add axes of length 1. The limit keeps coordinates on the stack.
pub const MAX_AXES: usize = 64;

/// A process grid, as `MPI_Cart_get` describes it.
#[derive(Clone)]
pub struct Cart {
    pub dims: Vec<i32>,
    pub periods: Vec<i32>,
    pub coords: Vec<i32>,
}

impl Cart {
    pub(super) fn of(raw: ffi::MPI_Comm) -> Result<Self> {
        // SAFETY: the communicator is live, and the output is an integer.
        let axes = unsafe { output(|it| ffi::MPI_Cartdim_get(raw, it))? };
        let mut arrays = [(); 3].map(|()| vec![0; axes as usize]);
        let [dims, periods, coords] = arrays.each_mut().map(|it| it.as_mut_ptr());
        // SAFETY: each array has an entry for every axis.
        check(unsafe { ffi::MPI_Cart_get(raw, axes, dims, periods, coords) })?;
        let [dims, periods, coords] = arrays;
        Ok(Self {
            dims,
            periods,
            coords,
        })
    }
}

fn flags(name: &str, flags: &[bool], axes: usize) -> Result<Vec<i32>> {
    let len = flags.len();
    ensure!(
        len == axes,
        ARG,
        "{name} has {len} entries, but the grid has {axes} axes"
    );
    Ok(flags.iter().map(|&flag| flag.into()).collect())
}

impl Comm {
    #[inline]
    pub fn cart(&self) -> Result<&Cart> {
        match &self.topology {
            Topology::Cart(cart) => Ok(cart),
            _ => refuse!(TOPOLOGY, "the communicator has no Cartesian topology"),
        }
    }

    fn check_grid(&self, dims: &[i32]) -> Result<i32> {
        let (axes, size) = (dims.len(), self.size);
        ensure!(
            axes <= MAX_AXES,
            DIMS,
            "dims has {axes} axes, more than {MAX_AXES}"
        );
        if let Some(axis) = dims.iter().position(|&length| length < 1) {
            refuse!(DIMS, "dims[{axis}] is {}, below 1", dims[axis]);
        }
        let ranks = dims.iter().try_fold(1, |all: i32, &it| all.checked_mul(it));
        ensure!(
            ranks.is_some_and(|ranks| ranks <= size),
            ARG,
            "the grid of dims {dims:?} is larger than this communicator of {size}"
        );
        Ok(axes as i32)
    }

    pub fn create_cart(&self, dims: &[i32], periods: &[bool], reorder: bool) -> Result<i64> {
        let axes = self.check_grid(dims)?;
        let flags = flags("periods", periods, dims.len())?;
        let call = format!("createCart({dims:?}, {periods:?})");
        // SAFETY: the communicator is live, and both arrays have an entry for every axis.
        self.construct(&call, |it| unsafe {
            ffi::MPI_Cart_create(
                self.raw,
                axes,
                dims.as_ptr(),
                flags.as_ptr(),
                reorder.into(),
                it,
            )
        })
    }

    pub fn cart_map(&self, dims: &[i32], periods: &[bool]) -> Result<i32> {
        let axes = self.check_grid(dims)?;
        let periods = flags("periods", periods, dims.len())?;
        // SAFETY: the communicator is live, and both arrays have an entry for every axis.
        unsafe {
            output(|it| ffi::MPI_Cart_map(self.raw, axes, dims.as_ptr(), periods.as_ptr(), it))
        }
    }

    pub fn cart_sub(&self, remain: &[bool]) -> Result<i64> {
        let kept = flags("remainDims", remain, self.cart()?.dims.len())?;
        agreement::check_call(self, &format!("sub({remain:?})"))?;
        let (alone, kept) = (handle!(RSMPI_COMM_SELF), kept.as_ptr());
        // SAFETY: the communicator is live, and there is a flag for every axis.
        self.child(|it| unsafe {
            match remain.contains(&true) {
                true => ffi::MPI_Cart_sub(self.raw, kept, it),
                // MPICH would give a communicator to one rank only.
                false => ffi::MPI_Cart_create(alone, 0, kept, kept, 0, it),
            }
        })
    }

    /// The source and the destination.
    #[inline]
    pub fn cart_shift(&self, direction: i32, distance: i32) -> Result<(i32, i32)> {
        let cart = self.cart()?;
        let Some(&length) = cart.dims.get(direction as usize) else {
            let axes = cart.dims.len();
            refuse!(
                DIMS,
                "direction {direction} is not an axis of this grid of {axes} axes"
            );
        };
        // MPI adds the distance to a coordinate, which could overflow.
        let distance = match cart.periods[direction as usize] {
            _ if distance.unsigned_abs() <= length as u32 => distance,
            0 => length,
            _ => distance % length,
        };
        let (mut source, mut dest) = (0, 0);
        // SAFETY: the communicator is live, and the outputs are integers.
        check(unsafe {
            ffi::MPI_Cart_shift(self.raw, direction, distance, &mut source, &mut dest)
        })?;
        Ok((source, dest))
    }

    /// `coords` has an entry for each axis.
    #[inline]
    pub fn cart_coords(&self, rank: i32, coords: &mut [i32]) -> Result<()> {
        self.check_peer("rank", rank)?;
        assert_eq!(coords.len(), self.cart()?.dims.len());
        // SAFETY: the communicator is live, and there is room for every axis.
        check(unsafe {
            ffi::MPI_Cart_coords(self.raw, rank, coords.len() as i32, coords.as_mut_ptr())
        })
    }

    /// `coords` has an entry for each axis. Those on periodic axes are wrapped.
    #[inline]
    pub fn cart_rank(&self, coords: &mut [i32]) -> Result<i32> {
        let cart = self.cart()?;
        for (axis, &length) in cart.dims.iter().enumerate() {
            let coord = coords[axis];
            if !(0..length).contains(&coord) {
                ensure!(
                    cart.periods[axis] != 0,
                    ARG,
                    "coords[{axis}] is {coord}, outside an axis of length {length} that is not periodic"
                );
                coords[axis] = coord.rem_euclid(length);
            }
        }
        if cart.dims.is_empty() {
            return Ok(0);
        }
        // SAFETY: the communicator is live, and there is a coordinate for every axis.
        unsafe { output(|it| ffi::MPI_Cart_rank(self.raw, coords.as_ptr(), it)) }
    }
}
