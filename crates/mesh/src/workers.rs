//! The native threads that share large transfers with the caller. They never enter the JVM.

use std::sync::OnceLock;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use plan::cores::{Cores, ranks_on_host};

/// The cores that this rank may run on and other ranks on its host do not need; at least one.
pub fn spare_cores() -> usize {
    let cores = Cores {
        bound: cores_of(std::process::id()),
        usable: std::thread::available_parallelism().map_or(1, usize::from),
        launcher: cores_of(std::os::unix::process::parent_id()),
    };
    cores.share(ranks_on_host(|name| std::env::var(name).ok()))
}

/// The number of cores that a process may run on, or 0 if that cannot be known.
fn cores_of(process: u32) -> usize {
    let mut mask = [0u64; 128];
    // SAFETY: the call writes at most the stated size, and leaves the zeros if it fails.
    unsafe {
        libc::sched_getaffinity(process as i32, size_of_val(&mask), mask.as_mut_ptr().cast())
    };
    mask.iter().map(|word| word.count_ones() as usize).sum()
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
