#include "compiler/analysis/bounds.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "compiler/analysis/dependence.h"
#include "compiler/arith/knowledge.h"
#include "compiler/arith/presburger.h"
#include "compiler/arith/walk.h"
#include "compiler/base/error.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/printer.h"

namespace tensorc {
namespace {

std::string DimensionName(const Buffer& buffer, size_t dimension) {
  return absl::StrCat("dimension ", dimension, " of '", buffer->name, "'");
}

Expr IsInside(const Expr& index, const Expr& size) {
  return And(Le(Index(0), index), Lt(index, size));
}

// Whether `expr` reaches both of the bounds that SpanOf gives it over a box: each variable of the
// box appears once, under operations that rise or fall with it.
bool ReachesItsSpan(const Expr& expr, const VarSet& vars, VarSet& seen) {
  if (!UsesAnyVar(expr, vars)) return true;
  switch (expr.kind()) {
    case ExprKind::kVar:
      return seen.insert(expr).second;
    case ExprKind::kFloorDiv:
      return AsInt(expr[1]).value_or(0) > 0 && ReachesItsSpan(expr[0], vars, seen);
    case ExprKind::kMul:
      if (UsesAnyVar(expr[0], vars) && UsesAnyVar(expr[1], vars)) return false;
      [[fallthrough]];
    case ExprKind::kAdd:
    case ExprKind::kSub:
    case ExprKind::kMin:
    case ExprKind::kMax:
      return ReachesItsSpan(expr[0], vars, seen) && ReachesItsSpan(expr[1], vars, seen);
    default:
      return false;
  }
}

SourcePos PositionOf(const Access& access) {
  return access.load && access.load->pos.line != 0 ? access.load->pos : access.stmt->pos;
}

}  // namespace

Stmt MakeBoundsCheck(const Expr& condition, const Access& access, size_t dimension,
                     const Expr& index) {
  const std::string message = absl::StrCat("index {} is out of bounds for ",
                                           DimensionName(access.buffer, dimension), " (size {})");
  return MakeStmt(Assert{condition, message, {index, access.buffer->shape[dimension]}, true},
                  PositionOf(access));
}

std::optional<Extremes> FindExtremes(const Domain& given, const Expr& index, Facts facts) {
  const auto [domain, values] = Untile({given, {index}}, facts);
  const VarSet vars = VarsOf(domain);
  std::vector<Expr> runs;
  Domain box{domain.loops, {}};
  for (const LoopRange& loop : domain.loops) {
    if (UsesAnyVar(loop.extent, vars)) return std::nullopt;
    runs.push_back(Lt(Index(0), loop.extent));
  }
  for (const Expr& guard : domain.guards) {
    (UsesAnyVar(guard, vars) ? box.guards : runs).push_back(guard);
  }
  Extremes extremes{facts.Simplify(AllOf(runs))};
  facts.Assume(extremes.runs);
  VarSet seen;
  if (box.guards.empty() && ReachesItsSpan(values[0], vars, seen)) {
    extremes.span = SpanOf(values[0], box, facts);
  } else if (const auto image = ExactImage({box, values}, facts)) {
    extremes.span = image->front();
    extremes.runs = And(extremes.runs, facts.Simplify(Le(extremes.span.min, extremes.span.max)));
  }
  if (!extremes.span.min || !extremes.span.max) return std::nullopt;
  return extremes;
}

namespace {

// Works on one top-level statement at a time. Checks that are known beforehand go as early in the
// function as they can, so that no schedule moves an access ahead of its check.
class BoundsChecker {
 public:
  explicit BoundsChecker(const Func& func) : func_(func) {}

  absl::StatusOr<Stmt> Run() {
    absl::Status status;
    std::vector<Stmt> stmts;
    // MakeSeq would unwrap a lone statement.
    Seq body{StmtsOf(func_.body)};
    hoisted_.resize(body.stmts.size() + 1);
    ForEachChild(MakeStmt(std::move(body)), facts_, [&](const Stmt& stmt) {
      if (status.ok()) status = Classify(stmt);
      stmts.push_back(unproven_.empty() ? stmt : AddChecks(stmt));
      unproven_.clear();
      if (HasOrderedEffect(stmt)) earliest_ = stmts.size();
      if (const auto* bind = stmt.As<Bind>()) defined_before_[bind->var] = stmts.size();
    });
    TC_RETURN_IF_ERROR(status);
    std::vector<Stmt> result;
    for (size_t i = 0; i < stmts.size(); ++i) {
      result.push_back(MakeSeq(hoisted_[i]));
      result.push_back(stmts[i]);
    }
    return MakeSeq(result);
  }

 private:
  // A dimension of a load (or of the store, if that is null) in a statement.
  using Place = std::tuple<const StmtNode*, const ExprNode*, size_t>;

  absl::Status Classify(const Stmt& stmt) {
    const bool runs_through = !HasOrderedEffect(stmt);
    for (const Access& access : AccessesOf(stmt)) {
      const std::vector<Expr>& shape = access.buffer->shape;
      std::vector<size_t> open(shape.size());
      std::iota(open.begin(), open.end(), 0);
      // The guards can be many, and are seldom needed.
      {
        const FactScope scope(facts_);
        for (const Domain& part :
             {Domain{access.domain.loops, {}}, Domain{{}, access.domain.guards}}) {
          if (!open.empty()) Enter(part, facts_);
          std::erase_if(open, [&](size_t i) {
            return !access.indices[i] || facts_.CanProve(IsInside(access.indices[i], shape[i]));
          });
        }
      }
      for (const size_t dimension : open) {
        TC_ASSIGN_OR_RETURN(const bool is_settled,
                            Settle(access, dimension, runs_through && access.is_certain));
        if (!is_settled) unproven_.insert({access.stmt.get(), access.load.get(), dimension});
      }
    }
    return absl::OkStatus();
  }

  // By an exact proof or by a check ahead of the loops.
  absl::StatusOr<bool> Settle(const Access& access, size_t dimension, bool is_certain) {
    const Expr& index = access.indices[dimension];
    const Expr& size = access.buffer->shape[dimension];
    const Domain& domain = access.domain;
    const auto is_empty = [](const LoopRange& loop) { return AsInt(loop.extent).value_or(1) <= 0; };
    if (std::any_of(domain.loops.begin(), domain.loops.end(), is_empty)) return true;
    if (index->reads_memory) return false;
    const auto is_size = [](const Var& var) { return var->role == VarRole::kSize; };
    const std::vector<Var> size_vars = VarsOf(size);
    if (access.allocated_under >= 0 && !std::all_of(size_vars.begin(), size_vars.end(), is_size)) {
      return false;
    }

    // The guards and the loops go to isl as they are, so that it can find that nothing runs.
    Expr fails = And(AllOf(domain.guards), Not(IsInside(index, size)));
    for (const auto& [var, min, extent] : domain.loops) {
      fails = And(fails, And(Le(min, var), Lt(var, min + extent)));
    }
    Facts inside = facts_;
    Enter({domain.loops, {}}, inside);
    const Answer can_fail = IsSatisfiable(inside.Simplify(fails), inside);
    if (can_fail == Answer::kNo) return true;
    const VarSet vars = VarsOf(domain);
    const std::vector<Var> used = VarsOf(fails);
    const bool is_closed =
        std::all_of(used.begin(), used.end(), [&](const Var& var) { return vars.contains(var); });
    Enter({{}, domain.guards}, inside);
    // Nothing fits an empty buffer, but the loops around the access may be empty too.
    const bool always_fails = !IsInt(size, 0) && inside.CanProve(Not(IsInside(index, size)));

    const std::optional<Extremes> extremes =
        is_certain ? FindExtremes(domain, index, facts_) : std::nullopt;
    if (extremes && !IsInt(extremes->runs, 0)) {
      TC_RETURN_IF_ERROR(Hoist(access, dimension, *extremes));
    }
    if (always_fails || (is_certain && is_closed && can_fail == Answer::kYes)) {
      return Outside(access, dimension, inside.Simplify(index));
    }
    return extremes.has_value();
  }

  absl::Status Hoist(const Access& access, size_t dimension, const Extremes& extremes) {
    const Expr& size = access.buffer->shape[dimension];
    const auto& [min, max] = extremes.span;
    for (const auto& [end, fits] : {std::pair(min, Le(Index(0), min)), {max, Lt(max, size)}}) {
      Facts running = facts_;
      running.Assume(extremes.runs);
      const Expr needed = running.Simplify(fits);
      if (IsInt(needed, 0) && !IsInt(size, 0)) return Outside(access, dimension, end);
      const Expr condition = facts_.Simplify(Or(Not(extremes.runs), needed));
      if (IsInt(condition, 1) || !asserted_.insert(condition).second) continue;
      size_t position = earliest_;
      for (const Var& var : VarsOf(And(condition, Lt(end, size)))) {
        position = std::max(position, defined_before_[var]);
      }
      hoisted_[position].push_back(MakeBoundsCheck(condition, access, dimension, end));
    }
    return absl::OkStatus();
  }

  absl::Status Outside(const Access& access, size_t dimension, const Expr& index) const {
    const std::string message = absl::StrCat("index ", ToScript(index), " is out of bounds for ",
                                             DimensionName(access.buffer, dimension), " (size ",
                                             ToScript(access.buffer->shape[dimension]), ")");
    return Error(kProgramError, Diagnostic(func_.source.get(), PositionOf(access), message));
  }

  // Here we also know what the program has tested of its data.
  std::vector<Expr> Checked(const Stmt& stmt, const Expr& load, const Buffer& buffer,
                            std::vector<Expr> indices) const {
    for (size_t i = 0; i < indices.size(); ++i) {
      const Expr& size = buffer->shape[i];
      const bool has_check =
          indices[i].kind() == ExprKind::kCheckedIndex && Equal(indices[i][1], size);
      if (!has_check && unproven_.contains({stmt.get(), load.get(), i}) &&
          !facts_.CanProve(IsInside(indices[i], size))) {
        const SourcePos pos = load && load->pos.line != 0 ? load->pos : stmt->pos;
        indices[i] = MakeCheckedIndex(indices[i], size, DimensionName(buffer, i), pos);
      }
    }
    return indices;
  }

  Expr AddChecks(const Stmt& stmt, const Expr& expr) {
    if (!expr->reads_memory) return expr;
    const Expr result =
        MapOperands(expr, facts_, [&](const Expr& e) { return AddChecks(stmt, e); });
    if (expr.kind() != ExprKind::kLoad) return result;
    return WithOperands(result, Checked(stmt, expr, expr->buffer, result->operands));
  }

  Stmt AddChecks(const Stmt& stmt) {
    const Stmt own = MapOwnExprs(stmt, [&](const Expr& expr) { return AddChecks(stmt, expr); });
    if (const auto* store = own.As<Store>()) {
      return MakeStore(store->buffer, Checked(stmt, {}, store->buffer, store->indices),
                       store->value, stmt->pos);
    }
    return MapChildren(own, facts_, [&](const Stmt& child) { return AddChecks(child); });
  }

  const Func& func_;
  Facts facts_;
  std::set<Place> unproven_;
  std::vector<std::vector<Stmt>> hoisted_;  // Before each top-level statement.
  std::unordered_set<Expr, ExprHash, ExprEqual> asserted_;
  std::unordered_map<Var, size_t> defined_before_;
  size_t earliest_ = 0;
};

}  // namespace

absl::StatusOr<Func> CheckBounds(const Func& func) {
  if (func.bounds_handled) return func;
  TC_ASSIGN_OR_RETURN(Stmt body, BoundsChecker(func).Run());
  Func checked = func.WithBody(std::move(body));
  checked.bounds_handled = true;
  return checked;
}

bool IsInsideItsBuffer(const Access& access, Facts facts) {
  Enter(access.domain, facts);
  for (size_t i = 0; i < access.indices.size(); ++i) {
    if (!ProveExactly(IsInside(access.indices[i], access.buffer->shape[i]), facts)) return false;
  }
  return true;
}

Expr WithLoadsKeptInside(const Expr& expr, const Facts& facts) {
  return RewriteExprs(expr, [&](const Expr& part) {
    if (part.kind() != ExprKind::kLoad) return part;
    Expr is_inside = True();
    for (size_t i = 0; i < part->operands.size(); ++i) {
      is_inside = And(is_inside, IsInside(part[i], part->buffer->shape[i]));
    }
    return Select(facts.Simplify(is_inside), part, Constant(part.type(), 0));
  });
}

Func DropBoundsChecks(const Func& func) {
  const Stmt unchecked = RewriteExprs(func.body, [](const Expr& expr) {
    return expr.kind() == ExprKind::kCheckedIndex ? expr[0] : expr;
  });
  return func.WithBody(RewriteStmts(unchecked, [](const Stmt& stmt) {
    const auto* check = stmt.As<Assert>();
    return check != nullptr && check->is_bounds_check ? Stmt() : stmt;
  }));
}

}  // namespace tensorc
