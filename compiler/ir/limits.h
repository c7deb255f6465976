#ifndef TENSORC_COMPILER_IR_LIMITS_H_
#define TENSORC_COMPILER_IR_LIMITS_H_

#include <cstdint>

// The limits that docs/language.md states.
namespace tensorc {

inline constexpr int64_t kMaxSourceBytes = int64_t{16} << 20;
inline constexpr int kMaxNesting = 200;
inline constexpr int kMaxExprDepth = 5000;
inline constexpr int kMaxRank = 32;
inline constexpr int64_t kMaxStatements = 1'000'000;
// Nodes when shared ones are written out, in one expression and in a whole function.
inline constexpr int64_t kMaxExprSize = 1'000'000;
inline constexpr int64_t kMaxFuncSize = 16'000'000;

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_LIMITS_H_
