#include "compiler/schedule/latency/spread_prefetch.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "compiler/analysis/access.h"
#include "compiler/arith/inequality.h"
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

bool IsSizeVar(const Expr& expr) {
  return expr.kind() == ExprKind::kVar && expr->role != VarRole::kIndex;
}

// Only the shape of the prefetches depends on this guess at a symbolic size. Loops are at their
// start.
int64_t Typical(const Expr& expr, int64_t size = 1024) {
  const Expr literal = Simplify(RewriteExprs(expr, [&](const Expr& part) {
    return part.kind() == ExprKind::kVar && part.type() == kIndex
               ? Index(IsSizeVar(part) ? size : 0)
               : part;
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

// `trips` has the loops that may end early.
absl::StatusOr<Footprint> FootprintOf(const Access& access, const VarMap& trips, Facts facts) {
  const Buffer& buffer = access.buffer;
  Expr address = Index(0);
  for (size_t i = 0; i < access.indices.size(); ++i) {
    if (!access.indices[i] || !access.indices[i]->is_index)
      return Refuse("what it uses depends on data");
    address = buffer->strides.empty() ? address * buffer->shape[i] + access.indices[i]
                                      : address + access.indices[i] * buffer->strides[i];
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
    steps.insert(std::find_if(steps.begin(), steps.end(), is_longer),
                 {*stride, trips.contains(loop.var) ? trips.at(loop.var) : loop.extent});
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

  void Add(const For& loop, const Expr& extent) {
    position = position * extent + (loop.var - loop.min);
    count = count * extent;
  }
};

// For the loops from `depth` on that a size ends early, the iterations that the guard of `block`
// lets run. A short last part of a split then sets a faster pace.
VarMap TripsOf(const Site& block, size_t depth) {
  VarMap firsts;
  VarMap trips;
  for (size_t i = depth; i < block.depth(); ++i) {
    if (const auto* loop = block.path[i].As<For>()) firsts[loop->var] = loop->min;
  }
  for (const Expr& term : Conjuncts(block.block().predicate)) {
    for (size_t i = depth; i < block.depth(); ++i) {
      const auto* loop = block.path[i].As<For>();
      if (loop == nullptr || !UsesVar(term, loop->var)) continue;
      VarMap others = firsts;
      others.erase(loop->var);
      const auto end = UpperBoundFrom(Simplify(Substitute(term, others)), loop->var);
      if (end && AnyExpr(*end, IsSizeVar) && loop->kind == LoopKind::kSerial &&
          !trips.contains(loop->var)) {
        trips[loop->var] = Simplify(Min(loop->extent, *end - loop->min));
      }
      // Each iteration of it but the last is whole.
      if (!IsInt(loop->extent, 1)) break;
    }
  }
  return trips;
}

// What each iteration asks for, if `condition` holds.
struct Requests {
  std::vector<Stmt> bindings;  // Go ahead of the loops.
  std::vector<Expr> offsets;
  Expr condition = True();

  // `total` over `count`, rounded up.
  Expr ShareOf(const Expr& total, const Expr& count) {
    Expr share = Simplify(CeilDiv(total, Max(count, Index(1))));
    if (AsInt(share)) return share;
    Var var = MakeVar("share", kIndex, VarRole::kIndex);
    bindings.push_back(MakeStmt(Bind{var, share}));
    return var;
  }
};

// A long stretch is cut into streams that advance together, as memory serves several pages faster
// than one.
Requests OfStretch(const Expr& width, int64_t line, const Counter& all) {
  constexpr int64_t kLinesInPage = 64;
  constexpr int64_t kEnoughStreams = 8;
  const int64_t lines = CeilDiv(Typical(width), line);
  const int64_t needed = CeilDiv(lines, Typical(all.count));
  int64_t streams = needed;
  if (AsInt(width) && (needed < kEnoughStreams / 2 || !AsInt(all.count))) {
    streams = std::max({needed, std::min(CeilDiv(lines, Typical(all.count, 1)), kMostLinesAtOnce),
                        std::min(lines / kLinesInPage, kEnoughStreams)});
  }
  Requests requests;
  const Expr length = streams == 1 ? width : requests.ShareOf(width, Index(streams * line)) * line;
  const Expr share = requests.ShareOf(length, all.count);
  const Expr place = all.position * share;
  for (int64_t i = 0; i < std::min(streams, kMostLinesAtOnce + 1); ++i)
    requests.offsets.push_back(place + length * i);
  // Asking for a line again would hold up the loads.
  if (streams > needed) requests.condition = Lt(FloorMod(place, Index(line)), share);
  return requests;
}

// The few short rows of a tile are asked for once, and early.
Requests OfTile(const Footprint& tile, int64_t line, const Counter& all) {
  const int64_t rows = CeilDiv(tile.rows->int_value, Typical(all.count));
  const Expr first = all.position * rows;
  Requests requests{.condition = Lt(first, tile.rows)};
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t column = 0; column < tile.width->int_value; column += line)
      requests.offsets.push_back((first + row) * tile.pitch + column);
  }
  return requests;
}

// One counter walks along the rows and the other down them.
Requests OfRows(const Footprint& footprint, int64_t line, const Counter& along,
                const Counter& down) {
  const int64_t lines = CeilDiv(Typical(footprint.width), Typical(along.count) * line);
  const int64_t rows = CeilDiv(Typical(footprint.rows), Typical(down.count));
  // Where there are more iterations than rows, a row is asked for several times.
  const int64_t turns = std::max<int64_t>(Typical(down.count) / Typical(footprint.rows), 1);
  const Expr row =
      FloorDiv(down.position, Index(static_cast<int64_t>(std::bit_floor<uint64_t>(turns)))) * rows;
  Requests requests;
  const Expr start =
      along.position * requests.ShareOf(footprint.width, along.count) + row * footprint.pitch;
  for (int64_t i = 0; i < std::min(lines * rows, kMostLinesAtOnce + 1); ++i)
    requests.offsets.push_back(start + footprint.pitch * (i / lines) + i % lines * line);
  return requests;
}

absl::StatusOr<Requests> RequestsFor(const Footprint& footprint, int64_t line,
                                     const Counter& innermost, const Counter& others,
                                     const Counter& all) {
  constexpr int64_t kMostTileRows = 16;
  constexpr int64_t kMostTileLines = 8;
  Requests requests;
  const auto are_too_many = [&] { return std::ssize(requests.offsets) > kMostLinesAtOnce; };
  if (IsInt(footprint.rows, 1)) {
    requests = OfStretch(footprint.width, line, all);
  } else if (AsInt(footprint.rows).value_or(INT64_MAX) <=
                 std::min(kMostTileRows, Typical(all.count) * kMostLinesAtOnce / kMostTileLines) &&
             AsInt(footprint.width).value_or(INT64_MAX) <= kMostTileLines * line) {
    requests = OfTile(footprint, line, all);
  } else if (Typical(footprint.width) <= line) {
    requests = OfRows(footprint, line, {}, all);
  } else {
    requests = OfRows(footprint, line, others, innermost);
    if (are_too_many()) requests = OfRows(footprint, line, innermost, others);
  }
  if (are_too_many()) return Refuse("the loop has too few iterations to spread it over");
  return requests;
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
  if (array->shape.empty() || (!array->strides.empty() && !IsInt(array->strides.back(), 1)) ||
      !array->alignments.empty()) {
    return Refuse("'", array->name, "' has no compact rows");
  }
  const std::vector<Access> accesses = AccessesOf(outer.loop().body, array);
  const auto access = std::find_if(accesses.begin(), accesses.end(),
                                   [&](const Access& other) { return other.block == site.stmt(); });
  if (access == accesses.end()) return Refuse("it never uses '", array->name, "'");
  if (access->allocated_under >= 0) return Refuse("'", array->name, "' lives inside from_loop");
  const VarMap trips = TripsOf(site, outer.depth() + 1);
  TC_ASSIGN_OR_RETURN(const Footprint footprint, FootprintOf(*access, trips, FactsWithin(outer)));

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
    const Expr extent = trips.contains(nested->var) ? trips.at(nested->var) : nested->extent;
    defined_within.insert(nested->var);
    (i == during.depth() ? innermost : others).Add(*nested, extent);
    all.Add(*nested, extent);
  }
  TC_ASSIGN_OR_RETURN(Requests requests, RequestsFor(footprint, kLineBytes / array->type.bytes(),
                                                     innermost, others, all));

  const Expr start = Substitute(footprint.start, {{from, from + offset}});
  std::vector<Stmt> prefetches;
  for (const Expr& place : requests.offsets) {
    // A prefetch may name any place, so the last index can carry the whole offset.
    std::vector<Expr> indices(array->shape.size(), Index(0));
    indices.back() = Simplify(start + place);
    prefetches.push_back(MakeStmt(Prefetch{array, std::move(indices)}));
  }
  For busy = during.loop();
  busy.body = MakeSeq(
      {MakeIf(FactsWithin(during).Simplify(requests.condition), MakeSeq(prefetches)), busy.body});
  const Func spread = Replace(func, during, MakeStmt(std::move(busy), during.stmt()->pos));
  // Loops that are directly nested stay so, for they may become one parallel loop.
  size_t depth = outer.depth();
  while (depth + 1 < during.depth() && during.path[depth + 1].As<For>() != nullptr) ++depth;
  TC_ASSIGN_OR_RETURN(const Site moved, FindLoop(spread, during.path[depth].As<For>()->var));
  For around = moved.loop();
  around.body = MakeSeq({MakeSeq(requests.bindings), around.body});
  return Outcome{Replace(spread, moved, MakeStmt(std::move(around), moved.stmt()->pos))};
}

}  // namespace tensorc
