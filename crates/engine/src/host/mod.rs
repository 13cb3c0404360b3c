//! What a rank learns of the others without a message, which a rank of another program would not expect.

pub(crate) mod board;
pub(crate) mod hydra;

fn number(variable: &str) -> Option<usize> {
    std::env::var(variable).ok()?.parse().ok()
}

/// Says that this rank is Cartwheel's. `MPI_Init` is the barrier after which the others can tell.
pub(crate) fn before_init() {
    board::join();
    hydra::sign_in();
}

/// Whether the job has ranks of other programs. `may_have` is the answer if there is no way to tell.
pub(crate) fn has_foreign_ranks(may_have: bool) -> bool {
    board::has_absent_ranks()
        .or_else(|| hydra::is_one_program().map(|it| !it))
        .unwrap_or(may_have)
}

/// Whether all ranks are on this host, and have said that they are Cartwheel's.
pub(crate) fn has_seen_all_ranks() -> bool {
    board::has_absent_ranks() == Some(false)
}

/// Whether MPICH's launcher has put more ranks on this host than it has cores for.
pub(crate) fn is_oversubscribed() -> bool {
    let cores = || plan::cores::Cores::of_this_rank().for_all_ranks();
    number("MPI_LOCALNRANKS").is_some_and(|ranks| ranks > 1 && ranks > cores())
}
