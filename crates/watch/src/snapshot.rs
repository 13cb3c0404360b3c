//! What a rank that has waited long tells of itself.

use nanoserde::{DeBin, SerBin};

/// The other end of a message. `None` is a wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerBin, DeBin)]
pub struct Address {
    pub context: u64,
    pub peer: Option<u32>,
    pub tag: Option<i32>,
}

/// Something that would end a wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerBin, DeBin)]
pub enum Need {
    Message(Address),
    /// A receive for a message that this rank is sending.
    Receiver(Address),
    /// The other members, in the collective with this index.
    Collective {
        context: u64,
        index: u64,
        /// Whether it cannot end before every member has entered it.
        synchronises: bool,
        /// Whether it has taken longer than moving its data would.
        is_overdue: bool,
    },
    /// One neighbour, in the round of an exchange with this index.
    Round {
        context: u64,
        index: u64,
        peer: u32,
    },
    /// Something that may come at any time, for all that is known.
    Unknown,
}

/// How far a rank has got in the collectives of one communicator, window or exchange.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, SerBin, DeBin)]
pub struct Standing {
    pub context: u64,
    pub members: u32,
    pub count: u64,
    /// Of all its calls, apart from their types.
    pub digest: u64,
    /// Adds up to 0 over the members if each has expected what it was sent.
    pub balance: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, SerBin, DeBin)]
pub struct Snapshot {
    /// Differs for any other wait, or set of waiting threads.
    pub serial: u64,
    /// Any one of them would let the rank go on. A rank that has ended has none.
    pub needs: Vec<Need>,
    /// Those that could still take a message, waited for or not.
    pub receives: Vec<Address>,
    /// Whether it is also receiving a message that a probe has matched.
    pub has_matched_receive: bool,
    pub standings: Vec<Standing>,
}
