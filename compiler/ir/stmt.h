#ifndef TENSORC_COMPILER_IR_STMT_H_
#define TENSORC_COMPILER_IR_STMT_H_

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "compiler/ir/expr.h"

namespace tensorc {

struct Func;
struct StmtNode;

// A shared, immutable statement, or null. `==` compares identity. To change one, copy its struct:
//   For loop = *stmt.As<For>();  loop.kind = LoopKind::kParallel;  return MakeStmt(loop,
//   stmt->pos);
class Stmt {
 public:
  Stmt() = default;
  explicit Stmt(std::shared_ptr<const StmtNode> node) : node_(std::move(node)) {}

  const StmtNode* operator->() const { return node_.get(); }
  const StmtNode* get() const { return node_.get(); }
  explicit operator bool() const { return node_ != nullptr; }
  friend bool operator==(const Stmt& a, const Stmt& b) { return a.node_ == b.node_; }

  // Null if the statement is of another kind.
  template <typename T>
  const T* As() const;

 private:
  std::shared_ptr<const StmtNode> node_;
};

// Hints. They never change a result.
using Annotation = std::variant<int64_t, double, std::string>;
using Annotations = std::map<std::string, Annotation>;

// On an innermost serial loop: lowering runs it in this many lanes where tests at run time allow.
inline constexpr char kTryLanes[] = "try_lanes";
// On a serial loop that reduces: lowering combines its terms by halving.
inline constexpr char kReduceInLanes[] = "reduce_in_lanes";
// On a loop that holds an atomic update, whose iterations may therefore meet.
inline constexpr char kHoldsAtomics[] = "holds_atomics";

// Statements in order. A Seq never holds another Seq directly, nor exactly one statement.
struct Seq {
  std::vector<Stmt> stmts;
};

// Defines `var` for the statements that follow in the same Seq.
struct Bind {
  Var var;
  Expr value;
};

// With kAtAddress, an entry function names memory that it holds already, and what is in it.
enum class Placement : uint8_t { kUndecided, kStack, kWorkspace, kHeap, kAtAddress };

// Defines a temporary, which reads as zeros, for the statements that follow in the same Seq. Each
// run of the statement makes a new one, so a temporary inside a loop is private to an iteration.
struct Allocate {
  Buffer buffer;
  Placement placement = Placement::kUndecided;  // Decided by lowering.
  Expr offset;  // For kWorkspace, in bytes and a multiple of 64. For kAtAddress, the address.
};

struct Store {
  Buffer buffer;
  std::vector<Expr> indices;
  Expr value;  // Of the buffer's type.
  Expr mask;   // Null, except in lowered code: the lanes to write.
};

enum class LoopKind : uint8_t { kSerial, kParallel, kVectorized, kUnrolled, kThreadBound };

// Runs `body` for var = min, ..., min + extent - 1; both are evaluated once, before the loop. The
// kind says how to run it and never changes the result. `var` is the loop's stable identity.
struct For {
  Var var;
  Expr min;
  Expr extent;
  Stmt body;
  LoopKind kind = LoopKind::kSerial;
  std::string thread;  // For kThreadBound: "threadIdx.x".
  Annotations annotations;
};

struct While {
  Expr condition;
  Stmt body;
};

struct If {
  Expr condition;
  Stmt then_body;
  Stmt else_body;  // May be null.
};

enum class AxisKind : uint8_t { kSpatial, kReduce, kOpaque };

// Binds `var` to `value`. The kind and the range are the author's claims, which analysis checks
// before anything relies on them.
struct Axis {
  Var var;
  AxisKind kind = AxisKind::kSpatial;
  Expr min;
  Expr extent;
  Expr value;
};

// A named stage. If `predicate` (over outer variables) holds, it binds the axes, runs `init` if
// every reduction axis is at its `min`, and runs `body`.
//
// An empty reduction still writes its initial value. A reduction loop of a block is one whose
// variable reaches a reduction axis of it. When such a loop has no iteration, its body is run once
// for the `init`s of those blocks alone: their inner reduction loops run once as well, and terms
// of a predicate that use a reduction loop's variable are ignored.
struct Block {
  int64_t id = 0;  // Stable across schedule steps; from NewBlockId.
  std::string name;
  std::vector<Axis> axes;
  Expr predicate;  // Never null.
  Stmt init;       // May be null.
  Stmt body;
  Annotations annotations;
};

// Evaluates a host call and drops its result.
struct Evaluate {
  Expr value;
};

// Fails the call unless `condition` holds. Where there are `values` (at most four, of kIndex),
// each "{}" of the message stands for the next one.
struct Assert {
  Expr condition;
  std::string message;
  std::vector<Expr> values;
  bool is_bounds_check = false;  // Inserted by the compiler; an unchecked build drops it.
};

struct Return {
  Expr value;  // Null in a function with no result.
};

// Asks for an element to be brought into cache. The indices may be outside the buffer.
struct Prefetch {
  Buffer buffer;
  std::vector<Expr> indices;
};

// Runs `kernel`, a function of buffers with no result, and fails if it does. Only an entry function
// holds these. It is never scheduled; each of its kernels is, by itself.
struct CallKernel {
  std::shared_ptr<const Func> kernel;  // Calls of equal kernels share one.
  // A kBufferRef for each parameter, or in lowered code an address. The first `num_outputs` are
  // written and overlap no other argument; the rest are only read.
  std::vector<Expr> args;
  size_t num_outputs = 0;
  std::vector<Expr> sizes;  // For `kernel->sizes`.
  std::string label;        // What the call computes, in the user's words.
  Expr workspace;           // Null, except in lowered code: a kBufferRef.
};

// In lowered code for a GPU: waits for the whole work-group and its writes to shared memory.
struct Barrier {};

using StmtVariant = std::variant<Seq, Bind, Allocate, Store, For, While, If, Block, Evaluate,
                                 Assert, Return, Prefetch, CallKernel, Barrier>;

struct StmtNode {
  StmtVariant what;
  SourcePos pos;
};

template <typename T>
const T* Stmt::As() const {
  return std::get_if<T>(&node_->what);
}

// For exhaustive visits: std::visit(Overloaded{[](const For&) {...}, ...}, stmt->what).
template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

// For a Seq use MakeSeq.
Stmt MakeStmt(StmtVariant what, SourcePos pos = {});
// Splices nested Seqs, drops nulls, and unwraps a single statement. Empty, it does nothing.
Stmt MakeSeq(const std::vector<Stmt>& stmts);
Stmt MakeStore(Buffer buffer, std::vector<Expr> indices, Expr value, SourcePos pos = {});
// A loop from 0.
Stmt MakeFor(Var var, Expr extent, Stmt body, LoopKind kind = LoopKind::kSerial);
// Folds a literal condition.
Stmt MakeIf(Expr condition, Stmt then_body, Stmt else_body = {});

bool IsEmpty(const Stmt& stmt);
// The statements of a Seq, or the statement alone.
std::vector<Stmt> StmtsOf(const Stmt& stmt);
int64_t NewBlockId();

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_STMT_H_
