#include "runtime/core/module.h"

#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/api/checks.h"
#include "runtime/base/error.h"
#include "runtime/core/context.h"
#include "runtime/core/function.h"
#include "runtime/core/module_file.h"
#include "runtime/format/module_format.h"
#include "tensorc/runtime.h"

namespace rt = tensorc::runtime;

namespace {

tc_error* ReadLoadOptions(const tc_load_options* given, tc_load_options* own) {
  TC_TRY(rt::ReadOptions(given, own));
  if (own->mode < TC_LOAD_TO_RUN || own->mode > TC_LOAD_TO_RUN_IF_ABLE) {
    return rt::Error(TC_ARGUMENT_ERROR, "unknown load mode %" PRId64, own->mode);
  }
  return own->device.device_type == DLDeviceType{} ? nullptr : rt::CheckDevice(own->device);
}

}  // namespace

tc_error* tc_module_load(tc_context* context, const char* path, const tc_load_options* options,
                         tc_module** out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE(context);
  TC_REQUIRE(path);
  tc_load_options own;
  TC_TRY(ReadLoadOptions(options, &own));
  return rt::LoadModuleFile(context, path, own, out);
}

tc_error* tc_module_load_bytes(tc_context* context, const void* bytes, size_t size,
                               const tc_load_options* options, tc_module** out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE(context);
  TC_REQUIRE_ARRAY(bytes, size);
  tc_load_options own;
  TC_TRY(ReadLoadOptions(options, &own));
  return rt::LoadModuleBytes(context, {static_cast<const char*>(bytes), size}, own, out);
}

tc_error* tc_module_load_linked(tc_context* context, const tc_linked_module* linked,
                                const tc_load_options* options, tc_module** out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE(context);
  TC_REQUIRE(linked);
  tc_load_options own;
  TC_TRY(ReadLoadOptions(options, &own));
  return rt::LoadLinkedModule(context, *linked, own, out);
}

void tc_module_retain(tc_module* module) {
  if (module != nullptr) rt::Retain(module);
}

void tc_module_release(tc_module* module) { rt::Release(module); }

tc_error* tc_module_save(const tc_module* module, const char* path) {
  TC_REQUIRE(module);
  TC_REQUIRE(path);
  return rt::SaveModule(*module, path);
}

tc_error* tc_module_get_bytes(const tc_module* module, const void** bytes, size_t* size) {
  TC_REQUIRE_OUT(bytes);
  TC_REQUIRE_OUT(size);
  TC_REQUIRE(module);
  std::span<const char> found;
  TC_TRY(rt::GetModuleBytes(*module, &found));
  *bytes = found.data();
  *size = found.size();
  return nullptr;
}

tc_error* tc_module_get_source(const tc_module* module, const char* kind, const char** out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE(module);
  TC_REQUIRE(kind);
  *out = module->file.FindSource(kind);
  return *out != nullptr ? nullptr : rt::Error(TC_NOT_FOUND, "the module has no %s source", kind);
}

tc_error* tc_module_get_info(const tc_module* module, tc_module_info* info) {
  TC_REQUIRE(module);
  TC_REQUIRE(info);
  return rt::WriteInfo({.format_version = module->file.header().version,
                        .num_functions = module->variant->functions.count,
                        .num_variants = module->file.NumVariants(),
                        .variant = module->variant_index,
                        .device = module->device,
                        .device_reason = module->reason->message},
                       info);
}

tc_error* tc_module_get_variant(const tc_module* module, size_t index, tc_variant_info* info) {
  TC_REQUIRE(module);
  TC_REQUIRE(info);
  const rt::ModuleFile& file = module->file;
  TC_TRY(rt::CheckIndex("variant", index, file.NumVariants()));
  const rt::VariantRecord& variant = *file.Variant(index);
  tc_variant_info own = {.target = variant.target.begin(),
                         .architecture = variant.architecture.begin(),
                         .features = variant.features.begin(),
                         .device_type = variant.device_type};
  for (uint32_t i = 0; i < file.sections().size(); ++i) {
    if (i == variant.image || i == variant.source) own.code_bytes += file.Contents(i).size();
    if (rt::Uses(variant, i)) own.constant_bytes += file.Contents(i).size();
  }
  return rt::WriteInfo(own, info);
}

tc_error* tc_module_get_function(tc_module* module, const char* name, tc_function** out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE(module);
  TC_REQUIRE(name);
  return rt::FindFunction(module, name, out);
}

tc_error* tc_module_get_function_at(tc_module* module, size_t index, tc_function** out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE(module);
  TC_TRY(rt::CheckIndex("function", index, module->variant->functions.count));
  *out = rt::Retain(&module->functions.get()[index]);
  return nullptr;
}
