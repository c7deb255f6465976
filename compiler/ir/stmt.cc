#include "compiler/ir/stmt.h"

#include <atomic>
#include <utility>

#include "compiler/ir/ops.h"

namespace tensorc {

Stmt MakeStmt(StmtVariant what, SourcePos pos) {
  return Stmt(std::make_shared<const StmtNode>(StmtNode{std::move(what), pos}));
}

Stmt MakeSeq(const std::vector<Stmt>& stmts) {
  Seq flat;
  for (const Stmt& stmt : stmts) {
    if (!stmt) continue;
    if (const auto* seq = stmt.As<Seq>()) {
      flat.stmts.insert(flat.stmts.end(), seq->stmts.begin(), seq->stmts.end());
    } else {
      flat.stmts.push_back(stmt);
    }
  }
  return flat.stmts.size() == 1 ? flat.stmts[0] : MakeStmt(std::move(flat));
}

Stmt MakeStore(Buffer buffer, std::vector<Expr> indices, Expr value, SourcePos pos) {
  return MakeStmt(Store{std::move(buffer), std::move(indices), std::move(value)}, pos);
}

Stmt MakeFor(Var var, Expr extent, Stmt body, LoopKind kind) {
  return MakeStmt(For{std::move(var), Index(0), std::move(extent), std::move(body), kind});
}

Stmt MakeIf(Expr condition, Stmt then_body, Stmt else_body) {
  if (IsInt(condition, 1)) return then_body;
  if (IsInt(condition, 0)) return MakeSeq({std::move(else_body)});
  if (IsEmpty(else_body)) else_body = {};
  return MakeStmt(If{std::move(condition), std::move(then_body), std::move(else_body)});
}

bool IsEmpty(const Stmt& stmt) {
  if (!stmt) return true;
  const auto* seq = stmt.As<Seq>();
  return seq != nullptr && seq->stmts.empty();
}

std::vector<Stmt> StmtsOf(const Stmt& stmt) {
  if (!stmt) return {};
  const auto* seq = stmt.As<Seq>();
  return seq != nullptr ? seq->stmts : std::vector<Stmt>{stmt};
}

int64_t NewBlockId() {
  static std::atomic<int64_t> next{1};
  return next.fetch_add(1, std::memory_order_relaxed);
}

}  // namespace tensorc
