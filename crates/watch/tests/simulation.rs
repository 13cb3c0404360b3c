//! Whole jobs of monitors, on a simulated network.

use cartwheel_watch::ledger::{Content, Item, Tally};
use cartwheel_watch::letter::{EVERYONE, Facts, Letter, Query};
use cartwheel_watch::monitor::{Host, Monitor};
use cartwheel_watch::snapshot::{Address, Need, Snapshot, Standing};
use std::time::Duration;

const WORLD: u64 = 1;
const STEP: Duration = Duration::from_millis(100);

/// What a rank is doing.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Computing,
    Receiving(Option<u32>),
    Sending(u32),
    InBarrier,
    Ended,
}

struct Job {
    states: Vec<State>,
    /// A message that has been sent and has not arrived.
    in_flight: Option<(u32, u32)>,
    /// No letter gets from the first of these ranks to the second.
    stalled: Option<(u32, u32)>,
}

struct Rank<'a> {
    job: &'a Job,
    rank: u32,
    mail: &'a mut Vec<(u32, u32, Vec<u8>)>,
}

fn address(peer: Option<u32>) -> Address {
    Address {
        context: WORLD,
        peer,
        tag: Some(5),
    }
}

impl Host for Rank<'_> {
    fn snapshot(&mut self) -> Option<Snapshot> {
        let (state, members) = (
            self.job.states[self.rank as usize],
            self.job.states.len() as u32,
        );
        let count = u64::from(state == State::InBarrier);
        let standings = vec![Standing {
            context: WORLD,
            members,
            count,
            digest: count,
            balance: 0,
        }];
        let mut snapshot = Snapshot {
            standings,
            ..Snapshot::default()
        };
        snapshot.needs.extend(match state {
            State::Receiving(peer) => {
                snapshot.receives.push(address(peer));
                Some(Need::Message(address(peer)))
            }
            State::Sending(peer) => Some(Need::Receiver(address(Some(peer)))),
            State::InBarrier => Some(Need::Collective {
                context: WORLD,
                index: 1,
                synchronises: true,
                is_overdue: true,
            }),
            State::Computing | State::Ended => None,
        });
        Some(snapshot)
    }

    fn facts(&mut self, query: &Query) -> Option<Facts> {
        let mut facts = Facts {
            place: "waits".into(),
            ..Facts::default()
        };
        if let Some((_, to)) = self.job.in_flight.filter(|it| it.0 == self.rank) {
            let tally = Tally::default();
            tally.count(
                Item {
                    context: WORLD,
                    tag: 5,
                    content: Content::BYTES,
                    bytes: 4,
                },
                false,
            );
            let asked = query
                .sent_to
                .iter()
                .filter(|&&it| it == to || it == EVERYONE);
            facts.sent.extend(asked.map(|&it| (it, tally.counts())));
        }
        Some(facts)
    }

    fn send(&mut self, to: u32, letter: Letter) {
        if self.job.stalled != Some((self.rank, to)) {
            self.mail.push((self.rank, to, letter.encode()));
        }
    }
}

#[derive(Debug, Default)]
struct Outcome {
    report: Option<String>,
    letters: usize,
    bytes: usize,
}

impl Job {
    fn new(size: u32, state: impl Fn(u32) -> State) -> Self {
        Self {
            states: (0..size).map(state).collect(),
            in_flight: None,
            stalled: None,
        }
    }

    /// Runs for 14 seconds, which follow the one after which a wait counts as long. A letter takes a step.
    fn run(&self) -> Outcome {
        let size = self.states.len() as u32;
        let mut monitors = Vec::from_iter((0..size).map(|rank| Monitor::new(rank, size)));
        monitors
            .iter_mut()
            .for_each(|it| it.begin_wait(Duration::ZERO));
        let waits = |rank: u32| self.states[rank as usize] != State::Computing;
        let (mut outcome, mut mail) = (Outcome::default(), Vec::<(u32, u32, Vec<u8>)>::new());
        for now in (0..140).map(|step| STEP * step) {
            for (from, rank, bytes) in std::mem::take(&mut mail) {
                outcome.letters += 1;
                outcome.bytes += bytes.len();
                if waits(rank) {
                    let host = &mut Rank {
                        job: self,
                        rank,
                        mail: &mut mail,
                    };
                    monitors[rank as usize].receive(
                        from,
                        Letter::decode(&bytes).unwrap(),
                        now,
                        host,
                    );
                }
            }
            for (rank, monitor) in (0..).zip(&mut monitors).filter(|it| waits(it.0)) {
                outcome.report = monitor.tick(
                    now,
                    &mut Rank {
                        job: self,
                        rank,
                        mail: &mut mail,
                    },
                );
                if outcome.report.is_some() {
                    return outcome;
                }
            }
        }
        outcome
    }

    fn deadlock(&self) -> Option<String> {
        Some(self.run().report?.lines().nth(1)?.trim().to_owned())
    }
}

/// Prints its figures with `--nocapture`.
#[test]
fn traffic_grows_no_faster_than_the_job() {
    type Pattern = fn(u32, u32) -> State;
    let patterns: [(&str, Pattern); 4] = [
        ("a ring", |rank, size| {
            State::Receiving(Some((rank + 1) % size))
        }),
        ("wildcards", |_, _| State::Receiving(None)),
        ("a skipped barrier", |rank, size| {
            if rank == size / 2 {
                State::Ended
            } else {
                State::InBarrier
            }
        }),
        ("pairs, while half compute", |rank, size| {
            match rank < size / 2 {
                true => State::Computing,
                false => State::Sending(rank ^ 1),
            }
        }),
    ];
    for (name, pattern) in patterns {
        for size in [100, 3_000, 100_000] {
            let outcome = Job::new(size, |rank| pattern(rank, size)).run();
            let [letters, bytes] =
                [outcome.letters, outcome.bytes].map(|it| it as f64 / f64::from(size));
            println!("{name}, {size} ranks: {letters:.1} letters and {bytes:.0} bytes a rank");
            assert!(outcome.report.is_some(), "{name}, {size} ranks");
            assert!(
                letters <= 10.0 && bytes <= 600.0,
                "{name}, {size} ranks: {letters}, {bytes}"
            );
        }
    }
}

#[test]
fn a_cycle_is_found_among_ranks_that_compute() {
    let job = Job::new(9, |rank| match rank {
        4 => State::Receiving(Some(7)),
        7 => State::InBarrier,
        8 => State::Receiving(Some(0)),
        _ => State::Computing,
    });
    assert_eq!(job.deadlock().unwrap(), "ranks 4, 7 waits");
}

#[test]
fn one_rank_that_computes_may_release_all_the_others() {
    let states: [fn(u32) -> State; 4] = [
        |rank| State::Receiving(Some(rank - 1)),
        |rank| State::Sending(rank - 1),
        |_| State::Receiving(None),
        |_| State::InBarrier,
    ];
    for state in states {
        let job = Job::new(50, |rank| {
            if rank == 0 {
                State::Computing
            } else {
                state(rank)
            }
        });
        assert_eq!(job.deadlock(), None);
    }
}

#[test]
fn a_message_in_flight_is_waited_for() {
    for (size, source) in [(2, Some(0)), (4, None), (500, None)] {
        let mut job = Job::new(size, |rank| {
            State::Receiving(if rank == 0 { Some(1) } else { source })
        });
        assert!(job.deadlock().is_some(), "{size} ranks");
        job.in_flight = Some((0, 1));
        assert_eq!(job.deadlock(), None, "{size} ranks");
    }
}

#[test]
fn a_send_is_waited_for_if_it_has_a_receive_or_its_link_is_stalled() {
    let matched = Job::new(2, |rank| {
        [State::Sending(1), State::Receiving(None)][rank as usize]
    });
    assert_eq!(matched.deadlock(), None);

    let mut job = Job::new(3, |rank| {
        [State::Ended, State::Sending(2), State::Sending(1)][rank as usize]
    });
    assert_eq!(job.deadlock().unwrap(), "ranks 0-2 waits");
    job.stalled = Some((1, 2));
    assert_eq!(job.deadlock(), None);
}

#[test]
fn ranks_that_have_ended_or_all_met_are_not_stuck() {
    assert_eq!(Job::new(5, |_| State::Ended).deadlock(), None);
    assert_eq!(Job::new(5, |_| State::InBarrier).deadlock(), None);
}
