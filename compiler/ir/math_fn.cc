#include "compiler/ir/math_fn.h"

#include <iterator>

namespace tensorc {
namespace {

// In the order of the enumeration.
constexpr absl::string_view kNames[] = {
    "abs",       "acos",      "acosh",    "asin",     "asinh", "atan",       "atan2", "atanh",
    "cbrt",      "ceil",      "clz",      "copysign", "cos",   "cosh",       "erf",   "erfc",
    "exp",       "exp10",     "exp2",     "expm1",    "floor", "fma",        "fmod",  "hypot",
    "isfinite",  "isinf",     "isnan",    "lgamma",   "log",   "log10",      "log1p", "log2",
    "logaddexp", "nextafter", "popcount", "pow",      "round", "round_away", "rsqrt", "sigmoid",
    "sin",       "sinh",      "sqrt",     "tan",      "tanh",  "tgamma",     "trunc"};
static_assert(std::size(kNames) == static_cast<size_t>(MathFn::kTrunc) + 1);

}  // namespace

absl::string_view MathName(MathFn fn) { return kNames[static_cast<size_t>(fn)]; }

std::optional<MathFn> MathNamed(absl::string_view name) {
  for (size_t i = 0; i < std::size(kNames); ++i) {
    if (kNames[i] == name) return static_cast<MathFn>(i);
  }
  return std::nullopt;
}

int MathArity(MathFn fn) {
  switch (fn) {
    case MathFn::kFma:
      return 3;
    case MathFn::kAtan2:
    case MathFn::kCopysign:
    case MathFn::kFmod:
    case MathFn::kHypot:
    case MathFn::kLogAddExp:
    case MathFn::kNextafter:
    case MathFn::kPow:
      return 2;
    default:
      return 1;
  }
}

bool MathGivesBool(MathFn fn) {
  return fn == MathFn::kIsNan || fn == MathFn::kIsInf || fn == MathFn::kIsFinite;
}

bool MathRounds(MathFn fn) {
  return fn == MathFn::kFloor || fn == MathFn::kCeil || fn == MathFn::kTrunc ||
         fn == MathFn::kRound || fn == MathFn::kRoundAway;
}

}  // namespace tensorc
