#include "compiler/schedule/lift/extract_padding.h"

#include <algorithm>
#include <vector>

#include "compiler/analysis/reduction.h"
#include "compiler/analysis/region.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/lift/distribute.h"

namespace tensorc {
namespace {

// A larger border would make the copy cost more than it saves.
constexpr int64_t kWidestBorders = 256;

class Extractor {
 public:
  Extractor(const Site& nest, const Facts& facts) : facts_(facts) {
    for (const For* loop : nest.Loops())
      domain_.loops.push_back({loop->var, loop->min, loop->extent});
  }

  // Gives a load of the copy, or `expr` itself.
  Expr Extract(const Expr& expr) {
    if (expr.kind() != ExprKind::kSelect || !expr[0]->is_index ||
        expr[1].kind() != ExprKind::kLoad || !expr[2]->operands.empty() ||
        expr[2].kind() == ExprKind::kVar || expr[2]->reads_memory) {
      return expr;
    }
    const Buffer& source = expr[1]->buffer;
    const std::vector<Expr>& indices = expr[1]->operands;
    if (std::none_of(indices.begin(), indices.end(), [&](const Expr& i) { return Slides(i); }))
      return expr;
    Facts within = facts_;
    std::vector<Expr> shape, in_copy, point, in_source;
    for (size_t d = 0; d < indices.size(); ++d) {
      const Span span = indices[d]->is_index ? SpanOf(indices[d], domain_, facts_) : Span();
      if (!span.min || !span.max) return expr;
      shape.push_back(facts_.Simplify(Max(span.max - span.min + 1, Index(0))));
      if (!facts_.CanProve(Le(shape.back(), source->shape[d] + kWidestBorders))) return expr;
      in_copy.push_back(Simplify(indices[d] - span.min));
      point.push_back(IndexVar(absl::StrCat("ax", d)));
      in_source.push_back(Simplify(point.back() + span.min));
      within.AddLoop(point.back(), Index(0), shape.back());
    }
    const Expr is_inside = AtElement(expr[0], indices, in_source);
    if (!is_inside) return expr;
    within.Assume(is_inside);
    for (size_t d = 0; d < indices.size(); ++d) {
      if (!within.CanProve(And(Le(Index(0), in_source[d]), Lt(in_source[d], source->shape[d]))))
        return expr;
    }
    const Buffer copy({.name = source->name + "_pad", .type = source->type, .shape = shape});
    Stmt fill = MakeStore(copy, point, Select(is_inside, MakeLoad(source, in_source), expr[2]));
    for (size_t d = point.size(); d-- > 0;) fill = MakeFor(point[d], shape[d], fill);
    copies_.insert(copies_.end(), {MakeStmt(Allocate{copy}), fill});
    return MakeLoad(copy, in_copy);
  }

  const std::vector<Stmt>& copies() const { return copies_; }

 private:
  bool Slides(const Expr& index) const {
    return std::count_if(domain_.loops.begin(), domain_.loops.end(), [&](const LoopRange& loop) {
             return !IsInt(loop.extent, 1) && UsesVar(index, loop.var);
           }) > 1;
  }

  // The condition with `others` in the place of `indices`; null unless it depends on the loops
  // through those alone.
  Expr AtElement(const Expr& condition, const std::vector<Expr>& indices,
                 const std::vector<Expr>& others) const {
    Expr result = True();
    for (const Expr& term : Conjuncts(condition)) {
      if (term.kind() != ExprKind::kLt && term.kind() != ExprKind::kLe) return {};
      if (term[0].type() != kIndex) return {};
      Expr moved;
      for (size_t d = 0; d < indices.size() && !moved; ++d) {
        for (const int sign : {1, -1}) {
          const Expr rest = Simplify(term[1] - term[0] - indices[d] * sign);
          if (UsesAnyVar(rest, VarsOf(domain_))) continue;
          moved = Simplify(MakeBinary(term.kind(), Index(0), rest + others[d] * sign));
        }
      }
      if (!moved) return {};
      result = And(result, moved);
    }
    return result;
  }

  const Facts& facts_;
  Domain domain_;
  std::vector<Stmt> copies_;
};

}  // namespace

Stmt ExtractPadding(const Stmt& stmt, Facts& facts) {
  const Site nest = BoxOf(stmt);
  if (nest.depth() == 0 || nest.stmt().As<Store>() == nullptr) {
    return MapChildren(stmt, facts,
                       [&](const Stmt& child) { return ExtractPadding(child, facts); });
  }
  // The copy could not see a name that the update binds.
  const auto binds = [](const Expr& expr) { return expr.kind() == ExprKind::kLet; };
  if (AnyExpr(nest.stmt(), binds) || !MatchReduction(nest.stmt()).ok()) return stmt;
  Extractor extractor(nest, facts);
  const Stmt update =
      RewriteExprs(nest.stmt(), [&](const Expr& expr) { return extractor.Extract(expr); });
  return extractor.copies().empty()
             ? stmt
             : MakeSeq({MakeSeq(extractor.copies()), Rebuilt(nest, 0, update)});
}

}  // namespace tensorc
