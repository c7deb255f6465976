#include "compiler/schedule/latency/prefetch.h"

#include <string>
#include <utility>
#include <vector>

#include "compiler/ir/limits.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/block_info.h"
#include "compiler/schedule/edit/motion.h"
#include "compiler/schedule/edit/nest.h"

namespace tensorc {
namespace {

constexpr int64_t kCacheLineBytes = 64;
constexpr int64_t kMaxOffset = 1 << 30;

Stmt WithBody(const Site& loop, const Stmt& body) {
  For copy = loop.loop();
  copy.body = body;
  return MakeStmt(std::move(copy), loop.stmt()->pos);
}

Stmt Renamed(const Site& block, size_t depth, std::string name) {
  Block copy = block.block();
  copy.name = std::move(name);
  return Rebuilt(block, depth, MakeStmt(std::move(copy), block.stmt()->pos));
}

}  // namespace

absl::StatusOr<Outcome> PrefetchAhead(const Func& func, int64_t id, const Value& which,
                                      const Var& loop_var, int64_t offset, const Var& from) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, id));
  TC_ASSIGN_OR_RETURN(const Site loop, FindLoop(func, loop_var));
  TC_ASSIGN_OR_RETURN(const Site from_loop, FindLoop(func, from));
  TC_ASSIGN_OR_RETURN(const Buffer buffer, which.As<int64_t>()
                                               ? ReadBuffer(site.stmt(), which)
                                               : AccessedBuffer(site.stmt(), which));
  if (!loop.Holds(site)) return Refuse("the loop is not around the block");
  if (!from_loop.Holds(loop)) return Refuse("from_loop is not around the loop");
  if (offset < -kMaxOffset || offset > kMaxOffset) return Refuse("the offset is too large");

  std::vector<Access> accesses = AccessesOf(loop.loop().body, buffer);
  std::erase_if(accesses, [&](const Access& access) { return !IsMadeBy(access, site.stmt()); });
  for (const Access& access : accesses) {
    if (access.allocated_under >= 0) return Refuse("'", buffer->name, "' lives inside the loop");
    for (const Expr& index : access.indices) {
      if (!index || index->reads_memory) return Refuse("what it reads depends on data");
    }
  }
  if (accesses.empty()) return Refuse("it never uses '", buffer->name, "'");

  const std::vector<Range> region = RegionOf(accesses, FactsWithin(loop));
  const VarMap ahead = {{from, from + offset}};
  std::vector<LoopRange> loops;
  std::vector<Expr> indices;
  for (const Range& range : region) {
    const bool is_contiguous = &range == &region.back() && buffer->strides.empty();
    const int64_t step = is_contiguous ? kCacheLineBytes / buffer->type.bytes() : 1;
    const Expr count = Simplify(CeilDiv(Substitute(range.extent, ahead), Index(step)));
    Expr index = Simplify(Substitute(range.min, ahead));
    if (!IsInt(count, 1)) {
      loops.push_back({IndexVar(absl::StrCat("line", loops.size())), Index(0), count});
      index = index + loops.back().var * step;
    }
    indices.push_back(index);
  }
  Stmt nest = MakeStmt(Prefetch{buffer, indices});
  for (size_t i = loops.size(); i-- > 0;) nest = MakeFor(loops[i].var, loops[i].extent, nest);
  return Outcome{Replace(func, loop, WithBody(loop, MakeSeq({nest, loop.loop().body}))), {}, {}};
}

absl::StatusOr<Outcome> DoubleBuffer(const Func& func, int64_t id) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, id));
  const std::vector<Buffer> outputs = BlockWrites(site.stmt());
  if (outputs.size() != 1) return Refuse("it must write one buffer");
  const Buffer& buffer = outputs.front();
  TC_ASSIGN_OR_RETURN(const std::vector<Site> readers, ReadersOfProduct(func, site, buffer));
  TC_ASSIGN_OR_RETURN(const Site allocation, FindAllocation(func, buffer));
  const size_t depth = allocation.depth();
  if (depth < 2 || allocation.path[depth - 2].As<For>() == nullptr) {
    return Refuse("'", buffer->name, "' does not live in a loop; use compute_at first");
  }
  const Site loop_site = allocation.Up(depth - 2);
  const For& loop = loop_site.loop();
  const Expr end = loop.min + loop.extent;
  if ((loop.kind != LoopKind::kSerial && loop.kind != LoopKind::kUnrolled) || end->reads_memory) {
    return Refuse("loop '", loop.var->text, "' must be serial, with bounds that read no data");
  }
  if (std::ssize(buffer->shape) >= kMaxRank)
    return Refuse("'", buffer->name, "' has too many dimensions");
  // The fill may hold producers of its own.
  const Stmt& fill = site.path[depth];
  const size_t position = PositionIn(site, depth - 1);
  if (!readers.empty() && PositionIn(readers.front(), depth - 1) <= position) {
    return Refuse("'", buffer->name, "' is read before it is filled");
  }
  if (HasOrderedEffect(loop.body)) return Refuse("the loop calls the host, asserts or returns");
  std::vector<Stmt> stmts = StmtsOf(loop.body);
  stmts[position] = {};
  std::erase(stmts, allocation.stmt());
  const Stmt others = MakeSeq(stmts);
  TC_RETURN_IF_ERROR(CheckInputsUnchanged(fill, others));
  for (const Buffer& written : BuffersWritten(fill)) {
    const absl::StatusOr<Site> home = FindAllocation(func, written);
    if (written != buffer && (!home.ok() || !site.Up(depth).Holds(*home))) {
      return Refuse("its loops also write '", written->name, "'");
    }
  }

  std::vector<Access> accesses = AccessesOf(MakeSeq({fill, others}), buffer);
  if (buffer->scope == Scope::kShared) SpanWorkGroup(loop_site, accesses);
  const std::vector<Range> region = RegionOf(accesses, FactsWithin(loop_site));
  BufferNode node = *buffer;
  node.shape = {Index(2)};
  for (const Range& range : region) node.shape.push_back(Simplify(Max(range.extent, Index(0))));
  node.strides.clear();
  for (StrideAlignment& alignment : node.alignments) ++alignment.axis;
  const Buffer halves(std::move(node));
  const Stmt allocate =
      MakeStmt(Allocate{halves, Placement::kUndecided, {}}, allocation.stmt()->pos);
  if (!CheckMovable(allocate, site.Up(depth), depth - 2).ok()) {
    return Refuse("the size of the part of '", buffer->name, "' that is live varies");
  }
  const auto in_halves = [&](const Stmt& stmt) {
    return RewriteAccesses(stmt, [&](Element element) {
      if (element.buffer != buffer) return element;
      Element half = {halves, {FloorMod(loop.var - loop.min, Index(2))}};
      for (size_t d = 0; d < region.size(); ++d)
        half.indices.push_back(Simplify(element.indices[d] - region[d].min));
      return half;
    });
  };
  const auto tidy = [](const Stmt& stmt) {
    return RewriteStmts(stmt, [](const Stmt& inner) {
      return MapOwnExprs(
          inner, [](const Expr& e) { return e->is_index && e.type() == kIndex ? Simplify(e) : e; });
    });
  };
  const Stmt moved_fill = in_halves(fill);
  TC_RETURN_IF_ERROR(CheckMovable(moved_fill, site.Up(depth), depth - 1));
  const std::string first_name = UnusedBlockName(func, site.block().name + "_first");
  const Stmt first_fill =
      CloneStmt(in_halves(Renamed(site, depth, first_name)), {{loop.var, loop.min}});
  const Stmt next_fill = Substitute(moved_fill, {{loop.var, loop.var + 1}});
  const Stmt body = MakeSeq({MakeIf(Lt(loop.var + 1, end), tidy(next_fill)), in_halves(others)});
  const Stmt replacement = MakeSeq(
      {allocate, MakeIf(Lt(Index(0), loop.extent), tidy(first_fill)), WithBody(loop_site, body)});
  return Outcome{Replace(func, loop_site, replacement), {}, {}};
}

}  // namespace tensorc
