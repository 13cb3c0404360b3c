//! Natives of `mpi.Group`.

use super::prelude::*;
use crate::raw::group::{Group, SetOperation};

#[native(local)]
fn size(group: Ref<Group>) -> Result<i32> {
    group.size()
}

#[native(local)]
fn rank(group: Ref<Group>) -> Result<i32> {
    group.rank()
}

#[native(local)]
fn compare(group1: Ref<Group>, group2: Ref<Group>) -> Result<i32> {
    group1.compare(&group2)
}

#[native(local)]
fn translate(group1: Ref<Group>, ranks1: Vec<i32>, group2: Ref<Group>) -> Result<Vec<i32>> {
    group1.translate(&ranks1, &group2)
}

#[native]
fn combine(group1: Ref<Group>, group2: Ref<Group>, operation: i32) -> Result<Group> {
    use SetOperation::*;
    group1.combine(
        &group2,
        [Union, Intersection, Difference][operation as usize],
    )
}

#[native]
fn select(group: Ref<Group>, ranks: Vec<i32>, include: bool) -> Result<Group> {
    group.select(ranks.into_iter(), include)
}

#[native]
fn select_ranges(group: Ref<Group>, ranges: Vec<i32>, include: bool) -> Result<Group> {
    group.select_ranges(&ranges, include)
}

#[native]
fn free(group: i64) -> Result<()> {
    Group::table().remove(group)
}
