//! Natives for groups.

use crate::prelude::*;
use codes::SetOperation;
use engine::group::Group;

#[native(local)]
fn size(group: Live<Group>) -> Result<i32> {
    group.size()
}

#[native(local)]
fn rank(group: Live<Group>) -> Result<i32> {
    group.rank()
}

#[native(local)]
fn compare(group1: Live<Group>, group2: Live<Group>) -> Result<i32> {
    group1.compare(&group2)
}

#[native(local)]
fn translate(group1: Live<Group>, ranks1: Vec<i32>, group2: Live<Group>) -> Result<Vec<i32>> {
    group1.translate(&ranks1, &group2)
}

#[native]
fn combine(group1: Live<Group>, group2: Live<Group>, operation: SetOperation) -> Result<i64> {
    group1.combine(&group2, operation).map(Handle::into_number)
}

#[native]
fn select(group: Live<Group>, ranks: Vec<i32>, include: bool) -> Result<i64> {
    group
        .select(ranks.into_iter(), include)
        .map(Handle::into_number)
}

#[native]
fn select_ranges(group: Live<Group>, ranges: Vec<i32>, include: bool) -> Result<i64> {
    group
        .select_ranges(&ranges, include)
        .map(Handle::into_number)
}

#[native]
fn free(group: i64) -> Result<()> {
    Group::table().remove(group)
}
