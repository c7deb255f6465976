#include "c_api/python/native/gil.h"

#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <atomic>
#include <chrono>
#include <ctime>
#include <thread>

namespace tensorc::python {
namespace {

std::atomic<bool> is_exiting = false;
std::atomic<int> exit_delays = 0;

// Quick to read, and exact to a few milliseconds.
int64_t Milliseconds() {
  timespec now = {};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

void StopAllWork() {
  is_exiting = true;
  // A wait for a device cannot be cancelled, and might never end.
  const int64_t deadline = Milliseconds() + 10'000;
  while (exit_delays > 0 && Milliseconds() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

}  // namespace

void SleepForEver() {
  while (true) pause();
}

ExitDelayed::ExitDelayed() { ++exit_delays; }

ExitDelayed::~ExitDelayed() { --exit_delays; }

int32_t ShouldStop(void* /*unused*/) {
  if (is_exiting.load(std::memory_order_relaxed)) return 1;
  // Getting the GIL from a busy thread takes 5 ms.
  constexpr int64_t kMillisecondsApart = 100;
  thread_local int64_t next_look = 0;
  const int64_t now = Milliseconds();
  if (now < next_look) return 0;
  next_look = now + kMillisecondsApart;
  if (syscall(SYS_gettid) != getpid() || Py_IsInitialized() == 0) return 0;
  const Locked locked;
  return PyErr_Occurred() != nullptr || PyErr_CheckSignals() != 0 ? 1 : 0;
}

void WatchExit() {
  Py_AtExit(StopAllWork);
  pthread_atfork(nullptr, nullptr, [] { exit_delays = 0; });
}

}  // namespace tensorc::python
