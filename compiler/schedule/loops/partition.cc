#include "compiler/schedule/loops/partition.h"

#include <algorithm>
#include <utility>

#include "compiler/analysis/dependence.h"
#include "compiler/arith/walk.h"
#include "compiler/frontend/script/parser.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/allocations.h"
#include "compiler/schedule/edit/motion.h"
#include "compiler/schedule/edit/nest.h"
#include "compiler/schedule/loops/loops.h"

namespace tensorc {
namespace {

constexpr int64_t kMaxPartitionExtent = int64_t{1} << 48;

absl::StatusOr<Outcome> MergeTwo(const Func& func, const Var& a, const Var& b) {
  TC_ASSIGN_OR_RETURN(Site first, FindLoop(func, a));
  TC_ASSIGN_OR_RETURN(Site second, FindLoop(func, b));
  if (!SiblingsOf(first, second).ok()) std::swap(first, second);
  TC_ASSIGN_OR_RETURN(const Siblings siblings, SiblingsOf(first, second));
  if (first.depth() != second.depth()) return Refuse("they are not equally deep");
  TC_RETURN_IF_ERROR(CheckHasNoEffect(second.stmt()));
  const size_t top = siblings.item_depth();
  const Facts facts = FactsAt(first.Up(top));
  std::vector<LoopRange> ranges;
  VarMap renamed;
  for (size_t depth = top; depth <= first.depth(); ++depth) {
    const auto* ours = first.path[depth].As<For>();
    const auto* theirs = second.path[depth].As<For>();
    if (!ours || !theirs) return Refuse("the loops around them hold other statements");
    TC_RETURN_IF_ERROR(CheckReshapable(*ours));
    TC_RETURN_IF_ERROR(CheckReshapable(*theirs));
    if ((ours->min + ours->extent)->reads_memory ||
        !facts.CanProveEqual(ours->min, Substitute(theirs->min, renamed)) ||
        !facts.CanProveEqual(ours->extent, Substitute(theirs->extent, renamed))) {
      return Refuse("the bounds of '", ours->var->text, "' and '", theirs->var->text,
                    "' may differ");
    }
    ranges.push_back({ours->var, ours->min, ours->extent});
    renamed[theirs->var] = ours->var;
  }
  For merged = first.loop();
  const Stmt added = Substitute(second.loop().body, renamed);
  if (const auto hazard = FindDistributionHazard(ranges, merged.body, added, facts)) {
    return Refuse(hazard->reason);
  }
  merged.body = MakeSeq({merged.body, added});
  merged.kind = LoopKind::kSerial;
  const Stmt nest = Rebuilt(first, top, MakeStmt(merged, first.stmt()->pos));
  TC_ASSIGN_OR_RETURN(Func result, MoveEarlier(func, siblings, second.Up(top), nest));
  TC_RETURN_IF_ERROR(RecheckLoopKinds(*FindLoop(result, merged.var), top));
  return Outcome{std::move(result), {merged.var}, {}};
}

absl::StatusOr<Expr> ParseCondition(const Func& func, const Site& site, const std::string& text) {
  std::vector<Var> vars = func.sizes;
  for (const Param& param : func.params) {
    if (param.var) vars.push_back(param.var);
  }
  for (size_t depth = 0; depth < site.depth(); ++depth) {
    for (const Stmt& stmt : StmtsOf(site.path[depth])) {
      if (stmt == site.path[depth + 1]) break;
      const auto* bind = stmt.As<Bind>();
      if (bind != nullptr && bind->var->role == VarRole::kSize) vars.push_back(bind->var);
    }
  }
  TC_ASSIGN_OR_RETURN(const SyntaxTree tree,
                      ParseSyntax(absl::StrCat("1 if (", text, ") else 0"), "<condition>"));
  TC_ASSIGN_OR_RETURN(const Expr choice, ParseIndex(tree, (*tree.root)[0][0], vars));
  if (choice->reads_memory) return Refuse("the condition calls the host");
  return choice.kind() == ExprKind::kSelect ? choice[0] : Simplify(Ne(choice, Index(0)));
}

// Makes one item of a sequence, a branch that is always taken, of those from `first` to `last`.
// Gives the site of that branch.
absl::StatusOr<Site> Gather(Func& func, const Site& first, const Site& last) {
  TC_ASSIGN_OR_RETURN(const Siblings siblings, SiblingsOf(first, last));
  const std::vector<Stmt>& stmts = siblings.stmts();
  const auto begin = stmts.begin() + siblings.early;
  const auto end = stmts.begin() + siblings.late + 1;
  const Site range = {{MakeSeq({begin, end})}};
  const Site rest = {{MakeSeq({MakeSeq({stmts.begin(), begin}), MakeSeq({end, stmts.end()})})}};
  std::vector<Stmt> before;
  std::vector<Stmt> within;
  for (auto stmt = stmts.begin(); stmt != end; ++stmt) {
    bool is_within = stmt >= begin;
    if (is_within && stmt->As<Bind>() != nullptr) return Refuse("a binding stands between them");
    if (const auto* allocate = stmt->As<Allocate>()) {
      const bool is_own =
          UsersOf(rest, allocate->buffer).empty() && !UsersOf(range, allocate->buffer).empty();
      if (is_own != is_within && AnyExpr(*stmt, [](const Expr& e) { return e->reads_memory; })) {
        return Refuse("the shape of '", allocate->buffer->name, "' depends on data");
      }
      is_within = is_own;
    }
    (is_within ? within : before).push_back(*stmt);
  }
  const Stmt gathered = MakeStmt(If{True(), MakeSeq(within)});
  func = Replace(func, siblings.seq,
                 MakeSeq({MakeSeq(before), gathered, MakeSeq({end, stmts.end()})}));
  return FindAll({{func.body}}, [&](const Stmt& stmt) { return stmt == gathered; }).front();
}

}  // namespace

absl::StatusOr<Outcome> Merge(const Func& func, const std::vector<Var>& loops) {
  if (loops.size() < 2) return Refuse("it takes at least two loops");
  if (VarSet(loops.begin(), loops.end()).size() != loops.size()) {
    return Refuse("a loop is given twice");
  }
  Outcome outcome = {func, {loops.front()}, {}};
  for (size_t i = 1; i < loops.size(); ++i) {
    TC_RETURN_IF_ERROR(FindLoop(outcome.func, loops[i]).status());
    TC_ASSIGN_OR_RETURN(outcome, MergeTwo(outcome.func, outcome.loops.front(), loops[i]));
  }
  for (const Buffer& buffer : BuffersWritten(FindLoop(outcome.func, outcome.loops[0])->stmt())) {
    outcome.func = SinkAllocation(outcome.func, buffer);
  }
  return outcome;
}

absl::StatusOr<Outcome> PartitionLoop(const Func& func, const Var& var,
                                      const std::vector<std::optional<int64_t>>& factors) {
  TC_ASSIGN_OR_RETURN(const Site site, FindLoop(func, var));
  const For& loop = site.loop();
  TC_RETURN_IF_ERROR(CheckReshapable(loop));
  const auto unknowns = std::count(factors.begin(), factors.end(), std::nullopt);
  if (factors.empty()) return Refuse("there are no factors");
  if (unknowns > 1) return Refuse("at most one factor may be None");
  int64_t sum = 0;
  for (const std::optional<int64_t>& factor : factors) {
    if (factor && *factor < 1) return Refuse("the factor ", *factor, " is not positive");
    if (factor.value_or(0) > kMaxPartitionExtent - sum) return Refuse("the factors are too large");
    sum += factor.value_or(0);
  }
  const Facts facts = FactsAt(site);
  if (facts.CanProve(Lt(loop.extent, Index(sum)))) {
    return Refuse("the factors' sum ", sum, " is more than the extent");
  }
  const Expr rest = Max(loop.extent - sum, Index(0));
  std::vector<Expr> lengths;
  for (const std::optional<int64_t>& factor : factors)
    lengths.push_back(factor ? Index(*factor) : rest);
  if (unknowns == 0 && !IsInt(facts.Simplify(rest), 0)) lengths.push_back(rest);

  Outcome outcome;
  std::vector<Stmt> parts;
  Expr start = Index(0);
  for (const Expr& length : lengths) {
    const std::string suffix = absl::StrCat("_part", parts.size());
    For part = parts.empty() ? loop : *NamedCopy(func, site.stmt(), suffix).As<For>();
    part.min = facts.Simplify(loop.min + start);
    part.extent = facts.Simplify(Min(length, loop.extent - start));
    if (RunsInitWhenEmpty(loop) && !facts.CanProve(Lt(Index(0), part.extent))) {
      return Refuse("a part may be empty, which would restart the reduction; use ",
                    "decompose_reduction first");
    }
    start = start + length;
    outcome.loops.push_back(part.var);
    parts.push_back(MakeStmt(std::move(part), site.stmt()->pos));
  }
  outcome.func = Replace(func, site, MakeSeq(parts));
  return outcome;
}

absl::StatusOr<Outcome> Specialize(const Func& source, const Value& block_or_loop,
                                   const std::string& condition_text, const Value& last) {
  Func func = source;
  Site site = {{func.body}};
  if (!block_or_loop.As<BlockHandle>() || block_or_loop.As<BlockHandle>()->id != kRootBlock) {
    TC_ASSIGN_OR_RETURN(site, FindLoopOrBlock(func, block_or_loop));
  }
  Stmt version = site.stmt();
  if (!last.is_none()) {
    TC_ASSIGN_OR_RETURN(const Site end, FindLoopOrBlock(func, last));
    TC_ASSIGN_OR_RETURN(site, Gather(func, site, end));
    version = site.stmt().As<If>()->then_body;
  }
  TC_ASSIGN_OR_RETURN(const Expr condition, ParseCondition(func, site, condition_text));
  for (const Buffer& buffer : BuffersWritten(version)) {
    if (buffer->scope == Scope::kConstant) {
      return Refuse("'", buffer->name, "' is computed when compiling, so it has only one version");
    }
  }
  const Stmt copy = NamedCopy(func, version, "_else");
  Outcome outcome;
  outcome.func =
      Replace(func, site, MakeStmt(If{condition, version, IsEmpty(copy) ? Stmt() : copy}));
  const auto is_block = [](const Stmt& stmt) { return stmt.As<Block>() != nullptr; };
  for (const Site& block : FindAll({{copy}}, is_block)) outcome.blocks.push_back(block.block().id);
  return outcome;
}

}  // namespace tensorc
