// The size symbols of a signature: how arguments give them values, and what follows from those.
// `sizes` has one entry a symbol, which is TC_UNKNOWN_SIZE until something binds it.
#ifndef TENSORC_RUNTIME_CORE_SIZES_H_
#define TENSORC_RUNTIME_CORE_SIZES_H_

#include <cstddef>
#include <cstdint>

#include "runtime/format/module_format.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

// Whether the symbol has that value, which it takes if it had none.
inline bool BindSymbol(int64_t& symbol, int64_t value) {
  if (symbol == TC_UNKNOWN_SIZE) symbol = value;
  return symbol == value;
}

// Whether `value` can be `size`. A derived size always passes, because it is checked after all
// symbols are bound.
inline bool Bind(const SizeRecord& size, int64_t value, int64_t* sizes) {
  if (size.kind == SizeRecord::kFixed) return value == size.value || size.value == TC_UNKNOWN_SIZE;
  return size.kind == SizeRecord::kDerived || BindSymbol(sizes[size.value], value);
}

// Fails on overflow, and on a symbol that has no value.
tc_error* Evaluate(const FunctionRecord& function, const SizeRecord& size, const int64_t* sizes,
                   int64_t* out);

// In floating point. NaN for an empty program or a symbol that has no value.
double Estimate(const Array<SizeOp>& program, const int64_t* sizes);

// As tc_function_get_layout.
tc_error* GetLayout(const FunctionRecord& function, const ParamRecord& param, int64_t* sizes,
                    int64_t* shape, int64_t* strides);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_SIZES_H_
