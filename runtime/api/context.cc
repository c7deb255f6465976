// Contexts, devices and queues.
#include "runtime/core/context.h"

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "runtime/api/checks.h"
#include "runtime/base/error.h"
#include "runtime/core/function.h"
#include "runtime/core/queue.h"
#include "runtime/opencl/handles.h"
#include "tensorc/runtime.h"

namespace rt = tensorc::runtime;

tc_error* tc_context_create(const tc_context_options* options, tc_context** out) {
  TC_REQUIRE_OUT(out);
  tc_context_options own;
  TC_TRY(rt::ReadOptions(options, &own));
  TC_TRY(rt::CheckNumThreads(own.num_threads));
  if ((own.allocate == nullptr) != (own.deallocate == nullptr)) {
    return rt::Error(TC_ARGUMENT_ERROR, "set both 'allocate' and 'deallocate', or neither");
  }
  return rt::CreateContext(own, out);
}

void tc_context_retain(tc_context* context) {
  if (context != nullptr) rt::Retain(context);
}

void tc_context_release(tc_context* context) { rt::Release(context); }

tc_error* tc_context_set_num_threads(tc_context* context, int64_t num_threads) {
  TC_REQUIRE(context);
  TC_TRY(rt::CheckNumThreads(num_threads));
  context->num_threads = num_threads == 0 ? context->num_cpus : num_threads;
  return nullptr;
}

int64_t tc_context_num_threads(const tc_context* context) {
  return context == nullptr ? 0 : context->num_threads.load();
}

tc_error* tc_context_set_function(tc_context* context, const char* name, tc_function* function) {
  TC_REQUIRE(context);
  TC_REQUIRE(name);
  // It would keep its context alive, and the context would keep it.
  if (function != nullptr && function->module != nullptr) {
    return rt::Error(TC_ARGUMENT_ERROR,
                     "'%s' must be a host function; call the compiled one from a callback", name);
  }
  return rt::SetFunction(context, name, function);
}

tc_error* tc_context_get_function(tc_context* context, const char* name, tc_function** out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE(context);
  TC_REQUIRE(name);
  return rt::FindFunction(context, name, out);
}

tc_error* tc_device_parse(const char* text, DLDevice* out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE(text);
  constexpr std::string_view kNumbered = "opencl:";
  const std::string_view name = text;
  if (name == "auto") return nullptr;
  if (name == "cpu" || name == "opencl") {
    out->device_type = name == "cpu" ? kDLCPU : kDLOpenCL;
    return nullptr;
  }
  if (std::strncmp(text, kNumbered.data(), kNumbered.size()) == 0) {
    const char* number = text + kNumbered.size();
    const size_t digits = std::strspn(number, "0123456789");
    if (digits > 0 && digits < 10 && number[digits] == '\0') {
      *out = {kDLOpenCL, static_cast<int32_t>(std::strtoll(number, nullptr, 10))};
      return nullptr;
    }
  }
  return rt::Error(TC_ARGUMENT_ERROR, "unknown device '%s'; use auto, cpu, opencl or opencl:N",
                   text);
}

tc_error* tc_context_get_device(tc_context* context, DLDevice device, tc_device_info* info) {
  TC_REQUIRE(context);
  TC_REQUIRE(info);
  tc_device_info own = {};
  TC_TRY(rt::DescribeDevice(context, device, &own));
  return rt::WriteInfo(own, info);
}

tc_error* tc_context_add_opencl_device(tc_context* context, void* queue, DLDevice* out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE(context);
  TC_REQUIRE(queue);
  TC_TRY(context->opencl.Add(static_cast<cl_command_queue>(queue), &out->device_id));
  out->device_type = kDLOpenCL;
  return nullptr;
}

tc_error* tc_queue_create(tc_context* context, DLDevice device, tc_queue** out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE(context);
  return rt::CreateQueue(context, device, nullptr, out);
}

tc_error* tc_queue_from_opencl(tc_context* context, DLDevice device, void* queue, tc_queue** out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE(context);
  TC_REQUIRE(queue);
  if (device.device_type != kDLOpenCL) {
    return rt::Error(TC_ARGUMENT_ERROR, "a cl_command_queue needs an OpenCL device");
  }
  return rt::CreateQueue(context, device, queue, out);
}

tc_error* tc_queue_finish(tc_queue* queue) {
  TC_REQUIRE(queue);
  return rt::Finish(*queue);
}

void tc_queue_retain(tc_queue* queue) {
  if (queue != nullptr) rt::Retain(queue);
}

void tc_queue_release(tc_queue* queue) { rt::Release(queue); }
