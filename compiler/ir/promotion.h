// Which type two values as written meet in, and how they get there. Every value here is a number.

#ifndef TENSORC_COMPILER_IR_PROMOTION_H_
#define TENSORC_COMPILER_IR_PROMOTION_H_

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "compiler/ir/expr.h"

namespace tensorc {

// The narrowest type that holds both, or float64 for uint64 with a signed type. Any float wins
// over an integer.
DType PromotedType(DType a, DType b);
// The same for the operands of `kind`, of which an untyped one adapts to the other where it can.
DType CommonType(ExprKind kind, const Expr& a, const Expr& b);

// Gives `value` itself if it has the type, and otherwise a value whose type counts as written.
Expr Converted(DType type, const Expr& value);

using Operation = absl::FunctionRef<absl::StatusOr<Expr>(const std::vector<Expr>&)>;
// Applies `operation`. If that gives float32, though no operand has a float type that the user
// wrote, the result is untyped.
absl::StatusOr<Expr> KeepingDigits(const std::vector<Expr>& operands, Operation operation);

// What a local variable or a result that holds values like `held` must be like to hold `value` too:
// `held` itself if that will do. With `may_grow_on`, an untyped integer that needs more room is
// taken to be a counter, which has no bound. The error says why no type holds both.
absl::StatusOr<Expr> Holding(const Expr& held, const Expr& value, bool may_grow_on);
// `load`, of a local variable, with all that is known of values like `held`.
Expr LoadLike(const Expr& held, const Expr& load);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_PROMOTION_H_
