#ifndef TENSORC_TESTS_COMPILER_SCHEDULE_PROGRAMS_H_
#define TENSORC_TESTS_COMPILER_SCHEDULE_PROGRAMS_H_

#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "compiler/schedule/schedule.h"
#include "gmock/gmock.h"
#include "tests/support/script.h"
#include "tests/support/status.h"
#include "tests/support/trials.h"

// Programs to schedule, and ways to schedule them in the words of a trace. A size is a number, or
// one of the symbols n, m and p.
namespace tensorc {

// `body` is not indented, and may use the symbols that `params` does.
std::string Function(absl::string_view params, absl::string_view body);

// Block "C" over i, j, k.
std::string Matmul(absl::string_view rows, absl::string_view columns, absl::string_view depth);
// Blocks "max", "exp", "sum" and "norm", each over i, j.
std::string Softmax(absl::string_view rows, absl::string_view columns);
// "B" doubles A, and "C" adds one to that; each over i, j.
std::string TwoStages(absl::string_view rows, absl::string_view columns);
// "X" and then "Y" each add three neighbours, of which one is before the point, or zero at an edge.
std::string Blur(absl::string_view rows, absl::string_view columns);
// Block "S" over i, k starts from `init`.
std::string RowSum(absl::string_view rows, absl::string_view columns, absl::string_view init = "0");
// Block "arg" over i, k keeps its result where `keep` holds of best[vi] and A[vi, vk].
std::string Argmax(absl::string_view columns, absl::string_view keep);

Schedule ScheduleOf(absl::string_view script);
// A refusal ends the test program.
Schedule Scheduled(absl::string_view script, absl::string_view steps);
absl::Status Try(absl::string_view script, absl::string_view steps);

// Applies the steps, and checks that the result verifies, prints and parses back, gives the
// script's results (also with each symbol at zero), and comes again from its own trace.
testing::AssertionResult Keeps(absl::string_view script, absl::string_view steps,
                               const Inputs& inputs = {});

inline auto IsRefused(const char* words) { return FailsWith(kScheduleError, words); }

// The extents of the loops around a block, as in "4 8 n".
std::string Extents(const Schedule& schedule, const std::string& block);
// The names of the loops around a temporary's Allocate, as in "i_0 j_0".
std::string LoopsAround(const Schedule& schedule, absl::string_view temporary);

}  // namespace tensorc

#endif  // TENSORC_TESTS_COMPILER_SCHEDULE_PROGRAMS_H_
