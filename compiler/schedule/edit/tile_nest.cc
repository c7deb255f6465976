#include "compiler/schedule/edit/tile_nest.h"

#include <utility>

#include "compiler/ir/ops.h"

namespace tensorc {

VarMap AxisValues(const Block& block) {
  VarMap values;
  for (const Axis& axis : block.axes) values[axis.var] = axis.value;
  return values;
}

std::vector<const For*> LoopsAbove(const Site& site, size_t depth) {
  std::vector<const For*> loops;
  for (size_t i = site.ScopeDepth(); i < depth; ++i) {
    if (const auto* loop = site.path[i].As<For>()) loops.push_back(loop);
  }
  return loops;
}

Stmt BlockOverLoops(const std::string& name, const std::vector<const For*>& outer,
                    const std::vector<const For*>& inner, const VarSet& reduced,
                    const Expr& predicate, const Stmt& body) {
  Block block{NewBlockId(), name, {}, predicate};
  VarMap axes;
  const auto add_axis = [&](const For& loop, AxisKind kind) {
    if (kind != AxisKind::kReduce && !UsesVar(body, loop.var)) return;
    const Var axis = axes[loop.var] = IndexVar("v_" + loop.var->text);
    block.axes.push_back({axis, kind, loop.min, loop.extent, loop.var});
  };
  for (const For* loop : outer) add_axis(*loop, AxisKind::kOpaque);
  for (const For* loop : inner) {
    add_axis(*loop, reduced.contains(loop->var) ? AxisKind::kReduce : AxisKind::kSpatial);
  }
  block.body = CloneStmt(body, axes);
  return MakeStmt(std::move(block));
}

Stmt InsideLoops(const std::vector<const For*>& loops, Stmt body) {
  for (auto it = loops.rbegin(); it != loops.rend(); ++it) {
    For loop = **it;
    loop.body = std::move(body);
    body = MakeStmt(std::move(loop));
  }
  return body;
}

Stmt InsideFreshLoops(const std::vector<const For*>& loops, const Stmt& body) {
  VarMap fresh;
  for (const For* loop : loops) fresh[loop->var] = FreshVar(loop->var);
  Stmt nest = Substitute(body, fresh);
  for (auto it = loops.rbegin(); it != loops.rend(); ++it) {
    For loop = **it;
    loop.var = fresh[loop.var];
    loop.body = std::move(nest);
    nest = MakeStmt(std::move(loop));
  }
  return nest;
}

Element ElementPerIteration(const std::string& name, DType type, Scope scope,
                            const std::vector<const For*>& loops) {
  BufferNode node{name, type, {}, {}, scope};
  std::vector<Expr> indices;
  for (const For* loop : loops) {
    node.shape.push_back(loop->extent);
    indices.push_back(loop->var);
  }
  return {Buffer(std::move(node)), std::move(indices)};
}

Domain DomainOfLoops(const std::vector<const For*>& loops, std::vector<Expr> guards) {
  Domain domain{{}, std::move(guards)};
  for (const For* loop : loops) domain.loops.push_back({loop->var, loop->min, loop->extent});
  return domain;
}

}  // namespace tensorc
