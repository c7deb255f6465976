#include "compiler/schedule/lift/own_temporaries.h"

#include "compiler/analysis/privatize.h"
#include "compiler/schedule/lift/nests.h"

namespace tensorc {
namespace {

bool MayTakeTemporaries(const Stmt& stmt) { return HoldsLoop(stmt) && IsAllSerial(stmt); }

// From the last statement back, for as long as nothing reads what the one before leaves.
void SeparateUses(const Buffer& variable, std::vector<Stmt>& stmts) {
  bool is_read_later = false;
  for (size_t i = stmts.size(); i-- > 0;) {
    if (UsersOf({{stmts[i]}}, variable).empty()) continue;
    if (!is_read_later && MayTakeTemporaries(stmts[i])) {
      const Buffer own(*variable);
      const Stmt sunk = SinkTemporaries(
          MakeSeq({MakeStmt(Allocate{own}), ReplaceBuffers(stmts[i], {{variable, own}})}),
          MayTakeTemporaries);
      if (sunk.As<Seq>() == nullptr) {
        stmts[i] = sunk;
        continue;
      }
    }
    const bool reads = !ReadsOf(stmts[i], variable).empty();
    is_read_later = reads || (is_read_later && stmts[i].As<Store>() == nullptr);
  }
}

}  // namespace

Stmt WithOwnTemporaries(const Stmt& body) {
  if (body.As<Block>() != nullptr || !HoldsLoop(body)) return body;
  if (body.As<Seq>() == nullptr) return MapChildren(body, WithOwnTemporaries);
  const std::vector<Stmt> before = StmtsOf(SinkTemporaries(body, MayTakeTemporaries));
  std::vector<Stmt> stmts = before;
  for (const Stmt& stmt : before) {
    const auto* allocate = stmt.As<Allocate>();
    if (allocate != nullptr && allocate->buffer->shape.empty() &&
        allocate->buffer->scope != Scope::kConstant) {
      SeparateUses(allocate->buffer, stmts);
    }
  }
  for (Stmt& stmt : stmts) stmt = WithOwnTemporaries(stmt);
  return stmts == StmtsOf(body) ? body : MakeSeq(stmts);
}

}  // namespace tensorc
