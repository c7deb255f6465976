#include "compiler/lower/lower_entry.h"

#include <algorithm>
#include <unordered_map>

#include "compiler/arith/simplify.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/kernels.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "compiler/lower/flatten.h"
#include "compiler/lower/plan_memory.h"

namespace tensorc {
namespace {

Stmt WithWorkspace(CallKernel call, const Expr& bytes) {
  if (IsInt(bytes, 0)) return MakeStmt(std::move(call));
  VarMap sizes;
  for (size_t i = 0; i < call.sizes.size(); ++i) sizes[call.kernel->sizes[i]] = call.sizes[i];
  const Buffer workspace(
      {.name = "workspace", .type = kUInt8, .shape = {Substitute(bytes, sizes)}});
  call.workspace = MakeBufferRef(workspace);
  return MakeSeq({MakeStmt(Allocate{workspace}), MakeStmt(std::move(call))});
}

// Hundreds of tensors share a few places, whose offsets are long expressions.
Stmt WithNamedOffsets(const Stmt& body) {
  std::unordered_map<Expr, Var, ExprHash, ExprEqual> names;
  std::vector<Stmt> stmts;
  for (const Stmt& stmt : StmtsOf(body)) {
    const auto* allocate = stmt.As<Allocate>();
    if (allocate == nullptr || !allocate->offset || AsInt(allocate->offset)) {
      stmts.push_back(stmt);
      continue;
    }
    Var& name = names[allocate->offset];
    if (!name) {
      name = MakeVar("offset", kIndex, VarRole::kValue);
      stmts.push_back(MakeStmt(Bind{name, allocate->offset}));
    }
    stmts.push_back(MakeStmt(Allocate{allocate->buffer, allocate->placement, name}));
  }
  return MakeSeq(stmts);
}

// A device's buffer has no parts, so a tensor takes over a whole one of its own size.
Stmt PlaceOnDevice(const Stmt& body) {
  std::vector<Stmt> stmts = StmtsOf(body);
  std::unordered_map<Buffer, size_t> last_use;
  for (size_t i = 0; i < stmts.size(); ++i) {
    for (const Buffer& buffer : BuffersRead(stmts[i])) last_use[buffer] = i;
  }
  std::vector<Buffer> made;
  BufferMap reused;
  for (size_t i = 0; i < stmts.size(); ++i) {
    if (stmts[i].As<Allocate>() == nullptr) continue;
    const Buffer buffer = stmts[i].As<Allocate>()->buffer;
    const auto idle = std::ranges::find_if(made, [&](const Buffer& other) {
      return last_use[other] < i && other->type == buffer->type &&
             Equal(other->shape, buffer->shape);
    });
    if (idle == made.end()) {
      stmts[i] = MakeStmt(Allocate{made.emplace_back(buffer), Placement::kHeap});
    } else {
      stmts[i] = {};
      reused[buffer] = *idle;
      last_use[*idle] = last_use[buffer];
    }
  }
  return ReplaceBuffers(MakeSeq(stmts), reused);
}

}  // namespace

LoweredFunc LowerEntry(const Func& entry, const std::vector<LoweredFunc>& kernels, bool on_device) {
  std::vector<KernelPtr> lowered;
  for (const LoweredFunc& kernel : kernels) lowered.push_back(std::make_shared<Func>(kernel.func));
  const Func func = RewriteCalls(FlattenBuffers(entry), [&](CallKernel call, size_t kernel) {
    call.kernel = lowered[kernel];
    return WithWorkspace(std::move(call), kernels[kernel].workspace_bytes);
  });
  if (on_device) return {func.WithBody(PlaceOnDevice(func.body)), Index(0)};
  LoweredFunc planned = PlanMemory(func);
  planned.func.body = WithNamedOffsets(planned.func.body);
  return planned;
}

}  // namespace tensorc
