// What a machine offers, as far as scheduling and code generation care.
#ifndef TENSORC_COMPILER_TARGET_TARGET_H_
#define TENSORC_COMPILER_TARGET_TARGET_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace tensorc {

enum class TargetKind : uint8_t { kCpu, kOpenCl, kInterpreter };

// The instruction that sums products of narrow integers into each int32 lane.
enum class DotProduct : uint8_t {
  kInt16Pairs,        // Two int16 products (pmaddwd, smlal), so int8 operands are widened first.
  kUnsignedBySigned,  // Four products of uint8 and int8 (vpdpbusd); int16 pairs too.
  kSameSign,          // Four products of int8 and int8, or of uint8 and uint8 (sdot, udot).
};

// What one core can do in a cycle, for the rules' cost model.
struct CoreModel {
  double vector_operations = 2;  // Full-width multiply-adds.
  double vector_loads = 2;
  double instructions = 4;
  double latency = 4;  // Of a multiply-add, in cycles.
  double l2_bytes = 32;
  double memory_bytes = 5;  // From beyond its own caches.
};

struct CpuTarget {
  std::string architecture;  // As a module names it: "x86_64" or "aarch64".
  std::string triple;
  std::string baseline;  // LLVM's name for the processor that has no optional feature.
  std::string tuning;    // The processor to order instructions for; "native" is this one.
  // All that the code may use beyond the baseline, from runtime/format/cpu_features.h.
  std::vector<std::string> features;

  int vector_bytes = 16;
  int vector_registers = 16;
  bool has_fma = false;
  // Masked loads and stores are single instructions for lanes this wide or wider. 0 for none.
  int masked_lane_bytes = 0;
  DotProduct dot_product = DotProduct::kInt16Pairs;

  int64_t cores = 8;  // How many threads to plan for. A call may use any number.
  int64_t cache_line_bytes = 64;
  int64_t l1_bytes = 0;  // Of data, for one core.
  int64_t l2_bytes = 0;  // For one core.
  int64_t l1_ways = 8;
  CoreModel core;

  bool Has(absl::string_view feature) const;
};

struct GpuLimits {
  int64_t max_work_group = 256;  // Work-items.
  int64_t local_memory_bytes = 32768;
  // A target does not say which device will run it, so the rules plan for a large one.
  int64_t compute_units = 132;
  // Larger constants are stored in pieces. Every device of the full profile offers this much.
  int64_t largest_buffer_bytes = int64_t{128} << 20;
};

struct Target {
  TargetKind kind = TargetKind::kCpu;
  std::string text;  // As it was given.
  CpuTarget cpu;     // For OpenCL, what the host code runs on.
  GpuLimits gpu;
};

// Reads a name, then options after commas:
//   cpu, x86-64, x86-64-v2, x86-64-v3, x86-64-v4, aarch64     cpu=PROCESSOR, cores=N
//   opencl                      host=NAME, max_work_group=N, local_memory=BYTES, compute_units=N,
//                               largest_buffer=BYTES
//   interp
absl::StatusOr<Target> ParseTarget(absl::string_view text);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_TARGET_TARGET_H_
