// The questions of dependence.h that are about sets of elements.

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/analysis/dependence.h"
#include "compiler/arith/digits.h"
#include "compiler/arith/knowledge.h"
#include "compiler/arith/presburger.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

// One execution of an access, under variables of its own.
struct Instance {
  Domain domain;
  std::vector<Var> vars;
  std::vector<Expr> indices;
};

// Memory may change from one execution to the next, so each load becomes an unknown.
Expr WithoutLoads(const Expr& expr) {
  if (!expr->reads_memory) return expr;
  if (expr->buffer || expr.kind() == ExprKind::kCallPacked) {
    return MakeVar("loaded", expr.type(), VarRole::kValue);
  }
  return MapOperands(expr, WithoutLoads);
}

Instance InstanceOf(const Domain& domain, const std::vector<Expr>& indices) {
  Instance instance;
  VarMap renamed;
  const auto rename = [&](const Expr& e) { return e ? Substitute(WithoutLoads(e), renamed) : e; };
  for (const LoopRange& loop : domain.loops) {
    instance.vars.push_back(FreshVar(loop.var));
    instance.domain.loops.push_back({instance.vars.back(), rename(loop.min), rename(loop.extent)});
    renamed[loop.var] = instance.vars.back();
  }
  for (const Expr& guard : domain.guards) instance.domain.guards.push_back(rename(guard));
  for (const Expr& index : indices) instance.indices.push_back(rename(index));
  return instance;
}

bool IsPlainlyEmpty(const Domain& domain) {
  return std::any_of(domain.loops.begin(), domain.loops.end(),
                     [](const LoopRange& loop) { return AsInt(loop.extent).value_or(1) <= 0; });
}

// Enters the domain, and gives its guards as they simplify before they are known.
std::vector<Expr> EnterKeepingGuards(const Domain& domain, Facts& facts) {
  Enter({domain.loops, {}}, facts);
  std::vector<Expr> guards;
  for (const Expr& guard : domain.guards) {
    guards.push_back(facts.Simplify(guard));
    facts.Assume(guards.back());
  }
  return guards;
}

bool MayMeet(const Instance& a, const Instance& b, Relation related, Facts facts) {
  if (IsPlainlyEmpty(a.domain) || IsPlainlyEmpty(b.domain)) return false;
  std::vector<Expr> conditions = EnterKeepingGuards(a.domain, facts);
  for (const Expr& guard : EnterKeepingGuards(b.domain, facts)) conditions.push_back(guard);
  Knowledge& known = facts.knowledge();
  std::vector<LinearForm> equations;
  for (size_t i = 0; i < a.indices.size(); ++i) {
    if (!a.indices[i] || !b.indices[i]) continue;
    equations.push_back(known.ValueOf(facts.Simplify(a.indices[i])) -
                        known.ValueOf(facts.Simplify(b.indices[i])));
  }
  for (const Expr& guard : conditions) {
    if (IsInt(guard, 0)) return false;
    if (guard.kind() == ExprKind::kEq && guard[0].type() == kIndex) {
      equations.push_back(known.ValueOf(guard[0]) - known.ValueOf(guard[1]));
    }
  }
  VarSet unknowns(a.vars.begin(), a.vars.end());
  unknowns.insert(b.vars.begin(), b.vars.end());
  const DigitSolver solver(equations, std::move(unknowns), known);
  if (solver.has_no_solution()) return false;

  VarMap same;
  for (size_t i = 0; i < std::min(a.vars.size(), b.vars.size()); ++i) {
    if (solver.IsZero(FormOfAtom(a.vars[i]) - FormOfAtom(b.vars[i]))) same[b.vars[i]] = a.vars[i];
  }
  const Expr relation = facts.Simplify(Substitute(related(a.vars, b.vars), same));
  if (IsInt(relation, 0)) return false;
  for (const LinearForm& zero : solver.Results()) {
    known.AssumeNonNegative(zero);
    known.AssumeNonNegative(zero * -1);
    if (known.IsExact(zero)) conditions.push_back(Eq(zero.ToExpr(), Index(0)));
  }
  conditions.push_back(facts.Simplify(relation));
  if (IsInt(conditions.back(), 0)) return false;
  return IsSatisfiable(AllOf(conditions), facts) != Answer::kNo;
}

bool IsUsable(const Access& write) {
  const auto is_known = [](const Expr& index) { return index && !index->reads_memory; };
  return write.is_certain && std::all_of(write.indices.begin(), write.indices.end(), is_known);
}

bool CoversOne(const std::vector<Access>& writes, const Access& access, Facts facts) {
  Instance read = InstanceOf(access.domain, access.indices);
  if (IsPlainlyEmpty(read.domain)) return true;
  const std::vector<Expr>& shape = access.buffer->shape;
  for (size_t i = 0; i < shape.size(); ++i) {
    // An index that depends on data is checked, so it is somewhere inside the buffer.
    if (access.indices[i] && !access.indices[i]->reads_memory) continue;
    read.indices[i] = IndexVar("any");
    read.domain.loops.push_back({read.indices[i], Index(0), shape[i]});
  }
  const std::vector<Expr> guards = EnterKeepingGuards(read.domain, facts);
  for (const Access& write : writes) {
    if (!IsUsable(write)) continue;
    const auto box = ExactImage({write.domain, write.indices}, facts);
    bool is_inside = box.has_value();
    for (size_t i = 0; is_inside && i < shape.size(); ++i) {
      const auto& [min, max] = (*box)[i];
      const Expr& index = read.indices[i];
      is_inside = facts.CanProve(And(Le(min, index), Le(index, max))) ||
                  facts.CanProve(And(Le(min, Index(0)), Le(shape[i] - 1, max)));
    }
    if (is_inside) return true;
  }
  std::vector<Witness> witnesses;
  for (const Access& write : writes) {
    if (!IsUsable(write)) continue;
    const IndexMap untiled = Untile({write.domain, write.indices}, facts);
    const Instance instance = InstanceOf(untiled.domain, untiled.values);
    std::vector<Expr> conditions = instance.domain.guards;
    for (const auto& [var, min, extent] : instance.domain.loops) {
      conditions.push_back(And(Le(min, var), Lt(var, min + extent)));
    }
    for (size_t i = 0; i < shape.size(); ++i) {
      conditions.push_back(Eq(instance.indices[i], facts.Simplify(read.indices[i])));
    }
    witnesses.push_back({instance.vars, AllOf(conditions)});
  }
  return IsSatisfiable(AllOf(guards), facts, witnesses) == Answer::kNo;
}

}  // namespace

Expr IsEarlier(const std::vector<Var>& a, const std::vector<Var>& b, size_t count) {
  Expr earlier = False();
  for (size_t i = count; i-- > 0;) earlier = Or(Lt(a[i], b[i]), And(Eq(a[i], b[i]), earlier));
  return earlier;
}

Expr Differs(const std::vector<Var>& a, const std::vector<Var>& b, size_t count) {
  Expr differs = False();
  for (size_t i = 0; i < count; ++i) differs = Or(differs, Ne(a[i], b[i]));
  return differs;
}

bool MayOverlap(const Access& a, const Access& b, Relation related, const Facts& facts) {
  return MayMeet(InstanceOf(a.domain, a.indices), InstanceOf(b.domain, b.indices), related, facts);
}

bool MayOverlap(const Access& a, const Access& b, const Facts& facts) {
  return MayOverlap(a, b, [](const auto&, const auto&) { return True(); }, facts);
}

bool Covers(const std::vector<Access>& writes, const std::vector<Access>& reads,
            const Facts& facts) {
  return std::all_of(reads.begin(), reads.end(),
                     [&](const Access& read) { return CoversOne(writes, read, facts); });
}

bool IsOneToOne(const IndexMap& map, const Facts& facts) {
  for (const LoopRange& loop : map.domain.loops) {
    const auto uses = [&](const Expr& expr) { return expr && UsesVar(expr, loop.var); };
    const auto bounds_use = [&](const LoopRange& l) { return uses(l.min) || uses(l.extent); };
    const bool is_used = std::any_of(map.values.begin(), map.values.end(), uses) ||
                         std::any_of(map.domain.guards.begin(), map.domain.guards.end(), uses) ||
                         std::any_of(map.domain.loops.begin(), map.domain.loops.end(), bounds_use);
    if (!is_used && !IsPlainlyEmpty(map.domain) && !facts.CanProve(Le(loop.extent, Index(1)))) {
      return false;
    }
  }
  const auto differs = [](const auto& a, const auto& b) { return Differs(a, b, a.size()); };
  return !MayMeet(InstanceOf(map.domain, map.values), InstanceOf(map.domain, map.values), differs,
                  facts);
}

bool ProveExactly(const Expr& condition, const Facts& facts) {
  const Expr simplified = facts.Simplify(condition);
  return IsInt(simplified, 1) || IsSatisfiable(Not(WithoutLoads(simplified)), facts) == Answer::kNo;
}

}  // namespace tensorc
