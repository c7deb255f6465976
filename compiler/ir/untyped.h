// Expressions whose type the user did not write: bare literals, loop variables, sizes, and what is
// computed from those alone. They get int32 and float32 where that loses nothing. An integer that
// may not fit becomes int64, and a float keeps a float64 form for the day that it meets one.

#ifndef TENSORC_COMPILER_IR_UNTYPED_H_
#define TENSORC_COMPILER_IR_UNTYPED_H_

#include <cstdint>
#include "absl/numeric/int128.h"
#include "absl/status/statusor.h"
#include "compiler/ir/expr.h"

namespace tensorc {

// The values that an integer can have, both ends included.
struct ValueRange {
  absl::int128 lowest = 0;
  absl::int128 highest = 0;

  bool Contains(const ValueRange& other) const {
    return lowest <= other.lowest && other.highest <= highest;
  }
};

// The widest of the leaves of an untyped integer.
enum class Leaves : uint8_t { kInt32Literals, kInt32Sizes, kInt64 };

struct AsWritten {
  bool is_untyped = true;
  // Of an untyped integer.
  ValueRange range;
  Leaves leaves = Leaves::kInt32Literals;
  // Of an untyped float: whether it is computed from 64-bit integer data.
  bool has_wide_data = false;
  // The same in 64 bits; may be null. A float uses it where it meets float64. An integer uses it
  // where it turns out to be index arithmetic, for which see widen.h.
  Expr wide;
};

Expr With(const Expr& expr, AsWritten written);
// The same value, as if the user had written its type.
Expr WithWrittenType(const Expr& expr);

// Literals written with no type: int32 (int64 if it must be) and float32, until they meet a type
// that they can adapt to.
Expr BareInt(int64_t value, SourcePos pos = {});
Expr BareUnsigned(uint64_t value, SourcePos pos = {});
Expr BareFloat(double value, SourcePos pos = {});
bool IsBare(const Expr& expr);
// A bare integer past 64 bits, such as `1 << 64`. It is a float to all but other bare integers.
bool IsHugeInteger(const Expr& expr);

bool IsUntyped(const Expr& expr);
bool IsUntypedInteger(const Expr& expr);

ValueRange RangeOf(DType type);
ValueRange RangeOf(const Expr& integer);
ValueRange Hull(const ValueRange& a, const ValueRange& b);
// Of a unary or binary operator. Past 64 bits nothing is expected to go.
ValueRange RangeOf(ExprKind kind, const ValueRange& a, const ValueRange& b = {});
Leaves LeavesOf(const Expr& integer);

// Whether it is int32, or is int64 only because a size of type int32 could be very large.
bool IsInt32ForUsualSizes(const Expr& untyped_integer);

// An untyped variable that takes the values in `range`, which depends on `bounds`.
Var MakeCounter(std::string name, const ValueRange& range, const std::vector<Expr>& bounds,
                SourcePos pos = {});
// The variable of a loop from `begin` up to but not including `end`.
Var MakeCounter(std::string name, const Expr& begin, const Expr& end, SourcePos pos = {});

// The exact result of an operator or a math function on bare literals, which is bare as well. Null
// where an operand is not bare, or the operation is not for such operands.
absl::StatusOr<Expr> FoldBare(ExprKind kind, const std::vector<Expr>& operands, SourcePos pos);
absl::StatusOr<Expr> FoldBare(MathFn fn, const std::vector<Expr>& operands, SourcePos pos);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_UNTYPED_H_
