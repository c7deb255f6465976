#include "compiler/ir/typing.h"

#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "absl/numeric/int128.h"
#include "compiler/base/error.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

// A bare literal is told from a typed one by having a text.
Expr MakeBare(DType type, int64_t int_value, double float_value, SourcePos pos) {
  ExprNode node;
  node.kind = type.is_float() ? ExprKind::kFloat : ExprKind::kInt;
  node.type = type;
  node.int_value = int_value;
  node.float_value = float_value;
  node.text = "bare";
  node.pos = pos;
  return MakeExpr(std::move(node));
}

absl::int128 ValueOf(const Expr& literal) {
  if (literal.type() == kUInt64) return static_cast<uint64_t>(literal->int_value);
  return literal->int_value;
}

absl::int128 LowestInt(DType type) {
  return type.is_signed() ? -(absl::int128(1) << (type.bits - 1)) : 0;
}

absl::int128 HighestInt(DType type) {
  return type.is_bool() ? 1 : (absl::int128(1) << (type.bits - (type.is_signed() ? 1 : 0))) - 1;
}

bool Fits(absl::int128 value, DType type) {
  return value >= LowestInt(type) && value <= HighestInt(type);
}

// Exact, or rounded to odd so that rounding it again to a narrower type is rounding once.
double ForRounding(absl::int128 value, DType type) {
  const auto magnitude = static_cast<uint64_t>(value < 0 ? -value : value);
  uint64_t kept = magnitude;
  constexpr uint64_t kLowBits = (uint64_t{1} << 11) - 1;
  if (type != kFloat64 && magnitude >> 53 != 0 && (magnitude & kLowBits) != 0) {
    kept = (magnitude & ~kLowBits) | (kLowBits + 1);
  }
  return value < 0 ? -static_cast<double>(kept) : static_cast<double>(kept);
}

double FloatOf(const Expr& literal, DType type) {
  return literal.type().is_float() ? literal->float_value : ForRounding(ValueOf(literal), type);
}

absl::Status ExpectValue(const Expr& value) {
  if (!value) return Error(kProgramError, "a value is missing");
  if (value.type().is_void()) {
    return Error(kProgramError, "the call of '", value->text, "' has no result to use");
  }
  if (value.type() == kOpaque) {
    return Error(kProgramError, "expected a number, but got a string or a whole buffer");
  }
  return absl::OkStatus();
}

absl::Status ExpectElementType(DType type) {
  for (const DType known : kElementTypes) {
    if (type == known) return absl::OkStatus();
  }
  return Error(kProgramError, "'", TypeName(type), "' is not a supported type");
}

// Convert, on a value that is known to be a number.
Expr Converted(DType type, const Expr& value) {
  if (value.kind() == ExprKind::kInt) {
    if (type.is_float()) return MakeFloat(type, FloatOf(value, type), value->pos);
    return MakeInt(type, value->int_value, value->pos);
  }
  if (value.kind() == ExprKind::kFloat && type.is_float()) {
    return MakeFloat(type, value->float_value, value->pos);
  }
  return value.type() == type ? value : MakeCast(type, value, value->pos);
}

// The type in which `literal` is compared with a value of type `other`.
DType AdaptedType(const Expr& literal, DType other) {
  if (other.is_float()) return other;
  if (literal.type().is_float()) return literal.type();
  if (Fits(ValueOf(literal), other) && !other.is_bool()) return other;
  const DType promoted = PromotedType(literal.type(), other);
  if (Fits(ValueOf(literal), promoted) && Fits(LowestInt(other), promoted)) return promoted;
  // No integer type holds both sides. In float64 they still compare rightly, unless both are within
  // rounding of 2^63.
  return literal.type() == kUInt64 || other == kUInt64 ? kFloat64 : kInt64;
}

// Arithmetic on two bare literals is bare as well, so that `1.0 / 3` keeps its digits and `2 * 64`
// is a fixed size. An integer result that would wrap is left to wrap when it runs.
Expr FoldBare(ExprKind kind, const Expr& a, const Expr& b, SourcePos pos) {
  if (!IsBare(a) || !IsBare(b)) return {};
  if (a.type().is_float() || b.type().is_float()) {
    const double x = FloatOf(a, kFloat64);
    const double y = FloatOf(b, kFloat64);
    if (kind == ExprKind::kAdd) return BareFloat(x + y, pos);
    if (kind == ExprKind::kSub) return BareFloat(x - y, pos);
    if (kind == ExprKind::kMul) return BareFloat(x * y, pos);
    return kind == ExprKind::kDiv ? BareFloat(x / y, pos) : Expr();
  }
  const DType type = PromotedType(a.type(), b.type());
  if (type == kUInt64) return {};
  const int64_t x = a->int_value;
  const int64_t y = b->int_value;
  std::optional<absl::int128> result;
  if (kind == ExprKind::kAdd) result = absl::int128(x) + y;
  if (kind == ExprKind::kSub) result = absl::int128(x) - y;
  if (kind == ExprKind::kMul) result = absl::int128(x) * y;
  if (kind == ExprKind::kFloorDiv) result = FloorDiv(x, y);
  if (kind == ExprKind::kFloorMod) result = FloorMod(x, y);
  if (kind == ExprKind::kMin) result = std::min(x, y);
  if (kind == ExprKind::kMax) result = std::max(x, y);
  if (kind == ExprKind::kShiftLeft && y >= 0 && y < type.bits) {
    result = x * (absl::int128(1) << static_cast<int>(y));
  }
  if (!result || !Fits(*result, type)) return {};
  return MakeBare(type, static_cast<int64_t>(*result), 0, pos);
}

// As in NumPy, bools add as `or` and multiply as `and`.
std::optional<ExprKind> OnBools(ExprKind kind) {
  switch (kind) {
    case ExprKind::kAdd:
    case ExprKind::kMax:
    case ExprKind::kBitOr:
      return ExprKind::kOr;
    case ExprKind::kMul:
    case ExprKind::kMin:
    case ExprKind::kBitAnd:
      return ExprKind::kAnd;
    case ExprKind::kBitXor:
    case ExprKind::kNe:
      return ExprKind::kNe;
    case ExprKind::kEq:
      return kind;
    default:
      return std::nullopt;
  }
}

// `//` and `%` of two floats of one type, from the exact remainder that fmod gives.
Expr FloorOfFloats(ExprKind kind, const Expr& dividend, const Expr& divisor, SourcePos pos) {
  const DType type = dividend.type();
  const Var a = MakeVar("dividend", type, VarRole::kValue);
  const Var b = MakeVar("divisor", type, VarRole::kValue);
  const Var rest = MakeVar("rest", type, VarRole::kValue);
  const Expr zero = MakeFloat(type, 0);
  const Expr overshot = And(Ne(rest, zero), Ne(Lt(rest, zero), Lt(b, zero)));
  Expr body;
  if (kind == ExprKind::kFloorMod) {
    body = Select(overshot, rest + b, MakeMath(MathFn::kCopysign, {rest, b}));
  } else {
    const Expr ratio = MakeBinary(ExprKind::kDiv, a, b);
    const Expr whole = MakeMath(MathFn::kRound, {MakeBinary(ExprKind::kDiv, a - rest, b)});
    const Expr floored = Select(overshot, whole - 1, MakeMath(MathFn::kCopysign, {whole, ratio}));
    body = Select(Eq(b, zero), ratio, floored);
  }
  body = MakeLet(rest, MakeMath(MathFn::kFmod, {a, b}), body);
  return MakeLet(a, dividend, MakeLet(b, divisor, body), pos);
}

absl::StatusOr<Expr> Arithmetic(ExprKind kind, const Expr& a, const Expr& b, SourcePos pos) {
  const DType type = a.type();
  if (kind == ExprKind::kDiv && !type.is_float()) {
    return Error(kProgramError, "'/' is not defined on integers; use '//', or cast to a float");
  }
  if (type.is_float()) {
    if (kind == ExprKind::kFloorDiv || kind == ExprKind::kFloorMod) {
      return FloorOfFloats(kind, a, b, pos);
    }
    if (kind == ExprKind::kTruncMod) return MakeMath(MathFn::kFmod, {a, b}, pos);
    if (kind == ExprKind::kTruncDiv || (kind >= ExprKind::kBitAnd && kind < ExprKind::kEq)) {
      return Error(kProgramError, "this operation needs integers, but got ", TypeName(type));
    }
  }
  return MakeBinary(kind, a, b, pos);
}

}  // namespace

Expr BareInt(int64_t value, SourcePos pos) {
  return MakeBare(Fits(value, kInt32) ? kInt32 : kInt64, value, 0, pos);
}

Expr BareUnsigned(uint64_t value, SourcePos pos) {
  const auto bits = static_cast<int64_t>(value);
  return bits >= 0 ? BareInt(bits, pos) : MakeBare(kUInt64, bits, 0, pos);
}

Expr BareFloat(double value, SourcePos pos) { return MakeBare(kFloat32, 0, value, pos); }

bool IsBare(const Expr& expr) {
  return (expr.kind() == ExprKind::kInt || expr.kind() == ExprKind::kFloat) && !expr->text.empty();
}

absl::StatusOr<Expr> TypedAs(DType type, const Expr& value, SourcePos pos) {
  TC_RETURN_IF_ERROR(ExpectValue(value));
  TC_RETURN_IF_ERROR(ExpectElementType(type));
  if (!IsBare(value)) return Convert(type, value);
  if (type.is_float()) return MakeFloat(type, FloatOf(value, type), pos);
  if (type.is_bool()) return MakeInt(type, FloatOf(value, kFloat64) != 0 ? 1 : 0, pos);
  const bool is_float = value.type().is_float();
  if (!is_float || std::abs(value->float_value) < 0x1p65) {
    const absl::int128 number = is_float ? absl::int128(value->float_value) : ValueOf(value);
    if (Fits(number, type)) return MakeInt(type, static_cast<int64_t>(number), pos);
  }
  return Error(kProgramError, "the literal does not fit ", TypeName(type), ", which holds ",
               static_cast<int64_t>(LowestInt(type)), " to ",
               static_cast<uint64_t>(HighestInt(type)));
}

Expr LowestValue(DType type, SourcePos pos) {
  if (type.is_float()) return MakeFloat(type, -LargestFinite(type), pos);
  return MakeInt(type, static_cast<int64_t>(LowestInt(type)), pos);
}

Expr HighestValue(DType type, SourcePos pos) {
  if (type.is_float()) return MakeFloat(type, LargestFinite(type), pos);
  return MakeInt(type, static_cast<int64_t>(HighestInt(type)), pos);
}

absl::StatusOr<Expr> Convert(DType type, const Expr& value) {
  TC_RETURN_IF_ERROR(ExpectValue(value));
  TC_RETURN_IF_ERROR(ExpectElementType(type));
  return Converted(type, value);
}

absl::StatusOr<Expr> AsCondition(const Expr& value) {
  TC_RETURN_IF_ERROR(ExpectValue(value));
  if (value.type().is_bool()) return value;
  if (value.kind() == ExprKind::kInt) return Converted(kBool, value);
  return TypedBinary(ExprKind::kNe, value, BareInt(0), value->pos);
}

absl::Status ExpectInteger(const Expr& value, absl::string_view what) {
  TC_RETURN_IF_ERROR(ExpectValue(value));
  if (value.type().is_integer()) return absl::OkStatus();
  return Error(kProgramError, what, " must be an integer, but is ", TypeName(value.type()));
}

DType PromotedType(DType a, DType b) {
  if (a == b || b.is_bool()) return a;
  if (a.is_bool()) return b;
  if (a.is_float() != b.is_float()) return a.is_float() ? a : b;
  if (a.bits != b.bits) return a.bits > b.bits ? a : b;
  if (a.is_float()) return kFloat32;  // Neither 16-bit float holds the other.
  return a.is_unsigned() ? a : b;
}

absl::StatusOr<Expr> TypedCast(DType type, const Expr& value, SourcePos pos) {
  TC_RETURN_IF_ERROR(ExpectValue(value));
  TC_RETURN_IF_ERROR(ExpectElementType(type));
  if (IsBare(value) && type.is_float()) return MakeFloat(type, FloatOf(value, type), pos);
  // A cast to the value's own type stays for now: in an index, it asks for a wrap at that type.
  return WithinLimits(MakeCast(type, value, pos));
}

absl::StatusOr<Expr> TypedReinterpret(DType type, const Expr& value, SourcePos pos) {
  TC_RETURN_IF_ERROR(ExpectValue(value));
  TC_RETURN_IF_ERROR(ExpectElementType(type));
  if (type.bits != value.type().bits) {
    return Error(kProgramError, "cannot reinterpret ", TypeName(value.type()), " as ",
                 TypeName(type), ": their widths differ");
  }
  // A bool is 0 or 1, whatever the bits that it came from.
  if (type.is_bool() || value.type().is_bool()) return TypedCast(type, value, pos);
  return WithinLimits(MakeReinterpret(type, value, pos));
}

absl::StatusOr<Expr> TypedUnary(ExprKind kind, const Expr& value, SourcePos pos) {
  TC_RETURN_IF_ERROR(ExpectValue(value));
  const DType type = value.type();
  if (kind == ExprKind::kNot || (kind == ExprKind::kBitNot && type.is_bool())) {
    TC_ASSIGN_OR_RETURN(const Expr condition, AsCondition(value));
    return WithinLimits(MakeUnary(ExprKind::kNot, condition, pos));
  }
  if (kind == ExprKind::kBitNot) {
    TC_RETURN_IF_ERROR(ExpectInteger(value, "the operand of '~'"));
  } else if (type.is_bool()) {
    return Error(kProgramError, "a bool cannot be negated; use 'not'");
  } else if (IsBare(value) && type.is_float()) {
    return BareFloat(-value->float_value, pos);
  } else if (IsBare(value)) {
    if (Fits(-ValueOf(value), kInt64)) return BareInt(static_cast<int64_t>(-ValueOf(value)), pos);
    if (type == kUInt64) return Error(kProgramError, "the literal does not fit int64");
  }
  return WithinLimits(MakeUnary(kind, value, pos));
}

absl::StatusOr<Expr> TypedBinary(ExprKind kind, const Expr& a, const Expr& b, SourcePos pos) {
  TC_RETURN_IF_ERROR(ExpectValue(a));
  TC_RETURN_IF_ERROR(ExpectValue(b));
  if (kind == ExprKind::kAnd || kind == ExprKind::kOr) {
    TC_ASSIGN_OR_RETURN(const Expr x, AsCondition(a));
    TC_ASSIGN_OR_RETURN(const Expr y, AsCondition(b));
    return WithinLimits(MakeBinary(kind, x, y, pos));
  }
  if (Expr folded = FoldBare(kind, a, b, pos)) return folded;
  DType type = PromotedType(a.type(), b.type());
  if (type.is_bool()) {
    if (const auto logical = OnBools(kind)) return WithinLimits(MakeBinary(*logical, a, b, pos));
    type = kInt32;
  }
  if (IsComparison(kind) && IsBare(a) != IsBare(b)) {
    type = IsBare(a) ? AdaptedType(a, b.type()) : AdaptedType(b, a.type());
  }
  TC_ASSIGN_OR_RETURN(Expr result, Arithmetic(kind, Converted(type, a), Converted(type, b), pos));
  return WithinLimits(std::move(result));
}

absl::StatusOr<Expr> TypedSelect(const Expr& condition, const Expr& a, const Expr& b,
                                 SourcePos pos) {
  TC_ASSIGN_OR_RETURN(const Expr test, AsCondition(condition));
  TC_RETURN_IF_ERROR(ExpectValue(a));
  TC_RETURN_IF_ERROR(ExpectValue(b));
  const DType type = PromotedType(a.type(), b.type());
  return WithinLimits(MakeSelect(test, Converted(type, a), Converted(type, b), pos));
}

absl::StatusOr<Expr> TypedLet(const Var& var, const Expr& value, const Expr& body, SourcePos pos) {
  TC_ASSIGN_OR_RETURN(const Expr converted, Convert(var.type(), value));
  TC_RETURN_IF_ERROR(ExpectValue(body));
  return WithinLimits(MakeLet(var, converted, body, pos));
}

absl::StatusOr<Expr> TypedMath(MathFn fn, std::vector<Expr> args, SourcePos pos) {
  const int arity = MathArity(fn);
  if (std::ssize(args) != arity) {
    return Error(kProgramError, "'", MathName(fn), "' takes ", arity,
                 arity == 1 ? " argument" : " arguments", ", but got ", args.size());
  }
  DType type = kBool;
  for (const Expr& arg : args) {
    TC_RETURN_IF_ERROR(ExpectValue(arg));
    type = PromotedType(type, arg.type());
  }
  if (fn == MathFn::kPopcount || fn == MathFn::kClz) {
    TC_RETURN_IF_ERROR(
        ExpectInteger(args[0], absl::StrCat("the argument of '", MathName(fn), "'")));
  } else if (!type.is_float()) {
    const bool rounds = fn == MathFn::kFloor || fn == MathFn::kCeil || fn == MathFn::kTrunc ||
                        fn == MathFn::kRound || fn == MathFn::kRoundAway;
    if (rounds || (fn == MathFn::kAbs && type.is_bool())) return args[0];
    if (fn == MathFn::kFmod) return TypedBinary(ExprKind::kTruncMod, args[0], args[1], pos);
    if (fn == MathFn::kPow) {
      return Error(kProgramError, "a power needs a float operand, but both are integers");
    }
    if (fn != MathFn::kAbs) type = kFloat32;
  }
  for (Expr& arg : args) arg = Converted(type, arg);
  return WithinLimits(MakeMath(fn, std::move(args), pos));
}

absl::StatusOr<Expr> TypedLoad(const Buffer& buffer, std::vector<Expr> indices, SourcePos pos) {
  const size_t rank = buffer->shape.size();
  if (indices.size() != rank) {
    return Error(kProgramError, "'", buffer->name, "' has ", rank,
                 rank == 1 ? " dimension" : " dimensions", " but is indexed with ", indices.size());
  }
  for (const Expr& index : indices) {
    if (index && index.type().is_integer()) continue;
    return ExpectInteger(index, absl::StrCat("an index of '", buffer->name, "'"));
  }
  return WithinLimits(MakeLoad(buffer, std::move(indices), pos));
}

absl::StatusOr<Expr> TypedCallPacked(DType type, std::string name, std::vector<Expr> args,
                                     SourcePos pos) {
  if (name.empty()) return Error(kProgramError, "a host function needs a name");
  if (!type.is_void()) TC_RETURN_IF_ERROR(ExpectElementType(type));
  for (const Expr& arg : args) {
    if (!arg || arg.type() != kOpaque) TC_RETURN_IF_ERROR(ExpectValue(arg));
  }
  return WithinLimits(MakeCallPacked(type, std::move(name), std::move(args), pos));
}

absl::StatusOr<Buffer> TypedBuffer(BufferNode node) {
  TC_RETURN_IF_ERROR(ExpectElementType(node.type));
  const std::string name = absl::StrCat("'", node.name, "'");
  const auto rank = std::ssize(node.shape);
  if (rank > kMaxRank) {
    return Error(kProgramError, name, " has rank ", rank, "; the limit is ", kMaxRank);
  }
  if (!node.strides.empty() && node.strides.size() != node.shape.size()) {
    return Error(kProgramError, name, " has rank ", rank, " but ", node.strides.size(), " strides");
  }
  absl::int128 bytes = node.type.bytes();
  for (const Expr& extent : node.shape) {
    TC_RETURN_IF_ERROR(ExpectInteger(extent, absl::StrCat("a dimension of ", name)));
    if (extent.kind() != ExprKind::kInt) continue;
    if (ValueOf(extent) < 0) {
      return Error(kProgramError, name, " has the negative dimension ", extent->int_value);
    }
    bytes *= std::max<absl::int128>(ValueOf(extent), 1);
    if (!Fits(bytes, kInt64)) return Error(kProgramError, name, " needs 2^63 bytes or more");
  }
  for (const Expr& stride : node.strides) {
    TC_RETURN_IF_ERROR(ExpectInteger(stride, absl::StrCat("a stride of ", name)));
  }
  for (const auto& [axis, factor, offset] : node.alignments) {
    if (axis < 0 || axis >= rank || offset < 0 || offset >= factor) {
      return Error(kProgramError, "an alignment of ", name,
                   " needs one of its axes, and an offset from 0 up to the factor");
    }
  }
  return Buffer(std::move(node));
}

absl::StatusOr<Expr> WithinLimits(Expr expr) {
  if (expr->depth > kMaxExprDepth) {
    return Error(kProgramError, "the expression is too deep: the limit on depth is ",
                 kMaxExprDepth);
  }
  if (expr->size > kMaxExprSize) {
    return Error(kProgramError, "the expression is too large: the limit is ", kMaxExprSize,
                 " operations, counting a shared part at each use; bind such parts to names");
  }
  return expr;
}

}  // namespace tensorc
