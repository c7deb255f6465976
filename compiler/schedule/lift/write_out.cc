#include "compiler/schedule/lift/write_out.h"

#include <algorithm>
#include <unordered_map>

#include "compiler/analysis/access.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "compiler/schedule/lift/nests.h"

namespace tensorc {
namespace {

constexpr size_t kMostStatements = 96;

// False unless it is literal loops around few bindings and stores.
bool WriteOut(const Stmt& body, std::vector<Stmt>& stmts) {
  for (const Stmt& stmt : StmtsOf(body)) {
    if (const auto* loop = stmt.As<For>()) {
      const std::optional<int64_t> extent = AsInt(loop->extent);
      if (!extent || !AsInt(loop->min) || *extent > static_cast<int64_t>(kMostStatements) ||
          IsEmpty(loop->body))
        return false;
      for (int64_t i = 0; i < *extent; ++i) {
        if (!WriteOut(CloneStmt(loop->body, {{loop->var, loop->min + i}}), stmts)) return false;
      }
      continue;
    }
    const auto* allocate = stmt.As<Allocate>();
    const bool is_plain =
        allocate != nullptr ? allocate->buffer->shape.empty() : stmt.As<Bind>() || stmt.As<Store>();
    if (!is_plain || stmts.size() == kMostStatements) return false;
    stmts.push_back(stmt);
  }
  return true;
}

bool IsWorthIt(const For& around) {
  BufferSet sums;
  bool slides = false;
  bool clamps = false;
  for (const Access& access : AccessesOf(around.body)) {
    const DType type = access.buffer->type;
    if (access.domain.loops.empty()) continue;
    if (access.is_write) {
      if (access.allocated_under < 0 || (type.is_float() && type.bits == 16)) return false;
      sums.insert(access.buffer);
    }
    const VarSet window = VarsOf(access.domain);
    for (const Expr& index : access.indices) {
      if (!UsesAnyVar(index, window)) continue;
      slides |=
          std::ranges::any_of(VarsOf(index), [&](const Var& var) { return !window.contains(var); });
      clamps |= AnyExpr(index, [](const Expr& e) {
        return e.kind() == ExprKind::kMin || e.kind() == ExprKind::kMax;
      });
    }
  }
  return slides && (clamps || sums.size() > 1);
}

Stmt WithNamedValues(const std::vector<Stmt>& stmts) {
  std::unordered_map<Buffer, Expr> values;
  std::vector<Stmt> result;
  for (const Stmt& stmt : stmts) {
    if (const auto* allocate = stmt.As<Allocate>()) {
      values[allocate->buffer] = Constant(allocate->buffer->type, 0);
      continue;
    }
    result.push_back(RewriteExprs(stmt, [&](const Expr& expr) {
      return values.contains(expr->buffer) ? values[expr->buffer] : expr;
    }));
    const auto* store = result.back().As<Store>();
    if (store == nullptr || !values.contains(store->buffer)) continue;
    const Var var = values[store->buffer] =
        MakeVar(store->buffer->name, store->buffer->type, VarRole::kValue);
    // A product that was stored fuses with no later sum.
    const bool is_product = var.type().is_float() && store->value.kind() == ExprKind::kMul;
    result.back() = MakeStmt(
        Bind{var, is_product ? MakeCast(var.type(), store->value) : store->value}, stmt->pos);
  }
  return MakeSeq(result);
}

}  // namespace

Stmt WriteOutWindows(const Stmt& body) {
  const auto* loop = body.As<For>();
  if (loop != nullptr && loop->body.As<Seq>() != nullptr && HoldsLoop(loop->body) &&
      IsPlainNest(body) && !CallsOrReturns(body)) {
    std::vector<Stmt> stmts;
    if (WriteOut(loop->body, stmts) && IsWorthIt(*loop)) {
      return MapChildren(body, [&](const Stmt&) { return WithNamedValues(stmts); });
    }
  }
  return body.As<Block>() != nullptr ? body : MapChildren(body, WriteOutWindows);
}

}  // namespace tensorc
