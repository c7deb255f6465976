#include "compiler/codegen/wrapping.h"

#include <cstdint>

#include "compiler/ir/traverse.h"

namespace tensorc {

bool CannotWrap(const Expr& expr) {
  constexpr int64_t kHuge = int64_t{1} << 40;
  // Asking at each node of a larger expression would take quadratic time.
  constexpr int kMostNodes = 1000;
  return expr->is_index && expr->size <= kMostNodes && !AnyExpr(expr, [](const Expr& part) {
           return part.kind() == ExprKind::kInt &&
                  (part->int_value > kHuge || part->int_value < -kHuge);
         });
}

}  // namespace tensorc
