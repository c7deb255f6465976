#ifndef TENSORC_RUNTIME_OPENCL_BINARY_CACHE_H_
#define TENSORC_RUNTIME_OPENCL_BINARY_CACHE_H_

#include <cstddef>
#include <span>

#include "runtime/base/disk_cache.h"
#include "runtime/base/memory.h"
#include "runtime/opencl/device.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime::opencl {

// The file that keeps one built program between runs. It holds its whole key and a checksum, and is
// replaced in one step. Whatever is wrong with it or with the disk counts as a miss; the only error
// is a lack of memory.
class BinaryCache {
 public:
  explicit BinaryCache(const Device& device) : device_(device) {}

  tc_error* Open(const char* source, const char* options);
  bool is_enabled() const { return file_.is_enabled(); }

  // Empty on a miss. The bytes last as long as this object.
  tc_error* Load(std::span<const unsigned char>* binary);
  void Store(std::span<const unsigned char> binary);

 private:
  const Device& device_;
  CacheFile file_;
  Owned<char> key_;
  Owned<unsigned char> contents_;
};

}  // namespace tensorc::runtime::opencl

#endif  // TENSORC_RUNTIME_OPENCL_BINARY_CACHE_H_
