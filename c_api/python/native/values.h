// Python objects as the values of a packed call, and back.

#ifndef TENSORC_C_API_PYTHON_NATIVE_VALUES_H_
#define TENSORC_C_API_PYTHON_NATIVE_VALUES_H_

#include <cstddef>
#include <memory>

#include "c_api/python/native/handle.h"

namespace tensorc::python {

// A value that borrows from `object` and from whatever is put in `keep_alive`. Throws
// std::invalid_argument with the reason.
tc_value ToValue(nb::handle object, nb::object& keep_alive);

// Of any but a borrowed tensor.
nb::object FromValue(const tc_value& value);

// The arguments of one call. A few of them take no allocation.
class Arguments {
 public:
  // Borrows the items of `tuple`. `callee` supplies the names for errors.
  Arguments(nb::handle tuple, const tc_function* callee);
  ~Arguments();
  Arguments(const Arguments&) = delete;
  Arguments& operator=(const Arguments&) = delete;

  const tc_value* data() const { return values_; }
  size_t size() const { return size_; }

 private:
  static constexpr size_t kFew = 8;

  size_t size_;
  bool may_be_lent_ = false;
  tc_value few_values_[kFew];
  nb::object few_owners_[kFew];
  std::unique_ptr<tc_value[]> many_values_;
  std::unique_ptr<nb::object[]> many_owners_;
  tc_value* values_ = few_values_;
};

// A host function that calls `callable`.
Function WrapCallable(nb::handle callable);

}  // namespace tensorc::python

#endif  // TENSORC_C_API_PYTHON_NATIVE_VALUES_H_
