#include <unistd.h>

#include <cmath>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "tests/runtime/support.h"

namespace tensorc::runtime {
namespace {

// Needs as many bytes for each thread as its argument says.
FakeKernel UsesWorkspace(char** seen) {
  return {{.params = {Scalar("bytes", kInt64)}},
          [seen](const Frame& frame) {
            *seen = frame.workspace;
            std::memset(frame.workspace, 1, frame.slots[0].i * frame.num_threads);
            return 0;
          },
          [](const Slot* slots, int64_t num_threads) { return slots[0].i * num_threads; }};
}

TEST(Workspace, ARepeatedCallAllocatesNothing) {
  CountingAllocator allocator;
  char* seen = nullptr;
  const FakeKernel kernel = UsesWorkspace(&seen);
  const Held<tc_function> f = kernel.In(NewContext(allocator.Options()));
  ASSERT_TRUE(Succeeds(CallWith(f, {Int(5000)})));
  EXPECT_EQ(reinterpret_cast<uintptr_t>(seen) % 64, 0U);
  const int64_t before = allocator.num_calls;
  for (const int64_t bytes : {5000, 10, 5000}) ASSERT_TRUE(Succeeds(CallWith(f, {Int(bytes)})));
  EXPECT_EQ(allocator.num_calls, before);
}

TEST(Workspace, TheContextRetainsNoMoreThanItsCap) {
  CountingAllocator allocator;
  tc_context_options options = allocator.Options();
  options.num_threads = 1;
  options.max_retained_bytes = 4096;
  char* seen = nullptr;
  const FakeKernel kernel = UsesWorkspace(&seen);
  const Held<tc_function> f = kernel.In(NewContext(options));
  const int64_t before = allocator.live_bytes;
  ASSERT_TRUE(Succeeds(CallWith(f, {Int(4097)})));
  EXPECT_EQ(allocator.live_bytes, before);
  ASSERT_TRUE(Succeeds(CallWith(f, {Int(4096)})));
  EXPECT_GT(allocator.live_bytes, before);
}

TEST(Workspace, TheCallerMayBringItsOwn) {
  char* seen = nullptr;
  const FakeKernel kernel = UsesWorkspace(&seen);
  const Held<tc_function> f = kernel.In(NewContext());
  alignas(64) char memory[301];
  const tc_value arg = Int(100);
  tc_call_options options = {.struct_size = sizeof(options), .num_threads = 3, .workspace = memory};
  ASSERT_TRUE(Succeeds(tc_function_workspace_size(f, &arg, 1, &options, &options.workspace_bytes)));
  EXPECT_EQ(options.workspace_bytes, 300U);
  ASSERT_TRUE(Succeeds(tc_function_call_with(f, &arg, 1, &options, nullptr)));
  EXPECT_EQ(seen, memory);
  options.workspace_bytes = 299;
  EXPECT_TRUE(Fails(tc_function_call_with(f, &arg, 1, &options, nullptr), TC_ARGUMENT_ERROR,
                    "has 299 bytes, expected at least 300"));
  options.workspace = memory + 1;
  EXPECT_TRUE(
      Fails(tc_function_call_with(f, &arg, 1, &options, nullptr), TC_ARGUMENT_ERROR, "aligned"));
}

TEST(Workspace, OneOfAnySizeWorksOrIsAnError) {
  char* seen = nullptr;
  const FakeKernel kernel = UsesWorkspace(&seen);
  const Held<tc_function> f = kernel.In(NewContext({.num_threads = 1}));
  EXPECT_TRUE(Fails(CallWith(f, {Int(-1)}), TC_OUT_OF_MEMORY, "overflows"));
  EXPECT_TRUE(Fails(CallWith(f, {Int(INT64_MAX)}), TC_OUT_OF_MEMORY, "workspace of"));
  EXPECT_TRUE(Fails(CallWith(f, {Int(int64_t{1} << 60)}), TC_OUT_OF_MEMORY, "workspace of"));
  for (const int64_t kib : {511, 512, 2048, 2100, 2700}) {
    EXPECT_TRUE(Succeeds(CallWith(f, {Int(kib * 1024)})));
  }
}

TEST(KernelFailure, ComesBackWithItsValuesAndFreesTemporaries) {
  CountingAllocator allocator;
  const FakeKernel kernel({}, [](const Frame& frame) {
    return frame.ParallelFor(64, [&](int64_t i, int64_t /*worker*/) {
      void* temporary = frame.table.allocate(frame.call, 100);
      const int64_t values[] = {i, -7};
      if (i == 50)
        return frame.table.fail(frame.call, TC_BOUNDS_ERROR, "A[{}] of {} {}", values, 2) == 0;
      frame.table.free(frame.call, temporary);
      return true;
    });
  });
  const Outcome outcome = CallWith(kernel.In(NewContext(allocator.Options())), {});
  EXPECT_EQ(outcome.code, TC_BOUNDS_ERROR);
  EXPECT_EQ(outcome.message, "f: A[50] of -7 {}");
  EXPECT_EQ(allocator.live_bytes, 0);
}

TEST(MathTable, HoldsEachFunctionUnderItsName) {
  const FakeKernel kernel({}, [](const Frame& frame) {
    const auto find = [&](const std::string& name) {
      size_t i = 0;
      while (kMathFunctions[i].name != name) ++i;
      return frame.table.math[i];
    };
    EXPECT_DOUBLE_EQ(reinterpret_cast<double (*)(double)>(find("erf").f64)(0.5), std::erf(0.5));
    EXPECT_FLOAT_EQ(reinterpret_cast<float (*)(float)>(find("lgamma").f32)(5), std::log(24.0F));
    EXPECT_EQ(reinterpret_cast<float (*)(float, int)>(find("ldexp").f32)(3, 2), 12);
    EXPECT_EQ(reinterpret_cast<double (*)(double, double, double)>(find("fma").f64)(2, 3, 4), 10);
    return 0;
  });
  EXPECT_TRUE(Succeeds(CallWith(kernel.In(NewContext()), {})));
}

class HostFunctions : public testing::Test {
 protected:
  void Name(tc_callback callback, void* data = nullptr, void (*destroy)(void*) = nullptr) {
    Held<tc_function> function;
    ASSERT_TRUE(Succeeds(tc_function_create(callback, data, destroy, function.Out())));
    ASSERT_TRUE(Succeeds(tc_context_set_function(context_, "host", function)));
  }

  Held<tc_context> context_ = NewContext();
  const FakeKernel kernel_{
      {.params = {Scalar("x", kInt64)}, .result = kInt64}, [](const Frame& frame) {
        const tc_value arg = Int(frame.slots[0].i);
        return frame.table.call_host(frame.call, "host", &arg, 1, TC_VALUE_INT, &frame.result);
      }};
  Held<tc_function> f_ = kernel_.In(context_);
};

TEST_F(HostFunctions, MayCallTheKernelThatCalledThem) {
  Name(
      [](void* self, const tc_value* args, size_t /*num_args*/, tc_value* result) -> tc_error* {
        const int64_t n = args[0].as.i64;
        *result = Int(1);
        if (n == 0) return nullptr;
        tc_error* error = CallWith(static_cast<tc_function*>(self), {Int(n - 1)}, result);
        result->as.i64 *= n;
        return error;
      },
      static_cast<tc_function*>(f_));
  tc_value result = {};
  ASSERT_TRUE(Succeeds(CallWith(f_, {Int(5)}, &result)));
  EXPECT_EQ(result.as.i64, 120);
}

TEST_F(HostFunctions, ErrorsReachTheCaller) {
  EXPECT_TRUE(Fails(CallWith(f_, {Int(1)}), TC_NOT_FOUND, "no host function named 'host'"));
  Name([](void*, const tc_value*, size_t, tc_value*) { return tc_error_create(77, "100% off"); });
  EXPECT_TRUE(Fails(CallWith(f_, {Int(1)}), 77, "100% off"));
  Name([](void*, const tc_value*, size_t, tc_value* result) {
    const tc_value text = {.tag = TC_VALUE_STRING, .as = {.string = "text"}};
    return tc_value_copy(&text, result);
  });
  EXPECT_TRUE(
      Fails(CallWith(f_, {Int(1)}), TC_HOST_ERROR, "returned a string, expected an integer"));
  EXPECT_TRUE(
      Fails(tc_context_set_function(context_, "self", f_), TC_ARGUMENT_ERROR, "host function"));
}

TEST_F(HostFunctions, AreDestroyedWhenNothingNamesThem) {
  int destroyed = 0;
  const tc_callback nothing = [](void*, const tc_value*, size_t, tc_value*) -> tc_error* {
    return nullptr;
  };
  const auto count = [](void* counter) { ++*static_cast<int*>(counter); };
  Name(nothing, &destroyed, count);
  Name(nothing, &destroyed, count);
  EXPECT_EQ(destroyed, 1);
  ASSERT_TRUE(Succeeds(tc_context_set_function(context_, "host", nullptr)));
  EXPECT_EQ(destroyed, 2);
  Name(nothing, &destroyed, count);
  context_.Reset();
  EXPECT_EQ(destroyed, 2);
  f_.Reset();
  EXPECT_EQ(destroyed, 3);
}

TEST(Profile, GivesTimeToTheStagesThatRan) {
  const Body body = [](const Frame& frame) {
    for (const int64_t stage : {0, 2}) {
      frame.table.enter_stage(frame.call, stage);
      usleep(100);
    }
    return 0;
  };
  FunctionSpec spec = {.stages = {{"a"}, {"b"}, {"c"}}};
  double seconds[3] = {};
  const tc_call_options options = {.struct_size = sizeof(options), .stage_seconds = seconds};
  const auto call = [&] {
    return tc_function_call_with(FakeKernel(spec, body).In(NewContext()), nullptr, 0, &options,
                                 nullptr);
  };
  EXPECT_TRUE(Fails(call(), TC_UNSUPPORTED, "not compiled for profiling"));
  spec.is_profiled = true;
  ASSERT_TRUE(Succeeds(call()));
  EXPECT_THAT(seconds, testing::ElementsAre(testing::Gt(0), 0, testing::Gt(0)));
}

TEST(CpuQueue, ReturnsWrongArgumentsAtOnceAndKeepsTheFirstFailure) {
  const Held<tc_context> context = NewContext();
  const FakeKernel kernel({.params = {Scalar("x", kInt64)}}, [](const Frame& frame) {
    return frame.table.fail(frame.call, TC_ASSERTION_ERROR, "x is {}", &frame.slots[0].i, 1);
  });
  const Held<tc_function> f = kernel.In(context);
  Held<tc_queue> queue;
  ASSERT_TRUE(Succeeds(tc_queue_create(context, kCpu, queue.Out())));
  EXPECT_TRUE(Fails(tc_function_enqueue(f, queue, nullptr, 0), TC_ARGUMENT_ERROR));
  for (const tc_value arg : {Int(1), Int(2)}) {
    EXPECT_TRUE(Succeeds(tc_function_enqueue(f, queue, &arg, 1)));
  }
  EXPECT_TRUE(Fails(tc_queue_finish(queue), TC_ASSERTION_ERROR, "x is 1"));
  EXPECT_TRUE(Succeeds(tc_queue_finish(queue)));
}

}  // namespace
}  // namespace tensorc::runtime
