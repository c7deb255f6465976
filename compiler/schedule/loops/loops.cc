#include "compiler/schedule/loops/loops.h"

#include <algorithm>
#include <string>
#include <utility>

#include "compiler/analysis/dependence.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/printer.h"
#include "compiler/schedule/edit/nest.h"

namespace tensorc {
namespace {

// Keeps index arithmetic on split loops far from overflow.
constexpr int64_t kMaxFactorProduct = int64_t{1} << 40;

// Past this, a fused loop is named after its first part alone.
constexpr size_t kMaxFusedName = 12;

bool IsPure(const Expr& expr) { return !expr->reads_memory && !expr->has_effect; }

// Puts a tail's guard as deep as it can go, so that nests stay perfect.
class TailGuard {
 public:
  TailGuard(Expr condition, Var var) : condition_(std::move(condition)), varying_{std::move(var)} {}

  Stmt Apply(const Stmt& stmt) {
    if (const auto* block = stmt.As<Block>()) {
      Block guarded = *block;
      // The guard goes first only where it must keep a load from happening.
      guarded.predicate = IsPure(block->predicate) ? And(block->predicate, condition_)
                                                   : And(condition_, block->predicate);
      return MakeStmt(std::move(guarded), stmt->pos);
    }
    if (stmt.As<Bind>() != nullptr || stmt.As<Allocate>() != nullptr) return stmt;
    if (CanEnter(stmt)) return MapChildren(stmt, [&](const Stmt& child) { return Apply(child); });
    hides_init_ |=
        AnyStmt(stmt, [](const Stmt& s) { return s.As<Block>() && s.As<Block>()->init; });
    const auto* branch = stmt.As<If>();
    if (branch != nullptr && !branch->else_body && IsPure(branch->condition)) {
      return MakeIf(And(branch->condition, condition_), branch->then_body);
    }
    return MakeIf(condition_, stmt);
  }

  // Whether an init ended up under a branch, which an empty reduction would not take.
  bool hides_init() const { return hides_init_; }

 private:
  bool CanEnter(const Stmt& stmt) {
    if (const auto* loop = stmt.As<For>()) {
      const Expr end = loop->min + loop->extent;
      return IsPure(end) && !UsesAnyVar(end, varying_);
    }
    if (!AnyStmt(stmt, [](const Stmt& s) { return s.As<For>() || s.As<Block>(); })) return false;
    if (const auto* branch = stmt.As<If>()) return IsPure(branch->condition);
    if (stmt.As<Seq>() == nullptr) return false;
    bool is_safe = true;
    for (const Stmt& item : stmt.As<Seq>()->stmts) {
      if (const auto* bind = item.As<Bind>()) {
        is_safe &= IsPure(bind->value);
        if (UsesAnyVar(bind->value, varying_)) varying_.insert(bind->var);
      } else if (item.As<Allocate>() != nullptr) {
        ForEachOwnExpr(item,
                       [&](const Expr& e) { is_safe &= IsPure(e) && !UsesAnyVar(e, varying_); });
      }
    }
    return is_safe;
  }

  Expr condition_;
  VarSet varying_;
  bool hides_init_ = false;
};

struct SplitExtents {
  std::vector<Expr> extents;
  bool is_exact = false;
};

absl::StatusOr<SplitExtents> ExtentsOfSplit(const Expr& extent,
                                            const std::vector<std::optional<int64_t>>& factors,
                                            const Facts& facts) {
  if (factors.empty()) return Refuse("there are no factors");
  int64_t product = 1;
  for (const std::optional<int64_t>& factor : factors) {
    if (!factor) continue;
    if (*factor < 1) return Refuse("the factor ", *factor, " is not positive");
    if (*factor > kMaxFactorProduct / product) return Refuse("the factors' product is too large");
    product *= *factor;
  }
  const auto unknowns = std::count(factors.begin(), factors.end(), std::nullopt);
  if (unknowns > 1) return Refuse("at most one factor may be None");
  if (unknowns == 0 && !facts.CanProve(Le(extent, Index(product)))) {
    return Refuse("the factors' product ", product, " may be less than the extent ",
                  ToScript(extent), "; make one of them None");
  }
  SplitExtents split;
  split.is_exact = unknowns == 0 ? facts.CanProveEqual(extent, Index(product))
                                 : facts.CanProveEqual(FloorMod(extent, Index(product)), Index(0));
  const Expr rest = facts.Simplify(split.is_exact ? FloorDiv(extent, Index(product))
                                                  : CeilDiv(extent, Index(product)));
  for (const std::optional<int64_t>& factor : factors) {
    split.extents.push_back(factor ? Index(*factor) : rest);
  }
  return split;
}

// An empty reduction loop runs the inits within it once, so a loop that is part spatial and part
// reduction must never be empty, nor be inside or around an empty reduction loop.
absl::Status CheckFusedInits(const Site& innermost, const std::vector<const For*>& fused) {
  const auto has_init = [](const Stmt& stmt) { return stmt.As<Block>() && stmt.As<Block>()->init; };
  for (const Site& block : FindAll(innermost, has_init)) {
    VarSet must_run = LoopsReaching(block, AxisKind::kReduce);
    const auto reducing = std::count_if(
        fused.begin(), fused.end(), [&](const For* loop) { return must_run.contains(loop->var); });
    if (reducing == 0 || reducing == std::ssize(fused)) continue;
    for (const For* loop : fused) must_run.insert(loop->var);
    for (size_t depth = 0; depth < block.depth(); ++depth) {
      const auto* loop = block.path[depth].As<For>();
      if (loop != nullptr && must_run.contains(loop->var) &&
          !Facts().CanProve(Lt(Index(0), loop->extent))) {
        return Refuse("that would mix spatial and reduction loops of block '", block.block().name,
                      "', and loop '", loop->var->text,
                      "' may be empty; use decompose_reduction first");
      }
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Site>> FindDistinctLoops(const Func& func,
                                                    const std::vector<Var>& vars) {
  if (vars.empty()) return Refuse("no loop is given");
  std::vector<Site> sites;
  VarSet seen;
  for (const Var& var : vars) {
    if (!seen.insert(var).second) return Refuse("loop '", var->text, "' is given twice");
    TC_ASSIGN_OR_RETURN(sites.emplace_back(), FindLoop(func, var));
  }
  return sites;
}

}  // namespace

absl::Status CheckReshapable(const For& loop) {
  if (loop.kind == LoopKind::kThreadBound) {
    return Refuse("loop '", loop.var->text, "' is already bound to ", loop.thread);
  }
  const Expr end = loop.min + loop.extent;
  if (!end->reads_memory) return absl::OkStatus();
  const auto calls_host = [](const Expr& expr) { return expr.kind() == ExprKind::kCallPacked; };
  if (AnyExpr(end, calls_host) || !CheckInputsUnchanged(MakeStmt(Evaluate{end}), loop.body).ok()) {
    return Refuse("the bounds of loop '", loop.var->text, "' may change while it runs");
  }
  return absl::OkStatus();
}

absl::StatusOr<Outcome> Split(const Func& func, const Var& var,
                              const std::vector<std::optional<int64_t>>& factors, bool may_guard) {
  TC_ASSIGN_OR_RETURN(const Site site, FindLoop(func, var));
  const For& loop = site.loop();
  TC_RETURN_IF_ERROR(CheckReshapable(loop));
  const Facts facts = FactsAt(site);
  TC_ASSIGN_OR_RETURN(const SplitExtents split, ExtentsOfSplit(loop.extent, factors, facts));
  const std::vector<Expr>& extents = split.extents;

  std::vector<Var> vars;
  Expr offset = Index(0);
  for (size_t i = 0; i < extents.size(); ++i) {
    vars.push_back(IndexVar(absl::StrCat(var->text, "_", i)));
    offset = offset + vars.back() * ProductOf({extents.begin() + i + 1, extents.end()});
  }
  Stmt body = loop.body;
  if (!split.is_exact) {
    if (!may_guard) return Refuse("the factors may not divide the extent, so it needs a predicate");
    TailGuard guard(Lt(offset, loop.extent), var);
    body = guard.Apply(body);
    const bool never_empty =
        std::find(factors.begin(), factors.end(), std::nullopt) == factors.end();
    if ((never_empty || guard.hides_init()) && RunsInitWhenEmpty(loop) &&
        !facts.CanProve(Lt(Index(0), loop.extent))) {
      return Refuse("the reduction may be empty, and the tail's guard would skip its init");
    }
  }
  body = Substitute(body, {{var, loop.min + offset}});
  for (size_t i = vars.size(); i-- > 0;) {
    body = MakeStmt(For{vars[i], Index(0), extents[i], body, LoopKind::kSerial, "",
                        i == 0 ? loop.annotations : Annotations()},
                    site.stmt()->pos);
  }
  return Outcome{Replace(func, site, body), vars, {}};
}

absl::StatusOr<Outcome> Fuse(const Func& func, const std::vector<Var>& vars) {
  TC_ASSIGN_OR_RETURN(const std::vector<Site> sites, FindDistinctLoops(func, vars));
  const Facts facts = FactsAt(sites.front());
  const VarSet fused_vars(vars.begin(), vars.end());
  std::vector<const For*> loops;
  std::vector<Expr> extents;
  For fused;
  std::string name;
  for (const Site& site : sites) {
    const For& loop = site.loop();
    TC_RETURN_IF_ERROR(CheckReshapable(loop));
    if (!loops.empty() && loops.back()->body != site.stmt()) {
      return Refuse("loop '", loop.var->text, "' is not the whole body of loop '",
                    loops.back()->var->text, "'");
    }
    const Expr end = loop.min + loop.extent;
    if (!loops.empty() && (UsesAnyVar(end, fused_vars) || !IsPure(end))) {
      return Refuse("the bounds of loop '", loop.var->text, "' vary with the loops around it");
    }
    loops.push_back(&loop);
    // Two negative extents must not make a positive one.
    const bool is_natural = facts.CanProve(Le(Index(0), loop.extent));
    extents.push_back(is_natural ? loop.extent : Max(loop.extent, Index(0)));
    fused.annotations.insert(loop.annotations.begin(), loop.annotations.end());
    absl::StrAppend(&name, loop.var->text, "_");
  }
  TC_RETURN_IF_ERROR(CheckFusedInits(sites.back(), loops));
  double literal_product = 1;
  for (const Expr& extent : extents) literal_product *= AsInt(extent).value_or(1);
  if (literal_product > 0x1p62) return Refuse("the fused extent would overflow");

  if (name.size() > kMaxFusedName) name = vars.front()->text + "_";
  fused.var = IndexVar(name + "fused");
  fused.min = Index(0);
  fused.extent = ProductOf(extents);
  VarMap values;
  Expr rest = fused.var;
  // The outermost loop that has more than one iteration needs no remainder.
  size_t top = 0;
  while (top + 1 < loops.size() && IsInt(extents[top], 1)) ++top;
  for (size_t i = loops.size(); i-- > 0;) {
    const Expr digit = i < top ? Index(0) : i == top ? rest : FloorMod(rest, extents[i]);
    values[vars[i]] = loops[i]->min + digit;
    rest = FloorDiv(rest, extents[i]);
  }
  fused.body = Substitute(loops.back()->body, values);
  return Outcome{
      Replace(func, sites.front(), MakeStmt(fused, sites.front().stmt()->pos)), {fused.var}, {}};
}

absl::StatusOr<Outcome> Reorder(const Func& func, const std::vector<Var>& vars) {
  TC_ASSIGN_OR_RETURN(const std::vector<Site> sites, FindDistinctLoops(func, vars));
  const auto [top, bottom] =
      std::minmax_element(sites.begin(), sites.end(),
                          [](const Site& a, const Site& b) { return a.depth() < b.depth(); });
  for (const Site& site : sites) {
    if (!site.Holds(*bottom)) return Refuse("the loops are not nested in one another");
  }
  std::vector<Stmt> before(bottom->path.begin() + top->depth(), bottom->path.end());
  std::vector<Stmt> after;
  auto next = sites.begin();
  for (const Stmt& stmt : before) {
    const bool is_given = std::any_of(sites.begin(), sites.end(),
                                      [&](const Site& site) { return site.stmt() == stmt; });
    after.push_back(is_given ? (next++)->stmt() : stmt);
  }
  // Loops that stay at either end take no part, so they may hold other statements.
  size_t first = 0;
  while (first < before.size() && before[first] == after[first]) ++first;
  if (first == before.size()) return Outcome{func, {}, {}};
  while (before.back() == after.back()) {
    before.pop_back();
    after.pop_back();
  }
  const Site outer = bottom->Up(top->depth() + first);

  Stmt body = before.back().As<For>()->body;
  std::vector<Var> order;
  VarSet inner;
  for (size_t i = after.size(); i-- > first;) {
    if (after[i].As<For>() == nullptr) return Refuse("other statements stand between the loops");
    For loop = *after[i].As<For>();
    const Expr end = loop.min + loop.extent;
    if (UsesAnyVar(end, inner) || !IsPure(end)) {
      return Refuse("the bounds of loop '", loop.var->text, "' depend on data or on a loop that ",
                    "would be inside it");
    }
    inner.insert(loop.var);
    order.insert(order.begin(), loop.var);
    loop.body = body;
    body = MakeStmt(std::move(loop), after[i]->pos);
  }
  if (const auto hazard = FindReorderHazard(outer.stmt(), order, FactsAt(outer))) {
    return Refuse(hazard->reason);
  }
  Func result = Replace(func, outer, body);
  TC_ASSIGN_OR_RETURN(const Site innermost, FindLoop(result, order.back()));
  TC_RETURN_IF_ERROR(RecheckLoopKinds(innermost, outer.depth()));
  return Outcome{std::move(result), {}, {}};
}

absl::StatusOr<Outcome> AddUnitLoop(const Func& func, const Value& block_or_loop) {
  TC_ASSIGN_OR_RETURN(const Site site, FindLoopOrBlock(func, block_or_loop));
  const Var var = IndexVar("u");
  return Outcome{Replace(func, site, MakeFor(var, Index(1), site.stmt())), {var}, {}};
}

}  // namespace tensorc
