#ifndef TENSORC_TESTS_SUPPORT_STATUS_H_
#define TENSORC_TESTS_SUPPORT_STATUS_H_

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "compiler/base/error.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace tensorc {

inline absl::Status GetStatus(const absl::Status& status) { return status; }
template <typename T>
absl::Status GetStatus(const absl::StatusOr<T>& result) {
  return result.status();
}

testing::AssertionResult Succeeded(const absl::Status& status);

// Ends the test program, showing `status`.
[[noreturn]] void Die(const absl::Status& status);

template <typename T>
T OrDie(absl::StatusOr<T> result) {
  if (!result.ok()) Die(result.status());
  return *std::move(result);
}

// EXPECT_THAT(sch.Parallel(k), FailsWith(kScheduleError, "reduces over it"));
MATCHER_P2(FailsWith, code, words, "") {
  const absl::Status status = GetStatus(arg);
  *result_listener << status.ToString();
  return status.code() == code && absl::StrContains(status.message(), words);
}

}  // namespace tensorc

// Each takes a Status or a StatusOr.
#define ASSERT_OK(...) ASSERT_TRUE(::tensorc::Succeeded(::tensorc::GetStatus(__VA_ARGS__)))
#define EXPECT_OK(...) EXPECT_TRUE(::tensorc::Succeeded(::tensorc::GetStatus(__VA_ARGS__)))

// ASSERT_OK_AND_ASSIGN(const Func func, ParseFunc(text));
#define ASSERT_OK_AND_ASSIGN(target, ...)             \
  auto TC_JOIN(tc_result_, __LINE__) = (__VA_ARGS__); \
  ASSERT_OK(TC_JOIN(tc_result_, __LINE__));           \
  target = *std::move(TC_JOIN(tc_result_, __LINE__))

#endif  // TENSORC_TESTS_SUPPORT_STATUS_H_
