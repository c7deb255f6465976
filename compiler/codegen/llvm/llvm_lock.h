#ifndef TENSORC_COMPILER_CODEGEN_LLVM_LLVM_LOCK_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_LLVM_LOCK_H_

namespace tensorc::llvm_ir {

// Held while LLVM runs. Compilations may overlap each other, but not a link, since LLD resets
// LLVM's global options, nor a fork, since the child would inherit LLVM's own locks taken.
class LlvmLock {
 public:
  enum class Mode : bool { kShared, kExclusive };

  // Also starts LLVM, the first time. A thread holds one lock at a time.
  explicit LlvmLock(Mode mode);
  LlvmLock(const LlvmLock&) = delete;
  LlvmLock& operator=(const LlvmLock&) = delete;
  ~LlvmLock();
};

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_LLVM_LOCK_H_
