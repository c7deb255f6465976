#ifndef TENSORC_COMPILER_ARITH_WALK_H_
#define TENSORC_COMPILER_ARITH_WALK_H_

#include "absl/functional/function_ref.h"
#include "compiler/arith/facts.h"
#include "compiler/ir/traverse.h"

// Traversal that keeps a Facts current: loops, branches, predicates, axes, bindings and asserts.
// A pass recurses by itself:
//   Stmt Visit(const Stmt& stmt) {
//     Stmt own = MapOwnExprs(stmt, [&](const Expr& expr) { return facts.Simplify(expr); });
//     return MapChildren(own, facts, [&](const Stmt& child) { return Visit(child); });
//   }
namespace tensorc {

// In a Seq, later statements learn from what the earlier ones were mapped to.
Stmt MapChildren(const Stmt& stmt, Facts& facts, StmtFn map);
void ForEachChild(const Stmt& stmt, Facts& facts, absl::FunctionRef<void(const Stmt&)> visit);
// Knows the condition of a scalar select, `and` or `or`, and the binding of a let.
Expr MapOperands(const Expr& expr, Facts& facts, ExprFn map);

// What holds just before `target`, which is `root` or a statement in it (by identity).
Facts FactsAt(const Stmt& root, const Stmt& target, const Facts& outer = {});

// Whether the loop's variable reaches a reduction axis of a block that has an init. Such a loop
// does something even when it has no iteration.
bool RunsInitWhenEmpty(const For& loop);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ARITH_WALK_H_
