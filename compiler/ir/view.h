// Arrays that are no buffer of their own: a part of one, or one under another shape.

#ifndef TENSORC_COMPILER_IR_VIEW_H_
#define TENSORC_COMPILER_IR_VIEW_H_

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/ir/codes.h"
#include "compiler/ir/expr.h"

namespace tensorc {

// Its expressions are as written; see typing.h.
struct View {
  std::string name;
  DType type;
  std::vector<Expr> shape;
  // Takes an integer for each dimension. Gives a load, unless the array is a table of constants.
  std::function<absl::StatusOr<Expr>(std::vector<Expr>, SourcePos)> element;
  Buffer whole;                // If it is just that buffer.
  const Code* code = nullptr;  // The float8 whose bits the elements are.

  // Checks the indices first.
  absl::StatusOr<Expr> At(std::vector<Expr> indices, SourcePos pos) const;
};

View WholeOf(const Buffer& buffer);

// The elements `start`, `start + step` and so on. With no `count`, the dimension is dropped.
struct Cut {
  Expr start;
  Expr count;
  int64_t step = 1;
};
// Dimensions past the cuts stay whole.
View PartOf(const View& view, std::vector<Cut> cuts);

// The elements from `offset` on in row-major order, which may be null for 0.
View Reshaped(const View& view, std::vector<Expr> shape, const Expr& offset);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_VIEW_H_
