#ifndef TENSORC_COMPILER_IR_MATH_FN_H_
#define TENSORC_COMPILER_IR_MATH_FN_H_

#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"

namespace tensorc {

// Pure functions of operands that all have one type. The result has that type too, except that
// kIsNan, kIsInf and kIsFinite give bool. kAbs also takes integers; kPopcount and kClz take only
// integers; the rest take only floats. kRound sends halves to the even neighbour, kRoundAway (C's
// `round`) away from zero. kFma rounds once.
enum class MathFn : uint8_t {
  kAbs,
  kAcos,
  kAcosh,
  kAsin,
  kAsinh,
  kAtan,
  kAtan2,
  kAtanh,
  kCbrt,
  kCeil,
  kClz,
  kCopysign,
  kCos,
  kCosh,
  kErf,
  kErfc,
  kExp,
  kExp10,
  kExp2,
  kExpm1,
  kFloor,
  kFma,
  kFmod,
  kHypot,
  kIsFinite,
  kIsInf,
  kIsNan,
  kLgamma,
  kLog,
  kLog10,
  kLog1p,
  kLog2,
  kLogAddExp,
  kNextafter,
  kPopcount,
  kPow,
  kRound,
  kRoundAway,
  kRsqrt,
  kSigmoid,
  kSin,
  kSinh,
  kSqrt,
  kTan,
  kTanh,
  kTgamma,
  kTrunc,
};

// The name after "T." in a script.
absl::string_view MathName(MathFn fn);
std::optional<MathFn> MathNamed(absl::string_view name);
int MathArity(MathFn fn);
bool MathGivesBool(MathFn fn);

// Whether it rounds to an integer.
bool MathRounds(MathFn fn);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_MATH_FN_H_
