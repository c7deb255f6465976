#include "runtime/base/sync.h"

#include <pthread.h>

#include <atomic>
#include <cstdint>
#include <ctime>

namespace tensorc::runtime {
namespace {

constinit Mutex fork_mutex;
constinit std::atomic<uint32_t> fork_generation = 0;
constinit pthread_once_t watch_once = PTHREAD_ONCE_INIT;
constinit bool is_watching = false;

void BeforeFork() { pthread_mutex_lock(&fork_mutex.native); }

void InParent() { pthread_mutex_unlock(&fork_mutex.native); }

void InChild() {
  fork_generation.fetch_add(1, std::memory_order_relaxed);
  pthread_mutex_unlock(&fork_mutex.native);
}

}  // namespace

bool WatchForks() {
  pthread_once(&watch_once,
               [] { is_watching = pthread_atfork(BeforeFork, InParent, InChild) == 0; });
  return is_watching;
}

Mutex& ForkMutex() { return fork_mutex; }

uint32_t ForkGeneration() { return fork_generation.load(std::memory_order_relaxed); }

int64_t Nanoseconds() {
  timespec now = {};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (now.tv_sec * 1'000'000'000) + now.tv_nsec;
}

}  // namespace tensorc::runtime
