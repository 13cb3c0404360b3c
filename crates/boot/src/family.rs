//! The three binary interfaces that MPI libraries have.

use std::ffi::CStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    OpenMpi,
    Mpich,
    /// That of MPI 5, which any MPI may offer beside its own.
    Standard,
}

impl Family {
    pub const ALL: [Family; 3] = [Family::OpenMpi, Family::Mpich, Family::Standard];

    /// The family's name in settings and file names.
    pub fn id(self) -> &'static str {
        match self {
            Family::OpenMpi => "openmpi",
            Family::Mpich => "mpich",
            Family::Standard => "abi",
        }
    }

    pub fn from_id(id: &str) -> Option<Family> {
        Family::ALL
            .into_iter()
            .find(|family| family.id().eq_ignore_ascii_case(id))
    }

    pub fn title(self) -> &'static str {
        match self {
            Family::OpenMpi => "Open MPI",
            Family::Mpich => "MPICH",
            Family::Standard => "standard-ABI",
        }
    }

    pub fn sonames(self) -> &'static [&'static str] {
        match self {
            Family::OpenMpi if cfg!(target_os = "macos") => &["libmpi.40.dylib"],
            Family::Mpich if cfg!(target_os = "macos") => &["libmpi.12.dylib"],
            Family::Standard if cfg!(target_os = "macos") => &["libmpi_abi.1.dylib"],
            Family::OpenMpi => &["libmpi.so.40"],
            Family::Mpich => &["libmpi.so.12", "libmpich.so.12"],
            Family::Standard => &["libmpi_abi.so.1"],
        }
    }

    /// A symbol that this family's `mpi.h` refers to, so that each of its libraries exports it.
    /// A library of the standard ABI is asked instead.
    pub fn marker(self) -> Option<&'static CStr> {
        match self {
            Family::OpenMpi => Some(c"ompi_mpi_comm_world"),
            Family::Mpich => Some(c"MPIR_Dup_fn"),
            Family::Standard => None,
        }
    }

    /// The family that ships the launcher or daemon of this file name.
    pub fn of_program(name: &str) -> Option<Family> {
        match name {
            "orterun" | "orted" | "prte" | "prted" | "prterun" => Some(Family::OpenMpi),
            "hydra_pmi_proxy" | "mpiexec.hydra" | "mpiexec.gforker" => Some(Family::Mpich),
            _ => None,
        }
    }
}
