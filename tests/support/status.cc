#include "tests/support/status.h"

#include <cstdio>
#include <cstdlib>

namespace tensorc {

testing::AssertionResult Succeeded(const absl::Status& status) {
  return status.ok() ? testing::AssertionSuccess() : testing::AssertionFailure() << status;
}

void Die(const absl::Status& status) {
  const testing::TestInfo* test = testing::UnitTest::GetInstance()->current_test_info();
  std::fprintf(stderr, "%s: %s\n", test != nullptr ? test->name() : "setting up",
               status.ToString().c_str());
  std::abort();
}

}  // namespace tensorc
