//! The text of a deadlock's report.

use std::collections::BTreeMap;

const MOST_LINES: usize = 32;
const MOST_RANGES: usize = 8;

/// `places` says where each rank waits, in the order of the ranks.
pub(crate) fn deadlock<'a>(
    places: impl Iterator<Item = (u32, &'a str)>,
    cause: Option<String>,
) -> String {
    let mut by_place = BTreeMap::<&str, Vec<u32>>::new();
    for (rank, place) in places {
        by_place.entry(place).or_default().push(rank);
    }
    let mut lines = Vec::from_iter(by_place);
    lines.sort_unstable_by_key(|it| it.1[0]);
    let count = |lines: &[(&str, Vec<u32>)]| lines.iter().map(|it| it.1.len()).sum::<usize>();
    let mut text = match count(&lines) {
        1 => "Deadlock: 1 rank waits for itself.".to_owned(),
        ranks => format!("Deadlock: {ranks} ranks wait for each other."),
    };
    let (shown, rest) = lines.split_at(lines.len().min(MOST_LINES));
    for (place, ranks) in shown {
        text += &format!("\n  {} {place}", name(ranks));
    }
    if !rest.is_empty() {
        text += &format!("\n  and {} more ranks", count(rest));
    }
    cause
        .into_iter()
        .fold(text, |text, cause| text + "\n" + &cause)
}

/// Such as "rank 3" or "ranks 0-2, 5".
fn name(ranks: &[u32]) -> String {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let mut ranges = Vec::from_iter(ranks.chunk_by(|a, b| a + 1 == *b).map(range));
    if ranges.len() > MOST_RANGES {
        ranges.splice(MOST_RANGES.., [format!("... ({} in all)", ranks.len())]);
    }
    format!(
        "rank{} {}",
        if ranks.len() == 1 { "" } else { "s" },
        ranges.join(", ")
    )
}
