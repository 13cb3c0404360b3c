//! How many cores a rank can use without taking one that another rank on its host needs.

/// What launchers tell a rank about the ranks on its host. Failing that, the size of the whole job
/// stands in, which errs towards fewer threads.
const RANK_COUNTS: [&str; 7] = [
    "OMPI_COMM_WORLD_LOCAL_SIZE",
    "MPI_LOCALNRANKS",
    "PALS_LOCAL_SIZE",
    "SLURM_STEP_TASKS_PER_NODE",
    "OMPI_COMM_WORLD_SIZE",
    "PMI_SIZE",
    "SLURM_STEP_NUM_TASKS",
];

/// The number of ranks on this host, or more, from the launcher's environment variables.
pub fn ranks_on_host(variable: impl Fn(&str) -> Option<String>) -> usize {
    // Slurm lists all hosts, as in "4(x2),3".
    let largest = |list: String| {
        let counts = list.split(',').filter_map(|host| host.split('(').next());
        counts.filter_map(|count| count.parse().ok()).max()
    };
    let mut told = RANK_COUNTS.iter().filter_map(|name| variable(name));
    told.find_map(largest).unwrap_or(1).max(1)
}

pub struct Cores {
    /// The cores that this rank may run on.
    pub bound: usize,
    /// The same, or less under a CPU quota, which all ranks on the host share.
    pub usable: usize,
    /// The cores that the launcher had to hand out on this host.
    pub launcher: usize,
}

impl Cores {
    pub fn of_this_rank() -> Self {
        Self {
            bound: cores_of(std::process::id()).unwrap_or(0),
            usable: std::thread::available_parallelism().map_or(1, usize::from),
            launcher: cores_of(std::os::unix::process::parent_id()).unwrap_or(0),
        }
    }

    pub fn for_all_ranks(&self) -> usize {
        if self.usable < self.bound {
            self.usable
        } else {
            self.launcher.max(self.bound).max(self.usable)
        }
    }

    /// An equal share of the launcher's cores, as far as this rank's binding reaches.
    pub fn share(&self, ranks_on_host: usize) -> usize {
        (self.for_all_ranks() / ranks_on_host)
            .min(self.bound)
            .max(1)
    }
}

/// The number of cores that a process may run on.
fn cores_of(process: u32) -> Option<usize> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let mask = status
        .lines()
        .find_map(|it| it.strip_prefix("Cpus_allowed:"))?;
    Some(
        mask.chars()
            .filter_map(|it| it.to_digit(16))
            .map(|it| it.count_ones() as usize)
            .sum(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rank_gets_only_cores_that_no_other_needs() {
        for (case, bound, usable, launcher, ranks, expected) in [
            ("alone", 16, 16, 16, 1, 16),
            ("alone on one core", 1, 1, 16, 1, 1),
            ("unbound", 16, 16, 16, 4, 4),
            ("a rank for each core", 16, 16, 16, 16, 1),
            ("oversubscribed", 2, 2, 2, 6, 1),
            ("four ranks to a socket", 8, 8, 16, 8, 2),
            ("four cores of its own", 4, 4, 16, 4, 4),
            ("a quota of four cores", 64, 4, 64, 2, 2),
            ("launcher unknown", 8, 8, 0, 2, 4),
        ] {
            let cores = Cores {
                bound,
                usable,
                launcher,
            };
            assert_eq!(cores.share(ranks), expected, "{case}");
        }
    }

    #[test]
    fn reads_each_launchers_count() {
        let with = |pairs: &[(&str, &str)]| {
            ranks_on_host(|name| Some(pairs.iter().find(|pair| pair.0 == name)?.1.to_string()))
        };
        assert_eq!(with(&[]), 1);
        assert_eq!(with(&[("PMI_SIZE", "64"), ("MPI_LOCALNRANKS", "8")]), 8);
        assert_eq!(with(&[("PMI_SIZE", "64"), ("MPI_LOCALNRANKS", "?")]), 64);
        assert_eq!(with(&[("SLURM_STEP_TASKS_PER_NODE", "3,4(x20)")]), 4);
    }
}
