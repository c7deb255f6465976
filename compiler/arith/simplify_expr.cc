#include "compiler/arith/simplify_expr.h"

#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/arith/division.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/scalar.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

constexpr int32_t kMaxInlinedSize = 96;
// For all the proofs that one index asks for.
constexpr int64_t kStepsPerIndex = 400;

bool IsArithmetic(ExprKind kind) {
  return kind == ExprKind::kNeg || (kind >= ExprKind::kAdd && kind <= ExprKind::kShiftRight);
}

// The value of a literal or of a broadcast literal.
std::optional<int64_t> AsUniformInt(const Expr& expr) {
  return AsInt(expr.kind() == ExprKind::kBroadcast ? expr[0] : expr);
}

// The operands of a chain of `kind`, left to right.
void Flatten(const Expr& expr, ExprKind kind, std::vector<Expr>& operands) {
  if (expr.kind() != kind) return operands.push_back(expr);
  Flatten(expr[0], kind, operands);
  Flatten(expr[1], kind, operands);
}

// x + 0, x * 1 and the like, which hold for integers of any width.
Expr WithoutNeutralOperand(const Expr& expr) {
  const ExprKind kind = expr.kind();
  if (!IsBinary(kind) || !expr.type().is_integer()) return expr;
  const bool commutes = kind == ExprKind::kAdd || kind == ExprKind::kMul ||
                        kind == ExprKind::kBitOr || kind == ExprKind::kBitXor;
  const bool scales =
      kind == ExprKind::kMul || kind == ExprKind::kFloorDiv || kind == ExprKind::kTruncDiv;
  const bool offsets =
      kind == ExprKind::kSub || kind == ExprKind::kShiftLeft || kind == ExprKind::kShiftRight;
  if (!commutes && !scales && !offsets) return expr;
  const int64_t neutral = scales ? 1 : 0;
  if (AsUniformInt(expr[1]) == neutral) return expr[0];
  return commutes && AsUniformInt(expr[0]) == neutral ? expr[1] : expr;
}

class Simplifier {
 public:
  explicit Simplifier(Knowledge& known) : known_(known) {}

  Expr Visit(const Expr& expr) {
    const ExprKind kind = expr.kind();
    if (kind == ExprKind::kInt || kind == ExprKind::kFloat) return expr;
    if (kind == ExprKind::kVar) return VisitVar(expr);
    if (kind == ExprKind::kLet) return VisitLet(expr);
    if (expr.type().is_vector()) return VisitVector(expr);
    if (kind == ExprKind::kSelect) return VisitSelect(expr);
    if (kind == ExprKind::kAnd || kind == ExprKind::kOr) return VisitChain(expr);
    if (expr.type() == kIndex && IsArithmetic(kind) && !expr->has_effect) {
      const int64_t outer_steps = known_.ExchangeSteps(kStepsPerIndex + expr->size);
      const Expr result = FormOfExpr(expr).ToExpr();
      known_.ExchangeSteps(outer_steps);
      return result->hash == expr->hash && Equal(result, expr) ? expr : result;
    }
    const Expr node = VisitOperands(expr);
    if (const Expr folded = FoldLiterals(node)) return folded;
    if (kind == ExprKind::kCheckedIndex) return VisitCheck(node);
    if (kind == ExprKind::kCast) return VisitCast(node);
    if (kind == ExprKind::kNot) return Negate(node);
    if (kind == ExprKind::kReinterpret && node[0].type() == node.type()) return node[0];
    return IsComparison(kind) ? Known(VisitComparison(node)) : WithoutNeutralOperand(node);
  }

 private:
  Expr VisitOperands(const Expr& expr) {
    return MapOperands(expr, [&](const Expr& operand) { return Visit(operand); });
  }

  Expr Known(const Expr& condition) const {
    const Knowledge::Entry* entry = known_.Find(condition);
    return entry != nullptr && entry->value ? entry->value : condition;
  }

  Expr VisitVar(const Var& var) {
    const Knowledge::Entry* entry = known_.Find(var);
    if (entry == nullptr || entry->kept) return var;
    if (entry->value) return Visit(Expr(entry->value));
    return entry->bounds.is_point() ? MakeInt(var.type(), entry->bounds.min) : var;
  }

  Expr VisitLet(const Expr& let) {
    const Expr value = Visit(let[1]);
    const size_t mark = known_.Mark();
    DefineAs(let[0], value, /*keep_var=*/false, known_);
    const Expr body = Visit(let[2]);
    known_.ForgetSince(mark);
    const bool is_unused =
        !value->has_effect && body->size <= kMaxAnalysedSize && !UsesVar(body, let[0]);
    return is_unused ? body : WithOperands(let, {let[0], value, body});
  }

  Expr VisitAssuming(const Expr& expr, const Expr& condition, bool truth) {
    if (expr.kind() == ExprKind::kInt || expr.kind() == ExprKind::kFloat) return expr;
    const size_t mark = known_.Mark();
    known_.Assume(condition, truth);
    const Expr result = Visit(expr);
    known_.ForgetSince(mark);
    return result;
  }

  Expr VisitSelect(const Expr& select) {
    const Expr condition = Visit(select[0]);
    if (condition.kind() == ExprKind::kInt) return Visit(select[IsInt(condition, 1) ? 1 : 2]);
    const Expr a = VisitAssuming(select[1], condition, true);
    const Expr b = VisitAssuming(select[2], condition, false);
    if (!condition->has_effect && a->hash == b->hash && Equal(a, b)) return a;
    if (a.type() == kBool && IsInt(a, 1) && IsInt(b, 0)) return condition;
    return WithOperands(select, {condition, a, b});
  }

  // Each operand of `and` or `or` is simplified knowing that the earlier ones did not decide.
  Expr VisitChain(const Expr& chain) {
    const bool is_and = chain.kind() == ExprKind::kAnd;
    std::vector<Expr> operands;
    Flatten(chain, chain.kind(), operands);
    const size_t mark = known_.Mark();
    Expr result = is_and ? True() : False();
    for (size_t i = 0; i < operands.size(); ++i) {
      const Expr operand = Visit(operands[i]);
      result = is_and ? And(result, operand) : Or(result, operand);
      if (IsInt(operand, is_and ? 0 : 1)) break;
      if (i + 1 < operands.size()) known_.Assume(operand, is_and);
    }
    known_.ForgetSince(mark);
    return Known(Equal(result, chain) ? chain : result);
  }

  static Expr Negate(const Expr& negation) {
    const Expr& a = negation[0];
    if (a.kind() == ExprKind::kNot) return a[0];
    if (!IsComparison(a.kind()) || a[0].type().is_float() || a->has_effect) return negation;
    if (a.kind() == ExprKind::kEq) return Ne(a[0], a[1]);
    if (a.kind() == ExprKind::kNe) return Eq(a[0], a[1]);
    return a.kind() == ExprKind::kLt ? Le(a[1], a[0]) : Lt(a[1], a[0]);
  }

  Expr VisitCheck(const Expr& check) {
    if (check[1]->has_effect || check[0]->has_effect) return check;
    const LinearForm index = known_.ValueOf(check[0]);
    const bool is_inside = known_.ProveNonNegative(index) &&
                           known_.ProveNonNegative(known_.ValueOf(check[1]) - index - 1);
    return is_inside ? check[0] : check;
  }

  Expr VisitCast(const Expr& cast) {
    const Expr& value = cast[0];
    if (value.type() == cast.type()) return IsRoundedProduct(cast) ? cast : value;
    if (cast.type() != kIndex || !HasExactValue(value.type()) || value->has_effect) return cast;
    // Arithmetic on loaded data stays narrow, which is what vector code wants.
    if (value->reads_memory && value.kind() != ExprKind::kCast) return cast;
    const Expr wide = known_.ValueOf(value).ToExpr();
    return Equal(wide, cast) ? cast : Visit(wide);
  }

  // Whether gap >= 0, if that is decided.
  std::optional<bool> Decide(const LinearForm& gap) {
    if (known_.ProveNonNegative(gap)) return true;
    if (known_.ProveNonNegative(gap * -1 - 1)) return false;
    return std::nullopt;
  }

  std::optional<bool> DecideZero(const LinearForm& gap) {
    const int64_t divisor = CommonDivisor(gap);
    if (!gap.overflowed && divisor > 1 && gap.constant % divisor != 0) return false;
    const std::optional<bool> above = Decide(gap);
    if (above == false) return false;
    if (!above) return std::nullopt;
    return Decide(gap * -1);
  }

  Expr VisitComparison(const Expr& node) {
    if (node->has_effect || !HasExactValue(node[0].type()) || node->size > kMaxAnalysedSize) {
      return node;
    }
    const ExprKind kind = node.kind();
    const LinearForm a = known_.ValueOf(node[0]);
    const LinearForm b = known_.ValueOf(node[1]);
    const LinearForm gap = b - a;
    const bool orders = kind == ExprKind::kLt || kind == ExprKind::kLe;
    const std::optional<bool> holds =
        orders ? Decide(gap - (kind == ExprKind::kLt ? 1 : 0)) : DecideZero(gap);
    if (holds) return *holds != (kind == ExprKind::kNe) ? True() : False();
    if (!node->is_index || gap.overflowed || gap.terms.size() == a.terms.size() + b.terms.size()) {
      return node;
    }
    // Terms on both sides cancel.
    LinearForm left;
    for (const Term& term : gap.terms) {
      if (term.coefficient < 0) left.terms.push_back({term.atom, -term.coefficient});
    }
    const LinearForm right = gap + left;
    if (!known_.IsExact(left) || !known_.IsExact(right)) return node;
    return MakeBinary(kind, left.ToExpr(), right.ToExpr(), node->pos);
  }

  // Of a scalar kIndex expression with no effect.
  LinearForm FormOfExpr(const Expr& expr) {
    const ExprKind kind = expr.kind();
    if (kind == ExprKind::kInt) return FormOf(expr->int_value);
    if (!IsArithmetic(kind)) return Linearize(Visit(expr));
    if (kind == ExprKind::kAdd || kind == ExprKind::kSub || kind == ExprKind::kNeg) {
      LinearForm parts;
      AddTerms(expr, 1, parts);
      LinearForm sum = SumOf(std::move(parts.terms), parts.constant);
      sum.overflowed |= parts.overflowed;
      return JoinDigits(std::move(sum), known_);
    }
    const LinearForm a = FormOfExpr(expr[0]);
    const LinearForm b = FormOfExpr(expr[1]);
    if (kind == ExprKind::kMul) return a * b;
    LinearForm result = FormOfOperation(expr, a, b);
    if (const Expr atom = result.AsAtom(); atom && atom.kind() != ExprKind::kVar) {
      const Knowledge::Entry* entry = known_.Find(atom);
      if (entry != nullptr && known_.Bounds(result).is_point()) {
        return FormOf(known_.Bounds(result).min);
      }
    }
    return result;
  }

  // Gathers a long sum before sorting it once.
  void AddTerms(const Expr& expr, int64_t sign, LinearForm& parts) {
    const ExprKind kind = expr.kind();
    if (kind == ExprKind::kNeg) return AddTerms(expr[0], -sign, parts);
    if (kind == ExprKind::kAdd || kind == ExprKind::kSub) {
      AddTerms(expr[0], sign, parts);
      return AddTerms(expr[1], kind == ExprKind::kAdd ? sign : -sign, parts);
    }
    const LinearForm part = FormOfExpr(expr) * sign;
    parts.terms.insert(parts.terms.end(), part.terms.begin(), part.terms.end());
    parts.overflowed |= part.overflowed;
    parts = std::move(parts) + part.constant;
  }

  LinearForm FormOfOperation(const Expr& expr, const LinearForm& a, const LinearForm& b) {
    const ExprKind kind = expr.kind();
    const auto as_written = [&] {
      const Expr node = MakeBinary(kind, a.ToExpr(), b.ToExpr());
      const Expr folded = FoldLiterals(node);
      return Linearize(folded ? folded : node);
    };
    if (expr->size > kMaxAnalysedSize * 4) return as_written();
    if (kind == ExprKind::kFloorDiv) return SimplifyFloorDiv(a, b, known_);
    if (kind == ExprKind::kFloorMod) return SimplifyFloorMod(a, b, known_);
    if (!known_.IsExact(a) || !known_.IsExact(b)) return as_written();
    if (kind == ExprKind::kMin || kind == ExprKind::kMax) return Extreme(kind, a, b);
    if (kind == ExprKind::kTruncDiv || kind == ExprKind::kTruncMod) {
      if (!known_.ProveNonNegative(a) || !known_.ProveNonNegative(b)) return as_written();
      return kind == ExprKind::kTruncDiv ? SimplifyFloorDiv(a, b, known_)
                                         : SimplifyFloorMod(a, b, known_);
    }
    if (!expr->is_index || !b.is_constant() || b.constant < 0) return as_written();
    const auto bits = static_cast<uint64_t>(b.constant);
    if (kind == ExprKind::kBitAnd && bits < Interval::kNoMax && std::has_single_bit(bits + 1)) {
      return SimplifyFloorMod(a, b + 1, known_);
    }
    if (kind == ExprKind::kShiftLeft && bits < 63) return a * (int64_t{1} << bits);
    if (kind == ExprKind::kShiftRight && bits < 63) {
      return SimplifyFloorDiv(a, FormOf(int64_t{1} << bits), known_);
    }
    return as_written();
  }

  LinearForm Extreme(ExprKind kind, const LinearForm& a, const LinearForm& b) {
    const int64_t sign = kind == ExprKind::kMin ? 1 : -1;
    const auto beats = [&](const LinearForm& x, const LinearForm& y) {
      return known_.ProveNonNegative((y - x) * sign);
    };
    if (beats(a, b)) return a;
    if (beats(b, a)) return b;
    // min(min(x, y), b) is min(x, b) if b <= y.
    if (const Expr inner = a.AsAtom(); inner && inner.kind() == kind) {
      for (const int side : {0, 1}) {
        const LinearForm other = Linearize(inner[1 - side]);
        if (known_.IsExact(other) && beats(b, known_.ValueOf(inner[side]))) {
          return Extreme(kind, other, b);
        }
      }
    }
    const Expr x = a.ToExpr();
    const Expr y = b.ToExpr();
    const bool swaps = a.is_constant() || (!b.is_constant() && CompareExprs(y, x) < 0);
    return FormOfAtom(swaps ? MakeBinary(kind, y, x) : MakeBinary(kind, x, y));
  }

  Expr VisitVector(const Expr& expr) {
    const ExprKind kind = expr.kind();
    if (kind == ExprKind::kSelect && !expr[0].type().is_vector()) return VisitSelect(expr);
    const Expr node = VisitOperands(expr);
    if (node->has_effect) return node;
    if (kind == ExprKind::kRamp && IsInt(node[1], 0)) {
      return MakeBroadcast(node[0], node.type().lanes);
    }
    if (kind == ExprKind::kMaskedLoad && AsUniformInt(node[1])) {
      if (AsUniformInt(node[1]) == 1) return MakeLoad(node->buffer, {node[0]}, node->pos);
      return MakeBroadcast(Constant(node.type().element(), 0), node.type().lanes);
    }
    if (kind == ExprKind::kSelect && AsUniformInt(node[0])) {
      return node[AsUniformInt(node[0]) == 1 ? 1 : 2];
    }
    if (kind == ExprKind::kAnd || kind == ExprKind::kOr) {
      for (const int side : {0, 1}) {
        if (const std::optional<int64_t> truth = AsUniformInt(node[side])) {
          return node[(*truth == 1) == (kind == ExprKind::kAnd) ? 1 - side : side];
        }
      }
    }
    const bool is_lanewise = IsBinary(kind) || kind == ExprKind::kNeg || kind == ExprKind::kNot ||
                             kind == ExprKind::kCast;
    return is_lanewise ? WithoutNeutralOperand(FoldLanes(node)) : node;
  }

  // Simplifies one lane of an operation on ramps and broadcasts, which may be one of those again.
  Expr FoldLanes(const Expr& node) {
    for (const Expr& operand : node->operands) {
      const bool is_index_ramp = operand.kind() == ExprKind::kRamp && operand[0].type() == kIndex;
      if (!is_index_ramp && operand.kind() != ExprKind::kBroadcast) return node;
    }
    const int lanes = node.type().lanes;
    const Var lane = IndexVar("lane");
    const size_t mark = known_.Mark();
    known_.Define(lane, {0, lanes - 1});
    const Expr scalar = Visit(MapOperands(node, [&](const Expr& operand) {
      return operand.kind() == ExprKind::kRamp ? operand[0] + lane * operand[1] : operand[0];
    }));
    known_.ForgetSince(mark);
    if (!UsesVar(scalar, lane)) return MakeBroadcast(scalar, lanes);
    if (scalar.type() != kIndex) return node;
    const std::optional<Expr> stride = StrideOf(scalar, lane);
    if (!stride) return node;
    return MakeRamp(Linearize(Substitute(scalar, {{lane, Index(0)}})).ToExpr(), *stride, lanes);
  }

  Knowledge& known_;
};

}  // namespace

Expr SimplifyExpr(const Expr& expr, Knowledge& known) { return Simplifier(known).Visit(expr); }

void DefineAs(const Var& var, const Expr& value, bool keep_var, Knowledge& known) {
  // A size that is bound to data stays a name. The ends of its clamp would only make every sum of
  // it look as if it could overflow.
  const bool is_size = var->role == VarRole::kSize || var->role == VarRole::kStride;
  if (is_size && !value->is_index) return known.Define(var);
  known.Define(var, HasExactValue(var.type()) ? known.Bounds(value) : Interval{}, keep_var);
  if (value->reads_memory || value->has_effect) return;
  const bool is_simple =
      value->operands.empty() ||
      ((value.type().element() == kIndex || value->is_index) && value->size <= kMaxInlinedSize);
  if (is_simple && !keep_var) {
    known.Replace(var, value);
  } else if (HasExactValue(var.type()) && !var.type().is_bool()) {
    const LinearForm gap = known.ValueOf(var) - known.ValueOf(value);
    known.AssumeNonNegative(gap);
    known.AssumeNonNegative(gap * -1);
  }
}

}  // namespace tensorc
