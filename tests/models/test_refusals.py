"""What a bad file, a bad model or a bad call is told."""

from __future__ import annotations

import random
from pathlib import Path

import numpy as np
import onnx
import pytest
from small_models import assert_close, encoder, model, normal, residual_network, session

import tensorc as tc
import tensorc.onnx as ort
from tensorc import _native


def test_all_unsupported_operators_are_named_at_once() -> None:
    made = model("""(float[2] x) => (float y) {
      [first] a = StringSplit(x)  [second] b = StringSplit(x)  y = own.Secret(a, b)
    }""")
    with pytest.raises(
        tc.Error, match="StringSplit, in 'first', 'second'\n  own.Secret, in 'y'"
    ) as e:
        session(made)
    assert e.value.code == tc.ErrorCode.UNSUPPORTED


@pytest.mark.parametrize(
    ("body", "opset", "message"),
    [
        ("y = Relu<gain=2.0>(x)", 18, "Relu 'y': the attribute 'gain' is not supported"),
        ("y = Relu(z)  z = Relu(y)", 18, "nothing defines 'z'"),
        ("y = MatMul(x, x)", 18, "inner dimensions must be equal, but are 3 and 2"),
        ("y = Softmax<axis=2>(x)", 18, "there is no axis 2"),
        ("y = Not(x)", 18, "does not take float32"),
        ("y = Relu(x)", 6, "it has opset 6"),
        ("y = Cast<to=14>(x)", 19, "complex64 is not supported"),
        (
            "s = Constant<value_ints=[4294967296, 4294967296]>()  y = ConstantOfShape(s)",
            18,
            "large",
        ),
        ('y = own.F(x) } <domain: "own"> F(v) => (w) { w = own.F(v)', 18, "nest more than 32"),
    ],
)
def test_a_wrong_model_is_refused(body: str, opset: int, message: str) -> None:
    with pytest.raises(tc.Error, match=message):
        session(model(f"(float[2, 3] x) => (float y) {{ {body} }}", opset))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (b"\n<!DOCTYPE html>", "web page"),
        (residual_network().SerializeToString()[:900], "cut short"),
    ],
    ids=["empty", "pointer", "page", "cut"],
)
def test_what_is_no_model_is_refused(tmp_path: Path, content: bytes, message: str) -> None:
    (tmp_path / "bad.onnx").write_bytes(content)
    with pytest.raises(tc.Error, match=f"bad.onnx: .*{message}"):
        ort.InferenceSession(tmp_path / "bad.onnx")


def test_changed_bytes_give_a_program_or_an_error_of_the_users() -> None:
    rng, refused = random.Random(0), 0
    for made in (residual_network(), encoder(1)):
        whole = made.SerializeToString()
        for _ in range(200):
            damaged = bytearray(whole)
            damaged[rng.randrange(900)] = rng.choice([0, 1, 2, 127, 255, rng.randrange(256)])
            try:
                _native.load_model_bytes(bytes(damaged)).to_program([], [], [])
            except tc.Error as error:
                assert error.code != tc.ErrorCode.INTERNAL
                refused += 1
    assert 200 < refused < 400


def test_a_wrong_call_names_the_input() -> None:
    lookup = session(
        model("(int64[n, 2] ids) => (float y) { y = Gather(w, ids) }", w=normal(99, 4))
    )
    for feeds, message in [
        ({}, "missing: ids"),
        ({"ids": [[1, 2]], "mask": [1]}, "no input 'mask'"),
        ({"ids": np.ones((1, 2), "int32")}, "'ids' is int32, expected int64"),
        ({"ids": [[1, 2, 3]]}, r"'ids': it is int64\[1, 3\], expected int64\[n, 2\]"),
        ({"ids": [[1, 99]]}, "the input 'ids': index 99 is outside"),
        ({"ids": [[1, -100]]}, "the input 'ids': index -100 is outside"),
    ]:
        with pytest.raises(tc.Error, match=message):
            lookup.run(None, feeds)  # type: ignore[arg-type]


def with_external_weights(folder: Path, location: str) -> Path:
    made = model("(float[4] x) => (float[4] y) { y = Add(x, w) }", w=normal(4))
    onnx.external_data_helper.set_external_data(made.graph.initializer[0], location, offset=3)
    made.graph.initializer[0].ClearField("raw_data")
    folder.mkdir(exist_ok=True)
    (folder / "model.onnx").write_bytes(made.SerializeToString())
    return folder / "model.onnx"


def test_external_data_is_found_through_the_links_of_a_cache(tmp_path: Path) -> None:
    blob = with_external_weights(tmp_path / "blobs", "model.data")
    (tmp_path / "blobs/0123").write_bytes(b"abc" + normal(4).tobytes())
    (tmp_path / "snapshot").mkdir()
    (tmp_path / "snapshot/model.onnx").symlink_to(blob)
    (tmp_path / "snapshot/model.data").symlink_to("../blobs/0123")
    got = ort.InferenceSession(tmp_path / "snapshot/model.onnx").run(None, {"x": normal(4)})
    assert_close(got, [2 * normal(4)])


@pytest.mark.parametrize(
    ("location", "message"),
    [
        ("../outside", "not a path inside"),
        ("{}/outside", "not a path inside"),
        ("link", "leads out of the model's folder"),
        ("short", "has 18 bytes, too few"),
        ("absent", "cannot find its data file 'absent'"),
    ],
)
def test_external_data_stays_in_the_models_folder(
    tmp_path: Path, location: str, message: str
) -> None:
    path = with_external_weights(tmp_path / "model", location.format(tmp_path))
    (tmp_path / "outside").write_bytes(bytes(64))
    (path.parent / "link").symlink_to(tmp_path / "outside")
    (path.parent / "short").write_bytes(bytes(18))
    with pytest.raises(tc.Error, match=message):
        ort.InferenceSession(path)


def test_a_file_that_was_written_over_is_not_compiled_again(tmp_path: Path) -> None:
    path = tmp_path / "model.onnx"
    onnx.save(model("(float[] x) => (float y) { y = Neg(x) }"), path)
    unranked = ort.InferenceSession(path)
    assert_close(unranked.run(None, {"x": normal(2)}), [-normal(2)])
    path.write_bytes(b"")
    assert_close(unranked.run(None, {"x": normal(2)}), [-normal(2)])
    with pytest.raises(tc.Error, match="written over"):
        unranked.run(None, {"x": normal(2, 2)})
