//! Natives for datatypes.

use crate::prelude::*;
use codes::Measure;
use engine::datatype::derived::Distribution;

#[native(local)]
fn measure(datatype: Live<Datatype>, measure: Measure) -> i64 {
    let layout = &datatype.layout;
    match measure {
        Measure::Size => layout.size,
        Measure::Lb => datatype.lb,
        Measure::Extent => layout.extent,
        Measure::TrueLb => layout.reach.start,
        Measure::TrueExtent => layout.reach.end - layout.reach.start,
        Measure::Base => datatype.base as i64,
    }
}

#[native(local)]
fn elements_in(datatype: Live<Datatype>, bytes: i64) -> Result<i64> {
    datatype.elements_in(bytes)
}

#[native(local)]
fn bytes_in(datatype: Live<Datatype>, elements: i64) -> Result<i64> {
    datatype.bytes_in(elements)
}

#[native(local)]
fn name(datatype: Live<Datatype>) -> Result<String> {
    datatype.name()
}

#[native]
fn set_name(datatype: Live<Datatype>, name: CString) -> Result<()> {
    datatype.set_name(&name)
}

#[native]
fn commit(datatype: Live<Datatype>) -> Result<()> {
    datatype.commit()
}

#[native]
fn free(datatype: i64) -> Result<()> {
    Datatype::table().remove(datatype)
}

#[native]
fn dup(datatype: Live<Datatype>) -> Result<i64> {
    datatype.dup().map(Handle::into_number)
}

#[native]
fn contiguous(count: i64, old_type: Live<Datatype>) -> Result<i64> {
    old_type.contiguous(count).map(Handle::into_number)
}

fn to_bytes(value: i64, in_bytes: bool, unit: &Datatype) -> Result<i64> {
    if in_bytes {
        Ok(value)
    } else {
        unit.extents(value)
    }
}

#[native]
fn vector(
    count: i64,
    block_length: i64,
    stride: i64,
    in_bytes: bool,
    old_type: Live<Datatype>,
) -> Result<i64> {
    old_type
        .vector(count, block_length, to_bytes(stride, in_bytes, &old_type)?)
        .map(Handle::into_number)
}

#[native]
fn indexed(
    block_lengths: Vec<i32>,
    displacements: Counts,
    in_bytes: bool,
    old_type: Live<Datatype>,
) -> Result<i64> {
    let offsets = displacements.0.first(block_lengths.len())?.iter();
    let offsets = offsets.map(|&it| to_bytes(it, in_bytes, &old_type));
    old_type
        .indexed(&block_lengths, &offsets.collect::<Result<Vec<_>>>()?)
        .map(Handle::into_number)
}

#[native]
fn structure(block_lengths: Vec<i32>, displacements: Counts, types: Values<i64>) -> Result<i64> {
    let offsets = displacements.0.first(block_lengths.len())?;
    let live = |(at, id)| Datatype::table().get(id, &format!("types[{at}]"));
    let types = types.first(block_lengths.len())?.into_iter().enumerate();
    let types = types.map(live).collect::<Result<Vec<_>>>()?;
    Datatype::structure(
        &block_lengths,
        offsets,
        &Vec::from_iter(types.iter().map(|it| &**it)),
    )
    .map(Handle::into_number)
}

#[native]
fn resized(old_type: Live<Datatype>, lb: i64, extent: i64) -> Result<i64> {
    old_type.resized(lb, extent).map(Handle::into_number)
}

#[native]
fn subarray(
    sizes: Vec<i32>,
    subsizes: Values<i32>,
    starts: Values<i32>,
    order: i32,
    old_type: Live<Datatype>,
) -> Result<i64> {
    let axes = sizes.len();
    old_type
        .subarray(
            [&sizes, &subsizes.first(axes)?, &starts.first(axes)?],
            order,
        )
        .map(Handle::into_number)
}

#[native]
fn darray(
    size: i32,
    rank: i32,
    sizes: Vec<i32>,
    distributions: Values<i32>,
    arguments: Values<i32>,
    processes: Values<i32>,
    order: i32,
    old_type: Live<Datatype>,
) -> Result<i64> {
    let how = Distribution {
        sizes: &sizes,
        kinds: &distributions.first(sizes.len())?,
        arguments: &arguments.first(sizes.len())?,
        processes: &processes.first(sizes.len())?,
    };
    old_type
        .darray(size, rank, &how, order)
        .map(Handle::into_number)
}
