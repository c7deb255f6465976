// The forms that a compile gives, and what a module says of its work.
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "tests/support/client.h"

namespace tensorc {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr char kLayer[] = R"(
@T.prim_func
def layer(a: T.handle, B: T.Buffer((24, 40), "float32"), c: T.handle):
    m = T.int32()
    A = T.match_buffer(a, (m, 24), "float32")
    C = T.match_buffer(c, (m, 40), "float32")
    Product = T.alloc_buffer((m, 40), "float32")
    for i, j, k in T.grid(m, 40, 24):
        with T.block("product"):
            vi, vj, vk = T.axis.remap("SSR", [i, j, k])
            with T.init():
                Product[vi, vj] = 0
            Product[vi, vj] += A[vi, vk] * B[vk, vj]
    for i, j in T.grid(m, 40):
        with T.block("relu"):
            vi, vj = T.axis.remap("SS", [i, j])
            C[vi, vj] = T.max(Product[vi, vj], 0)
)";

class Modules : public testing::Test {
 protected:
  static void ExpectComputesLayer(const tc::Module& module) {
    auto a = Data<float>::Filled({2, 24}, 0.5);
    auto b = Data<float>::Filled({24, 40}, 3);
    auto c = Data<float>::Filled({2, 40}, -1);
    module["layer"](a(), b(), c());
    EXPECT_THAT(c, testing::Each(36));
  }

  static std::vector<tc_stage_info> StagesOf(const tc::Function& function, int64_t size) {
    tc_function_info info{.struct_size = sizeof(info)};
    tc::Check(tc_function_get_info(function.get(), &info));
    std::vector<tc_stage_info> stages(info.num_stages, {.struct_size = sizeof(tc_stage_info)});
    for (size_t i = 0; i < stages.size(); ++i) {
      tc::Check(tc_function_get_stage(function.get(), i, &size, &stages[i]));
    }
    return stages;
  }

  const tc::Context context;
  const tc::Program program = tc::Program::Parse(kLayer);
};

TEST_F(Modules, AreTheSameBytesEachTimeAndWhenTheirTraceIsReplayed) {
  const std::vector<const char*> targets = {"x86-64-v3", "aarch64"};
  tc_compile_options options{.targets = targets.data(), .num_targets = targets.size()};
  const std::string first = program.Emit(context, "module", options);
  EXPECT_TRUE(tc::Program::Parse(kLayer).Emit(context, "module", options) == first);
  const std::string trace = program.Emit(context, "trace", options);
  options.trace = trace.c_str();
  EXPECT_TRUE(program.Emit(context, "module", options) == first) << trace;
}

TEST_F(Modules, OfSeveralTargetsRunTheOneThatFits) {
  const std::vector<const char*> targets = {"aarch64", "x86-64-v2"};
  const std::string path = testing::TempDir() + "/layer.tcmod";
  program.Compile(context, {.targets = targets.data(), .num_targets = targets.size()}).Save(path);
  ExpectComputesLayer(tc::Module::Load(context, path));
}

TEST_F(Modules, ScheduledScriptCompilesAsItStands) {
  const tc::Program scheduled = tc::Program::Parse(program.Emit(context, "script"));
  ExpectComputesLayer(scheduled.Compile(context, {.schedule = "none"}));
}

TEST_F(Modules, ATraceIsReplayedAndItsErrorsNameItsFile) {
  constexpr char kTrace[] = R"(b0 = sch.get_block(name="product")
l1, l2, l3 = sch.get_loops(block=b0)
l4, l5 = sch.split(loop=l2, factors=[None, 7])
)";
  EXPECT_THAT(program.Emit(context, "script", {.trace = kTrace}), HasSubstr("6, 7"));
  ExpectComputesLayer(program.Compile(context, {.trace = kTrace}));
  const std::string wrong = std::string(kTrace) + "sch.parallel(loop=l3)\n";
  EXPECT_TC_ERROR(program.Compile(context, {.trace = wrong.c_str(), .trace_name = "mine.trace"}),
                  TC_SCHEDULE_ERROR, "mine.trace");
}

TEST_F(Modules, EmitEachForm) {
  const char* target = "aarch64";
  const tc_compile_options options{
      .targets = &target, .num_targets = 1, .schedule = "none", .symbol_prefix = "net"};
  EXPECT_THAT(program.Emit(context, "llvm", options), HasSubstr("target triple = \"aarch64"));
  EXPECT_THAT(program.Emit(context, "asm", options), HasSubstr("fmadd"));
  EXPECT_THAT(program.Emit(context, "object", options), testing::StartsWith("\177ELF"));
  EXPECT_THAT(program.Emit(context, "header", options), HasSubstr("net_layer("));
  EXPECT_TC_ERROR(program.Emit(context, "opencl", options), TC_UNSUPPORTED, "OpenCL");
  target = "interp";
  EXPECT_TC_ERROR(program.Emit(context, "module", options), TC_UNSUPPORTED, "'interp'");
}

TEST_F(Modules, KeepTheSourcesThatAreAskedFor) {
  const char* kind = "script";
  const tc::Module module =
      program.Compile(context, {.schedule = "none", .sources = &kind, .num_sources = 1});
  const char* text = nullptr;
  tc::Check(tc_module_get_source(module.get(), kind, &text));
  EXPECT_EQ(text, program.Script());
  EXPECT_TC_ERROR(tc::Check(tc_module_get_source(module.get(), "asm", &text)), TC_NOT_FOUND, "");
}

TEST_F(Modules, UncheckedOnesHaveNoBoundsChecks) {
  const tc::Program gather = tc::Program::Parse(R"(
@T.prim_func
def f(Lookup: T.Buffer((8,), "int32"), i: T.int32) -> T.int32:
    return Lookup[i]
)");
  EXPECT_THAT(gather.Emit(context, "llvm"), HasSubstr("'Lookup'"));
  EXPECT_THAT(gather.Emit(context, "llvm", {.unchecked = 1}), Not(HasSubstr("'Lookup'")));
}

TEST_F(Modules, CountTheSourcesOperationsWhateverTheSchedule) {
  for (const int64_t profile : {0, 1}) {
    double flops = 0;
    for (const tc_stage_info& stage :
         StagesOf(program.Compile(context, {.profile = profile})["layer"], 5)) {
      flops += stage.flops;
    }
    EXPECT_EQ(flops, 5 * 40 * (2 * 24 + 1));
  }
}

TEST_F(Modules, ProfiledOnesTimeEachStage) {
  const tc::Function layer = program.Compile(context, {.schedule = "none", .profile = 1})["layer"];
  const std::vector<tc_stage_info> stages = StagesOf(layer, 5);
  ASSERT_EQ(stages.size(), 2);
  EXPECT_STREQ(stages[0].name, "product");
  EXPECT_EQ(stages[0].flops, 2 * 5 * 40 * 24);
  EXPECT_EQ(stages[0].bytes, 4 * (5 * 24 + 24 * 40 + 5 * 40));
  EXPECT_STREQ(stages[1].name, "relu");

  auto a = Data<float>::Filled({50, 24}, 1);
  auto b = Data<float>::Filled({24, 40}, 1);
  auto c = Data<float>::Filled({50, 40}, 0);
  const tc_value args[] = {tc::ArgumentOf(a()), tc::ArgumentOf(b()), tc::ArgumentOf(c())};
  double seconds[2] = {};
  const tc_call_options options{.struct_size = sizeof(options), .stage_seconds = seconds};
  tc::Check(tc_function_call_with(layer.get(), args, 3, &options, nullptr));
  EXPECT_THAT(seconds, testing::Each(testing::Gt(0)));
}

TEST_F(Modules, DoNotGuessAtWorkThatDependsOnData) {
  const tc::Module module = tc::Program::Parse(R"(
@T.prim_func
def f(X: T.Buffer((1,), "float32")):
    while X[0] < 100:
        X[0] = X[0] * 2
)")
                                .Compile(context);
  const tc_stage_info stage = StagesOf(module["f"], 0)[0];
  EXPECT_TRUE(std::isnan(stage.flops));
  EXPECT_EQ(stage.bytes, 4);
}

}  // namespace
}  // namespace tensorc
