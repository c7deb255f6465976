#ifndef TENSORC_COMPILER_IR_EQUAL_H_
#define TENSORC_COMPILER_IR_EQUAL_H_

#include <cstddef>
#include <vector>

#include "compiler/ir/func.h"

namespace tensorc {

// The same structure over the same variables and buffers. Source positions never count.
bool Equal(const Expr& a, const Expr& b);
bool Equal(const std::vector<Expr>& a, const std::vector<Expr>& b);

// The same up to the identities and names of the variables and buffers that each defines.
bool Equal(const Stmt& a, const Stmt& b);
bool Equal(const Func& a, const Func& b);

// For containers keyed by structure.
struct ExprHash {
  size_t operator()(const Expr& expr) const { return expr->hash; }
};
struct ExprEqual {
  bool operator()(const Expr& a, const Expr& b) const { return Equal(a, b); }
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_EQUAL_H_
