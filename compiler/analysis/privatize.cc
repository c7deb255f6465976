#include "compiler/analysis/privatize.h"

#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/analysis/block_check.h"
#include "compiler/analysis/dependence.h"
#include "compiler/analysis/first_reads.h"
#include "compiler/arith/walk.h"

namespace tensorc {
namespace {

bool Uses(const Stmt& stmt, const Buffer& buffer) {
  return AnyStmt(stmt, [&](const Stmt& inner) { return UsesItself(inner, buffer); });
}

// `stmt` with the temporary allocated in the innermost Seq that holds all its uses, if it can be.
Stmt Sunk(const Stmt& stmt, const Stmt& allocation, Facts& facts) {
  const Buffer& buffer = allocation.As<Allocate>()->buffer;
  int users = 0;
  ForEachChild(stmt, [&](const Stmt& child) { users += Uses(child, buffer) ? 1 : 0; });
  if (UsesItself(stmt, buffer)) return stmt;
  if (users == 1) {
    return MapChildren(stmt, facts, [&](const Stmt& child) {
      return Uses(child, buffer) ? Sunk(child, allocation, facts) : child;
    });
  }
  const bool fits = stmt.As<Seq>() != nullptr && WritesBeforeReading(stmt, buffer, {}, facts);
  return fits ? MakeSeq({allocation, stmt}) : stmt;
}

bool HasCarriedHazard(const Stmt& stmt, Facts& facts) {
  const auto is_concurrent = [](const Stmt& each) {
    const auto* loop = each.As<For>();
    return loop != nullptr && loop->kind != LoopKind::kSerial && loop->kind != LoopKind::kUnrolled;
  };
  if (!AnyStmt(stmt, is_concurrent)) return false;
  bool found = is_concurrent(stmt) && FindCarriedHazard(stmt, facts);
  ForEachChild(stmt, facts,
               [&](const Stmt& child) { found = found || HasCarriedHazard(child, facts); });
  return found;
}

}  // namespace

Stmt SinkTemporaries(const Stmt& body, absl::FunctionRef<bool(const Stmt&)> wanted) {
  std::vector<Stmt> stmts = StmtsOf(body);
  std::vector<bool> is_wanted;
  std::unordered_map<Buffer, std::vector<size_t>> users;
  for (size_t i = 0; i < stmts.size(); ++i) {
    is_wanted.push_back(wanted(stmts[i]));
    for (const auto& buffers : {BuffersRead(stmts[i]), BuffersWritten(stmts[i])}) {
      for (const Buffer& buffer : buffers) users[buffer].push_back(i);
    }
    ForEachStmt(stmts[i], [&](const Stmt& inner) {
      if (const auto* prefetch = inner.As<Prefetch>()) users[prefetch->buffer].push_back(i);
    });
  }
  Facts facts;
  for (Stmt& allocation : stmts) {
    if (allocation.As<Allocate>() == nullptr) continue;
    const Buffer& buffer = allocation.As<Allocate>()->buffer;
    const std::vector<size_t>& at = users[buffer];
    if (at.empty() || at.front() != at.back() || !is_wanted[at[0]] ||
        buffer->scope == Scope::kConstant) {
      continue;
    }
    const Stmt sunk = Sunk(stmts[at[0]], allocation, facts);
    if (sunk == stmts[at[0]]) continue;
    stmts[at[0]] = sunk;
    allocation = MakeSeq({});
  }
  return MakeSeq(stmts);
}

Func PrivatizeTemporaries(const Func& func) {
  Facts facts;
  return func.WithBody(
      SinkTemporaries(func.body, [&](const Stmt& stmt) { return HasCarriedHazard(stmt, facts); }));
}

}  // namespace tensorc
