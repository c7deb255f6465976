#include "compiler/lower/gpu/barriers.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/analysis/dependence.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

using Accesses = std::vector<Access>;

void Append(Accesses& to, const Accesses& more) { to.insert(to.end(), more.begin(), more.end()); }

// A statement with its own barriers in place, and what those leave exposed.
struct Fenced {
  Stmt stmt;
  Accesses leading;   // With no barrier for certain before them.
  Accesses trailing;  // With none for certain after them.
  bool always_waits = false;
};

class BarrierPlacer {
 public:
  explicit BarrierPlacer(const DeviceKernel& kernel) : kernel_(kernel) {
    const std::vector<Buffer> written = BuffersWritten(kernel.body);
    contested_.insert(written.begin(), written.end());
    ForEachStmt(kernel.body, [&](const Stmt& stmt) {
      if (const auto* allocate = stmt.As<Allocate>()) contested_.erase(allocate->buffer);
    });
    if (kernel.group_size() == 1) contested_.clear();
    for (const DeviceKernel::Axis& axis : kernel.axes)
      facts_.AddLoop(axis.group_id, Index(0), axis.groups);
  }

  Fenced Visit(const Stmt& stmt) {
    if (const auto* seq = stmt.As<Seq>()) return VisitSequence(*seq);
    if (const auto* loop = stmt.As<For>()) return VisitLoop(*loop);
    if (const auto* branch = stmt.As<If>()) return VisitBranch(*branch);
    const auto* block = stmt.As<Block>();
    const Stmt plain = block != nullptr ? MakeIf(block->predicate, block->body) : stmt;
    const Accesses accesses = AccessesByAnyItem(plain);
    NoteGlobalBuffers(accesses);
    if (const auto* bind = stmt.As<Bind>()) own_values_.insert(bind->var);
    return {plain, accesses, accesses};
  }

  bool shares_global_memory() const { return shares_global_memory_; }

 private:
  // The first loops of each domain are over the ids.
  Accesses AccessesByAnyItem(const Stmt& stmt) const {
    if (contested_.empty()) return {};
    Accesses accesses = AccessesOf(stmt);
    std::erase_if(accesses,
                  [&](const Access& access) { return !contested_.contains(access.buffer); });
    for (Access& access : accesses) {
      for (int axis = 0; axis < kGridAxes; ++axis) {
        access.domain.loops.insert(
            access.domain.loops.begin() + axis,
            {kernel_.axes[axis].local_id, Index(0), Index(kernel_.axes[axis].group_size)});
      }
      access.allocated_under = -1;
    }
    return accesses;
  }

  // An exact question would take such a variable to be the same for both work-items.
  bool UsesOwnValue(const Access& access) const {
    const auto uses = [&](const Expr& expr) { return UsesAnyVar(expr, own_values_); };
    return uses(access.indices[0]) || std::ranges::any_of(access.domain.guards, uses) ||
           std::ranges::any_of(access.domain.loops, [&](auto& loop) { return uses(loop.extent); });
  }

  bool MayMeet(const Access& a, const Access& b) const {
    const auto by_two_items = [](const auto& x, const auto& y) { return Differs(x, y, kGridAxes); };
    return UsesOwnValue(a) || UsesOwnValue(b) || MayOverlap(a, b, by_two_items, facts_);
  }

  bool Conflict(const Accesses& earlier, const Accesses& later) const {
    // Past this, an idle barrier costs less than the questions.
    constexpr int kMostQuestions = 64;
    int asked = 0;
    for (const Access& a : earlier) {
      for (const Access& b : later) {
        if (a.buffer != b.buffer || (!a.is_write && !b.is_write)) continue;
        if (++asked > kMostQuestions || MayMeet(a, b)) return true;
      }
    }
    return false;
  }

  // Any barrier may turn out to be the one between two accesses, so this ignores where they are.
  void NoteGlobalBuffers(const Accesses& accesses) {
    BufferSet buffers;
    for (const Access& access : accesses) buffers.insert(access.buffer);
    for (const Buffer& buffer : kernel_.shared) buffers.erase(buffer);
    for (const Buffer& buffer : buffers) {
      shares_global_memory_ |= !global_seen_.insert(buffer).second || loop_depth_ > 0;
    }
  }

  Fenced VisitSequence(const Seq& seq) {
    Fenced all;
    std::vector<Stmt> stmts;
    for (const Stmt& stmt : seq.stmts) {
      const Fenced next = Visit(stmt);
      if (Conflict(all.trailing, next.leading)) {
        stmts.push_back(MakeStmt(Barrier{}));
        all.trailing.clear();
        all.always_waits = true;
      }
      if (!all.always_waits) Append(all.leading, next.leading);
      if (next.always_waits) all.trailing.clear();
      Append(all.trailing, next.trailing);
      all.always_waits = all.always_waits || next.always_waits;
      stmts.push_back(next.stmt);
    }
    all.stmt = MakeSeq(stmts);
    return all;
  }

  Fenced VisitLoop(For loop) {
    Fenced body;
    {
      const FactScope scope(facts_);
      facts_.AddLoop(loop.var, loop.min, loop.extent);
      ++loop_depth_;
      body = Visit(loop.body);
      --loop_depth_;
    }
    for (Accesses* accesses : {&body.leading, &body.trailing}) {
      for (Access& access : *accesses) {
        access.domain.loops.insert(access.domain.loops.begin() + kGridAxes,
                                   {loop.var, loop.min, loop.extent});
      }
    }
    loop.body = body.stmt;
    if (Conflict(body.trailing, body.leading)) {
      loop.body = MakeSeq({loop.body, MakeStmt(Barrier{})});
      body.trailing.clear();
      body.always_waits = true;
    }
    body.always_waits = body.always_waits && facts_.CanProve(Lt(Index(0), loop.extent));
    if (loop.kind == LoopKind::kVectorized) loop.kind = LoopKind::kSerial;
    body.stmt = MakeStmt(std::move(loop));
    return body;
  }

  Fenced VisitBranch(const If& branch) {
    Fenced taken = Visit(branch.then_body);
    const Fenced other = branch.else_body ? Visit(branch.else_body) : Fenced();
    taken.stmt = MakeIf(branch.condition, taken.stmt, other.stmt);
    Append(taken.leading, other.leading);
    Append(taken.trailing, other.trailing);
    taken.always_waits = taken.always_waits && other.always_waits;
    return taken;
  }

  const DeviceKernel& kernel_;
  Facts facts_;
  BufferSet contested_;  // Written, and not private.
  VarSet own_values_;    // Bound outside the blocks, by each work-item for itself.
  BufferSet global_seen_;
  int loop_depth_ = 0;
  bool shares_global_memory_ = false;
};

}  // namespace

void InsertBarriers(DeviceKernel& kernel) {
  BarrierPlacer placer(kernel);
  kernel.body = placer.Visit(kernel.body).stmt;
  kernel.shares_global_memory = placer.shares_global_memory();
}

}  // namespace tensorc
