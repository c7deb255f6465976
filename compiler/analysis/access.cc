#include "compiler/analysis/access.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "compiler/arith/knowledge.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

bool IsKnowable(const Expr& expr) { return !expr->reads_memory && !expr->has_effect; }

class Collector {
 public:
  // Null takes every buffer.
  explicit Collector(Buffer only) : only_(std::move(only)) {}

  std::vector<Access> Collect(const Stmt& stmt) {
    Visit(stmt);
    return Finish();
  }

  std::vector<Access> CollectOnAxes(const Block& block) {
    for (const Axis& axis : block.axes) {
      here_.domain.loops.push_back({axis.var, axis.min, axis.extent});
    }
    if (block.init) {
      const Access outside = here_;
      here_.in_init = true;
      for (size_t i = 0; i < block.axes.size(); ++i) {
        if (block.axes[i].kind == AxisKind::kReduce) here_.domain.loops[i].extent = Index(1);
      }
      Visit(block.init);
      here_ = outside;
    }
    return Collect(block.body);
  }

 private:
  std::vector<Access> Finish() {
    for (Access& access : accesses_) access.is_certain &= !returns_;
    return std::move(accesses_);
  }

  Expr Resolve(const Expr& expr) const {
    if (!expr->has_effect) return Substitute(expr, values_);
    const auto unchecked = [](const Expr& e) {
      return e.kind() == ExprKind::kCheckedIndex ? e[0] : e;
    };
    return Substitute(RewriteExprs(expr, unchecked), values_);
  }

  void Define(const Var& var, const Expr& value) {
    Expr resolved = IsKnowable(value) ? Resolve(value) : value;
    // Memory may change between the binding and its uses, so the load itself cannot stand in.
    if (!IsKnowable(value) || resolved->size > kMaxAnalysedSize * 4) {
      resolved = MakeLoad(Buffer({.type = var.type().element()}), {});
    }
    values_[var] = resolved;
  }

  void AddGuard(const Expr& condition) {
    for (const Expr& term : Conjuncts(condition)) {
      const Expr resolved = IsKnowable(term) ? Resolve(term) : term;
      if (IsKnowable(resolved) && !resolved.type().is_vector()) {
        here_.domain.guards.push_back(resolved);
      } else {
        here_.is_certain = false;
      }
    }
  }

  template <typename Body>
  void Guarded(const Expr& condition, Body body) {
    const size_t count = here_.domain.guards.size();
    const bool was_certain = here_.is_certain;
    if (condition->size <= kMaxAnalysedSize * 4) {
      AddGuard(condition);
    } else {
      here_.is_certain = false;
    }
    body();
    here_.domain.guards.resize(count);
    here_.is_certain = was_certain;
  }

  void Record(const Buffer& buffer, const std::vector<Expr>& indices, bool writes, Expr load) {
    if (only_ && buffer != only_) return;
    Access& access = accesses_.emplace_back(here_);
    access.buffer = buffer;
    for (const Expr& index : indices) access.indices.push_back(index ? Resolve(index) : index);
    access.is_write = writes;
    access.load = std::move(load);
    if (const auto found = allocated_.find(buffer); found != allocated_.end()) {
      access.allocated_under = found->second;
    }
  }

  void Visit(const Expr& expr) {
    if (!expr->reads_memory) return;
    const ExprKind kind = expr.kind();
    if (kind == ExprKind::kLet) {
      Visit(expr[1]);
      Define(expr[0], expr[1]);
      return Visit(expr[2]);
    }
    const bool is_lazy =
        kind == ExprKind::kSelect || kind == ExprKind::kAnd || kind == ExprKind::kOr;
    for (size_t i = 0; i < expr->operands.size(); ++i) {
      if (i == 0 || !is_lazy || expr[0].type().is_vector() || !expr[i]->reads_memory) {
        Visit(expr[i]);
      } else {
        Guarded(i == 2 || kind == ExprKind::kOr ? Not(expr[0]) : expr[0], [&] { Visit(expr[i]); });
      }
    }
    if (kind == ExprKind::kLoad) {
      Record(expr->buffer, expr->operands, false, expr);
    } else if (expr->buffer) {
      const bool was_certain = std::exchange(here_.is_certain, false);
      const std::vector<Expr> whole(expr->buffer->shape.size());
      Record(expr->buffer, whole, false, expr);
      if (kind == ExprKind::kBufferRef) Record(expr->buffer, whole, true, expr);
      here_.is_certain = was_certain;
    }
  }

  void Visit(const Stmt& stmt) {
    here_.stmt = stmt;
    if (const auto* block = stmt.As<Block>()) return VisitBlock(stmt, *block);
    const bool was_certain = here_.is_certain;
    const bool was_in_while = here_.in_while;
    here_.in_while |= stmt.As<While>() != nullptr;
    ForEachOwnExpr(stmt, [&](const Expr& expr) { Visit(expr); });
    if (const auto* store = stmt.As<Store>()) {
      here_.is_certain &= !store->mask;
      Record(store->buffer, store->indices, true, {});
    } else if (const auto* bind = stmt.As<Bind>()) {
      Define(bind->var, bind->value);
    } else if (const auto* allocate = stmt.As<Allocate>()) {
      allocated_[allocate->buffer] = static_cast<int>(here_.domain.loops.size());
    } else if (const auto* loop = stmt.As<For>()) {
      const LoopRange range{loop->var, Resolve(loop->min), Resolve(loop->extent)};
      here_.is_certain &= IsKnowable(range.min) && IsKnowable(range.extent);
      here_.domain.loops.push_back(range);
      Visit(loop->body);
      here_.domain.loops.pop_back();
    } else if (const auto* branch = stmt.As<If>()) {
      Guarded(branch->condition, [&] { Visit(branch->then_body); });
      if (branch->else_body) Guarded(Not(branch->condition), [&] { Visit(branch->else_body); });
    } else {
      returns_ |= stmt.As<Return>() != nullptr;
      here_.is_certain &= !here_.in_while;
      ForEachChild(stmt, [&](const Stmt& child) { Visit(child); });
    }
    here_.is_certain = was_certain;
    here_.in_while = was_in_while;
  }

  void VisitBlock(const Stmt& stmt, const Block& block) {
    const Access outside = here_;
    here_.block = stmt;
    Visit(block.predicate);
    AddGuard(block.predicate);
    for (const Axis& axis : block.axes) {
      for (const Expr& part : {axis.min, axis.extent, axis.value}) Visit(part);
      Define(axis.var, axis.value);
    }
    if (block.init) {
      const Access in_body = here_;
      EnterInit(block);
      Visit(block.init);
      here_ = in_body;
    }
    Visit(block.body);
    here_ = outside;
  }

  void EnterInit(const Block& block) {
    here_.in_init = true;
    VarSet reduced;
    for (const Axis& axis : block.axes) {
      if (axis.kind != AxisKind::kReduce) continue;
      for (const Var& var : VarsOf(Resolve(axis.value))) reduced.insert(var);
    }
    RunEmptyReductionsOnce(reduced);
    for (const Axis& axis : block.axes) {
      if (axis.kind == AxisKind::kReduce) AddGuard(Eq(axis.value, axis.min));
    }
  }

  // An init also runs when a reduction loop is empty, whatever the guards say of such loops.
  void RunEmptyReductionsOnce(const VarSet& reduced) {
    Domain& domain = here_.domain;
    const auto may_be_empty = [&](const LoopRange& loop) {
      return reduced.contains(loop.var) && AsInt(loop.extent).value_or(0) <= 0;
    };
    if (std::none_of(domain.loops.begin(), domain.loops.end(), may_be_empty)) return;
    Facts facts;
    VarMap starts;
    VarSet loop_vars;
    for (LoopRange& loop : domain.loops) {
      facts.AddLoop(loop.var, loop.min, loop.extent);
      if (!reduced.contains(loop.var)) continue;
      starts[loop.var] = Substitute(loop.min, starts);
      loop_vars.insert(loop.var);
      loop.extent = Max(loop.extent, Index(1));
    }
    std::erase_if(domain.guards, [&](const Expr& guard) {
      if (!UsesAnyVar(guard, loop_vars)) return false;
      here_.is_certain &= facts.CanProve(Substitute(guard, starts));
      return true;
    });
  }

  Buffer only_;
  Access here_;  // The fields that depend only on the place.
  VarMap values_;
  std::unordered_map<Buffer, int> allocated_;
  bool returns_ = false;
  std::vector<Access> accesses_;
};

std::vector<Access> OnlyThose(std::vector<Access> accesses, bool writes) {
  std::erase_if(accesses, [&](const Access& access) { return access.is_write != writes; });
  return accesses;
}

bool OwnCall(const Stmt& stmt) {
  bool found = false;
  ForEachOwnExpr(stmt, [&](const Expr& expr) {
    found = found || (expr->has_effect && AnyExpr(expr, [](const Expr& inner) {
                        return inner.kind() == ExprKind::kCallPacked;
                      }));
  });
  return found;
}

}  // namespace

VarSet VarsOf(const Domain& domain) {
  VarSet vars;
  for (const LoopRange& loop : domain.loops) vars.insert(loop.var);
  return vars;
}

void Enter(const Domain& domain, Facts& facts) {
  for (const LoopRange& loop : domain.loops) facts.AddLoop(loop.var, loop.min, loop.extent);
  for (const Expr& guard : domain.guards) facts.Assume(guard);
}

std::vector<Access> AccessesOf(const Stmt& stmt) { return Collector({}).Collect(stmt); }

std::vector<Access> AccessesOf(const Stmt& stmt, const Buffer& buffer) {
  return Collector(buffer).Collect(stmt);
}

std::vector<Access> ReadsOf(const Stmt& stmt, const Buffer& buffer) {
  return OnlyThose(AccessesOf(stmt, buffer), /*writes=*/false);
}

std::vector<Access> WritesOf(const Stmt& stmt, const Buffer& buffer) {
  return OnlyThose(AccessesOf(stmt, buffer), /*writes=*/true);
}

std::vector<Access> AccessesOnAxes(const Block& block) {
  return Collector({}).CollectOnAxes(block);
}

bool CallsOrReturns(const Stmt& stmt) {
  return AnyStmt(stmt, [](const Stmt& s) { return s.As<Return>() != nullptr || OwnCall(s); });
}

bool HasOrderedEffect(const Stmt& stmt) {
  return CallsOrReturns(stmt) ||
         AnyStmt(stmt, [](const Stmt& inner) { return inner.As<Assert>() != nullptr; });
}

}  // namespace tensorc
