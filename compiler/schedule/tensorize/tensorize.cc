#include "compiler/schedule/tensorize/tensorize.h"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/printer.h"
#include "compiler/schedule/edit/nest.h"
#include "compiler/schedule/reduction/reduction.h"
#include "compiler/schedule/tensorize/tensor_intrinsic.h"

namespace tensorc {
namespace {

bool IsBlock(const Stmt& stmt) { return stmt.As<Block>() != nullptr; }

// A block around `body`, which stands in for `original` at `site`.
Block BlockAround(const Func& func, const Site& site, const Stmt& original, const Stmt& body) {
  const std::vector<Site> inner = FindAll({{original}}, IsBlock);
  const std::string name = inner.empty() ? "loops" : inner[0].block().name;
  Block block{.id = NewBlockId(), .name = UnusedBlockName(func, name + "_o"), .predicate = True()};
  VarMap axes;
  for (const For* loop : site.Loops()) {
    if (!UsesVar(body, loop->var)) continue;
    const bool reduces = AnyStmt(original, [&](const Stmt& stmt) {
      const auto* each = stmt.As<Block>();
      return each != nullptr &&
             std::any_of(each->axes.begin(), each->axes.end(), [&](const Axis& a) {
               return a.kind == AxisKind::kReduce && UsesVar(a.value, loop->var);
             });
    });
    // Evaluating a range that reads memory once more could give another answer.
    const bool is_fixed = !loop->min->reads_memory && !loop->extent->reads_memory;
    if (!is_fixed) continue;
    const Var var = axes[loop->var] = IndexVar("v" + loop->var->text);
    block.axes.push_back({var, reduces ? AxisKind::kReduce : AxisKind::kSpatial, loop->min,
                          loop->extent, loop->var});
  }
  block.body = Substitute(body, axes);
  return block;
}

// A perfect nest of loops around one store, with the axes of blocks replaced by their values.
struct StoreNest {
  std::vector<LoopRange> loops;
  Store store;
};

absl::StatusOr<StoreNest> StoreNestOf(Stmt stmt, Facts facts) {
  StoreNest nest;
  while (stmt.As<Store>() == nullptr) {
    if (const auto* loop = stmt.As<For>()) {
      const Expr extent = facts.Simplify(loop->extent);
      if (!AsInt(extent) || !IsInt(loop->min, 0)) {
        return Refuse("loop '", loop->var->text, "' does not have a literal range from 0");
      }
      if (!IsInt(extent, 1)) nest.loops.push_back({loop->var, loop->min, extent});
      facts.AddLoop(loop->var, loop->min, extent);
      stmt = Stmt(loop->body);
    } else if (const auto* block = stmt.As<Block>(); block != nullptr && !block->init) {
      if (!facts.CanProve(block->predicate)) {
        return Refuse("block '", block->name, "' has a guard; pad it or partition the loop first");
      }
      std::vector<Expr> values;
      for (const Axis& axis : block->axes) values.push_back(axis.value);
      if (std::any_of(values.begin(), values.end(),
                      [](const Expr& e) { return e->reads_memory; })) {
        return Refuse("an axis of block '", block->name, "' depends on data");
      }
      stmt = Substitute(block->body, AxesTo(block->axes, values));
    } else {
      return Refuse("it is not a perfect nest of loops around one store");
    }
  }
  nest.store = *MapOwnExprs(stmt, [&](const Expr& e) { return facts.Simplify(e); }).As<Store>();
  return nest;
}

// Where a buffer of the intrinsic lies in one of the function.
struct View {
  Buffer buffer;
  std::vector<Expr> origin;
  std::vector<size_t> dimensions;  // For each of the intrinsic's.
};

class Matcher {
 public:
  Matcher(const StoreNest& pattern, const StoreNest& nest) {
    for (size_t i = 0; i < nest.loops.size(); ++i) {
      loops_[pattern.loops[i].var] = nest.loops[i].var;
      inner_.insert(nest.loops[i].var);
    }
  }

  bool Match(const Expr& pattern, const Expr& expr) {
    if (pattern.type() != expr.type()) return false;
    if (!pattern->reads_memory) return Equal(Simplify(Substitute(pattern, loops_)), expr);
    if (pattern.kind() != expr.kind() || pattern->fn != expr->fn) return false;
    if (pattern.kind() == ExprKind::kLoad) return MatchElement(pattern, expr);
    const auto saved = views;
    const auto match = [&](const Expr& a, const Expr& b) { return Match(a, b); };
    const std::vector<Expr>& parts = expr->operands;
    if (std::equal(pattern->operands.begin(), pattern->operands.end(), parts.begin(), match)) {
      return true;
    }
    views = saved;
    const bool commutes = expr.kind() == ExprKind::kAdd || expr.kind() == ExprKind::kMul;
    return commutes && Match(pattern[0], expr[1]) && Match(pattern[1], expr[0]);
  }

  std::unordered_map<Buffer, View> views;

 private:
  bool MatchElement(const Expr& pattern, const Expr& load) {
    View view{load->buffer, load->operands, {}};
    for (const Expr& part : pattern->operands) {
      const Expr index = Substitute(part, loops_);
      const auto fits = [&](size_t d) {
        return std::count(view.dimensions.begin(), view.dimensions.end(), d) == 0 &&
               !UsesAnyVar(Simplify(view.origin[d] - index), inner_);
      };
      size_t dimension = view.origin.size();
      while (dimension > 0 && !fits(dimension - 1)) --dimension;
      if (dimension-- == 0) return false;
      view.origin[dimension] = Simplify(view.origin[dimension] - index);
      view.dimensions.push_back(dimension);
    }
    const auto varies = [&](const Expr& e) {
      return e->reads_memory || e->has_effect || UsesAnyVar(e, inner_);
    };
    if (std::any_of(view.origin.begin(), view.origin.end(), varies)) return false;
    const View& known = views.try_emplace(pattern->buffer, view).first->second;
    return known.buffer == view.buffer && known.dimensions == view.dimensions &&
           Equal(known.origin, view.origin);
  }

  VarMap loops_;
  VarSet inner_;
};

absl::StatusOr<Stmt> Instantiate(const Intrinsic& intrinsic, const StoreNest& nest) {
  const absl::StatusOr<StoreNest> pattern = StoreNestOf(intrinsic.description.body, {});
  if (!pattern.ok()) return Refuse("in the intrinsic's description, ", pattern.status().message());
  const auto extents = [](const StoreNest& each) {
    std::string text;
    for (const LoopRange& loop : each.loops) {
      absl::StrAppend(&text, text.empty() ? "" : ", ", loop.extent->int_value);
    }
    return text;
  };
  if (extents(*pattern) != extents(nest)) {
    return Refuse("its loops have extents (", extents(nest), "), and the intrinsic's (",
                  extents(*pattern), ")");
  }
  Matcher matcher(*pattern, nest);
  const auto target = [](const Store& store) { return MakeLoad(store.buffer, store.indices); };
  if (!matcher.Match(target(pattern->store), target(nest.store)) ||
      !matcher.Match(pattern->store.value, nest.store.value)) {
    return Refuse("it computes\n", ToScript(MakeStmt(nest.store)), "and the intrinsic computes\n",
                  ToScript(MakeStmt(pattern->store)));
  }
  std::unordered_map<Buffer, View> views;
  for (size_t i = 0; i < intrinsic.description.params.size(); ++i) {
    const Buffer& described = intrinsic.description.params[i].buffer;
    const View& view = views[intrinsic.implementation.params[i].buffer] = matcher.views[described];
    if (described != pattern->store.buffer && view.buffer == nest.store.buffer) {
      return Refuse("'", view.buffer->name, "' would be both an input and the output");
    }
  }
  return RewriteAccesses(CloneStmt(intrinsic.implementation.body), [&](Element element) {
    const auto found = views.find(element.buffer);
    if (found == views.end()) return element;
    const View& view = found->second;
    std::vector<Expr> indices = view.origin;
    for (size_t i = 0; i < view.dimensions.size(); ++i) {
      indices[view.dimensions[i]] = indices[view.dimensions[i]] + element.indices[i];
    }
    return Element{view.buffer, std::move(indices)};
  });
}

// An intrinsic only updates, so an init goes ahead of the reduction's loops.
absl::StatusOr<Func> WithoutInit(const Func& func, const Site& site) {
  const auto has_init = [](const Stmt& stmt) { return IsBlock(stmt) && stmt.As<Block>()->init; };
  const std::vector<Site> blocks = FindAll(site, has_init);
  if (blocks.size() != 1 || site.stmt().As<For>() == nullptr) return func;
  const VarSet reducing = LoopsReaching(blocks[0], AxisKind::kReduce);
  for (const For* loop : blocks[0].Loops()) {
    if (!reducing.contains(loop->var) && loop->var != site.loop().var) continue;
    TC_ASSIGN_OR_RETURN(const Outcome outcome,
                        DecomposeReduction(func, blocks[0].block().id, loop->var));
    return outcome.func;
  }
  return func;
}

}  // namespace

absl::StatusOr<Outcome> Blockize(const Func& func, const Value& target) {
  const auto* list = target.As<Value::List>();
  std::vector<Site> sites;
  for (const Value& item : list != nullptr ? *list : Value::List{target}) {
    if (item.As<BlockHandle>() == nullptr &&
        (list != nullptr || item.As<LoopHandle>() == nullptr)) {
      return Refuse("the target must be a loop or a list of blocks");
    }
    TC_ASSIGN_OR_RETURN(sites.emplace_back(), FindLoopOrBlock(func, item));
  }
  if (sites.empty()) return Refuse("the list of blocks is empty");
  size_t depth = sites[0].depth();
  for (const Site& site : sites) depth = std::min(depth, CommonDepth(sites[0], site));
  const Site common = sites[0].Up(depth);
  std::vector<Stmt> stmts = {common.stmt()};
  size_t first = 0;
  size_t last = 0;
  if (const auto* seq = common.stmt().As<Seq>()) {
    stmts = seq->stmts;
    first = stmts.size();
    for (const Site& site : sites) {
      first = std::min(first, PositionIn(site, depth));
      last = std::max(last, PositionIn(site, depth));
    }
  }
  const auto at = [&](size_t i) { return stmts.begin() + static_cast<ptrdiff_t>(i); };
  const Stmt content = MakeSeq({at(first), at(last + 1)});
  // What they define may be needed later.
  if (std::any_of(at(first), at(last + 1),
                  [](const Stmt& s) { return s.As<Bind>() || s.As<Allocate>(); })) {
    return Refuse("a binding or a temporary is defined between the blocks");
  }
  const Block block = BlockAround(func, common, content, content);
  stmts.erase(at(first + 1), at(last + 1));
  stmts[first] = MakeStmt(block, content->pos);
  return Outcome{Replace(func, common, MakeSeq(stmts)), {}, {block.id}};
}

absl::StatusOr<Outcome> Tensorize(const Func& original, const Value& block_or_loop,
                                  const std::string& text) {
  TC_ASSIGN_OR_RETURN(const Intrinsic intrinsic, ReadIntrinsic(text));
  TC_ASSIGN_OR_RETURN(const Site given, FindLoopOrBlock(original, block_or_loop));
  TC_ASSIGN_OR_RETURN(const Func func, WithoutInit(original, given));
  TC_ASSIGN_OR_RETURN(Site site, FindLoopOrBlock(func, block_or_loop));
  const bool is_block = IsBlock(site.stmt());
  if (is_block) site.path.push_back(site.block().body);
  if (AnyStmt(site.stmt(), [](const Stmt& s) { return IsBlock(s) && s.As<Block>()->init; })) {
    return Refuse("it holds an init; use decompose_reduction first");
  }
  TC_ASSIGN_OR_RETURN(const StoreNest nest, StoreNestOf(site.stmt(), FactsAt(site)));
  TC_ASSIGN_OR_RETURN(Stmt replacement, Instantiate(intrinsic, nest));
  if (!is_block) replacement = MakeStmt(BlockAround(func, site, site.stmt(), replacement));
  return Outcome{Replace(func, site, replacement), {}, {}};
}

}  // namespace tensorc
