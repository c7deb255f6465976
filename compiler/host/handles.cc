#include "compiler/host/handles.h"

#include <string>
#include <utility>

#include "compiler/base/cancellation.h"
#include "compiler/base/error.h"
#include "compiler/interp/interpreter.h"

namespace tensorc {
namespace {

constexpr std::pair<int32_t, absl::StatusCode> kCodes[] = {
    {TC_OK, absl::StatusCode::kOk},
    {TC_PROGRAM_ERROR, kProgramError},
    {TC_SCHEDULE_ERROR, kScheduleError},
    {TC_ARGUMENT_ERROR, kArgumentError},
    {TC_BOUNDS_ERROR, kBoundsError},
    {TC_OUT_OF_MEMORY, kMemoryError},
    {TC_IO_ERROR, kIoError},
    {TC_NOT_FOUND, kNotFoundError},
    {TC_UNSUPPORTED, kUnsupportedError},
    {TC_INTERNAL_ERROR, kInternalError},
    {TC_ASSERTION_ERROR, interp::kAssertionError},
    {TC_CANCELLED, kCancelledError},
    // The compiler only passes these on.
    {TC_NO_DEVICE, absl::StatusCode::kUnavailable},
    {TC_DEVICE_ERROR, absl::StatusCode::kDeadlineExceeded},
    {TC_INVALID_MODULE, absl::StatusCode::kUnauthenticated},
    {TC_HOST_ERROR, absl::StatusCode::kUnknown},
};

}  // namespace

absl::Status ToStatus(tc_error* error) {
  if (error == nullptr) return absl::OkStatus();
  absl::StatusCode code = absl::StatusCode::kUnknown;
  for (const auto& [number, known] : kCodes) {
    if (number == tc_error_code(error) && number != TC_OK) code = known;
  }
  absl::Status status(code, tc_error_message(error));
  tc_error_release(error);
  return status;
}

int32_t ErrorCodeOf(const absl::Status& status) {
  for (const auto& [number, code] : kCodes) {
    if (code == status.code()) return number;
  }
  return TC_INTERNAL_ERROR;
}

tc_error* ToError(const absl::Status& status) {
  if (status.ok()) return nullptr;
  return tc_error_create(ErrorCodeOf(status), std::string(status.message()).c_str());
}

absl::StatusOr<Owned<tc_function>> FunctionOf(tc_module* module, const std::string& name) {
  tc_function* function = nullptr;
  TC_RETURN_IF_ERROR(ToStatus(tc_module_get_function(module, name.c_str(), &function)));
  return Owned<tc_function>(function);
}

}  // namespace tensorc
