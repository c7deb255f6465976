#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_EXTRACT_PADDING_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_EXTRACT_PADDING_H_

#include "compiler/arith/facts.h"
#include "compiler/ir/stmt.h"

namespace tensorc {

// Where a box of plain loops reduces over a sliding window, and selects between an element and a
// constant by the element's position, the selection becomes a padded copy before the loops.
Stmt ExtractPadding(const Stmt& stmt, Facts& facts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_EXTRACT_PADDING_H_
