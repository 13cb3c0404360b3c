//! Everything that METIS assumes of a graph and does not check.

use super::{Graph, Origin};
use errors::{Result, ensure, filled, refuse};

/// The most vertices, edges or total weight. METIS computes up to four times these in 32 bits.
const LIMIT: i64 = 500_000_000;

pub fn all(graph: &Graph, origin: Option<Origin>) -> Result<()> {
    let checker = Checker { graph, origin };
    checker.offsets()?;
    checker.lengths()?;
    checker.edges()?;
    checker.symmetry()?;
    checker.vertex_weights()?;
    checker.vertex_sizes()
}

struct Checker<'a> {
    graph: &'a Graph,
    origin: Option<Origin<'a>>,
}

impl Checker<'_> {
    fn number(&self, vertex: i32) -> i64 {
        i64::from(vertex) + i64::from(self.origin.is_some())
    }

    #[cold]
    fn blame(&self, index: usize, fault: std::fmt::Arguments) -> Result<()> {
        let vertex = self.number(index as i32);
        match self.origin {
            Some(Origin { file, lines }) => refuse!(
                ARG,
                "{file}, line {}: vertex {vertex} {fault}",
                lines[index]
            ),
            None => refuse!(ARG, "vertex {vertex} {fault}"),
        }
    }

    fn past_limit(&self, vertex: usize, what: &str) -> Result<()> {
        self.blame(
            vertex,
            format_args!("takes {what} past METIS's limit of {LIMIT}"),
        )
    }

    fn offsets(&self) -> Result<()> {
        let Graph {
            offsets, neighbors, ..
        } = self.graph;
        let length = neighbors.len();
        ensure!(
            offsets.first() == Some(&0),
            ARG,
            "offsets must start with 0, and have one more entry for each vertex"
        );
        if self.graph.vertex_count() as i64 > LIMIT {
            return self.past_limit(LIMIT as usize, "the number of vertices");
        }
        for (vertex, pair) in offsets.windows(2).enumerate() {
            let (start, end) = (pair[0], pair[1]);
            if i64::from(end) > 2 * LIMIT {
                return self.past_limit(vertex, "the number of edges");
            }
            if end < start || end as usize > length {
                return self.blame(
                    vertex,
                    format_args!("has offsets {start} to {end}, in {length} neighbors"),
                );
            }
        }
        let end = offsets[offsets.len() - 1];
        ensure!(
            end as usize == length,
            ARG,
            "the offsets end at {end}, but neighbors has {length} entries"
        );
        Ok(())
    }

    fn lengths(&self) -> Result<()> {
        let graph = self.graph;
        let vertices = graph.vertex_count();
        let fits = |values: &[i32], wanted| values.is_empty() || values.len() == wanted;
        let weights_fit = match graph.weight_count {
            0 => false,
            1 => fits(&graph.vertex_weights, vertices),
            count => vertices.checked_mul(count) == Some(graph.vertex_weights.len()),
        };
        let others_fit =
            fits(&graph.edge_weights, graph.neighbors.len()) && fits(&graph.vertex_sizes, vertices);
        ensure!(
            weights_fit && others_fit,
            ARG,
            "the weights and sizes are not as many as the vertices and edges need"
        );
        Ok(())
    }

    fn edges(&self) -> Result<()> {
        let graph = self.graph;
        let vertices = graph.vertex_count();
        let mut total = 0;
        for vertex in 0..vertices {
            for edge in graph.edges_of(vertex) {
                let (neighbor, weight) = (graph.neighbors[edge], graph.edge_weight(edge));
                let other = self.number(neighbor);
                if neighbor as usize >= vertices {
                    let (first, last) = (self.number(0), self.number(vertices as i32 - 1));
                    return self.blame(
                        vertex,
                        format_args!("lists {other}, but the vertices are {first} to {last}"),
                    );
                }
                if neighbor as usize == vertex {
                    return self.blame(vertex, format_args!("lists itself (a self loop)"));
                }
                if weight < 1 {
                    return self.blame(
                        vertex,
                        format_args!("gives its edge to {other} weight {weight}; the least is 1"),
                    );
                }
                total += i64::from(weight) * i64::from(neighbor as usize > vertex);
            }
            if total > LIMIT {
                return self.past_limit(vertex, "the total edge weight");
            }
        }
        Ok(())
    }

    /// For each vertex, the vertices that list it and the weights that they give those edges.
    fn transposed(&self) -> Result<Graph> {
        let graph = self.graph;
        // Shifted by one: each entry counts up from a row's start to its end as the row fills.
        let mut offsets = filled(0, graph.vertex_count() + 2)?;
        for &neighbor in &graph.neighbors {
            offsets[neighbor as usize + 2] += 1;
        }
        for row in 1..offsets.len() {
            offsets[row] += offsets[row - 1];
        }
        let mut neighbors = filled(0, graph.neighbors.len())?;
        let mut edge_weights = filled(0, graph.edge_weights.len())?;
        for vertex in 0..graph.vertex_count() {
            for edge in graph.edges_of(vertex) {
                let next = &mut offsets[graph.neighbors[edge] as usize + 1];
                neighbors[*next as usize] = vertex as i32;
                if let Some(weight) = edge_weights.get_mut(*next as usize) {
                    *weight = graph.edge_weights[edge];
                }
                *next += 1;
            }
        }
        offsets.pop();
        Ok(Graph {
            offsets,
            neighbors,
            edge_weights,
            ..Graph::default()
        })
    }

    fn symmetry(&self) -> Result<()> {
        let graph = self.graph;
        let transposed = self.transposed()?;
        let mut latest_edge_to = filled(u32::MAX, graph.vertex_count())?;
        for vertex in 0..graph.vertex_count() {
            let edges = graph.edges_of(vertex);
            for edge in edges.clone() {
                let neighbor = graph.neighbors[edge];
                let latest = std::mem::replace(&mut latest_edge_to[neighbor as usize], edge as u32);
                if edges.contains(&(latest as usize)) {
                    let other = self.number(neighbor);
                    return self.blame(vertex, format_args!("lists {other} twice"));
                }
            }
            let this = self.number(vertex as i32);
            for incoming in transposed.edges_of(vertex) {
                let lister = transposed.neighbors[incoming];
                let back = latest_edge_to[lister as usize] as usize;
                let other = self.number(lister);
                if !edges.contains(&back) {
                    return self.blame(
                        lister as usize,
                        format_args!("lists {this}, but vertex {this} does not list {other}"),
                    );
                }
                let (theirs, ours) = (transposed.edge_weight(incoming), graph.edge_weight(back));
                if theirs != ours {
                    return self.blame(
                        vertex,
                        format_args!(
                            "gives its edge to {other} weight {ours}, \
                             but vertex {other} gives it {theirs}"
                        ),
                    );
                }
            }
        }
        Ok(())
    }

    fn vertex_weights(&self) -> Result<()> {
        let (weights, count) = (&self.graph.vertex_weights, self.graph.weight_count);
        if weights.len() as i64 > LIMIT {
            return self.past_limit(LIMIT as usize / count, "the number of vertex weights");
        }
        for which in 0..count.min(weights.len()) {
            let mut total = 0;
            for (vertex, &weight) in weights[which..].iter().step_by(count).enumerate() {
                if weight < 0 {
                    return self.blame(vertex, format_args!("has the negative weight {weight}"));
                }
                total += i64::from(weight);
                if total > LIMIT {
                    return self.past_limit(vertex, "the total vertex weight");
                }
            }
            if total == 0 {
                let which = self.number(which as i32);
                return self.blame(
                    0,
                    format_args!(
                        "and every other have 0 as weight {which}, which leaves nothing to balance"
                    ),
                );
            }
        }
        Ok(())
    }

    fn vertex_sizes(&self) -> Result<()> {
        let mut volume = 0;
        for (vertex, &size) in self.graph.vertex_sizes.iter().enumerate() {
            if size < 0 {
                return self.blame(vertex, format_args!("has the negative size {size}"));
            }
            volume += i64::from(size) * self.graph.edges_of(vertex).len().max(1) as i64;
            if volume > 2 * LIMIT {
                return self.past_limit(vertex, "half the sum of size times degree");
            }
        }
        Ok(())
    }
}
