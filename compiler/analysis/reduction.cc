#include "compiler/analysis/reduction.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "compiler/analysis/access.h"
#include "compiler/arith/facts.h"
#include "compiler/base/error.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/scalar.h"

namespace tensorc {
namespace {

// Inlining bindings can double an expression at each step.
constexpr int32_t kMaxInlinedSize = 1 << 11;

struct Operator {
  ExprKind kind;
  Reducer reducer;
};

constexpr Operator kOperators[] = {
    {ExprKind::kAdd, Reducer::kSum},       {ExprKind::kMul, Reducer::kProduct},
    {ExprKind::kMin, Reducer::kMin},       {ExprKind::kMax, Reducer::kMax},
    {ExprKind::kAnd, Reducer::kAnd},       {ExprKind::kOr, Reducer::kOr},
    {ExprKind::kBitAnd, Reducer::kBitAnd}, {ExprKind::kBitOr, Reducer::kBitOr},
    {ExprKind::kBitXor, Reducer::kBitXor}};

absl::Status NoReduction(absl::string_view why) { return Error(kScheduleError, why); }

bool Reads(const Expr& expr, const Buffer& buffer) {
  return expr->reads_memory && AnyExpr(expr, [&](const Expr& e) { return e->buffer == buffer; });
}

Expr ExtremeOf(DType type, bool highest) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (type.is_float()) return MakeFloat(type, highest ? kInfinity : -kInfinity);
  if (!type.is_signed()) return MakeInt(type, highest ? -1 : 0);
  const uint64_t sign_bit = uint64_t{1} << (type.bits - 1);
  return MakeInt(type, static_cast<int64_t>(highest ? sign_bit - 1 : sign_bit));
}

Expr IdentityOf(Reducer reducer, DType type) {
  switch (reducer) {
    case Reducer::kMin:
    case Reducer::kMax:
      return ExtremeOf(type, reducer == Reducer::kMin);
    case Reducer::kProduct:
    case Reducer::kAnd:
      return Constant(type, 1);
    case Reducer::kBitAnd:
      return MakeInt(type, -1);
    default:
      // Adding 0.0 would turn -0.0 into 0.0.
      return type.is_float() ? MakeFloat(type, -0.0) : MakeInt(type, 0);
  }
}

// The stores with every binding inlined, so that each value reads memory as it was before them all.
absl::StatusOr<std::vector<Store>> ParallelStores(const Stmt& body) {
  VarMap values;
  std::vector<Store> stores;
  for (const Stmt& stmt : StmtsOf(body)) {
    const auto* branch = stmt.As<If>();
    if (const auto* bind = stmt.As<Bind>(); bind != nullptr && stores.empty()) {
      const Expr value = Substitute(bind->value, values);
      if (value->size > kMaxInlinedSize + bind->value->size)
        return NoReduction("its bindings are too large");
      values[bind->var] = value;
    } else if (const auto* store = stmt.As<Store>()) {
      for (const Store& earlier : stores) {
        if (store->buffer == earlier.buffer || Reads(store->value, earlier.buffer)) {
          return NoReduction("a store uses a buffer that an earlier store changed");
        }
      }
      stores.push_back(*Substitute(stmt, values).As<Store>());
    } else if (branch != nullptr && !branch->else_body && stores.empty()) {
      TC_ASSIGN_OR_RETURN(stores, ParallelStores(Substitute(branch->then_body, values)));
      for (Store& each : stores) {
        each.value = MakeSelect(Substitute(branch->condition, values), each.value,
                                MakeLoad(each.buffer, each.indices));
      }
    } else {
      return NoReduction("it is not bindings followed by stores");
    }
  }
  return stores;
}

// The chain of `kind` with `accumulator` taken out; null if that is not one of its operands.
Expr WithoutOperand(const Expr& chain, ExprKind kind, const Expr& accumulator) {
  const bool subtracts = kind == ExprKind::kAdd && chain.kind() == ExprKind::kSub;
  if (chain.kind() != kind && !subtracts) return {};
  if (Equal(chain[0], accumulator))
    return subtracts ? MakeUnary(ExprKind::kNeg, chain[1]) : chain[1];
  if (const Expr rest = WithoutOperand(chain[0], kind, accumulator)) {
    return WithOperands(chain, {rest, chain[1]});
  }
  if (subtracts) return {};
  if (Equal(chain[1], accumulator)) return chain[0];
  const Expr rest = WithoutOperand(chain[1], kind, accumulator);
  return rest ? WithOperands(chain, {chain[0], rest}) : rest;
}

void AddTarget(const Store& store, const Expr& input, Reduction& reduction) {
  reduction.targets.push_back({store.buffer, store.indices});
  reduction.inputs.push_back(input);
  reduction.left.push_back(MakeVar("a", store.buffer->type, VarRole::kValue));
  reduction.right.push_back(MakeVar("b", store.buffer->type, VarRole::kValue));
}

std::optional<Reduction> MatchOperator(const Store& store) {
  const Expr accumulator = MakeLoad(store.buffer, store.indices);
  Expr value = IsRoundedProduct(store.value) ? store.value[0] : store.value;
  const bool is_fused = value.kind() == ExprKind::kMath && value->fn == MathFn::kFma;
  if (is_fused) {
    value = MakeBinary(ExprKind::kAdd, value[2], MakeBinary(ExprKind::kMul, value[0], value[1]));
  }
  for (const auto& [kind, reducer] : kOperators) {
    const Expr input = WithoutOperand(value, kind, accumulator);
    const bool is_lazy = kind == ExprKind::kAnd || kind == ExprKind::kOr;
    if (!input || (is_lazy && input->has_effect)) continue;
    Reduction reduction{.reducer = reducer, .is_fused = is_fused};
    AddTarget(store, input, reduction);
    reduction.combined = {MakeBinary(kind, reduction.left[0], reduction.right[0])};
    reduction.identity = {IdentityOf(reducer, store.buffer->type)};
    return reduction;
  }
  return std::nullopt;
}

// select(c, old + x, old) is old + select(c, x, what changes nothing).
std::optional<Reduction> MatchConditional(const Store& store) {
  const Expr& value = store.value;
  if (value.kind() != ExprKind::kSelect) return MatchOperator(store);
  const Expr old = MakeLoad(store.buffer, store.indices);
  const bool updates_if_true = Equal(value[2], old);
  if (!updates_if_true && !Equal(value[1], old)) return std::nullopt;
  std::optional<Reduction> reduction =
      MatchConditional({store.buffer, store.indices, value[updates_if_true ? 1 : 2]});
  if (!reduction) return std::nullopt;
  Expr& input = reduction->inputs[0];
  const Expr& nothing = reduction->identity[0];
  input =
      updates_if_true ? MakeSelect(value[0], input, nothing) : MakeSelect(value[0], nothing, input);
  return reduction;
}

// The x of select(c, old, x), select(c, x, old), min(old, x) and the like; otherwise null.
Expr Challenger(const Store& store) {
  const Expr& value = store.value;
  const bool selects = value.kind() == ExprKind::kSelect;
  if (!selects && value.kind() != ExprKind::kMin && value.kind() != ExprKind::kMax) return {};
  const Expr& a = value[selects ? 1 : 0];
  const Expr& b = value[selects ? 2 : 1];
  const Expr old = MakeLoad(store.buffer, store.indices);
  if (Equal(a, old)) return b;
  return Equal(b, old) ? a : Expr();
}

// `expr` over the reduction's variables; null unless it only compares like with like and chooses.
Expr Abstracted(const Expr& expr, const Reduction& r) {
  for (size_t i = 0; i < r.targets.size(); ++i) {
    if (Equal(expr, r.inputs[i])) return r.right[i];
    if (Equal(expr, MakeLoad(r.targets[i].buffer, r.targets[i].indices))) return r.left[i];
  }
  const ExprKind kind = expr.kind();
  // A narrow position is widened to be compared with the loop's variable.
  if (expr.type() == kIndex && r.inputs[1].kind() == ExprKind::kCast) {
    if (Equal(expr, r.inputs[1][0])) return r.right[1];
    if (kind == ExprKind::kCast && Abstracted(expr[0], r) == r.left[1]) return r.left[1];
  }
  const bool compares = IsComparison(kind) || kind == ExprKind::kMin || kind == ExprKind::kMax;
  if (!compares && kind != ExprKind::kSelect && kind != ExprKind::kAnd && kind != ExprKind::kOr &&
      kind != ExprKind::kNot) {
    return {};
  }
  std::vector<Expr> operands;
  for (const Expr& operand : expr->operands) {
    operands.push_back(Abstracted(operand, r));
    if (!operands.back()) return {};
  }
  const auto are_pair = [&](int i) {
    return (operands[0] == r.left[i] && operands[1] == r.right[i]) ||
           (operands[0] == r.right[i] && operands[1] == r.left[i]);
  };
  if (compares && !are_pair(0) && !are_pair(1)) return {};
  return WithOperands(expr, std::move(operands));
}

// Only the order of the operands matters, so trying each order tells what the update does.
std::optional<Reduction> MatchArgExtreme(const Store& best, const Store& position) {
  if (!Challenger(best) || !Challenger(position)) return std::nullopt;
  Reduction r;
  AddTarget(best, Challenger(best), r);
  AddTarget(position, Challenger(position), r);
  r.combined = {Abstracted(best.value, r), Abstracted(position.value, r)};
  if (!r.combined[0] || !r.combined[1]) return std::nullopt;
  // Whether the old pair, at position 1, stays. Nothing if the two parts disagree.
  const auto stays = [&](double value, double place, double old = 1) -> std::optional<bool> {
    const auto literal = [&](int i, double number) {
      const DType type = r.left[i].type();
      return MakeLiteral(type, Convert(Scalar{.f = number}, kFloat64, type));
    };
    const VarMap values = {{r.left[0], literal(0, old)},
                           {r.right[0], literal(0, value)},
                           {r.left[1], literal(1, 1)},
                           {r.right[1], literal(1, place)}};
    const auto keeps = [&](int i) {
      return Equal(Simplify(Substitute(r.combined[i], values)), values.at(r.left[i]));
    };
    const bool ties = value == old || (std::isnan(value) && std::isnan(old));
    if (!ties && keeps(0) != keeps(1)) return std::nullopt;
    return keeps(1);
  };
  // A NaN compares with nothing, so the order matters unless one that comes in is passed over, and
  // one that is there from the start is treated alike by all that follows.
  if (r.left[0].type().is_float()) {
    constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
    const std::optional<bool> holds_on = stays(1, 0, kNan);
    for (const double place : {0, 1, 2}) {
      if (stays(kNan, place) != true || stays(kNan, place, kNan) != true) return std::nullopt;
    }
    if (!holds_on || stays(1, 2, kNan) != holds_on) return std::nullopt;
  }
  const std::optional<bool> beats_lower = stays(0, 0);
  if (!beats_lower || stays(0, 2) != beats_lower || stays(2, 0) != !*beats_lower ||
      stays(2, 2) != !*beats_lower) {
    return std::nullopt;
  }
  r.reducer = *beats_lower ? Reducer::kArgMax : Reducer::kArgMin;
  r.commutes = stays(1, 0) != stays(1, 2);
  return r;
}

}  // namespace

absl::StatusOr<Reduction> MatchReduction(const Stmt& body) {
  if (CallsOrReturns(body)) return NoReduction("it calls the host or returns");
  TC_ASSIGN_OR_RETURN(const std::vector<Store> stores, ParallelStores(body));
  std::optional<Reduction> reduction;
  // A branch may be what keeps its store inside the buffer, so it is no selection.
  const bool branches = AnyStmt(body, [](const Stmt& stmt) { return stmt.As<If>() != nullptr; });
  if (stores.size() == 1 && !branches) reduction = MatchConditional(stores[0]);
  if (stores.size() == 2) reduction = MatchArgExtreme(stores[0], stores[1]);
  if (stores.size() == 2 && !reduction) reduction = MatchArgExtreme(stores[1], stores[0]);
  if (!reduction) {
    return NoReduction(
        "only +, *, min, max, the logical and bitwise operators, and an argmin or argmax that "
        "passes over NaN may be reordered");
  }
  std::vector<Expr> parts = reduction->inputs;
  for (const Element& target : reduction->targets) {
    parts.insert(parts.end(), target.indices.begin(), target.indices.end());
  }
  for (const Element& target : reduction->targets) {
    const auto reads_target = [&](const Expr& part) { return Reads(part, target.buffer); };
    if (std::any_of(parts.begin(), parts.end(), reads_target)) {
      return NoReduction(absl::StrCat("its input reads '", target.buffer->name, "' too"));
    }
  }
  return *std::move(reduction);
}

absl::StatusOr<std::vector<Reduction>> MatchReductions(Stmt body) {
  while (body.As<If>() != nullptr && !body.As<If>()->else_body &&
         body.As<If>()->condition->is_index) {
    body = Stmt(body.As<If>()->then_body);
  }
  const absl::StatusOr<Reduction> single = MatchReduction(body);
  if (single.ok()) return std::vector{*single};
  std::vector<Reduction> reductions;
  const std::vector<Buffer> targets = BuffersWritten(body);
  VarMap bound;
  for (const Stmt& stmt : StmtsOf(body)) {
    if (const auto* bind = stmt.As<Bind>(); bind != nullptr && reductions.empty()) {
      bound[bind->var] = Substitute(bind->value, bound);
      if (bound[bind->var]->size > kMaxInlinedSize + bind->value->size) return single.status();
      continue;
    }
    const Stmt update = Substitute(stmt, bound);
    const absl::StatusOr<Reduction> reduction = MatchReduction(update);
    const std::vector<Buffer> read = BuffersRead(update);
    const auto is_read = [&](const Buffer& b) {
      return std::count(read.begin(), read.end(), b) != 0;
    };
    if (!reduction.ok() || std::count_if(targets.begin(), targets.end(), is_read) != 1) {
      return single.status();
    }
    reductions.push_back(*reduction);
  }
  if (reductions.size() != targets.size() || targets.empty()) return single.status();
  return reductions;
}

}  // namespace tensorc
