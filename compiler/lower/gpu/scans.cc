#include "compiler/lower/gpu/scans.h"

#include <algorithm>

#include "compiler/analysis/access.h"
#include "compiler/analysis/carried.h"
#include "compiler/analysis/reduction.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/local.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

constexpr int64_t kLongestForOneItem = 64;
// Up to this, a stretch of one work-group ends sooner than three launches do.
constexpr int64_t kLongestForOneGroup = 8192;

Stmt BoundLoop(const Var& var, int64_t extent, const Stmt& body, const char* thread) {
  return MakeStmt(For{var, Index(0), Index(extent), body, LoopKind::kThreadBound, thread});
}

// Makes `Y[i] = Y[i - 1] + x` a scan of `total`, and gives what that starts from. Null otherwise.
Expr CarryIn(const Local& total, For& loop, const Facts& facts) {
  const auto* store = loop.body.As<Store>();
  if (store == nullptr || !std::ranges::all_of(store->indices, [](auto& i) { return i->is_index; }))
    return {};
  const Expr stored = MakeLoad(store->buffer, store->indices);
  const Expr before = Substitute(stored, {{loop.var, loop.var - 1}});
  const Expr value = RewriteExprs(store->value, [&](const Expr& expr) {
    const auto is_same = [&](const Expr& a, const Expr& b) { return facts.CanProveEqual(a, b); };
    return expr->buffer == store->buffer &&
                   std::ranges::equal(expr->operands, before->operands, is_same)
               ? *total
               : expr;
  });
  if (value == store->value || !UsesVar(stored, loop.var)) return {};
  loop.body = MakeSeq({total.Set(value), MakeStore(store->buffer, store->indices, *total)});
  return Substitute(before, {{loop.var, loop.min}});
}

// What the updates of `total` need of `stmt`.
Stmt Slice(const Stmt& stmt, const Buffer& total) {
  if (const auto* store = stmt.As<Store>()) return store->buffer == total ? stmt : MakeSeq({});
  if (stmt.As<Seq>() != nullptr) {
    Stmt rest = MakeSeq({});
    const std::vector<Stmt> stmts = StmtsOf(stmt);
    for (auto each = stmts.rbegin(); each != stmts.rend(); ++each) {
      const auto* bind = each->As<Bind>();
      rest = MakeSeq(
          {bind != nullptr && UsesVar(rest, bind->var) ? *each : Slice(*each, total), rest});
    }
    return rest;
  }
  if (WritesOf(stmt, total).empty()) return MakeSeq({});
  return MapChildren(stmt, [&](const Stmt& child) { return Slice(child, total); });
}

struct Scan {
  For loop;
  Reduction reduction;
  Stmt slice;

  const Element& total() const { return reduction.targets[0]; }
};

std::optional<Scan> MatchScan(const For& loop, const Facts& facts) {
  const absl::StatusOr<std::vector<Buffer>> carried = CarriedBuffers(MakeStmt(loop), facts);
  if (!carried.ok() || carried->size() != 1 || HasOrderedEffect(loop.body)) return {};
  const Buffer& total = carried->front();
  const std::vector<Access> writes = WritesOf(loop.body, total);
  if (writes.size() != 1 || (total->type.is_float() && total->type.bits == 16)) return {};
  const absl::StatusOr<Reduction> reduction = MatchReduction(writes[0].stmt);
  if (!reduction.ok()) return {};
  const Stmt slice = Slice(loop.body, total);
  BufferSet written;
  for (const Access& access : AccessesOf(loop.body)) {
    if (access.buffer == total && !Equal(access.indices, reduction->targets[0].indices)) return {};
    // The slice runs before any of the writes, so it may read only what comes before them too.
    if (access.buffer != total && !access.is_write && !ReadsOf(slice, access.buffer).empty() &&
        !WritesOf(loop.body, access.buffer).empty() &&
        (written.contains(access.buffer) || access.in_while || !access.domain.loops.empty())) {
      return {};
    }
    if (access.is_write) written.insert(access.buffer);
  }
  const auto moves = [&](const Expr& index) {
    return !index->is_index || UsesVar(index, loop.var);
  };
  if (std::ranges::any_of(reduction->targets[0].indices, moves) ||
      ReadsOf(slice, total).size() != 1 || !writes[0].domain.loops.empty()) {
    return {};
  }
  return Scan{loop, *reduction, slice};
}

// `spread` makes the loop over the stretches, and `combine` runs the scan of their totals.
Stmt InStretches(const Scan& scan, int64_t count, Scope scope,
                 absl::FunctionRef<Stmt(const Var&, const Stmt&)> spread, StmtFn combine) {
  const auto& [buffer, indices] = scan.total();
  const Buffer totals({"totals", buffer->type, {Index(count)}, {}, scope});
  const Expr length = CeilDiv(scan.loop.extent, Index(count));
  const auto stretches = [&](const Stmt& body, bool is_first) {
    const Var part = IndexVar("part");
    const Var step = IndexVar("step");
    const Local own("total", buffer->type);
    const Stmt each = RewriteAccesses(
        CloneStmt(body, {{scan.loop.var, scan.loop.min + part * length + step}}),
        [&](const Element& at) { return at.buffer == buffer ? Element{(*own)->buffer} : at; });
    return spread(
        part,
        MakeSeq({own.Declare(is_first ? scan.reduction.identity[0] : MakeLoad(totals, {part})),
                 MakeFor(step, Min(length, scan.loop.extent - part * length), each),
                 is_first ? MakeStore(totals, {part}, *own) : Stmt()}));
  };
  const Var part = IndexVar("part");
  const Var term = MakeVar("term", buffer->type, VarRole::kValue);
  const Expr so_far = MakeLoad(buffer, indices);
  const Expr sum = Substitute(scan.reduction.combined[0],
                              {{scan.reduction.left[0], so_far}, {scan.reduction.right[0], term}});
  const Stmt starts =
      MakeFor(part, Index(count),
              MakeSeq({MakeStmt(Bind{term, MakeLoad(totals, {part})}),
                       MakeStore(totals, {part}, so_far), MakeStore(buffer, indices, sum)}));
  return MakeSeq({MakeStmt(Allocate{totals}), stretches(scan.slice, true), combine(starts),
                  stretches(scan.loop.body, false)});
}

Stmt InOneGroup(const Scan& scan, const GpuLimits& limits) {
  const int64_t items = std::min<int64_t>(limits.max_work_group, 256);
  return InStretches(
      scan, items, Scope::kGlobal,
      [&](const Var& part, const Stmt& body) {
        return BoundLoop(part, items, body, "threadIdx.x");
      },
      [](const Stmt& starts) { return starts; });
}

Stmt OnDevice(const Scan& scan, const Facts& facts, const GpuLimits& limits) {
  const auto alone = [&](const Scan& short_scan) {
    return BoundLoop(IndexVar("group"), 1, InOneGroup(short_scan, limits), "blockIdx.x");
  };
  const int64_t count = limits.compute_units * 256;
  const Stmt all = InStretches(
      scan, count, Scope::kGlobal,
      [&](const Var& part, const Stmt& body) {
        return MakeFor(part, Index(count), body, LoopKind::kParallel);
      },
      [&](const Stmt& starts) {
        const std::optional<Scan> of_totals = MatchScan(*starts.As<For>(), facts);
        return of_totals ? alone(*of_totals) : starts;
      });
  return MakeIf(facts.Simplify(Le(scan.loop.extent, Index(kLongestForOneGroup))), alone(scan), all);
}

}  // namespace

Stmt ShareOutScan(const Stmt& stmt, const Facts& facts, const GpuLimits& limits, bool is_in_group) {
  For loop = *stmt.As<For>();
  if (!loop.extent->is_index || !loop.min->is_index) return {};
  const std::vector<Buffer> written = BuffersWritten(stmt);
  const Local total("total", written.empty() ? kIndex : written[0]->type);
  const Expr start = CarryIn(total, loop, facts);
  const std::optional<Scan> scan = MatchScan(loop, facts);
  if (!scan) return {};
  const Stmt shared = is_in_group ? InOneGroup(*scan, limits) : OnDevice(*scan, facts, limits);
  return MakeIf(facts.Simplify(Le(loop.extent, Index(kLongestForOneItem))), CloneStmt(stmt),
                MakeSeq({start ? total.Declare(start) : Stmt(), shared}));
}

}  // namespace tensorc
