#include "compiler/host/module_cache.h"

#include <link.h>
#include <algorithm>
#include <span>
#include "absl/strings/str_join.h"
#include "compiler/base/error.h"
#include "compiler/codegen/llvm/digest.h"
#include "compiler/ir/kernels.h"
#include "compiler/ir/printer.h"
#include "runtime/core/compilers_modules.h"

namespace tensorc {
namespace {

// The linker's digest of the object that holds `address`, if that is `object`.
std::string BuildIdAround(uintptr_t address, const dl_phdr_info& object) {
  const std::span segments(object.dlpi_phdr, object.dlpi_phnum);
  const auto holds_address = [&](const ElfW(Phdr) & segment) {
    return segment.p_type == PT_LOAD &&
           address - (object.dlpi_addr + segment.p_vaddr) < segment.p_memsz;
  };
  if (std::ranges::none_of(segments, holds_address)) return "";
  for (const auto& segment : segments) {
    if (segment.p_type != PT_NOTE) continue;
    const auto padded = [&](size_t size) {
      return (size + segment.p_align - 1) & -segment.p_align;
    };
    const auto* notes =
        reinterpret_cast<const char*>(object.dlpi_addr + segment.p_vaddr);  // NOLINT
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment.p_memsz;) {
      const auto& note = *reinterpret_cast<const ElfW(Nhdr)*>(notes + at);
      at = padded(at + sizeof(note) + note.n_namesz);
      if (note.n_type == NT_GNU_BUILD_ID) return {notes + at, note.n_descsz};
      at = padded(at + note.n_descsz);
    }
  }
  return "";
}

// Tells this code from every other build. Empty if it was linked without `--build-id`.
std::string BuildIdentity() {
  std::string identity;
  dl_iterate_phdr(
      [](dl_phdr_info* object, size_t /*size*/, void* found) {
        *static_cast<std::string*>(found) +=
            BuildIdAround(reinterpret_cast<uintptr_t>(&BuildIdentity), *object);
        return 0;
      },
      &identity);
  return identity;
}

// Of all that decides the module's bytes. Empty if that is not known.
std::string KeyOf(tc_context* context, const Program& program, const CompileOptions& options,
                  const std::string& scheduler_key) {
  static const auto* const build = new std::string(BuildIdentity());
  std::string facts = *build;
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
