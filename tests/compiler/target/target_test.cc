#include "compiler/target/target.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "compiler/target/processors.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

using testing::IsEmpty;

CpuTarget CpuOf(absl::string_view text) { return OrDie(ParseTarget(text)).cpu; }

TEST(Target, DescribesEachInstructionSet) {
  const CpuTarget v2 = CpuOf("x86-64-v2");
  EXPECT_EQ(v2.vector_bytes, 16);
  EXPECT_FALSE(v2.has_fma);
  EXPECT_EQ(v2.masked_lane_bytes, 0);

  const CpuTarget v3 = CpuOf("x86-64-v3");
  EXPECT_EQ(v3.vector_bytes, 32);
  EXPECT_EQ(v3.vector_registers, 16);
  EXPECT_TRUE(v3.has_fma);
  EXPECT_EQ(v3.masked_lane_bytes, 4);

  const CpuTarget v4 = CpuOf("x86-64-v4");
  EXPECT_EQ(v4.vector_bytes, 64);
  EXPECT_EQ(v4.vector_registers, 32);
  EXPECT_EQ(v4.masked_lane_bytes, 1);

  const CpuTarget arm = CpuOf("aarch64");
  EXPECT_EQ(arm.architecture, "aarch64");
  EXPECT_EQ(arm.vector_bytes, 16);
  EXPECT_EQ(arm.vector_registers, 32);
  EXPECT_EQ(arm.dot_product, DotProduct::kInt16Pairs);
}

TEST(Target, AProcessorBringsItsFeaturesAndCaches) {
  const CpuTarget a76 = CpuOf("aarch64, cpu=cortex-a76, cores=4");
  EXPECT_EQ(a76.dot_product, DotProduct::kSameSign);
  EXPECT_EQ(a76.l1_bytes, 65536);
  EXPECT_EQ(a76.tuning, "cortex-a76");
  EXPECT_EQ(a76.cores, 4);
  EXPECT_EQ(CpuOf("x86-64-v4,cpu=cascadelake").dot_product, DotProduct::kUnsignedBySigned);
}

TEST(Target, EveryListedFeatureIsOneThatTheLoaderKnows) {
  for (const Architecture& architecture : Architectures()) {
    for (const Processor& processor : Processors()) {
      if (processor.architecture != architecture.name) continue;
      const char* set = architecture.name == "aarch64" ? "aarch64" : "x86-64";
      for (const std::string& name : CpuOf(absl::StrCat(set, ",cpu=", processor.name)).features) {
        EXPECT_TRUE(std::ranges::any_of(architecture.features,
                                        [&](const auto& known) { return name == known.name; }))
            << processor.name << " lists " << name;
      }
    }
  }
}

TEST(Target, CpuIsThisMachine) {
  const CpuTarget host = CpuOf("cpu");
  EXPECT_GE(host.l1_bytes, 8192);
  EXPECT_GE(host.l2_bytes, host.l1_bytes);
#if defined(__x86_64__)
  EXPECT_EQ(host.Has("avx2"), __builtin_cpu_supports("avx2") != 0);
  EXPECT_EQ(host.Has("avx512vl"), __builtin_cpu_supports("avx512vl") != 0);
#endif
}

TEST(Target, OpenClHasLimitsAndABaselineHost) {
  const Target plain = OrDie(ParseTarget("opencl,host=x86-64"));
  EXPECT_EQ(plain.kind, TargetKind::kOpenCl);
  EXPECT_THAT(plain.cpu.features, IsEmpty());
  EXPECT_EQ(plain.gpu.max_work_group, 256);
  EXPECT_EQ(plain.gpu.local_memory_bytes, 32768);

  const Target small =
      OrDie(ParseTarget("opencl,host=aarch64,max_work_group=64,local_memory=8192"));
  EXPECT_EQ(small.cpu.architecture, "aarch64");
  EXPECT_EQ(small.gpu.max_work_group, 64);
  EXPECT_EQ(small.gpu.local_memory_bytes, 8192);
}

TEST(Target, RefusesWhatItDoesNotKnowByName) {
  for (const auto& [text, words] : {
           std::pair("", "the targets are cpu, x86-64, x86-64-v2"),
           std::pair("cuda", "target 'cuda': unknown name"),
           std::pair("cpu,fast", "expected NAME=VALUE, not 'fast'"),
           std::pair("cpu,host=aarch64", "unknown option 'host'; this target has cpu, cores"),
           std::pair("interp,cores=2", "this target has none"),
           std::pair("aarch64,cpu=haswell", "those of aarch64 are cortex-a35"),
           std::pair("cpu,cores=1,cores=2", "'cores' is given twice"),
           std::pair("opencl,host=mips", "unknown host 'mips'"),
           std::pair("opencl,max_work_group=0", "from 1 to 1024, not '0'"),
       }) {
    EXPECT_THAT(ParseTarget(text), FailsWith(kArgumentError, words)) << text;
  }
}

}  // namespace
}  // namespace tensorc
