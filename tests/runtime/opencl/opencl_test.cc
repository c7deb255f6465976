#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

#include "tests/runtime/support.h"

namespace tensorc::runtime {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr DLDevice kOpenCl = {kDLOpenCL, 0};

// One program serves every test, because building is slow.
OpenClSpec AddProgram() {
  return {.source = R"(
    __kernel __attribute__((reqd_work_group_size(4, 1, 1)))
    void add(__global const float* a, __global const float* k, __global float* b, long n,
             __global long* status) {
      const long i = get_global_id(0);
      if (i >= n) return;
      if (a[i] < 0 && atomic_cmpxchg((__global int*)status, 0, 1) == 0) status[1] = i;
      b[i] = a[i] + k[0];
    })",
          .kernels = {"add"},
          .failures = {{TC_BOUNDS_ERROR, "element {} is negative"}}};
}

// B = A + 20, through a temporary and a constant. With `has_result`, it returns B[0].
FakeKernel AddTwice(const OpenClSpec& program = AddProgram(), bool cpu_too = false,
                    bool has_result = false) {
  static constexpr float kTen = 10;
  FunctionSpec spec = {.params = {In("A", {Symbol(0)}), Out("B", {Symbol(0)})},
                       .symbols = {"n"},
                       .may_alias = {{0, 1}},
                       .constants = {{reinterpret_cast<const char*>(&kTen), sizeof(kTen)}}};
  if (has_result) spec.result = kFloat32;
  const Body body = [has_result](const Frame& frame) -> int32_t {
    const Slot n = frame.slots[2];
    const auto add = [&](Slot from, Slot to) {
      const int64_t sizes[] = {(n.i + 3) / 4, 1, 1, 4, 1, 1};
      const LaunchArg args[] = {{LaunchArg::kBuffer, from},
                                {LaunchArg::kBuffer, frame.slots[3]},
                                {LaunchArg::kBuffer, to},
                                {sizeof(int64_t), n},
                                {LaunchArg::kStatus, {}}};
      return frame.table.launch(frame.call, 0, sizes, args, std::ssize(args)) == 0;
    };
    const Slot temporary = {.pointer = frame.table.allocate(frame.call, n.i * 4)};
    if (!temporary.pointer || !add(frame.slots[0], temporary) || !add(temporary, frame.slots[1])) {
      return 1;
    }
    if (!has_result) return 0;
    float first = 0;
    const int32_t status =
        frame.table.read_device(frame.call, frame.slots[1].pointer, 0, 4, &first);
    frame.result.f = first;
    return status;
  };
  return {spec, body, program, cpu_too};
}

class OpenCl : public testing::Test {
 protected:
  // Bazel gives a test no home in which PoCL could keep its own files.
  static void SetUpTestSuite() { setenv("POCL_CACHE_DIR", testing::TempDir().c_str(), 0); }

  Held<tc_tensor> Upload(std::vector<float> values, DLDevice device = kOpenCl) {
    Held<tc_tensor> tensor = NewTensor(context_, {std::ssize(values)}, device);
    const View host(values.data(), {std::ssize(values)});
    EXPECT_TRUE(Succeeds(tc_tensor_copy(context_, &host.tensor, tc_tensor_dltensor(tensor))));
    return tensor;
  }

  std::vector<float> Download(const DLTensor* tensor) {
    std::vector<float> values(tensor->shape[0]);
    const View host(values.data(), {std::ssize(values)});
    EXPECT_TRUE(Succeeds(tc_tensor_copy(context_, tensor, &host.tensor)));
    return values;
  }
  std::vector<float> Download(tc_tensor* tensor) { return Download(tc_tensor_dltensor(tensor)); }

  struct Slice : View {
    Slice(void* buffer, int64_t first, int64_t count, DLDevice device = kOpenCl)
        : View(buffer, {count}) {
      tensor.device = device;
      tensor.byte_offset = first * sizeof(float);
    }
  };

  static std::string ReasonIn(const std::string& cache_dir,
                              const OpenClSpec& program = AddProgram()) {
    const FakeKernel kernel = AddTwice(program);
    Held<tc_module> module;
    EXPECT_TRUE(Succeeds(kernel.Load(NewContext({.cache_dir = cache_dir.c_str()}), module.Out())));
    return InfoOf(module).device_reason;
  }

  const FakeKernel kernel_ = AddTwice();
  Held<tc_context> context_ = NewContext();
  Held<tc_module> module_;
};

TEST_F(OpenCl, DevicesAreDescribed) {
  tc_device_info info = {sizeof(info)};
  ASSERT_TRUE(Succeeds(tc_context_get_device(context_, kOpenCl, &info)));
  EXPECT_STRNE(info.name, "");
  EXPECT_GE(info.local_memory_bytes, 1024);
  EXPECT_TRUE(
      Fails(tc_context_get_device(context_, {kDLOpenCL, 99}, &info), TC_NO_DEVICE, "opencl:99"));
}

TEST_F(OpenCl, ACallComputesAndReportsFailures) {
  const FakeKernel kernel = AddTwice(AddProgram(), false, true);
  const Held<tc_function> f = kernel.In(context_);
  const Held<tc_tensor> b = NewTensor(context_, {5}, kOpenCl);
  EXPECT_EQ(Download(b), std::vector<float>(5));
  EXPECT_TRUE(Fails(CallWith(f, {Tensor(Upload({1, 2, 3, -4, 5})), Tensor(b)}), TC_BOUNDS_ERROR,
                    "f: element 3 is negative"));
  tc_value result = {};
  ASSERT_TRUE(Succeeds(CallWith(f, {Tensor(Upload({1, 2, 3, 4, 5})), Tensor(b)}, &result)));
  EXPECT_THAT(Download(b), ElementsAre(21, 22, 23, 24, 25));
  EXPECT_EQ(result.as.f64, 21);
}

TEST_F(OpenCl, ArgumentsAreChecked) {
  const Held<tc_function> f = kernel_.In(context_);
  const Held<tc_tensor> x = Upload({1, 2, 3, 4});
  void* buffer = tc_tensor_dltensor(x)->data;
  const auto refuses = [&](const tc_value& a, const char* why) {
    return Fails(CallWith(f, {a, Slice(buffer, 0, 2)}), TC_ARGUMENT_ERROR, why);
  };
  EXPECT_TRUE(refuses(Tensor(NewTensor(context_, {2})), "on device cpu, expected opencl:0"));
  EXPECT_TRUE(refuses(Tensor(NewTensor(NewContext(), {2}, kOpenCl)), "another context"));
  EXPECT_TRUE(refuses(Slice(buffer, 3, 2), "has 16 bytes, expected at least 20"));
  EXPECT_TRUE(refuses(Slice(buffer, 1, 2), "overlaps"));
  EXPECT_TRUE(Succeeds(CallWith(f, {Slice(nullptr, 0, 0), Slice(nullptr, 0, 0)})));
  EXPECT_THAT(Download(x), ElementsAre(1, 2, 3, 4));
}

TEST_F(OpenCl, AnyByteOffsetCounts) {
  const Held<tc_function> f = kernel_.In(context_);
  for (const int64_t first : {0, 3, 1024}) {
    std::vector<float> values(2048);
    std::iota(values.begin(), values.end(), 0);
    const Held<tc_tensor> x = Upload(values);
    const Slice slice(tc_tensor_dltensor(x)->data, first, 2);
    ASSERT_TRUE(Succeeds(CallWith(f, {slice, slice})));
    values[first] += 20;
    values[first + 1] += 20;
    EXPECT_EQ(Download(x), values) << first;
  }
}

TEST_F(OpenCl, CopiesKeepTheGapsOfAStridedTensor) {
  const Held<tc_tensor> from = Upload({7, 8});
  const Held<tc_tensor> to = Upload({1, 2, 3, 4});
  View odd(tc_tensor_dltensor(to)->data, {2}, {2});
  odd.tensor.device = kOpenCl;
  odd.tensor.byte_offset = sizeof(float);
  ASSERT_TRUE(Succeeds(tc_tensor_copy(context_, tc_tensor_dltensor(from), &odd.tensor)));
  EXPECT_THAT(Download(to), ElementsAre(1, 7, 3, 8));
  const Slice front(odd.tensor.data, 0, 2);
  ASSERT_TRUE(Succeeds(tc_tensor_copy(context_, &front.tensor, tc_tensor_dltensor(from))));
  EXPECT_THAT(Download(from), ElementsAre(1, 7));
}

TEST_F(OpenCl, AQueueKeepsTensorsAliveAndErrorsToItself) {
  Held<tc_function> f = kernel_.In(context_);
  Held<tc_queue> good;
  Held<tc_queue> bad;
  ASSERT_TRUE(Succeeds(tc_queue_create(context_, kOpenCl, good.Out())));
  ASSERT_TRUE(Succeeds(tc_queue_create(context_, kOpenCl, bad.Out())));
  const Held<tc_tensor> out = NewTensor(context_, {2}, kOpenCl);
  const auto enqueue = [&](tc_queue* queue, tc_tensor* a, tc_tensor* b) {
    const tc_value args[] = {Tensor(a), Tensor(b)};
    return Succeeds(tc_function_enqueue(f, queue, args, 2));
  };
  EXPECT_TRUE(enqueue(bad, Upload({1, -2}), Upload({0, 0})));
  EXPECT_TRUE(enqueue(bad, Upload({-1, 2}), Upload({0, 0})));
  EXPECT_TRUE(enqueue(good, Upload({1, 2}), out));
  for (int i = 0; i < 10; ++i) EXPECT_TRUE(enqueue(good, out, out));
  EXPECT_TRUE(Fails(tc_function_enqueue(f, good, nullptr, 0), TC_ARGUMENT_ERROR));
  f.Reset();
  EXPECT_TRUE(Succeeds(tc_queue_finish(good)));
  EXPECT_THAT(Download(out), ElementsAre(221, 222));
  EXPECT_TRUE(Fails(tc_queue_finish(bad), TC_BOUNDS_ERROR, "element 1 is negative"));
  EXPECT_TRUE(Succeeds(tc_queue_finish(bad)));
}

TEST_F(OpenCl, ManyThreadsShareAFunction) {
  const Held<tc_function> f = kernel_.In(context_);
  std::vector<std::jthread> threads;
  for (const float start : {1.0F, 2.0F, 3.0F, 4.0F}) {
    threads.emplace_back([&, start] {
      const Held<tc_tensor> x = Upload({start});
      for (int i = 0; i < 20; ++i) EXPECT_TRUE(Succeeds(CallWith(f, {Tensor(x), Tensor(x)})));
      EXPECT_THAT(Download(x), ElementsAre(start + 400));
    });
  }
}

TEST_F(OpenCl, TheHostMayBringItsOwnContextQueueAndBuffers) {
  cl_platform_id platform = nullptr;
  cl_device_id id = nullptr;
  ASSERT_EQ(clGetPlatformIDs(1, &platform, nullptr), CL_SUCCESS);
  ASSERT_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &id, nullptr), CL_SUCCESS);
  cl_context context = clCreateContext(nullptr, 1, &id, nullptr, nullptr, nullptr);
  cl_command_queue native = clCreateCommandQueue(context, id, 0, nullptr);
  float values[] = {1, 2};
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(values), values, nullptr);

  DLDevice own = {};
  Held<tc_queue> queue;
  Held<tc_function> f;
  ASSERT_TRUE(Succeeds(tc_context_add_opencl_device(context_, native, &own)));
  EXPECT_TRUE(
      Fails(tc_queue_from_opencl(context_, kOpenCl, native, queue.Out()), TC_ARGUMENT_ERROR));
  ASSERT_TRUE(Succeeds(tc_queue_from_opencl(context_, own, native, queue.Out())));
  ASSERT_TRUE(Succeeds(kernel_.Load(context_, module_.Out(), own)));
  ASSERT_TRUE(Succeeds(tc_module_get_function(module_, "f", f.Out())));
  const Slice x(buffer, 0, 2, own);
  const tc_value args[] = {x, x};
  ASSERT_TRUE(Succeeds(tc_function_enqueue(f, queue, args, 2)));
  clEnqueueReadBuffer(native, buffer, CL_TRUE, 0, sizeof(values), values, 0, nullptr, nullptr);
  EXPECT_THAT(values, ElementsAre(21, 22));
  clReleaseMemObject(buffer);
  clReleaseCommandQueue(native);
  clReleaseContext(context);
}

TEST_F(OpenCl, AnUnfitDeviceIsAnErrorOrAFallBack) {
  OpenClSpec program = AddProgram();
  program.extensions = {"cl_khr_fp128"};
  EXPECT_TRUE(Fails(AddTwice(program).Load(context_, module_.Out()), TC_UNSUPPORTED,
                    "lacks the extension cl_khr_fp128"));
  const FakeKernel both = AddTwice(program, true);
  EXPECT_TRUE(Fails(both.Load(context_, module_.Out(), kOpenCl), TC_UNSUPPORTED));
  ASSERT_TRUE(Succeeds(both.Load(context_, module_.Out())));
  EXPECT_EQ(InfoOf(module_).device.device_type, kDLCPU);
  EXPECT_THAT(InfoOf(module_).device_reason, HasSubstr("cl_khr_fp128"));
  module_.Reset();
  EXPECT_TRUE(
      Fails(kernel_.Load(context_, module_.Out(), kCpu), TC_UNSUPPORTED, "no variant for the CPU"));
}

TEST_F(OpenCl, AFailedBuildGivesTheDriversLog) {
  OpenClSpec program = AddProgram();
  program.source = "__kernel void add() { no_such_name; }";
  EXPECT_TRUE(
      Fails(AddTwice(program).Load(context_, module_.Out()), TC_DEVICE_ERROR, "no_such_name"));
}

TEST_F(OpenCl, TooLargeATensorIsOutOfMemory) {
  const int64_t count = int64_t{1} << 50;
  Held<tc_tensor> tensor;
  EXPECT_TRUE(Fails(tc_tensor_create(context_, kFloat32, 1, &count, kOpenCl, tensor.Out()),
                    TC_OUT_OF_MEMORY, "largest buffer"));
  EXPECT_THAT(Download(Upload({1, 2})), ElementsAre(1, 2));
}

TEST_F(OpenCl, AMissingLoaderIsAnErrorOrAFallBack) {
  setenv("TENSORC_OPENCL_LIBRARY", "absent.so", 1);
  EXPECT_TRUE(Fails(kernel_.Load(context_, module_.Out()), TC_NO_DEVICE, "no OpenCL loader"));
  const FakeKernel both = AddTwice(AddProgram(), true);
  EXPECT_TRUE(Succeeds(both.Load(context_, module_.Out())));
  module_.Reset();
  unsetenv("TENSORC_OPENCL_LIBRARY");
}

TEST_F(OpenCl, ABrokenDeviceHidesNoOtherAndNeighboursGetSubBuffers) {
  setenv("TENSORC_OPENCL_LIBRARY", "tests/runtime/opencl/odd_driver.so", 1);
  const Held<tc_function> f = kernel_.In(context_);
  unsetenv("TENSORC_OPENCL_LIBRARY");
  const Held<tc_tensor> both = Upload(std::vector<float>(1026, 1));
  void* buffer = tc_tensor_dltensor(both)->data;
  ASSERT_TRUE(Succeeds(CallWith(f, {Slice(buffer, 0, 2), Slice(buffer, 1024, 2)})));
  EXPECT_EQ(Download(both)[1025], 21);
}

TEST_F(OpenCl, AWriteOnlyBufferIsAnOutputAndNoInput) {
  const Held<tc_function> f = kernel_.In(context_);
  const Held<tc_tensor> plain = Upload({1, 2});
  void* readable = tc_tensor_dltensor(plain)->data;
  cl_context context = nullptr;
  clGetMemObjectInfo(static_cast<cl_mem>(readable), CL_MEM_CONTEXT, sizeof(cl_context),
                     static_cast<void*>(&context), nullptr);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, 2 * sizeof(float), nullptr, nullptr);
  const Slice out(buffer, 0, 2);
  EXPECT_TRUE(Fails(CallWith(f, {out, Slice(readable, 0, 2)}), TC_ARGUMENT_ERROR, "write-only"));
  ASSERT_TRUE(Succeeds(CallWith(f, {Slice(readable, 0, 2), out})));
  EXPECT_THAT(Download(&out.tensor), ElementsAre(21, 22));
  clReleaseMemObject(buffer);
}

TEST_F(OpenCl, ASecondStartBuildsNothingAndDamageIsAMiss) {
  const std::string cache = testing::TempDir() + "/deep/cache";
  std::jthread rival([&] { ReasonIn(cache); });
  ReasonIn(cache);
  rival.join();
  EXPECT_THAT(ReasonIn(cache), HasSubstr("read from the cache"));

  const std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(cache), {});
  ASSERT_EQ(files.size(), 1U);
  const std::string good = ReadFile(files[0]);
  for (const size_t size : {size_t{0}, good.size() / 2}) {
    WriteFile(files[0], good.substr(0, size));
    EXPECT_THAT(ReasonIn(cache), HasSubstr("built from source"));
  }
  EXPECT_THAT(ReasonIn(cache), HasSubstr("read from the cache"));
  OpenClSpec other = AddProgram();
  other.build_options = "-DOTHER";
  EXPECT_THAT(ReasonIn(cache, other), HasSubstr("built from source"));
  EXPECT_THAT(ReasonIn(files[0] / "cannot_be_made"), HasSubstr("built from source"));
}

TEST_F(OpenCl, InheritedHandlesGiveAnErrorAfterFork) {
  Held<tc_function> f = kernel_.In(context_);
  Held<tc_tensor> x = Upload({1});
  EXPECT_TRUE(HoldsInChild([&]() -> bool {
    const bool fails = Fails(CallWith(f, {Tensor(x), Tensor(x)}), TC_DEVICE_ERROR, "after fork");
    f.Reset();
    x.Reset();
    context_.Reset();
    return fails;
  }));
  EXPECT_TRUE(Succeeds(CallWith(f, {Tensor(x), Tensor(x)})));
}

TEST_F(OpenCl, EachAllocationMayFail) {
  const std::string cache = testing::TempDir() + "/allocations";
  ReasonIn(cache);
  const auto scenario = [&](tc_context* context) {
    const int64_t count = 3;
    Held<tc_module> module;
    Held<tc_function> f;
    Held<tc_tensor> x;
    Held<tc_queue> queue;
    tc_error* error = kernel_.Load(context, module.Out());
    if (!error) error = tc_module_get_function(module, "f", f.Out());
    if (!error) error = tc_tensor_create(context, kFloat32, 1, &count, kOpenCl, x.Out());
    if (!error) error = tc_queue_create(context, kOpenCl, queue.Out());
    const tc_value args[] = {Tensor(x), Tensor(x)};
    if (!error) error = tc_function_call(f, args, 2, nullptr);
    if (!error) error = tc_function_enqueue(f, queue, args, 2);
    return error ? error : tc_queue_finish(queue);
  };
  FailEachAllocation(scenario, cache.c_str());
}

}  // namespace
}  // namespace tensorc::runtime
