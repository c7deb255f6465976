#include "compiler/ir/spelling.h"

#include <algorithm>
#include <charconv>
#include <iterator>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace tensorc {
namespace {

constexpr absl::string_view kKeywords[] = {
    "False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
    "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
    "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
    "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield"};

struct CodePointRange {
  char32_t first;
  char32_t last;
};

// The blocks of spaces, punctuation and symbols. Whatever else is not ASCII counts as a letter.
constexpr CodePointRange kNotLetters[] = {
    {0x80, 0xA9},     {0xAB, 0xB4},     {0xB6, 0xB6},     {0xB8, 0xB9},
    {0xBB, 0xBF},     {0xD7, 0xD7},     {0xF7, 0xF7},     {0x2000, 0x2070},
    {0x20A0, 0x20CF}, {0x2190, 0x2BFF}, {0x3000, 0x3004}, {0x3008, 0x3020},
    {0xFEFF, 0xFF0F}, {0xFF1A, 0xFF20}, {0xFFF0, 0xFFFF}, {0x1F000, 0x1FAFF}};

}  // namespace

CodePoint FirstCodePoint(absl::string_view text) {
  if (text.empty()) return {};
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const size_t bytes = lead >= 0xF0 ? 4 : (lead >= 0xE0 ? 3 : 2);
  if (lead < 0xC0 || lead > 0xF4 || text.size() < bytes) return {};
  char32_t value = lead & (0x7F >> bytes);
  for (size_t i = 1; i < bytes; ++i) {
    if ((text[i] & 0xC0) != 0x80) return {};
    value = value << 6 | (text[i] & 0x3F);
  }
  constexpr char32_t kLowest[] = {0x80, 0x800, 0x10000};
  const bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
  if (value < kLowest[bytes - 2] || value > 0x10FFFF || is_surrogate) return {};
  return {value, bytes};
}

bool IsNameCharacter(char32_t character) {
  if (character < 0x80) return absl::ascii_isalnum(character) || character == '_';
  return std::none_of(std::begin(kNotLetters), std::end(kNotLetters), [&](CodePointRange range) {
    return character >= range.first && character <= range.last;
  });
}

bool IsKeyword(absl::string_view word) {
  return std::binary_search(std::begin(kKeywords), std::end(kKeywords), word);
}

std::string AsName(absl::string_view text) {
  std::string name;
  while (!text.empty()) {
    const CodePoint next = FirstCodePoint(text);
    const bool fits = next.bytes > 0 && IsNameCharacter(next.value);
    absl::StrAppend(&name, fits ? text.substr(0, next.bytes) : "_");
    text.remove_prefix(std::max<size_t>(next.bytes, 1));
  }
  if (name.empty() || absl::ascii_isdigit(name[0])) name.insert(0, "v");
  return IsKeyword(name) ? name + "_" : name;
}

std::string Quoted(absl::string_view text) {
  std::string quoted = "\"";
  while (!text.empty()) {
    const CodePoint next = FirstCodePoint(text);
    const auto byte = static_cast<unsigned char>(text[0]);
    if (next.bytes == 0) {
      absl::StrAppend(&quoted, "\\udc", absl::Hex(byte));
    } else if (byte == '\n') {
      quoted += "\\n";
    } else if (absl::ascii_iscntrl(byte)) {
      absl::StrAppend(&quoted, "\\x", absl::Hex(byte, absl::kZeroPad2));
    } else {
      absl::StrAppend(&quoted, byte == '"' || byte == '\\' ? "\\" : "", text.substr(0, next.bytes));
    }
    text.remove_prefix(std::max<size_t>(next.bytes, 1));
  }
  return quoted + '"';
}

std::string FloatLiteral(double value, DType type) {
  char digits[32];
  char* end = digits;
  constexpr int kDigitsOfDouble = 17;
  for (int precision = 1; precision <= kDigitsOfDouble; ++precision) {
    end = std::to_chars(digits, std::end(digits), value, std::chars_format::general, precision).ptr;
    double read = 0;
    std::from_chars(digits, end, read);
    if (RoundToType(read, type) != value) continue;
    // The shortest form of what was read has these digits, but writes 100 rather than 1e+02.
    end = std::to_chars(digits, std::end(digits), read).ptr;
    break;
  }
  const std::string text(digits, end);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

absl::string_view ScopeName(Scope scope) {
  constexpr absl::string_view kNames[] = {"global", "shared", "local", "const"};
  return kNames[static_cast<size_t>(scope)];
}

}  // namespace tensorc
