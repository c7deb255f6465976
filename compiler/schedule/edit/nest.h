#ifndef TENSORC_COMPILER_SCHEDULE_EDIT_NEST_H_
#define TENSORC_COMPILER_SCHEDULE_EDIT_NEST_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/analysis/region.h"
#include "compiler/arith/facts.h"
#include "compiler/ir/traverse.h"
#include "compiler/schedule/edit/site.h"

// What the statements around a block do to it. A `depth` is a place on the site's path: these
// look at one run of that statement.
namespace tensorc {

// What holds just before the statement.
Facts FactsAt(const Site& site);
// What holds at the start of the body of the loop at `site`.
Facts FactsWithin(const Site& loop);

// Fails if `moved` uses a variable or a temporary that is defined between `depth` and the site.
absl::Status CheckMovable(const Stmt& moved, const Site& site, size_t depth);
// Fails if `other` writes something that `reader` reads.
absl::Status CheckInputsUnchanged(const Stmt& reader, const Stmt& other);
// Proves again that the parallel, vectorized and bound loops from `depth` to the site, and the site
// itself, have independent iterations.
absl::Status RecheckLoopKinds(const Site& site, size_t depth);

// The loops around the block whose variables reach an axis of that kind.
VarSet LoopsReaching(const Site& block, AxisKind kind);

// The loops and branches from `depth` to a block, with its predicate, and the values of its axes.
// Fails where the block's instances depend on more than these, such as data or an assertion.
absl::StatusOr<IndexMap> BindingsOf(const Site& block, size_t depth);

// Proves that the block's axes are of the kinds that they claim, and that no point runs twice.
absl::Status CheckRunsOnce(const Site& block, size_t depth);

// A block's bindings, taken apart.
struct ReductionNest {
  IndexMap spatial;    // With the values of all axes; those of reduction axes are not meaningful.
  IndexMap reduction;  // With the values of the reduction axes.
};
// Fails if a loop serves both kinds of axis. If the block has an init, proves that it runs once,
// and first, for each point of the spatial part.
absl::StatusOr<ReductionNest> SeparateReduction(const Site& block, size_t depth);

// A box of points, which is empty unless the conditions hold.
struct Box {
  std::vector<Span> spans;
  std::vector<Expr> conditions;
};
// Exactly the values that `map` takes.
absl::StatusOr<Box> ImageOf(IndexMap map, const Facts& facts);
// The values of the axes at which the block runs. Proves that it runs once at each, and that
// plain loops over the box in the order of the axes would compute the same.
absl::StatusOr<Box> InstancesOf(const Site& block, size_t depth);

// `block` under a new loop for each axis, so that it runs on the part that all `boxes` share. A
// loop's extent is a literal where the spans allow one, and a predicate does the rest. Earlier
// boxes are preferred for the loops' bounds. A span may have null bounds.
Stmt LoopsOver(const Stmt& block, const std::vector<Box>& boxes, const Facts& facts,
               bool keep_unit_loops);

// An index that is one of `axes` plus an offset that uses none of them.
struct ShiftedAxis {
  size_t axis = 0;
  Expr offset;
};
std::optional<ShiftedAxis> AsShiftedAxis(const Expr& index, const std::vector<Axis>& axes);

// The variables of the axes, mapped to `values`.
VarMap AxesTo(const std::vector<Axis>& axes, const std::vector<Expr>& values);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_EDIT_NEST_H_
