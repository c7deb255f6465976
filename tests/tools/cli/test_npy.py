import pathlib

import numpy as np
import pytest

DTYPES = ["bool", "float16", "float32", "float64", "bfloat16"] + [
    f"{kind}{bits}" for kind in ("int", "uint") for bits in (8, 16, 32, 64)
]


@pytest.fixture
def copy(tensorc):
    def run(dtype, shape, status=0):
        index = ", ".join(f"i{dim}" for dim in range(len(shape)))
        loops = f"for {index} in T.grid{shape}: " if shape else ""
        buffer = f"T.Buffer({shape}, '{dtype}')"
        script = (
            f"@T.prim_func\ndef copy(A: {buffer}, B: {buffer}):\n"
            f"    {loops}B[{index or '()'}] = A[{index or '()'}]\n"
        )
        arguments = ["run", "-", "A=a.npy", "--out", ".", "--target", "interp"]
        message = tensorc(*arguments, input=script.encode(), status=status)
        return message if status else np.load("B.npy")

    return run


@pytest.mark.parametrize("dtype", DTYPES)
def test_every_dtype_comes_back(copy, dtype):
    array = np.arange(6).reshape(2, 3)
    if dtype == "bfloat16":
        array = (array.astype("f").view("u4") >> 16).astype("u2").view("V2")
    else:
        array = array.astype(dtype)
    np.save("a.npy", array)
    result = copy(dtype, (2, 3))
    assert (result.dtype, result.shape) == (array.dtype, array.shape)
    assert result.tobytes() == array.tobytes()


@pytest.mark.parametrize(
    "array",
    [
        np.float32(7),
        np.zeros((0, 3), "f"),
        np.arange(5, dtype=">f4"),
        np.asfortranarray(np.arange(24, dtype="f").reshape(2, 3, 4)),
    ],
    ids=["rank 0", "empty", "big-endian", "Fortran order"],
)
def test_every_layout_is_read(copy, array):
    np.save("a.npy", array)
    np.testing.assert_array_equal(copy("float32", array.shape), array.astype("f"), strict=True)


@pytest.mark.parametrize("version", [(2, 0), (3, 0)])
def test_later_versions_are_read(copy, version):
    with open("a.npy", "wb") as file:
        np.lib.format.write_array(file, np.ones(2, "f"), version)
    assert copy("float32", (2,)).tolist() == [1, 1]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda good: good[:-1], "truncated"),
        (lambda good: good[:20], "truncated"),
        (lambda good: b"", "not a .npy file"),
        (lambda good: b"PK\3\4", ".npz"),
        (lambda good: good.replace(b"<f4", b"<c8"), "the dtype '<c8' is not supported"),
        (lambda good: good.replace(b"shape", b"shade"), "malformed"),
        (lambda good: good.replace(b"(2,), }" + b" " * 15, b"(2000000000000000,), }"), "truncated"),
    ],
)
def test_a_bad_file_is_named(copy, damage, message):
    path = pathlib.Path("a.npy")
    np.save(path, np.ones(2, "f"))
    path.write_bytes(damage(path.read_bytes()))
    error = copy("float32", (2,), status=1)
    assert error.startswith("tensorc: error: a.npy: ")
    assert message in error
