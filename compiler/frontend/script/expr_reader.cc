#include "compiler/frontend/script/expr_reader.h"

#include <algorithm>
#include <utility>

#include "compiler/ir/limits.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/typing.h"

namespace tensorc {
namespace {

Entity TupleOf(std::vector<Entity> items) {
  int nesting = 0;
  for (const Entity& item : items) nesting = std::max(nesting, item.nesting);
  return {{}, std::make_shared<const std::vector<Entity>>(std::move(items)), nesting + 1};
}

absl::StatusOr<Entity> AsEntity(absl::StatusOr<Expr> expr) {
  if (!expr.ok()) return expr.status();
  return Entity{*std::move(expr)};
}

std::string Describe(const Entity& value) {
  if (value.items) return "a tuple";
  if (!value.expr) return "None";
  if (value.Is(ExprKind::kString)) return "a string";
  if (value.Is(ExprKind::kBufferRef)) {
    return absl::StrCat("the whole buffer '", value.expr->buffer->name, "'");
  }
  return absl::StrCat("a value of type ", TypeName(value.expr.type()));
}

}  // namespace

void ExprReader::Define(const std::string& name, Named named) {
  named.mark = Mark();
  names_[name].push_back(std::move(named));
  defined_.push_back(name);
}

absl::Status ExprReader::DefineConstant(const std::string& name, const std::string& literal) {
  const absl::StatusOr<Entity> value = ReadText(literal, {});
  if (!value.ok()) {
    return Error(kProgramError, "the constant '", name, "' is invalid: ", value.status().message());
  }
  Define(name, Named{*value});
  return absl::OkStatus();
}

const Named* ExprReader::Find(const std::string& name) const {
  const auto found = names_.find(name);
  return found == names_.end() || found->second.empty() ? nullptr : &found->second.back();
}

bool ExprReader::IsDefinedSince(const std::string& name, size_t mark) const {
  const Named* named = Find(name);
  return named != nullptr && named->mark >= mark;
}

void ExprReader::Leave(size_t mark) {
  for (; defined_.size() > mark; defined_.pop_back()) names_[defined_.back()].pop_back();
}

std::string ExprReader::Builtin(const Syntax& syntax) const {
  if (syntax.kind != SyntaxKind::kAttribute) return {};
  if (namespaces_.contains(DottedName(syntax[0]))) return syntax.text;
  const Syntax& group = syntax[0];
  if (group.kind != SyntaxKind::kAttribute || !namespaces_.contains(DottedName(group[0])))
    return {};
  return absl::StrCat(group.text, ".", syntax.text);
}

std::string ExprReader::BuiltinCalled(const Syntax& syntax) const {
  return syntax.kind == SyntaxKind::kCall ? Builtin(syntax[0]) : std::string();
}

absl::StatusOr<Entity> ExprReader::ReadText(const std::string& text, SourcePos pos) {
  const absl::StatusOr<SyntaxTree> tree = ParseSyntax(text, "");
  if (!tree.ok() || tree->root->children.size() != 1 ||
      (*tree->root)[0].kind != SyntaxKind::kEvaluate) {
    return Error(kProgramError, Diagnostic(source_.get(), pos, "the text is not an expression"));
  }
  const std::optional<SourcePos> before = std::exchange(outer_pos_, pos);
  absl::StatusOr<Entity> value = Read((*tree->root)[0][0]);
  outer_pos_ = before;
  return value;
}

absl::StatusOr<Entity> ExprReader::ReadName(const Syntax& name) {
  if (declares_sizes_ && Find(name.text) == nullptr) {
    Define(name.text, MakeVar(name.text, kInt64, VarRole::kSize, PosOf(name)));
  }
  const Named* named = Find(name.text);
  if (named == nullptr) return Fail(name, "the name '", name.text, "' is not defined here");
  if (named->kind == NameKind::kHandle) {
    return Fail(name, "'", name.text, "' is a handle; give it a shape with T.match_buffer");
  }
  return named->value;
}

absl::StatusOr<Entity> ExprReader::ReadItems(const Syntax& syntax, size_t first, size_t end) {
  std::vector<Entity> items;
  for (size_t i = first; i < end; ++i) {
    const bool is_unpacked = syntax[i].kind == SyntaxKind::kUnary && syntax[i].text == "*";
    TC_ASSIGN_OR_RETURN(Entity item, Read(is_unpacked ? syntax[i][0] : syntax[i]));
    if (item.nesting == kMaxNesting) {
      return Fail(syntax, "tuples nest too deeply: the limit on nesting is ", kMaxNesting);
    }
    if (!is_unpacked) {
      items.push_back(std::move(item));
    } else if (item.items && std::ssize(*item.items) <= kMaxNesting) {
      items.insert(items.end(), item.items->begin(), item.items->end());
    } else {
      return Fail(syntax[i], "'*' needs a tuple of at most ", kMaxNesting, " items");
    }
  }
  return TupleOf(std::move(items));
}

absl::StatusOr<Entity> ExprReader::ReadAttribute(const Syntax& attribute) {
  const Syntax& owner = attribute[0];
  const Named* named = owner.kind == SyntaxKind::kName ? Find(owner.text) : nullptr;
  if (named != nullptr && named->value.Is(ExprKind::kBufferRef)) {
    const Buffer& buffer = named->value.expr->buffer;
    if (attribute.text == "dtype") return Entity{MakeString(TypeName(buffer->type))};
    if (attribute.text == "shape") {
      std::vector<Entity> extents;
      for (const Expr& extent : buffer->shape) extents.push_back({extent});
      return TupleOf(std::move(extents));
    }
  }
  if (TypeNamed(Builtin(attribute))) return Entity{MakeString(attribute.text)};
  const std::string path = DottedName(attribute);
  return Fail(attribute, "'", path.empty() ? attribute.text : path, "' is not supported here");
}

absl::StatusOr<Entity> ExprReader::ReadSubscript(const Syntax& subscript) {
  TC_ASSIGN_OR_RETURN(const Entity object, Read(subscript[0]));
  if (object.items) {
    TC_ASSIGN_OR_RETURN(const int64_t index, ReadInt(subscript[1]));
    const auto size = std::ssize(*object.items);
    if (index < -size || index >= size) {
      return Fail(subscript, "a tuple of ", size, " items has no item ", index);
    }
    return (*object.items)[index < 0 ? index + size : index];
  }
  if (!object.Is(ExprKind::kBufferRef)) {
    return Fail(subscript[0], "only a buffer can be indexed, but this is ", Describe(object));
  }
  TC_ASSIGN_OR_RETURN(std::vector<Expr> indices, ReadExprs(subscript[1]));
  return AsEntity(
      At(subscript, TypedLoad(object.expr->buffer, std::move(indices), PosOf(subscript))));
}

absl::StatusOr<Expr> ExprReader::ReadLiteral(const Syntax& literal) const {
  const SourcePos pos = PosOf(literal);
  if (literal.kind == SyntaxKind::kString) return MakeString(literal.text, pos);
  if (literal.kind == SyntaxKind::kFloat) return BareFloat(FloatValue(literal), pos);
  if (literal.kind == SyntaxKind::kInt) {
    const std::optional<uint64_t> value = IntValue(literal);
    if (!value) return Fail(literal, "the integer needs more than 64 bits");
    return BareUnsigned(*value, pos);
  }
  if (literal.text == "...") return Fail(literal, "'...' is not supported here");
  return literal.text == "None" ? Expr() : MakeInt(kBool, literal.text == "True" ? 1 : 0, pos);
}

absl::StatusOr<Expr> ExprReader::ReadOperation(const Syntax& operation) {
  std::vector<Expr> operands;
  for (const Syntax* child : operation.children) {
    TC_ASSIGN_OR_RETURN(operands.emplace_back(), ReadExpr(*child));
  }
  const absl::string_view name =
      operation.kind == SyntaxKind::kIfElse ? absl::string_view("Select") : operation.text;
  return At(operation, TypedIntrinsic(name, std::move(operands), PosOf(operation)));
}

absl::StatusOr<Expr> ExprReader::ReadComparisons(const Syntax& chain) {
  const SourcePos pos = PosOf(chain);
  TC_ASSIGN_OR_RETURN(Expr left, ReadExpr(chain[0]));
  Expr all;
  for (size_t i = 1; i < chain.children.size(); ++i) {
    if (all && left->has_effect) {
      return Fail(chain[i - 1][0], "this would be called twice; bind it to a name first");
    }
    TC_ASSIGN_OR_RETURN(const Expr right, ReadExpr(chain[i][0]));
    absl::StatusOr<Expr> link = TypedIntrinsic(chain[i].text, {left, right}, pos);
    if (all && link.ok()) link = TypedBinary(ExprKind::kAnd, all, *link, pos);
    TC_ASSIGN_OR_RETURN(all, At(chain, std::move(link)));
    left = right;
  }
  return all;
}

absl::StatusOr<Entity> ExprReader::Read(const Syntax& syntax) {
  switch (syntax.kind) {
    case SyntaxKind::kName:
      return ReadName(syntax);
    case SyntaxKind::kAttribute:
      return ReadAttribute(syntax);
    case SyntaxKind::kSubscript:
      return ReadSubscript(syntax);
    case SyntaxKind::kTuple:
    case SyntaxKind::kList:
      return ReadItems(syntax, 0, syntax.children.size());
    default:
      break;
  }
  absl::StatusOr<Expr> expr;
  if (syntax.kind <= SyntaxKind::kConstant) {
    expr = ReadLiteral(syntax);
  } else if (syntax.kind == SyntaxKind::kCall) {
    expr = ReadCall(syntax);
  } else if (syntax.kind == SyntaxKind::kCompare) {
    expr = ReadComparisons(syntax);
  } else if (syntax.kind >= SyntaxKind::kUnary && syntax.kind <= SyntaxKind::kIfElse) {
    expr = ReadOperation(syntax);
  } else {
    const char* what = syntax.kind == SyntaxKind::kSlice ? "a slice" : "a dictionary";
    return Fail(syntax, syntax.kind == SyntaxKind::kLambda ? "a lambda" : what,
                " is not supported here");
  }
  return AsEntity(std::move(expr));
}

absl::StatusOr<Expr> ExprReader::ReadExpr(const Syntax& syntax) {
  TC_ASSIGN_OR_RETURN(Entity value, Read(syntax));
  if (!value.expr || value.expr.type() == kOpaque) {
    return Fail(syntax, "expected a number, but got ", Describe(value));
  }
  return std::move(value.expr);
}

absl::StatusOr<std::string> ExprReader::ReadString(const Syntax& syntax) {
  TC_ASSIGN_OR_RETURN(const Entity value, Read(syntax));
  if (!value.Is(ExprKind::kString)) {
    return Fail(syntax, "expected a string, but got ", Describe(value));
  }
  return value.expr->text;
}

absl::StatusOr<int64_t> ExprReader::ReadInt(const Syntax& syntax) {
  TC_ASSIGN_OR_RETURN(const Expr expr, ReadExpr(syntax));
  if (!AsInt(expr)) return Fail(syntax, "expected a constant integer");
  return expr->int_value;
}

absl::StatusOr<DType> ExprReader::ReadType(const Syntax& syntax) {
  TC_ASSIGN_OR_RETURN(const std::string name, ReadString(syntax));
  if (const std::optional<DType> type = TypeNamed(name)) return *type;
  return Fail(syntax, "the type '", name, "' is not supported; the types are bool, int8 to int64, ",
              "uint8 to uint64, float16, bfloat16, float32 and float64");
}

absl::StatusOr<std::vector<Expr>> ExprReader::ExprsOf(const Syntax& syntax,
                                                      const Entity& value) const {
  std::vector<Expr> exprs;
  for (const Entity& item : value.items ? *value.items : std::vector<Entity>{value}) {
    if (!item.expr) return Fail(syntax, "expected a number, but got ", Describe(item));
    exprs.push_back(item.expr);
  }
  return exprs;
}

absl::StatusOr<std::vector<Expr>> ExprReader::ReadExprs(const Syntax& syntax) {
  TC_ASSIGN_OR_RETURN(const Entity value, Read(syntax));
  return ExprsOf(syntax, value);
}

absl::StatusOr<std::vector<Expr>> ExprReader::ReadShape(const Syntax& syntax, bool in_signature) {
  declares_sizes_ = in_signature;
  absl::StatusOr<std::vector<Expr>> shape = ReadExprs(syntax);
  declares_sizes_ = true;
  for (size_t i = 0; shape.ok() && i < shape->size(); ++i) {
    if ((*shape)[i].kind() != ExprKind::kString) continue;
    const absl::StatusOr<Entity> value = ReadText((*shape)[i]->text, syntax.pos);
    if (value.ok()) {
      (*shape)[i] = value->expr;
    } else {
      shape = value.status();
    }
  }
  declares_sizes_ = false;
  return shape;
}

absl::StatusOr<std::vector<Expr>> ExprReader::ReadPositional(const Syntax& call) {
  size_t end = call.children.size();
  while (call[end - 1].kind == SyntaxKind::kKeyword) --end;
  TC_ASSIGN_OR_RETURN(const Entity value, ReadItems(call, 1, end));
  return ExprsOf(call, value);
}

absl::StatusOr<std::vector<const Syntax*>> ExprReader::Arguments(
    const Syntax& call, size_t required, std::initializer_list<absl::string_view> names) const {
  const auto callee = [&] { return absl::StrCat("'", DottedName(call[0]), "'"); };
  std::vector<const Syntax*> args(names.size());
  for (size_t i = 1; i < call.children.size(); ++i) {
    const bool is_keyword = call[i].kind == SyntaxKind::kKeyword;
    const size_t slot =
        is_keyword ? std::find(names.begin(), names.end(), call[i].text) - names.begin() : i - 1;
    if (slot >= names.size()) {
      if (is_keyword) return Fail(call[i], callee(), " has no argument '", call[i].text, "'");
      return Fail(call[i], callee(), " takes at most ", names.size(), " arguments");
    }
    if (args[slot] != nullptr) return Fail(call[i], "'", call[i].text, "' is given twice");
    const Syntax& arg = is_keyword ? call[i][0] : call[i];
    if (arg.kind != SyntaxKind::kConstant || arg.text != "None") args[slot] = &arg;
  }
  for (size_t i = 0; i < required; ++i) {
    if (args[i] == nullptr) return Fail(call, callee(), " needs its '", names.begin()[i], "'");
  }
  return args;
}

}  // namespace tensorc
