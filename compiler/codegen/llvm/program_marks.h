// What a program expects of each object that it links.

#ifndef TENSORC_COMPILER_CODEGEN_LLVM_PROGRAM_MARKS_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_PROGRAM_MARKS_H_

#include <llvm-c/Types.h>

#include "compiler/target/target.h"

namespace tensorc::llvm_ir {

// Gives the module's functions unwind tables, for debuggers and profilers, and protects their
// branches: BTI and PAC on Arm, CET on x86. One object without the notes that say so would turn
// that off for the whole program. Older processors take the instructions for no-ops.
void MarkForPrograms(LLVMModuleRef module, const CpuTarget& cpu);

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_PROGRAM_MARKS_H_
