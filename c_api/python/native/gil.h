// Leaving and entering Python, which may be interrupted by a signal or shutting down meanwhile.

#ifndef TENSORC_C_API_PYTHON_NATIVE_GIL_H_
#define TENSORC_C_API_PYTHON_NATIVE_GIL_H_

#include <Python.h>
#include <cxxabi.h>

#include <cstdint>

namespace tensorc::python {

[[noreturn]] void SleepForEver();

// At exit, Python ends a daemon thread that asks for the GIL by unwinding its stack, which neither
// C callers nor destructors that need the GIL survive. `step`, which may ask and has nothing to
// destroy, then never returns instead.
template <typename Step>
auto UnlessExiting(Step step) {
  try {
    return step();
  } catch (const abi::__forced_unwind&) {
    SleepForEver();
  }
}

// Holds the GIL, on any thread.
class Locked {
 public:
  Locked() : state_(UnlessExiting(PyGILState_Ensure)) {}
  ~Locked() { PyGILState_Release(state_); }
  Locked(const Locked&) = delete;
  Locked& operator=(const Locked&) = delete;

 private:
  PyGILState_STATE state_;
};

// Lets other Python threads run.
class Unlocked {
 public:
  Unlocked() : state_(PyEval_SaveThread()) {}
  ~Unlocked() {
    UnlessExiting([&] { PyEval_RestoreThread(state_); });
  }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;

 private:
  PyThreadState* state_;
};

// Makes the process's exit wait, since that destroys LLVM's and the OpenCL driver's globals. What
// is done meanwhile must not need the GIL.
class ExitDelayed {
 public:
  ExitDelayed();
  ~ExitDelayed();
  ExitDelayed(const ExitDelayed&) = delete;
  ExitDelayed& operator=(const ExitDelayed&) = delete;
};

// A tc_should_stop. On the main thread it runs Python's signal handlers now and then, and stops the
// work with the exception of one set. It also stops all work at exit.
int32_t ShouldStop(void* unused);

// Once, at import.
void WatchExit();

}  // namespace tensorc::python

#endif  // TENSORC_C_API_PYTHON_NATIVE_GIL_H_
