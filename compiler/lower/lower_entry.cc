#include "compiler/lower/lower_entry.h"

#include <algorithm>
#include <span>
#include <unordered_map>

#include "compiler/arith/simplify.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/kernels.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/runtime_calls.h"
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
    if (allocate == nullptr || allocate->placement != Placement::kWorkspace ||
        AsInt(allocate->offset)) {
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

bool BindsSize(const Stmt& stmt) {
  return stmt.As<Bind>() != nullptr && stmt.As<Bind>()->var->is_index;
}

// Gives shared places to the tensors on the heap. Each run of statements in which no new size
// becomes known takes its memory at once: as one block, unless that is a device's and has no parts.
Stmt ShareHeap(const Stmt& body, bool on_device) {
  std::vector<Stmt> stmts = StmtsOf(body);
  std::vector<std::vector<Stmt>> before(stmts.size() + 1);
  for (size_t begin = 0, end = 0; begin < stmts.size(); begin = end + 1) {
    for (end = begin; end < stmts.size() && !BindsSize(stmts[end]);) ++end;
    const std::vector<SharedPlace> places = SharePlaces(stmts, Placement::kHeap, begin, end);
    const size_t in_block = on_device ? 1 : places.size();
    for (size_t first = 0; first < places.size(); first += in_block) {
      const Var block = MakeVar("block", kInt64, VarRole::kValue);
      Expr bytes = Index(0);
      size_t start = end;
      size_t last_use = 0;
      for (const SharedPlace& place : std::span(places).subspan(first, in_block)) {
        for (const size_t i : place.allocations) {
          stmts[i] = PlaceAt(stmts[i].As<Allocate>()->buffer, block + bytes);
          start = std::min(start, i);
        }
        bytes = bytes + place.bytes;
        last_use = std::max(last_use, place.last_use);
      }
      before[start].push_back(MakeStmt(Bind{block, AllocateBytes(bytes)}));
      before[last_use + 1].insert(before[last_use + 1].begin(), FreeBytes(block));
    }
  }
  std::vector<Stmt> all;
  for (size_t i = 0; i < before.size(); ++i) {
    all.insert(all.end(), before[i].begin(), before[i].end());
    if (i == stmts.size()) break;
    all.push_back(
        MapChildren(stmts[i], [&](const Stmt& child) { return ShareHeap(child, on_device); }));
  }
  return MakeSeq(all);
}

// Only its variables stay with the host.
Stmt MoveToDevice(const Stmt& body) {
  const Stmt placed = RewriteStmts(body, [](const Stmt& stmt) {
    const auto* allocate = stmt.As<Allocate>();
    if (allocate == nullptr || allocate->placement != Placement::kUndecided) return stmt;
    const bool is_variable = allocate->buffer->scope == Scope::kLocal;
    return MakeStmt(Allocate{allocate->buffer, is_variable ? Placement::kStack : Placement::kHeap});
  });
  return RewriteExprs(placed, [](const Expr& expr) {
    if (expr.kind() != ExprKind::kLoad || expr->buffer->scope == Scope::kLocal) return expr;
    return MakeRuntimeCall(RuntimeCall::kReadDevice, expr.type(),
                           {MakeBufferRef(expr->buffer), expr[0]});
  });
}

LoweredFunc WithConstantTable(LoweredFunc lowered) {
  std::unordered_map<Buffer, int64_t> positions;
  std::erase_if(lowered.func.params, [&](const Param& param) {
    return param.buffer->scope == Scope::kConstant &&
           positions.emplace(param.buffer, positions.size()).second;
  });
  lowered.constant_table =
      Buffer({.name = "constants", .type = kInt64, .shape = {Index(std::ssize(positions))}});
  lowered.func = RewriteCalls(lowered.func, [&](CallKernel call, size_t) {
    for (Expr& arg : call.args) {
      const auto found = positions.find(arg->buffer);
      if (found != positions.end()) arg = MakeLoad(lowered.constant_table, {Index(found->second)});
    }
    return MakeStmt(std::move(call));
  });
  return lowered;
}

}  // namespace

LoweredFunc LowerEntry(const Func& entry, const std::vector<LoweredFunc>& kernels, bool on_device) {
  std::vector<KernelPtr> lowered;
  for (const LoweredFunc& kernel : kernels) lowered.push_back(std::make_shared<Func>(kernel.func));
  const Func func = RewriteCalls(FlattenBuffers(entry), [&](CallKernel call, size_t kernel) {
    call.kernel = lowered[kernel];
    return WithWorkspace(std::move(call), kernels[kernel].workspace_bytes);
  });
  LoweredFunc planned =
      on_device ? LoweredFunc{func.WithBody(MoveToDevice(func.body)), Index(0)} : PlanMemory(func);
  planned.func.body = WithNamedOffsets(ShareHeap(planned.func.body, on_device));
  return WithConstantTable(std::move(planned));
}

}  // namespace tensorc
