#ifndef TENSORC_COMPILER_AUTOSCHEDULE_DATAFLOW_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_DATAFLOW_H_

#include <optional>
#include <unordered_map>
#include <vector>

#include "compiler/autoschedule/stage.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

// The top-level statements of a function, and the temporaries that pass between them.
class Dataflow {
 public:
  explicit Dataflow(const Schedule& schedule);

  int size() const { return static_cast<int>(stmts_.size()); }
  const Stmt& stmt(int node) const { return stmts_[node]; }
  // Null unless the statement is serial loops around one block of bindings and stores.
  const Stage* stage(int node) const { return stages_[node] ? &*stages_[node] : nullptr; }

  // The stage that alone writes the temporary `buffer`, and writes nothing else; otherwise -1.
  int ProducerOf(const Buffer& buffer) const;
  // The other statements that read what `node` writes, in order. None unless it is a producer.
  std::vector<int> ConsumersOf(int node) const;
  int CountReaders(const Buffer& buffer) const;
  // The stage that alone reads the reduction `node`, and maps its elements one to one; otherwise
  // -1.
  int EpilogueOf(int node) const;

 private:
  std::vector<Stmt> stmts_;
  std::vector<std::optional<Stage>> stages_;
  BufferSet temporaries_;
  std::unordered_map<Buffer, std::vector<int>> readers_;
  std::unordered_map<Buffer, std::vector<int>> writers_;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_DATAFLOW_H_
