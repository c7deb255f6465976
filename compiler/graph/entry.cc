#include "compiler/graph/entry.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "compiler/graph/control_code.h"
#include "compiler/graph/kernel.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/runtime_calls.h"

namespace tensorc::graph {
namespace {

class EntryMaker : public EntryWriter {
 public:
  explicit EntryMaker(const Graph& graph)
      : graph_(graph), layouts_(ChooseLayouts(graph)), groups_(graph.num_regions()) {
    std::vector<Group> groups = Partition(graph);
    growths_ = FindGrowths(graph, groups);
    for (Group& group : groups) {
      groups_[graph.nodes()[group.members.back()].region].push_back(std::move(group));
    }
  }

  Entry Make() && {
    entry_.func.name = "main";
    entry_.func.sizes = graph_.sizes().inputs();
    entry_.func.sizes.insert(entry_.func.sizes.end(), growths_.symbols.begin(),
                             growths_.symbols.end());
    entry_.func.bounds_handled = true;
    for (int node = 0; node < std::ssize(graph_.nodes()); ++node) {
      const Node& input = graph_.nodes()[node];
      if (input.kind != NodeKind::kInput) continue;
      BufferNode buffer = *input.tensor.get();
      buffer.strides = StridesOf(node);
      AddParam({buffers_[node] = Buffer(std::move(buffer))});
    }
    for (const Output& output : graph_.outputs()) AddOutput(output);
    entry_.func.body = WriteRegion(0);
    return std::move(entry_);
  }

  Stmt WriteRegion(int region) override {
    std::vector<Stmt> stmts;
    std::vector<Stmt> releases;
    const auto start_epoch = [&](int epoch) {
      for (const Assert& check : graph_.SizesIn(region).RequirementsOf(epoch))
        stmts.push_back(MakeStmt(check));
    };
    for (const int64_t is_repeatable : {0, 1}) {
      const Var& seed = graph_.SizesIn(region).seeds()[is_repeatable];
      if (seed)
        stmts.push_back(MakeStmt(
            Bind{seed, MakeRuntimeCall(RuntimeCall::kDrawSeed, kIndex, {Index(is_repeatable)})}));
    }
    start_epoch(0);
    for (const Group& group : groups_[region]) {
      const Node& last = graph_.nodes()[group.members.back()];
      if (last.kind == NodeKind::kSize) {
        stmts.push_back(MakeStmt(Bind{last.size, MakeLoad(buffers_.at(last.operands[0]), {})}));
      } else if (last.kind == NodeKind::kControl) {
        const ControlCode code = WriteControl(graph_, last, *this);
        stmts.push_back(code.run);
        releases.push_back(code.release);
      } else {
        stmts.push_back(WriteCall(group));
      }
      if (last.epoch > 0) start_epoch(last.epoch);
    }
    return MakeSeq({MakeSeq(stmts), MakeSeq(releases)});
  }

  Buffer Declare(int node) override {
    return buffers_[node] = Buffer(Describe(node, absl::StrCat("t", node)));
  }

  Expr AddressOf(int node) const override { return addresses_.at(node); }

  std::shared_ptr<const Func> Share(Func kernel) override {
    std::shared_ptr<const Func>& shared = kernels_[ToScript(kernel)];
    if (!shared) {
      kernel.name = absl::StrCat("kernel", kernels_.size() - 1);
      shared = std::make_shared<const Func>(std::move(kernel));
    }
    return shared;
  }

 private:
  void AddParam(Param param) {
    names_.insert(param.name());
    entry_.func.params.push_back(std::move(param));
  }

  void AddOutput(const Output& output) {
    const Sizes& sizes = graph_.sizes();
    BufferNode buffer = Describe(output.node, output.name);
    bool is_shaped_by_data = false;
    for (size_t axis = 0; axis < buffer.shape.size(); ++axis) {
      Expr& extent = buffer.shape[axis];
      if (!sizes.AreInputSizes(extent)) {
        extent = Simplify(
            sizes.Expanded(sizes.Unified(graph_.nodes()[output.node].tensor->shape[axis])));
      }
      if (sizes.AreInputSizes(extent)) continue;
      extent = Index(-1);
      is_shaped_by_data = true;
    }
    AddParam({.buffer = Buffer(std::move(buffer)), .is_shaped_by_data = is_shaped_by_data});
    if (is_shaped_by_data) {
      delivered_to_[output.node] = std::ssize(entry_.func.params) - 1;
    } else {
      buffers_[output.node] = entry_.func.params.back().buffer;
    }
  }

  Shape StridesOf(int node) const {
    const auto given = growths_.strides.find(node);
    Shape strides = given == growths_.strides.end() ? Shape() : given->second;
    for (Expr& stride : strides) stride = Simplify(graph_.sizes().Expanded(stride));
    return strides;
  }

  BufferNode Describe(int index, std::string name) const {
    const Node& node = graph_.nodes()[index];
    BufferNode buffer{
        .name = std::move(name), .type = node.tensor->type, .strides = StridesOf(index)};
    for (const Expr& extent : InMemoryOrder(node.tensor->shape, layouts_[index])) {
      buffer.shape.push_back(Simplify(graph_.SizesIn(node.region).Expanded(extent)));
    }
    if (node.kind == NodeKind::kConstant) buffer.scope = Scope::kConstant;
    return buffer;
  }

  Buffer BufferOf(int index) {
    if (const auto found = buffers_.find(index); found != buffers_.end()) return found->second;
    std::string name = absl::StrCat("weight", entry_.weights.size());
    while (names_.contains(name)) name += "_";
    const Buffer& buffer = buffers_[index] = Buffer(Describe(index, name));
    entry_.weights.push_back({buffer, graph_.nodes()[index].bytes});
    AddParam({buffer});
    return buffer;
  }

  Stmt MakeRoomFor(int index) {
    if (buffers_.contains(index)) return {};
    const Buffer buffer = Declare(index);
    if (!graph_.nodes()[index].is_held) return MakeStmt(Allocate{buffer});
    const Var& address = addresses_[index] = MakeVar("address", kInt64, VarRole::kValue);
    return MakeSeq(
        {MakeStmt(Bind{address, AllocateBytes(ProductOf(buffer->shape) * buffer->type.bytes())}),
         PlaceAt(buffer, address)});
  }

  std::string LabelOf(const Group& group) const {
    std::vector<std::string> labels;
    for (const int member : group.members) {
      const std::string& label = graph_.nodes()[member].label;
      if (std::ranges::count(labels, label) == 0) labels.push_back(label);
    }
    return absl::StrJoin(labels, ", ");
  }

  Stmt CallOf(const Group& group, const Growth* part = nullptr) {
    const Sizes& sizes = graph_.SizesIn(graph_.nodes()[group.members.back()].region);
    Kernel kernel = MakeKernel(graph_, layouts_, growths_, group, part);
    CallKernel call{
        .kernel = Share(std::move(kernel.func)), .num_outputs = 1, .label = LabelOf(group)};
    for (const int node : kernel.arguments) call.args.push_back(MakeBufferRef(BufferOf(node)));
    for (const Var& size : kernel.sizes) call.sizes.push_back(Simplify(sizes.Expanded(size)));
    return MakeStmt(std::move(call));
  }

  Stmt WriteCall(const Group& group) {
    const int result = group.members.back();
    std::vector<Stmt> stmts = {MakeRoomFor(result)};
    stmts.push_back(CallOf(group));
    if (const auto grown = growths_.by_output.find(result); grown != growths_.by_output.end()) {
      const Expr is_in_place = MakeRuntimeCall(
          RuntimeCall::kIsInPlace, kBool,
          {MakeBufferRef(BufferOf(result)), MakeBufferRef(BufferOf(grown->second.input))});
      stmts.back() = MakeIf(is_in_place, CallOf(group, &grown->second), stmts.back());
    }
    if (const auto param = delivered_to_.find(result); param != delivered_to_.end()) {
      stmts.push_back(MakeStmt(
          Evaluate{MakeRuntimeCall(RuntimeCall::kDeliver, kVoid,
                                   {Index(param->second), MakeBufferRef(buffers_.at(result))})}));
    }
    return MakeSeq(stmts);
  }

  const Graph& graph_;
  const Layouts layouts_;
  std::vector<std::vector<Group>> groups_;  // By region.
  Growths growths_;
  Entry entry_;
  // These three are by node.
  std::unordered_map<int, Buffer> buffers_;
  std::unordered_map<int, Var> addresses_;
  std::unordered_map<int, int64_t> delivered_to_;
  std::unordered_set<std::string> names_;
  std::unordered_map<std::string, std::shared_ptr<const Func>> kernels_;  // By their text.
};

}  // namespace

Entry MakeEntry(const Graph& graph) { return EntryMaker(graph).Make(); }

}  // namespace tensorc::graph
