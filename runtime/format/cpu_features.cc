#include "runtime/format/cpu_features.h"

#include <cstdint>

#if defined(__x86_64__)
#include <cpuid.h>
#else
#include <sys/auxv.h>
#endif

namespace tensorc::runtime {
namespace {

#if defined(__x86_64__)

struct Registers {
  unsigned eax, ebx, ecx, edx;
};

Registers Cpuid(unsigned leaf, unsigned subleaf = 0) {
  Registers r = {};
  __get_cpuid_count(leaf, subleaf, &r.eax, &r.ebx, &r.ecx, &r.edx);
  return r;
}

uint64_t Read(FeatureWord word) {
  // clang-format off
  switch (word) {
    case FeatureWord::kLeaf1Ecx: return Cpuid(1).ecx;
    case FeatureWord::kLeaf7Ebx: return Cpuid(7).ebx;
    case FeatureWord::kLeaf7Ecx: return Cpuid(7).ecx;
    case FeatureWord::kLeaf7Edx: return Cpuid(7).edx;
    case FeatureWord::kLeaf7Sub1Eax: return Cpuid(7).eax >= 1 ? Cpuid(7, 1).eax : 0;
    case FeatureWord::kExtendedEcx: return Cpuid(0x80000001).ecx;
    default: return 0;
  }
  // clang-format on
}

bool IsSaved(VectorState state) {
  if (state == VectorState::kBase) return true;
  if ((Cpuid(1).ecx & bit_OSXSAVE) == 0) return false;
  unsigned low = 0;
  unsigned high = 0;
  asm volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  const unsigned needed = state == VectorState::kAvx ? 0x06 : 0xe6;
  return (low & needed) == needed;
}

#else

uint64_t Read(FeatureWord word) {
  if (word == FeatureWord::kHwcap) return getauxval(AT_HWCAP);
  return word == FeatureWord::kHwcap2 ? getauxval(AT_HWCAP2) : 0;
}

bool IsSaved(VectorState /*state*/) { return true; }

#endif

}  // namespace

bool HostHas(const CpuFeature& feature) {
  return ((Read(feature.word) >> feature.bit) & 1) != 0 && IsSaved(feature.state);
}

}  // namespace tensorc::runtime
