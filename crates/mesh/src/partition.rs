//! Calls METIS on a checked graph. `metis_guard.c` keeps it from signals, `rand()` and printing.

use crate::graph::CheckedGraph;
use crate::polish::{Balance, polish};
use codes::PartitionMethod as Method;
use errors::{Result, ensure, filled, refuse};
use metis::option::{ObjType, Seed};
use std::ffi::c_int;

/// METIS computes 30 times the number of parts in 32 bits.
const MOST_PARTS: usize = i32::MAX as usize / 30;

unsafe extern "C" {
    safe fn cartwheel_metis_ran_out_of_memory() -> c_int;
}

pub struct Goal<'a> {
    pub method: Method,
    pub seed: i32,
    pub balance: Balance<'a>,
}

/// The part of each vertex.
pub fn partition(graph: &CheckedGraph, goal: &Goal) -> Result<Vec<i32>> {
    let (parts, weights) = (goal.balance.parts, graph.weight_count);
    let most = graph.vertex_count().min(MOST_PARTS / weights);
    ensure!(
        (2..=most).contains(&parts),
        ARG,
        "METIS takes 2 to {most} parts for this graph, not {parts}"
    );
    let mut imbalances = filled(0.0, weights)?;
    for (which, imbalance) in imbalances.iter_mut().enumerate() {
        *imbalance = goal.balance.imbalances[which].min(largest_imbalance(graph, which));
    }
    let mut fractions = filled(0.0, goal.balance.fractions.len() * weights)?;
    for (of_part, &fraction) in fractions.chunks_mut(weights).zip(goal.balance.fractions) {
        of_part.fill(fraction);
    }
    let mut call = metis::Graph::new(
        weights as i32,
        parts as i32,
        &graph.offsets,
        &graph.neighbors,
    )
    .expect("the graph and the parts have been checked")
    .set_ubvec(&imbalances)
    .set_option(Seed(goal.seed));
    if !graph.edge_weights.is_empty() {
        call = call.set_adjwgt(&graph.edge_weights);
    }
    if !graph.vertex_weights.is_empty() {
        call = call.set_vwgt(&graph.vertex_weights);
    }
    if !graph.vertex_sizes.is_empty() {
        call = call.set_vsize(&graph.vertex_sizes);
    }
    if !fractions.is_empty() {
        call = call.set_tpwgts(&fractions);
    }
    let mut part_of = filled(0, graph.vertex_count())?;
    let outcome = match goal.method {
        Method::LeastCut => call.part_kway(&mut part_of),
        Method::LeastVolume => call.set_option(ObjType::Vol).part_kway(&mut part_of),
        Method::Bisection => call.part_recursive(&mut part_of),
    };
    let out_of_memory = cartwheel_metis_ran_out_of_memory() != 0;
    match outcome {
        Ok(_) if goal.method == Method::LeastVolume => Ok(part_of),
        Ok(_) => polish(graph, &goal.balance, &mut part_of).map(|()| part_of),
        Err(metis::Error::Input) => refuse!(
            ARG,
            "METIS refused its input: in single precision, the sizes of {parts} parts do not add up to 1"
        ),
        Err(metis::Error::Other) if !out_of_memory => refuse!(INTERN, "METIS failed"),
        Err(_) => refuse!(NO_MEM, "METIS ran out of memory"),
    }
}

/// METIS multiplies the total weight by up to `imbalance^(1 / ln 2)`, in 32 bits. A stricter
/// imbalance than the caller's still meets the caller's.
fn largest_imbalance(graph: &CheckedGraph, which: usize) -> f32 {
    let total = graph.total_weight(which);
    (i32::MAX as f32 / total as f32).powf(0.69)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::tests::ring;
    use errors::Class;

    const QUARTERS: Goal = Goal {
        method: Method::LeastCut,
        seed: 7,
        balance: Balance {
            parts: 4,
            imbalances: &[1.03],
            fractions: &[],
        },
    };

    #[test]
    fn an_input_error_of_metis_is_told_apart_and_does_no_harm() {
        let before = partition(&ring(400), &QUARTERS).unwrap();
        let more_than_all = Goal {
            balance: Balance {
                fractions: &[0.5; 4],
                ..QUARTERS.balance
            },
            ..QUARTERS
        };
        let refused = partition(&ring(400), &more_than_all);
        assert_eq!(refused.unwrap_err().class(), Class::ARG);
        assert_eq!(partition(&ring(400), &QUARTERS).unwrap(), before);
    }

    #[test]
    fn the_rand_of_the_process_is_left_alone() {
        // The linker sends this library's own `rand` to the guard; `random` shares libc's state.
        unsafe extern "C" {
            safe fn srandom(seed: std::ffi::c_uint);
            safe fn random() -> std::ffi::c_long;
        }
        srandom(1);
        let expected = random();
        srandom(1);
        partition(&ring(400), &QUARTERS).unwrap();
        assert_eq!(random(), expected);
    }

    #[test]
    fn more_parts_than_vertices_never_reach_metis() {
        let refused = partition(&ring(3), &QUARTERS);
        assert!(refused.unwrap_err().to_string().contains("2 to 3 parts"));
    }
}
