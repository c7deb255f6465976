#include "tests/runtime/support.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <iterator>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "runtime/core/function.h"
#include "runtime/core/kernel_call.h"
#include "runtime/core/module.h"
#include "runtime/cpu/host.h"

namespace tensorc::runtime {
namespace {

// A fake kernel's module carries, as text, the address of its body.
int32_t Enter(const KernelTable* table, KernelCall* call, const Slot* slots, void* workspace,
              int64_t num_threads, Slot* result) {
  const char* address = call->function->module->file.FindSource("body");
  const Body& body = *reinterpret_cast<const Body*>(std::strtoull(address, nullptr, 10));
  return body({*table, call, slots, static_cast<char*>(workspace), num_threads, *result});
}

int64_t NoWorkspace(const Slot* /*slots*/, int64_t /*num_threads*/) { return 0; }

}  // namespace

Outcome::Outcome(tc_error* error) : code(tc_error_code(error)), message(tc_error_message(error)) {
  tc_error_release(error);
}

std::ostream& operator<<(std::ostream& out, const Outcome& outcome) {
  return out << "code " << outcome.code << ": " << outcome.message;
}

testing::AssertionResult Succeeds(const Outcome& outcome) { return Fails(outcome, TC_OK); }

testing::AssertionResult Fails(const Outcome& outcome, int32_t code, const std::string& part) {
  return testing::AssertionResult(outcome.code == code &&
                                  outcome.message.find(part) != std::string::npos)
         << outcome;
}

View::View(void* data, std::vector<int64_t> shape, std::vector<int64_t> strides)
    : shape(std::move(shape)),
      strides(std::move(strides)),
      tensor{.data = data,
             .device = kCpu,
             .ndim = static_cast<int32_t>(this->shape.size()),
             .dtype = kFloat32,
             .shape = this->shape.data(),
             .strides = this->strides.empty() ? nullptr : this->strides.data()} {}

SizeProgram Derived(SizeProgram a, SizeOp::Code code, const SizeProgram& b) {
  a.insert(a.end(), b.begin(), b.end());
  a.push_back({code});
  return a;
}

ParamSpec In(const char* name, std::vector<SizeProgram> shape, std::vector<SizeProgram> strides) {
  return {
      .name = name, .dtype = kFloat32, .shape = std::move(shape), .strides = std::move(strides)};
}

ParamSpec Out(const char* name, std::vector<SizeProgram> shape, std::vector<SizeProgram> strides) {
  ParamSpec param = In(name, std::move(shape), std::move(strides));
  param.is_written = true;
  return param;
}

ParamSpec Scalar(const char* name, DLDataType dtype, int symbol) {
  return {.name = name, .dtype = dtype, .is_buffer = false, .symbol = symbol};
}

std::string BytesOf(const ModuleSpec& spec) {
  std::string bytes;
  EXPECT_FALSE(WriteModule(spec, OutputTo(&bytes)));
  return bytes;
}

std::string ReadFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void WriteFile(const std::string& path, const std::string& bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
}

VariantSpec ShiftVariant() {
  static constexpr float kTen = 10;
  return {.target = "test",
          .architecture = kHostArchitecture,
          .image = ReadFile("tests/runtime/image.so"),
          .functions = {{.name = "shift",
                         .params = {In("A", {Symbol(0)}), Out("B", {Symbol(0)})},
                         .symbols = {"n"},
                         .constants = {{reinterpret_cast<const char*>(&kTen), sizeof(kTen)}},
                         .stages = {{"B", Derived(Symbol(0), SizeOp::kMul, Fixed(2)), {}}},
                         .entry_symbol = "Shift",
                         .workspace_symbol = "NoWorkspace"}}};
}

Held<tc_context> NewContext(tc_context_options options) {
  options.struct_size = sizeof(options);
  if (options.cache_dir == nullptr) options.cache_dir = "";
  Held<tc_context> context;
  EXPECT_TRUE(Succeeds(tc_context_create(&options, context.Out())));
  return context;
}

Held<tc_tensor> NewTensor(tc_context* context, const std::vector<int64_t>& shape, DLDevice device) {
  Held<tc_tensor> tensor;
  EXPECT_TRUE(Succeeds(
      tc_tensor_create(context, kFloat32, std::ssize(shape), shape.data(), device, tensor.Out())));
  return tensor;
}

tc_module_info InfoOf(const tc_module* module) {
  tc_module_info info = {sizeof(info)};
  EXPECT_TRUE(Succeeds(tc_module_get_info(module, &info)));
  return info;
}

tc_error* CallWith(tc_function* function, const std::vector<tc_value>& args, tc_value* result) {
  return tc_function_call(function, args.data(), args.size(), result);
}

int32_t Frame::ParallelFor(int64_t count, const std::function<bool(int64_t, int64_t)>& body,
                           int64_t worker) const {
  const KernelTask task = [](void* closure, int64_t begin, int64_t end, int64_t own) {
    for (int64_t i = begin; i < end; ++i) {
      if (!(*static_cast<std::function<bool(int64_t, int64_t)>*>(closure))(i, own)) return 1;
    }
    return 0;
  };
  std::function<bool(int64_t, int64_t)> closure = body;
  return table.parallel_for(call, task, &closure, count, worker);
}

FakeKernel::FakeKernel(FunctionSpec spec, Body body, WorkspaceSize workspace_size)
    : body_(std::move(body)) {
  Link(std::move(spec), {{.target = "cpu"}}, workspace_size);
}

FakeKernel::FakeKernel(FunctionSpec spec, Body body, const OpenClSpec& opencl, bool cpu_too)
    : body_(std::move(body)) {
  std::vector<VariantSpec> variants = {{.target = "opencl", .opencl = opencl}};
  if (cpu_too) variants.push_back({.target = "cpu"});
  Link(std::move(spec), std::move(variants), nullptr);
}

void FakeKernel::Link(FunctionSpec spec, std::vector<VariantSpec> variants,
                      WorkspaceSize workspace_size) {
  spec.name = "f";
  for (VariantSpec& variant : variants) {
    variant.architecture = kHostArchitecture;
    variant.functions = {spec};
    code_.push_back(reinterpret_cast<void (*)()>(Enter));
    code_.push_back(reinterpret_cast<void (*)()>(workspace_size ? workspace_size : NoWorkspace));
  }
  const std::string address = std::to_string(reinterpret_cast<uintptr_t>(&body_));
  const std::string bytes = BytesOf({std::move(variants), {{"body", address}}});
  bytes_.resize((bytes.size() / sizeof(Line)) + 1);
  std::memcpy(bytes_.data(), bytes.data(), bytes.size());
  linked_ = {bytes_.data(), bytes.size(), code_.data()};
}

tc_error* FakeKernel::Load(tc_context* context, tc_module** out, DLDevice device) const {
  const tc_load_options options = {sizeof(options), device};
  return tc_module_load_linked(context, &linked_, &options, out);
}

Held<tc_function> FakeKernel::In(tc_context* context) const {
  Held<tc_module> module;
  Held<tc_function> function;
  EXPECT_TRUE(Succeeds(Load(context, module.Out())));
  EXPECT_TRUE(Succeeds(tc_module_get_function(module, "f", function.Out())));
  return function;
}

tc_context_options CountingAllocator::Options() {
  const auto allocate = [](void* data, size_t size, size_t alignment) -> void* {
    auto& self = *static_cast<CountingAllocator*>(data);
    void* memory = nullptr;
    if (self.num_calls++ == self.failing_call || posix_memalign(&memory, alignment, size) != 0) {
      return nullptr;
    }
    self.live_bytes += static_cast<int64_t>(size);
    return std::memset(memory, 0xa5, size);
  };
  const auto deallocate = [](void* data, void* memory, size_t size) {
    static_cast<CountingAllocator*>(data)->live_bytes -= static_cast<int64_t>(size);
    std::free(memory);
  };
  return {.struct_size = sizeof(tc_context_options),
          .user_data = this,
          .allocate = allocate,
          .deallocate = deallocate};
}

void FailEachAllocation(const std::function<tc_error*(tc_context*)>& scenario,
                        const char* cache_dir) {
  for (int64_t failing = 0;; ++failing) {
    SCOPED_TRACE(failing);
    CountingAllocator allocator;
    allocator.failing_call = failing;
    tc_context_options options = allocator.Options();
    options.cache_dir = cache_dir;
    Held<tc_context> context;
    tc_error* error = tc_context_create(&options, context.Out());
    if (error == nullptr) error = scenario(context);
    const bool has_failed = allocator.num_calls > failing;
    ASSERT_TRUE(Fails(error, has_failed ? TC_OUT_OF_MEMORY : TC_OK));
    if (has_failed && context != nullptr) {
      ASSERT_TRUE(Succeeds(scenario(context)));
    }
    context.Reset();
    ASSERT_EQ(allocator.live_bytes, 0);
    if (!has_failed) return;
  }
}

bool HoldsInChild(const std::function<bool()>& check) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(check() ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

}  // namespace tensorc::runtime
