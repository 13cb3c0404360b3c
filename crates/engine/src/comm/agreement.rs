//! The debugging check that all ranks are in the same blocking collective.

use crate::comm::Comm;
use abi::check;
use abi::constants::{CARTWHEEL_BYTE, PROC_NULL, ROOT};
use abi::ffi;
use errors::{Class, Result, failed};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// Descriptions travel as fixed-size text, so that the check itself always matches.
const TEXT_BYTES: usize = 256;

static ENABLED: AtomicBool = AtomicBool::new(false);
static EXPECTS_OVERLAP: AtomicBool = AtomicBool::new(false);

/// Notes that the program has `THREAD_MULTIPLE`. MPI's own level may be that without it.
pub(crate) fn expect_overlap() {
    EXPECTS_OVERLAP.store(true, Relaxed);
}

pub(crate) fn expects_overlap() -> bool {
    EXPECTS_OVERLAP.load(Relaxed)
}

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
pub(crate) fn check_rooted(comm: &Comm, call: &str, root: i32) -> Result<()> {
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

/// Fails on every rank if any has a complaint.
pub(crate) fn conclude(comm: &Comm, complaint: Option<String>) -> Result<()> {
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
    let _seated = comm
        .context
        .enter("the check before a collective", !comm.is_inter);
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
