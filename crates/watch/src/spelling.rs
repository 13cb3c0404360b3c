//! Tags and calls as the program knows them, where that is not as the engine does.

use std::sync::OnceLock;

pub struct Spelling {
    /// MPI's first and last tag that stand for negative ones. The last is -1.
    pub negative_tags: [i32; 2],
    /// Words such as `allReduce=Allreduce`.
    pub calls: String,
}

static SPELLING: OnceLock<Spelling> = OnceLock::new();

pub fn adopt(spelling: Spelling) {
    SPELLING.get_or_init(|| spelling);
}

pub fn tag(tag: i32) -> i32 {
    match SPELLING.get().map(|it| it.negative_tags) {
        Some([first, last]) if tag >= first => tag - last - 1,
        _ => tag,
    }
}

/// `text` is a call's name, perhaps with arguments in brackets.
pub fn call(text: &str) -> String {
    let (name, arguments) = text.split_at(text.find('(').unwrap_or(text.len()));
    let mut words = SPELLING
        .get()
        .into_iter()
        .flat_map(|it| it.calls.split(' '));
    let own = words.find_map(|it| it.strip_prefix(name)?.strip_prefix('='));
    format!("{}{arguments}", own.unwrap_or(name))
}
