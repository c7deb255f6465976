// Which buffers the unfinished calls of each queue use. OpenCL does not order queues with each
// other, so work on one asks here what it must wait for.

#ifndef TENSORC_RUNTIME_OPENCL_BUFFER_USES_H_
#define TENSORC_RUNTIME_OPENCL_BUFFER_USES_H_

#include "runtime/base/memory.h"
#include "runtime/base/sync.h"
#include "runtime/opencl/handles.h"

namespace tensorc::runtime::opencl {

class Stream;

class BufferUses {
 public:
  BufferUses() = default;
  ~BufferUses();
  BufferUses(const BufferUses&) = delete;
  BufferUses& operator=(const BufferUses&) = delete;

  // Notes that `stream` uses the buffer `root` until `event`, which must live until Forget(event).
  tc_error* Add(const Stream& stream, cl_mem root, bool is_written, cl_event event);
  void Forget(cl_event event);

  // Makes later commands of `stream` wait for the uses of `root` by others, unless both only read.
  tc_error* Precede(const Stream& stream, cl_mem root, bool is_written);

 private:
  // The last use of one buffer by one stream.
  struct Use {
    const Stream* stream;
    cl_mem root;
    bool is_written;
    cl_event event;
    Use* next;
  };

  Mutex mutex_;
  Use* uses_ = nullptr;
};

}  // namespace tensorc::runtime::opencl

#endif  // TENSORC_RUNTIME_OPENCL_BUFFER_USES_H_
