#ifndef TENSORC_RUNTIME_OPENCL_PROGRAM_H_
#define TENSORC_RUNTIME_OPENCL_PROGRAM_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/base/memory.h"
#include "runtime/base/sync.h"
#include "runtime/format/kernel_abi.h"
#include "runtime/format/module_format.h"
#include "runtime/opencl/binary_cache.h"
#include "runtime/opencl/device.h"
#include "runtime/opencl/handles.h"
#include "runtime/opencl/stream.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime::opencl {

// A variant's kernels and constants on one device.
class Program {
 public:
  // `source` lasts as long as this object.
  Program(Device& device, const VariantRecord& variant, const char* source)
      : device_(device), variant_(variant), source_(source) {}
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  // Fails with TC_UNSUPPORTED if the device does not suit the kernels.
  tc_error* Build(bool is_wide = false);
  // `*out` lasts as long as this object.
  tc_error* AddConstant(std::span<const char> bytes, cl_mem* out);

  Device& device() const { return device_; }
  const VariantRecord& variant() const { return variant_; }
  bool was_cached() const { return was_cached_; }

  // As KernelTable::launch; `status` is the buffer for an argument of that kind.
  tc_error* Launch(const Stream& stream, int64_t kernel, const int64_t* sizes,
                   std::span<const LaunchArg> args, cl_mem status);

 private:
  struct Constant {
    cl_mem buffer;
    Constant* next;
  };

  tc_error* ChooseOptions(bool is_wide);
  bool BuildFromBinary(std::span<const unsigned char> binary);
  tc_error* BuildFromSource();
  tc_error* SaveBinary(BinaryCache& cache) const;
  tc_error* CreateKernels();
  tc_error* CheckLimits(cl_kernel kernel, const char* name) const;

  Device& device_;
  const VariantRecord& variant_;
  const char* source_;
  Owned<Program> wide_;  // Built for the first call whose indices pass 32 bits.
  Owned<char> options_;
  cl_program program_ = nullptr;
  Owned<cl_kernel> kernels_;
  Constant* constants_ = nullptr;
  bool was_cached_ = false;
  Mutex launch_mutex_;  // A kernel's arguments are shared state until it is enqueued.
};

}  // namespace tensorc::runtime::opencl

#endif  // TENSORC_RUNTIME_OPENCL_PROGRAM_H_
