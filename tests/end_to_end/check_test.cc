#include <cstdint>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "tests/support/client.h"

namespace tensorc {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// Of the first `terms` of 4,096 products.
tc::Program DotProducts(const char* terms) {
  const tc_definition definition = {"terms", terms};
  return tc::Program::Parse(R"(
@T.prim_func
def f(A: T.Buffer((4, 4096), "float32"), x: T.Buffer((4096,), "float32"), Y: T.Buffer((4,), "float32")):
    for i, k in T.grid(4, terms):
        with T.block("Y"):
            vi, vk = T.axis.remap("SR", [i, k])
            with T.init():
                Y[vi] = 0
            Y[vi] += A[vi, vk] * x[vk]
)",
                            {.definitions = &definition, .num_definitions = 1});
}

class Check : public testing::Test {
 protected:
  Check() {
    std::mt19937 random(5);
    for (float& value : a) value = static_cast<float>(random() % 2001) / 1000 - 1;
    for (float& value : x) value = static_cast<float>(random() % 2001) / 1000 - 1;
  }

  // "agree" or "differ", then the report.
  std::string Compare(const tc::Program& compiled, const tc::Program& reference,
                      const std::vector<tc_value>& args, tc_compile_options options = {}) {
    options.struct_size = sizeof(options);
    int32_t agree = -1;
    tc::Text report;
    tc::Check(tc_check(context.get(), compiled.Compile(context, options).get(), reference.get(),
                       &options, "f", args.data(), args.size(), &agree, report.out()));
    return (agree == 1 ? "agree\n" : "differ\n") + report.str();
  }

  std::vector<tc_value> Arguments() {
    return {tc::ArgumentOf(a()), tc::ArgumentOf(x()), tc::ArgumentOf(y())};
  }

  const tc::Context context;
  const tc::Program whole = DotProducts("4096");
  Data<float> a = Data<float>::Filled({4, 4096}, 0);
  Data<float> x = Data<float>::Filled({4096}, 0);
  Data<float> y = Data<float>::Filled({4}, 7);
};

TEST_F(Check, AcceptsAReorderedSumAndLeavesTheArgumentsAlone) {
  EXPECT_THAT(Compare(whole, whole, Arguments()), StartsWith("agree\nY: 4 values agree"));
  EXPECT_THAT(y, testing::Each(7));
}

TEST_F(Check, CatchesOneDroppedTermInThousands) {
  EXPECT_THAT(Compare(DotProducts("4095"), whole, Arguments()),
              testing::AllOf(StartsWith("differ\n"), HasSubstr("and the interpreter gives")));
}

TEST_F(Check, WantsNansInTheSamePlaces) {
  a[2 * 4096 + 4095] = std::numeric_limits<float>::quiet_NaN();
  x[4095] = 0;
  EXPECT_THAT(Compare(whole, whole, Arguments()), StartsWith("agree"));
  EXPECT_THAT(Compare(DotProducts("4095"), whole, Arguments()),
              StartsWith("differ\nY: 1 of 4 values differ; Y[2] is"));
}

TEST_F(Check, WantsIntegersAndResultsExact) {
  const auto adding = [](const char* amount) {
    return tc::Program::Parse(
        std::string("@T.prim_func\ndef f(n: T.int64) -> T.int64:\n    return n + ") + amount);
  };
  const std::vector<tc_value> args = {tc::ArgumentOf(int64_t{1} << 60)};
  EXPECT_EQ(Compare(adding("1"), adding("1"), args), "agree\nthe result: 1 value agrees exactly\n");
  EXPECT_THAT(Compare(adding("1"), adding("2"), args), StartsWith("differ\nthe result"));
}

TEST_F(Check, TakesConstants) {
  const tc_constant constant = {"A", &a()};
  EXPECT_THAT(Compare(whole, whole, {tc::ArgumentOf(x()), tc::ArgumentOf(y())},
                      {.constants = &constant, .num_constants = 1}),
              StartsWith("agree"));
}

TEST_F(Check, RefusesArgumentsThatDoNotFit) {
  EXPECT_TC_ERROR(Compare(whole, whole, {tc::ArgumentOf(a())}), TC_ARGUMENT_ERROR, "3");
  EXPECT_TC_ERROR(
      Compare(whole, whole, {tc::ArgumentOf(a()), tc::ArgumentOf(1), tc::ArgumentOf(y())}),
      TC_ARGUMENT_ERROR, "'x'");
}

}  // namespace
}  // namespace tensorc
