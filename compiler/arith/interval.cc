#include "compiler/arith/interval.h"

#include <algorithm>

#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

// Wide enough for the product of two bounds, with room above it for infinity.
using Wide = __int128;
constexpr Wide kInfinity = static_cast<Wide>(1) << 100;

Wide Low(Interval a) { return a.has_min() ? a.min : -kInfinity; }
Wide High(Interval a) { return a.has_max() ? a.max : kInfinity; }

Interval Narrow(Wide low, Wide high) {
  const auto clamp = [](Wide value) {
    return static_cast<int64_t>(std::clamp<Wide>(value, Interval::kNoMin, Interval::kNoMax));
  };
  return {clamp(low), clamp(high)};
}

Wide Times(Wide a, Wide b) {
  if (a == 0 || b == 0) return 0;
  if (a == kInfinity || a == -kInfinity || b == kInfinity || b == -kInfinity) {
    return (a < 0) == (b < 0) ? kInfinity : -kInfinity;
  }
  return a * b;
}

// For b.min >= 1.
Interval DivideByPositive(Interval a, Interval b) {
  Interval result;
  if (a.has_min()) result.min = a.min < 0 ? FloorDiv(a.min, b.min) : FloorDiv(a.min, b.max);
  if (a.min >= 0 && !b.has_max()) result.min = 0;
  if (a.has_max()) result.max = a.max < 0 ? FloorDiv(a.max, b.max) : FloorDiv(a.max, b.min);
  return result;
}

}  // namespace

Interval IntervalOf(DType type) {
  if (type.is_bool()) return {0, 1};
  if (!type.is_integer() || type.bits == 64) return {};
  const int64_t count = int64_t{1} << type.bits;
  return type.is_signed() ? Interval{-count / 2, count / 2 - 1} : Interval{0, count - 1};
}

Interval operator+(Interval a, Interval b) { return Narrow(Low(a) + Low(b), High(a) + High(b)); }

Interval operator-(Interval a) { return Narrow(-High(a), -Low(a)); }

Interval operator*(Interval a, Interval b) {
  const Wide p = Times(Low(a), Low(b));
  const Wide q = Times(Low(a), High(b));
  const Wide r = Times(High(a), Low(b));
  const Wide s = Times(High(a), High(b));
  return Narrow(std::min(std::min(p, q), std::min(r, s)), std::max(std::max(p, q), std::max(r, s)));
}

Interval FloorDiv(Interval a, Interval b) {
  if (b.min >= 1) return DivideByPositive(a, b);
  // Dividing never makes a number larger, and by zero it gives zero.
  const Interval zero{0, 0};
  return b.min == 0 ? Hull(a, zero) : Hull(Hull(a, -a), zero);
}

Interval FloorMod(Interval a, Interval b) {
  if (b.is_point() && b.min > 0 && a.is_bounded() &&
      FloorDiv(a.min, b.min) == FloorDiv(a.max, b.min)) {
    return {FloorMod(a.min, b.min), FloorMod(a.max, b.min)};
  }
  Interval result;
  if (b.has_min()) result.min = b.min < 0 ? b.min + 1 : 0;
  if (b.has_max()) result.max = b.max > 0 ? b.max - 1 : 0;
  if (a.min >= 0) result.max = b.min >= 0 ? std::min(result.max, a.max) : result.max;
  return result;
}

Interval Intersect(Interval a, Interval b) {
  return {std::max(a.min, b.min), std::min(a.max, b.max)};
}

Interval Hull(Interval a, Interval b) { return {std::min(a.min, b.min), std::max(a.max, b.max)}; }

}  // namespace tensorc
