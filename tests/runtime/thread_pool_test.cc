#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <cfenv>
#include <csignal>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "tests/runtime/support.h"

namespace tensorc::runtime {
namespace {

// Returns the sum of the numbers below its argument, from per-worker sums in the workspace. It
// fails if two tasks ever share a worker.
FakeKernel SumKernel() {
  struct Scratch {
    int64_t sum;
    bool is_busy;
  };
  const Body body = [](const Frame& frame) {
    auto* scratch = reinterpret_cast<Scratch*>(frame.workspace);
    std::memset(scratch, 0, frame.num_threads * sizeof(Scratch));
    const int32_t status = frame.ParallelFor(frame.slots[0].i, [&](int64_t i, int64_t worker) {
      if (worker >= frame.num_threads || scratch[worker].is_busy) return false;
      scratch[worker].is_busy = true;
      frame.ParallelFor(
          2,
          [&](int64_t half, int64_t inner) {
            scratch[inner].sum += half * i;
            return true;
          },
          worker);
      scratch[worker].is_busy = false;
      return true;
    });
    frame.result.i = 0;
    for (int64_t i = 0; i < frame.num_threads; ++i) frame.result.i += scratch[i].sum;
    return status;
  };
  return {
      {.params = {Scalar("n", kInt64)}, .result = kInt64},
      body,
      [](const Slot*, int64_t num_threads) -> int64_t { return num_threads * sizeof(Scratch); }};
}

bool SumsRightly(tc_function* sum, int64_t n) {
  tc_value result = {};
  return Succeeds(CallWith(sum, {Int(n)}, &result)) && result.as.i64 == n * (n - 1) / 2;
}

// Runs `visit` once on each of the context's threads: no iteration ends before all have begun.
bool OnEveryThread(tc_context* context, const std::function<void(int64_t)>& visit) {
  const FakeKernel kernel({}, [&](const Frame& frame) {
    std::atomic<int64_t> arrived = 0;
    return frame.ParallelFor(frame.num_threads, [&](int64_t /*i*/, int64_t worker) {
      visit(worker);
      for (++arrived; arrived < frame.num_threads;) sched_yield();
      return true;
    });
  });
  return Succeeds(CallWith(kernel.In(context), {}));
}

TEST(ThreadPool, RunsEachIterationOnce) {
  const Held<tc_context> context = NewContext();
  const FakeKernel kernel = SumKernel();
  const Held<tc_function> sum = kernel.In(context);
  for (const int64_t threads : {1, 2, 7, TC_MAX_THREADS, 3}) {
    ASSERT_TRUE(Succeeds(tc_context_set_num_threads(context, threads)));
    for (const int64_t n : {0, 1, 2, 5, 64, 1000, 10007}) EXPECT_TRUE(SumsRightly(sum, n)) << n;
  }
}

TEST(ThreadPool, ServesManyCallersWhileTheThreadCountChanges) {
  const Held<tc_context> context = NewContext();
  const FakeKernel kernel = SumKernel();
  const Held<tc_function> shared = kernel.In(context);
  std::vector<std::jthread> callers;
  for (int caller = 0; caller < 8; ++caller) {
    callers.emplace_back([&] {
      for (int round = 0; round < 100; ++round) {
        EXPECT_TRUE(Succeeds(tc_context_set_num_threads(context, 1 + (round % 4))));
        EXPECT_TRUE(SumsRightly(shared, 200));
        EXPECT_TRUE(SumsRightly(kernel.In(context), round));
      }
    });
  }
}

TEST(ThreadPool, ATaskMayMakeAParallelCall) {
  const Held<tc_context> context = NewContext({.num_threads = 3});
  const FakeKernel kernel = SumKernel();
  const Held<tc_function> sum = kernel.In(context);
  EXPECT_TRUE(OnEveryThread(context, [&](int64_t) { EXPECT_TRUE(SumsRightly(sum, 500)); }));
}

TEST(ThreadPool, WorksAfterFork) {
  Held<tc_context> context = NewContext({.num_threads = 3});
  ASSERT_TRUE(OnEveryThread(context, [](int64_t) {}));
  const auto starts_a_thread = [] { return std::jthread([] {}).joinable(); };
  if (!HoldsInChild(starts_a_thread)) GTEST_SKIP() << "QEMU cannot start a thread after this fork";
  EXPECT_TRUE(HoldsInChild([&] {
    const bool has_run = OnEveryThread(context, [](int64_t) {});
    context.Reset();
    return has_run;
  }));
  EXPECT_TRUE(HoldsInChild([&] {
    context.Reset();
    return true;
  }));
  EXPECT_TRUE(OnEveryThread(context, [](int64_t) {}));
}

TEST(ThreadPool, KeepsToTheCpuMaskAndLeavesSignalsToTheHost) {
  std::jthread([] {
    cpu_set_t mask;
    CPU_ZERO(&mask);
    CPU_SET(sched_getcpu(), &mask);
    ASSERT_EQ(sched_setaffinity(0, sizeof(mask), &mask), 0);
    EXPECT_EQ(tc_context_num_threads(NewContext()), 1);
    EXPECT_TRUE(OnEveryThread(NewContext({.num_threads = 2}), [&](int64_t worker) {
      cpu_set_t own;
      sched_getaffinity(0, sizeof(own), &own);
      EXPECT_TRUE(CPU_EQUAL(&own, &mask));
      sigset_t blocked;
      pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
      EXPECT_EQ(sigismember(&blocked, SIGINT), worker == 0 ? 0 : 1);
    }));
  }).join();
}

TEST(ThreadPool, SleepsWhenIdleAndWakesAgain) {
  const Held<tc_context> context = NewContext({.num_threads = 2});
  std::string stat_path;
  ASSERT_TRUE(OnEveryThread(context, [&](int64_t worker) {
    if (worker == 1) stat_path = "/proc/self/task/" + std::to_string(gettid()) + "/stat";
  }));
  const auto is_asleep = [&] { return ReadFile(stat_path).find(") S ") != std::string::npos; };
  for (int i = 0; i < 20'000 && !is_asleep(); ++i) usleep(1000);
  EXPECT_TRUE(is_asleep());
  EXPECT_TRUE(OnEveryThread(context, [](int64_t) {}));
}

TEST(ThreadPool, EveryThreadRoundsToNearestAndTheCallerKeepsItsMode) {
  const Held<tc_context> context = NewContext({.num_threads = 2});
  std::fesetround(FE_UPWARD);
  const bool has_run = OnEveryThread(context, [](int64_t) {
    volatile float one = 1;
    EXPECT_EQ(one + 0x1p-30F, 1);
  });
  volatile float one = 1;
  const volatile float afterwards = one + 0x1p-30F;
  std::fesetround(FE_TONEAREST);
  EXPECT_TRUE(has_run);
  EXPECT_GT(afterwards, 1);
}

TEST(HostParallelFor, TakesThePlaceOfThePool) {
  int32_t seen_count = 0;
  const auto on_own_threads = [](void* seen, tc_task task, void* data, int32_t count) {
    *static_cast<int32_t*>(seen) = count;
    std::vector<std::jthread> threads;
    for (int32_t i = count - 1; i >= 0; --i) threads.emplace_back(task, data, i);
  };
  const FakeKernel kernel = SumKernel();
  const Held<tc_function> sum = kernel.In(
      NewContext({.num_threads = 5, .user_data = &seen_count, .parallel_for = on_own_threads}));
  EXPECT_TRUE(SumsRightly(sum, 3000));
  EXPECT_EQ(seen_count, 5);
}

}  // namespace
}  // namespace tensorc::runtime
