// Requests from generated code to the runtime. Each is a host call with no name, which no program
// can write and which every pass already keeps in its place.
#ifndef TENSORC_COMPILER_LOWER_RUNTIME_CALLS_H_
#define TENSORC_COMPILER_LOWER_RUNTIME_CALLS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/ir/stmt.h"

namespace tensorc {

// The call's first operand. Its others are listed here.
enum class RuntimeCall : uint8_t {
  kEnterStage,  // The stage's number.
  // The kernel's number, whether the call's status buffer is its last argument, three counts of
  // work-groups, three extents of a work-group, then its other arguments: scalars and kBufferRefs.
  kLaunch,
  kReadDevice,  // A kBufferRef and an index. Gives that element, once earlier launches have ended.
};

Expr MakeRuntimeCall(RuntimeCall call, DType type, std::vector<Expr> operands);
std::optional<RuntimeCall> AsRuntimeCall(const Expr& expr);

// When profiling, time from here on belongs to `stage`. It may not stand in a parallel loop.
Stmt MakeStageMark(int64_t stage);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_RUNTIME_CALLS_H_
