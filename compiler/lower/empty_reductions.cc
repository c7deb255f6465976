#include "compiler/lower/empty_reductions.h"

#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

class Initializer {
 public:
  explicit Initializer(const Stmt& body) {
    ForEachStmt(body, [&](const Stmt& stmt) {
      if (const auto* bind = stmt.As<Bind>()) definitions_[bind->var] = bind->value;
      if (const auto* block = stmt.As<Block>()) {
        for (const Axis& axis : block->axes) definitions_[axis.var] = axis.value;
      }
    });
  }

  Stmt Visit(const Stmt& stmt) {
    Stmt result = MapChildren(stmt, [&](const Stmt& child) { return Visit(child); });
    const auto* loop = stmt.As<For>();
    if (loop == nullptr || AsInt(loop->extent).value_or(0) > 0) return result;
    std::vector<Stmt> inits;
    ForEachStmt(loop->body, [&](const Stmt& inner) {
      const auto* block = inner.As<Block>();
      if (block == nullptr || !block->init) return;
      VarSet reduced;
      for (const Axis& axis : block->axes) {
        if (axis.kind == AxisKind::kReduce) AddSources(axis.value, reduced);
      }
      if (reduced.contains(loop->var)) inits.push_back(InitOnly(stmt, *block, reduced));
    });
    if (inits.empty()) return result;
    return MakeSeq({MakeIf(Le(loop->extent, Index(0)), CloneStmt(MakeSeq(inits))), result});
  }

 private:
  // Adds the variables of `expr`, and those that they are defined by.
  void AddSources(const Expr& expr, VarSet& sources) const {
    for (const Var& var : VarsOf(expr)) {
      const auto definition = definitions_.find(var);
      if (sources.insert(var).second && definition != definitions_.end()) {
        AddSources(definition->second, sources);
      }
    }
  }

  Expr WithoutReductionTerms(const Expr& condition) const {
    std::vector<Expr> kept;
    for (const Expr& term : Conjuncts(condition)) {
      VarSet sources;
      AddSources(term, sources);
      bool is_reduced = false;
      for (const Var& var : skipped_loops_) is_reduced |= sources.contains(var);
      if (!is_reduced) kept.push_back(term);
    }
    return AllOf(kept);
  }

  // What remains of `stmt` when only the init of `target` runs. Null if `target` is not in it.
  Stmt InitOnly(const Stmt& stmt, const Block& target, const VarSet& reduced) {
    if (!stmt) return {};
    if (const auto* loop = stmt.As<For>()) {
      const bool skips = reduced.contains(loop->var);
      if (skips) skipped_loops_.push_back(loop->var);
      For copy = *loop;
      copy.body = InitOnly(loop->body, target, reduced);
      if (skips) skipped_loops_.pop_back();
      if (!copy.body) return {};
      return skips ? Substitute(copy.body, {{loop->var, loop->min}}) : MakeStmt(std::move(copy));
    }
    if (const auto* block = stmt.As<Block>()) {
      Block copy = *block;
      copy.body = block == &target ? block->init : InitOnly(block->body, target, reduced);
      copy.init = {};
      copy.predicate = WithoutReductionTerms(block->predicate);
      return copy.body ? MakeStmt(std::move(copy)) : Stmt();
    }
    if (const auto* branch = stmt.As<If>()) {
      if (const Stmt taken = InitOnly(branch->then_body, target, reduced)) {
        return MakeIf(WithoutReductionTerms(branch->condition), taken);
      }
      const Stmt other = InitOnly(branch->else_body, target, reduced);
      return other ? MakeIf(WithoutReductionTerms(Not(branch->condition)), other) : other;
    }
    const auto* seq = stmt.As<Seq>();
    if (seq == nullptr) return {};
    Stmt result;
    for (auto it = seq->stmts.rbegin(); it != seq->stmts.rend(); ++it) {
      const auto* bind = it->As<Bind>();
      if (!result) {
        result = InitOnly(*it, target, reduced);
      } else if (it->As<Allocate>() != nullptr || (bind != nullptr && UsesVar(result, bind->var))) {
        result = MakeSeq({*it, result});
      }
    }
    return result;
  }

  VarMap definitions_;
  std::vector<Var> skipped_loops_;
};

}  // namespace

Stmt InitializeEmptyReductions(const Stmt& body) { return Initializer(body).Visit(body); }

}  // namespace tensorc
