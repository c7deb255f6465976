// Makes long loops ask the runtime whether their call has been cancelled. Code counts down the work
// that it does, in nodes of its expressions, and asks when a budget of about a millisecond is
// spent. No hot loop counts: the code before it pays for all its iterations.

#ifndef TENSORC_COMPILER_CODEGEN_LLVM_POLLING_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_POLLING_H_

#include <cstdint>
#include "absl/functional/function_ref.h"
#include "compiler/codegen/llvm/builder.h"
#include "compiler/codegen/llvm/runtime_table.h"
#include "compiler/ir/traverse.h"

namespace tensorc::llvm_ir {

// Whether `buffer` is one of the temporaries `tiles` that LLVM keeps in registers, and needs many.
bool IsLargeTile(const Buffer& buffer, const BufferSet& tiles);

// For one LLVM function.
class Poller {
 public:
  // It puts no call in a loop that updates a large one of `tiles` as it walks through memory.
  Poller(Builder& builder, const RuntimeTable& runtime, const BufferSet& tiles)
      : builder_(builder), runtime_(runtime), tiles_(tiles) {}

  // Each calls `emit`, which emits the loop and calls `count` at the start of its body.
  using LoopEmission = absl::FunctionRef<void(absl::FunctionRef<void()> count)>;
  void Around(const For& loop, Value extent, LoopEmission emit);
  void Around(const While& loop, LoopEmission emit);

 private:
  enum class Payer : uint8_t { kOuterLoop, kCodeBefore, kEachIteration };
  struct Cost {
    Payer payer;
    int64_t iteration;
  };

  Cost CostOf(const For& loop) const;
  // Of one run, without the loops that are paid for in their own place.
  int64_t WorkOf(const Stmt& stmt) const;
  bool HoldsTile(const For& loop) const;
  void Nest(int64_t each_iteration, LoopEmission emit);
  void Spend(Value work);

  Builder& builder_;
  RuntimeTable runtime_;
  const BufferSet& tiles_;
  Value budget_;  // The address of what is left; null outside loops.
};

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_POLLING_H_
