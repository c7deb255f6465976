"""Two small models for `run`'s checks, and what they should give.

models.py write          model.onnx, a text encoder; net.onnx, a classifier; and image.npy
models.py encoding       checks standard input against the first token's row for the ids 5, 17, 3
models.py scores FILE    checks the classifier's output for image.npy
models.py class          prints its best class
"""

import sys

import numpy as np
import onnx
from onnx.reference import ReferenceEvaluator

rng = np.random.default_rng(0)


def model(text, **shapes):
    made = onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["": 18]> g {text}')
    for name, shape in shapes.items():
        weight = rng.standard_normal(shape, "float32")
        made.graph.initializer.append(onnx.numpy_helper.from_array(weight, name))
    return made


# The order of its inputs is not the one in which the examples name them.
ENCODER = model(
    """(int64[b, n] token_type_ids, int64[b, n] input_ids, int64[b, n] attention_mask)
        => (float[b, n, 8] words, float[b, n, 12] last_hidden_state) {
      words = Gather(word_table, input_ids)
      types = Gather(type_table, token_type_ids)
      masks = Gather(mask_table, attention_mask)
      sum = Sum(words, types, masks)
      mean = ReduceMean(sum)
      centred = Sub(sum, mean)
      last_hidden_state = MatMul(centred, w)
    }""",
    word_table=(20, 8),
    type_table=(2, 8),
    mask_table=(2, 8),
    w=(8, 12),
)
CLASSIFIER = model(
    """(float[batch, 3, 224, 224] image) => (float[batch, 1000] scores) {
      a = Conv<strides = [8, 8]>(image, stem)
      b = Relu(a)
      c = Conv<pads = [1, 1, 1, 1]>(b, inner)
      d = GlobalMaxPool(c)
      e = Flatten(d)
      scores = MatMul(e, head)
    }""",
    stem=(16, 3, 5, 5),
    inner=(16, 16, 3, 3),
    head=(16, 1000),
)
IMAGE = rng.standard_normal((1, 3, 224, 224), "float32")


def assert_close(got, want):
    assert got.shape == want.shape
    np.testing.assert_allclose(got, want, atol=1e-4 * np.abs(want).max())


def scores():
    return ReferenceEvaluator(CLASSIFIER).run(None, {"image": IMAGE})[0]


match sys.argv[1:]:
    case ["write"]:
        onnx.save(ENCODER, "model.onnx")
        onnx.save(CLASSIFIER, "net.onnx")
        np.save("image.npy", IMAGE)
    case ["encoding"]:
        ids = np.array([[5, 17, 3]])
        feeds = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        assert_close(np.loadtxt(sys.stdin), ReferenceEvaluator(ENCODER).run(None, feeds)[1][0, 0])
    case ["scores", path]:
        assert_close(np.load(path), scores())
    case ["class"]:
        print(scores().argmax())
    case _:
        sys.exit(__doc__)
