#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "compiler/analysis/verify.h"
#include "compiler/ir/printer.h"
#include "tests/compiler/schedule/programs.h"

namespace tensorc {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string Count(const std::string& type) {
  return absl::StrCat(R"(
@T.prim_func
def main(B: T.Buffer((14,), ")",
                      type, R"(")):
    for i in range(14):
        with T.block("B"):
            vi = T.axis.spatial(14, i)
            B[vi] = vi
)");
}

constexpr char kByFours[] = "lambda i: (i // 4, i % 4)";

// The buffer's elements after a run.
std::vector<int64_t> LaidOut(const std::string& map, const Value& pad) {
  Schedule sch = ScheduleOf(Count("int32"));
  EXPECT_OK(sch.Run("transform_layout", {"B", Value::List{"write", 0}, map, pad}));
  EXPECT_OK(Verify(sch.func()));
  interp::CallData data = DrawInputs(sch.func());
  EXPECT_OK(interp::Interpret(sch.func(), data));
  std::vector<int64_t> elements(data.params[0].size());
  for (size_t i = 0; i < elements.size(); ++i) elements[i] = data.params[0].Get(i).i;
  return elements;
}

TEST(TransformLayout, WritesThePaddingOfAnOutput) {
  EXPECT_THAT(LaidOut(kByFours, -1),
              ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, -1, -1));
  EXPECT_THAT(
      LaidOut("lambda i: ((i + 1) % 4, (i + 1) // 4)", Code{"lambda a, b: -10 * a - b - 1"}),
      ElementsAre(-1, 3, 7, 11, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, -34));
  EXPECT_THAT(LaidOut("lambda i: i * 3 % 16", Code{"T.int32(-1)"}),
              ElementsAre(0, 11, 6, 1, 12, 7, 2, 13, 8, 3, -1, 9, 4, -1, 10, 5));
  // No formula is found for the inverse of this one.
  EXPECT_THAT(LaidOut("lambda i: i + i // 6", -1),
              ElementsAre(0, 1, 2, 3, 4, 5, -1, 6, 7, 8, 9, 10, 11, -1, 12, 13));
}

TEST(TransformLayout, TakesThePaddingOfAnInputOnTrust) {
  const auto copy = [](const std::string& shape, const std::string& element) {
    return absl::StrCat("@T.prim_func\ndef main(A: T.Buffer(", shape, R"(), B: T.Buffer((14,))):
    for i in range(14):
        with T.block("B"):
            vi = T.axis.spatial(14, i)
            B[vi] = )",
                        element, "\n");
  };
  Schedule sch = ScheduleOf(copy("(14,)", "A[vi]"));
  ASSERT_OK(sch.Run("transform_layout", {"B", "A", kByFours, 0.0}));
  EXPECT_THAT(sch.func(), IsScript(copy("(4, 4)", "A[vi // 4, vi % 4]")));
}

TEST(TransformLayout, ChecksThePadValue) {
  const auto pad = [](const std::string& type, const Value& value) {
    return ScheduleOf(Count(type)).Run("transform_layout", {"B", "B", kByFours, value});
  };
  EXPECT_THAT(pad("float32", {}), IsRefused("give a pad_value"));
  EXPECT_THAT(pad("float32", 0), IsRefused("is an integer, but the buffer holds float32"));
  EXPECT_THAT(pad("float32", Code{"0"}), IsRefused("is an integer"));
  EXPECT_THAT(pad("float32", Code{"lambda i, j: -1"}), IsRefused("is an integer"));
  EXPECT_THAT(pad("float32", Code{"lambda i, j: i"}), IsRefused("but the buffer holds float32"));
  EXPECT_THAT(pad("int32", 0.0), IsRefused("is a float"));
  EXPECT_THAT(pad("float32", Code{"T.float64(0)"}), IsRefused("is float64"));
  EXPECT_THAT(pad("int32", Code{"T.int64(0)"}), IsRefused("is int64"));
  EXPECT_THAT(pad("int64", Code{"T.int32(0)"}), IsRefused("is int32"));
  EXPECT_THAT(pad("int8", 200), IsRefused("does not fit"));
  EXPECT_THAT(pad("int8", Code{"lambda i: 0"}), IsRefused("takes 1 indices, not 2"));
  EXPECT_OK(pad("int8", -3));
  EXPECT_OK(pad("float16", 0.5));
  EXPECT_OK(pad("float64", Code{"-float('inf')"}));
  EXPECT_OK(pad("float32", Code{"T.min_value('float32')"}));
  EXPECT_OK(pad("bool", Code{"False"}));
}

TEST(TransformLayout, RefusesAMapThatLosesElements) {
  Schedule sch = ScheduleOf(Count("int32"));
  EXPECT_THAT(sch.Run("transform_layout", {"B", "B", "lambda i: i // 2", 0}),
              IsRefused("one-to-one"));
  EXPECT_THAT(sch.Run("transform_layout", {"B", "B", "lambda i: i - 1", 0}),
              IsRefused("may be negative"));
  EXPECT_THAT(sch.Run("transform_layout", {"B", "B", "lambda i, j: (j, i)"}),
              IsRefused("takes 2 indices, not 1"));
}

constexpr char kRowSums[] = R"(
@T.prim_func
def main(A: T.Buffer(("n", "m"), "int32"), S: T.Buffer(("n",), "int32")):
    n = T.int64()
    m = T.int64()
    D = T.alloc_buffer((n, m), "int32")
    for i, k in T.grid(n, m):
        with T.block("D"):
            vi, vk = T.axis.remap("SS", [i, k])
            D[vi, vk] = A[vi, vk] * 2
    for i, k in T.grid(n, m):
        with T.block("S"):
            vi, vk = T.axis.remap("SR", [i, k])
            with T.init():
                S[vi] = 1
            S[vi] = S[vi] * 3 + D[vi, vk]
)";

TEST(TransformLayout, TakesSymbolicSizes) {
  for (const char* map : {"lambda i, k: (k, i)", "lambda i, k: k * n + i"}) {
    Schedule sch = ScheduleOf(kRowSums);
    ASSERT_OK(sch.Run("transform_layout", {"D", "D", map}));
    EXPECT_THAT(sch.func(), ComputesSameAs(kRowSums));
  }
  Schedule sch = ScheduleOf(kRowSums);
  ASSERT_OK(sch.Run("transform_layout", {"D", "D", "lambda i, k: (k // 4, i, k % 4)", 0}));
  EXPECT_THAT(sch.func(), ComputesSameAs(kRowSums));
  EXPECT_THAT(sch.Run("transform_layout", {"D", "A", "lambda i, k: (i, k // 4, k % 4)", 0}),
              IsRefused("no argument would give the size 'm'"));
}

TEST(TransformBlockLayout, RunsTheSamePoints) {
  const std::pair<const char*, const char*> steps[] = {
      {"D", "lambda i, k: i * m + k"},
      {"D", "lambda i, k: (i + k, i - k)"},
      {"D", "lambda i, k: (m - 1 - k, i)"},
      {"D", "lambda i, k: (i, k // 4, (i + k) % 4)"},
      {"S", "lambda i, k: (k // 4, i // 2, k % 4, i % 2)"}};
  for (const auto& [block, map] : steps) {
    SCOPED_TRACE(map);
    Schedule sch = ScheduleOf(kRowSums);
    const absl::Status status = sch.Run("transform_block_layout", {block, map});
    EXPECT_OK(status);
    EXPECT_THAT(sch.func(), ComputesSameAs(kRowSums, {.max_size = 6}));
    EXPECT_THAT(sch.func(), ComputesSameAs(kRowSums, {.sizes = {{"m", 0}}}));
  }
}

TEST(TransformBlockLayout, DoesNotLoseTheInitOfAnEmptyReduction) {
  EXPECT_THAT(Try(RowSum("3", "0", "7"),
                  "sch.transform_block_layout('S', lambda i, k: (k // 2 + k, i, k % 2))"),
              IsRefused("its reduction is empty"));
}

TEST(TransformBlockLayout, KeepsAReductionApartAndInOrder) {
  Schedule sch = ScheduleOf(kRowSums);
  EXPECT_THAT(sch.Run("transform_block_layout", {"S", "lambda i, k: i * m + k"}),
              IsRefused("mixes spatial and reduction"));
  EXPECT_THAT(sch.Run("transform_block_layout", {"S", "lambda i, k: (i, k % 2, k // 2)"}),
              IsRefused("order of its reduction"));
}

constexpr char kConvolution[] = R"(
@T.prim_func
def main(X: T.Buffer(("n",)), W: T.Buffer((3,)), Y: T.Buffer(("n",))):
    n = T.int64()
    P = T.alloc_buffer((n + 2,))
    for i in range(n + 2):
        with T.block("P"):
            vi = T.axis.spatial(n + 2, i)
            P[vi] = T.if_then_else(1 <= vi and vi < n + 1, X[vi - 1], T.float32(0))
    for i, r in T.grid(n, 3):
        with T.block("Y"):
            vi, vr = T.axis.remap("SR", [i, r])
            with T.init():
                Y[vi] = 0
            Y[vi] += P[vi + vr] * W[vr]
)";

LoopHandle FirstLoop(const Schedule& sch, const std::string& block) {
  return OrDie(sch.GetLoops(OrDie(sch.GetBlock(block))))[0];
}

TEST(Reindex, GivesTheBlockBareAxes) {
  Schedule sch = ScheduleOf(kConvolution);
  ASSERT_OK(sch.Run("reindex", {"Y", "P"}));
  ASSERT_OK(sch.Run("reindex", {"Y", Value::List{"write", 0}}));
  EXPECT_THAT(ToScript(sch.func()), HasSubstr("Y_reindex[vi] + P_reindex[vi, vr] * W[vr]"));
  EXPECT_THAT(sch.func(), ComputesSameAs(kConvolution));
}

TEST(PadEinsum, RoundsTheAxesUp) {
  Schedule sch = ScheduleOf(kConvolution);
  ASSERT_OK(sch.Run("pad_einsum", {"Y", std::vector<int64_t>{8, 4}}));
  EXPECT_THAT(ToScript(sch.func()), HasSubstr("T.grid((n + 7) // 8 * 8, 4)"));
  EXPECT_THAT(sch.func(), ComputesSameAs(kConvolution));
  EXPECT_THAT(ScheduleOf(kRowSums).Run("pad_einsum", {"S", std::vector<int64_t>{1, 4}}),
              IsRefused("needs a sum of products"));
}

TEST(PadEinsum, LeavesABlockThatFitsWhereverItIs) {
  const std::string tiled = "i, j = sch.get_loops('C')\nsch.compute_at('B', i)\n";
  EXPECT_EQ(ToScript(Scheduled(TwoStages("8", "4"), tiled + "sch.pad_einsum('B', [4, 2])").func()),
            ToScript(Scheduled(TwoStages("8", "4"), tiled).func()));
}

TEST(DecomposePadding, LeavesNoTestInTheCopy) {
  Schedule sch = ScheduleOf(kConvolution);
  ASSERT_OK(sch.Run("decompose_padding", {"P", FirstLoop(sch, "P")}));
  EXPECT_THAT(ToScript(sch.func()), HasSubstr(R"(
    for i in range(n):
        with T.block("P"):
            vi = T.axis.spatial(n + 2, i + 1)
            P[vi] = X[vi - 1]
)"));
  EXPECT_THAT(sch.func(), ComputesSameAs(kConvolution));
  EXPECT_THAT(sch.Run("decompose_padding", {"Y", FirstLoop(sch, "Y")}),
              IsRefused("one store of T.if_then_else"));
}

TEST(RollingBuffer, KeepsOneWindow) {
  Schedule sch = ScheduleOf(kConvolution);
  EXPECT_THAT(sch.Run("rolling_buffer", {"P", 0}), IsRefused("no serial loop"));
  const LoopHandle tiles = OrDie(sch.Split(FirstLoop(sch, "Y"), {std::nullopt, 4}))[0];
  ASSERT_OK(sch.ComputeAt(OrDie(sch.GetBlock("P")), tiles));
  ASSERT_OK(sch.Run("rolling_buffer", {"P", 0}));
  EXPECT_THAT(ToScript(sch.func()), HasSubstr("P = T.alloc_buffer((6,)"));
  EXPECT_THAT(sch.func(), ComputesSameAs(kConvolution, {.sizes = {{"n", 14}}}));
  EXPECT_THAT(sch.Parallel(tiles), IsRefused("'P'"));
}

TEST(PadEinsum, RefusesToWidenAVectorizedReductionLoop) {
  EXPECT_THAT(Try(RowSum("3", "1"),
                  "i, k = sch.get_loops('S')\nsch.vectorize(k)\nsch.pad_einsum('S', [1, 4])"),
              IsRefused("no longer be independent"));
}

TEST(TransformLayout, RefusesWhereAParallelLoopCouldNoLongerBeProvenIndependent) {
  const auto layout = [](const std::string& map) {
    return "i, j = sch.get_loops('B')\nf = sch.fuse(i, j)\nsch.parallel(f)\n"
           "sch.transform_layout('B', 'B', lambda i, j: " +
           map + ", 0.0)";
  };
  EXPECT_TRUE(Keeps(TwoStages("n", "m"), layout("(i * 2 + 1, j)")));
  EXPECT_THAT(Try(TwoStages("n", "m"), layout("(i, (i + j) % 8, j // 8)")),
              IsRefused("no longer be independent"));
}

TEST(Reindex, CopiesOnlyWhatExistsOfAGuardedRead) {
  EXPECT_TRUE(Keeps(Function(R"(A: T.Buffer(("n",)), P: T.Buffer(("m",)))", R"(
for i in range(m):
    with T.block("P"):
        v = T.axis.spatial(m, i)
        P[v] = A[v - 2] if 2 <= v and v < n + 2 else 7.0)"),
                    "sch.reindex('P', ('read', 0))"));
}

TEST(PadEinsum, GrowsTheLoopsThatAreWholeAxesInAnyOrder) {
  const std::string steps = R"(
i, j, k = sch.get_loops('C')
j0, j1 = sch.split(j, [None, 4])
sch.reorder(k, j0, i, j1)
sch.pad_einsum('C', [4, 4, 8]))";
  EXPECT_TRUE(Keeps(Matmul("n", "m", "p"), steps));
  EXPECT_EQ(Extents(Scheduled(Matmul("5", "6", "7"), steps), "C"), "8 2 8 4");
}

}  // namespace
}  // namespace tensorc
