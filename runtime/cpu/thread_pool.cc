#include "runtime/cpu/thread_pool.h"

#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "runtime/base/sync.h"
#include "runtime/cpu/parallel_loop.h"

namespace tensorc::runtime {
namespace {

constexpr uintptr_t kIdle = 0;
constexpr uintptr_t kBusy = 1;
constexpr uintptr_t kStop = 2;

// A flag in a loop's count of helpers.
constexpr uint32_t kCallerIsAsleep = 1U << 31;

// A kernel keeps up to 64 KiB on the stack; the rest is for host functions and thread-local data.
constexpr size_t kStackBytes = size_t{2} << 20;

// A few times the cost of sleeping and waking, and enough to bridge the gap between two calls.
constexpr int64_t kSpinNanoseconds = 200'000;
constexpr int kSpinsPerClockReading = 32;

constexpr timespec kBetweenPolls = {.tv_nsec = 10'000'000};

void SleepWhile(std::atomic<uint32_t>& word, uint32_t value, const timespec* limit = nullptr) {
  syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, value, limit);
}

void WakeSleeper(std::atomic<uint32_t>* word) { syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, 1); }

void Pause() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#else
  asm volatile("isb");
#endif
}

// Writes only a change, so that the line stays in every reader's cache.
void NoteCpu(std::atomic<int>& note) {
  const int cpu = sched_getcpu();
  if (note.load(std::memory_order_relaxed) != cpu) note.store(cpu, std::memory_order_relaxed);
}

bool StartThread(pthread_t* handle, void* (*main)(void*), void* argument) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  // The host's signals belong on its own threads, but a fault must reach its crash handler.
  sigset_t blocked;
  sigset_t saved;
  sigfillset(&blocked);
  for (const int fault : {SIGSEGV, SIGBUS, SIGILL, SIGFPE}) sigdelset(&blocked, fault);
  pthread_sigmask(SIG_SETMASK, &blocked, &saved);
  const bool started = pthread_create(handle, &attributes, main, argument) == 0;
  pthread_sigmask(SIG_SETMASK, &saved, nullptr);
  pthread_attr_destroy(&attributes);
  return started;
}

}  // namespace

ThreadPool::~ThreadPool() {
  if (fork_generation_ != ForkGeneration()) return;
  for (int64_t i = 0; i < num_threads_; ++i) {
    threads_[i].mail = kStop;
    Wake(threads_[i]);
  }
  for (int64_t i = 0; i < num_threads_; ++i) pthread_join(threads_[i].handle, nullptr);
}

template <typename Condition>
bool ThreadPool::SpinUntil(Condition condition, const std::atomic<int>& partners_cpu) const {
  // With more threads than CPUs, a spinning one only keeps a working one from running.
  if (num_threads_.load(std::memory_order_relaxed) >= num_cpus_) return condition();
  int64_t deadline = 0;
  while (true) {
    for (int i = 0; i < kSpinsPerClockReading; ++i) {
      if (condition()) return true;
      Pause();
    }
    // On a busy machine the two may share a CPU, and then only the partner can make progress.
    if (sched_getcpu() == partners_cpu.load(std::memory_order_relaxed)) return false;
    const int64_t now = Nanoseconds();
    if (deadline == 0) deadline = now + kSpinNanoseconds;
    if (now >= deadline) return false;
  }
}

void ThreadPool::Wake(Thread& thread) {
  if (thread.is_asleep.load() != 0 && thread.is_asleep.exchange(0) != 0) {
    WakeSleeper(&thread.is_asleep);
  }
}

void ThreadPool::AwaitMail(Thread& thread) const {
  const auto has_mail = [&] { return thread.mail.load() != kIdle; };
  while (!SpinUntil(has_mail, callers_cpu_)) {
    thread.is_asleep = 1;
    if (!has_mail()) SleepWhile(thread.is_asleep, 1);
    thread.is_asleep = 0;
  }
}

void ThreadPool::AwaitHelpers(ParallelLoop& loop, Watch watch) const {
  std::atomic<uint32_t>& helpers = loop.helpers();
  if (SpinUntil([&] { return helpers.load() == 0; }, helpers_cpu_)) return;
  uint32_t seen = helpers.fetch_or(kCallerIsAsleep) | kCallerIsAsleep;
  for (; seen != kCallerIsAsleep; seen = helpers.load()) {
    if (watch.poll != nullptr) watch.poll(watch.call);
    SleepWhile(helpers, seen, watch.poll != nullptr ? &kBetweenPolls : nullptr);
  }
}

void* ThreadPool::Serve(void* thread) {
  Thread& self = *static_cast<Thread*>(thread);
  prctl(PR_SET_NAME, "tensorc");
  while (true) {
    self.pool->AwaitMail(self);
    uintptr_t mail = self.mail.load();
    if (mail == kStop) return nullptr;
    if (mail == kIdle || !self.mail.compare_exchange_strong(mail, kBusy)) continue;
    auto& share = *reinterpret_cast<ParallelLoop::Share*>(mail);
    std::atomic<uint32_t>* helpers = &share.loop->helpers();
    if (&self == self.pool->threads_) NoteCpu(self.pool->helpers_cpu_);
    share.loop->Work(share);
    // Idle before the caller goes on, so that its next loop finds this thread again.
    self.mail.store(kIdle, std::memory_order_release);
    if (helpers->fetch_sub(1) == kCallerIsAsleep + 1) WakeSleeper(helpers);
  }
}

int64_t ThreadPool::Grow(int64_t wanted) {
  if (fork_generation_ == ForkGeneration() && num_threads_ >= wanted) return num_threads_;
  const Lock lock(ForkMutex());
  if (fork_generation_ != ForkGeneration()) {
    num_threads_ = 0;
    fork_generation_ = ForkGeneration();
  }
  for (; num_threads_ < wanted; ++num_threads_) {
    Thread& thread = threads_[num_threads_];
    thread.mail = kIdle;
    thread.is_asleep = 0;
    thread.pool = this;
    if (!StartThread(&thread.handle, Serve, &thread)) break;
  }
  return num_threads_;
}

void ThreadPool::Run(ParallelLoop& loop, Watch watch) {
  const int64_t wanted = loop.num_workers() - 1;
  const int64_t num_threads = Grow(wanted);
  NoteCpu(callers_cpu_);
  loop.helpers().store(static_cast<uint32_t>(wanted), std::memory_order_relaxed);
  uint8_t invited[TC_MAX_THREADS];
  int64_t num_invited = 0;
  const auto mail_for = [&](int64_t helper) {
    return reinterpret_cast<uintptr_t>(&loop.share(helper + 1));
  };
  for (int64_t i = 0; i < num_threads && num_invited < wanted; ++i) {
    uintptr_t idle = kIdle;
    if (!threads_[i].mail.compare_exchange_strong(idle, mail_for(num_invited))) continue;
    invited[num_invited++] = static_cast<uint8_t>(i);
    Wake(threads_[i]);
  }

  loop.Work(loop.share(0));

  // Nothing is left to do, so take back the invitations that have not been opened.
  int64_t absent = wanted - num_invited;
  for (int64_t i = 0; i < num_invited; ++i) {
    std::atomic<uintptr_t>& mailbox = threads_[invited[i]].mail;
    uintptr_t mail = mail_for(i);
    if (mailbox.load() == mail && mailbox.compare_exchange_strong(mail, kIdle)) ++absent;
  }
  if (absent > 0) loop.helpers().fetch_sub(static_cast<uint32_t>(absent));
  AwaitHelpers(loop, watch);
}

}  // namespace tensorc::runtime
