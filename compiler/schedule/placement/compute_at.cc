#include "compiler/schedule/placement/compute_at.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/analysis/dependence.h"
#include "compiler/arith/linear.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/allocations.h"
#include "compiler/schedule/edit/block_info.h"
#include "compiler/schedule/edit/detach.h"
#include "compiler/schedule/edit/motion.h"
#include "compiler/schedule/edit/nest.h"

namespace tensorc {
namespace {

bool Uses(const Stmt& stmt, const Buffer& buffer) { return !UsersOf({{stmt}}, buffer).empty(); }

// Picks a position in `stmts` from `first` to `last`.
absl::StatusOr<size_t> ChoosePosition(const std::vector<Stmt>& stmts, size_t first, size_t last,
                                      int64_t index) {
  if (index == -1) return last;
  if (index == -2) return first;
  int64_t count = 0;
  for (size_t position = 0; position <= last; ++position) {
    if (count == index && position >= first) return position;
    if (position < last && !stmts[position].As<Allocate>() && !stmts[position].As<Bind>()) ++count;
  }
  return Refuse("index ", index, " is not a place between its producers and its consumers");
}

// The values of the block's axes at which it writes an element of `region`, or more.
Box PointsThatWrite(const Block& block, const Buffer& buffer, const std::vector<Range>& region) {
  Box box = {std::vector<Span>(block.axes.size()), {}};
  std::vector<Access> writes = WritesOf(block.body, buffer);
  if (block.init) {
    for (Access& write : WritesOf(block.init, buffer)) writes.push_back(std::move(write));
  }
  for (size_t d = 0; d < region.size(); ++d) {
    Expr index = writes.front().indices[d];
    const auto is_same = [&](const Access& write) { return Equal(write.indices[d], index); };
    if (!std::all_of(writes.begin(), writes.end(), is_same)) continue;
    // An index `v // c` is met by c values of v.
    int64_t scale = 1;
    if (index.kind() == ExprKind::kFloorDiv && AsInt(index[1]).value_or(0) > 0) {
      scale = *AsInt(index[1]);
      index = Expr(index[0]);
    }
    // An index `v * c + j`, with j from a loop within the block, is met by one v in c.
    const auto axis = std::find_if(block.axes.begin(), block.axes.end(),
                                   [&](const Axis& a) { return UsesVar(index, a.var); });
    if (axis == block.axes.end() || index->reads_memory) continue;
    const int64_t stride = Linearize(index).CoefficientOf(axis->var);
    const Expr offset = Linearize(index - axis->var * stride).ToExpr();
    const auto is_used = [&](const Axis& a) { return UsesVar(offset, a.var); };
    if (stride < 1 || std::any_of(block.axes.begin(), block.axes.end(), is_used)) continue;
    Span rest = SpanOf(offset, writes.front().domain, Facts());
    if (!rest.min || !rest.max || (writes.size() > 1 && !Equal(rest.min, rest.max))) continue;
    const auto is_inner = [&](const Axis& a) { return UsesVar(rest.min + rest.max, a.var); };
    if (std::any_of(block.axes.begin(), block.axes.end(), is_inner)) continue;
    const Expr first = region[d].min * scale;
    const Expr last = (region[d].min + region[d].extent) * scale - 1;
    box.spans[axis - block.axes.begin()] = {CeilDiv(first - rest.max, Index(stride)),
                                            FloorDiv(last - rest.min, Index(stride))};
  }
  return box;
}

// The least box that holds both.
Box Hull(const Box& a, const Box& b) {
  Box hull = a;
  for (size_t i = 0; i < hull.spans.size(); ++i) {
    const Span& other = b.spans[i];
    Span& span = hull.spans[i];
    span =
        span.min && other.min ? Span{Min(span.min, other.min), Max(span.max, other.max)} : Span{};
  }
  return hull;
}

// After the move a temporary lives for one iteration, so nothing may be left in it from before.
absl::Status CheckComputedAfresh(const Site& allocation, const Site& producer, const Box& instances,
                                 size_t depth) {
  const auto repeats = [](const Stmt& stmt) { return stmt.As<For>() || stmt.As<While>(); };
  const auto loop = std::find_if(producer.path.begin() + allocation.depth(),
                                 producer.path.begin() + depth, repeats);
  if (loop == producer.path.begin() + depth) return absl::OkStatus();

  // Each iteration must write the same elements, before it reads any.
  const Block& block = producer.block();
  const Buffer& buffer = allocation.stmt().As<Allocate>()->buffer;
  std::vector<Expr> places = instances.conditions;
  for (const Span& span : instances.spans) places.push_back(span.min + span.max);
  const std::vector<Access> accesses = AccessesOf(block.init ? block.init : block.body, buffer);
  bool is_afresh = !accesses.empty();
  for (const Access& access : accesses) {
    is_afresh &= access.is_write && access.is_certain && !access.in_while;
    places.insert(places.end(), access.indices.begin(), access.indices.end());
    places.insert(places.end(), access.domain.guards.begin(), access.domain.guards.end());
    for (const LoopRange& inner : access.domain.loops) places.push_back(inner.min + inner.extent);
  }
  for (const Expr& place : places) {
    is_afresh =
        is_afresh && !place->reads_memory &&
        CheckMovable(MakeStmt(Evaluate{place}), producer.Up(depth), loop - producer.path.begin())
            .ok();
  }
  if (is_afresh) return absl::OkStatus();
  return Refuse("'", buffer->name, "' may hold values from an earlier iteration of an outer loop");
}

// The points of the consumer whose elements of `buffer` one iteration writes last. Narrows only the
// axes that `tile` leaves open.
void NarrowToTile(const Block& consumer, const Buffer& buffer, const Stmt& body, const Facts& facts,
                  Box& tile) {
  const std::vector<Access> writes = WritesOf(body, buffer);
  const std::vector<Access> reads = ReadsOf(MakeSeq({consumer.init, consumer.body}), buffer);
  if (writes.empty() || reads.empty()) return;
  const Access& write = writes.back();
  const std::vector<Span> written = SpansOf({write}, facts);
  bool narrowed = false;
  for (size_t d = 0; d < written.size(); ++d) {
    // Of the reads of a stencil, the furthest is the last to be ready.
    std::optional<ShiftedAxis> furthest;
    for (const Access& read : reads) {
      const std::optional<ShiftedAxis> index = AsShiftedAxis(read.indices[d], consumer.axes);
      const auto is_inner = [&](const LoopRange& loop) { return UsesVar(index->offset, loop.var); };
      if (!index || (furthest && furthest->axis != index->axis) ||
          std::any_of(read.domain.loops.begin(), read.domain.loops.end(), is_inner)) {
        furthest.reset();
        break;
      }
      if (!furthest || facts.CanProve(Lt(furthest->offset, index->offset))) furthest = index;
    }
    if (!furthest || tile.spans[furthest->axis].min) continue;
    tile.spans[furthest->axis] = {written[d].min - furthest->offset,
                                  written[d].max - furthest->offset};
    narrowed = true;
  }
  VarSet inner;
  for (const LoopRange& loop : write.domain.loops) inner.insert(loop.var);
  for (const Expr& guard : write.domain.guards) {
    if (narrowed && !UsesAnyVar(guard, inner) && !guard->reads_memory)
      tile.conditions.push_back(guard);
  }
}

// A loop that does not move the tile, such as one of a reduction, has finished the tile only in its
// last iteration. Has the tile wait for that, and gives the last values of those loops.
absl::StatusOr<VarMap> WaitForLastIterations(const Site& target, size_t depth, Box& tile) {
  VarMap last;
  for (; depth <= target.depth(); ++depth) {
    const auto* loop = target.path[depth].As<For>();
    const auto moves = [&](const Span& span) {
      return span.min && (UsesVar(span.min, loop->var) || UsesVar(span.max, loop->var));
    };
    if (loop == nullptr || IsInt(loop->extent, 1) ||
        std::any_of(tile.spans.begin(), tile.spans.end(), moves)) {
      continue;
    }
    const Expr end = Simplify(loop->min + loop->extent - 1);
    if (!end->is_index || !FactsAt(target.Up(depth)).CanProve(Lt(Index(0), loop->extent))) {
      return Refuse("its inputs are complete only in the last iteration of loop '", loop->var->text,
                    "', which may have none");
    }
    std::erase_if(tile.conditions, [&](const Expr& test) { return UsesVar(test, loop->var); });
    tile.conditions.push_back(Eq(loop->var, end));
    last[loop->var] = Substitute(end, last);
  }
  return last;
}

// The part of `map` in which some loops are at the given values.
IndexMap Pinned(IndexMap map, const VarMap& values) {
  if (values.empty()) return map;
  std::erase_if(map.domain.loops, [&](const LoopRange& loop) { return values.contains(loop.var); });
  for (LoopRange& loop : map.domain.loops) {
    loop = {loop.var, Substitute(loop.min, values), Substitute(loop.extent, values)};
  }
  for (Expr& guard : map.domain.guards) guard = Simplify(Substitute(guard, values));
  for (Expr& value : map.values) value = Substitute(value, values);
  return map;
}

// Proves that the moved block runs once at each point of `wanted`, as it did before.
absl::Status CheckSameInstances(const Site& moved, size_t depth, const VarMap& waited_for,
                                const Box& wanted) {
  const Block& block = moved.block();
  TC_ASSIGN_OR_RETURN(const IndexMap bindings, BindingsOf(moved, depth));
  const IndexMap map = Pinned(bindings, waited_for);
  Facts facts = FactsAt(moved.Up(depth));
  for (const Expr& condition : wanted.conditions) facts.Assume(condition);
  if (!IsOneToOne(map, facts)) {
    return Refuse("the tiles of the loop may overlap, so '", block.name, "' would run twice");
  }
  const absl::StatusOr<Box> image = ImageOf(map, facts);
  bool covers = image.ok() && facts.CanProve(AllOf(image->conditions));
  for (size_t i = 0; covers && i < wanted.spans.size(); ++i) {
    covers = ProveExactly(And(Le(image->spans[i].min, wanted.spans[i].min),
                              Le(wanted.spans[i].max, image->spans[i].max)),
                          facts);
  }
  if (!covers) return Refuse("the tiles of the loop cannot be shown to cover all that it computes");
  return absl::OkStatus();
}

// A reduction that the target's loops now walk is taken in their order, and is not seen as empty.
absl::Status CheckTiledReduction(const Site& moved, const Site& target, size_t depth,
                                 const Box& instances) {
  const Block& block = moved.block();
  const VarSet reducing = LoopsReaching(moved, AxisKind::kReduce);
  const auto is_reducing = [&](const Stmt& stmt) {
    return stmt.As<For>() != nullptr && reducing.contains(stmt.As<For>()->var);
  };
  if (std::none_of(target.path.begin() + depth, target.path.end(), is_reducing)) {
    return absl::OkStatus();
  }
  if (!Commutes(block))
    return Refuse("the order of its reduction matters, and tiles would change it");
  if (!block.init) return absl::OkStatus();
  const Facts facts = FactsAt(moved.Up(depth));
  for (size_t i = 0; i < block.axes.size(); ++i) {
    const Span& span = instances.spans[i];
    if (block.axes[i].kind == AxisKind::kReduce && !facts.CanProve(Le(span.min, span.max))) {
      return Refuse("its reduction would be tiled and may be empty; use decompose_reduction first");
    }
  }
  return SeparateReduction(moved, depth).status();
}

// Everything else in the nest ran before the block, so none of it may now come after.
absl::Status CheckRunsLast(const Site& moved, size_t depth, size_t target_depth) {
  const Stmt& nest = moved.path[depth];
  const Facts facts = FactsAt(moved.Up(depth));
  const auto is_moved = [&](const Access& access) { return IsMadeBy(access, moved.stmt()); };
  std::vector<Buffer> buffers = BlockReads(moved.stmt());
  for (const Buffer& output : BlockWrites(moved.stmt())) buffers.push_back(output);
  const Stmt others = Without(moved.Up(target_depth + 2), depth);
  const std::vector<Buffer> written = BuffersWritten(nest);
  for (const Buffer& buffer : buffers) {
    if (!Uses(others, buffer) || std::count(written.begin(), written.end(), buffer) == 0) continue;
    if (MayPrecede(AccessesOf(nest, buffer), is_moved, std::not_fn(is_moved), facts)) {
      return Refuse("it would use '", buffer->name, "' before the loop has finished with it");
    }
  }
  return absl::OkStatus();
}

// Gives the temporaries of the block a life outside the loops that do not hold the target.
absl::StatusOr<Func> FreeToMove(const Func& func, int64_t id, const Var& loop_var) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, id));
  TC_ASSIGN_OR_RETURN(const Site target, FindLoop(func, loop_var));
  if (!SiblingsOf(site, target).ok() && !SiblingsOf(target, site).ok()) return func;
  return RaiseTemporaries(func, site, CommonDepth(site, target) + 1);
}

}  // namespace

absl::StatusOr<Outcome> ComputeAt(const Func& source, int64_t id, const Var& loop_var,
                                  bool preserve_unit_loops, int64_t index) {
  TC_ASSIGN_OR_RETURN(const Func func, FreeToMove(source, id, loop_var));
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, id));
  TC_ASSIGN_OR_RETURN(const Site target, FindLoop(func, loop_var));
  const std::vector<Buffer> outputs = BlockWrites(site.stmt());
  std::vector<std::vector<Site>> readers;
  for (const Buffer& output : outputs) {
    TC_ASSIGN_OR_RETURN(readers.emplace_back(), ReadersOfProduct(func, site, output));
  }
  TC_ASSIGN_OR_RETURN(const Siblings siblings, SiblingsOf(site, target));
  TC_RETURN_IF_ERROR(CheckHasNoEffect(site.stmt()));
  const size_t depth = siblings.item_depth();
  TC_ASSIGN_OR_RETURN(const Box instances, InstancesOf(site, depth));
  std::vector<Stmt> stmts = siblings.stmts();
  stmts[siblings.early] = Without(site, depth);
  TC_RETURN_IF_ERROR(CheckInputsSettled(site, depth));
  TC_RETURN_IF_ERROR(CheckInputsUnchanged(
      site.stmt(),
      MakeSeq({stmts.begin() + siblings.early + 1, stmts.begin() + siblings.late + 1})));

  const For& loop = target.loop();
  const Facts facts = FactsWithin(target);
  std::vector<Stmt> body = StmtsOf(loop.body);
  size_t first_reader = body.size();
  std::optional<Box> needed;
  std::vector<Stmt> inserted;
  for (size_t i = 0; i < outputs.size(); ++i) {
    const Buffer& output = outputs[i];
    for (const Site& reader : readers[i]) {
      if (!target.Holds(reader) || reader.depth() == target.depth()) {
        return Refuse("'", output->name, "' is also read outside the loop");
      }
      const bool is_item = loop.body.As<Seq>() != nullptr;
      first_reader = std::min(first_reader, is_item ? PositionIn(reader, target.depth() + 1) : 0);
    }
    TC_ASSIGN_OR_RETURN(const Site allocation, FindAllocation(func, output));
    TC_RETURN_IF_ERROR(CheckComputedAfresh(allocation, site, instances, depth));
    TC_RETURN_IF_ERROR(CheckInitsAreFed(target, depth, output));
    TC_RETURN_IF_ERROR(CheckInputsUnchanged(allocation.stmt(), siblings.seq.stmt()));
    inserted.push_back(allocation.stmt());
    std::vector<Access> reads = ReadsOf(loop.body, output);
    if (reads.empty()) continue;
    if (output->scope == Scope::kShared) SpanWorkGroup(target, reads);
    const Box points = PointsThatWrite(site.block(), output, RegionOf(reads, facts));
    needed = needed ? Hull(*needed, points) : points;
  }
  if (!needed) return Refuse("nothing in the loop reads what it writes");

  inserted.push_back(LoopsOver(site.stmt(), {*needed, instances}, facts, preserve_unit_loops));
  TC_ASSIGN_OR_RETURN(const size_t position, ChoosePosition(body, 0, first_reader, index));
  body.insert(body.begin() + position, inserted.begin(), inserted.end());
  For new_loop = loop;
  new_loop.body = MakeSeq(body);
  stmts[siblings.late] = Rebuilt(target, depth, MakeStmt(std::move(new_loop), target.stmt()->pos));
  Func result = Replace(func, siblings.seq, MakeSeq(stmts));
  for (const Buffer& output : outputs) {
    result = Remove(result, *FindAllocation(result, output));
    if (output->scope == Scope::kConstant) {
      BufferNode node = *output;
      node.scope = Scope::kGlobal;
      result = ReplaceBuffers(result, {{output, Buffer(std::move(node))}});
    }
  }
  return Outcome{std::move(result), {}, {}};
}

absl::StatusOr<Outcome> ReverseComputeAt(const Func& source, int64_t id, const Var& loop_var,
                                         bool preserve_unit_loops, int64_t index) {
  TC_ASSIGN_OR_RETURN(const Func func, FreeToMove(source, id, loop_var));
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, id));
  TC_ASSIGN_OR_RETURN(const Site target, FindLoop(func, loop_var));
  TC_ASSIGN_OR_RETURN(const Siblings siblings, SiblingsOf(target, site));
  TC_RETURN_IF_ERROR(CheckHasNoEffect(site.stmt()));
  const size_t depth = siblings.item_depth();
  TC_ASSIGN_OR_RETURN(const Box instances, InstancesOf(site, depth));

  const For& loop = target.loop();
  const Facts facts = FactsWithin(target);
  const std::vector<Buffer> inputs = BlockReads(site.stmt());
  std::vector<Stmt> body = StmtsOf(loop.body);
  Box tile = {std::vector<Span>(site.block().axes.size()), {}};
  size_t after_producers = 0;
  std::vector<Buffer> produced;
  for (size_t i = body.size(); i-- > 0;) {
    for (const Buffer& buffer : BuffersWritten(body[i])) {
      if (std::count(inputs.begin(), inputs.end(), buffer) == 0) continue;
      if (std::count(produced.begin(), produced.end(), buffer) != 0) continue;
      after_producers = std::max(after_producers, i + 1);
      produced.push_back(buffer);
      NarrowToTile(site.block(), buffer, loop.body, facts, tile);
    }
  }
  if (produced.empty()) return Refuse("nothing in the loop writes what it reads");
  TC_ASSIGN_OR_RETURN(const VarMap waited_for, WaitForLastIterations(target, depth, tile));

  TC_ASSIGN_OR_RETURN(const size_t position,
                      ChoosePosition(body, after_producers, body.size(), index));
  body.insert(body.begin() + position,
              LoopsOver(site.stmt(), {tile, instances}, facts, preserve_unit_loops));
  For new_loop = loop;
  new_loop.body = MakeSeq(body);
  const Stmt nest = Rebuilt(target, depth, MakeStmt(std::move(new_loop), target.stmt()->pos));
  TC_ASSIGN_OR_RETURN(Func result, MoveEarlier(func, siblings, site, nest));

  TC_ASSIGN_OR_RETURN(const Site moved, FindBlock(result, id));
  // The Seq is gone if the two nests were all that it held.
  const size_t new_depth =
      std::find(moved.path.begin(), moved.path.end(), nest) - moved.path.begin();
  const Site new_target = moved.Up(new_depth + target.depth() - depth);
  TC_RETURN_IF_ERROR(CheckSameInstances(moved, new_depth, waited_for, instances));
  TC_RETURN_IF_ERROR(CheckTiledReduction(moved, new_target, new_depth, instances));
  TC_RETURN_IF_ERROR(CheckRunsLast(moved, new_depth, new_target.depth()));
  TC_RETURN_IF_ERROR(RecheckLoopKinds(new_target, new_depth));
  for (const Buffer& buffer : produced) result = SinkAllocation(result, buffer);
  return Outcome{std::move(result), {}, {}};
}

}  // namespace tensorc
