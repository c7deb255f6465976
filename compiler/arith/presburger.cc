#include "compiler/arith/presburger.h"

#include <isl/ctx.h>
#include <isl/options.h>
#include <isl/set.h>

#include <optional>
#include <string>
#include <unordered_map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "compiler/arith/knowledge.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

constexpr int kOperationBudget = 100'000;
constexpr size_t kMaxUnknowns = 96;
constexpr size_t kMaxText = 1 << 15;
constexpr char kAlways[] = "0 = 0";
constexpr char kNever[] = "0 = 1";

// Writes conditions in isl's notation.
class Writer {
 public:
  explicit Writer(Knowledge& known) : known_(known) {}

  // Where that cannot be exact it is weaker.
  std::string Condition(const Expr& expr, bool truth) {
    const ExprKind kind = expr.kind();
    if (kind == ExprKind::kInt) return IsInt(expr, 1) == truth ? kAlways : kNever;
    if (kind == ExprKind::kNot) return Condition(expr[0], !truth);
    if (kind == ExprKind::kAnd || kind == ExprKind::kOr) {
      const std::string first = Condition(expr[0], truth);
      return absl::StrCat("(", first, (kind == ExprKind::kAnd) == truth ? " and " : " or ",
                          Condition(expr[1], truth), ")");
    }
    if (IsComparison(kind) && HasExactValue(expr[0].type()) && !expr->reads_memory) {
      const LinearForm gap = known_.ValueOf(expr[1]) - known_.ValueOf(expr[0]);
      constexpr const char* kSigns[][2] = {
          {" != 0", " = 0"}, {" = 0", " != 0"}, {" <= 0", " > 0"}, {" < 0", " >= 0"}};
      const int row = static_cast<int>(kind) - static_cast<int>(ExprKind::kEq);
      if (!gap.overflowed) return Sum(gap) + kSigns[row][truth ? 1 : 0];
    }
    is_exact_ = false;
    is_witness_exact_ = false;
    return kAlways;
  }

  // Nothing unless it is exact.
  std::optional<std::string> Exists(const Witness& witness) {
    std::vector<std::string> names;
    for (const Var& var : witness.vars) {
      names.push_back(names_[var] = absl::StrCat("w", names.size()));
      bound_.insert(var);
    }
    is_witness_exact_ = true;
    const std::string condition = Condition(witness.condition, true);
    bound_.clear();
    if (!is_witness_exact_) return std::nullopt;
    if (names.empty()) return condition;
    return absl::StrCat("exists (", absl::StrJoin(names, ", "), " : ", condition, ")");
  }

  // Adds what is known of the atoms met so far, and of those that this brings in.
  std::string Set(const std::string& condition) {
    std::string text = condition;
    for (size_t i = 0; i < met_.size() && unknowns_.size() < kMaxUnknowns; ++i) {
      absl::StrAppend(&text, FactsOn(Expr(met_[i])));
    }
    is_exact_ &= unknowns_.size() < kMaxUnknowns;
    return absl::StrCat("{ [", absl::StrJoin(unknowns_, ", "), "] : ", text, " }");
  }

  bool is_exact() const { return is_exact_; }

 private:
  std::string Sum(const LinearForm& form) {
    std::string text = absl::StrCat(form.constant);
    for (const auto& [atom, coefficient] : form.terms) {
      absl::StrAppend(&text, coefficient < 0 ? " - " : " + ", std::abs(coefficient), "*",
                      Atom(atom));
    }
    return text;
  }

  std::string Value(const Expr& expr) { return Sum(known_.ValueOf(expr)); }

  std::string Atom(const Expr& atom) {
    if (const auto found = names_.find(atom); found != names_.end()) return found->second;
    const ExprKind kind = atom.kind();
    const bool is_bound = UsesAnyVar(atom, bound_);
    std::string name;
    if (kind == ExprKind::kMin || kind == ExprKind::kMax) {
      const std::string first = Value(atom[0]);
      name =
          absl::StrCat(kind == ExprKind::kMin ? "min(" : "max(", first, ", ", Value(atom[1]), ")");
    } else if (kind == ExprKind::kFloorDiv && AsInt(atom[1]).value_or(0) > 0) {
      name = absl::StrCat("floor((", Value(atom[0]), ")/", atom[1]->int_value, ")");
    } else if (kind == ExprKind::kFloorMod && AsInt(atom[1]).value_or(0) > 0) {
      name = absl::StrCat("((", Value(atom[0]), ") mod ", atom[1]->int_value, ")");
    } else {
      name = unknowns_.emplace_back(absl::StrCat("x", unknowns_.size()));
      is_exact_ &= kind == ExprKind::kVar;
      is_witness_exact_ &= !is_bound && !atom->reads_memory;
      if (!is_bound) opaque_.insert(atom);
    }
    if (is_bound) return name;
    met_.push_back(atom);
    return names_[atom] = name;
  }

  std::string FactsOn(const Expr& atom) {
    const std::string name = Atom(atom);
    const Knowledge::Entry* entry = known_.Find(atom);
    const bool is_opaque = opaque_.contains(atom);
    Interval bounds = entry != nullptr ? entry->bounds : Interval{};
    if (is_opaque) bounds = known_.Bounds(FormOfAtom(atom));
    std::string text;
    if (bounds.has_min()) absl::StrAppend(&text, " and ", bounds.min, " <= ", name);
    if (bounds.has_max()) absl::StrAppend(&text, " and ", bounds.max, " >= ", name);
    for (size_t i = 0; entry != nullptr && i < entry->inequalities.size(); ++i) {
      const Inequality& fact = entry->inequalities[i];
      if (fact.leads) absl::StrAppend(&text, " and ", Sum(fact.form), " >= 0");
    }
    if (is_opaque && atom.kind() == ExprKind::kFloorMod &&
        known_.ProveNonNegative(known_.ValueOf(atom[1]) - 1)) {
      absl::StrAppend(&text, " and ", Value(atom[1]), " > ", name);
    } else if (atom.kind() == ExprKind::kSelect) {
      const Expr then = And(atom[0], Eq(atom, atom[1]));
      const Expr otherwise = And(Not(atom[0]), Eq(atom, atom[2]));
      absl::StrAppend(&text, " and ", Condition(Or(then, otherwise), true));
    }
    return text;
  }

  Knowledge& known_;
  std::unordered_map<Expr, std::string, ExprHash, ExprEqual> names_;
  std::vector<std::string> unknowns_;
  std::vector<Expr> met_;
  VarSet opaque_;
  VarSet bound_;
  bool is_exact_ = true;
  bool is_witness_exact_ = true;
};

isl_bool IsEmptySet(const std::string& text) {
  if (text.size() > kMaxText) return isl_bool_error;
  isl_ctx* context = isl_ctx_alloc();
  isl_options_set_on_error(context, ISL_ON_ERROR_CONTINUE);
  isl_ctx_set_max_operations(context, kOperationBudget);
  isl_set* set = isl_set_read_from_str(context, text.c_str());
  const isl_bool is_empty = isl_set_is_empty(set);
  isl_set_free(set);
  isl_ctx_free(context);
  return is_empty;
}

}  // namespace

Answer IsSatisfiable(const Expr& condition, const Facts& facts,
                     const std::vector<Witness>& excluded) {
  if (condition->size > kMaxAnalysedSize * 16) return Answer::kUnknown;
  Writer writer(facts.knowledge());
  std::string text = writer.Condition(condition, true);
  bool is_complete = true;
  for (const Witness& witness : excluded) {
    const std::optional<std::string> exists = writer.Exists(witness);
    if (exists) absl::StrAppend(&text, " and (not (", *exists, "))");
    is_complete &= exists.has_value();
  }
  const isl_bool is_empty = IsEmptySet(writer.Set(text));
  if (is_empty == isl_bool_true) return Answer::kNo;
  const bool is_certain = is_empty == isl_bool_false && is_complete && writer.is_exact();
  return is_certain ? Answer::kYes : Answer::kUnknown;
}

}  // namespace tensorc
