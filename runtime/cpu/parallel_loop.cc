#include "runtime/cpu/parallel_loop.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <new>

#include "runtime/cpu/float_mode.h"
#include "runtime/format/kernel_abi.h"

namespace tensorc::runtime {
namespace {

// Pieces shrink as a range runs out: few claims at first, and a close finish.
constexpr int64_t kPieceDivisor = 3;
constexpr int64_t kFinestDivision = 64;

}  // namespace

ParallelLoop::ParallelLoop(KernelTask task, void* closure, int64_t count, Share* shares,
                           int64_t num_workers)
    : task_(task), closure_(closure), shares_(shares), num_workers_(num_workers) {
  const int64_t each = count / num_workers;
  const int64_t spare = count % num_workers;
  smallest_piece_ = std::max<int64_t>(1, each / kFinestDivision);
  int64_t begin = 0;
  for (int64_t i = 0; i < num_workers; ++i) {
    const int64_t end = begin + each + (i < spare ? 1 : 0);
    new (&shares[i]) Share{begin, end, this};
    begin = end;
  }
}

void ParallelLoop::Work(Share& own) {
  const StandardFloatMode float_mode;
  const int64_t worker = &own - shares_;
  Share* share = &own;
  do {
    int64_t begin = share->next.load(std::memory_order_relaxed);
    while (begin < share->end && !failed()) {
      const int64_t left = share->end - begin;
      const int64_t end = begin + std::min(left, std::max(smallest_piece_, left / kPieceDivisor));
      if (!share->next.compare_exchange_weak(begin, end, std::memory_order_relaxed)) continue;
      if (task_(closure_, begin, end, worker) != 0) failed_.store(true, std::memory_order_relaxed);
      begin = share->next.load(std::memory_order_relaxed);
    }
    if (++share == shares_ + num_workers_) share = shares_;
  } while (share != &own);
}

}  // namespace tensorc::runtime
