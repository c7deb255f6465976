#include "compiler/schedule/motion.h"

#include <utility>

#include "compiler/ir/traverse.h"
#include "compiler/schedule/nest.h"
#include "compiler/schedule/storage.h"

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
  TC_RETURN_IF_ERROR(CheckMayPass(consumer.stmt(), rest_of_late));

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
