#include <utility>
#include "compiler/ir/printer.h"

#include "gtest/gtest.h"
#include "tests/compiler/schedule/programs.h"

namespace tensorc {
namespace {

using testing::HasSubstr;

const std::string kTiled = R"(
i, j, k = sch.get_loops('C')
i0, i1 = sch.split(i, [None, 4])
j0, j1 = sch.split(j, [None, 3])
k0, k1 = sch.split(k, [None, 2])
sch.reorder(i0, j0, k0, k1, i1, j1)
)";

TEST(CacheWrite, WritesNothingPastTheEndAfterAnUnevenSplit) {
  const std::string steps = kTiled + R"(
back = sch.cache_write('C', 0, 'local')
sch.reverse_compute_at(back, j0)
sch.decompose_reduction('C', k0)
sch.parallel(i0)
sch.vectorize(j1))";
  EXPECT_TRUE(Keeps(Matmul("n", "m", "p"), steps));
  EXPECT_TRUE(Keeps(Matmul("7", "5", "3"), steps));
  const Schedule sch = Scheduled(Matmul("7", "5", "3"), steps);
  EXPECT_EQ(Extents(sch, "C_local"), "2 2 4 3");
  EXPECT_EQ(LoopsAround(sch, "C_local"), "i_0 j_0");
}

TEST(CacheWrite, MayBeMovedAfterTheInitIsSplitOff) {
  const std::string steps = kTiled + R"(
back = sch.cache_write('C', 'C', 'local')
sch.decompose_reduction('C', k0)
sch.reverse_compute_at(back, j0))";
  EXPECT_TRUE(Keeps(Matmul("n", "m", "p"), steps));
  EXPECT_EQ(LoopsAround(Scheduled(Matmul("n", "m", "p"), steps), "C_local"), "i_0 j_0");
}

TEST(CacheWrite, KeepsAnAccumulatorOutsideAnOuterReductionLoop) {
  const std::string matmul = Matmul("8", "6", "5");
  const std::string cached = kTiled + "back = sch.cache_write('C', 0, 'local')\n";
  for (const auto& [move, around] :
       {std::pair("sch.reverse_compute_at(back, k0)", "i_0 j_0"),
        std::pair("sch.reorder(k0, i0)\nsch.reverse_compute_at(back, j0)", "")}) {
    EXPECT_TRUE(Keeps(matmul, cached + move));
    EXPECT_EQ(LoopsAround(Scheduled(matmul, cached + move), "C_local"), around);
    EXPECT_THAT(Try(Matmul("8", "6", "p"), cached + move), IsRefused("which may have none"));
  }
  EXPECT_THAT(
      Try(matmul,
          kTiled + "sch.decompose_reduction('C', i0)\nsch.cache_write('C_update', 0, 'local')"),
      IsRefused("reads what 'C' held before"));
}

TEST(CacheWrite, StaysInsideTheLoopThatABlockWasMovedTo) {
  const std::string steps = R"(
i, j = sch.get_loops('Y')
i0, i1 = sch.split(i, [None, 4])
sch.compute_at('X', i0)
sch.cache_write('X', 0, 'local'))";
  EXPECT_TRUE(Keeps(Blur("n", "m"), steps));
  EXPECT_EQ(LoopsAround(Scheduled(Blur("n", "m"), steps), "X_local"), "i_0");
}

TEST(CacheWrite, FeedsTheConsumersThatAreNamed) {
  const std::string steps = "sch.cache_write('exp', 0, 'global', consumer_blocks=['sum'])";
  EXPECT_TRUE(Keeps(Softmax("n", "m"), steps));
  EXPECT_THAT(ToScript(Scheduled(Softmax("n", "m"), steps).func()),
              HasSubstr("+ E_global[vi, vj]"));
}

TEST(CacheWrite, RefusesWritesThatDependOnData) {
  const auto program = [](const std::string& statement) {
    return Function(
        R"(A: T.Buffer((4,), "int32"), B: T.Buffer((4,)))",
        "for i in range(4):\n    with T.block('B'):\n        v = T.axis.spatial(4, i)\n        " +
            statement);
  };
  for (const char* statement : {"B[A[v]] = 1.0", "if A[v] > 0: B[v] = 1.0"}) {
    EXPECT_THAT(Try(program(statement), "sch.cache_write('B', 0, 'local')"),
                IsRefused("depends on data"));
  }
}

TEST(CacheRead, CopiesATileOfAnOperand) {
  const std::string steps =
      kTiled + "copy = sch.cache_read('C', 1, 'local')\nsch.compute_at(copy, k0)";
  EXPECT_TRUE(Keeps(Matmul("n", "m", "p"), steps));
  EXPECT_EQ(Extents(Scheduled(Matmul("8", "7", "5"), steps), "B_local"), "2 3 3 2 3");
}

TEST(CacheRead, CopiesOnlyWhatExists) {
  EXPECT_TRUE(
      Keeps(Blur("n", "m"), "sch.cache_read('X', 0, 'local')\nsch.cache_read('Y', 'X', 'shared')"));
}

TEST(CacheRead, ServesAllConsumersUnlessTold) {
  const std::string softmax = Softmax("n", "m");
  const auto consumers = [&](const std::string& steps) {
    EXPECT_TRUE(Keeps(softmax, steps));
    const Schedule sch = Scheduled(softmax, steps);
    return OrDie(sch.GetConsumers(OrDie(sch.GetBlock("E_local")))).size();
  };
  EXPECT_EQ(consumers("sch.cache_read('sum', 0, 'local')"), 2);
  EXPECT_EQ(consumers("sch.cache_read('sum', 0, 'local', ['norm'])"), 1);
}

TEST(CacheRead, RefusesABoxThatOtherIterationsWrite) {
  EXPECT_THAT(Try(Function("X: T.Buffer((8,)), Y: T.Buffer((4, 2))", R"(
for i in T.parallel(4):
    for j in range(2):
        X[j * 4 + i] = 1.0
    for j in range(2):
        with T.block("Y"):
            vi, vj = T.axis.remap("SS", [i, j])
            Y[vi, vj] = X[vj * 4 + vi])"),
                  "sch.cache_read('Y', 0, 'local')"),
              IsRefused("no longer be independent"));
}

TEST(CacheRead, NamesWhatIsWrong) {
  const std::string matmul = Matmul("2", "2", "2");
  EXPECT_THAT(Try(matmul, "sch.cache_read('C', 2, 'local')"), IsRefused("it reads 'A', 'B'"));
  EXPECT_THAT(Try(matmul, "sch.cache_read('C', 0, 'texture')"), IsRefused("no scope 'texture'"));
}

TEST(Storage, SetsScopeAndAlignmentOfTemporariesOnly) {
  const std::string steps = "sch.set_scope('B', 0, 'shared')\nsch.storage_align('B', 0, -2, 32, 8)";
  EXPECT_TRUE(Keeps(TwoStages("n", "m"), steps));
  EXPECT_THAT(ToScript(Scheduled(TwoStages("3", "3"), steps).func()),
              testing::AllOf(HasSubstr("scope=\"shared\""), HasSubstr("(0, 32, 8)")));
  EXPECT_THAT(Try(TwoStages("3", "3"), "sch.set_scope('C', 0, 'local')"),
              IsRefused("is a parameter"));
  EXPECT_THAT(Try(TwoStages("3", "3"), "sch.storage_align('B', 0, 2, 4, 0)"),
              IsRefused("no axis 2"));
}

TEST(Prefetch, AsksForEachLineOfALaterIteration) {
  const std::string steps =
      "i, j, k = sch.get_loops('C')\nsch.reorder(k, j)\nsch.prefetch('C', 'B', k, 2)";
  EXPECT_TRUE(Keeps(Matmul("n", "m", "p"), steps));
  EXPECT_THAT(ToScript(Scheduled(Matmul("2", "40", "5"), steps).func()),
              testing::AllOf(HasSubstr("for line0 in range(3)"),
                             HasSubstr("T.prefetch(B[k + 2, line0 * 16])")));
  EXPECT_THAT(
      ToScript(Scheduled(Matmul("4", "4", "4"),
                         "i, j, k = sch.get_loops('C')\nsch.prefetch('C', 0, k, from_loop=i)")
                   .func()),
      HasSubstr("T.prefetch(A[i + 1, k])"));
}

TEST(DoubleBuffer, FillsOneHalfWhileTheOtherIsRead) {
  const std::string cached = kTiled + "copy = sch.cache_read('C', 0, 'local')\n";
  const std::string steps = cached + "sch.compute_at(copy, k0)\nsch.double_buffer(copy)";
  EXPECT_TRUE(Keeps(Matmul("n", "m", "p"), steps));
  const Schedule sch = Scheduled(Matmul("8", "6", "7"), steps);
  EXPECT_EQ(LoopsAround(sch, "A_local"), "i_0 j_0");
  EXPECT_THAT(ToScript(sch.func()), HasSubstr("T.alloc_buffer((2, 4, 2)"));
  EXPECT_THAT(Try(Matmul("8", "6", "7"), cached + "sch.double_buffer(copy)"),
              IsRefused("use compute_at first"));
}

TEST(CacheWrite, ServesABlockWhoseInitIsFurtherIn) {
  const std::string blockized = "i, j, k = sch.get_loops('C')\nouter = sch.blockize(j)\n";
  EXPECT_TRUE(Keeps(Matmul("5", "6", "7"), blockized + "sch.cache_write(outer, 0, 'local')"));
  const Schedule sch =
      Scheduled(Matmul("5", "6", "7"), blockized + "sch.cache_read(outer, 0, 'local')");
  EXPECT_EQ(LoopsAround(sch, "A_local"), "");
}

TEST(CacheInplace, UpdatesATileThroughATemporary) {
  const std::string tiled = R"(
i, j, k = sch.get_loops('C')
i0, i1 = sch.split(i, [None, 4])
sch.decompose_reduction('C', i1)
)";
  const std::string steps = tiled + "sch.cache_inplace('C_update', 'C', 'local')\nsch.parallel(i0)";
  EXPECT_TRUE(Keeps(Matmul("n", "m", "p"), steps));
  EXPECT_EQ(LoopsAround(Scheduled(Matmul("n", "m", "p"), steps), "C_local"), "i_0");
  EXPECT_THAT(Try(Matmul("3", "3", "3"), tiled + "sch.cache_write('C_update', 0, 'local')"),
              IsRefused("use cache_inplace"));
  EXPECT_THAT(Try(Matmul("3", "3", "3"), "sch.cache_inplace('C', 'A', 'local')"),
              IsRefused("use cache_read"));
}

TEST(CacheRead, CopiesNoMoreThanTheBufferWhereAnIndexIsData) {
  const std::string program =
      Function(R"(I: T.Buffer((4,), "int32"), X: T.Buffer(("n",)), Y: T.Buffer((4,)))", R"(
for i in range(4):
    with T.block("Y"):
        v = T.axis.spatial(4, i)
        Y[v] = X[I[v]])");
  const Schedule sch = Scheduled(program, R"(
sch.cache_read('Y', 'X', 'global')
sch.transform_layout('Y', 'X_global', lambda i: (i % 4, i // 4), 0.0)
sch.cache_read('Y', 'X_global', 'local'))");
  EXPECT_EQ(Extents(sch, "X_global_local"), "4 (n + 3) // 4");
}

}  // namespace
}  // namespace tensorc
