#ifndef TENSORC_C_API_COMPILER_BOUNDARY_H_
#define TENSORC_C_API_COMPILER_BOUNDARY_H_

// What every function of compiler.h does at the boundary: check, count references, catch.
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "compiler/base/error.h"
#include "compiler/base/large_stack.h"
#include "compiler/host/handles.h"
#include "compiler/ir/func.h"
#include "compiler/module/constants.h"
#include "tensorc/compiler.h"

namespace tensorc::c_api {

struct Counted {
  std::atomic<int64_t> references{1};
};

inline void Retain(Counted* handle) {
  if (handle != nullptr) handle->references.fetch_add(1, std::memory_order_relaxed);
}

// Whether that was the last reference.
inline bool Drop(Counted* handle) {
  return handle != nullptr && handle->references.fetch_sub(1, std::memory_order_acq_rel) == 1;
}

struct Needed {
  const char* name;
  const void* pointer;
  size_t count = 1;  // Of an array, which may be NULL if it is empty.
};

// A kArgumentError unless all are there.
absl::Status Require(const char* function, std::initializer_list<Needed> arguments);

template <typename T>
absl::Status RequireEach(const char* function, const char* name, T* const* items, size_t count) {
  TC_RETURN_IF_ERROR(Require(function, {{name, items, count}}));
  const size_t at = std::find(items, items + count, nullptr) - items;
  if (at == count) return absl::OkStatus();
  return Require(function, {{absl::StrCat(name, "[", at, "]").c_str(), nullptr}});
}

// Copies as much of a struct that starts with its size as both sides know, into a zeroed one.
absl::Status ReadOptions(const char* function, const void* given, void* known, size_t known_size);

template <typename Options>
absl::StatusOr<Options> ReadOptions(const char* function, const Options* given) {
  Options known{};
  TC_RETURN_IF_ERROR(ReadOptions(function, given, &known, sizeof(known)));
  return known;
}

// Runs `make` on a large stack, and gives the caller the handle that it makes.
template <typename Handle, typename Make>
tc_error* Produce(const char* function, Handle** out, Make make) {
  if (out != nullptr) *out = nullptr;
  return ToError(OnLargeStack([&]() -> absl::Status {
    TC_RETURN_IF_ERROR(Require(function, {{"out", out}}));
    TC_ASSIGN_OR_RETURN(*out, absl::StatusOr<Handle*>(make()));
    return absl::OkStatus();
  }));
}

}  // namespace tensorc::c_api

struct tc_text : tensorc::c_api::Counted {
  explicit tc_text(std::string bytes) : text(std::move(bytes)) {}
  const std::string text;
};

struct tc_program : tensorc::c_api::Counted {
  explicit tc_program(tensorc::Program functions, tensorc::Constants values = {})
      : program(std::move(functions)), weights(std::move(values)) {}
  const tensorc::Program program;
  const tensorc::Constants weights;  // Of a model.
};

#endif  // TENSORC_C_API_COMPILER_BOUNDARY_H_
