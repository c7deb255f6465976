#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "tests/runtime/support.h"

namespace tensorc::runtime {
namespace {

// Marks a pointer that may be NULL.
template <typename T>
struct Optional {
  T value;
  operator T() const { return value; }
};

// Calls `function` with each pointer among `args` as NULL in turn, and then as they are.
template <typename... Params, typename... Args>
void CheckNulls(int32_t code, tc_error* (*function)(Params...), const Args&... args) {
  const auto try_null = [&]<size_t kIndex, typename Arg>() {
    std::tuple<Params...> values(args...);
    auto& value = std::get<kIndex>(values);
    if constexpr (std::is_pointer_v<std::remove_reference_t<decltype(value)>> &&
                  !requires(Arg arg) { arg.value; }) {
      value = nullptr;
      EXPECT_TRUE(Fails(std::apply(function, values), TC_ARGUMENT_ERROR, "NULL")) << kIndex;
    }
  };
  [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    (try_null.template operator()<kIndex, Args>(), ...);
  }(std::index_sequence_for<Args...>());
  EXPECT_TRUE(Fails(function(args...), code));
}

#define CHECK_NULLS_THEN(code, function, ...) \
  do {                                        \
    SCOPED_TRACE(#function);                  \
    CheckNulls(code, function, __VA_ARGS__);  \
  } while (false)
#define CHECK_NULLS(...) CHECK_NULLS_THEN(TC_OK, __VA_ARGS__)

constexpr Optional<std::nullptr_t> kNull = {};

tc_error* DoNothing(void* /*data*/, const tc_value* /*args*/, size_t /*count*/,
                    tc_value* /*result*/) {
  return nullptr;
}

template <typename Info>
Info* Sized(Info&& info = {}) {
  info.struct_size = sizeof(Info);
  return &info;
}

class Misuse : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(Succeeds(
        tc_module_load_bytes(context_, bytes_.data(), bytes_.size(), nullptr, module_.Out())));
    ASSERT_TRUE(Succeeds(tc_module_get_function(module_, "shift", function_.Out())));
    ASSERT_TRUE(Succeeds(tc_function_create(DoNothing, nullptr, nullptr, host_.Out())));
    ASSERT_TRUE(Succeeds(tc_queue_create(context_, kCpu, queue_.Out())));
  }

  const std::string bytes_ = BytesOf({{ShiftVariant()}, {{"note", "text"}}});
  Held<tc_context> context_ = NewContext();
  Held<tc_tensor> a_ = NewTensor(context_, {4});
  Held<tc_tensor> b_ = NewTensor(context_, {4});
  const tc_value args_[2] = {Tensor(a_), Tensor(b_)};
  Held<tc_module> module_;
  Held<tc_function> function_;
  Held<tc_function> host_;
  Held<tc_queue> queue_;
};

TEST_F(Misuse, NullIsAnErrorForContextsTensorsAndValues) {
  Held<tc_context> context;
  Held<tc_function> function;
  Held<tc_tensor> tensor;
  Held<tc_queue> queue;
  DLDevice device = {};
  tc_value value = {};
  const int64_t shape[] = {2};
  DLManagedTensorVersioned* managed = nullptr;
  CHECK_NULLS(tc_context_create, kNull, context.Out());
  CHECK_NULLS(tc_context_set_num_threads, context_, 2);
  CHECK_NULLS(tc_context_set_function, context_, "f", Optional<tc_function*>{host_});
  CHECK_NULLS(tc_context_get_function, context_, "f", function.Out());
  CHECK_NULLS(tc_context_get_device, context_, kCpu, Sized<tc_device_info>());
  CHECK_NULLS(tc_device_parse, "cpu", &device);
  CHECK_NULLS(tc_value_copy, &value, &value);
  CHECK_NULLS(tc_tensor_create, context_, kFloat32, 1, &shape[0], kCpu, tensor.Out());
  CHECK_NULLS(tc_tensor_to_dlpack, a_, &managed);
  CHECK_NULLS(tc_tensor_from_dlpack, context_, managed, tensor.Out());
  CHECK_NULLS(tc_tensor_copy, context_, tc_tensor_dltensor(a_), tc_tensor_dltensor(b_));
  CHECK_NULLS(tc_queue_create, context_, kCpu, queue.Out());
  CHECK_NULLS(tc_queue_finish, queue_);
  CHECK_NULLS_THEN(TC_ARGUMENT_ERROR, tc_queue_from_opencl, context_, kCpu, &value, queue.Out());
  EXPECT_TRUE(Fails(tc_context_add_opencl_device(nullptr, &value, &device), TC_ARGUMENT_ERROR));
  EXPECT_TRUE(Fails(tc_context_add_opencl_device(context_, nullptr, &device), TC_ARGUMENT_ERROR));
  EXPECT_TRUE(Fails(tc_context_add_opencl_device(context_, &value, nullptr), TC_ARGUMENT_ERROR));
}

TEST_F(Misuse, NullIsAnErrorForModules) {
  const std::string path = testing::TempDir() + "/null.tcmod";
  const tc_linked_module empty = {};
  Held<tc_module> module;
  Held<tc_function> function;
  const void* bytes = nullptr;
  const char* text = nullptr;
  size_t size = 0;
  CHECK_NULLS(tc_module_save, module_, path.c_str());
  CHECK_NULLS(tc_module_load, context_, path.c_str(), kNull, module.Out());
  CHECK_NULLS(tc_module_get_bytes, module_, &bytes, &size);
  CHECK_NULLS(tc_module_load_bytes, context_, bytes, size, kNull, module.Out());
  CHECK_NULLS_THEN(TC_INVALID_MODULE, tc_module_load_linked, context_, &empty, kNull, module.Out());
  CHECK_NULLS(tc_module_get_source, module_, "note", &text);
  CHECK_NULLS(tc_module_get_info, module_, Sized<tc_module_info>());
  CHECK_NULLS(tc_module_get_variant, module_, 0, Sized<tc_variant_info>());
  CHECK_NULLS(tc_module_get_function, module_, "shift", function.Out());
  CHECK_NULLS(tc_module_get_function_at, module_, 0, function.Out());
}

TEST_F(Misuse, NullIsAnErrorForFunctions) {
  Held<tc_function> function;
  const tc_value* args = args_;
  const char* text = nullptr;
  size_t size = 0;
  int64_t n = TC_UNKNOWN_SIZE;
  int64_t extent = 0;
  int64_t stride = 0;
  CHECK_NULLS(tc_function_create, &DoNothing, kNull, kNull, function.Out());
  CHECK_NULLS(tc_function_call, function_, args, 2, kNull);
  CHECK_NULLS(tc_function_call_with, function_, args, 2, kNull, kNull);
  CHECK_NULLS(tc_function_workspace_size, function_, args, 2, kNull, &size);
  CHECK_NULLS(tc_function_enqueue, function_, queue_, args, 2);
  CHECK_NULLS(tc_function_get_info, function_, Sized<tc_function_info>());
  CHECK_NULLS(tc_function_get_param, function_, 0, Sized<tc_param_info>());
  CHECK_NULLS(tc_function_get_size_name, function_, 0, &text);
  CHECK_NULLS(tc_function_infer_sizes, function_, args, 2, &n);
  CHECK_NULLS(tc_function_get_layout, function_, 0, &n, &extent, &stride);
  CHECK_NULLS(tc_function_get_stage, function_, 0, &n, Sized<tc_stage_info>());
}

TEST_F(Misuse, NullIsHarmlessWhereNothingCanFail) {
  tc_context_retain(nullptr);
  tc_module_retain(nullptr);
  tc_function_retain(nullptr);
  tc_tensor_retain(nullptr);
  tc_queue_retain(nullptr);
  tc_value_release(nullptr);
  EXPECT_EQ(tc_context_num_threads(nullptr), 0);
  EXPECT_EQ(tc_tensor_dltensor(nullptr), nullptr);
  EXPECT_EQ(Outcome(tc_error_create(TC_OK, nullptr)).code, TC_HOST_ERROR);
  EXPECT_EQ(Outcome(nullptr).message, "");
}

TEST_F(Misuse, WrongValuesAreErrors) {
  const auto is_refused = [](tc_error* error, const char* why) {
    return Fails(error, TC_ARGUMENT_ERROR, why);
  };
  Held<tc_function> function;
  Held<tc_module> module;
  const char* text = nullptr;
  int64_t n = 0;
  DLDevice device = {};
  tc_value value = {.tag = 99};
  EXPECT_TRUE(is_refused(tc_context_set_num_threads(context_, -1), "threads is -1"));
  EXPECT_TRUE(is_refused(tc_context_set_num_threads(context_, 257), "threads is 257"));
  EXPECT_TRUE(is_refused(tc_module_get_function_at(module_, 1, function.Out()), "index is 1"));
  EXPECT_TRUE(is_refused(tc_module_get_variant(module_, 1, Sized<tc_variant_info>()), "index"));
  EXPECT_TRUE(is_refused(tc_function_get_param(function_, 2, Sized<tc_param_info>()), "index"));
  EXPECT_TRUE(is_refused(tc_function_get_size_name(function_, 1, &text), "index"));
  EXPECT_TRUE(is_refused(tc_function_get_layout(function_, 2, &n, &n, &n), "index"));
  EXPECT_TRUE(is_refused(tc_function_get_stage(function_, 1, &n, Sized<tc_stage_info>()), "index"));
  EXPECT_TRUE(is_refused(tc_function_infer_sizes(function_, args_, 1, &n), "expected 2 arguments"));
  EXPECT_TRUE(is_refused(tc_value_copy(&value, &value), "unknown tag"));
  for (const char* name : {"", "gpu", "opencl:", "opencl:-1", "opencl:1x", "opencl:99999999999"}) {
    EXPECT_TRUE(is_refused(tc_device_parse(name, &device), "unknown device"));
  }
  const auto load = [&](tc_load_options options) {
    return tc_module_load_bytes(context_, bytes_.data(), bytes_.size(), &options, module.Out());
  };
  EXPECT_TRUE(is_refused(load({.struct_size = sizeof(tc_load_options), .mode = 9}), "mode"));
  EXPECT_TRUE(Fails(load({sizeof(tc_load_options), {kDLCUDA, 0}}), TC_NO_DEVICE));
  EXPECT_TRUE(Fails(load({sizeof(tc_load_options), {kDLOpenCL, 0}}), TC_UNSUPPORTED, "no variant"));
  EXPECT_TRUE(Fails(tc_function_get_info(host_, Sized<tc_function_info>()), TC_UNSUPPORTED));
  EXPECT_TRUE(Fails(tc_function_enqueue(host_, queue_, nullptr, 0), TC_UNSUPPORTED));
  ASSERT_TRUE(Succeeds(tc_queue_create(NewContext(), kCpu, queue_.Out())));
  EXPECT_TRUE(is_refused(tc_function_enqueue(function_, queue_, args_, 2), "another context"));
}

TEST_F(Misuse, StructsMayBeOlderOrNewer) {
  struct {
    tc_context_options known;
    int64_t future;
  } options = {{.num_threads = 3}, 0};
  Held<tc_context> context;
  const auto create = [&](size_t size) {
    options.known.struct_size = size;
    return tc_context_create(&options.known, context.Out());
  };
  EXPECT_TRUE(Fails(create(0), TC_ARGUMENT_ERROR, "struct_size"));
  EXPECT_TRUE(Succeeds(create(sizeof(options))));
  options.future = 1;
  EXPECT_TRUE(Fails(create(sizeof(options)), TC_UNSUPPORTED, "newer"));
  options.known.deallocate = [](void*, void*, size_t) {};
  EXPECT_TRUE(Fails(create(sizeof(options.known)), TC_ARGUMENT_ERROR, "both"));
  EXPECT_TRUE(Succeeds(create(offsetof(tc_context_options, max_retained_bytes))));
  EXPECT_EQ(tc_context_num_threads(context), 3);

  tc_function_info info = {.struct_size = offsetof(tc_function_info, num_sizes), .num_sizes = 77};
  ASSERT_TRUE(Succeeds(tc_function_get_info(function_, &info)));
  EXPECT_EQ(info.num_params, 2U);
  EXPECT_EQ(info.num_sizes, 77U);
}

TEST_F(Misuse, HandlesMayBeReleasedInAnyOrder) {
  std::vector<int> order = {0, 1, 2, 3, 4};
  do {
    CountingAllocator allocator;
    Held<tc_context> context = NewContext(allocator.Options());
    Held<tc_tensor> tensor = NewTensor(context, {4});
    Held<tc_module> module;
    Held<tc_function> function;
    Held<tc_queue> queue;
    ASSERT_TRUE(Succeeds(
        tc_module_load_bytes(context, bytes_.data(), bytes_.size(), nullptr, module.Out())));
    ASSERT_TRUE(Succeeds(tc_module_get_function_at(module, 0, function.Out())));
    ASSERT_TRUE(Succeeds(tc_queue_create(context, kCpu, queue.Out())));
    const std::function<void()> releases[] = {[&] { context.Reset(); }, [&] { tensor.Reset(); },
                                              [&] { module.Reset(); }, [&] { function.Reset(); },
                                              [&] { queue.Reset(); }};
    for (const int next : order) {
      if (function != nullptr) {
        ASSERT_TRUE(Succeeds(CallWith(function, {Tensor(a_), Tensor(tensor ? tensor : b_)})));
      }
      releases[next]();
    }
    ASSERT_EQ(allocator.live_bytes, 0);
  } while (std::next_permutation(order.begin(), order.end()));
}

}  // namespace
}  // namespace tensorc::runtime
