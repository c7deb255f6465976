#include "compiler/graph/entry.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "compiler/graph/kernel.h"
#include "compiler/ir/printer.h"

namespace tensorc::graph {
namespace {

class EntryMaker {
 public:
  explicit EntryMaker(const Graph& graph) : graph_(graph), layouts_(ChooseLayouts(graph)) {}

  Entry Make() && {
    entry_.func.name = "main";
    entry_.func.sizes = graph_.sizes().inputs();
    entry_.func.bounds_handled = true;
    for (int node = 0; node < std::ssize(graph_.nodes()); ++node) {
      const Node& input = graph_.nodes()[node];
      if (input.kind == NodeKind::kInput) AddParam(buffers_[node] = input.tensor);
    }
    for (const Output& output : graph_.outputs()) AddOutput(output);
    for (const Assert& check : graph_.sizes().requirements()) body_.push_back(MakeStmt(check));
    for (const Group& group : Partition(graph_)) AddCall(group);
    entry_.func.body = MakeSeq(body_);
    return std::move(entry_);
  }

 private:
  void AddParam(const Buffer& buffer) {
    names_.insert(buffer->name);
    entry_.func.params.push_back({.buffer = buffer});
  }

  void AddOutput(const Output& output) {
    const Buffer buffer = Declare(output.node, output.name);
    // The runtime works out a parameter's shape, and has only integer arithmetic for that.
    if (!std::ranges::all_of(buffer->shape, [](const Expr& extent) { return extent->is_index; })) {
      Unfixed("the output '", output.name, "' has the shape ", ShapeText(buffer->shape),
              ", which needs its sizes fixed");
    }
    AddParam(buffer);
  }

  Expr InInputSizes(const Expr& size) const { return Simplify(graph_.sizes().Expanded(size)); }

  Buffer Declare(int index, std::string name) {
    const Node& node = graph_.nodes()[index];
    BufferNode buffer{.name = std::move(name), .type = node.tensor->type};
    for (const Expr& extent : InMemoryOrder(node.tensor->shape, layouts_[index])) {
      buffer.shape.push_back(InInputSizes(extent));
    }
    if (node.kind == NodeKind::kConstant) buffer.scope = Scope::kConstant;
    return buffers_[index] = Buffer(std::move(buffer));
  }

  Buffer BufferOf(int index) {
    if (const auto found = buffers_.find(index); found != buffers_.end()) return found->second;
    const Node& node = graph_.nodes()[index];
    if (node.kind != NodeKind::kConstant) {
      body_.push_back(MakeStmt(Allocate{Declare(index, absl::StrCat("t", index))}));
    } else {
      std::string name = absl::StrCat("weight", entry_.weights.size());
      while (names_.contains(name)) name += "_";
      AddParam(entry_.weights.emplace_back(Weight{Declare(index, name), node.bytes}).parameter);
    }
    return buffers_[index];
  }

  std::string LabelOf(const Group& group) const {
    std::vector<std::string> labels;
    for (const int member : group.members) {
      const std::string& label = graph_.nodes()[member].label;
      if (std::ranges::count(labels, label) == 0) labels.push_back(label);
    }
    return absl::StrJoin(labels, ", ");
  }

  void AddCall(const Group& group) {
    Kernel kernel = MakeKernel(graph_, layouts_, group);
    std::shared_ptr<const Func>& shared = kernels_[ToScript(kernel.func)];
    if (!shared) {
      kernel.func.name = absl::StrCat("kernel", kernels_.size() - 1);
      shared = std::make_shared<const Func>(std::move(kernel.func));
    }
    CallKernel call{.kernel = shared, .num_outputs = 1, .label = LabelOf(group)};
    for (const int node : kernel.arguments) call.args.push_back(MakeBufferRef(BufferOf(node)));
    for (const Var& size : kernel.sizes) call.sizes.push_back(InInputSizes(size));
    body_.push_back(MakeStmt(std::move(call)));
  }

  const Graph& graph_;
  const Layouts layouts_;
  Entry entry_;
  std::vector<Stmt> body_;
  std::unordered_map<int, Buffer> buffers_;
  std::unordered_set<std::string> names_;
  std::unordered_map<std::string, std::shared_ptr<const Func>> kernels_;  // By their text.
};

}  // namespace

Entry MakeEntry(const Graph& graph) { return EntryMaker(graph).Make(); }

}  // namespace tensorc::graph
