// Requests from generated code to the runtime. Each is a host call with no name, which no program
// can write and which every pass already keeps in its place.
#ifndef TENSORC_COMPILER_IR_RUNTIME_CALLS_H_
#define TENSORC_COMPILER_IR_RUNTIME_CALLS_H_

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
  // Only an entry function makes the rest. An address is an int64.
  kAllocate,  // A number of bytes. Gives an address, which lasts until kFree or the call's end.
  kFree,      // An address.
  kDrawSeed,  // Whether it is repeatable. Gives a number, as KernelTable::draw_seed.
  // kBufferRefs of an output and of an input, which the caller may then give the same memory. Gives
  // true only if it has. What runs otherwise must be right in both cases.
  kIsInPlace,
  kDeliver,  // The number of a parameter that `is_shaped_by_data`, and a kBufferRef of its value.
  // Whether the target is an OpenCL device. The driver answers it before anything else is done.
  kIsOnDevice,
  // As the value of a store in an OpenCL kernel: a Reducer and an input, which it applies to the
  // element atomically, and then a load of that element.
  kAtomicUpdate,
  // In an OpenCL kernel, for all of a work-group: a kBufferRef, its length, and one for scratch.
  // Gives the first work-item the sum.
  kGroupSum,
};

Expr MakeRuntimeCall(RuntimeCall call, DType type, std::vector<Expr> operands);
std::optional<RuntimeCall> AsRuntimeCall(const Expr& expr);

// When profiling, time from here on belongs to `stage`. It may not stand in a parallel loop.
Stmt MakeStageMark(int64_t stage);

Expr AllocateBytes(Expr bytes);
Stmt FreeBytes(Expr address);
// Defines `buffer` as the memory at `address`.
Stmt PlaceAt(Buffer buffer, Expr address);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_RUNTIME_CALLS_H_
