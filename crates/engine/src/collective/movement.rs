//! What the collectives that move data, without combining it, have in common.

use crate::buffer::{Data, Message, OwnedShape, Shape, Side, Spacing};
use crate::comm::{Comm, agreement};
use crate::overrun;
use crate::overrun::board::{self, Sizes};
use crate::quirks::Quirk;
use crate::request::raw::Issued;
use crate::request::{Outcome, Transfer};
use abi::constants::{CARTWHEEL_BYTE, PROC_NULL, ROOT};
use abi::{check, ffi};
use codes::{Form, Overload};
use errors::{Result, ensure, out_of_line};
use handles::Ref;
use layout::array::Keeper;
use layout::buffer::Access;

/// What a rank does in a collective that has a root.
#[derive(Clone, Copy)]
pub(super) struct Role {
    /// It has the buffer with a block for every rank.
    pub is_root: bool,
    /// It has a block of its own.
    pub has_block: bool,
}

impl Role {
    #[inline(always)]
    pub fn of(comm: &Comm, root: i32) -> Result<Self> {
        if comm.is_inter && (root == ROOT || root == PROC_NULL) {
            return Ok(Self {
                is_root: root == ROOT,
                has_block: false,
            });
        }
        comm.check_root(root)?;
        Ok(Self {
            is_root: comm.is_own_rank(root),
            has_block: true,
        })
    }
}

/// What a rank that takes no part passes on an intercommunicator. Open MPI skips a call of count
/// 0, so it must have a count if the others do.
#[cold]
pub(super) fn idle_message(count: i64) -> Result<Message<'static>> {
    Ok(Message::placeholder(
        Shape::of_bytes(count.clamp(0, 1))?,
        Access::Read,
    ))
}

#[inline(always)]
pub(super) fn is_in_place(comm: &Comm, overload: Overload) -> Result<bool> {
    let in_place = overload == Overload::InPlace;
    ensure!(
        !(in_place && comm.is_inter),
        ARG,
        "the form with one buffer works in place, which an intercommunicator cannot"
    );
    Ok(in_place)
}

/// Who sends to whom.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    FromRoot(i32),
    ToRoot(i32),
    AmongAll,
    AmongNeighbors,
}

/// One call. On an intracommunicator, a side that is left out is in place.
#[derive(Clone, Copy)]
pub(super) struct Movement<'a> {
    pub comm: &'a Ref<Comm>,
    /// The name of the plain, blocking call in Java.
    pub name: &'static str,
    pub spacing: Spacing,
    pub flow: Flow,
}

/// A side's arguments, and its shape if this rank uses it.
pub(super) type Part<'a> = (Side<'a>, &'a Option<OwnedShape>);

impl<'a> Movement<'a> {
    /// Checks the buffers against their shapes, and runs the call.
    #[inline(always)]
    pub fn run(
        self,
        keeper: &dyn Keeper,
        [send, recv]: [Part<'a>; 2],
        form: Form,
        issue: impl Fn(&Comm, Data, Data, Form) -> Result<Issued> + 'static,
    ) -> Result<Outcome> {
        // MPI does not say how much arrived, so a copy has to start from what the buffer holds.
        let (send, recv) = (message(send, Access::Read)?, message(recv, Access::Update)?);
        self.run_messages(keeper, send, recv, form, issue)
    }

    #[inline(always)]
    pub fn run_messages(
        self,
        keeper: &dyn Keeper,
        send: Option<Message<'a>>,
        recv: Option<Message<'a>>,
        form: Form,
        issue: impl Fn(&Comm, Data, Data, Form) -> Result<Issued> + 'static,
    ) -> Result<Outcome> {
        if agreement::is_enabled() && form == Form::Blocking {
            out_of_line(move || {
                self.check_agreement(send.map(|it| it.shape), recv.map(|it| it.shape))
            })?;
        }
        let is_among_peers = !self.comm.is_inter && self.flow != Flow::AmongNeighbors;
        if is_among_peers && let (Some(send), Some(recv)) = (send, recv) {
            let own = self.comm.rank as usize;
            self.check_own_block(send.shape.bytes_for(own), recv.shape.bytes_for(own))?;
        }
        let misplaces = self.spacing != Spacing::Even
            && is_among_peers
            && self.comm.size == 1
            && Quirk::MisplacesLoneBlock.is_present();
        let mut transfer = Transfer::collective(self.comm, i64::MAX, send, recv);
        if overrun::is_possible() {
            let shapes = [send.map(|it| it.shape), recv.map(|it| it.shape)];
            transfer.forbids_direct_copies = !self.all_agree(shapes, form);
        }
        transfer.run(
            keeper,
            form,
            #[inline(always)]
            move |comm, mut send, mut recv, form| {
                if misplaces {
                    (send, recv) = (without_displacement(send), without_displacement(recv));
                }
                issue(comm, send, recv, form)
            },
        )
    }

    #[inline(always)]
    fn all_agree(self, [send, recv]: [Option<Shape>; 2], form: Form) -> bool {
        let (own, kind) = (
            self.comm.rank as usize,
            match self.flow {
                Flow::FromRoot(root) => (root as u64) << 2,
                Flow::ToRoot(root) => (root as u64) << 2 | 1,
                Flow::AmongAll => 2,
                Flow::AmongNeighbors => 3,
            },
        );
        let block = |side: Option<Shape>, peer| side.map_or(0, |it| it.bytes_for(peer));
        let bytes_with = |peer: usize| match self.flow {
            Flow::FromRoot(root) if peer == root as usize => [0, block(recv, peer)],
            Flow::FromRoot(_) => [block(send, peer), 0],
            Flow::ToRoot(root) if peer == root as usize => [block(send, peer), 0],
            Flow::ToRoot(_) => [0, block(recv, peer)],
            _ if send.is_none() => [block(recv, own), block(recv, peer)],
            _ => [block(send, peer), block(recv, peer)],
        };
        let sizes = match (self.spacing, send, recv) {
            (Spacing::Even, Some(_), Some(_)) if block(send, 0) != block(recv, 0) => Sizes::Same(0),
            (Spacing::Even, ..) => Sizes::Same(block(send.or(recv), 0)),
            _ if self.comm.is_inter || self.flow == Flow::AmongNeighbors => Sizes::Same(0),
            _ => Sizes::ByRank(bytes_with),
        };
        board::all_agree(self.comm, kind, sizes, form)
    }

    /// Compares the block that a rank sends itself with the room that it has for it.
    #[inline(always)]
    fn check_own_block(self, sent: i64, room: i64) -> Result<()> {
        ensure!(
            sent <= room,
            TRUNCATE,
            "this rank sends itself {sent} bytes, but its receive count leaves room for {room}"
        );
        ensure!(
            sent == room || self.spacing != Spacing::Even,
            COUNT,
            "sendcount gives {sent} bytes for each rank, but recvcount {room}; both count one rank's block"
        );
        Ok(())
    }

    /// Checks the call, the root, and that every rank expects as many bytes as it is sent.
    #[cold]
    #[inline(never)]
    fn check_agreement(self, send: Option<Shape>, recv: Option<Shape>) -> Result<()> {
        let comm = self.comm;
        let call = format!("{}{}", self.name, ["", "v", "w"][self.spacing as usize]);
        match self.flow {
            Flow::FromRoot(root) | Flow::ToRoot(root) => {
                agreement::check_rooted(comm, &call, root)?
            }
            _ => agreement::check_call(comm, &call)?,
        }
        let [mut expected, mut sent] = self.traffic(send, recv)?;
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
        agreement::conclude(comm, odd.map(complain))
    }

    /// The bytes that this rank expects from each peer, and those that it sends to each.
    fn traffic(self, send: Option<Shape>, recv: Option<Shape>) -> Result<[Vec<i64>; 2]> {
        let comm = self.comm;
        let everyone = || Vec::from_iter(0..comm.peers);
        let [sources, destinations] = match self.flow {
            Flow::FromRoot(root) => [vec![root], everyone()],
            Flow::ToRoot(root) => [everyone(), vec![root]],
            Flow::AmongNeighbors => comm.neighbors()?,
            Flow::AmongAll => [everyone(), everyone()],
        };
        let tally = |ranks: Vec<i32>, shape: Option<Shape>| {
            let mut bytes = vec![0; comm.peers as usize];
            for (block, rank) in ranks.into_iter().enumerate().filter(|it| it.1 >= 0) {
                bytes[rank as usize] += shape.map_or(0, |shape| shape.bytes_for(block));
            }
            bytes
        };
        let expected = tally(sources, recv);
        let sent = match (send, recv, self.flow) {
            // An all-gather in place.
            (None, Some(_), Flow::AmongAll) => vec![expected[comm.rank as usize]; expected.len()],
            _ => tally(destinations, send),
        };
        Ok([expected, sent])
    }
}

#[inline(always)]
fn message<'a>((side, shape): Part<'a>, access: Access) -> Result<Option<Message<'a>>> {
    match shape {
        Some(shape) => Message::new(side.buffer(), shape.borrow(), access).map(Some),
        None => Ok(None),
    }
}

/// Moves the displacement of a lone block into its address.
#[inline(always)]
fn without_displacement(mut data: Data) -> Data {
    static ZERO: i32 = 0;
    if let Some(blocks) = data.shape.and_then(|it| it.blocks) {
        data.address = data.address.wrapping_offset(blocks.offsets[0] as isize);
        data.displacements = &ZERO;
    }
    data
}
