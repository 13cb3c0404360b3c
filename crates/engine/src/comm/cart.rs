//! Cartesian topologies.

use crate::comm::Comm;
use crate::comm::topology::Topology;
use abi::constants::PROC_NULL;
use abi::ffi;
use abi::handle;
use abi::output;
use errors::{Result, ensure, refuse};
use plan::cart::Cart;

/// Programs keep one long array for all their grids, so further entries are ignored, as in C.
fn for_each_axis<'a>(name: &str, flags: &'a [bool], axes: usize) -> Result<&'a [bool]> {
    let len = flags.len();
    ensure!(
        len >= axes,
        ARG,
        "{name} has {len} entries, but the grid has {axes} axes"
    );
    Ok(&flags[..axes])
}

fn as_ints(flags: &[bool]) -> Vec<i32> {
    flags.iter().map(|&flag| flag.into()).collect()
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
        let periods = for_each_axis("periods", periods, dims.len())?;
        let flags = as_ints(periods);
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
        let periods = as_ints(for_each_axis("periods", periods, dims.len())?);
        // SAFETY: the communicator is live, and both arrays have an entry for every axis.
        unsafe {
            output(|it| ffi::MPI_Cart_map(self.raw, axes, dims.as_ptr(), periods.as_ptr(), it))
        }
    }

    pub fn cart_sub(&self, remain: &[bool]) -> Result<i64> {
        let remain = for_each_axis("remainDims", remain, self.cart()?.axes.len())?;
        let kept = as_ints(remain);
        let (alone, kept) = (handle!(RSMPI_COMM_SELF), kept.as_ptr());
        // SAFETY: the communicator is live, and there is a flag for every axis.
        self.construct(&format!("sub({remain:?})"), |it| unsafe {
            match remain.contains(&true) {
                true => ffi::MPI_Cart_sub(self.raw, kept, it),
                // MPICH would give a communicator to one rank only.
                false => ffi::MPI_Cart_create(alone, 0, kept, kept, 0, it),
            }
        })
    }

    /// The source and the destination.
    #[inline]
    pub fn cart_shift(&self, direction: i32, distance: i32) -> Result<[i32; 2]> {
        let ranks = self.cart()?.shift(direction, distance)?;
        Ok(ranks.map(|rank| rank.unwrap_or(PROC_NULL)))
    }
}
