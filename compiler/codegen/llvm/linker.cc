#include "compiler/codegen/llvm/linker.h"

#include <fcntl.h>
#include <lld/Common/Driver.h>
#include <llvm/Support/raw_ostream.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "compiler/base/error.h"
#include "compiler/codegen/llvm/llvm_lock.h"

LLD_HAS_DRIVER(elf)

namespace tensorc::llvm_ir {
namespace {

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { Close(); }

  int number() const { return number_; }
  // LLD takes only paths.
  std::string path() const { return absl::StrCat("/proc/self/fd/", number_); }
  void Close() {
    if (number_ >= 0) close(std::exchange(number_, -1));
  }

 private:
  int number_;
};

struct Drain {
  int from;
  std::string bytes;

  static void* Run(void* self) {
    auto& drain = *static_cast<Drain*>(self);
    char chunk[1 << 14];
    for (ssize_t count = 0; (count = read(drain.from, chunk, sizeof chunk)) != 0;) {
      if (count < 0 && errno != EINTR) break;
      if (count > 0) drain.bytes.append(chunk, count);
    }
    return nullptr;
  }
};

absl::Status SystemError(const char* what, int number = errno) {
  return Error(kIoError, "cannot link: ", what, ": ", std::generic_category().message(number));
}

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

absl::StatusOr<std::string> LinkImage(const std::vector<std::string>& objects) {
  const std::string archive = ArchiveOf(objects);
  const LlvmLock lock(LlvmLock::Mode::kExclusive);
  const Descriptor input(memfd_create("tensorc.a", MFD_CLOEXEC));
  if (input.number() < 0) return SystemError("memfd_create");
  for (absl::string_view rest = archive; !rest.empty();) {
    const ssize_t written = write(input.number(), rest.data(), rest.size());
    if (written < 0) return SystemError("writing the objects to memory");
    rest.remove_prefix(written);
  }
  const std::string input_path = input.path();
  if (access(input_path.c_str(), R_OK) != 0) return SystemError("the compiler needs /proc");

  // For a regular file LLD would make a temporary one beside it, so the output is a pipe.
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return SystemError("pipe");
  const Descriptor reading(ends[0]);
  Descriptor writing(ends[1]);
  Drain drain{.from = reading.number()};
  pthread_t reader;
  if (const int error = pthread_create(&reader, nullptr, Drain::Run, &drain)) {
    return SystemError("starting a thread", error);
  }

  const std::string output_path = writing.path();
  std::string messages;
  llvm::raw_string_ostream stream(messages);
  const lld::Result result =
      lld::lldMain({"ld.lld", "--threads=1", "--shared", "--no-undefined", "--hash-style=sysv",
                    "-z", "max-page-size=65536", "-z", "norelro", "--whole-archive",
                    input_path.c_str(), "-o", output_path.c_str()},
                   stream, stream, {{lld::Gnu, &lld::elf::link}});
  writing.Close();
  pthread_join(reader, nullptr);
  if (result.retCode != 0) return Error(kInternalError, "linking failed: ", messages);
  return std::move(drain.bytes);
}

}  // namespace tensorc::llvm_ir
