//! The debugging check that all ranks are in the same blocking collective, with matching sizes.

use super::check;
use super::collective::{Movement, Pattern};
use super::comm::Comm;
use super::constants::{CARTWHEEL_BYTE, PROC_NULL, ROOT};
use super::reduction::Pattern as Reduction;
use super::shape::Shape;
use crate::error::{Class, Result, failed};
use mpi::ffi;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// Descriptions travel as fixed-size text, so that the check itself always matches.
const TEXT_BYTES: usize = 256;

static ENABLED: AtomicBool = AtomicBool::new(false);

pub fn enable() {
    ENABLED.store(true, Relaxed);
}

#[inline]
pub fn is_enabled() -> bool {
    ENABLED.load(Relaxed)
}

/// If the check is on, fails on every rank unless all give the same description of their call.
/// An empty one agrees with any.
pub fn check_call(comm: &Comm, call: &str) -> Result<()> {
    if !is_enabled() {
        return Ok(());
    }
    let calls = all_gather(comm, call)?;
    let call = decode(&encode(call));
    let differs = |other: &String| *other != call && !other.is_empty() && !call.is_empty();
    let odd = calls.iter().position(differs);
    let (rank, side) = (comm.rank, if comm.is_inter { "remote " } else { "" });
    let complain = |odd| {
        format!(
            "rank {rank} is in {call}, but {side}rank {odd} is in {}",
            calls[odd]
        )
    };
    conclude(comm, odd.map(complain))
}

/// As `check_call`, for a call with a root, which the two sides of an intercommunicator spell
/// differently.
fn check_rooted(comm: &Comm, call: &str, root: i32) -> Result<()> {
    if !comm.is_inter {
        return check_call(comm, &format!("{call} with root {root}"));
    }
    check_call(comm, call)?;
    let roots = all_gather(comm, &root.to_string())?;
    let expected = |peer: usize| match root {
        ROOT => Some(comm.rank),
        PROC_NULL => None,
        _ if peer == root as usize => Some(ROOT),
        _ => Some(PROC_NULL),
    };
    let differs = |peer: &usize| match expected(*peer) {
        Some(root) => roots[*peer] != root.to_string(),
        None => roots[*peer].starts_with('-') || roots[*peer] == comm.rank.to_string(),
    };
    let complain = |peer| {
        format!(
            "rank {} and remote rank {peer} disagree on the root",
            comm.rank
        )
    };
    conclude(comm, (0..roots.len()).find(differs).map(complain))
}

/// Checks the call and the root, and then the `details` of the ranks that take part.
pub fn check_reduction(comm: &Comm, pattern: Reduction, details: Option<&str>) -> Result<()> {
    let call = match pattern {
        Reduction::Reduce(_) => "reduce",
        Reduction::AllReduce => "allReduce",
        Reduction::Scan => "scan",
        Reduction::ExScan => "exScan",
        Reduction::ReduceScatterBlock(_) => "reduceScatterBlock",
        Reduction::ReduceScatter => "reduceScatter",
    };
    match pattern {
        Reduction::Reduce(root) => check_rooted(comm, call, root)?,
        _ => check_call(comm, call)?,
    }
    let described = details.map(|details| format!("{call} with {details}"));
    check_call(comm, &described.unwrap_or_default())
}

/// Checks the call, the root, and that every rank expects as many bytes as it is sent.
pub fn check_movement(
    comm: &Comm,
    movement: &Movement,
    send: Option<&Shape>,
    recv: Option<&Shape>,
) -> Result<()> {
    let call = movement.name();
    match movement.pattern {
        Pattern::Bcast(root) | Pattern::Gather(root) | Pattern::Scatter(root) => {
            check_rooted(comm, &call, root)?
        }
        _ => check_call(comm, &call)?,
    }
    let [mut expected, mut sent] = traffic(comm, movement.pattern, send, recv)?;
    if !comm.is_inter && (send.is_none() || recv.is_none()) {
        expected[comm.rank as usize] = 0;
        sent[comm.rank as usize] = 0;
    }
    let mut coming = vec![0_i64; sent.len()];
    let (out, into, byte) = (
        sent.as_ptr().cast(),
        coming.as_mut_ptr().cast(),
        CARTWHEEL_BYTE,
    );
    // SAFETY: the communicator is live, and both arrays have 8 bytes for every peer.
    check(unsafe { ffi::MPI_Alltoall(out, 8, byte, into, 8, byte, comm.raw) })?;
    let complain = |peer: usize| {
        let (rank, expected, coming) = (comm.rank, expected[peer], coming[peer]);
        format!(
            "in {call}, rank {rank} expects {expected} bytes from rank {peer}, which sends {coming}"
        )
    };
    let odd = (0..coming.len()).find(|&peer| coming[peer] != expected[peer]);
    conclude(comm, odd.map(complain))
}

/// The bytes that this rank expects from each peer, and those that it sends to each.
fn traffic(
    comm: &Comm,
    pattern: Pattern,
    send: Option<&Shape>,
    recv: Option<&Shape>,
) -> Result<[Vec<i64>; 2]> {
    let everyone = || Vec::from_iter(0..comm.peers);
    let [sources, destinations] = match pattern {
        Pattern::Bcast(root) | Pattern::Scatter(root) => [vec![root], everyone()],
        Pattern::Gather(root) => [everyone(), vec![root]],
        Pattern::NeighborAllGather | Pattern::NeighborAllToAll => comm.neighbors()?,
        _ => [everyone(), everyone()],
    };
    let tally = |ranks: Vec<i32>, shape: Option<&Shape>| {
        let mut bytes = vec![0; comm.peers as usize];
        for (block, rank) in ranks.into_iter().enumerate().filter(|it| it.1 >= 0) {
            bytes[rank as usize] += shape.map_or(0, |shape| shape.bytes_for(block));
        }
        bytes
    };
    let expected = tally(sources, recv);
    let sent = match send {
        None if pattern == Pattern::AllGather => vec![expected[comm.rank as usize]; expected.len()],
        _ => tally(destinations, send),
    };
    Ok([expected, sent])
}

/// Fails on every rank if any has a complaint.
fn conclude(comm: &Comm, complaint: Option<String>) -> Result<()> {
    let mut complaint = complaint;
    // On an intercommunicator a rank hears the other group, and its own only as an echo.
    for _ in 0..=usize::from(comm.is_inter) {
        let heard = all_gather(comm, complaint.as_deref().unwrap_or_default())?;
        complaint = complaint.or(heard.into_iter().find(|text| !text.is_empty()));
    }
    complaint.map_or(Ok(()), |it| Err(failed(Class::NOT_SAME, it)))
}

fn all_gather(comm: &Comm, text: &str) -> Result<Vec<String>> {
    let (own, len, byte) = (encode(text), TEXT_BYTES as i32, CARTWHEEL_BYTE);
    let mut all = vec![0_u8; TEXT_BYTES * comm.peers as usize];
    let (out, into) = (own.as_ptr().cast(), all.as_mut_ptr().cast());
    // SAFETY: the communicator is live, and there is room for every peer's text.
    check(unsafe { ffi::MPI_Allgather(out, len, byte, into, len, byte, comm.raw) })?;
    Ok(all.chunks(TEXT_BYTES).map(decode).collect())
}

/// A text that is too long ends in a digest of the whole, so that texts still differ.
fn encode(text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    if bytes.len() > TEXT_BYTES {
        let mut digest = std::hash::DefaultHasher::new();
        std::hash::Hash::hash(text, &mut digest);
        let tail = format!("... #{:016x}", std::hash::Hasher::finish(&digest));
        bytes.splice(TEXT_BYTES - tail.len().., tail.into_bytes());
    }
    bytes.resize(TEXT_BYTES, 0);
    bytes
}

fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_end_matches('\0').into()
}
