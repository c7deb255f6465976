#ifndef TENSORC_COMPILER_LOWER_GPU_VIRTUAL_THREADS_H_
#define TENSORC_COMPILER_LOWER_GPU_VIRTUAL_THREADS_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Interleaves the iterations of each loop that is bound to vthread, by moving the loop inwards to
// the statements that depend on it. The others, such as a cooperative load, then run once.
Stmt InterleaveVirtualThreads(const Stmt& body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_VIRTUAL_THREADS_H_
