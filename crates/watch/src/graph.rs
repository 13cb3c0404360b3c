//! Finds the ranks that nobody can release, in time that grows with the size of their snapshots.

use crate::snapshot::{Address, Need, Snapshot};
use std::collections::{HashMap, HashSet};

/// The members of one context that wait, and the ranks that depend on them.
#[derive(Default)]
pub(crate) struct Group {
    pub members: u32,
    /// Each one's count of collectives and its rank, the least last.
    pub waiting: Vec<(u64, u32)>,
    digests: HashSet<u64>,
    balance: u64,
}

impl Group {
    fn is_complete(&self) -> bool {
        self.waiting.len() == self.members as usize
    }
}

pub(crate) struct Graph<'a> {
    /// Nothing for a rank that is not waiting.
    pub snapshots: Vec<Option<&'a Snapshot>>,
    pub groups: HashMap<u64, Group>,
    counts: HashMap<(u32, u64), u64>,
    receives: HashSet<(u32, Address)>,
}

/// What must happen for a need to be met.
enum Release {
    Nothing,
    /// This rank goes on.
    By(u32),
    /// Any member of this context goes on.
    ByAny(u64),
    /// All members of this context that have not reached this index go on.
    ByAll(u64, u64),
}

impl<'a> Graph<'a> {
    pub fn new(snapshots: Vec<Option<&'a Snapshot>>) -> Self {
        let (mut groups, mut counts, mut receives) =
            (HashMap::<u64, Group>::new(), HashMap::new(), HashSet::new());
        for (rank, snapshot) in (0..)
            .zip(&snapshots)
            .filter_map(|(rank, it)| Some((rank, (*it)?)))
        {
            receives.extend(snapshot.receives.iter().map(|&it| (rank, it)));
            for standing in &snapshot.standings {
                counts.insert((rank, standing.context), standing.count);
                let group = groups.entry(standing.context).or_default();
                group.members = standing.members;
                group.waiting.push((standing.count, rank));
                group.digests.insert(standing.digest);
                group.balance = group.balance.wrapping_add(standing.balance);
            }
        }
        for group in groups.values_mut() {
            group.waiting.sort_unstable_by(|a, b| b.cmp(a));
        }
        Self {
            snapshots,
            groups,
            counts,
            receives,
        }
    }

    /// The ranks that cannot go on, if `may_arrive` knows of every message that is on its way.
    /// With `suspects_all`, that includes those in a collective whose members may disagree.
    pub fn stuck(&self, may_arrive: impl Fn(u32, Address) -> bool, suspects_all: bool) -> Vec<u32> {
        let mut dependants = vec![Vec::new(); self.snapshots.len()];
        let mut on_any = HashMap::<u64, Vec<u32>>::new();
        let mut on_all = HashMap::<u64, (Vec<(u64, u32)>, &[(u64, u32)])>::new();
        let mut released = Vec::new();
        for (rank, snapshot) in (0..).zip(&self.snapshots) {
            for &need in snapshot.map_or(&[Need::Unknown][..], |it| &it.needs) {
                match self.release(rank, need, &may_arrive, suspects_all) {
                    Release::Nothing => released.push(rank),
                    Release::By(peer) => dependants[peer as usize].push(rank),
                    Release::ByAny(context) => on_any.entry(context).or_default().push(rank),
                    Release::ByAll(context, index) => {
                        let empty = || (Vec::new(), &self.groups[&context].waiting[..]);
                        on_all
                            .entry(context)
                            .or_insert_with(empty)
                            .0
                            .push((index, rank));
                    }
                }
            }
        }
        for (waiters, _) in on_all.values_mut() {
            waiters.sort_unstable_by(|a, b| b.cmp(a));
        }

        let mut is_free = vec![false; self.snapshots.len()];
        while let Some(rank) = released.pop().map(|it| it as usize) {
            if std::mem::replace(&mut is_free[rank], true) {
                continue;
            }
            released.append(&mut dependants[rank]);
            for standing in self.snapshots[rank].iter().flat_map(|it| &it.standings) {
                released.extend(on_any.remove(&standing.context).unwrap_or_default());
                let Some((waiters, members)) = on_all.get_mut(&standing.context) else {
                    continue;
                };
                while members.last().is_some_and(|it| is_free[it.1 as usize]) {
                    members.split_off_last();
                }
                let reached = members.last().map_or(u64::MAX, |it| it.0);
                while let Some((_, waiter)) = waiters.pop_if(|it| it.0 <= reached) {
                    released.push(waiter);
                }
            }
        }
        let stuck = Vec::from_iter((0..).zip(is_free).filter(|it| !it.1).map(|it| it.0));
        let waits =
            |&rank: &u32| self.snapshots[rank as usize].is_some_and(|it| !it.needs.is_empty());
        if stuck.iter().any(waits) {
            stuck
        } else {
            Vec::new()
        }
    }

    fn release(
        &self,
        rank: u32,
        need: Need,
        may_arrive: impl Fn(u32, Address) -> bool,
        suspects_all: bool,
    ) -> Release {
        let by_any = |context| match self.groups.get(&context).is_some_and(Group::is_complete) {
            true => Release::ByAny(context),
            false => Release::Nothing,
        };
        match need {
            Need::Unknown => Release::Nothing,
            Need::Message(from) if may_arrive(rank, from) => Release::Nothing,
            Need::Message(from) => from.peer.map_or_else(|| by_any(from.context), Release::By),
            Need::Receiver(to) => match to.peer.filter(|&peer| !self.would_receive(peer, rank, to))
            {
                Some(peer) => Release::By(peer),
                None => Release::Nothing,
            },
            Need::Round {
                context,
                index,
                peer,
            } => match self.counts.get(&(peer, context)) {
                Some(&count) if count < index => Release::By(peer),
                _ => Release::Nothing,
            },
            Need::Collective {
                context,
                index,
                synchronises,
                is_overdue,
            } => {
                let Some(group) = self.groups.get(&context) else {
                    return Release::Nothing;
                };
                let lacks_member = group.waiting.last().is_some_and(|it| it.0 < index);
                let may_disagree = group.digests.len() > 1 || group.balance != 0;
                match lacks_member {
                    true if synchronises => Release::ByAll(context, index),
                    true if is_overdue => by_any(context),
                    false if suspects_all && may_disagree => by_any(context),
                    _ => Release::Nothing,
                }
            }
        }
    }

    fn would_receive(&self, receiver: u32, sender: u32, to: Address) -> bool {
        let has = |peer, tag| {
            self.receives
                .contains(&(receiver, Address { peer, tag, ..to }))
        };
        self.snapshots[receiver as usize].is_some_and(|it| it.has_matched_receive)
            || [Some(sender), None]
                .into_iter()
                .any(|peer| has(peer, to.tag) || has(peer, None))
    }
}
