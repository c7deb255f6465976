#include "compiler/lower/carries.h"

#include <algorithm>
#include <numeric>

#include "compiler/analysis/access.h"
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

// Of a store that moves, and is the only one to its buffer.
std::optional<Line> LineOfOnlyStore(const Sweep& sweep, const std::vector<Touch>& touches,
                                    const Stmt& stmt) {
  const auto* store = stmt.As<Store>();
  const auto writes = [&](const Touch& touch) {
    return touch.is_write && touch.buffer == store->buffer;
  };
  if (store == nullptr || std::ranges::count_if(touches, writes) != 1) return std::nullopt;
  const std::optional<Line> line = sweep.LineOf(store->indices[0]);
  return line && line->step != 0 ? line : std::nullopt;
}

// How many iterations ago a store along `line` wrote what `load` reads, if that is few; else 0.
int64_t StepsBehind(const Sweep& sweep, const Expr& load, const Buffer& buffer, const Line& line) {
  constexpr int64_t kMostSteps = 8;
  const std::optional<Line> read = load->buffer == buffer ? sweep.LineOf(load[0]) : std::nullopt;
  if (!read || read->step != line.step) return 0;
  const LinearForm distance = Linearize(line.start - read->start);
  if (!distance.is_constant() || distance.constant % line.step != 0) return 0;
  const int64_t steps = distance.constant / line.step;
  return steps > 0 && steps <= kMostSteps ? steps : 0;
}

// The load of a new local variable that starts as an element of `buffer`.
Expr StartedLocal(const Buffer& buffer, const Expr& index, std::vector<Stmt>& starts) {
  const Buffer local({buffer->name, buffer->type, {Index(1)}, {}, Scope::kLocal});
  starts.push_back(MakeSeq(
      {MakeStmt(Allocate{local}), MakeStore(local, {Index(0)}, MakeLoad(buffer, {index}))}));
  return MakeLoad(local, {Index(0)});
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
    const std::optional<Line> line = LineOfOnlyStore(sweep, touches, stmt);
    if (!line) continue;
    const Store store = *stmt.As<Store>();
    const Expr last = StartedLocal(store.buffer, line->At(Index(-1)), starts);
    const Stmt update =
        MakeStore(last->buffer, {Index(0)}, RewriteExprs(store.value, [&](const Expr& expr) {
                    return StepsBehind(sweep, expr, store.buffer, *line) == 1 ? last : expr;
                  }));
    if (MatchReduction(update).ok()) {
      stmt = MakeSeq({update, MakeStore(store.buffer, store.indices, last)});
    } else {
      starts.pop_back();
    }
  }
  body = MakeSeq(stmts);
  return MakeSeq(starts);
}

Stmt KeepStoredValues(const Sweep& sweep, Stmt& body) {
  const std::vector<Touch> touches = sweep.TouchesOf(body);
  const std::vector<Access> accesses = AccessesOf(body);
  std::vector<Stmt> starts;
  for (size_t at = StmtsOf(body).size(); at-- > 0;) {
    std::vector<Stmt> stmts = StmtsOf(body);
    const std::optional<Line> line = LineOfOnlyStore(sweep, touches, stmts[at]);
    if (!line) continue;
    const Store store = *stmts[at].As<Store>();
    // What the first iteration is sure to read is in the buffer, and so is all up to its store.
    int64_t depth = 0;
    for (const Access& access : accesses) {
      if (access.is_write || !access.is_certain || !access.domain.guards.empty()) continue;
      depth = std::max(depth, StepsBehind(sweep, access.load, store.buffer, *line));
    }
    if (depth == 0) continue;
    std::vector<Expr> kept = {MakeVar("stored", store.buffer->type, VarRole::kValue)};
    for (int64_t i = 1; i <= depth; ++i)
      kept.push_back(StartedLocal(store.buffer, line->At(Index(-i)), starts));
    stmts[at] = MakeSeq(
        {MakeStmt(Bind{kept[0], store.value}), MakeStore(store.buffer, store.indices, kept[0])});
    for (int64_t i = depth; i > 0; --i)
      stmts.push_back(MakeStore(kept[i]->buffer, {Index(0)}, kept[i - 1]));
    body = RewriteExprs(MakeSeq(stmts), [&](const Expr& expr) {
      const int64_t steps = StepsBehind(sweep, expr, store.buffer, *line);
      return steps > 0 && steps <= depth ? kept[steps] : expr;
    });
  }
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
    const auto is_update = [&](const Stmt& stmt) { return Updates(stmt, carry.cells); };
    carry.is_certain = std::ranges::any_of(StmtsOf(body), is_update);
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
  const Expr& lanes = carry.cells->shape[0];
  const Stmt combine = MakeStmt(For{.var = lane,
                                    .min = Index(0),
                                    .extent = lanes,
                                    .body = MakeStore(buffer, indices, sum),
                                    .annotations = {{kReduceInLanes, 1}}});
  if (carry.is_certain) return combine;
  // An element that no iteration updated may be another thread's, or outside the buffer.
  const auto count = static_cast<int>(lanes->int_value);
  const auto bits = [&](const Expr& vector) {
    const DType type = vector.type();
    return type.is_float()
               ? MakeReinterpret(DType{TypeKind::kInt, type.bits}.WithLanes(count), vector)
               : vector;
  };
  const Expr changed =
      MakeBinary(ExprKind::kNe, bits(MakeLoad(carry.cells, {MakeRamp(Index(0), Index(1), count)})),
                 bits(MakeBroadcast(carry.reduction.identity[0], count)));
  return MakeIf(MakeAnyLane(changed), combine);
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
