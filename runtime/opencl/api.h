// The OpenCL functions, found at run time so that a machine without them still runs CPU modules.
#ifndef TENSORC_RUNTIME_OPENCL_API_H_
#define TENSORC_RUNTIME_OPENCL_API_H_

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "runtime/opencl/handles.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime::opencl {

// clang-format off
#define TENSORC_OPENCL_FUNCTIONS(X)                                                               \
  X(clBuildProgram) X(clCreateBuffer) X(clCreateCommandQueue) X(clCreateContext)                  \
  X(clCreateKernel) X(clCreateProgramWithBinary) X(clCreateProgramWithSource)                     \
  X(clCreateSubBuffer) X(clEnqueueCopyBuffer) X(clEnqueueCopyBufferRect) X(clEnqueueFillBuffer)   \
  X(clEnqueueMarkerWithWaitList) X(clEnqueueNDRangeKernel) X(clEnqueueReadBuffer)                 \
  X(clEnqueueWriteBuffer) X(clFinish) X(clFlush) X(clGetCommandQueueInfo) X(clGetDeviceIDs)       \
  X(clGetDeviceInfo) X(clGetEventInfo) X(clGetKernelWorkGroupInfo) X(clGetMemObjectInfo)          \
  X(clGetPlatformIDs) X(clGetProgramBuildInfo) X(clGetProgramInfo) X(clReleaseCommandQueue)       \
  X(clReleaseContext) X(clReleaseEvent) X(clReleaseKernel) X(clReleaseMemObject)                  \
  X(clReleaseProgram) X(clRetainCommandQueue) X(clRetainContext) X(clSetKernelArg)                \
  X(clWaitForEvents)
// clang-format on

struct Api {
#define TENSORC_OPENCL_FIELD(name) decltype(&::name) name;  // NOLINT(readability-identifier-naming)
  TENSORC_OPENCL_FUNCTIONS(TENSORC_OPENCL_FIELD)
#undef TENSORC_OPENCL_FIELD
};

// Uses the library that $TENSORC_OPENCL_LIBRARY names, else the program's own, else the system's.
tc_error* OpenApi(Api* api);

// Null for CL_SUCCESS. `action` completes "cannot ...".
tc_error* Check(cl_int status, const char* action);

}  // namespace tensorc::runtime::opencl

#endif  // TENSORC_RUNTIME_OPENCL_API_H_
