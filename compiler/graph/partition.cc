#include "compiler/graph/partition.h"

#include <algorithm>
#include <deque>
#include <set>

#include "compiler/graph/control.h"
#include "compiler/graph/windows.h"

namespace tensorc::graph {
namespace {

// The time to schedule a function grows faster than its number of stages.
constexpr size_t kMostMembers = 32;
constexpr size_t kMostConstantStages = 24;
// Attention has two, and the rows of what lies between them stay in cache.
constexpr int kMostProducts = 2;

// A contraction is a reduction over several loads. It is a layer if one of them is constant, and
// otherwise a product.
enum class Role : uint8_t { kNone, kMove, kMap, kReduction, kProduct, kLayer, kRoutine };

// Whether it only picks elements, as padding and concatenation do.
bool OnlyMoves(const Expr& value) {
  if (value.kind() != ExprKind::kSelect) return value->buffer || !value->reads_memory;
  return !value[0]->reads_memory && OnlyMoves(value[1]) && OnlyMoves(value[2]);
}

size_t CountLoads(const Expr& value) {
  std::unordered_set<Expr, ExprHash, ExprEqual> loads;
  ForEachExpr(value, [&](const Expr& part) {
    if (part->buffer) loads.insert(part);
  });
  return loads.size();
}

class Partitioner {
 public:
  explicit Partitioner(const Graph& graph)
      : graph_(graph), nodes_(graph.nodes()), states_(nodes_.size()) {}

  std::vector<Group> Run() {
    FindReaders();
    for (int node = 0; node < std::ssize(nodes_); ++node) Classify(node);
    for (int node = static_cast<int>(nodes_.size()); node-- > 0;) {
      if (states_[node].role == Role::kLayer && nodes_[node].keeping != Keeping::kWithReader)
        GroupWithEpilogue(node);
    }
    for (int node = static_cast<int>(nodes_.size()); node-- > 0;) {
      if (states_[node].role != Role::kNone && states_[node].group < 0) JoinReaders(node);
    }
    std::vector<Group> groups;
    for (const Draft& draft : drafts_) {
      std::set<int> stages;
      for (const int member : draft.members) stages.merge(ConstantStagesOf(member));
      groups.push_back(
          {{stages.begin(), stages.end()}, {draft.members.begin(), draft.members.end()}});
    }
    std::ranges::sort(groups, {}, [](const Group& group) { return group.members.back(); });
    return groups;
  }

 private:
  struct State {
    bool is_output = false;
    std::vector<int> readers;
    bool is_constant = false;
    std::set<int> stages;  // That compute it, if it is constant.
    Role role = Role::kNone;
    bool follows_product = false;    // With no layer in between.
    bool feeds_contraction = false;  // Within its group.
    int group = -1;
  };

  struct Draft {
    std::set<int> members;
    bool is_closed = false;
    bool has_layer = false;
    int products = 0;
  };

  bool IsNeeded(int node) const {
    return states_[node].is_output || !states_[node].readers.empty();
  }
  bool IsContraction(int node) const {
    return states_[node].role == Role::kProduct || states_[node].role == Role::kLayer;
  }

  void FindReaders() {
    for (const Output& output : graph_.outputs()) states_[output.node].is_output = true;
    std::set<int> regions = {0};
    for (int node = static_cast<int>(nodes_.size()); node-- > 0;) {
      // Requirements may use a data size that no node does.
      if (nodes_[node].epoch > 0 && regions.contains(nodes_[node].region))
        states_[node].is_output = true;
      if (!IsNeeded(node)) continue;
      states_[node].is_output |= nodes_[node].is_held;
      if (const auto& control = nodes_[node].control)
        regions.insert(control->regions.begin(), control->regions.end());
      for (const int operand : nodes_[node].operands) states_[operand].readers.push_back(node);
    }
  }

  std::set<int> ConstantStagesOf(int node) const {
    std::set<int> stages;
    for (const int operand : nodes_[node].operands) {
      stages.insert(states_[operand].stages.begin(), states_[operand].stages.end());
    }
    return stages;
  }

  bool IsConstantStage(int index) const {
    const Node& node = nodes_[index];
    const auto is_constant = [&](int operand) { return states_[operand].is_constant; };
    const auto is_kernel = [&](int reader) { return nodes_[reader].kind != NodeKind::kSize; };
    return node.value && std::ranges::all_of(states_[index].readers, is_kernel) &&
           !states_[index].is_output && FixedCount(node.tensor->shape) &&
           FixedCount(node.reduced) && std::ranges::all_of(node.operands, is_constant) &&
           !AnyExpr(node.value, IsSize) && ConstantStagesOf(index).size() < kMostConstantStages;
  }

  void Classify(int index) {
    const Node& node = nodes_[index];
    State& state = states_[index];
    state.is_constant = node.kind == NodeKind::kConstant;
    if (!IsNeeded(index) || node.kind == NodeKind::kInput || node.kind == NodeKind::kPassed ||
        state.is_constant) {
      return;
    }
    if (IsConstantStage(index)) {
      state.is_constant = true;
      state.stages = ConstantStagesOf(index);
      state.stages.insert(index);
      return;
    }
    const auto any_operand = [&](bool State::* flag) {
      return std::ranges::any_of(node.operands,
                                 [&](int operand) { return states_[operand].*flag; });
    };
    if (!node.value) {
      state.role = Role::kRoutine;
    } else if (node.kind == NodeKind::kMap) {
      state.role = OnlyMoves(node.value) ? Role::kMove : Role::kMap;
    } else if (CountLoads(node.value) < 2) {
      state.role = Role::kReduction;
    } else {
      state.role = any_operand(&State::is_constant) ? Role::kLayer : Role::kProduct;
    }
    state.follows_product = state.role == Role::kProduct ||
                            (state.role != Role::kLayer && any_operand(&State::follows_product));
  }

  void Add(int node, int group) {
    Draft& draft = drafts_[group];
    states_[node].group = group;
    draft.members.insert(node);
    draft.has_layer |= states_[node].role == Role::kLayer;
    draft.products += states_[node].role == Role::kProduct ? 1 : 0;
    draft.is_closed = states_[node].role == Role::kRoutine || draft.members.size() >= kMostMembers;
  }

  int NewGroup() {
    drafts_.emplace_back();
    return static_cast<int>(drafts_.size()) - 1;
  }

  static bool MovesWithAllAxes(const Expr& load, const Node& node) {
    for (int i = 0; i < RankOf(node.tensor); ++i) {
      if (!IsInt(node.tensor->shape[i], 1) && !UsesVar(load, node.axes[i])) return false;
    }
    return true;
  }

  bool IsStencil(int index) const {
    const Node& node = nodes_[index];
    return states_[index].role == Role::kLayer &&
           FixedCount(node.reduced).value_or(INT64_MAX) <= kLargestStencil &&
           AnyExpr(node.value,
                   [&](const Expr& load) { return load->buffer && MovesWithAllAxes(load, node); });
  }

  // The layer, or its only reader if that takes a part of it and broadcasts nothing.
  const Node& ResultOf(int layer) const {
    if (states_[layer].readers.size() != 1) return nodes_[layer];
    const Node& reader = nodes_[states_[layer].readers[0]];
    const auto follows = [&](const Expr& load) {
      return load->buffer == nodes_[layer].tensor && MovesWithAllAxes(load, reader);
    };
    return reader.kind == NodeKind::kMap && !OnlyMoves(reader.value) &&
                   AnyExpr(reader.value, follows)
               ? reader
               : nodes_[layer];
  }

  // The epilogue is the longest run of maps of the result's size that has a single result.
  void GroupWithEpilogue(int layer) {
    const Expr count = ProductOf(ResultOf(layer).tensor->shape);
    const int region = nodes_[layer].region;
    std::vector<int> run;
    size_t length = 0;
    std::set<int> waiting = {layer};
    while (!waiting.empty() && run.size() < kMostMembers) {
      const int node = waiting.extract(waiting.begin()).value();
      if (node != layer &&
          (nodes_[node].kind != NodeKind::kMap || states_[node].group >= 0 ||
           nodes_[node].region != region ||
           !graph_.SizesIn(region).AreEqual(count, ProductOf(nodes_[node].tensor->shape)))) {
        break;
      }
      run.push_back(node);
      if (waiting.empty()) length = run.size();
      if (states_[node].is_output) break;
      waiting.insert(states_[node].readers.begin(), states_[node].readers.end());
    }
    // A stencil can take its rows from the layer while they are in cache.
    const State& last = states_[run[length - 1]];
    const int reader = last.is_output || last.readers.size() != 1 ? -1 : last.readers[0];
    const bool joins = reader >= 0 && states_[reader].group >= 0 &&
                       nodes_[reader].region == region && IsStencil(reader) &&
                       drafts_[states_[reader].group].members.size() + length <= kMostMembers;
    const int group = joins ? states_[reader].group : NewGroup();
    for (size_t i = 0; i < length; ++i) Add(run[i], group);
  }

  void JoinReaders(int node) {
    State& state = states_[node];
    state.feeds_contraction = std::ranges::any_of(state.readers, [&](int reader) {
      return IsContraction(reader) || states_[reader].feeds_contraction;
    });
    if (MayJoinReaders(node)) return Add(node, states_[state.readers[0]].group);
    state.feeds_contraction = false;
    Add(node, NewGroup());
  }

  bool MayJoinReaders(int node) const {
    const State& state = states_[node];
    if (state.is_output || state.role == Role::kRoutine) return false;
    const int group = states_[state.readers[0]].group;
    const Draft& draft = drafts_[group];
    const auto is_member = [&](int reader) {
      return states_[reader].group == group && nodes_[reader].region == nodes_[node].region;
    };
    if (draft.is_closed || !std::ranges::all_of(state.readers, is_member)) return false;
    if (nodes_[node].keeping == Keeping::kWithReader) return true;
    // A contraction computes its padding a part at a time.
    if (state.role == Role::kMove &&
        std::ranges::all_of(state.readers, [&](int reader) { return IsContraction(reader); })) {
      return true;
    }
    if (draft.has_layer) return false;
    if (state.role == Role::kProduct) {
      return draft.products < (state.feeds_contraction ? kMostProducts : 1);
    }
    return !state.feeds_contraction || (state.follows_product && draft.products < kMostProducts);
  }

  const Graph& graph_;
  const std::deque<Node>& nodes_;
  std::vector<State> states_;
  std::vector<Draft> drafts_;
};

}  // namespace

std::vector<Group> Partition(const Graph& graph) { return Partitioner(graph).Run(); }

}  // namespace tensorc::graph
