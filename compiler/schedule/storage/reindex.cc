#include "compiler/schedule/storage/reindex.h"

#include <algorithm>
#include <utility>

#include "compiler/analysis/block_check.h"
#include "compiler/analysis/dependence.h"
#include "compiler/analysis/reduction.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/block_info.h"
#include "compiler/schedule/edit/motion.h"
#include "compiler/schedule/edit/nest.h"
#include "compiler/schedule/edit/new_stage.h"

namespace tensorc {
namespace {

constexpr int64_t kMaxMultiple = 1 << 20;

// The one element of `buffer` that each point of the block uses.
struct Operand {
  Buffer buffer;
  std::vector<Expr> indices;
  std::vector<Axis> axes;  // Those that the indices use, in order of appearance.
  bool is_written = false;
};

absl::StatusOr<Operand> OperandOf(const Block& block, const Buffer& buffer) {
  Operand operand{buffer};
  bool is_first = true;
  for (const Access& access : AccessesOnAxes(block)) {
    if (access.buffer != buffer) continue;
    const auto is_opaque = [](const Expr& index) { return !index || index->reads_memory; };
    if (std::any_of(access.indices.begin(), access.indices.end(), is_opaque) ||
        access.domain.loops.size() != block.axes.size() ||
        (!is_first && !Equal(access.indices, operand.indices))) {
      return Refuse("it must use '", buffer->name, "' at one place that its axes alone decide");
    }
    operand.indices = access.indices;
    operand.is_written |= access.is_write;
    is_first = false;
  }
  VarSet seen;
  for (const Expr& index : operand.indices) {
    for (const Var& var : VarsOf(index)) {
      for (const Axis& axis : block.axes) {
        if (axis.var == var && seen.insert(var).second) operand.axes.push_back(axis);
      }
    }
  }
  return operand;
}

std::vector<Expr> IndicesAt(const Operand& operand, const std::vector<Expr>& point) {
  std::vector<Expr> indices = operand.indices;
  for (Expr& index : indices) index = Substitute(index, AxesTo(operand.axes, point));
  return indices;
}

// What must hold of a point of the operand's axes for its element to exist, where the block's own
// conditions are all that keeps it from the others.
Expr ElementExists(const Operand& operand, const Facts& outside) {
  Facts facts = outside;
  for (const Axis& axis : operand.axes) facts.AddLoop(axis.var, axis.min, axis.extent);
  Expr exists = True();
  for (size_t i = 0; i < operand.indices.size(); ++i) {
    const Expr& index = operand.indices[i];
    for (const Expr& bound : {Le(Index(0), index), Lt(index, operand.buffer->shape[i])}) {
      if (!ProveExactly(bound, facts)) exists = And(exists, bound);
    }
  }
  return exists;
}

// Proves that the operand can be copied before the nest at `depth`.
absl::Status CheckCanCopyIn(const Operand& operand, const Site& site, size_t depth) {
  const Buffer& buffer = operand.buffer;
  const std::vector<Buffer> written = BuffersWritten(site.path[depth]);
  if (std::find(written.begin(), written.end(), buffer) != written.end()) {
    return Refuse("'", buffer->name, "' is written within the block's loops");
  }
  const auto is_data = [](const Expr& extent) { return extent->reads_memory; };
  if (std::any_of(buffer->shape.begin(), buffer->shape.end(), is_data)) {
    return Refuse("the shape of '", buffer->name, "' depends on data");
  }
  if (AnyExpr(site.stmt(), [](const Expr& e) { return e.kind() == ExprKind::kCheckedIndex; }) &&
      !IsInt(ElementExists(operand, FactsAt(site.Up(depth))), 1)) {
    return Refuse("the copy would skip the run-time check of an index of '", buffer->name, "'");
  }
  return absl::OkStatus();
}

absl::Status CheckRunsWholeAxes(const Site& site, size_t depth) {
  const Facts facts = FactsAt(site.Up(depth));
  TC_ASSIGN_OR_RETURN(const Box box, InstancesOf(site, depth));
  for (size_t i = 0; i < box.spans.size(); ++i) {
    const Axis& axis = site.block().axes[i];
    if (!facts.CanProve(AllOf(box.conditions)) ||
        !facts.CanProveEqual(box.spans[i].min, axis.min) ||
        !facts.CanProveEqual(box.spans[i].max + 1, axis.min + axis.extent)) {
      return Refuse("its loops run only a part of axis '", axis.var->text, "'");
    }
  }
  return facts.CanProve(AllOf(box.conditions)) ? absl::OkStatus() : Refuse("it may not run at all");
}

// Proves that the block gives the whole box its values, and that nothing needs them until the nest
// at `depth` is over.
absl::Status CheckCanCopyOut(const Operand& operand, const Site& site, size_t depth) {
  const Block& block = site.block();
  const std::string& name = operand.buffer->name;
  for (const Site& user : UsersOf(site.Up(depth), operand.buffer)) {
    if (!site.Holds(user)) return Refuse("something else uses '", name, "' within its loops");
  }
  const std::vector<Access> first =
      AccessesOf(block.init ? block.init : block.body, operand.buffer);
  const auto is_used = [&](const Axis& axis) {
    return (axis.kind == AxisKind::kReduce && block.init) ||
           std::any_of(operand.axes.begin(), operand.axes.end(),
                       [&](const Axis& used) { return used.var == axis.var; });
  };
  if (first.empty() || !first[0].is_write || !first[0].is_certain ||
      !first[0].domain.guards.empty() ||
      !std::all_of(block.axes.begin(), block.axes.end(), is_used)) {
    return Refuse("it may keep a part of what '", name, "' held before");
  }
  TC_RETURN_IF_ERROR(CheckRunsWholeAxes(site, depth));
  if (AnyExpr(site.stmt(), [](const Expr& e) { return e->has_effect; }) ||
      CallsOrReturns(site.path[depth])) {
    return Refuse("it holds a run-time check, a host call or a return");
  }
  return absl::OkStatus();
}

// A block's nest with the copies that go around it.
class Copies {
 public:
  Copies(const Func& func, const Site& site, size_t depth)
      : func_(func), site_(site), depth_(depth), block_(site.block()) {}

  Block& block() { return block_; }

  // `extents` are the copy's, one for each of the operand's axes. Gives the block that copies.
  absl::StatusOr<int64_t> Add(const Operand& operand, const std::vector<Expr>& extents,
                              const std::string& suffix) {
    TC_RETURN_IF_ERROR(
        (operand.is_written ? CheckCanCopyOut : CheckCanCopyIn)(operand, site_, depth_));
    const Buffer& buffer = operand.buffer;
    const Buffer copy({.name = buffer->name + suffix, .type = buffer->type, .shape = extents});
    const auto in_copy = [&](std::vector<Expr> point) {
      for (size_t i = 0; i < point.size(); ++i) point[i] = point[i] - operand.axes[i].min;
      return point;
    };
    std::vector<Range> box = BoxOfAxes(operand.axes);
    for (size_t i = 0; i < box.size() && !operand.is_written; ++i) box[i].extent = extents[i];
    const NewStage stage = MakeStage(func_, copy->name, box, [&](const std::vector<Expr>& at) {
      if (operand.is_written) {
        return MakeStore(buffer, IndicesAt(operand, at), MakeLoad(copy, in_copy(at)));
      }
      Expr is_inside =
          Substitute(ElementExists(operand, FactsAt(site_.Up(depth_))), AxesTo(operand.axes, at));
      for (size_t i = 0; i < at.size(); ++i) {
        const Axis& axis = operand.axes[i];
        if (!Equal(extents[i], axis.extent))
          is_inside = And(is_inside, Lt(at[i], axis.min + axis.extent));
      }
      const Expr element = MakeLoad(buffer, IndicesAt(operand, at));
      return MakeStore(copy, in_copy(at), Select(is_inside, element, Constant(buffer->type, 0)));
    });
    TC_RETURN_IF_ERROR(CheckMovable(stage.nest, site_, depth_));
    before_.push_back(MakeStmt(Allocate{copy}));
    (operand.is_written ? after_ : before_).push_back(stage.nest);

    std::vector<Expr> axes;
    for (const Axis& axis : operand.axes) axes.push_back(axis.var);
    const auto redirect = [&](Element element) {
      return element.buffer == buffer ? Element{copy, in_copy(axes)} : element;
    };
    if (block_.init) block_.init = RewriteAccesses(block_.init, redirect);
    block_.body = RewriteAccesses(block_.body, redirect);
    return stage.block;
  }

  Func Around(const Stmt& nest) const {
    return Replace(func_, site_.Up(depth_), MakeSeq({MakeSeq(before_), nest, MakeSeq(after_)}));
  }

 private:
  const Func& func_;
  const Site& site_;
  size_t depth_;
  Block block_;
  std::vector<Stmt> before_;
  std::vector<Stmt> after_;
};

// Whether the term is zero wherever `axis` is past its end and every load along it gives zero.
// A float factor that does not run along it could be infinite.
bool VanishesPast(const Expr& term, const Var& axis) {
  if (term.kind() == ExprKind::kLoad) return UsesVar(term, axis);
  if (term.kind() == ExprKind::kCast || term.kind() == ExprKind::kNeg) {
    return VanishesPast(term[0], axis);
  }
  if (term.kind() != ExprKind::kMul) return false;
  const bool first = VanishesPast(term[0], axis);
  const bool second = VanishesPast(term[1], axis);
  return term.type().is_float() ? first && second : first || second;
}

// `block` in the loops from `depth` to the site. As in TVM, a loop that is a padded axis by itself
// grows with it, and the others stay.
Stmt WithGrownLoops(const Block& block, const VarMap& padded, const Site& site, size_t depth) {
  Stmt nest = MakeStmt(block, site.stmt()->pos);
  Expr bounds = block.predicate;
  for (size_t d = site.depth(); d-- > depth;) {
    For loop = *site.path[d].As<For>();
    const auto uses_loop = [&](const Axis& axis) { return UsesVar(axis.value, loop.var); };
    const auto axis = std::find_if(block.axes.begin(), block.axes.end(), uses_loop);
    if (std::count_if(block.axes.begin(), block.axes.end(), uses_loop) == 1 &&
        axis->value == loop.var && padded.contains(axis->var) && Equal(loop.min, axis->min) &&
        !UsesVar(bounds, loop.var)) {
      loop.extent = axis->extent;
    }
    bounds = And(bounds, Le(loop.min, loop.extent));
    loop.body = nest;
    nest = MakeStmt(std::move(loop), site.path[d]->pos);
  }
  return nest;
}

}  // namespace

absl::StatusOr<Outcome> Reindex(const Func& func, int64_t block, const Value& buffer) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, block));
  TC_ASSIGN_OR_RETURN(const Buffer old, AccessedBuffer(site.stmt(), buffer));
  TC_ASSIGN_OR_RETURN(const Operand operand, OperandOf(site.block(), old));
  if (operand.indices.size() != old->shape.size())
    return Refuse("its body does not use '", old->name, "'");
  const size_t depth = NestDepth(site);
  TC_ASSIGN_OR_RETURN(const IndexMap bindings, BindingsOf(site, depth));
  Block bound = site.block();
  bound.predicate = True();
  for (size_t i = 0; i < bound.axes.size(); ++i) bound.axes[i].value = bindings.values[i];
  TC_RETURN_IF_ERROR(CheckBindingsInRange(bound, bindings.domain, FactsAt(site.Up(depth))));

  std::vector<Expr> extents;
  for (const Axis& axis : operand.axes) extents.push_back(axis.extent);
  Copies copies(func, site, depth);
  TC_ASSIGN_OR_RETURN(const int64_t copier, copies.Add(operand, extents, "_reindex"));
  const Stmt nest = Rebuilt(site, depth, MakeStmt(copies.block(), site.stmt()->pos));
  return Outcome{copies.Around(nest), {}, {copier}};
}

absl::StatusOr<Outcome> PadEinsum(const Func& func, int64_t id,
                                  const std::vector<int64_t>& padding) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, id));
  const Block& block = site.block();
  const size_t count = block.axes.size();
  if (padding.size() != count) {
    return Refuse("it has ", count, " axes, but the padding has ", padding.size(), " entries");
  }
  TC_RETURN_IF_ERROR(CheckHasNoEffect(site.stmt()));
  // The nest is the loops of the axes, which must hold nothing else.
  VarSet own_loops = LoopsReaching(site, AxisKind::kSpatial);
  own_loops.merge(LoopsReaching(site, AxisKind::kReduce));
  for (const Var& var : VarsOf(block.predicate)) own_loops.insert(var);
  size_t depth = site.depth();
  for (size_t outer = depth; outer > 0 && site.path[outer - 1].As<For>() != nullptr; --outer) {
    if (own_loops.contains(site.path[outer - 1].As<For>()->var)) depth = outer - 1;
  }
  VarMap padded;
  for (size_t i = 0; i < count; ++i) {
    const Axis& axis = block.axes[i];
    if (padding[i] < 1 || padding[i] > kMaxMultiple) {
      return Refuse("an entry of the padding must be from 1 to ", kMaxMultiple, ", not ",
                    padding[i]);
    }
    const Expr extent = Simplify(CeilDiv(axis.extent, Index(padding[i])) * padding[i]);
    if (Equal(extent, Simplify(axis.extent))) continue;
    padded[axis.var] = extent;
    if (axis.kind != AxisKind::kReduce) continue;
    const absl::StatusOr<Reduction> sum = MatchReduction(block.body);
    if (!sum.ok() || sum->reducer != Reducer::kSum || !VanishesPast(sum->inputs[0], axis.var)) {
      return Refuse("padding axis '", axis.var->text,
                    "' needs a sum of products of elements along it");
    }
  }
  if (padded.empty()) return Outcome{func, {}, {}};
  TC_RETURN_IF_ERROR(CheckRunsWholeAxes(site, depth));

  Copies copies(func, site, depth);
  std::vector<Buffer> buffers = BlockWrites(site.stmt());
  for (const Buffer& buffer : BlockReads(site.stmt())) {
    if (std::find(buffers.begin(), buffers.end(), buffer) == buffers.end())
      buffers.push_back(buffer);
  }
  for (const Buffer& buffer : buffers) {
    TC_ASSIGN_OR_RETURN(const Operand operand, OperandOf(block, buffer));
    std::vector<Expr> extents;
    bool is_padded = false;
    for (const Axis& axis : operand.axes) {
      is_padded |= padded.contains(axis.var);
      extents.push_back(padded.contains(axis.var) ? padded[axis.var] : axis.extent);
    }
    if (is_padded) TC_RETURN_IF_ERROR(copies.Add(operand, extents, "_pad").status());
  }
  for (Axis& axis : copies.block().axes) {
    if (padded.contains(axis.var)) axis.extent = padded[axis.var];
  }
  // A spatial axis of one point may be missing from an output, which padding would then overwrite.
  TC_RETURN_IF_ERROR(CheckAxes(copies.block(), FactsAt(site.Up(depth))));
  const Stmt nest = WithGrownLoops(copies.block(), padded, site, depth);
  return Outcome{copies.Around(nest), {}, {}};
}

}  // namespace tensorc
