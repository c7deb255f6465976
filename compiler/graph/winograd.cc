#include "compiler/graph/winograd.h"

#include <algorithm>
#include <cmath>

#include "compiler/graph/arithmetic.h"

namespace tensorc::graph {
namespace {

// With infinity, six. More would take the error past that of a plain float32 sum.
constexpr double kPoints[] = {0, 0.625, -0.625, 1.5, -1.5};
constexpr int64_t kMostPoints = std::size(kPoints) + 1;

// The transforms of one axis, by the method of Toom and Cook.
class Transforms {
 public:
  Transforms(int64_t results, int64_t taps)
      : results_(results), taps_(taps), points_(results + taps - 1) {}

  int64_t results() const { return results_; }
  int64_t points() const { return points_; }

  // [points, points]: each row is the polynomial that is zero at all the other points.
  Tensor OfInput(Graph& graph) const {
    return Matrix(graph, points_, points_, [&](int64_t i, int64_t power) {
      std::vector<double> terms(points_);
      terms[0] = 1;
      for (int64_t other = 0; other + 1 < points_; ++other) {
        if (other == i) continue;
        for (int64_t k = points_; k-- > 0;)
          terms[k] = (k > 0 ? terms[k - 1] : 0) - kPoints[other] * terms[k];
      }
      return terms[power];
    });
  }

  // [points, taps]
  Tensor OfFilter(Graph& graph) const {
    return Matrix(graph, points_, taps_, [&](int64_t i, int64_t tap) {
      double value = Power(i, tap, taps_);
      for (int64_t other = 0; i + 1 < points_ && other + 1 < points_; ++other) {
        if (other != i) value /= kPoints[i] - kPoints[other];
      }
      return value;
    });
  }

  // [results, points]
  Tensor OfOutput(Graph& graph) const {
    return Matrix(graph, results_, points_,
                  [&](int64_t result, int64_t i) { return Power(i, result, results_); });
  }

 private:
  // At infinity, only the highest of `count` powers is left.
  double Power(int64_t point, int64_t power, int64_t count) const {
    if (point + 1 == points_) return power + 1 == count ? 1 : 0;
    return std::pow(kPoints[point], static_cast<double>(power));
  }

  static Tensor Matrix(Graph& graph, int64_t rows, int64_t columns,
                       absl::FunctionRef<double(int64_t, int64_t)> value) {
    Elements elements;
    for (int64_t i = 0; i < rows * columns; ++i) {
      elements.push_back(MakeFloat(kFloat32, static_cast<float>(value(i / columns, i % columns))));
    }
    return graph.AddElements(kFloat32, {rows, columns}, std::move(elements));
  }

  int64_t results_;
  int64_t taps_;
  int64_t points_;
};

// A rough time in cycles, for a core with much arithmetic and little bandwidth, which is where the
// larger weights cost the most. A tile of 1 is the direct form.
double CyclesWith(int64_t tile, const Tensor& input, const Tensor& weights, const Window& window) {
  constexpr double kProductsPerCycle = 30;
  constexpr double kBytesPerCycle = 4.5;
  constexpr double kCyclesPerTransformed = 0.35;
  const auto guess = [](const Expr& extent, int64_t otherwise) {
    return AsInt(extent).value_or(otherwise);
  };
  const auto outputs = static_cast<double>(weights->shape[0]->int_value);
  const auto channels = static_cast<double>(weights->shape[1]->int_value);
  auto tiles = static_cast<double>(guess(input->shape[0], 1));
  double points = 1;
  for (const WindowAxis& axis : window) {
    tiles *= static_cast<double>(CeilDiv(guess(axis.count, window.size() == 1 ? 256 : 32), tile));
    points *= static_cast<double>(tile + axis.taps->int_value - 1);
  }
  const double arithmetic = tiles * points * channels * outputs / kProductsPerCycle;
  const double reading = points * channels * outputs * sizeof(float) / kBytesPerCycle;
  const double transforms = static_cast<double>(window.size()) * tiles * points *
                            (channels + outputs) * kCyclesPerTransformed;
  return std::max(arithmetic, reading) + std::min(arithmetic, reading) / 4 +
         (tile > 1 ? transforms : 0);
}

int64_t ChooseTile(const Graph& graph, const Tensor& input, const Tensor& weights,
                   const Window& window) {
  constexpr double kLeastGain = 1.2;
  if (input->type != kFloat32 || graph.NodeOf(weights).kind != NodeKind::kConstant ||
      window.size() > 2)
    return 1;
  int64_t most_taps = 0;
  for (const WindowAxis& axis : window) {
    if (axis.stride != 1 || axis.dilation != 1 || AsInt(axis.taps).value_or(0) < 3) return 1;
    most_taps = std::max(most_taps, axis.taps->int_value);
  }
  int64_t best = 1;
  double least = CyclesWith(1, input, weights, window) / kLeastGain;
  for (int64_t tile = 2; tile + most_taps - 1 <= kMostPoints; ++tile) {
    const double cycles = CyclesWith(tile, input, weights, window);
    if (cycles < least) std::tie(best, least) = std::pair(tile, cycles);
  }
  return best;
}

// Multiplies `matrix` with one axis of `x`, and makes the result's axis `to`.
Tensor Transformed(Graph& graph, const Tensor& matrix, const Shape& shape, int from, int to,
                   absl::FunctionRef<Expr(const Indices&)> x) {
  const auto term = [&](const Indices& at, const Indices& k) {
    return graph.At(matrix, {at[to], k[0]}) * x(Inserted(Without(at, to), from, k[0]));
  };
  return graph.AddReduction(ExprKind::kAdd, Inserted(Without(shape, from), to, matrix->shape[0]),
                            {matrix->shape[1]}, term, AxisOrder::kAsWritten);
}

Tensor Transformed(Graph& graph, const Tensor& matrix, const Tensor& x, int from, int to) {
  return Transformed(graph, matrix, x->shape, from, to,
                     [&](const Indices& at) { return graph.At(x, at); });
}

}  // namespace

Tensor ConvolveByWinograd(Graph& graph, const Tensor& input, const Tensor& weights,
                          const Window& window) {
  const int64_t tile = ChooseTile(graph, input, weights, window);
  if (tile == 1) return {};
  const int rank = static_cast<int>(window.size());
  std::vector<Transforms> transforms;
  Shape tiles = {input->shape[0]};
  Shape points;
  Shape positions;
  for (const WindowAxis& axis : window) {
    transforms.emplace_back(tile, axis.taps->int_value);
    tiles.push_back(graph.sizes().Extent(CeilDiv(axis.count, Index(tile))));
    points.push_back(Index(transforms.back().points()));
    positions.push_back(axis.count);
  }

  // From [batch, tiles..., points..., channels] to [points..., batch, tiles..., channels].
  const auto patch = [&](const Indices& at) {
    Indices source = {at[0], at.back()};
    for (int i = 0; i < rank; ++i)
      source.push_back(at[i + 1] * tile + at[rank + 1 + i] - window[i].before);
    return AtOr(graph, input, source, Constant(input->type, 0));
  };
  Tensor x;
  // To [points..., channels, outputs].
  Tensor filters = MoveAxis(graph, MoveAxis(graph, weights, 0, rank + 1), 0, rank);
  for (int i = 0; i < rank; ++i) {
    const Tensor matrix = transforms[i].OfInput(graph);
    x = i == 0 ? Transformed(graph, matrix, Joined(Joined(tiles, points), {input->shape[1]}),
                             rank + 1, 0, patch)
               : Transformed(graph, matrix, x, rank + 1 + i, i);
    graph.Keep(x, Keeping::kWithReader);
    filters = Transformed(graph, transforms[i].OfFilter(graph), filters, i, i);
    graph.Keep(filters, Keeping::kPrecomputed);
  }
  const auto product = [&](const Indices& at, const Indices& k) {
    return graph.At(x, With(at, 2 * rank + 1, k[0])) *
           graph.At(filters, Joined(Part(at, 0, rank), {k[0], at.back()}));
  };
  Tensor y = graph.AddReduction(ExprKind::kAdd, With(x->shape, 2 * rank + 1, weights->shape[0]),
                                {weights->shape[1]}, product, AxisOrder::kAsWritten);
  // Each axis of tiles is followed by the places in a tile, so that leaving them is a view.
  for (int i = 0; i < rank; ++i) {
    graph.Keep(y, Keeping::kWithReader);
    y = Transformed(graph, transforms[i].OfOutput(graph), y, 0, rank + 1 + i);
  }
  const auto untiled = [&](const Indices& at) {
    Indices source = {at[0]};
    for (int i = 1; i <= rank; ++i)
      source = Joined(source, {FloorDiv(at[i], Index(tile)), FloorMod(at[i], Index(tile))});
    return graph.At(y, Joined(source, {at.back()}));
  };
  return graph.AddMap(Joined(Joined({input->shape[0]}, positions), {weights->shape[0]}), untiled);
}

}  // namespace tensorc::graph
