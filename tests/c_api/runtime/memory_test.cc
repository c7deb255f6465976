#include <sys/mman.h>
#include <sys/types.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iterator>
#include <sstream>
#include <string>

#include "tests/runtime/support.h"

namespace {

// The system's allocations on this thread until one fails. Negative when none will.
thread_local int64_t countdown = -1;

bool ShouldFail() { return countdown >= 0 && countdown-- == 0; }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
void* __real_malloc(size_t size);
int __real_posix_memalign(void** out, size_t alignment, size_t size);
char* __real_strdup(const char* text);
void* __real_mmap(void* at, size_t size, int protection, int flags, int file, off_t offset);

void* __wrap_malloc(size_t size) { return ShouldFail() ? nullptr : __real_malloc(size); }
int __wrap_posix_memalign(void** out, size_t alignment, size_t size) {
  return ShouldFail() ? ENOMEM : __real_posix_memalign(out, alignment, size);
}
char* __wrap_strdup(const char* text) { return ShouldFail() ? nullptr : __real_strdup(text); }
void* __wrap_mmap(void* at, size_t size, int protection, int flags, int file, off_t offset) {
  return ShouldFail() ? MAP_FAILED : __real_mmap(at, size, protection, flags, file, offset);
}
}
// NOLINTEND(readability-identifier-naming)

namespace tensorc::runtime {
namespace {

class Memory : public testing::Test {
 protected:
  Memory() { WriteFile(path_, bytes_); }

  // Uses every part of the runtime that allocates.
  tc_error* UseEverything(tc_context* context) const {
    const tc_callback echo = [](void*, const tc_value* args, size_t, tc_value* result) {
      return tc_value_copy(args, result);
    };
    const int64_t shape[] = {200'000};
    Held<tc_module> module;
    Held<tc_function> function;
    Held<tc_tensor> a;
    Held<tc_tensor> b;
    Held<tc_queue> queue;
    DLManagedTensorVersioned* exported = nullptr;
    tc_error* error = tc_function_create(echo, nullptr, nullptr, function.Out());
    if (!error) error = tc_context_set_function(context, "echo", function);
    if (!error) error = greedy_.Load(context, module.Out());
    if (!error) error = tc_module_get_function(module, "f", function.Out());
    if (!error) error = tc_function_call(function, nullptr, 0, nullptr);
    if (!error)
      error = tc_module_load_bytes(context, bytes_.data(), bytes_.size(), nullptr, module.Out());
    if (!error) error = tc_module_load(context, path_.c_str(), nullptr, module.Out());
    if (!error) error = tc_module_get_function(module, "shift", function.Out());
    if (!error) error = tc_tensor_create(context, kFloat32, 1, shape, kCpu, a.Out());
    if (!error) error = tc_tensor_create(context, kFloat32, 1, shape, kCpu, b.Out());
    if (!error) error = tc_tensor_to_dlpack(b, &exported);
    if (!error) error = tc_tensor_from_dlpack(context, exported, b.Out());
    if (error && exported) exported->deleter(exported);
    if (!error) error = tc_queue_create(context, kCpu, queue.Out());
    const tc_value args[] = {Tensor(a), Tensor(b)};
    if (!error) error = tc_function_enqueue(function, queue, args, 2);
    return error ? error : tc_queue_finish(queue);
  }

  const std::string path_ = testing::TempDir() + "/memory.tcmod";
  const std::string bytes_ = [] {
    VariantSpec unfit = ShiftVariant();
    unfit.features = {"avx9000"};
    return BytesOf({{unfit, ShiftVariant()}});
  }();
  const FakeKernel greedy_{
      {},
      [](const Frame& frame) -> int32_t {
        const tc_value text = {.tag = TC_VALUE_STRING, .as = {.string = "text"}};
        if (frame.table.allocate(frame.call, 100) == nullptr) return 1;
        return frame.table.call_host(frame.call, "echo", &text, 1, TC_VALUE_NONE, &frame.result);
      },
      [](const Slot*, int64_t) -> int64_t { return 1000; }};
};

TEST_F(Memory, EachAllocationOfTheHostsAllocatorMayFail) {
  FailEachAllocation([&](tc_context* context) { return UseEverything(context); });
}

TEST_F(Memory, EachAllocationOfTheSystemMayFail) {
  int64_t failing = 0;
  for (bool has_failed = true; has_failed; ++failing) {
    Held<tc_context> context;
    countdown = failing;
    tc_error* error = tc_context_create(nullptr, context.Out());
    if (error == nullptr) error = UseEverything(context);
    has_failed = countdown < 0;
    countdown = -1;
    ASSERT_TRUE(Fails(error, has_failed ? TC_OUT_OF_MEMORY : TC_OK)) << failing;
    if (context != nullptr) {
      ASSERT_TRUE(Succeeds(UseEverything(context))) << failing;
    }
  }
  EXPECT_GT(failing, 20);
}

TEST_F(Memory, AnErrorThatCannotBeWordedIsOutOfMemory) {
  countdown = 0;
  const Outcome outcome = tc_queue_finish(nullptr);
  EXPECT_TRUE(Fails(outcome, TC_OUT_OF_MEMORY, "out of memory"));
}

int64_t CountDescriptors() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
}

int64_t CountCodeMappings() {
  std::istringstream maps(ReadFile("/proc/self/maps"));
  int64_t count = 0;
  for (std::string line; std::getline(maps, line);) count += line.find(" r-xp ") != line.npos;
  return count;
}

TEST_F(Memory, StaysFlatOverManyLoadsAndCalls) {
  CountingAllocator allocator;
  const Held<tc_context> context = NewContext(allocator.Options());
  ASSERT_TRUE(Succeeds(UseEverything(context)));
  const Held<tc_function> greedy = greedy_.In(context);
  const int64_t bytes = allocator.live_bytes;
  const int64_t descriptors = CountDescriptors();
  const int64_t mappings = CountCodeMappings();
  for (int i = 0; i < 10'000; ++i) {
    Held<tc_module> module;
    ASSERT_EQ(tc_module_load(context, path_.c_str(), nullptr, module.Out()), nullptr);
  }
  const int64_t allocations = allocator.num_calls;
  for (int i = 0; i < 1'000'000; ++i)
    ASSERT_EQ(tc_function_call(greedy, nullptr, 0, nullptr), nullptr);
  EXPECT_EQ(allocator.num_calls, allocations);
  EXPECT_EQ(allocator.live_bytes, bytes);
  EXPECT_EQ(CountDescriptors(), descriptors);
  EXPECT_EQ(CountCodeMappings(), mappings);
}

}  // namespace
}  // namespace tensorc::runtime
