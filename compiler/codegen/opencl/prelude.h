#ifndef TENSORC_COMPILER_CODEGEN_OPENCL_PRELUDE_H_
#define TENSORC_COMPILER_CODEGEN_OPENCL_PRELUDE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/ir/dtype.h"

namespace tensorc::opencl {

// Operations that OpenCL C lacks, or leaves undefined where the language does not.
enum class Helper : uint8_t {
  kFloorDiv,
  kFloorMod,
  kTruncDiv,
  kTruncMod,
  kShiftLeft,
  kShiftRight,
  kMin,
  kMax,
  kMultiplyAdd,  // Fused if the device has an instruction for that. Nothing else may be.
  kWiden,        // A 16-bit float to float.
  kNarrow,       // A float to a 16-bit float.
  kRoundToOdd,   // A wider number to a float that kNarrow then rounds as it would have that number.
  kFail,
  kGroupSum,
};

// What a program's kernels need before them, collected while they are printed.
class Prelude {
 public:
  // Of one lane. A bool is a uchar, and a 16-bit float is its bits in a ushort.
  std::string NameOf(DType type);
  // The name of the function.
  std::string Use(Helper helper, DType type);

  bool needs_doubles() const { return needs_doubles_; }
  std::string Text() const;

 private:
  bool needs_doubles_ = false;
  std::vector<std::string> defined_;
  std::string definitions_;
};

}  // namespace tensorc::opencl

#endif  // TENSORC_COMPILER_CODEGEN_OPENCL_PRELUDE_H_
