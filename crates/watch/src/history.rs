//! Compares what the members of a communicator remember of their collectives.

use crate::snapshot::Standing;
use nanoserde::{DeBin, SerBin};
use std::collections::BTreeMap;

#[derive(Clone, Debug, SerBin, DeBin)]
pub struct Line {
    pub index: u64,
    pub hash: u64,
    pub balance: u64,
    pub element: u8,
    /// Its place among the history's texts.
    pub text: u8,
    pub has_failed: bool,
}

/// A `Journal`, as it is sent to another rank.
#[derive(Clone, Debug, SerBin, DeBin)]
pub struct History {
    pub standing: Standing,
    pub name: String,
    pub typed: u64,
    pub untyped: u64,
    pub has_failed: bool,
    pub lines: Vec<Line>,
    pub texts: Vec<String>,
}

type Member<'a> = (u32, &'a History);

impl History {
    /// A call that has thrown needs no report, unless it has left another rank waiting in it.
    pub(crate) fn overlook_failure(&mut self, index: u64) {
        let lines = self.lines.iter_mut().filter(|it| it.index == index);
        lines.for_each(|it| it.has_failed = false);
    }
}

/// The report on a call in which ranks differ. If they `have_ended`, a missing call counts too.
pub fn disagreement<'a>(all: impl Iterator<Item = Member<'a>>, have_ended: bool) -> Option<String> {
    let mut by_context = BTreeMap::<u64, Vec<Member>>::new();
    for member in all {
        by_context
            .entry(member.1.standing.context)
            .or_default()
            .push(member);
    }
    // A remembered call says more than a digest, and one mistake may upset several communicators.
    let contexts = || by_context.values();
    (contexts().find_map(|members| in_a_call(members)))
        .or_else(|| contexts().find_map(|members| in_all_calls(members, have_ended)))
}

fn in_a_call(members: &[Member]) -> Option<String> {
    let mut by_index = BTreeMap::<u64, Vec<(u32, &Line, &str)>>::new();
    for &(rank, history) in members {
        for line in &history.lines {
            let text = &history.texts[usize::from(line.text)];
            by_index
                .entry(line.index)
                .or_default()
                .push((rank, line, text));
        }
    }
    let History { name, standing, .. } = members[0].1;
    by_index.retain(|_, calls| calls.iter().all(|it| !it.1.has_failed));
    by_index.into_iter().find_map(|(index, calls)| {
        let head =
            format!("Ranks disagree: collective number {index} on {name} is not the same for all.");
        let first = calls
            .iter()
            .find(|it| it.1.element != 0)
            .unwrap_or(&calls[0]);
        let differs =
            |it: &Line| it.hash != first.1.hash || it.element != 0 && it.element != first.1.element;
        if let Some(other) = calls.iter().find(|it| differs(it.1)) {
            let [first, other] =
                [first, other].map(|(rank, _, text)| format!("\n  rank {rank} called {text}"));
            return Some(head + &first + &other);
        }
        let balance = calls
            .iter()
            .fold(0_u64, |sum, it| sum.wrapping_add(it.1.balance));
        (calls.len() == standing.members as usize && balance != 0).then(|| {
            format!(
                "{head}\n  in {}, a rank expects another number of bytes than it is sent",
                first.2
            )
        })
    })
}

fn in_all_calls(members: &[Member], have_ended: bool) -> Option<String> {
    // Only exchanges have a count and no lines, and their members may make different numbers.
    if members.iter().any(|it| it.1.has_failed) || members.iter().all(|it| it.1.lines.is_empty()) {
        return None;
    }
    let &(ahead, most) = members.iter().max_by_key(|it| it.1.standing.count)?;
    let &(behind, least) = members.iter().min_by_key(|it| it.1.standing.count)?;
    let (name, count) = (&most.name, most.standing.count);
    if least.standing.count < count {
        let missed = most
            .lines
            .iter()
            .find(|it| it.index == least.standing.count + 1);
        let missed = missed.map_or("one", |it| &most.texts[usize::from(it.text)]);
        return have_ended.then(|| {
            format!(
                "Ranks disagree: rank {ahead} has made {count} collectives on {name}, and rank {behind} \
                 only {}.\n  rank {behind} has skipped {missed}, or an earlier one like it",
                least.standing.count
            )
        });
    }
    let differs = |it: &&Member| {
        it.1.standing.digest != most.standing.digest
            || it.1.untyped == most.untyped && it.1.typed != most.typed
    };
    let (other, _) = members.iter().find(differs)?;
    Some(format!(
        "Ranks disagree: ranks {other} and {ahead} differ in a collective on {name}.\n{FORGOTTEN}"
    ))
}

pub const FORGOTTEN: &str =
    "  the call is no longer remembered; -Dcartwheel.check.collectives=true stops at it";
