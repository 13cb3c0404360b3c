//! What the collectives that move data, without combining it, have in common.

use super::large;
use super::plan::Caller;
use crate::buffer::{Data, Message, OwnedShape, Shape, Side, Spacing};
use crate::comm::{Comm, agreement};
use crate::quirks::Quirk;
use crate::request::raw::Issued;
use crate::request::{Outcome, Transfer};
use abi::constants::{CARTWHEEL_BYTE, PROC_NULL, ROOT};
use abi::{check, ffi};
use codes::{Element, Form, Overload};
use errors::{Result, ensure, out_of_line};
use handles::Ref;
use layout::buffer::Access;
use watch::journal::{Name, Signature};
use watch::mix;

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
    pub name: &'static Name,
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
        caller: Caller,
        [send, recv]: [Part<'a>; 2],
        form: Form,
        issue: impl Fn(&Comm, Data, Data, Form) -> Result<Issued> + Copy + 'static,
    ) -> Result<Outcome> {
        let has_long_counts = send.0.has_long_counts() || recv.0.has_long_counts();
        self.run_messages(
            caller,
            messages([send, recv])?,
            has_long_counts,
            form,
            issue,
        )
    }

    #[inline(always)]
    pub fn run_messages(
        self,
        caller: Caller,
        [send, recv]: [Option<Message<'a>>; 2],
        has_long_counts: bool,
        form: Form,
        issue: impl Fn(&Comm, Data, Data, Form) -> Result<Issued> + Copy + 'static,
    ) -> Result<Outcome> {
        let becomes_w = has_long_counts && !large::has_native_calls();
        if agreement::is_enabled() && form == Form::Blocking {
            out_of_line(move || {
                self.check_agreement(send.map(|it| it.shape), recv.map(|it| it.shape), becomes_w)
            })?;
        }
        let is_among_peers = !self.comm.is_inter && self.flow != Flow::AmongNeighbors;
        if is_among_peers && let (Some(send), Some(recv)) = (send, recv) {
            let own = self.comm.rank as usize;
            self.check_own_block(send.shape.bytes_for(own), recv.shape.bytes_for(own))?;
            check_own_types(send.shape, recv.shape, own)?;
        }
        let misplaces = self.spacing != Spacing::Even
            && is_among_peers
            && self.comm.size == 1
            && Quirk::MisplacesLoneBlock.is_present();
        let mut signature =
            self.signature([send.map(|it| it.shape), recv.map(|it| it.shape)], form);
        if becomes_w {
            signature.suffix = b'V';
        }
        let written = (i64::MAX, self.fills(send.is_some()));
        let transfer = Transfer::collective(self.comm, &signature, written, send, recv);
        let is_large = |side: Option<Message>| side.is_some_and(|it| it.shape.is_large());
        if becomes_w || is_large(send) || is_large(recv) {
            let call = large::Call {
                flow: self.flow,
                spacing: self.spacing,
                becomes_w,
                misplaces,
            };
            return out_of_line(move || call.run(caller.keeper, transfer, form, Box::new(issue)));
        }
        caller.run(
            transfer,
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

    /// Whether every block of the receive is written and none read, if the ranks agree on the sizes.
    #[inline(always)]
    fn fills(self, sends: bool) -> bool {
        let has_all_sources = |[sources, _]: &[Vec<i32>; 2]| !sources.contains(&PROC_NULL);
        self.spacing == Spacing::Even
            && match self.flow {
                Flow::FromRoot(_) => true,
                Flow::ToRoot(_) | Flow::AmongAll => sends,
                Flow::AmongNeighbors => {
                    self.comm.known_neighbors.get().is_some_and(has_all_sources)
                }
            }
    }

    #[inline(always)]
    fn signature(self, [send, recv]: [Option<Shape>; 2], form: Form) -> Signature {
        let (comm, mut it) = (self.comm, Signature::new(self.name, form));
        it.suffix = [0, b'v', b'w'][self.spacing as usize];
        let is_among_peers = !comm.is_inter && self.flow != Flow::AmongNeighbors;
        if is_among_peers {
            if let Flow::FromRoot(root) | Flow::ToRoot(root) = self.flow {
                it.root = root;
            }
            let element =
                |side: Option<Shape>| side.filter(|it| it.bytes != 0).map(|it| it.datatype.base);
            // Where every pair of ranks has a count of its own, it may have a type of its own too.
            it.element = match (element(send), element(recv)) {
                _ if self.flow == Flow::AmongAll && send.is_some_and(|it| it.blocks.is_some()) => {
                    Element::Byte
                }
                (Some(sent), Some(received)) if sent != received => Element::Byte,
                (sent, received) => sent.or(received).unwrap_or(Element::Byte),
            };
        }
        if is_among_peers && self.spacing == Spacing::Even {
            it.bytes = send.or(recv).map_or(0, |it| it.bytes_for(0));
            it.largest = it.bytes;
            let needs_all = self.flow == Flow::AmongAll || self.flow == Flow::ToRoot(comm.rank);
            it.synchronises = needs_all && (it.bytes != 0 || recv.is_none());
            return it;
        }
        let pair = |from: i32, to: i32| mix(from as u64, to as u64);
        self.each_block(
            [send, recv],
            #[inline(always)]
            |peer, sent, expected| {
                let sent_part = pair(comm.rank, peer).wrapping_mul(sent as u64);
                let expected_part = pair(peer, comm.rank).wrapping_mul(expected as u64);
                it.balance = it
                    .balance
                    .wrapping_add(sent_part)
                    .wrapping_sub(expected_part);
                it.largest = it.largest.max(sent).max(expected);
            },
        );
        it
    }

    /// Visits other ranks with the bytes that this one sends to them, and those that it expects.
    #[inline(always)]
    fn each_block(self, [send, recv]: [Option<Shape>; 2], mut visit: impl FnMut(i32, i64, i64)) {
        let comm = self.comm;
        let block = |side: Option<Shape>, at: i32| side.map_or(0, |it| it.bytes_for(at as usize));
        let others = (0..comm.peers).filter(|&it| !comm.is_own_rank(it));
        let is_root = |root| root == ROOT || comm.is_own_rank(root);
        match self.flow {
            Flow::FromRoot(PROC_NULL) | Flow::ToRoot(PROC_NULL) => {}
            Flow::FromRoot(root) if is_root(root) => {
                others.for_each(|it| visit(it, block(send, it), 0))
            }
            Flow::ToRoot(root) if is_root(root) => {
                others.for_each(|it| visit(it, 0, block(recv, it)))
            }
            Flow::FromRoot(root) => visit(root, 0, block(recv, 0)),
            Flow::ToRoot(root) => visit(root, block(send, 0), 0),
            Flow::AmongAll => others.for_each(|it| {
                let sent = if send.is_none() {
                    block(recv, comm.rank)
                } else {
                    block(send, it)
                };
                visit(it, sent, block(recv, it));
            }),
            Flow::AmongNeighbors => {
                let [sources, destinations] = comm
                    .known_neighbors
                    .get_or_init(|| comm.neighbors().unwrap_or_default());
                for (at, &it) in (0..).zip(sources).filter(|it| *it.1 != PROC_NULL) {
                    visit(it, 0, block(recv, at));
                }
                for (at, &it) in (0..).zip(destinations).filter(|it| *it.1 != PROC_NULL) {
                    visit(it, block(send, at), 0);
                }
            }
        }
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
    fn check_agreement(
        self,
        send: Option<Shape>,
        recv: Option<Shape>,
        becomes_w: bool,
    ) -> Result<()> {
        let comm = self.comm;
        let call = format!(
            "{}{}{}",
            self.name.text(),
            ["", "v", "w"][self.spacing as usize],
            if becomes_w { " of long counts" } else { "" }
        );
        match self.flow {
            Flow::FromRoot(root) | Flow::ToRoot(root) => {
                agreement::check_rooted(comm, &call, root)?
            }
            _ => agreement::check_call(comm, &call)?,
        }
        let [mut expected, mut sent] = [(); 2].map(|()| vec![0; comm.peers as usize]);
        self.each_block([send, recv], |peer, to_peer, from_peer| {
            sent[peer as usize] += to_peer;
            expected[peer as usize] += from_peer;
        });
        let mut coming = vec![0_i64; sent.len()];
        let (out, into, byte) = (
            sent.as_ptr().cast(),
            coming.as_mut_ptr().cast(),
            CARTWHEEL_BYTE,
        );
        let seated = comm
            .context
            .enter("the check before a collective", !comm.is_inter);
        // SAFETY: the communicator is live, and both arrays have 8 bytes for every peer.
        check(unsafe { ffi::MPI_Alltoall(out, 8, byte, into, 8, byte, comm.raw) })?;
        drop(seated);
        let complain = |peer: usize| {
            let (rank, expected, coming) = (comm.rank, expected[peer], coming[peer]);
            format!(
                "in {call}, rank {rank} expects {expected} bytes from rank {peer}, which sends {coming}"
            )
        };
        let odd = (0..coming.len()).find(|&peer| coming[peer] != expected[peer]);
        agreement::conclude(comm, odd.map(complain))
    }
}

/// A rank whose own block changes its type would pass any comparison with the others.
#[inline(always)]
fn check_own_types(send: Shape, recv: Shape, own: usize) -> Result<()> {
    let (sent, received) = (&**send.datatype, &**recv.datatype);
    ensure!(
        sent.base == received.base
            || [sent.base, received.base].contains(&Element::Byte)
            || send.bytes_for(own) == 0,
        TYPE,
        "sendtype is {sent}, but recvtype is {received}; MPI does not convert values"
    );
    Ok(())
}

#[inline(always)]
pub(super) fn messages([send, recv]: [Part; 2]) -> Result<[Option<Message>; 2]> {
    // MPI does not say how much arrived, so a copy has to start from what the buffer holds.
    Ok([message(send, Access::Read)?, message(recv, Access::Update)?])
}

#[inline(always)]
fn message<'a>((side, shape): Part<'a>, access: Access) -> Result<Option<Message<'a>>> {
    match shape {
        Some(shape) => Message::new(*side.buffer(), shape.borrow(), access).map(Some),
        None => Ok(None),
    }
}

/// Moves the displacement of a lone block into its address.
#[inline(always)]
pub(super) fn without_displacement(mut data: Data) -> Data {
    static ZERO: i32 = 0;
    if let Some(blocks) = data.shape.and_then(|it| it.blocks) {
        data.address = data.address.wrapping_offset(blocks.offsets[0] as isize);
        data.displacements = &ZERO;
    }
    data
}
