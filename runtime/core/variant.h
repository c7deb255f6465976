#ifndef TENSORC_RUNTIME_CORE_VARIANT_H_
#define TENSORC_RUNTIME_CORE_VARIANT_H_

#include "tensorc/runtime.h"

namespace tensorc::runtime {

// Takes the best variant that `device` runs, maps its code and sets `module.reason`. The all-zero
// device stands for the first OpenCL device that suits a variant, else the CPU.
tc_error* ChooseVariant(tc_module& module, DLDevice device);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_VARIANT_H_
