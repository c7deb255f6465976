#include "compiler/schedule/queries.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_join.h"
#include "compiler/ir/traverse.h"
#include "compiler/schedule/edit/block_info.h"

namespace tensorc {
namespace {

constexpr char kRootName[] = "root";

bool IsRoot(const Value& handle) {
  const auto* block = handle.As<BlockHandle>();
  return block != nullptr && block->id == kRootBlock;
}

bool IsBlock(const Stmt& stmt) { return stmt.As<Block>() != nullptr; }

std::vector<int64_t> BlocksNamed(const Func& func, const std::string& name) {
  if (name == kRootName) return {kRootBlock};
  std::vector<int64_t> ids;
  ForEachStmt(func.body, [&](const Stmt& stmt) {
    if (IsBlock(stmt) && stmt.As<Block>()->name == name) ids.push_back(stmt.As<Block>()->id);
  });
  return ids;
}

absl::StatusOr<std::vector<Site>> FindWithin(const Func& func, const Value& handle,
                                             absl::FunctionRef<bool(const Stmt&)> test) {
  if (IsRoot(handle)) return FindAll({{func.body}}, test);
  TC_ASSIGN_OR_RETURN(const Site site, FindLoopOrBlock(func, handle));
  return FindAll(site, [&](const Stmt& stmt) { return stmt != site.stmt() && test(stmt); });
}

// Whether `later` reads or writes one of the buffers.
bool Feeds(const BufferSet& written, const Stmt& later) {
  return AnyStmt(later,
                 [&](const Stmt& stmt) {
                   return stmt.As<Store>() != nullptr && written.contains(stmt.As<Store>()->buffer);
                 }) ||
         AnyExpr(later,
                 [&](const Expr& expr) { return expr->buffer && written.contains(expr->buffer); });
}

}  // namespace

absl::StatusOr<Outcome> GetBlock(const Func& func, const std::string& name,
                                 const Value& func_name) {
  const auto* wanted = func_name.As<std::string>();
  if (wanted != nullptr && *wanted != "main" && *wanted != func.name) {
    return Refuse("this schedule is for the function '", func.name, "', not '", *wanted, "'");
  }
  const std::vector<int64_t> ids = BlocksNamed(func, name);
  if (ids.size() == 1) return Outcome{func, {}, ids};
  if (!ids.empty()) {
    return Refuse(ids.size(), " blocks are named '", name, "'; use get_child_blocks");
  }
  std::vector<std::string> names = {kRootName};
  ForEachStmt(func.body, [&](const Stmt& stmt) {
    if (IsBlock(stmt)) names.push_back(stmt.As<Block>()->name);
  });
  return Refuse("no block is named '", name, "'; there are '", absl::StrJoin(names, "', '"), "'");
}

absl::StatusOr<Outcome> GetLoops(const Func& func, int64_t block) {
  Outcome outcome{func, {}, {}};
  if (block == kRootBlock) return outcome;
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, block));
  for (const For* loop : site.Loops()) outcome.loops.push_back(loop->var);
  return outcome;
}

absl::StatusOr<Outcome> GetChildBlocks(const Func& func, const Value& block_or_loop) {
  TC_ASSIGN_OR_RETURN(const std::vector<Site> sites, FindWithin(func, block_or_loop, IsBlock));
  Outcome outcome{func, {}, {}};
  for (const Site& site : sites) outcome.blocks.push_back(site.block().id);
  return outcome;
}

absl::StatusOr<Outcome> GetChildLoops(const Func& func, const Value& block_or_loop) {
  const auto is_loop_or_block = [](const Stmt& stmt) { return IsBlock(stmt) || stmt.As<For>(); };
  TC_ASSIGN_OR_RETURN(const std::vector<Site> sites,
                      FindWithin(func, block_or_loop, is_loop_or_block));
  Outcome outcome{func, {}, {}};
  for (const Site& site : sites) {
    if (!IsBlock(site.stmt())) outcome.loops.push_back(site.loop().var);
  }
  return outcome;
}

absl::StatusOr<Outcome> GetProducers(const Func& func, int64_t block) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, block));
  BufferSet used;
  for (const Buffer& buffer : BuffersRead(site.stmt())) used.insert(buffer);
  for (const Buffer& buffer : BuffersWritten(site.stmt())) used.insert(buffer);
  const auto writes_one = [&](const Stmt& stmt) {
    return stmt.As<Store>() != nullptr && used.contains(stmt.As<Store>()->buffer);
  };
  Outcome outcome{func, {}, {}};
  for (const Site& other : FindAll(site.Up(site.ScopeDepth()), IsBlock)) {
    if (other.stmt() == site.stmt()) break;
    if (AnyStmt(other.stmt(), writes_one)) outcome.blocks.push_back(other.block().id);
  }
  return outcome;
}

absl::StatusOr<Outcome> GetConsumers(const Func& func, int64_t block) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, block));
  const std::vector<Buffer> writes = BuffersWritten(site.stmt());
  const BufferSet written(writes.begin(), writes.end());
  Outcome outcome{func, {}, {}};
  bool is_later = false;
  for (const Site& other : FindAll(site.Up(site.ScopeDepth()), IsBlock)) {
    if (is_later && Feeds(written, other.stmt())) outcome.blocks.push_back(other.block().id);
    is_later |= other.stmt() == site.stmt();
  }
  return outcome;
}

absl::StatusOr<Outcome> GetOutputBlocks(const Func& func, const Value& scope_block) {
  TC_ASSIGN_OR_RETURN(const std::vector<Site> sites, FindWithin(func, scope_block, IsBlock));
  Outcome outcome{func, {}, {}};
  if (sites.empty()) return outcome;
  BufferSet temporaries;
  ForEachStmt(sites.front().path[sites.front().ScopeDepth()], [&](const Stmt& stmt) {
    if (const auto* allocate = stmt.As<Allocate>()) temporaries.insert(allocate->buffer);
  });
  for (const Site& site : sites) {
    const std::vector<Buffer> writes = BlockWrites(site.stmt());
    if (std::any_of(writes.begin(), writes.end(),
                    [&](const Buffer& buffer) { return !temporaries.contains(buffer); })) {
      outcome.blocks.push_back(site.block().id);
    }
  }
  return outcome;
}

absl::StatusOr<QueryCall> QueryThatFinds(const Func& func, const Value& handle, int64_t schedule) {
  if (IsRoot(handle)) return QueryCall{"get_block", {kRootName, Value()}};
  TC_ASSIGN_OR_RETURN(const Site site, FindLoopOrBlock(func, handle));
  const size_t scope = site.ScopeDepth();
  Value parent = BlockHandle{schedule, scope == 0 ? kRootBlock : site.Up(scope - 1).block().id};
  if (IsBlock(site.stmt())) {
    const Block& block = site.block();
    if (BlocksNamed(func, block.name) == std::vector{block.id}) {
      return QueryCall{"get_block", {block.name, Value()}};
    }
    return QueryCall{"get_child_blocks", {parent}};
  }
  if (const std::vector<Site> blocks = ChildBlocks(site); !blocks.empty()) {
    return QueryCall{"get_loops", {BlockHandle{schedule, blocks.back().block().id}}};
  }
  if (!site.Loops().empty()) parent = LoopHandle{schedule, site.Loops().back()->var};
  return QueryCall{"get_child_loops", {parent}};
}

}  // namespace tensorc
