#include "c_api/python/native/values.h"

#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "c_api/python/native/dlpack.h"
#include "c_api/python/native/gil.h"
#include "c_api/python/native/loans.h"

namespace tensorc::python {
namespace {

// Whether Python has given the library any function that it could call back.
bool has_callbacks = false;

template <typename Native>
nb::object AsPublicClass(const char* name, Native native) {
  return CallObject(nb::module_::import_("tensorc").attr(name), nb::make_tuple(std::move(native)));
}

nb::object PointerClass() { return nb::module_::import_("ctypes").attr("c_void_p"); }

tc_value IntegerValue(nb::handle object) {
  int overflow = 0;
  const int64_t value = PyLong_AsLongLongAndOverflow(object.ptr(), &overflow);
  if (overflow == 0) return {.tag = TC_VALUE_INT, .as = {.i64 = value}};
  const uint64_t large = PyLong_AsUnsignedLongLong(object.ptr());
  if (!PyErr_Occurred()) return {.tag = TC_VALUE_UINT, .as = {.u64 = large}};
  PyErr_Clear();
  throw std::invalid_argument("the integer does not fit in 64 bits");
}

tc_value StringValue(nb::handle object) {
  Py_ssize_t size = 0;
  const char* text = PyUnicode_AsUTF8AndSize(object.ptr(), &size);
  if (text == nullptr) throw nb::python_error();
  if (std::strlen(text) != static_cast<size_t>(size)) {
    throw std::invalid_argument("the string holds a NUL character");
  }
  return {.tag = TC_VALUE_STRING, .as = {.string = text}};
}

// Begins an error as the runtime does.
std::string DescribeArgument(const tc_function* callee, size_t index) {
  const std::string position = "argument " + std::to_string(index + 1);
  auto function = Sized<tc_function_info>();
  auto param = Sized<tc_param_info>();
  tc_error* error = tc_function_get_info(callee, &function);
  if (error == nullptr) error = tc_function_get_param(callee, index, &param);
  if (error == nullptr) return function.name + (": " + position) + " '" + param.name + "'";
  tc_error_release(error);
  return position;
}

tc_error* CallPython(void* callable, const tc_value* args, size_t num_args, tc_value* result) {
  if (!nb::is_alive()) return tc_error_create(TC_CANCELLED, "Python has exited");
  const Locked locked;
  try {
    Loans loans;
    nb::list objects;
    for (size_t i = 0; i < num_args; ++i) {
      const tc_value& arg = args[i];
      const bool read_only = (arg.flags & TC_VALUE_READ_ONLY) != 0;
      objects.append(arg.tag == TC_VALUE_DLTENSOR
                         ? AsPublicClass("Tensor", loans.Borrow(*arg.as.dltensor, read_only))
                         : FromValue(arg));
    }
    const nb::object returned = CallObject(static_cast<PyObject*>(callable), nb::tuple(objects));
    nb::object keep_alive;
    tc_value value = ToValue(returned, keep_alive);
    Tensor shared;
    if (value.tag == TC_VALUE_DLTENSOR) {
      shared = Share({keep_alive, value.as.dltensor, (value.flags & TC_VALUE_READ_ONLY) != 0});
      value = {.tag = TC_VALUE_TENSOR, .as = {.tensor = shared.get()}};
    }
    return tc_value_copy(&value, result);
  } catch (...) {
    return CurrentExceptionToError();
  }
}

void ReleaseCallable(void* callable) {
  if (!nb::is_alive()) return;
  const Locked locked;
  Py_DECREF(static_cast<PyObject*>(callable));
}

}  // namespace

tc_value ToValue(nb::handle object, nb::object& keep_alive) {
  PyObject* raw = object.ptr();
  static const nb::handle tensor_type = nb::type<Tensor>();
  if (PyObject_TypeCheck(raw, reinterpret_cast<PyTypeObject*>(tensor_type.ptr()))) {
    return {.tag = TC_VALUE_TENSOR, .as = {.tensor = nb::cast<const Tensor&>(object).get()}};
  }
  if (object.is_none()) return {};
  if (PyBool_Check(raw)) return {.tag = TC_VALUE_BOOL, .as = {.i64 = raw == Py_True}};
  if (PyLong_Check(raw)) return IntegerValue(object);
  if (PyFloat_Check(raw)) return {.tag = TC_VALUE_FLOAT, .as = {.f64 = PyFloat_AsDouble(raw)}};
  if (PyUnicode_Check(raw)) return StringValue(object);
  if (IsDlpackProducer(object)) {
    ForeignTensor foreign = ImportDlpack(object);
    keep_alive = std::move(foreign.capsule);
    return {.tag = TC_VALUE_DLTENSOR,
            .flags = foreign.read_only ? TC_VALUE_READ_ONLY : 0,
            .as = {.dltensor = foreign.tensor}};
  }
  if (PyCallable_Check(raw)) {
    keep_alive =
        nb::isinstance<Function>(object) ? nb::borrow(object) : nb::cast(WrapCallable(object));
    return {.tag = TC_VALUE_FUNCTION,
            .as = {.function = nb::cast<const Function&>(keep_alive).get()}};
  }
  if (nb::isinstance(object, PointerClass())) {
    const nb::object address = object.attr("value");
    return {.tag = TC_VALUE_POINTER,
            .as = {.pointer = address.is_none() ? nullptr : PyLong_AsVoidPtr(address.ptr())}};
  }
  if (nb::hasattr(object, "item")) {  // A NumPy scalar.
    const nb::object number = object.attr("item")();
    if (PyLong_Check(number.ptr()) || PyFloat_Check(number.ptr())) {
      return ToValue(number, keep_alive);
    }
  }
  throw std::invalid_argument(std::string("expected an array with __dlpack__ or a number, got ") +
                              nb::inst_name(object).c_str());
}

nb::object FromValue(const tc_value& value) {
  switch (value.tag) {
    case TC_VALUE_NONE:
      return nb::none();
    case TC_VALUE_BOOL:
      return nb::bool_(value.as.i64 != 0);
    case TC_VALUE_INT:
      return nb::int_(value.as.i64);
    case TC_VALUE_UINT:
      return nb::int_(value.as.u64);
    case TC_VALUE_FLOAT:
      return nb::float_(value.as.f64);
    case TC_VALUE_STRING:
      return nb::str(value.as.string);
    case TC_VALUE_POINTER:
      return PointerClass()(reinterpret_cast<uintptr_t>(value.as.pointer));
    case TC_VALUE_FUNCTION:
      return AsPublicClass("Function", Function::Borrow(value.as.function));
    case TC_VALUE_TENSOR:
      return AsPublicClass("Tensor", Tensor::Borrow(value.as.tensor));
    default:
      RaiseArgumentError("a value has the unknown tag " + std::to_string(value.tag));
  }
}

Arguments::Arguments(nb::handle tuple, const tc_function* callee)
    : size_(PyTuple_Size(tuple.ptr())) {
  nb::object* owners = few_owners_;
  if (size_ > kFew) {
    many_values_ = std::make_unique<tc_value[]>(size_);
    many_owners_ = std::make_unique<nb::object[]>(size_);
    values_ = many_values_.get();
    owners = many_owners_.get();
  }
  for (size_t i = 0; i < size_; ++i) {
    try {
      values_[i] = ToValue(PyTuple_GetItem(tuple.ptr(), i), owners[i]);
    } catch (const std::invalid_argument& reason) {
      RaiseArgumentError(DescribeArgument(callee, i) + ": " + reason.what());
    }
  }
  may_be_lent_ = has_callbacks;
  for (size_t i = 0; may_be_lent_ && i < size_; ++i) {
    const tc_value& value = values_[i];
    if (value.tag == TC_VALUE_DLTENSOR) AddArgumentInUse(this, *value.as.dltensor, owners[i]);
    if (value.tag != TC_VALUE_TENSOR) continue;
    AddArgumentInUse(this, *tc_tensor_dltensor(value.as.tensor), PyTuple_GetItem(tuple.ptr(), i));
  }
}

Arguments::~Arguments() {
  if (may_be_lent_) RemoveArgumentsInUse(this);
}

Function WrapCallable(nb::handle callable) {
  auto function = Make<Function>(tc_function_create, CallPython, callable.ptr(), ReleaseCallable);
  callable.inc_ref();
  has_callbacks = true;
  return function;
}

}  // namespace tensorc::python
