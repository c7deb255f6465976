// Runs the rules for a machine with tiny caches, so that small programs get every level of
// blocking, and with their decisions forced at random, as the tuner does.
#include <random>
#include <string>

#include "compiler/autoschedule/auto_schedule.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/printer.h"
#include "compiler/schedule/trace/trace_file.h"
#include "gtest/gtest.h"
#include "tests/compiler/schedule/programs.h"
#include "tests/support/native.h"

namespace tensorc {
namespace {

using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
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

std::vector<std::string> RulesOf(const Schedule& schedule) {
  std::vector<std::string> rules;
  for (const Remark& remark : schedule.remarks()) rules.push_back(remark.rule);
  return rules;
}

Schedule ByRules(const std::string& script) {
  Decisions decisions;
  return ByRules(script, decisions);
}

using Rules = ::testing::Matcher<std::vector<std::string>>;

// `rules` are to take the stages.
void ExpectRightUnderAnyDecisions(const Rules& rules, const std::string& script,
                                  const Inputs& inputs = {}) {
  const Trials trials(ParseOrDie(script), inputs);
  std::mt19937 random(1);
  Decisions decisions;
  for (int round = 0; round < 3; ++round) {
    const Schedule schedule = ByRules(script, decisions);
    // Forced decisions may leave one tile, and so nothing to fuse.
    if (round == 0) EXPECT_THAT(RulesOf(schedule), rules) << script;
    ASSERT_OK(JudgeNative(trials, schedule.func())) << ToScript(schedule.func());
    Decisions next;
    for (const Decisions::Decision& made : decisions.made()) {
      if (round == 0 || random() % 2 == 0)
        next.Force(made.name, made.options[random() % made.options.size()].value);
    }
    decisions = next;
  }
}

TEST(RulesOnCpu, KeepMatmulsRight) {
  ExpectRightUnderAnyDecisions(Each("register tile"), Matmul("23", "37", "41"));
  ExpectRightUnderAnyDecisions(Each("register tile"), Matmul("1", "70", "33"));
  ExpectRightUnderAnyDecisions(Each("register tile"), Matmul("19", "1", "70"));
  ExpectRightUnderAnyDecisions(Each("register tile"), Matmul("n", "m", "p"), {.max_size = 30});
  ExpectRightUnderAnyDecisions(Each("register tile"), Matmul("n", "m", "p"), {.sizes = {{"p", 0}}});
}

TEST(RulesOnCpu, KeepReductionsRight) {
  ExpectRightUnderAnyDecisions(Each("register tile"), RowSum("13", "45", "7"));
  ExpectRightUnderAnyDecisions(Contains("register tile"), RowSum("2", "m", "7"),
                               {.max_size = 5000});
  ExpectRightUnderAnyDecisions(Each("register tile"), RowSum("n", "m", "7"), {.sizes = {{"m", 0}}});
  ExpectRightUnderAnyDecisions(Each("joint reduction"), Argmax("37", "best[vi] >= A[vi, vk]"),
                               {.min_int = -1, .max_int = 1});
}

TEST(RulesOnCpu, KeepPipelinesRight) {
  ExpectRightUnderAnyDecisions(Each("pipeline"), Softmax("21", "43"));
  ExpectRightUnderAnyDecisions(Each("pipeline"), Softmax("n", "m"), {.max_size = 40});
  ExpectRightUnderAnyDecisions(Each("pipeline"), Blur("45", "70"));
  ExpectRightUnderAnyDecisions(Each("pipeline"), Blur("n", "m"), {.max_size = 50});
}

// The product P of A and B, and `rest`.
std::string ProductThen(const std::string& depth, const std::string& rest) {
  return Function(absl::StrCat("A: T.Buffer((26, ", depth, ")), B: T.Buffer((", depth,
                               ", 40)), Y: T.Buffer((26, 40)), Z: T.Buffer((26, 40))"),
                  absl::StrCat("P = T.alloc_buffer((26, 40))\nfor i, j in T.grid(26, 40):\n",
                               "    P[i, j] = 0.0\n    for k in range(", depth, "):\n",
                               "        P[i, j] += A[i, k] * B[k, j]\n", rest));
}

TEST(RulesOnCpu, FuseEpiloguesOfEveryKind) {
  const std::string each = "for i, j in T.grid(26, 40):\n    ";
  const std::string relu = each + "Y[i, j] = T.max(P[i, j], 0.0)\n";
  ExpectRightUnderAnyDecisions(Each("register tile"), ProductThen("150", relu));
  ExpectRightUnderAnyDecisions(Each("register tile"), ProductThen("p", relu), {.max_size = 60});
  ExpectRightUnderAnyDecisions(Each("register tile"), ProductThen("p", relu),
                               {.sizes = {{"p", 0}}});
  ExpectRightUnderAnyDecisions(Each("register tile"),
                               ProductThen("9", each + "Y[i, j] = P[i, j] if j <= i else -9.0\n"));
  ExpectRightUnderAnyDecisions(Each("register tile"),
                               ProductThen("9", relu + each + "Z[i, j] = -P[i, j]\n"));
}

TEST(RulesOnCpu, EnterBranchesAndStepsInTime) {
  for (const char* around : {"if X[0] > -0.9:", "while t < 2:", "for step in range(2):"}) {
    ExpectRightUnderAnyDecisions(Each("register tile"),
                                 Function("A: T.Buffer((20, 20)), X: T.Buffer(20), Q: T.Buffer(20)",
                                          absl::StrCat("t = 0\n", around, R"(
    t += 1
    for i in range(20):
        Q[i] = 0.0
        for j in range(20):
            Q[i] += A[i, j] * X[j]
    X[0] = Q[1] + Q[19]
)")));
  }
}

TEST(RulesOnCpu, ReduceOverSeveralSymbolicAxes) {
  ExpectRightUnderAnyDecisions(Each("register tile"),
                               Function("A: T.Buffer((n, m, p)), S: T.Buffer(n)", R"(
for i in range(n):
    S[i] = 0.0
    for j, k in T.grid(m, p):
        S[i] += A[i, j, k]
)"));
}

TEST(RulesOnCpu, SayWhyAndWhereAHeavyStageKeepsItsOrder) {
  const auto recurrence = [](const std::string& size) {
    return ByRules(Function(absl::StrCat("A: T.Buffer((", size, ", ", size, "))"),
                            absl::StrCat("for i, j in T.grid(", size, " - 1, ", size, " - 1):\n",
                                         "    A[i + 1, j + 1] = A[i, j + 1] * A[i + 1, j]\n")))
        .remarks();
  };
  const std::vector<Remark> heavy = recurrence("2000");
  ASSERT_EQ(heavy.size(), 1);
  EXPECT_EQ(heavy[0].stage, "A");
  EXPECT_EQ(heavy[0].rule, "source order");
  EXPECT_TRUE(heavy[0].is_note);
  EXPECT_THAT(heavy[0].location, HasSubstr(":"));
  EXPECT_THAT(heavy[0].refusals, Contains(HasSubstr("elementwise: cannot")));
  EXPECT_FALSE(recurrence("20").at(0).is_note);
}

TEST(RulesOnCpu, UndoLiftingOnlyWhereNoRuleRepaysIt) {
  const std::string params = "A: T.Buffer((90, 90)), C: T.Buffer((90, 90)), V: T.Buffer(90)";
  const std::string horner = TraceOf(Function(params, R"(
for i, j in T.grid(90, 90):
    s = 0.0
    for k in range(90):
        s = s * 0.5 + A[i, k] * A[j, k]
    C[i, j] = s
)"));
  EXPECT_THAT(horner, Not(HasSubstr("lift_blocks")));
  EXPECT_THAT(RulesOf(ByRules(Function(params, R"(
for i, k, j in T.grid(90, 90, 90):
    C[i, j] += A[i, k] * A[k, j]
for i in range(1, 90):
    V[i] = V[i - 1] * 0.5
)"))),
              ElementsAre("register tile", "source order"));
}

TEST(RulesOnCpu, OfferTheTunerNoChoiceOfARuleThatGaveUp) {
  Decisions decisions;
  const Schedule schedule = ByRules(
      Function("A: T.Buffer(n)", "for i in range(n - 1):\n    A[i + 1] = A[i] * 0.5\n"), decisions);
  EXPECT_THAT(RulesOf(schedule), ElementsAre("source order"));
  EXPECT_TRUE(decisions.made().empty());
}

TEST(Attempts, KeepAnInternalErrorAndNoRefusal) {
  Decisions decisions;
  Attempts attempts(decisions);
  Schedule schedule = ScheduleOf(TwoStages("2", "2"));
  EXPECT_FALSE(attempts.Attempt(schedule, "a", [](Schedule&) { return Refuse("no"); }));
  EXPECT_OK(attempts.internal_error());
  EXPECT_FALSE(
      attempts.Attempt(schedule, "b", [](Schedule&) { return absl::InternalError("bug"); }));
  EXPECT_EQ(attempts.internal_error().message(), "bug");
  EXPECT_THAT(attempts.TakeRefusals(), ElementsAre("a: no", "b: bug"));
}

TEST(RulesOnCpu, FuseTheSameStagesForAnyNumberOfCores) {
  for (const char* target : {"x86-64-v3,cores=1", "x86-64-v3,cores=64"}) {
    Schedule schedule = ScheduleOf(Softmax("12", "1000"));
    Decisions decisions;
    ASSERT_OK(AutoSchedule(schedule, OrDie(ParseTarget(target)), decisions));
    EXPECT_THAT(RulesOf(schedule), ElementsAre("pipeline", "pipeline", "pipeline", "pipeline"));
  }
}

TEST(EstimateStages, GroupsAsTheRulesDoAndGrowsWithTheWork) {
  const auto estimate = [](const std::string& script, const char* target = "x86-64-v3") {
    return OrDie(EstimateStages(ParseOrDie(script), OrDie(ParseTarget(target))));
  };
  for (const char* target : {"x86-64-v3", "opencl"}) {
    const std::vector<GroupCost> softmax = estimate(Softmax("512", "512"), target);
    ASSERT_EQ(softmax.size(), 1);
    EXPECT_THAT(softmax[0].stages, Contains("sum"));
  }
  const GroupCost small = estimate(Matmul("96", "128", "128")).at(0);
  EXPECT_EQ(small.rule, "register tile");
  // Two ports of eight lanes each.
  EXPECT_GT(small.cycles, 96 * 128 * 128 / 16);
  EXPECT_NEAR(estimate(Matmul("192", "128", "128")).at(0).cycles / small.cycles, 2, 0.2);
  EXPECT_LT(estimate(Matmul("96", "128", "128"), "aarch64,cpu=neoverse-v2").at(0).cycles,
            estimate(Matmul("96", "128", "128"), "aarch64,cpu=neoverse-n1").at(0).cycles);
}

TEST(RulesOnCpu, TileAndPackAContraction) {
  const std::string trace = TraceOf(Matmul("200", "300", "100"));
  for (const char* step : {"cache_accumulator", "sch.pack", "sch.vectorize", "sch.parallel"})
    EXPECT_THAT(trace, HasSubstr(step));
}

TEST(RulesOnCpu, KeepSmallWorkOnTheCallingThread) {
  EXPECT_THAT(TraceOf(Matmul("16", "16", "16")), Not(HasSubstr("parallel")));
  EXPECT_THAT(TraceOf(TwoStages("8", "64")), Not(HasSubstr("parallel")));
}

TEST(RulesOnCpu, ShareFewLongRowsAmongThreads) {
  EXPECT_THAT(TraceOf(RowSum("1", "4000000")), HasSubstr("parallel"));
}

TEST(RulesOnCpu, FinishASoftmaxRowByRow) {
  Decisions decisions;
  const Schedule schedule = ByRules(Softmax("512", "512"), decisions);
  ASSERT_NE(schedule.func().body.As<For>(), nullptr) << ToScript(schedule.func());
  EXPECT_EQ(schedule.func().body.As<For>()->kind, LoopKind::kParallel);
}

}  // namespace
}  // namespace tensorc
