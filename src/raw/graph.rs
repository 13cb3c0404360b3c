//! Graph and distributed graph topologies.

use super::comm::Comm;
use super::info::Hints;
use super::neighbors::Topology;
use super::{check, output};
use crate::error::{Result, ensure, refuse};
use mpi::ffi;

/// The ranks at the far ends of some edges, with a weight for each or for none.
#[derive(Clone)]
pub struct Edges {
    pub ranks: Vec<i32>,
    pub weights: Option<Vec<i32>>,
}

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

pub(super) fn neighbors_in(raw: ffi::MPI_Comm, rank: i32) -> Result<Vec<i32>> {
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
pub(super) fn edges_in(raw: ffi::MPI_Comm) -> Result<[Edges; 2]> {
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
