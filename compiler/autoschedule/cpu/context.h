#ifndef TENSORC_COMPILER_AUTOSCHEDULE_CPU_CONTEXT_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_CPU_CONTEXT_H_

#include <algorithm>
#include <cstdint>

#include "compiler/autoschedule/decisions.h"
#include "compiler/target/target.h"

namespace tensorc {

// What every CPU rule works with.
struct RuleContext {
  const CpuTarget& cpu;
  Decisions& decisions;

  int64_t LanesFor(int bytes) const { return std::max(cpu.vector_bytes / bytes, 1); }
};

// Less work than this is not worth handing to another thread.
inline constexpr double kLeastTaskCycles = 20'000;
// What one core reads or writes beyond its own caches.
inline constexpr double kMemoryBytesPerCycle = 5;

// Whether a stage makes its own parallel tasks, or runs inside one.
enum class Level : uint8_t { kTop, kInsideTask };

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_CONTEXT_H_
