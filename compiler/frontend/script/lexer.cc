#include "compiler/frontend/script/lexer.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "compiler/base/error.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/spelling.h"

namespace tensorc {
namespace {

// Longest first.
constexpr absl::string_view kLongSymbols[] = {"**=", "//=", "<<=", ">>=", "...", "->", "**", "//",
                                              "<<",  ">>",  "<=",  ">=",  "==",  "!=", "+=", "-=",
                                              "*=",  "/=",  "%=",  "&=",  "|=",  "^=", ":="};
constexpr absl::string_view kShortSymbols = "+-*/%&|^~<>=.,:;@()[]{}";
constexpr absl::string_view kOpening = "([{";
constexpr absl::string_view kClosing = ")]}";
constexpr int kTabWidth = 8;

bool IsDecimal(unsigned char c) { return absl::ascii_isdigit(c); }
bool IsOctal(unsigned char c) { return c >= '0' && c <= '7'; }
bool IsBit(unsigned char c) { return c == '0' || c == '1'; }

class Lexer {
 public:
  explicit Lexer(const SourceFile& source) : source_(source), rest_(source.text) {}

  absl::StatusOr<std::vector<Token>> Run() {
    TC_RETURN_IF_ERROR(CheckEncoding());
    while (!rest_.empty()) TC_RETURN_IF_ERROR(ReadLine());
    for (size_t i = 1; i < indents_.size(); ++i) Emit(TokenKind::kDedent, 0);
    Emit(TokenKind::kEnd, 0);
    return std::move(tokens_);
  }

 private:
  // Python compares indentation both with tabs of eight columns and with tabs of one.
  struct Indent {
    int64_t columns = 0;
    int64_t characters = 0;
  };

  template <typename... Parts>
  absl::Status Fail(SourcePos pos, const Parts&... parts) const {
    return Error(kProgramError, Diagnostic(&source_, pos, absl::StrCat(parts...)));
  }

  char Peek(size_t offset = 0) const { return offset < rest_.size() ? rest_[offset] : '\0'; }

  void Skip(size_t bytes) {
    for (const char byte : rest_.substr(0, bytes)) {
      if (byte == '\n') {
        pos_ = {pos_.line + 1, 1, 1};
      } else if ((byte & 0xC0) != 0x80) {
        ++pos_.column;
      }
    }
    rest_.remove_prefix(std::min(bytes, rest_.size()));
  }

  void Emit(TokenKind kind, size_t bytes) {
    Token token{kind, pos_, rest_.substr(0, bytes)};
    Skip(bytes);
    if (pos_.line == token.pos.line) token.pos.length = pos_.column - token.pos.column;
    tokens_.push_back(token);
  }

  absl::Status CheckEncoding() {
    for (size_t offset = 0; offset < rest_.size();) {
      const CodePoint next = FirstCodePoint(rest_.substr(offset));
      offset += next.bytes;
      if (next.value != 0) continue;
      Skip(offset - next.bytes);
      // The line itself is left out, because it is not text.
      return Error(kProgramError, Location(&source_, pos_), ": error: ",
                   next.bytes == 0 ? "the text is not valid UTF-8" : "the text holds a NUL byte");
    }
    return absl::OkStatus();
  }

  absl::Status ReadLine() {
    Indent indent;
    for (; Peek() == ' ' || Peek() == '\t' || Peek() == '\f'; Skip(1)) {
      indent.columns += Peek() == '\t' ? kTabWidth - indent.columns % kTabWidth : 1;
      ++indent.characters;
      if (Peek() == '\f') indent = {};
    }
    if (Peek() == '#') Skip(rest_.find('\n'));
    if (rest_.empty() || Peek() == '\n') {
      Skip(1);
      return absl::OkStatus();
    }
    TC_RETURN_IF_ERROR(ChangeIndent(indent));
    while (!rest_.empty() && (Peek() != '\n' || !brackets_.empty())) {
      TC_RETURN_IF_ERROR(ReadToken());
    }
    if (!brackets_.empty()) {
      return Fail(brackets_.back().pos, "'", brackets_.back().text, "' is never closed");
    }
    Emit(TokenKind::kNewline, 1);
    return absl::OkStatus();
  }

  absl::Status ChangeIndent(Indent indent) {
    if (indents_.empty()) indents_.push_back(indent);
    bool consistent = indent.characters > indents_.back().characters;
    if (indent.columns > indents_.back().columns) {
      indents_.push_back(indent);
      Emit(TokenKind::kIndent, 0);
    } else {
      for (; indents_.size() > 1 && indent.columns < indents_.back().columns; indents_.pop_back()) {
        Emit(TokenKind::kDedent, 0);
      }
      if (indent.columns != indents_.back().columns) {
        return Fail(pos_, "the indentation matches no outer level");
      }
      consistent = indent.characters == indents_.back().characters;
    }
    if (!consistent) return Fail(pos_, "the indentation mixes tabs and spaces inconsistently");
    return absl::OkStatus();
  }

  absl::Status ReadToken() {
    const char c = Peek();
    if (c == ' ' || c == '\t' || c == '\f' || c == '\n') {
      Skip(1);
    } else if (c == '#') {
      Skip(rest_.find('\n'));
    } else if (c == '\\') {
      if (Peek(1) != '\n') return Fail(pos_, "a backslash must be the last character of its line");
      Skip(2);
    } else if (c == '"' || c == '\'') {
      return ReadString(0);
    } else if (IsDecimal(c) || (c == '.' && IsDecimal(Peek(1)))) {
      return ReadNumber();
    } else if (IsNameCharacter(FirstCodePoint(rest_).value)) {
      return ReadName();
    } else {
      return ReadSymbol();
    }
    return absl::OkStatus();
  }

  size_t EndOfName(size_t offset) const {
    while (true) {
      const CodePoint next = FirstCodePoint(rest_.substr(offset));
      if (!IsNameCharacter(next.value)) return offset;
      offset += next.bytes;
    }
  }

  absl::Status ReadName() {
    const size_t size = EndOfName(0);
    const absl::string_view name = rest_.substr(0, size);
    if ((Peek(size) == '"' || Peek(size) == '\'') && !IsKeyword(name)) {
      if (absl::EqualsIgnoreCase(name, "r") || name == "u" || name == "f") return ReadString(size);
      return Fail(pos_, "a string with the prefix '", name, "' is not supported");
    }
    Emit(IsKeyword(name) ? TokenKind::kSymbol : TokenKind::kName, size);
    return absl::OkStatus();
  }

  absl::Status ReadString(size_t start) {
    const char quote = Peek(start);
    const bool is_triple = Peek(start + 1) == quote && Peek(start + 2) == quote;
    const std::string closing(is_triple ? 3 : 1, quote);
    size_t end = start + closing.size();
    for (; end < rest_.size() && (is_triple || rest_[end] != '\n'); ++end) {
      if (absl::StartsWith(rest_.substr(end), closing)) {
        Emit(TokenKind::kString, end + closing.size());
        return absl::OkStatus();
      }
      if (rest_[end] == '\\') ++end;
    }
    return Fail(pos_, "the string is never closed");
  }

  size_t EndOfDigits(size_t offset, bool (*is_digit)(unsigned char)) const {
    while (is_digit(Peek(offset)) || (Peek(offset) == '_' && is_digit(Peek(offset + 1)))) ++offset;
    return offset;
  }

  absl::Status ReadNumber() {
    const char base = Peek() == '0' ? absl::ascii_tolower(Peek(1)) : '\0';
    TokenKind kind = TokenKind::kInt;
    size_t end = 0;
    bool valid = true;
    if (base == 'x' || base == 'o' || base == 'b') {
      end = EndOfDigits(2, base == 'x' ? absl::ascii_isxdigit : (base == 'o' ? IsOctal : IsBit));
      valid = end > 2;
    } else {
      const size_t whole = end = EndOfDigits(0, IsDecimal);
      if (Peek(end) == '.')
        end = IsDecimal(Peek(end + 1)) ? EndOfDigits(end + 1, IsDecimal) : end + 1;
      const size_t exponent = end + (Peek(end + 1) == '-' || Peek(end + 1) == '+' ? 2 : 1);
      if (absl::ascii_tolower(Peek(end)) == 'e' && IsDecimal(Peek(exponent))) {
        end = EndOfDigits(exponent, IsDecimal);
      }
      if (end > whole) kind = TokenKind::kFloat;
      // Python has no leading zeros, which C would read as octal.
      valid = end > whole || Peek() != '0' || rest_.find_first_not_of("0_") >= end;
    }
    const size_t word = EndOfName(end);
    if (!valid || (word > end && !IsKeyword(rest_.substr(end, word - end)))) {
      return Fail(pos_, "this is not a valid number");
    }
    Emit(kind, end);
    return absl::OkStatus();
  }

  absl::Status ReadSymbol() {
    const char c = Peek();
    if (!absl::StrContains(kShortSymbols, c) && !absl::StartsWith(rest_, "!=")) {
      const auto code = static_cast<uint32_t>(FirstCodePoint(rest_).value);
      return Fail(pos_, "unexpected character U+",
                  absl::AsciiStrToUpper(absl::StrCat(absl::Hex(code, absl::kZeroPad4))));
    }
    const auto* found = std::find_if(std::begin(kLongSymbols), std::end(kLongSymbols),
                                     [&](absl::string_view symbol) {
                                       return symbol[0] == c && absl::StartsWith(rest_, symbol);
                                     });
    Emit(TokenKind::kSymbol, found == std::end(kLongSymbols) ? 1 : found->size());
    const Token& token = tokens_.back();
    if (absl::StrContains(kOpening, c)) {
      if (std::ssize(brackets_) == kMaxNesting) {
        return Fail(token.pos, "brackets nest too deeply: the limit on nesting is ", kMaxNesting);
      }
      brackets_.push_back(token);
    } else if (const size_t which = kClosing.find(c); which != absl::string_view::npos) {
      if (brackets_.empty()) return Fail(token.pos, "'", token.text, "' closes nothing");
      if (brackets_.back().text[0] != kOpening[which]) {
        return Fail(token.pos, "'", token.text, "' does not match '", brackets_.back().text, "'");
      }
      brackets_.pop_back();
    }
    return absl::OkStatus();
  }

  const SourceFile& source_;
  absl::string_view rest_;
  SourcePos pos_{1, 1, 1};
  std::vector<Indent> indents_;
  std::vector<Token> brackets_;
  std::vector<Token> tokens_;
};

// Reads an escape by number, given the text after its backslash, and gives its length.
absl::StatusOr<size_t> AppendNumbered(absl::string_view escape, std::string& value) {
  const bool is_octal = IsOctal(escape[0]);
  const size_t width = is_octal || escape[0] == 'x' ? 3 : (escape[0] == 'u' ? 5 : 9);
  const char* last = escape.data() + std::min(width, escape.size());
  uint32_t code = 0;
  const char* end =
      std::from_chars(escape.data() + (is_octal ? 0 : 1), last, code, is_octal ? 8 : 16).ptr;
  const auto size = static_cast<size_t>(end - escape.data());
  std::string encoded;
  if (code >= 0xDC80 && code <= 0xDCFF) {
    encoded = static_cast<char>(code & 0xFF);
  } else {
    absl::CUnescape(absl::StrCat("\\U", absl::Hex(code, absl::kZeroPad8)), &encoded);
  }
  if ((!is_octal && size != width) || encoded.empty() || encoded.size() > 4) {
    return Error(kProgramError, "the string has an invalid escape");
  }
  value += encoded;
  return size;
}

}  // namespace

absl::StatusOr<std::vector<Token>> Tokenize(const SourceFile& source) {
  return Lexer(source).Run();
}

absl::StatusOr<std::string> Unquote(absl::string_view literal) {
  const bool is_raw = absl::ascii_tolower(literal[0]) == 'r';
  if (absl::ascii_isalpha(literal[0])) literal.remove_prefix(1);
  const size_t quotes = literal.size() >= 6 && literal[1] == literal[0] ? 3 : 1;
  absl::string_view rest = literal.substr(quotes, literal.size() - 2 * quotes);
  if (is_raw) return std::string(rest);
  constexpr absl::string_view kEscapes = "\\'\"abfnrtv";
  constexpr absl::string_view kMeanings = "\\'\"\a\b\f\n\r\t\v";
  std::string value;
  while (!rest.empty()) {
    size_t size = 2;
    if (rest[0] != '\\') {
      value += rest[0];
      size = 1;
    } else if (const size_t which = kEscapes.find(rest[1]); which != absl::string_view::npos) {
      value += kMeanings[which];
    } else if (IsOctal(rest[1]) || absl::StrContains("xuU", rest[1])) {
      TC_ASSIGN_OR_RETURN(size, AppendNumbered(rest.substr(1), value));
      ++size;
    } else if (rest[1] != '\n') {
      absl::StrAppend(&value, rest.substr(0, 2));
    }
    rest.remove_prefix(size);
  }
  return value;
}

}  // namespace tensorc
