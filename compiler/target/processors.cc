#include "compiler/target/processors.h"

namespace tensorc {
namespace {

#define TC_X86_V2 "sse3 ssse3 sse4.1 sse4.2 popcnt"
#define TC_X86_V3 TC_X86_V2 " avx avx2 fma f16c bmi bmi2 lzcnt movbe"
#define TC_X86_V4 TC_X86_V3 " avx512f avx512bw avx512cd avx512dq avx512vl"
#define TC_X86_VNNI TC_X86_V4 " avx512vbmi avx512vnni"

constexpr Architecture kArchitectures[] = {
    {"x86_64", "x86_64-unknown-linux-gnu", "x86-64", runtime::kX86Features},
    {"aarch64", "aarch64-unknown-linux-gnu", "generic", runtime::kAarch64Features},
};

// Families of cores that differ from the default of two multiply-adds and two loads in a cycle.
constexpr CoreModel kOnePort = {1, 1, 3, 6, 16, 3};
constexpr CoreModel kInOrder = {1, 0.5, 2, 6, 8, 2};
constexpr CoreModel kHalfWidth = {1, 1, 3, 5, 32, 5};
constexpr CoreModel kSlowMultiplyAdd = {2, 2, 4, 5, 32, 5};
constexpr CoreModel kWide = {2, 2, 6, 4, 32, 5};
constexpr CoreModel kFourPorts = {4, 3, 8, 4, 32, 8};

// Caches are at the small end of what such machines have, since a tile that is too small costs
// less than one that is too large.
constexpr Processor kInstructionSets[] = {
    {"x86-64", "x86_64", "", 32, 256, {}, "generic"},
    {"x86-64-v2", "x86_64", TC_X86_V2, 32, 256, {}, "generic"},
    {"x86-64-v3", "x86_64", TC_X86_V3, 32, 512},
    {"x86-64-v4", "x86_64", TC_X86_V4, 32, 1024},
    {"aarch64", "aarch64", "neon", 32, 256, {}, "generic"},
};

constexpr Processor kProcessors[] = {
    {"nehalem", "x86_64", TC_X86_V2, 32, 256, kOnePort},
    {"tremont", "x86_64", TC_X86_V2, 32, 384, kOnePort},
    {"haswell", "x86_64", TC_X86_V3, 32, 256, kSlowMultiplyAdd},
    {"broadwell", "x86_64", TC_X86_V3, 32, 256, kSlowMultiplyAdd},
    {"skylake", "x86_64", TC_X86_V3, 32, 256},
    {"alderlake", "x86_64", TC_X86_V3 " avxvnni", 32, 1024, kWide},
    {"skylake-avx512", "x86_64", TC_X86_V4, 32, 1024},
    {"cascadelake", "x86_64", TC_X86_V4 " avx512vnni", 32, 1024},
    {"icelake-server", "x86_64", TC_X86_VNNI, 48, 1280},
    {"sapphirerapids", "x86_64", TC_X86_VNNI, 48, 2048, kWide},
    {"znver1", "x86_64", TC_X86_V3, 32, 512, kHalfWidth},
    {"znver2", "x86_64", TC_X86_V3, 32, 512, kSlowMultiplyAdd},
    {"znver3", "x86_64", TC_X86_V3, 32, 512, kWide},
    {"znver4", "x86_64", TC_X86_VNNI, 32, 1024},
    {"znver5", "x86_64", TC_X86_VNNI, 48, 1024, kWide},
    {"cortex-a35", "aarch64", "neon", 32, 128, kInOrder},
    {"cortex-a53", "aarch64", "neon", 32, 128, kInOrder},
    {"cortex-a57", "aarch64", "neon", 32, 512, kOnePort},
    {"cortex-a72", "aarch64", "neon", 32, 256, kOnePort},
    {"cortex-a73", "aarch64", "neon", 32, 256, kOnePort},
    {"cortex-a55", "aarch64", "neon dotprod", 32, 128, kInOrder},
    {"cortex-a75", "aarch64", "neon dotprod", 64, 256, kOnePort},
    {"cortex-a76", "aarch64", "neon dotprod", 64, 512},
    {"cortex-a77", "aarch64", "neon dotprod", 64, 256},
    {"cortex-a78", "aarch64", "neon dotprod", 32, 256},
    {"cortex-a78ae", "aarch64", "neon dotprod", 64, 256},
    {"cortex-x1", "aarch64", "neon dotprod", 64, 512, kFourPorts},
    {"cortex-a510", "aarch64", "neon dotprod i8mm", 32, 128, kInOrder},
    {"cortex-a710", "aarch64", "neon dotprod i8mm", 32, 256},
    {"cortex-a720", "aarch64", "neon dotprod i8mm", 32, 256},
    {"cortex-x2", "aarch64", "neon dotprod i8mm", 64, 512, kFourPorts},
    {"neoverse-n1", "aarch64", "neon dotprod", 64, 1024},
    {"neoverse-n2", "aarch64", "neon dotprod i8mm", 64, 1024},
    {"neoverse-v1", "aarch64", "neon dotprod i8mm", 64, 1024, kFourPorts},
    {"neoverse-v2", "aarch64", "neon dotprod i8mm", 64, 1024, kFourPorts},
    {"apple-m1", "aarch64", "neon dotprod", 64, 1024, kFourPorts},
    {"apple-m2", "aarch64", "neon dotprod i8mm", 64, 1024, kFourPorts},
};

}  // namespace

std::span<const Architecture> Architectures() { return kArchitectures; }
std::span<const Processor> InstructionSets() { return kInstructionSets; }
std::span<const Processor> Processors() { return kProcessors; }

}  // namespace tensorc
