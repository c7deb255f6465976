#include "compiler/schedule/lift/accumulate_apart.h"

#include <algorithm>

#include "compiler/analysis/bounds.h"
#include "compiler/analysis/dependence.h"
#include "compiler/analysis/reduction.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/tile_nest.h"
#include "compiler/schedule/lift/nests.h"

namespace tensorc {
namespace {

// Whether each element that the nest writes is read only by its own updates.
bool ReadsOthersThanItWrites(const Stmt& nest, const Store& store, const Facts& facts) {
  const Access write = WritesOf(nest, store.buffer).front();
  return std::ranges::all_of(ReadsOf(nest, store.buffer), [&](const Access& read) {
    return Equal(read.load->operands, store.indices) || !MayOverlap(write, read, facts);
  });
}

// Null if the nest is not of that kind.
Stmt WithOwnAccumulators(const Site& nest, const Facts& facts) {
  const Store& store = *nest.stmt().As<Store>();
  const DType type = store.buffer->type;
  const auto is_index = [](const Expr& index) { return index->is_index; };
  // As a reduction, a sum of 16-bit floats would no longer be rounded at each step.
  if ((type.is_float() && type.bits == 16) || !std::ranges::all_of(store.indices, is_index) ||
      MatchReduction(nest.stmt()).ok() || !HoldsDotProduct(nest.path[0])) {
    return {};
  }
  BufferNode node{.name = store.buffer->name + "_sum", .type = type};
  std::vector<const For*> spatial;
  std::vector<Expr> point;
  Expr updates = True();
  for (const For* loop : nest.Loops()) {
    if (!(loop->min + loop->extent)->is_index) return {};
    if (std::ranges::none_of(store.indices, [&](const Expr& i) { return UsesVar(i, loop->var); })) {
      updates = And(updates, Lt(Index(0), loop->extent));
      continue;
    }
    spatial.push_back(loop);
    node.shape.push_back(facts.Simplify(Max(loop->extent, Index(0))));
    point.push_back(loop->var - loop->min);
  }
  const IndexMap elements{DomainOfLoops(spatial), store.indices};
  if (!IsOneToOne(elements, facts) || !ReadsOthersThanItWrites(nest.path[0], store, facts)) {
    return {};
  }
  // With no update, the elements need not exist.
  const bool exist = IsInsideItsBuffer(
      {.buffer = store.buffer, .indices = store.indices, .domain = elements.domain}, facts);
  const Buffer sums(std::move(node));
  const auto copy = [&](const Element& to, const Element& from) {
    const Stmt move = MakeStore(to.buffer, to.indices, MakeLoad(from.buffer, from.indices));
    return CloneStmt(InsideLoops(spatial, move));
  };
  const Element theirs{store.buffer, store.indices};
  const Element ours{sums, point};
  return MakeIf(exist ? True() : facts.Simplify(updates),
                MakeSeq({MakeStmt(Allocate{sums}), copy(ours, theirs),
                         Rebuilt(nest, 0, Updating(ours, nest.stmt())), copy(theirs, ours)}));
}

}  // namespace

Stmt AccumulateApart(const Stmt& stmt, Facts& facts) {
  if (stmt.As<For>() == nullptr || HoldsStages(stmt, facts)) {
    return MapChildren(stmt, facts,
                       [&](const Stmt& child) { return AccumulateApart(child, facts); });
  }
  const Site nest = BoxOf(stmt);
  const Stmt apart = nest.stmt().As<Store>() != nullptr ? WithOwnAccumulators(nest, facts) : Stmt();
  return apart ? apart : stmt;
}

}  // namespace tensorc
