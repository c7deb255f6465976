#ifndef TENSORC_COMPILER_ANALYSIS_DEPENDENCE_H_
#define TENSORC_COMPILER_ANALYSIS_DEPENDENCE_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "compiler/analysis/access.h"
#include "compiler/analysis/region.h"
#include "compiler/arith/facts.h"

// Exact questions. Each tries reasoning on digits first, which settles tiled and fused loops of any
// size, then isl within a budget. "Don't know" counts as the unsafe answer. `facts` holds just
// outside the statements asked about; see FactsAt.
namespace tensorc {

// Why statements may not be moved.
struct Hazard {
  Buffer buffer;  // Null if the cause is an effect whose order can be seen.
  Stmt block;     // Around the write; may be null.
  // Such as "block 'C' reduces over it" or "one iteration may write an element of 'X' that another
  // reads".
  std::string reason;
};

// Nothing if the iterations of `loop` may run in any order, or at once. Temporaries allocated
// inside it are private.
std::optional<Hazard> FindCarriedHazard(const Stmt& loop, const Facts& facts);

// Nothing if `loop` and loops nested in it may run in the order `order` (their variables, outermost
// first; it lists every loop from `loop` down to the innermost that moves). The updates of a
// reorderable reduction may change places. The caller checks that the loops' bounds allow it.
std::optional<Hazard> FindReorderHazard(const Stmt& loop, const std::vector<Var>& order,
                                        const Facts& facts);

// Nothing if `first; second` may become `second; first`. Scopes of definitions are not checked.
std::optional<Hazard> FindSwapHazard(const Stmt& first, const Stmt& second, const Facts& facts);

// Nothing if `for loops: first; second` equals `for loops: first` and then `for loops: second`,
// which allows both distributing and merging.
std::optional<Hazard> FindDistributionHazard(const std::vector<LoopRange>& loops, const Stmt& first,
                                             const Stmt& second, const Facts& facts);

// The general form of those: may `a` and `b` name the same element in iterations for which
// `related` holds? It is given the variables of the loops of `a` and of `b`, renamed apart.
using Relation = absl::FunctionRef<Expr(const std::vector<Var>& a, const std::vector<Var>& b)>;
bool MayOverlap(const Access& a, const Access& b, Relation related, const Facts& facts);
// In any iterations.
bool MayOverlap(const Access& a, const Access& b, const Facts& facts);

// Relations on the first `count` loops: `a` is an earlier iteration than `b`, or another one.
Expr IsEarlier(const std::vector<Var>& a, const std::vector<Var>& b, size_t count);
Expr Differs(const std::vector<Var>& a, const std::vector<Var>& b, size_t count);

// Whether every element that one of `reads` may name is certainly written by one of `writes`.
bool Covers(const std::vector<Access>& writes, const std::vector<Access>& reads,
            const Facts& facts);

// Whether no two points of the domain give the same values.
bool IsOneToOne(const IndexMap& map, const Facts& facts);

// Facts::CanProve, then isl.
bool ProveExactly(const Expr& condition, const Facts& facts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ANALYSIS_DEPENDENCE_H_
