#include "compiler/schedule/edit/motion.h"

#include <algorithm>
#include <utility>

#include "compiler/analysis/dependence.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "compiler/schedule/edit/allocations.h"
#include "compiler/schedule/edit/detach.h"
#include "compiler/schedule/edit/nest.h"

namespace tensorc {
namespace {

absl::Status CheckMayPass(const Stmt& moved, const Stmt& other) {
  if (HasOrderedEffect(other)) {
    return Refuse("it would pass a host call, an assertion or a return");
  }
  TC_RETURN_IF_ERROR(CheckInputsUnchanged(moved, other));
  for (const Buffer& output : BuffersWritten(moved)) {
    if (!UsersOf({{other}}, output).empty()) {
      return Refuse("its output '", output->name, "' is used between the old place and the new");
    }
  }
  return absl::OkStatus();
}

bool ReadsMemory(const Stmt& stmt) {
  return AnyExpr(stmt, [](const Expr& expr) { return expr->reads_memory; });
}

}  // namespace

absl::StatusOr<Siblings> SiblingsOf(const Site& early, const Site& late) {
  if (early.Holds(late) || late.Holds(early)) return Refuse("one is already inside the other");
  if (early.path[early.ScopeDepth()] != late.path[late.ScopeDepth()]) {
    return Refuse("they are not in the same block");
  }
  const size_t depth = CommonDepth(early, late);
  if (early.path[depth].As<Seq>() == nullptr) return Refuse("they are in different branches");
  Siblings siblings = {early.Up(depth), PositionIn(early, depth), PositionIn(late, depth)};
  if (siblings.early > siblings.late) return Refuse("the producer does not come first");
  return siblings;
}

absl::StatusOr<Func> MoveEarlier(const Func& func, const Siblings& siblings, const Site& consumer,
                                 const Stmt& new_early) {
  const std::vector<Stmt>& stmts = siblings.stmts();
  if (HasOrderedEffect(stmts[siblings.early])) {
    return Refuse("it would move among host calls, assertions or returns");
  }
  const Stmt rest_of_late = Without(consumer, siblings.item_depth());
  TC_RETURN_IF_ERROR(CheckMayLead(consumer, siblings.item_depth()));

  std::vector<Stmt> front(stmts.begin(), stmts.begin() + siblings.early);
  std::vector<Stmt> back = {new_early};
  VarSet late_values;
  for (size_t i = siblings.early + 1; i < siblings.late; ++i) {
    const Stmt& stmt = stmts[i];
    const auto* allocate = stmt.As<Allocate>();
    const auto* check = stmt.As<Assert>();
    const auto* bind = stmt.As<Bind>();
    const bool is_needed =
        bind != nullptr || (check != nullptr && check->is_bounds_check) ||
        (allocate != nullptr && !UsersOf({{consumer.stmt()}}, allocate->buffer).empty());
    const auto is_late = [&](const Expr& expr) { return late_values.contains(expr); };
    if (is_needed && !ReadsMemory(stmt) && !AnyExpr(stmt, is_late)) {
      front.push_back(stmt);
      continue;
    }
    if (is_needed && (bind == nullptr || UsesVar(stmts[siblings.late], bind->var) ||
                      UsesVar(new_early, bind->var))) {
      return Refuse("it depends on data that is read between the old place and the new");
    }
    if (bind != nullptr) late_values.insert(bind->var);
    TC_RETURN_IF_ERROR(CheckMayPass(consumer.stmt(), stmt));
    back.push_back(stmt);
  }
  front.insert(front.end(), back.begin(), back.end());
  front.push_back(rest_of_late);
  front.insert(front.end(), stmts.begin() + siblings.late + 1, stmts.end());
  return Replace(func, siblings.seq, MakeSeq(front));
}

absl::Status CheckHasNoEffect(const Stmt& block) {
  if (HasOrderedEffect(block)) return Refuse("it calls the host, asserts or returns");
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Site>> ReadersOfProduct(const Func& func, const Site& producer,
                                                   const Buffer& buffer) {
  const absl::StatusOr<Site> allocation = FindAllocation(func, buffer);
  if (!allocation.ok()) return Refuse("'", buffer->name, "' is an output of the function");
  std::vector<Site> readers;
  for (Site& user : UsersOfTemporary(*allocation)) {
    if (producer.Holds(user)) continue;
    const auto* store = user.stmt().As<Store>();
    bool writes = store != nullptr && store->buffer == buffer;
    ForEachOwnExpr(user.stmt(), [&](const Expr& own) {
      writes |= own->has_effect && AnyExpr(own, [&](const Expr& expr) {
                  return expr.kind() == ExprKind::kBufferRef && expr->buffer == buffer;
                });
    });
    if (writes) {
      return Refuse("block '", producer.block().name, "' is not the only writer of '", buffer->name,
                    "'");
    }
    readers.push_back(std::move(user));
  }
  return readers;
}

absl::Status CheckInitsAreFed(const Site& target, size_t depth, const Buffer& buffer) {
  const auto init_reads = [&](const Stmt& stmt) {
    return stmt.As<Block>() && stmt.As<Block>()->init &&
           !UsersOf({{stmt.As<Block>()->init}}, buffer).empty();
  };
  if (!AnyStmt(target.stmt(), init_reads)) return absl::OkStatus();
  for (; depth <= target.depth(); ++depth) {
    const auto* loop = target.path[depth].As<For>();
    if (loop && RunsInitWhenEmpty(*loop) && !Facts().CanProve(Lt(Index(0), loop->extent))) {
      return Refuse("an init reads '", buffer->name, "' even when loop '", loop->var->text,
                    "' is empty");
    }
  }
  return absl::OkStatus();
}

bool IsMadeBy(const Access& access, const Stmt& block) {
  return AnyStmt(block, [&](const Stmt& stmt) { return stmt == access.block; });
}

bool MayPrecede(const std::vector<Access>& accesses, absl::FunctionRef<bool(const Access&)> first,
                absl::FunctionRef<bool(const Access&)> second, const Facts& facts) {
  for (const Access& early : accesses) {
    if (!first(early)) continue;
    for (const Access& late : accesses) {
      if ((!early.is_write && !late.is_write) || !second(late)) continue;
      const auto precedes = [&](const std::vector<Var>& a, const std::vector<Var>& b) {
        size_t shared = 0;
        while (shared < std::min(a.size(), b.size()) &&
               early.domain.loops[shared].var == late.domain.loops[shared].var) {
          ++shared;
        }
        // In one iteration the text decides, unless a while loop goes round again.
        Expr same = &early < &late || (early.in_while && late.in_while) ? True() : False();
        for (size_t k = 0; k < shared; ++k) same = And(same, Eq(a[k], b[k]));
        return Or(IsEarlier(a, b, shared), same);
      };
      if (MayOverlap(early, late, precedes, facts)) return true;
    }
  }
  return false;
}

void SpanWorkGroup(const Site& site, std::vector<Access>& accesses) {
  std::vector<LoopRange> threads;
  VarMap renamed;
  for (const Stmt& stmt : site.path) {
    const auto* loop = stmt.As<For>();
    if (loop == nullptr || loop->kind != LoopKind::kThreadBound) continue;
    if (loop->thread.starts_with("blockIdx")) continue;
    threads.push_back(
        {FreshVar(loop->var), Substitute(loop->min, renamed), Substitute(loop->extent, renamed)});
    renamed[loop->var] = threads.back().var;
  }
  for (Access& access : accesses) {
    for (Expr& index : access.indices) index = index ? Substitute(index, renamed) : index;
    for (Expr& guard : access.domain.guards) guard = Substitute(guard, renamed);
    for (LoopRange& loop : access.domain.loops) {
      loop = {loop.var, Substitute(loop.min, renamed), Substitute(loop.extent, renamed)};
    }
    access.domain.loops.insert(access.domain.loops.begin(), threads.begin(), threads.end());
  }
}

}  // namespace tensorc
