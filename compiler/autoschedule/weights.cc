#include "compiler/autoschedule/weights.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "compiler/autoschedule/dataflow.h"
#include "compiler/base/error.h"

namespace tensorc {
namespace {

// What a stage may add, so that a few constants can be spread over a table.
constexpr double kFreeBytes = 65536;
// Two vectors of the widest target, and whole tiles of the others.
constexpr int64_t kPanelWidth = 32;

// The columns go last, in panels if they divide into such.
std::string PanelMap(const Buffer& weight, int columns) {
  std::vector<std::string> axes;
  while (axes.size() < weight->shape.size()) axes.push_back(absl::StrCat("i", axes.size()));
  // What comes before the columns is depth too, as the taps of a window are.
  std::vector<std::string> places = axes;
  places.erase(places.begin() + columns);
  if (columns == 0) std::rotate(places.begin(), places.begin() + 1, places.end());
  places.push_back(axes[columns]);
  if (weight->shape[columns]->int_value % kPanelWidth == 0) {
    places.insert(places.begin(), absl::StrCat(axes[columns], " // ", kPanelWidth));
    absl::StrAppend(&places.back(), " % ", kPanelWidth);
  }
  return absl::StrCat("lambda ", absl::StrJoin(axes, ", "), ": (", absl::StrJoin(places, ", "),
                      ",)");
}

}  // namespace

void PrecomputeConstantStages(Schedule& schedule, Attempts& attempts) {
  const Dataflow flow(schedule);
  BufferSet known;
  for (int node = 0; node < flow.size(); ++node) {
    const Stage* stage = flow.stage(node);
    if (!flow.FillsTemporary(node)) continue;
    double bytes_read = 0;
    bool is_known = true;
    for (const Buffer& buffer : BuffersRead(stage->stmt)) {
      if (buffer == stage->output.buffer) continue;
      bytes_read += NominalBytes(buffer);
      is_known &= buffer->scope == Scope::kConstant || known.contains(buffer);
    }
    if (is_known && NominalBytes(stage->output.buffer) <= bytes_read + kFreeBytes &&
        (bytes_read > 0 || stage->operations > 8) && stage->is_literal() &&
        attempts.Attempt(schedule, "precompute",
                         [&](Schedule& trial) { return trial.Precompute(stage->block); })) {
      known.insert(stage->output.buffer);
    }
  }
}

bool WidensWeight(const Stage& stage) {
  const auto is_narrow = [&](const Operand& input) {
    return input.buffer->type.bytes() < stage.output.buffer->type.bytes();
  };
  const auto is_shift = [](const Expr& part) {
    return part.kind() == ExprKind::kShiftRight && part->reads_memory;
  };
  return std::ranges::all_of(stage.inputs, &Operand::is_constant) &&
         (std::ranges::any_of(stage.inputs, is_narrow) || AnyExpr(stage.stmt, is_shift));
}

BufferSet LayOutSharedWeights(Schedule& schedule, Attempts& attempts) {
  BufferSet settled;
  const Func func = schedule.func();
  for (const Param& param : func.params) {
    if (!param.buffer || !param.buffer->shared_columns) continue;
    const Dataflow flow(schedule);
    const int columns = *param.buffer->shared_columns;
    const Stage* reader = nullptr;
    for (int node = 0; node < flow.size() && reader == nullptr; ++node) {
      if (flow.stage(node) != nullptr &&
          std::ranges::count(flow.stage(node)->inputs, param.buffer, &Operand::buffer) > 0) {
        reader = flow.stage(node);
      }
    }
    settled.insert(param.buffer);
    if (columns < 0 || reader == nullptr || param.buffer->shape.size() < 2) continue;
    attempts.Attempt(schedule, "a shared weight", [&](Schedule& trial) -> absl::Status {
      TC_ASSIGN_OR_RETURN(const BlockHandle copy, trial.CacheRead(reader->block, param.buffer));
      TC_RETURN_IF_ERROR(trial.TransformLayout(copy, PanelMap(param.buffer, columns)));
      TC_RETURN_IF_ERROR(trial.Precompute(copy));
      TC_ASSIGN_OR_RETURN(const Stage stage, ReadStage(trial, copy));
      settled.insert(stage.output.buffer);
      return absl::OkStatus();
    });
  }
  return settled;
}

}  // namespace tensorc
