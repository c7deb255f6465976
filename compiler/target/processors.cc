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

// Caches are at the small end of what such machines have, since a tile that is too small costs
// less than one that is too large.
constexpr Processor kInstructionSets[] = {
    {"x86-64", "x86_64", "", 32, 256, 4096, "generic"},
    {"x86-64-v2", "x86_64", TC_X86_V2, 32, 256, 4096, "generic"},
    {"x86-64-v3", "x86_64", TC_X86_V3, 32, 512, 8192},
    {"x86-64-v4", "x86_64", TC_X86_V4, 32, 1024, 16384},
    {"aarch64", "aarch64", "neon", 32, 256, 1024, "generic"},
};

constexpr Processor kProcessors[] = {
    {"nehalem", "x86_64", TC_X86_V2, 32, 256, 4096},
    {"tremont", "x86_64", TC_X86_V2, 32, 384, 4096},
    {"haswell", "x86_64", TC_X86_V3, 32, 256, 6144},
    {"broadwell", "x86_64", TC_X86_V3, 32, 256, 6144},
    {"skylake", "x86_64", TC_X86_V3, 32, 256, 6144},
    {"alderlake", "x86_64", TC_X86_V3 " avxvnni", 32, 1024, 12288},
    {"skylake-avx512", "x86_64", TC_X86_V4, 32, 1024, 16384},
    {"cascadelake", "x86_64", TC_X86_V4 " avx512vnni", 32, 1024, 16384},
    {"icelake-server", "x86_64", TC_X86_VNNI, 48, 1280, 16384},
    {"sapphirerapids", "x86_64", TC_X86_VNNI, 48, 2048, 32768},
    {"znver1", "x86_64", TC_X86_V3, 32, 512, 8192},
    {"znver2", "x86_64", TC_X86_V3, 32, 512, 16384},
    {"znver3", "x86_64", TC_X86_V3, 32, 512, 32768},
    {"znver4", "x86_64", TC_X86_VNNI, 32, 1024, 32768},
    {"znver5", "x86_64", TC_X86_VNNI, 48, 1024, 32768},
    {"cortex-a35", "aarch64", "neon", 32, 128, 512},
    {"cortex-a53", "aarch64", "neon", 32, 128, 512},
    {"cortex-a57", "aarch64", "neon", 32, 512, 2048},
    {"cortex-a72", "aarch64", "neon", 32, 256, 1024},
    {"cortex-a73", "aarch64", "neon", 32, 256, 1024},
    {"cortex-a55", "aarch64", "neon dotprod", 32, 128, 1024},
    {"cortex-a75", "aarch64", "neon dotprod", 64, 256, 2048},
    {"cortex-a76", "aarch64", "neon dotprod", 64, 512, 2048},
    {"cortex-a77", "aarch64", "neon dotprod", 64, 256, 2048},
    {"cortex-a78", "aarch64", "neon dotprod", 32, 256, 2048},
    {"cortex-a78ae", "aarch64", "neon dotprod", 64, 256, 2048},
    {"cortex-x1", "aarch64", "neon dotprod", 64, 512, 4096},
    {"cortex-a510", "aarch64", "neon dotprod i8mm", 32, 128, 2048},
    {"cortex-a710", "aarch64", "neon dotprod i8mm", 32, 256, 4096},
    {"cortex-a720", "aarch64", "neon dotprod i8mm", 32, 256, 4096},
    {"cortex-x2", "aarch64", "neon dotprod i8mm", 64, 512, 4096},
    {"neoverse-n1", "aarch64", "neon dotprod", 64, 1024, 16384},
    {"neoverse-n2", "aarch64", "neon dotprod i8mm", 64, 1024, 16384},
    {"neoverse-v1", "aarch64", "neon dotprod i8mm", 64, 1024, 16384},
    {"neoverse-v2", "aarch64", "neon dotprod i8mm", 64, 1024, 16384},
    {"apple-m1", "aarch64", "neon dotprod", 64, 1024, 8192},
    {"apple-m2", "aarch64", "neon dotprod i8mm", 64, 1024, 8192},
};

}  // namespace

std::span<const Architecture> Architectures() { return kArchitectures; }
std::span<const Processor> InstructionSets() { return kInstructionSets; }
std::span<const Processor> Processors() { return kProcessors; }

}  // namespace tensorc
