// Turns what the compiler made into the bytes of a module. The runtime library does not hold this.
#ifndef TENSORC_COMPILER_MODULE_MODULE_WRITER_H_
#define TENSORC_COMPILER_MODULE_MODULE_WRITER_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/format/module_format.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

// Postfix: n * 2 is {{kSymbol, 0}, {kConstant, 2}, {kMul}}.
using SizeProgram = std::vector<SizeOp>;

struct ParamSpec {
  std::string name;
  DLDataType dtype{};  // A bool is {kDLBool, 8, 1}; a scalar pointer is {kDLOpaqueHandle, 64, 1}.
  bool is_buffer = true;
  bool is_written = false;
  std::vector<SizeProgram> shape;
  std::vector<SizeProgram> strides;  // In elements. Empty for a compact buffer.
  int symbol = -1;                   // The size symbol that a scalar gives its value to.
  bool is_shaped_by_data = false;    // Then some extents are the constant TC_UNKNOWN_SIZE.
};

// The counts are evaluated in floating point, so they do not overflow. Empty when not known.
struct StageSpec {
  std::string name;
  SizeProgram flops;
  SizeProgram bytes;
};

struct FunctionSpec {
  std::string name;
  std::vector<ParamSpec> params;
  // Each must be a whole extent, a whole stride or a scalar parameter somewhere.
  std::vector<std::string> symbols;
  std::optional<DLDataType> result;
  // Pairs of buffer parameters that may be exactly the same tensor, though one is written.
  std::vector<std::pair<int, int>> may_alias;
  // Borrowed until WriteModule returns. Equal constants are stored once.
  std::vector<std::string_view> constants;
  // Their sum is the whole function's work. Profiled code marks them with `enter_stage`.
  std::vector<StageSpec> stages;
  bool is_profiled = false;
  // The names of its KernelEntry and WorkspaceSize in a symbol table of the image.
  std::string entry_symbol;
  std::string workspace_symbol;
};

// What an OpenCL kernel can report. Each "{}" in `message`, up to seven, stands for an integer.
struct DeviceFailure {
  int32_t code;
  std::string message;
};

struct OpenClSpec {
  std::string source;
  std::string build_options;
  std::vector<std::string> extensions;  // Such as cl_khr_fp64.
  // Give each a reqd_work_group_size, so that loading can tell whether a device suits it.
  std::vector<std::string> kernels;
  std::vector<DeviceFailure> failures;
};

struct VariantSpec {
  std::string target;
  std::string architecture;           // "x86_64" or "aarch64"; empty for the interpreter.
  std::vector<std::string> features;  // From cpu_features.h. The variant with the most is best.
  // A shared object that imports nothing, has only relative relocations and is aligned for 64 KiB
  // pages. Empty if the code is linked into the program or interpreted.
  std::string image;
  std::vector<FunctionSpec> functions;
  std::optional<OpenClSpec> opencl;
};

struct ModuleSpec {
  std::vector<VariantSpec> variants;
  // Further text for tc_module_get_source, as (kind, text).
  std::vector<std::pair<std::string, std::string>> sources;
};

// Why a module cannot be written.
struct WriteFailure {
  enum class Kind : uint8_t { kPastLimit, kNoMemory, kInternal };
  Kind kind;
  std::string message;
};

// Gives the start of memory for a module of `size` bytes, of which the first `end` are about to be
// written; null for lack of it. What has been written stays in place.
using ModuleOutput = std::function<char*(size_t end, size_t size)>;
ModuleOutput OutputTo(std::string* bytes);

// The same `spec` gives the same bytes. `on_copied` hears of each constant that is no longer
// needed, so that weights need not be in memory twice.
[[nodiscard]] std::optional<WriteFailure> WriteModule(
    const ModuleSpec& spec, const ModuleOutput& output,
    const std::function<void(std::string_view)>& on_copied = nullptr);

}  // namespace tensorc::runtime

#endif  // TENSORC_COMPILER_MODULE_MODULE_WRITER_H_
