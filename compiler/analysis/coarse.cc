#include "compiler/analysis/coarse.h"

#include <algorithm>
#include <list>

#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

constexpr size_t kLargestKeptApart = 4;

bool AreAlike(const Access& a, const Access& b) {
  const auto same_loop = [](const LoopRange& x, const LoopRange& y) {
    return x.var == y.var && x.extent == y.extent;
  };
  return a.buffer == b.buffer && a.is_write == b.is_write && a.in_init == b.in_init &&
         a.in_while == b.in_while &&
         std::ranges::equal(a.domain.loops, b.domain.loops, same_loop) &&
         Equal(a.indices, b.indices);
}

size_t HashOf(const Access& access) {
  size_t hash = std::hash<Buffer>()(access.buffer);
  for (const Expr& index : access.indices) hash = hash * 31 + (index ? index->hash : 0);
  return access.domain.loops.empty() ? hash : hash ^ access.domain.loops.back().var->hash;
}

}  // namespace

std::vector<Access> Coarsened(const std::vector<Access>& accesses) {
  using Alike = std::vector<const Access*>;
  std::unordered_map<size_t, std::list<Alike>> sets;
  std::vector<const Alike*> set_of;
  for (const Access& access : accesses) {
    std::list<Alike>& candidates = sets[HashOf(access)];
    auto set =
        std::ranges::find_if(candidates, [&](const Alike& s) { return AreAlike(*s[0], access); });
    if (set == candidates.end()) set = candidates.emplace(set);
    set->push_back(&access);
    set_of.push_back(&*set);
  }
  std::vector<Access> coarse;
  for (size_t i = 0; i < accesses.size(); ++i) {
    const Alike& set = *set_of[i];
    if (set.size() > kLargestKeptApart && set[0] != &accesses[i]) continue;
    Access& access = coarse.emplace_back(accesses[i]);
    if (set.size() <= kLargestKeptApart) continue;
    std::vector<Expr>& guards = access.domain.guards;
    for (const Access* other : set) {
      guards.erase(std::ranges::mismatch(guards, other->domain.guards).in1, guards.end());
    }
    access.is_certain = false;
    access.stmt = access.block = {};
  }
  return coarse;
}

bool AreOnOppositeSides(const Access& a, const Access& b) {
  const auto [first, second] = std::ranges::mismatch(a.domain.guards, b.domain.guards);
  if (first == a.domain.guards.end() || second == b.domain.guards.end()) return false;
  const auto denies = [](const Expr& guard, auto others, auto end) {
    const std::vector<Expr> terms = Conjuncts(Not(guard));
    return end - others >= std::ssize(terms) &&
           std::equal(terms.begin(), terms.end(), others, ExprEqual());
  };
  return denies(*second, first, a.domain.guards.end()) ||
         denies(*first, second, b.domain.guards.end());
}

}  // namespace tensorc
