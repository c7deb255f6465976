#include "runtime/format/dtype_name.h"

#include <cstdio>

#include "tensorc/runtime.h"

namespace tensorc::runtime {

DtypeName NameOf(DLDataType dtype) {
  static constexpr char kKinds[][8] = {"int",    "uint",    "float", "handle",
                                       "bfloat", "complex", "bool"};
  DtypeName name = {};
  int length = 0;
  if (dtype.code > kDLBool) {
    length = std::snprintf(name.text, sizeof(name.text), "DLPack type %d", dtype.code);
  } else if (dtype.code == kDLOpaqueHandle || (dtype.code == kDLBool && dtype.bits == 8)) {
    length = std::snprintf(name.text, sizeof(name.text), "%s", kKinds[dtype.code]);
  } else {
    length = std::snprintf(name.text, sizeof(name.text), "%s%d", kKinds[dtype.code], dtype.bits);
  }
  if (dtype.lanes != 1) {
    std::snprintf(name.text + length, sizeof(name.text) - length, "x%d", dtype.lanes);
  }
  return name;
}

}  // namespace tensorc::runtime
