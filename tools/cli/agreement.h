#ifndef TENSORC_TOOLS_CLI_AGREEMENT_H_
#define TENSORC_TOOLS_CLI_AGREEMENT_H_

#include <string>

#include "tensorc/runtime.h"

namespace tensorc::cli {

// Where two compact tensors on the CPU, of one type and shape, differ by more than two schedules of
// one function may; empty if nowhere. Integers must be equal and NaNs in the same places. Floats
// must share half their digits, counted from the element or from the tensor's root mean square.
std::string FirstDifference(const DLTensor& got, const DLTensor& wanted);

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_AGREEMENT_H_
