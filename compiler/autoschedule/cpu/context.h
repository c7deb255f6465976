// What every CPU rule works with.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_CPU_CONTEXT_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_CPU_CONTEXT_H_

#include <algorithm>
#include <cstdint>
#include "compiler/autoschedule/attempts.h"
#include "compiler/ir/traverse.h"
#include "compiler/target/target.h"

namespace tensorc {

struct RuleContext : Attempts {
  RuleContext(const CpuTarget& target, Decisions& open_choices)
      : Attempts(open_choices), cpu(target) {}

  int64_t LanesFor(int bytes) const { return std::max(cpu.vector_bytes / bytes, 1); }
  // Small work is usually in cache, which is when the size of a task matters.
  double CyclesToMove(double bytes) const { return bytes / (4 * cpu.core.memory_bytes); }

  const CpuTarget& cpu;
  BufferSet shared_weights;  // These are stored as they are.
};

// Less work than this is not worth handing to another thread.
inline constexpr double kLeastTaskCycles = 8'000;
// Stands for the target's cores in each choice that decides what fuses or in which order a sum is
// taken, so that neither depends on the machine.
inline constexpr double kPlannedCores = 8;

// Whether a stage makes its own parallel tasks, or runs inside one.
enum class Level : uint8_t { kTop, kInsideTask };

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_CONTEXT_H_
