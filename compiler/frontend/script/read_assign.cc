// The part of FuncReader that gives values to names and to elements.

#include "absl/strings/match.h"
#include "compiler/frontend/script/func_reader.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/promotion.h"
#include "compiler/ir/traverse.h"
#include "compiler/ir/typing.h"
#include "compiler/ir/untyped.h"

namespace tensorc {
namespace {

// The rest of a reading that has learned something only serves to find what else there is.
Expr StandInFor(const Expr& like) {
  return LoadLike(like, MakeLoad(Buffer({.name = "stand_in", .type = like.type()}), {}));
}

}  // namespace

Entity FuncReader::NoteVariable(const Definition& definition, const Expr& like) {
  inference_.variables.insert(definition);
  inference_.grown = definition;
  inference_.has_new_variable = true;
  return {StandInFor(like)};
}

Entity FuncReader::Share(const Named& named) {
  return NoteVariable(named.definition, named.value.expr);
}

absl::Status FuncReader::MakeVariable(const Syntax& name, Named& named, const Expr& value,
                                      std::optional<DType> type) {
  // As in `total = T.float32(0)`.
  const bool shows_type = !IsUntyped(value) &&
                          (IsLiteral(value) || value.kind() == ExprKind::kCast) &&
                          std::get<const Syntax*>(named.definition) == &name;
  Expr held;
  if (!type && !shows_type) held = inference_.held.emplace(named.definition, value).first->second;
  const Buffer local =
      builder_.DeclareLocal(named.depth, name.text, type.value_or((held ? held : value).type()));
  TC_RETURN_IF_ERROR(builder_.AddStore(local, {}, value));
  const Expr load = MakeLoad(local, {}, name.pos);
  named.value = {held ? LoadLike(held, load) : load};
  named.kind = type ? NameKind::kLocal : NameKind::kInferredLocal;
  // What it starts from may have grown since the last reading.
  return held ? MakeRoom(name, named, value) : absl::OkStatus();
}

bool FuncReader::NeedsNoName(const Expr& value) const {
  if (IsBare(value) || targets_.helper == nullptr) return IsBare(value);
  // A float that is only declared gets its value from a T.Let around the result.
  const auto is_open = [](const Expr& part) {
    return part.type().is_float() && part->role == VarRole::kSize;
  };
  return IsLiteral(value) || value.kind() == ExprKind::kVar ||
         (value->size <= kMaxExprDepth && AnyExpr(value, is_open));
}

absl::Status FuncReader::Bind(const Syntax& name, const Entity& value, std::optional<DType> type) {
  const std::string text = NameOfParameter(name);
  if (!value.is_number() && type) return exprs_.Fail(name, "'", text, "' needs a number");
  Named named{value, NameKind::kBound, {&name, expansion_, text}, builder_.depth()};
  if (!value.is_number()) {
    TC_ASSIGN_OR_RETURN(named.value, exprs_.Kept(value));
  } else if (inference_.variables.contains(named.definition)) {
    TC_RETURN_IF_ERROR(MakeVariable(name, named, value.expr, type));
  } else if (type || !NeedsNoName(value.expr)) {
    TC_ASSIGN_OR_RETURN(const Expr typed,
                        type ? exprs_.At(name, DeclaredAs(*type, value.expr)) : value.expr);
    TC_ASSIGN_OR_RETURN(named.value.expr, builder_.AddBind(text, typed));
  }
  exprs_.Define(text, std::move(named));
  return absl::OkStatus();
}

absl::Status FuncReader::MakeRoom(const Syntax& name, Named& local, const Expr& value) {
  const DType type = local.value.expr.type();
  const auto found = inference_.held.find(local.definition);
  if (found == inference_.held.end()) {
    if (type.is_float() || !value.type().is_float()) return absl::OkStatus();
    return exprs_.Fail(name, "'", name.text, "' began as ", TypeName(type), " but is given ",
                       "a float; declare its type, as in '", name.text, ": T.float32 = 0'");
  }
  Expr& held = found->second;
  const absl::StatusOr<Expr> wider = Holding(held, value, /*may_grow_on=*/inference_.readings > 0);
  if (!wider.ok()) {
    return exprs_.Fail(name, "'", name.text, "' is given ", wider.status().message(),
                       "; declare its type, as in '", name.text, ": T.float64 = 0'");
  }
  if (*wider == held) return absl::OkStatus();
  held = *wider;
  inference_.grown = local.definition;
  local.value = {StandInFor(held)};
  return absl::OkStatus();
}

absl::Status FuncReader::AssignName(const Syntax& name, const Entity& value,
                                    std::optional<DType> type) {
  Named* named = exprs_.FindOwn(name.text);
  if (named == nullptr || named->kind == NameKind::kInBranches) return Bind(name, value, type);
  if (named->kind == NameKind::kFixed) {
    return exprs_.Fail(name, "'", name.text, "' cannot be assigned: it is a loop variable, ",
                       "an axis, a size, a buffer or a T.let; use another name");
  }
  if (named->kind == NameKind::kBound && (!value.is_number() || !named->value.is_number())) {
    if (named->depth != builder_.depth()) {
      return exprs_.Fail(name, "'", name.text, "' holds ", Describe(named->value),
                         ", and only a number can change in a loop ",
                         "or a branch; use a name for each number, or a buffer");
    }
    TC_RETURN_IF_ERROR(Bind(name, value, type));
    // It outlasts the pass of a loop over a tuple that it may stand in.
    std::vector<Named>& all = exprs_.state.names->by_name[name.text];
    all.end()[-2] = all.back();
    return absl::OkStatus();
  }
  TC_ASSIGN_OR_RETURN(const Expr number, exprs_.NumberOf(value, name));
  if (const absl::Status status = ExpectValue(number); !status.ok())
    return exprs_.Fail(name, status.message());
  if (named->kind == NameKind::kUnset) return MakeVariable(name, *named, number, type);
  if (named->kind == NameKind::kBound || named->kind == NameKind::kStandIn) {
    const Expr like = Holding(named->value.expr, number, /*may_grow_on=*/true).value_or(number);
    named->value = NoteVariable(named->definition, like);
    named->kind = NameKind::kStandIn;
    return absl::OkStatus();
  }
  const DType known = named->value.expr.type();
  if (type && type != known)
    return exprs_.Fail(name, "'", name.text, "' already has type ", TypeName(known));
  if (named->kind == NameKind::kInferredLocal) TC_RETURN_IF_ERROR(MakeRoom(name, *named, number));
  return builder_.AddStore(named->value.expr->buffer, {}, number);
}

absl::Status FuncReader::Store(const Syntax& target, const View& view, const Entities& indices,
                               const Entity& value) {
  std::vector<Expr> at;
  for (const Entity& index : indices) at.push_back(index.expr);
  TC_ASSIGN_OR_RETURN(const Expr element, exprs_.At(target, view.At(std::move(at), target.pos)));
  if (element.kind() != ExprKind::kLoad)
    return exprs_.Fail(target, "a table cannot be assigned to; make an array with T.alloc_buffer");
  TC_ASSIGN_OR_RETURN(
      Expr number, value.expr && !value.is_handle() ? value.expr : exprs_.NumberOf(value, target));
  if (view.code != nullptr) {
    TC_ASSIGN_OR_RETURN(
        number,
        exprs_.At(target, Convert(number.type() == kFloat64 ? kFloat64 : kFloat32, number)));
    TC_ASSIGN_OR_RETURN(number, builder_.AddBind("value", number));
    TC_ASSIGN_OR_RETURN(
        number, builder_.AddBind("rounded", NearestIn(*view.code, number, Saturation::kNone)));
    number = BitsOf(*view.code, number);
  }
  return builder_.AddStore(element->buffer, element->operands, number);
}

absl::Status FuncReader::Assign(const Syntax& target, const Entity& value,
                                std::optional<DType> type, bool defines) {
  if (target.kind == SyntaxKind::kUnary && target.text == "*")
    return Assign(target[0], value, type, defines);
  if (target.kind == SyntaxKind::kName)
    return defines ? Bind(target, value, type) : AssignName(target, value, type);
  if (IsSequence(target)) {
    TC_ASSIGN_OR_RETURN(Entities items, exprs_.Unpack(target, value));
    // As in Python, all the values are computed before any is stored.
    TC_ASSIGN_OR_RETURN(const Entity kept, exprs_.Kept(TupleOf(std::move(items))));
    for (size_t i = 0; i < kept.items->size(); ++i)
      TC_RETURN_IF_ERROR(Assign(target[i], (*kept.items)[i], std::nullopt, defines));
    return absl::OkStatus();
  }
  if (target.kind != SyntaxKind::kSubscript)
    return exprs_.Fail(target, "this cannot be assigned to");
  Entities earlier = {value};
  TC_ASSIGN_OR_RETURN(const auto place, exprs_.ReadPlace(target, earlier));
  return Store(target, place.first, place.second, earlier[0]);
}

absl::Status FuncReader::ReadAssign(const Syntax& statement) {
  const Syntax& target = statement[0];
  const Syntax& source = statement[1];
  const std::string callee = CalleeOf(exprs_, source);
  if (absl::StartsWith(callee, "axis.")) return ReadAxes(target, source, callee.substr(5));
  if (callee == "match_buffer" || callee == "alloc_buffer" || callee == "decl_buffer" ||
      callee == "Buffer" || callee == "launch_thread") {
    TC_ASSIGN_OR_RETURN(const auto names, NamesIn(target, 1));
    if (callee == "launch_thread") return LaunchThread(*names[0], source);
    TC_ASSIGN_OR_RETURN(const Entity buffer, Declare(source, names[0]->text));
    return exprs_.DefineTarget(*names[0], buffer);
  }
  TC_ASSIGN_OR_RETURN(const Var declared, exprs_.ReadDeclaration(source, target.text));
  if (declared && target.kind == SyntaxKind::kName) {
    exprs_.Define(target.text, declared);
    return absl::OkStatus();
  }
  std::optional<DType> type;
  const Syntax* annotation = statement.children[2];
  const bool has_index = annotation != nullptr && annotation->kind == SyntaxKind::kSubscript;
  const bool is_let =
      annotation != nullptr && exprs_.Builtin(has_index ? (*annotation)[0] : *annotation) == "let";
  if (annotation != nullptr && (has_index || !is_let) && annotation->text != "int" &&
      annotation->text != "float") {
    TC_ASSIGN_OR_RETURN(type, exprs_.ReadType(is_let ? (*annotation)[1] : *annotation));
  }
  TC_ASSIGN_OR_RETURN(Entity value, exprs_.Read(source));
  if (callee == "meta_var") return exprs_.DefineTarget(target, value);
  if (statement.children.size() > 3) {
    TC_ASSIGN_OR_RETURN(value, exprs_.Kept(value));
  }
  TC_RETURN_IF_ERROR(Assign(target, value, type, is_let));
  if (is_let && target.kind == SyntaxKind::kName)
    exprs_.FindOwn(target.text)->kind = NameKind::kFixed;
  for (size_t i = 3; i < statement.children.size(); ++i)
    TC_RETURN_IF_ERROR(Assign(statement[i], value, std::nullopt, false));
  return absl::OkStatus();
}

absl::Status FuncReader::ReadAugAssign(const Syntax& statement) {
  const Syntax& target = statement[0];
  Entities earlier;
  View view;
  if (target.kind == SyntaxKind::kSubscript) {
    TC_ASSIGN_OR_RETURN(auto place, exprs_.ReadPlace(target, earlier));
    view = std::move(place.first);
    std::vector<Expr> at;
    for (const Entity& index : place.second) {
      TC_ASSIGN_OR_RETURN(earlier.emplace_back(),
                          index.expr->has_effect ? exprs_.Kept(index) : index);
      at.push_back(earlier.back().expr);
    }
    TC_ASSIGN_OR_RETURN(earlier.emplace_back(),
                        exprs_.At(target, ElementOf(view, std::move(at), target.pos)));
  } else {
    TC_ASSIGN_OR_RETURN(earlier.emplace_back(), exprs_.Read(target));
  }
  TC_ASSIGN_OR_RETURN(const Entity operand, exprs_.ReadAfter(earlier, statement[1]));
  TC_ASSIGN_OR_RETURN(const Entity value,
                      exprs_.Operate(statement.text, {earlier.back(), operand}, statement));
  earlier.pop_back();
  return view.element ? Store(target, view, earlier, value)
                      : Assign(target, value, std::nullopt, false);
}

}  // namespace tensorc
