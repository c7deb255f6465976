#include "compiler/codegen/llvm/linker.h"

#include <lld/Common/Driver.h>
#include <llvm/Support/raw_ostream.h>

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "compiler/base/error.h"
#include "compiler/codegen/llvm/llvm_lock.h"
#include "compiler/codegen/llvm/through_files.h"

LLD_HAS_DRIVER(elf)

namespace tensorc::llvm_ir {
namespace {

// One file for all the objects, of which there may be more than a process has descriptors.
std::string ArchiveOf(const std::vector<std::string>& objects) {
  std::string archive = "!<arch>\n";
  for (size_t i = 0; i < objects.size(); ++i) {
    absl::StrAppendFormat(&archive, "%-16s%-12d%-6d%-6d%-8d%-10d`\n", absl::StrCat(i, ".o/"), 0, 0,
                          0, 644, objects[i].size());
    absl::StrAppend(&archive, objects[i], objects[i].size() % 2 == 0 ? "" : "\n");
  }
  return archive;
}

}  // namespace

absl::StatusOr<std::string> LinkImage(const CpuTarget& cpu,
                                      const std::vector<std::string>& objects) {
  const std::string archive = ArchiveOf(objects);
  const LlvmLock lock(LlvmLock::Mode::kExclusive);
  return ThroughFiles(archive, [&](const std::string& input, const std::string& output) {
    std::vector<const char*> command = {"ld.lld",
                                        "--threads=1",
                                        "--shared",
                                        "--no-undefined",
                                        "--hash-style=sysv",
                                        "-zmax-page-size=65536",
                                        "-znorelro",
                                        "--whole-archive",
                                        input.c_str(),
                                        "-o",
                                        output.c_str()};
    if (cpu.architecture == "aarch64") command.push_back("--fix-cortex-a53-843419");
    std::string messages;
    llvm::raw_string_ostream stream(messages);
    const lld::Result result = lld::lldMain(command, stream, stream, {{lld::Gnu, &lld::elf::link}});
    return result.retCode == 0 ? absl::OkStatus()
                               : Error(kInternalError, "linking failed: ", messages);
  });
}

}  // namespace tensorc::llvm_ir
