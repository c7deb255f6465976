#include "tools/cli/files.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "runtime/base/file.h"

namespace tensorc::cli {
namespace {

constexpr size_t kMaxTextBytes = size_t{64} << 20;

// Modules and .npy files begin with a byte that cannot begin UTF-8.
bool IsBinary(const std::string& bytes) { return (bytes[0] & 0xc0) == 0x80; }

}  // namespace

std::string DisplayName(const std::string& path) { return path == "-" ? "<stdin>" : path; }

std::string ReadFile(const std::string& path) {
  const auto fail = [&](const char* reason) {
    return std::runtime_error(DisplayName(path) + ": cannot read the file: " + reason);
  };
  const std::unique_ptr<FILE, int (*)(FILE*)> opened(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose);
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

void WriteFile(const std::string& path, std::initializer_list<std::string_view> pieces) {
  if (path == "-") {
    for (const std::string_view piece : pieces) std::fwrite(piece.data(), 1, piece.size(), stdout);
  } else if (const int status = runtime::ReplaceFile(path.c_str(), pieces)) {
    throw std::runtime_error(path + ": cannot write the file: " + std::strerror(status));
  }
}

}  // namespace tensorc::cli
