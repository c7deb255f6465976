// Directories of files that only save time. Whatever goes wrong with one counts as a miss.

#ifndef TENSORC_RUNTIME_BASE_DISK_CACHE_H_
#define TENSORC_RUNTIME_BASE_DISK_CACHE_H_

#include <climits>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace tensorc::runtime {

// One file of a cache. Files of one kind share a limit, and the least recently used go first.
class CacheFile {
 public:
  struct Kind {
    const char* folder;  // Within the user's cache directory.
    const char* suffix;
    int64_t max_bytes;
  };

  // `directory` is the context's option. `name` is 16 or more hexadecimal digits.
  void Locate(const char* directory, const Kind& kind, const char* name);
  bool is_enabled() const { return path_[0] != '\0'; }
  const char* path() const { return path_; }

  void MarkUsed() const;
  // In one step. It makes room first, and stores nothing that is larger than the limit.
  void Store(std::initializer_list<std::string_view> pieces);

 private:
  // Gives whether it removed a file, which it does if the directory lacks room for `size` more.
  bool Evict(int64_t size) const;

  Kind kind_ = {};
  char path_[PATH_MAX] = {};
};

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_BASE_DISK_CACHE_H_
