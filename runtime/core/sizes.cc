#include "runtime/core/sizes.h"

#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <cstdint>
#include <limits>

#include "runtime/base/error.h"
#include "runtime/format/module_format.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {
namespace {

// As in the language, division floors, and gives 0 for a divisor of 0. False on overflow.
bool Apply(SizeOp::Code code, int64_t& a, int64_t b) {
  switch (code) {
    case SizeOp::kAdd:
      return !__builtin_add_overflow(a, b, &a);
    case SizeOp::kSub:
      return !__builtin_sub_overflow(a, b, &a);
    case SizeOp::kMul:
      return !__builtin_mul_overflow(a, b, &a);
    case SizeOp::kMin:
    case SizeOp::kMax:
      a = code == SizeOp::kMin ? std::min(a, b) : std::max(a, b);
      return true;
    default:
      break;
  }
  if (b == 0 || b == -1) return !__builtin_mul_overflow(a, code == SizeOp::kFloorDiv ? b : 0, &a);
  const bool rounds_up = a % b != 0 && (a < 0) != (b < 0);
  a = code == SizeOp::kFloorDiv ? (a / b) - (rounds_up ? 1 : 0) : (a % b) + (rounds_up ? b : 0);
  return true;
}

bool Apply(SizeOp::Code code, double& a, double b) {
  const double quotient = b == 0 ? 0 : std::floor(a / b);
  // clang-format off
  switch (code) {
    case SizeOp::kAdd: a += b; break;
    case SizeOp::kSub: a -= b; break;
    case SizeOp::kMul: a *= b; break;
    case SizeOp::kMin: a = std::min(a, b); break;
    case SizeOp::kMax: a = std::max(a, b); break;
    case SizeOp::kFloorDiv: a = quotient; break;
    default: a = b == 0 ? 0 : a - (quotient * b); break;
  }
  // clang-format on
  return true;
}

// Returns the step that failed, or null.
template <typename Number>
const SizeOp* Run(const Array<SizeOp>& program, const int64_t* sizes, Number* out) {
  Number stack[kMaxSizeStack];
  size_t depth = 0;
  for (const SizeOp& op : program) {
    if (op.code == SizeOp::kConstant) {
      stack[depth++] = static_cast<Number>(op.operand);
    } else if (op.code == SizeOp::kSymbol) {
      if (sizes[op.operand] == TC_UNKNOWN_SIZE) return &op;
      stack[depth++] = static_cast<Number>(sizes[op.operand]);
    } else {
      --depth;
      if (!Apply(op.code, stack[depth - 1], stack[depth])) return &op;
    }
  }
  if (depth > 0) *out = stack[0];
  return nullptr;
}

tc_error* Unknown(const FunctionRecord& function, int64_t symbol) {
  return Error(TC_ARGUMENT_ERROR, "the size '%s' is not known", function.symbols[symbol].begin());
}

tc_error* FillLayout(const FunctionRecord& function, const ParamRecord& param, int64_t* sizes,
                     int64_t* shape, int64_t* strides) {
  if (param.is_written == ParamRecord::kShapedByData) {
    return Error(TC_UNSUPPORTED, "its shape depends on data; tc_function_run makes it");
  }
  int64_t compact = 1;
  for (int32_t dim = param.rank - 1; dim >= 0; --dim) {
    TC_TRY(Evaluate(function, param.shape[dim], sizes, &shape[dim]));
    if (shape[dim] < 0) {
      return Error(TC_ARGUMENT_ERROR, "dimension %d, %s, is %" PRId64 ", which is negative", dim,
                   param.shape[dim].text.begin(), shape[dim]);
    }
    strides[dim] = compact;
    if (param.strides.count > 0) {
      Bind(param.strides[dim], compact, sizes);
      TC_TRY(Evaluate(function, param.strides[dim], sizes, &strides[dim]));
    }
    if (__builtin_mul_overflow(strides[dim], shape[dim], &compact)) {
      return Error(TC_ARGUMENT_ERROR, "its size overflows 64 bits");
    }
  }
  return nullptr;
}

}  // namespace

tc_error* Evaluate(const FunctionRecord& function, const SizeRecord& size, const int64_t* sizes,
                   int64_t* out) {
  if (size.kind != SizeRecord::kDerived) {
    if (size.kind == SizeRecord::kSymbol && sizes[size.value] == TC_UNKNOWN_SIZE) {
      return Unknown(function, size.value);
    }
    *out = size.kind == SizeRecord::kFixed ? size.value : sizes[size.value];
    return nullptr;
  }
  const SizeOp* failed = Run(size.program, sizes, out);
  if (failed == nullptr) return nullptr;
  if (failed->code == SizeOp::kSymbol) return Unknown(function, failed->operand);
  return Error(TC_ARGUMENT_ERROR, "the size %s overflows 64 bits", size.text.begin());
}

double Estimate(const Array<SizeOp>& program, const int64_t* sizes) {
  double value = std::numeric_limits<double>::quiet_NaN();
  Run(program, sizes, &value);
  return value;
}

tc_error* GetLayout(const FunctionRecord& function, const ParamRecord& param, int64_t* sizes,
                    int64_t* shape, int64_t* strides) {
  tc_error* error = FillLayout(function, param, sizes, shape, strides);
  if (error == nullptr) return nullptr;
  return Prepend(error, "%s: parameter '%s': ", function.name.begin(), param.name.begin());
}

}  // namespace tensorc::runtime
