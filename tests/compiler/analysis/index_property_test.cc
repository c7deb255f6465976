// Random index arithmetic in random loop nests, against the interpreter at every point.

#include <algorithm>
#include <cstdlib>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "compiler/analysis/dependence.h"
#include "compiler/interp/interpreter.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/printer.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

using Point = std::vector<std::pair<Var, Scalar>>;

int64_t ValueAt(const Expr& expr, const Point& point) {
  return OrDie(interp::Interpret(expr, point)).i;
}

class RandomNest {
 public:
  explicit RandomNest(uint64_t seed) : random_(seed) {
    for (const char* name : {"n", "m"}) {
      vars_.push_back(MakeVar(name, kIndex, VarRole::kSize));
      sizes.push_back({vars_.back(), {Draw(0, 5)}});
    }
    for (const char* name : {"i", "j", "k"}) {
      const Expr extents[] = {
          Index(Draw(1, 4)),       Index(4), Size(), Size() * Size(), CeilDiv(Size(), Index(2)),
          Min(Index(3), Number(1))};
      domain.loops.push_back(
          {IndexVar(name), Draw(0, 5) == 0 ? Number(0) : Index(0), extents[Draw(0, 5)]});
      vars_.push_back(domain.loops.back().var);
    }
    for (int64_t i = Draw(-1, 2); i > 0; --i) domain.guards.push_back(Condition(1));
  }

  Expr Number(int depth) {
    if (depth == 0) return Draw(0, 3) == 0 ? Index(Draw(-3, 8)) : vars_[Draw(0, vars_.size() - 1)];
    const Expr a = Number(Draw(0, 3) == 0 ? 0 : depth - 1);
    const Expr b = Number(Draw(0, 1) == 0 ? 0 : depth - 1);
    const Expr radix =
        Draw(0, 2) == 0 ? Size() : Index(Draw(0, 9) == 0 ? -2 : Draw(1, 4) * Draw(1, 2));
    constexpr ExprKind kOthers[] = {ExprKind::kMul,      ExprKind::kFloorDiv,  ExprKind::kFloorMod,
                                    ExprKind::kTruncDiv, ExprKind::kTruncMod,  ExprKind::kBitAnd,
                                    ExprKind::kBitOr,    ExprKind::kShiftRight};
    switch (Draw(0, 12)) {
      case 0:
        return a + b;
      case 1:
        return a - b;
      case 2:
      case 3:
      case 4:
        return a * radix + b;
      case 5:
      case 6:
        return FloorDiv(a, radix);
      case 7:
      case 8:
        return FloorMod(a, radix);
      case 9:
        return FloorMod(FloorDiv(a, radix), Draw(0, 1) == 0 ? b : Index(50)) * radix +
               FloorMod(a, radix);
      case 10:
        return Draw(0, 1) == 0 ? Min(a, b) : Max(a, b);
      case 11:
        return Select(Condition(depth - 1), a, b);
      default:
        return MakeBinary(kOthers[Draw(0, 7)], a, b);
    }
  }

  Expr Condition(int depth) {
    constexpr ExprKind kKinds[] = {ExprKind::kLt, ExprKind::kLt, ExprKind::kLe,
                                   ExprKind::kLe, ExprKind::kEq, ExprKind::kNe};
    const Expr a = Number(depth);
    const Expr b = Number(Draw(0, depth));
    const Expr test = MakeBinary(kKinds[Draw(0, 5)], a, b);
    if (Draw(0, 4) != 0) return test;
    return Draw(0, 1) == 0 ? Or(test, Condition(depth)) : And(Not(test), Condition(depth));
  }

  // False if there are too many.
  bool Enumerate(Point point, std::vector<Point>& points) const {
    const size_t level = point.size() - sizes.size();
    if (level == domain.loops.size()) {
      if (ValueAt(AllOf(domain.guards), point) != 0) points.push_back(point);
      return points.size() < 60;
    }
    const auto& [var, min, extent] = domain.loops[level];
    const int64_t first = ValueAt(min, point);
    const int64_t count = ValueAt(extent, point);
    point.push_back({var, {}});
    for (int64_t i = 0; i < count; ++i) {
      point.back().second.i = first + i;
      if (!Enumerate(point, points)) return false;
    }
    return true;
  }

  std::string Describe() const {
    std::string text = absl::StrCat("n = ", sizes[0].second.i, ", m = ", sizes[1].second.i);
    for (const auto& [var, min, extent] : domain.loops) {
      absl::StrAppend(&text, "; ", var->text, " from ", ToScript(min), " for ", ToScript(extent));
    }
    return absl::StrCat(text, "; if ", ToScript(AllOf(domain.guards)));
  }

  Point sizes;
  Domain domain;

 private:
  int64_t Draw(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(random_() % (high - low + 1));
  }
  Expr Size() { return vars_[Draw(0, 1)]; }

  std::mt19937_64 random_;
  std::vector<Var> vars_;
};

void CheckExpression(const RandomNest& nest, const Expr& expr, const std::vector<Point>& points) {
  Facts facts;
  Enter(nest.domain, facts);
  const Expr simplified = facts.Simplify(expr);
  SCOPED_TRACE(absl::StrCat(ToScript(expr), " became ", ToScript(simplified)));
  Interval bounds = facts.Bounds(expr);
  if (expr.type() == kIndex && !points.empty()) {
    const Span span = SpanOf(expr, nest.domain, {});
    if (span.min) bounds.min = std::max(bounds.min, ValueAt(span.min, nest.sizes));
    if (span.max) bounds.max = std::min(bounds.max, ValueAt(span.max, nest.sizes));
  } else if (expr.type() == kBool && ProveExactly(expr, facts)) {
    bounds.min = 1;
  }
  for (const Point& point : points) {
    const int64_t value = ValueAt(expr, point);
    ASSERT_EQ(ValueAt(simplified, point), value);
    ASSERT_GE(value, bounds.min);
    ASSERT_LE(value, bounds.max);
  }
}

void CheckMap(const RandomNest& nest, const IndexMap& map, const std::vector<Point>& points) {
  SCOPED_TRACE(absl::StrCat(ToScript(map.values[0]), ", ", ToScript(map.values[1])));
  std::set<std::pair<int64_t, int64_t>> image;
  for (const Point& point : points) {
    image.emplace(ValueAt(map.values[0], point), ValueAt(map.values[1], point));
  }
  if (image.size() < points.size()) EXPECT_FALSE(IsOneToOne(map, {}));
  const auto box = ExactImage(map, {});
  if (!box) return;
  std::set<std::pair<int64_t, int64_t>> claimed;
  const auto at = [&](const Expr& bound) { return ValueAt(bound, nest.sizes); };
  for (int64_t x = at((*box)[0].min); x <= at((*box)[0].max); ++x) {
    for (int64_t y = at((*box)[1].min); y <= at((*box)[1].max); ++y) claimed.emplace(x, y);
  }
  EXPECT_EQ(claimed, image);
}

// TENSORC_SEEDS makes a longer run.
TEST(IndexProperty, AnswersHoldAtEveryPoint) {
  const char* seeds = std::getenv("TENSORC_SEEDS");
  for (int seed = seeds != nullptr ? std::stoi(seeds) : 300; seed > 0 && !HasFailure(); --seed) {
    RandomNest nest(seed);
    std::vector<Point> points;
    if (!nest.Enumerate(nest.sizes, points)) continue;
    SCOPED_TRACE(absl::StrCat("seed ", seed, ": ", nest.Describe()));
    for (int depth = 1; depth <= 3; ++depth) {
      CheckExpression(nest, nest.Number(depth), points);
      CheckExpression(nest, nest.Condition(depth - 1), points);
    }
    CheckMap(nest, {nest.domain, {nest.Number(1), nest.Number(seed % 3)}}, points);
  }
}

}  // namespace
}  // namespace tensorc
