// What this machine is.
#ifndef TENSORC_RUNTIME_CPU_HOST_H_
#define TENSORC_RUNTIME_CPU_HOST_H_

#include <cstdint>

namespace tensorc::runtime {

#if defined(__x86_64__)
inline constexpr char kHostArchitecture[] = "x86_64";
#elif defined(__aarch64__)
inline constexpr char kHostArchitecture[] = "aarch64";
#else
#error "The runtime supports x86-64 and AArch64."
#endif

struct HostCpu {
  char name[52];
  char features[256];  // Those of cpu_features.h that it has, separated by spaces.
};

const HostCpu& DetectHostCpu();

// The CPUs that this thread may run on and that its quota pays for, up to TC_MAX_THREADS.
int64_t AvailableCpus();

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CPU_HOST_H_
