#include "compiler/ir/printer.h"
#include "gtest/gtest.h"
#include "tests/compiler/schedule/programs.h"

namespace tensorc {
namespace {

using ::testing::HasSubstr;

const std::string kTiles = R"(
i, j, k = sch.get_loops('C')
i0, i1 = sch.split(i, [None, 3])
j0, j1 = sch.split(j, [None, 4])
k0, k1 = sch.split(k, [None, 5])
)";

TEST(CacheAccumulator, StartsFromTheInitWhenItSeesTheWholeReduction) {
  const Schedule sch =
      Scheduled(RowSum("2", "4", "7"), "i, k = sch.get_loops('S')\nsch.cache_accumulator('S', k)");
  EXPECT_THAT(ToScript(sch.func()), HasSubstr("S_tile[()] = 7"));
  EXPECT_THAT(ToScript(sch.func()), HasSubstr("S[vi] = S_tile[()]"));
}

TEST(CacheAccumulator, WorksInsideAnOuterReductionLoop) {
  const std::string steps =
      kTiles + "sch.reorder(k0, i0, j0, k1, i1, j1)\nsch.cache_accumulator('C', k1)";
  EXPECT_TRUE(Keeps(Matmul("7", "9", "11"), steps));
  EXPECT_TRUE(Keeps(Matmul("n", "m", "p"), steps));
}

TEST(CacheAccumulator, KeepsPartialResultsApartAndAddsTheInitOnce) {
  EXPECT_TRUE(Keeps(RowSum("n", "m", "7"), R"(
i, k = sch.get_loops('S')
k0, k1 = sch.split(k, [None, 4])
sch.cache_accumulator('S', k0, partial=[k1])
sch.vectorize(k1))"));
}

TEST(CacheAccumulator, OvercomputesWithoutReadingPastTheEnd) {
  const std::string steps =
      kTiles +
      "sch.reorder(i0, j0, k0, k1, i1, j1)\nsch.cache_accumulator('C', k0, overcompute=[i1, j1])";
  EXPECT_TRUE(Keeps(Matmul("7", "9", "11"), steps));
  EXPECT_TRUE(Keeps(Matmul("n", "m", "p"), steps));
}

TEST(CacheAccumulator, RefusesToOvercomputeAMaximum) {
  EXPECT_THAT(Try(Softmax("3", "7"), R"(
i, j = sch.get_loops('max')
j0, j1 = sch.split(j, [None, 4])
sch.cache_accumulator('max', j0, overcompute=[j1]))"),
              IsRefused("would change the result"));
}

TEST(CacheAccumulator, RefusesWhatItCannotReorder) {
  const std::string halving = Function("A: T.Buffer((4,)), S: T.Buffer((1,))", R"(
for k in range(4):
    with T.block("S"):
        vk = T.axis.reduce(4, k)
        S[0] = S[0] * 0.5 + A[vk])");
  EXPECT_THAT(Try(halving, "k, = sch.get_loops('S')\nsch.cache_accumulator('S', k)"),
              IsRefused("cannot accumulate"));
  const std::string late_init = Function("A: T.Buffer((4,)), S: T.Buffer((1,))", R"(
for k in range(4):
    with T.block("S"):
        vk = T.axis.reduce(4, 3 - k)
        with T.init():
            S[0] = 0.0
        S[0] = S[0] + A[vk])");
  EXPECT_THAT(Try(late_init, "k, = sch.get_loops('S')\nsch.cache_accumulator('S', k)"),
              IsRefused("its init may not run"));
}

TEST(Pack, HasADimensionForEachLoopOfTheOperand) {
  const std::string steps = kTiles + "sch.reorder(k0, i0, j0, k1, i1, j1)\nsch.pack('C', 'B', i0)";
  EXPECT_THAT(ToScript(Scheduled(Matmul("7", "9", "11"), steps).func()),
              HasSubstr("B_packed = T.alloc_buffer((3, 5, 4)"));
  EXPECT_TRUE(Keeps(Matmul("7", "9", "11"), steps));
  EXPECT_TRUE(Keeps(Matmul("n", "m", "p"), steps));
}

TEST(Pack, TakesPaddingAlong) {
  EXPECT_TRUE(
      Keeps(Blur("6", "7"),
            "i, j = sch.get_loops('X')\nsch.pack('X', 0, j, occurrence=1)\nsch.pack('X', 0, j)"));
}

TEST(Pack, RefusesAnOperandThatChanges) {
  EXPECT_THAT(Try(TwoStages("4", "4"),
                  "i, j = sch.get_loops('C')\nsch.compute_at('B', i)\nsch.pack('C', 'B', i)"),
              IsRefused("is written within loop"));
}

TEST(Pack, ReadsNothingOutsideItsSource) {
  const std::string guarded =
      Function("A: T.Buffer((4,)), F: T.Buffer((8,)), B: T.Buffer((8,))", R"(
for i in range(8):
    with T.block("B"):
        vi = T.axis.spatial(8, i)
        B[vi] = T.if_then_else(vi < 4 and F[vi] > 0, A[vi], 0.0))");
  EXPECT_TRUE(Keeps(guarded, "i, = sch.get_loops('B')\nsch.pack('B', 'A', i)"));
}

TEST(Pack, RefusesATypeThatLosesValues) {
  EXPECT_THAT(
      Try(RowSum("2", "4"), "i, k = sch.get_loops('S')\nsch.pack('S', 'A', k, dtype='int16')"),
      IsRefused("does not hold every value"));
}

TEST(Precompute, MarksTheResultConstant) {
  EXPECT_THAT(ToScript(Scheduled(TwoStages("2", "3"), "sch.precompute('B')").func()),
              HasSubstr("scope=\"const\""));
  EXPECT_THAT(Try(TwoStages("2", "3"), "sch.precompute('C')"), IsRefused("not a temporary"));
  EXPECT_THAT(Try(TwoStages("n", "3"), "sch.precompute('B')"), IsRefused("depends on a size"));
}

TEST(SpreadPrefetch, AsksForTheNextRowsALittleAtATime) {
  const std::string steps =
      "i, j = sch.get_loops('B')\nj0, j1 = sch.split(j, [None, 16])\nsch.spread_prefetch('B', 'A', "
      "j0, 1, i)";
  EXPECT_THAT(ToScript(Scheduled(TwoStages("4", "64"), steps).func()),
              HasSubstr("T.prefetch(A[0, i * 64 + j_0 * 16 + 64])"));
  EXPECT_TRUE(Keeps(TwoStages("n", "m"), steps));
}

}  // namespace
}  // namespace tensorc
