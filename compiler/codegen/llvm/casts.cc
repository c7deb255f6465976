#include "compiler/codegen/llvm/casts.h"

#include <cmath>
#include <cstdint>
#include <limits>

#include "compiler/codegen/llvm/instructions.h"

namespace tensorc::llvm_ir {
namespace {

constexpr int64_t kSingleInfinity = 0x7F800000;
constexpr int64_t kSingleMagnitude = 0x7FFFFFFF;
// How much larger the exponent bias of float32 is than that of float16, in place in a float32.
constexpr int64_t kBiasGap = (127 - 15) << 23;

bool ConvertsHalves(const Builder& builder) {
  return builder.is_arm() || builder.cpu().Has("f16c");
}

LLVMTypeRef HalfType(Value like) {
  LLVMTypeRef half = LLVMHalfTypeInContext(like.builder->context());
  return like.type.is_vector() ? LLVMVectorType(half, like.lanes()) : half;
}

// LLVM moves operations across a conversion into float16, and calls the C library for some of them.
Value Fenced(Value single) { return Apply("arithmetic.fence", {single}); }

Value HalfToSingle(Value half) {
  Builder& builder = *half.builder;
  if (ConvertsHalves(builder)) {
    const DType single = kFloat32.WithLanes(half.lanes());
    LLVMValueRef typed = LLVMBuildBitCast(builder.ir(), half.ref, HalfType(half), "");
    return Fenced(
        half.With(LLVMBuildFPExt(builder.ir(), typed, builder.TypeOf(single), ""), single));
  }
  const Value bits = Convert(Bitcast(half, kUInt16), kInt32);
  const Value magnitude = bits & 0x7FFF;
  const Value normal = (magnitude << 13) + kBiasGap;
  const Value subnormal = Bitcast(Convert(magnitude, kFloat32) * 0x1p-24, kInt32);
  const Value finite = Select(Lt(magnitude, 0x400), subnormal, normal);
  const Value single = Select(Ge(magnitude, 0x7C00), normal | kSingleInfinity, finite);
  return Bitcast(single | ((bits & 0x8000) << 16), kFloat32);
}

// Drops the low `count` bits, to nearest even.
Value RoundOff(Value bits, int count) {
  return (bits + ((bits >> count) & 1) + ((1 << (count - 1)) - 1)) >> count;
}

Value SingleToHalf(Value single) {
  Builder& builder = *single.builder;
  if (ConvertsHalves(builder)) {
    const DType half = kFloat16.WithLanes(single.lanes());
    LLVMValueRef typed = LLVMBuildFPTrunc(builder.ir(), Fenced(single).ref, HalfType(single), "");
    return single.With(LLVMBuildBitCast(builder.ir(), typed, builder.TypeOf(half), ""), half);
  }
  const Value bits = Bitcast(single, kInt32);
  const Value magnitude = bits & kSingleMagnitude;
  // A float32 near one half has the spacing of the subnormal halves, so adding one half rounds.
  const Value subnormal = Bitcast(Bitcast(magnitude, kFloat32) + 0.5, kInt32) - 0x3F000000;
  const Value normal = AtMost(RoundOff(magnitude - kBiasGap, 13), 0x7C00);
  const Value number = Select(Lt(magnitude, kBiasGap + (1 << 23)), subnormal, normal);
  const Value half = Select(Le(magnitude, kSingleInfinity), number, 0x7E00);
  return Bitcast(Convert(half | ((bits >> 16) & 0x8000), kUInt16), kFloat16);
}

Value SingleToBFloat(Value single) {
  const Value bits = Bitcast(single, kUInt32);
  const Value quiet = (bits >> 16) | 0x40;
  return Bitcast(Convert(Select(IsNan(single), quiet, RoundOff(bits, 16)), kUInt16), kBFloat16);
}

// An inexact result gets an odd last bit, so that rounding it again to a narrower type gives what
// one rounding would have.
Value ToOddSingle(Value wide) {
  const Value nearest = Convert(wide, kFloat32);
  const Value back = Apply("fabs", {Convert(nearest, kFloat64)});
  const Value exact = Apply("fabs", {wide});
  const Value toward_zero = Bitcast(nearest, kUInt32) - Convert(Gt(back, exact), kUInt32);
  return Bitcast(toward_zero | Convert(Ne(back, exact), kUInt32), kFloat32);
}

// Likewise for an integer.
Value ToOddDouble(Value integer) {
  if (integer.type.bits < 64) return Convert(integer, kFloat64);
  constexpr int64_t kLost = 0x7FF;
  const Value sticky = (integer | ((integer & kLost) + kLost)) & ~kLost;
  const Value nearest = Convert(integer, kFloat64);
  return Select(Lt(Apply("fabs", {nearest}), 0x1p53), nearest, Convert(sticky, kFloat64));
}

Value ToNarrowFloat(Value value, DType element) {
  // An integer that float32 does not hold exactly is far past the largest float16.
  if (!value.type.is_float() && value.type.bits > 16 && element == kBFloat16) {
    value = ToOddDouble(value);
  }
  const Value single =
      value.type.element() == kFloat64 ? ToOddSingle(value) : Cast(value, kFloat32);
  return element == kFloat16 ? SingleToHalf(single) : SingleToBFloat(single);
}

// LLVM has intrinsics for this, but on x86 it takes their vectors apart.
Value Saturate(Value real, DType element, bool is_rare = false) {
  Builder& builder = *real.builder;
  const DType type = element.WithLanes(real.lanes());
  if (builder.is_arm() && element.bits == real.type.bits) {
    return builder.Intrinsic(element.is_signed() ? "fptosi.sat" : "fptoui.sat", type, {real},
                             {type, real.type});
  }
  const int digits = element.bits - (element.is_signed() ? 1 : 0);
  const double past_highest = std::ldexp(1, digits);
  // A branch keeps the test off the path from the value to its use. Beside vectors, a scalar is
  // better left to be hoisted and shared.
  if (!type.is_vector() && element.is_signed() && element.bits >= 32 && !is_rare &&
      builder.has_scalar_loops()) {
    const Value result = builder.Alloca(type.bytes());
    builder.Store(Convert(real, element), result);
    builder.Rarely(~Lt(Apply("fabs", {real}), past_highest),
                   [&] { builder.Store(Saturate(real, element, true), result); });
    return builder.Load(type, result);
  }
  // The instruction gives the lowest value for all that does not fit.
  if (builder.has_avx512() && type.is_vector() && element == kInt32 && real.type.bits == 32) {
    const Value raw = MapRuns({real}, type.lanes, 16, [&](const std::vector<Value>& run) {
      const DType whole = kInt32.WithLanes(16);
      return builder.Intrinsic("x86.avx512.mask.cvttps2dq.512", whole,
                               {run[0], builder.Zero(whole), builder.Int(kInt16, -1),
                                builder.Int(kInt32, kX86CurrentRounding)});
    });
    const Value capped = Select(~Ge(real, past_highest), raw, std::numeric_limits<int32_t>::max());
    return Select(~IsNan(real), capped, 0);
  }
  const Value floored = element.is_signed() ? AtLeast(Select(~IsNan(real), real, 0), -past_highest)
                                            : Select(Gt(real, 0), real, 0);
  if (element.bits < real.type.bits) {
    const Value clamped = AtMost(floored, past_highest - 1);
    return Convert(Convert(clamped, digits < 32 ? kInt32 : kUInt32), element);
  }
  const auto highest = static_cast<int64_t>(std::numeric_limits<uint64_t>::max() >> (64 - digits));
  return Select(Lt(floored, past_highest), Convert(floored, element), highest);
}

}  // namespace

Value Widened(Value value) {
  if (value.type.element() == kFloat16) return HalfToSingle(value);
  if (value.type.element() != kBFloat16) return value;
  return Bitcast(Convert(Bitcast(value, kUInt16), kUInt32) << 16, kFloat32);
}

Value Cast(Value value, DType element) {
  element = element.element();
  if (value.type.element() == element) return value;
  value = Widened(value);
  if (value.type.element() == element) return value;
  if (element.is_bool()) return Ne(value, 0);
  if (element.is_float() && element.bits == 16) return ToNarrowFloat(value, element);
  if (value.type.is_float() && element.is_integer()) return Saturate(value, element);
  return Convert(value, element);
}

}  // namespace tensorc::llvm_ir
