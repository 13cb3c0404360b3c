//! One rank's part in the surveys. It runs only while the rank has waited long.
//!
//! Any such rank leads a survey unless it has heard from another leader lately. Each first lets a
//! delay of its own pass, and the ranks that are due by a given time grow exponentially with it. So
//! only a few lead at once, whichever ranks are waiting.

use crate::digest;
use crate::letter::{Facts, Letter, Query};
use crate::proof::Proof;
use crate::snapshot::{Need, Snapshot};
use std::collections::BTreeSet;
use std::time::Duration;

const PERIOD: Duration = Duration::from_secs(3);
const LONGEST_DELAY: Duration = Duration::from_secs(2);
/// How much later than due a leader's next question may come.
const LENIENCE: Duration = Duration::from_secs(1);
/// How long a leader gathers answers before it looks at them.
const GATHERING: Duration = Duration::from_millis(300);
const PROOF_LIMIT: Duration = Duration::from_secs(5);
/// Time for a send that has ended to return, once its receiver has replied to a ping.
const SETTLING: Duration = Duration::from_millis(300);

/// The rank that a monitor runs on. It has no snapshot and no facts once its wait is over.
pub trait Host {
    fn snapshot(&mut self) -> Option<Snapshot>;
    /// Nothing too if another thread may still make a call.
    fn facts(&mut self, query: &Query) -> Option<Facts>;
    fn send(&mut self, to: u32, letter: Letter);
}

/// A reply to a `Query` that waits for its pings.
struct Reply {
    leader: u32,
    query: Query,
    facts: Facts,
    ping: u64,
    unanswered: BTreeSet<u32>,
    due: Duration,
}

/// What only a leader has.
struct Survey {
    answers: Vec<Option<Snapshot>>,
    /// A rank gets no further question while one waits for it.
    is_asked: Vec<bool>,
    /// When to look at the answers, if there are new ones.
    review: Option<Duration>,
    proof: Option<(Proof, Duration)>,
}

pub struct Monitor {
    rank: u32,
    size: u32,
    next_survey: Duration,
    is_leader: bool,
    survey: Option<Box<Survey>>,
    rounds: u64,
    /// The leaders that wait for this rank's snapshot.
    askers: Vec<u32>,
    replies: Vec<Reply>,
    pings: u64,
    speaker: Option<u32>,
    verdict: Option<String>,
}

/// Neighbouring ranks, which tend to wait together, are far apart in this order.
fn turn(rank: u32, size: u32) -> u32 {
    rank.reverse_bits() >> size.leading_zeros()
}

impl Monitor {
    pub fn new(rank: u32, size: u32) -> Self {
        Self {
            rank,
            size,
            next_survey: Duration::MAX,
            is_leader: false,
            survey: None,
            rounds: 0,
            askers: Vec::new(),
            replies: Vec::new(),
            pings: 0,
            speaker: None,
            verdict: None,
        }
    }

    fn delay(&self) -> Duration {
        let turn = f64::from(turn(self.rank, self.size));
        LONGEST_DELAY.mul_f64((1.0 + turn).log(f64::from(self.size.max(8)) * 2.0))
    }

    /// Call when a wait has become long.
    pub fn begin_wait(&mut self, now: Duration) {
        self.is_leader = false;
        self.next_survey = now + self.delay();
    }

    /// Whether this is the first of the ranks that were last seen waiting, and have not ended.
    pub fn is_speaker(&self) -> bool {
        self.speaker == Some(self.rank)
    }

    pub fn receive(&mut self, from: u32, letter: Letter, now: Duration, host: &mut impl Host) {
        match letter {
            Letter::Ask(speaker) => {
                self.askers.push(from);
                self.speaker = speaker;
                if !self.is_leader || turn(from, self.size) < turn(self.rank, self.size) {
                    self.begin_wait(now + PERIOD + LENIENCE);
                }
            }
            Letter::Answer(snapshot) => {
                if let Some(survey) = &mut self.survey {
                    survey.is_asked[from as usize] = false;
                    survey.answers[from as usize] = Some(snapshot);
                    survey.review.get_or_insert(now + GATHERING);
                }
            }
            Letter::Confirm(query) => self.prepare_reply(from, query, now, host),
            Letter::Confirmed(round, facts) => {
                let proof = self.survey.as_mut().and_then(|it| it.proof.as_mut());
                if let Some((proof, due)) = proof.filter(|_| round == self.rounds)
                    && proof.note(from, facts)
                {
                    *due = now;
                }
            }
            Letter::Ping(ping) => host.send(from, Letter::Pong(ping)),
            Letter::Pong(ping) => {
                for reply in self.replies.iter_mut().filter(|it| it.ping == ping) {
                    reply.unanswered.remove(&from);
                    reply.due = now + SETTLING;
                }
            }
            Letter::Statement(_) | Letter::Findings(..) => {}
        }
    }

    /// A send may only be waiting for room on a slow link, so a ping has to get through behind it.
    fn prepare_reply(&mut self, leader: u32, query: Query, now: Duration, host: &mut impl Host) {
        self.replies.retain(|it| it.leader != leader);
        let snapshot = host.snapshot().filter(|it| digest(it) == query.digest);
        let Some((snapshot, facts)) = snapshot.and_then(|it| Some((it, host.facts(&query)?)))
        else {
            return host.send(leader, Letter::Confirmed(query.round, None));
        };
        let receiver = |need: &Need| match need {
            Need::Receiver(to) => to.peer,
            _ => None,
        };
        let unanswered = BTreeSet::from_iter(snapshot.needs.iter().filter_map(receiver));
        self.pings += 1;
        for &peer in &unanswered {
            host.send(peer, Letter::Ping(self.pings));
        }
        self.replies.push(Reply {
            leader,
            query,
            facts,
            ping: self.pings,
            unanswered,
            due: now,
        });
    }

    /// Returns the report with which to end the job, once there is one.
    pub fn tick(&mut self, now: Duration, host: &mut impl Host) -> Option<String> {
        if !self.askers.is_empty()
            && let Some(snapshot) = host.snapshot()
        {
            for asker in self.askers.drain(..) {
                host.send(asker, Letter::Answer(snapshot.clone()));
            }
        }
        for reply in self
            .replies
            .extract_if(.., |it| it.unanswered.is_empty() && it.due <= now)
        {
            let still_holds = host
                .snapshot()
                .is_some_and(|it| digest(&it) == reply.query.digest);
            host.send(
                reply.leader,
                Letter::Confirmed(reply.query.round, still_holds.then_some(reply.facts)),
            );
        }
        if self.is_leader {
            self.lead(now, host);
        }
        if now >= self.next_survey {
            self.ask(now, host);
        }
        self.verdict.take()
    }

    fn ask(&mut self, now: Duration, host: &mut impl Host) {
        (self.is_leader, self.next_survey) = (true, now + PERIOD);
        let size = self.size as usize;
        let survey = self.survey.get_or_insert_with(|| {
            let (answers, is_asked) = (vec![None; size], vec![false; size]);
            Box::new(Survey {
                answers,
                is_asked,
                review: None,
                proof: None,
            })
        });
        let waits = |it: &Option<Snapshot>| it.as_ref().is_some_and(|it| !it.needs.is_empty());
        let speaker = survey.answers.iter().position(waits).map(|it| it as u32);
        survey.answers.fill(None);
        for (rank, is_asked) in (0..).zip(&mut survey.is_asked) {
            if !std::mem::replace(is_asked, true) {
                host.send(rank, Letter::Ask(speaker));
            }
        }
    }

    fn lead(&mut self, now: Duration, host: &mut impl Host) {
        let Some(survey) = &mut self.survey else {
            return;
        };
        if let Some((proof, _)) = survey.proof.take_if(|it| it.1 <= now) {
            self.verdict = proof.conclude();
        } else if survey.proof.is_none() && survey.review.take_if(|it| *it <= now).is_some() {
            self.rounds += 1;
            if let Some((proof, queries)) = Proof::begin(&survey.answers, self.rounds) {
                survey.proof = Some((proof, now + PROOF_LIMIT));
                for (rank, query) in queries {
                    host.send(rank, Letter::Confirm(query));
                }
            }
        }
    }
}
