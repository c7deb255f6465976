#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <random>
#include <vector>

#include "compiler/ir/ops.h"
#include "tests/compiler/codegen/llvm/kernel.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

constexpr int kCount = 1 << 16;
constexpr int kLanes = 16;
constexpr float kInfinity = std::numeric_limits<float>::infinity();

struct MathCase {
  MathFn fn;
  double (*exact)(double, double);
  float span;  // Where the function does most of its changing.
};

constexpr MathCase kCases[] = {
    {MathFn::kExp, [](double x, double) { return std::exp(x); }, 105},
    {MathFn::kExp2, [](double x, double) { return std::exp2(x); }, 152},
    {MathFn::kLog, [](double x, double) { return std::log(x); }, 3},
    {MathFn::kLog2, [](double x, double) { return std::log2(x); }, 3},
    {MathFn::kLog10, [](double x, double) { return std::log10(x); }, 3},
    {MathFn::kTanh, [](double x, double) { return std::tanh(x); }, 3},
    {MathFn::kErf, [](double x, double) { return std::erf(x); }, 4.5},
    {MathFn::kSigmoid, [](double x, double) { return 1 / (1 + std::exp(-x)); }, 20},
    {MathFn::kSin, [](double x, double) { return std::sin(x); }, 100},
    {MathFn::kCos, [](double x, double) { return std::cos(x); }, 100},
    {MathFn::kPow, [](double x, double y) { return std::pow(x, y); }, 40},
    {MathFn::kRsqrt, [](double x, double) { return 1 / std::sqrt(x); }, 4},
};

// Infinite if a NaN, or the sign of a zero or of an infinity, is wrong.
double UlpsOff(float got, double exact) {
  if (std::isnan(exact) || std::isnan(got))
    return std::isnan(exact) == std::isnan(got) ? 0 : kInfinity;
  if (std::signbit(got) != std::signbit(exact) || (exact == 0 && got != 0)) return kInfinity;
  if (std::isinf(exact)) return got == exact ? 0 : kInfinity;
  const auto capped = [](double x) { return std::clamp(x, -0x1p128, 0x1p128); };
  const int exponent = exact == 0 ? -126 : std::clamp(std::ilogb(exact), -126, 127);
  return std::abs(capped(got) - capped(exact)) / std::ldexp(1.0, exponent - 23);
}

// Every pair of edge values, then any bits at all, numbers within `span`, and small ones.
void Draw(std::mt19937& random, float span, std::vector<float>& x, std::vector<float>& y) {
  std::vector<float> edges;
  for (const float edge : {0.0F, 0x1p-149F, 0x1p-127F, 0x1p-126F, 0.5F, 1.0F, 2.0F, 3.0F, 88.7228F,
                           88.73F, 103.9F, 128.0F, 0x1p20F, 0x1p24F - 1, 3e38F, kInfinity, NAN}) {
    edges.insert(edges.end(), {edge, -edge});
  }
  std::uniform_real_distribution<float> within(-span, span);
  for (size_t i = 0; i < x.size(); ++i) {
    const auto draw = [&] {
      if (i % 4 == 0) return std::bit_cast<float>(static_cast<uint32_t>(random()));
      return i % 4 == 1 ? std::ldexp(within(random), -static_cast<int>(random() % 12))
                        : within(random);
    };
    const bool is_edge = i < edges.size() * edges.size();
    x[i] = is_edge ? edges[i % edges.size()] : draw();
    y[i] = is_edge ? edges[i / edges.size()] : (i % 8 == 7 ? std::round(draw()) : draw());
  }
}

class InlineMath : public testing::TestWithParam<MathCase> {};

// --gtest_repeat with --gtest_shuffle draws other arguments each time.
TEST_P(InlineMath, IsWithinFourUlpAndTheSameInEveryLane) {
  const MathCase& test = GetParam();
  std::vector<Buffer> buffers;
  for (const char* name : {"X", "Y", "Vector", "Scalar"})
    buffers.push_back(FlatBuffer(name, kFloat32, kCount));
  const auto loop = [&](const Buffer& out, int lanes) {
    const Var i = IndexVar("i");
    const Expr at = LanesFrom(i * lanes, lanes);
    std::vector<Expr> args = {MakeLoad(buffers[0], {at}), MakeLoad(buffers[1], {at})};
    args.resize(MathArity(test.fn));
    return MakeFor(i, Index(kCount / lanes), MakeStore(out, {at}, MakeMath(test.fn, args)));
  };
  const Stmt body = MakeSeq({loop(buffers[2], kLanes), loop(buffers[3], 1)});

  std::mt19937 random(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed()
                                              : 1);
  std::vector<float> x(kCount), y(kCount), vector(kCount), scalar(kCount);
  Draw(random, test.span, x, y);
  for (const std::string& target : RunnableTargets()) {
    ASSERT_OK(
        Kernel(buffers, body, target).Run({x.data(), y.data(), vector.data(), scalar.data()}));
    double worst = 0;
    int at = 0;
    int disagreements = 0;
    for (int i = 0; i < kCount; ++i) {
      const double off = UlpsOff(vector[i], test.exact(x[i], y[i]));
      if (off > worst) std::tie(worst, at) = std::pair(off, i);
      disagreements += UlpsOff(scalar[i], vector[i]) == 0 ? 0 : 1;
    }
    std::cout << MathName(test.fn) << " on " << target << ": " << worst << " ULP\n";
    EXPECT_LE(worst, 4) << target << " gives " << vector[at] << " at " << x[at] << ", " << y[at];
    EXPECT_EQ(disagreements, 0) << target;
  }
}

INSTANTIATE_TEST_SUITE_P(Float32, InlineMath, testing::ValuesIn(kCases),
                         [](const auto& info) { return std::string(MathName(info.param.fn)); });

TEST(ExactMath, ResultsThatProgramsCompareAgainstAreExact) {
  const struct {
    MathFn fn;
    float x;
    float want;
  } cases[] = {
      {MathFn::kExp, 0, 1},       {MathFn::kExp2, 10, 1024},  {MathFn::kLog, 1, 0},
      {MathFn::kLog2, 0.125, -3}, {MathFn::kErf, 6, 1},       {MathFn::kErf, -kInfinity, -1},
      {MathFn::kTanh, 12, 1},     {MathFn::kSigmoid, 0, 0.5}, {MathFn::kSigmoid, 30, 1},
      {MathFn::kCos, 0, 1},       {MathFn::kPow, 3, 27},      {MathFn::kPow, -5, -125},
      {MathFn::kPow, 10, 1000},   {MathFn::kLog10, 1000, 3},  {MathFn::kLog10, 100, 2}};
  constexpr int kSize = std::size(cases);
  const Buffer data = FlatBuffer("X", kFloat32, kSize);
  std::vector<Stmt> stores;
  for (int i = 0; i < kSize; ++i) {
    std::vector<Expr> args = {MakeLoad(data, {Index(i)}), MakeFloat(kFloat32, 3)};
    args.resize(MathArity(cases[i].fn));
    stores.push_back(MakeStore(data, {Index(i)}, MakeMath(cases[i].fn, args)));
  }
  for (const std::string& target : RunnableTargets()) {
    std::vector<float> x;
    for (const auto& one : cases) x.push_back(one.x);
    ASSERT_OK(Kernel({data}, MakeSeq(stores), target).Run({x.data()}));
    for (int i = 0; i < kSize; ++i) {
      EXPECT_EQ(x[i], cases[i].want)
          << MathName(cases[i].fn) << " of " << cases[i].x << " on " << target;
    }
  }
}

}  // namespace
}  // namespace tensorc
