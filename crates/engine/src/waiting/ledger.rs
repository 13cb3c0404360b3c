//! This rank's count of the messages between it and each other.

use super::{Context, seat};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use watch::ledger::{Content, Item, Tally};

#[derive(Default)]
pub(crate) struct Account {
    pub sent: Tally,
    pub received: Tally,
}

/// By rank in the world. An account is opened by its first message.
static ACCOUNTS: OnceLock<Box<[OnceLock<Box<Account>>]>> = OnceLock::new();
static HAS_GAPS: AtomicBool = AtomicBool::new(false);

pub(crate) fn open(ranks: usize) {
    ACCOUNTS.get_or_init(|| (0..ranks).map(|_| OnceLock::new()).collect());
}

#[inline(always)]
pub(crate) fn account(rank: u32) -> Option<&'static Account> {
    Some(
        ACCOUNTS
            .get()?
            .get(rank as usize)?
            .get_or_init(Box::default),
    )
}

/// The accounts that have been opened.
pub(crate) fn accounts() -> impl Iterator<Item = (u32, &'static Account)> {
    let all = ACCOUNTS.get().into_iter().flatten();
    (0..)
        .zip(all)
        .filter_map(|(rank, it)| Some((rank, &**it.get()?)))
}

/// Whether a receive has failed, and so left its message's type or envelope unknown.
pub(crate) fn has_gaps() -> bool {
    HAS_GAPS.load(Relaxed)
}

#[cold]
pub(crate) fn note_gap() {
    HAS_GAPS.store(true, Relaxed);
}

impl Context {
    #[inline(always)]
    pub fn count_sent(&self, (peer, tag): (i32, i32), data: (Content, i64)) {
        self.count(peer, tag, data, |it| &it.sent);
    }

    #[inline(always)]
    pub fn count_received(&self, (peer, tag): (i32, i32), data: (Content, i64)) {
        self.count(peer, tag, data, |it| &it.received);
    }

    #[inline(always)]
    fn count(
        &self,
        peer: i32,
        tag: i32,
        (content, bytes): (Content, i64),
        side: fn(&Account) -> &Tally,
    ) {
        if let Some(account) = self.world_rank(peer).and_then(account) {
            side(account).count(
                Item {
                    context: self.id,
                    tag,
                    content,
                    bytes,
                },
                seat::is_shared(),
            );
        }
    }
}
