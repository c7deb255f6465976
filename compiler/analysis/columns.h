#ifndef TENSORC_COMPILER_ANALYSIS_COLUMNS_H_
#define TENSORC_COMPILER_ANALYSIS_COLUMNS_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// The axis of `weight` along which a sum of products has results that share their other factor, as
// the columns of a matrix and the output channels of a convolution do. -1 if there is none.
int ColumnAxisOf(const Stmt& body, const Buffer& weight);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ANALYSIS_COLUMNS_H_
