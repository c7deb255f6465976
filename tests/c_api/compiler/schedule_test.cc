#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tensorc/tensorc.hpp"
#include "tests/support/client.h"

namespace tensorc {
namespace {

using tc::Check;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr char kRowSums[] = R"(
@T.prim_func
def main(A: T.Buffer((2, 5), "int32"), S: T.Buffer((2,), "int32")):
    B = T.alloc_buffer((2, 5), "int32")
    for i, j in T.grid(2, 5):
        with T.block("B"):
            vi, vj = T.axis.remap("SS", [i, j])
            B[vi, vj] = A[vi, vj] * 2
    for i, k in T.grid(2, 5):
        with T.block("S"):
            vi, vk = T.axis.remap("SR", [i, k])
            with T.init():
                S[vi] = 0
            S[vi] += B[vi, vk]
)";

class ScheduleApi : public testing::Test {
 protected:
  tc::Program program = tc::Program::Parse(kRowSums);
  tc::Schedule sch{program};
  tc_block sum = sch.GetBlock("S");
  std::vector<tc_loop> loops = sch.GetLoops(sum);
};

TEST_F(ScheduleApi, SchedulesCompilesAndReplays) {
  const std::vector<tc_loop> parts = sch.Split(loops[1], {0, 2});
  Check(tc_schedule_compute_at(sch, sch.GetBlock("B"), loops[0], 0));
  Check(tc_schedule_parallel(sch, loops[0]));
  tc_block partial = 0;
  Check(tc_schedule_rfactor(sch, parts[1], -1, &partial));
  Check(tc_schedule_decompose_reduction(sch, partial, parts[0], nullptr));
  Check(tc_schedule_vectorize(sch, parts[1]));
  Check(tc_schedule_prefetch(sch, sch.GetBlock("B"), "read", 0, loops[0], 1));

  const tc::Context context;
  Data<int32_t> a({2, 5}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
  Data<int32_t> sums = {-1, -1};
  sch.Compile(context)["main"](a(), sums());
  EXPECT_THAT(sums, ElementsAre(30, 80));

  const tc::Schedule again(program);
  again.Replay(sch.Trace());
  EXPECT_EQ(again.GetProgram().Script(), sch.GetProgram().Script());
}

TEST_F(ScheduleApi, AListThatDoesNotFitChangesNothing) {
  const int64_t factors[] = {1, 2};
  tc_loop parts[3] = {};
  size_t count = 0;
  EXPECT_TC_ERROR(Check(tc_schedule_loop_partition(sch, loops[1], factors, 2, parts, 2, &count)),
                  TC_ARGUMENT_ERROR, "3 results");
  ASSERT_EQ(count, 3);
  Check(tc_schedule_loop_partition(sch, loops[1], factors, 2, parts, count, &count));
  tc::Text extent;
  Check(tc_schedule_get_extent(sch, parts[2], extent.out()));
  EXPECT_EQ(extent.str(), "2");
}

TEST_F(ScheduleApi, ApplyTakesKeywords) {
  const tc_schedule_arg args[] = {{nullptr, TC_ARG_STRING, 0, 0, "B", nullptr},
                                  {"ann_val", TC_ARG_FLOAT, 0, 0.25, nullptr, nullptr},
                                  {"ann_key", TC_ARG_STRING, 0, 0, "rate", nullptr}};
  Check(tc_schedule_apply(sch, "annotate", args, 3, nullptr, 0, nullptr));
  EXPECT_THAT(sch.Trace(), HasSubstr("ann_key=\"rate\", ann_val=0.25"));
}

TEST_F(ScheduleApi, MisuseIsAnError) {
  EXPECT_TC_ERROR(Check(tc_schedule_parallel(sch, loops[1])), TC_SCHEDULE_ERROR, "reduces over it");
  EXPECT_TC_ERROR(Check(tc_schedule_unroll(sch, 0)), TC_SCHEDULE_ERROR, "another schedule");
  EXPECT_TC_ERROR(Check(tc_schedule_unroll(sch, sum)), TC_SCHEDULE_ERROR, "expected a loop");
  EXPECT_TC_ERROR(Check(tc_schedule_unroll(nullptr, loops[0])), TC_ARGUMENT_ERROR, "schedule");
  EXPECT_TC_ERROR(Check(tc_schedule_bind(sch, loops[0], nullptr)), TC_ARGUMENT_ERROR, "NULL");
  EXPECT_TC_ERROR(Check(tc_schedule_reorder(sch, nullptr, 2)), TC_ARGUMENT_ERROR, "NULL");
  EXPECT_TC_ERROR(Check(tc_schedule_reorder(sch, nullptr, 0)), TC_SCHEDULE_ERROR, "no loop");
  EXPECT_TC_ERROR(sch.GetBlock("nothing"), TC_SCHEDULE_ERROR, "no block is named 'nothing'");
  const tc_schedule_arg malformed = {nullptr, 99, 0, 0, nullptr, nullptr};
  EXPECT_TC_ERROR(Check(tc_schedule_apply(sch, "unroll", &malformed, 1, nullptr, 0, nullptr)),
                  TC_ARGUMENT_ERROR, "kind 99");
}

}  // namespace
}  // namespace tensorc
