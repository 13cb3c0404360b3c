//! What the ranks do together before MPI ends. Each may still be the one that another waits for, and
//! none may leave with a wrong result.

use super::post::{self, Post};
use super::{end_job, observe, thread};
use crate::buffer::blocking::in_place;
use crate::buffer::{Message, Shape};
use crate::comm::Comm;
use crate::datatype::basic::Basic;
use crate::host::hydra;
use crate::notice::print;
use crate::point::{self, Envelope};
use crate::quirks::Quirk;
use crate::request::raw::Request;
use crate::request::{self, Kind, Probed};
use crate::waiting::{Context, Wait, context, ledger};
use abi::constants::{ANY_SOURCE, ANY_TAG, CARTWHEEL_IN_PLACE};
use abi::{check, ffi, handle};
use errors::Result;
use handles::{Handle, Ref};
use layout::array::Keeper;
use layout::buffer::Access;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use watch::history::{FORGOTTEN, disagreement};
use watch::ledger::{Content, Statement, Tally};
use watch::letter::Letter;

const MOST_LINES: usize = 8;
/// After this, a rank that waits for the others to end leaves them its core.
const SPIN: Duration = Duration::from_millis(2);
const NAP: Duration = Duration::from_micros(200);
const LONGEST_NAP: Duration = Duration::from_millis(10);
/// How long a send may take to learn that it is over, once every rank has received all that it will.
const LAST_SENDS: Duration = Duration::from_secs(1);

static HIDDEN: OnceLock<u64> = OnceLock::new();

/// For a communicator whose messages are only the rest of others, which are reported themselves.
pub fn hide_unreceived(comm: &Comm) {
    HIDDEN.get_or_init(|| comm.context.id);
}

pub(super) fn world() -> Ref<Comm> {
    let world = Comm::table().get(crate::comm::WORLD, "COMM_WORLD");
    world.expect("MPI has started")
}

/// Whether all ranks are Cartwheel's, and are watched.
pub(crate) fn can_meet() -> bool {
    post::get().is_some()
}

/// Waits for all ranks, and returns the union of their bits, or nothing if that takes longer than
/// `patience`. A rank that `is_idle` has nothing to report, and may be here for hours.
pub(crate) fn meet(
    own: u8,
    wait: Wait,
    patience: Option<Duration>,
    is_idle: bool,
) -> Result<Option<u8>> {
    point::push_in_background(false);
    let Some(comm) = post::get().as_ref().map(|it| it.comm) else {
        return Ok(Some(own));
    };
    // It lasts for good, since the request may never end.
    let bits = Box::into_raw(Box::new(own));
    let (byte, or) = (handle!(RSMPI_UINT8_T), handle!(RSMPI_BOR));
    // SAFETY: the communicator is live, and so is the byte.
    let meeting = Request::start(|it| unsafe {
        ffi::MPI_Iallreduce(CARTWHEEL_IN_PLACE, bits.cast(), 1, byte, or, comm, it)
    })?;
    let (_seated, is_busy) = (wait.begin(), has_sends(|_| true));
    let goes_on = |waited: Duration| {
        if waited > SPIN && !is_busy {
            let longest = if is_idle { LONGEST_NAP } else { NAP };
            std::thread::sleep((waited / 64).clamp(NAP, longest));
        }
        patience.is_none_or(|it| waited < it)
    };
    // SAFETY: MPI has finished with the byte.
    Ok(post::poll(meeting, goes_on).then(|| unsafe { *bits }))
}

/// After `meet`, sees to it that no message is left, and if `compares`, that the ranks have agreed.
/// `keeper` is nothing once the JVM has ended.
pub(crate) fn settle(keeper: Option<&dyn Keeper>, compares: bool) -> Result<()> {
    let mut post = post::get().take();
    match &mut post {
        Some(post) if compares => compare_ranks(post, &world(), keeper)?,
        // The watchers' own letters.
        Some(post) => drop(exchange_statements(post)?),
        // To look for messages now would bring on the hang.
        None if Quirk::HangsFinalizingApart.is_present() && hydra::has_several_hosts() => {}
        None => report_unreceived(world().rank, discard_messages()?),
    }
    finish_sends(keeper, post.is_some());
    *post::get() = post;
    Ok(())
}

/// After `settle`, if MPI is to end.
pub(crate) fn stop() -> Result<()> {
    thread::HAS_STOPPED.store(true, Relaxed);
    let post = post::get().take();
    if let Some(mut post) = post {
        point::channel::close();
        // SAFETY: the communicator is live, and every letter has been received.
        check(unsafe { ffi::MPI_Comm_free(&mut post.comm) })?;
        if Quirk::HangsFinalizingApart.is_present() {
            hydra::barrier();
        }
    }
    Ok(())
}

fn has_sends(counts: impl Fn(&Context) -> bool) -> bool {
    let mut found = point::buffered::any_in_flight(&counts);
    request::each_pending(|_, it| {
        let is_built_send = it.raw.operation().is_some_and(|it| it.is_sending());
        found |=
            (is_built_send || matches!(it.kind, Kind::Send(_))) && it.context.is_some_and(&counts)
    });
    found
}

/// Sees to it that the messages of dropped requests, and buffered ones, still arrive.
fn finish_sends(keeper: Option<&dyn Keeper>, all_have_received: bool) {
    let start = Instant::now();
    let may_arrive = |context: &Context| match all_have_received && context.members.is_some() {
        true => start.elapsed() < LAST_SENDS,
        false => Quirk::DropsSendsAtFinalize.is_present(),
    };
    let _seated = Wait::Unknown.begin();
    request::wind_up(keeper, false);
    while has_sends(may_arrive) {
        std::thread::yield_now();
        request::wind_up(keeper, false);
    }
}

fn compare_ranks(post: &mut Post, world: &Comm, keeper: Option<&dyn Keeper>) -> Result<()> {
    let statements = exchange_statements(post)?;
    request::wind_up(keeper, true);
    let (mut unreceived, mut complaints) = (discard_messages()?, Vec::new());
    for (from, sent) in statements.into_iter().filter(|_| !ledger::has_gaps()) {
        let received = ledger::account(from)
            .map_or(Tally::default().statement(), |it| it.received.statement());
        let (rank, left) = (world.rank, sent.unreceived(&received));
        unreceived.extend(
            left.map(|it| format!("{it} from rank {from}, on a communicator that has been freed")),
        );
        let complain =
            |it| format!("Ranks disagree: data from rank {from} to rank {rank} was sent as {it}.");
        complaints.extend(sent.mistyped(&received).map(complain));
    }
    report_unreceived(world.rank, unreceived);

    let [calls, types, failures] = context::terms();
    let mut sums = [calls, types, failures, complaints.len() as u64];
    let (address, long, sum) = (
        sums.as_mut_ptr().cast(),
        Basic::Long.raw(),
        handle!(RSMPI_SUM),
    );
    // SAFETY: the communicator is live, and the array holds four such values.
    check(unsafe { ffi::MPI_Allreduce(CARTWHEEL_IN_PLACE, address, 4, long, sum, post.comm) })?;
    let [calls, types, failures, complaint_count] = sums;
    if [calls, types, complaint_count] == [0; 3] {
        return Ok(());
    }
    post.send(
        0,
        &Letter::Findings(
            context::all()
                .iter()
                .map(|it| observe::history(it))
                .collect(),
            complaints,
        ),
    )?;
    if world.rank == 0 {
        let forgotten = || format!("Ranks disagree on a collective.\n{FORGOTTEN}");
        let report = judge(post, world.size)?.or((calls != 0 && failures == 0).then(forgotten));
        report.inspect(|it| end_job(it));
    }
    post::poll(post.start_barrier()?, |_| true);
    while !post.has_sent_all() {}
    Ok(())
}

/// Tells each rank what this one has sent it. A statement follows those messages, so they are in
/// when it is. The barrier starts once a rank's letters have been received, so none is left.
fn exchange_statements(post: &mut Post) -> Result<Vec<(u32, Statement)>> {
    for (rank, statement) in ledger::accounts().map(|(rank, it)| (rank, it.sent.statement())) {
        if !statement.is_empty() {
            post.send(rank, &Letter::Statement(statement))?;
        }
    }
    let (mut statements, mut barrier, mut is_over) = (Vec::new(), None, false);
    while !is_over || post.is_receiving() {
        for (from, letter) in post.collect()? {
            if let Letter::Statement(statement) = letter {
                statements.push((from, statement));
            }
        }
        match &mut barrier {
            None if post.has_sent_all() => barrier = Some(post.start_barrier()?),
            None => {}
            Some(barrier) => is_over = barrier.advance(false).transpose()?.is_some(),
        }
        std::thread::yield_now();
    }
    Ok(statements)
}

/// Rank 0's report on the findings of all, unless they differ only harmlessly.
fn judge(post: &mut Post, ranks: i32) -> Result<Option<String>> {
    let mut all = Vec::new();
    while all.len() < ranks as usize {
        for (rank, letter) in post.collect()? {
            if let Letter::Findings(histories, complaints) = letter {
                all.push((rank, histories, complaints));
            }
        }
        std::thread::yield_now();
    }
    all.sort_unstable_by_key(|it| it.0);
    let histories = all
        .iter()
        .flat_map(|(rank, histories, _)| histories.iter().map(|it| (*rank, it)));
    let complaints = all.iter().flat_map(|it| &it.2).take(MOST_LINES).cloned();
    let lines = Vec::from_iter(disagreement(histories, true).into_iter().chain(complaints));
    Ok((!lines.is_empty()).then(|| lines.join("\n")))
}

/// Receives and describes what nobody has asked for, which also lets its senders finish.
fn discard_messages() -> Result<Vec<String>> {
    let any = Envelope {
        peer: ANY_SOURCE,
        tag: ANY_TAG,
    };
    let nowhere = Message::placeholder(Shape::of_bytes(1)?, Access::Write);
    let mut found = Vec::new();
    for comm in Comm::table().all().filter(|it| it.is_made()) {
        while let Some(probed) = Probed::find(comm.raw, any.anything(), false)? {
            let (source, tag, bytes) =
                (probed.status.source, probed.status.tag, probed.status.bytes);
            // That it is cut short is no news.
            drop(probed.receive(in_place(nowhere)));
            comm.context
                .count_received((source, tag), (Content::BYTES, bytes));
            if HIDDEN.get() == Some(&comm.context.id) {
                continue;
            }
            let (on, tag) = (&comm.context.name, watch::spelling::tag(tag));
            found.push(format!(
                "a message of {bytes} bytes with tag {tag} from rank {source}, on {on}"
            ));
        }
    }
    Ok(found)
}

fn report_unreceived(rank: i32, mut messages: Vec<String>) {
    if messages.len() > MOST_LINES {
        let more = format!("{} more", messages.len() - MOST_LINES);
        messages.splice(MOST_LINES.., [more]);
    }
    let lines = Vec::from_iter(
        messages
            .iter()
            .map(|it| format!("Cartwheel: rank {rank} has never received {it}")),
    );
    if !lines.is_empty() {
        print(&lines.join("\n"));
    }
}
