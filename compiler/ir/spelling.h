#ifndef TENSORC_COMPILER_IR_SPELLING_H_
#define TENSORC_COMPILER_IR_SPELLING_H_

#include <cstddef>
#include <string>

#include "absl/strings/string_view.h"
#include "compiler/ir/stmt.h"

// How names, strings and numbers are spelled in a script: what the printer and the parser share.
namespace tensorc {

struct CodePoint {
  char32_t value = 0;
  size_t bytes = 0;  // Zero if the text is empty or does not begin with valid UTF-8.
};
CodePoint FirstCodePoint(absl::string_view text);

// Whether a name may hold it. A name does not begin with a digit.
bool IsNameCharacter(char32_t character);
bool IsKeyword(absl::string_view word);
// The nearest name that a script can use: `text` itself if it is one.
std::string AsName(absl::string_view text);

// A Python string literal. Bytes that are not UTF-8 are escaped as lone surrogates.
std::string Quoted(absl::string_view text);
// The shortest Python literal that gives the finite `value` back when rounded to `type`.
std::string FloatLiteral(double value, DType type);

absl::string_view ScopeName(Scope scope);

// The function attribute that holds a name which `def` cannot.
inline constexpr char kNameAttribute[] = "tensorc.name";

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_SPELLING_H_
