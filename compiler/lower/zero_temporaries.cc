#include "compiler/lower/zero_temporaries.h"

#include <algorithm>

#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

Stmt ZeroTemporaries(const Stmt& body, LoopKind alone, LoopKind beside_threads) {
  const auto needs_zeros = [](const Stmt& stmt) {
    return stmt.As<Allocate>() != nullptr && stmt.As<Allocate>()->buffer->needs_zeros;
  };
  const auto has_threads = [](const Stmt& stmt) {
    const auto* loop = stmt.As<For>();
    return loop != nullptr &&
           (loop->kind == LoopKind::kParallel || loop->kind == LoopKind::kThreadBound);
  };
  return RewriteStmts(body, [&](const Stmt& scope) {
    const auto* seq = scope.As<Seq>();
    if (seq == nullptr || std::none_of(seq->stmts.begin(), seq->stmts.end(), needs_zeros)) {
      return scope;
    }
    const LoopKind kind = AnyStmt(scope, has_threads) ? beside_threads : alone;
    return MapChildren(scope, [&](const Stmt& stmt) {
      if (!needs_zeros(stmt)) return stmt;
      const Buffer& buffer = stmt.As<Allocate>()->buffer;
      const Var i = IndexVar("zero");
      const Stmt clear = MakeStore(buffer, {i}, Constant(buffer->type, 0), stmt->pos);
      return MakeSeq({stmt, MakeFor(i, buffer->shape[0], clear, kind)});
    });
  });
}

}  // namespace tensorc
