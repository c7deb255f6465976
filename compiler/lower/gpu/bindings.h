#ifndef TENSORC_COMPILER_LOWER_GPU_BINDINGS_H_
#define TENSORC_COMPILER_LOWER_GPU_BINDINGS_H_

// What a loop is bound to.
#include <optional>

#include "compiler/ir/stmt.h"

namespace tensorc {

// 0, 1 or 2 for a loop that is bound to blockIdx, or to threadIdx, with x, y or z.
std::optional<int> GroupAxisOf(const Stmt& stmt);
std::optional<int> ItemAxisOf(const Stmt& stmt);

bool IsBound(const Stmt& stmt);
bool HasBoundLoop(const Stmt& stmt);

// The same statement with every bound loop in it made serial.
Stmt Unbound(const Stmt& stmt);
// A loop with only its own binding dropped.
Stmt AsSerial(const Stmt& loop);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_BINDINGS_H_
