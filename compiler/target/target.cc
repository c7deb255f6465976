#include "compiler/target/target.h"

#include <unistd.h>

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "compiler/base/error.h"
#include "compiler/target/processors.h"

namespace tensorc {
namespace {

#if defined(__aarch64__)
constexpr absl::string_view kHostBaseline = "aarch64";
#else
constexpr absl::string_view kHostBaseline = "x86-64";
#endif

template <typename Row>
const Row* Find(std::span<const Row> rows, absl::string_view name) {
  const auto row = std::find_if(rows.begin(), rows.end(), [&](auto& r) { return r.name == name; });
  return row == rows.end() ? nullptr : &*row;
}

// Those of `architecture`, or all if that is empty.
std::string NamesOf(std::span<const Processor> processors, absl::string_view architecture = "") {
  std::vector<absl::string_view> names;
  for (const Processor& row : processors) {
    if (architecture.empty() || row.architecture == architecture) names.push_back(row.name);
  }
  return absl::StrJoin(names, ", ");
}

void DeriveFromFeatures(CpuTarget& cpu) {
  if (cpu.Has("neon")) {
    cpu.vector_registers = 32;
    cpu.has_fma = true;
    if (cpu.Has("dotprod")) cpu.dot_product = DotProduct::kSameSign;
    return;
  }
  cpu.has_fma = cpu.Has("fma");
  if (cpu.Has("avx512bw") && cpu.Has("avx512dq") && cpu.Has("avx512vl")) {
    cpu.vector_bytes = 64;
    cpu.vector_registers = 32;
    cpu.masked_lane_bytes = 1;
  } else if (cpu.Has("avx2")) {
    cpu.vector_bytes = 32;
    cpu.masked_lane_bytes = 4;
  }
  if (cpu.Has("avx512vnni") || cpu.Has("avxvnni")) cpu.dot_product = DotProduct::kUnsignedBySigned;
}

CpuTarget Describe(const Processor& processor) {
  const Architecture& architecture = *Find(Architectures(), processor.architecture);
  return {.architecture = std::string(architecture.name),
          .triple = std::string(architecture.triple),
          .baseline = std::string(architecture.baseline),
          .tuning = std::string(processor.tuning),
          .features = absl::StrSplit(processor.features, ' ', absl::SkipEmpty()),
          .l1_bytes = processor.l1_kib * 1024,
          .l2_bytes = processor.l2_kib * 1024,
          .core = processor.core};
}

CpuTarget DescribeHost() {
  CpuTarget cpu = Describe(*Find(InstructionSets(), kHostBaseline));
  cpu.tuning = "native";
  cpu.features.clear();
  // A module needs only the features that the code generator has a use for, which are those that
  // some processor of the table lists.
  for (const runtime::CpuFeature& feature : Find(Architectures(), cpu.architecture)->features) {
    const bool is_used = std::any_of(Processors().begin(), Processors().end(),
                                     [&](auto& row) { return Describe(row).Has(feature.name); });
    if (is_used && runtime::HostHas(feature)) cpu.features.emplace_back(feature.name);
  }
  // The C library gives 0 for a cache that it knows nothing of.
  for (const auto& [size, name] : {std::pair(&cpu.l1_bytes, _SC_LEVEL1_DCACHE_SIZE),
                                   std::pair(&cpu.l2_bytes, _SC_LEVEL2_CACHE_SIZE),
                                   std::pair(&cpu.l1_ways, _SC_LEVEL1_DCACHE_ASSOC)}) {
    if (const int64_t known = sysconf(name); known > 0) *size = known;
  }
  // Not the cores that this thread may use: the same machine then always gives the same module.
  cpu.cores = std::max<int64_t>(sysconf(_SC_NPROCESSORS_ONLN), 1);
  return cpu;
}

// Each option is taken out as it is understood, so that those left are unknown.
class Options {
 public:
  absl::Status Add(absl::string_view option) {
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(option, absl::MaxSplits('=', 1));
    const absl::string_view name = absl::StripAsciiWhitespace(parts.first);
    const absl::string_view value = absl::StripAsciiWhitespace(parts.second);
    if (value.empty()) return Error(kArgumentError, "expected NAME=VALUE, not '", option, "'");
    if (!values_.emplace(name, value).second) {
      return Error(kArgumentError, "the option '", name, "' is given twice");
    }
    return absl::OkStatus();
  }

  std::optional<absl::string_view> Take(absl::string_view name) {
    known_.push_back(name);
    const auto entry = values_.extract(name);
    return entry ? std::optional(entry.mapped()) : std::nullopt;
  }

  absl::Status TakeNumber(absl::string_view name, int64_t least, int64_t most, int64_t& number) {
    const std::optional<absl::string_view> text = Take(name);
    if (!text || (absl::SimpleAtoi(*text, &number) && number >= least && number <= most)) {
      return absl::OkStatus();
    }
    return Error(kArgumentError, "'", name, "' must be a number from ", least, " to ", most,
                 ", not '", *text, "'");
  }

  absl::Status CheckAllTaken() const {
    if (values_.empty()) return absl::OkStatus();
    return Error(kArgumentError, "unknown option '", values_.begin()->first, "'; this target has ",
                 known_.empty() ? "none" : absl::StrJoin(known_, ", "));
  }

 private:
  std::map<absl::string_view, absl::string_view> values_;
  std::vector<absl::string_view> known_;
};

absl::StatusOr<CpuTarget> ParseCpu(absl::string_view name, Options& options) {
  const Processor* set = Find(InstructionSets(), name);
  if (set == nullptr && name != "cpu") {
    return Error(kArgumentError, "unknown name; the targets are cpu, ", NamesOf(InstructionSets()),
                 ", opencl and interp");
  }
  CpuTarget cpu = set != nullptr ? Describe(*set) : DescribeHost();
  if (const std::optional<absl::string_view> model = options.Take("cpu")) {
    const Processor* processor = Find(Processors(), *model);
    if (processor == nullptr || processor->architecture != cpu.architecture) {
      return Error(kArgumentError, "unknown processor '", *model, "'; those of ", cpu.architecture,
                   " are ", NamesOf(Processors(), cpu.architecture));
    }
    cpu = Describe(*processor);
  }
  TC_RETURN_IF_ERROR(options.TakeNumber("cores", 1, 4096, cpu.cores));
  return cpu;
}

absl::StatusOr<Target> Parse(absl::string_view text) {
  const std::vector<absl::string_view> parts = absl::StrSplit(text, ',');
  const absl::string_view name = absl::StripAsciiWhitespace(parts[0]);
  Options options;
  for (size_t i = 1; i < parts.size(); ++i) TC_RETURN_IF_ERROR(options.Add(parts[i]));

  Target target{.text = std::string(text)};
  if (name == "interp") {
    target.kind = TargetKind::kInterpreter;
    target.cpu = Describe(*Find(InstructionSets(), kHostBaseline));
  } else if (name == "opencl") {
    target.kind = TargetKind::kOpenCl;
    const absl::string_view host_name = options.Take("host").value_or(kHostBaseline);
    const Processor* host = Find(InstructionSets(), host_name);
    if (host == nullptr) {
      return Error(kArgumentError, "unknown host '", host_name, "'; the hosts are ",
                   NamesOf(InstructionSets()));
    }
    target.cpu = Describe(*host);
    TC_RETURN_IF_ERROR(options.TakeNumber("max_work_group", 1, 1024, target.gpu.max_work_group));
    TC_RETURN_IF_ERROR(
        options.TakeNumber("local_memory", 0, 1 << 20, target.gpu.local_memory_bytes));
    TC_RETURN_IF_ERROR(options.TakeNumber("compute_units", 1, 4096, target.gpu.compute_units));
    TC_RETURN_IF_ERROR(options.TakeNumber("largest_buffer", 1024, int64_t{1} << 40,
                                          target.gpu.largest_buffer_bytes));
  } else {
    TC_ASSIGN_OR_RETURN(target.cpu, ParseCpu(name, options));
  }
  TC_RETURN_IF_ERROR(options.CheckAllTaken());
  DeriveFromFeatures(target.cpu);
  return target;
}

}  // namespace

bool CpuTarget::Has(absl::string_view feature) const {
  return std::find(features.begin(), features.end(), feature) != features.end();
}

absl::StatusOr<Target> ParseTarget(absl::string_view text) {
  absl::StatusOr<Target> target = Parse(text);
  if (target.ok()) return target;
  return Error(target.status().code(), "target '", text, "': ", target.status().message());
}

}  // namespace tensorc
