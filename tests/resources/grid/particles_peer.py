"""NumPy's side of ParticleCheckpointTest: `FOLDER STORED` reads ours, and makes files to be read."""

import pathlib
import sys

import numpy

COUNT = 23
COLUMNS = [
    ("id", "<i8"),
    ("position", "<f8", (2,)),
    ("velocity", "<f8", (3,)),
    ("alive", "?"),
    ("colour", "i1", (3,)),
    ("mass", "<f4"),
    ("symbol", "<u2", (2,)),
    ("bonds", "<i8", (5,)),
    ("kind", "<i2"),
    ("cell", "<i4", (2,)),
]


def particles(dtype):
    records = numpy.zeros(COUNT, dtype)
    ids = numpy.arange(COUNT)
    for name in records.dtype.names:
        column = records[name].reshape(COUNT, -1)
        numbers = (ids[:, None] * 7919 + numpy.arange(column.shape[1]) * 31) % 100_003 - 50_000
        records[name] = (numbers % 2 if name == "alive" else numbers).reshape(records[name].shape)
    records["id"] = ids
    records["position"] = numpy.stack([ids * 5 % 32 / 4, ids * 7 % 24 / 4], axis=1)
    return records


def moved(row, by):
    records = particles(COLUMNS)
    records["position"][row] += by
    return records


def with_position(*column):
    return numpy.zeros(COUNT, [COLUMNS[0], ("position", *column), *COLUMNS[2:]])


def main(folder, stored):
    for path in [folder / "ours.npy", stored]:
        for mmap_mode in [None, "r"]:
            ours = numpy.load(path, mmap_mode)
            assert ours.dtype == numpy.dtype(COLUMNS), ours.dtype
            numpy.testing.assert_array_equal(numpy.sort(ours, order="id"), particles(COLUMNS))
    assert numpy.load(folder / "none.npy").shape == (0,)
    files = {
        "plain": particles(COLUMNS),
        "reordered": particles(COLUMNS[::-1]),
        "aligned": particles(numpy.dtype(COLUMNS, align=True)),
        "big-endian": particles(numpy.dtype(COLUMNS).newbyteorder(">")),
        "unwrapped": moved(3, [-800, 0]),
        "escaped": moved(4, [0, 5]),
        "nan": moved(22, [numpy.nan, 0]),
        "missing": particles([column for column in COLUMNS if column[0] != "mass"]),
        "extra": particles(COLUMNS + [("charge", "<f8")]),
        "narrow": with_position("<f4", (2,)),
        "long": with_position("<f8", (3,)),
        "nested": with_position([("x", "<f8"), ("y", "<f8")]),
        "array": numpy.zeros((COUNT, 2)),
        "table": particles(COLUMNS).reshape(1, COUNT),
    }
    for name, records in files.items():
        numpy.save(folder / name, records)
    (folder / "short.npy").write_bytes((folder / "plain.npy").read_bytes()[:-1])
    print("checked")


if __name__ == "__main__":
    main(*map(pathlib.Path, sys.argv[1:]))
