#ifndef TENSORC_COMPILER_CODEGEN_LLVM_RUNTIME_TABLE_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_RUNTIME_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/strings/string_view.h"
#include "compiler/codegen/llvm/builder.h"

namespace tensorc::llvm_ir {

// A buffer that a host function is given.
struct HostTensor {
  Value data;
  DType element;
  std::vector<Value> shape;
  std::vector<Value> strides;
};

// A number, the address of a string, or else a tensor.
struct HostArgument {
  Value value;
  HostTensor tensor;
};

// The calling side of runtime/format/kernel_abi.h. Where an entry can fail, the code that is
// emitted returns its failure.
class RuntimeTable {
 public:
  RuntimeTable(Value table, Value call) : builder_(*table.builder), table_(table), call_(call) {}

  // Each "{}" in `message` stands for one of the int64 `values`, which `get_values` computes only
  // after a failure.
  void Check(Value condition, int32_t code, absl::string_view message,
             absl::FunctionRef<std::vector<Value>()> get_values) const;
  // The task gets `captured` back from LoadClosure.
  void ParallelFor(Value task, const std::vector<Value>& captured, Value count) const;
  // Of a KernelEntry with no result, in this image.
  void CallEntry(const std::string& symbol, const std::vector<Value>& slots, Value workspace,
                 Value num_threads) const;
  Value Allocate(Value bytes) const;
  void Free(Value memory) const;
  Value DrawSeed(Value is_repeatable) const;
  void Deliver(Value param, Value data, const std::vector<Value>& shape) const;
  Value CallHost(absl::string_view name, const std::vector<HostArgument>& args, DType result) const;
  void EnterStage(Value stage) const;
  void Poll() const;
  // Each argument is a scalar, or a pointer that stands for a cl_mem.
  void Launch(Value kernel, bool takes_status, const std::vector<Value>& sizes,
              const std::vector<Value>& args) const;
  Value ReadDevice(Value buffer, Value index, DType type) const;
  // Lane by lane, on float32 or float64. `name` is that of the float64 form.
  Value CallMath(absl::string_view name, const std::vector<Value>& args) const;

 private:
  Value Call(size_t offset, DType result, std::vector<Value> args) const;
  void CallChecked(size_t offset, std::vector<Value> args) const;
  // The address of a copy of `values`, each of which starts a new 8-byte word.
  Value Words(const std::vector<Value>& values) const;
  Value Describe(const HostTensor& tensor) const;

  Builder& builder_;
  Value table_;
  Value call_;
};

// A scalar to and from the form that it has in a Slot.
Value ToSlot(Value value);
Value LoadSlot(DType type, Value address);

std::vector<Value> LoadClosure(Value closure, const std::vector<DType>& types);

// Passes on the failure of a function that returns a status.
void PassOnFailure(Value status);

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_RUNTIME_TABLE_H_
