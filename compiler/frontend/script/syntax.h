#ifndef TENSORC_COMPILER_FRONTEND_SCRIPT_SYNTAX_H_
#define TENSORC_COMPILER_FRONTEND_SCRIPT_SYNTAX_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/ir/source.h"

// The syntax tree of the part of Python that scripts and traces are written in.
namespace tensorc {

// `text` and the children are listed after each kind. A child in [brackets] may be null.
enum class SyntaxKind : uint8_t {
  kName,       // text.
  kInt,        // text: the literal without underscores; see IntValue.
  kFloat,      // Likewise; see FloatValue.
  kString,     // text: the value.
  kFormat,     // text: that of an f-string, with its fields as written.
  kConstant,   // text: "True", "False", "None" or "...".
  kAttribute,  // text; object.
  kCall,       // callee, arguments (of which kKeyword ones come last).
  kKeyword,    // text; value.
  kSubscript,  // object, index (a kTuple for several).
  kSlice,      // [begin], [end], [step].
  kTuple,      // items.
  kList,       // items.
  kDict,       // key, value, key, value, ...
  kUnary,      // text: "-", "+", "~", "not", or "*" for an unpacked item; operand.
  kBinary,     // text: the operator, "and" and "or" included; a, b.
  kCompare,    // first, then for each link a kKeyword whose text is the operator.
  kIfElse,     // condition, a, b.
  kLambda,     // body, then the parameters.
  // element, then a kKeyword for each clause: "for" with a target and an iterable, or "if".
  kComprehension,

  kSuite,      // statements.
  kEvaluate,   // value.
  kAssign,     // target, value, [annotation], further targets.
  kAugAssign,  // text: the operator without "="; target, value.
  kFor,        // target, iterable, suite.
  kWhile,      // condition, suite.
  kIf,         // condition, suite, [suite].
  kWith,       // item, suite, [target].
  kAssert,     // condition, [message].
  kReturn,     // [value].
  kPass,
  kBreak,
  kContinue,
  kImport,  // For each name that it binds, a kKeyword: that name; a kString of the dotted path.
  // text; kList of decorators, suite, kList of parameters, kList of type parameters, [result]. A
  // parameter is a kKeyword of the [annotation] and the [default]; its text may start with "*".
  kDef,
  kClass,  // text; kList of decorators, suite.
};

struct Syntax {
  SyntaxKind kind = SyntaxKind::kPass;
  int32_t depth = 1;
  SourcePos pos;
  uint32_t begin = 0;  // Offsets in the source's text.
  uint32_t end = 0;
  std::string text;
  std::vector<const Syntax*> children;

  const Syntax& operator[](size_t i) const { return *children[i]; }
};

// Owns its nodes, which stay in place when it is moved.
struct SyntaxTree {
  std::shared_ptr<const SourceFile> source;
  const Syntax* root = nullptr;  // A kSuite.
  std::unique_ptr<std::deque<Syntax>> nodes;
};

// Errors are kProgramErrors that show their place.
absl::StatusOr<SyntaxTree> ParseSyntax(absl::string_view text, std::string file_name,
                                       int first_line = 1);

// The text that `syntax` was read from.
absl::string_view SourceText(const SyntaxTree& tree, const Syntax& syntax);
// Of a kInt; nothing if it needs more than 64 bits.
std::optional<uint64_t> IntValue(const Syntax& literal);
// Of a kFloat or a kInt.
double FloatValue(const Syntax& literal);
// "T.axis.remap" for a chain of attributes of a name; otherwise empty.
std::string DottedName(const Syntax& syntax);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_FRONTEND_SCRIPT_SYNTAX_H_
