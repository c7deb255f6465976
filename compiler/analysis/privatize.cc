#include "compiler/analysis/privatize.h"

#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/analysis/block_check.h"
#include "compiler/analysis/dependence.h"
#include "compiler/arith/walk.h"

namespace tensorc {
namespace {

bool UsesItself(const Stmt& stmt, const Buffer& buffer) {
  const auto* store = stmt.As<Store>();
  const auto* prefetch = stmt.As<Prefetch>();
  bool uses = (store != nullptr && store->buffer == buffer) ||
              (prefetch != nullptr && prefetch->buffer == buffer);
  ForEachOwnExpr(stmt, [&](const Expr& expr) {
    uses = uses || AnyExpr(expr, [&](const Expr& part) { return part->buffer == buffer; });
  });
  return uses;
}

bool Uses(const Stmt& stmt, const Buffer& buffer) {
  return AnyStmt(stmt, [&](const Stmt& inner) { return UsesItself(inner, buffer); });
}

// Whether `nest` is loops around one reduction that starts each element before it reads it.
bool StartsItsAccumulators(const Stmt& nest, const Buffer& buffer, const Facts& facts) {
  Domain around;
  Stmt inner = nest;
  for (; inner.As<For>() != nullptr; inner = inner.As<For>()->body) {
    around.loops.push_back({inner.As<For>()->var, inner.As<For>()->min, inner.As<For>()->extent});
  }
  const auto* block = inner.As<Block>();
  if (block == nullptr || !block->init || !ReadsOf(block->init, buffer).empty()) return false;
  std::vector<Access> inits = WritesOf(nest, buffer);
  std::erase_if(inits, [](const Access& write) { return !write.in_init; });
  return CheckAxes(*block, facts).ok() && CheckInitRunsFirst(*block, around, facts).ok() &&
         Covers(WritesOf(block->init, buffer), ReadsOf(block->body, buffer), facts) &&
         Covers(inits, ReadsOf(nest, buffer), facts);
}

// Whether `body` reads only elements of `buffer` that it, or one of `writes`, has written.
bool WritesBeforeReading(const Stmt& body, const Buffer& buffer, std::vector<Access> writes,
                         Facts& facts) {
  if (Covers(writes, ReadsOf(body, buffer), facts)) return true;
  if (UsesItself(body, buffer)) return false;
  bool holds = true;
  ForEachChild(body, facts, [&](const Stmt& child) {
    holds = holds && WritesBeforeReading(child, buffer, writes, facts);
    if (body.As<Seq>() == nullptr) return;
    for (Access& write : WritesOf(child, buffer)) writes.push_back(std::move(write));
  });
  return holds || StartsItsAccumulators(body, buffer, facts);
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
