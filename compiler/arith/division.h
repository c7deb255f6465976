#ifndef TENSORC_COMPILER_ARITH_DIVISION_H_
#define TENSORC_COMPILER_ARITH_DIVISION_H_

#include "compiler/arith/knowledge.h"
#include "compiler/arith/linear.h"

// The simplifier's rules for // and %, on simplified forms.
namespace tensorc {

LinearForm SimplifyFloorDiv(const LinearForm& a, const LinearForm& b, Knowledge& known);
LinearForm SimplifyFloorMod(const LinearForm& a, const LinearForm& b, Knowledge& known);

// Puts digits together again: (x // c) * c + x % c is x, and (x // c % b) * c + x % c is
// x % (b * c).
LinearForm JoinDigits(LinearForm form, Knowledge& known);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ARITH_DIVISION_H_
