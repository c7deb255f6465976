#include "compiler/autoschedule/stage.h"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "compiler/arith/facts.h"
#include "compiler/arith/linear.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

int CostOf(const Expr& expr) {
  if (expr->is_index || expr->operands.empty()) return 0;
  switch (expr.kind()) {
    case ExprKind::kLoad:
    case ExprKind::kLet:
    case ExprKind::kReinterpret:
      return 0;
    case ExprKind::kAdd:
    case ExprKind::kSub:  // Fused with a product.
      return expr.type().is_float() &&
                     (expr[0].kind() == ExprKind::kMul || expr[1].kind() == ExprKind::kMul)
                 ? 0
                 : 1;
    case ExprKind::kSelect:  // Padding, which is a mask on the load.
      return expr[0]->is_index && expr[1].kind() == ExprKind::kLoad && IsLiteral(expr[2]) ? 0 : 1;
    case ExprKind::kDiv:
      return expr[1]->reads_memory ? 8 : 1;
    case ExprKind::kMath:
      return expr->fn == MathFn::kAbs || expr->fn == MathFn::kFma ? 1 : 16;
    default:
      return 1;
  }
}

Expr AddressOf(const Buffer& buffer, const std::vector<Expr>& indices, const Facts& facts) {
  Expr address = Index(0);
  for (size_t i = 0; i < indices.size(); ++i) {
    Expr extent = buffer->shape[i];
    for (const auto& [axis, factor, offset] : buffer->alignments) {
      const bool pads_rows = axis + size_t{2} == indices.size() && axis + size_t{1} == i;
      if (pads_rows) extent = extent + FloorMod(Index(offset) - extent, Index(factor));
    }
    address = buffer->strides.empty() ? address * extent + indices[i]
                                      : address + indices[i] * buffer->strides[i];
  }
  return facts.Simplify(address);
}

// Clamps at the borders do not change how an access moves in the interior.
Expr WithoutClamps(const Expr& address) {
  const auto moves = [](const Expr& expr) {
    return AnyExpr(expr, [](const Expr& part) {
      return part.kind() == ExprKind::kVar && part->role == VarRole::kIndex;
    });
  };
  return RewriteExprs(address, [&](const Expr& expr) {
    if (expr.kind() != ExprKind::kMin && expr.kind() != ExprKind::kMax) return expr;
    return moves(expr[0]) == moves(expr[1]) ? expr : expr[moves(expr[0]) ? 0 : 1];
  });
}

bool OnlyRepeats(const For& loop, const Block& block) {
  return !IsInt(loop.extent, 1) &&
         std::none_of(block.axes.begin(), block.axes.end(),
                      [&](const Axis& axis) { return UsesVar(axis.value, loop.var); });
}

class StageReader {
 public:
  StageReader(const Schedule& schedule, const Site& site, const Var& outermost) {
    const Block& block = site.block();
    stage_ = {schedule.HandleOf(block), block.name, site.stmt()};
    size_t first = site.depth();
    while (first > 0 && site.path[first - 1].As<For>() != nullptr) {
      if (site.path[--first].As<For>()->var == outermost) break;
    }
    while (!outermost && first < site.depth() && OnlyRepeats(*site.path[first].As<For>(), block))
      ++first;
    for (const Axis& axis : block.axes) values_[axis.var] = axis.value;
    for (size_t i = 0; i < site.depth(); ++i) {
      if (const auto* branch = site.path[i].As<If>()) {
        facts_.Assume(site.path[i + 1] == branch->then_body ? branch->condition
                                                            : Not(branch->condition));
      }
      const auto* loop = site.path[i].As<For>();
      if (loop == nullptr) continue;
      const int64_t most = facts_.Bounds(loop->extent).max;
      facts_.AddLoop(loop->var, loop->min, loop->extent);
      if (i < first) continue;
      const bool reduces = std::any_of(block.axes.begin(), block.axes.end(), [&](const Axis& axis) {
        return axis.kind == AxisKind::kReduce && UsesVar(axis.value, loop->var);
      });
      StageLoop& own = stage_.loops.emplace_back(Describe(schedule, *loop));
      own.is_reduction = reduces;
      own.size = std::clamp<int64_t>(most, reduces ? std::min<int64_t>(own.size, 2) : 1, own.size);
    }
  }

  absl::StatusOr<Stage> Read(Stmt body) {
    written_ = BuffersWritten(body);
    // An argmax may be written as a branch, and rfactor puts the guard of a tail around it.
    while (written_.size() > 1 && stage_.is_reduction() && body.As<If>() != nullptr &&
           !body.As<If>()->else_body) {
      ReadValue(body.As<If>()->condition);
      body = Stmt(body.As<If>()->then_body);
    }
    for (const Stmt& stmt : StmtsOf(body)) {
      if (const auto* bind = stmt.As<Bind>()) {
        ReadValue(bind->value);
        // Data stays a variable, as writing it out could take exponential time.
        const Expr value = Substitute(bind->value, values_);
        if (value->size < 1000) values_[bind->var] = value;
      } else if (const auto* store = stmt.As<Store>()) {
        ReadValue(store->value);
        if (stage_.output_count++ == 0) stage_.output = OperandOf(store->buffer, store->indices);
      } else {
        return Refuse("block '", stage_.name, "' holds more than bindings and stores");
      }
    }
    if (stage_.output_count == 0) return Refuse("block '", stage_.name, "' stores nothing");
    return std::move(stage_);
  }

 private:
  Operand OperandOf(const Buffer& buffer, const std::vector<Expr>& indices) const {
    Operand operand{buffer};
    for (const Expr& index : indices) {
      const Expr value = Substitute(index, values_);
      const bool divides =
          value.kind() == ExprKind::kFloorDiv || value.kind() == ExprKind::kFloorMod;
      operand.indices.push_back(divides ? facts_.Simplify(value) : value);
    }
    operand.address = AddressOf(buffer, operand.indices, facts_);
    const Expr interior = WithoutClamps(operand.address);
    for (const StageLoop& loop : stage_.loops) {
      const auto stride = StrideOf(interior, loop.handle.var);
      operand.strides.push_back(stride ? NominalStride(*stride) : kIrregular);
    }
    return operand;
  }

  // Gives the loops that `expr` varies with.
  uint64_t CountOperations(const Expr& expr) {
    uint64_t loops = 0;
    if (expr.kind() == ExprKind::kVar) {
      const Expr value = Substitute(expr, values_);
      for (int i = 0; i < stage_.rank(); ++i) {
        if (!value->is_index || UsesVar(value, stage_.loops[i].handle.var))
          loops |= uint64_t{1} << (i % 64);
      }
    }
    for (const Expr& operand : expr->operands) loops |= CountOperations(operand);
    // 16-bit floats are widened for each operation, and rounded after it.
    const bool is_emulated =
        expr.type().is_float() && expr.type().bits == 16 && IsBinary(expr.kind());
    if (const int cost = CostOf(expr) + (is_emulated ? 4 : 0); cost > 0) {
      stage_.operations += cost;
      stage_.operations_by_loops[loops] += cost;
    }
    return loops;
  }

  void ReadValue(const Expr& value) {
    CountOperations(value);
    ForEachExpr(value, [&](const Expr& expr) {
      stage_.has_choice |= expr.kind() == ExprKind::kSelect && expr[0]->is_index;
      if (!expr->is_index && expr.type() != kIndex) {
        stage_.widest_bytes =
            std::max(stage_.widest_bytes, expr.type().is_float() ? std::max(expr.type().bytes(), 4)
                                                                 : expr.type().bytes());
      }
      if (expr.kind() != ExprKind::kLoad) return;
      stage_.widest_bytes = std::max(stage_.widest_bytes, expr.type().bytes());
      if (std::find(written_.begin(), written_.end(), expr->buffer) != written_.end()) return;
      if (!seen_.insert(expr).second) return;
      stage_.inputs.push_back(OperandOf(expr->buffer, expr->operands));
      stage_.inputs.back().occurrence = occurrences_[expr->buffer]++;
    });
  }

  Stage stage_;
  Facts facts_;
  VarMap values_;
  std::vector<Buffer> written_;
  std::unordered_set<Expr, ExprHash, ExprEqual> seen_;
  std::unordered_map<Buffer, int> occurrences_;
};

bool AreContiguous(const Stage& stage, int outer, int inner, const Expr& inner_extent) {
  const auto runs_through = [&](const Operand& operand) {
    const auto long_step = StrideOf(operand.address, stage.loops[outer].handle.var);
    const auto short_step = StrideOf(operand.address, stage.loops[inner].handle.var);
    return long_step && short_step &&
           Linearize(*long_step) == Linearize(*short_step * inner_extent);
  };
  return runs_through(stage.output) &&
         std::all_of(stage.inputs.begin(), stage.inputs.end(), runs_through);
}

// Whether the block does anything with the loop's variable but address memory.
bool UsesAsValue(const Block& block, const Var& loop) {
  if (UsesVar(block.predicate, loop)) return true;
  VarSet axes;
  for (const Axis& axis : block.axes) {
    if (UsesVar(axis.value, loop)) axes.insert(axis.var);
  }
  const Stmt bare =
      RewriteAccesses(block.body, [](const Element& element) { return Element{element.buffer}; });
  return AnyExpr(bare, [&](const Expr& expr) { return axes.contains(expr); });
}

absl::StatusOr<std::optional<std::pair<int, int>>> FindContiguousPair(const Schedule& schedule,
                                                                      const Stage& stage,
                                                                      Fusing fusing) {
  const Block& block = *stage.stmt.As<Block>();
  std::vector<int> candidates;
  for (int i = 0; i < stage.rank(); ++i) {
    if (fusing == Fusing::kReductionLoops && !stage.loops[i].is_reduction) continue;
    if (stage.loops[i].size > 1 && !UsesAsValue(block, stage.loops[i].handle.var))
      candidates.push_back(i);
  }
  for (const int inner : candidates) {
    // After a division by a symbolic size, nothing can prove where the reduction starts.
    if (stage.loops[inner].is_reduction && !stage.loops[inner].is_literal && block.init) continue;
    TC_ASSIGN_OR_RETURN(const Site site, schedule.Find(stage.loops[inner].handle));
    const Expr& extent = site.loop().extent;
    for (const int outer : candidates) {
      if (outer != inner && stage.loops[outer].is_reduction == stage.loops[inner].is_reduction &&
          AreContiguous(stage, outer, inner, extent)) {
        return std::pair(outer, inner);
      }
    }
  }
  return std::nullopt;
}

}  // namespace

StageLoop Describe(const Schedule& schedule, const For& loop) {
  return {schedule.HandleOf(loop), NominalExtent(loop.extent), AsInt(loop.extent).has_value(),
          false, LeastExtent(loop.extent)};
}

bool Stage::is_contraction() const {
  const auto is_reused = [&](const Operand& input) { return ReuseOf(input) > 1; };
  return is_reduction() && inputs.size() > 1 &&
         std::all_of(inputs.begin(), inputs.end(), is_reused);
}

bool Stage::is_deep_contraction() const {
  return is_contraction() && Iterations() > kShortPart * SpatialIterations();
}

bool Stage::is_literal() const {
  return std::all_of(loops.begin(), loops.end(),
                     [](const StageLoop& loop) { return loop.is_literal; });
}

bool Stage::is_reduction() const {
  return std::any_of(loops.begin(), loops.end(),
                     [](const StageLoop& loop) { return loop.is_reduction; });
}

double Stage::Iterations() const {
  double count = 1;
  for (const StageLoop& loop : loops) count *= static_cast<double>(loop.size);
  return count;
}

double Stage::SpatialIterations() const {
  double count = 1;
  for (const StageLoop& loop : loops)
    count *= loop.is_reduction ? 1 : static_cast<double>(loop.size);
  return count;
}

double Stage::ReuseOf(const Operand& operand) const {
  double reuse = 1;
  for (int i = 0; i < rank(); ++i) {
    if (!loops[i].is_reduction && !operand.Uses(i)) reuse *= static_cast<double>(loops[i].size);
  }
  return reuse;
}

absl::StatusOr<Stage> ReadStage(const Schedule& schedule, const BlockHandle& block,
                                const Var& outermost) {
  TC_ASSIGN_OR_RETURN(const Site site, schedule.Find(block));
  return StageReader(schedule, site, outermost).Read(site.block().body);
}

bool Slides(const Stage& stage, const Operand& operand, int a, int b) {
  return a >= 0 && b >= 0 &&
         std::any_of(operand.indices.begin(), operand.indices.end(), [&](const Expr& index) {
           return UsesVar(index, stage.loops[a].handle.var) &&
                  UsesVar(index, stage.loops[b].handle.var);
         });
}

bool HasWindow(const Stage& stage, const Operand& operand, int along) {
  for (int tap = 0; tap < stage.rank() && !stage.loops[along].is_reduction; ++tap) {
    if (stage.loops[tap].is_reduction && stage.loops[tap].size > 1 &&
        Slides(stage, operand, along, tap))
      return true;
  }
  return false;
}

absl::StatusOr<Stage> SplitAtDivisions(Schedule& schedule, Stage stage, const Buffer& tiled) {
  for (int i = stage.rank() - 1; i >= 0; --i) {
    const StageLoop loop = stage.loops[i];
    int64_t divisor = 0;
    for (const Operand& input : stage.inputs) {
      ForEachExpr(input.buffer == tiled ? MakeLoad(tiled, input.indices) : input.address,
                  [&](const Expr& expr) {
                    const bool divides =
                        expr.kind() == ExprKind::kFloorDiv || expr.kind() == ExprKind::kFloorMod;
                    if (divides && expr[0] == loop.handle.var) divisor = AsInt(expr[1]).value_or(0);
                  });
    }
    if (divisor < 2) continue;
    // An uneven last part is guarded, which only a short one is worth.
    const bool is_even = loop.is_literal && loop.size % divisor == 0;
    if (!is_even && (divisor > kShortPart || loop.is_reduction)) continue;
    TC_ASSIGN_OR_RETURN(const auto parts, schedule.Split(loop.handle, {std::nullopt, divisor}));
    TC_ASSIGN_OR_RETURN(
        stage, ReadStage(schedule, stage.block, (i == 0 ? parts[0] : stage.loops[0].handle).var));
  }
  return stage;
}

absl::StatusOr<Stage> FuseContiguousLoops(Schedule& schedule, Stage stage, Fusing fusing) {
  while (true) {
    TC_ASSIGN_OR_RETURN(const auto pair, FindContiguousPair(schedule, stage, fusing));
    if (!pair) return stage;
    const auto [outer, inner] = *pair;
    Schedule::Loops order;
    for (int i = 0; i < stage.rank(); ++i) {
      if (i == inner) order.push_back(stage.loops[outer].handle);
      if (i != outer) order.push_back(stage.loops[i].handle);
    }
    if (outer + 1 != inner) TC_RETURN_IF_ERROR(schedule.Reorder(order));
    TC_ASSIGN_OR_RETURN(const LoopHandle fused,
                        schedule.Fuse({stage.loops[outer].handle, stage.loops[inner].handle}));
    const LoopHandle& first = order[0] == stage.loops[outer].handle ? fused : order[0];
    TC_ASSIGN_OR_RETURN(stage, ReadStage(schedule, stage.block, first.var));
  }
}

}  // namespace tensorc
