// What the rest of the runtime knows of OpenCL, so that it builds with no OpenCL header.

#ifndef TENSORC_RUNTIME_OPENCL_HANDLES_H_
#define TENSORC_RUNTIME_OPENCL_HANDLES_H_

#include <memory>

#include "runtime/base/memory.h"
#include "tensorc/runtime.h"

// As the Khronos headers have them. NOLINTBEGIN
using cl_platform_id = struct _cl_platform_id*;
using cl_device_id = struct _cl_device_id*;
using cl_context = struct _cl_context*;
using cl_command_queue = struct _cl_command_queue*;
using cl_mem = struct _cl_mem*;
using cl_program = struct _cl_program*;
using cl_kernel = struct _cl_kernel*;
using cl_event = struct _cl_event*;
// NOLINTEND

namespace tensorc::runtime::opencl {

// In a runtime for the CPU alone, this package has only absent.cc. No device can be found there, so
// nothing else of it is ever called; the names below tell the linker so.
#ifdef TENSORC_CPU_ONLY
inline constexpr bool kIsBuilt = false;
#else
inline constexpr bool kIsBuilt = true;
#endif

// Whether a pointer to a device, or to something on one, is set.
template <typename Pointer>
[[gnu::always_inline]] constexpr bool InUse(const Pointer& pointer) {
  return kIsBuilt && pointer != nullptr;
}

struct DeleterIfBuilt {
  template <typename T>
  void operator()(T* object) const {
    if constexpr (kIsBuilt) Deleter()(object);
  }
};

// As Owned, for an object of this package.
template <typename T>
using Held = std::unique_ptr<T, DeleterIfBuilt>;

struct Api;

// A driver does not survive fork. In a child of a process that opened one, no function may be
// called, not even to release something.
bool IsInherited();
tc_error* CheckNotInherited();

}  // namespace tensorc::runtime::opencl

#endif  // TENSORC_RUNTIME_OPENCL_HANDLES_H_
