#ifndef TENSORC_COMPILER_FRONTEND_SCRIPT_EXPR_READER_H_
#define TENSORC_COMPILER_FRONTEND_SCRIPT_EXPR_READER_H_

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/base/error.h"
#include "compiler/frontend/script/syntax.h"
#include "compiler/ir/expr.h"

namespace tensorc {

// What a piece of syntax stands for. Without `expr` or `items` it is None. A string is an
// expression of kind kString, and a buffer one of kind kBufferRef.
struct Entity {
  Expr expr;
  std::shared_ptr<const std::vector<Entity>> items;
  int nesting = 0;  // Of tuples in tuples.

  bool Is(ExprKind kind) const { return expr && expr.kind() == kind; }
};

enum class NameKind : uint8_t {
  kFixed,
  kHandle,         // A parameter that waits for its T.match_buffer.
  kLocal,          // A mutable scalar, whose value is its load.
  kInferredLocal,  // Likewise, with a type that follows from what is assigned to it.
};

struct Named {
  Entity value;
  NameKind kind = NameKind::kFixed;
  const Syntax* definition = nullptr;  // Of an inferred local.
  size_t mark = 0;                     // Of the scope when it was defined.
};

// The names in scope, and the meaning of expressions over them. Expressions come out as written
// (see typing.h), and errors show their place.
class ExprReader {
 public:
  explicit ExprReader(std::shared_ptr<const SourceFile> source) : source_(std::move(source)) {}

  const std::shared_ptr<const SourceFile>& source() const { return source_; }

  void Define(const std::string& name, Named named);
  void Define(const std::string& name, const Expr& expr) { Define(name, Named{{expr}}); }
  // Defines `name` from the text of a Python literal.
  absl::Status DefineConstant(const std::string& name, const std::string& literal);
  const Named* Find(const std::string& name) const;
  // Changes the value of a name that is defined, for as long as it is.
  void Redefine(const std::string& name, const Expr& value) { names_[name].back().value = {value}; }
  bool IsDefinedSince(const std::string& name, size_t mark) const;
  // Leaving a scope forgets the names that were defined since its mark.
  size_t Mark() const { return defined_.size(); }
  void Leave(size_t mark);

  // Makes `path` another name for T.
  void AddNamespace(const std::string& path) { namespaces_.insert(path); }
  // "axis.remap" for `T.axis.remap`; empty for what is not in T.
  std::string Builtin(const Syntax& syntax) const;
  // The same for the callee, if `syntax` is a call.
  std::string BuiltinCalled(const Syntax& syntax) const;

  absl::StatusOr<Entity> Read(const Syntax& syntax);
  // A number.
  absl::StatusOr<Expr> ReadExpr(const Syntax& syntax);
  absl::StatusOr<std::string> ReadString(const Syntax& syntax);
  absl::StatusOr<int64_t> ReadInt(const Syntax& syntax);
  // From "float32", `T.float32` or `A.dtype`.
  absl::StatusOr<DType> ReadType(const Syntax& syntax);
  // The items of a tuple or a list, or a single one.
  absl::StatusOr<std::vector<Expr>> ReadExprs(const Syntax& syntax);
  // The same for a shape or strides, where a string holds an expression. In a signature, a name
  // that is not defined declares an int64 size.
  absl::StatusOr<std::vector<Expr>> ReadShape(const Syntax& syntax, bool in_signature);
  // The positional arguments of a call.
  absl::StatusOr<std::vector<Expr>> ReadPositional(const Syntax& call);
  // A call of T.call_packed, whose result has type `otherwise` unless it says so.
  absl::StatusOr<Expr> ReadHostCall(const Syntax& call, DType otherwise);
  // The variable that `T.int32()`, `T.var("int32")` or `TypeVar("n")` declares, or else null.
  absl::StatusOr<Var> ReadDeclaration(const Syntax& syntax, const std::string& name);

  // The argument for each of `names`, by position or by keyword; null where it is absent or None.
  absl::StatusOr<std::vector<const Syntax*>> Arguments(
      const Syntax& call, size_t required, std::initializer_list<absl::string_view> names) const;

  template <typename... Parts>
  absl::Status Fail(const Syntax& where, const Parts&... parts) const {
    return Error(kProgramError, Diagnostic(source_.get(), PosOf(where), absl::StrCat(parts...)));
  }
  // Gives an error of typing.h its place.
  template <typename T>
  absl::StatusOr<T> At(const Syntax& where, absl::StatusOr<T> result) const {
    if (result.ok()) return result;
    return Fail(where, result.status().message());
  }

 private:
  SourcePos PosOf(const Syntax& syntax) const { return outer_pos_.value_or(syntax.pos); }
  // Reads text that is not part of the source, as if it stood at `pos`.
  absl::StatusOr<Entity> ReadText(const std::string& text, SourcePos pos);
  absl::StatusOr<Entity> ReadName(const Syntax& name);
  absl::StatusOr<Entity> ReadItems(const Syntax& syntax, size_t first, size_t end);
  absl::StatusOr<std::vector<Expr>> ExprsOf(const Syntax& syntax, const Entity& value) const;
  absl::StatusOr<Entity> ReadAttribute(const Syntax& attribute);
  absl::StatusOr<Entity> ReadSubscript(const Syntax& subscript);
  absl::StatusOr<Expr> ReadLiteral(const Syntax& literal) const;
  absl::StatusOr<Expr> ReadOperation(const Syntax& operation);
  absl::StatusOr<Expr> ReadComparisons(const Syntax& chain);

  absl::StatusOr<Expr> ReadCall(const Syntax& call);
  absl::StatusOr<Expr> ReadPythonCall(const Syntax& call);
  absl::StatusOr<Expr> ReadTyped(const Syntax& call, DType type);
  absl::StatusOr<Expr> ReadCast(const Syntax& call, const std::string& name);
  absl::StatusOr<Expr> ReadLet(const Syntax& call);
  absl::StatusOr<Expr> ReadExternCall(const Syntax& call);
  absl::StatusOr<Expr> ReadIntrinsic(const Syntax& call, const std::string& name);
  // The `dtype=` of a call that takes no other keyword.
  absl::StatusOr<std::optional<DType>> ReadTypeKeyword(const Syntax& call);

  std::shared_ptr<const SourceFile> source_;
  std::unordered_map<std::string, std::vector<Named>> names_;
  std::vector<std::string> defined_;
  std::unordered_set<std::string> namespaces_ = {"T",       "tir",      "tirx",
                                                 "tvm.tir", "tvm.tirx", "tvm.script.tir"};
  std::optional<SourcePos> outer_pos_;
  bool declares_sizes_ = false;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_FRONTEND_SCRIPT_EXPR_READER_H_
