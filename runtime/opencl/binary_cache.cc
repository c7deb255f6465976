#include "runtime/opencl/binary_cache.h"

#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <utility>

#include "runtime/base/error.h"
#include "runtime/base/file.h"
#include "runtime/base/memory.h"
#include "runtime/format/module_format.h"
#include "runtime/opencl/api.h"
#include "tensorc/runtime.h"

// A file holds the key, the checksum of the binary, and the binary.

namespace tensorc::runtime::opencl {
namespace {

constexpr CacheFile::Kind kPrograms = {"opencl", ".bin", int64_t{256} << 20};

}  // namespace

tc_error* BinaryCache::Open(const char* source, const char* options) {
  const char* parts[] = {device_.info().name, device_.version(), device_.info().driver, options,
                         source};
  size_t size = 0;
  for (const char* part : parts) size += std::strlen(part) + 1;
  key_ = device_.settings().allocator.NewArray<char>(size);
  if (key_ == nullptr) return OutOfMemory();
  char* end = key_.get();
  for (const char* part : parts) end = stpcpy(end, part) + 1;
  char name[17];
  std::snprintf(name, sizeof(name), "%016" PRIx64, Checksum(key_.get(), size, 0));
  file_.Locate(device_.settings().cache_dir, kPrograms, name);
  return nullptr;
}

tc_error* BinaryCache::Load(std::span<const unsigned char>* binary) {
  if (!is_enabled()) return nullptr;
  const InputFile file(file_.path());
  const ssize_t size = file.size();
  const size_t key_size = SizeOf(key_.get());
  const size_t prefix = key_size + sizeof(uint64_t);
  if (std::cmp_less_equal(size, prefix)) return nullptr;
  contents_ = device_.settings().allocator.NewArray<unsigned char>(size);
  if (contents_ == nullptr) return OutOfMemory();
  if (file.Read(contents_.get(), size) != size) return nullptr;
  const std::span<const unsigned char> found(contents_.get() + prefix, size - prefix);
  const uint64_t checksum = Checksum(found.data(), found.size(), 0);
  if (std::memcmp(contents_.get(), key_.get(), key_size) == 0 &&
      std::memcmp(contents_.get() + key_size, &checksum, sizeof(checksum)) == 0) {
    *binary = found;
    file_.MarkUsed();
  }
  return nullptr;
}

void BinaryCache::Store(std::span<const unsigned char> binary) {
  const uint64_t checksum = Checksum(binary.data(), binary.size(), 0);
  file_.Store({{key_.get(), SizeOf(key_.get())},
               {reinterpret_cast<const char*>(&checksum), sizeof(checksum)},
               {reinterpret_cast<const char*>(binary.data()), binary.size()}});
}

}  // namespace tensorc::runtime::opencl
