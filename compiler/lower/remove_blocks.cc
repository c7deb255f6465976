#include "compiler/lower/remove_blocks.h"

#include <utility>
#include <vector>

#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "compiler/lower/empty_reductions.h"

namespace tensorc {
namespace {

// A chain of bindings that each use the last one twice would otherwise double at every step.
constexpr int kLargestWrittenOut = 400;

class BlockRemover {
 public:
  Stmt Run(const Stmt& body) {
    const Stmt plain = Visit(body);
    return Substitute(plain, values_);
  }

 private:
  // Arranges for `var` to be replaced by `value`, or else adds a binding to `stmts`.
  void Define(const Var& var, const Expr& value, std::vector<Stmt>& stmts) {
    const Expr full = Substitute(value, values_);
    if (full->is_index && full->size <= kLargestWrittenOut) {
      values_[var] = full;
    } else {
      stmts.push_back(MakeStmt(Bind{var, value}));
    }
  }

  static Expr EvaluatedOnce(const Expr& expr, std::vector<Stmt>& stmts) {
    if (!expr->reads_memory && !expr->has_effect) return expr;
    Var var = MakeVar("bound", kIndex, VarRole::kValue);
    stmts.push_back(MakeStmt(Bind{var, expr}));
    return var;
  }

  Stmt VisitLoop(For loop, SourcePos pos) {
    std::vector<Stmt> stmts;
    if (!IsInt(loop.min, 0)) {
      const Var from_zero = FreshVar(loop.var);
      values_[loop.var] = from_zero + Substitute(EvaluatedOnce(loop.min, stmts), values_);
      loop.var = from_zero;
      loop.min = Index(0);
    }
    loop.extent = EvaluatedOnce(loop.extent, stmts);
    loop.body = Visit(loop.body);
    stmts.push_back(MakeStmt(std::move(loop), pos));
    return MakeSeq(stmts);
  }

  Stmt VisitBlock(const Block& block) {
    std::vector<Stmt> stmts;
    Expr is_first = True();
    for (const Axis& axis : block.axes) {
      Define(axis.var, axis.value, stmts);
      if (axis.kind == AxisKind::kReduce) is_first = And(is_first, Eq(axis.var, axis.min));
    }
    if (block.init) stmts.push_back(MakeIf(is_first, Visit(block.init)));
    stmts.push_back(Visit(block.body));
    return MakeIf(block.predicate, MakeSeq(stmts));
  }

  Stmt Visit(const Stmt& stmt) {
    if (const auto* loop = stmt.As<For>()) return VisitLoop(*loop, stmt->pos);
    if (const auto* block = stmt.As<Block>()) return VisitBlock(*block);
    if (const auto* bind = stmt.As<Bind>()) {
      std::vector<Stmt> kept;
      Define(bind->var, bind->value, kept);
      return MakeSeq(kept);
    }
    return MapChildren(stmt, [&](const Stmt& child) { return Visit(child); });
  }

  VarMap values_;
};

}  // namespace

Stmt RemoveBlocks(const Stmt& body) { return BlockRemover().Run(InitializeEmptyReductions(body)); }

}  // namespace tensorc
