#ifndef TENSORC_C_API_PYTHON_NATIVE_COMPILER_HANDLES_H_
#define TENSORC_C_API_PYTHON_NATIVE_COMPILER_HANDLES_H_

#include <vector>

#include "c_api/python/native/handle.h"
#include "tensorc/compiler.h"

namespace tensorc::python {

using Buffer = Handle<tc_buffer, tc_buffer_retain, tc_buffer_release>;
using Builder = Handle<tc_builder, tc_builder_retain, tc_builder_release>;
using Expr = Handle<tc_expr, tc_expr_retain, tc_expr_release>;
using Program = Handle<tc_program, tc_program_retain, tc_program_release>;
using Text = Handle<tc_text, tc_text_retain, tc_text_release>;

inline nb::str ToStr(const Text& text) {
  return nb::str(tc_text_data(text.get()), tc_text_size(text.get()));
}

// The pointers of `handles`, which keep them alive.
template <typename T, void (*retain)(T*), void (*release)(T*)>
std::vector<T*> Pointers(const std::vector<Handle<T, retain, release>>& handles) {
  std::vector<T*> pointers;
  for (const auto& handle : handles) pointers.push_back(handle.get());
  return pointers;
}

}  // namespace tensorc::python

#endif  // TENSORC_C_API_PYTHON_NATIVE_COMPILER_HANDLES_H_
