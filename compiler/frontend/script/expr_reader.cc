#include "compiler/frontend/script/expr_reader.h"

#include <algorithm>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "compiler/ir/typing.h"

namespace tensorc {
void ExprReader::Define(const std::string& name, Named named) {
  if (state.statements != nullptr) named.depth = state.statements->builder().depth();
  state.names->by_name[name].push_back(std::move(named));
  state.names->in_order.push_back(name);
}

absl::Status ExprReader::DefineConstant(const std::string& name, const std::string& literal) {
  const std::pair<absl::string_view, absl::string_view> ends = absl::StrSplit(name, ':');
  if (uint32_t begin = 0, end = 0;
      absl::SimpleAtoi(ends.first, &begin) && absl::SimpleAtoi(ends.second, &end)) {
    given_[{begin, end}].first = literal;
    return absl::OkStatus();
  }
  const absl::StatusOr<Entity> value = ReadText(literal, {});
  if (!value.ok()) {
    return Error(kProgramError, "the constant '", name, "' is invalid: ", value.status().message());
  }
  Define(name, Named{*value});
  return absl::OkStatus();
}

Named* ExprReader::FindOwn(const std::string& name) {
  const auto found = state.names->by_name.find(name);
  return found == state.names->by_name.end() || found->second.empty() ? nullptr
                                                                      : &found->second.back();
}

void ExprReader::Leave(size_t mark) {
  Names& names = *state.names;
  for (; names.in_order.size() > mark; names.in_order.pop_back())
    names.by_name[names.in_order.back()].pop_back();
}

absl::Status ExprReader::Spend(const Syntax& where, int64_t steps) {
  if ((steps_ += steps) <= kMaxStatements) return absl::OkStatus();
  return Fail(where, "too many calls of helpers and items of tuples are written out: the limit is ",
              kMaxStatements, "; use a loop over a range");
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
  absl::StatusOr<SyntaxTree> tree = ParseSyntax(text, "");
  if (!tree.ok() || tree->root->children.size() != 1 ||
      (*tree->root)[0].kind != SyntaxKind::kEvaluate) {
    return Error(kProgramError, Diagnostic(source_.get(), pos, "the text is not an expression"));
  }
  const std::optional<SourcePos> before = std::exchange(outer_pos_, pos);
  absl::StatusOr<Entity> value = Read((*texts_.emplace_back(*std::move(tree)).root)[0][0]);
  outer_pos_ = before;
  return value;
}

absl::StatusOr<Entity> ExprReader::ReadName(const Syntax& name) {
  if (Find(name.text) == nullptr && IsPythonBuiltin(name.text) && !declares_sizes_)
    return FromBuiltin(name.text);
  if (declares_sizes_ && Find(name.text) == nullptr) {
    Define(name.text, MakeVar(name.text, kInt64, VarRole::kSize, PosOf(name)));
  }
  const Named* named = Find(name.text);
  if (named == nullptr || named->kind == NameKind::kUnset) {
    return Fail(name, "the name '", name.text, "' is not defined here",
                state.names->by_name.contains(name.text)
                    ? "; give it a value before the loop or the branch that sets it"
                    : "");
  }
  if (named->kind == NameKind::kInBranches) return state.statements->Share(*named);
  return named->value;
}

absl::StatusOr<Entity> ExprReader::ReadItems(const Syntax& syntax, size_t first, size_t end) {
  Entities items;
  for (size_t i = first; i < end; ++i) {
    const bool is_unpacked = syntax[i].kind == SyntaxKind::kUnary && syntax[i].text == "*";
    TC_ASSIGN_OR_RETURN(Entity item, ReadAfter(items, is_unpacked ? syntax[i][0] : syntax[i]));
    TC_ASSIGN_OR_RETURN(const Entities more,
                        is_unpacked ? ItemsOf(item, syntax[i]) : Entities{item});
    items.insert(items.end(), more.begin(), more.end());
  }
  return TupleOf(std::move(items));
}

absl::StatusOr<Entity> ExprReader::Kept(const Entity& value) {
  return MapNumbers(value, [&](const Expr& number) -> absl::StatusOr<Expr> {
    if (!number->reads_memory || state.statements == nullptr) return number;
    return state.statements->builder().AddBind("item", number);
  });
}

absl::StatusOr<Entity> ExprReader::ReadAfter(Entities& earlier, const Syntax& syntax) {
  if (state.statements == nullptr || earlier.empty()) return Read(syntax);
  FuncBuilder& builder = state.statements->builder();
  const size_t start = builder.position();
  TC_ASSIGN_OR_RETURN(Entity value, Read(syntax));
  if (builder.position() == start) return value;
  const Stmt added = builder.TakeSince(start);
  const std::vector<Buffer> written = BuffersWritten(added);
  const auto keep = [&](const Expr& number) -> absl::StatusOr<Expr> {
    constexpr int kLargestWalked = 256;
    const auto is_written = [&](const Expr& part) {
      return std::ranges::count(written, part->buffer) > 0;
    };
    const bool changes =
        number->reads_memory &&
        (number->has_effect || number->size > kLargestWalked || AnyExpr(number, is_written));
    return changes ? builder.AddBind("item", number) : number;
  };
  for (Entity& each : earlier) {
    TC_ASSIGN_OR_RETURN(each, MapNumbers(each, keep));
  }
  builder.PutBack(added);
  return value;
}

absl::StatusOr<Entity> ExprReader::ReadAttribute(const Syntax& attribute) {
  const std::string& name = attribute.text;
  const std::string path = DottedName(attribute);
  const std::string of_t = Builtin(attribute);
  if (TypeNamed(of_t) || Float8Named(of_t) != nullptr) return Entity{MakeString(name)};
  if (IsIntrinsic(of_t)) return FromBuiltin("T." + of_t);
  const std::string module = DottedName(attribute[0]);
  if (math_modules_.contains(module) && Find(module) == nullptr)
    return MemberOfMath(name, attribute);
  if (of_t.empty() && (path.empty() || Find(path.substr(0, path.find('.'))) != nullptr)) {
    TC_ASSIGN_OR_RETURN(const Entity owner, Read(attribute[0]));
    if (owner.keys) return ItemAt(owner, {MakeString(name)}, attribute);
    if (owner.is_number() && name == "dtype")
      return Entity{MakeString(TypeName(owner.expr.type()))};
    if (owner.is_array()) {
      const View view = ViewOf(owner);
      if (name == "data") return owner;
      if (name == "ndim") return Entity{BareInt(std::ssize(view.shape))};
      if (name == "dtype")
        return Entity{
            MakeString(view.code != nullptr ? std::string(view.code->name) : TypeName(view.type))};
      Entities extents;
      for (const Expr& extent : view.shape) extents.push_back({extent});
      if (name == "shape") return TupleOf(std::move(extents));
    }
  }
  return Fail(attribute, "'", path.empty() ? name : path, "' is not supported here");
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

absl::StatusOr<Entity> ExprReader::ReadByKind(const Syntax& syntax) {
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
    case SyntaxKind::kDict:
      return ReadDictionary(syntax);
    case SyntaxKind::kCall:
      return ReadCall(syntax);
    case SyntaxKind::kCompare:
      return ReadComparisons(syntax);
    case SyntaxKind::kUnary:
    case SyntaxKind::kBinary:
      return ReadOperation(syntax);
    case SyntaxKind::kIfElse:
      return ReadChoice(syntax, syntax[0], syntax[1], syntax[2]);
    case SyntaxKind::kLambda:
      return MakeFunction(syntax, false);
    case SyntaxKind::kFormat: {
      TC_ASSIGN_OR_RETURN(std::string text, ReadFormat(syntax));
      return Entity{MakeString(std::move(text), PosOf(syntax))};
    }
    case SyntaxKind::kComprehension: {
      Entities items;
      TC_RETURN_IF_ERROR(ReadClauses(syntax, 1, items));
      return TupleOf(std::move(items));
    }
    default:
      if (syntax.kind <= SyntaxKind::kConstant) return AsEntity(ReadLiteral(syntax));
      return Fail(syntax, "a slice is not supported here");
  }
}

absl::StatusOr<Entity> ExprReader::Read(const Syntax& syntax) {
  if (const auto given = given_.find({syntax.begin, syntax.end});
      given != given_.end() && !outer_pos_) {
    auto& [text, value] = given->second;
    if (value) return *value;
    Names* const names = std::exchange(state.names, &file_);
    absl::StatusOr<Entity> result = ReadText(text, syntax.pos);
    state.names = names;
    if (result.ok()) value = *result;
    return result;
  }
  if (recursion_ > 2 * kMaxExprDepth) {
    return Fail(syntax, "the expression is too deep: the limit on depth is ", kMaxExprDepth);
  }
  ++recursion_;
  absl::StatusOr<Entity> value = ReadByKind(syntax);
  --recursion_;
  if (value.ok() && value->nesting > kMaxNesting) {
    return Fail(syntax, "tuples nest too deeply: the limit on nesting is ", kMaxNesting);
  }
  if (value.ok() && value->leaves > kMaxTupleItems) {
    return Fail(syntax, "the tuple is too long: the limit is ", kMaxTupleItems,
                " items; pass an array");
  }
  return value;
}

absl::StatusOr<Expr> ExprReader::NumberOf(const Entity& value, const Syntax& where) const {
  if (value.is_number()) return value.expr;
  return Fail(where, "expected a number, but got ", Describe(value),
              value.view
                  ? absl::StrCat("; it needs ", value.view->shape.size(), " more of its indices")
                  : "");
}

absl::StatusOr<Expr> ExprReader::ReadExpr(const Syntax& syntax) {
  TC_ASSIGN_OR_RETURN(const Entity value, Read(syntax));
  return NumberOf(value, syntax);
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
  if (const auto called = TypeNamed(BuiltinCalled(syntax)); called && syntax.children.size() == 1)
    return *called;
  TC_ASSIGN_OR_RETURN(const std::string name, ReadString(syntax));
  if (const std::optional<DType> type = TypeNamed(name)) return *type;
  return Fail(syntax, "the type '", name, "' is not supported; the types are bool, int8 to int64, ",
              "uint8 to uint64, float16, bfloat16, float32 and float64",
              Float8Named(name) != nullptr ? ". A float8 serves only in buffers and casts" : "");
}

absl::StatusOr<std::vector<Expr>> ExprReader::ExprsOf(const Syntax& syntax,
                                                      const Entity& value) const {
  std::vector<Expr> exprs;
  for (const Entity& item : value.items ? *value.items : std::vector<Entity>{value}) {
    if (!item.expr || item.is_handle()) return NumberOf(item, syntax).status();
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
