#ifndef TENSORC_COMPILER_INTERP_EVALUATOR_H_
#define TENSORC_COMPILER_INTERP_EVALUATOR_H_

// The interpreter's state, and what expressions mean in it.
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <unordered_map>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "compiler/interp/interpreter.h"
#include "compiler/interp/pointer_map.h"
#include "compiler/ir/runtime_calls.h"

namespace tensorc::interp {

// It keeps the first failure. From then on it touches no memory and calls no host function.
class Evaluator {
 public:
  Evaluator(const SourceFile* source, const InterpreterOptions& options)
      : source_(source), options_(options) {}

  void Define(const Var& var, const Returned& value) { vars_[var.get()] = value; }
  void DefineParameter(const Buffer& buffer, const Argument& argument);
  void DefineTemporary(const Buffer& buffer, bool as_zeros);
  void DefineAt(const Buffer& buffer, int64_t address);
  void FreeTemporary(const Buffer& buffer) { arrays_[buffer.get()] = {}; }

  Returned Evaluate(const Expr& expr);
  int64_t Integer(const Expr& expr) { return Evaluate(expr).value.i; }
  void Execute(const Store& store, SourcePos pos);
  void Execute(const CallKernel& call);

  void Fail(absl::StatusCode code, SourcePos pos, absl::string_view message);
  bool failed() const { return failed_; }
  const absl::Status& status() const { return status_; }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  struct Storage {
    bool is_defined = false;
    char* data = nullptr;
    Rounding* roundings = nullptr;
    std::vector<int64_t> shape;
    std::vector<int64_t> strides;
    std::unique_ptr<void, Free> owned_data;
    std::unique_ptr<void, Free> owned_roundings;
  };

  // Both null after a failure.
  struct Place {
    char* address = nullptr;
    Rounding* rounding = nullptr;
  };

  Storage& DefineCompact(const Buffer& buffer);
  Storage* StorageOf(const Buffer& buffer, SourcePos pos);
  Place Locate(const Buffer& buffer, const std::vector<Expr>& indices, SourcePos pos);
  Returned Operate(const ExprNode& node);
  Scalar CheckIndex(const ExprNode& node);
  Scalar CallHost(const ExprNode& node);
  Scalar CallRuntime(RuntimeCall request, const ExprNode& node);

  const SourceFile* source_;
  const InterpreterOptions& options_;
  PointerMap<Returned> vars_;
  PointerMap<Storage> arrays_;
  // What RuntimeCall::kAllocate gave, by numbers that stand for addresses.
  std::unordered_map<int64_t, Storage> blocks_;
  int64_t last_address_ = 0;
  bool failed_ = false;
  absl::Status status_;
};

}  // namespace tensorc::interp

#endif  // TENSORC_COMPILER_INTERP_EVALUATOR_H_
