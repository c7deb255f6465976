#include "compiler/ir/typing.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/numeric/int128.h"
#include "compiler/base/error.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/promotion.h"
#include "compiler/ir/sharing.h"

namespace tensorc {
namespace {

absl::Status TooDeep() {
  return Error(kProgramError, "the expression is too deep: the limit on depth is ", kMaxExprDepth);
}

absl::Status TooLarge() {
  return Error(kProgramError, "the expression is too large: the limit is ", kMaxExprSize,
               " operations, counting a shared part at each use; bind such parts to names");
}

absl::Status PastSixtyFourBits() {
  return Error(kProgramError, "the integer needs more than 64 bits");
}

absl::StatusOr<Expr> WithinDepth(Expr expr) {
  if (expr->depth > kMaxExprDepth) return TooDeep();
  return expr;
}

absl::Status ExpectElementType(DType type) {
  for (const DType known : kElementTypes) {
    if (type == known) return absl::OkStatus();
  }
  return Error(kProgramError, "'", TypeName(type), "' is not a supported type");
}

// Whether `type`, of a float, holds every value that `integer` can have.
bool IsExactIn(DType type, const Expr& integer) {
  const ValueRange range = RangeOf(integer);
  const double most = static_cast<double>(std::max(-range.lowest, range.highest));
  if (range.lowest == range.highest) return RoundToType(most, type) == most;
  return most <= (type == kFloat16 ? 2048 : 256);
}

// The type in which `a` and `b` are compared.
DType ComparedType(const Expr& a, const Expr& b) {
  for (const auto& [bare, other] : {std::pair(a, b), std::pair(b, a)}) {
    if (!IsBare(bare) || IsBare(other) || other.type().is_bool()) continue;
    if (bare.type().is_float()) {
      if (other.type().is_float()) return other.type();
      // float32 would take neighbouring integers for equal.
      const double size = std::abs(bare->float_value);
      if (size >= 0x1p24 && std::isfinite(size)) return kFloat64;
    } else if (other.type().is_integer() && RangeOf(other.type()).Contains(RangeOf(bare))) {
      return other.type();
    }
  }
  return CommonType(ExprKind::kLt, a, b);
}

// No type holds both a uint64 and a signed integer.
Expr CompareAcrossSigns(ExprKind kind, const Expr& a, const Expr& b, SourcePos pos) {
  const Var x = MakeVar("left", a.type(), VarRole::kValue);
  const Var y = MakeVar("right", b.type(), VarRole::kValue);
  const bool is_left_signed = a.type().is_signed();
  const Var& may_be_negative = is_left_signed ? x : y;
  const bool holds_if_negative = kind == ExprKind::kNe || (kind != ExprKind::kEq && is_left_signed);
  const Expr body = MakeSelect(Lt(may_be_negative, Constant(may_be_negative.type(), 0)),
                               holds_if_negative ? True() : False(),
                               MakeBinary(kind, CastTo(kUInt64, x), CastTo(kUInt64, y)));
  return MakeLet(x, a, MakeLet(y, b, body), pos);
}

// Whether an operation on these gives an untyped integer.
bool GiveUntypedInteger(const Expr& a, const Expr& b) {
  const auto fits = [](const Expr& e) { return IsUntypedInteger(e) || e.type().is_bool(); };
  return fits(a) && fits(b) && !(a.type().is_bool() && b.type().is_bool());
}

// `make` builds it in the narrowest type that holds `range` and the operands.
Expr UntypedInteger(const ValueRange& range, const std::vector<Expr>& operands,
                    absl::FunctionRef<Expr(const std::vector<Expr>&)> make) {
  AsWritten written{.range = range};
  DType type = RangeOf(kInt32).Contains(range) ? kInt32 : kInt64;
  for (const Expr& operand : operands) {
    type = PromotedType(type, operand.type());
    written.leaves = std::max(written.leaves, LeavesOf(operand));
  }
  std::vector<Expr> converted;
  for (const Expr& operand : operands) converted.push_back(Converted(type, operand));
  return With(make(converted), written);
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

absl::StatusOr<Expr> Promoting(ExprKind kind, const Expr& a, const Expr& b, SourcePos pos) {
  DType type = IsComparison(kind) ? ComparedType(a, b) : CommonType(kind, a, b);
  if (type.is_bool()) {
    if (const auto logical = OnBools(kind)) return MakeBinary(*logical, a, b, pos);
    type = kInt32;
  }
  if (IsComparison(kind) && type.is_float() && !a.type().is_float() && !b.type().is_float()) {
    return CompareAcrossSigns(kind, a, b, pos);
  }
  // A size or a count keeps its value beside a 16-bit float, and only the result is rounded.
  const Expr& integer = a.type().is_float() ? b : a;
  if (type.is_float() && type.bits == 16 && integer.type().is_integer() &&
      !IsExactIn(type, integer)) {
    TC_ASSIGN_OR_RETURN(const Expr result,
                        Arithmetic(kind, Converted(kFloat32, a), Converted(kFloat32, b), pos));
    return IsComparison(kind) ? result : Converted(type, result);
  }
  return Arithmetic(kind, Converted(type, a), Converted(type, b), pos);
}

}  // namespace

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

absl::StatusOr<Expr> DeclaredAs(DType type, const Expr& value) {
  TC_ASSIGN_OR_RETURN(const Expr converted, Convert(type, value));
  if (type != kInt32 || !IsUntypedInteger(value) || IsBare(value) || !IsInt32ForUsualSizes(value)) {
    return converted;
  }
  return With(MakeCast(type, value, value->pos), {.is_untyped = false, .wide = value});
}

absl::StatusOr<Expr> TypedAs(DType type, const Expr& value, SourcePos pos) {
  TC_RETURN_IF_ERROR(ExpectValue(value));
  TC_RETURN_IF_ERROR(ExpectElementType(type));
  if (!IsBare(value)) return DeclaredAs(type, value);
  const bool is_float = value.type().is_float();
  if (type.is_float()) return MakeFloat(type, Converted(type, value)->float_value, pos);
  if (type.is_bool()) return MakeInt(type, Converted(type, value)->int_value, pos);
  const ValueRange range = RangeOf(type);
  if (!is_float || std::abs(value->float_value) < 0x1p65) {
    const absl::int128 number = is_float ? absl::int128(value->float_value) : RangeOf(value).lowest;
    if (range.Contains({number, number})) return MakeInt(type, static_cast<int64_t>(number), pos);
  }
  return Error(kProgramError, "the literal does not fit ", TypeName(type), ", which holds ",
               static_cast<int64_t>(range.lowest), " to ", static_cast<uint64_t>(range.highest));
}

Expr LowestValue(DType type, SourcePos pos) {
  if (type.is_float()) return MakeFloat(type, -LargestFinite(type), pos);
  return MakeInt(type, static_cast<int64_t>(RangeOf(type).lowest), pos);
}

Expr HighestValue(DType type, SourcePos pos) {
  if (type.is_float()) return MakeFloat(type, LargestFinite(type), pos);
  return MakeInt(type, static_cast<int64_t>(RangeOf(type).highest), pos);
}

absl::StatusOr<Expr> Convert(DType type, const Expr& value) {
  TC_RETURN_IF_ERROR(ExpectValue(value));
  TC_RETURN_IF_ERROR(ExpectElementType(type));
  if (IsHugeInteger(value) && !type.is_float()) return PastSixtyFourBits();
  // No arithmetic on it could be wider.
  if (value.kind() == ExprKind::kVar && value.type() == type && type == kInt64) return value;
  return WithWrittenType(Converted(type, value));
}

absl::StatusOr<Expr> AsCondition(const Expr& value) {
  TC_RETURN_IF_ERROR(ExpectValue(value));
  if (value.type().is_bool()) return value;
  if (value.kind() == ExprKind::kInt) return Converted(kBool, value);
  return TypedBinary(ExprKind::kNe, value, BareInt(0), value->pos);
}

absl::Status ExpectInteger(const Expr& value, absl::string_view what) {
  TC_RETURN_IF_ERROR(ExpectValue(value));
  if (value->size > kMaxExprSize) return TooLarge();
  if (value.type().is_integer()) return absl::OkStatus();
  if (IsHugeInteger(value)) return PastSixtyFourBits();
  return Error(kProgramError, what, " must be an integer, but is ", TypeName(value.type()));
}

absl::StatusOr<Expr> TypedCast(DType type, const Expr& value, SourcePos pos) {
  TC_RETURN_IF_ERROR(ExpectValue(value));
  TC_RETURN_IF_ERROR(ExpectElementType(type));
  if (IsBare(value) && type.is_float()) return TypedAs(type, value, pos);
  if (value.type().is_float() && IsUntyped(value) && value.type() != type) {
    return Convert(type, value);
  }
  // A cast to the value's own type stays for now: it asks for a wrap or a rounding at that type.
  return WithinDepth(MakeCast(type, value, pos));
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
  return WithinDepth(MakeReinterpret(type, value, pos));
}

absl::StatusOr<Expr> TypedUnary(ExprKind kind, const Expr& value, SourcePos pos) {
  TC_RETURN_IF_ERROR(ExpectValue(value));
  const DType type = value.type();
  if (kind == ExprKind::kNot || (kind == ExprKind::kBitNot && type.is_bool())) {
    TC_ASSIGN_OR_RETURN(const Expr condition, AsCondition(value));
    return WithinDepth(MakeUnary(ExprKind::kNot, condition, pos));
  }
  if (kind == ExprKind::kBitNot && type.is_float()) {
    return ExpectInteger(value, "the operand of '~'");
  } else if (type.is_bool()) {
    return Error(kProgramError, "a bool cannot be negated; use 'not'");
  }
  if (IsBare(value)) return FoldBare(kind, {value}, pos);
  const auto make = [&](const std::vector<Expr>& x) { return MakeUnary(kind, x[0], pos); };
  if (IsUntypedInteger(value)) {
    return WithinDepth(UntypedInteger(RangeOf(kind, RangeOf(value)), {value}, make));
  }
  return KeepingDigits({value}, [&](const std::vector<Expr>& x) { return WithinDepth(make(x)); });
}

absl::StatusOr<Expr> TypedBinary(ExprKind kind, const Expr& a, const Expr& b, SourcePos pos) {
  TC_RETURN_IF_ERROR(ExpectValue(a));
  TC_RETURN_IF_ERROR(ExpectValue(b));
  if (kind == ExprKind::kAnd || kind == ExprKind::kOr) {
    TC_ASSIGN_OR_RETURN(const Expr x, AsCondition(a));
    TC_ASSIGN_OR_RETURN(const Expr y, AsCondition(b));
    return WithinDepth(MakeBinary(kind, x, y, pos));
  }
  TC_ASSIGN_OR_RETURN(const Expr folded, FoldBare(kind, {a, b}, pos));
  if (folded) return folded;
  if (!IsComparison(kind) &&
      ((IsHugeInteger(a) && !b.type().is_float()) || (IsHugeInteger(b) && !a.type().is_float()))) {
    return PastSixtyFourBits();
  }
  if (GiveUntypedInteger(a, b) && kind != ExprKind::kDiv && !IsComparison(kind)) {
    return WithinDepth(UntypedInteger(
        RangeOf(kind, RangeOf(a), RangeOf(b)), {a, b},
        [&](const std::vector<Expr>& x) { return MakeBinary(kind, x[0], x[1], pos); }));
  }
  TC_ASSIGN_OR_RETURN(Expr result, KeepingDigits({a, b}, [&](const std::vector<Expr>& x) {
                        return Promoting(kind, x[0], x[1], pos);
                      }));
  return WithinDepth(std::move(result));
}

absl::StatusOr<Expr> TypedSelect(const Expr& condition, const Expr& a, const Expr& b,
                                 SourcePos pos) {
  TC_ASSIGN_OR_RETURN(const Expr test, AsCondition(condition));
  TC_RETURN_IF_ERROR(ExpectValue(a));
  TC_RETURN_IF_ERROR(ExpectValue(b));
  const auto make = [&](const std::vector<Expr>& x) {
    const DType type = CommonType(ExprKind::kSelect, x[0], x[1]);
    return MakeSelect(test, Converted(type, x[0]), Converted(type, x[1]), pos);
  };
  if (GiveUntypedInteger(a, b)) {
    return WithinDepth(UntypedInteger(Hull(RangeOf(a), RangeOf(b)), {a, b}, make));
  }
  return KeepingDigits({a, b}, [&](const std::vector<Expr>& x) { return WithinDepth(make(x)); });
}

absl::StatusOr<Expr> TypedLet(const Var& var, const Expr& value, const Expr& body, SourcePos pos) {
  TC_ASSIGN_OR_RETURN(const Expr converted, Convert(var.type(), value));
  TC_RETURN_IF_ERROR(ExpectValue(body));
  return WithinDepth(MakeLet(var, converted, body, pos));
}

absl::StatusOr<Expr> TypedMath(MathFn fn, std::vector<Expr> args, SourcePos pos) {
  const int arity = MathArity(fn);
  if (std::ssize(args) != arity) {
    return Error(kProgramError, "'", MathName(fn), "' takes ", arity,
                 arity == 1 ? " argument" : " arguments", ", but got ", args.size());
  }
  for (const Expr& arg : args) TC_RETURN_IF_ERROR(ExpectValue(arg));
  TC_ASSIGN_OR_RETURN(const Expr folded, FoldBare(fn, args, pos));
  if (folded) return folded;
  const auto is_float = [](const Expr& arg) { return arg.type().is_float(); };
  if (fn == MathFn::kPopcount || fn == MathFn::kClz) {
    if (!args[0].type().is_integer()) {
      return ExpectInteger(args[0], absl::StrCat("the argument of '", MathName(fn), "'"));
    }
    return WithinDepth(MakeMath(fn, std::move(args), pos));
  }
  if (std::none_of(args.begin(), args.end(), is_float)) {
    if (MathRounds(fn) || (fn == MathFn::kAbs && args[0].type().is_bool())) return args[0];
    if (fn == MathFn::kFmod) return TypedBinary(ExprKind::kTruncMod, args[0], args[1], pos);
    if (fn == MathFn::kPow) {
      return Error(kProgramError, "a power needs a float operand, but both are integers");
    }
    if (fn == MathFn::kAbs) {
      const auto make = [&](const std::vector<Expr>& x) { return MakeMath(fn, x, pos); };
      if (!IsUntypedInteger(args[0])) return WithinDepth(make(args));
      const ValueRange range = RangeOf(args[0]);
      return WithinDepth(UntypedInteger(
          RangeOf(ExprKind::kMax, Hull(range, RangeOf(ExprKind::kNeg, range))), args, make));
    }
  }
  return KeepingDigits(args, [&](std::vector<Expr> operands) {
    DType type = kBool;
    for (const Expr& operand : operands) {
      if (is_float(operand)) type = PromotedType(type, operand.type());
    }
    for (Expr& operand : operands) operand = Converted(type.is_float() ? type : kFloat32, operand);
    return WithinDepth(MakeMath(fn, std::move(operands), pos));
  });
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
  return WithinDepth(MakeLoad(buffer, std::move(indices), pos));
}

absl::StatusOr<Expr> TypedCallPacked(DType type, std::string name, std::vector<Expr> args,
                                     SourcePos pos) {
  if (name.empty()) return Error(kProgramError, "a host function needs a name");
  if (!type.is_void()) TC_RETURN_IF_ERROR(ExpectElementType(type));
  for (const Expr& arg : args) {
    if (!arg || arg.type() != kOpaque) TC_RETURN_IF_ERROR(ExpectValue(arg));
  }
  return WithinDepth(MakeCallPacked(type, std::move(name), std::move(args), pos));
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
    if (RangeOf(extent).lowest < 0) {
      return Error(kProgramError, name, " has the negative dimension ", extent->int_value);
    }
    bytes *= std::max<absl::int128>(RangeOf(extent).lowest, 1);
    if (bytes > RangeOf(kInt64).highest)
      return Error(kProgramError, name, " needs 2^63 bytes or more");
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
  if (expr->depth > kMaxExprDepth) return TooDeep();
  const Expr named = NameSharedParts(expr);
  if (named->size > kMaxExprSize) return TooLarge();
  if (!expr.type().is_float() || !IsUntyped(expr) || IsBare(expr) ||
      expr.kind() == ExprKind::kVar) {
    return named;
  }
  AsWritten written = *expr->written;
  TC_ASSIGN_OR_RETURN(written.wide, WithinLimits(written.wide));
  return With(named, std::move(written));
}

}  // namespace tensorc
