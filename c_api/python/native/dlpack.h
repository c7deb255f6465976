// Both sides of Python's DLPack protocol.

#ifndef TENSORC_C_API_PYTHON_NATIVE_DLPACK_H_
#define TENSORC_C_API_PYTHON_NATIVE_DLPACK_H_

#include "c_api/python/native/handle.h"

namespace tensorc::python {

// Another library's tensor, valid while `capsule` lives.
struct ForeignTensor {
  nb::object capsule;
  const DLTensor* tensor = nullptr;
  bool read_only = false;
};

bool IsDlpackProducer(nb::handle object);

// Throws std::invalid_argument, with the remedy, if `producer` cannot share its memory with us.
// With `may_be_copy`, a copy that it makes will do.
ForeignTensor ImportDlpack(nb::handle producer, bool may_be_copy = false);

// Wraps memory with no copy. The result keeps `foreign.capsule` alive, if there is one.
Tensor Share(ForeignTensor foreign);

// What `__dlpack__` returns.
nb::object ExportDlpack(const Tensor& tensor, bool versioned, bool is_copy);

}  // namespace tensorc::python

#endif  // TENSORC_C_API_PYTHON_NATIVE_DLPACK_H_
