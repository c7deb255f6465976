#ifndef TENSORC_COMPILER_SCHEDULE_EDIT_TILE_NEST_H_
#define TENSORC_COMPILER_SCHEDULE_EDIT_TILE_NEST_H_

#include <string>
#include <vector>

#include "compiler/analysis/access.h"
#include "compiler/ir/traverse.h"
#include "compiler/schedule/edit/site.h"

// For primitives that index a temporary by the loops of a tile, so that no region is inferred.
namespace tensorc {

// Each axis of `block`, mapped to its binding.
VarMap AxisValues(const Block& block);

// The loops around the site that are above `depth`, outermost first.
std::vector<const For*> LoopsAbove(const Site& site, size_t depth);

// A block that runs `body`, which is written in loop variables, with an axis for each loop that it
// uses. The axes of `outer` loops are opaque; those of `inner` ones are spatial unless `reduced`.
Stmt BlockOverLoops(const std::string& name, const std::vector<const For*>& outer,
                    const std::vector<const For*>& inner, const VarSet& reduced,
                    const Expr& predicate, const Stmt& body);

// `body` inside `loops`, which keep their variables and kinds.
Stmt InsideLoops(const std::vector<const For*>& loops, Stmt body);
// The same under new variables.
Stmt InsideFreshLoops(const std::vector<const For*>& loops, const Stmt& body);

// An element of a new temporary that has a dimension for each of `loops`, which start at 0.
Element ElementPerIteration(const std::string& name, DType type, Scope scope,
                            const std::vector<const For*>& loops);

Domain DomainOfLoops(const std::vector<const For*>& loops, std::vector<Expr> guards = {});

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_EDIT_TILE_NEST_H_
