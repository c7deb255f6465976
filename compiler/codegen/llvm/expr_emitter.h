#ifndef TENSORC_COMPILER_CODEGEN_LLVM_EXPR_EMITTER_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_EXPR_EMITTER_H_

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/arith/facts.h"
#include "compiler/codegen/llvm/builder.h"
#include "compiler/codegen/llvm/memory.h"
#include "compiler/codegen/llvm/runtime_table.h"
#include "compiler/ir/expr.h"

namespace tensorc::llvm_ir {

// What the names of the IR stand for inside one LLVM function.
struct Frame {
  // The arguments of the KernelEntry.
  Value table;
  Value call;
  Value workspace;
  Value worker_count;
  Value result;
  Value worker;
  std::unordered_map<Var, Value> vars;
  std::unordered_map<Buffer, Value> buffers;
  // Those in this function's own stack frame, which no other thread sees.
  std::unordered_set<Buffer> on_stack;
};

// Emits lowered expressions at the builder's position.
class ExprEmitter {
 public:
  // Borrows all three. `facts` must say what holds at that position.
  ExprEmitter(Builder& builder, Frame& frame, Facts& facts)
      : builder_(builder), frame_(frame), facts_(facts) {}

  Value Emit(const Expr& expr);
  std::vector<Value> EmitAll(const std::vector<Expr>& exprs, size_t first = 0);
  // A count of bytes, or -1 if computing it overflows.
  Value EmitSize(const Expr& expr);
  // `mask` may be null.
  void EmitStore(const Buffer& buffer, const Expr& index, const Expr& value, const Expr& mask);
  void EmitPrefetch(const Buffer& buffer, const Expr& index);

  RuntimeTable runtime() const { return {frame_.table, frame_.call}; }

 private:
  Value EmitBinary(const Expr& expr);
  Value EmitFused(const Expr& sum);
  Value EmitComparison(const Expr& expr);
  Value EmitRampComparison(const Expr& expr);
  Value EmitChoice(const Expr& condition, const Expr& if_true, const Expr& if_false);
  Value EmitLet(const Expr& expr);
  Value EmitShuffle(const Expr& expr);
  Value EmitCheckedIndex(const Expr& expr);
  Value EmitCall(const Expr& call);
  Value EmitLoad(const Buffer& buffer, const Expr& index, const Expr& mask);
  Value AddressOf(const Buffer& buffer);
  Value EmitOffset(const Expr& index);
  Lanes Locate(const Buffer& buffer, const Expr& index, const Expr& mask);
  // Whether the lanes that are off may be read, and written back, all the same.
  bool NeedsNoMask(const Buffer& buffer, const Expr& index) const;

  // A register holds twice as many int32 lanes as indices, and multiplies them far faster.
  bool FitsInt32(const Expr& expr) const;
  Value EmitLow32Bits(const Expr& expr);
  Value EmitDivision(const Expr& expr, Value dividend);

  Builder& builder_;
  Frame& frame_;
  Facts& facts_;
  Value overflowed_;  // In EmitSize, the address of a flag.
};

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_EXPR_EMITTER_H_
