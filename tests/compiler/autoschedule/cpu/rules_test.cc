// Runs the rules for a machine with tiny caches, so that small programs get every level of
// blocking, and with their decisions forced at random, as the tuner does.
#include <random>
#include <string>

#include "compiler/autoschedule/auto_schedule.h"
#include "compiler/ir/printer.h"
#include "compiler/schedule/trace/trace_file.h"
#include "gtest/gtest.h"
#include "tests/compiler/schedule/programs.h"
#include "tests/support/native.h"

namespace tensorc {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

Target TinyMachine() {
  Target target = OrDie(ParseTarget("x86-64-v3"));
  target.cpu.l1_bytes = 512;
  target.cpu.l2_bytes = 4096;
  target.cpu.cores = 2;
  return target;
}

Schedule ByRules(const std::string& script, Decisions& decisions) {
  Schedule schedule = ScheduleOf(script);
  EXPECT_OK(AutoSchedule(schedule, TinyMachine(), decisions));
  return schedule;
}

std::string TraceOf(const std::string& script) {
  Decisions decisions;
  return WriteTraceFile({{"main", "", ByRules(script, decisions).trace()}});
}

void ExpectRightUnderAnyDecisions(const std::string& script, const Inputs& inputs = {}) {
  const Trials trials(ParseOrDie(script), inputs);
  std::mt19937 random(1);
  Decisions decisions;
  for (int round = 0; round < 3; ++round) {
    const Schedule schedule = ByRules(script, decisions);
    ASSERT_OK(JudgeNative(trials, schedule.func())) << ToScript(schedule.func());
    Decisions next;
    for (const Decisions::Decision& made : decisions.made()) {
      if (round == 0 || random() % 2 == 0)
        next.Force(made.name, made.options[random() % made.options.size()].value);
    }
    decisions = next;
  }
}

TEST(CpuRules, KeepMatmulsRight) {
  ExpectRightUnderAnyDecisions(Matmul("23", "37", "41"));
  ExpectRightUnderAnyDecisions(Matmul("1", "70", "33"));
  ExpectRightUnderAnyDecisions(Matmul("19", "1", "70"));
  ExpectRightUnderAnyDecisions(Matmul("n", "m", "p"), {.max_size = 30});
  ExpectRightUnderAnyDecisions(Matmul("n", "m", "p"), {.sizes = {{"p", 0}}});
}

TEST(CpuRules, KeepReductionsRight) {
  ExpectRightUnderAnyDecisions(RowSum("13", "45", "7"));
  ExpectRightUnderAnyDecisions(RowSum("2", "m", "7"), {.max_size = 5000});
  ExpectRightUnderAnyDecisions(RowSum("n", "m", "7"), {.sizes = {{"m", 0}}});
  ExpectRightUnderAnyDecisions(Argmax("37", "best[vi] >= A[vi, vk]"),
                               {.min_int = -1, .max_int = 1});
}

TEST(CpuRules, KeepPipelinesRight) {
  ExpectRightUnderAnyDecisions(Softmax("21", "43"));
  ExpectRightUnderAnyDecisions(Softmax("n", "m"), {.max_size = 40});
  ExpectRightUnderAnyDecisions(Blur("45", "70"));
  ExpectRightUnderAnyDecisions(Blur("n", "m"), {.max_size = 50});
}

TEST(CpuRules, TileAndPackAContraction) {
  const std::string trace = TraceOf(Matmul("200", "300", "100"));
  for (const char* step : {"cache_accumulator", "sch.pack", "sch.vectorize", "sch.parallel"})
    EXPECT_THAT(trace, HasSubstr(step));
}

TEST(CpuRules, KeepSmallWorkOnTheCallingThread) {
  EXPECT_THAT(TraceOf(Matmul("16", "16", "16")), Not(HasSubstr("parallel")));
  EXPECT_THAT(TraceOf(TwoStages("8", "64")), Not(HasSubstr("parallel")));
}

TEST(CpuRules, ShareFewLongRowsAmongThreads) {
  EXPECT_THAT(TraceOf(RowSum("1", "4000000")), HasSubstr("parallel"));
}

TEST(CpuRules, FinishASoftmaxRowByRow) {
  Decisions decisions;
  const Schedule schedule = ByRules(Softmax("512", "512"), decisions);
  ASSERT_NE(schedule.func().body.As<For>(), nullptr) << ToScript(schedule.func());
  EXPECT_EQ(schedule.func().body.As<For>()->kind, LoopKind::kParallel);
}

}  // namespace
}  // namespace tensorc
