#include "runtime/base/file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <string_view>

namespace tensorc::runtime {
namespace {

int WriteAll(int descriptor, std::initializer_list<std::string_view> pieces) {
  for (std::string_view piece : pieces) {
    while (!piece.empty()) {
      const ssize_t written = TEMP_FAILURE_RETRY(write(descriptor, piece.data(), piece.size()));
      if (written < 0) return errno;
      piece.remove_prefix(written);
    }
  }
  return 0;
}

int CloseAfter(int descriptor, int status) {
  return close(descriptor) != 0 && status == 0 ? errno : status;
}

// Beside `path`, because a rename cannot leave the file system.
int CreateBeside(const char* path, char (&name)[PATH_MAX]) {
  static constinit std::atomic<unsigned> counter = 0;
  const char* slash = std::strrchr(path, '/');
  const int directory = slash == nullptr ? 0 : static_cast<int>(slash + 1 - path);
  while (true) {
    if (std::snprintf(name, PATH_MAX, "%.*s.tensorc-%d-%u", directory, path, getpid(), counter++) >=
        PATH_MAX) {
      errno = ENAMETOOLONG;
      return -1;
    }
    const int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0 || errno != EEXIST) return descriptor;
  }
}

}  // namespace

int ReplaceFile(const char* path, std::initializer_list<std::string_view> pieces) {
  struct stat old = {};
  const bool exists = stat(path, &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    const int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    return descriptor < 0 ? errno : CloseAfter(descriptor, WriteAll(descriptor, pieces));
  }
  char resolved[PATH_MAX];
  if (exists && realpath(path, resolved) != nullptr) path = resolved;

  char temporary[PATH_MAX];
  const int descriptor = CreateBeside(path, temporary);
  if (descriptor < 0) return errno;
  if (exists) fchmod(descriptor, old.st_mode & ACCESSPERMS);
  int status = WriteAll(descriptor, pieces);
  if (status == 0 && fsync(descriptor) != 0) status = errno;
  status = CloseAfter(descriptor, status);
  if (status == 0 && std::rename(temporary, path) != 0) status = errno;
  if (status != 0) unlink(temporary);
  return status;
}

InputFile::InputFile(const char* path) : descriptor_(open(path, O_RDONLY | O_CLOEXEC)) {}

InputFile::~InputFile() {
  if (is_open()) close(descriptor_);
}

ssize_t InputFile::size() const {
  struct stat status = {};
  return fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
}

ssize_t InputFile::Read(void* to, size_t size) const {
  size_t done = 0;
  while (done < size) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(read(descriptor_, static_cast<char*>(to) + done, size - done));
    if (count < 0) return -1;
    if (count == 0) break;
    done += count;
  }
  return static_cast<ssize_t>(done);
}

Mapping::~Mapping() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

bool Mapping::Open(const InputFile& file, size_t size) {
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.descriptor_, 0);
  if (start == MAP_FAILED) return false;
  madvise(start, size, MADV_HUGEPAGE);
  bytes_ = {static_cast<const char*>(start), size};
  return true;
}

}  // namespace tensorc::runtime
