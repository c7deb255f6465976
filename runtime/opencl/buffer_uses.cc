#include "runtime/opencl/buffer_uses.h"

#include <utility>
#include "runtime/base/error.h"
#include "runtime/opencl/api.h"
#include "runtime/opencl/device.h"
#include "runtime/opencl/stream.h"

namespace tensorc::runtime::opencl {

BufferUses::~BufferUses() {
  while (uses_ != nullptr) Free(std::exchange(uses_, uses_->next));
}

tc_error* BufferUses::Add(const Stream& stream, cl_mem root, bool is_written, cl_event event) {
  const Lock lock(mutex_);
  Use* use = uses_;
  while (use != nullptr && (use->stream != &stream || use->root != root)) use = use->next;
  if (use == nullptr) {
    use = stream.device().settings().allocator.NewArray<Use>(1).release();
    if (use == nullptr) return OutOfMemory();
    *use = {.stream = &stream, .root = root, .next = std::exchange(uses_, use)};
  }
  use->is_written |= is_written;
  use->event = event;
  return nullptr;
}

void BufferUses::Forget(cl_event event) {
  const Lock lock(mutex_);
  for (Use** link = &uses_; *link != nullptr;) {
    if ((*link)->event == event) {
      Free(std::exchange(*link, (*link)->next));
    } else {
      link = &(*link)->next;
    }
  }
}

tc_error* BufferUses::Precede(const Stream& stream, cl_mem root, bool is_written) {
  const Api& api = stream.device().api();
  const Lock lock(mutex_);
  for (const Use* use = uses_; use != nullptr; use = use->next) {
    if (use->root != root || use->stream == &stream || !(is_written || use->is_written)) continue;
    TC_TRY(Check(api.clEnqueueMarkerWithWaitList(stream.queue(), 1, &use->event, nullptr),
                 "wait for another queue"));
  }
  return nullptr;
}

}  // namespace tensorc::runtime::opencl
