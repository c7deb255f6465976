#include "compiler/host/module_cache.h"

#include <sys/stat.h>
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <vector>
#include "absl/strings/str_join.h"
#include "compiler/base/error.h"
#include "compiler/codegen/llvm/digest.h"
#include "compiler/ir/kernels.h"
#include "compiler/ir/printer.h"
#include "runtime/core/compilers_modules.h"

namespace tensorc {
namespace {

// Tells the file that holds this code from every other build. Empty if it has been replaced.
std::string BuildIdentity() {
  const auto here = reinterpret_cast<uintptr_t>(&BuildIdentity);
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    size_t dash = 0;
    const uintptr_t begin = std::stoull(line, &dash, 16);
    if (here < begin || here >= std::stoull(line.substr(dash + 1), nullptr, 16)) continue;
    const size_t path = line.find('/');
    struct stat file = {};
    if (path == std::string::npos || stat(line.c_str() + path, &file) != 0) break;
    return absl::StrCat(file.st_size, " ", file.st_ctim.tv_sec, " ", file.st_ctim.tv_nsec);
  }
  return "";
}

// Of all that decides the module's bytes. Empty if that is not known.
std::string KeyOf(tc_context* context, const Program& program, const CompileOptions& options,
                  const std::string& scheduler_key) {
  std::string facts = BuildIdentity();
  tc_device_info host{.struct_size = sizeof(host)};
  if (facts.empty() || !ToStatus(tc_context_get_device(context, {kDLCPU, 0}, &host)).ok())
    return "";
  absl::StrAppend(&facts, "\n", host.name, "\n", host.features, "\n", options.unchecked,
                  options.profile, absl::StrJoin(options.sources, " "), "\n");
  for (const Target& target : options.targets) {
    absl::StrAppend(&facts, target.text, " ", target.cpu.cores, " ", target.cpu.l1_bytes, " ",
                    target.cpu.l2_bytes, "\n");
  }
  for (const auto& [name, value] : options.constants) {
    absl::StrAppend(&facts, TypeName(value->type()), "[", absl::StrJoin(value->shape(), " "), "]");
    facts += DigestOf({{name, value->bytes()}});
    value->DropPages();
  }
  return DigestOf({{facts, scheduler_key, ToScript(program)}});
}

}  // namespace

absl::StatusOr<Owned<tc_module>> CompileOrLoad(tc_context* context, const Program& program,
                                               const CompileOptions& options,
                                               const std::string& scheduler_key) {
  const bool may_cache = !scheduler_key.empty() && !program.funcs.empty() &&
                         !KernelsOf(program.funcs[0]).empty() &&
                         options.targets[0].kind != TargetKind::kInterpreter;
  const std::string key = may_cache ? KeyOf(context, program, options, scheduler_key) : "";
  if (key.empty()) return Compile(context, program, options);
  if (tc_module* cached = runtime::LoadCachedModule(context, key.c_str())) {
    return Owned<tc_module>(cached);
  }
  TC_ASSIGN_OR_RETURN(Owned<tc_module> module, Compile(context, program, options));
  runtime::StoreCachedModule(*module, key.c_str());
  return module;
}

}  // namespace tensorc
