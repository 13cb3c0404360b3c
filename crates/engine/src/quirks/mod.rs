//! What each MPI gets wrong, by name and version. `scripts/quirks` runs the C reproducers and
//! compares what they show with this table.
//!
//! A range ends only at a release in which the reproducer shows a deterministic fault to be cured.
//! Every earlier release counts as affected, so a workaround must be harmless without its fault.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

macro_rules! quirks {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident: $($family:ident $releases:expr),+ => $reproducer:literal;
    )+) => {
        /// A fault of some MPI libraries.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Quirk {
            $($(#[doc = $doc])+ $name,)+
        }

        impl Quirk {
            pub const ALL: &[Self] = &[$(Self::$name),+];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)+
                }
            }

            /// The C program that shows the fault, relative to this file's folder.
            pub fn reproducer(self) -> &'static str {
                match self {
                    $(Self::$name => concat!("reproducers/", $reproducer),)+
                }
            }

            #[cfg(test)]
            fn reproducer_source(self) -> &'static str {
                match self {
                    $(Self::$name => include_str!(concat!("reproducers/", $reproducer)),)+
                }
            }

            fn affected(self) -> &'static [(Family, Releases)] {
                use Releases::{Before, Every};
                match self {
                    $(Self::$name => &[$((Family::$family, $releases)),+],)+
                }
            }
        }
    };
}

quirks! {
    /// A direct copy writes an oversized message whole, past the receive's count.
    OverrunsReceive: OpenMpi Every => "point/overruns_receive.c";
    /// A short message from a rank to its own waiting, smaller receive is cut without an error.
    CutsSelfMessage: OpenMpi Every => "point/cuts_self_message.c";
    /// A persistent request that fails is freed, so it cannot be started again.
    FreesFailedPersistent: OpenMpi Before([5, 0, 11]) => "point/frees_failed_persistent.c";
    /// `MPI_Finalize` stops sending for freed requests, and their receivers wait for ever.
    DropsSendsAtFinalize: Mpich Every => "point/drops_sends_at_finalize.c";
    /// A receive into a type with gaps fails or loses bytes where a fragment ends inside a value.
    LosesSplitValues: Mpich Every => "point/loses_split_values.c";
    /// A thread that waits on a communicator of one rank is not woken by another thread's call.
    SleepsOnOwnMessage: Mpich Every => "point/sleeps_on_own_message.c";
    /// Over TCP, `MPI_Finalize` hangs if a rank enters it while another is still in its last call.
    HangsFinalizingApart: Mpich Every => "point/hangs_finalizing_apart.c";
    /// On UCX, a freed type with gaps leaks 64 bytes, wherever bit 31 of the heap's addresses is set.
    LeaksFreedDatatypes: Mpich Every => "point/leaks_freed_datatypes.c";

    /// `MPI_SUM` of 8-bit and 16-bit integers saturates in long vectors, and wraps in short ones.
    SaturatesNarrowSum: OpenMpi Every => "collective/saturates_narrow_sum.c";
    /// `MPI_MAX` and `MPI_MIN` compare unsigned integers as if they had a sign.
    ComparesUnsignedAsSigned: Mpich Before([5, 0, 2])
        => "collective/compares_unsigned_as_signed.c";
    /// A long in-place reduce to a root other than 0, or reduce-scatter, crashes.
    CrashesReducingInPlace: Mpich Before([5, 0, 2])
        => "collective/crashes_reducing_in_place.c";
    /// `MPI_Ibcast` between groups loses a message from a root other than 0, with gaps or without.
    GarblesInterIbcast: Mpich Every => "collective/garbles_inter_ibcast.c";
    /// `MPI_Neighbor_alltoallw` loses blocks where a rank has more sources than destinations.
    MiscountsNeighborAllToAllw: Mpich Every => "collective/miscounts_neighbor_all_to_allw.c";
    /// In a communicator of one rank, a v or w collective misreads its displacement.
    MisplacesLoneBlock: OpenMpi Every, Mpich Before([5, 0, 2])
        => "collective/misplaces_lone_block.c";
    /// On a periodic axis of one or two ranks, a neighbour all-to-all swaps the two blocks.
    SwapsPeriodicNeighbors: OpenMpi Every, Mpich Before([5, 0, 2])
        => "collective/swaps_periodic_neighbors.c";
    /// A persistent gather, scatter or all-gather moves the data of an earlier time, or fails.
    GarblesPersistentCollectives: Mpich Before([5, 0, 2])
        => "collective/garbles_persistent_collectives.c";
    /// `MPI_Ibcast` of 2 GiB or more ends with an error on the ranks that receive.
    FailsLargeIbcast: Mpich Before([5, 0, 2]) => "collective/fails_large_ibcast.c";

    /// Disjoint communicators that create windows at the same time get the same backing file.
    SharesWindowFile: OpenMpi Every => "window/shares_window_file.c";
    /// A window that no one-sided component can serve is reported only as "invalid window".
    HidesMissingWindowComponent: OpenMpi Every => "window/hides_missing_window_component.c";
    /// An accumulate misplaces padded pairs, and fetches garbage if a datatype is derived.
    GarblesAccumulate: OpenMpi Every => "window/garbles_accumulate.c";
    /// The `rdma` component's atomics ignore `MPI_LAND`, `MPI_LOR` and `MPI_LXOR`.
    RdmaIgnoresLogicalOps: OpenMpi Every => "window/rdma_ignores_logical_ops.c";
    /// The `rdma` component garbles the index of an `MPI_SHORT_INT`.
    RdmaGarblesShortInt: OpenMpi Every => "window/rdma_garbles_short_int.c";
    /// The `rdma` component crashes in an 8-byte compare-and-swap on the caller's own memory.
    RdmaCrashesOnOwnSwap: OpenMpi Before([5, 0, 0]) => "window/rdma_crashes_on_own_swap.c";
    /// `MPI_Win_flush_all` completes nothing for targets that were locked one by one.
    FlushAllSkipsSingleLocks: OpenMpi Every => "window/flush_all_skips_single_locks.c";
    /// `MPI_Finalize` fails if a window has not been freed.
    FailsOnUnfreedWindow: Mpich Every => "window/fails_on_unfreed_window.c";

    /// A collective write counts as whole, whatever became of it.
    HidesFailedWrites: OpenMpi Every => "file/hides_failed_writes.c";
    /// A file's name up to a colon may be taken for the kind of file system.
    ParsesColonInFileName: Mpich Every => "file/parses_colon_in_file_name.c";
    /// The job aborts if the hidden file that holds the shared pointer cannot be made.
    AbortsWithoutSharedPointerFile: Mpich Every => "file/aborts_without_shared_pointer_file.c";
    /// `MPI_File_preallocate` hides that the space could not be had, or refuses a write-only file.
    PreallocateHidesFullDisk: OpenMpi Every => "file/preallocate_hides_full_disk.c";
    /// In a view with gaps, a read goes on past the end of the file and counts what it made up.
    ReadsPastEndInGappedView: Mpich Every => "file/reads_past_end_in_gapped_view.c";
    /// Opening a file whose name fills a buffer of 256 bytes aborts the job.
    AbortsOnLongFileName: OpenMpi Before([5, 0, 11]) => "file/aborts_on_long_file_name.c";
}

/// A bit for each quirk. Until `resolve` has run, all count as present.
static PRESENT: AtomicU64 = AtomicU64::new(u64::MAX);
const _: () = assert!(Quirk::ALL.len() <= u64::BITS as usize);

impl Quirk {
    /// Whether the loaded MPI may have this fault.
    #[inline(always)]
    pub fn is_present(self) -> bool {
        PRESENT.load(Relaxed) & self.bit() != 0
    }

    #[inline(always)]
    fn bit(self) -> u64 {
        1 << self as u32
    }

    fn affects(self, family: Family, version: Option<Version>) -> bool {
        let mut affected = self.affected().iter();
        affected.any(|&(owner, releases)| owner == family && releases.contain(version))
    }
}

/// Looks up the loaded MPI by the text of `MPI_Get_library_version`, which works before `MPI_Init`.
///
/// `family` is the MPI that the library derives from. One that is not a final release of that family's
/// original, such as Intel MPI, MVAPICH or Cray's, gets every fault that the family has ever had.
pub fn resolve(library_version: &str, family: Family) {
    let version = family.parse_version(library_version);
    let found = Quirk::ALL.iter().filter(|it| it.affects(family, version));
    PRESENT.store(found.fold(0, |bits, it| bits | it.bit()), Relaxed);
}

/// The faults that the loaded MPI may have.
pub fn present() -> impl Iterator<Item = Quirk> {
    Quirk::ALL.iter().copied().filter(|it| it.is_present())
}

/// An MPI library and those derived from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    OpenMpi,
    Mpich,
}

/// Major, minor and patch number.
type Version = [u32; 3];

impl Family {
    fn parse_version(self, library_version: &str) -> Option<Version> {
        let prefix = match self {
            Self::OpenMpi => "Open MPI v",
            Self::Mpich => "MPICH Version:",
        };
        let rest = library_version.strip_prefix(prefix)?.trim_start();
        let word = rest.split([',', ' ', '\n', '\0']).next()?;
        let numbers: Option<Vec<u32>> = word.split('.').map(|it| it.parse().ok()).collect();
        match numbers?[..] {
            [major, minor] => Some([major, minor, 0]),
            [major, minor, patch] => Some([major, minor, patch]),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
enum Releases {
    Every,
    Before(Version),
}

impl Releases {
    fn contain(self, version: Option<Version>) -> bool {
        match (self, version) {
            (Self::Before(cured), Some(version)) => version < cured,
            _ => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Family::{Mpich, OpenMpi};
    use super::*;

    const OPEN_MPI_4: &str =
        "Open MPI v4.1.4, package: Debian OpenMPI, ident: 4.1.4, repo rev: v4.1.4, May 26, 2022";
    const MPICH_4: &str =
        "MPICH Version:\t4.0.2\nMPICH Release date:\tThu Apr  7 12:34:45 CDT 2022\n";
    const OPEN_MPI_5: &str = "Open MPI v5.0.11, package: Open MPI Distribution, ident: 5.0.11, \
                              repo rev: v5.0.11rc1, Sep 16, 2026";
    const MPICH_5: &str =
        "MPICH Version:      5.0.2\nMPICH Release date: Fri Sep 25 20:45:26 UTC 2026\n";

    /// A reproducer that is missing fails the build of this test.
    #[test]
    fn each_reproducer_is_named_after_its_quirk_and_gives_its_ranks() {
        for quirk in Quirk::ALL {
            let file = quirk.reproducer().rsplit('/').next().unwrap();
            assert_eq!(file.replace('_', ""), quirk.name().to_lowercase() + ".c");
            assert!(quirk.reproducer_source().contains("\n * Ranks: "), "{file}");
        }
    }

    #[test]
    fn reads_the_versions_of_releases() {
        assert_eq!(OpenMpi.parse_version(OPEN_MPI_4), Some([4, 1, 4]));
        assert_eq!(Mpich.parse_version(MPICH_4), Some([4, 0, 2]));
        assert_eq!(OpenMpi.parse_version(OPEN_MPI_5), Some([5, 0, 11]));
        assert_eq!(Mpich.parse_version(MPICH_5), Some([5, 0, 2]));
        assert_eq!(Mpich.parse_version("MPICH Version: 4.1\n"), Some([4, 1, 0]));
    }

    #[test]
    fn derivatives_and_prereleases_have_no_version() {
        for text in [
            "Intel(R) MPI Library 2021.10 for Linux* OS",
            "MVAPICH2 Version      :\t2.3.7\n",
            "MPI VERSION    : CRAY MPICH version 8.1.4 (ANL base 3.4a2)",
            "MPICH Version: 5.0.0rc1\n",
            "Open MPI v6.1.0a1, package: Open MPI",
            "Open MPI v5",
            "",
        ] {
            assert_eq!(Mpich.parse_version(text), None, "{text}");
            assert_eq!(OpenMpi.parse_version(text), None, "{text}");
        }
    }

    #[test]
    fn a_range_ends_at_its_cure_and_holds_unknown_versions() {
        let releases = Releases::Before([5, 0, 8]);
        for version in [Some([3, 9, 9]), Some([5, 0, 7]), None] {
            assert!(releases.contain(version), "{version:?}");
        }
        for version in [[5, 0, 8], [5, 0, 10], [6, 0, 0]] {
            assert!(!releases.contain(Some(version)), "{version:?}");
        }
    }

    /// The only test that touches `PRESENT`, since tests run in parallel.
    #[test]
    fn resolving_selects_by_family_and_version() {
        resolve(OPEN_MPI_4, OpenMpi);
        assert!(Quirk::AbortsOnLongFileName.is_present());
        assert!(!Quirk::ParsesColonInFileName.is_present());

        resolve(OPEN_MPI_5, OpenMpi);
        assert!(!Quirk::AbortsOnLongFileName.is_present());
        assert!(Quirk::OverrunsReceive.is_present());

        resolve(MPICH_5, Mpich);
        assert!(!Quirk::ComparesUnsignedAsSigned.is_present());
        assert!(Quirk::ParsesColonInFileName.is_present());

        resolve(MPICH_4, Mpich);
        assert!(Quirk::ComparesUnsignedAsSigned.is_present());
        assert!(!Quirk::OverrunsReceive.is_present());

        let of_mpich_4 = Vec::from_iter(present());
        resolve("Intel(R) MPI Library 2021.10 for Linux* OS", Mpich);
        assert_eq!(Vec::from_iter(present()), of_mpich_4);
    }
}
