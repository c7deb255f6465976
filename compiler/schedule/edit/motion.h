#ifndef TENSORC_COMPILER_SCHEDULE_EDIT_MOTION_H_
#define TENSORC_COMPILER_SCHEDULE_EDIT_MOTION_H_

#include <cstddef>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "compiler/analysis/access.h"
#include "compiler/schedule/edit/site.h"

// What it takes to move a block from its own nest into another.
namespace tensorc {

// Two statements in different items of one Seq, the earlier first.
struct Siblings {
  Site seq;
  size_t early = 0;
  size_t late = 0;

  const std::vector<Stmt>& stmts() const { return seq.stmt().As<Seq>()->stmts; }
  // Of the items, on the paths of both statements.
  size_t item_depth() const { return seq.depth() + 1; }
};
// Fails unless `early` comes before `late` in the same block, with neither inside the other.
absl::StatusOr<Siblings> SiblingsOf(const Site& early, const Site& late);

// Takes the block `consumer` out of the late item, and puts `new_early`, into which it has gone, in
// the place of the early item. Proves that it may pass what stands between, and brings along the
// definitions and bounds checks that it may need.
absl::StatusOr<Func> MoveEarlier(const Func& func, const Siblings& siblings, const Site& consumer,
                                 const Stmt& new_early);

// Fails if the block calls the host, returns or asserts.
absl::Status CheckHasNoEffect(const Stmt& block);

// The only block that writes the temporary must be `producer`; gives the other statements that use
// it.
absl::StatusOr<std::vector<Site>> ReadersOfProduct(const Func& func, const Site& producer,
                                                   const Buffer& buffer);

// An empty reduction runs nothing in its loops but the inits. Fails if one of those reads `buffer`,
// and so could not be fed within a loop from `depth` to `target`.
absl::Status CheckInitsAreFed(const Site& target, size_t depth, const Buffer& buffer);

// Whether the access is made within `block`.
bool IsMadeBy(const Access& access, const Stmt& block);

// Whether, of the accesses of one nest to one buffer, one of the `first` kind may come before one
// of the `second` kind, with the same element and at least one a write.
bool MayPrecede(const std::vector<Access>& accesses, absl::FunctionRef<bool(const Access&)> first,
                absl::FunctionRef<bool(const Access&)> second, const Facts& facts);

// Shared memory serves a whole work-group, so this widens the accesses, which are made within
// `site`, to all values of the loops around it that are bound to threads.
void SpanWorkGroup(const Site& site, std::vector<Access>& accesses);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_EDIT_MOTION_H_
