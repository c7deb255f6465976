#ifndef TENSORC_RUNTIME_OPENCL_RUN_H_
#define TENSORC_RUNTIME_OPENCL_RUN_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/base/sync.h"
#include "runtime/format/kernel_abi.h"
#include "runtime/opencl/device.h"
#include "runtime/opencl/handles.h"
#include "runtime/opencl/program.h"
#include "runtime/opencl/stream.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime::opencl {

// How a call that was not waited for ends. The device writes to it, so it stays in place until
// then.
struct Completion {
  cl_event event = nullptr;
  int64_t status[8] = {};
};

bool IsDone(const Program& program, const Completion& completion);
// Waits, and returns the call's failure. Call it once.
tc_error* Await(const Program& program, const char* function, Completion& completion);

// The bytes of a cl_mem that a tensor argument covers.
struct Window {
  const DLTensor* tensor;
  cl_mem buffer;  // Null for a scalar or an empty tensor.
  BufferInfo info;
  size_t offset;
  size_t size;
  size_t reach;  // The largest size of those that start here.
  bool is_written;
  // What the kernels get, if `buffer` does not start at the tensor's first element.
  cl_mem sub_buffer;
  cl_mem copy;
  bool is_interleaved;  // With another, and one of the two is written.
  bool has_neighbour;   // Another that starts elsewhere in the same memory.
};

// The device's side of one call, which has the stream to itself.
class Run {
 public:
  // With no `completion`, End() waits.
  Run(Program& program, Stream& stream, const char* function, std::span<Window> windows,
      Completion* completion)
      : program_(program),
        stream_(stream),
        lock_(stream.mutex()),
        function_(function),
        windows_(windows),
        completion_(completion) {}
  ~Run();

  Stream& stream() const { return stream_; }

  // Gives each window's slot an aligned buffer that starts at the first element.
  tc_error* Begin(Slot* slots);
  tc_error* Launch(int64_t kernel, const int64_t* sizes, std::span<const LaunchArg> args);
  // Waits for the launches so far, and returns the failure of one.
  tc_error* Wait();
  // Before each launch, keeps a call that waits from running far ahead of the device, so that
  // little is left to wait for if it is cancelled.
  tc_error* KeepPace();
  tc_error* End();

 private:
  tc_error* Bind(Window& window, Slot& slot);
  tc_error* CopyBack(const Window& window) const;

  Program& program_;
  Stream& stream_;
  const Lock lock_;
  const char* function_;
  std::span<Window> windows_;
  Completion* completion_;
  cl_mem status_ = nullptr;
  int64_t launches_ = 0;
  cl_event milestone_ = nullptr;
};

}  // namespace tensorc::runtime::opencl

#endif  // TENSORC_RUNTIME_OPENCL_RUN_H_
