#ifndef TENSORC_COMPILER_CODEGEN_LLVM_MEMORY_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_MEMORY_H_

#include <cstdint>

#include "compiler/codegen/llvm/builder.h"

// Loads and stores of any shape. None touches memory outside the span of its active lanes, or else
// outside a buffer of known extent, and a store writes those lanes alone.
namespace tensorc::llvm_ir {

// Where the lanes of an access are.
struct Lanes {
  DType type;
  Value base;
  // Lane l is `offsets[l]` elements from the base. If that is null, it is l * `stride` from it.
  Value offsets;
  int64_t stride = 1;
  int64_t extent = 0;  // If not 0, the offsets are int32, and the base starts a buffer this long.
  int64_t last_term = 0;  // A literal within the offsets, by which neighbouring accesses differ.
  Value mask;             // Null for all lanes.
  Value is_contiguous;    // May be null. Whether the offsets are 0, 1, 2 and so on, as is likely.
};

// `base` moved by `count` elements. With `is_inside`, LLVM may assume that both are in one buffer.
Value ElementAt(Value base, DType element, Value count, bool is_inside);

// Lanes that are off give zero.
bool HasMaskedAccess(const Builder& builder, DType type);

Value LoadLanes(const Lanes& lanes);
void StoreLanes(const Lanes& lanes, Value value);

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_MEMORY_H_
