// What arithmetic gives at its edges.
#include <cmath>
#include <cstdint>
#include <limits>

#include "gmock/gmock.h"
#include "tests/end_to_end/on_target.h"
#include "tests/support/client.h"

namespace tensorc {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::FloatEq;
using testing::IsNan;

constexpr float kInf = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr int64_t kLowest = std::numeric_limits<int64_t>::min();

TC_TEST_ON_EACH_TARGET(Numbers);

TEST_P(Numbers, DivisionFloorsOrTruncatesAndNeverTraps) {
  const tc::Function divide = Build(R"(
@T.prim_func
def f(a: T.int64, b: T.int64, Out: T.Buffer((4,), "int64")):
    Out[0] = a // b
    Out[1] = a % b
    Out[2] = T.truncdiv(a, b)
    Out[3] = T.truncmod(a, b)
)");
  const auto results = [&](int64_t a, int64_t b) {
    auto out = Data<int64_t>::Filled({4}, 77);
    divide(a, b, out());
    return out;
  };
  EXPECT_THAT(results(11, 4), ElementsAre(2, 3, 2, 3));
  EXPECT_THAT(results(-11, 4), ElementsAre(-3, 1, -2, -3));
  EXPECT_THAT(results(11, -4), ElementsAre(-3, -1, -2, 3));
  EXPECT_THAT(results(-11, -4), ElementsAre(2, -3, 2, -3));
  EXPECT_THAT(results(-11, 0), ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(results(kLowest, -1), ElementsAre(kLowest, 0, kLowest, 0));
}

TEST_P(Numbers, IntegerDataWrapsSoAlgebraDoesNotApply) {
  Data<int32_t> x = {-6, std::numeric_limits<int32_t>::min()};
  auto shrank = Data<bool>::Filled({2}, false);
  auto back = Data<int32_t>::Filled({2}, 77);
  Build(R"(
@T.prim_func
def f(X: T.Buffer((2,), "int32"), Shrank: T.Buffer((2,), "bool"), Back: T.Buffer((2,), "int32")):
    for i in range(2):
        Shrank[i] = X[i] - 1 < X[i]
        Back[i] = X[i] * 4 // 4
)")(x(), shrank(), back());
  EXPECT_THAT(shrank, ElementsAre(true, false));
  EXPECT_THAT(back, ElementsAre(-6, 0));
}

TEST_P(Numbers, AnIndexDoesNotWrapWhereDataWould) {
  auto out = Data<int32_t>::Filled({4}, 0);
  Build(R"(
@T.prim_func
def f(Out: T.Buffer((4,), "int32")):
    for i in range(4):
        Out[i * 2000000000 // 2000000000] = i * 2000000000
)")(out());
  EXPECT_THAT(out, ElementsAre(0, 2000000000, -294967296, 1705032704));
}

TEST_P(Numbers, AShiftPastTheWidthLeavesOnlyTheSign) {
  Data<int32_t> by = {1, 31, 32, 200};
  auto out = Data<int32_t>::Filled({2, 4}, 77);
  Build(R"(
@T.prim_func
def f(By: T.Buffer((4,), "int32"), Out: T.Buffer((2, 4), "int32")):
    for i in range(4):
        Out[0, i] = 3 << By[i]
        Out[1, i] = -8 >> By[i]
)")(by(), out());
  EXPECT_THAT(out, ElementsAre(6, std::numeric_limits<int32_t>::min(), 0, 0, -4, -1, -1, -1));
}

TEST_P(Numbers, IdentitiesOfRealNumbersAreNotAssumedOfFloats) {
  const tc::Function f = Build(R"(
@T.prim_func
def f(x: T.float32, Out: T.Buffer((4,), "float32")):
    Out[0] = x / x
    Out[1] = T.float32(0) * x + (x - x)
    Out[2] = T.Select(x == x, T.float32(1), T.float32(0))
    Out[3] = T.float32(1) / (x + T.float32(0))
)");
  const auto results = [&](float x) {
    auto out = Data<float>::Filled({4}, 77);
    f(x, out());
    return out;
  };
  EXPECT_THAT(results(4), ElementsAre(1, 0, 1, 0.25));
  EXPECT_THAT(results(-0.0F), ElementsAre(IsNan(), 0, 1, kInf));
  EXPECT_THAT(results(-kInf), ElementsAre(IsNan(), IsNan(), 1, 0));
  EXPECT_THAT(results(kNan), ElementsAre(IsNan(), IsNan(), 0, IsNan()));
}

TEST_P(Numbers, AMinimumIsNanIfAnyElementIs) {
  const tc::Function least = Build(R"(
@T.prim_func
def f(X: T.Buffer((75,), "float32"), Least: T.Buffer((), "float32")):
    for k in range(75):
        with T.block("least"):
            vk = T.axis.reduce(75, k)
            with T.init():
                Least[()] = T.float32("inf")
            Least[()] = T.min(Least[()], X[vk])
)");
  Data<float> out({}, {0});
  for (int at = 0; at < 75; ++at) {
    auto x = Data<float>::Filled({75}, -2);
    x[at] = kNan;
    least(x(), out());
    ASSERT_THAT(out[0], IsNan()) << at;
  }
  least(Data<float>::Filled({75}, kInf)(), out());
  EXPECT_EQ(out[0], kInf);
}

TEST_P(Numbers, LiteralsFoldToWhatARunWouldGive) {
  auto out = Data<double>::Filled({6}, 77);
  Build(R"(
@T.prim_func
def f(half: T.float64, Out: T.Buffer((6,), "float64")):
    Out[0] = T.round(half)
    Out[1] = T.round(T.float64(-6.5))
    Out[2] = T.float32(0.99999994039535522)
    Out[3] = T.float64(-3) / T.float64(-0.0)
    Out[4] = T.float32(16777216) + T.float32(1)
    Out[5] = (half + 7.5) * 0.1
)")(-6.5, out());
  EXPECT_THAT(out, ElementsAre(-6, -6, 1 - 0x1p-24, kInf, 16777216, 0.1));
}

TEST_P(Numbers, CastsSaturateAndRoundOnce) {
  Data<double> x = {-0.999, 300.7, -1e300, std::nan(""), 1 + 0x1p-11 + 0x1p-40};
  auto bytes = Data<uint8_t>::Filled({5}, 77);
  auto shorts = Data<int16_t>::Filled({5}, 77);
  auto truths = Data<bool>::Filled({5}, false);
  auto halves = Data<uint16_t>::Filled({5}, 77);
  Build(R"(
@T.prim_func
def f(X: T.Buffer((5,), "float64"), Bytes: T.Buffer((5,), "uint8"), Shorts: T.Buffer((5,), "int16"),
      Truths: T.Buffer((5,), "bool"), Halves: T.Buffer((5,), "float16")):
    for i in range(5):
        Bytes[i] = T.Cast("uint8", X[i])
        Shorts[i] = T.Cast("int16", X[i])
        Truths[i] = T.Cast("bool", X[i] * 0)
        Halves[i] = T.Cast("float16", X[i])
)")(x(), bytes(), shorts(), truths(), halves({kDLFloat, 16, 1}));
  EXPECT_THAT(bytes, ElementsAre(0, 255, 0, 0, 1));
  EXPECT_THAT(shorts, ElementsAre(0, 300, -32768, 0, 1));
  EXPECT_THAT(truths, ElementsAre(0, 0, 0, 1, 0));
  EXPECT_THAT(halves, ElementsAre(0xBBFE, 0x5CB3, 0xFC00, testing::Gt(0x7C00), 0x3C01));
}

TEST_P(Numbers, SixteenBitFloatsRoundAfterEachOperation) {
  const tc::Function f = Build(R"(
@T.prim_func
def f(big: T.bfloat16, small: T.bfloat16) -> T.float32:
    return T.Cast("float32", big + small + small - big)
)");
  EXPECT_EQ(f(256.0, 1.0).As<float>(), 0);
  EXPECT_EQ(f(128.0, 1.0).As<float>(), 2);
}

TEST_P(Numbers, AMathFunctionHasThePrecisionOfItsType) {
  Data<double> x = {-1.25, 3e-20, -kInf, kNan};
  auto narrow = Data<float>::Filled({4}, 77);
  auto wide = Data<double>::Filled({4}, 77);
  Build(R"(
@T.prim_func
def f(X: T.Buffer((4,), "float64"), Narrow: T.Buffer((4,), "float32"), Wide: T.Buffer((4,), "float64")):
    for i in range(4):
        Narrow[i] = T.erf(T.Cast("float32", X[i]))
        Wide[i] = T.erf(X[i])
)")(x(), narrow(), wide());
  EXPECT_THAT(narrow, ElementsAre(FloatEq(-0.92290013F), FloatEq(3.3851375e-20F), -1, IsNan()));
  EXPECT_THAT(wide, ElementsAre(DoubleNear(-0.9229001282564582, 1e-15),
                                DoubleNear(3.3851375012865378e-20, 1e-34), -1, IsNan()));
}

}  // namespace
}  // namespace tensorc
