#include "compiler/analysis/wide_sums.h"

#include <algorithm>

#include "absl/status/statusor.h"
#include "compiler/analysis/access.h"
#include "compiler/analysis/dependence.h"
#include "compiler/analysis/reduction.h"
#include "compiler/analysis/region.h"
#include "compiler/arith/facts.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

bool IsNarrowFloat(DType type) { return type.is_float() && type.bits == 16; }

bool Reads(const Expr& expr, const Buffer& buffer) {
  return AnyExpr(expr, [&](const Expr& part) { return part->buffer == buffer; });
}

// `value` in float32, from the accumulator up and down to the products that are added to it.
Expr Widened(const Expr& value, const Expr& narrow, const Expr& wide, bool is_term) {
  if (Equal(value, narrow)) return wide;
  const ExprKind kind = value.kind();
  const bool holds_accumulator = Reads(value, narrow->buffer);
  if (holds_accumulator && IsRoundedProduct(value)) return Widened(value[0], narrow, wide, is_term);
  if (holds_accumulator && kind == ExprKind::kCast && value[0].type() == kFloat32) {
    return RewriteExprs(value[0], [&](const Expr& part) {
      return part.kind() == ExprKind::kCast && part.type() == kFloat32 && Equal(part[0], narrow)
                 ? wide
                 : part;
    });
  }
  const auto operand = [&](size_t i, bool as_term) {
    return Widened(value[i], narrow, wide, as_term);
  };
  const bool adds = kind == ExprKind::kAdd || kind == ExprKind::kSub;
  if (holds_accumulator || is_term) {
    if (kind == ExprKind::kSelect)
      return MakeSelect(value[0], operand(1, is_term), operand(2, is_term));
    if (kind == ExprKind::kMul) return MakeBinary(kind, operand(0, false), operand(1, false));
  }
  if (holds_accumulator && adds) return MakeBinary(kind, operand(0, true), operand(1, true));
  if (holds_accumulator && kind == ExprKind::kMath && value->fn == MathFn::kFma) {
    return MakeMath(MathFn::kFma, {operand(0, false), operand(1, false), operand(2, false)});
  }
  return IsLiteral(value) ? MakeFloat(kFloat32, value->float_value) : MakeCast(kFloat32, value);
}

bool IsUpdate(const Store& store) {
  return static_cast<bool>(WideUpdate(store, MakeLoad(Buffer({.type = kFloat32}), {})));
}

// Turns `next = S[i] + x; S[i] = next` into one statement.
Stmt WithUpdatesInOnePiece(const Stmt& stmt) {
  if (stmt.As<Seq>() == nullptr) return stmt;
  std::vector<Stmt> stmts = StmtsOf(stmt);
  for (size_t at = 0; at < stmts.size(); ++at) {
    const auto* store = stmts[at].As<Store>();
    if (store == nullptr || !IsNarrowFloat(store->buffer->type) ||
        store->value.kind() != ExprKind::kVar) {
      continue;
    }
    const Var name = store->value;
    const auto binds = [&](const Stmt& s) { return s.As<Bind>() && s.As<Bind>()->var == name; };
    const auto bind = std::find_if(stmts.begin(), stmts.end(), binds);
    const auto uses = [&](const Stmt& s) { return UsesVar(s, name); };
    if (bind == stmts.end() || std::count_if(stmts.begin(), stmts.end(), uses) > 1) continue;
    const Stmt joined =
        MakeStore(store->buffer, store->indices, bind->As<Bind>()->value, stmts[at]->pos);
    const Stmt between = MakeSeq({bind + 1, stmts.begin() + static_cast<ptrdiff_t>(at)});
    if (!IsUpdate(*joined.As<Store>()) || FindSwapHazard(*bind, between, Facts())) continue;
    stmts[at] = joined;
    *bind = MakeSeq({});
  }
  return MakeSeq(stmts);
}

class SumWidener {
 public:
  Stmt Visit(const Stmt& stmt) {
    std::vector<Stmt> stmts;
    Stmt loop = stmt;
    if (stmt.As<For>() != nullptr || stmt.As<While>() != nullptr) {
      for (const Buffer& buffer : BuffersWritten(stmt)) {
        if (!IsNarrowFloat(buffer->type)) continue;
        const std::vector<Access> accesses = AccessesOf(loop, buffer);
        if (Accumulates(loop, accesses)) loop = WithShadow(loop, accesses, stmts);
      }
    }
    stmts.push_back(MapChildren(loop, facts_, [&](const Stmt& child) { return Visit(child); }));
    return MakeSeq(stmts);
  }

 private:
  bool Accumulates(const Stmt& loop, const std::vector<Access>& accesses) const {
    const auto in_update = [](const Access& access) {
      const auto* store = access.stmt.As<Store>();
      return store != nullptr && store->buffer == access.buffer && IsUpdate(*store);
    };
    std::vector<const Access*> updates;
    for (const Access& access : accesses) {
      if (access.allocated_under >= 0 || (!access.is_write && !in_update(access))) return false;
      if (access.is_write && in_update(access)) updates.push_back(&access);
    }
    const auto differs = [](const auto& a, const auto& b) { return Differs(a, b, 1); };
    return std::any_of(updates.begin(), updates.end(), [&](const Access* update) {
      return loop.As<While>() != nullptr || MayOverlap(*update, *update, differs, facts_);
    });
  }

  // A shadow is the unrounded value if it rounds to what the buffer holds. So it needs no copying
  // in or out, which would need the exact set of elements.
  Stmt WithShadow(const Stmt& loop, const std::vector<Access>& accesses,
                  std::vector<Stmt>& allocations) const {
    const Buffer& buffer = accesses[0].buffer;
    const std::vector<Range> region = RegionOf(accesses, facts_);
    BufferNode node{.name = buffer->name + "_unrounded", .type = kFloat32, .needs_zeros = true};
    for (const Range& range : region) node.shape.push_back(range.extent);
    const Buffer shadow(std::move(node));
    allocations.push_back(MakeStmt(Allocate{shadow}));
    return RewriteStmts(loop, [&](const Stmt& stmt) {
      const auto* store = stmt.As<Store>();
      if (store == nullptr || store->buffer != buffer) return stmt;
      std::vector<Expr> place;
      for (size_t i = 0; i < region.size(); ++i) place.push_back(store->indices[i] - region[i].min);
      const Expr kept = MakeLoad(shadow, place);
      Expr value = WideUpdate(*store, kept);
      if (value) {
        const Expr stored = MakeLoad(buffer, store->indices);
        const Expr is_current = Eq(MakeReinterpret(kUInt16, stored),
                                   MakeReinterpret(kUInt16, MakeCast(buffer->type, kept)));
        const Expr old = MakeSelect(is_current, kept, MakeCast(kFloat32, stored));
        value = RewriteExprs(value, [&](const Expr& part) { return part == kept ? old : part; });
      } else {
        value = MakeCast(kFloat32, store->value);
      }
      const Var next = MakeVar("unrounded", kFloat32, VarRole::kValue);
      return MakeSeq({MakeStmt(Bind{next, value}, stmt->pos),
                      MakeStore(buffer, store->indices, MakeCast(buffer->type, next), stmt->pos),
                      MakeStore(shadow, place, next, stmt->pos)});
    });
  }

  Facts facts_;
};

}  // namespace

Expr WideUpdate(const Store& update, const Expr& wide) {
  if (!IsNarrowFloat(update.buffer->type) || !Reads(update.value, update.buffer)) return {};
  const Expr value = Widened(update.value, MakeLoad(update.buffer, update.indices), wide, false);
  if (Reads(value, update.buffer)) return {};
  const absl::StatusOr<Reduction> reduction =
      MatchReduction(MakeStore(wide->buffer, wide->operands, value));
  const bool rounds = reduction.ok() && (reduction->reducer == Reducer::kSum ||
                                         reduction->reducer == Reducer::kProduct);
  return rounds ? value : Expr();
}

Func WidenNarrowSums(const Func& func) {
  const auto stores_narrow = [](const Stmt& stmt) {
    return stmt.As<Store>() != nullptr && IsNarrowFloat(stmt.As<Store>()->buffer->type);
  };
  if (!AnyStmt(func.body, stores_narrow)) return func;
  return func.WithBody(SumWidener().Visit(RewriteStmts(func.body, WithUpdatesInOnePiece)));
}

}  // namespace tensorc
