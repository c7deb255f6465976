#include "compiler/codegen/c_names.h"

#include <algorithm>
#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace tensorc {
namespace {

// Keywords, types and built-in functions, with any digits at their end left off.
constexpr absl::string_view kReservedWords =
    " alignas alignof and asm assert auto bitand bitor bool break case catch char class compl"
    " complex concept const constant consteval constexpr constinit continue decltype default "
    "defined"
    " delete do double else enum errno explicit export extern false float for friend generic global"
    " goto half if imaginary inline int kernel linux local long main mutable namespace new noexcept"
    " not nullptr offsetof operator or pipe private protected public quad register requires "
    "restrict"
    " return short signed sizeof static stderr stdin stdout struct switch template this throw true"
    " try typedef typeid typename typeof uchar uint ulong uniform union unix unsigned ushort using"
    " virtual void volatile while xor"
    " abs acos acosh acospi all any asin asinh asinpi atan atanh atanpi barrier bitselect cbrt ceil"
    " clamp clz copysign cos cosh cospi cross ctz degrees distance dot erf erfc exp expm fabs fdim"
    " floor fma fmax fmin fmod fract frexp hadd hypot ilogb isequal isfinite isgreater"
    " isgreaterequal isinf isless islessequal islessgreater isnan isnormal isnotequal isordered"
    " isunordered ldexp length lgamma log logb mad max maxmag min minmag mix modf mul nan nextafter"
    " normalize popcount pow pown powr prefetch printf radians remainder remquo rhadd rint rootn"
    " rotate round rsqrt select shuffle sign signbit sin sincos sinh sinpi smoothstep sqrt step tan"
    " tanh tanpi tgamma trunc upsample vload vstore ";

// A longer name may be a built-in of a later version, or a driver's macro, unless it has lower-case
// letters and starts with none of these.
constexpr absl::string_view kReservedStarts[] = {
    "abs_",  "add_sat",      "and_eq",  "as_",    "async_",      "atan2",        "atom",
    "cl_",   "clk_",         "co_",     "const_", "convert_",    "dynamic_cast", "enqueue_",
    "fast_", "get_",         "half_",   "image",  "kernel_",     "lgamma_",      "log1p",
    "mad_",  "mem_fence",    "memory_", "mul_hi", "native_",     "not_eq",       "or_eq",
    "read_", "reinterpret_", "static_", "sub_",   "tc_",         "thread_local", "to_",
    "vec_",  "vload",        "vstore",  "wait_",  "work_group_", "write_",       "xor_eq",
    "CL",    "FP_",          "kDL",     "DL"};

bool IsReserved(absl::string_view name) {
  const absl::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  const bool looks_like_macro = (stem.size() > 2 || stem == "I") &&
                                std::none_of(name.begin(), name.end(), absl::ascii_islower);
  return looks_like_macro || absl::EndsWith(name, "_t") ||
         absl::StrContains(kReservedWords, absl::StrCat(" ", stem, " ")) ||
         std::any_of(std::begin(kReservedStarts), std::end(kReservedStarts),
                     [&](absl::string_view start) { return absl::StartsWith(name, start); });
}

}  // namespace

std::string AsIdentifier(absl::string_view text) {
  constexpr size_t kLongest = 100;
  std::string name;
  for (const char c : text.substr(0, kLongest)) {
    if (absl::ascii_isalnum(c)) {
      name += c;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  return name.empty() || absl::ascii_isdigit(name[0]) ? "v" + name : name;
}

std::string AsCommentText(absl::string_view text) {
  std::string safe;
  for (const char c : text) {
    const char before = safe.empty() ? ' ' : safe.back();
    // Besides the comment's own marks, two question marks could start a trigraph.
    if ((before == '*' && c == '/') || (before == '/' && c == '*') || (before == '?' && c == '?')) {
      safe += ' ';
    }
    safe += absl::ascii_iscntrl(c) || c == '\\' ? ' ' : c;
  }
  return safe;
}

std::string NameSupply::Claim(absl::string_view wanted) {
  std::string base = AsIdentifier(wanted);
  if (IsReserved(base) && base.back() != '_') base += '_';
  std::string name = base;
  while (uses_.contains(name)) {
    name = absl::StrCat(base, base.back() == '_' ? "" : "_", ++uses_[base]);
  }
  uses_[name] = 0;
  return name;
}

}  // namespace tensorc
