#include "compiler/ir/kernels.h"

#include <unordered_map>
#include <unordered_set>

#include "absl/functional/function_ref.h"

namespace tensorc {

std::vector<KernelPtr> KernelsOf(const Func& entry) {
  std::vector<KernelPtr> kernels;
  std::unordered_set<KernelPtr> seen;
  for (const Stmt& stmt : StmtsOf(entry.body)) {
    const auto* call = stmt.As<CallKernel>();
    if (call != nullptr && seen.insert(call->kernel).second) kernels.push_back(call->kernel);
  }
  return kernels;
}

Func RewriteCalls(const Func& entry, absl::FunctionRef<Stmt(CallKernel, size_t)> rewrite) {
  std::unordered_map<KernelPtr, size_t> places;
  std::vector<Stmt> stmts = StmtsOf(entry.body);
  for (Stmt& stmt : stmts) {
    if (const auto* call = stmt.As<CallKernel>()) {
      stmt = rewrite(*call, places.emplace(call->kernel, places.size()).first->second);
    }
  }
  return entry.WithBody(MakeSeq(stmts));
}

}  // namespace tensorc
