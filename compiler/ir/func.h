#ifndef TENSORC_COMPILER_IR_FUNC_H_
#define TENSORC_COMPILER_IR_FUNC_H_

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "compiler/ir/stmt.h"

namespace tensorc {

// A buffer or a scalar. `type` is what the caller passes for a scalar; `var` has that type too,
// unless the scalar is also a size or a stride, in which case it is widened to kIndex.
struct Param {
  Buffer buffer;
  Var var;
  DType type;
  // An output of an entry function that RuntimeCall::kDeliver alone writes. Each extent that
  // depends on data is -1.
  bool is_shaped_by_data = false;

  const std::string& name() const { return buffer ? buffer->name : var->text; }
};

// A value that is cheap to copy. There is no root block: the body is its content.
struct Func {
  std::string name;
  std::vector<Param> params;
  // The sizes and strides that the arguments' dimensions define, without those that are parameters.
  std::vector<Var> sizes;
  DType result = kVoid;
  Stmt body;
  Annotations annotations;
  std::shared_ptr<const SourceFile> source;  // May be null.
  SourcePos pos;
  // Whether every access has been proven inside its buffer or given a check. Schedules keep this
  // true, so that the proof is made once, on the source program. It is not printed or compared.
  bool bounds_handled = false;

  Func WithBody(Stmt new_body) const {
    Func func = *this;
    func.body = std::move(new_body);
    return func;
  }
};

struct Program {
  std::vector<Func> funcs;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_FUNC_H_
