#include "runtime/cpu/quota.h"

#include <filesystem>
#include <fstream>
#include <map>
#include <string>

#include "gtest/gtest.h"

namespace tensorc::runtime {
namespace {

int64_t QuotaWith(const std::map<std::string, std::string>& files) {
  const std::filesystem::path root = testing::TempDir() + "/groups";
  std::filesystem::remove_all(root);
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }
  return CpuQuota((root / "self").c_str(), root.c_str());
}

TEST(CpuQuota, IsTheLeastOfAGroupAndItsAncestors) {
  EXPECT_EQ(QuotaWith({{"self", "0::/a/b\n"},
                       {"a/b/cpu.max", "max 100000\n"},
                       {"a/cpu.max", "250000 100000\n"}}),
            3);
  EXPECT_EQ(QuotaWith({{"self", "0::/a/b\n"},
                       {"a/b/cpu.max", "1000 100000\n"},
                       {"a/cpu.max", "250000 100000\n"}}),
            1);
}

TEST(CpuQuota, FindsAContainersGroupAtTheRoot) {
  EXPECT_EQ(QuotaWith({{"self", "0::/\n"}, {"cpu.max", "400000 100000\n"}}), 4);
  EXPECT_EQ(QuotaWith({{"self", "5:cpuset:/x\n3:cpu,cpuacct:/docker/1f\n"},
                       {"cpu/cpu.cfs_quota_us", "100000\n"},
                       {"cpu/cpu.cfs_period_us", "50000\n"}}),
            2);
}

TEST(CpuQuota, IsBoundlessWithNoLimit) {
  EXPECT_EQ(QuotaWith({}), INT64_MAX);
  EXPECT_EQ(QuotaWith({{"self", "1:cpu:/\nnonsense"}, {"cpu/cpu.cfs_quota_us", "-1\n"}}),
            INT64_MAX);
}

}  // namespace
}  // namespace tensorc::runtime
