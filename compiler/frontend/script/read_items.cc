// The part of ExprReader that takes arrays, tuples and dictionaries apart, and makes the latter.

#include <algorithm>

#include "compiler/frontend/script/expr_reader.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/typing.h"
#include "compiler/ir/untyped.h"

namespace tensorc {
namespace {

// More values than this that are no constants are better kept in a buffer.
constexpr size_t kLongestChoice = 64;

std::vector<const Syntax*> IndicesIn(const Syntax& subscript) {
  return subscript[1].kind == SyntaxKind::kTuple ? subscript[1].children
                                                 : std::vector{&subscript[1]};
}

bool IsSlice(const Syntax* index) { return index->kind == SyntaxKind::kSlice; }

bool IsTable(const Entity& value) {
  if (value.items) return !value.keys && std::ranges::all_of(*value.items, IsTable);
  return value.is_number() && IsLiteral(value.expr) &&
         (IsBare(value.expr) || value.expr.type().is_bool());
}

// Python's bound of a slice of `extent` items.
absl::StatusOr<Expr> BoundOf(const Expr& given, const Expr& extent) {
  if (AsInt(given).value_or(0) < 0) return TypedBinary(ExprKind::kAdd, extent, given);
  return AsInt(given) && AsInt(extent) && given->int_value > extent->int_value ? extent : given;
}

}  // namespace

absl::StatusOr<Series> ExprReader::SeriesOf(const Entity& value, const Syntax& where) {
  if (value.series) return *value.series;
  if (!value.is_array() || ViewOf(value).shape.empty()) {
    return Fail(where, "a loop over ", Describe(value),
                " is not supported; use range, T.grid, a tuple or a buffer");
  }
  const View view = ViewOf(value);
  return Series{view.shape[0], [view, pos = PosOf(where)](const Expr& place) {
                  return ElementOf(view, {place}, pos);
                }};
}

absl::StatusOr<Entities> ExprReader::ItemsOf(const Entity& value, const Syntax& where) {
  if (value.items) {
    TC_RETURN_IF_ERROR(Spend(where, std::ssize(*value.items)));
    return value.keys ? *value.keys : *value.items;
  }
  if (!value.series && !value.is_array())
    return Fail(where, "expected a tuple, but got ", Describe(value));
  TC_ASSIGN_OR_RETURN(const Series series, SeriesOf(value, where));
  if (!AsInt(series.count)) {
    return Fail(where, "the count of items must be known while parsing; write a 'for' statement");
  }
  Entities items;
  for (int64_t i = 0; i < series.count->int_value; ++i) {
    TC_RETURN_IF_ERROR(Spend(where));
    TC_ASSIGN_OR_RETURN(items.emplace_back(), At(where, series.item(BareInt(i))));
  }
  return items;
}

absl::StatusOr<Entities> ExprReader::Unpack(const Syntax& targets, const Entity& value) {
  const auto count = std::ssize(targets.children);
  const auto star = std::ranges::find(targets.children, SyntaxKind::kUnary, &Syntax::kind) -
                    targets.children.begin();
  absl::StatusOr<Entities> items = ItemsOf(value, targets);
  if (!items.ok() ||
      (star == count ? std::ssize(*items) != count : std::ssize(*items) < count - 1)) {
    return Fail(targets, "expected ", count, " values to unpack");
  }
  if (star == count) return items;
  const auto end = items->end() - (count - star - 1);
  const Entity rest = TupleOf({items->begin() + star, end});
  items->insert(items->erase(items->begin() + star, end), rest);
  return items;
}

absl::Status ExprReader::DefineTarget(const Syntax& target, const Entity& value) {
  if (target.kind == SyntaxKind::kUnary && target.text == "*")
    return DefineTarget(target[0], value);
  if (target.kind == SyntaxKind::kName) {
    Define(target.text, Named{value});
    return absl::OkStatus();
  }
  if (target.kind != SyntaxKind::kTuple && target.kind != SyntaxKind::kList)
    return Fail(target, "expected a name");
  TC_ASSIGN_OR_RETURN(const Entities items, Unpack(target, value));
  for (size_t i = 0; i < items.size(); ++i) TC_RETURN_IF_ERROR(DefineTarget(target[i], items[i]));
  return absl::OkStatus();
}

absl::StatusOr<Entity> ExprReader::ReadDictionary(const Syntax& dictionary) {
  TC_ASSIGN_OR_RETURN(const Entity all, ReadItems(dictionary, 0, dictionary.children.size()));
  Entities parts[2];
  for (size_t i = 0; i < all.items->size(); ++i) parts[i % 2].push_back((*all.items)[i]);
  return DictionaryOf(parts[0], parts[1]);
}

absl::Status ExprReader::ReadClauses(const Syntax& comprehension, size_t clause, Entities& items) {
  if (clause == comprehension.children.size()) {
    TC_ASSIGN_OR_RETURN(Entity item, ReadAfter(items, comprehension[0]));
    items.push_back(std::move(item));
    return absl::OkStatus();
  }
  const Syntax& operand = *comprehension[clause].children.back();
  TC_ASSIGN_OR_RETURN(const Entity value, ReadAfter(items, operand));
  if (comprehension[clause].text == "if") {
    const std::optional<bool> truth = Truth(value);
    if (!truth)
      return Fail(
          operand,
          "this filter must be known while parsing; write 'x if c else 0', or a 'for' statement");
    return *truth ? ReadClauses(comprehension, clause + 1, items) : absl::OkStatus();
  }
  TC_ASSIGN_OR_RETURN(const Entities each, ItemsOf(value, operand));
  const State outer = state;
  state.names = NewNames(outer.names);
  state.skips_dead_code = true;
  absl::Status status;
  for (size_t i = 0; i < each.size() && status.ok(); ++i) {
    status = DefineTarget(comprehension[clause][0], each[i]);
    if (status.ok()) status = ReadClauses(comprehension, clause + 1, items);
  }
  state = outer;
  return status;
}

absl::StatusOr<Entity> ExprReader::ReadSlice(const Entity& tuple, const Syntax& slice) {
  const auto size = std::ssize(*tuple.items);
  TC_ASSIGN_OR_RETURN(int64_t step, slice.children[2] != nullptr ? ReadInt(slice[2]) : 1);
  if (step == 0) return Fail(slice, "the step must not be zero");
  step = std::clamp<int64_t>(step, -size - 1, size + 1);
  const int64_t lowest = step > 0 ? 0 : -1;
  int64_t ends[2] = {step > 0 ? 0 : size - 1, step > 0 ? size : -1};
  for (size_t i = 0; i < 2; ++i) {
    if (slice.children[i] == nullptr) continue;
    TC_ASSIGN_OR_RETURN(const int64_t end, ReadInt(slice[i]));
    ends[i] = std::clamp(end < 0 ? end + size : end, lowest, size + lowest);
  }
  TC_RETURN_IF_ERROR(Spend(slice, size));
  Entities items;
  for (int64_t i = ends[0]; step > 0 ? i < ends[1] : i > ends[1]; i += step)
    items.push_back((*tuple.items)[i]);
  return TupleOf(std::move(items));
}

absl::StatusOr<Entity> ExprReader::ItemAt(const Entity& tuple, const Entity& index,
                                          const Syntax& subscript) {
  const Entities& items = *tuple.items;
  if (tuple.keys) {
    for (size_t i = items.size(); i-- > 0;) {
      if (AreEqual((*tuple.keys)[i], index) == true) return items[i];
    }
    return Fail(subscript,
                "there is no such key, or it is not known while parsing; use a tuple for a table");
  }
  TC_ASSIGN_OR_RETURN(const Expr place, NumberOf(index, subscript[1]));
  if (const std::optional<int64_t> at = AsInt(place)) {
    const auto size = std::ssize(items);
    if (*at < -size || *at >= size)
      return Fail(subscript, "a tuple of ", size, " items has no item ", *at);
    return items[*at < 0 ? *at + size : *at];
  }
  if (state.statements == nullptr || items.empty())
    return Fail(subscript[1], "expected a constant integer");
  if (IsTable(tuple)) {
    TC_ASSIGN_OR_RETURN(const View table, state.statements->TableOf(tuple, subscript[0]));
    TC_ASSIGN_OR_RETURN(const Entity kept, table.shape.size() > 1 ? Kept(index) : index);
    return At(subscript, ElementOf(table, {kept.expr}, PosOf(subscript)));
  }
  if (items.size() > kLongestChoice) {
    return Fail(subscript, "a variable picks among at most ", kLongestChoice,
                " values that are no plain literals; store them in a buffer");
  }
  Expr checked = place;
  if (!place.type().is_integer() ||
      !ValueRange{0, std::ssize(items) - 1}.Contains(RangeOf(place))) {
    const std::vector<Expr> args = {place, BareInt(std::ssize(items)), MakeString("a tuple")};
    TC_ASSIGN_OR_RETURN(checked,
                        At(subscript, TypedIntrinsic("checked_index", args, PosOf(subscript))));
  }
  Entity choice = items.back();
  for (size_t i = items.size(); i-- > 0;) {
    TC_ASSIGN_OR_RETURN(const Expr is_it,
                        At(subscript, TypedBinary(ExprKind::kEq, i == 0 ? checked : place,
                                                  BareInt(static_cast<int64_t>(i)))));
    if (i == 0 || i + 1 < items.size()) {
      TC_ASSIGN_OR_RETURN(choice, Choose(is_it, items[i], choice, subscript));
    }
  }
  return choice;
}

absl::StatusOr<Entity> ExprReader::ReadPart(const View& view, const Syntax& subscript) {
  const std::vector<const Syntax*> indices = IndicesIn(subscript);
  if (indices.size() > view.shape.size()) {
    return Fail(subscript, "'", view.name, "' has ", view.shape.size(),
                " dimensions but is indexed with ", indices.size());
  }
  const auto read = [&](const Syntax* bound, const Expr& usual) -> absl::StatusOr<Expr> {
    TC_ASSIGN_OR_RETURN(const Expr value, bound != nullptr ? ReadExpr(*bound) : usual);
    if (const absl::Status status = ExpectInteger(value, "an index"); !status.ok())
      return Fail(subscript, status.message());
    TC_ASSIGN_OR_RETURN(const Entity kept, Kept({value}));
    return kept.expr;
  };
  std::vector<Cut> cuts;
  for (const Syntax* index : indices) {
    const Expr& extent = view.shape[cuts.size()];
    Cut& cut = cuts.emplace_back();
    TC_ASSIGN_OR_RETURN(cut.start, read(IsSlice(index) ? index->children[0] : index, BareInt(0)));
    if (!IsSlice(index)) continue;
    TC_ASSIGN_OR_RETURN(Expr end, read(index->children[1], extent));
    TC_ASSIGN_OR_RETURN(cut.step, index->children[2] != nullptr ? ReadInt((*index)[2]) : 1);
    if (cut.step < 1)
      return Fail(*index,
                  "the step of a slice of a buffer must be positive; loop over reversed(...)");
    TC_ASSIGN_OR_RETURN(cut.start, At(*index, BoundOf(cut.start, extent)));
    TC_ASSIGN_OR_RETURN(end, At(*index, BoundOf(end, extent)));
    // As in `i * 4:i * 4 + 4`.
    const bool adds = end.kind() == ExprKind::kAdd && AsInt(end[1]) && Equal(end[0], cut.start);
    TC_ASSIGN_OR_RETURN(cut.count, adds ? BareInt(end[1]->int_value)
                                   : IsInt(cut.start, 0)
                                       ? end
                                       : At(*index, TypedBinary(ExprKind::kSub, end, cut.start)));
    if (cut.step > 1) {
      TC_ASSIGN_OR_RETURN(cut.count,
                          At(*index, TypedIntrinsic("ceildiv", {cut.count, BareInt(cut.step)})));
    }
  }
  return FromView(PartOf(view, std::move(cuts)));
}

absl::StatusOr<std::pair<View, Entities>> ExprReader::ReadPlace(const Syntax& subscript,
                                                                Entities& earlier) {
  if (subscript.kind != SyntaxKind::kSubscript)
    return Fail(subscript, "expected an element of a buffer");
  TC_ASSIGN_OR_RETURN(const Entity array, ReadAfter(earlier, subscript[0]));
  if (!array.is_array()) {
    return Fail(subscript, Describe(array),
                " cannot be assigned to; make an array with T.alloc_buffer");
  }
  if (std::ranges::any_of(IndicesIn(subscript), IsSlice)) {
    return Fail(subscript, "a slice cannot be assigned to; write a loop over its elements");
  }
  TC_ASSIGN_OR_RETURN(const Entity index, ReadAfter(earlier, subscript[1]));
  Entities indices = index.items ? *index.items : Entities{index};
  for (const Entity& each : indices) TC_RETURN_IF_ERROR(NumberOf(each, subscript[1]).status());
  return std::pair(ViewOf(array), std::move(indices));
}

absl::StatusOr<Entity> ExprReader::ReadSubscript(const Syntax& subscript) {
  Entities object(1);
  TC_ASSIGN_OR_RETURN(object[0], Read(subscript[0]));
  if (object[0].series) {
    TC_ASSIGN_OR_RETURN(Entities items, ItemsOf(object[0], subscript[0]));
    object[0] = TupleOf(std::move(items));
  }
  if (!object[0].items && !object[0].is_array()) {
    return Fail(subscript[0], "only a buffer can be indexed, but this is ", Describe(object[0]));
  }
  if (object[0].items && IsSlice(&subscript[1])) return ReadSlice(object[0], subscript[1]);
  if (!object[0].items && std::ranges::any_of(IndicesIn(subscript), IsSlice))
    return ReadPart(ViewOf(object[0]), subscript);
  TC_ASSIGN_OR_RETURN(Entity index, ReadAfter(object, subscript[1]));
  Entity value = object[0];
  Entities rest = index.items && !value.keys ? *index.items : Entities{index};
  for (; value.items && !rest.empty(); rest.erase(rest.begin())) {
    TC_ASSIGN_OR_RETURN(value, ItemAt(Entity(value), rest[0], subscript));
  }
  if (rest.empty() && object[0].items) return value;
  if (!value.is_array()) return Fail(subscript, "the tuple is given too many indices");
  const View view = ViewOf(value);
  TC_ASSIGN_OR_RETURN(index, rest.size() < view.shape.size() ? Kept(TupleOf(rest)) : TupleOf(rest));
  TC_ASSIGN_OR_RETURN(std::vector<Expr> indices, ExprsOf(subscript[1], index));
  return At(subscript, ElementOf(view, std::move(indices), PosOf(subscript)));
}

}  // namespace tensorc
