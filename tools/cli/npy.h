// NumPy's .npy files. bfloat16 is the two-byte void type, as NumPy saves it from ml_dtypes.
#ifndef TENSORC_TOOLS_CLI_NPY_H_
#define TENSORC_TOOLS_CLI_NPY_H_

#include <string>

#include "tensorc/runtime.h"
#include "tools/cli/array.h"
#include "tools/cli/files.h"

namespace tensorc::cli {

// Reads versions 1 to 3, in either byte order and in C or Fortran order, into a compact array.
Array ReadNpy(tc_context* context, const std::string& path);

// `array` may be on any device.
void WriteNpy(const Array& array, const std::string& path, OutputFiles& files);

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_NPY_H_
