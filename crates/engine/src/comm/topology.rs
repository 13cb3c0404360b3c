//! A communicator's topology, as MPI reports it.

use abi::constants::UNDEFINED;
use abi::{check, ffi, handle, output};
use errors::Result;
use plan::cart::Cart;

/// The ranks at the far ends of some edges, with a weight for each or for none.
#[derive(Clone)]
pub struct Edges {
    pub ranks: Vec<i32>,
    pub weights: Option<Vec<i32>>,
}

#[derive(Clone)]
pub enum Topology {
    None,
    Cart(Cart),
    /// This rank's neighbours.
    Graph(Vec<i32>),
    DistGraph([Edges; 2]),
}

impl Topology {
    pub(crate) fn of(raw: ffi::MPI_Comm, rank: i32) -> Result<Self> {
        // SAFETY: the communicator is live, and the output is an integer.
        let kind = unsafe { output(|it| ffi::MPI_Topo_test(raw, it))? };
        Ok(if kind == handle!(RSMPI_CART) {
            Self::Cart(cart_in(raw, rank)?)
        } else if kind == handle!(RSMPI_GRAPH) {
            Self::Graph(neighbors_in(raw, rank)?)
        } else if kind == handle!(RSMPI_DIST_GRAPH) {
            Self::DistGraph(edges_in(raw)?)
        } else {
            Self::None
        })
    }

    pub fn constant(&self) -> i32 {
        match self {
            Self::None => UNDEFINED,
            Self::Cart(_) => handle!(RSMPI_CART),
            Self::Graph(_) => handle!(RSMPI_GRAPH),
            Self::DistGraph(_) => handle!(RSMPI_DIST_GRAPH),
        }
    }
}

fn cart_in(raw: ffi::MPI_Comm, rank: i32) -> Result<Cart> {
    // SAFETY: the communicator is live, and the output is an integer.
    let axes = unsafe { output(|it| ffi::MPI_Cartdim_get(raw, it))? };
    let mut arrays = [(); 3].map(|()| vec![0; axes as usize]);
    let [dims, periods, coords] = arrays.each_mut().map(|it| it.as_mut_ptr());
    // SAFETY: each array has an entry for every axis.
    check(unsafe { ffi::MPI_Cart_get(raw, axes, dims, periods, coords) })?;
    let [dims, periods, coords] = arrays;
    let cart = Cart::new(
        &dims,
        &Vec::from_iter(periods.iter().map(|&it| it != 0)),
        rank,
    );
    assert!(cart.axes.iter().map(|axis| axis.coord).eq(coords));
    Ok(cart)
}

pub(crate) fn neighbors_in(raw: ffi::MPI_Comm, rank: i32) -> Result<Vec<i32>> {
    // SAFETY: the communicator is live, and the array has the room that is stated.
    unsafe {
        let count = output(|it| ffi::MPI_Graph_neighbors_count(raw, rank, it))?;
        let mut ranks = vec![0; count as usize];
        check(ffi::MPI_Graph_neighbors(
            raw,
            rank,
            count,
            ranks.as_mut_ptr(),
        ))?;
        Ok(ranks)
    }
}

/// This rank's incoming and outgoing edges in a distributed graph.
fn edges_in(raw: ffi::MPI_Comm) -> Result<[Edges; 2]> {
    let (mut ins, mut outs) = (0, 0);
    // SAFETY: the communicator is live, and the outputs are integers.
    let weighted =
        unsafe { output(|it| ffi::MPI_Dist_graph_neighbors_count(raw, &mut ins, &mut outs, it))? };
    let mut arrays = [ins, ins, outs, outs].map(|count| vec![0; count as usize]);
    let [from, from_weights, to, to_weights] = arrays.each_mut().map(|it| it.as_mut_ptr());
    // SAFETY: each array has the room that is stated.
    check(unsafe {
        ffi::MPI_Dist_graph_neighbors(raw, ins, from, from_weights, outs, to, to_weights)
    })?;
    let [from, from_weights, to, to_weights] = arrays;
    Ok(
        [(from, from_weights), (to, to_weights)].map(|(ranks, weights)| Edges {
            ranks,
            weights: (weighted != 0).then_some(weights),
        }),
    )
}
