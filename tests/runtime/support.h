// Makes modules by hand, so that the runtime is tested apart from the compiler.
#ifndef TENSORC_TESTS_RUNTIME_SUPPORT_H_
#define TENSORC_TESTS_RUNTIME_SUPPORT_H_

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include "compiler/module/module_writer.h"
#include "runtime/format/kernel_abi.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

// A tc_error, released.
struct Outcome {
  Outcome(tc_error* error);  // Implicit, so that a call can stand in an assertion.
  int32_t code;
  std::string message;
};
std::ostream& operator<<(std::ostream& out, const Outcome& outcome);

testing::AssertionResult Succeeds(const Outcome& outcome);
testing::AssertionResult Fails(const Outcome& outcome, int32_t code, const std::string& part = "");

struct Releaser {
  void operator()(tc_context* handle) const { tc_context_release(handle); }
  void operator()(tc_module* handle) const { tc_module_release(handle); }
  void operator()(tc_function* handle) const { tc_function_release(handle); }
  void operator()(tc_tensor* handle) const { tc_tensor_release(handle); }
  void operator()(tc_queue* handle) const { tc_queue_release(handle); }
};

template <typename T>
class Held {
 public:
  Held() = default;
  Held(Held&& other) noexcept : handle_(other.handle_) { other.handle_ = nullptr; }
  ~Held() { Reset(); }
  operator T*() const { return handle_; }
  void Reset() {
    Releaser()(handle_);
    handle_ = nullptr;
  }
  T** Out() {
    Reset();
    return &handle_;
  }

 private:
  T* handle_ = nullptr;
};

inline constexpr DLDataType kFloat32 = {kDLFloat, 32, 1};
inline constexpr DLDataType kInt64 = {kDLInt, 64, 1};
inline constexpr DLDevice kCpu = {kDLCPU, 0};

// A float32 tensor over memory that the test owns.
struct View {
  View(void* data, std::vector<int64_t> shape, std::vector<int64_t> strides = {});
  View(const View&) = delete;
  operator tc_value() const { return {.tag = TC_VALUE_DLTENSOR, .as = {.dltensor = &tensor}}; }

  std::vector<int64_t> shape;
  std::vector<int64_t> strides;
  DLTensor tensor;
};

inline tc_value Int(int64_t value) { return {.tag = TC_VALUE_INT, .as = {.i64 = value}}; }
inline tc_value Float(double value) { return {.tag = TC_VALUE_FLOAT, .as = {.f64 = value}}; }
inline tc_value Tensor(tc_tensor* value) {
  return {.tag = TC_VALUE_TENSOR, .as = {.tensor = value}};
}

inline SizeProgram Fixed(int64_t size) { return {{SizeOp::kConstant, size}}; }
inline SizeProgram Symbol(int64_t index) { return {{SizeOp::kSymbol, index}}; }
SizeProgram Derived(SizeProgram a, SizeOp::Code code, const SizeProgram& b);

ParamSpec In(const char* name, std::vector<SizeProgram> shape,
             std::vector<SizeProgram> strides = {});
ParamSpec Out(const char* name, std::vector<SizeProgram> shape,
              std::vector<SizeProgram> strides = {});
ParamSpec Scalar(const char* name, DLDataType dtype, int symbol = -1);

std::string BytesOf(const ModuleSpec& spec);
std::string ReadFile(const std::string& path);
void WriteFile(const std::string& path, const std::string& bytes);

// The code of image.c: shift(A[n], B[n]) computes B = A + 11.
VariantSpec ShiftVariant();

Held<tc_context> NewContext(tc_context_options options = {});
Held<tc_tensor> NewTensor(tc_context* context, const std::vector<int64_t>& shape,
                          DLDevice device = kCpu);
tc_module_info InfoOf(const tc_module* module);
tc_error* CallWith(tc_function* function, const std::vector<tc_value>& args,
                   tc_value* result = nullptr);

// What an entry point gets.
struct Frame {
  const KernelTable& table;
  KernelCall* call;
  const Slot* slots;
  char* workspace;
  int64_t num_threads;
  Slot& result;

  // `body` gets an iteration and a worker, and returns whether to go on.
  int32_t ParallelFor(int64_t count, const std::function<bool(int64_t, int64_t)>& body,
                      int64_t worker = -1) const;
};
using Body = std::function<int32_t(const Frame&)>;

// A linked module whose function "f" runs `body` in place of generated code.
class FakeKernel {
 public:
  FakeKernel(FunctionSpec spec, Body body, WorkspaceSize workspace_size = nullptr);
  // `body` is the host code of this variant and, if `cpu_too`, of a CPU variant.
  FakeKernel(FunctionSpec spec, Body body, const OpenClSpec& opencl, bool cpu_too = false);

  tc_error* Load(tc_context* context, tc_module** out, DLDevice device = {}) const;
  Held<tc_function> In(tc_context* context) const;

 private:
  void Link(FunctionSpec spec, std::vector<VariantSpec> variants, WorkspaceSize workspace_size);

  struct alignas(kAlignment) Line {
    char bytes[kAlignment];
  };
  Body body_;
  std::vector<Line> bytes_;
  std::vector<void (*)()> code_;
  tc_linked_module linked_ = {};
};

// Counts allocations, and can fail one.
struct CountingAllocator {
  tc_context_options Options();

  std::atomic<int64_t> num_calls = 0;
  std::atomic<int64_t> live_bytes = 0;
  int64_t failing_call = -1;
};

// Runs `scenario` with each of its allocations failing in turn. It must report a lack of memory,
// then pass in the same context, and leak nothing.
void FailEachAllocation(const std::function<tc_error*(tc_context*)>& scenario,
                        const char* cache_dir = "");

// Whether `check` returns true in a forked child.
bool HoldsInChild(const std::function<bool()>& check);

}  // namespace tensorc::runtime

#endif  // TENSORC_TESTS_RUNTIME_SUPPORT_H_
