//! Keeps MPI's network libraries off the signals that the JVM runs on.

/// UCX and PSM install crash handlers as they load. The JVM needs those signals for null checks,
/// stack overflows and safepoints, and putting its handlers back afterwards would race.
const VARIABLES: [(&str, &str); 4] = [
    ("UCX_ERROR_SIGNALS", ""),
    ("UCX_DEBUG_SIGNO", "0"),
    ("IPATH_NO_BACKTRACE", "1"),
    ("HFI_NO_BACKTRACE", "1"),
];

/// Call before any libmpi is opened. It overrides a site's values, since those would kill the JVM.
pub fn keep_for_the_jvm() {
    for (name, value) in VARIABLES {
        // SAFETY: this races only with native code that reads the environment at this instant.
        // Java code reads a copy, and MPI, which sets variables as well, has no threads yet.
        unsafe { std::env::set_var(name, value) };
    }
}
