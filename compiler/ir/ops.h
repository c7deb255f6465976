#ifndef TENSORC_COMPILER_IR_OPS_H_
#define TENSORC_COMPILER_IR_OPS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/ir/expr.h"

// Shorthand for passes that build index arithmetic and conditions. Operands have one type. These
// fold literals of kIndex and bool, and identities such as `x * 1`; the simplifier does the rest.
namespace tensorc {

Expr Index(int64_t value);
Expr True();
Expr False();
Var IndexVar(std::string name);
// `value` as a literal of any scalar type.
Expr Constant(DType type, int64_t value);

Expr operator+(const Expr& a, const Expr& b);
Expr operator-(const Expr& a, const Expr& b);
Expr operator*(const Expr& a, const Expr& b);
Expr operator+(const Expr& a, int64_t b);
Expr operator-(const Expr& a, int64_t b);
Expr operator*(const Expr& a, int64_t b);
Expr FloorDiv(const Expr& a, const Expr& b);
Expr FloorMod(const Expr& a, const Expr& b);
// For a positive `b`.
Expr CeilDiv(const Expr& a, const Expr& b);
Expr Min(const Expr& a, const Expr& b);
Expr Max(const Expr& a, const Expr& b);

Expr Eq(const Expr& a, const Expr& b);
Expr Ne(const Expr& a, const Expr& b);
Expr Lt(const Expr& a, const Expr& b);
Expr Le(const Expr& a, const Expr& b);
Expr And(const Expr& a, const Expr& b);
Expr Or(const Expr& a, const Expr& b);
Expr Not(const Expr& a);
Expr Select(const Expr& condition, const Expr& a, const Expr& b);
// Gives `value` itself if it has that type.
Expr CastTo(DType type, const Expr& value);

// The terms of a chain of `and`, left to right; none for True().
std::vector<Expr> Conjuncts(const Expr& condition);
Expr AllOf(const std::vector<Expr>& conditions);
Expr ProductOf(const std::vector<Expr>& factors);

// The same operations on numbers. By zero gives 0, and the lowest value by -1 wraps.
int64_t FloorDiv(int64_t a, int64_t b);
int64_t FloorMod(int64_t a, int64_t b);
int64_t CeilDiv(int64_t a, int64_t b);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_OPS_H_
