#include "c_api/python/native/bindings.h"
#include "c_api/python/native/gil.h"

NB_MODULE(_native, module) {
  // The context keeps registered functions until the process ends.
  nanobind::set_leak_warnings(false);
  tensorc::python::WatchExit();
  tensorc::python::BindRuntime(module);
  tensorc::python::BindCompiler(module);
  tensorc::python::BindModel(module);
  tensorc::python::BindTuner(module);
  tensorc::python::BindBuilder(module);
  tensorc::python::BindSchedule(module);
}
