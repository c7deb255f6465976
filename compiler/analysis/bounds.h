#ifndef TENSORC_COMPILER_ANALYSIS_BOUNDS_H_
#define TENSORC_COMPILER_ANALYSIS_BOUNDS_H_

#include "absl/status/statusor.h"
#include "compiler/analysis/access.h"
#include "compiler/analysis/region.h"
#include "compiler/arith/facts.h"
#include "compiler/ir/func.h"

namespace tensorc {

// Proves each access inside its buffer or gives it a check: an Assert before the loops where that
// fails exactly when the access would, and a kCheckedIndex elsewhere. An access that is certainly
// made and certainly outside is a kProgramError. Does nothing if `bounds_handled` is set; sets it.
absl::StatusOr<Func> CheckBounds(const Func& func);

// If `runs` holds, an index takes both ends of `span`; otherwise it is never used.
struct Extremes {
  Expr runs;
  Span span;
};
// Nothing if no formula is found.
std::optional<Extremes> FindExtremes(const Domain& given, const Expr& index, Facts facts);

// The check that fails unless `condition` holds, and then reports `index` as outside the dimension.
Stmt MakeBoundsCheck(const Expr& condition, const Access& access, size_t dimension,
                     const Expr& index);

// Whether that can be proven of all points of the access's domain.
bool IsInsideItsBuffer(const Access& access, Facts facts);

// The same value wherever the loads were inside their buffers. Elsewhere they give 0.
Expr WithLoadsKeptInside(const Expr& expr, const Facts& facts);

// For an unchecked build.
Func DropBoundsChecks(const Func& func);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ANALYSIS_BOUNDS_H_
