#ifndef TENSORC_RUNTIME_OPENCL_STREAM_H_
#define TENSORC_RUNTIME_OPENCL_STREAM_H_

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "runtime/base/memory.h"
#include "runtime/base/sync.h"
#include "runtime/opencl/handles.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime::opencl {

class Device;

// An in-order command queue, and the temporaries that its calls reuse. Because of that order, a
// temporary is free for the next command as soon as the last one that uses it is enqueued.
class Stream {
 public:
  explicit Stream(Device& device) : device_(device) {}
  ~Stream();
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  // Retains the caller's `queue`, or makes one if it is null.
  tc_error* Open(cl_command_queue queue);

  Device& device() const { return device_; }
  cl_command_queue queue() const { return queue_; }
  // Among those of its device.
  Stream* next() const { return next_; }

  tc_error* Finish() const;
  // These two wait for the data.
  tc_error* Read(cl_mem from, size_t offset, size_t size, void* to) const;
  tc_error* Write(const void* from, cl_mem to, size_t offset, size_t size) const;
  // These three do not.
  tc_error* Copy(cl_mem from, size_t from_offset, cl_mem to, size_t to_offset, size_t size) const;
  // `count` runs of `size` bytes, which start `pitch` bytes apart on both sides.
  tc_error* CopyRuns(cl_mem from, size_t from_offset, cl_mem to, size_t to_offset, size_t size,
                     size_t pitch, size_t count) const;
  tc_error* Zero(cl_mem buffer, size_t size) const;

  // Never waits for a call: then that is left to its ReturnAll().
  void DropLargeTemporaries();

  // Held for the whole of a call, and for the functions below.
  Mutex& mutex() { return mutex_; }
  tc_error* Lease(size_t size, cl_mem* out);
  void Return(cl_mem buffer);
  // After a failure: a driver may put off allocating until a launch, so any temporary may be one
  // that it has no memory for.
  void Distrust() { is_distrusted_ = true; }
  // Keeps no more than the context allows, and none after Distrust().
  void ReturnAll();

 private:
  struct Temporary {
    cl_mem buffer;
    size_t size;
    bool is_leased;
    Temporary* next;
  };

  // Releases idle temporaries until at most `limit` bytes of them are left, and the large ones if
  // that has been asked for.
  void Trim(size_t limit);

  Device& device_;
  cl_command_queue queue_ = nullptr;
  Mutex mutex_;
  Temporary* temporaries_ = nullptr;
  std::atomic<bool> should_drop_large_ = false;
  bool is_distrusted_ = false;
  Stream* next_ = nullptr;
};

}  // namespace tensorc::runtime::opencl

#endif  // TENSORC_RUNTIME_OPENCL_STREAM_H_
