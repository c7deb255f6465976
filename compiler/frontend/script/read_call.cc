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
  } else if (callee == "Var" || callee == "SizeVar") {
    TC_ASSIGN_OR_RETURN(const auto args, Arguments(syntax, 1, {"name", "dtype"}));
    TC_ASSIGN_OR_RETURN(type, args[1] != nullptr ? ReadType(*args[1]) : kInt32);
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
  const Syntax& type = *args[type_is_last ? 1 : 0];
  const Syntax& value = *args[type_is_last ? 0 : 1];
  if (name != "reinterpret") return CastAs(type, value, call);
  TC_ASSIGN_OR_RETURN(const std::string target, ReadString(type));
  TC_ASSIGN_OR_RETURN(const DType bits, Float8Named(target) != nullptr ? kUInt8 : ReadType(type));
  TC_ASSIGN_OR_RETURN(Expr number, ReadExpr(value));
  TC_ASSIGN_OR_RETURN(number, At(call, TypedReinterpret(bits, number, PosOf(call))));
  return Float8Named(target) != nullptr ? ValueOf(*Float8Named(target), MakeCast(kInt32, number))
                                        : number;
}

absl::StatusOr<Expr> ExprReader::CastAs(const Syntax& type, const Syntax& value,
                                        const Syntax& call) {
  TC_ASSIGN_OR_RETURN(const std::string name, ReadString(type));
  const Code* code = Float8Named(name);
  TC_ASSIGN_OR_RETURN(const DType target, code != nullptr ? kFloat32 : ReadType(type));
  TC_ASSIGN_OR_RETURN(const Expr number, ReadExpr(value));
  if (code == nullptr) return At(call, TypedCast(target, number, PosOf(call)));
  TC_ASSIGN_OR_RETURN(const Expr real,
                      At(call, Convert(number.type() == kFloat64 ? kFloat64 : kFloat32, number)));
  const Var x = MakeVar("x", real.type(), VarRole::kValue);
  return At(call, TypedLet(x, real, NearestIn(*code, x, Saturation::kNone), PosOf(call)));
}

absl::StatusOr<Expr> ExprReader::ReadAtomic(const Syntax& call, absl::string_view op,
                                            bool is_wanted) {
  if (state.statements == nullptr || call.children.size() < 3) {
    return Fail(call, "an atomic update stands in a function, as in T.atomic_add(A[i], 1)");
  }
  const bool has_address = BuiltinCalled(call[1]) == "address_of" && call[1].children.size() == 2;
  Entities earlier;
  TC_ASSIGN_OR_RETURN(const auto place, ReadPlace(has_address ? call[1][1] : call[1], earlier));
  earlier = place.second;
  for (size_t i = 2; i < call.children.size(); ++i) {
    TC_ASSIGN_OR_RETURN(Entity value, ReadAfter(earlier, call[i]));
    earlier.push_back(std::move(value));
  }
  TC_ASSIGN_OR_RETURN(const std::vector<Expr> all, ExprsOf(call, TupleOf(earlier)));
  const auto middle = all.begin() + std::ssize(place.second);
  if (place.first.code != nullptr)
    return Fail(call, "a float8 has no atomic updates; keep the sums in float32");
  TC_ASSIGN_OR_RETURN(const Expr element,
                      At(call, place.first.At({all.begin(), middle}, PosOf(call))));
  return state.statements->builder().AddAtomic(op, element, {middle, all.end()}, is_wanted);
}

absl::StatusOr<Expr> ExprReader::ReadLet(const Syntax& call) {
  if (call.children.size() == 4) {
    TC_ASSIGN_OR_RETURN(const std::vector<Expr> parts, ReadPositional(call));
    if (parts.size() != 3 || parts[0].kind() != ExprKind::kVar)
      return Fail(call, "expected a T.Var, its value and a body");
    return At(call, TypedLet(parts[0], parts[1], parts[2], PosOf(call)));
  }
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

absl::StatusOr<Entity> ExprReader::ReadCall(const Syntax& call) {
  const std::string name = Builtin(call[0]);
  const bool has_three = call.children.size() == 4 && call[3].kind != SyntaxKind::kKeyword;
  if ((name == "Select" || name == "if_then_else") && has_three)
    return ReadChoice(call, call[1], call[2], call[3]);
  if (name == "meta_var" && call.children.size() == 2) return Read(call[1]);
  if (state.statements != nullptr &&
      (name == "match_buffer" || name == "decl_buffer" || name.ends_with("alloc_buffer"))) {
    return state.statements->Declare(call, "");
  }
  if (!name.empty()) return AsEntity(ReadCallOfT(call, name));
  const std::string method = call[0].kind == SyntaxKind::kAttribute ? call[0].text : "";
  if (method == "astype") {
    TC_ASSIGN_OR_RETURN(const auto args, Arguments(call, 1, {"dtype"}));
    return AsEntity(CastAs(*args[0], call[0][0], call));
  }
  if ((method == "items" || method == "keys" || method == "values") && call.children.size() == 1) {
    TC_ASSIGN_OR_RETURN(const Entity owner, Read(call[0][0]));
    if (owner.keys && method == "items") return Zip({owner, TupleOf(*owner.items)}, call);
    if (owner.keys) return TupleOf(method == "keys" ? *owner.keys : *owner.items);
  }
  const std::string path = DottedName(call[0]);
  const bool was_declaring = std::exchange(declares_sizes_, false);
  const absl::StatusOr<Entity> callee = Read(call[0]);
  declares_sizes_ = was_declaring;
  if (!callee.ok() && call[0].kind == SyntaxKind::kName) {
    return Fail(call[0], "'", path, "' is not supported in an expression; define it with 'def'");
  }
  TC_RETURN_IF_ERROR(callee.status());
  if (callee->Is(ExprKind::kString) && TypeNamed(callee->expr->text))
    return AsEntity(ReadCallOfT(call, callee->expr->text));
  if (!callee->callable) return Fail(call[0], "this cannot be called");
  const Callable& function = *callee->callable;
  return function.definition != nullptr ? CallHelper(function, call)
                                        : CallBuiltin(function.builtin, call);
}

absl::StatusOr<Expr> ExprReader::ReadCallOfT(const Syntax& call, const std::string& name) {
  if (const std::optional<DType> type = TypeNamed(name)) return ReadTyped(call, *type);
  if (Float8Named(name) != nullptr && call.children.size() == 2)
    return CastAs(call[0], call[1], call);
  if (name.starts_with("atomic_")) return ReadAtomic(call, name.substr(name.find('_') + 1), true);
  if (name == "const" || name == "IntImm" || name == "FloatImm") {
    TC_ASSIGN_OR_RETURN(auto args, name == "const" ? Arguments(call, 1, {"value", "dtype"})
                                                   : Arguments(call, 2, {"dtype", "value"}));
    if (name != "const") std::swap(args[0], args[1]);
    TC_ASSIGN_OR_RETURN(const Expr value, ReadExpr(*args[0]));
    TC_ASSIGN_OR_RETURN(const DType type, args[1] != nullptr ? ReadType(*args[1]) : value.type());
    return At(call, TypedAs(type, value, PosOf(call)));
  }
  if (name == "Cast" || name == "cast" || name == "reinterpret") return ReadCast(call, name);
  if (IsIntrinsic(name)) return ReadIntrinsic(call, name);
  if (name == "Let") return ReadLet(call);
  if (name == "Var") return ReadDeclaration(call, "x");
  if (name == "call_packed") return ReadHostCall(call, kInt32);
  if (name == "call_extern" || name == "call_pure_extern") return ReadExternCall(call);
  if (name == "min_value" || name == "max_value" || name == "infinity") {
    TC_ASSIGN_OR_RETURN(const auto args, Arguments(call, 1, {"dtype"}));
    TC_ASSIGN_OR_RETURN(const DType type, ReadType(*args[0]));
    if (name != "infinity")
      return (name == "min_value" ? LowestValue : HighestValue)(type, PosOf(call));
    return At(call, TypedAs(type, BareFloat(std::numeric_limits<double>::infinity()), PosOf(call)));
  }
  return Fail(call[0], "'", DottedName(call[0]), "' is not supported in an expression");
}

}  // namespace tensorc
