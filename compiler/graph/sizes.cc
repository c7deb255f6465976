#include "compiler/graph/sizes.h"

#include <algorithm>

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
    return kind != ExprKind::kInt && kind != ExprKind::kVar && kind != ExprKind::kAdd &&
           kind != ExprKind::kSub && kind != ExprKind::kMul;
  });
}

}  // namespace

Var Sizes::Input(const std::string& name) {
  const auto found = std::ranges::find_if(inputs_, [&](const Var& v) { return v->text == name; });
  if (found != inputs_.end()) return *found;
  return inputs_.emplace_back(MakeVar(name, kIndex, VarRole::kSize));
}

Expr Sizes::Extent(const Expr& value) {
  if (value.kind() == ExprKind::kVar || AsInt(value).value_or(-1) >= 0) return value;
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
  requirements_.push_back({test, absl::StrCat(context, ": ", message), std::move(values)});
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
  if (dropped.kind() == ExprKind::kVar && !UsesVar(kept, dropped)) {
    for (auto& [size, value] : equals_) value = Substitute(value, {{dropped, kept}});
    equals_[dropped] = kept;
  }
  return kept;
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
