// How bound loops, scopes and barriers become kernels. These run under Oclgrind's race detector
// too.
#include <string>

#include "absl/strings/str_cat.h"
#include "tests/compiler/codegen/opencl/device.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr char kMatmul[] = R"(
@T.prim_func
def main(A: T.Buffer((19, 22), "float32"), B: T.Buffer((22, 21), "float32"), C: T.Buffer((19, 21), "float32")):
    for i, j, k in T.grid(19, 21, 22):
        with T.block("C"):
            vi, vj, vk = T.axis.remap("SSR", [i, j, k])
            with T.init():
                C[vi, vj] = 0
            C[vi, vj] += A[vi, vk] * B[vk, vj]
)";

// Tiles of 16 x 16 for 4 x 4 work-items, each with two virtual threads along both axes.
constexpr char kTiledTrace[] = R"(
c = sch.get_block("C")
write_back = sch.cache_write(c, 0, "local")
i, j, k = sch.get_loops(c)
i0, i1, i2, i3 = sch.split(i, [None, 2, 4, 2])
j0, j1, j2, j3 = sch.split(j, [None, 2, 4, 2])
k0, k1 = sch.split(k, [None, 4])
sch.reorder(i0, j0, i1, j1, i2, j2, k0, k1, i3, j3)
sch.reverse_compute_at(write_back, j2)
sch.bind(i0, "blockIdx.y")
sch.bind(j0, "blockIdx.x")
sch.bind(i1, "vthread.y")
sch.bind(j1, "vthread.x")
sch.bind(i2, "threadIdx.y")
sch.bind(j2, "threadIdx.x")
a = sch.cache_read(c, "A", "shared")
b = sch.cache_read(c, "B", "shared")
sch.compute_at(a, k0)
sch.compute_at(b, k0)
a0, a1, a2, a3, a4, a5, a6, a7, a8 = sch.get_loops(a)
a_all = sch.fuse(a7, a8)
a_round, a_y, a_x = sch.split(a_all, [None, 4, 4])
sch.bind(a_y, "threadIdx.y")
sch.bind(a_x, "threadIdx.x")
b0, b1, b2, b3, b4, b5, b6, b7, b8 = sch.get_loops(b)
sch.bind(b7, "threadIdx.y")
b_x, b_lane = sch.split(b8, [4, 4])
sch.bind(b_x, "threadIdx.x")
sch.vectorize(b_lane)
start = sch.decompose_reduction(c, k0)
)";

TEST(WorkGroup, ATiledMatmulLoadsEachTileOnceAndWaitsTwiceAStep) {
  const std::string source = RunOnDevice(kMatmul, kTiledTrace);
  EXPECT_THAT(source, HasSubstr("reqd_work_group_size(4, 4, 1)"));
  EXPECT_EQ(CountOf("__local float", source) - CountOf("(__local float", source), 2) << source;
  EXPECT_EQ(CountOf("[64] __attribute__", source), 2) << source;
  EXPECT_EQ(CountOf("barrier(CLK_LOCAL_MEM_FENCE);", source), 2) << source;
  EXPECT_THAT(source, Not(HasSubstr("long")));
}

TEST(WorkGroup, DoubleBufferingWaitsOnceAStep) {
  const std::string source = RunOnDevice(
      kMatmul, absl::StrCat(kTiledTrace, "sch.double_buffer(a)\nsch.double_buffer(b)\n"));
  EXPECT_EQ(CountOf("barrier(", source.substr(source.find("for (int k_0"))), 1) << source;
}

TEST(WorkGroup, RowsOfSymbolicLengthAreReducedTogether) {
  const std::string source = RunOnDevice(R"(
@T.prim_func
def main(x: T.handle, s: T.handle):
    n, m = T.int64(), T.int64()
    X = T.match_buffer(x, (n, m), "float32")
    S = T.match_buffer(s, (n,), "float32")
    for i, k in T.grid(n, m):
        with T.block("S"):
            vi, vk = T.axis.remap("SR", [i, k])
            with T.init():
                S[vi] = 0
            S[vi] += X[vi, vk]
)",
                                         R"(
s = sch.get_block("S")
i, k = sch.get_loops(s)
i0, i1 = sch.split(i, [None, 3])
k0, k1 = sch.split(k, [None, 8])
sch.bind(i0, "blockIdx.x")
sch.bind(i1, "threadIdx.y")
sch.bind(k1, "threadIdx.x")
)",
                                         {.max_size = 40});
  EXPECT_THAT(source, HasSubstr("reqd_work_group_size(8, 3, 1)"));
  EXPECT_THAT(source, HasSubstr("barrier("));
}

TEST(WorkGroup, WhatOneWorkItemKeepsAcrossABarrierIsPrivate) {
  const std::string source = RunOnDevice(R"(
@T.prim_func
def main(X: T.Buffer((3, 16), "int32"), Y: T.Buffer((3, 16), "int32")):
    for row in T.thread_binding(3, "blockIdx.x"):
        Kept = T.alloc_buffer((16,), "int32", scope="local")
        Sums = T.alloc_buffer((4,), "int32", scope="local")
        for t in T.thread_binding(4, "threadIdx.x"):
            Sums[t] = 0
            for k in range(4):
                Kept[k * 4 + t] = X[row, k * 4 + t]
                Sums[t] += Kept[k * 4 + t]
        for t in T.thread_binding(4, "threadIdx.x"):
            for k in range(4):
                Y[row, k * 4 + t] = Kept[k * 4 + t] + Sums[3 - t]
)");
  EXPECT_THAT(source, HasSubstr("  int Kept[4];"));
  EXPECT_THAT(source, HasSubstr("__local int Sums[4]"));
  EXPECT_EQ(CountOf("barrier(", source), 1);
}

TEST(WorkGroup, BarriersStayOutOfBranchesThatDependOnData) {
  const std::string source = RunOnDevice(R"(
@T.prim_func
def main(X: T.Buffer((4, 8), "int32"), Y: T.Buffer((4, 8), "int32")):
    for row in T.thread_binding(4, "threadIdx.y"):
        if X[row, 0] > 0:
            Row = T.alloc_buffer((8,), "int32", scope="shared")
            for t in T.thread_binding(8, "threadIdx.x"):
                Row[t] = X[row, t]
            for t in T.thread_binding(5, "threadIdx.x"):
                Y[row, t] = Row[7 - t]
        else:
            Y[row, 0] = 1
            for k in range(X[row, 1]):
                for t in T.thread_binding(8, "threadIdx.x"):
                    Y[row, t] += 2
)");
  EXPECT_EQ(CountOf("barrier(", source), CountOf("\n  barrier(", source)) << source;
  EXPECT_THAT(source, HasSubstr("__local int Row[32]"));
}

TEST(WorkGroup, WorkItemsExchangeThroughGlobalMemoryToo) {
  const std::string source = RunOnDevice(R"(
@T.prim_func
def main(X: T.Buffer((2, 2, 8), "int32")):
    for row in T.thread_binding(2, "blockIdx.z"):
        for step in range(3):
            for t in T.thread_binding(8, "threadIdx.x"):
                X[row, 1, t] = X[row, 0, (t + 1) % 8] * 2
            X[row, 0, step] = X[row, 1, 7]
)");
  EXPECT_THAT(source, HasSubstr("CLK_GLOBAL_MEM_FENCE"));
}

TEST(WorkGroup, AWorkItemThatFailsStillReachesTheBarriers) {
  constexpr char kScript[] = R"(
@T.prim_func
def main(Table: T.Buffer((6,), "float32"), At: T.Buffer((8,), "int32"), Y: T.Buffer((8,), "float32")):
    for group in T.thread_binding(1, "blockIdx.x"):
        Picked = T.alloc_buffer((8,), "float32", scope="shared")
        for t in T.thread_binding(8, "threadIdx.x"):
            Picked[t] = Table[At[t]]
        for t in T.thread_binding(8, "threadIdx.x"):
            Y[t] = Picked[7 - t]
)";
  EXPECT_THAT(RunOnDevice(kScript, "", {.min_int = 0, .max_int = 5}), Not(HasSubstr("  return;")));
  EXPECT_THAT(FailureOnDevice(kScript, {.min_int = 6, .max_int = 6}),
              FailsWith(kBoundsError, "'Table'"));
}

TEST(WorkGroup, AnExtentOrATemporaryOfAnySizeRuns) {
  const std::string source = RunOnDevice(R"(
@T.prim_func
def main(x: T.handle, y: T.handle):
    n, m = T.int64(), T.int64()
    X = T.match_buffer(x, (n, m), "int32")
    Y = T.match_buffer(y, (n, m), "int32")
    for row in T.thread_binding(n, "blockIdx.x"):
        Row = T.alloc_buffer((m,), "int32", scope="shared")
        for t in T.thread_binding(m, "threadIdx.x"):
            Row[t] = X[row, t]
        for t in T.thread_binding(m, "threadIdx.x"):
            Y[row, t] = Row[m - 1 - t]
)",
                                         "", {.sizes = {{"n", 3}, {"m", 700}}});
  EXPECT_THAT(source, HasSubstr("reqd_work_group_size(256, 1, 1)"));
}

TEST(WorkGroup, ALoopThatWouldNeedGroupsToWaitForEachOtherIsSerial) {
  RunOnDevice(R"(
@T.prim_func
def main(X: T.Buffer((3, 2, 4), "int32")):
    for a in T.thread_binding(3, "blockIdx.x"):
        for b in T.thread_binding(4, "blockIdx.y"):
            X[a, 1, b] = X[a, 0, b] + 1
        for b in T.thread_binding(4, "blockIdx.y"):
            X[a, 0, b] = X[a, 1, 3 - b]
)");
}

TEST(WorkGroup, VectorsAreCopiedWholeWhereAlignedAndByLanesAtTheTail) {
  const std::string source = RunOnDevice(R"(
@T.prim_func
def main(X: T.Buffer((3, 30), "float32"), H: T.Buffer((3, 30), "float16"), Y: T.Buffer((3, 30), "bool")):
    for i, j in T.grid(3, 30):
        with T.block("Y"):
            vi, vj = T.axis.remap("SS", [i, j])
            Y[vi, vj] = Y[vi, vj] != (T.if_then_else(vj > 0, X[vi, vj - 1], 0) < X[vi, vj] + H[vi, vj])
)",
                                         R"(
y = sch.get_block("Y")
i, j = sch.get_loops(y)
j0, j1 = sch.split(j, [None, 4])
sch.bind(i, "blockIdx.x")
sch.bind(j0, "threadIdx.x")
sch.vectorize(j1)
)");
  EXPECT_THAT(source, HasSubstr("*(__global const float4*)"));
  EXPECT_THAT(source, HasSubstr("*(__global uchar4*)"));
}

}  // namespace
}  // namespace tensorc
