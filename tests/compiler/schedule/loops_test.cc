#include "compiler/ir/printer.h"
#include "gtest/gtest.h"
#include "tests/compiler/schedule/programs.h"

namespace tensorc {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kLoops = "i, j, k = sch.get_loops('C')\n";
const std::string kPlainLoops = "i, = sch.get_child_loops('root')\nj, = sch.get_child_loops(i)\n";

std::string OnGrid(const std::string& statement) {
  return Function("A: T.Buffer((7, 7))", "for i, j in T.grid(6, 6):\n    " + statement);
}

TEST(Split, GuardsAnUnevenTail) {
  const Schedule sch = Scheduled(Function("A: T.Buffer((10,))", R"(
for i in range(10):
    with T.block("fill"):
        v = T.axis.spatial(10, i)
        A[v] = 1.0)"),
                                 "i, = sch.get_loops('fill')\nsch.split(i, [None, 4])");
  EXPECT_THAT(sch.func(), IsScript(Function("A: T.Buffer((10,))", R"(
for i_0, i_1 in T.grid(3, 4):
    with T.block("fill"):
        v = T.axis.spatial(10, i_0 * 4 + i_1)
        T.where(i_0 * 4 + i_1 < 10)
        A[v] = 1.0)")));
}

TEST(Split, NeedsNoGuardWhereTheFactorsDivide) {
  const Schedule sch = Scheduled(Matmul("12", "2", "2"), kLoops + "sch.split(i, [2, None, 3])");
  EXPECT_EQ(Extents(sch, "C"), "2 2 3 2 2");
  EXPECT_THAT(ToScript(sch.func()), Not(HasSubstr("T.where")));
}

TEST(Split, TakesSymbolicExtentsAndEmptyReductions) {
  EXPECT_TRUE(Keeps(Matmul("n", "m", "p"), kLoops + R"(
sch.split(i, [None, 2, 2])
sch.split(j, [3, None])
k0, k1 = sch.split(k, [2, None])
sch.split(k1, [None, 2]))"));
}

TEST(Split, GuardsLoadsInBindingsAndBounds) {
  EXPECT_TRUE(Keeps(Function(R"(N: T.Buffer((5,), "int32"), A: T.Buffer((5, 4)))", R"(
for i in range(1, 5):
    count: T.int32 = N[i]
    for j in range(count):
        A[i, j] = 1.0)"),
                    kPlainLoops + "sch.split(j, [None, 3])\nsch.split(i, [None, 3])",
                    {.min_int = 0, .max_int = 4}));
}

TEST(Split, RefusesBadFactors) {
  const std::string matmul = Matmul("10", "n", "3");
  EXPECT_THAT(Try(matmul, kLoops + "sch.split(i, [3, 3])"), IsRefused("less than the extent 10"));
  EXPECT_THAT(Try(matmul, kLoops + "sch.split(j, [3, 3])"), IsRefused("less than the extent n"));
  EXPECT_THAT(Try(matmul, kLoops + "sch.split(i, [None, 0])"), IsRefused("not positive"));
  EXPECT_THAT(Try(matmul, kLoops + "sch.split(i, [None, None])"), IsRefused("at most one"));
  EXPECT_THAT(Try(matmul, kLoops + "sch.split(i, [])"), IsRefused("no factors"));
  EXPECT_THAT(Try(matmul, kLoops + "sch.split(i, [None, 4294967296, 4294967296])"),
              IsRefused("too large"));
  EXPECT_THAT(Try(matmul, kLoops + "sch.split(i, [None, 4], disable_predication=True)"),
              IsRefused("needs a predicate"));
}

TEST(Split, RefusesToHideAnEmptyReduction) {
  EXPECT_THAT(Try(Matmul("2", "2", "0"), kLoops + "sch.split(k, [2, 2])"),
              IsRefused("skip its init"));
}

TEST(Fuse, ThenParallelOnSymbolicSizes) {
  EXPECT_TRUE(Keeps(Matmul("n", "m", "p"), kLoops + "f = sch.fuse(i, j)\nsch.parallel(f)"));
  EXPECT_TRUE(Keeps(Matmul("n", "m", "p"), kLoops + R"(
i0, i1 = sch.split(i, [None, 4])
j0, j1 = sch.split(j, [None, 3])
sch.reorder(i0, j0, k, i1, j1)
f = sch.fuse(i0, j0)
f0, f1 = sch.split(f, [None, 2])
sch.parallel(f0)
sch.unroll(i1)
sch.vectorize(j1))"));
}

TEST(Fuse, TwoNegativeExtentsStayEmpty) {
  EXPECT_TRUE(Keeps(Function(R"(A: T.Buffer(("n", "n")))",
                             "for i, j in T.grid(n - 2, n - 2):\n    A[i, j] = 1.0"),
                    kPlainLoops + "sch.fuse(i, j)", {.sizes = {{"n", 1}}}));
}

TEST(Fuse, MixesSpatialAndReductionLoopsOnlyIfNeverEmpty) {
  EXPECT_TRUE(Keeps(Matmul("n", "3", "5"), kLoops + "f = sch.fuse(j, k)\nsch.split(f, [None, 4])"));
  EXPECT_THAT(Try(Matmul("2", "3", "n"), kLoops + "sch.fuse(j, k)"), IsRefused("may be empty"));
}

TEST(Fuse, RefusesLoopsThatAreNoRectangle) {
  EXPECT_THAT(Try(Matmul("2", "3", "4"), kLoops + "sch.fuse(i, k)"),
              IsRefused("not the whole body"));
  EXPECT_THAT(Try(Function("A: T.Buffer((4, 4))",
                           "for i in range(4):\n    for j in range(i):\n        A[i, j] = 1.0"),
                  kPlainLoops + "sch.fuse(i, j)"),
              IsRefused("vary with the loops"));
}

TEST(Reorder, MovesAReductionOutermost) {
  EXPECT_EQ(Extents(Scheduled(Matmul("2", "3", "4"), kLoops + "sch.reorder(k, i)"), "C"), "4 3 2");
  EXPECT_TRUE(Keeps(Matmul("n", "m", "p"),
                    kLoops + "k0, k1 = sch.split(k, [None, 3])\nsch.reorder(k1, j, k0, i)"));
}

TEST(Reorder, FollowsDependences) {
  const std::string swap = kPlainLoops + "sch.reorder(j, i)";
  EXPECT_TRUE(Keeps(OnGrid("A[i + 1, j + 1] = A[i, j] + 1.0"), swap));
  EXPECT_THAT(Try(OnGrid("A[i + 1, j] = A[i, j + 1] + 1.0"), swap), IsRefused("'A'"));
  EXPECT_THAT(Try(OnGrid("A[i + 1, j + 1] = A[i, j] + 1.0"),
                  kPlainLoops + "sch.vectorize(j)\nsch.reorder(j, i)"),
              IsRefused("no longer be independent"));
}

TEST(Reorder, RefusesLoopsOfDifferentNests) {
  EXPECT_THAT(Try(TwoStages("3", "3"),
                  "i, j = sch.get_loops('B')\nx, y = sch.get_loops('C')\nsch.reorder(y, i)"),
              IsRefused("not nested"));
  EXPECT_THAT(Try(Matmul("2", "2", "2"), kLoops + "sch.reorder(j, j)"), IsRefused("given twice"));
}

TEST(LoopKinds, RefuseAReduction) {
  const std::string matmul = Matmul("4", "4", "4");
  EXPECT_THAT(
      Try(matmul, kLoops + "sch.parallel(k)"),
      IsRefused("cannot parallelize loop 'k': block 'C' reduces over it; use rfactor first"));
  EXPECT_THAT(Try(matmul, kLoops + "sch.vectorize(k)"), IsRefused("reduces over it"));
  EXPECT_THAT(Try(matmul, kLoops + "sch.bind(k, 'blockIdx.x')"), IsRefused("reduces over it"));
}

TEST(LoopKinds, RestOnAccessesAndNotOnAxes) {
  const auto scan = [](const std::string& axis, const std::string& from) {
    return Function("A: T.Buffer((9,))",
                    "for i in range(8):\n    with T.block('S'):\n        v = T.axis." + axis +
                        "(8, i)\n        A[v + 1] = A[" + from + "] + 1.0");
  };
  const std::string steps = "i, = sch.get_loops('S')\nsch.parallel(i)";
  EXPECT_THAT(Try(scan("spatial", "v"), steps), IsRefused("'A'"));
  EXPECT_TRUE(Keeps(scan("opaque", "v + 1"), steps));
}

TEST(LoopKinds, VectorizeAroundOtherLoops) {
  EXPECT_TRUE(
      Keeps(Matmul("n", "5", "3"), kLoops + "sch.vectorize(i)\nsch.vectorize(j)\nsch.unroll(k)"));
}

TEST(LoopKinds, UnrollNeedsAConstantExtent) {
  EXPECT_THAT(Try(Matmul("n", "2", "2"), kLoops + "sch.unroll(i)"), IsRefused("not a constant"));
}

TEST(Annotate, AddsAndRemovesHints) {
  const std::string matmul = Matmul("2", "2", "2");
  const std::string steps =
      kLoops + "sch.annotate(i, 'depth', 2)\nsch.annotate('C', 'rate', 0.5)\n";
  EXPECT_TRUE(Keeps(matmul, steps + "sch.annotate('root', 'who', 'me')"));
  EXPECT_THAT(ToScript(Scheduled(matmul, steps).func()), HasSubstr("\"depth\": 2"));
  EXPECT_THAT(
      Scheduled(matmul, steps + "sch.unannotate(i, 'depth')\nsch.unannotate('C', 'rate')").func(),
      IsScript(matmul));
  EXPECT_THAT(Try(matmul, kLoops + "sch.unannotate(i, 'depth')"), IsRefused("no annotation"));
}

TEST(AddUnitLoop, GoesAroundALoopOrABlock) {
  const std::string steps = kLoops + "sch.add_unit_loop(j)\nsch.add_unit_loop('C')";
  EXPECT_EQ(Extents(Scheduled(Matmul("2", "3", "4"), steps), "C"), "2 1 3 4 1");
  EXPECT_TRUE(Keeps(Matmul("2", "3", "n"), steps));
}

TEST(Merge, JoinsAProducerAndItsConsumer) {
  const std::string steps = "i, j = sch.get_loops('B')\nx, y = sch.get_loops('C')\nsch.merge(j, y)";
  EXPECT_TRUE(Keeps(TwoStages("n", "m"), steps));
  EXPECT_EQ(LoopsAround(Scheduled(TwoStages("n", "m"), steps), "B"), "i j");
}

TEST(Merge, RefusesAConsumerThatReadsAhead) {
  const std::string loops = "i, j = sch.get_loops('X')\nx, y = sch.get_loops('Y')\n";
  EXPECT_THAT(Try(Blur("5", "5"), loops + "sch.merge(i, x)"), IsRefused("'X'"));
  EXPECT_THAT(Try(Blur("5", "5"), loops + "sch.merge(i, y)"), IsRefused("equally deep"));
}

TEST(LoopPartition, CutsALoopIntoStretches) {
  const std::string steps = kLoops + "a, b, c = sch.loop_partition(i, [2, 3])";
  const Schedule sch = Scheduled(Matmul("9", "2", "2"), steps);
  EXPECT_EQ(Extents(sch, "C"), "2 2 2");
  EXPECT_EQ(Extents(sch, "C_part2"), "4 2 2");
  EXPECT_TRUE(Keeps(Matmul("n", "2", "2"), steps + "\nsch.split(c, [None, 2])"));
  EXPECT_TRUE(Keeps(Matmul("2", "n", "7"),
                    kLoops + "sch.loop_partition(k, [3])\nsch.loop_partition(j, [1, None, 2])"));
}

TEST(LoopPartition, RefusesToRestartAReduction) {
  EXPECT_THAT(Try(Matmul("2", "2", "n"), kLoops + "sch.loop_partition(k, [3])"),
              IsRefused("restart"));
  EXPECT_THAT(Try(Matmul("2", "2", "2"), kLoops + "sch.loop_partition(i, [3])"),
              IsRefused("more than"));
}

TEST(Specialize, GivesTwoVersionsToScheduleApart) {
  const std::string steps = kLoops + R"(
other, = sch.specialize('root', 'm % 2 == 0 and n > 1')
sch.split(j, [None, 2], disable_predication=True)
x, y, z = sch.get_loops(other)
sch.reorder(z, y))";
  EXPECT_TRUE(Keeps(Matmul("n", "m", "3"), steps, {.sizes = {{"n", 3}, {"m", 4}}}));
  EXPECT_TRUE(Keeps(Matmul("n", "m", "3"), steps, {.sizes = {{"m", 5}}}));
  EXPECT_EQ(Extents(Scheduled(Matmul("n", "m", "3"), steps), "C_else"), "n 3 m");
  EXPECT_THAT(Try(Matmul("n", "2", "2"), "sch.specialize('C', 'q > 1')"), IsRefused("'q'"));
}

TEST(Reshaping, GivesSerialLoopsAsInTvm) {
  const std::string marked = "i, j = sch.get_loops('B')\nsch.parallel(i)\nsch.vectorize(j)\n";
  const std::string plain = "i, j = sch.get_loops('B')\n";
  for (const char* steps : {"sch.fuse(i, j)", "sch.split(i, [None, 2])\nsch.split(j, [3, None])"}) {
    EXPECT_THAT(Scheduled(TwoStages("5", "6"), marked + steps).func(),
                IsScript(ToScript(Scheduled(TwoStages("5", "6"), plain + steps).func())));
  }
  EXPECT_THAT(Try(TwoStages("5", "6"), plain + "sch.bind(i, 'blockIdx.x')\nsch.fuse(i, j)"),
              IsRefused("already bound to blockIdx.x"));
}

}  // namespace
}  // namespace tensorc
