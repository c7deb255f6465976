#ifndef TENSORC_TESTS_SUPPORT_TRIALS_H_
#define TENSORC_TESTS_SUPPORT_TRIALS_H_

// Runs functions on seeded random inputs, with the interpreter as the judge.
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/interp/reference.h"
#include "gmock/gmock.h"

namespace tensorc {

struct Inputs {
  // Sizes, strides and integer parameters by name. Sizes left out are drawn from 1 to `max_size`,
  // anew for each of three trials; strides left out leave gaps between the rows.
  std::map<std::string, int64_t> sizes;
  int64_t max_size = 11;
  uint64_t seed = 1;
  // Of integer data, such as a scatter's indices. Floats are between -1 and 1.
  int64_t min_int = -9;
  int64_t max_int = 9;
  // Changes what was drawn for a parameter.
  std::function<void(const std::string& name, interp::Array& values)> adjust;
};

// Every buffer, written ones too, is filled, and has guard bytes around it.
interp::CallData DrawInputs(const Func& func, const Inputs& inputs = {});

// A function's results on some inputs, worked out once to judge many other forms of it.
class Trials {
 public:
  using Runner = std::function<absl::Status(interp::CallData&)>;

  explicit Trials(const Func& reference, const Inputs& inputs = {});

  // `run` must give the reference's results and leave the guard bytes alone, or fail where the
  // reference does. If the reference fails on all the inputs, so does this.
  absl::Status Judge(const Runner& run) const;
  // The same for `func` in the interpreter. It has the reference's signature.
  absl::Status JudgeInterpreted(const Func& func) const;

 private:
  struct Trial {
    std::string description;
    interp::CallData inputs;
    absl::StatusOr<interp::Reference> reference;
  };

  std::vector<Trial> trials_;
};

// In the interpreter, within the bound of `tensorc check`.
testing::Matcher<const Func&> ComputesSameAs(const Func& reference, const Inputs& inputs = {});
testing::Matcher<const Func&> ComputesSameAs(absl::string_view script, const Inputs& inputs = {});

}  // namespace tensorc

#endif  // TENSORC_TESTS_SUPPORT_TRIALS_H_
