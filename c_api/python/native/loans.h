// A kernel lends its buffers to a callback only until that returns, but Python may keep any view
// for ever. So the callback gets tensors that keep their memory alive: the caller's own array where
// the buffer is an argument, and otherwise a copy, whose changes are written back.

#ifndef TENSORC_C_API_PYTHON_NATIVE_LOANS_H_
#define TENSORC_C_API_PYTHON_NATIVE_LOANS_H_

#include <string>
#include <vector>
#include "c_api/python/native/handle.h"
#include "tensorc/runtime.h"

namespace tensorc::python {

// These note that a running call has `tensor` as an argument, which `owner` keeps alive.
void AddArgumentInUse(const void* call, const DLTensor& tensor, nb::handle owner);
void RemoveArgumentsInUse(const void* call);

// Those of one callback.
class Loans {
 public:
  Loans() = default;
  Loans(const Loans&) = delete;
  Loans& operator=(const Loans&) = delete;
  ~Loans();

  Tensor Borrow(const DLTensor& lent, bool read_only);

 private:
  struct Copy {
    char* original;
    std::string before;
    nb::bytearray bytes;
  };

  std::vector<Copy> copies_;
};

}  // namespace tensorc::python

#endif  // TENSORC_C_API_PYTHON_NATIVE_LOANS_H_
