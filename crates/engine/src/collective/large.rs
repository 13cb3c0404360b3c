//! The collectives that move data, where an `int` cannot hold a count or a displacement.
//!
//! A plain or a w call moves those into its datatypes, which no other rank notices. A v call has no room for
//! that. Without MPI 4.0 it has to become a w call on all ranks, though only some may see a large
//! number, and so it is the overload that decides.

use super::movement::{Flow, without_displacement};
use super::{all, neighbors};
use crate::buffer::{Data, OwnedShape, Shape, Spacing, fits_int};
use crate::comm::Comm;
use crate::datatype::Datatype;
use crate::datatype::basic::Basic;
use crate::request::built::Several;
use crate::request::raw::{Issued, in_form};
use crate::request::{Issue, Outcome, Transfer};
use codes::Form;
use errors::{Result, ensure};
use layout::array::Keeper;

/// Whether MPI has the v collectives with large counts.
#[inline(never)]
pub(super) fn has_native_calls() -> bool {
    abi::optional::MPI_Alltoallv_c().is_some()
}

fn is_listed(data: Data) -> bool {
    data.shape.is_some_and(|it| it.blocks.is_some())
}

#[derive(Clone, Copy)]
pub(super) struct Call {
    pub flow: Flow,
    pub spacing: Spacing,
    /// Whether all ranks make a w call of it.
    pub becomes_w: bool,
    /// Whether this is the only rank, and MPI would misread its displacement.
    pub misplaces: bool,
}

/// A block of one side of the call, by its index.
type Block<'a> = Option<(Shape<'a>, usize)>;

impl Call {
    /// `plain` makes the call of MPI 3.1.
    pub fn run(
        self,
        keeper: &dyn Keeper,
        transfer: Transfer,
        form: Form,
        plain: Box<Issue>,
    ) -> Result<Outcome> {
        transfer.run(keeper, form, move |comm, mut send, mut recv, form| {
            if self.becomes_w || [send, recv].iter().any(|&it| it.is_wide() && is_listed(it)) {
                return self.issue_listed(comm, [send, recv], form);
            }
            let _blocks = (send.narrow()?, recv.narrow()?);
            if self.misplaces {
                (send, recv) = (without_displacement(send), without_displacement(recv));
            }
            plain(comm, send, recv, form)
        })
    }

    fn issue_listed(self, comm: &Comm, sides: [Data; 2], form: Form) -> Result<Issued> {
        if self.becomes_w || self.misplaces || self.spacing == Spacing::Mixed {
            return self.issue_as_w(comm, sides, form);
        }
        ensure!(
            has_native_calls(),
            COUNT,
            "the blocks add up to more than an int counts; give all ranks' counts as long[]"
        );
        self.issue_native(comm, sides, form)
    }

    #[rustfmt::skip]
    fn issue_native(self, comm: &Comm, [s, r]: [Data; 2], form: Form) -> Result<Issued> {
        let [sn, rn] = [s, r].map(|data| data.shape.map_or(0, |it| it.count));
        let ((sc, sd), (rc, rd)) = (s.long_lists(), r.long_lists());
        let [sa, ra] = [s, r].map(|it| it.or_in_place(!comm.is_inter).address);
        let (st, rt, c) = (s.datatype, r.datatype, comm.raw);
        // SAFETY: the communicator is live, and `Data` vouches for the memory and the lists. Only
        // a root has wide lists, so a side that is left out is in place.
        unsafe {
            match (self.flow, is_listed(s)) {
                (Flow::ToRoot(root), _) => in_form!(form,
                    optional MPI_Gatherv_c | MPI_Igatherv_c | MPI_Gatherv_init_c(
                        sa, sn, st, ra, rc, rd, rt, root, c)),
                (Flow::FromRoot(root), _) => in_form!(form,
                    optional MPI_Scatterv_c | MPI_Iscatterv_c | MPI_Scatterv_init_c(
                        sa, sc, sd, st, ra, rn, rt, root, c)),
                (Flow::AmongAll, false) => in_form!(form,
                    optional MPI_Allgatherv_c | MPI_Iallgatherv_c | MPI_Allgatherv_init_c(
                        sa, sn, st, ra, rc, rd, rt, c)),
                (Flow::AmongAll, true) => in_form!(form,
                    optional MPI_Alltoallv_c | MPI_Ialltoallv_c | MPI_Alltoallv_init_c(
                        sa, sc, sd, st, ra, rc, rd, rt, c)),
                (Flow::AmongNeighbors, false) => in_form!(form,
                    optional MPI_Neighbor_allgatherv_c | MPI_Ineighbor_allgatherv_c
                        | MPI_Neighbor_allgatherv_init_c(sa, sn, st, ra, rc, rd, rt, c)),
                (Flow::AmongNeighbors, true) => in_form!(form,
                    optional MPI_Neighbor_alltoallv_c | MPI_Ineighbor_alltoallv_c
                        | MPI_Neighbor_alltoallv_init_c(sa, sc, sd, st, ra, rc, rd, rt, c)),
            }
        }
    }

    fn issue_as_w(self, comm: &Comm, [send, recv]: [Data; 2], form: Form) -> Result<Issued> {
        let is_among_neighbors = self.flow == Flow::AmongNeighbors;
        let [sources, destinations] = match is_among_neighbors {
            true => comm.degrees()?,
            false => [comm.peers; 2],
        };
        let is_in_place = !is_among_neighbors && (send.is_none() || recv.is_none());
        let takes_part = |peer: i32, only: Option<i32>| {
            only.is_none_or(|it| it == peer) && !(is_in_place && comm.is_own_rank(peer))
        };
        let (to, from) = match self.flow {
            Flow::ToRoot(root) => (Some(root), None),
            Flow::FromRoot(root) => (None, Some(root)),
            _ => (None, None),
        };
        // An all-gather in place sends its own block, and Open MPI must see another address for it.
        let sends_own = self.flow == Flow::AmongAll && send.is_none();
        let (source, shift) = if sends_own { (recv, 1) } else { (send, 0) };
        let sent = (0..destinations).map(|peer| {
            let index = if sends_own { comm.rank } else { peer };
            source
                .shape
                .filter(|_| takes_part(peer, to))
                .zip(Some(index as usize))
        });
        let received = (0..sources).map(|peer| {
            recv.shape
                .filter(|_| takes_part(peer, from))
                .zip(Some(peer as usize))
        });
        let shapes = [self.narrowed(sent, shift)?, self.narrowed(received, 0)?];
        // SAFETY: the shapes describe the same bytes as the originals, and the request keeps them.
        let sides = unsafe {
            [
                Data::new(
                    layout::offset(source.address.cast(), -shift),
                    shapes[0].borrow(),
                ),
                Data::new(recv.address.cast(), shapes[1].borrow()),
            ]
        };
        let issued = match is_among_neighbors {
            true => neighbors::issue_all_to_all(comm, Spacing::Mixed, sides, form)?,
            false => all::issue_all_to_all(comm, Spacing::Mixed, sides, form)?,
        };
        Ok(match issued {
            Issued::Pending(it) => {
                Issued::Pending(Several::request(vec![it], form == Form::Persistent, shapes))
            }
            over => over,
        })
    }

    /// The blocks as a side of a w call whose lists `int`s can hold, each `shift` bytes further on.
    fn narrowed<'a>(
        self,
        blocks: impl Iterator<Item = Block<'a>>,
        shift: i64,
    ) -> Result<OwnedShape> {
        let (mut counts, mut offsets, mut types) = (Vec::new(), Vec::new(), Vec::new());
        for block in blocks {
            let (mut count, mut offset, mut datatype) =
                (0, 0, Datatype::basic(Basic::Byte).clone());
            if let Some((shape, index)) =
                block.filter(|(shape, index)| shape.bytes_for(*index) != 0)
            {
                (count, datatype) = (shape.count_for(index), shape.type_for(index).clone());
                offset = shape.blocks.map_or(0, |it| it.offsets[index]) + shift;
            }
            if !fits_int(count) || !fits_int(offset) || self.misplaces && offset != 0 {
                datatype = datatype
                    .contiguous(count)?
                    .indexed(&[1], &[offset])?
                    .adopted()?;
                (count, offset) = (1, 0);
            }
            counts.push(count);
            offsets.push(offset);
            types.push(Ok(datatype));
        }
        OwnedShape::mixed("counts", (&counts, &offsets), types.into_iter())
    }
}
