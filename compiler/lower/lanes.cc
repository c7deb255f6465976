#include "compiler/lower/lanes.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "compiler/arith/inequality.h"
#include "compiler/arith/linear.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/lower/plan_memory.h"

namespace tensorc {
namespace {

// Down an `elif` chain a mask grows with each branch, so past this it gets a name.
constexpr int kLargestRepeatedMask = 128;

bool IsVector(const Expr& expr) { return expr.type().is_vector(); }

// The narrow integer that `expr` widens to int32, or null.
Expr NarrowOperand(const Expr& expr) {
  const bool widens = expr.kind() == ExprKind::kCast && expr[0].type().is_integer();
  return widens && (expr[0].type().bits == 8 || expr[0].type() == kInt16) ? expr[0] : Expr();
}

// A load whose lanes share a few neighbouring elements, as `X[i // 2]` does, as one load of those
// and a shuffle; otherwise null.
Expr AsShuffledLoad(const Expr& load, const Var& lane, int lanes) {
  LinearForm base = Linearize(load[0]);
  LinearForm moving;
  std::erase_if(base.terms, [&](const Term& term) {
    if (UsesVar(term.atom, lane)) moving.terms.push_back(term);
    return UsesVar(term.atom, lane);
  });
  const Expr offset = moving.ToExpr();
  if (base.overflowed || !offset->is_index || VarsOf(offset) != std::vector{lane}) return {};
  std::vector<int> order;
  for (int i = 0; i < lanes; ++i) {
    const int64_t value = AsInt(Simplify(Substitute(offset, {{lane, Index(i)}}))).value_or(-1);
    if (value < 0 || value >= lanes) return {};
    order.push_back(static_cast<int>(value));
  }
  const auto [lowest, highest] = std::minmax_element(order.begin(), order.end());
  const int count = *highest + 1;
  if (*lowest != 0 || count < 2) return {};
  const auto width = static_cast<int>(std::bit_floor<unsigned>(count));
  const auto part = [&](int start) {
    return WithOperands(load, {MakeRamp((base + start).ToExpr(), Index(1), width)});
  };
  if (width == count) return MakeShuffle({part(0)}, order);
  // The second part ends with the last element.
  for (int& place : order) place += place < width ? 0 : 2 * width - count;
  return MakeShuffle({part(0), part(count - width)}, order);
}

}  // namespace

Widener::Widener(Var lane, int lanes, Facts& facts, BufferSet& in_registers)
    : lane_(std::move(lane)),
      lanes_(lanes),
      facts_(facts),
      scope_(facts),
      in_registers_(in_registers) {
  facts_.AddLoop(lane_, Index(0), Index(lanes));
  widened_[lane_] = MakeRamp(Index(0), Index(1), lanes);
}

Expr Widener::Spread(const Expr& value) const {
  return IsVector(value) ? value : MakeBroadcast(value, lanes_);
}

Expr Widener::WidenFully(const Expr& expr) { return Spread(Widen(expr)); }

Widener::Mask Widener::Narrowed(const Expr& condition, const Expr& lanes) const {
  Mask mask{mask_.lanes ? MakeBinary(ExprKind::kAnd, mask_.lanes, lanes) : lanes,
            mask_.lanes ? mask_.any : True()};
  for (const Expr& term : Conjuncts(condition)) {
    const Expr first_lane = Substitute(term, {{lane_, Index(0)}});
    const bool is_prefix =
        term->is_index && (first_lane == term || UpperBoundFrom(term, lane_)) &&
        !AnyExpr(first_lane, [&](const Expr& part) { return widened_.contains(part); });
    const bool is_simple = is_prefix && mask.any && mask.any->size <= kLargestRepeatedMask;
    mask.any = is_simple ? And(mask.any, first_lane) : Expr();
  }
  return mask;
}

Expr Widener::WidenUnder(const Mask& mask, const Expr& expr) {
  if (mask.lanes->size > kLargestRepeatedMask && (expr->reads_memory || expr->has_effect)) {
    const Var name = MakeVar("mask", mask.lanes.type(), VarRole::kValue);
    return MakeLet(name, mask.lanes, WidenUnder({name, mask.any}, expr));
  }
  const Mask outer = std::exchange(mask_, mask);
  Expr result = Widen(expr);
  mask_ = outer;
  return result;
}

Stmt Widener::WidenUnder(const Mask& mask, const Stmt& stmt) {
  if (mask.lanes->size > kLargestRepeatedMask && stmt) {
    const Var name = MakeVar("mask", mask.lanes.type(), VarRole::kValue);
    return MakeSeq({MakeStmt(Bind{name, mask.lanes}), WidenUnder({name, mask.any}, stmt)});
  }
  const Mask outer = std::exchange(mask_, mask);
  Stmt result = stmt ? Widen(stmt) : stmt;
  mask_ = outer;
  return result;
}

Var Widener::Define(const Var& var, const Expr& value) {
  if (!IsVector(value)) return var;
  return widened_[var] = MakeVar(var->text, value.type(), VarRole::kValue, var->pos);
}

// Null unless the index moves by the same step from each lane to the next.
Expr Widener::AsRamp(const Expr& index) {
  if (!UsesVar(index, lane_)) return {};
  const auto step = StrideOf(index, lane_);
  if (!step) return {};
  const Expr base = Widen(facts_.Simplify(Substitute(index, {{lane_, Index(0)}})));
  const Expr stride = Widen(*step);
  if (IsVector(base) || IsVector(stride)) return {};
  return IsInt(stride, 0) ? base : MakeRamp(base, stride, lanes_);
}

Expr Widener::WidenLoad(const Expr& load) {
  const Expr index = Widen(load[0]);
  if (!mask_.lanes || IsAlwaysInside(load->buffer, load[0], facts_)) {
    const auto varies = [&](const Expr& part) { return part != lane_ && widened_.contains(part); };
    const bool gathers = IsVector(index) && index.kind() != ExprKind::kRamp;
    const Expr shuffled =
        gathers && !AnyExpr(load[0], varies) ? AsShuffledLoad(load, lane_, lanes_) : Expr();
    return shuffled ? shuffled : WithOperands(load, {index});
  }
  if (!IsVector(index)) {
    return Select(mask_.any ? facts_.Simplify(mask_.any) : MakeAnyLane(mask_.lanes),
                  WithOperands(load, {index}), Constant(load.type(), 0));
  }
  return MakeMaskedLoad(load->buffer, Spread(index), mask_.lanes);
}

Expr Widener::WidenChoice(const Expr& condition, const Expr& a, const Expr& b) {
  const Expr lanes = Widen(condition);
  if (!IsVector(lanes)) {
    const Expr taken = Widen(a);
    const Expr other = Widen(b);
    if (!IsVector(taken) && !IsVector(other)) return MakeSelect(lanes, taken, other);
    return MakeSelect(lanes, Spread(taken), Spread(other));
  }
  // Masks repeat the condition, so one that costs more than a comparison is computed once.
  const Expr name = lanes->is_index ? lanes : MakeVar("taken", lanes.type(), VarRole::kValue);
  const Expr taken = WidenUnder(Narrowed(condition, name), a);
  const Expr other = WidenUnder(Narrowed(Not(condition), Not(name)), b);
  const Expr choice = MakeSelect(name, Spread(taken), Spread(other));
  return name == lanes ? choice : MakeLet(name, lanes, choice);
}

Expr Widener::WidenLet(const Expr& let) {
  const Expr value = Widen(let[1]);
  const Var var = Define(let[0], value);
  return MakeLet(var, value, Widen(let[2]));
}

Expr Widener::WidenCheck(const Expr& check) {
  Expr index = Widen(check[0]);
  Expr extent = Widen(check[1]);
  if (mask_.lanes) {
    index = MakeSelect(mask_.lanes, Spread(index), Spread(Index(0)));
    extent = MakeSelect(mask_.lanes, Spread(extent), Spread(Index(1)));
  }
  if (!IsVector(index) && !IsVector(extent)) return WithOperands(check, {index, extent});
  return WithOperands(check, {Spread(index), Spread(extent)});
}

Expr Widener::Widen(const Expr& expr) {
  switch (expr.kind()) {
    case ExprKind::kVar: {
      const auto found = widened_.find(expr);
      return found == widened_.end() ? expr : found->second;
    }
    case ExprKind::kLoad:
      return WidenLoad(expr);
    case ExprKind::kSelect:
      return WidenChoice(expr[0], expr[1], expr[2]);
    case ExprKind::kLet:
      return WidenLet(expr);
    case ExprKind::kCheckedIndex:
      return WidenCheck(expr);
    case ExprKind::kAnd:
    case ExprKind::kOr:
      if (!expr[1]->reads_memory && !expr[1]->has_effect) break;
      return expr.kind() == ExprKind::kAnd ? WidenChoice(expr[0], expr[1], False())
                                           : WidenChoice(expr[0], True(), expr[1]);
    case ExprKind::kAdd:
    case ExprKind::kSub:
    case ExprKind::kMul:
      if (expr.type() != kIndex || expr->size > 400) break;
      if (Expr ramp = AsRamp(expr)) return ramp;
      break;
    default:
      break;
  }
  std::vector<Expr> operands;
  for (const Expr& operand : expr->operands) operands.push_back(Widen(operand));
  if (std::any_of(operands.begin(), operands.end(), IsVector)) {
    for (Expr& operand : operands) operand = Spread(operand);
  }
  return WithOperands(expr, std::move(operands));
}

Stmt Widener::WidenStore(const Store& store) {
  const Expr value = Widen(store.value);
  const Expr index = Widen(store.indices[0]);
  if (!mask_.lanes && !IsVector(index) && !IsVector(value))
    return MakeStore(store.buffer, {index}, value);
  if (mask_.lanes && index.kind() == ExprKind::kRamp && IsInt(index[1], 1) &&
      in_registers_.contains(store.buffer) &&
      IsAlwaysInside(store.buffer, store.indices[0], facts_)) {
    return MakeStore(store.buffer, {index},
                     MakeSelect(mask_.lanes, Spread(value), MakeLoad(store.buffer, {index})));
  }
  return MakeStmt(Store{store.buffer, {Spread(index)}, Spread(value), mask_.lanes});
}

Stmt Widener::WidenBranch(const If& branch) {
  const Expr lanes = Widen(branch.condition);
  if (!IsVector(lanes)) {
    return MakeIf(lanes, Widen(branch.then_body),
                  branch.else_body ? Widen(branch.else_body) : Stmt());
  }
  // The body may change what the condition reads.
  const Expr name = lanes->is_index ? lanes : MakeVar("taken", lanes.type(), VarRole::kValue);
  return MakeSeq({name == lanes ? Stmt() : MakeStmt(Bind{name, lanes}),
                  WidenUnder(Narrowed(branch.condition, name), branch.then_body),
                  WidenUnder(Narrowed(Not(branch.condition), Not(name)), branch.else_body)});
}

// The operand at every lane and every step of `loop`, steps varying fastest.
Expr Widener::WidenInPairs(const Expr& operand, const For& loop) {
  const int steps = static_cast<int>(loop.extent->int_value);
  if (AnyExpr(operand,
              [&](const Expr& part) { return part != lane_ && widened_.contains(part); })) {
    return {};
  }
  if (!UsesVar(operand, lane_)) {
    std::vector<int> repeated(static_cast<size_t>(lanes_) * steps);
    for (size_t i = 0; i < repeated.size(); ++i) repeated[i] = static_cast<int>(i) % steps;
    const Expr once = Widener(loop.var, steps, facts_, in_registers_).WidenFully(operand);
    return MakeShuffle({once}, std::move(repeated));
  }
  const Var both = IndexVar("pair");
  Widener wide(both, lanes_ * steps, facts_, in_registers_);
  const Expr count = loop.extent;
  return wide.WidenFully(facts_.Simplify(
      Substitute(operand, {{lane_, FloorDiv(both, count)}, {loop.var, FloorMod(both, count)}})));
}

// Null unless the loop adds 32 bits' worth of products of narrow integers to an int32.
Stmt Widener::AsDotProduct(const For& loop) {
  const auto* store = loop.body.As<Store>();
  if (mask_.lanes || store == nullptr || store->value.type() != kInt32 ||
      store->value.kind() != ExprKind::kAdd || store->value->has_effect ||
      UsesVar(store->indices[0], loop.var)) {
    return {};
  }
  const Expr sum = MakeLoad(store->buffer, store->indices);
  const int side = Equal(store->value[0], sum) ? 0 : 1;
  const Expr& product = store->value[1 - side];
  if (!Equal(store->value[side], sum) || product.kind() != ExprKind::kMul ||
      AnyExpr(product, [&](const Expr& part) { return part->buffer == store->buffer; })) {
    return {};
  }
  Expr a = NarrowOperand(product[0]);
  Expr b = NarrowOperand(product[1]);
  if (!a || !b) return {};
  for (Expr* factor : {&a, &b}) {
    if (IsInt(loop.extent, 2) && factor->type().bits == 8) *factor = MakeCast(kInt16, *factor);
  }
  if (a.type().bits != b.type().bits || !IsInt(loop.extent, 32 / a.type().bits)) return {};
  const Expr wide_a = WidenInPairs(a, loop);
  const Expr wide_b = WidenInPairs(b, loop);
  if (!wide_a || !wide_b) return {};
  return MakeStore(store->buffer, {WidenFully(store->indices[0])},
                   MakeDotAccumulate(wide_a, wide_b, WidenFully(sum)));
}

Expr Widener::InAnyLane(const Expr& condition) {
  const Expr lanes = Widen(condition);
  return MakeAnyLane(mask_.lanes ? MakeBinary(ExprKind::kAnd, mask_.lanes, Spread(lanes)) : lanes);
}

// A lane that has left changes nothing more, so its condition goes on failing.
Stmt Widener::WidenWhile(const While& loop) {
  const Expr goes_on = InAnyLane(loop.condition);
  return MakeStmt(While{goes_on, WidenBranch({loop.condition, loop.body})});
}

Stmt Widener::WidenInnerLoop(const For& loop) {
  if (Stmt dot = AsDotProduct(loop)) return dot;
  std::vector<Stmt> stmts;
  Expr extent = Widen(loop.extent);
  const FactScope scope(facts_);
  Stmt body = loop.body;
  if (IsVector(extent)) {
    // Each lane has its own, and all go on until the longest ends.
    const Var own = MakeVar("extent", kIndex, VarRole::kValue);
    if (mask_.lanes) extent = MakeSelect(mask_.lanes, extent, Spread(Index(0)));
    stmts.push_back(MakeStmt(Bind{Define(own, extent), extent}));
    extent = widened_.at(own);
    for (int count = lanes_, half; count > 1; count = half) {
      half = (count + 1) / 2;
      const Var lanes = MakeVar("extents", extent.type(), VarRole::kValue);
      stmts.push_back(MakeStmt(Bind{lanes, extent}));
      extent = MakeBinary(ExprKind::kMax, LaneRange(lanes, 0, half),
                          LaneRange(lanes, count - half, half));
    }
    body = MakeIf(Lt(loop.var, own), body);
  } else {
    facts_.AddLoop(loop.var, loop.min, loop.extent);
  }
  const Expr goes_on = ConditionToGoOn(loop);
  const Expr any = goes_on ? InAnyLane(goes_on) : True();
  stmts.push_back(MakeFor(loop.var, extent, MakeIf(any, Widen(body))));
  return MakeSeq(stmts);
}

Expr LaneRange(const Expr& vector, int first, int count) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), first);
  return MakeShuffle({vector}, std::move(order));
}

Stmt Widener::Widen(const Stmt& stmt) {
  if (const auto* store = stmt.As<Store>()) return WidenStore(*store);
  if (const auto* branch = stmt.As<If>()) return WidenBranch(*branch);
  if (const auto* loop = stmt.As<For>()) return WidenInnerLoop(*loop);
  if (const auto* loop = stmt.As<While>()) return WidenWhile(*loop);
  if (const auto* bind = stmt.As<Bind>()) {
    const Expr value = Widen(bind->value);
    return MakeStmt(Bind{Define(bind->var, value), value});
  }
  if (const auto* prefetch = stmt.As<Prefetch>()) {
    const Expr index = Widen(prefetch->indices[0]);
    if (index->reads_memory || index->has_effect) return MakeSeq({});
    return MakeStmt(
        Prefetch{prefetch->buffer, {IsVector(index) ? MakeShuffle({index}, {0}) : index}});
  }
  const auto* allocate = stmt.As<Allocate>();
  if (allocate != nullptr && IsSmallTemporary(allocate->buffer))
    in_registers_.insert(allocate->buffer);
  return MapChildren(stmt, [&](const Stmt& child) { return Widen(child); });
}

}  // namespace tensorc
