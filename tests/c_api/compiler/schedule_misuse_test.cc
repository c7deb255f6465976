// Every function on schedules, with NULL and with handles that name nothing.
#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

#include "gmock/gmock.h"
#include "tests/support/client.h"

namespace tensorc {
namespace {

using testing::AnyOf;
using testing::StartsWith;

constexpr char kScript[] = R"(
@T.prim_func
def main(A: T.Buffer((4,)), B: T.Buffer((4,))):
    for i in range(4):
        with T.block("B"):
            v = T.axis.spatial(4, i)
            B[v] = A[v]
)";

struct Handle {
  tc_loop_or_block number;
  operator tc_loop_or_block() const { return number; }
};

class ScheduleMisuse : public testing::Test {
 protected:
  // With the right arguments the primitive is reached, and accepts or refuses. With each input
  // pointer NULL in turn, or each handle wrong, it is not.
  template <typename... Params, typename... Args>
  void Check(tc_error* (*function)(tc_schedule*, Params...), const Args&... args) {
    const auto call = [&](tc_schedule* schedule, const std::tuple<Params...>& values) {
      return FailureOf(
          [&] { tc::Check(std::apply(function, std::tuple_cat(std::tuple(schedule), values))); });
    };
    const std::tuple<Params...> right(args...);
    EXPECT_THAT(call(nullptr, right), StartsWith("3: "));
    const auto spoil = [&]<size_t kIndex, typename Arg>() {
      std::tuple<Params...> values = right;
      auto& value = std::get<kIndex>(values);
      if constexpr (std::is_same_v<Arg, Handle>) {
        value = -7;
        EXPECT_THAT(call(sch, values), testing::HasSubstr("another schedule")) << kIndex;
      } else if constexpr (std::is_array_v<Arg>) {
        value = nullptr;
        EXPECT_THAT(call(sch, values), StartsWith("3: ")) << kIndex;
      }
    };
    [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      (spoil.template operator()<kIndex, Args>(), ...);
    }(std::index_sequence_for<Args...>());
    EXPECT_EQ(sch.GetProgram().Script(), program.Script());

    tc_schedule* copy = nullptr;
    tc::Check(tc_schedule_copy(sch, &copy));
    EXPECT_THAT(call(copy, right), AnyOf("", StartsWith("2: cannot ")));
    tc_schedule_release(copy);
  }

  const tc::Program program = tc::Program::Parse(kScript);
  const tc::Schedule sch{program};
  const Handle block = {sch.GetBlock("B")};
  const Handle loop = {sch.GetLoops(block)[0]};
};

#define CHECK_MISUSE(function, ...)             \
  do {                                          \
    SCOPED_TRACE(#function);                    \
    Check(tc_schedule_##function, __VA_ARGS__); \
  } while (false)

TEST_F(ScheduleMisuse, OfEachQueryAndPrimitive) {
  tc_loop_or_block results[4];
  tc_loop_or_block* out = results;
  size_t found = 0;
  size_t* count = &found;
  const int64_t factors[] = {2, 2};
  const tc_loop loops[] = {loop};
  CHECK_MISUSE(get_block, "B", nullptr, out);
  CHECK_MISUSE(get_sblock, "B", nullptr, out);
  CHECK_MISUSE(get_loops, block, out, 4, count);
  CHECK_MISUSE(get_child_blocks, loop, out, 4, count);
  CHECK_MISUSE(get_child_loops, loop, out, 4, count);
  CHECK_MISUSE(get_producers, block, out, 4, count);
  CHECK_MISUSE(get_consumers, block, out, 4, count);
  CHECK_MISUSE(get_output_blocks, block, out, 4, count);
  CHECK_MISUSE(split, loop, factors, 2, out);
  CHECK_MISUSE(fuse, loops, 1, out);
  CHECK_MISUSE(reorder, loops, 1);
  CHECK_MISUSE(merge, loops, 1, out);
  CHECK_MISUSE(loop_partition, loop, factors, 2, out, 4, count);
  CHECK_MISUSE(add_unit_loop, block, out);
  CHECK_MISUSE(specialize, loop, "1 < 2", out, 4, count);
  CHECK_MISUSE(parallel, loop);
  CHECK_MISUSE(vectorize, loop);
  CHECK_MISUSE(unroll, loop);
  CHECK_MISUSE(bind, loop, "threadIdx.x");
  CHECK_MISUSE(annotate, loop, "key", 1);
  CHECK_MISUSE(unannotate, loop, "key");
  CHECK_MISUSE(compute_at, block, loop, 0);
  CHECK_MISUSE(reverse_compute_at, block, loop, 0);
  CHECK_MISUSE(compute_inline, block);
  CHECK_MISUSE(reverse_compute_inline, block);
  CHECK_MISUSE(cache_read, block, 0, "local", out);
  CHECK_MISUSE(cache_write, block, 0, "local", out);
  CHECK_MISUSE(cache_inplace, block, 0, "local", out);
  CHECK_MISUSE(set_scope, block, 0, "local");
  CHECK_MISUSE(storage_align, block, 0, 0, 8, 1);
  CHECK_MISUSE(rolling_buffer, block, 0);
  CHECK_MISUSE(double_buffer, block);
  CHECK_MISUSE(read_ahead, block, loop);
  CHECK_MISUSE(pack, block, 0, loop, out);
  CHECK_MISUSE(precompute, block);
  CHECK_MISUSE(decompose_reduction, block, loop, out);
  CHECK_MISUSE(rfactor, loop, 0, out);
  CHECK_MISUSE(cache_accumulator, block, loop, out, 4, count);
  CHECK_MISUSE(pad_einsum, block, factors, 1);
  CHECK_MISUSE(decompose_padding, block, loop, out);
  CHECK_MISUSE(lift_blocks, out, 4, count);
  CHECK_MISUSE(blockize, loop, out);
  CHECK_MISUSE(tensorize, loop, "dot_4x4_u8i8i32");
  CHECK_MISUSE(reindex, block, "read", 0, out);
  CHECK_MISUSE(prefetch, block, "A", -1, loop, 1);
  CHECK_MISUSE(spread_prefetch, block, "A", -1, loop, 1, loop);
  CHECK_MISUSE(transform_layout, block, "A", -1, "lambda i: (3 - i,)", nullptr);
  CHECK_MISUSE(transform_block_layout, block, "lambda i: (3 - i,)");
  CHECK_MISUSE(apply, "lift_blocks", nullptr, 0, out, 4, count);
  CHECK_MISUSE(replay, "pass", nullptr);
  CHECK_MISUSE(work_on, "main");
}

TEST_F(ScheduleMisuse, OfTheScheduleItself) {
  tc_schedule* schedule = nullptr;
  tc_program* result = nullptr;
  tc::Text text;
  tc_schedule_retain(nullptr);
  tc_schedule_release(nullptr);
  EXPECT_REFUSED(tc_schedule_create(nullptr, nullptr, nullptr, &schedule), "'program'");
  EXPECT_REFUSED(tc_schedule_create(nullptr, program.get(), nullptr, nullptr), "'out'");
  EXPECT_REFUSED(tc_schedule_copy(nullptr, &schedule), "'schedule'");
  EXPECT_REFUSED(tc_schedule_copy(sch, nullptr), "'out'");
  EXPECT_REFUSED(tc_schedule_get_program(nullptr, &result), "'schedule'");
  EXPECT_REFUSED(tc_schedule_get_program(sch, nullptr), "'out'");
  EXPECT_REFUSED(tc_schedule_get_trace(nullptr, text.out()), "'schedule'");
  EXPECT_REFUSED(tc_schedule_get_trace(sch, nullptr), "'out'");
  EXPECT_REFUSED(tc_schedule_get_name(sch, loop, nullptr), "'out'");
  EXPECT_REFUSED(tc_schedule_get_extent(sch, loop, nullptr), "'out'");
  EXPECT_REFUSED(tc_schedule_get_name(nullptr, loop, text.out()), "'schedule'");
  EXPECT_REFUSED(tc_schedule_get_extent(nullptr, loop, text.out()), "'schedule'");
  EXPECT_TC_ERROR(tc::Check(tc_schedule_get_name(sch, -7, text.out())), TC_SCHEDULE_ERROR,
                  "another schedule");
  EXPECT_TC_ERROR(tc::Check(tc_schedule_get_extent(sch, block, text.out())), TC_SCHEDULE_ERROR,
                  "loop");
  EXPECT_TC_ERROR(tc::Check(tc_schedule_work_on(sch, "other")), TC_SCHEDULE_ERROR, "'other'");
  EXPECT_TC_ERROR(tc::Check(tc_schedule_replay(sch, "sch.", nullptr)), TC_SCHEDULE_ERROR, ":1:");
}

}  // namespace
}  // namespace tensorc
