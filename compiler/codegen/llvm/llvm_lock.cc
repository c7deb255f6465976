#include "compiler/codegen/llvm/llvm_lock.h"

#include <llvm-c/Target.h>
#include <pthread.h>

namespace tensorc::llvm_ir {
namespace {

// Waiting writers go first, so that busy compilers cannot hold off a fork for ever.
pthread_rwlock_t lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
pthread_once_t fork_handlers_set = PTHREAD_ONCE_INIT;
pthread_once_t llvm_started = PTHREAD_ONCE_INIT;

void SetForkHandlers() {
  pthread_atfork([] { pthread_rwlock_wrlock(&lock); }, [] { pthread_rwlock_unlock(&lock); },
                 [] { lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP; });
}

void StartLlvm() {
  LLVMInitializeAllTargetInfos();
  LLVMInitializeAllTargets();
  LLVMInitializeAllTargetMCs();
  LLVMInitializeAllAsmPrinters();
}

}  // namespace

LlvmLock::LlvmLock(Mode mode) {
  pthread_once(&fork_handlers_set, SetForkHandlers);
  (mode == Mode::kShared ? pthread_rwlock_rdlock : pthread_rwlock_wrlock)(&lock);
  pthread_once(&llvm_started, StartLlvm);
}

LlvmLock::~LlvmLock() { pthread_rwlock_unlock(&lock); }

}  // namespace tensorc::llvm_ir
