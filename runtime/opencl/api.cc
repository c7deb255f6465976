#include "runtime/opencl/api.h"

#include <dlfcn.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>

#include "runtime/base/error.h"
#include "runtime/base/sync.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime::opencl {
namespace {

constexpr int64_t kNever = -1;
constinit std::atomic<int64_t> opened_in_generation = kNever;

// The library stays open for good: drivers leave threads and exit handlers behind.
tc_error* OpenLibrary(void** library) {
  const char* name = secure_getenv("TENSORC_OPENCL_LIBRARY");
  if (name == nullptr || *name == '\0') {
    *library = RTLD_DEFAULT;
    if (dlsym(RTLD_DEFAULT, "clGetPlatformIDs") != nullptr) return nullptr;
    name = "libOpenCL.so.1";
  }
  *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
  if (*library != nullptr) return nullptr;
  return Error(TC_NO_DEVICE, "no OpenCL loader is installed (%s)", dlerror());
}

const char* NameOf(cl_int status) {
#define TENSORC_STATUS(name) \
  case name:                 \
    return #name
  switch (status) {
    TENSORC_STATUS(CL_DEVICE_NOT_AVAILABLE);
    TENSORC_STATUS(CL_COMPILER_NOT_AVAILABLE);
    TENSORC_STATUS(CL_MEM_OBJECT_ALLOCATION_FAILURE);
    TENSORC_STATUS(CL_OUT_OF_RESOURCES);
    TENSORC_STATUS(CL_OUT_OF_HOST_MEMORY);
    TENSORC_STATUS(CL_BUILD_PROGRAM_FAILURE);
    TENSORC_STATUS(CL_INVALID_VALUE);
    TENSORC_STATUS(CL_INVALID_COMMAND_QUEUE);
    TENSORC_STATUS(CL_INVALID_MEM_OBJECT);
    TENSORC_STATUS(CL_INVALID_BUILD_OPTIONS);
    TENSORC_STATUS(CL_INVALID_KERNEL_NAME);
    TENSORC_STATUS(CL_INVALID_ARG_SIZE);
    TENSORC_STATUS(CL_INVALID_KERNEL_ARGS);
    TENSORC_STATUS(CL_INVALID_WORK_GROUP_SIZE);
    TENSORC_STATUS(CL_INVALID_WORK_ITEM_SIZE);
    TENSORC_STATUS(CL_INVALID_BUFFER_SIZE);
    TENSORC_STATUS(CL_INVALID_GLOBAL_WORK_SIZE);
    default:
      return "error";
  }
#undef TENSORC_STATUS
}

}  // namespace

tc_error* OpenApi(Api* api) {
  TC_TRY(CheckNotInherited());
  void* library = nullptr;
  TC_TRY(OpenLibrary(&library));
  const char* missing = nullptr;
  const auto find = [&](const char* name) {
    void* address = dlsym(library, name);
    if (address == nullptr) missing = name;
    return address;
  };
#define TENSORC_FIND(name) api->name = reinterpret_cast<decltype(api->name)>(find(#name));
  TENSORC_OPENCL_FUNCTIONS(TENSORC_FIND)
#undef TENSORC_FIND
  if (missing != nullptr) {
    return Error(TC_NO_DEVICE, "the OpenCL library lacks %s; version 1.2 is needed", missing);
  }
  opened_in_generation = ForkGeneration();
  return nullptr;
}

bool IsInherited() {
  const int64_t generation = opened_in_generation;
  return generation != kNever && generation != ForkGeneration();
}

tc_error* CheckNotInherited() {
  if (!IsInherited()) return nullptr;
  return Error(TC_DEVICE_ERROR, "OpenCL cannot be used after fork; start a new process instead");
}

tc_error* Check(cl_int status, const char* action) {
  if (status == CL_SUCCESS) return nullptr;
  const bool lacks_memory = status == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                            status == CL_OUT_OF_HOST_MEMORY || status == CL_INVALID_BUFFER_SIZE;
  return Error(lacks_memory ? TC_OUT_OF_MEMORY : TC_DEVICE_ERROR, "cannot %s: %sOpenCL %s (%d)",
               action, lacks_memory ? "out of memory: " : "", NameOf(status), status);
}

}  // namespace tensorc::runtime::opencl
