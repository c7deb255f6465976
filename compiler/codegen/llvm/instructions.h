#ifndef TENSORC_COMPILER_CODEGEN_LLVM_INSTRUCTIONS_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_INSTRUCTIONS_H_

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "compiler/codegen/llvm/builder.h"

// One LLVM instruction each, picked by the operands' type, so that formulas read as formulas. They
// keep LLVM's undefined cases, and take no 16-bit float; arithmetic.h has the language's meaning.
namespace tensorc::llvm_ir {

// An operand of AVX-512 intrinsics.
inline constexpr int kX86CurrentRounding = 4;

// A value, or a number that takes the type of the operand beside it.
class Operand {
 public:
  Operand(Value value) : value_(value) {}
  Operand(int number) : Operand(int64_t{number}) {}
  Operand(int64_t number) : integer_(number), real_(static_cast<double>(number)) {}
  Operand(double number) : real_(number) {}

  Value Like(Value other) const;

 private:
  Value value_;
  int64_t integer_ = 0;
  double real_ = 0;
};

Value operator-(Value a);
Value operator~(Value a);
Value operator+(Value a, Operand b);
Value operator-(Value a, Operand b);
Value operator*(Value a, Operand b);
Value operator/(Value a, Operand b);
Value operator%(Value a, Operand b);
Value operator&(Value a, Operand b);
Value operator|(Value a, Operand b);
Value operator^(Value a, Operand b);
Value operator<<(Value a, Operand b);
Value operator>>(Value a, Operand b);

// As in C: with a NaN only Ne holds.
Value Eq(Value a, Operand b);
Value Ne(Value a, Operand b);
Value Lt(Value a, Operand b);
Value Le(Value a, Operand b);
Value Gt(Value a, Operand b);
Value Ge(Value a, Operand b);
Value IsNan(Value a);
Value AnyLane(Value condition);
Value Select(Value condition, Value a, Operand b);

// A NaN in `a` stays; `bound` is none.
Value AtLeast(Value a, Operand bound);
Value AtMost(Value a, Operand bound);
// a * b + c, rounded once if the processor can.
Value MulAdd(Value a, Operand b, Operand c);
// An intrinsic whose operands and result have one type.
Value Apply(absl::string_view intrinsic, const std::vector<Value>& args);

// These take the type of one lane and keep the count of lanes.
Value Bitcast(Value a, DType element);
Value Convert(Value a, DType element);
// The same bits, in as many lanes as that takes.
Value Regroup(Value a, DType element);

// A scalar counts as a vector of one lane.
// Between a pointer and an int64.
Value ToInteger(Value pointer);
Value ToPointer(Value address);

Value Splat(Value scalar, int lanes);
Value Lane(Value vector, int lane);
Value FromLanes(const std::vector<Value>& scalars);
// Picks from the lanes of `a` and then `b`, which has the same type. -1 stands for any value.
Value Shuffle(Value a, Value b, const std::vector<int>& order);
Value Shuffle(Value a, const std::vector<int>& order);
// The same on one or two vectors of several registers, as a chain of shuffles of two. LLVM
// would move single lanes where the count of registers is no power of two. Null for other vectors.
Value ShuffleByRegisters(const std::vector<Value>& vectors, const std::vector<int>& order);
// Lanes first, first + step, and so on. Those that `a` lacks are zero.
Value Slice(Value a, int first, int count, int step = 1);
Value Concat(const std::vector<Value>& parts);
// The lanes of the smallest register that holds `a`, or else of the largest.
int RunWidth(Value a);
// For an instruction of fixed width: applies `map` to each run of `width` lanes of the result,
// giving it the matching share of each of `args`.
Value MapRuns(const std::vector<Value>& args, int lanes, int width,
              absl::FunctionRef<Value(const std::vector<Value>&)> map);

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_INSTRUCTIONS_H_
