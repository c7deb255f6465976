#include "compiler/frontend/script/entity.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "compiler/base/error.h"
#include "compiler/ir/scalar.h"
#include "compiler/ir/typing.h"

namespace tensorc {
namespace {

// A literal, or null.
Expr Folded(const Expr& expr) {
  constexpr int kLargestFolded = 256;
  if (IsLiteral(expr)) return expr;
  if (expr->operands.empty() || expr->buffer || expr->size > kLargestFolded) return {};
  std::vector<Expr> operands;
  for (const Expr& operand : expr->operands) {
    if (!operands.emplace_back(Folded(operand))) return {};
  }
  return FoldLiterals(WithOperands(expr, std::move(operands)));
}

}  // namespace

Entity TupleOf(Entities items) {
  int nesting = 0;
  int64_t leaves = 0;
  for (const Entity& item : items) {
    nesting = std::max(nesting, item.nesting);
    leaves += std::max<int64_t>(item.leaves, 1);
  }
  return {{}, std::make_shared<const Entities>(std::move(items)), nesting + 1, leaves};
}

Entity DictionaryOf(Entities keys, Entities values) {
  const Entity names = TupleOf(std::move(keys));
  Entity dictionary = TupleOf(std::move(values));
  dictionary.keys = names.items;
  dictionary.nesting = std::max(dictionary.nesting, names.nesting);
  dictionary.leaves += names.leaves;
  return dictionary;
}

Entity FromView(View view) { return {.view = std::make_shared<const View>(std::move(view))}; }

Entity FromBuiltin(std::string name) {
  return {.callable = std::make_shared<const Callable>(Callable{.builtin = std::move(name)})};
}

absl::StatusOr<Entity> AsEntity(absl::StatusOr<Expr> expr) {
  if (!expr.ok()) return expr.status();
  return Entity{*std::move(expr)};
}

View ViewOf(const Entity& array) { return array.view ? *array.view : WholeOf(array.expr->buffer); }

absl::StatusOr<Entity> ElementOf(const View& view, std::vector<Expr> indices, SourcePos pos) {
  if (indices.size() < view.shape.size()) {
    std::vector<Cut> cuts;
    for (const Expr& index : indices) cuts.push_back({index});
    return FromView(PartOf(view, std::move(cuts)));
  }
  TC_ASSIGN_OR_RETURN(const Expr load, view.At(std::move(indices), pos));
  return Entity{view.code != nullptr ? ValueOf(*view.code, MakeCast(kInt32, load)) : load};
}

std::string Describe(const Entity& value) {
  if (value.items) return value.keys ? "a dictionary" : "a tuple";
  if (value.view) return absl::StrCat("a part of '", value.view->name, "'");
  if (value.series) return "a range";
  if (value.callable) return "a function";
  if (!value.expr) return "None";
  if (value.Is(ExprKind::kString)) return "a string";
  if (value.is_handle())
    return absl::StrCat("'", value.expr->text,
                        "', which is a handle; give it a shape with T.match_buffer");
  if (value.is_array()) return absl::StrCat("the whole buffer '", value.expr->buffer->name, "'");
  return absl::StrCat("a value of type ", TypeName(value.expr.type()));
}

std::optional<bool> Truth(const Entity& value) {
  if (value.items) return !value.items->empty();
  if (value.Is(ExprKind::kString)) return !value.expr->text.empty();
  if (value.series) return Truth({value.series->count});
  if (value.is_array()) return std::nullopt;
  if (!value.is_number()) return !value.is_none();
  const Expr literal = Folded(value.expr);
  if (!literal) return std::nullopt;
  return literal.type().is_float() ? literal->float_value != 0 : literal->int_value != 0;
}

std::optional<bool> AreEqual(const Entity& a, const Entity& b) {
  if (a.is_number() && b.is_number()) {
    const absl::StatusOr<Expr> test = TypedBinary(ExprKind::kEq, a.expr, b.expr);
    return test.ok() ? Truth({*test}) : std::nullopt;
  }
  if (a.Is(ExprKind::kString) && b.Is(ExprKind::kString)) return a.expr->text == b.expr->text;
  if (a.is_array() && b.is_array())
    return a.view == b.view && (a.view || a.expr->buffer == b.expr->buffer);
  if (a.callable && b.callable)
    return a.callable == b.callable ||
           (!a.callable->builtin.empty() && a.callable->builtin == b.callable->builtin);
  if (!a.items || !b.items) return a.is_none() && b.is_none();
  if (a.keys || b.keys) return std::nullopt;
  if (a.items->size() != b.items->size()) return false;
  for (size_t i = 0; i < a.items->size(); ++i) {
    const std::optional<bool> same = AreEqual((*a.items)[i], (*b.items)[i]);
    if (same != true) return same;
  }
  return true;
}

absl::StatusOr<Entity> MapNumbers(const Entity& value,
                                  absl::FunctionRef<absl::StatusOr<Expr>(const Expr&)> map) {
  if (value.is_number()) return AsEntity(map(value.expr));
  if (!value.items) return value;
  Entities items;
  bool is_same = true;
  for (const Entity& item : *value.items) {
    TC_ASSIGN_OR_RETURN(items.emplace_back(), MapNumbers(item, map));
    is_same &= items.back().expr == item.expr && items.back().items == item.items;
  }
  Entity mapped = value;
  if (!is_same) mapped.items = std::make_shared<const Entities>(std::move(items));
  return mapped;
}

const Named* Names::Find(const std::string& name) const {
  const auto found = by_name.find(name);
  if (found != by_name.end() && !found->second.empty()) return &found->second.back();
  return outer != nullptr ? outer->Find(name) : nullptr;
}

}  // namespace tensorc
