#include "gtest/gtest.h"
#include "tests/compiler/schedule/programs.h"

namespace tensorc {
namespace {

const std::string kPacked = R"(
i, j, k = sch.get_loops('C')
k0, k1 = sch.split(k, [None, 4])
copy = sch.pack('C', 'A', k1)
)";

TEST(ReadAhead, LoadsTheNextSliceBeforeThisOneIsUsed) {
  const std::string steps = kPacked + "sch.read_ahead(copy, k0)";
  EXPECT_TRUE(Keeps(Matmul("3", "2", "10"), steps));
  EXPECT_EQ(LoopsAround(Scheduled(Matmul("3", "2", "10"), steps), "A_packed_ahead"), "i j");
}

TEST(ReadAhead, RefusesAValueThatTheLoopChanges) {
  const std::string running = Function("A: T.Buffer(9)", R"(
for i in range(8):
    with T.block('next'):
        v = T.axis.opaque(8, i)
        A[v + 1] = A[v] * 2
)");
  EXPECT_THAT(Try(running, "i, = sch.get_loops('next')\nsch.read_ahead('next', i)"),
              IsRefused("'A'"));
}

TEST(ReadAhead, RefusesALoopWhoseIterationsRunAtOnce) {
  EXPECT_THAT(Try(TwoStages("4", "4"),
                  "i, j = sch.get_loops('B')\nsch.parallel(i)\nsch.read_ahead('B', i)"),
              IsRefused("do not run in order"));
}

}  // namespace
}  // namespace tensorc
