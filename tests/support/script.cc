#include "tests/support/script.h"

#include "compiler/frontend/script/parser.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/printer.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

MATCHER_P(EqualsFunc, expected, (negation ? "is not\n" : "is\n") + ToScript(expected)) {
  return Equal(arg, expected);
}

}  // namespace

Func ParseOrDie(absl::string_view script) { return OrDie(ParseFunc(script)); }

testing::Matcher<const Func&> IsScript(absl::string_view script) {
  return EqualsFunc(ParseOrDie(script));
}

void PrintTo(const Func& func, std::ostream* out) { *out << "\n" << ToScript(func); }

}  // namespace tensorc
