#include "compiler/schedule/edit/index_map.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "compiler/analysis/dependence.h"
#include "compiler/frontend/script/parser.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {
namespace {

constexpr size_t kMaxEquations = 128;

// The x for which a * x is 1 modulo `modulus`, with which `a` shares no factor.
int64_t ModularInverse(int64_t a, int64_t modulus) {
  int64_t previous = 0;
  int64_t current = 1;
  for (int64_t x = modulus, y = FloorMod(a, modulus); y > 1;) {
    previous = std::exchange(current, previous - x / y * current);
    x = std::exchange(y, x % y);
  }
  return current;
}

// Solves equations `form == value`, where the forms use the map's variables and the values do not.
class Inverter {
 public:
  Inverter(const IndexMap& map, const Facts& facts)
      : unknowns_(VarsOf(map.domain)), inside_(facts) {
    Enter(map.domain, inside_);
  }

  void Add(const Expr& form, const Expr& value) {
    const LinearForm linear = Linearize(inside_.Simplify(form));
    const auto is_same = [&](const Equation& other) { return other.form == linear; };
    if (equations_.size() < kMaxEquations && !linear.overflowed &&
        std::none_of(equations_.begin(), equations_.end(), is_same)) {
      equations_.push_back({linear, value});
    }
  }

  void Solve() {
    for (size_t progress = 0; progress != equations_.size() + solved_.size();) {
      progress = equations_.size() + solved_.size();
      for (size_t i = 0; i < equations_.size(); ++i) TakeApart(Reduced(equations_[i]));
      for (size_t i = 0; i < solved_.size(); ++i) UndoRemainder(Solution(solved_[i]));
      if (progress == equations_.size() + solved_.size()) Eliminate();
    }
  }

  // Null unless all that it uses is solved.
  Expr ValueOf(const Expr& expr) const {
    const Equation rest = Reduced({Linearize(inside_.Simplify(expr)), Index(0)});
    return rest.form.is_constant() ? Index(0) - rest.value : Expr();
  }

 private:
  struct Equation {
    LinearForm form;
    Expr value;
  };
  struct Solution {
    Expr atom;
    Expr value;
  };

  Expr WithSolutions(const Expr& expr) const {
    for (const auto& [atom, value] : solved_) {
      if (Equal(atom, expr)) return value;
    }
    return MapOperands(expr, [&](const Expr& operand) { return WithSolutions(operand); });
  }

  // Moves what is known to the value's side.
  Equation Reduced(const Equation& equation) const {
    Equation result{{}, equation.value - equation.form.constant};
    for (const Term& term : equation.form.terms) {
      const Expr known = WithSolutions(term.atom);
      if (UsesAnyVar(known, unknowns_)) {
        result.form.terms.push_back(term);
      } else {
        result.value = result.value - known * term.coefficient;
      }
    }
    return result;
  }

  // Where the values of `expr` start, if they span no more than `width`; otherwise null.
  Expr WindowOf(const Expr& expr, const Expr& width) const {
    const Interval bounds = inside_.Bounds(expr);
    if (bounds.has_min() && inside_.CanProve(Lt(expr - bounds.min, width)))
      return Index(bounds.min);
    if (!bounds.has_max() || !inside_.CanProve(Lt(Index(bounds.max) - expr, width))) return {};
    return Index(bounds.max) - width + 1;
  }

  void TakeApart(const Equation& equation) {
    const auto& [form, value] = equation;
    if (const Expr atom = form.AsAtom(); atom && atom.kind() != ExprKind::kMul) {
      return solved_.push_back({atom, value});
    }
    for (const Term& term : form.terms) {
      for (const Expr& factor : FactorsOf(term.atom)) {
        if (!UsesAnyVar(factor, unknowns_)) continue;
        const LinearForm slope = SlopeOf(form, factor);
        const bool falls = inside_.CanProve(Lt(slope.ToExpr(), Index(0)));
        const Expr unit = (slope * (falls ? -1 : 1)).ToExpr();
        if (UsesAnyVar(unit, unknowns_) || !inside_.CanProve(Lt(Index(0), unit))) continue;
        const auto [high, low] = Divide(form, Linearize(unit));
        const Expr start = WindowOf(low.ToExpr(), unit);
        if (!start) continue;
        if (IsInt(unit, 1) && form.terms.size() == 1) return Add(factor, Index(0) - value);
        Add(high.ToExpr(), FloorDiv(value - start, unit));
        Add(low.ToExpr(), FloorMod(value - start, unit) + start);
      }
    }
  }

  void UndoRemainder(const Solution& solution) {
    const auto& [atom, remainder] = solution;
    if (atom.kind() != ExprKind::kFloorMod || UsesAnyVar(atom[1], unknowns_)) return;
    const Expr& modulus = atom[1];
    if (const Expr quotient = ValueOf(FloorDiv(atom[0], modulus))) {
      return Add(atom[0], quotient * modulus + remainder);
    }
    // A rotation or a scramble: what is unknown in it takes no more values than the modulus.
    auto [form, value] = Reduced({Linearize(atom[0]), remainder});
    if (const int64_t scale = CommonDivisor(form);
        scale > 1 && AsInt(modulus).value_or(0) > 1 && std::gcd(scale, modulus->int_value) == 1) {
      form = Divide(form, FormOf(scale)).quotient;
      value = value * ModularInverse(scale, modulus->int_value);
    }
    if (const Expr quotient = ValueOf(FloorDiv(form.ToExpr(), modulus))) {
      Add(form.ToExpr(), quotient * modulus + FloorMod(value, modulus));
    } else if (const Expr start = WindowOf(form.ToExpr(), modulus)) {
      Add(form.ToExpr(), FloorMod(value - start, modulus) + start);
    }
  }

  // For a skew such as (i + j, i - j).
  void Eliminate() {
    const size_t count = equations_.size();
    for (size_t i = 0; i < count; ++i) {
      const Equation a = Reduced(equations_[i]);
      for (size_t j = 0; j < i && !a.form.is_constant(); ++j) {
        const Equation b = Reduced(equations_[j]);
        const auto& [atom, own] = a.form.terms[0];
        const int64_t other = b.form.CoefficientOf(atom);
        const LinearForm rest = a.form * other - b.form * own;
        if (other == 0 || rest.is_constant() || rest.overflowed) continue;
        const int64_t divisor = CommonDivisor(rest);
        Add(Divide(rest, FormOf(divisor)).quotient.ToExpr(),
            FloorDiv(a.value * other - b.value * own, Index(divisor)));
      }
    }
  }

  VarSet unknowns_;
  Facts inside_;
  std::vector<Equation> equations_;
  std::vector<Solution> solved_;
};

}  // namespace

std::vector<Var> SizesOf(const Func& func) {
  std::vector<Var> sizes = func.sizes;
  for (const Param& param : func.params) {
    if (param.var && param.var->role == VarRole::kSize) sizes.push_back(param.var);
  }
  return sizes;
}

absl::StatusOr<IndexMap> ReadIndexMap(const Func& func, const std::string& lambda,
                                      const std::vector<Range>& box, const Facts& facts) {
  TC_ASSIGN_OR_RETURN(const SyntaxTree tree, ParseSyntax(lambda, "<index_map>"));
  const Syntax& given = (*tree.root)[0][0];
  // TVM prints a map that has an inverse as `IndexMap.from_func(map, inverse_index_map=...)`.
  const bool is_wrapped = given.kind == SyntaxKind::kCall && given.children.size() > 1 &&
                          DottedName(given[0]).ends_with("IndexMap.from_func");
  const Syntax& syntax = is_wrapped ? given[1] : given;
  if (syntax.kind != SyntaxKind::kLambda) return Refuse("the index map must be a lambda");
  if (syntax.children.size() - 1 != box.size()) {
    return Refuse("the index map takes ", syntax.children.size() - 1, " indices, not ", box.size());
  }
  IndexMap map;
  std::vector<Var> names = SizesOf(func);
  for (size_t i = 0; i < box.size(); ++i) {
    names.push_back(IndexVar(syntax[i + 1].text));
    map.domain.loops.push_back({names.back(), box[i].min, box[i].extent});
  }
  const bool is_list = syntax[0].kind == SyntaxKind::kTuple || syntax[0].kind == SyntaxKind::kList;
  for (const Syntax* item : is_list ? syntax[0].children : std::vector{&syntax[0]}) {
    TC_ASSIGN_OR_RETURN(const Expr value, ParseIndex(tree, *item, names));
    if (!value->is_index) return Refuse("the index map must be arithmetic on its indices");
    map.values.push_back(value);
  }
  if (map.values.size() > kMaxRank) return Refuse("the limit is ", kMaxRank, " dimensions");
  if (!IsOneToOne(map, facts)) return Refuse("the index map cannot be shown to be one-to-one");
  return map;
}

absl::StatusOr<std::vector<Range>> BoxAround(const IndexMap& map, const Facts& facts) {
  std::vector<Range> box;
  for (const Expr& value : map.values) {
    if (value.kind() == ExprKind::kFloorMod && AsInt(value[1]).value_or(0) > 0) {
      box.push_back({Index(0), value[1]});
      continue;
    }
    const Span span = SpanOf(value, map.domain, facts);
    if (!span.min || !span.max) return Refuse("the range of a new index cannot be worked out");
    box.push_back({span.min, facts.Simplify(span.max - span.min + 1)});
  }
  return box;
}

std::vector<Expr> ApplyMap(const IndexMap& map, const std::vector<Expr>& point) {
  VarMap at;
  for (size_t i = 0; i < point.size(); ++i) at[map.domain.loops[i].var] = point[i];
  std::vector<Expr> image;
  image.reserve(map.values.size());
  for (const Expr& value : map.values) image.push_back(Substitute(value, at));
  return image;
}

std::optional<Inverse> Invert(const IndexMap& map, const std::vector<Expr>& image,
                              const Facts& facts) {
  Inverter inverter(map, facts);
  for (size_t i = 0; i < image.size(); ++i) inverter.Add(map.values[i], image[i]);
  inverter.Solve();
  Inverse inverse{.exists = True()};
  for (const auto& [var, min, extent] : map.domain.loops) {
    const Expr value = inverter.ValueOf(var);
    if (!value) return std::nullopt;
    inverse.point.push_back(facts.Simplify(value));
    const Expr& x = inverse.point.back();
    inverse.exists = And(inverse.exists, And(Le(min, x), Lt(x, min + extent)));
  }
  const std::vector<Expr> again = ApplyMap(map, inverse.point);
  for (size_t i = 0; i < image.size(); ++i) {
    inverse.exists = And(inverse.exists, Eq(again[i], image[i]));
  }
  return inverse;
}

}  // namespace tensorc
