#include "compiler/graph/kernel.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "compiler/graph/views.h"

namespace tensorc::graph {
namespace {

const char* BlockName(const Node& node) {
  if (node.kind == NodeKind::kMap) return "map";
  if (node.combine == ExprKind::kAdd) return "sum";
  if (node.combine == ExprKind::kMul) return "product";
  return node.combine == ExprKind::kMin ? "min" : "max";
}

class KernelMaker {
 public:
  KernelMaker(const Graph& graph, const Layouts& layouts, const Growths& growths,
              const Sizes& sizes)
      : graph_(graph), layouts_(layouts), growths_(growths), sizes_(sizes) {}

  Kernel Make(const Group& group, const Growth* part) && {
    std::vector<int> stages = group.constant_stages;
    stages.insert(stages.end(), group.members.begin(), group.members.end());
    AddParam(stages.back());
    std::vector<Stmt> body;
    for (const int stage : stages) {
      if (stage != stages.back()) body.push_back(MakeStmt(Allocate{Declare(stage, "t")}));
    }
    for (const bool constants : {false, true}) {
      for (const int stage : stages) {
        for (const int operand : graph_.nodes()[stage].operands) {
          if (!buffers_.contains(operand) && IsConstant(operand) == constants) AddParam(operand);
        }
      }
    }
    for (const int stage : stages) {
      const Node& node = graph_.nodes()[stage];
      const bool is_partial = part != nullptr && stage == stages.back();
      body.push_back(is_partial ? PartOf(node, *part) : node.body ? Routine(node) : Nest(stage));
    }
    kernel_.func.body = MakeSeq(body);
    return std::move(kernel_);
  }

 private:
  bool IsConstant(int node) const { return graph_.nodes()[node].kind == NodeKind::kConstant; }

  Buffer Declare(int node, const char* prefix) {
    const Tensor& tensor = graph_.nodes()[node].tensor;
    BufferNode buffer{.name = absl::StrCat(prefix, buffers_.size()), .type = tensor->type};
    for (const Expr& extent : InMemoryOrder(tensor->shape, layouts_[node])) {
      buffer.shape.push_back(Extent(extent));
    }
    if (const auto given = growths_.strides.find(node); given != growths_.strides.end()) {
      for (const Expr& stride : given->second) buffer.strides.push_back(Extent(stride));
    }
    if (IsConstant(node) || graph_.nodes()[node].keeping == Keeping::kPrecomputed)
      buffer.scope = Scope::kConstant;
    return buffers_[node] = Buffer(std::move(buffer));
  }

  void AddParam(int node) {
    const char* prefix = kernel_.arguments.empty() ? "Y" : IsConstant(node) ? "W" : "X";
    kernel_.func.params.push_back({.buffer = Declare(node, prefix)});
    kernel_.arguments.push_back(node);
  }

  // Puts the kernel's own sizes in place of the graph's, for one node of an expression.
  Expr OwnSize(const Expr& expr) {
    if (!IsSize(expr)) return expr;
    return RewriteExprs(sizes_.Unified(expr), [&](const Expr& part) {
      if (part.kind() != ExprKind::kVar) return part;
      const auto index = std::ranges::find(kernel_.sizes, part) - kernel_.sizes.begin();
      if (index == std::ssize(kernel_.sizes)) {
        kernel_.sizes.push_back(part);
        kernel_.func.sizes.push_back(MakeVar(absl::StrCat("n", index), kIndex, part->role));
      }
      return kernel_.func.sizes[index];
    });
  }

  Expr Extent(const Expr& extent) {
    return Simplify(RewriteExprs(extent, [&](const Expr& part) { return OwnSize(part); }));
  }

  Element OwnElement(Element element) const {
    if (element.buffer->scope == Scope::kLocal) return element;
    const int node = graph_.IndexOf(element.buffer);
    return {buffers_.at(node), InMemoryOrder(element.indices, layouts_[node])};
  }

  Stmt Own(const Stmt& stmt) {
    return RewriteExprs(RewriteAccesses(stmt, [&](Element e) { return OwnElement(std::move(e)); }),
                        [&](const Expr& part) { return OwnSize(part); });
  }

  Stmt Routine(const Node& node) { return Own(CloneStmt(node.body)); }

  Stmt PartOf(const Node& node, const Growth& part) {
    const Indices& axes = node.axes;
    Stmt nest = MakeStore(node.tensor, axes, node.value);
    for (int i = RankOf(node.tensor); i-- > 0;) {
      nest = i == part.axis
                 ? MakeStmt(For{axes[i], part.begin, Simplify(part.end - part.begin), nest})
                 : MakeFor(axes[i], node.tensor->shape[i], nest);
    }
    return Own(CloneStmt(nest));
  }

  Stmt Nest(int index) {
    const Node& node = graph_.nodes()[index];
    const int rank = RankOf(node.tensor);
    const Shape extents = Joined(node.tensor->shape, node.reduced);
    std::vector<int> order = layouts_[index];
    for (const int axis : OrderOfReducedAxes(graph_, node, layouts_)) order.push_back(axis);

    Block block{
        .id = NewBlockId(), .name = absl::StrCat(BlockName(node), blocks_++), .predicate = True()};
    VarMap axes;
    for (const int axis : order) {
      const bool is_reduced = axis >= rank;
      const Expr extent = Extent(extents[axis]);
      const std::string name = absl::StrCat(is_reduced ? "k" : "i", block.axes.size());
      block.axes.push_back({.var = axes[node.axes[axis]] = IndexVar("v" + name),
                            .kind = is_reduced ? AxisKind::kReduce : AxisKind::kSpatial,
                            .min = Index(0),
                            .extent = extent,
                            .value = IndexVar(name)});
    }
    const Indices element = Part(node.axes, 0, rank);
    const auto store = [&](const Expr& value) {
      return Own(Substitute(MakeStore(node.tensor, element, value), axes));
    };
    if (node.kind == NodeKind::kReduction) {
      block.init = store(IdentityOf(node.combine, node.tensor->type));
      block.body = store(MakeBinary(node.combine, MakeLoad(node.tensor, element), node.value));
    } else {
      block.body = store(node.value);
    }
    Stmt nest = MakeStmt(block);
    for (auto axis = block.axes.rbegin(); axis != block.axes.rend(); ++axis) {
      nest = MakeFor(axis->value, axis->extent, nest);
    }
    return nest;
  }

  const Graph& graph_;
  const Layouts& layouts_;
  const Growths& growths_;
  const Sizes& sizes_;
  Kernel kernel_;
  std::unordered_map<int, Buffer> buffers_;
  int blocks_ = 0;
};

}  // namespace

Kernel MakeKernel(const Graph& graph, const Layouts& layouts, const Growths& growths,
                  const Group& group, const Growth* part) {
  return KernelMaker(graph, layouts, growths,
                     graph.SizesIn(graph.nodes()[group.members.back()].region))
      .Make(group, part);
}

}  // namespace tensorc::graph
