#include "compiler/schedule/edit/site.h"

#include <algorithm>
#include <unordered_set>

#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

using Test = absl::FunctionRef<bool(const Stmt&)>;

// Fills `reversed` from the first statement that passes up to `stmt`.
bool Search(const Stmt& stmt, Test test, std::vector<Stmt>& reversed) {
  bool found = test(stmt);
  if (!found) {
    ForEachChild(stmt, [&](const Stmt& child) { found = found || Search(child, test, reversed); });
  }
  if (found) reversed.push_back(stmt);
  return found;
}

absl::StatusOr<Site> FindFirst(const Func& func, absl::string_view missing, Test test) {
  Site site;
  if (!Search(func.body, test, site.path)) return Refuse(missing);
  std::reverse(site.path.begin(), site.path.end());
  return site;
}

void Collect(Site& site, Test test, std::vector<Site>& found) {
  const Stmt stmt = site.stmt();
  if (test(stmt)) {
    found.push_back(site);
    return;
  }
  ForEachChild(stmt, [&](const Stmt& child) {
    site.path.push_back(child);
    Collect(site, test, found);
    site.path.pop_back();
  });
}

bool Mentions(const Expr& expr, const Buffer& buffer) {
  if (expr->buffer == buffer) return true;
  return expr->reads_memory &&
         std::any_of(expr->operands.begin(), expr->operands.end(),
                     [&](const Expr& operand) { return Mentions(operand, buffer); });
}

void CollectUsers(Site& site, const Buffer& buffer, std::vector<Site>& users) {
  const Stmt stmt = site.stmt();
  const auto* store = stmt.As<Store>();
  const auto* prefetch = stmt.As<Prefetch>();
  bool uses = (store != nullptr && store->buffer == buffer) ||
              (prefetch != nullptr && prefetch->buffer == buffer);
  ForEachOwnExpr(stmt, [&](const Expr& expr) { uses = uses || Mentions(expr, buffer); });
  if (uses) users.push_back(site);
  ForEachChild(stmt, [&](const Stmt& child) {
    site.path.push_back(child);
    CollectUsers(site, buffer, users);
    site.path.pop_back();
  });
}

bool IsHollow(const Stmt& stmt) {
  if (const auto* loop = stmt.As<For>()) {
    return IsHollow(loop->body) && !loop->min->has_effect && !loop->extent->has_effect;
  }
  if (const auto* branch = stmt.As<If>()) {
    return IsHollow(branch->then_body) && !branch->else_body && !branch->condition->has_effect;
  }
  return IsEmpty(stmt);
}

Stmt WithChild(const Stmt& parent, const Stmt& old_child, const Stmt& new_child) {
  return MapChildren(parent,
                     [&](const Stmt& child) { return child == old_child ? new_child : child; });
}

}  // namespace

size_t Site::ScopeDepth() const {
  size_t scope = depth();
  while (scope > 0 && path[scope - 1].As<Block>() == nullptr) --scope;
  return scope;
}

std::vector<const For*> Site::Loops() const {
  std::vector<const For*> loops;
  for (size_t i = ScopeDepth(); i < depth(); ++i) {
    if (const auto* outer = path[i].As<For>()) loops.push_back(outer);
  }
  return loops;
}

absl::StatusOr<Site> FindLoop(const Func& func, const Var& loop) {
  return FindFirst(func, "the handle is stale: an earlier step removed that loop",
                   [&](const Stmt& stmt) {
                     const auto* candidate = stmt.As<For>();
                     return candidate != nullptr && candidate->var == loop;
                   });
}

absl::StatusOr<Site> FindBlock(const Func& func, int64_t id) {
  if (id == kRootBlock) return Refuse("the root block stands for the whole function");
  return FindFirst(func, "the handle is stale: an earlier step removed that block",
                   [&](const Stmt& stmt) {
                     const auto* candidate = stmt.As<Block>();
                     return candidate != nullptr && candidate->id == id;
                   });
}

absl::StatusOr<Site> FindAllocation(const Func& func, const Buffer& buffer) {
  return FindFirst(func, absl::StrCat("'", buffer->name, "' is a parameter of the function"),
                   [&](const Stmt& stmt) {
                     const auto* candidate = stmt.As<Allocate>();
                     return candidate != nullptr && candidate->buffer == buffer;
                   });
}

std::vector<Site> FindAll(const Site& root, Test test) {
  Site cursor = root;
  std::vector<Site> found;
  Collect(cursor, test, found);
  return found;
}

std::vector<Site> ChildBlocks(const Site& root) {
  return FindAll(root, [&](const Stmt& stmt) { return stmt != root.stmt() && stmt.As<Block>(); });
}

std::vector<Site> UsersOf(const Site& root, const Buffer& buffer) {
  Site cursor = root;
  std::vector<Site> users;
  CollectUsers(cursor, buffer, users);
  return users;
}

size_t CommonDepth(const Site& a, const Site& b) {
  size_t depth = 0;
  while (depth < std::min(a.depth(), b.depth()) && a.path[depth + 1] == b.path[depth + 1]) ++depth;
  return depth;
}

size_t PositionIn(const Site& site, size_t depth) {
  const std::vector<Stmt>& stmts = site.path[depth].As<Seq>()->stmts;
  return std::find(stmts.begin(), stmts.end(), site.path[depth + 1]) - stmts.begin();
}

Stmt Rebuilt(const Site& site, size_t depth, const Stmt& replacement) {
  Stmt stmt = replacement ? replacement : MakeSeq({});
  for (size_t i = site.depth(); i > depth; --i) {
    stmt = WithChild(site.path[i - 1], site.path[i], stmt);
  }
  return stmt;
}

Stmt Without(const Site& site, size_t depth) {
  size_t top = site.depth();
  while (top > depth && IsHollow(WithChild(site.path[top - 1], site.path[top], {}))) --top;
  return Rebuilt(site.Up(top), depth, {});
}

Func Replace(const Func& func, const Site& site, const Stmt& replacement) {
  return func.WithBody(Rebuilt(site, 0, replacement));
}

Func Remove(const Func& func, const Site& site) { return func.WithBody(Without(site, 0)); }

Stmt NamedCopy(const Func& func, const Stmt& stmt, const std::string& suffix) {
  return RewriteStmts(CloneStmt(stmt), [&](const Stmt& inner) {
    if (inner.As<Block>() == nullptr) return inner;
    Block block = *inner.As<Block>();
    block.name = UnusedBlockName(func, block.name + suffix);
    return MakeStmt(std::move(block), inner->pos);
  });
}

std::string UnusedBlockName(const Func& func, const std::string& wanted) {
  std::unordered_set<std::string> taken;
  ForEachStmt(func.body, [&](const Stmt& stmt) {
    const auto* block = stmt.As<Block>();
    if (block != nullptr && block->name.starts_with(wanted)) taken.insert(block->name);
  });
  std::string name = wanted;
  for (int n = 1; taken.contains(name); ++n) name = absl::StrCat(wanted, "_", n);
  return name;
}

absl::StatusOr<Site> FindLoopOrBlock(const Func& func, const Value& handle) {
  if (const auto* loop = handle.As<LoopHandle>()) return FindLoop(func, loop->var);
  return FindBlock(func, handle.As<BlockHandle>()->id);
}

}  // namespace tensorc
