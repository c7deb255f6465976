#include "compiler/schedule/lift/write_out.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "compiler/analysis/access.h"
#include "compiler/arith/facts.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "compiler/schedule/lift/nests.h"

namespace tensorc {
namespace {

constexpr size_t kMostStatements = 192;
constexpr int64_t kLargestArray = 32;

// False unless it is literal loops around few bindings and stores.
bool WriteOut(const Stmt& body, std::vector<Stmt>& stmts, int& budget) {
  for (const Stmt& stmt : StmtsOf(body)) {
    if (const auto* loop = stmt.As<For>()) {
      const std::optional<int64_t> extent = AsInt(Simplify(loop->extent));
      const Expr min = Simplify(loop->min);
      if (!extent || !AsInt(min) || --budget < 0 ||
          *extent > static_cast<int64_t>(kMostStatements) || IsEmpty(loop->body))
        return false;
      for (int64_t i = 0; i < *extent; ++i) {
        if (!WriteOut(CloneStmt(loop->body, {{loop->var, min + i}}), stmts, budget)) return false;
      }
      continue;
    }
    const auto* allocate = stmt.As<Allocate>();
    const bool is_plain =
        allocate != nullptr
            ? AsInt(ProductOf(allocate->buffer->shape)).value_or(kLargestArray + 1) <= kLargestArray
            : stmt.As<Bind>() || stmt.As<Store>();
    if (!is_plain || stmts.size() == kMostStatements) return false;
    stmts.push_back(stmt);
  }
  return true;
}

// A result that the body starts and then updates, as by `Y[i] = 0` and `Y[i] += x`, is summed in a
// local variable.
Stmt WithSumInLocal(const Stmt& body) {
  const auto* start = StmtsOf(body)[0].As<Store>();
  if (start == nullptr || start->value->reads_memory) return body;
  const Element sum{start->buffer, start->indices};
  const auto is_sum = [&](const Access& access) {
    return Equal(access.load ? access.load->operands : access.stmt.As<Store>()->indices,
                 sum.indices);
  };
  if (!std::ranges::all_of(sum.indices, [](const Expr& index) { return index->is_index; }) ||
      !std::ranges::all_of(AccessesOf(body, sum.buffer), is_sum))
    return body;
  const Buffer local(
      {.name = sum.buffer->name + "_sum", .type = sum.buffer->type, .scope = Scope::kLocal});
  const Stmt inner = RewriteAccesses(
      body, [&](const Element& e) { return e.buffer == sum.buffer ? Element{local} : e; });
  return MakeSeq({MakeStmt(Allocate{local}), inner,
                  MakeStore(sum.buffer, sum.indices, MakeLoad(local, {}), body->pos)});
}

bool IsWorthIt(const Stmt& body) {
  BufferSet sums;
  bool slides = false;
  bool clamps = false;
  bool has_array = false;
  for (const Access& access : AccessesOf(body)) {
    const DType type = access.buffer->type;
    if (access.domain.loops.empty()) continue;
    if (access.is_write) {
      if (access.allocated_under < 0 || (type.is_float() && type.bits == 16)) return false;
      sums.insert(access.buffer);
      has_array |= !access.indices.empty();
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
  return slides && (clamps || has_array || sums.size() > 1);
}

// Null if an index of a temporary is no literal.
Stmt WithNamedValues(const std::vector<Stmt>& stmts) {
  std::unordered_map<Buffer, std::map<std::vector<int64_t>, Expr>> values;
  bool is_literal = true;
  const auto value_of = [&](const Buffer& buffer, const std::vector<Expr>& indices) -> Expr& {
    std::vector<int64_t> at;
    for (const Expr& index : indices)
      is_literal &= at.emplace_back(AsInt(Simplify(index)).value_or(-1)) >= 0;
    return values[buffer].try_emplace(at, Constant(buffer->type, 0)).first->second;
  };
  std::vector<Stmt> result;
  for (const Stmt& stmt : stmts) {
    if (const auto* allocate = stmt.As<Allocate>()) {
      values.try_emplace(allocate->buffer);
      continue;
    }
    result.push_back(RewriteExprs(stmt, [&](const Expr& expr) {
      return values.contains(expr->buffer) ? value_of(expr->buffer, expr->operands) : expr;
    }));
    const auto* store = result.back().As<Store>();
    if (store == nullptr || !values.contains(store->buffer)) continue;
    const Var var = value_of(store->buffer, store->indices) =
        MakeVar(store->buffer->name, store->buffer->type, VarRole::kValue);
    // A product that was stored fuses with no later sum.
    const bool is_product = var.type().is_float() && store->value.kind() == ExprKind::kMul;
    result.back() = MakeStmt(
        Bind{var, is_product ? MakeCast(var.type(), store->value) : store->value}, stmt->pos);
  }
  return is_literal ? MakeSeq(result) : Stmt();
}

}  // namespace

Stmt WriteOutWindows(const Stmt& body) {
  const auto* loop = body.As<For>();
  if (loop != nullptr && loop->body.As<Seq>() != nullptr && HoldsLoop(loop->body) &&
      IsPlainNest(body) && !CallsOrReturns(body)) {
    std::vector<Stmt> stmts;
    int budget = kMostStatements;
    const Stmt window = WithSumInLocal(loop->body);
    const Stmt named =
        WriteOut(window, stmts, budget) && IsWorthIt(window) ? WithNamedValues(stmts) : Stmt();
    if (named) return MapChildren(body, [&](const Stmt&) { return named; });
  }
  return body.As<Block>() != nullptr ? body : MapChildren(body, WriteOutWindows);
}

}  // namespace tensorc
