#ifndef TENSORC_COMPILER_FRONTEND_SCRIPT_PARSER_H_
#define TENSORC_COMPILER_FRONTEND_SCRIPT_PARSER_H_

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/frontend/script/syntax.h"
#include "compiler/ir/func.h"

namespace tensorc {

struct ParseOptions {
  std::string file_name = "<script>";
  int first_line = 1;
  // Names that the script may use without defining them. Each value is a Python literal: `128`,
  // `-0.5`, `float("inf")`, `True`, `"float32"`, `(3, 224, 224)`.
  std::map<std::string, std::string> constants;
};

// Reads the language of docs/language.md. Errors are kProgramErrors that show their place.
absl::StatusOr<Program> ParseProgram(absl::string_view text, const ParseOptions& options = {});
// For a text that holds exactly one function.
absl::StatusOr<Func> ParseFunc(absl::string_view text, const ParseOptions& options = {});

// Reads an expression of `tree` as an index in which each of `vars` goes by its name.
absl::StatusOr<Expr> ParseIndex(const SyntaxTree& tree, const Syntax& expression,
                                const std::vector<Var>& vars);
// The same for a value that is stored in a buffer of `type`.
absl::StatusOr<Expr> ParseValue(const SyntaxTree& tree, const Syntax& expression,
                                const std::vector<Var>& vars, DType type);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_FRONTEND_SCRIPT_PARSER_H_
