#ifndef TENSORC_COMPILER_AUTOSCHEDULE_GPU_CONTRACTION_RULE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_GPU_CONTRACTION_RULE_H_

#include <optional>
#include <vector>

#include "compiler/autoschedule/gpu/work_items.h"

namespace tensorc::gpu {

// Of each element of an input, for tiles to pay.
inline constexpr double kLeastReuse = 8;

// A reduction seen as a batch of matrix products. A convolution is one too: its positions are the
// columns, and its channels and window the depth. Each list holds loops of the stage, slowest
// first.
struct Contraction {
  int left = 0;   // The input that moves with the rows.
  int right = 0;  // The input that moves with the columns, along which the output is contiguous.
  std::vector<int> batches;
  std::vector<int> rows;
  std::vector<int> columns;
  std::vector<int> depth;
};

// Nothing unless two inputs are each reused enough for tiles to pay.
std::optional<Contraction> MatchContraction(const Stage& stage);

// A work-group computes a tile of the result. It copies slices of both inputs into local memory,
// and each work-item accumulates a small tile in registers. Sizes that the call gives get a few
// versions, each with its own tiles.
absl::Status ApplyContraction(Schedule& schedule, const Stage& stage, const Contraction& shape,
                              Epilogue& epilogue, Context& context);

}  // namespace tensorc::gpu

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_GPU_CONTRACTION_RULE_H_
