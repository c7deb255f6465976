#include "compiler/ir/runtime_calls.h"

#include <utility>

#include "compiler/ir/ops.h"

namespace tensorc {

Expr MakeRuntimeCall(RuntimeCall call, DType type, std::vector<Expr> operands) {
  operands.insert(operands.begin(), Index(static_cast<int64_t>(call)));
  return MakeCallPacked(type, "", std::move(operands));
}

std::optional<RuntimeCall> AsRuntimeCall(const Expr& expr) {
  if (expr.kind() != ExprKind::kCallPacked || !expr->text.empty()) return std::nullopt;
  return static_cast<RuntimeCall>(expr[0]->int_value);
}

Stmt MakeStageMark(int64_t stage) {
  return MakeStmt(Evaluate{MakeRuntimeCall(RuntimeCall::kEnterStage, kVoid, {Index(stage)})});
}

Expr AllocateBytes(Expr bytes) {
  return MakeRuntimeCall(RuntimeCall::kAllocate, kInt64, {std::move(bytes)});
}

Stmt FreeBytes(Expr address) {
  return MakeStmt(Evaluate{MakeRuntimeCall(RuntimeCall::kFree, kVoid, {std::move(address)})});
}

Stmt PlaceAt(Buffer buffer, Expr address) {
  return MakeStmt(Allocate{std::move(buffer), Placement::kAtAddress, std::move(address)});
}

}  // namespace tensorc
