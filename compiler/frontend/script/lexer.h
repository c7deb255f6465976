#ifndef TENSORC_COMPILER_FRONTEND_SCRIPT_LEXER_H_
#define TENSORC_COMPILER_FRONTEND_SCRIPT_LEXER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/ir/source.h"

namespace tensorc {

enum class TokenKind : uint8_t {
  kName,
  kSymbol,  // A keyword, an operator or punctuation.
  kInt,
  kFloat,
  kString,
  kNewline,  // Ends a logical line.
  kIndent,
  kDedent,
  kEnd,
};

struct Token {
  TokenKind kind = TokenKind::kEnd;
  SourcePos pos;
  absl::string_view text;  // Part of the source.
};

// Splits the text as Python does, except that all of it may be indented. The last token is kEnd.
absl::StatusOr<std::vector<Token>> Tokenize(const SourceFile& source);

// The value of a kString token.
absl::StatusOr<std::string> Unquote(absl::string_view literal);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_FRONTEND_SCRIPT_LEXER_H_
