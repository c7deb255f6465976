#ifndef TENSORC_RUNTIME_CPU_QUOTA_H_
#define TENSORC_RUNTIME_CPU_QUOTA_H_

#include <cstdint>

namespace tensorc::runtime {

// The CPUs' worth of time that the process may use, rounded up: the least over its control groups
// of either version and their ancestors, or INT64_MAX. The file `membership` lists the groups,
// which are mounted at `mount`.
int64_t CpuQuota(const char* membership, const char* mount);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CPU_QUOTA_H_
