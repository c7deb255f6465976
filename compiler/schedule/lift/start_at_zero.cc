#include "compiler/schedule/lift/start_at_zero.h"

#include <algorithm>

#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/nest.h"
#include "compiler/schedule/lift/nests.h"

namespace tensorc {

Stmt LoopFromZero(const Stmt& stmt) {
  For loop = *stmt.As<For>();
  if (IsInt(loop.min, 0) || loop.min->has_effect) return stmt;
  const Var shifted = FreshVar(loop.var);
  loop.body = Substitute(loop.body, {{loop.var, shifted + loop.min}});
  loop.var = shifted;
  loop.min = Index(0);
  return MakeStmt(std::move(loop), stmt->pos);
}

Stmt AxesFromZero(const Stmt& stmt) {
  Block block = *stmt.As<Block>();
  VarMap shifts;
  for (Axis& axis : block.axes) {
    if (IsInt(axis.min, 0) || axis.min->has_effect ||
        !CheckInputsUnchanged(MakeStmt(Evaluate{axis.min}), stmt).ok()) {
      continue;
    }
    const Var shifted = FreshVar(axis.var);
    shifts[axis.var] = shifted + axis.min;
    // Only the difference is simplified, as which loops the value uses decides when an init runs.
    axis = {shifted, axis.kind, Index(0), axis.extent, Linearize(axis.value - axis.min).ToExpr()};
  }
  if (shifts.empty()) return stmt;
  const auto shifted = [&](const Stmt& part) {
    return RewriteAccesses(Substitute(part, shifts), [](Element element) {
      for (Expr& index : element.indices) index = index->is_index ? Simplify(index) : index;
      return element;
    });
  };
  if (block.init) block.init = shifted(block.init);
  block.body = shifted(block.body);
  return MakeStmt(std::move(block), stmt->pos);
}

Stmt StartAtZero(const Stmt& body) {
  const Site box = BoxOf(body);
  if (box.stmt().As<Block>() == nullptr) return MapChildren(body, StartAtZero);
  const auto is_shifted = [](const For* loop) { return !IsInt(loop->min, 0); };
  const auto is_data = [](const For* loop) { return !loop->min->is_index; };
  const std::vector<const For*> loops = box.Loops();
  if (std::ranges::none_of(loops, is_shifted) || std::ranges::any_of(loops, is_data) ||
      !IsAllSerial(body)) {
    return body;
  }
  Stmt nest = box.stmt();
  for (size_t depth = box.depth(); depth-- > 0;) {
    For loop = *loops[depth];
    loop.body = nest;
    nest = LoopFromZero(MakeStmt(std::move(loop), box.path[depth]->pos));
  }
  const Site shifted = BoxOf(nest);
  return Rebuilt(shifted, 0, AxesFromZero(shifted.stmt()));
}

}  // namespace tensorc
