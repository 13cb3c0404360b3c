//! Works out what started this process, from the variables and the daemons of known launchers.

use crate::Environment;
use crate::ancestors::Ancestor;
use crate::family::Family;
use std::path::PathBuf;

#[derive(Debug)]
pub struct Launcher {
    pub title: &'static str,
    /// The only family that it can start, if there is one.
    pub family: Option<Family>,
    /// The daemon that started this process; its installation holds the matching libmpi.
    pub daemon: Option<PathBuf>,
    /// The number of ranks that it says it started; at least that many, if it gives only a rank.
    pub ranks: u32,
}

struct Kind {
    title: &'static str,
    family: Option<Family>,
    /// The launcher is present when any of these is set.
    signs: &'static [&'static str],
    size: Option<&'static str>,
    rank: &'static str,
}

/// Specific kinds come first: `mpirun` is often run inside a batch system's job.
const KINDS: [Kind; 5] = [
    Kind {
        title: "Open MPI's mpirun",
        family: Some(Family::OpenMpi),
        signs: &["OMPI_COMM_WORLD_SIZE"],
        size: Some("OMPI_COMM_WORLD_SIZE"),
        rank: "OMPI_COMM_WORLD_RANK",
    },
    Kind {
        title: "MPICH's mpirun",
        family: Some(Family::Mpich),
        signs: &["HYDI_CONTROL_FD", "MPI_LOCALNRANKS"],
        size: Some("PMI_SIZE"),
        rank: "MPI_LOCALRANKID",
    },
    // Not SLURM_NTASKS: a batch script has that too, and is one process.
    Kind {
        title: "Slurm's srun",
        family: None,
        signs: &["SLURM_STEP_NUM_TASKS"],
        size: Some("SLURM_STEP_NUM_TASKS"),
        rank: "SLURM_PROCID",
    },
    Kind {
        title: "a PMI launcher",
        family: None,
        signs: &["PMI_SIZE", "PMI_RANK"],
        size: Some("PMI_SIZE"),
        rank: "PMI_RANK",
    },
    Kind {
        title: "a PMIx launcher",
        family: None,
        signs: &["PMIX_RANK"],
        size: None,
        rank: "PMIX_RANK",
    },
];

impl Kind {
    fn is_present(&self, environment: &Environment) -> bool {
        self.signs
            .iter()
            .any(|&sign| environment.contains_key(sign))
    }

    fn owns(&self, process: &Ancestor) -> bool {
        self.family.is_some() && self.family == Family::of_program(&process.name)
    }
}

impl Launcher {
    /// Variables are inherited, so nested launchers leave several sets: the nearest daemon decides.
    pub fn detect(environment: &Environment, ancestors: &[Ancestor]) -> Option<Launcher> {
        let present = || KINDS.iter().filter(|kind| kind.is_present(environment));
        let nearest = ancestors.iter().find_map(|process| {
            let kind = present().find(|kind| kind.owns(process))?;
            Some((kind, process.program.clone()))
        });
        let (kind, daemon) = nearest.or_else(|| Some((present().next()?, None)))?;
        let number = |name: &str| environment.get(name)?.to_str()?.parse::<u32>().ok();
        let ranks = kind
            .size
            .and_then(number)
            .or_else(|| number(kind.rank)?.checked_add(1));
        Some(Launcher {
            title: kind.title,
            family: kind.family,
            daemon,
            ranks: ranks.unwrap_or(1),
        })
    }

    pub fn describe(&self) -> String {
        match &self.daemon {
            Some(daemon) => format!("{} ({})", self.title, daemon.display()),
            None => self.title.to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::environment_of;

    const BOTH: [(&str, &str); 4] = [
        ("OMPI_COMM_WORLD_SIZE", "2"),
        ("MPI_LOCALNRANKS", "3"),
        ("PMI_SIZE", "3"),
        ("SLURM_STEP_NUM_TASKS", "8"),
    ];

    fn detect(variables: &[(&str, &str)], names: &[&str]) -> Option<(Option<Family>, u32)> {
        let ancestor = |&name: &&str| Ancestor {
            name: name.to_owned(),
            program: None,
        };
        let ancestors: Vec<_> = names.iter().map(ancestor).collect();
        Launcher::detect(&environment_of(variables), &ancestors).map(|it| (it.family, it.ranks))
    }

    #[test]
    fn the_nearest_daemon_decides_between_nested_launchers() {
        let hydra_inside = detect(&BOTH, &["sh", "hydra_pmi_proxy", "orted"]);
        assert_eq!(hydra_inside, Some((Some(Family::Mpich), 3)));
        let hydra_outside = detect(&BOTH, &["prted", "hydra_pmi_proxy"]);
        assert_eq!(hydra_outside, Some((Some(Family::OpenMpi), 2)));
    }

    #[test]
    fn variables_suffice_in_a_container_that_hides_the_daemon() {
        assert_eq!(detect(&BOTH[1..], &[]), Some((Some(Family::Mpich), 3)));
    }

    #[test]
    fn a_daemon_without_its_variables_is_no_launcher() {
        assert_eq!(detect(&[], &["orterun"]), None);
    }

    #[test]
    fn a_batch_script_is_no_launcher_but_a_step_is() {
        let script = [("SLURM_NTASKS", "8"), ("SLURM_PROCID", "0")];
        assert_eq!(detect(&script, &["slurmstepd"]), None);
        assert_eq!(detect(&BOTH[2..], &["slurmstepd"]), Some((None, 8)));
    }

    #[test]
    fn a_rank_alone_bounds_the_size() {
        assert_eq!(detect(&[("PMIX_RANK", "5")], &[]), Some((None, 6)));
        assert_eq!(detect(&[("PMI_SIZE", "many")], &[]), Some((None, 1)));
    }
}
