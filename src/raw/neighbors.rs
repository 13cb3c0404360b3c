//! A communicator's topology, and whom it makes a rank's neighbours.

use super::basic::Basic;
use super::cart;
use super::collective::{Blocks, Movement};
use super::comm::{self, Comm};
use super::constants::{UNDEFINED, handle};
use super::data::Data;
use super::datatype::Datatype;
use super::graph::{self, Edges};
use super::shape::Shape;
use super::table::Handle;
use super::{lock, output};
use crate::error::{Result, refuse};
use crate::plan::cart::Cart;
use mpi::ffi;
use std::sync::Mutex;

#[derive(Clone)]
pub enum Topology {
    None,
    Cart(Cart),
    /// This rank's neighbours.
    Graph(Vec<i32>),
    DistGraph([Edges; 2]),
}

impl Topology {
    pub(super) fn of(raw: ffi::MPI_Comm, rank: i32) -> Result<Self> {
        // SAFETY: the communicator is live, and the output is an integer.
        let kind = unsafe { output(|it| ffi::MPI_Topo_test(raw, it))? };
        Ok(if kind == handle!(RSMPI_CART) {
            Self::Cart(cart::describe(raw, rank)?)
        } else if kind == handle!(RSMPI_GRAPH) {
            Self::Graph(graph::neighbors_in(raw, rank)?)
        } else if kind == handle!(RSMPI_DIST_GRAPH) {
            Self::DistGraph(graph::edges_in(raw)?)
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

impl Comm {
    /// How many blocks a neighbour collective receives, and how many it sends.
    pub fn degrees(&self) -> Result<[i32; 2]> {
        let degrees = match &self.topology {
            Topology::None => refuse!(TOPOLOGY, "the communicator has no topology"),
            Topology::Cart(cart) => [2 * cart.axes.len(); 2],
            Topology::Graph(ranks) => [ranks.len(); 2],
            Topology::DistGraph([from, to]) => [from.ranks.len(), to.ranks.len()],
        };
        Ok(degrees.map(|it| it as i32))
    }

    /// The ranks that a neighbour collective receives from, and those it sends to.
    pub fn neighbors(&self) -> Result<[Vec<i32>; 2]> {
        Ok(match &self.topology {
            Topology::None => [vec![], vec![]],
            Topology::Cart(cart) => {
                let mut ranks = Vec::new();
                for axis in 0..cart.axes.len() {
                    ranks.extend(self.cart_shift(axis as i32, 1)?);
                }
                [ranks.clone(), ranks]
            }
            Topology::Graph(ranks) => [ranks.clone(), ranks.clone()],
            Topology::DistGraph(edges) => edges.clone().map(|it| it.ranks),
        })
    }

    /// The shapes with which this MPI gets a neighbour all-to-all right.
    ///
    /// On a periodic axis of one or two ranks both neighbours are the same process, and some
    /// releases deliver its two blocks the wrong way round. Those get them swapped beforehand.
    pub fn untangle(
        &self,
        send: Shape,
        recv: Shape,
        call: &mut Movement,
    ) -> Result<(Shape, Shape)> {
        let Topology::Cart(cart) = &self.topology else {
            return Ok((send, recv));
        };
        let doubled =
            |block: usize| cart.axes[block / 2].is_periodic && cart.axes[block / 2].length <= 2;
        let straight = Vec::from_iter(0..send.peers());
        if !straight.iter().any(|&block| doubled(block)) {
            return Ok((send, recv));
        }
        if call.blocks == Blocks::Even {
            call.blocks = Blocks::Varied;
        }
        let swaps = swaps_blocks(*call)?;
        let crossed = straight
            .iter()
            .map(|&it| it ^ usize::from(swaps && doubled(it)));
        Ok((
            send.reordered(&Vec::from_iter(crossed))?,
            recv.reordered(&straight)?,
        ))
    }
}

/// Tries the v or the w call on a ring of this process alone, once.
fn swaps_blocks(call: Movement) -> Result<bool> {
    static KNOWN: Mutex<[[Option<bool>; 2]; 2]> = Mutex::new([[None; 2]; 2]);
    let type_per_block = call.blocks == Blocks::Mixed;
    let known = &mut lock(&KNOWN)[usize::from(type_per_block)][usize::from(call.later)];
    if let Some(swaps) = *known {
        return Ok(swaps);
    }
    let alone = Comm::table().get(comm::SELF, "COMM_SELF")?;
    let ring = Comm::table().take(alone.create_cart(&[1], &[true], false)?)?;
    let byte = Datatype::basic(Basic::Byte)?;
    let shape = match type_per_block {
        true => Shape::mixed("counts", vec![1, 1], vec![0, 1], vec![byte; 2])?,
        false => Shape::consecutive("counts", vec![1, 1], byte)?,
    };
    let (mut sent, mut received) = ([1, 2], [0, 0]);
    // SAFETY: both arrays have the shape's two bytes, and outlive the wait below.
    let [out, into] =
        [&mut sent, &mut received].map(|it| unsafe { Data::new(it.as_mut_ptr(), &shape) });
    if let Some(mut request) = call.run(&ring, out, into)? {
        request.wait()?;
    }
    Ok(*known.insert(received == sent))
}
