#include "compiler/schedule/lift/distribute.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/analysis/dependence.h"

#include "compiler/arith/walk.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {
namespace {

// The work is quadratic in the statements of one body, so a longer one stays as it is.
constexpr size_t kMaxStatements = 48;
constexpr int32_t kMaxInlinedSize = 64;
constexpr double kMaxExpandedElements = 1 << 28;

using Stmts = std::vector<Stmt>;

Stmt Slice(const Stmts& stmts, size_t begin, size_t end) {
  return MakeSeq(
      {stmts.begin() + static_cast<ptrdiff_t>(begin), stmts.begin() + static_cast<ptrdiff_t>(end)});
}

// Whether the binding at `at` would have the same value at each of its uses.
bool CanInline(const Stmts& stmts, size_t at) {
  const Bind& bind = *stmts[at].As<Bind>();
  if (bind.value->has_effect || bind.value->size > kMaxInlinedSize) return false;
  size_t end = stmts.size();
  while (end > at + 1 && !UsesVar(stmts[end - 1], bind.var)) --end;
  const auto sizes_a_temporary = [&](const Stmt& s) {
    return s.As<Allocate>() != nullptr && UsesVar(s, bind.var);
  };
  if (!bind.value->reads_memory) return true;
  if (AnyStmt(Slice(stmts, at + 1, end), sizes_a_temporary)) return false;
  // A store evaluates everything before it writes.
  if (end > at + 1 && stmts[end - 1].As<Store>() != nullptr) --end;
  const std::vector<Buffer> written = BuffersWritten(Slice(stmts, at + 1, end));
  const std::vector<Buffer> read = BuffersRead(stmts[at]);
  return std::find_first_of(read.begin(), read.end(), written.begin(), written.end()) == read.end();
}

// A float that cannot be inlined into the loops after it becomes a temporary.
Stmts WithoutBindings(Stmts stmts) {
  for (size_t i = 0; i < stmts.size(); ++i) {
    const auto* bind = stmts[i].As<Bind>();
    if (bind == nullptr) continue;
    const Stmt rest = Slice(stmts, i + 1, stmts.size());
    Stmts definition;
    Expr value = bind->value;
    if (!CanInline(stmts, i)) {
      if (!value.type().is_float() || !HoldsLoop(rest)) continue;
      const Buffer cell({.name = bind->var->text, .type = value.type(), .scope = Scope::kLocal});
      definition = {MakeStmt(Allocate{cell}), MakeStore(cell, {}, value, stmts[i]->pos)};
      value = MakeLoad(cell, {});
    }
    const Stmt substituted = Substitute(rest, {{bind->var, value}});
    stmts = StmtsOf(MakeSeq({Slice(stmts, 0, i), MakeSeq(definition), substituted}));
    --i;
  }
  return stmts;
}

// Two branches that store to one element become one store of a selection.
Stmt AsSelection(const Stmt& stmt) {
  const If& branch = *stmt.As<If>();
  const auto* a = branch.then_body.As<Store>();
  const auto* b = branch.else_body ? branch.else_body.As<Store>() : nullptr;
  if (a == nullptr || b == nullptr || a->buffer != b->buffer || !Equal(a->indices, b->indices)) {
    return stmt;
  }
  return MakeStore(a->buffer, a->indices, Select(branch.condition, a->value, b->value), stmt->pos);
}

// A branch on indices alone goes around each of its statements.
Stmt DistributeBranch(const Stmt& stmt) {
  const If& branch = *stmt.As<If>();
  const Stmts body = StmtsOf(branch.then_body);
  const auto defines = [](const Stmt& s) { return s.As<Bind>() || s.As<Allocate>(); };
  if (branch.else_body || !branch.condition->is_index ||
      std::any_of(body.begin(), body.end(), defines)) {
    return AsSelection(stmt);
  }
  Stmts guarded;
  for (const Stmt& each : body) {
    const auto* loop = each.As<For>();
    if (loop == nullptr || !loop->min->is_index || !loop->extent->is_index) {
      guarded.push_back(MakeIf(branch.condition, each));
      continue;
    }
    // Inside the loop it leaves the nest perfect.
    For inner = *loop;
    inner.body = DistributeBranch(MakeStmt(If{branch.condition, loop->body}));
    guarded.push_back(MakeStmt(std::move(inner), each->pos));
  }
  return MakeSeq(guarded);
}

// `for k: if k == 0: ...` runs its statement once.
Stmt WithoutIdleIterations(const Stmt& stmt, const Facts& facts) {
  const For& loop = *stmt.As<For>();
  Site site{{stmt, loop.body}};
  while (const auto* inner = site.stmt().As<For>()) site.path.push_back(inner->body);
  const auto* branch = site.stmt().As<If>();
  if (branch == nullptr || branch->else_body || !loop.min->is_index) return stmt;
  std::vector<Expr> terms = Conjuncts(branch->condition);
  for (auto term = terms.begin(); term != terms.end(); ++term) {
    if (term->kind() != ExprKind::kEq || (*term)[0] != loop.var || !Equal((*term)[1], loop.min) ||
        !branch->condition->is_index || !facts.CanProve(Lt(Index(0), loop.extent))) {
      continue;
    }
    terms.erase(term);
    const Stmt body = Rebuilt(site, 1, MakeIf(AllOf(terms), branch->then_body));
    return Substitute(body, {{loop.var, loop.min}});
  }
  return stmt;
}

bool IsSharedByIterations(const Buffer& buffer, const Stmt& loop, const Facts& facts) {
  const std::vector<Access> accesses = AccessesOf(loop, buffer);
  const auto differs = [](const auto& a, const auto& b) { return Differs(a, b, 1); };
  return std::any_of(accesses.begin(), accesses.end(), [&](const Access& a) {
    return a.is_write && std::any_of(accesses.begin(), accesses.end(), [&](const Access& b) {
             return MayOverlap(a, b, differs, facts);
           });
  });
}

// Gives the temporary that replaces the one allocated at `stmts[at]` outside the loop, or null.
Buffer Expand(const For& loop, Stmts& stmts, size_t at, const Facts& facts) {
  const Buffer old = stmts[at].As<Allocate>()->buffer;
  const Stmt body = MakeSeq(stmts);
  const auto passes_it = [&](const Expr& e) {
    return e.kind() == ExprKind::kBufferRef && e->buffer == old;
  };
  const auto is_fixed = [](const Expr& extent) {
    return !extent->reads_memory && !AnyExpr(extent, [](const Expr& e) {
      return e.kind() == ExprKind::kVar && e->role != VarRole::kSize;
    });
  };
  if (!old->strides.empty() || !old->alignments.empty() || AnyExpr(body, passes_it) ||
      !std::all_of(old->shape.begin(), old->shape.end(), is_fixed)) {
    return {};
  }
  Buffer buffer = old;
  if (IsSharedByIterations(old, MakeStmt(For{loop.var, loop.min, loop.extent, body}), facts)) {
    if (!is_fixed(loop.extent) || !loop.min->is_index) return {};
    BufferNode node = *old;
    node.scope = Scope::kGlobal;
    node.shape.insert(node.shape.begin(), Simplify(Max(loop.extent, Index(0))));
    double elements = 1;
    for (const Expr& size : node.shape) elements *= static_cast<double>(AsInt(size).value_or(1));
    if (elements > kMaxExpandedElements) return {};
    buffer = Buffer(std::move(node));
    stmts = StmtsOf(RewriteAccesses(body, [&](Element element) {
      if (element.buffer != old) return element;
      element.indices.insert(element.indices.begin(), loop.var - loop.min);
      return Element{buffer, std::move(element.indices)};
    }));
  }
  stmts.erase(stmts.begin() + static_cast<ptrdiff_t>(at));
  return buffer;
}

bool UsesDefinitionOf(const Stmt& user, const Stmt& definitions) {
  const Stmts stmts = StmtsOf(definitions);
  return std::any_of(stmts.begin(), stmts.end(), [&](const Stmt& stmt) {
    if (const auto* bind = stmt.As<Bind>()) return UsesVar(user, bind->var);
    const auto* allocate = stmt.As<Allocate>();
    return allocate != nullptr && !UsersOf({{user}}, allocate->buffer).empty();
  });
}

Stmt DistributeLoop(const Stmt& stmt, bool expands, const Facts& facts) {
  const For& loop = *stmt.As<For>();
  Stmts stmts = StmtsOf(loop.body);
  if (stmts.size() == 1) return WithoutIdleIterations(stmt, facts);
  if (stmts.size() > kMaxStatements || loop.min->has_effect || loop.extent->has_effect) return stmt;
  Stmts result;
  // Between plain statements a temporary is best left in a register.
  for (size_t i = expands && HoldsLoop(loop.body) ? stmts.size() : 0; i-- > 0;) {
    if (stmts[i].As<Allocate>() == nullptr) continue;
    if (const Buffer buffer = Expand(loop, stmts, i, facts)) {
      result.insert(result.begin(), MakeStmt(Allocate{buffer}));
    }
  }
  size_t begin = 0;
  for (size_t end = 1; end <= stmts.size(); ++end) {
    For part = loop;
    part.body = Slice(stmts, begin, end);
    if (end < stmts.size()) {
      const Stmt rest = Slice(stmts, end, stmts.size());
      if (UsesDefinitionOf(rest, part.body) ||
          FindDistributionHazard({{loop.var, loop.min, loop.extent}}, part.body, rest, facts)) {
        continue;
      }
    } else if (begin == 0) {
      return stmt;
    }
    if (end < stmts.size()) {
      part.var = FreshVar(loop.var);
      part.body = Substitute(part.body, {{loop.var, part.var}});
    }
    result.push_back(WithoutIdleIterations(MakeStmt(std::move(part), stmt->pos), facts));
    begin = end;
  }
  return MakeSeq(result);
}

}  // namespace

bool HoldsLoop(const Stmt& stmt) {
  return AnyStmt(stmt, [](const Stmt& inner) { return inner.As<For>() != nullptr; });
}

Site BoxOf(const Stmt& stmt) {
  Site site{{stmt}};
  VarSet vars;
  while (const auto* loop = site.stmt().As<For>()) {
    const Expr bounds = MakeBinary(ExprKind::kAdd, loop->min, loop->extent);
    if (bounds->reads_memory || bounds->has_effect || UsesAnyVar(bounds, vars)) break;
    vars.insert(loop->var);
    site.path.push_back(loop->body);
  }
  return site;
}

Stmt Distribute(const Stmt& stmt, bool expands, Facts& facts) {
  Stmt result = stmt;
  if (const auto* seq = stmt.As<Seq>(); seq != nullptr && seq->stmts.size() <= kMaxStatements) {
    result = MakeSeq(WithoutBindings(seq->stmts));
  }
  result = MapChildren(result, facts,
                       [&](const Stmt& child) { return Distribute(child, expands, facts); });
  if (result.As<If>() != nullptr) return DistributeBranch(result);
  return result.As<For>() != nullptr ? DistributeLoop(result, expands, facts) : result;
}

}  // namespace tensorc
