#include "compiler/schedule/edit/new_stage.h"

#include <utility>

#include "compiler/ir/ops.h"

namespace tensorc {

NewStage MakeStage(const Func& func, const std::string& name, const std::vector<Range>& box,
                   OverPoint body) {
  return MakeStage(func, name, box, body, [](const std::vector<Expr>&) { return True(); });
}

NewStage MakeStage(const Func& func, const std::string& name, const std::vector<Range>& box,
                   OverPoint body, absl::FunctionRef<Expr(const std::vector<Expr>&)> where) {
  Block block{.id = NewBlockId(), .name = UnusedBlockName(func, name)};
  std::vector<Expr> loops;
  std::vector<Expr> axes;
  for (const auto& [min, extent] : box) {
    loops.push_back(IndexVar(absl::StrCat("ax", axes.size())));
    axes.push_back(IndexVar(absl::StrCat("v", axes.size())));
    block.axes.push_back({axes.back(), AxisKind::kSpatial, min, extent, loops.back()});
  }
  block.predicate = where(loops);
  block.body = body(axes);
  NewStage stage{.block = block.id};
  stage.nest = MakeStmt(std::move(block));
  for (size_t i = box.size(); i-- > 0;) {
    stage.nest = MakeStmt(For{loops[i], box[i].min, box[i].extent, stage.nest});
  }
  return stage;
}

std::vector<Range> BoxOfShape(const std::vector<Expr>& shape) {
  std::vector<Range> box;
  box.reserve(shape.size());
  for (const Expr& size : shape) box.push_back({Index(0), size});
  return box;
}

std::vector<Range> BoxOfAxes(const std::vector<Axis>& axes) {
  std::vector<Range> box;
  box.reserve(axes.size());
  for (const Axis& axis : axes) box.push_back({axis.min, axis.extent});
  return box;
}

size_t NestDepth(const Site& block) {
  size_t depth = block.ScopeDepth();
  while (depth < block.depth() && block.path[depth].As<For>() == nullptr) ++depth;
  return depth;
}

}  // namespace tensorc
