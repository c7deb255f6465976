#include "compiler/schedule/lift/hoist_checks.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "compiler/analysis/bounds.h"
#include "compiler/analysis/dependence.h"
#include "compiler/arith/linear.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/lift/bound_size.h"
#include "compiler/schedule/lift/nests.h"

namespace tensorc {
namespace {

// Each one doubles the corners to try.
constexpr size_t kMostLoopsInCorners = 4;
// No buffer is this long, and a few such terms still add up within 64 bits.
constexpr int64_t kLargestTerm = int64_t{1} << 58;

// One end of an index: if `runs` holds the index takes `value`, and otherwise it is never used.
struct End {
  Expr runs;
  Expr value;
};

Expr Fits(const Expr& index, const Expr& size, bool is_upper) {
  return is_upper ? Lt(index, size) : Le(Index(0), index);
}

Expr IsWithin(const Domain& domain) {
  Expr is_within = AllOf(domain.guards);
  for (const auto& [var, min, extent] : domain.loops) {
    is_within = And(is_within, And(Le(min, var), Lt(var, min + extent)));
  }
  return is_within;
}

// For bounds that move with outer loops: a corner of the domain that fits only if all points do.
std::optional<End> CornerFor(const Access& access, size_t dimension, const Expr& size,
                             bool is_upper, const Facts& facts) {
  const std::vector<LoopRange>& loops = access.domain.loops;
  if (loops.size() > kMostLoopsInCorners) return std::nullopt;
  const Expr& index = access.indices[dimension];
  const Expr is_within = IsWithin(access.domain);
  for (unsigned corner = 0; corner < 1u << loops.size(); ++corner) {
    VarMap at;
    for (size_t i = 0; i < loops.size(); ++i) {
      const bool is_last = (corner >> i & 1) != (is_upper ? 1 : 0);
      at[loops[i].var] =
          Substitute(is_last ? loops[i].min + loops[i].extent - 1 : loops[i].min, at);
    }
    const End end{facts.Simplify(Substitute(is_within, at)), facts.Simplify(Substitute(index, at))};
    const Expr fails_there = And(end.runs, Not(Fits(end.value, size, is_upper)));
    if (ProveExactly(Or(Or(Not(is_within), Fits(index, size, is_upper)), fails_there), facts)) {
      return end;
    }
  }
  return std::nullopt;
}

class Hoister {
 public:
  Stmt VisitScope(const Stmt& body) {
    std::vector<Stmt> stmts;
    // MakeSeq would unwrap a lone statement.
    MapChildren(MakeStmt(Seq{StmtsOf(body)}), facts_, [&](const Stmt& stmt) {
      if (BindsSize(stmt)) bound_.insert(stmt.As<Bind>()->var);
      std::vector<Stmt> checks;
      const Stmt visited = Visit(stmt, checks);
      for (const Stmt& check : checks) InsertEarly(check, stmts);
      stmts.push_back(visited);
      return MakeSeq({MakeSeq(checks), visited});
    });
    return stmts == StmtsOf(body) ? body : MakeSeq(stmts);
  }

 private:
  // A dimension of a load (or of the store, if that is null) in a statement.
  using Place = std::tuple<const StmtNode*, const ExprNode*, size_t>;

  // Between two stages, it would keep them apart.
  static void InsertEarly(const Stmt& check, std::vector<Stmt>& stmts) {
    const auto must_precede = [&](const Stmt& stmt) {
      const auto* bind = stmt.As<Bind>();
      return (bind != nullptr && UsesVar(check, bind->var)) || HasOrderedEffect(stmt);
    };
    stmts.insert(std::find_if(stmts.rbegin(), stmts.rend(), must_precede).base(), check);
  }

  Stmt Visit(const Stmt& stmt, std::vector<Stmt>& checks) {
    const auto needs_look = [&](const Expr& expr) {
      return expr.kind() == ExprKind::kCheckedIndex || bound_.contains(expr);
    };
    if (stmt.As<Block>() != nullptr || !HoldsLoop(stmt) || !IsAllSerial(stmt) ||
        (!AnyExpr(stmt, needs_look) && !AnyStmt(stmt, BindsSize))) {
      return stmt;
    }
    if (stmt.As<For>() == nullptr || HoldsStages(stmt, facts_)) {
      return MapChildren(stmt, facts_, [&](const Stmt& child) { return VisitScope(child); });
    }
    if (HasOrderedEffect(stmt)) return stmt;
    // Copies of a statement share their nodes, so a place counts only if all its accesses do.
    std::set<Place> open;
    const FactScope scope(facts_);
    for (const Access& access : AccessesOf(stmt)) {
      for (size_t i = 0; i < access.indices.size(); ++i) {
        if (!Settle(access, i, checks)) open.insert({access.stmt.get(), access.load.get(), i});
      }
    }
    return WithoutChecks(stmt, open);
  }

  // Whether the index needs no check of its own, once `checks` are made.
  bool Settle(const Access& access, size_t dimension, std::vector<Stmt>& checks) {
    const Expr& index = access.indices[dimension];
    if (!index || !index->is_index) return false;
    const Expr is_within = IsWithin(access.domain);
    const std::vector<Expr>& written =
        access.load ? access.load->operands : access.stmt.As<Store>()->indices;
    const bool is_checked = written[dimension].kind() == ExprKind::kCheckedIndex;
    const Expr& size = is_checked ? written[dimension][1] : access.buffer->shape[dimension];
    // A script may check an index against a limit of its own.
    if (!std::ranges::all_of(VarsOf(size), IsSizeOrStride)) return false;
    const Expr all = And(is_within, Lt(index, size));
    if ((!is_checked && !UsesAnyVar(all, bound_)) || !all->is_index ||
        !CannotOverflow(And(is_within, Lt(Index(0), size)))) {
      return false;
    }
    for (const bool is_upper : {false, true}) {
      if (HoldsThroughout(Fits(index, size, is_upper), access.domain) &&
          (CannotOverflow(index) || !is_upper)) {
        continue;
      }
      if (!access.is_certain || access.allocated_under >= 0) return false;
      std::optional<End> end;
      if (const auto extremes = FindExtremes(access.domain, index, facts_)) {
        end = {extremes->runs, is_upper ? extremes->span.max : extremes->span.min};
      } else {
        end = CornerFor(access, dimension, size, is_upper, facts_);
      }
      if (!end || !RuleOutOverflow(*end, access, checks)) return false;
      const Expr condition = ConditionFor(end->runs, Fits(end->value, size, is_upper));
      if (IsInt(condition, 1)) continue;
      checks.push_back(MakeBoundsCheck(condition, access, dimension, end->value));
      facts_.Assume(condition);
    }
    return true;
  }

  bool HoldsThroughout(const Expr& claim, const Domain& domain) {
    const FactScope scope(facts_);
    Enter(domain, facts_);
    return facts_.CanProve(claim);
  }

  // Without the terms of `runs` that make no difference, as only a plain inequality teaches facts.
  Expr ConditionFor(const Expr& runs, const Expr& fits) const {
    std::vector<Expr> terms = Conjuncts(runs);
    std::erase_if(terms, [&](const Expr& term) { return ProveExactly(Or(term, fits), facts_); });
    return facts_.Simplify(Or(Not(AllOf(terms)), fits));
  }

  // Data may well be at the end of its clamp, which is far beyond what analysis takes a size to be.
  static bool IsLarge(const Term& term) {
    return term.atom.kind() == ExprKind::kMul ||
           std::abs(term.coefficient) > kLargestTerm / kLargestBoundSize;
  }

  bool CannotOverflow(const Expr& expr) const {
    return !UsesAnyVar(expr, bound_) || !AnyExpr(expr, [&](const Expr& part) {
      return part.kind() == ExprKind::kShiftLeft ||
             (part.kind() == ExprKind::kMul && std::ranges::any_of(Linearize(part).terms, IsLarge));
    });
  }

  // Checks the products in an extreme, as floats. False if they are not all that could overflow.
  bool RuleOutOverflow(const End& end, const Access& access, std::vector<Stmt>& checks) const {
    for (const Term& term : Linearize(end.value).terms) {
      Expr product = Constant(kFloat32, term.coefficient);
      for (const Expr& factor : FactorsOf(term.atom)) {
        if (!CannotOverflow(factor)) return false;
        product = MakeBinary(ExprKind::kMul, product, CastTo(kFloat32, factor));
      }
      if (!IsLarge(term) || !UsesAnyVar(term.atom, bound_)) continue;
      const Expr fits = MakeBinary(ExprKind::kLt, MakeMath(MathFn::kAbs, {product}),
                                   Constant(kFloat32, kLargestTerm));
      const std::string message =
          absl::StrCat("an index is out of bounds for '", access.buffer->name, "', and overflows");
      checks.push_back(
          MakeStmt(Assert{Or(Not(end.runs), fits), message, {}, true}, access.stmt->pos));
    }
    return true;
  }

  static std::vector<Expr> Unchecked(const Stmt& stmt, const Expr& load, std::vector<Expr> indices,
                                     const std::set<Place>& open) {
    for (size_t i = 0; i < indices.size(); ++i) {
      if (indices[i].kind() == ExprKind::kCheckedIndex &&
          !open.contains({stmt.get(), load.get(), i})) {
        indices[i] = Expr(indices[i][0]);
      }
    }
    return indices;
  }

  static Expr WithoutChecks(const Stmt& stmt, const Expr& expr, const std::set<Place>& open) {
    if (!expr->has_effect) return expr;
    const Expr result =
        MapOperands(expr, [&](const Expr& operand) { return WithoutChecks(stmt, operand, open); });
    if (expr.kind() != ExprKind::kLoad) return result;
    return WithOperands(result, Unchecked(stmt, expr, result->operands, open));
  }

  static Stmt WithoutChecks(const Stmt& stmt, const std::set<Place>& open) {
    const Stmt own = MapOwnExprs(stmt, [&](const Expr& e) { return WithoutChecks(stmt, e, open); });
    if (const auto* store = own.As<Store>()) {
      return MakeStore(store->buffer, Unchecked(stmt, {}, store->indices, open), store->value,
                       stmt->pos);
    }
    return MapChildren(own, [&](const Stmt& child) { return WithoutChecks(child, open); });
  }

  Facts facts_;
  VarSet bound_;
};

}  // namespace

Stmt HoistChecks(const Stmt& body) { return Hoister().VisitScope(body); }

}  // namespace tensorc
