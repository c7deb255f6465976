#include "compiler/schedule/latency/read_ahead.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "compiler/analysis/access.h"
#include "compiler/arith/simplify.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/nest.h"
#include "compiler/schedule/edit/tile_nest.h"

namespace tensorc {
namespace {

// The loops from `depth` down to the block, which must not change from one iteration to the next.
absl::StatusOr<std::vector<const For*>> OwnLoops(const Site& site, size_t depth, const Var& outer) {
  std::vector<const For*> loops;
  VarSet varying = {outer};
  for (size_t i = depth; i < site.depth(); ++i) {
    const auto* loop = site.path[i].As<For>();
    if (loop == nullptr) return Refuse("its loops hold more than the block");
    if (!IsInt(loop->min, 0) || !loop->extent->is_index || UsesAnyVar(loop->extent, varying)) {
      return Refuse("loop '", loop->var->text,
                    "' does not run from 0 over a range that is the same throughout");
    }
    varying.insert(loop->var);
    loops.push_back(loop);
  }
  return loops;
}

}  // namespace

absl::StatusOr<Outcome> ReadAhead(const Func& func, int64_t block, const Var& loop) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, block));
  TC_ASSIGN_OR_RETURN(const Site place, FindLoop(func, loop));
  const For& outer = place.loop();
  if (!place.Holds(site)) return Refuse("loop '", loop->text, "' is not around it");
  if (outer.kind != LoopKind::kSerial && outer.kind != LoopKind::kUnrolled) {
    return Refuse("the iterations of loop '", loop->text, "' do not run in order");
  }
  const Expr end = outer.min + outer.extent;
  if (!end->is_index) return Refuse("the range of loop '", loop->text, "' depends on data");
  // The source program's proof that the loads are in bounds may rest on a check that comes first.
  if (HasOrderedEffect(place.stmt())) {
    return Refuse("loop '", loop->text, "' holds a run-time check, a host call or a return");
  }
  Block writer = site.block();
  const auto* store = writer.body.As<Store>();
  if (store == nullptr || writer.init) return Refuse("it is not one store");
  const size_t depth = place.depth() + (outer.body.As<Seq>() != nullptr ? 2 : 1);
  TC_ASSIGN_OR_RETURN(const std::vector<const For*> loops, OwnLoops(site, depth, loop));
  const Expr value = Substitute(store->value, AxisValues(writer));
  const Element ahead =
      ElementPerIteration(store->buffer->name + "_ahead", value.type(), Scope::kLocal, loops);

  const auto read = [&](const std::string& suffix, size_t outer_depth, const Expr& iteration) {
    const VarMap at = {{loop, iteration}};
    const Stmt body = MakeStore(ahead.buffer, ahead.indices, Substitute(value, at));
    return InsideFreshLoops(loops, BlockOverLoops(UnusedBlockName(func, writer.name + suffix),
                                                  LoopsAbove(site, outer_depth), loops, {},
                                                  Substitute(writer.predicate, at), body));
  };
  const Stmt first = read("_first", place.depth(), outer.min);
  const Stmt next = read("_next", place.depth() + 1, loop + 1);
  TC_RETURN_IF_ERROR(CheckInputsUnchanged(next, place.stmt()));
  TC_RETURN_IF_ERROR(CheckMovable(first, site, place.depth()));

  std::vector<Expr> indices;
  for (const For* own : loops) {
    indices.push_back(IndexVar("v_" + own->var->text));
    writer.axes.push_back({indices.back(), AxisKind::kOpaque, own->min, own->extent, own->var});
  }
  writer.body = MakeStore(store->buffer, store->indices, MakeLoad(ahead.buffer, indices));
  const Stmt write = InsideLoops(loops, MakeStmt(std::move(writer), site.stmt()->pos));
  const Stmt rotated =
      Rebuilt(site.Up(depth), place.depth(), MakeSeq({write, MakeIf(Lt(loop + 1, end), next)}));
  const Stmt start = MakeIf(Simplify(Lt(Index(0), outer.extent)), first);
  return Outcome{
      Replace(func, place, MakeSeq({MakeStmt(Allocate{ahead.buffer}), start, rotated})), {}, {}};
}

}  // namespace tensorc
