#ifndef TENSORC_COMPILER_INTERP_REFERENCE_H_
#define TENSORC_COMPILER_INTERP_REFERENCE_H_

// Says whether a call gave what the interpreter gives.
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/interp/array.h"
#include "compiler/interp/interpreter.h"

namespace tensorc::interp {

// All that one call reads and writes.
struct CallData {
  std::vector<Array> params;   // A scalar has rank 0.
  std::vector<int64_t> sizes;  // For `func.sizes`.
  Scalar result;
};

// Runs `func` on `data` in place.
absl::Status Interpret(const Func& func, CallData& data, const HostCaller& call_host = {});

struct Verdict {
  bool agrees = true;
  std::string report;  // A line for each written buffer, the result, and any other difference.
};

class Reference {
 public:
  static absl::StatusOr<Reference> Run(const Func& func, CallData inputs,
                                       const HostCaller& call_host = {},
                                       double math_ulps = kCpuMathUlps);

  // `got` is the same inputs after another way of running the function.
  Verdict Compare(const CallData& got) const;

  const CallData& data() const { return data_; }

 private:
  Func func_;
  CallData data_;
  std::vector<std::vector<Rounding>> roundings_;  // For each parameter; empty if it is exact.
  Rounding result_rounding_;
};

}  // namespace tensorc::interp

#endif  // TENSORC_COMPILER_INTERP_REFERENCE_H_
