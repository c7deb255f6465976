#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "compiler/analysis/verify.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/traverse.h"
#include "tests/compiler/schedule/programs.h"

namespace tensorc {
namespace {

using testing::HasSubstr;

std::string Kernel(const std::string& body) {
  return absl::StrCat(R"(
@T.prim_func
def main(A: T.Buffer(("n", "p")), B: T.Buffer(("p", "m")), C: T.Buffer(("n", "m")),
         Y: T.Buffer(("n", "p"))):
    n = T.int64()
    m = T.int64()
    p = T.int64())",
                      body, "\n");
}

Func Lifted(const std::string& body) {
  Schedule sch = ScheduleOf(Kernel(body));
  EXPECT_OK(sch.Run("lift_blocks", {}));
  EXPECT_OK(Verify(sch.func()));
  EXPECT_THAT(sch.func(), ComputesSameAs(Kernel(body), {.max_size = 4}));
  EXPECT_THAT(sch.func(), ComputesSameAs(Kernel(body), {.sizes = {{"p", 0}}, .max_size = 3}));
  return sch.func();
}

// Such as "SSR= SS": the axes of each block, and "=" for an init.
std::string Stages(const std::string& body) {
  std::string stages;
  ForEachStmt(Lifted(body).body, [&](const Stmt& stmt) {
    const auto* block = stmt.As<Block>();
    if (block == nullptr) return;
    if (!stages.empty()) stages += ' ';
    for (const Axis& axis : block->axes) stages += "SRO"[static_cast<int>(axis.kind)];
    if (block->init) stages += '=';
  });
  return stages;
}

TEST(LiftBlocks, MakesOneBlockOfAMatmul) {
  EXPECT_THAT(Lifted(R"(
    for i in range(n):
        for j in range(m):
            C[i, j] = 0
        for k in range(p):
            a = A[i, k]
            for j in range(m):
                C[i, j] += a * B[k, j])"),
              IsScript(Kernel(R"(
    for i, k, j in T.grid(n, p, m):
        with T.block("C"):
            vi, vk, vj = T.axis.remap("SRS", [i, k, j])
            with T.init():
                C[vi, vj] = 0
            C[vi, vj] += A[vi, vk] * B[vk, vj])")));
}

TEST(LiftBlocks, FindsTheInitInAnyLoopOrder) {
  std::string order = "ijk";
  do {
    std::string extents;
    std::string kinds;
    for (const char loop : order) {
      absl::StrAppend(&extents, std::string(1, "nmp"[loop - 'i']), ", ");
      kinds += loop == 'k' ? 'R' : 'S';
    }
    EXPECT_EQ(
        Stages(absl::StrCat("\n    for i, j in T.grid(n, m): C[i, j] = 0\n    for ",
                            order.substr(0, 1), ", ", order.substr(1, 1), ", ", order.substr(2),
                            " in T.grid(", extents, "): C[i, j] += A[i, k] * B[k, j]")),
        kinds + "=");
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST(LiftBlocks, TakesAnInitUnderATestOfTheFirstIteration) {
  const std::string body = R"(
    for k, i, j in T.grid(EXTENT, n, m):
        if k == 0:
            C[i, j] = 0
        C[i, j] += k)";
  const auto with = [&](const char* extent) {
    return std::string(body).replace(body.find("EXTENT"), 6, extent);
  };
  EXPECT_EQ(Stages(with("3")), "RSS=");
  // With no iteration the source writes nothing.
  EXPECT_EQ(Stages(with("p")), "RSS RSS");
}

TEST(LiftBlocks, MakesABoxOfAReductionOverSomePoints) {
  const auto stages = [](const std::string& loop) {
    return Stages("\n    for i, j in T.grid(n, m):\n        C[i, j] = 0\n        for k in " + loop);
  };
  EXPECT_EQ(stages("range(p):\n            if A[i, k] > 0: C[i, j] += B[k, j]"), "SSR=");
  EXPECT_EQ(stages("range(i + 1): C[i, j] += k"), "SSR=");
  EXPECT_EQ(stages("range(j, m): C[i, j] = T.max(C[i, j], k - i)"), "SSR=");
  EXPECT_EQ(stages("range(i, i + p): C[i, j] += k"), "SSR=");
  EXPECT_EQ(stages("range(T.max(i - 1, 0), T.min(i + 2, n)): C[i, j] += k"), "SSR=");
  // These would run far more often, or not in order.
  EXPECT_EQ(stages("range(i * i): C[i, j] += k"), "SS SS");
  EXPECT_EQ(stages("range(i + 1): C[i, j] = C[i, j] * 2 + k"), "SS SS");
}

TEST(LiftBlocks, KeepsABranchThatKeepsAnUpdateInsideItsBuffer) {
  const Func lifted = Lifted(R"(
    for i, k in T.grid(n + 2, p):
        if i < n and m > 0: C[i, 0] += k)");
  EXPECT_THAT(ToScript(lifted), testing::Not(HasSubstr("if_then_else")));
}

TEST(LiftBlocks, MakesAStageOfPaddingThatAWindowSlidesOver) {
  const auto stages = [](const std::string& condition) {
    return Stages("\n    for i, k, r in T.grid(n, p, 3):\n        Y[i, k] += T.if_then_else(" +
                  condition + ", A[i, k + r - 1], 2) * r");
  };
  EXPECT_EQ(stages("0 <= k + r - 1 and k + r <= p"), "SS SSR");
  EXPECT_EQ(stages("0 <= k + r - 1 and k + r <= p and r != 1"), "SSR");
  EXPECT_EQ(stages("1 <= k and k + r <= p"), "SSR");
}

TEST(LiftBlocks, ExpandsAccumulators) {
  EXPECT_EQ(Stages(R"(
    for i, j in T.grid(n, m):
        acc: T.float32 = 0
        for k in range(p):
            acc += A[i, k] * B[k, j]
        C[i, j] = T.max(acc, 0))"),
            "SSR= SS");
}

TEST(LiftBlocks, CutsASoftmaxIntoItsStages) {
  const std::string body = R"(
    top = T.alloc_buffer(())
    total = T.alloc_buffer((1,))
    for i in range(n):
        top[()] = T.min_value("float32")
        for k in range(p):
            top[()] = T.max(top[()], A[i, k])
        total[0] = 0
        for k in range(p):
            Y[i, k] = T.exp(A[i, k] - top[()])
            total[0] += Y[i, k]
        for k in range(p):
            Y[i, k] /= total[0])";
  EXPECT_EQ(Stages(body), "SR= SS SR= SS");
  EXPECT_THAT(ToScript(Lifted(body)), HasSubstr("Y[vi, vk] = Y_0[vi, vk] / total[vi, 0]"));
}

TEST(LiftBlocks, KeepsWhatDependsOnOrder) {
  EXPECT_EQ(Stages(R"(
    for i in range(n):
        for k in range(1, p):
            Y[i, k] += Y[i, k - 1])"),
            "SO");
  EXPECT_EQ(Stages(R"(
    for t in range(3):
        for i, k in T.grid(n, p):
            Y[i, k] = A[i, k] + 1
        for i, k in T.grid(n, p):
            A[i, k] = Y[i, p - 1 - k])"),
            "SS SS");
  EXPECT_EQ(Stages(R"(
    for i, k in T.grid(n, p):
        old = A[i, k]
        A[i, k] = Y[i, k]
        Y[i, k] = old)"),
            "SS");
}

TEST(LiftBlocks, LeavesAnInitThatIsReadFirst) {
  EXPECT_EQ(Stages(R"(
    for i, k in T.grid(n, p):
        Y[i, k] = A[i, k]
    for i, k in T.grid(n, p):
        A[i, k] = 0
    for i, k, r in T.grid(n, p, 3):
        Y[i, k] += r)"),
            "SS SS SSR");
}

TEST(LiftBlocks, RefusesWhereThereIsNothingToLift) {
  Schedule sch = OrDie(Schedule::Create(ParseOrDie(Kernel(R"(
    for i in T.parallel(n):
        for k in range(p): Y[i, k] = 0)"))));
  EXPECT_THAT(sch.Run("lift_blocks", {}), IsRefused("no nest of loops"));
}

}  // namespace
}  // namespace tensorc
