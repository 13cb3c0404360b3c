//! Groups of processes.

use crate::owner::Owner;
use abi::check;
use abi::constants::{PROC_NULL, UNDEFINED};
use abi::ffi;
use abi::handle;
use abi::output;
use codes::SetOperation;
use errors::{Class, Result, ensure};
use handles::{Handle, Table};
use std::ffi::c_int;

pub const EMPTY: i64 = 1;

pub struct Group {
    pub(crate) raw: ffi::MPI_Group,
    pub(crate) owner: Owner,
}

impl Handle for Group {
    const NOUN: &'static str = "group";
    const CLASS: Class = Class::GROUP;

    fn table() -> &'static Table<Self> {
        static TABLE: Table<Group> = Table::new();
        &TABLE
    }
}

pub(crate) fn predefine() {
    let (raw, owner) = (handle!(RSMPI_GROUP_EMPTY), Owner::Nobody);
    assert_eq!(Group::table().predefine(Group { raw, owner }), EMPTY);
}

impl Group {
    /// Runs a call that makes a group.
    pub(crate) fn new(create: impl FnOnce(*mut ffi::MPI_Group) -> c_int) -> Result<Self> {
        let owner = Owner::Nobody;
        // SAFETY: the output is a handle.
        unsafe { output(create).map(|raw| Self { raw, owner }) }
    }

    pub(crate) fn owned_by(mut self, owner: Owner) -> Self {
        self.owner = owner;
        self
    }

    pub fn size(&self) -> Result<i32> {
        // SAFETY: the group is live, and the output is an integer.
        unsafe { output(|it| ffi::MPI_Group_size(self.raw, it)) }
    }

    pub fn rank(&self) -> Result<i32> {
        // SAFETY: the group is live, and the output is an integer.
        unsafe { output(|it| ffi::MPI_Group_rank(self.raw, it)) }
    }

    pub fn compare(&self, other: &Self) -> Result<i32> {
        // SAFETY: both groups are live, and the output is an integer.
        unsafe { output(|it| ffi::MPI_Group_compare(self.raw, other.raw, it)) }
    }

    pub fn combine(&self, other: &Self, operation: SetOperation) -> Result<Self> {
        let call = match operation {
            SetOperation::Union => ffi::MPI_Group_union,
            SetOperation::Intersection => ffi::MPI_Group_intersection,
            SetOperation::Difference => ffi::MPI_Group_difference,
        };
        let owner = if self.owner == Owner::Nobody {
            other.owner
        } else {
            self.owner
        };
        // SAFETY: both groups are live.
        Self::new(|it| unsafe { call(self.raw, other.raw, it) }).map(|it| it.owned_by(owner))
    }

    /// The group of just these ranks, or of all but them.
    pub fn select(&self, ranks: impl Iterator<Item = i32>, include: bool) -> Result<Self> {
        let size = self.size()?;
        let (mut seen, mut listed) = (vec![false; size as usize], Vec::new());
        for rank in ranks {
            check_rank(rank, size)?;
            let repeated = std::mem::replace(&mut seen[rank as usize], true);
            ensure!(!repeated, RANK, "rank {rank} is listed twice");
            listed.push(rank);
        }
        if !include {
            listed = (0..size).filter(|&rank| !seen[rank as usize]).collect();
        }
        let count = listed.len() as i32;
        // SAFETY: the group is live, and the list has this many ranks.
        Self::new(|it| unsafe { ffi::MPI_Group_incl(self.raw, count, listed.as_ptr(), it) })
            .map(|it| it.owned_by(self.owner))
    }

    /// As `select`, for triples of first, last and stride.
    pub fn select_ranges(&self, triples: &[i32], include: bool) -> Result<Self> {
        let mut ranges = Vec::new();
        for (row, triple) in triples.chunks_exact(3).enumerate() {
            let [first, last, stride] = [0, 1, 2].map(|it| i64::from(triple[it]));
            ensure!(
                stride != 0 && (last - first) * stride.signum() >= 0,
                ARG,
                "ranges[{row}] cannot get from {first} to {last} in steps of {stride}"
            );
            let steps = 0..=(last - first) / stride;
            ranges.push(steps.map(move |step| (first + step * stride) as i32));
        }
        self.select(ranges.into_iter().flatten(), include)
    }

    /// The ranks that these members have in another group, or `UNDEFINED`.
    pub fn translate(&self, ranks: &[i32], other: &Self) -> Result<Vec<i32>> {
        let size = self.size()?;
        for &rank in ranks.iter().filter(|&&rank| rank != PROC_NULL) {
            check_rank(rank, size)?;
        }
        let mut result = ranks.to_vec();
        let (count, from, to) = (ranks.len() as i32, ranks.as_ptr(), result.as_mut_ptr());
        // SAFETY: both groups are live, and both arrays have this many entries.
        check(unsafe { ffi::MPI_Group_translate_ranks(self.raw, count, from, other.raw, to) })?;
        Ok(result)
    }

    /// The rank of each member in `whole`, which must hold them all.
    pub fn check_within(&self, whole: &Self) -> Result<Vec<i32>> {
        let ranks = self.translate(&Vec::from_iter(0..self.size()?), whole)?;
        ensure!(
            !ranks.contains(&UNDEFINED),
            GROUP,
            "group has members that are not in the communicator"
        );
        Ok(ranks)
    }
}

fn check_rank(rank: i32, size: i32) -> Result<()> {
    ensure!(
        (0..size).contains(&rank),
        RANK,
        "{rank} is not a rank of this group of {size}"
    );
    Ok(())
}

impl Drop for Group {
    fn drop(&mut self) {
        if self.raw != handle!(RSMPI_GROUP_EMPTY) {
            // SAFETY: the group is ours, and nothing uses it any more.
            unsafe { ffi::MPI_Group_free(&mut self.raw) };
        }
    }
}
