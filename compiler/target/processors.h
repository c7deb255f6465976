#ifndef TENSORC_COMPILER_TARGET_PROCESSORS_H_
#define TENSORC_COMPILER_TARGET_PROCESSORS_H_

// The machines that a target may name.
#include <cstdint>
#include <span>

#include "absl/strings/string_view.h"
#include "compiler/target/target.h"
#include "runtime/format/cpu_features.h"

namespace tensorc {

struct Architecture {
  absl::string_view name;
  absl::string_view triple;
  absl::string_view baseline;
  std::span<const runtime::CpuFeature> features;
};

struct Processor {
  absl::string_view name;
  absl::string_view architecture;
  absl::string_view features;  // Separated by spaces.
  int64_t l1_kib;
  int64_t l2_kib;
  CoreModel core = {};
  absl::string_view tuning = name;
};

std::span<const Architecture> Architectures();
// What a target's name stands for. Each architecture's first is its baseline.
std::span<const Processor> InstructionSets();
// What the option `cpu=` takes.
std::span<const Processor> Processors();

}  // namespace tensorc

#endif  // TENSORC_COMPILER_TARGET_PROCESSORS_H_
