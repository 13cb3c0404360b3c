//! What the monitors send each other.

use crate::history::History;
use crate::ledger::{Counts, Statement};
use crate::snapshot::Snapshot;
use nanoserde::{DeBin, SerBin};

/// In a `Query`, the sum over all ranks.
pub const EVERYONE: u32 = u32::MAX;

/// What a leader wants to know from a rank that seems stuck.
#[derive(Clone, Debug, Default, SerBin, DeBin)]
pub struct Query {
    pub round: u64,
    /// Of the snapshot that must still hold.
    pub digest: u64,
    pub sent_to: Vec<u32>,
    pub received_from: Vec<u32>,
    pub histories: Vec<u64>,
}

/// The reply of a rank that is still in the same wait, and has no thread that could end it.
#[derive(Clone, Debug, Default, SerBin, DeBin)]
pub struct Facts {
    /// Such as "in Comm.recv(source 1, tag 5) at Ring.java:14".
    pub place: String,
    pub sent: Vec<(u32, Counts)>,
    pub received: Vec<(u32, Counts)>,
    pub histories: Vec<History>,
}

#[derive(Clone, Debug, SerBin, DeBin)]
pub enum Letter {
    /// Names the one rank that may speak of a long wait.
    Ask(Option<u32>),
    Answer(Snapshot),
    Confirm(Query),
    Confirmed(u64, Option<Facts>),
    /// Follows a rank's messages to a peer, and so shows that they have got there.
    Ping(u64),
    Pong(u64),
    /// At the end of the job: what the sender has sent to the receiver.
    Statement(Statement),
    /// At the end of the job, to rank 0: a rank's journals, and what it has found by itself.
    Findings(Vec<History>, Vec<String>),
}

impl Letter {
    pub fn encode(&self) -> Vec<u8> {
        self.serialize_bin()
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        Self::deserialize_bin(bytes).ok()
    }
}
