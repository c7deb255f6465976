// The text of kernels, and what is left to the host.
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "tests/compiler/codegen/opencl/device.h"
#include "tests/support/native.h"
#include "tests/support/script.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

using testing::HasSubstr;

TEST(OpenClSource, CallsABuiltInOnceAndByItsOwnName) {
  for (const char* type : {"float32", "float64"}) {
    const std::string source = SourceOf(ParseOrDie(absl::Substitute(R"(
@T.prim_func
def main(X: T.Buffer((10,), "$0"), Y: T.Buffer((10,), "$0")):
    for i in T.thread_binding(3, "threadIdx.x"):
        for j in T.vectorized(4):
            if i * 4 + j < 10:
                Y[i * 4 + j] = T.erf(X[i * 4 + j])
)",
                                                                    type)));
    EXPECT_EQ(CountOf("erf", source), 1) << source;
    EXPECT_THAT(source, HasSubstr("erf("));
    EXPECT_EQ(absl::StrContains(source, "cl_khr_fp64"), type == std::string("float64"));
  }
}

TEST(OpenClSource, HasEveryMathFunctionInEveryWidth) {
  std::string script = R"(
@T.prim_func
def main(X: T.Buffer((2,), "float32"), Y: T.Buffer((3, 64), "float64")):
)";
  int row = 0;
  for (const char* type : {"float16", "float32", "float64"}) {
    for (int i = 0; i <= static_cast<int>(MathFn::kTrunc); ++i) {
      const auto fn = static_cast<MathFn>(i);
      if (fn == MathFn::kClz || fn == MathFn::kPopcount) continue;
      std::string args = absl::Substitute("T.Cast(\"$0\", X[0])", type);
      for (int arg = 1; arg < MathArity(fn); ++arg)
        absl::SubstituteAndAppend(&args, ", T.$0(0.75)", type);
      absl::SubstituteAndAppend(&script, "    Y[$0, $1] = T.$2($3)\n", row, i, MathName(fn), args);
    }
    ++row;
  }
  const Inputs half{.adjust = [](const std::string&, interp::Array& x) { x.Set(0, {.f = 0.625}); }};
  // Only a device that has the extension is asked for it.
  const std::string source = RunOnDevice(script, "", half);
  EXPECT_EQ(CountOf("cl_khr_fp16", source), CountOf("#ifdef TC_HALF\n#pragma", source));
}

TEST(OpenClSource, KeepsUsersNamesFromTheCompiler) {
  const std::string source = RunOnDevice(R"(
@T.prim_func
def kernel(local: T.Buffer((2,), "int8"), größe: T.Buffer((2,), "int8"), NAN: T.Buffer((2,), "float32"),
           exp: T.float32, tc_status: T.bool, float4: T.int16, _: T.uint64, 变量: T.float16):
    for half in range(2):
        max = T.max(local[half], größe[half])
        NAN[half] = T.exp(exp) + max + float4 + 变量 + _ % 3 + T.Cast("float32", tc_status)
)");
  EXPECT_THAT(source, HasSubstr("restrict local_"));
}

TEST(OpenClSource, AnIndexIsLongOnlyWhereItMustBe) {
  const std::string source = SourceOf(ParseOrDie(R"(
@T.prim_func
def main(X: T.Buffer((70000, 70000), "uint8"), Y: T.Buffer((70000,), "uint8")):
    for i in T.thread_binding(70000, "blockIdx.x"):
        Y[i // 7 * 7 + i % 7] = X[i, 5]
)"));
  EXPECT_THAT(source, HasSubstr("Y[group_x] = X[group_x * 70000L + 5];"));
}

TEST(OpenClSource, ALongSumDoesNotNestTooDeeply) {
  std::string sum = "X[0]";
  for (int i = 1; i < 400; ++i) absl::StrAppend(&sum, " + X[", i, "] * X[0]");
  RunOnDevice(absl::StrCat(R"(
@T.prim_func
def main(X: T.Buffer((400,), "int16")) -> T.int16:
    return )",
                           sum, "\n"));
}

TEST(OpenClHost, RefusesAHostCallByName) {
  const Func func = ParseOrDie(R"(
@T.prim_func
def main(X: T.Buffer((2,), "int32")):
    for i in range(2):
        T.call_packed("report", X[i])
)");
  EXPECT_THAT(NativeFunction::Compile(func, "opencl"), FailsWith(kUnsupportedError, "'report'"));
}

TEST(OpenClHost, RunsControlFlowAroundKernels) {
  const std::string source = RunOnDevice(R"(
@T.prim_func
def main(X: T.Buffer((8,), "int32"), limit: T.int32) -> T.int32:
    rounds: T.int32 = 0
    first = X[0]
    while X[1] < 100:
        for i in T.parallel(8):
            X[i] = T.abs(X[i]) * 2 + 1
        rounds += 1
        for i in range(8):
            if X[i] == 63 + limit * 0:
                return -i
    Copy = T.alloc_buffer((T.abs(first) + 1,), "int32")
    Copy[T.abs(first)] = rounds
    return Copy[T.abs(first)] + first
)");
  EXPECT_THAT(source, HasSubstr("get_local_id(0)"));
}

TEST(OpenClHost, AFailedAssertStopsTheKernelsThatRelyOnIt) {
  constexpr char kScript[] = R"(
@T.prim_func
def main(At: T.Buffer((1,), "int64"), Y: T.Buffer((8,), "int32")):
    at = At[0]
    assert at >= 0 and at < 4, "too far"
    for i in T.thread_binding(4, "threadIdx.x"):
        Y[at + i] = 1
)";
  RunOnDevice(kScript, "", {.min_int = 0, .max_int = 3});
  EXPECT_THAT(
      std::string(FailureOnDevice(kScript, {.min_int = 1 << 30, .max_int = 1 << 30}).message()),
      HasSubstr("too far"));
}

TEST(OpenClHost, AChainOfStagesSharesTwoTemporaries) {
  std::string script = R"(
@T.prim_func
def main(X0: T.Buffer((8,), "int32"), X5: T.Buffer((8,), "int32")):
)";
  for (int i = 1; i < 5; ++i)
    absl::SubstituteAndAppend(&script, "    X$0 = T.alloc_buffer((8,), \"int32\")\n", i);
  for (int i = 1; i <= 5; ++i) {
    absl::SubstituteAndAppend(
        &script, "    for i in T.parallel(8):\n        X$0[i] = X$1[7 - i] + i\n", i, i - 1);
  }
  const std::string source = RunOnDevice(script);
  EXPECT_EQ(CountOf("__kernel", source), 5);
  EXPECT_EQ(CountOf("X3", source) + CountOf("X4", source), 0) << source;
}

}  // namespace
}  // namespace tensorc
