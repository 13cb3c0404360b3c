"""NumPy's side of NumpyTest: `write FOLDER` makes files to be read, `check FOLDER` reads ours."""

import itertools
import pathlib
import sys

import numpy

SHAPES = {1: (13,), 2: (7, 5), 3: (3, 6, 5, 2)}
CODES = ["i1", "u2", "i2", "i4", "i8", "f4", "f8"]


def pattern(shape, dtype):
    positions = numpy.arange(numpy.prod(shape), dtype="i8").reshape(shape)
    return (positions * 7919 % 100_003 - 50_000).astype(dtype)


def write(folder):
    versions = itertools.cycle([(1, 0), (2, 0), (3, 0)])
    cases = itertools.product(SHAPES.items(), CODES + ["u1"], ["little", "big"], "CF")
    for ((axes, shape), code, byte_order, order), version in zip(cases, versions):
        array = numpy.array(pattern(shape, numpy.dtype(code).newbyteorder(byte_order)), order=order)
        with open(folder / f"{axes}-{code}-{byte_order}-{order}-v{version[0]}.npy", "wb") as file:
            numpy.lib.format.write_array(file, array, version)
    unreadable = {
        "records": [("x", "i4"), ("y", "i4")],
        "objects": object,
        "complex": "c8",
        "dates": "M8[ns]",
        "unsigned": "u8",
        "text": "U2",
    }
    for name, dtype in unreadable.items():
        numpy.save(folder / name, numpy.zeros(13, dtype))
    numpy.save(folder / "scalar", numpy.int64(1))
    numpy.savez(folder / "archive", numpy.zeros(13, "i8"))


def check(folder):
    cases = list(itertools.product(SHAPES.items(), CODES))
    for ((axes, shape), code), mmap_mode in itertools.product(cases, [None, "r"]):
        array = numpy.load(folder / f"{axes}-{code}.npy", mmap_mode)
        assert (array.shape, array.dtype) == (shape, numpy.dtype(code)), (array.shape, array.dtype)
        numpy.testing.assert_array_equal(array, pattern(shape, code))
    print("checked", len(cases))


if __name__ == "__main__":
    {"write": write, "check": check}[sys.argv[1]](pathlib.Path(sys.argv[2]))
