#include "compiler/base/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <system_error>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"
#include "compiler/base/cancellation.h"
#include "compiler/base/large_stack.h"
#include "compiler/base/progress.h"

namespace tensorc {

namespace {

// Each has an LLVM context of its own, and a model seldom has more kernels that differ.
constexpr size_t kMostThreads = 16;

size_t UsableCpus() {
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof(cpus), &cpus) == 0) return CPU_COUNT(&cpus);
  return std::thread::hardware_concurrency();
}

}  // namespace

absl::Status RunJobs(const char* step, size_t count, absl::FunctionRef<absl::Status(size_t)> job) {
  Progress* progress = count > 1 ? Progress::Current() : nullptr;
  if (progress != nullptr) progress->Start(step, count);
  std::vector<absl::Status> statuses(count);
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < count; i = next++) {
      statuses[i] = CheckCancelled();
      if (statuses[i].ok()) statuses[i] = CatchingExceptions([&] { return job(i); });
      if (!statuses[i].ok()) next = count;
      if (progress != nullptr) progress->Advance();
    }
    return absl::OkStatus();
  };
  const CancellationScope* outer = CancellationScope::Current();
  const auto help = [&] {
    const CancellationScope scope([outer] { return outer != nullptr && outer->ShouldStop(); });
    OnLargeStack(work).IgnoreError();  // It only fails to start, and then the others do its share.
  };
  std::vector<std::thread> helpers;
  const size_t threads = std::min({count, UsableCpus(), kMostThreads});
  helpers.reserve(threads);
  while (helpers.size() + 1 < threads) {
    try {
      helpers.emplace_back(help);
    } catch (const std::system_error&) {
      break;
    }
  }
  absl::Status status = OnLargeStack(work);
  for (std::thread& helper : helpers) helper.join();
  for (const absl::Status& each : statuses) status.Update(each);
  return status;
}

}  // namespace tensorc
