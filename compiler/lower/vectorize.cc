#include "compiler/lower/vectorize.h"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/analysis/access.h"
#include "compiler/analysis/reduction.h"
#include "compiler/arith/simplify.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/lower/channels.h"
#include "compiler/lower/lanes.h"
#include "compiler/lower/plan_memory.h"
#include "compiler/lower/transpose.h"

namespace tensorc {
namespace {

constexpr int64_t kMostLanesReduced = 256;

bool IsVectorized(const Stmt& stmt) {
  return stmt.As<For>() != nullptr && stmt.As<For>()->kind == LoopKind::kVectorized;
}

int LanesOf(const For& loop) { return static_cast<int>(loop.extent->int_value); }

bool HasUnitStride(const Expr& index, const Var& var) {
  const auto stride = StrideOf(index, var);
  return stride && IsInt(*stride, 1);
}

// Gives each lane its own copy of the temporaries that the loop allocates, interleaved.
Stmt WithTemporariesPerLane(const For& loop) {
  BufferMap wide;
  ForEachStmt(loop.body, [&](const Stmt& stmt) {
    if (const auto* allocate = stmt.As<Allocate>()) {
      BufferNode node = *allocate->buffer;
      node.shape[0] = node.shape[0] * loop.extent;
      wide[allocate->buffer] = Buffer(std::move(node));
    }
  });
  if (wide.empty()) return loop.body;
  const auto interleave = [&](Element element) {
    if (wide.contains(element.buffer))
      element.indices[0] = element.indices[0] * loop.extent + loop.var;
    return element;
  };
  return ReplaceBuffers(RewriteAccesses(loop.body, interleave), wide);
}

// A load that runs along the outer of two vectorized loops.
struct CrossLoad {
  Expr load;
  Expr guard;
  Var inner;
  int inner_lanes = 0;
};

std::vector<CrossLoad> CrossLoadsOf(const For& outer) {
  std::unordered_map<Var, int> inner_lanes;
  ForEachStmt(outer.body, [&](const Stmt& stmt) {
    if (IsVectorized(stmt)) inner_lanes[stmt.As<For>()->var] = LanesOf(*stmt.As<For>());
  });
  const std::vector<Buffer> written = BuffersWritten(outer.body);
  VarSet bound;
  ForEachStmt(outer.body, [&](const Stmt& stmt) {
    if (const auto* bind = stmt.As<Bind>()) bound.insert(bind->var);
  });
  ForEachExpr(outer.body, [&](const Expr& expr) {
    if (expr.kind() == ExprKind::kLet) bound.insert(expr[0]);
  });
  const auto is_changed = [&](const Expr& part) {
    return bound.contains(part) || part.kind() == ExprKind::kCallPacked ||
           std::ranges::count(written, part->buffer) > 0;
  };
  std::vector<CrossLoad> loads;
  for (const Access& access : AccessesOf(outer.body)) {
    if (access.is_write || access.load.kind() != ExprKind::kLoad ||
        access.domain.loops.size() != 1 || access.allocated_under >= 0) {
      continue;
    }
    const Var& inner = access.domain.loops[0].var;
    // An index that data decides keeps its check, and so cannot be written out.
    const Expr& index = access.indices[0]->is_index ? access.indices[0] : access.load[0];
    const Expr guard = AllOf(access.domain.guards);
    if (!access.is_certain || AnyExpr(index, is_changed) || !guard->is_index ||
        inner_lanes[inner] < 2 || !HasUnitStride(index, outer.var) || !UsesVar(index, inner) ||
        HasUnitStride(index, inner) ||
        std::find(written.begin(), written.end(), access.buffer) != written.end()) {
      continue;
    }
    const Expr load = MakeLoad(access.buffer, {index});
    const auto same = std::find_if(loads.begin(), loads.end(),
                                   [&](const CrossLoad& other) { return Equal(other.load, load); });
    if (same == loads.end()) {
      loads.push_back({load, guard, inner, inner_lanes[inner]});
    } else if (!Equal(same->guard, guard)) {
      same->guard = Or(same->guard, guard);
    }
  }
  return loads;
}

class Vectorizer {
 public:
  Stmt Visit(const Stmt& stmt) {
    const auto* allocate = stmt.As<Allocate>();
    if (allocate != nullptr && IsSmallTemporary(allocate->buffer))
      in_registers_.insert(allocate->buffer);
    const auto* loop = stmt.As<For>();
    if (loop == nullptr) return VisitChildren(stmt);
    if (loop->kind == LoopKind::kVectorized) return Vectorize(*loop);
    if (loop->kind == LoopKind::kParallel) {
      const BufferSet shared = std::exchange(in_registers_, {});
      Stmt result = VisitChildren(stmt);
      in_registers_ = shared;
      return result;
    }
    const Stmt reduced = loop->annotations.contains(kReduceInLanes) ? ReduceInLanes(*loop) : Stmt();
    return reduced ? reduced : VisitChildren(stmt);
  }

 private:
  Stmt VisitChildren(const Stmt& stmt) {
    return MapChildren(stmt, facts_, [&](const Stmt& child) { return Visit(child); });
  }

  Stmt Vectorize(const For& loop) {
    if (LanesOf(loop) <= 0) return MakeSeq({});
    if (LanesOf(loop) == 1 || AnyStmt(loop.body, IsVectorized)) return WriteOut(loop);
    Widener widener(loop.var, LanesOf(loop), facts_, in_registers_);
    widener.AddVectors(known_vectors_);
    For own = loop;
    own.body = WithChannelsInLocals(loop.body, loop.var);
    return widener.Widen(WithTemporariesPerLane(own));
  }

  Stmt WriteOut(const For& outer) {
    std::vector<Stmt> stmts;
    std::unordered_map<Expr, std::vector<Expr>, ExprHash, ExprEqual> transposed;
    for (const CrossLoad& cross :
         LanesOf(outer) > 1 ? CrossLoadsOf(outer) : std::vector<CrossLoad>()) {
      const Expr guarded = Select(cross.guard, cross.load, Constant(cross.load.type(), 0));
      std::vector<Expr> rows;
      for (int i = 0; i < cross.inner_lanes; ++i) {
        Widener widener(outer.var, LanesOf(outer), facts_, in_registers_);
        rows.push_back(
            widener.WidenFully(facts_.Simplify(Substitute(guarded, {{cross.inner, Index(i)}}))));
      }
      transposed[cross.load] = TransposeVectors(rows, stmts);
    }
    for (int i = 0; i < LanesOf(outer); ++i) {
      // A scalar stands for each transposed operand until the inner loop is widened.
      VarMap columns;
      const Stmt body = RewriteExprs(outer.body, [&](const Expr& expr) {
        const auto found =
            expr.kind() == ExprKind::kLoad ? transposed.find(expr) : transposed.end();
        if (found == transposed.end()) return expr;
        Var stand_in = MakeVar("column", expr.type(), VarRole::kValue);
        columns[stand_in] = found->second[i];
        return stand_in;
      });
      std::swap(columns, known_vectors_);
      stmts.push_back(Visit(Simplify(CloneStmt(body, {{outer.var, Index(i)}}), facts_)));
      std::swap(columns, known_vectors_);
    }
    return MakeSeq(stmts);
  }

  // Null if the loop is not of that form.
  Stmt ReduceInLanes(const For& loop) {
    const int64_t extent = AsInt(loop.extent).value_or(0);
    if (extent < 2 || extent > kMostLanesReduced || !std::has_single_bit<uint64_t>(extent))
      return {};
    const auto reduction = MatchReduction(loop.body);
    if (!reduction.ok() || reduction->targets.size() != 1) return {};
    const Element& target = reduction->targets[0];
    if (UsesVar(target.indices[0], loop.var) || reduction->inputs[0]->has_effect) return {};
    const auto combine = [&](const Expr& a, const Expr& b) {
      return Substitute(reduction->combined[0],
                        {{reduction->left[0], a}, {reduction->right[0], b}});
    };
    if (reduction->combined[0]->size != 3) return {};
    std::vector<Stmt> stmts;
    Expr value =
        Widener(loop.var, LanesOf(loop), facts_, in_registers_).WidenFully(reduction->inputs[0]);
    for (int half = LanesOf(loop) / 2; half > 0; half /= 2) {
      const Var partial = MakeVar("partial", value.type(), VarRole::kValue);
      stmts.push_back(MakeStmt(Bind{partial, value}));
      value = combine(LaneRange(partial, 0, half), LaneRange(partial, half, half));
    }
    stmts.push_back(MakeStore(target.buffer, target.indices,
                              combine(MakeLoad(target.buffer, target.indices), value)));
    return MakeSeq(stmts);
  }

  Facts facts_;
  BufferSet in_registers_;
  VarMap known_vectors_;
};

}  // namespace

Stmt VectorizeLoops(const Stmt& body) { return Vectorizer().Visit(body); }

}  // namespace tensorc
