// The parts of the extension module `tensorc._native`, whose interface is in _native.pyi.

#ifndef TENSORC_C_API_PYTHON_NATIVE_BINDINGS_H_
#define TENSORC_C_API_PYTHON_NATIVE_BINDINGS_H_

#include "c_api/python/native/handle.h"

namespace tensorc::python {

void BindRuntime(nb::module_& module);
void BindCompiler(nb::module_& module);
void BindModel(nb::module_& module);
void BindTuner(nb::module_& module);
void BindBuilder(nb::module_& module);
void BindSchedule(nb::module_& module);

}  // namespace tensorc::python

#endif  // TENSORC_C_API_PYTHON_NATIVE_BINDINGS_H_
