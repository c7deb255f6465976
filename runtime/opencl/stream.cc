#include "runtime/opencl/stream.h"

#include <pthread.h>

#include <cstddef>
#include <cstdint>
#include <utility>

#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/opencl/api.h"
#include "runtime/opencl/device.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime::opencl {

Stream::~Stream() {
  if (queue_ != nullptr && !IsInherited()) {
    const Lock lock(device_.streams_mutex_);
    Stream** link = &device_.streams_;
    while (*link != this) link = &(*link)->next_;
    *link = next_;
  }
  while (Temporary* temporary = temporaries_) {
    temporaries_ = temporary->next;
    device_.ReleaseBuffer(temporary->buffer);
    Free(temporary);
  }
  if (queue_ != nullptr && !IsInherited()) device_.api().clReleaseCommandQueue(queue_);
}

tc_error* Stream::Open(cl_command_queue queue) {
  const Api& api = device_.api();
  if (queue == nullptr) {
    cl_int status = CL_SUCCESS;
    queue_ = api.clCreateCommandQueue(device_.context(), device_.id(), 0, &status);
    TC_TRY(Check(status, "create a queue"));
  } else {
    QueueInfo info = {};
    TC_TRY(DescribeQueue(api, queue, &info));
    if (info.context != device_.context() || info.device != device_.id()) {
      return Error(TC_ARGUMENT_ERROR,
                   "the queue belongs to another cl_context or device; "
                   "see tc_context_add_opencl_device");
    }
    TC_TRY(Check(api.clRetainCommandQueue(queue), "retain the queue"));
    queue_ = queue;
  }
  const Lock lock(device_.streams_mutex_);
  next_ = std::exchange(device_.streams_, this);
  return nullptr;
}

tc_error* Stream::Finish() const {
  return Check(device_.api().clFinish(queue_), "finish the work");
}

tc_error* Stream::Read(cl_mem from, size_t offset, size_t size, void* to) const {
  return Check(device_.api().clEnqueueReadBuffer(queue_, from, CL_TRUE, offset, size, to, 0,
                                                 nullptr, nullptr),
               "copy from the device");
}

tc_error* Stream::Write(const void* from, cl_mem to, size_t offset, size_t size) const {
  TC_TRY(Check(device_.api().clEnqueueWriteBuffer(queue_, to, CL_TRUE, offset, size, from, 0,
                                                  nullptr, nullptr),
               "copy to the device"));
  // A blocking write promises only that `from` has been read, and other queues need the data too.
  return Finish();
}

tc_error* Stream::Copy(cl_mem from, size_t from_offset, cl_mem to, size_t to_offset,
                       size_t size) const {
  return Check(device_.api().clEnqueueCopyBuffer(queue_, from, to, from_offset, to_offset, size, 0,
                                                 nullptr, nullptr),
               "copy on the device");
}

tc_error* Stream::CopyRuns(cl_mem from, size_t from_offset, cl_mem to, size_t to_offset,
                           size_t size, size_t pitch, size_t count) const {
  // The last run goes apart, as a driver may want a whole pitch for every row of a rectangle.
  const size_t last = (count - 1) * pitch;
  TC_TRY(Copy(from, from_offset + last, to, to_offset + last, size));
  if (count == 1) return nullptr;
  const size_t from_origin[] = {from_offset, 0, 0};
  const size_t to_origin[] = {to_offset, 0, 0};
  const size_t region[] = {size, count - 1, 1};
  return Check(
      device_.api().clEnqueueCopyBufferRect(queue_, from, to, from_origin, to_origin, region, pitch,
                                            0, pitch, 0, 0, nullptr, nullptr),
      "copy on the device");
}

tc_error* Stream::Zero(cl_mem buffer, size_t size) const {
  static constexpr cl_uchar kZero = 0;
  return Check(device_.api().clEnqueueFillBuffer(queue_, buffer, &kZero, sizeof(kZero), 0, size, 0,
                                                 nullptr, nullptr),
               "clear device memory");
}

tc_error* Stream::Lease(size_t size, cl_mem* out) {
  Temporary* best = nullptr;
  for (Temporary* temporary = temporaries_; temporary != nullptr; temporary = temporary->next) {
    if (temporary->is_leased || temporary->size < size) continue;
    if (best == nullptr || temporary->size < best->size) best = temporary;
  }
  if (best == nullptr) {
    Trim(0);  // All too small, and with growing sizes they would pile up.
    Owned<Temporary> fresh = device_.settings().allocator.NewArray<Temporary>(1);
    if (fresh == nullptr) return OutOfMemory();
    TC_TRY(device_.CreateBuffer(size, nullptr, &fresh->buffer));
    fresh->size = size;
    fresh->next = temporaries_;
    best = temporaries_ = fresh.release();
  }
  best->is_leased = true;
  *out = best->buffer;
  return nullptr;
}

void Stream::Return(cl_mem buffer) {
  for (Temporary* temporary = temporaries_; temporary != nullptr; temporary = temporary->next) {
    if (temporary->buffer == buffer) temporary->is_leased = false;
  }
}

void Stream::ReturnAll() {
  for (Temporary* temporary = temporaries_; temporary != nullptr; temporary = temporary->next) {
    temporary->is_leased = false;
  }
  Trim(std::exchange(is_distrusted_, false) ? 0 : device_.settings().max_retained_bytes);
}

void Stream::DropLargeTemporaries() {
  should_drop_large_ = true;
  if (pthread_mutex_trylock(&mutex_.native) != 0) return;
  ReturnAll();
  pthread_mutex_unlock(&mutex_.native);
}

void Stream::Trim(size_t limit) {
  // A temporary that is leased now is met again when its call ends.
  const bool drops_large = limit > 0 && should_drop_large_.exchange(false);
  Temporary** link = &temporaries_;
  while (Temporary* temporary = *link) {
    const bool fits = temporary->size <= limit && !(drops_large && temporary->size >= kLargeBlock);
    if (temporary->is_leased || fits) {
      if (!temporary->is_leased) limit -= temporary->size;
      link = &temporary->next;
      continue;
    }
    *link = temporary->next;
    device_.ReleaseBuffer(temporary->buffer);
    Free(temporary);
  }
}

}  // namespace tensorc::runtime::opencl
