// Convolutions and pools.

#include <algorithm>
#include <span>

#include "compiler/frontend/onnx/op.h"
#include "compiler/graph/routines.h"

namespace tensorc::onnx {
namespace {

using enum Takes;
using graph::Window;
using graph::WindowAxis;

// Of a stride, a pad or a count of groups. Products of these do not overflow.
constexpr int64_t kLargestSetting = int64_t{1} << 24;

int64_t InRange(Text name, int64_t value, int64_t least) {
  if (value < least || value > kLargestSetting) Invalid(Quote(name), " holds ", value);
  return value;
}

// Its default is the least value that it may hold.
std::vector<int64_t> ListOf(Op& op, Text name, size_t count, int64_t least) {
  std::vector<int64_t> list = op.Ints(name).value_or(std::vector<int64_t>(count, least));
  if (list.size() != count) Invalid(Quote(name), " needs ", count, " values");
  for (const int64_t value : list) InRange(name, value, least);
  return list;
}

Text AutoPad(Op& op) {
  return op.Choice("auto_pad", {"NOTSET", "", "VALID", "SAME_UPPER", "SAME_LOWER"});
}
bool KeepsSize(Op& op) { return AutoPad(op).starts_with("SAME"); }

// With the pads that the node lists, and no counts yet.
Window ListedWindow(Op& op, const Shape& taps) {
  const size_t rank = taps.size();
  const std::vector<int64_t> strides = ListOf(op, "strides", rank, 1);
  const std::vector<int64_t> dilations = ListOf(op, "dilations", rank, 1);
  std::vector<int64_t> pads = ListOf(op, "pads", 2 * rank, 0);
  if (AutoPad(op) == "VALID") pads.assign(2 * rank, 0);
  Window window;
  for (size_t i = 0; i < rank; ++i) {
    op.sizes().Require(Lt(Index(0), taps[i]), "its window is empty");
    window.push_back({taps[i], strides[i], dilations[i], Index(pads[i]), Index(pads[rank + i])});
  }
  return window;
}

void SharePadding(WindowAxis& axis, const Expr& total, bool more_after) {
  const Expr half = FloorDiv(total, Index(2));
  axis.before = more_after ? half : total - half;
  axis.after = total - axis.before;
}

Window SlidingWindow(Op& op, const Tensor& input, const Shape& taps, bool rounds_up) {
  Window window = ListedWindow(op, taps);
  for (size_t i = 0; i < window.size(); ++i) {
    WindowAxis& axis = window[i];
    const Expr& extent = input->shape[i + 2];
    const Expr stride = Index(axis.stride);
    if (KeepsSize(op)) {
      axis.count = op.sizes().Extent(CeilDiv(extent, stride));
      const Expr missing = (axis.count - 1) * stride + axis.Reach() - extent;
      SharePadding(axis, op.sizes().Extent(Max(missing, Index(0))), AutoPad(op) == "SAME_UPPER");
      continue;
    }
    const Expr room = extent + axis.before + axis.after - axis.Reach();
    Expr count = FloorDiv(room, stride) + 1;
    if (rounds_up && AutoPad(op) != "VALID") {
      // No window starts in the padding at the end.
      count = Min(CeilDiv(room, stride) + 1, CeilDiv(extent + axis.before, stride));
    }
    op.sizes().Require(Lt(Index(0), count), "a dimension of {} is too short for its window",
                       {extent});
    axis.count = op.sizes().Extent(count);
  }
  return window;
}

Shape TapsOf(Op& op, const Tensor& input, const Tensor& weights) {
  if (RankOf(input) < 3 || RankOf(weights) != RankOf(input)) {
    Invalid("its input and its weights need one rank, of at least 3");
  }
  Shape taps = From(weights->shape, 2);
  if (op.Ints("kernel_shape")) {
    const std::vector<int64_t> listed = ListOf(op, "kernel_shape", taps.size(), 1);
    for (size_t i = 0; i < taps.size(); ++i) {
      taps[i] =
          op.sizes().RequireEqual(taps[i], Index(listed[i]), "the weights and 'kernel_shape'");
    }
  }
  return taps;
}

int64_t Groups(Op& op) { return InRange("group", op.Int("group", 1), 1); }

Tensor WithBias(Op& op, const Tensor& x) {
  return op.Has(2) ? Combine(op.graph(), ExprKind::kAdd, x, AlongAxis(op.graph(), op[2], x, 1)) : x;
}

Tensor Conv(Op& op) { return WithBias(op, ConvolveAsAsked(op, op[0], op[1])); }

Tensor ConvTranspose(Op& op) {
  Window window = ListedWindow(op, TapsOf(op, op[0], op[1]));
  const std::vector<int64_t> extra = ListOf(op, "output_padding", window.size(), 0);
  const std::optional<std::vector<int64_t>> asked = op.Ints("output_shape");
  if (asked && asked->size() < window.size()) Invalid("'output_shape' is too short");
  for (size_t i = 0; i < window.size(); ++i) {
    WindowAxis& axis = window[i];
    const Expr& extent = op[0]->shape[i + 2];
    const Expr whole = (extent - 1) * axis.stride + axis.Reach() + extra[i];
    axis.count = whole - axis.before - axis.after;
    if (!asked && !KeepsSize(op)) continue;
    axis.count =
        asked ? Index(InRange("output_shape", (*asked)[asked->size() - window.size() + i], 0))
              : extent * axis.stride;
    SharePadding(axis, Simplify(Max(whole - axis.count, Index(0))), AutoPad(op) == "SAME_UPPER");
  }
  return WithBias(op, ConvolveTransposed(op.graph(), op[0], op[1], window, Groups(op)));
}

Window PoolWindow(Op& op) {
  if (!op.Ints("kernel_shape")) Invalid("it lacks 'kernel_shape'");
  const Shape taps = graph::ShapeOf(ListOf(op, "kernel_shape", RankOf(op.OfRank(0, 3)) - 2, 1));
  return SlidingWindow(op, op[0], taps, op.Flag("ceil_mode"));
}

// Of the first largest element of each window, among all of the input's.
Tensor PlacesOfMaxima(Op& op, const Window& window, const Tensor& maxima, bool is_column_major) {
  Graph& graph = op.graph();
  const Shape& shape = op[0]->shape;
  Shape taps;
  for (const WindowAxis& axis : window) taps.push_back(axis.taps);
  const Tensor places = graph.AddReduction(
      ExprKind::kMin, maxima->shape, taps, [&](const Indices& at, const Indices& k) {
        Indices source = at;
        Expr is_inside = True();
        for (size_t i = 0; i < k.size(); ++i) {
          source[i + 2] = window[i].Position(at[i + 2], k[i]);
          is_inside = And(is_inside, graph::IsWithin(source[i + 2], shape[i + 2]));
        }
        const Expr value = graph.At(op[0], source);
        const Expr none = graph::IdentityOf(ExprKind::kMin, kIndex);
        return Select(is_inside,
                      Select(Or(Eq(value, graph.At(maxima, at)), Ne(value, value)),
                             graph::RowMajor(source, shape), none),
                      none);
      });
  if (!is_column_major) return places;
  return Elementwise(graph, places, [&](const Expr& place) {
    Expr rest = place;
    Expr within = Index(0);
    for (size_t i = shape.size(); i-- > 2; rest = FloorDiv(rest, shape[i]))
      within = within * shape[i] + FloorMod(rest, shape[i]);
    return rest * ProductOf(From(shape, 2)) + within;
  });
}

Tensor MaxPool(Op& op) {
  const Window window = PoolWindow(op);
  const bool is_column_major = op.Flag("storage_order");
  Tensor maxima = Pool(op.graph(), ExprKind::kMax, op[0], window);
  if (op.Wants(1)) op.SetOutput(1, PlacesOfMaxima(op, window, maxima, is_column_major));
  return maxima;
}

Tensor MaxUnpool(Op& op) {
  Graph& graph = op.graph();
  Shape shape = op.OfRank(0, 3)->shape;
  op.RequireShape(1, shape);
  const Window window =
      ListedWindow(op, graph::ShapeOf(ListOf(op, "kernel_shape", shape.size() - 2, 1)));
  for (size_t i = 0; i < window.size(); ++i) {
    const WindowAxis& axis = window[i];
    shape[i + 2] = (shape[i + 2] - 1) * axis.stride + axis.taps - axis.before - axis.after;
  }
  if (op.Has(2)) shape = op.AsSizes(2);
  if (std::ssize(shape) != RankOf(op[0])) Invalid("its output shape has the wrong rank");
  const Tensor zeros = Flat(graph, Filled(graph, shape, Constant(op[0]->type, 0)));
  const Tensor spread = Scatter(graph, zeros, op[0], {}, [&](const Indices& at) {
    return Indices{MakeCheckedIndex(CastTo(kIndex, graph.At(op[1], at)), zeros->shape[0],
                                    "the place of a maximum")};
  });
  return Reshape(graph, spread, shape);
}

Tensor Col2Im(Op& op) {
  Graph& graph = op.graph();
  Shape image = op.AsSizes(1);
  Shape taps = op.AsSizes(2);
  if (image.size() != taps.size()) Invalid("its image and its block differ in rank");
  for (Shape* list : {&image, &taps}) {
    for (Expr& extent : *list) extent = op.sizes().Extent(extent);
  }
  const Shape outer = {op.OfRank(0, 3, 3)->shape[0], FloorDiv(op[0]->shape[1], ProductOf(taps))};
  const Window window =
      SlidingWindow(op, Filled(graph, Joined(outer, image), False()), taps, false);
  Shape counts;
  for (const WindowAxis& axis : window) counts.push_back(axis.count);
  const Tensor blocks = Reshape(graph, op[0], Joined(Joined(outer, taps), counts));
  return graph.AddReduction(
      ExprKind::kAdd, Joined(outer, image), taps, [&](const Indices& at, const Indices& k) {
        Indices source = Joined(Part(at, 0, 2), k);
        Expr exists = True();
        for (size_t i = 0; i < k.size(); ++i) {
          const Expr start = at[i + 2] - window[i].Position(Index(0), k[i]);
          const Expr stride = Index(window[i].stride);
          source.push_back(FloorDiv(start, stride));
          exists = AllOf({exists, Eq(FloorMod(start, stride), Index(0)),
                          graph::IsWithin(source.back(), counts[i])});
        }
        return Select(exists, graph.At(blocks, source), Constant(blocks->type, 0));
      });
}

Tensor AveragePool(Op& op) {
  const Window window = PoolWindow(op);
  const bool counts_padding = op.Flag("count_include_pad");
  // The standard's own test and ONNX Runtime count the taps past the padding differently.
  if (counts_padding && op.Flag("ceil_mode") &&
      std::ranges::any_of(window, [](const WindowAxis& axis) { return axis.dilation > 1; })) {
    Unsupported("a dilated window with both 'ceil_mode' and 'count_include_pad' is not supported");
  }
  const Tensor sums = Pool(op.graph(), ExprKind::kAdd, op[0], window);
  return op.graph().AddMap(sums->shape, [&](const Indices& at) {
    Expr count = Index(1);
    for (size_t i = 0; i < window.size(); ++i) {
      const WindowAxis& axis = window[i];
      const Expr low = counts_padding ? Index(0) - axis.before : Index(0);
      const Expr end = op[0]->shape[i + 2] + (counts_padding ? axis.after : Index(0));
      const auto taps_before = [&](const Expr& place) {
        const Expr distance = place - axis.Position(at[i + 2], Index(0));
        return Min(Max(CeilDiv(distance, Index(axis.dilation)), Index(0)), axis.taps);
      };
      count = count * (taps_before(end) - taps_before(low));
    }
    return Quotient(op.graph().At(sums, at), MakeCast(sums->type, count));
  });
}

template <bool kIsGlobal>
Tensor LpPool(Op& op) {
  Graph& graph = op.graph();
  const auto p = static_cast<double>(InRange("p", op.Int("p", 2), 1));
  const Tensor powers = Elementwise(graph, op[0], [&](const Expr& x) {
    return MakeMath(MathFn::kPow, {Math(MathFn::kAbs, x), Number(x, p)});
  });
  return Elementwise(
      graph,
      kIsGlobal ? Reduce(graph, ExprKind::kAdd, powers, graph::AxesBetween(2, RankOf(powers)))
                : Pool(graph, ExprKind::kAdd, powers, PoolWindow(op)),
      [&](const Expr& sum) { return MakeMath(MathFn::kPow, {sum, Number(sum, 1 / p)}); });
}

constexpr Operator kOperators[] = {
    {"AveragePool", kWideFloats, 1, AveragePool},
    {"Conv", kWideFloats, 3, Conv},
    {"ConvTranspose", kWideFloats, 3, ConvTranspose},
    {"Col2Im", kWideNumbers, 3, Col2Im},
    {"GlobalLpPool", kWideFloats, 1, LpPool<true>},
    {"LpPool", kWideFloats, 1, LpPool<false>},
    {"MaxUnpool", kNumbers, 3, MaxUnpool},
    {"MaxPool", kNumbers, 1, MaxPool},
};

}  // namespace

Window WindowAsAsked(Op& op, const Tensor& input, const Tensor& weights) {
  return SlidingWindow(op, input, TapsOf(op, input, weights), false);
}

Tensor ConvolveAsAsked(Op& op, const Tensor& input, const Tensor& weights) {
  return Convolve(op.graph(), input, weights, WindowAsAsked(op, input, weights), Groups(op));
}

std::span<const Operator> WindowOperators() { return kOperators; }

}  // namespace tensorc::onnx
