//! Finds out from the `board` whether the other ranks are in the same large call. If so it cannot
//! wait for longer than its data takes, so its arrays may be pinned whatever other threads do. And a
//! collective whose ranks agree on its sizes may use direct copies.

use crate::buffer::Message;
use crate::buffer::blocking::allows_pins;
use crate::comm::Comm;
use crate::host::board;
use crate::overrun::LARGE_BYTES;
use crate::waiting::{ledger, seat};
use abi::constants::PROC_NULL;
use abi::{ffi, handle};
use codes::Form;
use layout::buffer::Place;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};
use watch::journal::Signature;
use watch::mix;

/// A smaller block of a collective gains nothing.
pub(crate) const LEAST_BLOCK: i64 = 12 << 10;

static MAY_PIN: AtomicBool = AtomicBool::new(false);

pub(crate) fn allow_pins() {
    MAY_PIN.store(true, Relaxed);
}

/// Whether the message is in an array that only a meeting would let be pinned. Where calls overlap,
/// another thread could take the other rank's message.
#[inline(always)]
pub(crate) fn wants_pin(message: Option<Message>) -> bool {
    let large = message.filter(|it| it.shape.bytes >= LARGE_BYTES);
    let array = large.and_then(|it| it.array()).filter(|it| !it.may_pin);
    array.is_some_and(|it| MAY_PIN.load(Relaxed) && !seat::is_shared() && allows_pins(it.heap))
}

#[inline(always)]
pub(crate) fn pinnable(mut message: Message) -> Message {
    if let Some(Place::Array(array)) = &mut message.place {
        array.may_pin = true;
    }
    message
}

/// Polls until there is a result, for about as long as copying this many bytes would take.
pub(crate) fn briefly<T>(bytes: i64, mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let (start, patience) = (
        Instant::now(),
        Duration::from_nanos(2000 + bytes as u64 / 16),
    );
    loop {
        match poll() {
            None if start.elapsed() < patience => make_progress(),
            result => return result,
        }
    }
}

/// The rank that is awaited may itself be waiting for a message from this one.
fn make_progress() {
    // SAFETY: a probe takes nothing out of the queue, and its outputs are ignored.
    unsafe {
        ffi::MPI_Iprobe(
            0,
            0,
            handle!(RSMPI_COMM_SELF),
            &mut 0,
            ffi::RSMPI_STATUS_IGNORE,
        )
    };
}

/// The other end of one blocking message.
pub(crate) enum Partner {
    Nobody,
    /// It is there when this word of its row has this key.
    OnBoard(&'static AtomicU64, u64),
}

impl Partner {
    /// Shows that this rank is about to send or receive. Nothing if the partner cannot be seen.
    ///
    /// The key counts the messages between the two, so it matches only if no other is on its way,
    /// and an old key need not be withdrawn.
    pub fn announce(comm: &Comm, peer: i32, tag: i32, is_send: bool) -> Option<Self> {
        if peer == PROC_NULL {
            return Some(Self::Nobody);
        }
        let board =
            board::get().filter(|_| tag >= 0 && !seat::is_shared() && !ledger::has_gaps())?;
        let (context, peer) = (&comm.context, comm.context.world_rank(peer)?);
        let (row, own, account) = (board.row(peer)?, board.own(), ledger::account(peer)?);
        let (tally, [from, to], own_word, word) = match is_send {
            true => (
                &account.sent,
                [board.rank, peer],
                &own.sending,
                &row.receiving,
            ),
            false => (
                &account.received,
                [peer, board.rank],
                &own.receiving,
                &row.sending,
            ),
        };
        let pair = u64::from(from) << 32 | u64::from(to);
        let key = mix(context.id ^ pair, tally.next(context.id, tag));
        own_word.store(key, Release);
        Some(Self::OnBoard(word, key))
    }

    pub fn is_there(&self) -> bool {
        match self {
            Self::Nobody => true,
            Self::OnBoard(word, key) => word.load(Acquire) == *key,
        }
    }
}

/// Shows the next collective, and if `asks`, tells whether all ranks have entered it with the same sizes.
#[inline(never)]
pub(crate) fn all_agree(comm: &Comm, signature: &Signature, asks: bool) -> Option<()> {
    let key = comm.context.next_key();
    let board = board::get()
        .filter(|_| key != 0 && !comm.is_inter && signature.form != Form::Persistent)?;
    // The digests of the ranks add up to 0 if they agree.
    let weight = if comm.rank == 0 {
        1 - i64::from(comm.size)
    } else {
        1
    };
    board.own().write(
        key,
        signature
            .hash()
            .wrapping_mul(weight as u64)
            .wrapping_add(signature.balance),
    );
    (asks && signature.largest >= LEAST_BLOCK).then_some(())?;
    let row = |rank| board.row(comm.context.world_rank(rank)?);
    (0..comm.size).try_for_each(|rank| row(rank).map(drop))?;
    // A blocking call would have to wait for the others anyway.
    let patience = signature.largest
        * if signature.form == Form::Blocking {
            16
        } else {
            1
        };
    let (mut sum, mut next) = (0_u64, 0);
    briefly(patience, || {
        while next < comm.size {
            sum = sum.wrapping_add(row(next)?.read(key)?);
            next += 1;
        }
        Some(())
    })?;
    (sum == 0).then_some(())
}
