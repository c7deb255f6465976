#include "runtime/base/disk_cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <utility>
#include "runtime/base/file.h"

namespace tensorc::runtime {
namespace {

void MakeParents(char* path) {
  for (char* slash = path; (slash = std::strchr(slash + 1, '/')) != nullptr;) {
    *slash = '\0';
    mkdir(path, S_IRWXU);
    *slash = '/';
  }
}

// The user may have chosen a directory that holds other files too.
bool IsEntry(const char* name, const char* suffix) {
  const size_t digits = std::strspn(name, "0123456789abcdef");
  return digits >= 16 && std::strcmp(name + digits, suffix) == 0;
}

// What ReplaceFile had begun in a process that was killed.
bool IsAbandoned(const char* name, const struct stat& status) {
  constexpr time_t kDay = time_t{24} * 60 * 60;
  return std::strstr(name, ".tensorc-") == name && status.st_mtime < time(nullptr) - kDay;
}

}  // namespace

void CacheFile::Locate(const char* directory, const Kind& kind, const char* name) {
  kind_ = kind;
  const char* within = "";
  if (directory == nullptr) directory = secure_getenv("TENSORC_CACHE_DIR");
  if (directory == nullptr) {
    directory = secure_getenv("XDG_CACHE_HOME");
    within = "/tensorc/";
    if (directory == nullptr || *directory == '\0') {
      directory = secure_getenv("HOME");
      within = "/.cache/tensorc/";
    }
  }
  if (directory == nullptr || *directory == '\0') return;
  const int length = std::snprintf(path_, sizeof(path_), "%s%s%s/%s%s", directory, within,
                                   *within == '\0' ? "" : kind.folder, name, kind.suffix);
  if (std::cmp_greater_equal(length, sizeof(path_))) path_[0] = '\0';
}

void CacheFile::MarkUsed() const { utimensat(AT_FDCWD, path_, nullptr, 0); }

bool CacheFile::Evict(int64_t size) const {
  char folder[PATH_MAX];
  std::memcpy(folder, path_, sizeof(folder));
  *std::strrchr(folder, '/') = '\0';
  DIR* directory = opendir(folder);
  if (directory == nullptr) return false;
  char oldest[sizeof(dirent::d_name)] = "";
  time_t oldest_time = 0;
  while (const dirent* entry = readdir(directory)) {
    struct stat status = {};
    if (fstatat(dirfd(directory), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    if (IsAbandoned(entry->d_name, status)) unlinkat(dirfd(directory), entry->d_name, 0);
    if (!S_ISREG(status.st_mode) || !IsEntry(entry->d_name, kind_.suffix)) continue;
    size += status.st_size;
    if (oldest[0] != '\0' && status.st_mtime >= oldest_time) continue;
    oldest_time = status.st_mtime;
    std::snprintf(oldest, sizeof(oldest), "%s", entry->d_name);
  }
  const bool has_removed = size > kind_.max_bytes && unlinkat(dirfd(directory), oldest, 0) == 0;
  closedir(directory);
  return has_removed;
}

void CacheFile::Store(std::initializer_list<std::string_view> pieces) {
  int64_t size = 0;
  for (const std::string_view piece : pieces) size += std::ssize(piece);
  if (!is_enabled() || size > kind_.max_bytes) return;
  MakeParents(path_);
  while (Evict(size)) continue;
  ReplaceFile(path_, pieces);
}

}  // namespace tensorc::runtime
