#ifndef TENSORC_COMPILER_MODULE_CONSTANTS_H_
#define TENSORC_COMPILER_MODULE_CONSTANTS_H_

// Parameters whose values are given when compiling, and the stages that depend on those alone.
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/interp/array.h"
#include "compiler/ir/func.h"

namespace tensorc {

// Compact, and with no margin.
using ConstantValue = std::shared_ptr<const interp::Array>;
using Constants = std::map<std::string, ConstantValue>;

bool IsConstant(const Param& param);

// Gives the buffer parameters that `constants` names Scope::kConstant and literal shapes, and moves
// them to the end. The sizes that their shapes decide become literals everywhere.
absl::StatusOr<Func> MarkConstants(const Func& func, const Constants& constants);

struct ConstantSplit {
  // To run once, now. Its parameters are the constants that it reads, then what it computes, which
  // are the last `num_computed` parameters of `rest` too.
  Func ahead;
  size_t num_computed = 0;
  // To run at each call. It has only the constants that it reads.
  Func rest;
};

// Takes out the outermost statements that write temporaries of Scope::kConstant.
absl::StatusOr<ConstantSplit> SplitConstantStages(const Func& func);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_MODULE_CONSTANTS_H_
