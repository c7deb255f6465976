#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"
#include "tests/compiler/schedule/programs.h"

namespace tensorc {
namespace {

// Tiles a block's first two loops by 4 and 3, as i0, j0, i1, j1.
std::string Tile(const std::string& block, const std::string& more_loops = "") {
  return "i, j" + more_loops + " = sch.get_loops('" + block + R"(')
i0, i1 = sch.split(i, [None, 4])
j0, j1 = sch.split(j, [None, 3])
sch.reorder(i0, j0, i1, j1)
)";
}

TEST(ComputeAt, ComputesATileWhereItIsUsed) {
  const Schedule sch = Scheduled(TwoStages("10", "2"), R"(
i, j = sch.get_loops('C')
i0, i1 = sch.split(i, [None, 4])
sch.compute_at('B', i0))");
  EXPECT_THAT(sch.func(), IsScript(Function("A: T.Buffer((10, 2)), C: T.Buffer((10, 2))", R"(
for i_0 in range(3):
    B = T.alloc_buffer((10, 2))
    for ax0, ax1 in T.grid(4, 2):
        with T.block("B"):
            vi = T.axis.spatial(10, i_0 * 4 + ax0)
            vj = T.axis.spatial(2, ax1)
            T.where(i_0 * 4 + ax0 < 10)
            B[vi, vj] = A[vi, vj] * 2.0
    for i_1, j in T.grid(4, 2):
        with T.block("C"):
            vi = T.axis.spatial(10, i_0 * 4 + i_1)
            vj = T.axis.spatial(2, j)
            T.where(i_0 * 4 + i_1 < 10)
            C[vi, vj] = B[vi, vj] + 1.0)")));
}

TEST(ComputeAt, GivesLiteralTilesUnderFusedSymbolicLoops) {
  const std::string steps = Tile("C") + R"(
f = sch.fuse(i0, j0)
sch.compute_at('B', f)
_, x, y = sch.get_loops('B')
sch.vectorize(y)
sch.parallel(f))";
  EXPECT_TRUE(Keeps(TwoStages("n", "m"), steps));
  EXPECT_THAT(Extents(Scheduled(TwoStages("n", "m"), steps), "B"), testing::EndsWith(" 4 3"));
}

TEST(ComputeAt, GuardsAHaloThatStartsBelowZero) {
  const std::string steps = Tile("Y") + "sch.compute_at('X', j0)\nsch.parallel(i0)";
  EXPECT_TRUE(Keeps(Blur("n", "m"), steps));
  EXPECT_TRUE(Keeps(Blur("9", "7"), steps));
  EXPECT_EQ(Extents(Scheduled(Blur("9", "7"), steps), "X"), "3 3 6 3");
}

TEST(ComputeAt, MovesABlockFurtherIn) {
  const std::string steps = Tile("Y") + "sch.compute_at('X', i0)\nsch.compute_at('X', i1)";
  EXPECT_TRUE(Keeps(Blur("n", "m"), steps));
  EXPECT_EQ(LoopsAround(Scheduled(Blur("n", "m"), steps), "X"), "i_0 j_0 i_1");
}

TEST(ComputeAt, TakesTilesOfSymbolicSizeAndPartsOfFusedLoops) {
  const std::string loops = "i, j = sch.get_loops('Y')\n";
  EXPECT_TRUE(
      Keeps(Blur("n", "m"), loops + "a, b = sch.split(i, [3, None])\nsch.compute_at('X', a)"));
  const std::string fused = loops + "f = sch.fuse(i, j)\na, b = sch.split(f, [None, 5])\n";
  EXPECT_TRUE(Keeps(Blur("n", "m"), fused + "sch.compute_at('X', a)"));
  EXPECT_TRUE(Keeps(Blur("6", "7"), fused + "sch.compute_at('X', b)"));
}

TEST(ComputeAt, ServesSeveralConsumers) {
  const std::string steps = R"(
i, j = sch.get_loops('norm')
i0, i1 = sch.split(i, [None, 2])
sch.compute_at('sum', i0)
sch.compute_at('exp', i0)
sch.compute_at('max', i0)
_, row, k = sch.get_loops('sum')
k0, k1 = sch.split(k, [None, 4])
sch.parallel(i0)
rf = sch.rfactor(k1, -1)
sch.decompose_reduction(rf, k0)
sch.vectorize(k1))";
  EXPECT_TRUE(Keeps(Softmax("n", "m"), steps));
  const Schedule sch = Scheduled(Softmax("n", "m"), steps);
  for (const char* name : {"M", "E", "S", "S_rf"}) EXPECT_EQ(LoopsAround(sch, name), "i_0") << name;
}

TEST(ComputeAt, KeepsUnitLoopsOnlyIfAsked) {
  const std::string loops = "i, j = sch.get_loops('C')\n";
  EXPECT_EQ(Extents(Scheduled(TwoStages("5", "6"), loops + "sch.compute_at('B', i)"), "B"), "5 6");
  EXPECT_EQ(Extents(Scheduled(TwoStages("5", "6"), loops + "sch.compute_at('B', i, True)"), "B"),
            "5 1 6");
}

TEST(ComputeAt, RegeneratesATiledProducer) {
  EXPECT_TRUE(Keeps(Softmax("n", "m"),
                    Tile("sum") + "x, y = sch.get_loops('norm')\nsch.compute_at('sum', x)"));
}

TEST(ComputeAt, RefusesWhatOthersNeed) {
  const std::string loops = "i, j = sch.get_loops('norm')\nx, y = sch.get_loops('exp')\n";
  EXPECT_THAT(Try(Softmax("3", "3"), loops + "sch.compute_at('exp', i)"),
              IsRefused("also read outside"));
  EXPECT_THAT(Try(Softmax("3", "3"), loops + "sch.compute_at('norm', x)"),
              IsRefused("output of the function"));
  EXPECT_THAT(Try(Softmax("3", "3"), loops + "sch.compute_at('exp', x)"),
              IsRefused("already inside"));
  EXPECT_THAT(Try(Softmax("3", "3"), loops + "sch.compute_at('sum', i, index=1)"),
              IsRefused("index 1"));
}

TEST(ComputeAt, RefusesToPassAWriteOfItsInput) {
  EXPECT_THAT(Try(Function("A: T.Buffer((4,))", R"(
B = T.alloc_buffer((4,))
for i in range(4):
    with T.block("B"):
        v = T.axis.spatial(4, i)
        B[v] = A[v]
for i in range(4):
    with T.block("A"):
        v = T.axis.spatial(4, i)
        A[v] = B[3 - v])"),
                  "i, = sch.get_loops('A')\nsch.compute_at('B', i)"),
              IsRefused("its input 'A' is written"));
}

TEST(ReverseComputeAt, FollowsATiledProducerOfSymbolicLength) {
  const std::string steps =
      Tile("B") + "f = sch.fuse(i0, j0)\nsch.parallel(f)\nsch.reverse_compute_at('C', f)";
  EXPECT_TRUE(Keeps(TwoStages("n", "m"), steps));
  const Schedule sch = Scheduled(TwoStages("n", "m"), steps);
  EXPECT_THAT(Extents(sch, "C"), testing::EndsWith(" 4 3"));
  EXPECT_EQ(LoopsAround(sch, "B"), "i_0_j_0_fused");
}

TEST(ReverseComputeAt, FollowsNestedUnevenTiles) {
  for (const char* loop : {"a", "b", "c"}) {
    EXPECT_TRUE(Keeps(TwoStages("23", "m"), absl::StrCat(R"(
i, j = sch.get_loops('B')
a, rest = sch.split(i, [None, 10])
b, c = sch.split(rest, [None, 4])
sch.reverse_compute_at('C', )",
                                                         loop, ")")))
        << loop;
  }
}

TEST(ReverseComputeAt, MovesOnInwardWithItsTemporary) {
  const std::string steps =
      Tile("B") + "sch.reverse_compute_at('C', i0)\nsch.reverse_compute_at('C', j0)";
  EXPECT_TRUE(Keeps(TwoStages("n", "m"), steps));
  EXPECT_EQ(LoopsAround(Scheduled(TwoStages("n", "m"), steps), "B"), "i_0 j_0");
}

TEST(ReverseComputeAt, BuildsARowPipeline) {
  const std::string steps = R"(
i, j = sch.get_loops('max')
sch.reverse_compute_at('exp', i)
sch.reverse_compute_at('sum', i)
sch.reverse_compute_at('norm', i)
sch.parallel(i))";
  EXPECT_TRUE(Keeps(Softmax("n", "m"), steps));
  const Schedule sch = Scheduled(Softmax("n", "m"), steps);
  for (const char* name : {"M", "E", "S"}) EXPECT_EQ(LoopsAround(sch, name), "i") << name;
}

TEST(ReverseComputeAt, TilesAReductionThatIsNeverEmpty) {
  const std::string steps = Tile("exp") + "sch.reverse_compute_at('sum', j0)";
  EXPECT_TRUE(Keeps(Softmax("5", "7"), steps));
  EXPECT_TRUE(Keeps(Softmax("n", "7"), steps));
  EXPECT_THAT(Try(Softmax("5", "m"), steps), IsRefused("may be empty"));
  EXPECT_THAT(
      Try(Softmax("5", "7"), Tile("exp") + "sch.parallel(j0)\nsch.reverse_compute_at('sum', j0)"),
      IsRefused("no longer be independent"));
}

TEST(ReverseComputeAt, WaitsForTheLastIterationOfAReductionLoop) {
  const std::string steps = R"(
i, j = sch.get_loops('max')
j0, j1 = sch.split(j, [None, 3])
sch.reorder(j0, i, j1)
sch.reverse_compute_at('exp', j1))";
  EXPECT_TRUE(Keeps(Softmax("n", "7"), steps));
  EXPECT_EQ(LoopsAround(Scheduled(Softmax("n", "7"), steps), "M"), "");
  EXPECT_THAT(Try(Softmax("3", "m"), steps), IsRefused("which may have none"));
}

TEST(ReverseComputeAt, RefusesToPassAnotherProducer) {
  EXPECT_THAT(
      Try(Softmax("3", "4"), "i, j = sch.get_loops('exp')\nsch.reverse_compute_at('norm', i)"),
      IsRefused("its input 'S' is written"));
}

TEST(ReverseComputeAt, RefusesAConsumerThatTheTilesDoNotCover) {
  EXPECT_THAT(Try(Blur("8", "6"), Tile("X") + "sch.reverse_compute_at('Y', i0)"),
              IsRefused("cover"));
}

// Y is a stencil of X, and Z adds one to Y.
std::string BlurThenAdd() {
  return absl::StrReplaceAll(Blur("n", "m"),
                             {{"Y: T.Buffer", "Z: T.Buffer"},
                              {"X = T.alloc", "Y = T.alloc_buffer((n, m))\n    X = T.alloc"}}) +
         R"(
    for i, j in T.grid(n, m):
        with T.block("Z"):
            vi, vj = T.axis.remap("SS", [i, j])
            Z[vi, vj] = Y[vi, vj] + 1.0
)";
}

TEST(LeavingANest, ABlockLeavesItsProducerBehind) {
  for (const char* loop : {"i0", "j0"}) {
    const std::string nested =
        absl::StrCat(Tile("Y"), "sch.compute_at('X', ", loop, ")\nz, _ = sch.get_loops('Z')\n");
    for (const char* step : {"sch.compute_at('Y', z)", "sch.compute_inline('Y')"}) {
      EXPECT_TRUE(Keeps(BlurThenAdd(), nested + step)) << loop << step;
      EXPECT_EQ(LoopsAround(Scheduled(BlurThenAdd(), nested + step), "X"), "");
      EXPECT_THAT(Try(BlurThenAdd(), nested + "sch.parallel(i0)\n" + step),
                  IsRefused("no longer be independent"));
    }
  }
}

TEST(LeavingANest, ABlockLeavesItsConsumerBehind) {
  const std::string nested =
      "i, j = sch.get_loops('B')\ncopy = sch.cache_write('B', 0, 'global')\n" +
      std::string("x, y = sch.get_loops('C')\nsch.compute_at(copy, x)\n");
  EXPECT_TRUE(Keeps(TwoStages("n", "m"), nested + "sch.reverse_compute_at(copy, j)"));
  EXPECT_TRUE(Keeps(TwoStages("n", "m"), nested + "sch.reverse_compute_inline(copy)"));
}

TEST(LeavingANest, RefusesAnInputThatEachIterationChanges) {
  const std::string program = Function("A: T.Buffer((4,)), D: T.Buffer((4,))", R"(
C = T.alloc_buffer((4,))
for i in range(4):
    B = T.alloc_buffer((1,))
    with T.block("B"):
        B[0] = A[i]
    with T.block("C"):
        v = T.axis.spatial(4, i)
        C[v] = B[0]
for i in range(4):
    with T.block("D"):
        v = T.axis.spatial(4, i)
        D[v] = C[v])");
  for (const char* step :
       {"sch.compute_inline('C')", "i, = sch.get_loops('D')\nsch.compute_at('C', i)"}) {
    EXPECT_THAT(Try(program, step), IsRefused("its input 'B' is written")) << step;
  }
}

TEST(Inline, UndoesALayout) {
  for (const char* map : {"(i, j // 4, j % 4)", "(j * 6 + i,)", "(5 - i, (i + j) % 8)"}) {
    const std::string layout =
        absl::StrCat("sch.transform_layout('B', ('write', 0), lambda i, j: ", map, ")\n");
    EXPECT_TRUE(Keeps(TwoStages("6", "8"), layout + "sch.compute_inline('B')")) << map;
    EXPECT_TRUE(Keeps(TwoStages("6", "8"), layout + "sch.reverse_compute_inline('C')")) << map;
  }
}

TEST(ComputeInline, RemovesTheTemporary) {
  EXPECT_THAT(Scheduled(TwoStages("2", "3"), "sch.compute_inline('B')").func(),
              IsScript(Function("A: T.Buffer((2, 3)), C: T.Buffer((2, 3))", R"(
for i, j in T.grid(2, 3):
    with T.block("C"):
        vi, vj = T.axis.remap("SS", [i, j])
        C[vi, vj] = A[vi, vj] * 2.0 + 1.0)")));
  EXPECT_TRUE(Keeps(Blur("n", "m"), "sch.compute_inline('X')"));
  EXPECT_TRUE(Keeps(Softmax("n", "m"), "sch.compute_inline('exp')"));
  EXPECT_TRUE(
      Keeps(Blur("n", "m"), Tile("Y") + "sch.compute_at('X', j0)\nsch.compute_inline('X')"));
}

TEST(ComputeInline, RefusesAnOutputAndAReduction) {
  EXPECT_THAT(Try(Function("A: T.Buffer((4,)), B: T.Buffer((4,)), C: T.Buffer((4,))", R"(
for i in range(4):
    with T.block("B"):
        v = T.axis.spatial(4, i)
        B[v] = A[v] * 2.0
for i in range(4):
    C[i] = B[i])"),
                  "sch.compute_inline('B')"),
              IsRefused("'B' is an output of the function"));
  EXPECT_THAT(Try(Softmax("2", "2"), "sch.compute_inline('sum')"), IsRefused("is a reduction"));
}

TEST(ComputeInline, RefusesToComputeWhatWasNeverStored) {
  EXPECT_THAT(Try(Function("A: T.Buffer((2,)), C: T.Buffer((4,))", R"(
B = T.alloc_buffer((4,))
for i in range(2):
    with T.block("B"):
        v = T.axis.spatial(4, i)
        B[v] = A[v]
for i in range(4):
    C[i] = B[i])"),
                  "sch.compute_inline('B')"),
              IsRefused("may not have been written"));
}

TEST(ReverseComputeInline, KeepsTheProducersLoops) {
  const std::string steps = Tile("B") + "sch.reverse_compute_inline('C')";
  EXPECT_TRUE(Keeps(TwoStages("n", "m"), steps));
  EXPECT_EQ(LoopsAround(Scheduled(TwoStages("n", "m"), steps), "B"), "no such temporary");
}

TEST(ReverseComputeInline, GuardsASmallerTransposedConsumer) {
  EXPECT_TRUE(Keeps(Function("A: T.Buffer((5, 4)), C: T.Buffer((4, 3))", R"(
B = T.alloc_buffer((5, 4))
for i, j in T.grid(5, 4):
    with T.block("B"):
        vi, vj = T.axis.remap("SS", [i, j])
        B[vi, vj] = A[vi, vj] * 2.0
for i, j in T.grid(4, 3):
    with T.block("C"):
        vi, vj = T.axis.remap("SS", [i, j])
        C[vi, vj] = B[vj + 1, vi] * B[vj + 1, vi])"),
                    "sch.reverse_compute_inline('C')"));
}

TEST(ReverseComputeInline, RefusesAConsumerThatPadsItsProducer) {
  const auto program = [](const std::string& size, const std::string& value) {
    return Function("A: T.Buffer((4,)), C: T.Buffer((" + size + ",))", R"(
B = T.alloc_buffer((4,))
for i in range(4):
    with T.block("B"):
        v = T.axis.spatial(4, i)
        B[v] = A[v] * 2.0
for i in range()" + size + R"():
    with T.block("C"):
        v = T.axis.remap("S", [i])
        C[v] = )" + value);
  };
  const char* step = "sch.reverse_compute_inline('C')";
  EXPECT_TRUE(Keeps(program("4", "B[v] if v < 2 else 1.0"), step));
  for (const char* padded : {"B[v] if v < 4 else 1.0", "B[v - 2] if v >= 2 else 1.0"}) {
    EXPECT_THAT(Try(program("6", padded), step), IsRefused("does not compute every point"));
  }
}

TEST(ReverseComputeInline, RefusesAStencilAndAReduction) {
  EXPECT_THAT(Try(Blur("4", "4"), "sch.reverse_compute_inline('Y')"), IsRefused("one element"));
  EXPECT_THAT(Try(Softmax("2", "2"), "sch.reverse_compute_inline('exp')"),
              IsRefused("is a reduction"));
}

TEST(ComputeAt, RefusesATemporaryThatCarriesValuesThroughAnOuterLoop) {
  const auto program = [](const std::string& statement) {
    return Function("A: T.Buffer((4,)), C: T.Buffer((3, 4))", R"(
B = T.alloc_buffer((4,))
for t in range(3):
    for i in range(4):
        with T.block("B"):
            v = T.axis.spatial(4, i)
            )" + statement + R"(
    for i in range(4):
        with T.block("C"):
            v = T.axis.spatial(4, i)
            C[t, v] = B[v])");
  };
  const std::string steps = "t, i = sch.get_loops('C')\nsch.compute_at('B', i)";
  EXPECT_TRUE(Keeps(program("B[v] = A[v] + t"), steps));
  for (const char* statement :
       {"B[v] = A[v] if t == 0 else B[v] * 2.0", "if t == 0: B[v] = A[v]"}) {
    EXPECT_THAT(Try(program(statement), steps), IsRefused("earlier iteration")) << statement;
  }
}

}  // namespace
}  // namespace tensorc
