#ifndef TENSORC_TESTS_SUPPORT_SCRIPT_H_
#define TENSORC_TESTS_SUPPORT_SCRIPT_H_

#include <ostream>

#include "absl/strings/string_view.h"
#include "compiler/ir/func.h"
#include "gmock/gmock.h"

namespace tensorc {

// The one function of `script`. An error ends the test program.
Func ParseOrDie(absl::string_view script);

// The same function as `script`, up to the names of variables and buffers.
testing::Matcher<const Func&> IsScript(absl::string_view script);

// For GoogleTest's messages.
void PrintTo(const Func& func, std::ostream* out);

}  // namespace tensorc

#endif  // TENSORC_TESTS_SUPPORT_SCRIPT_H_
