#include "compiler/module/size_program.h"

#include <algorithm>

#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

using runtime::SizeOp;

constexpr int kMaxOps = 1 << 16;

Expr Minus(const Expr& a) { return MakeBinary(ExprKind::kSub, Index(0), a); }
Expr IsPositive(const Expr& a) { return Min(Max(a, Index(0)), Index(1)); }
Expr IsNonZero(const Expr& a) { return IsPositive(a) + IsPositive(Minus(a)); }

Expr TruncDiv(const Expr& a, const Expr& b) {
  const Expr sign = IsPositive(a * b) * 2 - 1;
  return FloorDiv(Max(a, Minus(a)), Max(b, Minus(b))) * sign;
}

// Rewrites a node whose operands are done, with truth as the integers 0 and 1.
Expr ToArithmetic(const Expr& e) {
  switch (e.kind()) {
    case ExprKind::kInt:
      return Index(e->int_value);
    case ExprKind::kCast:
      return e.type() == kIndex ? e[0] : e;
    case ExprKind::kNeg:
      return Minus(e[0]);
    case ExprKind::kTruncDiv:
      return TruncDiv(e[0], e[1]);
    case ExprKind::kTruncMod:
      return e[0] - TruncDiv(e[0], e[1]) * e[1];
    case ExprKind::kShiftLeft:
    case ExprKind::kShiftRight: {
      const int64_t shift = AsInt(e[1]).value_or(-1);
      if (shift < 0 || shift > 62) return e;
      const Expr factor = Index(int64_t{1} << shift);
      return e.kind() == ExprKind::kShiftLeft ? e[0] * factor : FloorDiv(e[0], factor);
    }
    case ExprKind::kLt:
      return IsPositive(e[1] - e[0]);
    case ExprKind::kLe:
      return Index(1) - IsPositive(e[0] - e[1]);
    case ExprKind::kNe:
      return IsNonZero(e[0] - e[1]);
    case ExprKind::kEq:
      return Index(1) - IsNonZero(e[0] - e[1]);
    case ExprKind::kNot:
      return Index(1) - e[0];
    case ExprKind::kAnd:
      return Min(e[0], e[1]);
    case ExprKind::kOr:
      return Max(e[0], e[1]);
    case ExprKind::kSelect:
      return e[0] * e[1] + (Index(1) - e[0]) * e[2];
    default:
      return e;
  }
}

std::optional<SizeOp::Code> CodeOf(ExprKind kind) {
  // clang-format off
  switch (kind) {
    case ExprKind::kAdd: return SizeOp::kAdd;
    case ExprKind::kSub: return SizeOp::kSub;
    case ExprKind::kMul: return SizeOp::kMul;
    case ExprKind::kFloorDiv: return SizeOp::kFloorDiv;
    case ExprKind::kFloorMod: return SizeOp::kFloorMod;
    case ExprKind::kMin: return SizeOp::kMin;
    case ExprKind::kMax: return SizeOp::kMax;
    default: return std::nullopt;
  }
  // clang-format on
}

// `below` counts the values already on the runtime's stack.
bool Append(const Expr& e, const std::vector<Var>& symbols, int below,
            runtime::SizeProgram& program) {
  if (below >= runtime::kMaxSizeStack) return false;
  if (e.kind() == ExprKind::kInt) {
    program.push_back({SizeOp::kConstant, e->int_value});
    return true;
  }
  if (const auto symbol = std::find(symbols.begin(), symbols.end(), e); symbol != symbols.end()) {
    program.push_back({SizeOp::kSymbol, symbol - symbols.begin()});
    return true;
  }
  const std::optional<SizeOp::Code> code = CodeOf(e.kind());
  if (!code || !Append(e[0], symbols, below, program) ||
      !Append(e[1], symbols, below + 1, program)) {
    return false;
  }
  program.push_back({*code});
  return true;
}

}  // namespace

std::optional<runtime::SizeProgram> ToSizeProgram(const Expr& size,
                                                  const std::vector<Var>& symbols) {
  // Arithmetic of another type wraps at its own width.
  const auto is_foreign = [](const Expr& e) { return e.type() != kIndex && !e.type().is_bool(); };
  if (AnyExpr(size, is_foreign)) return std::nullopt;
  const Expr arithmetic = RewriteExprs(size, ToArithmetic);
  runtime::SizeProgram program;
  if (arithmetic->size > kMaxOps || !Append(arithmetic, symbols, 0, program)) return std::nullopt;
  return program;
}

}  // namespace tensorc
