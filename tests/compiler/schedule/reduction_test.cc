#include "gtest/gtest.h"
#include "tests/compiler/schedule/programs.h"

namespace tensorc {
namespace {

std::string SplitOf(const std::string& block) {
  return "i, k = sch.get_loops('" + block + "')\nk0, k1 = sch.split(k, [None, 4])\n";
}

// Few values, so that there are ties, also with the init.
const Inputs kTies = {.max_size = 15, .min_int = -1, .max_int = 1};

TEST(DecomposeReduction, InitialisesBeforeTheLoop) {
  const Schedule sch =
      Scheduled(RowSum("3", "4"), "i, k = sch.get_loops('S')\nsch.decompose_reduction('S', i)");
  EXPECT_THAT(sch.func(),
              IsScript(Function(R"(A: T.Buffer((3, 4), "int32"), S: T.Buffer((3,), "int32"))", R"(
for i in range(3):
    with T.block("S_init"):
        vi = T.axis.spatial(3, i)
        S[vi] = 0
for i, k in T.grid(3, 4):
    with T.block("S_update"):
        vi, vk = T.axis.remap("SR", [i, k])
        S[vi] = S[vi] + A[vi, vk])")));
}

TEST(DecomposeReduction, KeepsOnlySpatialGuards) {
  EXPECT_TRUE(Keeps(RowSum("n", "m", "7"), SplitOf("S") + R"(
i0, i1 = sch.split(i, [None, 3])
sch.reorder(k0, i1)
sch.decompose_reduction('S', k0))"));
}

TEST(DecomposeReduction, RefusesALoopInsideTheReduction) {
  EXPECT_THAT(Try(RowSum("3", "8"), SplitOf("S") + "sch.decompose_reduction('S', k1)"),
              IsRefused("'k_0' is further out"));
  EXPECT_THAT(
      Try(TwoStages("2", "2"), "i, j = sch.get_loops('B')\nsch.decompose_reduction('B', i)"),
      IsRefused("no init"));
}

TEST(DecomposeReduction, RefusesAnInitThatRunsLateOrAgain) {
  const auto program = [](const std::string& loops, const std::string& binding) {
    return Function("A: T.Buffer((4,)), S: T.Buffer((1,))", "for " + loops + R"(:
    with T.block("S"):
        vk = T.axis.reduce(4, )" + binding + R"()
        with T.init():
            S[0] = 0.0
        S[0] += A[vk])");
  };
  const std::string steps = "top, = sch.get_child_loops('root')\nsch.decompose_reduction('S', top)";
  EXPECT_THAT(Try(program("k in range(4)", "3 - k"), steps), IsRefused("first iteration"));
  EXPECT_THAT(Try(program("t, k in T.grid(2, 4)", "k"), steps), IsRefused("'S'"));
}

TEST(Rfactor, TakesATailAndAnInitThatIsNotTheIdentity) {
  for (const char* step :
       {"sch.rfactor(k1, 0)\nsch.vectorize(k1)", "sch.rfactor(k0, -1)\nsch.parallel(k0)"}) {
    EXPECT_TRUE(Keeps(RowSum("n", "m", "7"), SplitOf("S") + step));
    EXPECT_TRUE(Keeps(RowSum("2", "3", "7"), SplitOf("S") + step));
    EXPECT_TRUE(Keeps(RowSum("2", "0", "7"), SplitOf("S") + step));
  }
}

TEST(Rfactor, LeavesLoopsThatCanBeScheduledFurther) {
  EXPECT_TRUE(Keeps(RowSum("n", "m", "7"), SplitOf("S") + R"(
rf = sch.rfactor(k1, 0)
sch.reorder(k1, i, k0)
sch.parallel(k1)
a, b = sch.split(k0, [None, 2])
sch.rfactor(b, 0))"));
}

TEST(Rfactor, PartialsFollowTheirCombinationIntoALoop) {
  const std::string steps =
      SplitOf("S") + "rf = sch.rfactor(k1, -1)\nsch.reverse_compute_at('S', i)";
  EXPECT_TRUE(Keeps(RowSum("n", "m"), steps));
  EXPECT_EQ(LoopsAround(Scheduled(RowSum("n", "m"), steps), "S_rf"), "i");
}

TEST(Rfactor, TakesAnUpdateWithNoInit) {
  EXPECT_TRUE(Keeps(RowSum("n", "m", "7"),
                    SplitOf("S") + "sch.decompose_reduction('S', i)\nsch.rfactor(k1, 0)"));
}

TEST(Rfactor, TakesSeveralSums) {
  EXPECT_TRUE(Keeps(Function(R"(A: T.Buffer((3, "n")), S: T.Buffer((3,)), Q: T.Buffer((3,)))", R"(
for i, k in T.grid(3, n):
    with T.block("S"):
        vi, vk = T.axis.remap("SR", [i, k])
        with T.init():
            S[vi] = 1.0
            Q[vi] = 0.0
        s: T.float32 = S[vi] + A[vi, vk]
        q: T.float32 = Q[vi] + A[vi, vk] * A[vi, vk]
        S[vi] = s
        Q[vi] = q)"),
                    SplitOf("S") + "sch.rfactor(k1, 1)"));
}

TEST(Rfactor, KeepsTheWinnerOfATie) {
  for (const char* keep : {"best[vi] >= A[vi, vk]", "best[vi] > A[vi, vk]",
                           "best[vi] > A[vi, vk] or (best[vi] == A[vi, vk] and at[vi] < vk)"}) {
    for (const char* step : {"sch.rfactor(k0, 0)", "sch.rfactor(k1, 1)"}) {
      EXPECT_TRUE(Keeps(Argmax("n", keep), SplitOf("arg") + step, kTies)) << keep << step;
    }
  }
}

TEST(Rfactor, RefusesWhatMayNotBeReordered) {
  EXPECT_THAT(Try(Function("A: T.Buffer((2, 8)), S: T.Buffer((2,))", R"(
for i, k in T.grid(2, 8):
    with T.block("S"):
        vi, vk = T.axis.remap("SR", [i, k])
        with T.init():
            S[vi] = 0.0
        S[vi] = S[vi] * 0.5 + A[vi, vk])"),
                  SplitOf("S") + "sch.rfactor(k1, 0)"),
              IsRefused("cannot rfactor loop 'k_1'"));
  EXPECT_THAT(Try(RowSum("2", "8"), SplitOf("S") + "sch.rfactor(i, 0)"),
              IsRefused("no block reduces"));
  EXPECT_THAT(Try(RowSum("2", "8"), SplitOf("S") + "sch.rfactor(k1, 2)"),
              IsRefused("from -2 to 1"));
}

TEST(DecomposeReduction, TakesItsTemporaryOutOfTheLoop) {
  const std::string steps = R"(
i, j = sch.get_loops('norm')
sch.compute_at('sum', i)
sch.decompose_reduction('sum', i))";
  EXPECT_TRUE(Keeps(Softmax("n", "m"), steps));
  EXPECT_EQ(LoopsAround(Scheduled(Softmax("n", "m"), steps), "S"), "");
  EXPECT_THAT(Try(Softmax("3", "3"), R"(
i, j = sch.get_loops('norm')
sch.compute_at('sum', j)
sch.decompose_reduction('sum', i))"),
              IsRefused("they overlap"));
}

TEST(DecomposeReduction, RefusesToPassAnEarlierUse) {
  EXPECT_THAT(Try(Function("A: T.Buffer((3, 4)), S: T.Buffer((3,)), Old: T.Buffer((3,))", R"(
for i in range(3):
    Old[i] = S[i]
    for k in range(4):
        with T.block("S"):
            vi, vk = T.axis.remap("SR", [i, k])
            with T.init():
                S[vi] = 0.0
            S[vi] += A[vi, vk])"),
                  "i, k = sch.get_loops('S')\nsch.decompose_reduction('S', i)"),
              IsRefused("uses 'S' before the init"));
}

TEST(Rfactor, PutsTheFactoredAxisFirstAsTvmDoes) {
  const Schedule sch = Scheduled(RowSum("5", "12"), R"(
i, k = sch.get_loops('S')
k0, k1 = sch.split(k, [3, 4])
partial = sch.rfactor(k1, -1)
row, _ = sch.get_loops('S')
sch.compute_at(partial, row, True))");
  EXPECT_EQ(Extents(sch, "S_rf"), "5 4 1 3");
}

TEST(Reorder, MovesTheLoopsOfTwoSumsUnlessOneReadsTheOther) {
  const auto program = [](const std::string& second_term) {
    return Function(
        R"(A: T.Buffer((3, 4), "int32"), S: T.Buffer((), "int32"), Q: T.Buffer((), "int32"))", R"(
for i, j in T.grid(3, 4):
    with T.block("S"):
        vi, vj = T.axis.remap("RR", [i, j])
        s: T.int32 = S[()] + A[vi, vj]
        q: T.int32 = Q[()] + )" + second_term + R"(
        S[()] = s
        Q[()] = q)");
  };
  const char* steps = "i, j = sch.get_loops('S')\nsch.reorder(j, i)";
  EXPECT_TRUE(Keeps(program("A[vi, vj] * vj"), steps));
  for (const char* term : {"S[()]", "s"}) EXPECT_THAT(Try(program(term), steps), IsRefused("'S'"));
}

TEST(CacheAccumulator, RefusesToWriteBackFromIterationsThatAGuardKeptApart) {
  EXPECT_THAT(Try(RowSum("5", "3"), R"(
i, k = sch.get_loops('S')
sch.decompose_reduction('S', i)
k0, k1 = sch.split(k, [2, 4])
sch.parallel(k0)
sch.cache_accumulator('S_update', k1))"),
              IsRefused("no longer be independent"));
}

TEST(EmptyReduction, KeepsAnInitThatIsInsideAnotherBlock) {
  const std::string nested = R"(
i, j, k = sch.get_loops('C')
sch.reorder(i, k, j)
outer = sch.blockize(j)
)";
  for (const char* depth : {"0", "p"}) {
    EXPECT_TRUE(Keeps(Matmul("3", "m", depth), nested + "sch.cache_accumulator('C', j)"));
    EXPECT_THAT(
        Try(Matmul("3", "m", depth),
            nested +
                "sch.transform_block_layout(outer, lambda i, k: (i, (k + 1) // 2, (k + 1) % 2))"),
        IsRefused("may be empty"));
  }
}

std::string OffsetProducts(const std::string& a, const std::string& b, const std::string& depth) {
  return Function("A: T.Buffer((3, " + depth + "), '" + a + "'), B: T.Buffer((" + depth +
                      ", n), '" + b + "'), Z: T.Buffer((n,), '" + b +
                      "'), C: T.Buffer((3, n), 'int32')",
                  "for i, j, k in T.grid(3, n, " + depth + R"():
    with T.block("C"):
        vi, vj, vk = T.axis.remap("SSR", [i, j, k])
        with T.init():
            C[vi, vj] = 7
        C[vi, vj] += (T.int32(A[vi, vk]) - 120) * (T.int32(B[vk, vj]) - T.int32(Z[vj])))");
}

TEST(SeparateOffsets, IsExactForAllSigns) {
  const Inputs bytes = {.min_int = -128, .max_int = 255};
  for (const char* a : {"int8", "uint8"}) {
    for (const char* b : {"int8", "uint8", "int16"}) {
      for (const std::string signs : {"", "same", "opposite"}) {
        EXPECT_TRUE(
            Keeps(OffsetProducts(a, b, "5"), "sch.separate_offsets('C', '" + signs + "')", bytes));
      }
    }
  }
}

TEST(SeparateOffsets, RefusesWhatItCannotKeep) {
  EXPECT_THAT(Try(OffsetProducts("int8", "int32", "5"), "sch.separate_offsets('C')"),
              IsRefused("not a narrow integer"));
  EXPECT_THAT(Try(OffsetProducts("int8", "int8", "m"), "sch.separate_offsets('C')"),
              IsRefused("may be empty"));
}

TEST(CacheRead, StoresIntegersWider) {
  const std::string script = OffsetProducts("uint8", "int8", "5");
  EXPECT_TRUE(Keeps(script, "sch.cache_read('C', 'A', 'global', dtype='int16')", {.max_int = 255}));
  EXPECT_THAT(Try(script, "sch.cache_read('C', 'B', 'global', dtype='uint16')"),
              IsRefused("does not hold every value"));
}

}  // namespace
}  // namespace tensorc
