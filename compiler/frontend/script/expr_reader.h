#ifndef TENSORC_COMPILER_FRONTEND_SCRIPT_EXPR_READER_H_
#define TENSORC_COMPILER_FRONTEND_SCRIPT_EXPR_READER_H_

#include <cstdint>
#include <deque>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/base/error.h"
#include "compiler/frontend/script/entity.h"
#include "compiler/frontend/script/syntax.h"
#include "compiler/ir/builder.h"

namespace tensorc {

// Without the stars of `*args` and `**options`.
inline std::string NameOfParameter(const Syntax& param) {
  return param.text.substr(param.text.rfind('*') + 1);
}

// What expressions need of the function that they stand in.
class Statements {
 public:
  virtual ~Statements() = default;
  virtual FuncBuilder& builder() = 0;
  // Writes out the body of a helper, whose names are the current ones, and gives its result.
  virtual absl::StatusOr<Entity> Expand(const Syntax& call, const Syntax& helper,
                                        const Entities& args) = 0;
  // The buffer that a call of T.alloc_buffer, T.match_buffer or their like makes.
  virtual absl::StatusOr<Entity> Declare(const Syntax& call, const std::string& name) = 0;
  // Learns that a name of kind kInBranches is read.
  virtual Entity Share(const Named& named) = 0;
  // The array of a tuple of constants.
  virtual absl::StatusOr<View> TableOf(const Entity& tuple, const Syntax& where) = 0;
};

// The names in scope, and the meaning of expressions over them. Expressions come out as written
// (see typing.h), and errors show their place.
class ExprReader {
 public:
  explicit ExprReader(std::shared_ptr<const SourceFile> source) : source_(std::move(source)) {}

  // Where reading stands. A call saves it, and puts it back.
  struct State {
    Names* names = nullptr;
    Statements* statements = nullptr;  // Null outside functions.
    // Whether the side of a branch that is known not to be taken is left unread.
    bool skips_dead_code = true;
  };
  State state{&file_};
  bool has_met_dead_code = false;
  // Fresh names inside `outer`, which last as long as this.
  Names* NewNames(const Names* outer) { return &scopes_.emplace_back(Names{outer}); }

  const std::shared_ptr<const SourceFile>& source() const { return source_; }

  void Define(const std::string& name, Named named);
  void Define(const std::string& name, const Expr& expr) { Define(name, Named{{expr}}); }
  // Defines `name` from the text of a Python literal.
  absl::Status DefineConstant(const std::string& name, const std::string& literal);
  const Named* Find(const std::string& name) const { return state.names->Find(name); }
  // Null unless the current function defines it.
  Named* FindOwn(const std::string& name);
  // Leaving a block forgets the names that were defined since its mark.
  size_t Mark() const { return state.names->in_order.size(); }
  void Leave(size_t mark);
  // Defines the names in a target, such as `a, (b, c)`, as the parts of `value`, with no statement.
  absl::Status DefineTarget(const Syntax& target, const Entity& value);
  // The values for a tuple of targets, one of which may be starred.
  absl::StatusOr<Entities> Unpack(const Syntax& targets, const Entity& value);
  // Defines the function of a kDef, and the names of a kImport.
  absl::Status DefineFunction(const Syntax& def);
  void Import(const Syntax& statement);

  // Makes `path` another name for T.
  void AddNamespace(const std::string& path) { namespaces_.insert(path); }
  // "axis.remap" for `T.axis.remap`; empty for what is not in T.
  std::string Builtin(const Syntax& syntax) const;
  // The same for the callee, if `syntax` is a call.
  std::string BuiltinCalled(const Syntax& syntax) const;

  absl::StatusOr<Entity> Read(const Syntax& syntax);
  // The same, and binds those of `earlier` that statements of a helper in it would change.
  absl::StatusOr<Entity> ReadAfter(Entities& earlier, const Syntax& syntax);
  // An operator of Python, or a function of T, on values.
  absl::StatusOr<Entity> Operate(const std::string& name, const Entities& operands,
                                 const Syntax& where);
  // `value` with whatever reads memory bound to names, so that it can be used later.
  absl::StatusOr<Entity> Kept(const Entity& value);
  // The items of a tuple, the keys of a dictionary, or a series of known length.
  absl::StatusOr<Entities> ItemsOf(const Entity& value, const Syntax& where);
  absl::StatusOr<Series> SeriesOf(const Entity& value, const Syntax& where);
  // The array and the indices of a subscript that names one element.
  absl::StatusOr<std::pair<View, Entities>> ReadPlace(const Syntax& subscript, Entities& earlier);
  // An f-string. Integers that are not known yet go to `unknown`, if there is one, and leave "{}".
  absl::StatusOr<std::string> ReadFormat(const Syntax& format,
                                         std::vector<Expr>* unknown = nullptr);
  // Counts a step of writing out helpers, comprehensions and loops over tuples against their limit.
  absl::Status Spend(const Syntax& where, int64_t steps = 1);
  void RenewBudget() { steps_ = 0; }
  absl::StatusOr<Expr> NumberOf(const Entity& value, const Syntax& where) const;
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

  // `T.atomic_add(A[i], 1)` and the like.
  absl::StatusOr<Expr> ReadAtomic(const Syntax& call, absl::string_view op, bool is_wanted);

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
  absl::StatusOr<Expr> ReadLiteral(const Syntax& literal) const;
  absl::StatusOr<Entity> ReadByKind(const Syntax& syntax);

  // Operators, in read_operation.cc.
  absl::StatusOr<Entity> ReadOperation(const Syntax& operation);
  absl::StatusOr<Entity> ReadLogic(const Syntax& operation);
  absl::StatusOr<Entity> ReadChoice(const Syntax& where, const Syntax& test, const Syntax& a,
                                    const Syntax& b);
  absl::StatusOr<Entity> ReadOnlyIf(Expr& condition, bool holds, const Syntax& syntax);
  absl::StatusOr<Entity> Choose(const Expr& condition, const Entity& a, const Entity& b,
                                const Syntax& where);
  absl::StatusOr<Expr> Compare(const Syntax& link, const Entity& a, const Entity& b,
                               const Syntax& chain);
  absl::StatusOr<Entity> ReadComparisons(const Syntax& chain);

  // Subscripts and containers, in read_items.cc.
  absl::StatusOr<Entity> ReadSubscript(const Syntax& subscript);
  absl::StatusOr<Entity> ReadPart(const View& view, const Syntax& subscript);
  absl::StatusOr<Entity> ReadSlice(const Entity& tuple, const Syntax& slice);
  absl::StatusOr<Entity> ItemAt(const Entity& tuple, const Entity& index, const Syntax& subscript);
  absl::StatusOr<Entity> ReadDictionary(const Syntax& dictionary);
  absl::Status ReadClauses(const Syntax& comprehension, size_t clause, Entities& items);

  // Helpers, in read_helper.cc.
  absl::StatusOr<Entity> MakeFunction(const Syntax& definition, bool is_prim_func);
  absl::StatusOr<Entities> ReadArgumentsOf(const Callable& helper, const Syntax& call);
  absl::StatusOr<Entity> CallHelper(const Callable& helper, const Syntax& call);
  absl::StatusOr<Entity> CallPrimFunc(const Callable& callee, const Entities& args,
                                      const Syntax& call);
  absl::StatusOr<Entity> ReadFormula(std::vector<const Syntax*> statements, size_t first);
  bool NeedsStatements(const Entity& value, std::unordered_set<const Syntax*>& seen) const;

  // Python's own functions, in read_builtin.cc.
  static bool IsPythonBuiltin(absl::string_view name);
  absl::StatusOr<Entity> MemberOfMath(const std::string& name, const Syntax& where);
  absl::StatusOr<Entity> CallBuiltin(const std::string& name, const Syntax& call);
  absl::StatusOr<Entity> CallOnNumbers(const std::string& name, const Entities& args,
                                       const Syntax& call);
  absl::StatusOr<Entity> CallOnItems(const std::string& name, const Entities& args,
                                     const Syntax& call);
  absl::StatusOr<Entity> MakeRange(const Entities& args, const Syntax& call);
  absl::StatusOr<Entity> Zip(const Entities& args, const Syntax& call);
  absl::StatusOr<std::string> TextOf(const Entity& value, absl::string_view spec,
                                     const Syntax& where) const;

  absl::StatusOr<Entity> ReadCall(const Syntax& call);
  absl::StatusOr<Expr> ReadCallOfT(const Syntax& call, const std::string& name);
  absl::StatusOr<Expr> CastAs(const Syntax& type, const Syntax& value, const Syntax& call);
  absl::StatusOr<Expr> ReadTyped(const Syntax& call, DType type);
  absl::StatusOr<Expr> ReadCast(const Syntax& call, const std::string& name);
  absl::StatusOr<Expr> ReadLet(const Syntax& call);
  absl::StatusOr<Expr> ReadExternCall(const Syntax& call);
  absl::StatusOr<Expr> ReadIntrinsic(const Syntax& call, const std::string& name);
  // The `dtype=` of a call that takes no other keyword.
  absl::StatusOr<std::optional<DType>> ReadTypeKeyword(const Syntax& call);

  std::shared_ptr<const SourceFile> source_;
  Names file_;
  std::deque<Names> scopes_;
  std::deque<SyntaxTree> texts_;  // A lambda in one of them may outlive its reading.
  // Values that the caller has given to stretches of the text, by their offsets.
  std::map<std::pair<uint32_t, uint32_t>, std::pair<std::string, std::optional<Entity>>> given_;
  std::unordered_map<const Syntax*, std::optional<Func>> prim_funcs_;  // Empty while it is read.
  std::map<std::string, std::string> math_modules_ = {
      {"math", "math"}, {"np", "numpy"}, {"numpy", "numpy"}};
  int64_t steps_ = 0;
  int calls_ = 0;
  bool has_spilled_ = false;  // Whether a branch of the formula being read has added statements.
  int recursion_ = 0;
  std::unordered_set<std::string> namespaces_ = {"T",       "tir",      "tirx",
                                                 "tvm.tir", "tvm.tirx", "tvm.script.tir"};
  std::optional<SourcePos> outer_pos_;
  bool declares_sizes_ = false;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_FRONTEND_SCRIPT_EXPR_READER_H_
