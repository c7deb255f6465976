#include "compiler/schedule/reduction/accumulator.h"

#include <algorithm>
#include <string>
#include <utility>

#include "compiler/analysis/bounds.h"
#include "compiler/analysis/dependence.h"
#include "compiler/analysis/reduction.h"
#include "compiler/arith/linear.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/nest.h"
#include "compiler/schedule/edit/tile_nest.h"

namespace tensorc {
namespace {

VarMap ToZero(const VarSet& vars) {
  VarMap zeros;
  for (const Var& var : vars) zeros[var] = Index(0);
  return zeros;
}

bool ReadsAnother(const Expr& expr, const Element& element) {
  return AnyExpr(expr, [&](const Expr& part) {
    return part->buffer == element.buffer && !Equal(part->operands, element.indices);
  });
}

// Positive if the term, once false, stays false as `var` grows, and negative if it stays true.
std::optional<int64_t> SlopeOfLimit(const Expr& term, const Var& var) {
  if (term.kind() != ExprKind::kLt && term.kind() != ExprKind::kLe) return std::nullopt;
  const auto step = StrideOf(term[0] - term[1], var);
  return step ? AsInt(*step) : std::nullopt;
}

// Makes one of each two reduction axes that are `x // n` and `x % n`, as fusing leaves them.
std::vector<Axis> WithDigitsJoined(std::vector<Axis> axes, const Facts& facts) {
  const auto reduces = [](const Axis& a) { return a.kind == AxisKind::kReduce && IsInt(a.min, 0); };
  for (auto low = axes.begin(); low != axes.end(); ++low) {
    const Expr digit = low->value;
    if (!reduces(*low) || digit.kind() != ExprKind::kFloorMod ||
        !facts.CanProve(Lt(Index(0), digit[1]))) {
      continue;
    }
    const auto high = std::ranges::find_if(axes, [&](const Axis& axis) {
      return reduces(axis) && Equal(axis.value, FloorDiv(digit[0], digit[1]));
    });
    if (high == axes.end()) continue;
    *high = {FreshVar(high->var), AxisKind::kReduce, Index(0), high->extent * digit[1], digit[0]};
    axes.erase(low);
    return WithDigitsJoined(std::move(axes), facts);
  }
  return axes;
}

// Whether `expr` is zero when its loads that use `var` are.
bool VanishesWith(const Expr& expr, const Var& var) {
  if (expr.kind() == ExprKind::kMul)
    return VanishesWith(expr[0], var) || VanishesWith(expr[1], var);
  if (expr.kind() == ExprKind::kCast) return VanishesWith(expr[0], var);
  return expr.kind() == ExprKind::kLoad && UsesVar(expr, var);
}

// The same for floats, where an infinity in another factor would give NaN.
bool AllFactorsVanishWith(const Expr& expr, const Var& var) {
  const auto vanishes = [&](size_t i) { return AllFactorsVanishWith(expr[i], var); };
  switch (expr.kind()) {
    case ExprKind::kMul:
      return vanishes(0) && vanishes(1);
    case ExprKind::kCast:
      return vanishes(0);
    case ExprKind::kSelect:
      return expr[0]->is_index && vanishes(1) && Equal(expr[2], Constant(expr.type(), 0));
    default:
      return VanishesWith(expr, var);
  }
}

// Whether it may make a load depend on a loop that the load's own indices do not name.
bool MayDecideOnLoad(const Expr& expr) {
  // Padding does not, if the load is indexed by all that it tests.
  if (expr.kind() == ExprKind::kSelect && expr[0]->is_index && expr[1].kind() == ExprKind::kLoad &&
      !expr[2]->reads_memory && std::ranges::all_of(VarsOf(expr[0]), [&](const Var& var) {
        return var->role == VarRole::kSize || UsesVar(expr[1], var);
      })) {
    return false;
  }
  const bool is_lazy = expr.kind() == ExprKind::kSelect || expr.kind() == ExprKind::kAnd ||
                       expr.kind() == ExprKind::kOr;
  return expr.kind() == ExprKind::kLet || (is_lazy && expr->reads_memory);
}

class Accumulator {
 public:
  Accumulator(const Func& func, Site site, size_t depth, const std::vector<Var>& partial,
              const std::vector<Var>& overcompute)
      : func_(func),
        site_(std::move(site)),
        block_(site_.block()),
        depth_(depth),
        axes_(block_.axes),
        values_(AxisValues(block_)),
        facts_(FactsAt(func.body, site_.path[depth])),
        partial_(partial.begin(), partial.end()),
        overcompute_(overcompute.begin(), overcompute.end()) {}

  absl::StatusOr<Outcome> Run() {
    TC_RETURN_IF_ERROR(ReadUpdate());
    TC_RETURN_IF_ERROR(ReadLoops());
    for (const Expr& term : Conjuncts(block_.predicate)) TC_RETURN_IF_ERROR(Relax(term));
    if (block_.init) TC_RETURN_IF_ERROR(CheckInit());
    return Rewrite();
  }

 private:
  absl::Status ReadUpdate() {
    TC_ASSIGN_OR_RETURN(reduction_, MatchReduction(block_.body));
    if (reduction_.targets.size() != 1 || reduction_.identity.empty()) {
      return Refuse("it reduces several values at once");
    }
    input_ = Substitute(reduction_.inputs[0], values_);
    target_ = reduction_.targets[0];
    for (Expr& index : target_.indices) {
      index = Substitute(index, values_);
      if (!index->is_index) return Refuse("the element that it updates depends on data");
    }
    if (!block_.predicate->is_index) return Refuse("its predicate depends on data");
    return absl::OkStatus();
  }

  absl::Status ReadLoops() {
    VarSet seen;
    for (size_t i = depth_; i < site_.depth(); ++i) {
      const auto* loop = site_.path[i].As<For>();
      if (loop == nullptr) return Refuse("the loop holds more than the block and its loops");
      const std::string& name = loop->var->text;
      if (!IsInt(loop->min, 0) || !loop->extent->is_index || UsesAnyVar(loop->extent, seen)) {
        return Refuse("loop '", name,
                      "' does not run from 0 over a range that is the same throughout");
      }
      if (loop->kind == LoopKind::kThreadBound)
        return Refuse("loop '", name, "' is bound to threads");
      seen.insert(loop->var);
      loops_.push_back(loop);
      const bool is_spatial =
          std::any_of(target_.indices.begin(), target_.indices.end(),
                      [&](const Expr& index) { return UsesVar(index, loop->var); });
      const bool is_partial = partial_.contains(loop->var);
      if (is_spatial && is_partial) return Refuse("loop '", name, "' is no reduction loop");
      if (!is_spatial) reduced_.insert(loop->var);
      if (is_spatial) spatial_loops_.push_back(loop);
      if (is_spatial || is_partial) {
        tile_loops_.push_back(loop);
      } else {
        folded_.insert(loop->var);
      }
    }
    for (const VarSet* named : {&partial_, &overcompute_}) {
      if (!std::all_of(named->begin(), named->end(),
                       [&](const Var& var) { return seen.contains(var); })) {
        return Refuse("a loop of 'partial' or 'overcompute' is not within the loop");
      }
    }
    for (const Expr& term : Conjuncts(block_.predicate)) {
      (UsesAnyVar(term, reduced_) ? reduced_terms_ : spatial_terms_).push_back(term);
    }
    return absl::OkStatus();
  }

  // Whether the term limits two of the tile's directions together, as a triangle's diagonal does.
  bool IsDiagonal(const Expr& term) const {
    std::vector<Var> vars = VarsOf(term);
    const auto is_spatial = [&](const Var& var) {
      return std::ranges::any_of(spatial_loops_, [&](const For* loop) { return loop->var == var; });
    };
    std::erase_if(vars, std::not_fn(is_spatial));
    const auto is_along = [&](const Expr& index) {
      return std::ranges::all_of(vars, [&](const Var& var) { return UsesVar(index, var); });
    };
    return !vars.empty() &&
           (UsesAnyVar(term, reduced_) || std::ranges::none_of(target_.indices, is_along));
  }

  // That the term holds somewhere in the tile. Null unless it is a plain limit.
  Expr SomewhereInTile(const Expr& term) const {
    VarMap best;
    for (const For* loop : spatial_loops_) {
      const std::optional<int64_t> slope = SlopeOfLimit(term, loop->var);
      if (!slope) return {};
      best[loop->var] = *slope < 0 ? loop->extent - 1 : Index(0);
    }
    return Simplify(Substitute(term, best));
  }

  // Whether the block's loads stay inside their buffers under no guard but those of tails.
  bool MayReadPastDiagonals() const {
    std::vector<Expr> tails = Conjuncts(block_.predicate);
    std::erase_if(tails, [&](const Expr& term) { return IsDiagonal(term); });
    Block unguarded = block_;
    unguarded.predicate = AllOf(tails);
    const Stmt nest = Rebuilt(site_, depth_, MakeStmt(std::move(unguarded)));
    return !input_->has_effect && std::ranges::all_of(AccessesOf(nest), [&](const Access& access) {
      return access.is_write || IsInsideItsBuffer(access, facts_);
    });
  }

  // Then a float sum never is -0, which adding 0 would change.
  bool StartsAtZero() const {
    const auto* init = block_.init ? block_.init.As<Store>() : nullptr;
    return init != nullptr && Equal(init->value, Constant(input_.type(), 0));
  }

  // Decides what stands for a term of the predicate where the tile starts and is updated.
  absl::Status Relax(const Expr& term) {
    const bool is_reduced = UsesAnyVar(term, reduced_);
    const auto add = [&](const Expr& relaxed) {
      updates_ = And(updates_, relaxed);
      if (!is_reduced) starts_ = And(starts_, relaxed);
      return absl::OkStatus();
    };
    if (!overcompute_.empty() && IsDiagonal(term)) {
      // Tiles beyond a diagonal are skipped. What one on it computes in vain is never written back.
      const Expr somewhere = SomewhereInTile(term);
      if (!somewhere) return add(term);
      return add(is_reduced || !MayReadPastDiagonals() ? And(somewhere, term) : somewhere);
    }
    for (const For* loop : loops_) {
      if (!overcompute_.contains(loop->var) || !UsesVar(term, loop->var)) continue;
      if (SlopeOfLimit(term, loop->var).value_or(-1) < 0) return add(term);
      // Here the extra iterations reach results that are kept, so they must add nothing.
      const bool adds_zero =
          reduction_.reducer == Reducer::kSum &&
          (input_.type().is_integer() ? VanishesWith(input_, loop->var)
                                      : StartsAtZero() && AllFactorsVanishWith(input_, loop->var));
      if (is_reduced && !adds_zero) {
        return Refuse("running reduction loop '", loop->var->text,
                      "' past its end would change the result");
      }
    }
    tails_.push_back(term);
    return add(Simplify(Substitute(term, ToZero(overcompute_))));
  }

  Expr IsFirstIteration() const {
    Expr is_first = True();
    for (const Axis& axis : axes_) {
      if (axis.kind == AxisKind::kReduce) is_first = And(is_first, Eq(axis.value, axis.min));
    }
    return is_first;
  }

  // The write-back can run the init if that happens just when the inner reduction loops start.
  absl::Status CheckInit() {
    const auto* init = block_.init.As<Store>();
    if (init == nullptr || init->buffer != target_.buffer || init->value->has_effect ||
        !Equal(init->indices, reduction_.targets[0].indices)) {
      return Refuse("its init is not one store to the element that it updates");
    }
    const Expr value = Substitute(init->value, values_);
    if (ReadsAnother(value, target_)) {
      return Refuse("its init reads another element of '", target_.buffer->name, "'");
    }
    for (const For* loop : spatial_loops_) {
      if (UsesVar(IsFirstIteration(), loop->var)) {
        return Refuse("loop '", loop->var->text, "' is both spatial and a reduction loop");
      }
    }
    if (!IsOneToOne({DomainOfLoops(spatial_loops_, spatial_terms_), target_.indices}, facts_)) {
      return Refuse("several spatial iterations may update one element");
    }
    Expr at_start = AllOf(reduced_terms_);
    for (const For* loop : loops_) {
      if (!reduced_.contains(loop->var) || IsInt(loop->extent, 1)) continue;
      at_start = And(at_start, Eq(loop->var, Index(0)));
    }
    const Expr is_first = IsFirstIteration();
    Facts running = facts_;
    Expr runs = AllOf(spatial_terms_);
    for (const For* loop : LoopsAbove(site_, site_.depth())) {
      if (AsInt(loop->extent) && !UsesVar(And(is_first, at_start), loop->var)) continue;
      if (!loop->min->is_index || !loop->extent->is_index) continue;
      running.AddLoop(loop->var, loop->min, loop->extent);
      runs = And(And(Le(loop->min, loop->var), Lt(loop->var, loop->min + loop->extent)), runs);
    }
    const auto starts_there = [&] {
      return ProveExactly(Or(Not(And(runs, IsFirstIteration())), at_start), facts_);
    };
    if (starts_there()) return absl::OkStatus();
    axes_ = WithDigitsJoined(axes_, running);
    if (axes_.size() < block_.axes.size() && starts_there()) return absl::OkStatus();
    return Refuse("its init may not run exactly when the reduction loops start");
  }

  // Makes the loads safe where the loops of `overcompute` run past their guards.
  Expr WithGuardedLoads(const Expr& expr) const {
    const bool has_choice = AnyExpr(expr, MayDecideOnLoad);
    return RewriteExprs(expr, [&](const Expr& part) {
      if (part.kind() != ExprKind::kLoad) return part;
      Expr guard = True();
      for (const Expr& term : tails_) {
        const std::vector<Var> vars = VarsOf(term);
        const auto runs_past = [&](const Var& var) {
          return overcompute_.contains(var) && (has_choice || UsesVar(part, var));
        };
        if (std::any_of(vars.begin(), vars.end(), runs_past)) guard = And(guard, term);
      }
      return Select(guard, part, Constant(part.type(), 0));
    });
  }

  Expr Combined(const Expr& left, const Expr& right) const {
    return Substitute(reduction_.combined[0],
                      {{reduction_.left[0], left}, {reduction_.right[0], right}});
  }

  // Whether the tile sees the whole reduction, so that it can start from the block's own init.
  bool IsWholeReduction() const {
    return block_.init && partial_.empty() &&
           facts_.CanProve(Substitute(IsFirstIteration(), ToZero(folded_))) && OuterLoopsRunOnce();
  }

  // Those around an outer block count too.
  bool OuterLoopsRunOnce() const {
    const VarSet reducing = LoopsReaching(site_, AxisKind::kReduce);
    return std::none_of(site_.path.begin(), site_.path.begin() + depth_, [&](const Stmt& stmt) {
      const auto* loop = stmt.As<For>();
      return loop != nullptr && reducing.contains(loop->var) && !IsInt(loop->extent, 1);
    });
  }

  Stmt WriteBack(const Element& tile, bool is_whole) const {
    Block back = block_;
    back.predicate = AllOf(spatial_terms_);
    back.axes.clear();
    for (Axis axis : axes_) {
      axis.value = Simplify(Substitute(axis.value, ToZero(folded_)));
      if (!is_whole || axis.kind != AxisKind::kReduce) back.axes.push_back(std::move(axis));
    }
    VarMap renamed;
    for (const Axis& axis : block_.axes) {
      if (std::ranges::count(back.axes, axis.var, &Axis::var) == 0) renamed[axis.var] = axis.min;
    }
    const Element& target = reduction_.targets[0];
    const Expr partial = MakeLoad(tile.buffer, tile.indices);
    const Expr value =
        is_whole ? partial : Combined(MakeLoad(target.buffer, target.indices), partial);
    back.body = Substitute(MakeStore(target.buffer, target.indices, value), renamed);
    back.init = is_whole || !back.init ? Stmt() : Substitute(back.init, renamed);
    return InsideFreshLoops(tile_loops_, MakeStmt(std::move(back), site_.stmt()->pos));
  }

  Outcome Rewrite() {
    const bool is_whole = IsWholeReduction();
    const std::vector<const For*> outer = LoopsAbove(site_, depth_);
    const Element tile = ElementPerIteration(target_.buffer->name + "_tile", target_.buffer->type,
                                             Scope::kLocal, tile_loops_);
    const Expr start_value =
        is_whole ? WithGuardedLoads(Substitute(Substitute(block_.init.As<Store>()->value, values_),
                                               ToZero(folded_)))
                 : reduction_.identity[0];
    const Stmt start =
        BlockOverLoops(UnusedBlockName(func_, block_.name + "_start"), outer, tile_loops_, {},
                       starts_, MakeStore(tile.buffer, tile.indices, start_value));
    const Expr so_far = MakeLoad(tile.buffer, tile.indices);
    const Expr input = WithGuardedLoads(input_);
    const Expr updated = reduction_.is_fused && input.kind() == ExprKind::kMul
                             ? MakeMath(MathFn::kFma, {input[0], input[1], so_far})
                             : Combined(so_far, input);
    const Stmt update =
        BlockOverLoops(UnusedBlockName(func_, block_.name + "_update"), outer, loops_, folded_,
                       updates_, MakeStore(tile.buffer, tile.indices, updated));
    const Stmt all = MakeSeq({MakeStmt(Allocate{tile.buffer}), InsideFreshLoops(tile_loops_, start),
                              InsideLoops(loops_, update), WriteBack(tile, is_whole)});
    return {
        Replace(func_, site_.Up(depth_), all), {}, {start.As<Block>()->id, update.As<Block>()->id}};
  }

  const Func& func_;
  Site site_;
  const Block& block_;
  size_t depth_;
  std::vector<Axis> axes_;  // Of the write-back.
  VarMap values_;
  Facts facts_;
  VarSet partial_;
  VarSet overcompute_;

  Reduction reduction_;
  Expr input_;      // In loop variables.
  Element target_;  // Likewise.
  std::vector<const For*> loops_;
  std::vector<const For*> spatial_loops_;
  std::vector<const For*> tile_loops_;  // The spatial and the partial ones.
  VarSet reduced_;
  VarSet folded_;  // Reduced and not partial.
  std::vector<Expr> spatial_terms_;
  std::vector<Expr> reduced_terms_;
  std::vector<Expr> tails_;  // The terms that the loops of `overcompute` may run past.
  Expr starts_ = True();     // The predicates of the two new blocks.
  Expr updates_ = True();
};

}  // namespace

absl::StatusOr<Outcome> CacheAccumulator(const Func& func, int64_t block, const Var& loop,
                                         const std::vector<Var>& partial,
                                         const std::vector<Var>& overcompute) {
  TC_ASSIGN_OR_RETURN(Site site, FindBlock(func, block));
  TC_ASSIGN_OR_RETURN(const Site outermost, FindLoop(func, loop));
  if (!outermost.Holds(site)) return Refuse("loop '", loop->text, "' is not around it");
  return Accumulator(func, std::move(site), outermost.depth(), partial, overcompute).Run();
}

}  // namespace tensorc
