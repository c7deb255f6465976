#ifndef TENSORC_COMPILER_ARITH_INTERVAL_H_
#define TENSORC_COMPILER_ARITH_INTERVAL_H_

#include <cstdint>
#include <limits>

#include "compiler/ir/dtype.h"

namespace tensorc {

// The integers from `min` to `max`, both included. The extreme values stand for no bound.
struct Interval {
  static constexpr int64_t kNoMin = std::numeric_limits<int64_t>::min();
  static constexpr int64_t kNoMax = std::numeric_limits<int64_t>::max();

  int64_t min = kNoMin;
  int64_t max = kNoMax;

  bool has_min() const { return min != kNoMin; }
  bool has_max() const { return max != kNoMax; }
  bool is_bounded() const { return has_min() && has_max(); }
  bool is_point() const { return min == max && is_bounded(); }
  bool Contains(Interval other) const { return min <= other.min && other.max <= max; }
  friend bool operator==(Interval, Interval) = default;
};

// The values of an integer or bool type; unbounded for 64 bits.
Interval IntervalOf(DType type);

// On mathematical integers: a bound that does not fit is dropped.
Interval operator+(Interval a, Interval b);
Interval operator-(Interval a);
Interval operator*(Interval a, Interval b);
Interval FloorDiv(Interval a, Interval b);
Interval FloorMod(Interval a, Interval b);
Interval Intersect(Interval a, Interval b);
Interval Hull(Interval a, Interval b);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ARITH_INTERVAL_H_
