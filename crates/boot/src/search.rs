//! Lists the places where a libmpi may be, best first.

use crate::Environment;
use crate::family::Family;
use crate::launcher::Launcher;
use std::env::{consts::ARCH, split_paths};
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct Place {
    /// Why we look there, in words for the user.
    pub origin: String,
    /// Paths, or bare names for the system's loader to find.
    pub files: Vec<PathBuf>,
}

impl Place {
    fn new(origin: String, folders: &[PathBuf], families: &[Family]) -> Place {
        let names = || families.iter().flat_map(|family| family.sonames());
        let files = folders
            .iter()
            .flat_map(|folder| names().map(|name| folder.join(name)))
            .collect();
        Place { origin, files }
    }

    /// An installation's prefix, or its library folder.
    pub fn installation(origin: &str, prefix: &Path, families: &[Family]) -> Place {
        let multiarch = format!("lib/{ARCH}-linux-gnu");
        let folders = ["lib", "lib64", &multiarch, "lib/release", ""].map(|it| prefix.join(it));
        let origin = format!("{origin}, {}", prefix.display());
        Place::new(origin, &folders, families)
    }
}

/// Where to look for one of `families` when no setting names a path.
pub fn places(
    environment: &Environment,
    launcher: Option<&Launcher>,
    families: &[Family],
) -> Vec<Place> {
    let commands = commands_on_path(environment);
    // Debian keeps both families in one folder; the one that `mpirun` leads to is the default.
    let default = commands.first().and_then(|command| family_of(command));
    let mut families = families.to_vec();
    families.sort_by_key(|&family| Some(family) != default);

    let mut places = launcher.map_or_else(Vec::new, |it| of_launcher(environment, it, &families));
    let library_path = folders_in(environment, "LD_LIBRARY_PATH");
    places.push(Place::new(
        "LD_LIBRARY_PATH".into(),
        &library_path,
        &families,
    ));
    let mut prefixes: Vec<_> = commands.iter().filter_map(|it| prefix_of(it)).collect();
    prefixes.dedup();
    for prefix in prefixes {
        places.push(Place::installation("the MPI on PATH", prefix, &families));
    }
    // The empty folder leaves bare names. Fedora and its relatives keep MPI off the loader's path.
    let system = match cfg!(target_os = "macos") {
        true => ["", "/opt/homebrew/lib", "/opt/local/lib"],
        false => ["", "/usr/lib64/openmpi/lib", "/usr/lib64/mpich/lib"],
    }
    .map(PathBuf::from);
    places.push(Place::new(
        "the system's libraries".into(),
        &system,
        &families,
    ));
    places
}

fn of_launcher(environment: &Environment, launcher: &Launcher, families: &[Family]) -> Vec<Place> {
    let is_its_own = |&it: &Family| Some(it) == launcher.family || it == Family::Standard;
    let families = Vec::from_iter(families.iter().copied().filter(is_its_own));
    let Some(family) = launcher.family.filter(|_| !families.is_empty()) else {
        return Vec::new();
    };
    let daemon = launcher.daemon.as_deref();
    // Open MPI 5 names its folder, since its daemon may be installed elsewhere. Under version 4's
    // daemons the variable can only be left over from an outer launcher.
    let is_version_4 = daemon.is_some_and(|it| it.ends_with("orted") || it.ends_with("orterun"));
    let named = environment
        .get("OMPI_LIBDIR_LOC")
        .filter(|_| family == Family::OpenMpi && !is_version_4);
    let prefixes = named.map(Path::new).into_iter();
    prefixes
        .chain(daemon.and_then(prefix_of))
        .map(|prefix| Place::installation("the launcher's installation", prefix, &families))
        .collect()
}

/// MPI's commands in the order of `PATH`, with links resolved.
fn commands_on_path(environment: &Environment) -> Vec<PathBuf> {
    folders_in(environment, "PATH")
        .iter()
        .flat_map(|folder| ["mpirun", "mpiexec", "mpicc"].map(|name| folder.join(name)))
        .filter(|command| command.exists())
        .filter_map(|command| command.canonicalize().ok())
        .collect()
}

fn folders_in(environment: &Environment, variable: &str) -> Vec<PathBuf> {
    let list = environment.get(variable).into_iter();
    list.flat_map(split_paths)
        .filter(|folder| !folder.as_os_str().is_empty())
        .collect()
}

fn prefix_of(program: &Path) -> Option<&Path> {
    program.parent()?.parent()
}

fn family_of(program: &Path) -> Option<Family> {
    Family::of_program(program.file_name()?.to_str()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::environment_of;

    fn first_file(daemon: &str, families: &[Family]) -> PathBuf {
        let environment = environment_of(&[
            ("OMPI_LIBDIR_LOC", "/five"),
            ("LD_LIBRARY_PATH", ":/module/lib"),
        ]);
        let launcher = Launcher {
            title: "mpirun",
            family: family_of(Path::new(daemon)),
            daemon: Some(daemon.into()),
            ranks: 2,
        };
        places(&environment, Some(&launcher), families)[0].files[0].clone()
    }

    #[test]
    fn the_launchers_installation_comes_first() {
        for (daemon, file) in [
            ("/four/bin/orted", "/four/lib/libmpi.so.40"),
            ("/prrte/bin/prted", "/five/lib/libmpi.so.40"),
            ("/mpich/bin/hydra_pmi_proxy", "/mpich/lib/libmpi.so.12"),
        ] {
            assert_eq!(first_file(daemon, &Family::ALL), Path::new(file));
        }
    }

    #[test]
    fn the_standard_abi_is_looked_for_beside_either_launcher() {
        for (daemon, file) in [
            ("/four/bin/orted", "/four/lib/libmpi_abi.so.1"),
            ("/mpich/bin/hydra_pmi_proxy", "/mpich/lib/libmpi_abi.so.1"),
        ] {
            assert_eq!(first_file(daemon, &[Family::Standard]), Path::new(file));
        }
    }

    #[test]
    fn a_launcher_of_another_family_is_passed_over() {
        let file = first_file("/four/bin/orted", &[Family::Mpich]);
        assert_eq!(file, Path::new("/module/lib/libmpi.so.12"));
    }
}
