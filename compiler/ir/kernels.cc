#include "compiler/ir/kernels.h"

#include <unordered_map>
#include <unordered_set>

#include "compiler/ir/traverse.h"

namespace tensorc {

std::vector<KernelPtr> KernelsOf(const Func& entry) {
  std::vector<KernelPtr> kernels;
  std::unordered_set<KernelPtr> seen;
  ForEachStmt(entry.body, [&](const Stmt& stmt) {
    const auto* call = stmt.As<CallKernel>();
    if (call != nullptr && seen.insert(call->kernel).second) kernels.push_back(call->kernel);
  });
  return kernels;
}

Func RewriteCalls(const Func& entry, absl::FunctionRef<Stmt(CallKernel, size_t)> rewrite) {
  std::unordered_map<KernelPtr, size_t> places;
  return entry.WithBody(RewriteStmts(entry.body, [&](const Stmt& stmt) {
    const auto* call = stmt.As<CallKernel>();
    if (call == nullptr) return stmt;
    return rewrite(*call, places.emplace(call->kernel, places.size()).first->second);
  }));
}

}  // namespace tensorc
