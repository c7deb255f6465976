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
#include "compiler/schedule/lift/bound_size.h"
#include "compiler/schedule/lift/nests.h"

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
    if (bind == nullptr || BindsSize(stmts[i])) continue;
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
  const Site site = PerfectNestOf(stmt);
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

bool IsOfSizes(const Expr& expr, bool or_strides) {
  return !expr->reads_memory && !AnyExpr(expr, [&](const Expr& e) {
    return e.kind() == ExprKind::kVar &&
           (or_strides ? !IsSizeOrStride(e) : e->role != VarRole::kSize);
  });
}

// An extent that serves all iterations of the loop, or null. From version 2 it may be a triangle's.
Expr ExtentOutside(const Expr& extent, const For& loop, int version, const Facts& facts) {
  if (IsOfSizes(extent, version > 1)) return extent;
  if (version == 1 || !extent->is_index) return {};
  if (!UsesVar(extent, loop.var)) return extent;
  const Expr largest = SpanOf(extent, {{{loop.var, loop.min, loop.extent}}, {}}, facts).max;
  return largest && largest->is_index ? facts.Simplify(Max(largest, Index(0))) : Expr();
}

// Gives the temporary that replaces the one allocated at `stmts[at]` outside the loop, or null.
Buffer Expand(const For& loop, Stmts& stmts, size_t at, int version, const Facts& facts) {
  const Buffer old = stmts[at].As<Allocate>()->buffer;
  const Stmt body = MakeSeq(stmts);
  const auto passes_it = [&](const Expr& e) {
    return e.kind() == ExprKind::kBufferRef && e->buffer == old;
  };
  const auto sizes_it = [&](const Stmt& stmt) {
    return stmt.As<Bind>() != nullptr && UsesVar(stmts[at], stmt.As<Bind>()->var);
  };
  if (!old->strides.empty() || !old->alignments.empty() || AnyExpr(body, passes_it) ||
      std::ranges::any_of(stmts, sizes_it)) {
    return {};
  }
  BufferNode node = *old;
  for (Expr& extent : node.shape) {
    if (!(extent = ExtentOutside(extent, loop, version, facts))) return {};
  }
  Expr position;
  // Without a dimension for it, a loop of one iteration would pass for a reduction loop.
  if ((version > 1 && IsInt(loop.extent, 1)) ||
      IsSharedByIterations(old, MakeStmt(For{loop.var, loop.min, loop.extent, body}), facts)) {
    if (!loop.min->is_index) return {};
    // The rows of a triangle stay in line, so that a box around it maps onto the temporary.
    const bool keeps_rows =
        version > 1 && !IsOfSizes(loop.min, true) && facts.CanProve(Le(Index(0), loop.min));
    const Expr extent =
        ExtentOutside(keeps_rows ? loop.min + loop.extent : loop.extent, loop, version, facts);
    if (!extent) return {};
    position = keeps_rows ? loop.var : loop.var - loop.min;
    node.scope = Scope::kGlobal;
    node.shape.insert(node.shape.begin(), Simplify(Max(extent, Index(0))));
    double elements = 1;
    for (const Expr& size : node.shape) elements *= static_cast<double>(AsInt(size).value_or(1));
    if (elements > kMaxExpandedElements) return {};
  }
  Buffer buffer = old;
  if (node.shape != old->shape) {
    buffer = Buffer(std::move(node));
    stmts = StmtsOf(RewriteAccesses(body, [&](Element element) {
      if (element.buffer != old) return element;
      if (position) element.indices.insert(element.indices.begin(), position);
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

// Whether it stores to several channels of pixels, or fields of records, and has no long loop. Cut
// apart, each store would fill only part of each vector.
bool FillsChannels(const For& loop) {
  constexpr int64_t kMostChannels = 4;
  const auto is_short = [](const Expr& extent) {
    return AsInt(extent).value_or(kMostChannels + 1) <= kMostChannels;
  };
  int stores = 0;
  const bool is_long = AnyStmt(loop.body, [&](const Stmt& stmt) {
    const auto* store = stmt.As<Store>();
    if (store != nullptr && store->indices.size() > 1 && is_short(store->buffer->shape.back()) &&
        !UsesVar(store->indices.back(), loop.var)) {
      ++stores;
    }
    return stmt.As<While>() != nullptr ||
           (stmt.As<For>() != nullptr && !is_short(stmt.As<For>()->extent));
  });
  return !is_long && stores > 1 && !is_short(loop.extent);
}

// Whether an innermost loop updates the variable and stores each of its values, as a scan does. No
// rule tiles that, and its row is best left whole.
bool IsRunningValue(const Buffer& variable, const Stmt& body) {
  return variable->shape.empty() && AnyStmt(body, [&](const Stmt& stmt) {
           const auto* loop = stmt.As<For>();
           if (loop == nullptr || HoldsLoop(loop->body) || WritesOf(loop->body, variable).empty())
             return false;
           return AnyStmt(loop->body, [&](const Stmt& inner) {
             const auto* store = inner.As<Store>();
             const auto moves = [&](const Expr& index) { return UsesVar(index, loop->var); };
             return store != nullptr && std::ranges::any_of(store->indices, moves) &&
                    !ReadsOf(inner, variable).empty();
           });
         });
}

Stmt DistributeLoop(const Stmt& stmt, LiftOptions options, const Facts& facts) {
  const For& loop = *stmt.As<For>();
  Stmts stmts = StmtsOf(loop.body);
  if (stmts.size() == 1) return WithoutIdleIterations(stmt, facts);
  if (stmts.size() > kMaxStatements || loop.min->has_effect || loop.extent->has_effect) return stmt;
  if (options.version > 1 && (AnyStmt(stmt, BindsSize) || IsTimeLoop(stmt) || FillsChannels(loop)))
    return stmt;
  Stmts result;
  // Between plain statements a temporary is best left in a register.
  for (size_t i = options.expands && HoldsLoop(loop.body) ? stmts.size() : 0; i-- > 0;) {
    const auto* allocate = stmts[i].As<Allocate>();
    if (allocate == nullptr || (options.version > 1 && IsRunningValue(allocate->buffer, loop.body)))
      continue;
    if (const Buffer buffer = Expand(loop, stmts, i, options.version, facts)) {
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

Stmt Distribute(const Stmt& stmt, LiftOptions options, Facts& facts) {
  Stmt result = stmt;
  if (const auto* seq = stmt.As<Seq>(); seq != nullptr && seq->stmts.size() <= kMaxStatements) {
    result = MakeSeq(WithoutBindings(seq->stmts));
  }
  result = MapChildren(result, facts,
                       [&](const Stmt& child) { return Distribute(child, options, facts); });
  if (result.As<If>() != nullptr) return DistributeBranch(result);
  return result.As<For>() != nullptr ? DistributeLoop(result, options, facts) : result;
}

}  // namespace tensorc
