//! The processes above this one, among which is the launcher's daemon.

use std::fs;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Ancestor {
    pub name: String,
    /// Unknown for a process of another user.
    pub program: Option<PathBuf>,
}

/// The parent, its parent and so on, as far as `/proc` shows them.
pub fn ancestors() -> Vec<Ancestor> {
    // Process ids can be reused while we walk, so the chain might not end by itself.
    const DEEPEST: usize = 64;
    let mut found = Vec::new();
    let mut next = read_stat("self").map(|(_, parent)| parent);
    while let Some(pid) = next.filter(|_| found.len() < DEEPEST) {
        let Some((short_name, parent)) = read_stat(&pid.to_string()) else {
            break;
        };
        let program = fs::read_link(format!("/proc/{pid}/exe")).ok();
        let name = match program.as_ref().and_then(|path| path.file_name()) {
            Some(name) => name.to_string_lossy().replace(" (deleted)", ""),
            None => short_name,
        };
        found.push(Ancestor { name, program });
        next = Some(parent);
    }
    found
}

fn read_stat(process: &str) -> Option<(String, u32)> {
    let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
    name_and_parent(&String::from_utf8_lossy(&stat))
}

/// Parses `pid (name) state parent ...`, where the name may hold any character.
fn name_and_parent(stat: &str) -> Option<(String, u32)> {
    let (name, fields) = stat.split_once('(')?.1.rsplit_once(')')?;
    let parent = fields.split_whitespace().nth(1)?.parse().ok()?;
    Some((name.to_owned(), parent))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_hold_spaces_and_brackets() {
        let parsed = name_and_parent("12 (a) S 7 (b) R 34 12 12");
        assert_eq!(parsed, Some(("a) S 7 (b".to_owned(), 34)));
    }

    #[test]
    fn the_first_ancestor_is_the_parent() {
        let parent = std::os::unix::process::parent_id();
        let program = fs::read_link(format!("/proc/{parent}/exe")).unwrap();
        assert_eq!(ancestors()[0].program, Some(program));
    }
}
