#include "compiler/analysis/bounds.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "compiler/ir/printer.h"
#include "tests/support/script.h"
#include "tests/support/status.h"
#include "tests/support/trials.h"

namespace tensorc {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string Kernel(const std::string& body) {
  return absl::StrCat(R"(@T.prim_func
def main(X: T.Buffer(("n",)), Y: T.Buffer(("m",)), I: T.Buffer(("m",), "int32"), F: T.Buffer((8,))):
    n = T.int64()
    m = T.int64())",
                      body, "\n");
}

absl::StatusOr<Func> Checked(const std::string& body) {
  return CheckBounds(ParseOrDie(Kernel(body)));
}

TEST(Bounds, ProvenAccessesPayNothing) {
  const std::string body = R"(
    for i, r in T.grid(m, 3):
        Y[i] += T.if_then_else(0 <= i + r - 1 and i + r - 1 < n, X[i + r - 1], T.float32(0))
    for i in range(m):
        at = I[i]
        if 0 <= at and at < n:
            Y[i] = X[at] + F[I[i] % 8] + F[T.max(T.min(I[i], 7), 0)] + F[I[i] & 7]
    for i in range(9):
        if i % 2 == 1:
            F[i] = 0
    for i in range(0):
        F[9] = 0
    assert n > 3, "too short"
    X[3] = 0)";
  EXPECT_THAT(OrDie(Checked(body)), IsScript(Kernel(body)));
}

TEST(Bounds, ACheckOfSizesGoesBeforeTheLoops) {
  const std::string body = R"(
    for i in range(8):
        F[i] = 0
    for i, r in T.grid(m, 3):
        Y[i] += X[i * 2 + r])";
  const Func func = OrDie(Checked(body));
  ASSERT_NE(StmtsOf(func.body)[0].As<Assert>(), nullptr);
  EXPECT_THAT(ToScript(func), HasSubstr("m <= 0 or m * 2 < n"));
  EXPECT_THAT(ToScript(func), Not(HasSubstr("checked_index")));
  EXPECT_THAT(func, ComputesSameAs(Kernel(body), {.sizes = {{"n", 0}, {"m", 0}}}));
  EXPECT_THAT(DropBoundsChecks(func), IsScript(Kernel(body)));
}

TEST(Bounds, AnAccessThatMayNotRunIsCheckedWhereItStands) {
  for (const std::string body :
       {"\n    for i in range(m): Y[i] = X[I[i]]",
        "\n    for i in range(m):\n        if Y[i] > 0: X[i] = 0",
        "\n    if F[0] > 0: return\n    for i in range(m): Y[i] = X[I[i]]"}) {
    const Func func = OrDie(Checked(body));
    EXPECT_THAT(ToScript(func), HasSubstr("\"dimension 0 of 'X'\""));
    EXPECT_THAT(ToScript(func), Not(HasSubstr("check_bounds")));
    EXPECT_THAT(DropBoundsChecks(func), IsScript(Kernel(body)));
  }
}

TEST(Bounds, AHoistedCheckStaysAfterAReturn) {
  const Func func = OrDie(Checked("\n    if F[0] > 0: return\n    X[3] = 0"));
  EXPECT_NE(StmtsOf(func.body)[1].As<Assert>(), nullptr);
}

TEST(Bounds, ACertainViolationIsACompileError) {
  EXPECT_THAT(
      Checked("\n    for i in range(9): F[i] = 0"),
      FailsWith(kProgramError, ":5:24: error: index 8 is out of bounds for dimension 0 of 'F'"));
  EXPECT_THAT(Checked("\n    for i in range(n): X[i] = X[i - 1]"),
              FailsWith(kProgramError, "index -1 is out of bounds"));
  EXPECT_THAT(Checked("\n    if F[0] > 0: X[n] = 0"), FailsWith(kProgramError, "'X'"));
  EXPECT_THAT(Checked("\n    for i in range(8):\n        if i % 2 == 1: F[i + 1] = 0"),
              FailsWith(kProgramError, "'F'"));
}

TEST(Bounds, AnInitIsCheckedEvenIfTheReductionIsEmpty) {
  const Func func = OrDie(Checked(R"(
    for k in range(n):
        with T.block("sum"):
            vk = T.axis.reduce(n, k)
            with T.init():
                F[0] = X[0]
            F[0] += X[vk])"));
  EXPECT_THAT(ToScript(func), HasSubstr("check_bounds(0 < n"));
}

}  // namespace
}  // namespace tensorc
