#include <cstdint>
#include <string>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "tests/end_to_end/on_target.h"
#include "tests/support/client.h"

namespace tensorc {
namespace {

using testing::ElementsAre;

TC_TEST_ON_EACH_TARGET(Constants);

constexpr char kDense[] = R"(
@T.prim_func
def f(w: T.handle, x: T.handle, y: T.handle):
    n, k = T.int32(), T.int32()
    W = T.match_buffer(w, (n, k), "float32")
    X = T.match_buffer(x, (k,), "float32")
    Y = T.match_buffer(y, (n,), "float32")
    for i in range(n):
        Y[i] = 0
        for j in range(k):
            Y[i] += W[i, j] * X[j]
)";

// Only the first stage reads Angles.
constexpr char kTable[] = R"(
@T.prim_func
def f(Angles: T.Buffer((4096,), "float64"), i: T.int32) -> T.float64:
    Table = T.alloc_buffer((2,), "float64", scope="const")
    for j in range(2):
        Table[j] = T.cos(Angles[j * 4095]) * 2
    return Table[i]
)";

tc_compile_options With(const tc_constant& constant) {
  return {.constants = &constant, .num_constants = 1};
}

TEST_P(Constants, LeaveTheSignatureAndDecideTheirSizes) {
  Data<float> w({2, 3}, {1, 2, 3, 4, 5, 6});
  const tc::Function dense = Build(kDense, With({"W", &w()}));
  w.assign(6, 0);
  Data<float> x = {1, 10, 100};
  Data<float> y = {0, 0};
  dense(x(), y());
  EXPECT_THAT(y, ElementsAre(321, 654));
  Data<float> short_x = {1, 10};
  EXPECT_TC_ERROR(dense(short_x(), y()), TC_ARGUMENT_ERROR, "'X'");
}

TEST_P(Constants, MayHaveAnyStrides) {
  const float transposed[] = {1, 4, 2, 5, 3, 6};
  const tc::View w(transposed, {2, 3}, {1, 2});
  Data<float> x = {1, 10, 100};
  Data<float> y = {0, 0};
  Build(kDense, With({"W", w.get()}))(x(), y());
  EXPECT_THAT(y, ElementsAre(321, 654));
}

TEST_P(Constants, ASizeThatTheyDoNotDecideIsCheckedAtTheCall) {
  Data<int32_t> pairs = {1, 2, 3, 4};
  const tc::Function f = Build(R"(
@T.prim_func
def f(pairs: T.handle, n: T.int32) -> T.int32:
    Pairs = T.match_buffer(pairs, (n * 2,), "int32")
    return Pairs[n * 2 - 1]
)",
                               With({"Pairs", &pairs()}));
  EXPECT_EQ(f(2).As<int>(), 4);
  EXPECT_TC_ERROR(f(1), TC_ASSERTION_ERROR, "the constant 'Pairs' needs 4");
}

TEST_P(Constants, ThatDoNotFitAreRefused) {
  Data<float> vector = {1, 2};
  Data<double> wide({1, 1}, {1});
  auto few = Data<double>::Filled({4095}, 0);
  EXPECT_TC_ERROR(Build(kDense, With({"W", &vector()})), TC_ARGUMENT_ERROR,
                  "'W' is float32[2], expected float32[n, k]");
  EXPECT_TC_ERROR(Build(kDense, With({"W", &wide()})), TC_ARGUMENT_ERROR, "is float64[1, 1]");
  EXPECT_TC_ERROR(Build(kTable, With({"Angles", &few()})), TC_ARGUMENT_ERROR, "float64[4096]");
  EXPECT_TC_ERROR(Build(kDense, With({"Y", &vector()})), TC_ARGUMENT_ERROR, "'Y' is written");
  EXPECT_TC_ERROR(Build(kTable, With({"i", &vector()})), TC_ARGUMENT_ERROR, "'i' is a scalar");
  EXPECT_TC_ERROR(Build(kDense, With({"V", &vector()})), TC_NOT_FOUND, "W, X, Y");
}

TEST_P(Constants, AStageOverThemRunsWhenCompiling) {
  auto angles = Data<double>::Filled({4096}, 0);
  angles[4095] = 3.141592653589793;
  const tc::Function table = Build(kTable, With({"Angles", &angles()}));
  EXPECT_EQ(table(0).As<double>(), 2);
  EXPECT_EQ(table(1).As<double>(), -2);
}

TEST_P(Constants, MayBePrefetchedWhereNothingReadsThem) {
  auto angles = Data<double>::Filled({4096}, 0);
  const std::string script =
      absl::StrReplaceAll(kTable, {{"    return", "    T.prefetch(Angles[0])\n    return"}});
  EXPECT_EQ(Build(script.c_str(), With({"Angles", &angles()}))(1).As<double>(), 2);
}

TEST_P(Constants, SuchAStageNeedsItsInputsGiven) {
  EXPECT_TC_ERROR(Build(kTable), TC_SCHEDULE_ERROR, "'Angles', which was not given as a constant");
}

TEST(ConstantStages, LeaveOnlyTheirResultInAModuleForAnyMachine) {
  const tc::Context context;
  auto angles = Data<double>::Filled({4096}, 0);
  const tc_constant constant = {"Angles", &angles()};
  tc_compile_options options = With(constant);
  for (const char* target : {"x86-64-v4", "aarch64"}) {
    options.targets = &target;
    options.num_targets = 1;
    const tc::Module module = tc::Program::Parse(kTable).Compile(context, options);
    tc_variant_info variant{.struct_size = sizeof(variant)};
    tc::Check(tc_module_get_variant(module.get(), 0, &variant));
    EXPECT_EQ(variant.constant_bytes, 2 * sizeof(double)) << target;
  }
}

}  // namespace
}  // namespace tensorc
