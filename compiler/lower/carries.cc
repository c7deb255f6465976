#include "compiler/lower/carries.h"

#include <algorithm>
#include <numeric>

#include "compiler/arith/linear.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/lower/lanes.h"

namespace tensorc {
namespace {

Expr Combine(const Reduction& reduction, const Expr& a, const Expr& b) {
  return MakeBinary(reduction.combined[0].kind(), a, b);
}

bool Updates(const Stmt& stmt, const Buffer& buffer) {
  return stmt.As<Store>() != nullptr && stmt.As<Store>()->buffer == buffer;
}

bool Reads(const Stmt& stmt, const Buffer& buffer) {
  return AnyExpr(stmt, [&](const Expr& expr) { return expr->buffer == buffer; });
}

Stmt Redirected(const Stmt& body, const Element& from, const Buffer& to) {
  return RewriteAccesses(body, [&](const Element& element) {
    const bool is_it = element.buffer == from.buffer && Equal(element.indices, from.indices);
    return is_it ? Element{to, {Index(0)}} : element;
  });
}

// Whether the one update runs in every iteration, and its input can be had before the first use.
bool CanScan(const Stmt& body, const Carry& carry) {
  const Reducer reducer = carry.reduction.reducer;
  if (carry.cells->type.is_float() && reducer != Reducer::kMin && reducer != Reducer::kMax)
    return false;
  const Expr& input = carry.reduction.inputs[0];
  bool is_used = false;
  for (const Stmt& stmt : StmtsOf(body)) {
    if (Updates(stmt, carry.cells)) return true;
    is_used |= Reads(stmt, carry.cells);
    const auto* bind = stmt.As<Bind>();
    const auto is_input = [&](const Buffer& b) { return Reads(MakeStmt(Evaluate{input}), b); };
    if (is_used && (bind != nullptr ? UsesVar(input, bind->var)
                                    : std::ranges::any_of(BuffersWritten(stmt), is_input))) {
      return false;
    }
  }
  return false;
}

}  // namespace

Stmt CarryInLocals(const Sweep& sweep, Stmt& body) {
  const std::vector<Touch> touches = sweep.TouchesOf(body);
  std::vector<Stmt> starts;
  std::vector<Stmt> stmts = StmtsOf(body);
  for (Stmt& stmt : stmts) {
    const auto* store = stmt.As<Store>();
    const std::optional<Line> line =
        store != nullptr ? sweep.LineOf(store->indices[0]) : std::nullopt;
    const auto writes = [&](const Touch& t) { return t.is_write && t.buffer == store->buffer; };
    if (!line || line->step == 0 || std::ranges::count_if(touches, writes) != 1) continue;
    const Buffer local({store->buffer->name, store->buffer->type, {Index(1)}, {}, Scope::kLocal});
    const Expr last = MakeLoad(local, {Index(0)});
    const Expr before = line->At(Index(-1));
    const Stmt update = MakeStore(
        local, {Index(0)}, RewriteExprs(store->value, [&](const Expr& expr) {
          const auto read = expr->buffer == store->buffer ? sweep.LineOf(expr[0]) : std::nullopt;
          return read && read->step == line->step && Linearize(read->start) == Linearize(before)
                     ? last
                     : expr;
        }));
    if (!MatchReduction(update).ok()) continue;
    starts.push_back(MakeStmt(Allocate{local}));
    starts.push_back(MakeStore(local, {Index(0)}, MakeLoad(store->buffer, {before})));
    stmt = MakeSeq({update, MakeStore(store->buffer, store->indices, last)});
  }
  body = MakeSeq(stmts);
  return MakeSeq(starts);
}

std::optional<std::vector<Carry>> TakeCarries(const Sweep& sweep, int lanes, Stmt& body) {
  std::vector<Carry> carries;
  for (const Touch& touch : sweep.TouchesOf(body)) {
    if (!touch.is_write || !touch.line || touch.line->step != 0) continue;
    const DType type = touch.buffer->type;
    Carry carry{
        .target = {touch.buffer, {touch.index}},
        .cells = Buffer({touch.buffer->name + "_lanes", type, {Index(lanes)}, {}, Scope::kLocal})};
    body = Redirected(body, carry.target, carry.cells);
    int updates = 0;
    bool is_reduction = !(type.is_float() && type.bits == 16);
    const Stmt rest = RewriteStmts(body, [&](const Stmt& stmt) {
      if (!Updates(stmt, carry.cells)) return stmt;
      const absl::StatusOr<Reduction> found = MatchReduction(stmt);
      is_reduction &= found.ok() && (updates++ == 0 || found->reducer == carry.reduction.reducer);
      if (is_reduction) carry.reduction = *found;
      return MakeSeq({});
    });
    if (!is_reduction) return std::nullopt;
    if (updates == 0) continue;
    carry.is_scan = Reads(rest, carry.cells);
    if (carry.is_scan && (updates > 1 || !CanScan(body, carry))) return std::nullopt;
    // Others may own an element that this loop turns out not to write.
    const auto is_update = [&](const Stmt& stmt) { return Updates(stmt, carry.cells); };
    const bool is_variable =
        touch.buffer->scope == Scope::kLocal && IsInt(touch.buffer->shape[0], 1);
    if (!is_variable && std::ranges::none_of(StmtsOf(body), is_update)) return std::nullopt;
    carry.target.indices = {touch.line->start};
    carries.push_back(std::move(carry));
  }
  return carries;
}

Stmt StartCells(const Carry& carry) {
  const Var lane = IndexVar("lane");
  return MakeSeq({MakeStmt(Allocate{carry.cells}),
                  MakeFor(lane, carry.cells->shape[0],
                          MakeStore(carry.cells, {lane}, carry.reduction.identity[0]),
                          LoopKind::kVectorized)});
}

Stmt CombineCells(const Carry& carry) {
  const Var lane = IndexVar("lane");
  const auto& [buffer, indices] = carry.target;
  const Expr sum =
      Combine(carry.reduction, MakeLoad(buffer, indices), MakeLoad(carry.cells, {lane}));
  return MakeStmt(For{.var = lane,
                      .min = Index(0),
                      .extent = carry.cells->shape[0],
                      .body = MakeStore(buffer, indices, sum),
                      .annotations = {{kReduceInLanes, 1}}});
}

Stmt ScanInLanes(const For& lanes, const std::vector<Carry>& carries, Facts& facts) {
  const auto count = static_cast<int>(lanes.extent->int_value);
  BufferSet in_registers;
  Widener widener(lanes.var, count, facts, in_registers);
  std::vector<Stmt> result;
  const auto named = [&](const Expr& value) {
    Var name = MakeVar("partial", value.type(), VarRole::kValue);
    result.push_back(MakeStmt(Bind{name, value}));
    return name;
  };
  const auto shifted = [&](const Expr& vector, int distance, const Expr& fill) {
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), count - distance);
    return MakeShuffle({MakeBroadcast(fill, count), vector}, std::move(order));
  };
  std::vector<Stmt> stmts = StmtsOf(lanes.body);
  for (size_t i = 0; i < stmts.size(); ++i) {
    for (const Carry& carry : carries) {
      if (!carry.is_scan || !Reads(stmts[i], carry.cells)) continue;
      const auto update =
          std::ranges::find_if(stmts, [&](const Stmt& s) { return Updates(s, carry.cells); });
      const Reduction reduction = *MatchReduction(*update);
      Expr sums = named(widener.WidenFully(reduction.inputs[0]));
      for (int distance = 1; distance < count; distance *= 2) {
        sums = named(Combine(reduction, sums, shifted(sums, distance, reduction.identity[0])));
      }
      const auto& [buffer, indices] = carry.target;
      const Expr old = named(MakeLoad(buffer, indices));
      result.push_back(
          MakeStore(buffer, indices, Combine(reduction, old, LaneRange(sums, count - 1, 1))));
      const Expr all = named(Combine(reduction, MakeBroadcast(old, count), sums));
      const Var before = MakeVar("before", old.type(), VarRole::kValue);
      const Var after = MakeVar("after", old.type(), VarRole::kValue);
      widener.AddVectors({{before, shifted(all, 1, old)}, {after, all}});
      *update = MakeSeq({});
      for (auto stmt = stmts.begin(); stmt != stmts.end(); ++stmt) {
        *stmt = RewriteExprs(*stmt, [&](const Expr& expr) {
          return expr->buffer != carry.cells ? expr : stmt < update ? before : after;
        });
      }
    }
    result.push_back(widener.Widen(stmts[i]));
  }
  return MakeSeq(result);
}

}  // namespace tensorc
