#include "runtime/opencl/program.h"

#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>

#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/base/sync.h"
#include "runtime/base/words.h"
#include "runtime/format/kernel_abi.h"
#include "runtime/opencl/api.h"
#include "runtime/opencl/binary_cache.h"
#include "runtime/opencl/stream.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime::opencl {

Program::~Program() {
  while (Constant* constant = constants_) {
    constants_ = constant->next;
    device_.ReleaseBuffer(constant->buffer);
    Free(constant);
  }
  if (IsInherited()) return;
  for (uint32_t i = 0; kernels_ != nullptr && i < variant_.kernels.count; ++i) {
    if (kernels_.get()[i] != nullptr) device_.api().clReleaseKernel(kernels_.get()[i]);
  }
  if (program_ != nullptr) device_.api().clReleaseProgram(program_);
}

tc_error* Program::ChooseOptions(bool is_wide) {
  constexpr char kWide[] = " -DTC_WIDE";
  constexpr char kHalf[] = " -DTC_HALF";
  // They need a later language than 1.2. A device's version starts as "OpenCL 3.0".
  constexpr char kSubGroups[][32] = {"-cl-std=CL2.0 -DTC_SUB_GROUPS",
                                     "-cl-std=CL3.0 -DTC_SUB_GROUPS"};
  const char* version = device_.version();
  const bool is_third = std::strstr(version, "OpenCL 3") == version;
  const bool has_sub_groups =
      (is_third || std::strstr(version, "OpenCL 2") == version) &&
      FirstMissingWord("cl_khr_subgroups", device_.info().features).empty() &&
      std::strstr(source_, "#ifdef TC_SUB_GROUPS") != nullptr;
  constexpr char kRounding[] = " -cl-fp32-correctly-rounded-divide-sqrt";
  const char* given =
      has_sub_groups ? kSubGroups[is_third ? 1 : 0] : variant_.build_options.begin();
  options_ = device_.settings().allocator.NewArray<char>(std::strlen(given) + sizeof(kRounding) +
                                                         sizeof(kWide) + sizeof(kHalf));
  if (options_ == nullptr) return OutOfMemory();
  char* end = stpcpy(stpcpy(options_.get(), given), device_.has_exact_half() ? kHalf : "");
  stpcpy(stpcpy(end, device_.rounds_correctly() ? kRounding : ""), is_wide ? kWide : "");
  return nullptr;
}

bool Program::BuildFromBinary(std::span<const unsigned char> binary) {
  const Api& api = device_.api();
  cl_device_id id = device_.id();
  const unsigned char* bytes = binary.data();
  const size_t size = binary.size();
  cl_int status = CL_SUCCESS;
  cl_program program =
      api.clCreateProgramWithBinary(device_.context(), 1, &id, &size, &bytes, nullptr, &status);
  if (status != CL_SUCCESS) return false;
  if (api.clBuildProgram(program, 1, &id, options_.get(), nullptr, nullptr) != CL_SUCCESS) {
    api.clReleaseProgram(program);
    return false;
  }
  program_ = program;
  return true;
}

tc_error* Program::BuildFromSource() {
  const Api& api = device_.api();
  cl_device_id id = device_.id();
  cl_int status = CL_SUCCESS;
  program_ = api.clCreateProgramWithSource(device_.context(), 1, &source_, nullptr, &status);
  TC_TRY(Check(status, "create the program"));
  status = api.clBuildProgram(program_, 1, &id, options_.get(), nullptr, nullptr);
  if (status == CL_SUCCESS) return nullptr;

  const auto read_log = [&](size_t size, char* log, size_t* needed) {
    return api.clGetProgramBuildInfo(program_, id, CL_PROGRAM_BUILD_LOG, size, log, needed) ==
           CL_SUCCESS;
  };
  tc_error* error = Check(status, "build the kernels");
  size_t size = 0;
  if (!read_log(0, nullptr, &size)) return error;
  const Owned<char> log = device_.settings().allocator.NewArray<char>(size + 1);
  if (log == nullptr || !read_log(size, log.get(), nullptr)) return error;
  std::string_view text = log.get();
  while (text.ends_with('\n')) text.remove_suffix(1);
  return Append(error, "; the driver says:\n%.*s", static_cast<int>(text.size()), text.data());
}

tc_error* Program::SaveBinary(BinaryCache& cache) const {
  const auto query = [&]<typename T>(cl_program_info key, T* value) {
    return device_.api().clGetProgramInfo(program_, key, sizeof(T), value, nullptr) == CL_SUCCESS;
  };
  // In a host's context of several devices, the program has an entry for each; only ours is built.
  constexpr size_t kMaxDevices = 64;
  cl_device_id ids[kMaxDevices] = {};
  size_t sizes[kMaxDevices] = {};
  unsigned char* binaries[kMaxDevices] = {};
  if (!query(CL_PROGRAM_DEVICES, &ids) || !query(CL_PROGRAM_BINARY_SIZES, &sizes)) return nullptr;
  for (size_t i = 0; i < kMaxDevices; ++i) {
    if (ids[i] != device_.id() || sizes[i] == 0) continue;
    const auto binary = device_.settings().allocator.NewArray<unsigned char>(sizes[i]);
    if (binary == nullptr) return OutOfMemory();
    binaries[i] = binary.get();
    if (query(CL_PROGRAM_BINARIES, &binaries)) cache.Store({binary.get(), sizes[i]});
    break;
  }
  return nullptr;
}

tc_error* Program::CheckLimits(cl_kernel kernel, const char* name) const {
  const auto query = [&]<typename T>(cl_kernel_work_group_info key, T* value) {
    return Check(device_.api().clGetKernelWorkGroupInfo(kernel, device_.id(), key, sizeof(T), value,
                                                        nullptr),
                 "describe a kernel");
  };
  size_t group[3] = {};
  size_t max_items = 0;
  cl_ulong local_bytes = 0;
  TC_TRY(query(CL_KERNEL_COMPILE_WORK_GROUP_SIZE, &group));
  TC_TRY(query(CL_KERNEL_WORK_GROUP_SIZE, &max_items));
  TC_TRY(query(CL_KERNEL_LOCAL_MEM_SIZE, &local_bytes));
  const size_t items = group[0] * group[1] * group[2];
  if (items > max_items) {
    return Error(TC_UNSUPPORTED, "kernel '%s' needs work-groups of %zu; the device allows it %zu",
                 name, items, max_items);
  }
  if (std::cmp_greater(local_bytes, device_.info().local_memory_bytes)) {
    return Error(TC_UNSUPPORTED,
                 "kernel '%s' needs %" PRIu64 " bytes of local memory; the device has %" PRId64,
                 name, local_bytes, device_.info().local_memory_bytes);
  }
  return nullptr;
}

tc_error* Program::CreateKernels() {
  kernels_ = device_.settings().allocator.NewArray<cl_kernel>(variant_.kernels.count);
  if (kernels_ == nullptr) return OutOfMemory();
  for (uint32_t i = 0; i < variant_.kernels.count; ++i) {
    const char* name = variant_.kernels[i].begin();
    cl_int status = CL_SUCCESS;
    kernels_.get()[i] = device_.api().clCreateKernel(program_, name, &status);
    TC_TRY(Check(status, "create a kernel"));
    TC_TRY(CheckLimits(kernels_.get()[i], name));
  }
  return nullptr;
}

tc_error* Program::Build(bool is_wide) {
  const std::string_view missing =
      FirstMissingWord(variant_.extensions.begin(), device_.info().features);
  if (!missing.empty()) {
    return Error(TC_UNSUPPORTED, "the device lacks the extension %.*s",
                 static_cast<int>(missing.size()), missing.data());
  }
  if (variant_.kernels.count == 0) return nullptr;
  TC_TRY(ChooseOptions(is_wide));
  BinaryCache cache(device_);
  std::span<const unsigned char> binary;
  TC_TRY(cache.Open(source_, options_.get()));
  TC_TRY(cache.Load(&binary));
  was_cached_ = !binary.empty() && BuildFromBinary(binary);
  if (!was_cached_) TC_TRY(BuildFromSource());
  // Also for kernels that the device refuses, so that the next load learns that quickly.
  if (!was_cached_ && cache.is_enabled()) TC_TRY(SaveBinary(cache));
  return CreateKernels();
}

tc_error* Program::AddConstant(std::span<const char> bytes, cl_mem* out) {
  Owned<Constant> constant = device_.settings().allocator.NewArray<Constant>(1);
  if (constant == nullptr) return OutOfMemory();
  TC_TRY(device_.CreateBuffer(bytes.size(), bytes.data(), out));
  *constant = {*out, constants_};
  constants_ = constant.release();
  return nullptr;
}

tc_error* Program::Launch(const Stream& stream, int64_t kernel, const int64_t* sizes,
                          std::span<const LaunchArg> args, cl_mem status) {
  size_t global[3];
  size_t local[3];
  for (int axis = 0; axis < 3; ++axis) {
    if (sizes[axis] <= 0 || sizes[axis + 3] <= 0) return nullptr;
    local[axis] = sizes[axis + 3];
    if (__builtin_mul_overflow(sizes[axis], local[axis], &global[axis])) global[axis] = SIZE_MAX;
  }
  const Api& api = device_.api();
  const Lock lock(launch_mutex_);
  if (kernel >= kWideKernel) {
    if (wide_ == nullptr) {
      auto wide = device_.settings().allocator.New<Program>(device_, variant_, source_);
      TC_TRY(wide == nullptr ? OutOfMemory() : wide->Build(/*is_wide=*/true));
      wide_ = std::move(wide);
    }
    return wide_->Launch(stream, kernel - kWideKernel, sizes, args, status);
  }
  cl_kernel handle = kernels_.get()[kernel];
  cl_int result = CL_SUCCESS;
  for (cl_uint i = 0; i < args.size() && result == CL_SUCCESS; ++i) {
    const int64_t kind = args[i].kind;
    const void* value = &args[i].value;
    if (kind == LaunchArg::kStatus) value = &status;
    result = api.clSetKernelArg(handle, i, kind > 0 ? kind : sizeof(cl_mem), value);
  }
  if (result == CL_SUCCESS) {
    result = api.clEnqueueNDRangeKernel(stream.queue(), handle, 3, nullptr, global, local, 0,
                                        nullptr, nullptr);
  }
  if (result == CL_SUCCESS) return nullptr;
  return Prepend(Check(result, "launch it"), "kernel '%s': ", variant_.kernels[kernel].begin());
}

}  // namespace tensorc::runtime::opencl
