#include "compiler/ir/view.h"

#include <algorithm>
#include <utility>

#include "compiler/base/error.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/typing.h"
#include "compiler/ir/untyped.h"

namespace tensorc {
namespace {

using enum ExprKind;
using Exprs = std::vector<Expr>;

absl::StatusOr<Expr> Along(const Expr& start, const Expr& index, const Expr& step) {
  TC_ASSIGN_OR_RETURN(Expr offset, IsInt(step, 1) ? index : TypedBinary(kMul, index, step));
  return IsInt(start, 0) ? offset : TypedBinary(kAdd, start, offset);
}

Exprs WithoutOnes(Exprs shape) {
  std::erase_if(shape, [](const Expr& extent) { return IsInt(extent, 1); });
  return shape;
}

}  // namespace

absl::StatusOr<Expr> View::At(Exprs indices, SourcePos pos) const {
  if (!whole) TC_RETURN_IF_ERROR(TypedLoad(Buffer({name, type, shape}), indices).status());
  return element(std::move(indices), pos);
}

View WholeOf(const Buffer& buffer) {
  const auto load = [buffer](Exprs at, SourcePos pos) {
    return TypedLoad(buffer, std::move(at), pos);
  };
  return {buffer->name, buffer->type, buffer->shape, load, buffer};
}

View PartOf(const View& view, std::vector<Cut> cuts) {
  View part{.name = view.name, .type = view.type, .code = view.code};
  for (size_t i = 0; i < view.shape.size(); ++i) {
    if (i == cuts.size()) cuts.push_back({BareInt(0), view.shape[i]});
    if (cuts[i].count) part.shape.push_back(cuts[i].count);
  }
  part.element = [load = view.element, cuts](const Exprs& own,
                                             SourcePos pos) -> absl::StatusOr<Expr> {
    Exprs at;
    auto next = own.begin();
    for (const Cut& cut : cuts) {
      TC_ASSIGN_OR_RETURN(at.emplace_back(),
                          cut.count ? Along(cut.start, *next++, BareInt(cut.step)) : cut.start);
    }
    return load(std::move(at), pos);
  };
  return part;
}

View Reshaped(const View& view, Exprs shape, const Expr& offset) {
  const auto is_same = [](const Expr& a, const Expr& b) {
    return AsInt(a) ? AsInt(a) == AsInt(b) : Equal(a, b);
  };
  const Exprs from = WithoutOnes(shape);
  const Exprs to = WithoutOnes(view.shape);
  // The outermost extent takes no part in an index.
  const bool keeps_axes =
      !offset && from.size() == to.size() &&
      (from.empty() || std::equal(from.begin() + 1, from.end(), to.begin() + 1, is_same));
  View result{.name = view.name, .type = view.type, .shape = shape, .code = view.code};
  result.element = [=](const Exprs& own, SourcePos pos) -> absl::StatusOr<Expr> {
    Exprs kept;
    Expr flat;
    for (size_t i = 0; i < own.size(); ++i) {
      if (IsInt(shape[i], 1)) continue;
      kept.push_back(own[i]);
      TC_ASSIGN_OR_RETURN(flat, flat ? Along(own[i], flat, shape[i]) : own[i]);
    }
    TC_ASSIGN_OR_RETURN(flat,
                        Along(offset ? offset : BareInt(0), flat ? flat : BareInt(0), BareInt(1)));
    Exprs at(view.shape.size(), BareInt(0));
    for (size_t i = at.size(), left = to.size(); i-- > 0;) {
      if (IsInt(view.shape[i], 1)) continue;
      if (--left == 0 || keeps_axes) {
        at[i] = keeps_axes ? kept[left] : flat;
        continue;
      }
      TC_ASSIGN_OR_RETURN(at[i], TypedBinary(kFloorMod, flat, view.shape[i]));
      TC_ASSIGN_OR_RETURN(flat, TypedBinary(kFloorDiv, flat, view.shape[i]));
    }
    return view.element(std::move(at), pos);
  };
  return result;
}

}  // namespace tensorc
