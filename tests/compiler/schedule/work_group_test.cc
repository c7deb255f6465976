#include "gtest/gtest.h"
#include "tests/compiler/schedule/programs.h"

namespace tensorc {
namespace {

const std::string kBound = R"(
back = sch.cache_write('C', 0, 'local')
i, j, k = sch.get_loops('C')
bi, ti, i1 = sch.split(i, [None, 2, 2])
bj, vj, tj = sch.split(j, [None, 2, 3])
k0, k1 = sch.split(k, [None, 4])
sch.reorder(bi, bj, vj, ti, tj, k0, k1, i1)
sch.bind(bi, 'blockIdx.y')
sch.bind(bj, 'blockIdx.x')
sch.bind(vj, 'vthread.x')
sch.bind(ti, 'threadIdx.y')
sch.bind(tj, 'threadIdx.x')
sch.reverse_compute_at(back, tj)
)";

std::string Fetch(const std::string& buffer, const std::string& scope) {
  return "copy = sch.cache_read('C', '" + buffer + "', '" + scope + R"(')
sch.compute_at(copy, k0, preserve_unit_loops=True)
_, _, _, _, _, _, x, y = sch.get_loops(copy)
f = sch.fuse(x, y)
f0, fy, fx = sch.split(f, [None, 2, 3])
sch.bind(fy, 'threadIdx.y')
sch.bind(fx, 'threadIdx.x')
)";
}

TEST(Bind, LoadsTheWorkGroupsTilesTogether) {
  const std::string steps = kBound + Fetch("A", "shared") + Fetch("B", "shared");
  EXPECT_TRUE(
      Keeps(Matmul("n", "m", "p"), steps + "sch.decompose_reduction('C', k0)", {.max_size = 7}));
  EXPECT_TRUE(Keeps(Matmul("5", "7", "9"),
                    steps + "sch.double_buffer('A_shared')\nsch.double_buffer(copy)"));
  EXPECT_EQ(Extents(Scheduled(Matmul("8", "12", "8"), steps), "B_shared"), "2 2 2 2 3 2 4 2 3");
}

TEST(Bind, RefusesWorkItemsThatWouldRace) {
  const std::string matmul = Matmul("8", "12", "8");
  EXPECT_THAT(Try(matmul, kBound + Fetch("A", "local")), IsRefused("would race"));
  EXPECT_THAT(Try(matmul, kBound + "sch.bind(i1, 'threadIdx.x')"), IsRefused("would race"));
  EXPECT_THAT(Try(matmul, kBound + "sch.bind(i1, 'warp')"), IsRefused("no thread axis 'warp'"));
}

TEST(Bind, ReducesAcrossAWorkGroup) {
  const auto steps = [](const char* block, int items) {
    return absl::StrCat("i, k = sch.get_loops('", block, "')\nk0, k1 = sch.split(k, [None, ", items,
                        "])\nsch.bind(i, 'blockIdx.x')\nsch.bind(k1, 'threadIdx.x')");
  };
  EXPECT_TRUE(Keeps(RowSum("n", "m", "7"), steps("S", 4)));
  EXPECT_TRUE(Keeps(RowSum("2", "100", "7"), steps("S", 40)));
  EXPECT_TRUE(Keeps(Argmax("90", "best[vi] >= A[vi, vk]"), steps("arg", 64),
                    {.min_int = -1, .max_int = 9}));
  const Schedule sch = Scheduled(RowSum("2", "1000"), steps("S", 64));
  EXPECT_EQ(LoopsAround(sch, "S_rf"), "i");
  EXPECT_EQ(LoopsAround(sch, "S_rf_local"), "i k_1");
  EXPECT_EQ(Extents(sch, "S"), "2 16");
}

}  // namespace
}  // namespace tensorc
