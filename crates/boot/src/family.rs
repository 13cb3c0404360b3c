//! The two binary interfaces that MPI libraries have.

use std::ffi::CStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    OpenMpi,
    Mpich,
}

impl Family {
    pub const ALL: [Family; 2] = [Family::OpenMpi, Family::Mpich];

    /// The family's name in settings and file names.
    pub fn id(self) -> &'static str {
        match self {
            Family::OpenMpi => "openmpi",
            Family::Mpich => "mpich",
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
        }
    }

    pub fn sonames(self) -> &'static [&'static str] {
        match self {
            Family::OpenMpi if cfg!(target_os = "macos") => &["libmpi.40.dylib"],
            Family::Mpich if cfg!(target_os = "macos") => &["libmpi.12.dylib"],
            Family::OpenMpi => &["libmpi.so.40"],
            Family::Mpich => &["libmpi.so.12", "libmpich.so.12"],
        }
    }

    /// A symbol that this family's `mpi.h` refers to, so that each of its libraries exports it.
    pub fn marker(self) -> &'static CStr {
        match self {
            Family::OpenMpi => c"ompi_mpi_comm_world",
            Family::Mpich => c"MPIR_Dup_fn",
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
