// The part of FuncBuilder that turns break, continue and a helper's return into flags and branches.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "compiler/base/error.h"
#include "compiler/ir/builder.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

bool IsLoop(const StmtVariant& what) {
  return std::holds_alternative<For>(what) || std::holds_alternative<While>(what);
}

bool Clears(const Stmt& stmt, const Buffer& flag) {
  return stmt.As<Store>() != nullptr && stmt.As<Store>()->buffer == flag;
}

bool AlwaysClears(const Stmt& body, const Buffer& flag) {
  return body && std::ranges::any_of(StmtsOf(body), [&](const Stmt& stmt) {
           const auto* branch = stmt.As<If>();
           if (branch == nullptr) return Clears(stmt, flag);
           return AlwaysClears(branch->then_body, flag) && AlwaysClears(branch->else_body, flag);
         });
}

// Runs nothing of `body` once `flag` is cleared. Loops inside have flags of their own. `room` is
// the nesting that is left, and goes negative if it does not suffice.
Stmt Guarded(const Stmt& body, const Buffer& flag, int levels, int& room) {
  room = std::min(room, levels);
  std::vector<Stmt> stmts = StmtsOf(body);
  const auto first = std::ranges::find_if(stmts, [&](const Stmt& stmt) {
    return AnyStmt(stmt, [&](const Stmt& inner) { return Clears(inner, flag); });
  });
  if (first == stmts.end() || room < 0) return body;
  Stmt jump = *first;
  Stmt rest = AlwaysClears(jump, flag) ? MakeSeq({}) : MakeSeq({first + 1, stmts.end()});
  stmts.erase(first, stmts.end());
  if (jump.As<If>() != nullptr && !IsEmpty(rest)) {
    // Where one side always jumps, the rest belongs to the other, and needs no test.
    If branch = *jump.As<If>();
    const bool then_jumps = AlwaysClears(branch.then_body, flag);
    if (then_jumps || AlwaysClears(branch.else_body, flag)) {
      Stmt& other = then_jumps ? branch.else_body : branch.then_body;
      other = MakeSeq({other, std::exchange(rest, MakeSeq({}))});
      jump = MakeStmt(std::move(branch), jump->pos);
    }
  }
  const auto guard = [&](const Stmt& inner) { return Guarded(inner, flag, levels - 1, room); };
  stmts.push_back(IsLoop(jump->what) ? jump : MapChildren(jump, guard));
  if (!IsEmpty(rest)) stmts.push_back(MakeIf(MakeLoad(flag, {}), guard(rest)));
  return MakeSeq(stmts);
}

// Defines the flag before `stmt`, or takes it out if nothing tests it.
Stmt WithFlag(const Stmt& stmt, const Buffer& flag) {
  if (std::ranges::count(BuffersRead(stmt), flag) > 0) {
    return MakeSeq({MakeStmt(Allocate{flag}), MakeStore(flag, {}, True()), stmt});
  }
  return RewriteStmts(stmt, [&](const Stmt& inner) {
    const auto* branch = inner.As<If>();
    if (branch != nullptr && IsEmpty(branch->then_body) && branch->else_body) {
      return MakeStmt(If{MakeUnary(ExprKind::kNot, branch->condition), branch->else_body},
                      inner->pos);
    }
    return Clears(inner, flag) ? MakeSeq({}) : inner;
  });
}

}  // namespace

absl::StatusOr<size_t> FuncBuilder::JumpTarget(std::optional<size_t> target,
                                               absl::string_view what) const {
  for (size_t at = depth(); at > 0; --at) {
    if (frames_[at].part == Part::kInit && target != 0)
      return Fail("the init of a block cannot be left early");
    if (target ? at == target : IsLoop(frames_[at].head)) return at;
  }
  return Fail(absl::StrCat("'", what, "' is outside a loop"));
}

absl::Status FuncBuilder::ClearFlag(Buffer& flag, const char* name) {
  if (!flag) flag = Buffer({.name = name, .type = kBool, .scope = Scope::kLocal, .pos = pos_});
  return Append(Store{flag, {}, False()});
}

absl::Status FuncBuilder::AddBreak(std::optional<size_t> target) {
  TC_ASSIGN_OR_RETURN(const size_t first, JumpTarget(target, "break"));
  for (size_t at = first; at <= depth(); ++at) {
    const auto* loop = std::get_if<For>(&frames_[at].head);
    if (loop == nullptr || loop->kind == LoopKind::kSerial || loop->kind == LoopKind::kUnrolled)
      continue;
    return Fail(absl::StrCat("the iterations of loop '", loop->var->text,
                             "' run at once, so it cannot end early; use range, or 'continue'"));
  }
  for (size_t at = first; at <= depth(); ++at) {
    if (at == first || IsLoop(frames_[at].head))
      TC_RETURN_IF_ERROR(ClearFlag(frames_[at].running, "running"));
  }
  return absl::OkStatus();
}

absl::Status FuncBuilder::AddContinue(std::optional<size_t> target) {
  TC_ASSIGN_OR_RETURN(const size_t at, JumpTarget(target, "continue"));
  return ClearFlag(frames_[at].in_step, "in_step");
}

absl::StatusOr<Stmt> FuncBuilder::Closed(Frame frame) const {
  Stmt body = MakeSeq(frame.stmts);
  int room = kMaxNesting - static_cast<int>(frames_.size()) - 1;
  const int levels = room;
  if (frame.running) body = Guarded(body, frame.running, levels, room);
  if (frame.in_step) body = WithFlag(Guarded(body, frame.in_step, levels, room), frame.in_step);
  if (room < 0 && (frame.running || frame.in_step)) {
    return Fail(absl::StrCat("statements nest too deeply: the limit on nesting is ", kMaxNesting,
                             ", and what follows a break, a continue or a return is a level"));
  }
  const Expr goes_on = frame.running ? MakeLoad(frame.running, {}) : True();
  std::visit(Overloaded{
                 [&](For& loop) { loop.body = MakeIf(goes_on, body); },
                 [&](While& loop) {
                   if (frame.running) loop.condition = And(goes_on, loop.condition);
                   loop.body = body;
                 },
                 [&](Block& block) { block.body = body; },
                 [&](If& branch) {
                   (frame.part == Part::kElse ? branch.else_body : branch.then_body) = body;
                 },
                 [](auto&) {},
             },
             frame.head);
  const Stmt closed =
      std::holds_alternative<Seq>(frame.head) ? body : MakeStmt(std::move(frame.head), frame.pos);
  return frame.running ? WithFlag(closed, frame.running) : closed;
}

}  // namespace tensorc
