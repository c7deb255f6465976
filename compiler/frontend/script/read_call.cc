// The part of ExprReader that reads calls.

#include <limits>
#include <utility>

#include "absl/strings/numbers.h"
#include "compiler/frontend/script/expr_reader.h"
#include "compiler/ir/typing.h"

namespace tensorc {
namespace {

// An integer of any length, which only a float can hold.
std::optional<double> HugeInteger(const Syntax& syntax) {
  if (syntax.kind == SyntaxKind::kInt && !IntValue(syntax)) return FloatValue(syntax);
  if (syntax.kind != SyntaxKind::kUnary || syntax.text != "-") return std::nullopt;
  if (syntax[0].kind != SyntaxKind::kInt) return std::nullopt;
  const double magnitude = FloatValue(syntax[0]);
  return magnitude > 0x1p63 ? std::optional(-magnitude) : std::nullopt;
}

// Turns "inf" and the like into numbers.
absl::StatusOr<Expr> FromText(const Expr& value) {
  if (!value || value.kind() != ExprKind::kString) return value;
  double number = 0;
  if (absl::SimpleAtod(value->text, &number)) return BareFloat(number, value->pos);
  return Error(kProgramError, "the string is not a number");
}

}  // namespace

absl::StatusOr<Var> ExprReader::ReadDeclaration(const Syntax& syntax, const std::string& name) {
  if (syntax.kind != SyntaxKind::kCall) return Var();
  const std::string callee = Builtin(syntax[0]);
  const std::string path = DottedName(syntax[0]);
  const bool has_value = syntax.children.size() > 1 && syntax[1].kind != SyntaxKind::kKeyword;
  DType type = kInt64;
  if (TypeNamed(callee) && !has_value) {
    TC_RETURN_IF_ERROR(Arguments(syntax, 0, {"is_size_var"}).status());
    type = *TypeNamed(callee);
  } else if (callee == "var") {
    TC_ASSIGN_OR_RETURN(const auto args, Arguments(syntax, 1, {"dtype", "name"}));
    TC_ASSIGN_OR_RETURN(type, ReadType(*args[0]));
  } else if (path == "TypeVar" || path == "typing.TypeVar") {
    TC_ASSIGN_OR_RETURN(const auto args, Arguments(syntax, 1, {"name", "bound"}));
    if (args[1] != nullptr && DottedName(*args[1]) != "int") {
      TC_ASSIGN_OR_RETURN(type, ReadType(*args[1]));
    }
  } else {
    return Var();
  }
  return MakeVar(name, type, VarRole::kSize, PosOf(syntax));
}

absl::StatusOr<std::optional<DType>> ExprReader::ReadTypeKeyword(const Syntax& call) {
  std::optional<DType> type;
  for (const Syntax* arg : call.children) {
    if (arg->kind != SyntaxKind::kKeyword) continue;
    if (arg->text != "dtype") {
      return Fail(*arg, "'", DottedName(call[0]), "' has no argument '", arg->text, "'");
    }
    const Syntax& name = (*arg)[0];
    if (name.kind == SyntaxKind::kString && (name.text.empty() || name.text == "void")) {
      type = kVoid;
    } else {
      TC_ASSIGN_OR_RETURN(type, ReadType(name));
    }
  }
  return type;
}

absl::StatusOr<Expr> ExprReader::ReadTyped(const Syntax& call, DType type) {
  TC_ASSIGN_OR_RETURN(const auto args, Arguments(call, 1, {"value"}));
  if (const auto huge = HugeInteger(*args[0]); huge && type.is_float()) {
    return MakeFloat(type, *huge, PosOf(call));
  }
  TC_ASSIGN_OR_RETURN(const Entity value, Read(*args[0]));
  TC_ASSIGN_OR_RETURN(const Expr number, At(*args[0], FromText(value.expr)));
  return At(call, TypedAs(type, number, PosOf(call)));
}

absl::StatusOr<Expr> ExprReader::ReadCast(const Syntax& call, const std::string& name) {
  // The first of these has the type last, and old scripts give T.reinterpret's as a keyword.
  const bool type_is_last =
      name == "cast" || (call.children.size() == 3 && call[1].kind != SyntaxKind::kKeyword &&
                         call[2].text == "dtype" && call[2].kind == SyntaxKind::kKeyword);
  TC_ASSIGN_OR_RETURN(const auto args, type_is_last ? Arguments(call, 2, {"value", "dtype"})
                                                    : Arguments(call, 2, {"dtype", "value"}));
  TC_ASSIGN_OR_RETURN(const DType type, ReadType(*args[type_is_last ? 1 : 0]));
  TC_ASSIGN_OR_RETURN(const Expr value, ReadExpr(*args[type_is_last ? 0 : 1]));
  return At(call, (name == "reinterpret" ? TypedReinterpret : TypedCast)(type, value, PosOf(call)));
}

absl::StatusOr<Expr> ExprReader::ReadLet(const Syntax& call) {
  TC_ASSIGN_OR_RETURN(const auto args, Arguments(call, 2, {"expr", "where"}));
  const Syntax& where = *args[1];
  if (where.kind != SyntaxKind::kDict || where.children.size() != 2 ||
      where[0].kind != SyntaxKind::kName) {
    return Fail(where, "expected one name and its value, as in where={x: 1}");
  }
  TC_ASSIGN_OR_RETURN(const Expr value, ReadExpr(where[1]));
  const Named* declared = Find(where[0].text);
  const bool has_type = declared != nullptr && declared->value.Is(ExprKind::kVar);
  const Var var = MakeVar(where[0].text, has_type ? declared->value.expr.type() : value.type(),
                          VarRole::kValue, PosOf(where[0]));
  const size_t mark = Mark();
  Define(var->text, var);
  TC_ASSIGN_OR_RETURN(const Expr body, ReadExpr(*args[0]));
  Leave(mark);
  return At(call, TypedLet(var, value, body, PosOf(call)));
}

absl::StatusOr<Expr> ExprReader::ReadHostCall(const Syntax& call, DType otherwise) {
  TC_ASSIGN_OR_RETURN(const std::optional<DType> type, ReadTypeKeyword(call));
  TC_ASSIGN_OR_RETURN(std::vector<Expr> args, ReadPositional(call));
  if (args.empty() || args[0].kind() != ExprKind::kString) {
    return Fail(call, "the first argument must be the name of a host function");
  }
  std::string name = args[0]->text;
  args.erase(args.begin());
  return At(call, TypedCallPacked(type.value_or(otherwise), std::move(name), std::move(args),
                                  PosOf(call)));
}

absl::StatusOr<Expr> ExprReader::ReadExternCall(const Syntax& call) {
  TC_ASSIGN_OR_RETURN(std::optional<DType> type, ReadTypeKeyword(call));
  TC_ASSIGN_OR_RETURN(std::vector<Expr> args, ReadPositional(call));
  if (!type && !args.empty() && args[0].kind() == ExprKind::kString) {
    type = TypeNamed(args[0]->text);
    args.erase(args.begin());
  }
  if (!type || args.empty() || args[0].kind() != ExprKind::kString) {
    return Fail(call, R"(expected a type and a name, as in T.call_extern("float32", "erff", x))");
  }
  const std::string name = args[0]->text;
  args.erase(args.begin());
  return At(call, TypedLibmCall(*type, name, std::move(args), PosOf(call)));
}

absl::StatusOr<Expr> ExprReader::ReadIntrinsic(const Syntax& call, const std::string& name) {
  TC_ASSIGN_OR_RETURN(const std::optional<DType> type, ReadTypeKeyword(call));
  TC_ASSIGN_OR_RETURN(std::vector<Expr> args, ReadPositional(call));
  TC_ASSIGN_OR_RETURN(Expr result, At(call, TypedIntrinsic(name, std::move(args), PosOf(call))));
  return type ? At(call, Convert(*type, result)) : result;
}

absl::StatusOr<Expr> ExprReader::ReadPythonCall(const Syntax& call) {
  const std::string name = DottedName(call[0]);
  if (name == "min" || name == "max" || name == "abs") return ReadIntrinsic(call, name);
  if (name == "float" && call.children.size() == 2 && call[1].kind == SyntaxKind::kString) {
    return At(call, FromText(MakeString(call[1].text, PosOf(call))));
  }
  if (call[0].kind == SyntaxKind::kAttribute && call[0].text == "astype") {
    TC_ASSIGN_OR_RETURN(const auto args, Arguments(call, 1, {"dtype"}));
    TC_ASSIGN_OR_RETURN(const DType type, ReadType(*args[0]));
    TC_ASSIGN_OR_RETURN(const Expr value, ReadExpr(call[0][0]));
    return At(call, TypedCast(type, value, PosOf(call)));
  }
  if (name.empty()) return Fail(call[0], "this cannot be called");
  return Fail(call[0], "'", name, "' is not supported in an expression");
}

absl::StatusOr<Expr> ExprReader::ReadCall(const Syntax& call) {
  const std::string name = Builtin(call[0]);
  if (const std::optional<DType> type = TypeNamed(name)) return ReadTyped(call, *type);
  if (name == "Cast" || name == "cast" || name == "reinterpret") return ReadCast(call, name);
  if (IsIntrinsic(name)) return ReadIntrinsic(call, name);
  if (name == "Let") return ReadLet(call);
  if (name == "call_packed") return ReadHostCall(call, kInt32);
  if (name == "call_extern" || name == "call_pure_extern") return ReadExternCall(call);
  if (name == "min_value" || name == "max_value" || name == "infinity") {
    TC_ASSIGN_OR_RETURN(const auto args, Arguments(call, 1, {"dtype"}));
    TC_ASSIGN_OR_RETURN(const DType type, ReadType(*args[0]));
    if (name != "infinity")
      return (name == "min_value" ? LowestValue : HighestValue)(type, PosOf(call));
    return At(call, TypedAs(type, BareFloat(std::numeric_limits<double>::infinity()), PosOf(call)));
  }
  return ReadPythonCall(call);
}

}  // namespace tensorc
