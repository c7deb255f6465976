#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <numbers>
#include <random>
#include <type_traits>
#include <vector>

#include "compiler/ir/ops.h"
#include "tests/compiler/codegen/llvm/kernel.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

constexpr int kCount = 1 << 16;
constexpr int kLanes = 16;
constexpr float kInfinity = std::numeric_limits<float>::infinity();

using Wide = long double;

struct MathCase {
  MathFn fn;
  Wide (*exact)(Wide, Wide);
  float single_span;       // Where the function does most of its changing.
  double double_span = 0;  // Zero if libm computes it.
};

constexpr MathCase kCases[] = {
    {MathFn::kExp, [](Wide x, Wide) { return std::exp(x); }, 105, 750},
    {MathFn::kExp2, [](Wide x, Wide) { return std::exp2(x); }, 152, 1080},
    {MathFn::kLog, [](Wide x, Wide) { return std::log(x); }, 3, 3},
    {MathFn::kLog2, [](Wide x, Wide) { return std::log2(x); }, 3, 3},
    {MathFn::kTanh, [](Wide x, Wide) { return std::tanh(x); }, 3, 6},
    {MathFn::kSigmoid, [](Wide x, Wide) { return 1 / (1 + std::exp(-x)); }, 20, 40},
    {MathFn::kSin, [](Wide x, Wide) { return std::sin(x); }, 100, 1e4},
    {MathFn::kCos, [](Wide x, Wide) { return std::cos(x); }, 100, 1e4},
    {MathFn::kRsqrt, [](Wide x, Wide) { return 1 / std::sqrt(x); }, 4, 4},

    {MathFn::kExpm1, [](Wide x, Wide) { return std::expm1(x); }, 100, 750},
    {MathFn::kLog1p, [](Wide x, Wide) { return std::log1p(x); }, 3, 3},
    {MathFn::kExp10, [](Wide x, Wide) { return std::pow(Wide{10}, x); }, 48},
    {MathFn::kSinh, [](Wide x, Wide) { return std::sinh(x); }, 95},
    {MathFn::kCosh, [](Wide x, Wide) { return std::cosh(x); }, 95},
    {MathFn::kAsinh, [](Wide x, Wide) { return std::asinh(x); }, 10},
    {MathFn::kAcosh, [](Wide x, Wide) { return std::acosh(x); }, 3},
    {MathFn::kAtanh, [](Wide x, Wide) { return std::atanh(x); }, 1},
    {MathFn::kCbrt, [](Wide x, Wide) { return std::cbrt(x); }, 30},
    {MathFn::kTan, [](Wide x, Wide) { return std::tan(x); }, 100},
    {MathFn::kAtan, [](Wide x, Wide) { return std::atan(x); }, 4},
    {MathFn::kAsin, [](Wide x, Wide) { return std::asin(x); }, 1},
    {MathFn::kAcos, [](Wide x, Wide) { return std::acos(x); }, 1},
    {MathFn::kAtan2, [](Wide x, Wide y) { return std::atan2(x, y); }, 4},
    {MathFn::kHypot, [](Wide x, Wide y) { return std::hypot(x, y); }, 4},
    {MathFn::kLog10, [](Wide x, Wide) { return std::log10(x); }, 3},
    {MathFn::kErf, [](Wide x, Wide) { return std::erf(x); }, 4.5},
    {MathFn::kPow, [](Wide x, Wide y) { return std::pow(x, y); }, 40},
};

// Infinite if a NaN, or the sign of a zero or of an infinity, is wrong.
template <typename Real>
double UlpsOff(Real got, Wide exact) {
  using Limits = std::numeric_limits<Real>;
  if (std::isnan(exact) || std::isnan(got))
    return std::isnan(exact) == std::isnan(got) ? 0 : kInfinity;
  if (std::signbit(got) != std::signbit(exact) || (exact == 0 && got != 0)) return kInfinity;
  if (std::isinf(exact)) return got == exact ? 0 : kInfinity;
  const Wide end = std::ldexp(Wide{1}, Limits::max_exponent);
  const int exponent =
      std::clamp(std::ilogb(exact), Limits::min_exponent - 1, Limits::max_exponent - 1);
  const Wide off = std::abs(std::clamp<Wide>(got, -end, end) - std::clamp(exact, -end, end));
  return static_cast<double>(std::ldexp(off, Limits::digits - 1 - exponent));
}

template <typename Real>
std::vector<Real> Edges() {
  using Limits = std::numeric_limits<Real>;
  const Wide overflows = std::log(Wide{Limits::max()});
  std::vector<Real> edges;
  for (const Wide edge : std::initializer_list<Wide>{
           0, Limits::denorm_min(), Limits::min() / 2, Limits::min(), 0.5, 1, 2, 3,
           overflows - 1e-4, overflows + 0.01, -std::log(Wide{Limits::denorm_min()}) + 0.6,
           Limits::max_exponent, 0x1p20, 0x1p24 - 1, Limits::max(), kInfinity, NAN}) {
    edges.insert(edges.end(), {static_cast<Real>(edge), static_cast<Real>(-edge)});
  }
  return edges;
}

// Every pair of edge values, then any bits at all, numbers within `span`, small ones, and those
// next to a multiple of pi / 2.
template <typename Real>
void Draw(std::mt19937_64& random, Real span, std::vector<Real>& x, std::vector<Real>& y) {
  using Bits = std::conditional_t<sizeof(Real) == 4, uint32_t, uint64_t>;
  const std::vector<Real> edges = Edges<Real>();
  std::uniform_real_distribution<Real> within(-span, span);
  for (size_t i = 0; i < x.size(); ++i) {
    const auto draw = [&] {
      if (i % 4 == 0) return std::bit_cast<Real>(static_cast<Bits>(random()));
      if (i % 16 == 2)
        return static_cast<Real>(random() % (1 << 20) * std::numbers::pi_v<Wide> / 2);
      return i % 4 == 1 ? std::ldexp(within(random), -static_cast<int>(random() % 12))
                        : within(random);
    };
    const bool is_edge = i < edges.size() * edges.size();
    x[i] = is_edge ? edges[i % edges.size()] : draw();
    y[i] = is_edge ? edges[i / edges.size()] : (i % 8 == 7 ? std::round(draw()) : draw());
  }
}

// --gtest_repeat with --gtest_shuffle draws other arguments each time.
template <typename Real>
void ExpectCloseAndTheSameInEveryLane(const MathCase& test, DType type, Real span) {
  std::vector<Buffer> buffers;
  for (const char* name : {"X", "Y", "Vector", "Scalar"})
    buffers.push_back(FlatBuffer(name, type, kCount));
  const auto loop = [&](const Buffer& out, int lanes) {
    const Var i = IndexVar("i");
    const Expr at = LanesFrom(i * lanes, lanes);
    std::vector<Expr> args = {MakeLoad(buffers[0], {at}), MakeLoad(buffers[1], {at})};
    args.resize(MathArity(test.fn));
    return MakeFor(i, Index(kCount / lanes), MakeStore(out, {at}, MakeMath(test.fn, args)));
  };
  const Stmt body = MakeSeq({loop(buffers[2], kLanes), loop(buffers[3], 1)});

  std::mt19937_64 random(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed()
                                                 : 1);
  std::vector<Real> x(kCount), y(kCount), vector(kCount), scalar(kCount);
  Draw(random, span, x, y);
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
    std::cout << MathName(test.fn) << " of float" << 8 * sizeof(Real) << " on " << target << ": "
              << worst << " ULP\n";
    EXPECT_LE(worst, 4) << target << " gives " << vector[at] << " at " << x[at] << ", " << y[at];
    EXPECT_EQ(disagreements, 0) << target;
  }
}

class InlineMath : public testing::TestWithParam<MathCase> {};

TEST_P(InlineMath, IsWithinFourUlpAndTheSameInEveryLane) {
  const MathCase& test = GetParam();
  ExpectCloseAndTheSameInEveryLane(test, kFloat32, test.single_span);
  if (test.double_span > 0) ExpectCloseAndTheSameInEveryLane(test, kFloat64, test.double_span);
}

INSTANTIATE_TEST_SUITE_P(Functions, InlineMath, testing::ValuesIn(kCases),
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
      {MathFn::kPow, 10, 1000},   {MathFn::kLog10, 1000, 3},  {MathFn::kLog10, 100, 2},
      {MathFn::kExp10, 3, 1000},  {MathFn::kCbrt, -27, -3},   {MathFn::kHypot, 4, 5},
      {MathFn::kAcos, 1, 0},      {MathFn::kCosh, 0, 1}};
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
