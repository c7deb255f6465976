#include "compiler/driver/shared_weights.h"

#include <algorithm>
#include <map>
#include <set>

#include "compiler/analysis/columns.h"
#include "compiler/ir/kernels.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

// A smaller one is better left to each user.
constexpr int64_t kLeastSharedBytes = 64 << 10;

bool IsLargeConstant(const Buffer& buffer) {
  return buffer && buffer->scope == Scope::kConstant &&
         AsInt(ProductOf(buffer->shape)).value_or(0) >= kLeastSharedBytes / buffer->type.bytes();
}

// A function or a kernel, and its parameter.
using User = std::pair<const Func*, Buffer>;

size_t CountReaders(const User& user) {
  size_t count = 0;
  ForEachStmt(user.first->body, [&](const Stmt& stmt) {
    const auto reads_it = [&](const Expr& part) { return part->buffer == user.second; };
    count += stmt.As<Store>() != nullptr && AnyExpr(stmt, reads_it) ? 1 : 0;
  });
  return std::max<size_t>(count, 1);
}

// By the weight's name.
std::map<std::string, std::vector<User>> FindUsers(const std::vector<Func>& funcs) {
  std::map<std::string, std::vector<User>> users;
  const auto add = [&](const Buffer& weight, const User& user) {
    if (IsLargeConstant(weight) && std::ranges::count(users[weight->name], user) == 0)
      users[weight->name].push_back(user);
  };
  for (const Func& func : funcs) {
    ForEachStmt(func.body, [&](const Stmt& stmt) {
      const auto* call = stmt.As<CallKernel>();
      for (size_t i = 0; call != nullptr && i < call->args.size(); ++i) {
        add(call->args[i]->buffer, {call->kernel.get(), call->kernel->params[i].buffer});
      }
    });
    if (!KernelsOf(func).empty()) continue;
    for (const Param& param : func.params) add(param.buffer, {&func, param.buffer});
  }
  return users;
}

}  // namespace

std::vector<Func> MarkSharedWeights(std::vector<Func> funcs, size_t num_targets) {
  std::map<const Func*, BufferMap> marked;
  for (const auto& [name, users] : FindUsers(funcs)) {
    size_t readers = 0;
    int columns = -1;
    for (const User& user : users) {
      readers += CountReaders(user) * num_targets;
      if (columns < 0) columns = ColumnAxisOf(user.first->body, user.second);
    }
    if (readers < 2) continue;
    for (const auto& [func, param] : users) {
      BufferNode node = *param;
      node.shared_columns = columns;
      marked[func].emplace(param, Buffer(std::move(node)));
    }
  }
  if (marked.empty()) return funcs;
  for (Func& func : funcs) {
    std::vector<KernelPtr> kernels = KernelsOf(func);
    for (KernelPtr& kernel : kernels)
      kernel = std::make_shared<Func>(ReplaceBuffers(*kernel, marked[kernel.get()]));
    func = RewriteCalls(ReplaceBuffers(func, marked[&func]), [&](CallKernel call, size_t kernel) {
      call.kernel = kernels[kernel];
      return MakeStmt(std::move(call));
    });
  }
  return funcs;
}

}  // namespace tensorc
