#ifndef TENSORC_RUNTIME_FORMAT_DTYPE_NAME_H_
#define TENSORC_RUNTIME_FORMAT_DTYPE_NAME_H_

#include "tensorc/runtime.h"

namespace tensorc::runtime {

struct DtypeName {
  char text[40];
};

// As the language spells it: "float32", "bool".
DtypeName NameOf(DLDataType dtype);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_FORMAT_DTYPE_NAME_H_
