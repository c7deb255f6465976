// Fourier transforms, and the windows and filters that go with them.

#include <numbers>

#include "compiler/frontend/onnx/op.h"
#include "compiler/graph/fourier.h"

namespace tensorc::onnx {
namespace {

bool IsComplex(const Tensor& x) {
  const std::optional<int64_t> parts = AsInt(x->shape.back());
  if (!parts) Unfixed("the last dimension of its signal is not fixed");
  if (parts != 1 && parts != 2)
    Invalid("the last dimension of its signal is ", *parts, ", not 1 or 2");
  return parts == 2;
}

// The last axis of `x` has the parts of each number. The result is complex.
Tensor Transformed(Op& op, const Tensor& x, int axis, const Expr& length, int sign) {
  Graph& graph = op.graph();
  op.sizes().Require(Lt(Index(0), length), "its length is {}", {length});
  const int last = RankOf(x) - 1;
  const Tensor complex = Resized(graph, x, With(With(x->shape, axis, length), last, Index(2)));
  const Tensor signals = MoveAxis(graph, MoveAxis(graph, complex, axis, 0), last, 0);
  const Shape columns = {Index(2), length, ProductOf(From(signals->shape, 2))};
  const Tensor spectra =
      Reshape(graph, Fourier(graph, Reshape(graph, signals, columns), sign), signals->shape);
  return MoveAxis(graph, MoveAxis(graph, spectra, 0, last), 0, axis);
}

Tensor FirstHalf(Graph& graph, const Tensor& spectrum, int axis) {
  return Slice(graph, spectrum, axis, Index(0), FloorDiv(spectrum->shape[axis], Index(2)) + 1);
}

// The spectrum of a real signal of `length`, from its first half.
Tensor BothHalves(Graph& graph, const Tensor& half, int axis, const Expr& length) {
  return graph.AddMap(With(half->shape, axis, length), [&](const Indices& at) {
    const Expr bin = Min(at[axis], length - at[axis]);
    const Expr value = graph.At(half, With(at, axis, bin));
    const Expr is_conjugated = And(Lt(bin, at[axis]), Eq(at.back(), Index(1)));
    return Select(Lt(bin, half->shape[axis]),
                  Select(is_conjugated, MakeUnary(ExprKind::kNeg, value), value), Number(value, 0));
  });
}

Tensor Dft(Op& op) {
  Graph& graph = op.graph();
  Tensor x = op.OfRank(0, 2);
  const int last = RankOf(x) - 1;
  const int axis = AxisIn(op.opset() < 20 ? op.Int("axis", 1)
                          : op.Has(2)     ? op.KnownInt(2)
                                          : -2,
                          RankOf(x));
  if (axis == last) Invalid("its axis is that of the real and imaginary parts");
  const bool is_inverse = op.Flag("inverse");
  const bool is_one_sided = op.Flag("onesided");
  if (IsComplex(x) && is_one_sided && !is_inverse)
    Invalid("a one-sided transform needs a real signal");
  const Expr length = op.Has(1)                    ? op.ExtentAt(1)
                      : is_inverse && is_one_sided ? op.sizes().Extent(x->shape[axis] * 2 - 2)
                                                   : x->shape[axis];
  if (is_inverse && is_one_sided) x = BothHalves(graph, x, axis, length);
  x = Transformed(op, x, axis, length, is_inverse ? 1 : -1);
  if (!is_inverse) return is_one_sided ? FirstHalf(graph, x, axis) : x;
  if (is_one_sided) x = Slice(graph, x, last, Index(0), Index(1));
  return Elementwise(graph, x,
                     [&](const Expr& e) { return Quotient(e, CastTo(e.type(), length)); });
}

Tensor Stft(Op& op) {
  Graph& graph = op.graph();
  const Tensor x = RankOf(op.OfRank(0, 2, 3)) == 2 ? WithAxis(graph, op[0], 2) : op[0];
  IsComplex(x);
  const Expr step = op.ExtentAt(1);
  Expr length = op.Has(2) ? op.OfRank(2, 1, 1)->shape[0] : op.Has(3) ? op.ExtentAt(3) : x->shape[1];
  if (op.Has(3))
    length = op.sizes().RequireEqual(length, op.ExtentAt(3), "its window and its frame");
  op.sizes().Require(And(Lt(Index(0), step), Le(length, x->shape[1])),
                     "a signal of {} has no frames of {} with a step of {}",
                     {x->shape[1], length, step});
  const Tensor frames =
      graph.AddMap({x->shape[0], FloorDiv(x->shape[1] - length, step) + 1, length, x->shape[2]},
                   [&](const Indices& at) {
                     const Expr sample = graph.At(x, {at[0], at[1] * step + at[2], at[3]});
                     return op.Has(2) ? sample * CastTo(x->type, graph.At(op[2], {at[2]})) : sample;
                   });
  const Tensor spectra = Transformed(op, frames, 2, length, -1);
  return op.Flag("onesided", true) ? FirstHalf(graph, spectra, 2) : spectra;
}

Tensor CosineWindow(Op& op, double constant, double first, double second) {
  const Expr size = op.ExtentAt(0);
  const Expr period = CastTo(kFloat64, op.Flag("periodic", true) ? size : size - 1);
  const DType type = TypeOf(op.Int("output_datatype", 1));
  return op.graph().AddMap({size}, [&](const Indices& at) {
    const Expr angle =
        Quotient(CastTo(kFloat64, at[0]) * Number(period, 2 * std::numbers::pi), period);
    return CastTo(type, Number(angle, constant) - Math(MathFn::kCos, angle) * Number(angle, first) +
                            Math(MathFn::kCos, angle * 2) * Number(angle, second));
  });
}

Tensor HannWindow(Op& op) { return CosineWindow(op, 0.5, 0.5, 0); }
Tensor BlackmanWindow(Op& op) { return CosineWindow(op, 0.42, 0.5, 0.08); }

Tensor HammingWindow(Op& op) {
  if (op.opset() < 29) return CosineWindow(op, 25.0 / 46, 21.0 / 46, 0);
  return CosineWindow(op, op.Float("alpha", 0.54F), op.Float("beta", 0.46F), 0);
}

Tensor MelWeightMatrix(Op& op) {
  Graph& graph = op.graph();
  const Expr bands = op.ExtentAt(0);
  const Expr length = op.ExtentAt(1);
  const auto real = [](const Expr& e) { return CastTo(kFloat64, e); };
  // The logarithm stands for the mel scale, whose factor cancels.
  const auto pitch = [&](size_t input) {
    return Math(MathFn::kLog1p, Quotient(real(op.ScalarAt(input)), real(Index(700))));
  };
  const Tensor edges = graph.AddMap({bands + 2}, [&](const Indices& at) {
    const Expr hertz = Math(MathFn::kExpm1, pitch(3) + real(at[0]) * Quotient(pitch(4) - pitch(3),
                                                                              real(bands + 2))) *
                       700;
    return Math(MathFn::kFloor, Quotient(real(length + 1) * hertz, real(op.ScalarAt(2))));
  });
  const DType type = TypeOf(op.Int("output_datatype", 1));
  return graph.AddMap({FloorDiv(length, Index(2)) + 1, bands}, [&](const Indices& at) {
    const Expr bin = real(at[0]);
    const Expr peak = graph.At(edges, {at[1] + 1});
    const Expr foot = Select(Lt(bin, peak), graph.At(edges, {at[1]}), graph.At(edges, {at[1] + 2}));
    const Expr slope = Select(Eq(foot, peak), Number(bin, 0),
                              Max(Quotient(bin - foot, peak - foot), Number(bin, 0)));
    return CastTo(type, Select(Eq(bin, peak), Number(bin, 1), slope));
  });
}

using enum Takes;
constexpr Operator kOperators[] = {
    {"BlackmanWindow", kIntegers, 1, BlackmanWindow},   {"DFT", kWideFloats, 3, Dft},
    {"HammingWindow", kIntegers, 1, HammingWindow},     {"HannWindow", kIntegers, 1, HannWindow},
    {"MelWeightMatrix", kIntegers, 5, MelWeightMatrix}, {"STFT", kWideFloats, 4, Stft},
};

}  // namespace

std::span<const Operator> SignalOperators() { return kOperators; }

}  // namespace tensorc::onnx
