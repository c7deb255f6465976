// A function as the rules see it: its statements in program order, those under branches and outer
// loops too, and the temporaries that pass between them.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_DATAFLOW_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_DATAFLOW_H_

#include <unordered_map>
#include <vector>

#include "compiler/autoschedule/stage.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

enum class NodeKind : uint8_t {
  kStage,            // Serial loops around one block of bindings and stores.
  kOther,            // Any other statement that is not entered.
  kControl,          // A branch, a `while` or steps in time. The nodes within it come next.
  kIndependentLoop,  // Likewise, but its iterations may run at once.
};

// Whether to enter a loop that holds several stages and whose iterations may run at once.
enum class Descent : uint8_t { kIntoAllLoops, kNotIntoIndependentLoops };

class Dataflow {
 public:
  explicit Dataflow(const Schedule& schedule, Descent descent = Descent::kIntoAllLoops,
                    const Stmt& part = {});

  int size() const { return static_cast<int>(nodes_.size()); }
  NodeKind kind(int node) const { return nodes_[node].kind; }
  const Stmt& stmt(int node) const { return nodes_[node].stmt; }
  // Null unless the node is of kind kStage.
  const Stage* stage(int node) const {
    return nodes_[node].stage.ok() ? &*nodes_[node].stage : nullptr;
  }
  const absl::Status& why_no_stage(int node) const { return nodes_[node].stage.status(); }
  // How often the loops around the node run it, at nominal sizes.
  double repeats(int node) const { return nodes_[node].place.repeats; }
  bool IsInIndependentLoop(int node) const { return nodes_[node].place.is_in_independent_loop; }
  bool IsPrecomputed(int node) const;

  // The stage that alone writes the temporary `buffer` and writes nothing else, if all readers
  // follow it in the same sequence; otherwise -1.
  int ProducerOf(const Buffer& buffer) const;
  // The other statements that read what `node` writes, in order. None unless it is a producer.
  std::vector<int> ConsumersOf(int node) const;
  int CountReaders(const Buffer& buffer) const;
  // Whether the stage alone writes a temporary, and nothing else, wherever that is read.
  bool FillsTemporary(int node) const;

  // The stage that alone reads the reduction `node`, and maps its elements one to one; otherwise
  // -1.
  int EpilogueOf(int node) const;
  // The reduction that the stage follows element by element, through any number of stages that do
  // so too and that need nothing later than it; otherwise -1. Unlike an epilogue, a follower may
  // share what it reads with others.
  int LeaderOf(int node) const { return nodes_[node].leader; }

 private:
  struct Place {
    int sequence = 0;
    double repeats = 1;
    bool is_in_independent_loop = false;
  };
  struct Node {
    NodeKind kind;
    Stmt stmt;
    absl::StatusOr<Stage> stage;
    Place place;
    int leader = -1;
  };
  using Users = std::unordered_map<Buffer, std::vector<int>>;

  static const std::vector<int>& In(const Users& users, const Buffer& buffer);
  void AddSequence(const Schedule& schedule, const Stmt& body, Place place, Descent descent);
  int FindLeader(int node) const;

  std::vector<Node> nodes_;
  int sequences_ = 0;
  BufferSet temporaries_;
  Users readers_;
  Users writers_;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_DATAFLOW_H_
