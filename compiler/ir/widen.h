#ifndef TENSORC_COMPILER_IR_WIDEN_H_
#define TENSORC_COMPILER_IR_WIDEN_H_

#include <vector>

#include "absl/status/statusor.h"
#include "compiler/ir/func.h"

namespace tensorc {

// Turns a function as written (see typing.h) into the IR proper: finds the sizes and the role of
// every variable, computes index arithmetic in 64 bits, and gives all definitions new identities.
// Index arithmetic is what is made only of loop variables, sizes, literals and bindings of those.
// Fails where a variable or a buffer is used outside its scope, or the arguments do not give a
// size.
absl::StatusOr<Func> Widen(const Func& written);

// The same for one index or one value over `vars`, which belong to the IR proper and are kept.
absl::StatusOr<Expr> WidenIndex(const Expr& written, const std::vector<Var>& vars);
absl::StatusOr<Expr> WidenValue(const Expr& written, const std::vector<Var>& vars);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_WIDEN_H_
