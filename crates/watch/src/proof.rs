//! The second step of a survey, in which the ranks that seem stuck confirm it.
//!
//! Take the first of them to go on after it has confirmed. Only something that another had done
//! before confirming could have released it, and the ledgers and journals show all of that. So the
//! proof holds however slow the network is, and however far apart the replies are.

use crate::graph::Graph;
use crate::history::disagreement;
use crate::ledger::Counts;
use crate::letter::{EVERYONE, Facts, Query};
use crate::snapshot::{Address, Need, Snapshot};
use crate::{digest, report};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// For each rank of the job, how many pairs of ranks may be compared on behalf of wildcards.
const PAIRS_FOR_WILDCARDS: usize = 16;

pub(crate) struct Proof {
    size: usize,
    suspects: BTreeMap<u32, Snapshot>,
    /// Whether the wildcards are so many that only the job's totals are compared.
    uses_totals: bool,
    /// The collectives that a suspect has long been in, by context and index.
    overdue: BTreeSet<(u64, u64)>,
    replies: BTreeMap<u32, Option<Facts>>,
}

impl Proof {
    /// The questions to ask, if some ranks are stuck unless a message is on its way.
    pub fn begin(answers: &[Option<Snapshot>], round: u64) -> Option<(Self, BTreeMap<u32, Query>)> {
        let graph = Graph::new(answers.iter().map(Option::as_ref).collect());
        let stuck = graph.stuck(|_, _| false, true).into_iter();
        let suspects = BTreeMap::from_iter(
            stuck.filter_map(|rank| Some((rank, answers[rank as usize].clone()?))),
        );
        let wildcard_pairs = |need: &Need| match need {
            Need::Message(Address {
                peer: None,
                context,
                ..
            }) => graph.groups[context].waiting.len(),
            _ => 0,
        };
        let pairs: usize = suspects
            .values()
            .flat_map(|it| &it.needs)
            .map(wildcard_pairs)
            .sum();
        let overdue = |need: &Need| match *need {
            Need::Collective {
                context,
                index,
                is_overdue: true,
                ..
            } => Some((context, index)),
            _ => None,
        };
        let proof = Self {
            overdue: BTreeSet::from_iter(
                suspects
                    .values()
                    .flat_map(|it| &it.needs)
                    .filter_map(overdue),
            ),
            size: answers.len(),
            suspects,
            uses_totals: pairs > PAIRS_FOR_WILDCARDS * answers.len().max(64),
            replies: BTreeMap::new(),
        };
        let queries = proof.queries(&graph, round);
        (!queries.is_empty()).then_some((proof, queries))
    }

    fn queries(&self, graph: &Graph, round: u64) -> BTreeMap<u32, Query> {
        let query = |(&rank, snapshot)| {
            let totals = Vec::from_iter(self.uses_totals.then_some(EVERYONE));
            let (sent_to, received_from, digest) = (totals.clone(), totals, digest(snapshot));
            (
                rank,
                Query {
                    round,
                    digest,
                    sent_to,
                    received_from,
                    histories: Vec::new(),
                },
            )
        };
        let mut queries = BTreeMap::from_iter(self.suspects.iter().map(query));
        let (mut pairs, mut contexts) = (Vec::new(), Vec::new());
        for (&rank, snapshot) in &self.suspects {
            for need in &snapshot.needs {
                match *need {
                    Need::Message(from) => {
                        pairs.extend(self.senders(graph, from).map(|it| (it, rank)))
                    }
                    Need::Collective { context, .. } => contexts.push(context),
                    _ => {}
                }
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        contexts.sort_unstable();
        for (sender, receiver) in pairs {
            queries
                .entry(sender)
                .and_modify(|it| it.sent_to.push(receiver));
            queries
                .entry(receiver)
                .and_modify(|it| it.received_from.push(sender));
        }
        for (query, snapshot) in queries.values_mut().zip(self.suspects.values()) {
            let own = snapshot.standings.iter().map(|it| it.context);
            query
                .histories
                .extend(own.filter(|it| contexts.binary_search(it).is_ok()));
        }
        queries
    }

    /// The ranks whose ledgers are compared with the receiver's, one by one.
    fn senders(&self, graph: &Graph, from: Address) -> impl Iterator<Item = u32> {
        let group = graph
            .groups
            .get(&from.context)
            .filter(|_| from.peer.is_none() && !self.uses_totals);
        group
            .into_iter()
            .flat_map(|it| &it.waiting)
            .map(|it| it.1)
            .chain(from.peer)
    }

    /// Tells whether all have replied.
    pub fn note(&mut self, rank: u32, mut facts: Option<Facts>) -> bool {
        for history in facts.iter_mut().flat_map(|it| &mut it.histories) {
            let context = history.standing.context;
            for &(_, index) in self.overdue.range((context, 0)..=(context, u64::MAX)) {
                history.overlook_failure(index);
            }
        }
        self.replies.insert(rank, facts);
        self.replies.len() == self.suspects.len()
    }

    /// The report with which to end the job, if the replies so far prove that it cannot go on.
    pub fn conclude(&self) -> Option<String> {
        let confirmed = || {
            self.replies
                .iter()
                .filter_map(|(&rank, it)| Some((rank, it.as_ref()?)))
        };
        let mut snapshots = vec![None; self.size];
        let mut unreceived = HashMap::<(u32, u32), Counts>::new();
        let pair = |from, to| {
            if from == EVERYONE || to == EVERYONE {
                (EVERYONE, EVERYONE)
            } else {
                (from, to)
            }
        };
        for (rank, facts) in confirmed() {
            snapshots[rank as usize] = self.suspects.get(&rank);
            for (to, counts) in &facts.sent {
                unreceived.entry(pair(rank, *to)).or_default().add(counts);
            }
            for (from, counts) in &facts.received {
                unreceived
                    .entry(pair(*from, rank))
                    .or_default()
                    .subtract(counts);
            }
        }
        let (lacks_totals, graph) = (snapshots.contains(&None), Graph::new(snapshots));
        let may_arrive = |rank, from: Address| {
            let holds = |pair| {
                unreceived
                    .get(&pair)
                    .is_some_and(|it| it.may_hold(from.context, from.tag))
            };
            match from.peer.is_none() && self.uses_totals {
                true => lacks_totals || holds((EVERYONE, EVERYONE)),
                false => self
                    .senders(&graph, from)
                    .any(|sender| holds((sender, rank))),
            }
        };
        let stuck = graph.stuck(may_arrive, false);
        let histories =
            confirmed().flat_map(|(rank, it)| it.histories.iter().map(move |it| (rank, it)));
        let difference = disagreement(histories, false);
        let is_shown = |rank: &u32| stuck.is_empty() || stuck.binary_search(rank).is_ok();
        let places = confirmed()
            .filter(|it| is_shown(&it.0))
            .map(|(rank, it)| (rank, &it.place[..]));
        (!stuck.is_empty() || difference.is_some()).then(|| report::deadlock(places, difference))
    }
}
