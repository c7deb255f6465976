#include "c_api/python/native/handle.h"

#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace tensorc::python {
namespace {

// The exception of the last callback that failed, on whichever thread. The GIL guards it.
struct PendingException {
  nb::object value;
  std::string message;
};

PendingException& Pending() {
  static auto* pending = new PendingException;
  return *pending;
}

}  // namespace

void Raise(tc_error* error) {
  const std::unique_ptr<tc_error, void (*)(tc_error*)> owned(error, tc_error_release);
  const std::string_view message = tc_error_message(error);
  nb::object exception;
  if (Pending().value.is_valid() && message.find(Pending().message) != std::string_view::npos) {
    exception = std::move(Pending().value);
  } else {
    exception =
        CallObject(nb::module_::import_("tensorc._errors").attr("from_c"),
                   nb::make_tuple(tc_error_code(error), nb::bytes(message.data(), message.size())));
  }
  PyErr_SetObject(exception.type().ptr(), exception.ptr());
  throw nb::python_error();
}

nb::object CallObject(nb::handle callable, const nb::tuple& args) {
  PyObject* result = UnlessExiting([&] { return PyObject_CallObject(callable.ptr(), args.ptr()); });
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

void RaiseArgumentError(const std::string& message) {
  Raise(tc_error_create(TC_ARGUMENT_ERROR, message.c_str()));
}

tc_error* CurrentExceptionToError() {
  try {
    throw;
  } catch (const nb::python_error& error) {
    // what() holds the traceback, which tells this failure from others.
    Pending() = {nb::borrow(error.value()), UnlessExiting([&] { return error.what(); })};
    return tc_error_create(TC_HOST_ERROR, error.what());
  } catch (const std::exception& error) {
    return tc_error_create(TC_HOST_ERROR, error.what());
  }
}

tc_context* Context() {
  static tc_context* context = nullptr;
  if (context == nullptr) {
    auto options = Sized<tc_context_options>();
    options.should_stop = ShouldStop;
    Check(tc_context_create(&options, &context));
  }
  return context;
}

}  // namespace tensorc::python
