#include "compiler/schedule/latency/spread_prefetch.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "compiler/analysis/access.h"
#include "compiler/arith/linear.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "compiler/schedule/edit/block_info.h"
#include "compiler/schedule/edit/nest.h"

namespace tensorc {
namespace {

constexpr int64_t kLineBytes = 64;
// With more than this in one iteration, the requests would wait for each other.
constexpr int64_t kMostLinesAtOnce = 16;
constexpr int64_t kLargestOffset = 1 << 20;

// Only the shape of the prefetches depends on this guess at a symbolic size.
int64_t Typical(const Expr& expr) {
  constexpr int64_t kTypicalSize = 1024;
  const Expr literal = Simplify(RewriteExprs(expr, [](const Expr& part) {
    return part.kind() == ExprKind::kVar && part.type() == kIndex ? Index(kTypicalSize) : part;
  }));
  return std::clamp<int64_t>(AsInt(literal).value_or(1), 1, int64_t{1} << 30);
}

// `rows` stretches of `width` elements, `pitch` apart.
struct Footprint {
  Expr start;
  Expr width = Index(1);
  Expr rows = Index(1);
  Expr pitch = Index(0);
};

absl::StatusOr<Footprint> FootprintOf(const Access& access, Facts facts) {
  const Buffer& buffer = access.buffer;
  Expr address = Index(0);
  for (size_t i = 0; i < access.indices.size(); ++i) {
    if (!access.indices[i] || !access.indices[i]->is_index)
      return Refuse("what it uses depends on data");
    address = address * buffer->shape[i] + access.indices[i];
  }
  Enter({access.domain.loops}, facts);
  address = facts.Simplify(address);
  struct Step {
    Expr stride;
    Expr extent;
  };
  std::vector<Step> steps;
  VarMap firsts;
  VarSet inner;
  for (const LoopRange& loop : access.domain.loops) inner.insert(loop.var);
  for (const LoopRange& loop : access.domain.loops) {
    const auto stride = StrideOf(address, loop.var);
    if (!stride || !loop.extent->is_index || !loop.min->is_index ||
        UsesAnyVar(*stride + loop.min + loop.extent, inner)) {
      return Refuse("it does not step evenly through '", buffer->name, "'");
    }
    firsts[loop.var] = loop.min;
    if (IsInt(*stride, 0)) continue;
    const auto is_longer = [&](const Step& step) {
      return Typical(step.stride) > Typical(*stride);
    };
    steps.insert(std::find_if(steps.begin(), steps.end(), is_longer), {*stride, loop.extent});
  }
  Footprint footprint{Simplify(Substitute(address, firsts))};
  for (const auto& [stride, extent] : steps) {
    if (IsInt(footprint.rows, 1) && Typical(stride) <= 2 * Typical(footprint.width)) {
      footprint.width = Simplify(footprint.width + stride * (extent - 1));
    } else if (IsInt(footprint.rows, 1) ||
               Typical(stride) == Typical(footprint.pitch * footprint.rows)) {
      if (IsInt(footprint.rows, 1)) footprint.pitch = stride;
      footprint.rows = footprint.rows * extent;
    } else {
      return Refuse("what it uses of '", buffer->name, "' is not a set of evenly spaced rows");
    }
  }
  return footprint;
}

// Numbers the iterations of some nested loops.
struct Counter {
  Expr position = Index(0);
  Expr count = Index(1);

  void Add(const For& loop) {
    position = position * loop.extent + (loop.var - loop.min);
    count = count * loop.extent;
  }
};

// `total` over `count`, rounded up. A symbolic quotient is bound once, ahead of the loops.
Expr ShareOf(const Expr& total, const Expr& count, std::vector<Stmt>& bindings) {
  Expr share = Simplify(CeilDiv(total, Max(count, Index(1))));
  if (AsInt(share)) return share;
  Var var = MakeVar("share", kIndex, VarRole::kIndex);
  bindings.push_back(MakeStmt(Bind{var, share}));
  return var;
}

}  // namespace

absl::StatusOr<Outcome> SpreadPrefetch(const Func& func, int64_t block, const Value& buffer,
                                       const Var& loop, int64_t offset, const Var& from) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, block));
  TC_ASSIGN_OR_RETURN(const Site during, FindLoop(func, loop));
  TC_ASSIGN_OR_RETURN(const Site outer, FindLoop(func, from));
  TC_ASSIGN_OR_RETURN(const Buffer array, buffer.As<int64_t>()
                                              ? ReadBuffer(site.stmt(), buffer)
                                              : AccessedBuffer(site.stmt(), buffer));
  if (!outer.Holds(site) || !outer.Holds(during) || loop == from) {
    return Refuse("from_loop is not around both the block and the loop");
  }
  if (offset < -kLargestOffset || offset > kLargestOffset) return Refuse("the offset is too large");
  if (array->shape.empty() || !array->strides.empty() || !array->alignments.empty()) {
    return Refuse("'", array->name, "' is not a compact array");
  }
  const std::vector<Access> accesses = AccessesOf(outer.loop().body, array);
  const auto access = std::find_if(accesses.begin(), accesses.end(),
                                   [&](const Access& other) { return other.block == site.stmt(); });
  if (access == accesses.end()) return Refuse("it never uses '", array->name, "'");
  if (access->allocated_under >= 0) return Refuse("'", array->name, "' lives inside from_loop");
  TC_ASSIGN_OR_RETURN(const Footprint footprint, FootprintOf(*access, FactsWithin(outer)));

  const int64_t line = kLineBytes / array->type.bytes();
  const bool has_rows = !IsInt(footprint.rows, 1);
  const bool is_column = Typical(footprint.width) <= line;
  // The innermost loop walks down the rows and the others along them, or the other way round.
  Counter innermost;
  Counter others;
  Counter all;
  VarSet defined_within;
  for (size_t i = outer.depth() + 1; i <= during.depth(); ++i) {
    const auto* nested = during.path[i].As<For>();
    if (during.path[i].As<Block>() != nullptr) return Refuse("a block is between the two loops");
    for (const Stmt& sibling : StmtsOf(during.path[i])) {
      if (const auto* bind = sibling.As<Bind>()) defined_within.insert(bind->var);
    }
    if (nested == nullptr) continue;
    if (!nested->extent->is_index || !nested->min->is_index ||
        UsesAnyVar(nested->extent, defined_within)) {
      return Refuse("the range of loop '", nested->var->text, "' varies");
    }
    defined_within.insert(nested->var);
    (i == during.depth() ? innermost : others).Add(*nested);
    all.Add(*nested);
  }
  const auto lines_and_rows = [&](const Counter& along, const Counter& down) {
    return std::pair(CeilDiv(Typical(footprint.width), Typical(along.count) * line),
                     CeilDiv(Typical(footprint.rows), Typical(down.count)));
  };
  Counter along = !has_rows ? all : is_column ? Counter() : others;
  Counter down = !has_rows ? Counter() : is_column ? all : innermost;
  if (const auto [lines, rows] = lines_and_rows(along, down); lines * rows > kMostLinesAtOnce) {
    std::swap(along, down);
  }
  const auto [lines, rows] = lines_and_rows(along, down);
  if (lines * rows > kMostLinesAtOnce)
    return Refuse("the loop has too few iterations to spread it over");

  // Where there are more iterations than rows, a row is asked for several times.
  const int64_t turns = std::max<int64_t>(Typical(down.count) / Typical(footprint.rows), 1);
  const Expr row =
      FloorDiv(down.position, Index(int64_t{1} << (std::bit_width<uint64_t>(turns) - 1))) * rows;
  std::vector<Stmt> bindings;
  const Expr start = Substitute(footprint.start, {{from, from + offset}}) +
                     along.position * ShareOf(footprint.width, along.count, bindings) +
                     row * footprint.pitch;
  std::vector<Stmt> body;
  for (int64_t i = 0; i < lines * rows; ++i) {
    // A prefetch may name any place, so the last index can carry the whole offset.
    std::vector<Expr> indices(array->shape.size(), Index(0));
    indices.back() = Simplify(start + footprint.pitch * (i / lines) + i % lines * line);
    body.push_back(MakeStmt(Prefetch{array, std::move(indices)}));
  }
  For busy = during.loop();
  body.push_back(busy.body);
  busy.body = MakeSeq(body);
  const Func spread = Replace(func, during, MakeStmt(std::move(busy), during.stmt()->pos));
  TC_ASSIGN_OR_RETURN(const Site moved, FindLoop(spread, from));
  For around = moved.loop();
  bindings.push_back(around.body);
  around.body = MakeSeq(bindings);
  return Outcome{Replace(spread, moved, MakeStmt(std::move(around), moved.stmt()->pos))};
}

}  // namespace tensorc
