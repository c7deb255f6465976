#include "compiler/arith/knowledge.h"

#include <algorithm>
#include <utility>

#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

// A longer sum is not worth remembering.
constexpr size_t kMaxFactTerms = 16;

}  // namespace

bool HasExactValue(DType type) {
  return !type.is_vector() && (type.is_integer() || type.is_bool()) && type != kUInt64;
}

const Knowledge::Entry* Knowledge::Find(const Expr& atom) const {
  const auto found = entries_.find(atom);
  return found == entries_.end() ? nullptr : &found->second;
}

Knowledge::Entry& Knowledge::Edit(const Expr& key) {
  if (!bounds_cache_.empty()) bounds_cache_.clear();
  Entry& entry = entries_[key];
  history_.push_back({key, entry.bounds, entry.inequalities.size(), entry.value, entry.level,
                      entry.kept, deferred_});
  return entry;
}

void Knowledge::ForgetSince(size_t mark) {
  if (history_.size() > mark && !bounds_cache_.empty()) bounds_cache_.clear();
  for (; history_.size() > mark; history_.pop_back()) {
    Change& change = history_.back();
    deferred_ = std::move(change.deferred);
    const auto found = entries_.try_emplace(change.key).first;
    if (change.bounds == Interval{} && change.inequality_count == 0 && !change.value &&
        change.level == 0) {
      entries_.erase(found);
      continue;
    }
    Entry& entry = found->second;
    entry.bounds = change.bounds;
    entry.inequalities.resize(change.inequality_count);
    entry.value = std::move(change.value);
    entry.level = change.level;
    entry.kept = change.kept;
  }
}

void Knowledge::Define(const Var& var, Interval bounds, bool kept) {
  Entry& entry = Edit(var);
  entry.level = history_.size();
  entry.bounds = bounds;
  entry.kept = kept;
}

void Knowledge::Replace(const Expr& expr, const Expr& value) { Edit(expr).value = value; }

void Knowledge::SetDeferred(Expr condition) {
  Edit(True());
  deferred_ = std::move(condition);
}

void Knowledge::Assume(const Expr& condition, bool truth) {
  const ExprKind kind = condition.kind();
  if (kind == ExprKind::kInt || condition.type().is_vector()) return;
  if (kind == ExprKind::kNot) {
    Assume(condition[0], !truth);
  } else if (kind == (truth ? ExprKind::kAnd : ExprKind::kOr)) {
    Assume(condition[0], truth);
    Assume(condition[1], truth);
  } else if (!condition->reads_memory && !condition->has_effect) {
    if (IsComparison(kind) && HasExactValue(condition[0].type())) {
      AssumeComparison(condition, truth);
    }
    Replace(condition, truth ? True() : False());
  }
}

std::optional<LinearForm> Knowledge::SlackOf(const Expr& condition) const {
  const ExprKind kind = condition.kind();
  if ((kind != ExprKind::kLt && kind != ExprKind::kLe) || !HasExactValue(condition[0].type())) {
    return std::nullopt;
  }
  return ValueOf(condition[1]) - ValueOf(condition[0]) - (kind == ExprKind::kLt ? 1 : 0);
}

void Knowledge::AssumeComparison(const Expr& comparison, bool truth) {
  if (const std::optional<LinearForm> slack = SlackOf(comparison)) {
    return AssumeNonNegative(truth ? *slack : *slack * -1 - 1);
  }
  const LinearForm gap = ValueOf(comparison[1]) - ValueOf(comparison[0]);
  if (truth == (comparison.kind() == ExprKind::kEq)) {
    AssumeNonNegative(gap);
    AssumeNonNegative(gap * -1);
  } else if (ProveNonNegative(gap)) {
    AssumeNonNegative(gap - 1);
  } else if (ProveNonNegative(gap * -1)) {
    AssumeNonNegative(gap * -1 - 1);
  }
}

void Knowledge::AssumeNonNegative(const LinearForm& given) {
  if (given.is_constant() || given.overflowed || given.terms.size() > kMaxFactTerms) return;
  for (const Term& term : given.terms) {
    if (term.atom->reads_memory || term.atom->size > kMaxAnalysedSize) return;
  }
  const LinearForm form = Divide(given, FormOf(CommonDivisor(given))).quotient;
  // Each term is bounded by what the others can make up for.
  for (size_t i = 0; i < form.terms.size(); ++i) {
    LinearForm others = form;
    others.terms.erase(others.terms.begin() + static_cast<ptrdiff_t>(i));
    const Interval rest = SumBounds(others);
    if (!rest.has_max() || rest.max == Interval::kNoMin) continue;
    const auto& [atom, coefficient] = form.terms[i];
    Tighten(atom, coefficient > 0 ? Interval{.min = CeilDiv(-rest.max, coefficient)}
                                  : Interval{.max = FloorDiv(rest.max, -coefficient)});
  }
  if (form.terms.size() == 1 && form.terms[0].atom.kind() != ExprKind::kMul) return;
  const Expr innermost = InnermostAtom(form);
  std::vector<Expr> filed;
  for (const Term& term : form.terms) {
    for (const Expr& factor : FactorsOf(term.atom)) {
      if (std::find(filed.begin(), filed.end(), factor) != filed.end()) continue;
      filed.push_back(factor);
      Edit(factor).inequalities.push_back({form, Equal(factor, innermost)});
    }
  }
  LookInto(form, innermost);
}

void Knowledge::Tighten(const Expr& atom, Interval bounds) {
  const Interval old = AtomBounds(atom);
  if (bounds.Contains(old)) return;
  Entry& entry = Edit(atom);
  entry.bounds = Intersect(entry.bounds, bounds);
  if (atom.kind() == ExprKind::kVar) return;
  if (atom.kind() != ExprKind::kMul) {
    const LinearForm form = FormOfAtom(atom);
    LookInto(bounds.has_min() ? form - bounds.min : form * -1 + bounds.max, atom);
  } else if (bounds.min >= 1 && (AtomBounds(atom[0]).min >= 0 || AtomBounds(atom[1]).min >= 0)) {
    Tighten(atom[0], {.min = 1});
    Tighten(atom[1], {.min = 1});
  }
}

// Restates form >= 0 on the operands of one of its atoms.
void Knowledge::LookInto(const LinearForm& form, const Expr& atom) {
  const int64_t coefficient = form.CoefficientOf(atom);
  const ExprKind kind = atom.kind();
  if (coefficient == 0 || !IsBinary(kind)) return;
  const LinearForm rest = form - FormOfAtom(atom) * coefficient;
  if (kind == ExprKind::kFloorDiv && AsInt(atom[1]).value_or(0) > 0) {
    const int64_t divisor = atom[1]->int_value;
    const LinearForm multiple = ValueOf(atom[0]) - (coefficient > 0 ? 0 : divisor - 1);
    AssumeNonNegative(multiple * coefficient + rest * divisor);
  } else if (kind == ExprKind::kMin || kind == ExprKind::kMax) {
    const bool both = (kind == ExprKind::kMin) == (coefficient > 0);
    const LinearForm first = ValueOf(atom[0]) * coefficient + rest;
    const LinearForm second = ValueOf(atom[1]) * coefficient + rest;
    if (both || Bounds(second).max < 0) AssumeNonNegative(first);
    if (both || Bounds(first).max < 0) AssumeNonNegative(second);
  }
}

size_t Knowledge::LevelOf(const Expr& expr) const {
  if (expr.kind() == ExprKind::kVar) {
    const Entry* entry = Find(expr);
    return entry != nullptr ? entry->level : 0;
  }
  size_t level = 0;
  for (const Expr& operand : expr->operands) level = std::max(level, LevelOf(operand));
  return level;
}

Expr Knowledge::InnermostAtom(const LinearForm& form) const {
  Expr best;
  size_t best_level = 0;
  const auto consider = [&](const Expr& atom) {
    const size_t level = LevelOf(atom);
    // Of one level the larger goes first, because it may turn into the smaller.
    const bool wins =
        !best || level > best_level ||
        (level == best_level &&
         (atom->size != best->size ? atom->size > best->size : CompareExprs(atom, best) < 0));
    if (!wins) return;
    best = atom;
    best_level = level;
  };
  for (const Term& term : form.terms) {
    const Expr* atom = &term.atom;
    for (; atom->kind() == ExprKind::kMul; atom = &(*atom)[0]) consider((*atom)[1]);
    consider(*atom);
  }
  return best;
}

}  // namespace tensorc
