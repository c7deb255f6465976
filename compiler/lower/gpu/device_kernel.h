#ifndef TENSORC_COMPILER_LOWER_GPU_DEVICE_KERNEL_H_
#define TENSORC_COMPILER_LOWER_GPU_DEVICE_KERNEL_H_

#include <array>
#include <cstdint>
#include <unordered_set>
#include <vector>

#include "compiler/arith/facts.h"
#include "compiler/ir/func.h"

namespace tensorc {

inline constexpr int kGridAxes = 3;
// The floats of local memory that RuntimeCall::kGroupSum works in.
inline constexpr int64_t kGroupSumScratch = 16;

// What every work-item of one launch runs. The body has flat buffers, no blocks, and loops from 0
// that are serial or unrolled. Its Allocates are private and of literal extent. Its only vectors
// are aligned copies between a private buffer and another. Every work-item of a group reaches the
// same barriers; a Return ends a kernel of one work-item.
struct DeviceKernel {
  struct Axis {
    Var group_id;
    Expr groups;  // The host computes it.
    Var local_id;
    int64_t group_size = 1;
  };

  std::array<Axis, kGridAxes> axes;
  Stmt body;
  std::vector<Buffer> shared;         // One for each work-group, of literal extent.
  bool shares_global_memory = false;  // Whether its barriers must order that too.
  std::vector<Expr> known;  // What the host has found true of the sizes before it launches.
  // Those of the host's buffers and variables that the body uses.
  std::vector<Param> params;
  // Nodes of the body that fit in 32 bits, unless the host launches the kernel's wide form.
  std::unordered_set<const ExprNode*> narrow;

  int64_t group_size() const;
  // The ranges of the ids, and what is known.
  Facts facts() const;
  // Whether it holds a check.
  bool can_fail() const;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_DEVICE_KERNEL_H_
