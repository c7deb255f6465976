// Tensors that are narrow integers times a scale. Products of two of them are summed in integers,
// and no float form of one is stored for a reader that can make it as it goes.

#ifndef TENSORC_COMPILER_GRAPH_QUANTIZED_H_
#define TENSORC_COMPILER_GRAPH_QUANTIZED_H_

#include "compiler/graph/graph.h"

namespace tensorc::graph {

// An element that is (count - zero) * scale.
struct Steps {
  Expr count;  // A load of 8 bits.
  Expr zero;   // An int32.
  Expr scale;  // A float32, or null for an element that is an int32.

  Expr Centred() const { return CastTo(kInt32, count) - zero; }
  // Whether the zero point and the scale are the same along these.
  bool IsUniformAlong(const Indices& axes) const;
};
std::optional<Steps> AsSteps(const Graph& graph, const Expr& element);

// Whether int32 holds each sum of `depth` products of such.
bool FitsSum(const Expr& depth);

// `value` with each load of such a tensor replaced by its definition.
Expr WithStepsInlined(const Graph& graph, const Expr& value);

// x / scale, rounded to even, plus the zero point, and saturated to [least, most] in its type.
Expr Quantized(const Expr& scaled, const Expr& zero_point, int64_t least, int64_t most);
Expr Quantized(const Expr& scaled, const Expr& zero_point);

// Whether the tensor comes within a few steps from integers. Then its quantisation is the end of
// one integer operator, and need not be an exact division.
bool FollowsIntegers(const Graph& graph, const Tensor& tensor);

// The element of `tensor` at `axes` times a positive `factor`, which goes into the constants that
// the tensor is scaled by and offset by anyway.
Expr ScaledElement(Graph& graph, const Tensor& tensor, const Indices& axes, double factor);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_QUANTIZED_H_
