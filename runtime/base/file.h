#ifndef TENSORC_RUNTIME_BASE_FILE_H_
#define TENSORC_RUNTIME_BASE_FILE_H_

#include <sys/types.h>

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>

namespace tensorc::runtime {

// Makes `pieces` the contents of `path`, whole or not at all. Follows links and keeps the file's
// permissions; writes straight to a device or a pipe. Returns 0 or an errno.
int ReplaceFile(const char* path, std::initializer_list<std::string_view> pieces);

class InputFile {
 public:
  // Sets errno if it cannot be opened.
  explicit InputFile(const char* path);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  bool is_open() const { return descriptor_ >= 0; }
  // -1 unless it is a regular file.
  ssize_t size() const;
  // Reads fewer bytes only at the end of the file. -1 with errno on failure.
  ssize_t Read(void* to, size_t size) const;

 private:
  friend class Mapping;

  int descriptor_;
};

// A file's bytes, read-only and shared with other processes. It holds no descriptor.
class Mapping {
 public:
  Mapping() = default;
  ~Mapping();
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;

  // False if the file system cannot do that.
  bool Open(const InputFile& file, size_t size);
  std::span<const char> bytes() const { return bytes_; }

 private:
  std::span<const char> bytes_;
};

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_BASE_FILE_H_
