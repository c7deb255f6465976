#include "compiler/interp/packed.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>

#include "compiler/interp/interpreter.h"
#include "gtest/gtest.h"
#include "tests/support/status.h"

namespace tensorc::interp {
namespace {

int64_t Result(ExprKind kind, DType type, int64_t a, int64_t b) {
  return OrDie(Interpret(MakeBinary(kind, MakeInt(type, a), MakeInt(type, b)))).i;
}

TEST(Scalar, EverySixteenBitPatternSurvivesALoadAndAStore) {
  for (uint64_t bits = 0; bits < 1 << 16; ++bits) {
    ASSERT_EQ(ToBits(FromBits(bits, kFloat16), kFloat16), bits);
    ASSERT_EQ(ToBits(FromBits(bits, kBFloat16), kBFloat16), bits);
  }
  EXPECT_EQ(FromBits(0x0001, kFloat16).f, 0x1p-24);
  EXPECT_EQ(FromBits(0xFBFF, kFloat16).f, -65504);
  EXPECT_EQ(FromBits(0x3FC0, kBFloat16).f, 1.5);
}

TEST(Scalar, Float32BitsMeanWhatTheyDoToTheProcessor) {
  std::mt19937 random(1);
  for (int i = 0; i < 20'000; ++i) {
    const auto bits = static_cast<uint32_t>(random());
    const Scalar value = FromBits(bits, kFloat32);
    ASSERT_EQ(ToBits(value, kFloat32), bits);
    if (!std::isnan(value.f)) ASSERT_EQ(value.f, std::bit_cast<float>(bits));
  }
}

TEST(Scalar, AWideIntegerRoundsOnceToANarrowFloat) {
  // Just above a tie of float32, by less than a double can hold.
  constexpr int64_t kValue = (int64_t{1} << 60) + (int64_t{1} << 36) + 1;
  EXPECT_EQ(Convert({.i = kValue}, kInt64, kFloat32).f, 0x1p60 + 0x1p37);
  EXPECT_EQ(Convert({.i = -kValue}, kInt64, kFloat32).f, -0x1p60 - 0x1p37);
  EXPECT_EQ(Convert({.i = -1}, kUInt64, kFloat64).f, 0x1p64);
}

TEST(Scalar, AFloatSaturatesAtTheEndsOfSixtyFourBits) {
  EXPECT_EQ(Convert({.f = 0x1p63}, kFloat64, kInt64).i, std::numeric_limits<int64_t>::max());
  EXPECT_EQ(Convert({.f = -INFINITY}, kFloat64, kInt64).i, std::numeric_limits<int64_t>::min());
  EXPECT_EQ(Convert({.f = 0x1p63}, kFloat64, kUInt64).i, std::numeric_limits<int64_t>::min());
  EXPECT_EQ(Convert({.f = 0x1p64}, kFloat64, kUInt64).i, -1);
}

TEST(Scalar, UnsignedOperationsSeeNoSign) {
  EXPECT_EQ(Result(ExprKind::kLt, kUInt64, 1, -1), 1);
  EXPECT_EQ(Result(ExprKind::kFloorDiv, kUInt64, -2, 2), std::numeric_limits<int64_t>::max());
  EXPECT_EQ(Result(ExprKind::kShiftRight, kUInt64, -1, 63), 1);
  EXPECT_EQ(Result(ExprKind::kFloorMod, kUInt8, 200, 0), 0);
}

TEST(Scalar, NarrowIntegersWrap) {
  EXPECT_EQ(Result(ExprKind::kTruncDiv, kInt8, -128, -1), -128);
  EXPECT_EQ(Result(ExprKind::kMul, kUInt16, 300, 300), 24464);
  EXPECT_EQ(Result(ExprKind::kShiftLeft, kInt8, 1, -1), 0);
  EXPECT_EQ(OrDie(Interpret(MakeMath(MathFn::kClz, {MakeInt(kInt16, 1)}))).i, 15);
  EXPECT_EQ(OrDie(Interpret(MakeMath(MathFn::kPopcount, {MakeInt(kInt8, -1)}))).i, 8);
  EXPECT_EQ(OrDie(Interpret(MakeMath(MathFn::kAbs, {MakeInt(kInt8, -128)}))).i, -128);
}

}  // namespace
}  // namespace tensorc::interp
