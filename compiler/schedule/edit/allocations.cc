#include "compiler/schedule/edit/allocations.h"

#include <algorithm>

#include "compiler/analysis/dependence.h"
#include "compiler/schedule/edit/nest.h"

namespace tensorc {
namespace {

// Whether an element written in one iteration of the first `loops` loops may be read in another, or
// if `counts_writes`, written.
bool CrossesIterations(const std::vector<Access>& accesses, size_t loops, bool counts_writes,
                       const Facts& facts) {
  const auto differ = [&](const std::vector<Var>& a, const std::vector<Var>& b) {
    return Differs(a, b, loops);
  };
  for (const Access& write : accesses) {
    for (const Access& other : accesses) {
      if (write.is_write && (counts_writes || !other.is_write) &&
          MayOverlap(write, other, differ, facts))
        return true;
    }
  }
  return false;
}

}  // namespace

std::vector<Site> UsersOfTemporary(const Site& allocation) {
  if (allocation.depth() == 0) return {};
  return UsersOf(allocation.Up(allocation.depth() - 1), allocation.stmt().As<Allocate>()->buffer);
}

absl::StatusOr<Func> RaiseAllocation(const Func& func, const Buffer& buffer, const Var& loop_var) {
  TC_ASSIGN_OR_RETURN(const Site loop, FindLoop(func, loop_var));
  const absl::StatusOr<Site> allocation = FindAllocation(func, buffer);
  if (!allocation.ok() || !loop.Holds(*allocation)) return func;
  TC_RETURN_IF_ERROR(CheckMovable(allocation->stmt(), *allocation, loop.depth()));
  const Stmt nest = Without(*allocation, loop.depth());
  const size_t loops = allocation->Loops().size() - loop.Loops().size();
  if (allocation->ScopeDepth() != loop.ScopeDepth() ||
      CrossesIterations(AccessesOf(nest, buffer), loops, true, FactsAt(loop))) {
    return Refuse("each iteration has a '", buffer->name, "' of its own, and they overlap");
  }
  return Replace(func, loop, MakeSeq({allocation->stmt(), nest}));
}

Func SinkAllocation(const Func& func, const Buffer& buffer) {
  const absl::StatusOr<Site> allocation = FindAllocation(func, buffer);
  if (!allocation.ok() || buffer->scope == Scope::kConstant) return func;
  const auto is_data = [](const Expr& extent) { return extent->reads_memory; };
  const std::vector<Site> users = UsersOfTemporary(*allocation);
  if (users.empty() || std::any_of(buffer->shape.begin(), buffer->shape.end(), is_data))
    return func;

  // A loop whose own bounds use the buffer is not around that use.
  size_t end = users.front().depth();
  for (const Site& user : users)
    end = std::min({end, user.depth(), CommonDepth(users.front(), user)});
  std::vector<size_t> loops;
  for (size_t depth = allocation->depth(); depth < end; ++depth) {
    const Stmt& stmt = users.front().path[depth];
    if (stmt.As<While>() != nullptr || stmt.As<Block>() != nullptr) break;
    if (stmt.As<For>() != nullptr) loops.push_back(depth);
  }
  if (loops.empty()) return func;

  const Site nest = users.front().Up(loops.front());
  const Facts facts = FactsAt(nest);
  const std::vector<Access> accesses = AccessesOf(nest.stmt(), buffer);
  while (!loops.empty() && CrossesIterations(accesses, loops.size(), false, facts))
    loops.pop_back();
  if (loops.empty()) return func;
  const Site body = users.front().Up(loops.back() + 1);
  const Func copied = Replace(func, body, MakeSeq({allocation->stmt(), body.stmt()}));
  return Remove(copied, *FindAllocation(copied, buffer));
}

}  // namespace tensorc
