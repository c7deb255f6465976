#include "compiler/lower/flatten.h"

#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

struct Layout {
  Buffer flat;
  std::vector<Expr> strides;
};

Expr NotNegative(const Expr& extent) {
  const bool is_size = extent.kind() == ExprKind::kVar && extent->role == VarRole::kSize;
  return is_size ? extent : Max(extent, Index(0));
}

Layout LayOut(const Buffer& buffer, bool is_parameter) {
  const int rank = static_cast<int>(buffer->shape.size());
  std::vector<Expr> strides = buffer->strides;
  Expr extent = Index(1);
  if (strides.empty()) {
    strides.resize(rank);
    for (int axis = rank - 1; axis >= 0; --axis) {
      for (const StrideAlignment& alignment : buffer->alignments) {
        if (alignment.axis != axis) continue;
        extent = extent + FloorMod(Index(alignment.offset) - extent, Index(alignment.factor));
      }
      strides[axis] = extent;
      const Expr& length = buffer->shape[axis];
      extent = extent * (is_parameter ? length : NotNegative(length));
    }
  } else if (is_parameter) {
    for (int axis = 0; axis < rank; ++axis)
      extent = extent + (buffer->shape[axis] - 1) * strides[axis];
    for (const Expr& length : buffer->shape)
      extent = Select(Lt(Index(0), length), extent, Index(0));
  } else {
    // Nothing outside the function sees a temporary, so its declared strides carry no meaning.
    BufferNode compact = *buffer;
    compact.strides.clear();
    return LayOut(Buffer(std::move(compact)), is_parameter);
  }
  return {Buffer({buffer->name,
                  buffer->type,
                  {extent},
                  {},
                  buffer->scope,
                  {},
                  buffer->pos,
                  buffer->needs_zeros}),
          std::move(strides)};
}

}  // namespace

Func FlattenBuffers(const Func& func) {
  std::unordered_map<Buffer, Layout> layouts;
  BufferMap flat;
  const auto add = [&](const Buffer& buffer, bool is_parameter) {
    flat[buffer] = (layouts[buffer] = LayOut(buffer, is_parameter)).flat;
  };
  for (const Param& param : func.params) {
    if (param.buffer) add(param.buffer, true);
  }
  ForEachStmt(func.body, [&](const Stmt& stmt) {
    if (const auto* allocate = stmt.As<Allocate>()) add(allocate->buffer, false);
  });
  const Stmt body = RewriteAccesses(func.body, [&](const Element& element) {
    const Layout& layout = layouts.at(element.buffer);
    Expr index = Index(0);
    for (size_t i = 0; i < element.indices.size(); ++i) {
      index = index + element.indices[i] * layout.strides[i];
    }
    return Element{layout.flat, {index}};
  });
  const auto describe_tensor = [&](const Expr& expr) {
    if (expr.kind() != ExprKind::kBufferRef) return expr;
    std::vector<Expr> shape_and_strides = expr->buffer->shape;
    for (const Expr& stride : layouts.at(expr->buffer).strides) shape_and_strides.push_back(stride);
    return WithOperands(expr, std::move(shape_and_strides));
  };
  return ReplaceBuffers(func.WithBody(RewriteExprs(body, describe_tensor)), flat);
}

}  // namespace tensorc
