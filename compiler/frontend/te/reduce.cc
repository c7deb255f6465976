#include <cmath>
#include <utility>

#include "compiler/base/error.h"
#include "compiler/frontend/te/te.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/traverse.h"
#include "compiler/ir/typing.h"

namespace tensorc::te {
namespace {

absl::StatusOr<Term> MakeAxis(std::string name, const Term& begin, const Term& end,
                              bool is_reduced) {
  TC_RETURN_IF_ERROR(ExpectInteger(begin.expr, "the start of an axis"));
  TC_RETURN_IF_ERROR(ExpectInteger(end.expr, "the extent of an axis"));
  const Var var = MakeCounter(std::move(name), begin.expr, end.expr);
  return Term{var, std::make_shared<OriginNode>(Range{var, begin.expr, end.expr, is_reduced},
                                                OriginsOf({begin, end}))};
}

absl::StatusOr<std::vector<Range>> ReducedRanges(const std::vector<Term>& axes) {
  std::vector<Range> ranges;
  VarSet seen;
  for (const Term& axis : axes) {
    const Range* range = axis.origin ? std::get_if<Range>(&axis.origin->defines) : nullptr;
    if (range == nullptr || range->var != axis.expr || !range->is_reduced) {
      return Error(kProgramError, "cannot reduce over ", ToScript(axis.expr),
                   ": it is not from reduce_axis");
    }
    if (!seen.insert(range->var).second) {
      return Error(kProgramError, "a reduction names its axis '", range->var->text, "' twice");
    }
    ranges.push_back(*range);
  }
  return ranges;
}

// Converts the reducer's results and identities, and the values, to the types of its variables.
absl::Status Conform(Reduction& reduction) {
  Reducer& reducer = reduction.reducer;
  VarSet vars;
  for (size_t i = 0; i < reduction.values.size(); ++i) {
    for (const Expr& var : {reducer.left[i], reducer.right[i]}) {
      if (var.kind() == ExprKind::kVar && vars.insert(var).second) continue;
      return Error(kProgramError, "a reducer's operands must be distinct variables, and ",
                   ToScript(var), " is not");
    }
    const DType type = reducer.left[i].type();
    TC_ASSIGN_OR_RETURN(reducer.combined[i], Convert(type, reducer.combined[i]));
    TC_ASSIGN_OR_RETURN(reducer.identity[i], Convert(type, reducer.identity[i]));
    TC_ASSIGN_OR_RETURN(reduction.values[i], Convert(reducer.right[i].type(), reduction.values[i]));
  }
  for (auto* exprs : {&reducer.combined, &reducer.identity, &reduction.values}) {
    for (Expr& expr : *exprs) {
      TC_ASSIGN_OR_RETURN(expr, WithinLimits(expr));
    }
  }
  for (const Expr& identity : reducer.identity) {
    if (UsesAnyVar(identity, vars)) {
      return Error(kProgramError, "a reducer's identity cannot use its operands");
    }
  }
  return absl::OkStatus();
}

// Infinite for floats, as the largest finite value would hide an infinity in the data.
Expr Extreme(DType type, bool highest) {
  if (type.is_float()) return MakeFloat(type, highest ? INFINITY : -INFINITY);
  return highest ? HighestValue(type) : LowestValue(type);
}

}  // namespace

absl::StatusOr<Term> SpatialAxis(std::string name, const Term& extent) {
  return MakeAxis(std::move(name), {BareInt(0)}, extent, false);
}

absl::StatusOr<Term> ReduceAxis(std::string name, const Term& begin, const Term& end) {
  return MakeAxis(std::move(name), begin, end, true);
}

absl::StatusOr<Term> Reduce(absl::string_view op, const Term& value, const std::vector<Term>& axes,
                            const Term& condition) {
  const DType type = ElementTypeFor(value.expr);
  if (type.is_void() || type == kOpaque) return Error(kProgramError, "only numbers can be reduced");
  ExprKind kind = ExprKind::kAdd;
  Expr identity = Constant(type, 0);
  if (op == "prod") {
    kind = ExprKind::kMul;
    identity = Constant(type, 1);
  } else if (op == "min" || op == "max") {
    kind = op == "min" ? ExprKind::kMin : ExprKind::kMax;
    identity = Extreme(type, op == "min");
  } else if (op != "sum") {
    return Error(kProgramError, "there is no reduction '", op,
                 "'; there are sum, prod, min and max");
  }
  const Var left = MakeVar("x", type, VarRole::kValue);
  const Var right = MakeVar("y", type, VarRole::kValue);
  TC_ASSIGN_OR_RETURN(const Expr combined, TypedBinary(kind, left, right));
  TC_ASSIGN_OR_RETURN(const std::vector<Term> results,
                      ReduceWith({std::string(op), {left}, {right}, {combined}, {identity}},
                                 nullptr, {value}, axes, condition));
  return results[0];
}

absl::StatusOr<std::vector<Term>> ReduceWith(Reducer reducer, const Origin& reducer_origin,
                                             const std::vector<Term>& values,
                                             const std::vector<Term>& axes, const Term& condition) {
  if (values.empty()) return Error(kProgramError, "a reduction needs a value");
  Reduction reduction{.reducer = std::move(reducer), .values = ExprsOf(values)};
  TC_RETURN_IF_ERROR(Conform(reduction));
  TC_ASSIGN_OR_RETURN(reduction.axes, ReducedRanges(axes));
  if (condition.expr) {
    TC_ASSIGN_OR_RETURN(reduction.condition, AsCondition(condition.expr));
    TC_ASSIGN_OR_RETURN(reduction.condition, WithinLimits(reduction.condition));
    if (IsInt(reduction.condition, 1)) reduction.condition = {};
  }
  const std::string name = reduction.reducer.name.empty() ? "reduce" : reduction.reducer.name;
  for (const Var& left : reduction.reducer.left) {
    reduction.results.push_back(MakeVar(name, left.type(), VarRole::kValue));
  }
  const Origin origin = std::make_shared<OriginNode>(
      reduction, std::vector{JoinOrigins(OriginsOf(values)), JoinOrigins(OriginsOf(axes)),
                             condition.origin, reducer_origin});
  std::vector<Term> results;
  for (const Var& result : reduction.results) results.push_back({result, origin});
  return results;
}

}  // namespace tensorc::te
