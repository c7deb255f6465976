#include "tools/cli/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace tensorc::cli {
namespace {

constexpr size_t kMaxTextBytes = size_t{64} << 20;

// Modules and .npy files begin with a byte that cannot begin UTF-8.
bool IsBinary(const std::string& bytes) { return (bytes[0] & 0xc0) == 0x80; }

std::runtime_error CannotWrite(const std::string& path) {
  return std::runtime_error(path + ": cannot write the file: " + std::strerror(errno));
}

using File = std::unique_ptr<FILE, int (*)(FILE*)>;

bool WriteAll(FILE* file, std::initializer_list<std::string_view> pieces) {
  for (const std::string_view piece : pieces) std::fwrite(piece.data(), 1, piece.size(), file);
  return std::fflush(file) == 0 && std::ferror(file) == 0;
}

// Holds back Ctrl-C and its kin while it lives.
class SignalsHeld {
 public:
  SignalsHeld() {
    sigset_t held;
    sigemptyset(&held);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&held, number);
    pthread_sigmask(SIG_BLOCK, &held, &saved_);
  }
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;
  ~SignalsHeld() { pthread_sigmask(SIG_SETMASK, &saved_, nullptr); }

 private:
  sigset_t saved_;
};

}  // namespace

std::string DisplayName(const std::string& path) { return path == "-" ? "<stdin>" : path; }

std::string ReadFile(const std::string& path) {
  const auto fail = [&](const char* reason) {
    return std::runtime_error(DisplayName(path) + ": cannot read the file: " + reason);
  };
  const File opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose);
  FILE* file = path == "-" ? stdin : opened.get();
  if (file == nullptr) throw fail(std::strerror(errno));
  std::string bytes;
  char chunk[1 << 16];
  while (const size_t count = std::fread(chunk, 1, sizeof(chunk), file)) {
    bytes.append(chunk, count);
    if (bytes.size() > kMaxTextBytes && !IsBinary(bytes)) return bytes;
  }
  if (std::ferror(file) != 0) throw fail(std::strerror(errno));
  return bytes;
}

OutputFiles::~OutputFiles() {
  for (const Draft& draft : drafts_) unlink(draft.temporary.c_str());
}

void OutputFiles::Add(const std::string& path, std::initializer_list<std::string_view> pieces) {
  if (path == "-") {
    WriteAll(stdout, pieces);  // Main() reports a failure.
    return;
  }
  struct stat old = {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    const File file(std::fopen(path.c_str(), "we"), std::fclose);
    if (file == nullptr || !WriteAll(file.get(), pieces)) throw CannotWrite(path);
    return;
  }
  const std::filesystem::path real = exists ? std::filesystem::canonical(path).string() : path;
  File file(nullptr, std::fclose);
  std::string temporary;
  // Beside the file, because a rename cannot leave the file system.
  for (size_t attempt = drafts_.size(); file == nullptr; ++attempt) {
    temporary = real.parent_path() /
                (".tensorc-" + std::to_string(getpid()) + "-" + std::to_string(attempt));
    file.reset(std::fopen(temporary.c_str(), "wxe"));
    if (file == nullptr && errno != EEXIST) throw CannotWrite(path);
  }
  drafts_.push_back({path, real, temporary, !exists});
  if (exists) fchmod(fileno(file.get()), old.st_mode & ACCESSPERMS);
  if (!WriteAll(file.get(), pieces) || fsync(fileno(file.get())) != 0) throw CannotWrite(path);
}

void OutputFiles::Commit() {
  const SignalsHeld held;
  // An exchange leaves the old file under the temporary's name, so it can be taken back.
  const auto exchange = [](const Draft& draft) {
    return renameat2(AT_FDCWD, draft.temporary.c_str(), AT_FDCWD, draft.path.c_str(),
                     RENAME_EXCHANGE) == 0;
  };
  for (size_t i = 0; i < drafts_.size(); ++i) {
    const Draft& draft = drafts_[i];
    if (exchange(draft) || std::rename(draft.temporary.c_str(), draft.path.c_str()) == 0) continue;
    const int cause = errno;
    while (i-- > 0) {
      if (!exchange(drafts_[i]) && drafts_[i].is_new) unlink(drafts_[i].path.c_str());
    }
    errno = cause;
    throw CannotWrite(draft.name);
  }
}

void WriteFile(const std::string& path, std::initializer_list<std::string_view> pieces) {
  OutputFiles files;
  files.Add(path, pieces);
  files.Commit();
}

}  // namespace tensorc::cli
