#ifndef TENSORC_RUNTIME_OPENCL_DEVICE_H_
#define TENSORC_RUNTIME_OPENCL_DEVICE_H_

#include <cstddef>
#include <cstdint>

#include "runtime/base/memory.h"
#include "runtime/opencl/buffer_uses.h"
#include "runtime/opencl/handles.h"
#include "runtime/opencl/stream.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime::opencl {

// What the context's options say.
struct Settings {
  Allocator allocator;
  size_t max_retained_bytes;
  const char* cache_dir;  // Null for the default.
};

struct QueueInfo {
  cl_context context;
  cl_device_id device;
};

// Refuses a queue that is not in order.
tc_error* DescribeQueue(const Api& api, cl_command_queue queue, QueueInfo* out);

// Where a cl_mem lies, seen through any sub-buffer.
struct BufferInfo {
  cl_mem root;
  size_t offset;
  size_t size;
  bool is_aligned;  // False for one that wraps host memory at an odd address.
  bool is_read_only;
  bool is_write_only;
};

class Device {
 public:
  Device(const Api& api, const Settings& settings, cl_device_id id)
      : api_(api), settings_(settings), id_(id), stream_(*this) {}
  ~Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  // Reads what the accessors below return, which needs no cl_context.
  tc_error* Describe();
  // Works in `context` and `queue`, or in its own if they are null. Does nothing a second time.
  tc_error* Open(cl_context context, cl_command_queue queue);

  const Api& api() const { return api_; }
  const Settings& settings() const { return settings_; }
  cl_device_id id() const { return id_; }
  cl_context context() const { return context_; }
  // For copies and for calls that wait.
  Stream& stream() { return stream_; }
  BufferUses& uses() { return uses_; }
  const tc_device_info& info() const { return info_; }
  // Whether it can round float32 division and square roots correctly.
  bool rounds_correctly() const { return rounds_correctly_; }
  // Whether its `half` has subnormals and rounds to nearest, as float16 must.
  bool has_exact_half() const { return has_exact_half_; }
  const char* version() const { return version_.get(); }
  // Of a buffer's start, in bytes.
  size_t alignment() const { return alignment_; }

  // With `contents`, the buffer is a constant.
  tc_error* CreateBuffer(size_t size, const void* contents, cl_mem* out) const;
  void ReleaseBuffer(cl_mem buffer) const;
  // Checks that `buffer` belongs to this device and has at least `size` bytes.
  tc_error* DescribeBuffer(cl_mem buffer, size_t size, BufferInfo* out) const;

  // Of every stream. One that is in a call does so when the call ends.
  void DropLargeTemporaries();

 private:
  friend class DeviceList;
  friend class Stream;

  template <typename T>
  tc_error* Query(uint32_t key, T* out) const;
  tc_error* QueryText(uint32_t key, Owned<char>* out) const;

  const Api& api_;
  const Settings& settings_;
  cl_device_id id_;
  cl_context context_ = nullptr;
  Mutex streams_mutex_;
  Stream* streams_ = nullptr;  // Those that are open, which list themselves.
  Stream stream_;
  BufferUses uses_;
  bool rounds_correctly_ = false;
  bool has_exact_half_ = false;
  tc_device_info info_ = {};
  uint64_t type_ = 0;
  size_t alignment_ = 0;
  uint64_t max_buffer_size_ = 0;
  Owned<char> name_;
  Owned<char> driver_;
  Owned<char> version_;
  Owned<char> extensions_;
  Held<Device> next_;
};

}  // namespace tensorc::runtime::opencl

#endif  // TENSORC_RUNTIME_OPENCL_DEVICE_H_
