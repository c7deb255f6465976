#include "compiler/schedule/reduction/accumulator.h"

#include <algorithm>
#include <string>
#include <utility>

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

bool Reads(const Expr& expr, const Buffer& buffer) {
  return AnyExpr(expr, [&](const Expr& part) { return part->buffer == buffer; });
}

// Whether the term, once false, stays false as `var` grows.
bool IsUpperBoundOn(const Expr& term, const Var& var) {
  if (term.kind() != ExprKind::kLt && term.kind() != ExprKind::kLe) return false;
  const auto step = StrideOf(term[0] - term[1], var);
  return step && AsInt(*step).value_or(-1) >= 0;
}

// Whether `expr` is zero when its loads that use `var` are.
bool VanishesWith(const Expr& expr, const Var& var) {
  if (expr.kind() == ExprKind::kMul)
    return VanishesWith(expr[0], var) || VanishesWith(expr[1], var);
  if (expr.kind() == ExprKind::kCast) return VanishesWith(expr[0], var);
  return expr.kind() == ExprKind::kLoad && UsesVar(expr, var);
}

// Whether it may make a load depend on a loop that the load's own indices do not name.
bool MayDecideOnLoad(const Expr& expr) {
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
        values_(AxisValues(block_)),
        facts_(FactsAt(func.body, site_.path[depth])),
        partial_(partial.begin(), partial.end()),
        overcompute_(overcompute.begin(), overcompute.end()) {}

  absl::StatusOr<Outcome> Run() {
    TC_RETURN_IF_ERROR(ReadUpdate());
    TC_RETURN_IF_ERROR(ReadLoops());
    TC_RETURN_IF_ERROR(CheckOvercompute());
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
    if (input_->has_effect) return Refuse("it holds a run-time check or a host call");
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

  absl::Status CheckOvercompute() const {
    for (const For* loop : loops_) {
      if (!overcompute_.contains(loop->var)) continue;
      for (const Expr& term : Conjuncts(block_.predicate)) {
        if (!UsesVar(term, loop->var)) continue;
        if (!IsUpperBoundOn(term, loop->var)) {
          return Refuse("the guard on loop '", loop->var->text, "' is not that of a tail");
        }
        // Here the extra iterations reach results that are kept, so they must add nothing.
        const bool adds_zero = reduction_.reducer == Reducer::kSum && input_.type().is_integer() &&
                               VanishesWith(input_, loop->var);
        if (UsesAnyVar(term, reduced_) && !adds_zero) {
          return Refuse("running reduction loop '", loop->var->text,
                        "' past its end would change the result");
        }
      }
    }
    return absl::OkStatus();
  }

  Expr IsFirstIteration() const {
    Expr is_first = True();
    for (const Axis& axis : block_.axes) {
      if (axis.kind == AxisKind::kReduce) is_first = And(is_first, Eq(axis.value, axis.min));
    }
    return is_first;
  }

  // The write-back can run the init if that happens just when the inner reduction loops start.
  absl::Status CheckInit() const {
    const auto* init = block_.init.As<Store>();
    if (init == nullptr || init->buffer != target_.buffer || init->value->has_effect ||
        !Equal(init->indices, reduction_.targets[0].indices)) {
      return Refuse("its init is not one store to the element that it updates");
    }
    const Expr value = Substitute(init->value, values_);
    if (Reads(value, target_.buffer)) return Refuse("its init reads '", target_.buffer->name, "'");
    for (const For* loop : spatial_loops_) {
      if (UsesVar(IsFirstIteration(), loop->var)) {
        return Refuse("loop '", loop->var->text, "' is both spatial and a reduction loop");
      }
    }
    if (!IsOneToOne({DomainOfLoops(spatial_loops_, spatial_terms_), target_.indices}, facts_)) {
      return Refuse("several spatial iterations may update one element");
    }
    const Expr is_first = IsFirstIteration();
    Expr at_start = AllOf(reduced_terms_);
    for (const For* loop : loops_) {
      if (!reduced_.contains(loop->var) || IsInt(loop->extent, 1)) continue;
      at_start = And(at_start, Eq(loop->var, Index(0)));
    }
    Expr runs_init = is_first;
    for (const For* loop : LoopsAbove(site_, site_.depth())) {
      if (!UsesVar(is_first, loop->var) && !reduced_.contains(loop->var)) continue;
      if (!loop->min->is_index || !loop->extent->is_index) continue;
      runs_init =
          And(And(Le(loop->min, loop->var), Lt(loop->var, loop->min + loop->extent)), runs_init);
    }
    if (!ProveExactly(Or(Not(runs_init), at_start), Facts())) {
      return Refuse("its init may not run exactly when the reduction loops start");
    }
    return absl::OkStatus();
  }

  // Makes the loads safe where the loops of `overcompute` run past their guards.
  Expr WithGuardedLoads(const Expr& expr) const {
    const bool has_choice = AnyExpr(expr, MayDecideOnLoad);
    return RewriteExprs(expr, [&](const Expr& part) {
      if (part.kind() != ExprKind::kLoad) return part;
      Expr guard = True();
      for (const Expr& term : Conjuncts(block_.predicate)) {
        const std::vector<Var> vars = VarsOf(term);
        const auto runs_past = [&](const Var& var) {
          return overcompute_.contains(var) && (has_choice || UsesVar(part, var));
        };
        if (std::any_of(vars.begin(), vars.end(), runs_past)) guard = And(guard, term);
      }
      return Select(guard, part, Constant(part.type(), 0));
    });
  }

  Expr Relaxed(const std::vector<Expr>& terms) const {
    std::vector<Expr> relaxed;
    for (const Expr& term : terms)
      relaxed.push_back(Simplify(Substitute(term, ToZero(overcompute_))));
    return AllOf(relaxed);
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
    VarMap renamed;
    for (Axis axis : block_.axes) {
      axis.value = Simplify(Substitute(axis.value, ToZero(folded_)));
      if (is_whole && axis.kind == AxisKind::kReduce) {
        renamed[axis.var] = axis.min;
      } else {
        back.axes.push_back(std::move(axis));
      }
    }
    const Element& target = reduction_.targets[0];
    const Expr partial = MakeLoad(tile.buffer, tile.indices);
    const Expr value =
        is_whole ? partial : Combined(MakeLoad(target.buffer, target.indices), partial);
    back.body = Substitute(MakeStore(target.buffer, target.indices, value), renamed);
    if (is_whole) back.init = {};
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
                       Relaxed(spatial_terms_), MakeStore(tile.buffer, tile.indices, start_value));
    const Expr so_far = MakeLoad(tile.buffer, tile.indices);
    const Expr input = WithGuardedLoads(input_);
    const Expr updated = reduction_.is_fused && input.kind() == ExprKind::kMul
                             ? MakeMath(MathFn::kFma, {input[0], input[1], so_far})
                             : Combined(so_far, input);
    const Stmt update = BlockOverLoops(UnusedBlockName(func_, block_.name + "_update"), outer,
                                       loops_, folded_, Relaxed(Conjuncts(block_.predicate)),
                                       MakeStore(tile.buffer, tile.indices, updated));
    const Stmt all = MakeSeq({MakeStmt(Allocate{tile.buffer}), InsideFreshLoops(tile_loops_, start),
                              InsideLoops(loops_, update), WriteBack(tile, is_whole)});
    return {
        Replace(func_, site_.Up(depth_), all), {}, {start.As<Block>()->id, update.As<Block>()->id}};
  }

  const Func& func_;
  Site site_;
  const Block& block_;
  size_t depth_;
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
