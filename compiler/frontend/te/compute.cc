#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "compiler/base/error.h"
#include "compiler/frontend/te/te.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/traverse.h"
#include "compiler/ir/typing.h"

namespace tensorc::te {
namespace {

// The axes and reductions that some terms mention, not counting those inside the tensors they read.
class Mentions {
 public:
  explicit Mentions(std::vector<Origin> pending) {
    std::unordered_set<const OriginNode*> seen;
    while (!pending.empty()) {
      const Origin origin = std::move(pending.back());
      pending.pop_back();
      if (!origin || !seen.insert(origin.get()).second) continue;
      if (std::holds_alternative<Stage>(origin->defines)) continue;
      if (const auto* range = std::get_if<Range>(&origin->defines)) axes_[range->var] = range;
      if (const auto* reduction = std::get_if<Reduction>(&origin->defines)) {
        for (const Var& result : reduction->results) reductions_[result] = reduction;
      }
      pending.insert(pending.end(), origin->uses.begin(), origin->uses.end());
    }
  }

  // Each gives null for any other expression.
  const Range* AsAxis(const Expr& e) const { return axes_.contains(e) ? axes_.at(e) : nullptr; }
  const Reduction* AsReduction(const Expr& e) const {
    return reductions_.contains(e) ? reductions_.at(e) : nullptr;
  }

  // Refuses reductions in `expr`, and axes other than `in_scope`.
  absl::Status CheckPlain(const Expr& expr, const VarSet& in_scope) const {
    for (const Var& var : VarsOf(expr)) {
      if (AsReduction(var) != nullptr) {
        return Error(
            kProgramError,
            "a reduction must be the whole body; give it a tensor of its own, and read that");
      }
      const Range* axis = AsAxis(var);
      if (axis == nullptr || in_scope.contains(var)) continue;
      if (!axis->is_reduced) {
        return Error(kProgramError, "the axis '", var->text, "' has no value here");
      }
      return Error(kProgramError, "the reduction axis '", var->text,
                   "' is used outside a reduction over it");
    }
    return absl::OkStatus();
  }

  absl::Status CheckReduction(const Reduction& reduction, VarSet in_scope) const {
    for (const Expr& identity : reduction.reducer.identity) {
      TC_RETURN_IF_ERROR(CheckPlain(identity, in_scope));
    }
    for (const Range& axis : reduction.axes) {
      TC_RETURN_IF_ERROR(CheckPlain(axis.begin, in_scope));
      TC_RETURN_IF_ERROR(CheckPlain(axis.end, in_scope));
      in_scope.insert(axis.var);
    }
    for (size_t i = 0; i < reduction.values.size(); ++i) {
      TC_RETURN_IF_ERROR(CheckPlain(reduction.values[i], in_scope));
      TC_RETURN_IF_ERROR(CheckPlain(reduction.reducer.combined[i], in_scope));
    }
    return reduction.condition ? CheckPlain(reduction.condition, in_scope) : absl::OkStatus();
  }

 private:
  std::unordered_map<Var, const Range*> axes_;
  std::unordered_map<Var, const Reduction*> reductions_;
};

bool SameReducer(const Reducer& a, const Reducer& b) {
  if (!a.name.empty() || !b.name.empty()) return a.name == b.name;
  if (a.left.size() != b.left.size()) return false;
  VarMap as_in_a;
  for (size_t i = 0; i < a.left.size(); ++i) {
    if (a.left[i].type() != b.left[i].type() || a.right[i].type() != b.right[i].type())
      return false;
    as_in_a[b.left[i]] = a.left[i];
    as_in_a[b.right[i]] = a.right[i];
  }
  std::vector<Expr> combined;
  for (const Expr& expr : b.combined) combined.push_back(Substitute(expr, as_in_a));
  return Equal(a.combined, combined) && Equal(a.identity, b.identity);
}

absl::Status CheckAlike(const Reduction* a, const Reduction* b) {
  if (a == b) return absl::OkStatus();
  if (a == nullptr || b == nullptr) {
    return Error(kProgramError, "the outputs mix a reduction with a plain value");
  }
  const auto differ = [](const char* what) {
    return Error(kProgramError, "the reductions of its outputs differ in their ", what);
  };
  const auto same_axis = [](const Range& x, const Range& y) { return x.var == y.var; };
  if (!std::equal(a->axes.begin(), a->axes.end(), b->axes.begin(), b->axes.end(), same_axis)) {
    return differ("axes");
  }
  const bool both = a->condition && b->condition;
  if (both ? !Equal(a->condition, b->condition) : a->condition != b->condition) {
    return differ("condition");
  }
  return SameReducer(a->reducer, b->reducer) ? absl::OkStatus() : differ("reducer");
}

class Computation {
 public:
  Computation(const std::string& name, const std::vector<Term>& axes,
              const std::vector<Term>& bodies)
      : name_(name),
        axes_(axes),
        bodies_(bodies),
        mentions_({JoinOrigins(OriginsOf(axes)), JoinOrigins(OriginsOf(bodies))}) {}

  absl::StatusOr<std::vector<Tensor>> Make() {
    TC_RETURN_IF_ERROR(Check());
    tensors_.resize(bodies_.size());
    for (size_t i = 0; i < bodies_.size(); ++i) {
      if (!tensors_[i].buffer) TC_RETURN_IF_ERROR(AddStage(i));
    }
    return tensors_;
  }

 private:
  absl::Status Check() {
    if (bodies_.empty()) return Error(kProgramError, "it has no output");
    VarSet in_scope;
    for (const Term& axis : axes_) {
      const Range* range = mentions_.AsAxis(axis.expr);
      if (range == nullptr || range->is_reduced || !in_scope.insert(axis.expr).second) {
        return Error(kProgramError, ToScript(axis.expr), " is not a spatial axis of its own");
      }
      TC_RETURN_IF_ERROR(mentions_.CheckPlain(range->end, {}));
      ranges_.push_back(*range);
    }
    for (const Term& body : bodies_) {
      const Reduction* reduction = mentions_.AsReduction(body.expr);
      TC_RETURN_IF_ERROR(reduction != nullptr ? mentions_.CheckReduction(*reduction, in_scope)
                                              : mentions_.CheckPlain(body.expr, in_scope));
      TC_RETURN_IF_ERROR(CheckAlike(mentions_.AsReduction(bodies_[0].expr), reduction));
    }
    return absl::OkStatus();
  }

  // Makes output `first`, and any later ones that come from the same reduction.
  absl::Status AddStage(size_t first) {
    Stage stage{.name = NameOf(first), .axes = ranges_, .body = bodies_[first].expr};
    std::vector<Expr> results = {bodies_[first].expr};
    if (const Reduction* reduction = mentions_.AsReduction(bodies_[first].expr)) {
      stage.body = *reduction;
      results = reduction->results;
      if (results.size() > 1) stage.name = name_;
    }
    std::vector<size_t> taken;
    for (const Expr& result : results) {
      size_t output = first;
      while (output < bodies_.size() &&
             (bodies_[output].expr != result || tensors_[output].buffer)) {
        ++output;
      }
      const bool is_wanted = output < bodies_.size();
      BufferNode node{.name = is_wanted ? NameOf(output) : name_ + "_state",
                      .type = ElementTypeFor(result)};
      for (const Range& range : ranges_) node.shape.push_back(range.end);
      TC_ASSIGN_OR_RETURN(stage.outputs.emplace_back(), TypedBuffer(std::move(node)));
      if (!is_wanted) continue;
      tensors_[output].buffer = stage.outputs.back();
      taken.push_back(output);
    }
    const Origin origin = std::make_shared<OriginNode>(
        std::move(stage), std::vector{JoinOrigins(OriginsOf(axes_)), bodies_[first].origin});
    for (const size_t output : taken) tensors_[output].origin = origin;
    return absl::OkStatus();
  }

  std::string NameOf(size_t output) const {
    return bodies_.size() == 1 ? name_ : absl::StrCat(name_, "_v", output);
  }

  const std::string& name_;
  const std::vector<Term>& axes_;
  const std::vector<Term>& bodies_;
  const Mentions mentions_;
  std::vector<Range> ranges_;
  std::vector<Tensor> tensors_;
};

absl::Status Naming(const char* what, const std::string& name, const absl::Status& status) {
  return Error(status.code(), what, " '", name, "': ", status.message());
}

}  // namespace

absl::StatusOr<Tensor> Placeholder(std::string name, DType type, const std::vector<Term>& shape) {
  const Mentions mentions(OriginsOf(shape));
  for (const Term& extent : shape) {
    absl::Status status = ExpectInteger(extent.expr, "a dimension");
    if (status.ok()) status = mentions.CheckPlain(extent.expr, {});
    if (!status.ok()) return Naming("placeholder", name, status);
  }
  TC_ASSIGN_OR_RETURN(const Buffer buffer,
                      TypedBuffer({.name = name, .type = type, .shape = ExprsOf(shape)}));
  return Tensor{buffer,
                std::make_shared<OriginNode>(Stage{std::move(name), {buffer}}, OriginsOf(shape))};
}

absl::StatusOr<std::vector<Tensor>> Compute(const std::string& name, const std::vector<Term>& axes,
                                            const std::vector<Term>& bodies) {
  std::vector<Term> limited = bodies;
  for (Term& body : limited) {
    const absl::StatusOr<Expr> expr = WithinLimits(body.expr);
    if (!expr.ok()) return Naming("compute", name, expr.status());
    body.expr = *expr;
  }
  absl::StatusOr<std::vector<Tensor>> tensors = Computation(name, axes, limited).Make();
  if (!tensors.ok()) return Naming("compute", name, tensors.status());
  return tensors;
}

}  // namespace tensorc::te
