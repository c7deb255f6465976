#ifndef TENSORC_COMPILER_INTERP_INTERPRETER_H_
#define TENSORC_COMPILER_INTERP_INTERPRETER_H_

// The executable form of docs/language.md. It runs every loop in order and checks every access.
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/interp/packed.h"
#include "compiler/interp/rounding.h"
#include "compiler/ir/func.h"

namespace tensorc::interp {

// An `assert` of the program failed.
inline constexpr absl::StatusCode kAssertionError = absl::StatusCode::kCancelled;

struct Argument {
  Scalar scalar;
  void* data = nullptr;  // A buffer's first element. Its shape and strides are those declared.
  // Null, or an entry for each element in row-major order, to track rounding in.
  Rounding* roundings = nullptr;
};

// Calls a host function, and gives its result as a float if `result` is one, else as an integer.
using HostCaller = std::function<absl::StatusOr<Scalar>(
    const std::string& name, std::span<const tc_value> args, DType result)>;

struct InterpreterOptions {
  HostCaller call_host;
  // If set, every float's Rounding is tracked, with this allowance for a math function.
  std::optional<double> math_ulps;
  // Gets the compact value of a parameter that `is_shaped_by_data`.
  std::function<absl::Status(size_t param, const std::vector<int64_t>& shape, const Argument&)>
      deliver;
  std::function<int64_t(int64_t is_repeatable)> draw_seed;  // May be null.
};

struct Returned {
  Scalar value;
  Rounding rounding;
};

// `args` has an entry for each parameter, and `sizes` for each of `func.sizes`. Once a schedule has
// been made, the temporaries that it takes to need no zeros start as NaN or as a pattern, so that a
// result which depends on an unwritten element shows it.
absl::StatusOr<Returned> Interpret(const Func& func, std::span<const Argument> args,
                                   std::span<const int64_t> sizes,
                                   const InterpreterOptions& options = {});

// The value of an expression that touches no buffer, given those of its variables.
absl::StatusOr<Scalar> Interpret(const Expr& expr,
                                 const std::vector<std::pair<Var, Scalar>>& vars = {});

}  // namespace tensorc::interp

#endif  // TENSORC_COMPILER_INTERP_INTERPRETER_H_
