#ifndef TENSORC_COMPILER_IR_LOCAL_H_
#define TENSORC_COMPILER_IR_LOCAL_H_

#include "compiler/ir/ops.h"
#include "compiler/ir/stmt.h"

namespace tensorc {

// A variable that can be assigned.
class Local {
 public:
  explicit Local(const char* name, DType type = kIndex)
      : buffer_({.name = name, .type = type, .scope = Scope::kLocal}) {}

  Stmt Declare(const Expr& value) const {
    return MakeSeq({MakeStmt(Allocate{buffer_}), Set(value)});
  }
  Stmt Set(const Expr& value) const { return MakeStore(buffer_, {}, value); }
  Expr operator*() const { return MakeLoad(buffer_, {}); }

 private:
  Buffer buffer_;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_LOCAL_H_
