#include "compiler/autoschedule/cpu/dots.h"

#include <algorithm>
#include <ranges>

#include "absl/strings/str_join.h"
#include "compiler/analysis/reduction.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

// Some operand must serve a whole vector of results, which a depthwise window's does not.
bool IsDeepIntegerSum(const Stage& stage) {
  constexpr double kLeastReuse = 4;
  const auto is_narrow = [](const Operand& input) {
    return input.buffer->type.is_integer() && input.buffer->type.bits <= 16;
  };
  const auto is_deep = [&](const Operand& input) {
    for (int i = 0; i < stage.rank(); ++i) {
      if (stage.loops[i].is_reduction && stage.loops[i].size >= 3 && input.Uses(i)) return true;
    }
    return false;
  };
  return stage.output.buffer->type == kInt32 &&
         stage.Iterations() > kShortPart * stage.SpatialIterations() &&
         std::ranges::count_if(stage.inputs, is_narrow) >= 2 &&
         std::ranges::any_of(stage.inputs, [&](const Operand& input) {
           return !input.is_constant() && is_deep(input) && stage.ReuseOf(input) >= kLeastReuse;
         });
}

bool MultipliesBytes(const CpuTarget& cpu, bool have_same_sign) {
  return have_same_sign ? cpu.dot_product == DotProduct::kSameSign
                        : cpu.dot_product == DotProduct::kUnsignedBySigned || cpu.Has("i8mm");
}

}  // namespace

Dots DotsOf(const Stage& stage, const CpuTarget& cpu) {
  if (stage.inputs.size() != 2 || !IsDeepIntegerSum(stage)) return {};
  const auto reduction = MatchReduction(stage.stmt.As<Block>()->body);
  if (!reduction.ok() || reduction->reducer != Reducer::kSum ||
      reduction->inputs[0].kind() != ExprKind::kMul)
    return {};
  const Expr& product = reduction->inputs[0];
  for (const Expr& factor : product->operands) {
    if (factor.kind() != ExprKind::kCast) return {};
    const DType type = factor[0].type();
    if (type != kInt8 && type != kUInt8 && type != kInt16) return {};
  }
  const DType a = product[0][0].type();
  const DType b = product[1][0].type();
  Dots dots{a.bits == 8 && b.bits == 8 && MultipliesBytes(cpu, a == b) ? 4 : 2};
  const auto lies_along = [&](const Operand& input, int i) {
    return !input.is_constant() && input.strides[i] == 1 && stage.loops[i].is_literal &&
           stage.loops[i].size % dots.products_per_lane == 0;
  };
  std::pair<bool, int64_t> best;
  for (int i = 0; i < stage.rank(); ++i) {
    const std::pair merit(lies_along(stage.inputs[0], i) || lies_along(stage.inputs[1], i),
                          stage.loops[i].size);
    if (stage.loops[i].is_reduction && merit >= best)
      std::tie(best, dots.loop) = std::pair(merit, i);
  }
  for (const Operand& input : stage.inputs) {
    const auto is_bare = [&](const Expr& factor) { return factor[0]->buffer == input.buffer; };
    if (input.buffer->type.bytes() * dots.products_per_lane == 4 && lies_along(input, dots.loop) &&
        std::ranges::any_of(product->operands, is_bare)) {
      dots.in_place.insert(input.buffer);
    }
  }
  return dots;
}

bool SumsGroups(const Dataflow& flow, int node, const CpuTarget& cpu) {
  const std::vector<int> readers = flow.ConsumersOf(node);
  const Stage* reader = readers.size() == 1 ? flow.stage(readers[0]) : nullptr;
  return reader != nullptr && reader->is_reduction() && reader->inputs.size() > 1 &&
         reader->Iterations() == flow.stage(node)->SpatialIterations() &&
         DotsOf(*flow.stage(node), cpu).loop >= 0;
}

bool SeparateZeroPoints(Schedule& schedule, RuleContext& context) {
  const bool same = MultipliesBytes(context.cpu, true);
  const std::string signs = same == MultipliesBytes(context.cpu, false) ? ""
                            : same                                      ? "same"
                                                                        : "opposite";
  const Dataflow flow(schedule);
  bool has_changed = false;
  for (int node = 0; node < flow.size(); ++node) {
    if (flow.stage(node) == nullptr || !IsDeepIntegerSum(*flow.stage(node))) continue;
    has_changed |= context.Attempt(schedule, "zero points", [&](Schedule& trial) {
      return trial.SeparateOffsets(flow.stage(node)->block, signs).status();
    });
  }
  return has_changed;
}

void WidenSharedBytes(Schedule& schedule, RuleContext& context) {
  const Dataflow flow(schedule);
  for (int node = 0; node < flow.size(); ++node) {
    const Stage* stage = flow.stage(node);
    const Dots dots = stage != nullptr ? DotsOf(*stage, context.cpu) : Dots{};
    if (dots.products_per_lane != 2 || SumsGroups(flow, node, context.cpu) ||
        stage->loops[dots.loop].size % 2 != 0)
      continue;
    const bool is_first = !stage->inputs[0].is_constant();
    const Operand& input = stage->inputs[is_first ? 0 : 1];
    const Operand& weights = stage->inputs[is_first ? 1 : 0];
    const bool is_windowed = std::ranges::any_of(
        std::views::iota(0, stage->rank()), [&](int i) { return HasWindow(*stage, input, i); });
    if (!weights.is_constant() || input.buffer->type.bits != 8 || input.strides[dots.loop] != 1 ||
        (!is_windowed && NominalBytes(weights.buffer) < static_cast<double>(context.cpu.l1_bytes)))
      continue;
    context.Attempt(schedule, "widening", [&](Schedule& trial) -> absl::Status {
      TC_RETURN_IF_ERROR(trial.CacheRead(stage->block, input.buffer, kInt16).status());
      const int padding = flow.ProducerOf(input.buffer);
      if (padding < 0 || !flow.stage(padding)->has_choice || flow.CountReaders(input.buffer) > 1)
        return absl::OkStatus();
      return trial.ComputeInline(flow.stage(padding)->block);
    });
  }
}

void LayOutGroupSums(Schedule& schedule, RuleContext& context) {
  const Dataflow flow(schedule);
  for (int node = 0; node < flow.size(); ++node) {
    if (!SumsGroups(flow, node, context.cpu)) continue;
    const Stage& reader = *flow.stage(flow.ConsumersOf(node)[0]);
    const Operand& sums =
        *std::ranges::find(reader.inputs, flow.stage(node)->output.buffer, &Operand::buffer);
    const auto runs_along_groups = [&](const StageLoop& loop) {
      return loop.is_reduction && UsesVar(sums.indices.back(), loop.handle.var);
    };
    if (sums.indices.size() < 2 || std::ranges::none_of(reader.loops, runs_along_groups)) continue;
    std::vector<std::string> axes;
    while (axes.size() < sums.indices.size()) axes.push_back(absl::StrCat("i", axes.size()));
    const std::string head = absl::StrCat("lambda ", absl::StrJoin(axes, ", "), ": (");
    std::swap(axes.back(), axes[axes.size() - 2]);
    context.Attempt(schedule, "sums of groups", [&](Schedule& trial) {
      return trial.TransformLayout(flow.stage(node)->block,
                                   absl::StrCat(head, absl::StrJoin(axes, ", "), ")"));
    });
  }
}

}  // namespace tensorc
