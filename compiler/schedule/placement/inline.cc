#include "compiler/schedule/placement/inline.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/analysis/dependence.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/block_info.h"
#include "compiler/schedule/edit/detach.h"
#include "compiler/schedule/edit/index_map.h"
#include "compiler/schedule/edit/motion.h"
#include "compiler/schedule/edit/nest.h"

namespace tensorc {
namespace {

// The block as one store: bindings of indices are put in place, and the others become lets.
absl::StatusOr<Store> AsOneStore(const Stmt& stmt) {
  const Block& block = *stmt.As<Block>();
  const auto reduces = [](const Axis& axis) { return axis.kind == AxisKind::kReduce; };
  if (block.init || std::any_of(block.axes.begin(), block.axes.end(), reduces)) {
    return Refuse("block '", block.name, "' is a reduction");
  }
  TC_RETURN_IF_ERROR(CheckHasNoEffect(stmt));
  const std::vector<Stmt> stmts = StmtsOf(block.body);
  const auto is_bind = [](const Stmt& item) { return item.As<Bind>() != nullptr; };
  if (stmts.empty() || !stmts.back().As<Store>() ||
      !std::all_of(stmts.begin(), stmts.end() - 1, is_bind)) {
    return Refuse("the body of block '", block.name, "' is not a single store");
  }
  Store store = *stmts.back().As<Store>();
  for (size_t i = stmts.size() - 1; i-- > 0;) {
    const Bind& bind = *stmts[i].As<Bind>();
    const VarMap value = {{bind.var, bind.value}};
    for (Expr& index : store.indices) index = Substitute(index, value);
    store.value = bind.value->is_index ? Substitute(store.value, value)
                                       : MakeLet(bind.var, bind.value, store.value);
  }
  return store;
}

// The point of a block's axes at which it uses a given element of a buffer.
struct PointOfElement {
  std::vector<Var> element;
  VarMap axes;
  bool needs_ranges = false;  // It holds only for points within the ranges that were given.

  VarMap At(const std::vector<Expr>& indices) const {
    VarMap at;
    for (size_t d = 0; d < element.size(); ++d) at[element[d]] = indices[d];
    VarMap values;
    for (const auto& [axis, value] : axes) values[axis] = Substitute(value, at);
    return values;
  }
};

// `pattern` is the block's index for each dimension of `buffer`, and `ranges` hold its axes.
absl::StatusOr<PointOfElement> SolveForAxes(const std::vector<Axis>& axes,
                                            const std::vector<LoopRange>& ranges,
                                            const Buffer& buffer,
                                            const std::vector<Expr>& pattern) {
  PointOfElement point;
  Facts facts;
  bool is_plain = true;
  for (size_t d = 0; d < pattern.size(); ++d) {
    const Var& place = point.element.emplace_back(IndexVar("x"));
    if (buffer->shape[d]->is_index) facts.AddLoop(place, Index(0), buffer->shape[d]);
    if (!pattern[d]->is_index) return Refuse("its indices of '", buffer->name, "' depend on data");
    if (pattern[d].kind() == ExprKind::kInt) continue;
    const std::optional<ShiftedAxis> index = AsShiftedAxis(pattern[d], axes);
    is_plain &= index && point.axes.emplace(axes[index->axis].var, place - index->offset).second;
  }
  if (is_plain && point.axes.size() == axes.size()) return point;

  const IndexMap map = {{ranges, {}}, pattern};
  if (!IsOneToOne(map, Facts())) {
    return Refuse("several of its points may use the same element of '", buffer->name, "'");
  }
  const std::optional<Inverse> inverse = Invert(map, point.element, facts);
  if (!inverse) return Refuse("no formula gives its axes from the indices of '", buffer->name, "'");
  point.axes = AxesTo(axes, inverse->point);
  point.needs_ranges = true;
  return point;
}

// With new variables for its lets, so that copies can stand side by side.
Expr Instantiate(const Expr& expr, VarMap values) {
  return CloneStmt(MakeStmt(Evaluate{expr}), std::move(values)).As<Evaluate>()->value;
}

absl::Status CheckSize(const Stmt& stmt) {
  bool is_too_large = false;
  ForEachOwnExpr(stmt, [&](const Expr& expr) {
    is_too_large |= expr->size > kMaxExprSize || expr->depth > kMaxExprDepth;
  });
  if (is_too_large) return Refuse("an expression would pass the limit on size or depth");
  return absl::OkStatus();
}

// An element that was never stored may be read, but its value must not be worked out: that could
// reach outside the producer's inputs.
absl::Status CheckProduced(const Buffer& buffer, const Stmt& nest, const std::vector<Access>& reads,
                           const Facts& facts) {
  const std::vector<Access> writes = WritesOf(nest, buffer);
  Access whole;
  whole.buffer = buffer;
  for (const Expr& extent : buffer->shape) {
    whole.domain.loops.push_back({IndexVar("i"), Index(0), extent});
    whole.indices.push_back(whole.domain.loops.back().var);
  }
  if (Covers(writes, {whole}, facts) || Covers(writes, reads, facts)) return absl::OkStatus();
  return Refuse("some elements of '", buffer->name, "' that are read may not have been written");
}

// Whether `read`, which is that of `consumer` without its conditions, is within its buffer.
bool StaysInside(const Access& read, const Stmt& consumer, Facts facts) {
  const std::vector<Access> real = ReadsOf(consumer, read.buffer);
  const auto is_always_made = [](const Access& access) {
    return access.is_certain && access.domain.guards.empty();
  };
  if (std::any_of(real.begin(), real.end(), is_always_made)) return true;
  Enter(read.domain, facts);
  for (size_t d = 0; d < read.indices.size(); ++d) {
    const Expr& index = read.indices[d];
    if (!ProveExactly(And(Le(Index(0), index), Lt(index, read.buffer->shape[d])), facts))
      return false;
  }
  return true;
}

Func RemoveAllocation(const Func& func, const Buffer& buffer) {
  return Remove(func, *FindAllocation(func, buffer));
}

// The last block before `consumer` in its scope that writes something it reads.
absl::StatusOr<Site> NearestProducer(const Site& consumer) {
  const std::vector<Buffer> inputs = BlockReads(consumer.stmt());
  const auto writes_input = [&](const Stmt& stmt) {
    const auto* store = stmt.As<Store>();
    return store != nullptr && std::count(inputs.begin(), inputs.end(), store->buffer) != 0;
  };
  const auto is_block = [](const Stmt& stmt) { return stmt.As<Block>() != nullptr; };
  absl::StatusOr<Site> producer = Refuse("no block produces what it reads");
  for (Site& block : FindAll(consumer.Up(consumer.ScopeDepth()), is_block)) {
    if (block.stmt() == consumer.stmt()) break;
    if (AnyStmt(block.stmt(), writes_input)) producer = std::move(block);
  }
  return producer;
}

}  // namespace

absl::StatusOr<Outcome> ComputeInline(const Func& func, int64_t id) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, id));
  const std::vector<Axis>& axes = site.block().axes;
  TC_ASSIGN_OR_RETURN(const Store store, AsOneStore(site.stmt()));
  const Buffer& buffer = store.buffer;
  TC_ASSIGN_OR_RETURN(const std::vector<Site> readers, ReadersOfProduct(func, site, buffer));
  const Stmt value = MakeStmt(Evaluate{store.value});
  if (!UsersOf({{value}}, buffer).empty()) return Refuse("it reads what it writes");
  std::vector<LoopRange> ranges;
  for (const Axis& axis : axes) ranges.push_back({axis.var, axis.min, axis.extent});
  TC_ASSIGN_OR_RETURN(const PointOfElement point,
                      SolveForAxes(axes, ranges, buffer, store.indices));
  if (readers.empty()) return Outcome{RemoveAllocation(Remove(func, site), buffer), {}, {}};

  size_t seq_depth = site.depth();
  for (const Site& reader : readers) seq_depth = std::min(seq_depth, CommonDepth(site, reader));
  if (site.path[seq_depth].As<Seq>() == nullptr) return Refuse("its consumers do not follow it");
  TC_ASSIGN_OR_RETURN(const Func raised, RaiseTemporaries(func, site, seq_depth + 1));
  if (raised.body != func.body) return ComputeInline(raised, id);
  const size_t first = PositionIn(site, seq_depth);
  if (PositionIn(readers.front(), seq_depth) <= first) {
    return Refuse("some of its consumers are in its own loops or before it, and some after");
  }
  const size_t last = PositionIn(readers.back(), seq_depth);
  const Facts facts = FactsAt(site.Up(seq_depth + 1));
  TC_RETURN_IF_ERROR(
      CheckMovable(MakeStore(buffer, store.indices, store.value), site, seq_depth + 1));
  if (point.needs_ranges) {
    TC_RETURN_IF_ERROR(CheckRunsOnce(site, seq_depth + 1));
    for (const Axis& axis : axes) {
      TC_RETURN_IF_ERROR(
          CheckMovable(MakeStmt(Evaluate{axis.min + axis.extent + point.axes.at(axis.var)}), site,
                       seq_depth + 1));
    }
  }
  std::vector<Stmt> stmts = site.path[seq_depth].As<Seq>()->stmts;
  const Stmt later = MakeSeq({stmts.begin() + first + 1, stmts.begin() + last + 1});
  TC_RETURN_IF_ERROR(CheckInputsSettled(site, seq_depth + 1));
  TC_RETURN_IF_ERROR(CheckInputsUnchanged(value, later));
  TC_RETURN_IF_ERROR(CheckProduced(buffer, stmts[first], ReadsOf(later, buffer), facts));

  absl::Status fits;
  const auto expand = [&](const Expr& expr) {
    if (expr.kind() != ExprKind::kLoad || expr->buffer != buffer) return expr;
    if (CallsOrReturns(MakeStmt(Evaluate{expr}))) {
      fits.Update(Refuse("an index of '", buffer->name, "' calls the host"));
    }
    return Instantiate(store.value, point.At(expr->operands));
  };
  const auto inline_into = [&](const Stmt& stmt) {
    if (stmt.As<Prefetch>() != nullptr && stmt.As<Prefetch>()->buffer == buffer) return Stmt();
    fits.Update(CheckSize(stmt));
    return stmt;
  };
  size_t done = first;
  for (const Site& reader : readers) {
    if (reader.stmt().As<Allocate>() != nullptr) return Refuse("a temporary's shape depends on it");
    const size_t position = PositionIn(reader, seq_depth);
    if (std::exchange(done, position) == position) continue;
    stmts[position] = RewriteStmts(RewriteExprs(stmts[position], expand), inline_into);
  }
  TC_RETURN_IF_ERROR(fits);
  stmts[first] = Without(site, seq_depth + 1);
  return Outcome{
      RemoveAllocation(Replace(func, site.Up(seq_depth), MakeSeq(stmts)), buffer), {}, {}};
}

absl::StatusOr<Outcome> ReverseComputeInline(const Func& func, int64_t id) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, id));
  const std::vector<Axis>& axes = site.block().axes;
  TC_ASSIGN_OR_RETURN(const Store store, AsOneStore(site.stmt()));
  TC_ASSIGN_OR_RETURN(const Site producer, NearestProducer(site));
  TC_ASSIGN_OR_RETURN(const Store product, AsOneStore(producer.stmt()));
  const Buffer& buffer = product.buffer;
  TC_ASSIGN_OR_RETURN(const std::vector<Site> readers, ReadersOfProduct(func, producer, buffer));
  const auto is_ours = [&](const Site& reader) { return site.Holds(reader); };
  if (!std::all_of(readers.begin(), readers.end(), is_ours) ||
      !ReadsOf(producer.stmt(), buffer).empty()) {
    return Refuse("it is not the only reader of '", buffer->name, "'");
  }
  TC_ASSIGN_OR_RETURN(const Siblings siblings, SiblingsOf(producer, site));
  const size_t depth = siblings.item_depth();
  TC_ASSIGN_OR_RETURN(const Func raised, RaiseTemporaries(func, site, depth));
  if (raised.body != func.body) return ReverseComputeInline(raised, id);
  TC_ASSIGN_OR_RETURN(const Box instances, InstancesOf(site, depth));
  TC_RETURN_IF_ERROR(CheckRunsOnce(producer, depth));
  const Stmt rest_of_nest = Without(producer, depth);
  const Stmt consumer = MakeStore(store.buffer, store.indices, store.value);
  TC_RETURN_IF_ERROR(CheckInputsUnchanged(consumer, rest_of_nest));
  if (!UsersOf({{siblings.stmts()[siblings.early]}}, store.buffer).empty()) {
    return Refuse("its output '", store.buffer->name, "' is used in its producer's loops");
  }

  std::vector<Expr> loads;
  ForEachExpr(consumer, [&](const Expr& expr) {
    if (expr->buffer == buffer) loads.push_back(expr);
  });
  const auto is_same = [&](const Expr& load) { return Equal(load, loads.front()); };
  if (loads.empty() || !std::all_of(loads.begin(), loads.end(), is_same) ||
      !std::all_of(loads.front()->operands.begin(), loads.front()->operands.end(),
                   [](const Expr& index) { return index->is_index; })) {
    return Refuse("it must read one element of '", buffer->name, "' at each point");
  }
  const std::vector<Expr>& element = loads.front()->operands;
  // The read may be conditional, but the store that replaces the producer's is not.
  Access read;
  read.buffer = buffer;
  read.indices = element;
  read.domain.guards = instances.conditions;
  for (size_t i = 0; i < axes.size(); ++i) {
    const Span& span = instances.spans[i];
    read.domain.loops.push_back({axes[i].var, span.min, span.max - span.min + 1});
  }
  TC_ASSIGN_OR_RETURN(const PointOfElement point,
                      SolveForAxes(axes, read.domain.loops, buffer, element));
  const VarMap values = point.At(product.indices);
  std::vector<Expr> guards = instances.conditions;
  for (size_t i = 0; i < axes.size(); ++i) {
    guards.push_back(Le(instances.spans[i].min, values.at(axes[i].var)));
    guards.push_back(Le(values.at(axes[i].var), instances.spans[i].max));
  }
  const Facts outside = FactsAt(producer.Up(depth));
  if (!StaysInside(read, consumer, outside) ||
      !Covers(WritesOf(producer.path[depth], buffer), {read}, outside)) {
    return Refuse("its producer does not compute every point that it does");
  }
  for (size_t d = 0; d < element.size(); ++d) {
    guards.push_back(Eq(Substitute(element[d], values), product.indices[d]));
  }

  Block fused = producer.block();
  TC_ASSIGN_OR_RETURN(const IndexMap bindings, BindingsOf(producer, producer.depth()));
  Facts facts = FactsAt(producer);
  facts.Assume(fused.predicate);
  for (const Expr& guard : guards) {
    const Expr bound = Substitute(guard, AxesTo(fused.axes, bindings.values));
    if (!bound->is_index) return Refuse("its producer's indices depend on data");
    if (!facts.CanProve(bound)) fused.predicate = And(fused.predicate, bound);
  }
  const bool is_shared = loads.size() > 1;
  const Expr stand_in =
      is_shared ? MakeVar(buffer->name, buffer->type, VarRole::kValue) : product.value;
  const Stmt body = RewriteExprs(Substitute(consumer, values), [&](const Expr& expr) {
    return expr->buffer == buffer ? stand_in : expr;
  });
  TC_RETURN_IF_ERROR(CheckSize(body));
  fused.body = is_shared ? MakeSeq({MakeStmt(Bind{stand_in, product.value}), body}) : body;
  const Stmt nest = Rebuilt(producer, depth, MakeStmt(std::move(fused), producer.stmt()->pos));
  TC_ASSIGN_OR_RETURN(const Func result, MoveEarlier(func, siblings, site, nest));
  return Outcome{RemoveAllocation(result, buffer), {}, {}};
}

}  // namespace tensorc
