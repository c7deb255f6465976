#include "compiler/frontend/onnx/codes.h"

#include "compiler/graph/arithmetic.h"

namespace tensorc::onnx {

using enum ExprKind;

Expr FieldOf(const Expr& byte, const Expr& place, int64_t bits) {
  if (bits == 8) return byte;
  return MakeBinary(kBitAnd, MakeBinary(kShiftRight, byte, CastTo(kUInt8, place * bits)),
                    Constant(kUInt8, (1 << bits) - 1));
}

graph::Tensor Decoded(graph::Graph& graph, const Code& code, const graph::Tensor& bytes,
                      const graph::Shape& shape) {
  const Expr per_byte = Index(8 / code.bits);
  // Rows of whole bytes keep their axes, by which the rules can pack them.
  const bool has_rows = !shape.empty() && shape.back()->int_value % per_byte->int_value == 0;
  const int last = has_rows ? static_cast<int>(shape.size()) - 1 : 0;
  const graph::Tensor rows =
      has_rows ? Reshape(graph, bytes, graph::With(shape, last, FloorDiv(shape.back(), per_byte)))
               : bytes;
  return graph.AddMap(shape, [&](const graph::Indices& at) {
    const graph::Indices place = has_rows ? at : graph::Indices{graph::RowMajor(at, shape)};
    const Expr byte = graph.At(rows, graph::With(place, last, FloorDiv(place[last], per_byte)));
    const Expr word = MakeCast(kInt32, FieldOf(byte, FloorMod(place[last], per_byte), code.bits));
    return ValueOf(code, word);
  });
}

}  // namespace tensorc::onnx
