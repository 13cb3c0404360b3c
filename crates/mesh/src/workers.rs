//! The native threads that share large transfers with the caller. They never enter the JVM.

use std::sync::OnceLock;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use plan::cores::{Cores, ranks_on_host};

/// The cores that this rank may run on and other ranks on its host do not need; at least one.
pub fn spare_cores() -> usize {
    Cores::of_this_rank().share(ranks_on_host(|name| std::env::var(name).ok()))
}

/// Runs `task(0)` to `task(tasks - 1)`, the first on this thread, and waits for all of them.
/// The first call starts `workers - 1` threads; if the system refuses, the caller does it all.
pub fn run(workers: usize, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
    static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();
    let start = || {
        let builder = ThreadPoolBuilder::new().num_threads(workers.max(2) - 1);
        builder
            .thread_name(|n| format!("cartwheel-rows-{n}"))
            .build()
            .ok()
    };
    match (tasks > 1).then(|| POOL.get_or_init(start)) {
        Some(Some(pool)) => pool.in_place_scope(|scope| {
            for other in 1..tasks {
                scope.spawn(move |_| task(other));
            }
            task(0);
        }),
        _ => (0..tasks).for_each(task),
    }
}
