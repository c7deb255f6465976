#ifndef TENSORC_COMPILER_CODEGEN_LLVM_BUILDER_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_BUILDER_H_

#include <llvm-c/Core.h>

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "compiler/ir/dtype.h"
#include "compiler/target/target.h"

namespace tensorc::llvm_ir {

class Builder;

// An LLVM value with its type in the language. A bool is an i1, a 16-bit float is its bits in an
// i16, and kOpaque is a pointer.
struct Value {
  Builder* builder = nullptr;
  LLVMValueRef ref = nullptr;
  DType type;

  explicit operator bool() const { return ref != nullptr; }
  int lanes() const { return type.lanes; }
  bool is_constant() const { return LLVMIsConstant(ref) != 0; }
  // Another value from the same builder.
  Value With(LLVMValueRef other, DType other_type) const { return {builder, other, other_type}; }
  Value With(LLVMValueRef other) const { return With(other, type); }
};

using BasicBlock = LLVMBasicBlockRef;

// Adds functions for one processor to a module. The C interface of LLVM is used throughout, since
// its C++ headers take many seconds to compile.
class Builder {
 public:
  // Borrows both.
  Builder(LLVMModuleRef module, const CpuTarget& cpu);
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;
  ~Builder();

  LLVMBuilderRef ir() const { return ir_; }
  LLVMContextRef context() const { return context_; }
  const CpuTarget& cpu() const { return cpu_; }
  bool is_x86() const { return cpu_.architecture == "x86_64"; }
  bool is_arm() const { return cpu_.architecture == "aarch64"; }
  bool has_avx512() const { return is_x86() && cpu_.vector_bytes == 64; }
  LLVMTypeRef TypeOf(DType type) const;

  // Literals, the same in every lane.
  Value Int(DType type, int64_t value);
  Value Float(DType type, double value);
  Value Zero(DType type);
  Value Poison(DType type);
  // Lane l is l * step.
  Value Iota(DType type, int64_t step = 1);
  Value Vector(const std::vector<Value>& literals);
  // The address of the text, which ends with a zero byte.
  Value String(absl::string_view text);
  // Stands for a name that nothing defines, which is a bug of an earlier pass; see `status`.
  Value Missing(DType type, absl::string_view name);
  const absl::Status& status() const { return status_; }

  // A function that only this module sees, whose body `emit` makes from the arguments; it must end
  // with a return. Building then goes on where it was.
  Value Define(const std::string& name, DType result, const std::vector<DType>& params,
               absl::FunctionRef<void(const std::vector<Value>&)> emit);
  // The function of this name: that of this module, or else one that the link will supply.
  Value Declare(const std::string& name, DType result, const std::vector<DType>& params);
  // Promises that the function reaches this argument's memory through no other pointer.
  void MarkNoAlias(Value argument);
  Value Call(Value function, DType result, const std::vector<Value>& args);
  // Of a function that depends on its arguments alone.
  Value CallPure(Value function, DType result, const std::vector<Value>& args);
  // `overloads` are the types that pick one of the intrinsic's forms.
  Value Intrinsic(absl::string_view name, DType result, const std::vector<Value>& args,
                  const std::vector<DType>& overloads = {});
  void Return(Value value);

  BasicBlock NewBlock(const char* name);
  BasicBlock block() const { return LLVMGetInsertBlock(ir_); }
  void Enter(BasicBlock block);
  void Jump(BasicBlock to);
  void Branch(Value condition, BasicBlock if_true, BasicBlock if_false);
  // Runs one side and gives its value, if the sides give any.
  Value IfElse(Value condition, absl::FunctionRef<Value()> if_true,
               absl::FunctionRef<Value()> if_false);
  // Runs `body` if `condition` holds, which it hardly ever does.
  void Rarely(Value condition, absl::FunctionRef<void()> body);
  // Returns 1, after `report`, if `condition` holds, which it hardly ever does.
  void FailIf(Value condition, absl::FunctionRef<void()> report);
  // Runs `body` for each int64 in [begin, end). It may branch to `done` to leave early.
  void Loop(Value begin, Value end, absl::FunctionRef<void(Value counter, BasicBlock done)> body);
  // Asks for LLVM's own work on loops in the current function.
  void MarkScalarLoops();
  bool has_scalar_loops() const;

  // Memory in the frame of the current function.
  Value Alloca(int64_t bytes, int alignment = 8);
  void BeginLifetime(Value memory);
  void EndLifetime(Value memory);
  // These need only the alignment of one lane.
  Value Load(DType type, Value address);
  void Store(Value value, Value address);
  Value Offset(Value address, int64_t bytes);

 private:
  LLVMValueRef function() const { return LLVMGetBasicBlockParent(block()); }
  LLVMValueRef AddFunction(const std::string& name, DType result, const std::vector<DType>& params);
  // Goes on in the side that is rare, and gives the other.
  BasicBlock BranchRarely(Value condition);
  LLVMAttributeRef Attribute(absl::string_view name, uint64_t value = 0) const;
  void DescribeProcessor(LLVMValueRef function) const;

  LLVMModuleRef module_;
  LLVMContextRef context_;
  LLVMBuilderRef ir_;
  const CpuTarget& cpu_;
  absl::Status status_;
};

// The attribute that MarkScalarLoops sets.
inline constexpr absl::string_view kScalarLoops = "scalar-loops";

// Shows up in the module's text.
void Name(Value value, absl::string_view name);

// The features of `cpu` as LLVM reads them: "+avx,+avx2".
std::string FeatureList(const CpuTarget& cpu);

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_BUILDER_H_
