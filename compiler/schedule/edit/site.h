#ifndef TENSORC_COMPILER_SCHEDULE_EDIT_SITE_H_
#define TENSORC_COMPILER_SCHEDULE_EDIT_SITE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/base/error.h"
#include "compiler/ir/func.h"
#include "compiler/schedule/edit/value.h"

// Finding a statement of a function, and replacing it.
namespace tensorc {

// A statement with those that enclose it.
struct Site {
  // From the function's body down to the statement. Seqs are on it too.
  std::vector<Stmt> path;

  const Stmt& stmt() const { return path.back(); }
  const For& loop() const { return *stmt().As<For>(); }
  const Block& block() const { return *stmt().As<Block>(); }
  size_t depth() const { return path.size() - 1; }
  // The site of path[depth].
  Site Up(size_t depth) const { return {{path.begin(), path.begin() + depth + 1}}; }
  // Whether `inner` is this site or lies within it.
  bool Holds(const Site& inner) const {
    return inner.path.size() >= path.size() && inner.path[depth()] == stmt();
  }
  // The depth of the body of the nearest block around the statement; 0 if there is none.
  size_t ScopeDepth() const;
  // The loops around the statement within that block, outermost first.
  std::vector<const For*> Loops() const;
};

// These fail with a schedule error if there is no such statement.
absl::StatusOr<Site> FindLoop(const Func& func, const Var& loop);
absl::StatusOr<Site> FindBlock(const Func& func, int64_t id);
absl::StatusOr<Site> FindLoopOrBlock(const Func& func, const Value& handle);
absl::StatusOr<Site> FindAllocation(const Func& func, const Buffer& buffer);

// The statements at or within `root` that pass `test`, in program order. It does not look inside
// those that pass.
std::vector<Site> FindAll(const Site& root, absl::FunctionRef<bool(const Stmt&)> test);
// The outermost blocks strictly within `root`.
std::vector<Site> ChildBlocks(const Site& root);

// The statements within `root` that themselves load, store or prefetch `buffer`, or pass it on.
std::vector<Site> UsersOf(const Site& root, const Buffer& buffer);
// The depth of the innermost statement that holds both.
size_t CommonDepth(const Site& a, const Site& b);
// Where path[depth + 1] stands in the Seq at `depth`.
size_t PositionIn(const Site& site, size_t depth);

// What path[depth] becomes when the statement is replaced, or removed as by Remove.
Stmt Rebuilt(const Site& site, size_t depth, const Stmt& replacement);
Stmt Without(const Site& site, size_t depth);

// A null `replacement` removes the statement.
Func Replace(const Func& func, const Site& site, const Stmt& replacement);
// Removes the statement, and the loops and branches that this leaves empty.
Func Remove(const Func& func, const Site& site);

// `wanted`, with a number added if a block already has that name.
std::string UnusedBlockName(const Func& func, const std::string& wanted);

// A copy whose blocks have names of their own.
Stmt NamedCopy(const Func& func, const Stmt& stmt, const std::string& suffix);

// What a primitive gives: the new function, and the loops or blocks that it returns handles to.
struct Outcome {
  Func func;
  std::vector<Var> loops;
  std::vector<int64_t> blocks;
};

// The reason that a primitive gives up; the schedule puts "cannot split loop 'i': " before it.
template <typename... Parts>
absl::Status Refuse(const Parts&... parts) {
  return Error(kScheduleError, parts...);
}

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_EDIT_SITE_H_
