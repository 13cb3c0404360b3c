//! Graph and distributed graph topologies.

use super::topology::{Edges, Topology, neighbors_in};
use crate::comm::Comm;
use crate::info::Hints;
use abi::ffi;
use abi::output;
use errors::{Result, ensure, refuse};

impl Edges {
    fn check(&self, comm: &Comm, name: &str) -> Result<()> {
        check_ranks(comm, name, &self.ranks)?;
        for (index, _) in self.ranks.iter().enumerate() {
            let weight = self.weights.as_ref().map_or(0, |weights| weights[index]);
            ensure!(
                weight >= 0,
                ARG,
                "the weight of {name}[{index}] is negative: {weight}"
            );
        }
        Ok(())
    }

    fn degree(&self) -> i32 {
        self.ranks.len() as i32
    }

    fn raw_weights(&self) -> *const i32 {
        match &self.weights {
            Some(weights) => weights.as_ptr(),
            // SAFETY: the function only returns a constant.
            None => unsafe { ffi::RSMPI_UNWEIGHTED() },
        }
    }
}

fn check_ranks(comm: &Comm, name: &str, ranks: &[i32]) -> Result<()> {
    match ranks.iter().position(|it| !(0..comm.size).contains(it)) {
        Some(index) => comm.check_peer(&format!("{name}[{index}] ="), ranks[index]),
        None => Ok(()),
    }
}

impl Comm {
    fn check_graph(&self, index: &[i32], edges: &[i32]) -> Result<i32> {
        let (nodes, size) = (index.len() as i32, self.size);
        ensure!(
            nodes <= size,
            ARG,
            "the graph of {nodes} nodes is larger than this communicator of {size}"
        );
        let mut used = 0;
        for (node, &end) in index.iter().enumerate() {
            ensure!(
                end >= used,
                ARG,
                "index[{node}] is {end}, below the {used} before it"
            );
            used = end;
        }
        let Some(edges) = edges.get(..used as usize) else {
            refuse!(
                ARG,
                "edges has {} entries, but index needs {used}",
                edges.len()
            );
        };
        if let Some(at) = edges.iter().position(|it| !(0..nodes).contains(it)) {
            refuse!(
                RANK,
                "edges[{at}] = {} is not one of the {nodes} nodes",
                edges[at]
            );
        }
        Ok(nodes)
    }

    pub fn create_graph(&self, index: &[i32], edges: &[i32], reorder: bool) -> Result<i64> {
        let nodes = self.check_graph(index, edges)?;
        // SAFETY: the communicator is live, and the index stays within the edges.
        self.construct("createGraph", |it| unsafe {
            ffi::MPI_Graph_create(
                self.raw,
                nodes,
                index.as_ptr(),
                edges.as_ptr(),
                reorder.into(),
                it,
            )
        })
    }

    pub fn graph_map(&self, index: &[i32], edges: &[i32]) -> Result<i32> {
        let nodes = self.check_graph(index, edges)?;
        ensure!(nodes > 0, ARG, "index is empty");
        // SAFETY: the communicator is live, and the index stays within the edges.
        unsafe {
            output(|it| ffi::MPI_Graph_map(self.raw, nodes, index.as_ptr(), edges.as_ptr(), it))
        }
    }

    pub fn graph_neighbors(&self, rank: i32) -> Result<Vec<i32>> {
        ensure!(
            matches!(self.topology, Topology::Graph(_)),
            TOPOLOGY,
            "the graph is distributed; use getDistGraphNeighbors"
        );
        self.check_peer("rank", rank)?;
        neighbors_in(self.raw, rank)
    }

    /// The incoming and the outgoing edges.
    pub fn dist_graph_edges(&self) -> Result<&[Edges; 2]> {
        match &self.topology {
            Topology::DistGraph(edges) => Ok(edges),
            _ => refuse!(TOPOLOGY, "the graph is not distributed; use getNeighbors"),
        }
    }

    /// `degrees` has an entry for each source, and they add up to the number of edges.
    pub fn create_dist_graph(
        &self,
        (sources, degrees): (&[i32], &[i32]),
        to: &Edges,
        info: &Hints,
        reorder: bool,
    ) -> Result<i64> {
        check_ranks(self, "sources", sources)?;
        to.check(self, "destinations")?;
        assert!(degrees.len() == sources.len() && degrees.iter().sum::<i32>() == to.degree());
        // SAFETY: the communicator and the info are live, and the lengths have been checked.
        self.construct("createDistGraph", |it| unsafe {
            ffi::MPI_Dist_graph_create(
                self.raw,
                sources.len() as i32,
                sources.as_ptr(),
                degrees.as_ptr(),
                to.ranks.as_ptr(),
                to.raw_weights(),
                info.raw(),
                reorder.into(),
                it,
            )
        })
    }

    pub fn create_dist_graph_adjacent(
        &self,
        [from, to]: &[Edges; 2],
        info: &Hints,
        reorder: bool,
    ) -> Result<i64> {
        from.check(self, "sources")?;
        to.check(self, "destinations")?;
        // SAFETY: the communicator and the info are live, and each edge has a weight or none has.
        self.construct("createDistGraphAdjacent", |it| unsafe {
            ffi::MPI_Dist_graph_create_adjacent(
                self.raw,
                from.degree(),
                from.ranks.as_ptr(),
                from.raw_weights(),
                to.degree(),
                to.ranks.as_ptr(),
                to.raw_weights(),
                info.raw(),
                reorder.into(),
                it,
            )
        })
    }
}

impl Comm {
    /// How many blocks a neighbour collective receives, and how many it sends.
    #[inline]
    pub(crate) fn degrees(&self) -> Result<[i32; 2]> {
        let degrees = match &self.topology {
            Topology::None => refuse!(TOPOLOGY, "the communicator has no topology"),
            Topology::Cart(cart) => [2 * cart.axes.len(); 2],
            Topology::Graph(ranks) => [ranks.len(); 2],
            Topology::DistGraph([from, to]) => [from.ranks.len(), to.ranks.len()],
        };
        Ok(degrees.map(|it| it as i32))
    }

    /// The ranks that a neighbour collective receives from, and those it sends to.
    pub(crate) fn neighbors(&self) -> Result<[Vec<i32>; 2]> {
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
}
