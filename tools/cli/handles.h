// The C ABI with owners and exceptions.
#ifndef TENSORC_TOOLS_CLI_HANDLES_H_
#define TENSORC_TOOLS_CLI_HANDLES_H_

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "tensorc/runtime.h"

namespace tensorc::cli {

// Exit status 2. Any other exception is an error in the input, with status 1.
class UsageError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws the error's message, after `prefix`.
inline void Check(tc_error* error, const std::string& prefix = "") {
  if (error == nullptr) return;
  const std::unique_ptr<tc_error, void (*)(tc_error*)> owner(error, tc_error_release);
  throw std::runtime_error(prefix + tc_error_message(error));
}

template <typename T, void (*Release)(T*)>
class Handle {
 public:
  operator T*() const { return handle_; }
  // For an empty handle, as the `out` of a C function.
  T** Out() { return &handle_; }

  Handle() = default;
  Handle(Handle&& other) noexcept { std::swap(handle_, other.handle_); }
  Handle& operator=(Handle&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Handle() { Release(handle_); }

 private:
  T* handle_ = nullptr;
};

using Context = Handle<tc_context, tc_context_release>;
using Module = Handle<tc_module, tc_module_release>;
using Function = Handle<tc_function, tc_function_release>;
using Tensor = Handle<tc_tensor, tc_tensor_release>;

inline constexpr DLDevice kCpu = {kDLCPU, 0};

// Calls a C function whose last argument is a struct to fill in.
template <typename Info, typename Getter, typename... Args>
Info Get(Getter getter, const Args&... args) {
  Info info = {sizeof(Info)};
  Check(getter(args..., &info));
  return info;
}

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_HANDLES_H_
