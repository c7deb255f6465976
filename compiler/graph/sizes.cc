#include "compiler/graph/sizes.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "compiler/graph/refusal.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/printer.h"

namespace tensorc::graph {
namespace {

// Keeps the work on any one size bounded, whatever a file does with it.
constexpr int32_t kLargestSizeExpr = 2000;

bool IsPolynomial(const Expr& expr) {
  return !AnyExpr(expr, [](const Expr& part) {
    const ExprKind kind = part.kind();
    if (kind == ExprKind::kVar) return part->role != VarRole::kSize;
    return kind != ExprKind::kInt && kind != ExprKind::kAdd && kind != ExprKind::kSub &&
           kind != ExprKind::kMul;
  });
}

}  // namespace

Var Sizes::Input(const std::string& name) {
  const auto found = std::ranges::find_if(inputs_, [&](const Var& v) { return v->text == name; });
  if (found != inputs_.end()) return *found;
  return inputs_.emplace_back(MakeVar(name, kIndex, VarRole::kSize));
}

int Sizes::StartEpoch() {
  requirements_.emplace_back();
  return epoch();
}

Var Sizes::FromData(bool may_be_negative) {
  Var size = MakeVar(absl::StrCat("data", epoch_of_data_.size()), kIndex,
                     may_be_negative ? VarRole::kStride : VarRole::kSize);
  epoch_of_data_[size] = epoch();
  return size;
}

Var Sizes::Seed(bool is_repeatable) {
  Var& seed = seeds_[is_repeatable ? 1 : 0];
  if (!seed) seed = MakeVar("seed", kIndex, VarRole::kStride);
  return seed;
}

bool Sizes::DependsOnData(const Expr& expr) const {
  return !epoch_of_data_.empty() && AnyExpr(Expanded(Unified(expr)), [&](const Expr& part) {
    return epoch_of_data_.contains(part);
  });
}

bool Sizes::AreInputSizes(const Expr& expr) const {
  return expr->is_index && std::ranges::all_of(VarsOf(expr), [&](const Var& size) {
           return std::ranges::count(inputs_, size) > 0;
         });
}

Sizes Sizes::Nested(const Expr& assumed) const {
  Sizes nested = *this;
  nested.requirements_ = {{}};
  nested.seeds_ = {};
  for (auto& [size, epoch] : nested.epoch_of_data_) epoch = 0;
  nested.facts_.Assume(assumed);
  return nested;
}

bool Sizes::Knows(const Expr& expr) const {
  return std::ranges::all_of(VarsOf(expr), [&](const Var& size) {
    return epoch_of_data_.contains(size) || definitions_.contains(size) ||
           std::ranges::count(inputs_, size) > 0;
  });
}

bool Sizes::IsOfThisEpoch(const Var& size) const {
  return epoch() == 0 || AnyExpr(Expanded(size), [&](const Expr& part) {
           const auto found = epoch_of_data_.find(part);
           return found != epoch_of_data_.end() && found->second == epoch();
         });
}

Expr Sizes::Extent(const Expr& value) {
  if (value.kind() == ExprKind::kVar ? value->role == VarRole::kSize
                                     : AsInt(value).value_or(-1) >= 0) {
    return value;
  }
  if (Expanded(value)->size > kLargestSizeExpr) {
    Unsupported("a size takes more than ", kLargestSizeExpr, " operations to compute");
  }
  Expr extent = facts_.Simplify(Unified(value));
  if (!IsPolynomial(extent)) extent = facts_.Simplify(Expanded(extent));
  Require(Le(Index(0), extent), "a dimension would be {}", {extent});
  if (IsPolynomial(extent)) return extent;
  const auto [entry, is_new] = derived_.try_emplace(extent);
  if (is_new) {
    entry->second = MakeVar(absl::StrCat("size", derived_.size()), kIndex, VarRole::kSize);
    definitions_[entry->second] = extent;
  }
  return entry->second;
}

void Sizes::Require(const Expr& condition, const std::string& message, std::vector<Expr> values) {
  if (CanProve(condition)) return;
  const Expr test = facts_.Simplify(Expanded(condition));
  for (Expr& value : values) value = Simplify(Expanded(value));
  if (IsInt(test, 0)) {
    std::string text = message;
    for (const Expr& value : values) text.replace(text.find("{}"), 2, ToScript(value));
    // An earlier requirement may be to blame, which fixed sizes would not need.
    if (!IsInt(Simplify(Expanded(condition)), 0)) Unfixed(text);
    Invalid(text);
  }
  if (!required_.insert(test).second) return;
  // A name must not be taken for the place of a value.
  const std::string context = absl::StrReplaceAll(context_, {{"{}", "{ }"}});
  requirements_.back().push_back({test, absl::StrCat(context, ": ", message), std::move(values)});
  facts_.Assume(test);
  facts_.Assume(condition);
}

Expr Sizes::RequireEqual(const Expr& a, const Expr& b, const std::string& what) {
  if (Equal(a, b)) return a;
  Require(Eq(a, b), absl::StrCat(what, " must be equal, but are {} and {}"), {a, b});
  Expr kept = Unified(a);
  Expr dropped = Unified(b);
  const auto age = [](const Expr& e) { return e.kind() == ExprKind::kVar ? e->int_value : -1; };
  if (age(kept) > age(dropped) || AsInt(dropped)) std::swap(kept, dropped);
  // The work of earlier epochs must not rely on it.
  if (dropped.kind() == ExprKind::kVar && !UsesVar(kept, dropped) && IsOfThisEpoch(dropped)) {
    for (auto& [size, value] : equals_) value = Substitute(value, {{dropped, kept}});
    equals_[dropped] = kept;
  }
  return kept;
}

Expr Sizes::Broadcast(const Expr& a, const Expr& b) {
  const Expr one = Index(1);
  if (AreEqual(b, one)) return a;
  if (AreEqual(a, one)) return b;
  if ((!DependsOnData(a) && !DependsOnData(b)) || AreEqual(a, b)) {
    return RequireEqual(a, b, "broadcast dimensions");
  }
  Require(Or(Eq(a, b), Or(Eq(a, one), Eq(b, one))), "dimensions of {} and {} do not broadcast",
          {a, b});
  stretched_.insert({a, b});
  if (AsInt(a) || AsInt(b)) return AsInt(a) ? a : b;
  // In the extents that first met, so that it does not double with each broadcast.
  const auto parts_of = [&](const Expr& extent) {
    return met_.contains(extent) ? met_[extent] : Shape{extent};
  };
  Shape parts = parts_of(a);
  for (const Expr& part : parts_of(b)) {
    if (std::ranges::none_of(parts, [&](const Expr& other) { return Equal(part, other); }))
      parts.push_back(part);
  }
  if (parts.size() == parts_of(a).size()) return a;
  if (parts.size() == parts_of(b).size()) return b;
  Expr least = parts[0];
  Expr most = parts[0];
  for (const Expr& part : std::span(parts).subspan(1)) {
    least = Min(least, part);
    most = Max(most, part);
  }
  Expr extent = Extent(Select(Eq(least, Index(0)), Index(0), most));
  met_[extent] = std::move(parts);
  return extent;
}

bool Sizes::CanProve(const Expr& condition) const {
  if (condition.kind() == ExprKind::kInt) return IsInt(condition, 1);
  const Expr unified = Unified(condition);
  return facts_.CanProve(unified) || facts_.CanProve(Expanded(unified));
}

bool Sizes::AreEqual(const Expr& a, const Expr& b) const {
  return Equal(a, b) || CanProve(Eq(a, b));
}

std::string ShapeText(const Shape& shape) {
  std::vector<std::string> extents;
  for (const Expr& extent : shape) extents.push_back(ToScript(extent));
  return absl::StrCat("[", absl::StrJoin(extents, ", "), "]");
}

}  // namespace tensorc::graph
