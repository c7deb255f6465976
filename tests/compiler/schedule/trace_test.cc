#include "compiler/schedule/trace/trace_file.h"
#include "gtest/gtest.h"
#include "tests/compiler/schedule/programs.h"

namespace tensorc {
namespace {

using testing::ElementsAre;

std::vector<std::string> Names(Schedule sch, const char* query, const Value& from) {
  std::vector<std::string> names;
  const Value::List blocks = OrDie(sch.Apply(query, {from}));
  for (const Value& block : blocks)
    names.push_back(OrDie(sch.Find(*block.As<BlockHandle>())).block().name);
  return names;
}

TEST(Queries, FollowTheDataflow) {
  const Schedule sch = ScheduleOf(Softmax("2", "2"));
  const BlockHandle exp = OrDie(sch.GetBlock("exp"));
  EXPECT_THAT(Names(sch, "get_producers", exp), ElementsAre("max"));
  EXPECT_THAT(Names(sch, "get_consumers", exp), ElementsAre("sum", "norm"));
  EXPECT_THAT(Names(sch, "get_child_blocks", sch.Root()), ElementsAre("max", "exp", "sum", "norm"));
  EXPECT_THAT(Names(sch, "get_child_blocks", OrDie(sch.GetLoops(exp))[0]), ElementsAre("exp"));
  EXPECT_THAT(Names(sch, "get_output_blocks", sch.Root()), ElementsAre("norm"));
  EXPECT_THAT(sch.GetBlock("soft"), IsRefused("no block is named 'soft'; there are 'root', 'max'"));
}

TEST(Handles, StaleAndForeignOnesAreErrors) {
  const Func func = ParseOrDie(Matmul("4", "4", "4"));
  Schedule sch = OrDie(Schedule::Create(func));
  const LoopHandle i = OrDie(sch.GetLoops(OrDie(sch.GetBlock("C"))))[0];
  Schedule copy = sch;
  EXPECT_THAT(OrDie(Schedule::Create(func)).Parallel(i), IsRefused("another schedule"));
  ASSERT_OK(sch.Split(i, {std::nullopt, 2}));
  EXPECT_THAT(sch.Parallel(i), IsRefused("stale"));
  EXPECT_OK(copy.Parallel(i));
}

TEST(Errors, ChangeNothingAndMarkThePlace) {
  Schedule sch = ScheduleOf(Matmul("4", "4", "4"));
  sch.set_shows_place(true);
  const Stmt before = sch.func().body;
  const absl::Status status = sch.Vectorize(OrDie(sch.GetLoops(OrDie(sch.GetBlock("C"))))[2]);
  EXPECT_THAT(std::string(status.message()),
              testing::ContainsRegex(
                  "cannot vectorize loop 'k'.*def main.*for [^\n]*k[^\n]*\n *#[ ^]*\\^"));
  EXPECT_EQ(sch.func().body, before);
  EXPECT_TRUE(sch.trace().empty());
}

TEST(Trace, RecordsTheQueriesThatItsStepsNeed) {
  Schedule sch = ScheduleOf(Matmul("4", "4", "4"));
  const BlockHandle block = OrDie(sch.GetBlock("C"));
  const Schedule::Loops loops = OrDie(sch.GetLoops(block));
  const Schedule::Loops parts = OrDie(sch.Split(loops[1], {std::nullopt, 2}));
  ASSERT_OK(sch.Fuse({loops[0], parts[0]}));
  ASSERT_OK(sch.Run("cache_read", {block, 0, "local", Schedule::Blocks{block}}));
  EXPECT_THAT(sch.trace().Lines(),
              ElementsAre("b0 = sch.get_block(name=\"C\")", "l1, l2, l3 = sch.get_loops(block=b0)",
                          "l4, l5 = sch.split(loop=l2, factors=[None, 2], "
                          "preserve_unit_iters=True, disable_predication=False)",
                          "l6 = sch.fuse(l1, l4, preserve_unit_iters=True)",
                          "b7 = sch.cache_read(block=b0, read_buffer_index=0, "
                          "storage_scope=\"local\", consumer_blocks=[b0], dtype=\"\")"));
}

TEST(Trace, ReachesPlainLoopsAndBlocksThatShareAName) {
  const std::string script = Function("A: T.Buffer((4, 4))", R"(
for i, j in T.grid(4, 4):
    A[i, j] = 0.0
for i in range(4):
    with T.block("x"):
        A[i, 0] = 1.0
for i in range(4):
    with T.block("x"):
        A[i, 1] = 2.0)");
  Schedule sch = ScheduleOf(script);
  const std::vector<Stmt> nests = StmtsOf(sch.func().body);
  ASSERT_OK(sch.Vectorize(sch.HandleOf(*nests[0].As<For>()->body.As<For>())));
  ASSERT_OK(sch.Annotate(sch.HandleOf(*nests[2].As<For>()->body.As<Block>()), "a \"key\"\n", -0.1));
  Schedule again = ScheduleOf(script);
  ASSERT_OK(ReplayTrace(WriteTraceFile({{"main", "", sch.trace()}}), "aarch64", again));
  EXPECT_EQ(testing::PrintToString(again.func()), testing::PrintToString(sch.func()));
}

TEST(TraceFile, ReadsWhatTvmPrints) {
  EXPECT_TRUE(Keeps(Matmul("4", "4", "4"),
                    "\xEF\xBB\xBF# from tvm import tir\r\n"
                    "def apply_trace(sch: tir.Schedule) -> None:\r\n"
                    "\tb0 = sch.get_sblock(name=\"C\", func_name=\"main\")\r\n"
                    "\tl1, l2, l3 = sch.get_loops(block=b0)\r\n"
                    "\tsch.reorder(l3, l2)"));
}

TEST(TraceFile, PicksTheSectionForTheFunctionAndTarget) {
  const std::string text = R"(trace_version = 1
with schedule(function="main") as sch:
    sch.add_unit_loop("C")
with schedule(function="main", target="aarch64") as sch:
    pass
with schedule(function="other", target="cpu") as sch:
    sch.compute_inline("C")
)";
  for (const auto& [target, extents] :
       {std::pair("cpu", "2 2 2 1"), std::pair("aarch64", "2 2 2")}) {
    Schedule sch = ScheduleOf(Matmul("2", "2", "2"));
    ASSERT_OK(ReplayTrace(text, target, sch));
    EXPECT_EQ(Extents(sch, "C"), extents);
  }
}

TEST(TraceFile, NamesTheLineThatIsWrongAndAppliesNothing) {
  const std::pair<const char*, const char*> cases[] = {
      {"trace_version = 2", "reads traces of version 1"},
      {"trace_version = 1\nwith schedule(function='f') as sch: pass",
       "no section for 'main' on cpu"},
      {"trace_version = 1\nsch.add_unit_loop('C')", "2:1: error: expected `with schedule("},
      {"sch.add_unit_loop('C')\nsch.unroll(l9)", "2:12: error: no earlier step defines 'l9'"},
      {"a, b = sch.get_loops('C')", "3 results"},
      {"sch.tile('C')", "no schedule primitive 'tile'"},
      {"sch.split('C', [2])", "argument 'loop': expected a loop"},
      {"sch.get_loops(blok='C')", "no argument 'blok'"},
      {"sch.get_loops()", "'block' is missing"},
      {"sch.annotate('C', 'a', 99999999999999999999)", "64 bits"},
      {"print(1)", "expected a step"},
      {"sch.get_loops(", "error"},
  };
  for (const auto& [text, words] : cases) {
    Schedule sch = ScheduleOf(Matmul("2", "2", "2"));
    EXPECT_THAT(ReplayTrace(text, "cpu", sch), IsRefused(words));
    EXPECT_TRUE(sch.trace().empty());
  }
}

TEST(TraceFile, ReadsAnIndexMapThatComesWithItsInverse) {
  EXPECT_TRUE(Keeps(TwoStages("4", "6"), R"(
sch.transform_layout(block="B", buffer=("write", 0), index_map=tvm.tirx.IndexMap.from_func(lambda i0, i1: (i0 // 2, i1, i0 % 2,), inverse_index_map=lambda i0, i1, i2: (i0 * 2 + i2, i1,)))
)"));
}

TEST(TraceFile, RecallsTheDrawsOfTvmsTuner) {
  const auto tuned = [](int location) {
    return absl::StrCat(R"(
def apply_trace(sch: s_tir.Schedule) -> None:
  b0 = sch.get_sblock(name="B", func_name="main")
  l1, l2 = sch.get_loops(block="C")
  v3, v4 = sch.sample_perfect_tile(loop=l2, n=2, max_innermost_factor=64, decision=[2, 3])
  l5, l6 = sch.split(loop=l2, factors=[v3, v4])
  v7 = sch.sample_categorical(candidates=[0, 16], probs=[0.5, 0.5], decision=1)
  sch.annotate(block_or_loop=l1, ann_key="pragma_auto_unroll_max_step", ann_val=v7)
  l8 = sch.sample_compute_location(block=b0, decision=)",
                        location, R"()
  sch.compute_at(block=b0, loop=l8, preserve_unit_loops=True, index=-1)
  sch.enter_postproc())");
  };
  const std::string program = TwoStages("5", "6");
  EXPECT_TRUE(Keeps(program, tuned(1)));
  EXPECT_EQ(Extents(Scheduled(program, tuned(1)), "B"), "5 2 1 3");
  EXPECT_EQ(LoopsAround(Scheduled(program, tuned(-1)), "B"), "");
  EXPECT_EQ(LoopsAround(Scheduled(program, tuned(-2)), "B"), "no such temporary");
  EXPECT_THAT(Try(program, tuned(3)), IsRefused("one of 3 candidates"));
  EXPECT_THAT(Try(program, "v = sch.sample_categorical(candidates=[1], probs=[1.0])"),
              IsRefused("needs `decision=`"));
  EXPECT_THAT(Try(program, "sch.read_at()"), IsRefused("use cache_read and compute_at"));
}

}  // namespace
}  // namespace tensorc
