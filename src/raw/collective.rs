//! The collectives that move data without combining it.

use super::comm::Comm;
use super::constants::{PROC_NULL, ROOT};
use super::data::Data;
use super::request::{Request, now_or_later};
use super::shape::Shape;
use crate::error::{Result, ensure};
use std::ffi::c_void;

/// What a rank does in a collective that has a root.
#[derive(Clone, Copy)]
pub struct Role {
    /// It has the buffer with a block for every rank.
    pub is_root: bool,
    /// It has a block of its own.
    pub has_block: bool,
}

impl Comm {
    #[inline]
    pub fn role(&self, root: i32) -> Result<Role> {
        if self.is_inter && (root == ROOT || root == PROC_NULL) {
            return Ok(Role {
                is_root: root == ROOT,
                has_block: false,
            });
        }
        self.check_root(root)?;
        Ok(Role {
            is_root: !self.is_inter && root == self.rank,
            has_block: true,
        })
    }
}

/// Who sends to whom. The number is the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Barrier,
    Bcast(i32),
    Gather(i32),
    Scatter(i32),
    AllGather,
    AllToAll,
    NeighborAllGather,
    NeighborAllToAll,
}

/// The plain, v and w forms of a collective.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    Even,
    Varied,
    Mixed,
}

/// One call of a collective. On an intracommunicator, a side that is left out is in place.
#[derive(Clone, Copy)]
pub struct Movement {
    pub pattern: Pattern,
    pub blocks: Blocks,
    pub later: bool,
}

impl Movement {
    /// The name of the blocking call in Java.
    pub fn name(&self) -> String {
        let stem = match self.pattern {
            Pattern::Barrier => "barrier",
            Pattern::Bcast(_) => "bcast",
            Pattern::Gather(_) => "gather",
            Pattern::Scatter(_) => "scatter",
            Pattern::AllGather => "allGather",
            Pattern::AllToAll => "allToAll",
            Pattern::NeighborAllGather => "neighborAllGather",
            Pattern::NeighborAllToAll => "neighborAllToAll",
        };
        format!("{stem}{}", ["", "v", "w"][self.blocks as usize])
    }

    /// Compares the block that a rank sends itself with the room that it has for it.
    pub fn check_own_block(&self, comm: &Comm, send: &Shape, recv: &Shape) -> Result<()> {
        use Pattern::*;
        if comm.is_inter || matches!(self.pattern, NeighborAllGather | NeighborAllToAll) {
            return Ok(());
        }
        let [sent, room] = [send, recv].map(|it| it.bytes_for(comm.rank as usize));
        ensure!(
            sent <= room,
            TRUNCATE,
            "this rank sends itself {sent} bytes, but its receive count leaves room for {room}"
        );
        ensure!(
            sent == room || self.blocks != Blocks::Even,
            COUNT,
            "sendcount gives {sent} bytes for each rank, but recvcount {room}; both count one rank's block"
        );
        Ok(())
    }

    /// The shapes must fit the form, with a block for every peer.
    #[rustfmt::skip]
    pub fn run(&self, comm: &Comm, send: Data, recv: Data) -> Result<Option<Request>> {
        use {Blocks::*, Pattern::*};
        let (later, c) = (self.later, comm.raw);
        let (send, recv) = match self.pattern {
            Gather(root) => (send.or_in_place(root == comm.rank && !comm.is_inter), recv),
            Scatter(root) => (send, recv.or_in_place(root == comm.rank && !comm.is_inter)),
            AllGather => (send.or_in_place(true), recv),
            _ => (send, recv),
        };
        let among_neighbors = matches!(self.pattern, NeighborAllGather | NeighborAllToAll);
        let alone = comm.size == 1 && !comm.is_inter && !among_neighbors;
        let [(s, sd), (r, rd)] = [send, recv].map(|data| start_and_displacements(data, alone));
        let [(sn, st), (rn, rt)] = [send, recv].map(|data| (data.count(), data.datatype()));
        let [sns, rns] = [send, recv].map(|data| data.array(|it| &it.counts));
        let [so, ro] = [send, recv].map(|data| data.array(|it| &it.offsets).cast());
        let [sts, rts] = [send, recv].map(|data| data.array(|it| &it.raw_types));
        // SAFETY: the communicator is live, and `Data` vouches for the memory and the arrays.
        unsafe {
            match (self.pattern, self.blocks) {
                (Barrier, _) => now_or_later!(later, MPI_Barrier | MPI_Ibarrier(c)),
                (Bcast(root), _) if !send.is_none() =>
                    now_or_later!(later, MPI_Bcast | MPI_Ibcast(s, sn, st, root, c)),
                (Bcast(root), _) =>
                    now_or_later!(later, MPI_Bcast | MPI_Ibcast(r, rn, rt, root, c)),
                (Gather(root), Even) =>
                    now_or_later!(later, MPI_Gather | MPI_Igather(s, sn, st, r, rn, rt, root, c)),
                (Gather(root), _) => now_or_later!(later,
                    MPI_Gatherv | MPI_Igatherv(s, sn, st, r, rns, rd, rt, root, c)),
                (Scatter(root), Even) =>
                    now_or_later!(later, MPI_Scatter | MPI_Iscatter(s, sn, st, r, rn, rt, root, c)),
                (Scatter(root), _) => now_or_later!(later,
                    MPI_Scatterv | MPI_Iscatterv(s, sns, sd, st, r, rn, rt, root, c)),
                (AllGather, Even) =>
                    now_or_later!(later, MPI_Allgather | MPI_Iallgather(s, sn, st, r, rn, rt, c)),
                (AllGather, _) => now_or_later!(later,
                    MPI_Allgatherv | MPI_Iallgatherv(s, sn, st, r, rns, rd, rt, c)),
                (AllToAll, Even) =>
                    now_or_later!(later, MPI_Alltoall | MPI_Ialltoall(s, sn, st, r, rn, rt, c)),
                (AllToAll, Varied) => now_or_later!(later,
                    MPI_Alltoallv | MPI_Ialltoallv(s, sns, sd, st, r, rns, rd, rt, c)),
                (AllToAll, Mixed) => now_or_later!(later,
                    MPI_Alltoallw | MPI_Ialltoallw(s, sns, sd, sts, r, rns, rd, rts, c)),
                (NeighborAllGather, Even) => now_or_later!(later,
                    MPI_Neighbor_allgather | MPI_Ineighbor_allgather(s, sn, st, r, rn, rt, c)),
                (NeighborAllGather, _) => now_or_later!(later,
                    MPI_Neighbor_allgatherv | MPI_Ineighbor_allgatherv(s, sn, st, r, rns, rd, rt, c)),
                (NeighborAllToAll, Even) => now_or_later!(later,
                    MPI_Neighbor_alltoall | MPI_Ineighbor_alltoall(s, sn, st, r, rn, rt, c)),
                (NeighborAllToAll, Varied) => now_or_later!(later, MPI_Neighbor_alltoallv
                    | MPI_Ineighbor_alltoallv(s, sns, sd, st, r, rns, rd, rt, c)),
                #[cfg(not(openmpi))]
                (NeighborAllToAll, Mixed) => {
                    let [(sns, sts), (rns, rts)] = [send, recv].map(|data| padded(data, comm));
                    now_or_later!(later, MPI_Neighbor_alltoallw_c | MPI_Ineighbor_alltoallw_c(
                        s, sns.as_ptr(), so, sts.as_ptr(), r, rns.as_ptr(), ro, rts.as_ptr(), c))
                }
                #[cfg(openmpi)]
                (NeighborAllToAll, Mixed) => now_or_later!(later, MPI_Neighbor_alltoallw
                    | MPI_Ineighbor_alltoallw(s, sns, so, sts, r, rns, ro, rts, c)),
            }
        }
    }
}

/// For a rank that is `alone` in its communicator, the one displacement goes into the address:
/// there Open MPI takes `allToAllw`'s bytes for extents, and MPICH 4.0 ignores `allGatherv`'s.
#[inline]
fn start_and_displacements(data: Data, alone: bool) -> (*mut c_void, *const i32) {
    static ZERO: i32 = 0;
    match data.shape().and_then(Shape::arrays) {
        Some(it) if alone => (data.address.wrapping_offset(it.offsets[0] as isize), &ZERO),
        _ => (data.address, data.array(|it| &it.displacements)),
    }
}

/// Wide counts, and types, with an entry for every rank. MPICH 4.0 checks that many, however few
/// the neighbours are, and widens too few receive counts where more ranks send than are sent to.
/// It has finished with both arrays when the call returns.
#[cfg(not(openmpi))]
fn padded(data: Data, comm: &Comm) -> (Vec<mpi::ffi::MPI_Count>, Vec<mpi::ffi::MPI_Datatype>) {
    let arrays = data.shape().and_then(Shape::arrays);
    let arrays = arrays.expect("a w collective lists its blocks");
    let mut counts = Vec::from_iter(arrays.counts.iter().map(|&count| count.into()));
    let mut types = arrays.raw_types.clone();
    let len = counts.len().max(comm.size as usize);
    counts.resize(len, 0);
    types.resize(len, super::basic::Basic::Byte.raw());
    (counts, types)
}
