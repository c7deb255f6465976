#include "compiler/schedule/storage/pack.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/analysis/bounds.h"
#include "compiler/analysis/dependence.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/block_info.h"
#include "compiler/schedule/edit/nest.h"
#include "compiler/schedule/edit/tile_nest.h"

namespace tensorc {
namespace {

bool Writes(const Stmt& stmt, const Buffer& buffer) {
  const std::vector<Buffer> written = BuffersWritten(stmt);
  return std::find(written.begin(), written.end(), buffer) != written.end();
}

bool WidensInteger(const Expr& expr) {
  return expr.kind() == ExprKind::kCast && expr.type().is_integer() &&
         expr[0].type().is_integer() && expr.type().bits > expr[0].type().bits;
}

absl::StatusOr<Expr> NthLoad(const Stmt& body, const Buffer& buffer, int64_t occurrence) {
  std::vector<Expr> loads;
  ForEachExpr(body, [&](const Expr& expr) {
    const auto is_same = [&](const Expr& other) { return Equal(expr, other); };
    if (expr.kind() == ExprKind::kLoad && expr->buffer == buffer &&
        std::none_of(loads.begin(), loads.end(), is_same)) {
      loads.push_back(expr);
    }
  });
  if (occurrence < 0 || occurrence >= std::ssize(loads)) {
    return Refuse("its body has ", loads.size(), " distinct loads of '", buffer->name, "'");
  }
  return loads[occurrence];
}

// The largest expression around `load` that is a function of it and of its indices alone.
Expr OperandAround(const Stmt& body, const Expr& load) {
  const std::vector<Var> vars = VarsOf(load);
  const auto is_foreign = [&](const Expr& part) {
    if (part.kind() == ExprKind::kVar) {
      return part->role == VarRole::kValue ||
             (part->role == VarRole::kIndex &&
              std::find(vars.begin(), vars.end(), part) == vars.end());
    }
    return (part->buffer && !Equal(part, load)) || (part->reads_memory && WidensInteger(part));
  };
  Expr operand;
  AnyExpr(body, [&](const Expr& expr) {
    if (expr->reads_memory && !expr->has_effect && !AnyExpr(expr, is_foreign)) operand = expr;
    return static_cast<bool>(operand);
  });
  return operand;
}

// The loops from `depth` inwards that `operand` depends on. `varying` gets all that is defined
// there.
absl::StatusOr<std::vector<const For*>> LoopsOfOperand(const Site& site, size_t depth,
                                                       const Expr& operand, VarSet& varying) {
  std::vector<const For*> used;
  for (size_t i = depth; i < site.depth(); ++i) {
    const auto* loop = site.path[i].As<For>();
    if (loop == nullptr) continue;
    if (UsesVar(operand, loop->var)) {
      if (!IsInt(loop->min, 0) || !loop->extent->is_index || UsesAnyVar(loop->extent, varying)) {
        return Refuse("loop '", loop->var->text,
                      "' does not run from 0 over a range that is the same throughout");
      }
      used.push_back(loop);
    }
    varying.insert(loop->var);
  }
  for (const For* loop : used) varying.erase(loop->var);
  ForEachStmt(site.path[depth], [&](const Stmt& stmt) {
    if (const auto* bind = stmt.As<Bind>()) varying.insert(bind->var);
    const auto* inner = stmt.As<For>();
    if (inner != nullptr && std::find(used.begin(), used.end(), inner) == used.end()) {
      varying.insert(inner->var);
    }
    if (const auto* block = stmt.As<Block>()) {
      for (const Axis& axis : block->axes) varying.insert(axis.var);
    }
  });
  if (UsesAnyVar(operand, varying)) return Refuse("the operand depends on more than loops");
  return used;
}

}  // namespace

absl::StatusOr<Outcome> Pack(const Func& func, int64_t block, const Value& buffer, const Var& loop,
                             int64_t occurrence, const std::string& dtype) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, block));
  TC_ASSIGN_OR_RETURN(const Site place, FindLoop(func, loop));
  if (!place.Holds(site) || place.depth() < site.ScopeDepth()) {
    return Refuse("loop '", loop->text, "' is not one of its loops");
  }
  TC_ASSIGN_OR_RETURN(const Buffer source, ReadBuffer(site.stmt(), buffer));
  if (Writes(place.stmt(), source) || AnyStmt(place.stmt(), [&](const Stmt& stmt) {
        return stmt.As<Allocate>() != nullptr && stmt.As<Allocate>()->buffer == source;
      })) {
    return Refuse("'", source->name, "' is written within loop '", loop->text, "'");
  }
  Block reader = site.block();
  TC_ASSIGN_OR_RETURN(const Expr load, NthLoad(reader.body, source, occurrence));
  Expr operand = OperandAround(reader.body, load);
  if (operand && operand.type() != source->type && dtype == TypeName(source->type) &&
      !StoredType(operand.type(), dtype).ok()) {
    operand = load;
  }
  // Several fields of one element are not stored apart either.
  const bool holds_fields =
      operand && dtype == TypeName(source->type) && AnyExpr(reader.body, [&](const Expr& shift) {
        return shift.kind() == ExprKind::kShiftRight && !AsInt(shift[1]) &&
               AnyExpr(shift[0], [&](const Expr& part) { return part == load; });
      });
  if (holds_fields) operand = load;
  if (!operand) return Refuse("the indices of '", source->name, "' depend on data");
  TC_ASSIGN_OR_RETURN(const DType type, StoredType(operand.type(), dtype));

  Expr value = Substitute(operand, AxisValues(reader));
  if (holds_fields) value = FactsAt(site).Simplify(value);
  VarSet varying;
  TC_ASSIGN_OR_RETURN(const auto used, LoopsOfOperand(site, place.depth(), value, varying));
  std::vector<For> copies;
  for (const For* original : used)
    copies.push_back({original->var, original->min, original->extent});
  std::vector<const For*> loops;
  for (const For& copy : copies) loops.push_back(&copy);
  std::vector<Expr> guards = Conjuncts(reader.predicate);
  const auto is_loop = [](const Expr& part) {
    return part.kind() == ExprKind::kVar && part->role == VarRole::kIndex;
  };
  // A term on sizes alone would keep a constant operand from being packed ahead of time.
  std::erase_if(guards, [&](const Expr& term) {
    return !term->is_index || UsesAnyVar(term, varying) || !AnyExpr(term, is_loop);
  });

  const Element packed = ElementPerIteration(source->name + "_packed", type, Scope::kGlobal, loops);
  const auto copy_of = [&](const Expr& element) {
    return InsideFreshLoops(
        loops, BlockOverLoops(UnusedBlockName(func, packed.buffer->name),
                              LoopsAbove(site, place.depth()), loops, {}, AllOf(guards),
                              MakeStore(packed.buffer, packed.indices, CastTo(type, element))));
  };
  Stmt nest = copy_of(value);
  // The copy also runs where the block would not have, so the source program's proof is not enough.
  const Facts facts = FactsAt(func.body, place.stmt());
  const auto is_inside = [&](const Access& access) { return IsInsideItsBuffer(access, facts); };
  if (!std::ranges::all_of(ReadsOf(nest, source), is_inside)) {
    nest = copy_of(WithLoadsKeptInside(value, facts));
  }

  std::vector<Expr> indices;
  for (const For* inner : loops) {
    const auto is_bound = [&](const Axis& axis) { return axis.value == inner->var; };
    if (std::none_of(reader.axes.begin(), reader.axes.end(), is_bound)) {
      reader.axes.push_back({IndexVar("v_" + inner->var->text), AxisKind::kOpaque, inner->min,
                             inner->extent, inner->var});
    }
    indices.push_back(std::find_if(reader.axes.begin(), reader.axes.end(), is_bound)->var);
  }
  const Expr stored = MakeLoad(packed.buffer, std::move(indices));
  const Expr read = CastTo(operand.type(), stored);
  reader.body = RewriteExprs(reader.body, [&](const Expr& expr) {
    if (WidensInteger(expr) && expr[0] == read) return CastTo(expr.type(), stored);
    return Equal(expr, operand) ? read : expr;
  });
  const Func reading = Replace(func, site, MakeStmt(std::move(reader), site.stmt()->pos));
  TC_ASSIGN_OR_RETURN(const Site moved, FindLoop(reading, loop));
  return Outcome{
      Replace(reading, moved, MakeSeq({MakeStmt(Allocate{packed.buffer}), nest, moved.stmt()})),
      {},
      {ChildBlocks({{MakeStmt(Seq{{nest}})}}).front().block().id}};
}

}  // namespace tensorc
