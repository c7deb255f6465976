/* Stands before the real OpenCL library. It adds a platform whose device cannot be described, and
 * refuses a kernel a buffer beside its own sub-buffer. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#define REAL(name) ((__typeof__(&(name)))dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #name))
#define EXPORT __attribute__((visibility("default")))

static int broken;
static cl_mem input;

/* NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name) */
EXPORT cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* out, cl_uint* count) {
  if (count != NULL) *count = 2;
  if (room < 2) return CL_SUCCESS;
  out[0] = (cl_platform_id)&broken;
  return REAL(clGetPlatformIDs)(1, out + 1, NULL);
}

EXPORT cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                             cl_device_id* out, cl_uint* count) {
  if (platform != (cl_platform_id)&broken)
    return REAL(clGetDeviceIDs)(platform, type, room, out, count);
  if (count != NULL) *count = 1;
  if (out != NULL) *out = (cl_device_id)&broken;
  return CL_SUCCESS;
}

EXPORT cl_int clGetDeviceInfo(cl_device_id device, cl_device_info key, size_t size, void* out,
                              size_t* needed) {
  if (device == (cl_device_id)&broken) return CL_OUT_OF_RESOURCES;
  return REAL(clGetDeviceInfo)(device, key, size, out, needed);
}

/* The test's kernels read the caller's input first and write the output last. */
EXPORT cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  if (index == 0 && input == NULL) input = *(const cl_mem*)value;
  if (index == 2) {
    cl_mem parent = NULL;
    clGetMemObjectInfo(*(const cl_mem*)value, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem),
                       (void*)&parent, NULL);
    if (parent == input) return CL_INVALID_MEM_OBJECT;
  }
  return REAL(clSetKernelArg)(kernel, index, size, value);
}
/* NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name) */
