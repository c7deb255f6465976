#include "compiler/codegen/llvm/through_files.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "compiler/base/error.h"

namespace tensorc::llvm_ir {
namespace {

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { Close(); }

  int number() const { return number_; }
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
  int failure = 0;

  static void* Run(void* self) {
    auto& drain = *static_cast<Drain*>(self);
    char chunk[1 << 14];
    ssize_t count = 0;
    while ((count = TEMP_FAILURE_RETRY(read(drain.from, chunk, sizeof chunk))) > 0) {
      drain.bytes.append(chunk, count);
    }
    if (count < 0) drain.failure = errno;
    return nullptr;
  }
};

absl::Status SystemError(absl::string_view what, int number = errno) {
  return Error(kIoError, "cannot link: ", what, ": ", std::generic_category().message(number));
}

absl::Status Fill(const Descriptor& file, absl::string_view bytes) {
  if (file.number() < 0) return SystemError("making a file for the objects");
  while (!bytes.empty()) {
    const ssize_t written = write(file.number(), bytes.data(), bytes.size());
    if (written < 0) return SystemError("writing the objects");
    bytes.remove_prefix(written);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> ThroughMemory(absl::string_view input, FileTool tool) {
  const Descriptor file(memfd_create("tensorc", MFD_CLOEXEC));
  TC_RETURN_IF_ERROR(Fill(file, input));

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
  const absl::Status status = tool(file.path(), writing.path());
  writing.Close();
  pthread_join(reader, nullptr);
  TC_RETURN_IF_ERROR(status);
  return std::move(drain.bytes);
}

absl::StatusOr<std::string> ThroughFolder(absl::string_view input, FileTool tool) {
  const char* chosen = secure_getenv("TMPDIR");
  const std::string parent = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  const std::string advice =
      absl::StrCat("without /proc it needs a writable folder; set TMPDIR, which is now ", parent);
  std::string folder = parent + "/tensorc-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) return SystemError(advice);
  const std::string from = folder + "/input";
  const std::string to = folder + "/output";
  const absl::Cleanup remove = [&] {
    unlink(from.c_str());
    unlink(to.c_str());
    rmdir(folder.c_str());
  };
  TC_RETURN_IF_ERROR(
      Fill(Descriptor(open(from.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR)), input));
  TC_RETURN_IF_ERROR(tool(from, to));
  const Descriptor written(open(to.c_str(), O_RDONLY | O_CLOEXEC));
  Drain drain{.from = written.number()};
  Drain::Run(&drain);
  if (drain.failure != 0) return SystemError("reading the result", drain.failure);
  return std::move(drain.bytes);
}

}  // namespace

absl::StatusOr<std::string> ThroughFiles(absl::string_view input, FileTool tool) {
  return access("/proc/self/fd", X_OK) == 0 ? ThroughMemory(input, tool)
                                            : ThroughFolder(input, tool);
}

}  // namespace tensorc::llvm_ir
