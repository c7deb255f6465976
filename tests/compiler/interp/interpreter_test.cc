#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "compiler/analysis/first_reads.h"
#include "compiler/interp/interpreter.h"
#include "compiler/interp/reference.h"
#include "compiler/ir/ops.h"
#include "gmock/gmock.h"
#include "tests/support/script.h"
#include "tests/support/status.h"
#include "tests/support/trials.h"

namespace tensorc::interp {
namespace {

using testing::ElementsAre;
using testing::Not;

// What `body` leaves in three integers that start as 9.
absl::StatusOr<std::vector<int64_t>> Out(const char* body, int64_t n) {
  const Func func = ParseOrDie(absl::StrCat(R"(
@T.prim_func
def f(Out: T.Buffer((3,), "int32"), n: T.int32):)",
                                            body));
  CallData data = DrawInputs(func, {.sizes = {{"n", n}}, .min_int = 9, .max_int = 9});
  TC_RETURN_IF_ERROR(Interpret(func, data));
  const Array& out = data.params[0];
  return std::vector{out.Get(0).i, out.Get(1).i, out.Get(2).i};
}

TEST(Interpreter, ChecksEachDimensionAndNotOnlyTheAddress) {
  constexpr char kBody[] = R"(
    Grid = T.alloc_buffer((4, 2), "int32")
    Grid[0, n] = 1
)";
  EXPECT_OK(Out(kBody, 1));
  EXPECT_THAT(Out(kBody, 2), FailsWith(kBoundsError, "index 2 is outside dimension 1 of 'Grid'"));
  EXPECT_THAT(Out(kBody, -1), FailsWith(kBoundsError, ":5:5"));
}

TEST(Interpreter, AnEmptyReductionInitialisesThroughSplitLoopsAndTheirGuard) {
  constexpr char kBody[] = R"(
    for outer, i, inner in T.grid((n + 3) // 4, 4, 4):
        with T.block("count"):
            vi = T.axis.spatial(3, i)
            vk = T.axis.reduce(n, outer * 4 + inner)
            T.where(outer * 4 + inner < n and i < 2)
            with T.init():
                Out[vi] = 0
            Out[vi] += 1
)";
  EXPECT_THAT(OrDie(Out(kBody, 0)), ElementsAre(0, 0, 9));
  EXPECT_THAT(OrDie(Out(kBody, 6)), ElementsAre(6, 6, 9));
}

TEST(Interpreter, AnEmptyLoopInTheMiddleOfAReductionDoesNotStartItAgain) {
  EXPECT_THAT(OrDie(Out(R"(
    for a in range(3):
        for b in range(2 - a):
            with T.block("triangle"):
                va, vb = T.axis.remap("RR", [a, b])
                with T.init():
                    Out[0] = 0
                Out[0] += 1
)",
                        0)),
              ElementsAre(3, 9, 9));
}

TEST(Interpreter, AnEmptyLoopRunsNothingButTheInitsThatReduceOverIt) {
  EXPECT_THAT(OrDie(Out(R"(
    for k in range(n):
        Out[0] = 1
        with T.block("spatial"):
            vi = T.axis.spatial(n, k)
            with T.init():
                Out[1] = 1
            Out[1] = 2
        with T.block("reduced"):
            vk = T.axis.reduce(n, k)
            with T.init():
                Out[2] = 1
            Out[2] += 1
)",
                        0)),
              ElementsAre(9, 9, 1));
}

std::string Sum(const char* type, int terms, const char* index, const char* term = "X[k]") {
  return absl::StrCat("@T.prim_func\ndef f(X: T.Buffer((3000,), '", type, "'), S: T.Buffer((), '",
                      type, "')):\n    S[()] = 0\n    for step in range(", terms,
                      "):\n        k = ", index, "\n        S[()] += ", term, "\n");
}

TEST(Reference, AllowsASumInAnotherOrderButNoMissingTerm) {
  for (const char* type : {"float32", "float64"}) {
    const Trials trials(ParseOrDie(Sum(type, 3000, "step")));
    EXPECT_OK(trials.JudgeInterpreted(ParseOrDie(Sum(type, 3000, "step * 7 % 3000"))));
    EXPECT_THAT(trials.JudgeInterpreted(ParseOrDie(Sum(type, 2999, "step"))),
                FailsWith(kInternalError, "S: 1 of 1 values differ"));
  }
}

TEST(Reference, AccumulatesSixteenBitFloatsInFloat32) {
  // In float16 the sum would stop growing at 2,048.
  EXPECT_THAT(ParseOrDie(Sum("float16", 3, "step", "T.float16(1000)")),
              ComputesSameAs(Sum("float16", 3000, "step", "T.float16(1)")));
}

std::string Map(const char* value) {
  return absl::StrCat(
      "@T.prim_func\ndef f(X: T.Buffer((200,)), Y: T.Buffer((200,))):\n",
      "    U = T.alloc_buffer((200,))\n    for i in range(200):\n        Y[i] = ", value, "\n");
}

TEST(Reference, AllowsFusionEvenWhereTheResultCancels) {
  EXPECT_THAT(ParseOrDie(Map("T.fma(X[i], X[i], -(X[i] * X[i]))")),
              ComputesSameAs(Map("X[i] * X[i] - X[i] * X[i]")));
}

TEST(Reference, AllowsNothingWhereNothingRounds) {
  EXPECT_THAT(ParseOrDie(Map("X[i] * (1 / T.float32(41))")),
              Not(ComputesSameAs(Map("X[i] / T.float32(41)"))));
  EXPECT_THAT(ParseOrDie(Map("T.nextafter(X[i], T.float32(2))")), Not(ComputesSameAs(Map("X[i]"))));
  EXPECT_THAT(ParseOrDie(Map("T.exp(X[i]) * T.float32(1.00001)")),
              Not(ComputesSameAs(Map("T.exp(X[i])"))));
}

TEST(Reference, NoticesAReadOfAnUnwrittenTemporaryThatAScheduleDoesNotClear) {
  Func func = ParseOrDie(Map("X[i] + U[i]"));
  EXPECT_THAT(func, ComputesSameAs(Map("X[i]")));
  func.bounds_handled = true;
  EXPECT_THAT(func, Not(ComputesSameAs(Map("X[i]"))));
  EXPECT_THAT(MarkTemporariesThatNeedZeros(func), ComputesSameAs(Map("X[i]")));
}

TEST(Trials, NoticeAWriteToAGuardByte) {
  const Func func = ParseOrDie(Map("X[i]"));
  const auto overrun = [&](CallData& data) {
    static_cast<float*>(data.params[1].data())[200] = 0;
    return Interpret(func, data);
  };
  EXPECT_THAT(Trials(func).Judge(overrun), FailsWith(kInternalError, "outside parameter 1"));
}

}  // namespace
}  // namespace tensorc::interp
