//! Natives of `mpi.Datatype`.

use super::prelude::*;
use crate::raw::derived::Distribution;

/// One of: the size, lower bound, extent, true lower bound and true extent in bytes, and the base.
#[native(local)]
fn measure(datatype: Ref<Datatype>, which: i32) -> Result<i64> {
    let (layout, lb, base) = (&datatype.layout, datatype.lb, datatype.base as i64);
    let reach = &layout.reach;
    Ok([
        layout.size,
        lb,
        layout.extent,
        reach.start,
        reach.end - reach.start,
        base,
    ][which as usize])
}

#[native(local)]
fn elements_in(datatype: Ref<Datatype>, bytes: i64) -> Result<i64> {
    datatype.elements_in(bytes)
}

#[native(local)]
fn bytes_in(datatype: Ref<Datatype>, elements: i64) -> Result<i64> {
    datatype.bytes_in(elements)
}

#[native(local)]
fn name(datatype: Ref<Datatype>) -> Result<String> {
    datatype.name()
}

#[native]
fn set_name(datatype: Ref<Datatype>, name: CString) -> Result<()> {
    datatype.set_name(&name)
}

#[native]
fn commit(datatype: Ref<Datatype>) -> Result<()> {
    datatype.commit()
}

#[native]
fn free(datatype: i64) -> Result<()> {
    Datatype::table().remove(datatype)
}

#[native]
fn dup(datatype: Ref<Datatype>) -> Result<Datatype> {
    datatype.dup()
}

#[native]
fn contiguous(count: i32, old_type: Ref<Datatype>) -> Result<Datatype> {
    old_type.contiguous(count)
}

fn to_bytes(value: i32, in_bytes: bool, unit: &Datatype) -> Result<i64> {
    if in_bytes {
        Ok(value.into())
    } else {
        unit.extents(value)
    }
}

#[native]
fn vector(
    count: i32,
    block_length: i32,
    stride: i32,
    in_bytes: bool,
    old_type: Ref<Datatype>,
) -> Result<Datatype> {
    old_type.vector(count, block_length, to_bytes(stride, in_bytes, &old_type)?)
}

#[native]
fn indexed(
    block_lengths: Vec<i32>,
    displacements: Values<i32>,
    in_bytes: bool,
    old_type: Ref<Datatype>,
) -> Result<Datatype> {
    let offsets = displacements.first(block_lengths.len())?.into_iter();
    let offsets = offsets.map(|it| to_bytes(it, in_bytes, &old_type));
    old_type.indexed(&block_lengths, &offsets.collect::<Result<Vec<_>>>()?)
}

#[native]
fn structure(
    block_lengths: Vec<i32>,
    displacements: Values<i32>,
    types: Values<i64>,
) -> Result<Datatype> {
    let offsets = Vec::from_iter(
        displacements
            .first(block_lengths.len())?
            .into_iter()
            .map(i64::from),
    );
    let live = |(at, id)| Datatype::table().get(id, &format!("types[{at}]"));
    let types = types.first(block_lengths.len())?.into_iter().enumerate();
    let types = types.map(live).collect::<Result<Vec<_>>>()?;
    Datatype::structure(
        &block_lengths,
        &offsets,
        &Vec::from_iter(types.iter().map(|it| &**it)),
    )
}

#[native]
fn resized(old_type: Ref<Datatype>, lb: i32, extent: i32) -> Result<Datatype> {
    old_type.resized(lb.into(), extent.into())
}

#[native]
fn subarray(
    sizes: Vec<i32>,
    subsizes: Values<i32>,
    starts: Values<i32>,
    order: i32,
    old_type: Ref<Datatype>,
) -> Result<Datatype> {
    let axes = sizes.len();
    old_type.subarray(
        [&sizes, &subsizes.first(axes)?, &starts.first(axes)?],
        order,
    )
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
    old_type: Ref<Datatype>,
) -> Result<Datatype> {
    let how = Distribution {
        sizes: &sizes,
        kinds: &distributions.first(sizes.len())?,
        arguments: &arguments.first(sizes.len())?,
        processes: &processes.first(sizes.len())?,
    };
    old_type.darray(size, rank, &how, order)
}
