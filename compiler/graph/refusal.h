// How building a graph fails. An operator is a short formula over other operators, which a status
// at every step would bury, so a refusal is thrown. A reader catches it at the node that it is
// translating, and gives its caller a status.

#ifndef TENSORC_COMPILER_GRAPH_REFUSAL_H_
#define TENSORC_COMPILER_GRAPH_REFUSAL_H_

#include <string>

#include "absl/strings/str_cat.h"
#include "compiler/base/error.h"

namespace tensorc::graph {

struct Refusal {
  absl::StatusCode code;
  std::string message;
};

// The model is wrong.
template <typename... Parts>
[[noreturn]] void Invalid(const Parts&... parts) {
  throw Refusal{kProgramError, absl::StrCat(parts...)};
}

// The model compiles only with more of its inputs' sizes or values fixed.
template <typename... Parts>
[[noreturn]] void Unfixed(const Parts&... parts) {
  throw Refusal{kArgumentError, absl::StrCat(parts...)};
}

// The model may be right, but asks for what the compiler lacks.
template <typename... Parts>
[[noreturn]] void Unsupported(const Parts&... parts) {
  throw Refusal{kUnsupportedError, absl::StrCat(parts...)};
}

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_REFUSAL_H_
