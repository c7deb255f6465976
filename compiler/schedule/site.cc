#include "compiler/schedule/site.h"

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

Func Replace(const Func& func, const Site& site, const Stmt& replacement) {
  Stmt stmt = replacement ? replacement : MakeSeq({});
  for (size_t i = site.depth(); i > 0; --i) stmt = WithChild(site.path[i - 1], site.path[i], stmt);
  return func.WithBody(stmt);
}

Func Remove(const Func& func, const Site& site) {
  size_t depth = site.depth();
  while (depth > 0 && IsHollow(WithChild(site.path[depth - 1], site.path[depth], {}))) --depth;
  return Replace(func, site.Up(depth), {});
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

}  // namespace tensorc
