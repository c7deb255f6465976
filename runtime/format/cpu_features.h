// The CPU features that a variant may need, by LLVM's names. Generated code uses no others.
#ifndef TENSORC_RUNTIME_FORMAT_CPU_FEATURES_H_
#define TENSORC_RUNTIME_FORMAT_CPU_FEATURES_H_

#include <cstdint>

namespace tensorc::runtime {

// Where the machine reports a feature: a register of CPUID, or a word of the auxiliary vector.
enum class FeatureWord : uint8_t {
  kLeaf1Ecx,
  kLeaf7Ebx,
  kLeaf7Ecx,
  kLeaf7Edx,
  kLeaf7Sub1Eax,
  kExtendedEcx,
  kHwcap,
  kHwcap2,
};

// The registers that the operating system must save for it.
enum class VectorState : uint8_t { kBase, kAvx, kAvx512 };

struct CpuFeature {
  char name[16];
  FeatureWord word;
  uint8_t bit;
  VectorState state = VectorState::kBase;
};

// Beyond SSE2, which every x86-64 has.
inline constexpr CpuFeature kX86Features[] = {
    {"sse3", FeatureWord::kLeaf1Ecx, 0},
    {"ssse3", FeatureWord::kLeaf1Ecx, 9},
    {"sse4.1", FeatureWord::kLeaf1Ecx, 19},
    {"sse4.2", FeatureWord::kLeaf1Ecx, 20},
    {"popcnt", FeatureWord::kLeaf1Ecx, 23},
    {"avx", FeatureWord::kLeaf1Ecx, 28, VectorState::kAvx},
    {"avx2", FeatureWord::kLeaf7Ebx, 5, VectorState::kAvx},
    {"fma", FeatureWord::kLeaf1Ecx, 12, VectorState::kAvx},
    {"f16c", FeatureWord::kLeaf1Ecx, 29, VectorState::kAvx},
    {"bmi", FeatureWord::kLeaf7Ebx, 3},
    {"bmi2", FeatureWord::kLeaf7Ebx, 8},
    {"lzcnt", FeatureWord::kExtendedEcx, 5},
    {"movbe", FeatureWord::kLeaf1Ecx, 22},
    {"avxvnni", FeatureWord::kLeaf7Sub1Eax, 4, VectorState::kAvx},
    {"avx512f", FeatureWord::kLeaf7Ebx, 16, VectorState::kAvx512},
    {"avx512bw", FeatureWord::kLeaf7Ebx, 30, VectorState::kAvx512},
    {"avx512cd", FeatureWord::kLeaf7Ebx, 28, VectorState::kAvx512},
    {"avx512dq", FeatureWord::kLeaf7Ebx, 17, VectorState::kAvx512},
    {"avx512vl", FeatureWord::kLeaf7Ebx, 31, VectorState::kAvx512},
    {"avx512vbmi", FeatureWord::kLeaf7Ecx, 1, VectorState::kAvx512},
    {"avx512vnni", FeatureWord::kLeaf7Ecx, 11, VectorState::kAvx512},
    {"avx512bf16", FeatureWord::kLeaf7Sub1Eax, 5, VectorState::kAvx512},
    {"avx512fp16", FeatureWord::kLeaf7Edx, 23, VectorState::kAvx512},
};

inline constexpr CpuFeature kAarch64Features[] = {
    {"neon", FeatureWord::kHwcap, 1},     {"fullfp16", FeatureWord::kHwcap, 10},
    {"rdm", FeatureWord::kHwcap, 12},     {"dotprod", FeatureWord::kHwcap, 20},
    {"fp16fml", FeatureWord::kHwcap, 23}, {"sve", FeatureWord::kHwcap, 22},
    {"sve2", FeatureWord::kHwcap2, 1},    {"i8mm", FeatureWord::kHwcap2, 13},
    {"bf16", FeatureWord::kHwcap2, 14},
};

// False for a feature of another architecture.
bool HostHas(const CpuFeature& feature);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_FORMAT_CPU_FEATURES_H_
