// The functions of typing.h that find an operation by its name.

#include <cmath>
#include <optional>
#include <utility>

#include "absl/strings/strip.h"
#include "compiler/base/error.h"
#include "compiler/ir/formulas.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/promotion.h"
#include "compiler/ir/typing.h"

namespace tensorc {
namespace {

using Args = std::vector<Expr>;
using Result = absl::StatusOr<Expr>;
using enum ExprKind;

// Names each argument once, for a `formula` that uses them several times.
Result WithNamed(const Args& args, DType type, Expr (*formula)(const Args&), SourcePos pos) {
  Args vars;
  for (size_t i = 0; i < args.size(); ++i) vars.push_back(MakeVar("x", type, VarRole::kValue));
  Expr body = formula(vars);
  for (size_t i = args.size(); i-- > 0;) {
    TC_ASSIGN_OR_RETURN(body, TypedLet(vars[i], args[i], body, pos));
  }
  return body;
}

DType FloatTypeOf(const Args& args) {
  const DType type = PromotedType(args[0].type(), args[1].type());
  return type.is_float() ? type : kFloat32;
}

Expr IsNan(const Expr& x) { return MakeMath(MathFn::kIsNan, {x}); }

template <ExprKind kKind>
Expr ExtremeOfNumbers(const Args& x) {
  return Select(IsNan(x[0]), x[1], Select(IsNan(x[1]), x[0], MakeBinary(kKind, x[0], x[1])));
}

Expr PositiveDifference(const Args& x) {
  return Select(Le(x[0], x[1]), Constant(x[0].type(), 0), x[0] - x[1]);
}

// In three steps, each of which is a finite power of two.
Expr ScaledByPowerOfTwo(const Args& x) {
  const Expr power = Max(Min(x[1], Constant(kFloat64, 2200)), Constant(kFloat64, -2200));
  const Expr third = MakeMath(MathFn::kTrunc, {MakeBinary(kDiv, power, Constant(kFloat64, 3))});
  const Expr step = MakeMath(MathFn::kExp2, {third});
  return x[0] * step * step * MakeMath(MathFn::kExp2, {power - third * 2});
}

// The same with no float64, which a device may lack. An early step down leaves the last one 24 bits
// or more to go, so only that one rounds a result that is not zero.
Expr SingleScaledByPowerOfTwo(const Args& x) {
  const auto number = [](int value) { return Constant(kFloat32, value); };
  const auto two_to = [](const Expr& whole) {
    return MakeReinterpret(kFloat32, (MakeCast(kInt32, whole) + 127) * (1 << 23));
  };
  Expr value = x[0];
  Expr rest = x[1];
  for (int i = 0; i < 2; ++i) {
    const Expr step = Select(Lt(rest, number(-126)), number(-102),
                             Select(Lt(number(127), rest), number(127), number(0)));
    value = value * two_to(step);
    rest = rest - step;
  }
  rest = Max(Min(rest, number(127)), number(-126));
  const Expr whole = MakeMath(MathFn::kTrunc, {rest});
  return value * two_to(whole) * MakeMath(MathFn::kExp2, {rest - whole});
}

Result Ldexp(const Args& args, SourcePos pos) {
  return KeepingDigits(args, [&](const Args& x) -> Result {
    TC_ASSIGN_OR_RETURN(const Expr wide,
                        FloatTypeOf(x) == kFloat64
                            ? WithNamed(x, kFloat64, ScaledByPowerOfTwo, pos)
                            : WithNamed(x, kFloat32, SingleScaledByPowerOfTwo, pos));
    return Convert(FloatTypeOf(x), wide);
  });
}

// One more than the floor where something is left over. No step can overflow.
Result CeilingOfQuotient(const Expr& a, const Expr& b, SourcePos pos) {
  TC_ASSIGN_OR_RETURN(const Expr floor, TypedBinary(kFloorDiv, a, b, pos));
  TC_ASSIGN_OR_RETURN(Expr rest, TypedBinary(kFloorMod, a, b, pos));
  if (RangeOf(b).lowest < 0) {
    TC_ASSIGN_OR_RETURN(const Expr negated, TypedUnary(kNeg, rest, pos));
    TC_ASSIGN_OR_RETURN(rest, TypedBinary(kMax, rest, negated, pos));
  }
  const Expr one = IsUntyped(rest) ? BareInt(1) : Constant(rest.type(), 1);
  TC_ASSIGN_OR_RETURN(const Expr carry, TypedBinary(kMin, rest, one, pos));
  return TypedBinary(kAdd, floor, carry, pos);
}

// The form that analysis knows, for a divisor that is not negative and a sum that cannot wrap.
Result FloorOfPadded(const Expr& a, const Expr& b, SourcePos pos) {
  TC_ASSIGN_OR_RETURN(const Expr slack, TypedBinary(kSub, b, BareInt(1), pos));
  TC_ASSIGN_OR_RETURN(const Expr padded, TypedBinary(kAdd, a, slack, pos));
  return TypedBinary(kFloorDiv, padded, b, pos);
}

Result CeilDivision(const Args& args, SourcePos pos) {
  constexpr int kLargestRepeated = 64;
  for (const Expr& arg : args) TC_RETURN_IF_ERROR(ExpectInteger(arg, "an operand of 'ceildiv'"));
  const Expr& a = args[0];
  const Expr& b = args[1];
  const auto is_costly = [](const Expr& e) { return e->has_effect || e->size > kLargestRepeated; };
  const bool is_natural = RangeOf(b).lowest >= 0 && !b->reads_memory && !a->reads_memory;
  if (is_natural && IsUntyped(a) && IsUntyped(b) && !is_costly(b)) return FloorOfPadded(a, b, pos);
  if (is_costly(a) || is_costly(b)) {
    const auto formula = [](const Args& x) { return *CeilingOfQuotient(x[0], x[1], {}); };
    return WithNamed(args, CommonType(kFloorDiv, a, b), formula, pos);
  }
  TC_ASSIGN_OR_RETURN(const Expr ceiling, CeilingOfQuotient(a, b, pos));
  if (!is_natural || IsUntyped(ceiling)) return ceiling;
  // A scalar parameter may turn out to be a size.
  TC_ASSIGN_OR_RETURN(const Expr padded, FloorOfPadded(a, b, pos));
  return With(ceiling, {.is_untyped = false, .wide = padded});
}

Result Division(const Args& args, SourcePos pos) {
  const bool floats = args[0].type().is_float() || args[1].type().is_float();
  return TypedBinary(floats ? kDiv : kTruncDiv, args[0], args[1], pos);
}

Result CheckedIndex(const Args& args, SourcePos pos) {
  for (int i = 0; i < 2; ++i) TC_RETURN_IF_ERROR(ExpectInteger(args[i], "an index or an extent"));
  if (args[2].kind() != kString) return Error(kProgramError, "the last argument must be a string");
  return WithinLimits(
      MakeCheckedIndex(*Convert(kIndex, args[0]), *Convert(kIndex, args[1]), args[2]->text, pos));
}

template <ExprKind kKind>
Result Unary(const Args& args, SourcePos pos) {
  return TypedUnary(kKind, args[0], pos);
}

template <ExprKind kKind>
Result Binary(const Args& args, SourcePos pos) {
  return TypedBinary(kKind, args[0], args[1], pos);
}

template <ExprKind kKind>
Result Swapped(const Args& args, SourcePos pos) {
  return TypedBinary(kKind, args[1], args[0], pos);
}

template <MathFn kFn>
Result Math(const Args& args, SourcePos pos) {
  return TypedMath(kFn, args, pos);
}

Result Choice(const Args& args, SourcePos pos) {
  return TypedSelect(args[0], args[1], args[2], pos);
}

Result Clamp(const Args& args, SourcePos pos) {
  TC_ASSIGN_OR_RETURN(const Expr floored, TypedBinary(kMax, args[0], args[1], pos));
  return TypedBinary(kMin, floored, args[2], pos);
}

Result RepeatedProduct(const Expr& base, int64_t count, SourcePos pos) {
  if (count == 1) return base;
  TC_ASSIGN_OR_RETURN(const Expr half, RepeatedProduct(base, count / 2, pos));
  TC_ASSIGN_OR_RETURN(Expr square, TypedBinary(kMul, half, half, pos));
  return count % 2 == 0 ? square : TypedBinary(kMul, square, base, pos);
}

Result Power(const Args& args, SourcePos pos) {
  constexpr int64_t kMostFactors = 8;
  const Expr& base = args[0];
  const Expr& exponent = args[1];
  if (!base.type().is_integer() || !exponent.type().is_integer() ||
      (IsBare(base) && IsBare(exponent))) {
    return TypedMath(MathFn::kPow, args, pos);
  }
  const ValueRange range = RangeOf(exponent);
  if (range.highest < 0) {
    return Error(kProgramError, "an integer has no negative power; make it a float first");
  }
  const DType result = IsUntyped(base) ? kInt64 : base.type().bits < 32 ? kInt32 : base.type();
  TC_ASSIGN_OR_RETURN(const Expr factor, IsUntyped(base) ? base : Convert(result, base));
  if (const int64_t count = AsInt(exponent).value_or(0);
      count > 0 && count <= kMostFactors && !base->has_effect) {
    return RepeatedProduct(factor, count, pos);
  }
  if (IsBare(base) && IsInt(base, 2) && IsUntyped(exponent))
    return TypedBinary(kShiftLeft, BareInt(1), exponent, pos);
  const Var x = MakeVar("base", result, VarRole::kValue);
  const Var n = MakeVar("exponent", exponent.type(), VarRole::kValue);
  const int bits = std::max<int>(std::bit_width(static_cast<uint64_t>(range.highest)), 1);
  TC_ASSIGN_OR_RETURN(const Expr inner, TypedLet(n, exponent, PowerOf(x, n, bits), pos));
  return TypedLet(x, base, inner, pos);
}

Result RandomBits(const Args& args, SourcePos /*pos*/) {
  for (const Expr& arg : args) TC_RETURN_IF_ERROR(ExpectInteger(arg, "a seed or a counter"));
  return Mixed(Mixed(MakeInt(kUInt64, 0), *Convert(kUInt64, args[0])), *Convert(kUInt64, args[1]));
}

Result RandomUniform(const Args& args, SourcePos pos) {
  TC_ASSIGN_OR_RETURN(const Expr bits, RandomBits(args, pos));
  return FractionOf(bits, kFloat32);
}

Result RandomNormal(const Args& args, SourcePos pos) {
  TC_ASSIGN_OR_RETURN(const Expr value, RandomBits(args, pos));
  const Var bits = MakeVar("bits", kUInt64, VarRole::kValue);
  const Expr low = MakeBinary(kShiftLeft, bits, MakeInt(kUInt64, 32));
  return TypedLet(bits, value, NormalOf(FractionOf(bits, kFloat32), FractionOf(low, kFloat32)),
                  pos);
}

Result Identity(const Args& args, SourcePos) { return args[0]; }

struct Intrinsic {
  absl::string_view names[5];
  int arity;
  Result (*apply)(const Args&, SourcePos);
  bool chains = false;  // Takes further operands too, from left to right.
};

constexpr Intrinsic kIntrinsics[] = {
    {{"+", "Add", "add"}, 2, Binary<kAdd>},
    {{"*", "Mul", "multiply"}, 2, Binary<kMul>},
    {{"-", "Sub", "subtract"}, 2, Binary<kSub>},
    {{"/"}, 2, Binary<kDiv>},
    {{"//", "FloorDiv", "floordiv", "indexdiv"}, 2, Binary<kFloorDiv>},
    {{"%", "FloorMod", "floormod", "indexmod"}, 2, Binary<kFloorMod>},
    {{"Div", "div"}, 2, Division},
    {{"truncdiv"}, 2, Binary<kTruncDiv>},
    {{"Mod", "truncmod"}, 2, Binary<kTruncMod>},
    {{"ceildiv"}, 2, CeilDivision},
    {{"Min", "min"}, 2, Binary<kMin>, true},
    {{"Max", "max"}, 2, Binary<kMax>, true},
    {{"&", "bitwise_and"}, 2, Binary<kBitAnd>},
    {{"|", "bitwise_or"}, 2, Binary<kBitOr>},
    {{"^", "bitwise_xor"}, 2, Binary<kBitXor>},
    {{"<<", "shift_left"}, 2, Binary<kShiftLeft>},
    {{">>", "shift_right"}, 2, Binary<kShiftRight>},
    {{"==", "EQ"}, 2, Binary<kEq>},
    {{"!=", "NE"}, 2, Binary<kNe>},
    {{"<", "LT"}, 2, Binary<kLt>},
    {{"<=", "LE"}, 2, Binary<kLe>},
    {{">", "GT"}, 2, Swapped<kLt>},
    {{">=", "GE"}, 2, Swapped<kLe>},
    {{"and", "And", "all"}, 2, Binary<kAnd>, true},
    {{"or", "Or", "any"}, 2, Binary<kOr>, true},
    {{"not", "Not"}, 1, Unary<kNot>},
    {{"~", "bitwise_not"}, 1, Unary<kBitNot>},
    {{"-", "negative"}, 1, Unary<kNeg>},
    {{"+", "likely", "tvm_thread_invariant", "all", "any"}, 1, Identity},
    {{"clamp", "clip"}, 3, Clamp},
    {{"random_bits"}, 2, RandomBits},
    {{"random_uniform"}, 2, RandomUniform},
    {{"random_normal"}, 2, RandomNormal},
    {{"Select", "if_then_else"}, 3, Choice},
    {{"**", "power", "pow"}, 2, Power},
    {{"fabs"}, 1, Math<MathFn::kAbs>},
    {{"nearbyint", "rint"}, 1, Math<MathFn::kRound>},
    {{"ldexp"}, 2, Ldexp},
    {{"checked_index"}, 3, CheckedIndex},
};

// The entry that takes `count` arguments, or else any of that name.
const Intrinsic* FindIntrinsic(absl::string_view name, int64_t count) {
  const Intrinsic* found = nullptr;
  for (const Intrinsic& intrinsic : kIntrinsics) {
    for (const absl::string_view candidate : intrinsic.names) {
      if (candidate.empty()) break;
      if (candidate != name) continue;
      if (intrinsic.arity == count) return &intrinsic;
      if (found == nullptr) found = &intrinsic;
    }
  }
  return found;
}

// `name` has no suffix, and the arguments have the function's type.
std::optional<Result> CallLibm(absl::string_view name, const Args& args, SourcePos pos) {
  if (args.size() == 2) {
    const DType type = args[0].type();
    if (name == "fmin") return WithNamed(args, type, ExtremeOfNumbers<kMin>, pos);
    if (name == "fmax") return WithNamed(args, type, ExtremeOfNumbers<kMax>, pos);
    if (name == "fdim") return WithNamed(args, type, PositiveDifference, pos);
  }
  if (name == "round") return TypedMath(MathFn::kRoundAway, args, pos);
  if (name == "scalbn") name = "ldexp";
  const bool is_alias = name == "fabs" || name == "nearbyint" || name == "rint" || name == "ldexp";
  if (is_alias || (MathNamed(name) && name != "abs" && name != "logaddexp"))
    return TypedIntrinsic(name, args, pos);
  return std::nullopt;
}

}  // namespace

bool IsIntrinsic(absl::string_view name) {
  return FindIntrinsic(name, 0) != nullptr || MathNamed(name).has_value();
}

Result TypedIntrinsic(absl::string_view name, Args args, SourcePos pos) {
  const auto count = std::ssize(args);
  const Intrinsic* intrinsic = FindIntrinsic(name, count);
  if (intrinsic == nullptr) {
    if (const auto fn = MathNamed(name)) return TypedMath(*fn, std::move(args), pos);
    return Error(kProgramError, "there is no operation '", name, "'");
  }
  for (const Expr& arg : args) {
    if (!arg) return Error(kProgramError, "an argument of '", name, "' is missing");
  }
  if (count == intrinsic->arity) return intrinsic->apply(args, pos);
  if (count < intrinsic->arity || !intrinsic->chains) {
    return Error(kProgramError, "'", name, "' takes ", intrinsic->arity,
                 intrinsic->arity == 1 ? " argument" : " arguments", ", but got ", count);
  }
  Expr result = args[0];
  for (int64_t i = 1; i < count; ++i) {
    TC_ASSIGN_OR_RETURN(result, intrinsic->apply({result, args[i]}, pos));
  }
  return result;
}

Result TypedLibmCall(DType type, absl::string_view name, Args args, SourcePos pos) {
  absl::string_view stem = name;
  const bool single = !MathNamed(name) && absl::ConsumeSuffix(&stem, "f");
  for (Expr& arg : args) {
    TC_ASSIGN_OR_RETURN(arg, Convert(single ? kFloat32 : kFloat64, arg));
  }
  const std::optional<Result> call = CallLibm(stem, args, pos);
  if (!call) {
    return Error(kProgramError, "'", name, "' with ", args.size(),
                 " arguments is not a supported function of C's math library; reach host functions "
                 "with T.call_packed");
  }
  return call->ok() ? Convert(type, **call) : *call;
}

}  // namespace tensorc
