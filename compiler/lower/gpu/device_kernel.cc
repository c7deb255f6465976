#include "compiler/lower/gpu/device_kernel.h"

#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

int64_t DeviceKernel::group_size() const {
  return axes[0].group_size * axes[1].group_size * axes[2].group_size;
}

Facts DeviceKernel::facts() const {
  Facts facts;
  for (const Expr& condition : known) facts.Assume(condition);
  for (const Axis& axis : axes) {
    facts.AddLoop(axis.group_id, Index(0), axis.groups);
    facts.AddLoop(axis.local_id, Index(0), Index(axis.group_size));
  }
  return facts;
}

bool DeviceKernel::can_fail() const {
  return AnyStmt(body, [](const Stmt& stmt) { return stmt.As<Assert>() != nullptr; }) ||
         AnyExpr(body, [](const Expr& expr) { return expr.kind() == ExprKind::kCheckedIndex; });
}

}  // namespace tensorc
