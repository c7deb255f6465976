#include "compiler/graph/fourier.h"

#include <bit>
#include <numbers>

#include "compiler/graph/arithmetic.h"
#include "compiler/graph/control.h"

namespace tensorc::graph {
namespace {

// A larger prime factor goes through a convolution.
constexpr int64_t kLargestRadix = 61;

// The real (0) or imaginary (1) part of exp(2 pi i * numerator / denominator).
Expr PartOfTurn(DType type, const Expr& part, const Expr& numerator, const Expr& denominator) {
  const Expr turns =
      Quotient(CastTo(kFloat64, FloorMod(numerator, denominator)), CastTo(kFloat64, denominator));
  const Expr phase = turns - CastTo(kFloat64, part) * Number(turns, 0.25);
  return CastTo(type, Math(MathFn::kCos, phase * Number(phase, 2 * std::numbers::pi)));
}

// One step of Stockham's form. `x` holds transforms of `length` of interleaved subsequences, and
// each `radix` of them become one.
Tensor Merge(Graph& graph, const Tensor& x, const Expr& length, int64_t radix, int sign) {
  const Expr two = Index(2);
  const Expr p = Index(radix);
  const Expr& count = x->shape[2];
  const Expr left = graph.sizes().Extent(FloorDiv(x->shape[1], length * radix));
  // A complex product as a real matrix: the part that is taken turns the factor by a quarter.
  const Tensor factors = graph.AddMap({two, p, length, two, p}, [&](const Indices& at) {
    return PartOfTurn(x->type, at[0] - at[3], at[4] * (at[1] * length + at[2]) * sign,
                      length * radix);
  });
  const Tensor parts = Reshape(graph, x, {two, p, left, length, count});
  const auto term = [&](const Indices& at, const Indices& k) {
    return graph.At(factors, {at[0], at[2], at[3], k[0], k[1]}) *
           graph.At(parts, {k[0], k[1], at[1], at[3], at[4]});
  };
  return Reshape(graph,
                 graph.AddReduction(ExprKind::kAdd, {two, left, p, length, count}, {two, p}, term,
                                    AxisOrder::kAsWritten),
                 x->shape);
}

// Null if the length is not fixed, or has a large prime factor.
Tensor ByFactors(Graph& graph, Tensor x, int sign) {
  int64_t rest = AsInt(x->shape[1]).value_or(0);
  if (rest == 0) return {};
  std::vector<int64_t> radices;
  for (; rest % 4 == 0; rest /= 4) radices.push_back(4);
  for (int64_t radix = 2; radix <= kLargestRadix; ++radix) {
    for (; rest % radix == 0; rest /= radix) radices.push_back(radix);
  }
  if (rest != 1) return {};
  int64_t length = 1;
  for (const int64_t radix : radices) {
    x = Merge(graph, x, Index(length), radix, sign);
    length *= radix;
  }
  return x;
}

Expr PowerOfTwo(Graph& graph, const Expr& exponent) {
  return graph.sizes().Extent(MakeBinary(ExprKind::kShiftLeft, Index(1), exponent));
}

// The length is 2 to the power of `steps`.
Tensor ByHalves(Graph& graph, const Tensor& x, const Expr& steps, int sign) {
  if (Tensor fixed = ByFactors(graph, x, sign)) return fixed;
  return Loop(graph, steps, True(), {x},
              [&](const Expr& step, const Tensors& carried) {
                return Step{{Merge(graph, carried[0], PowerOfTwo(graph, step), 2, sign)}};
              })
      .carried[0];
}

// `b` may have one column for all of those of `a`.
Tensor ComplexProduct(Graph& graph, const Tensor& a, const Tensor& b) {
  return graph.AddMap(a->shape, [&](const Indices& at) {
    const auto of = [&](const Tensor& x, const Expr& part) {
      return BroadcastAt(graph, x, With(at, 0, part));
    };
    const Expr cross = of(a, Index(1)) * of(b, Index(1) - at[0]);
    return of(a, Index(0)) * of(b, at[0]) +
           Select(Eq(at[0], Index(0)), MakeUnary(ExprKind::kNeg, cross), cross);
  });
}

// Bluestein's: as 2jk = j^2 + k^2 - (k - j)^2, it is a convolution, which may be of any length.
Tensor ByConvolution(Graph& graph, const Tensor& x, int sign) {
  const Expr& n = x->shape[1];
  const Expr steps = graph.sizes().Extent(
      AsInt(n) ? Index(std::bit_width<uint64_t>(2 * n->int_value))
               : Index(64) - MakeCast(kIndex, Math(MathFn::kClz, MakeCast(kUInt64, n * 2))));
  const Expr padded = PowerOfTwo(graph, steps);
  const Tensor chirp = graph.AddMap({Index(2), n, Index(1)}, [&](const Indices& at) {
    return PartOfTurn(x->type, at[0], at[1] * at[1] * sign, n * 2);
  });
  const Tensor filter = graph.AddMap({Index(2), padded, Index(1)}, [&](const Indices& at) {
    const Expr distance = Min(at[1], padded - at[1]);
    const Expr value = PartOfTurn(x->type, at[0], distance * distance * -sign, n * 2);
    return Select(Lt(distance, n), Quotient(value, CastTo(x->type, padded)), Number(value, 0));
  });
  const Tensor spread = Resized(graph, ComplexProduct(graph, x, chirp), With(x->shape, 1, padded));
  const Tensor spectrum =
      ComplexProduct(graph, ByHalves(graph, spread, steps, -1), ByHalves(graph, filter, steps, -1));
  return ComplexProduct(graph, Resized(graph, ByHalves(graph, spectrum, steps, 1), x->shape),
                        chirp);
}

}  // namespace

Tensor Fourier(Graph& graph, const Tensor& signals, int sign) {
  if (Tensor direct = ByFactors(graph, signals, sign)) return direct;
  return ByConvolution(graph, signals, sign);
}

}  // namespace tensorc::graph
