// Number formats of 8 bits or fewer that the IR lacks. Their values are held in int8, uint8 or
// float32, and their bits in integers.

#ifndef TENSORC_COMPILER_IR_CODES_H_
#define TENSORC_COMPILER_IR_CODES_H_

#include "absl/strings/string_view.h"
#include "compiler/ir/expr.h"

namespace tensorc {

struct Code {
  // What a float has besides numbers.
  enum class Extras : uint8_t { kNone, kNan, kNanForMinusZero, kInfinities };

  absl::string_view name;
  int64_t onnx_type;
  DType wide;
  int bits;
  int mantissa_bits = 0;
  int bias = 0;
  Extras extras = Extras::kNone;
  double largest = 0;

  int64_t lowest_integer() const { return wide.is_signed() ? -(1 << (bits - 1)) : 0; }
  int64_t highest_integer() const { return lowest_integer() + (1 << bits) - 1; }
};

// Null for any other type.
const Code* FindCode(int64_t onnx_type);
const Code* Float8Named(absl::string_view name);

// The value of the low bits of an int32.
Expr ValueOf(const Code& code, const Expr& word);
// The uint8 that holds a value of a float8.
Expr BitsOf(const Code& code, const Expr& value);

// As a cast does it: integers wrap, and floats round to even.
enum class Saturation : uint8_t { kNone, kOfFinite, kOfAll };
Expr NearestIn(const Code& code, const Expr& x, Saturation saturation);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_CODES_H_
