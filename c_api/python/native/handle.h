// Owning references to the handles of the C ABI, and its errors as Python exceptions.

#ifndef TENSORC_C_API_PYTHON_NATIVE_HANDLE_H_
#define TENSORC_C_API_PYTHON_NATIVE_HANDLE_H_

#include <nanobind/nanobind.h>

#include <string>
#include <string_view>
#include <utility>

#include "c_api/python/native/gil.h"
#include "tensorc/runtime.h"

namespace tensorc::python {

namespace nb = nanobind;

template <typename T, void (*retain)(T*), void (*release)(T*)>
class Handle {
 public:
  Handle() = default;
  Handle(const Handle& other) : raw_(other.raw_) { retain(raw_); }
  Handle(Handle&& other) noexcept : raw_(std::exchange(other.raw_, nullptr)) {}
  Handle& operator=(Handle other) noexcept {
    std::swap(raw_, other.raw_);
    return *this;
  }
  ~Handle() { release(raw_); }

  static Handle Borrow(T* raw) {
    retain(raw);
    Handle handle;
    handle.raw_ = raw;
    return handle;
  }

  T* get() const { return raw_; }
  // Where a C function puts a reference that the caller owns.
  T** out() { return &raw_; }

 private:
  T* raw_ = nullptr;
};

using Function = Handle<tc_function, tc_function_retain, tc_function_release>;
using Module = Handle<tc_module, tc_module_retain, tc_module_release>;
using Queue = Handle<tc_queue, tc_queue_retain, tc_queue_release>;
using Tensor = Handle<tc_tensor, tc_tensor_retain, tc_tensor_release>;

// Releases `error` and raises it as tc.Error. One that came from ToError raises what it came from.
[[noreturn]] void Raise(tc_error* error);
[[noreturn]] void RaiseArgumentError(const std::string& message);

inline void Check(tc_error* error) {
  if (error != nullptr) Raise(error);
}

// A std::string or nb::bytes for C, where a NUL would cut it short.
template <typename Text>
const char* CString(const Text& text) {
  const std::string_view whole(text.c_str(), text.size());
  if (whole.find('\0') != std::string_view::npos) {
    RaiseArgumentError("a name, a path or an option holds a NUL character");
  }
  return text.c_str();
}

// Carries the exception that is being handled through C code.
tc_error* CurrentExceptionToError();

// Runs Python code, safely at exit too.
nb::object CallObject(nb::handle callable, const nb::tuple& args);

// Check, after work that ShouldStop watched. It raises what a signal handler did, if anything.
inline void CheckWatched(tc_error* error) {
  if (PyErr_Occurred() == nullptr) return Check(error);
  tc_error_release(error);
  throw nb::python_error();
}

// Calls a C function that may take long, letting other Python threads run. This form is for one
// that may call back into Python.
template <typename CFunction, typename... Args>
void RunUnlocked(CFunction function, Args... args) {
  tc_error* error = nullptr;
  {
    const Unlocked unlocked;
    error = function(args...);
  }
  CheckWatched(error);
}

template <typename CFunction, typename... Args>
void CallUnlocked(CFunction function, Args... args) {
  RunUnlocked([&] {
    const ExitDelayed delayed;
    return function(args...);
  });
}

// Calls a C function whose last parameter receives a new handle.
template <typename Result, typename CFunction, typename... Args>
Result Make(CFunction function, Args... args) {
  Result result;
  Check(function(args..., result.out()));
  return result;
}

template <typename Result, typename CFunction, typename... Args>
Result MakeUnlocked(CFunction function, Args... args) {
  Result result;
  CallUnlocked(function, args..., result.out());
  return result;
}

// A zeroed struct that begins with its own size.
template <typename Struct>
Struct Sized() {
  Struct result{};
  result.struct_size = sizeof(Struct);
  return result;
}

// The one context, made on first use. It lasts as long as the process.
tc_context* Context();

}  // namespace tensorc::python

#endif  // TENSORC_C_API_PYTHON_NATIVE_HANDLE_H_
