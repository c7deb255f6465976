#include "compiler/schedule/lift/extract_operands.h"

#include <algorithm>

#include "compiler/analysis/bounds.h"
#include "compiler/analysis/reduction.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/tile_nest.h"
#include "compiler/schedule/lift/inits.h"

namespace tensorc {
namespace {

// With fewer uses of each element, the copy costs more than it saves.
constexpr double kFewestUses = 16;

class Extractor {
 public:
  Extractor(const Site& nest, bool is_guarded, const Facts& facts)
      : loops_(nest.Loops()), is_guarded_(is_guarded), facts_(facts) {
    for (const For* loop : loops_) vars_.insert(loop->var);
  }

  // Goes through sums and products alone, which evaluate all their operands.
  Expr Visit(const Expr& expr) {
    if (IsScaled(expr) || IsPicked(expr)) {
      if (Expr load = Extract(expr)) return load;
    }
    const ExprKind kind = expr.kind();
    if (kind != ExprKind::kAdd && kind != ExprKind::kSub && kind != ExprKind::kMul &&
        kind != ExprKind::kCast) {
      return expr;
    }
    return MapOperands(expr, [&](const Expr& operand) { return Visit(operand); });
  }

  const std::vector<Stmt>& copies() const { return copies_; }

 private:
  bool IsPicked(const Expr& expr) const {
    const auto is_data = [&](const Expr& i) { return !i->is_index && UsesAnyVar(i, vars_); };
    return expr.kind() == ExprKind::kLoad && std::ranges::any_of(expr->operands, is_data);
  }

  bool IsScaled(const Expr& expr) const {
    // A sum of 16-bit floats takes its products unrounded.
    if (expr.kind() != ExprKind::kMul || !expr.type().is_float() || expr.type().bits == 16) {
      return false;
    }
    const int moving = UsesAnyVar(expr[0], vars_) ? 0 : 1;
    return expr[moving].kind() == ExprKind::kLoad && UsesAnyVar(expr[moving], vars_) &&
           !UsesAnyVar(expr[1 - moving], vars_);
  }

  // A sliding window would be stored many times over.
  bool Slides(const Expr& expr) const {
    const auto is_loop = [&](const Var& var) { return vars_.contains(var); };
    const auto mixes = [&](const Expr& i) { return std::ranges::count_if(VarsOf(i), is_loop) > 1; };
    return AnyExpr(expr, [&](const Expr& part) {
      return part.kind() == ExprKind::kLoad && std::ranges::any_of(part->operands, mixes);
    });
  }

  // Null if that would not pay, or could read what the nest does not.
  Expr Extract(const Expr& operand) {
    double uses = 1;
    Expr is_used = True();
    for (const For* loop : loops_) {
      if (UsesVar(operand, loop->var)) continue;
      uses *= static_cast<double>(AsInt(loop->extent).value_or(kFewestUses));
      is_used = And(is_used, Lt(Index(0), loop->extent));
    }
    if (uses < kFewestUses || Slides(operand)) return {};
    BufferNode node{.type = operand.type()};
    AnyExpr(operand, [&](const Expr& part) {
      if (part->buffer && UsesAnyVar(part, vars_)) node.name = part->buffer->name + "_operand";
      return !node.name.empty();
    });
    std::vector<const For*> used;
    std::vector<Expr> indices;
    for (const Var& var : VarsOf(operand)) {
      const auto loop = std::ranges::find(loops_, var, &For::var);
      if (loop == loops_.end()) continue;
      used.push_back(*loop);
      node.shape.push_back(facts_.Simplify(Max((*loop)->extent, Index(0))));
      indices.push_back(var - (*loop)->min);
    }
    const Buffer copy(std::move(node));
    const Stmt store = MakeStore(copy, indices, operand);
    const auto is_inside = [&](const Access& access) {
      return access.is_write || IsInsideItsBuffer(access, facts_);
    };
    const bool is_safe = !operand->has_effect &&
                         std::ranges::all_of(AccessesOf(InsideLoops(used, store)), is_inside);
    if (!is_safe && is_guarded_) return {};
    const Stmt fill = MakeIf(is_safe ? True() : facts_.Simplify(is_used), store);
    copies_.insert(copies_.end(), {MakeStmt(Allocate{copy}), CloneStmt(InsideLoops(used, fill))});
    return MakeLoad(copy, indices);
  }

  std::vector<const For*> loops_;
  bool is_guarded_;
  const Facts& facts_;
  VarSet vars_;
  std::vector<Stmt> copies_;
};

}  // namespace

Stmt ExtractOperands(const Stmt& stmt, Facts& facts) {
  const Site nest = BoxOf(stmt);
  const auto [condition, body] = TakeOffGuard(nest.stmt(), /*version=*/2);
  const auto* store = body.As<Store>();
  if (nest.depth() == 0 || store == nullptr) {
    if (stmt.As<For>() != nullptr && !HoldsStages(stmt, facts)) return stmt;
    return MapChildren(stmt, facts,
                       [&](const Stmt& child) { return ExtractOperands(child, facts); });
  }
  const auto is_data = [](const For* loop) { return !(loop->min + loop->extent)->is_index; };
  const absl::StatusOr<Reduction> reduction = MatchReduction(body);
  if (!reduction.ok() || reduction->inputs[0].kind() == ExprKind::kLoad ||
      std::ranges::any_of(nest.Loops(), is_data) ||
      !std::ranges::all_of(store->indices, [](const Expr& index) { return index->is_index; })) {
    return stmt;
  }
  Extractor extractor(nest, !IsInt(condition, 1), facts);
  const Stmt update =
      MakeStore(store->buffer, store->indices, extractor.Visit(store->value), body->pos);
  if (extractor.copies().empty()) return stmt;
  return MakeSeq({MakeSeq(extractor.copies()), Rebuilt(nest, 0, MakeIf(condition, update))});
}

}  // namespace tensorc
