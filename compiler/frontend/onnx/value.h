// What a name in a model stands for: a tensor, a sequence of tensors, or an optional of either.
//
// A sequence whose length is known is a list of tensors, and leaves no trace in the graph. Any
// other is two tensors: the elements of all its items, and a table with a row for each item, which
// has its start among those and then its extents.

#ifndef TENSORC_COMPILER_FRONTEND_ONNX_VALUE_H_
#define TENSORC_COMPILER_FRONTEND_ONNX_VALUE_H_

#include "compiler/frontend/onnx/codes.h"
#include "compiler/graph/control.h"

namespace tensorc::onnx {

using graph::Graph;
using graph::Tensor;
using graph::Tensors;

struct Value {
  // An omitted input and an empty optional are both kNothing.
  enum class Kind : uint8_t { kNothing, kTensor, kList, kTable };

  Value() = default;
  Value(const Tensor& tensor) {  // NOLINT(google-explicit-constructor)
    if (tensor) *this = Value(Kind::kTensor, {tensor});
  }
  Value(Kind of_kind, Tensors parts) : kind(of_kind), tensors(std::move(parts)) {}

  // These throw a Refusal for a value of another kind.
  const Tensor& tensor() const;
  const Value& sequence() const;

  Kind kind = Kind::kNothing;
  Tensors tensors;
  const Code* code = nullptr;  // The type that a tensor has in the model, if the IR lacks it.
  Tensor is_present;           // Of an optional that only the call can tell; otherwise null.
};
using Values = std::vector<Value>;

// How a value passes through a branch or a loop, as a fixed number of tensors of fixed ranks.
struct Form {
  Value::Kind kind = Value::Kind::kNothing;
  size_t count = 0;  // Of the tensors, without the one for presence.
  DType type;        // Of a tensor or of the items.
  int rank = 0;
  bool may_be_absent = false;

  friend bool operator==(const Form&, const Form&) = default;
};

Form FormOf(const Value& value);
// The least form that holds both.
Form Join(const Form& a, const Form& b);
Tensors Flatten(Graph& graph, const Values& values, const std::vector<Form>& forms);
Values Unflatten(const Tensors& tensors, const std::vector<Form>& forms);

// The sequence as a kTable. `like` has the type and the rank of its items.
Value AsTable(Graph& graph, const Value& sequence, const Form& like);
Expr LengthOf(const Value& sequence);
// A position is in range, and does not count from the end.
Tensor ItemAt(Graph& graph, const Value& sequence, const Expr& position);
Value Inserted(Graph& graph, const Value& sequence, const Expr& position, const Tensor& item);
Value Erased(Graph& graph, const Value& sequence, const Expr& position);

}  // namespace tensorc::onnx

#endif  // TENSORC_COMPILER_FRONTEND_ONNX_VALUE_H_
