#include "compiler/schedule/reduction/reduction.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/analysis/dependence.h"
#include "compiler/analysis/reduction.h"
#include "compiler/analysis/wide_sums.h"
#include "compiler/arith/linear.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/promotion.h"
#include "compiler/schedule/edit/allocations.h"
#include "compiler/schedule/edit/block_info.h"
#include "compiler/schedule/edit/motion.h"
#include "compiler/schedule/edit/nest.h"
#include "compiler/schedule/edit/tile_nest.h"

namespace tensorc {
namespace {

// Whether the init may run before the statement at `depth`, and not within it.
absl::Status CheckInitMayLeave(const Site& site, size_t depth) {
  const Stmt& nest = site.path[depth];
  if (HasOrderedEffect(nest)) return Refuse("the loops call the host, assert or return");
  const Stmt& init = site.block().init;
  if (!init) return absl::OkStatus();
  const Stmt others = Without(site, depth);
  const auto is_ours = [&](const Access& access) { return IsMadeBy(access, site.stmt()); };
  const auto is_init = [&](const Access& access) { return access.in_init && is_ours(access); };
  for (const Buffer& buffer : BuffersWritten(init)) {
    if (!UsersOf({{others}}, buffer).empty() &&
        MayPrecede(AccessesOf(nest, buffer), std::not_fn(is_ours), is_init,
                   FactsAt(site.Up(depth)))) {
      return Refuse("something else in the loops uses '", buffer->name, "' before the init");
    }
  }
  return CheckInputsUnchanged(init, nest);
}

absl::Status CheckAccumulatorsUntouched(const Site& site, size_t depth) {
  const Stmt others = Without(site, depth);
  for (const Buffer& buffer : BlockWrites(site.stmt())) {
    if (!UsersOf({{others}}, buffer).empty()) {
      return Refuse("something else in the loops uses '", buffer->name, "'");
    }
  }
  return CheckInitMayLeave(site, depth);
}

// `block` under copies of the loops from `depth` to the site that `domain` lists, and its guards.
// The copy defines its own variables.
absl::StatusOr<Stmt> UnderCopiedLoops(Block block, const Domain& domain, const Site& site,
                                      size_t depth, const char* suffix) {
  block.predicate = AllOf(domain.guards);
  Stmt nest = MakeStmt(std::move(block), site.stmt()->pos);
  for (size_t d = site.depth(); d-- > depth;) {
    const auto* original = site.path[d].As<For>();
    const auto range = std::find_if(
        domain.loops.begin(), domain.loops.end(),
        [&](const LoopRange& r) { return original != nullptr && r.var == original->var; });
    if (range == domain.loops.end()) continue;
    For loop = *original;
    loop.var = IndexVar(loop.var->text + suffix);
    loop.min = range->min;
    loop.extent = range->extent;
    loop.body = Substitute(nest, {{original->var, loop.var}});
    nest = MakeStmt(std::move(loop), site.path[d]->pos);
  }
  TC_RETURN_IF_ERROR(CheckMovable(nest, site, depth));
  return CloneStmt(nest);
}

// The block's spatial axes, bound as `nest` says, with nothing to do.
Block SpatialPart(const Block& block, const ReductionNest& nest) {
  Block part;
  part.name = block.name;
  for (size_t i = 0; i < block.axes.size(); ++i) {
    if (block.axes[i].kind == AxisKind::kReduce) continue;
    part.axes.push_back(block.axes[i]);
    part.axes.back().value = nest.spatial.values[i];
  }
  return part;
}

Site OnlyBlockIn(const Stmt& nest) {
  return FindAll({{nest}}, [](const Stmt& stmt) { return stmt.As<Block>() != nullptr; }).front();
}

// Where the partial results live: around the reduction loops within the accumulators' life, and
// further out for as long as the serial loops hold nothing else.
size_t DepthOfPartials(const Site& site, const Site& loop, bool spans_outer_loops) {
  const VarSet reducing = LoopsReaching(site, AxisKind::kReduce);
  size_t depth = loop.depth();
  for (size_t d = depth; site.block().init && d-- > site.ScopeDepth();) {
    const auto* outer = site.path[d].As<For>();
    if (outer != nullptr && reducing.contains(outer->var)) depth = d;
  }
  const Expr end = loop.loop().min + loop.loop().extent;
  for (; depth > 0; --depth) {
    const auto* outer = site.path[depth - 1].As<For>();
    if (outer == nullptr || UsesVar(end, outer->var)) break;
    const bool is_spanned = spans_outer_loops && outer->kind == LoopKind::kSerial;
    if (!is_spanned && !reducing.contains(outer->var)) break;
  }
  return depth;
}

// With no init and no input, an accumulator is never touched, so it need not lie inside its buffer.
// The block that combines touches it all the same.
absl::Status CheckTargetsExist(const std::vector<Reduction>& reductions, const Site& site,
                               size_t depth, const ReductionNest& nest) {
  Facts facts = FactsAt(site.Up(depth));
  Enter(nest.spatial.domain, facts);
  const VarMap values = AxesTo(site.block().axes, nest.spatial.values);
  for (const Reduction& reduction : reductions) {
    const Element& target = reduction.targets.front();
    for (size_t d = 0; d < target.indices.size(); ++d) {
      const Expr index = Substitute(target.indices[d], values);
      if (!ProveExactly(And(Le(Index(0), index), Lt(index, target.buffer->shape[d])), facts)) {
        return Refuse("it has no init, and its index may be outside '", target.buffer->name, "'");
      }
    }
  }
  return absl::OkStatus();
}

// Whether `position` grows from each iteration of `loops` to the next.
bool Grows(Expr position, const std::vector<LoopRange>& loops, const Facts& facts) {
  while (position.kind() == ExprKind::kCast && position.type().is_signed() &&
         position.type().bits >= 32) {
    position = Expr(position[0]);
  }
  if (!position->is_index) return false;
  Expr inner_span = Index(0);
  for (size_t i = loops.size(); i-- > 0;) {
    const std::optional<Expr> stride = StrideOf(position, loops[i].var);
    if (!stride || !facts.CanProve(Lt(inner_span, *stride))) return false;
    inner_span = inner_span + *stride * (loops[i].extent - 1);
  }
  return true;
}

// Makes an argmin or argmax in which order decides a tie fit to combine partial results.
absl::Status BreakTiesByPosition(Reduction& reduction, const Site& site, const ReductionNest& nest,
                                 const Var& factored) {
  const Expr one = Constant(reduction.left[0].type(), 1);
  const Expr on_tie = Simplify(
      Substitute(reduction.combined[1], {{reduction.left[0], one}, {reduction.right[0], one}}));
  const bool first_wins = on_tie == reduction.left[1];
  const std::vector<LoopRange>& loops = nest.reduction.domain.loops;
  if (first_wins && loops.front().var == factored) return absl::OkStatus();

  const Facts facts = FactsAt(site);
  const Expr position =
      Substitute(reduction.inputs[1], AxesTo(site.block().axes, nest.spatial.values));
  bool is_ordered = (first_wins || on_tie == reduction.right[1]) && Grows(position, loops, facts);
  if (is_ordered && !first_wins) {
    // A partial result that has met nothing must lose every tie.
    for (const Access& write : WritesOf(site.block().init, reduction.targets[1].buffer)) {
      const Expr index = position.kind() == ExprKind::kCast ? position[0] : position;
      is_ordered &= AsInt(write.stmt.As<Store>()->value).value_or(1) <= 0 &&
                    index.type() == kIndex && facts.CanProve(Le(Index(0), index));
    }
  }
  if (!is_ordered) return Refuse("that could change which of two equal values wins");
  const Expr& left = reduction.left[1];
  const Expr& right = reduction.right[1];
  reduction.combined[1] = MakeSelect(
      MakeBinary(ExprKind::kEq, reduction.left[0], reduction.right[0]),
      MakeBinary(first_wins ? ExprKind::kMin : ExprKind::kMax, left, right), reduction.combined[1]);
  return absl::OkStatus();
}

// What each partial result starts from. A float sum that starts from +0 may start its parts so too.
Stmt InitOfPartials(const Block& block, const std::vector<Reduction>& reductions) {
  if (reductions.front().identity.empty()) return block.init;
  std::vector<Stmt> stores;
  for (const Reduction& reduction : reductions) {
    const Element& target = reduction.targets.front();
    Expr value = reduction.identity.front();
    if (block.init && reduction.reducer == Reducer::kSum) {
      const std::vector<Access> writes = WritesOf(block.init, target.buffer);
      const Expr zero = Constant(value.type(), 0);
      if (writes.size() == 1 && Equal(writes.front().stmt.As<Store>()->value, zero)) value = zero;
    }
    stores.push_back(MakeStore(target.buffer, target.indices, value));
  }
  return MakeSeq(stores);
}

// Folds the partial results that `partial_of` names into the accumulators.
Stmt Combine(const std::vector<Reduction>& reductions,
             absl::FunctionRef<Element(Element)> partial_of) {
  std::vector<Stmt> binds;
  std::vector<Stmt> stores;
  for (const Reduction& reduction : reductions) {
    VarMap operands;
    for (size_t i = 0; i < reduction.targets.size(); ++i) {
      const Element& target = reduction.targets[i];
      const Element partial = partial_of(target);
      operands[reduction.left[i]] = MakeLoad(target.buffer, target.indices);
      operands[reduction.right[i]] = MakeLoad(partial.buffer, partial.indices);
    }
    for (size_t i = 0; i < reduction.targets.size(); ++i) {
      const Element& target = reduction.targets[i];
      Expr value = Substitute(reduction.combined[i], operands);
      if (reduction.targets.size() > 1) {
        const Var next = MakeVar("v_" + target.buffer->name, value.type(), VarRole::kValue);
        binds.push_back(MakeStmt(Bind{next, std::exchange(value, next)}));
      }
      stores.push_back(MakeStore(target.buffer, target.indices, value));
    }
  }
  return MakeSeq({MakeSeq(binds), MakeSeq(stores)});
}

}  // namespace

// Whether `guard` holds at the first term of each iteration of `factored`.
bool StartsInEveryPart(const Expr& guard, const ReductionNest& nest, const Site& site,
                       const Var& factored) {
  VarMap first;
  for (const LoopRange& range : nest.reduction.domain.loops) {
    if (range.var != factored) first[range.var] = range.min;
  }
  return guard->is_index && ProveExactly(Substitute(guard, first), FactsAt(site));
}

absl::StatusOr<Site> BlockThatReducesOver(const Site& loop) {
  std::vector<Site> found = ChildBlocks(loop);
  std::erase_if(found, [&](const Site& block) {
    return !LoopsReaching(block, AxisKind::kReduce).contains(loop.loop().var);
  });
  if (found.size() == 1) return found.front();
  return Refuse(found.empty() ? "no block reduces over it" : "several blocks reduce over it");
}

absl::StatusOr<Outcome> DecomposeReduction(const Func& source, int64_t id, const Var& loop_var) {
  TC_ASSIGN_OR_RETURN(const Site original, FindBlock(source, id));
  Func func = source;
  for (const Buffer& buffer : BlockWrites(original.stmt())) {
    TC_ASSIGN_OR_RETURN(func, RaiseAllocation(func, buffer, loop_var));
  }
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, id));
  TC_ASSIGN_OR_RETURN(const Site loop, FindLoop(func, loop_var));
  const Block& block = site.block();
  if (!block.init) return Refuse("the block has no init");
  if (!loop.Holds(site)) return Refuse("the loop is not around the block");
  const size_t depth = loop.depth();
  TC_ASSIGN_OR_RETURN(const ReductionNest nest, SeparateReduction(site, depth));
  TC_RETURN_IF_ERROR(CheckInitMayLeave(site, depth));

  Block init = SpatialPart(block, nest);
  init.name = UnusedBlockName(func, block.name + "_init");
  init.body = block.init;
  TC_ASSIGN_OR_RETURN(const Stmt init_nest,
                      UnderCopiedLoops(std::move(init), nest.spatial.domain, site, depth, "_init"));
  Block update = block;
  update.name = UnusedBlockName(func, block.name + "_update");
  update.init = {};
  const Stmt update_nest = Rebuilt(site, depth, MakeStmt(std::move(update), site.stmt()->pos));
  return Outcome{Replace(func, loop, MakeSeq({init_nest, update_nest})),
                 {},
                 {OnlyBlockIn(init_nest).block().id}};
}

absl::StatusOr<Outcome> Rfactor(const Func& func, const Var& var, int64_t factor_axis,
                                bool spans_outer_loops) {
  TC_ASSIGN_OR_RETURN(const Site loop, FindLoop(func, var));
  TC_ASSIGN_OR_RETURN(const Site site, BlockThatReducesOver(loop));
  const Block& block = site.block();
  TC_ASSIGN_OR_RETURN(std::vector<Reduction> reductions, MatchReductions(block.body));
  const size_t depth = DepthOfPartials(site, loop, spans_outer_loops);
  TC_ASSIGN_OR_RETURN(const ReductionNest nest, SeparateReduction(site, depth));
  if (!block.init) {
    TC_RETURN_IF_ERROR(CheckRunsOnce(site, depth));
    TC_RETURN_IF_ERROR(CheckTargetsExist(reductions, site, depth, nest));
  }
  TC_RETURN_IF_ERROR(CheckAccumulatorsUntouched(site, depth));
  if (reductions.front().identity.empty()) {
    if (!block.init) return Refuse("an argmin or argmax needs its init");
    if (!reductions.front().commutes) {
      TC_RETURN_IF_ERROR(BreakTiesByPosition(reductions.front(), site, nest, var));
    }
  }

  // Each reduction loop gets an axis of its own, which is spatial for the one that is factored.
  // That comes first in both blocks, as in TVM, since compute_at makes loops in the axes' order.
  Block partial = SpatialPart(block, nest);
  VarMap loop_axes;
  Axis factored;
  for (const LoopRange& range : nest.reduction.domain.loops) {
    const AxisKind kind = range.var == var ? AxisKind::kSpatial : AxisKind::kReduce;
    const Axis axis = {IndexVar("v" + range.var->text), kind, range.min, range.extent, range.var};
    partial.axes.insert(range.var == var ? partial.axes.begin() : partial.axes.end(), axis);
    loop_axes[range.var] = axis.var;
    if (range.var == var) factored = axis;
  }
  std::vector<Stmt> stmts;
  BufferMap partials;
  for (const Reduction& reduction : reductions) {
    for (const Element& target : reduction.targets) {
      const int64_t rank = std::ssize(target.indices);
      if (factor_axis < -rank - 1 || factor_axis > rank) {
        return Refuse("factor_axis must be from ", -rank - 1, " to ", rank, ", not ", factor_axis);
      }
      const Buffer& whole = target.buffer;
      BufferNode node = {whole->name + "_rf",
                         whole->type,
                         whole->shape,
                         {},
                         whole->scope == Scope::kLocal ? Scope::kLocal : Scope::kGlobal,
                         {},
                         whole->pos};
      node.shape.insert(node.shape.begin() + FloorMod(factor_axis, rank + 1),
                        Simplify(Max(factored.extent, Index(0))));
      partials[whole] = Buffer(std::move(node));
      stmts.push_back(MakeStmt(Allocate{partials[whole], Placement::kUndecided, {}}));
    }
  }
  TC_RETURN_IF_ERROR(CheckMovable(MakeSeq(stmts), site, depth));
  const auto partial_of = [&](Element element) {
    if (!partials.contains(element.buffer)) return element;
    element.buffer = partials.at(element.buffer);
    element.indices.insert(
        element.indices.begin() + FloorMod(factor_axis, std::ssize(element.indices) + 1),
        factored.var - factored.min);
    return element;
  };

  Block total = SpatialPart(block, nest);
  total.axes.insert(total.axes.begin(),
                    {factored.var, AxisKind::kReduce, factored.min, factored.extent, var});
  total.init = block.init;
  total.body = Combine(reductions, partial_of);
  Domain total_domain = nest.spatial.domain;
  total_domain.loops.push_back({var, factored.min, factored.extent});
  TC_ASSIGN_OR_RETURN(const Stmt total_nest,
                      UnderCopiedLoops(std::move(total), total_domain, site, depth, ""));
  const Site total_site = OnlyBlockIn(total_nest);
  Block same_handle = total_site.block();
  same_handle.id = block.id;

  // A tail's guard goes inside if it might keep a partial result from being initialised.
  VarMap old_axes;
  for (size_t i = 0; i < block.axes.size(); ++i) {
    if (block.axes[i].kind != AxisKind::kReduce) continue;
    old_axes[block.axes[i].var] = Substitute(nest.spatial.values[i], loop_axes);
  }
  partial.id = NewBlockId();
  partial.name = UnusedBlockName(func, block.name + "_rf");
  partial.predicate = AllOf(nest.spatial.domain.guards);
  partial.annotations = block.annotations;
  partial.init = RewriteAccesses(CloneStmt(InitOfPartials(block, reductions)), partial_of);
  Expr tail = AllOf(nest.reduction.domain.guards);
  if (!IsInt(tail, 1) && StartsInEveryPart(tail, nest, site, var)) {
    partial.predicate = And(partial.predicate, std::exchange(tail, True()));
  }
  partial.body = MakeIf(Substitute(tail, loop_axes),
                        RewriteAccesses(Substitute(block.body, old_axes), partial_of));
  const int64_t partial_id = partial.id;
  for (size_t d = depth; d < site.depth(); ++d) {
    if (site.path[d].As<If>() != nullptr) return Refuse("a branch stands between its loops");
  }
  stmts.push_back(Rebuilt(site, depth, MakeStmt(std::move(partial), site.stmt()->pos)));
  stmts.push_back(Rebuilt(total_site, 0, MakeStmt(std::move(same_handle), site.stmt()->pos)));
  Func result = Replace(func, site.Up(depth), MakeSeq(stmts));
  // With no init, the combination may write accumulators that no update did.
  if (!block.init) TC_RETURN_IF_ERROR(RecheckLoopKinds(*FindBlock(result, block.id), 0));
  return Outcome{std::move(result), {}, {partial_id}};
}

absl::StatusOr<Outcome> WidenAccumulator(const Func& func, int64_t id) {
  TC_ASSIGN_OR_RETURN(const Site narrow, FindBlock(func, id));
  size_t depth = narrow.depth();
  while (depth > 0 && narrow.path[depth - 1].As<For>() != nullptr) --depth;
  Block block = narrow.block();
  const auto* update = block.body.As<Store>();
  const auto* init = block.init ? block.init.As<Store>() : update;
  if (update == nullptr || init == nullptr || init->buffer != update->buffer ||
      !Equal(init->indices, update->indices) || LoopsReaching(narrow, AxisKind::kReduce).empty()) {
    return Refuse("it is not a reduction of one value");
  }
  const Buffer target = update->buffer;
  const std::vector<Expr> element = update->indices;
  const Buffer wide({.name = target->name + "_wide", .type = kFloat32, .shape = target->shape});
  const Expr value = WideUpdate(*update, MakeLoad(wide, element));
  if (!value) return Refuse("it is no sum or product of 16-bit floats");
  if (!block.init && !LoopsAbove(narrow, depth).empty()) {
    return Refuse("a loop further out may go on with the same sum");
  }
  const Expr start = block.init ? init->value : MakeLoad(target, element);
  block.init = MakeStore(wide, element, Converted(kFloat32, start));
  block.body = MakeStore(wide, element, value, block.body->pos);

  const Stmt loops = Rebuilt(narrow, depth, MakeStmt(block, narrow.stmt()->pos));
  const Func widened = Replace(func, narrow.Up(depth), MakeSeq({MakeStmt(Allocate{wide}), loops}));
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(widened, id));
  depth = site.depth() - (narrow.depth() - depth);
  TC_ASSIGN_OR_RETURN(const ReductionNest nest, SeparateReduction(site, depth));
  if (!narrow.block().init) {
    TC_RETURN_IF_ERROR(CheckTargetsExist({{.targets = {{target, element}}}}, site, depth, nest));
  }
  Block round = SpatialPart(block, nest);
  round.name = UnusedBlockName(func, block.name + "_round");
  round.body = MakeStore(target, element, MakeCast(target->type, MakeLoad(wide, element)));
  TC_ASSIGN_OR_RETURN(const Stmt rounding,
                      UnderCopiedLoops(std::move(round), nest.spatial.domain, site, depth, ""));
  return Outcome{Replace(widened, site.Up(depth), MakeSeq({loops, rounding})),
                 {},
                 {OnlyBlockIn(rounding).block().id}};
}

}  // namespace tensorc
