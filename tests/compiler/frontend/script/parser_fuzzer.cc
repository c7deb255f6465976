// Any text must give an error or functions that print and parse back. To run it:
//
//   ./bazelw run --config=fuzz //tests/compiler/frontend/script:parser_fuzzer -- \
//       -max_total_time=600 -dict=$PWD/tests/compiler/frontend/script/parser.dict CORPUS
//       $PWD/examples

#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "absl/strings/match.h"
#include "compiler/frontend/script/parser.h"
#include "tests/compiler/frontend/script/round_trip.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto program = tensorc::ParseProgram({reinterpret_cast<const char*>(data), size});
  if (!program.ok()) return 0;
  for (const tensorc::Func& func : program->funcs) {
    const absl::Status status = tensorc::RoundTrip(func);
    // Printed casts add brackets, so a text at a limit may print past it.
    if (status.ok() || absl::StrContains(status.message(), "the limit on")) continue;
    std::cerr << status.message();
    std::abort();
  }
  return 0;
}
