//! Looks at this rank while its threads wait.

use crate::collective::operation_names;
use crate::comm::Comm;
use crate::point::{self, Envelope};
use crate::request::raw::Status;
use crate::request::{self, Kind, Pending};
use crate::waiting::seat::{self, Seat};
use crate::waiting::{Context, Wait, context, idle, ledger};
use abi::constants::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use handles::Handle;
use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{AcqRel, Relaxed, Release};
use std::time::Duration;
use watch::history::History;
use watch::ledger::{Content, Counts, Item, Tally};
use watch::letter::{EVERYONE, Facts, Query};
use watch::snapshot::{Address, Need, Snapshot};

/// The JVM may need a collection first, which a pinned array holds up.
const INSPECTION_LIMIT: Duration = Duration::from_secs(3);
const MOST_ARGUMENTS: usize = 4;

/// What the JVM says of its threads.
#[derive(Default)]
pub struct Threads {
    /// For each that is in a call, the call and its place in the program.
    pub calls: Vec<(String, String)>,
    /// Whether no other can run until one of those returns.
    pub others_are_idle: bool,
}

/// Asks the JVM. The argument tells whether `others_are_idle` is wanted.
pub type Inspect = fn(bool) -> Option<Threads>;

pub(super) static JVM_HAS_ENDED: AtomicBool = AtomicBool::new(false);

fn inspect_in_time(inspect: Inspect, counts_others: bool) -> Option<Threads> {
    static IS_BUSY: AtomicBool = AtomicBool::new(false);
    if JVM_HAS_ENDED.load(Relaxed) || IS_BUSY.swap(true, AcqRel) {
        return None;
    }
    let (sender, receiver) = std::sync::mpsc::channel();
    super::thread::spawn(move || {
        let threads = inspect(counts_others);
        IS_BUSY.store(false, Release);
        drop(sender.send(threads));
    });
    receiver.recv_timeout(INSPECTION_LIMIT).ok()?
}

/// The waits that this rank's threads were seen in.
#[derive(Default)]
pub(super) struct Waits(Vec<(&'static Seat, u64)>);

/// What a look at the waits has found.
#[derive(Default)]
pub(super) struct Sight {
    pub snapshot: Snapshot,
    /// For each wait, what it is for.
    arguments: Vec<String>,
    /// The messages that receives have taken, but which the ledger does not have yet.
    arrived: BTreeMap<u32, Tally>,
}

impl Waits {
    pub fn now() -> Self {
        Self(seat::taken())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn serial(&self) -> u64 {
        watch::digest(&Vec::from_iter(
            self.0.iter().map(|&(seat, wait)| (&raw const *seat, wait)),
        ))
    }

    /// Runs `work`, which may call MPI, if the threads are still in these waits. None leaves meanwhile.
    pub fn hold<T>(&self, work: impl FnOnce(&[Wait]) -> T) -> Option<T> {
        // SAFETY: this runs only while the seats are frozen, or their one thread has lent MPI.
        let read = |it: &(&'static Seat, u64)| unsafe { it.0.wait() };
        let run = || work(&Vec::from_iter(self.0.iter().map(read)));
        if self.is_empty() {
            return None;
        }
        if !seat::is_shared() {
            return idle::borrow_mpi(|| (Self::now().serial() == self.serial()).then(run))?;
        }
        let frozen = self
            .0
            .iter()
            .take_while(|(seat, wait)| seat.freeze(*wait))
            .count();
        let result = (frozen == self.0.len()).then(run);
        self.0[..frozen].iter().for_each(|it| it.0.thaw());
        result
    }

    /// The threads have been in these waits for `waited`.
    pub fn look(&self, waited: Duration) -> Option<Sight> {
        let mut sight = self.hold(|waits| Sight::of(waits, waited))?;
        sight.snapshot.serial = self.serial();
        Some(sight)
    }

    /// Such as "in Comm.recv(source 1, tag 5) at Ring.java:14". With `proves`, nothing if another
    /// thread could still make a call.
    pub fn place(&self, sight: &Sight, inspect: Inspect, proves: bool) -> Option<String> {
        let has_ended = sight.snapshot.needs.is_empty();
        if has_ended && JVM_HAS_ENDED.load(Relaxed) {
            let lack = crate::owner::world_runs().then_some(", without MPI.Finalize");
            return Some(format!("at its exit{}", lack.unwrap_or_default()));
        }
        let counts_others = proves && seat::is_shared() && !has_ended;
        let threads = inspect_in_time(inspect, counts_others).unwrap_or_default();
        if counts_others && !(threads.others_are_idle && threads.calls.len() == self.0.len()) {
            return None;
        }
        let arguments = sight.arguments.join("; ");
        let mut place = match &threads.calls[..] {
            [] => format!("in a call({arguments})"),
            [(call, place)] => format!("in {call}({arguments}) at {place}"),
            several => {
                let each = several
                    .iter()
                    .map(|(call, place)| format!("{call} at {place}"));
                format!("in {}, for {arguments}", Vec::from_iter(each).join(" and "))
            }
        };
        if threads.calls.iter().any(|it| it.0.ends_with(".close")) {
            place += "; an exception may be leaving a try block there";
        }
        Some(
            place
                + &self
                    .hold(|_| waiting_message(&sight.snapshot.needs))?
                    .unwrap_or_default(),
        )
    }

    pub fn facts(&self, query: &Query, waited: Duration, inspect: Inspect) -> Option<Facts> {
        // The ledger is read last, once no thread can add to it.
        let place = self.place(&self.look(waited)?, inspect, true)?;
        let (sight, histories) = self.hold(|waits| {
            let asked = context::all()
                .into_iter()
                .filter(|it| query.histories.contains(&it.id));
            (
                Sight::of(waits, waited),
                asked.map(|it| history(&it)).collect(),
            )
        })?;
        let sent = ledger::accounts().map(|(rank, it)| (rank, &it.sent));
        let received = ledger::accounts().map(|(rank, it)| (rank, &it.received));
        let received = received.chain(sight.arrived.iter().map(|(&rank, it)| (rank, it)));
        let (sent, received) = (
            counts(sent, &query.sent_to),
            counts(received, &query.received_from),
        );
        Some(Facts {
            place,
            sent,
            received,
            histories,
        })
    }
}

pub(super) fn history(context: &Context) -> History {
    context
        .journal
        .with(|it| it.history(context.name.clone(), operation_names))
}

fn counts<'a>(
    tallies: impl Iterator<Item = (u32, &'a Tally)>,
    wanted: &[u32],
) -> Vec<(u32, Counts)> {
    let (wanted, mut sums) = (
        HashSet::<&u32>::from_iter(wanted),
        BTreeMap::<u32, Counts>::new(),
    );
    for (rank, tally) in tallies {
        for key in [rank, EVERYONE]
            .into_iter()
            .filter(|it| wanted.contains(it))
        {
            sums.entry(key).or_default().add(&tally.counts());
        }
    }
    sums.into_iter().collect()
}

/// Points out a message that a receive may have been meant for.
fn waiting_message(needs: &[Need]) -> Option<String> {
    let awaits = |comm: &Comm| {
        needs
            .iter()
            .any(|need| matches!(need, Need::Message(it) if it.context == comm.context.id))
    };
    let any = Envelope {
        peer: ANY_SOURCE,
        tag: ANY_TAG,
    };
    let mut comms = Comm::table().all().filter(|it| awaits(it));
    let Status { source, tag, .. } =
        comms.find_map(|it| point::look_for(&it, any, false).ok()?)?;
    let tag = watch::spelling::tag(tag);
    Some(format!(
        "; a message from rank {source} with tag {tag} is waiting"
    ))
}

fn address(context: &Context, peer: i32, tag: i32) -> Option<Address> {
    let is_known = context.members.is_some() && peer != PROC_NULL;
    let (peer, tag) = (
        context.world_rank(peer),
        Some(tag).filter(|&it| it != ANY_TAG),
    );
    is_known.then_some(Address {
        context: context.id,
        peer,
        tag,
    })
}

fn envelope(context: &Context, role: &str, peer: i32, tag: i32) -> String {
    let peer = match context.world_rank(peer) {
        _ if peer == ANY_SOURCE => "ANY_SOURCE".into(),
        Some(rank) if rank != peer as u32 => format!("{peer} = rank {rank} of the world"),
        _ => peer.to_string(),
    };
    let tag = if tag == ANY_TAG {
        "ANY_TAG".into()
    } else {
        watch::spelling::tag(tag).to_string()
    };
    let on = if context.id == crate::comm::WORLD_ID {
        String::new()
    } else {
        format!(", on {}", context.name)
    };
    format!("{role} {peer}, tag {tag}{on}")
}

impl Sight {
    fn of(waits: &[Wait], waited: Duration) -> Self {
        let (mut sight, mut awaited) = (Self::default(), HashSet::new());
        for &wait in waits {
            match wait {
                Wait::Requests(numbers) => {
                    awaited.extend(numbers.iter().copied().filter(|&it| it != 0))
                }
                _ => sight.note(wait, waited),
            }
        }
        request::each_pending(|number, pending| match awaited.remove(&number) {
            true => sight.note_awaited(pending, waited),
            false => sight.note_other(pending),
        });
        if awaited
            .into_iter()
            .any(|it| request::state(it) != request::RequestState::Idle)
        {
            sight.note(Wait::Unknown, waited);
        }
        if sight.arguments.len() > MOST_ARGUMENTS {
            let more = format!("and {} more", sight.arguments.len() - MOST_ARGUMENTS);
            sight.arguments.splice(MOST_ARGUMENTS.., [more]);
        }
        let standing = |it: std::sync::Arc<Context>| it.journal.with(|it| it.standing());
        sight.snapshot.standings = context::all().into_iter().map(standing).collect();
        sight
    }

    fn note(&mut self, wait: Wait, waited: Duration) {
        let (need, arguments) = match wait {
            Wait::Message(context, source, tag) => {
                let from = address(context, source, tag);
                self.snapshot.receives.extend(from);
                (
                    from.map(Need::Message),
                    envelope(context, "source", source, tag),
                )
            }
            Wait::Receiver(context, dest, tag) => (
                address(context, dest, tag).map(Need::Receiver),
                envelope(context, "dest", dest, tag),
            ),
            Wait::Collective(context, index) => (
                context
                    .members
                    .as_ref()
                    .map(|_| context.journal.with(|it| it.need(index, waited))),
                format!("collective {index} on {}", context.name),
            ),
            Wait::Round(context, index, peer) => (
                context.world_rank(peer).map(|peer| Need::Round {
                    context: context.id,
                    index,
                    peer,
                }),
                format!("round {index}, neighbour {peer}"),
            ),
            Wait::End => return,
            Wait::Requests(_) | Wait::Unknown => return self.snapshot.needs.push(Need::Unknown),
        };
        self.snapshot.needs.push(need.unwrap_or(Need::Unknown));
        self.arguments.push(arguments);
    }

    fn note_awaited(&mut self, pending: Pending, waited: Duration) {
        let operation = pending.raw.operation();
        if let Some((need, arguments)) = operation.and_then(|it| it.need()) {
            self.snapshot.needs.push(need);
            return self.arguments.push(arguments);
        }
        if let (Some(context), Some((dest, tag))) =
            (pending.context, operation.and_then(|it| it.last_send()))
        {
            self.note(Wait::Receiver(context, dest, tag), waited);
            return self.note_other(pending);
        }
        let wait = match (pending.context, pending.kind) {
            (Some(context), Kind::Send(to)) => Wait::Receiver(context, to.peer, to.tag),
            (Some(context), Kind::Receive(from)) => Wait::Message(context, from.peer, from.tag),
            (Some(context), _) if pending.collective != 0 => {
                Wait::Collective(context, pending.collective)
            }
            _ => Wait::Unknown,
        };
        self.note(wait, waited);
    }

    fn note_other(&mut self, pending: Pending) {
        match (pending.context, pending.kind) {
            (Some(context), Kind::Receive(from)) => {
                match pending.raw.peek().map(|it| from.interpret(it)) {
                    None | Some(Err(_)) => self
                        .snapshot
                        .receives
                        .extend(address(context, from.peer, from.tag)),
                    Some(Ok(Status { source, tag, .. })) => {
                        if let Some(rank) = context.world_rank(source).filter(|_| tag >= 0) {
                            let item = Item {
                                context: context.id,
                                tag,
                                content: Content::BYTES,
                                bytes: 0,
                            };
                            self.arrived.entry(rank).or_default().count(item, false);
                        }
                    }
                }
            }
            (_, Kind::Known(_)) => {
                self.snapshot.has_matched_receive |= pending.raw.peek().is_none()
            }
            _ => {}
        }
    }
}
