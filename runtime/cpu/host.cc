#include "runtime/cpu/host.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include "runtime/cpu/quota.h"
#include "runtime/format/cpu_features.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {
namespace {

#if defined(__x86_64__)

constexpr const auto& kFeatures = kX86Features;

void ReadName(HostCpu& cpu) {
  constexpr unsigned kFirstBrandLeaf = 0x80000002;
  unsigned brand[3][4] = {};
  for (unsigned i = 0; i < 3; ++i) {
    __get_cpuid(kFirstBrandLeaf + i, &brand[i][0], &brand[i][1], &brand[i][2], &brand[i][3]);
  }
  std::memcpy(cpu.name, brand, sizeof(brand));
}

#else

constexpr const auto& kFeatures = kAarch64Features;

void ReadName(HostCpu& cpu) { std::memcpy(cpu.name, kHostArchitecture, sizeof(kHostArchitecture)); }

#endif

constexpr size_t LongestFeatureList() {
  size_t size = 0;
  for (const CpuFeature& feature : kFeatures) size += __builtin_strlen(feature.name) + 1;
  return size;
}
static_assert(LongestFeatureList() <= sizeof(HostCpu::features));

constinit HostCpu host_cpu = {};

void Detect() {
  ReadName(host_cpu);
  char* end = host_cpu.features;
  for (const CpuFeature& feature : kFeatures) {
    if (!HostHas(feature)) continue;
    if (end != host_cpu.features) *end++ = ' ';
    end = stpcpy(end, feature.name);
  }
}

}  // namespace

const HostCpu& DetectHostCpu() {
  static constinit pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, Detect);
  return host_cpu;
}

int64_t AvailableCpus() {
  cpu_set_t masks[8];  // The kernel refuses a mask with fewer bits than it may have CPUs.
  if (sched_getaffinity(0, sizeof(masks), masks) != 0) return 1;
  return std::min<int64_t>({CPU_COUNT_S(sizeof(masks), masks),
                            CpuQuota("/proc/self/cgroup", "/sys/fs/cgroup"), TC_MAX_THREADS});
}

}  // namespace tensorc::runtime
