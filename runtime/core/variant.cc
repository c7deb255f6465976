#include "runtime/core/variant.h"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/base/words.h"
#include "runtime/core/context.h"
#include "runtime/core/module.h"
#include "runtime/core/module_file.h"
#include "runtime/cpu/host.h"
#include "runtime/format/kernel_abi.h"
#include "runtime/format/module_format.h"
#include "runtime/opencl/device.h"
#include "runtime/opencl/handles.h"
#include "runtime/opencl/program.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {
namespace {

// Whether this machine runs the variant's host code.
tc_error* CheckHost(const tc_module& module, const VariantRecord& variant) {
  if (module.interpreter.run != nullptr) return nullptr;
  if (std::strcmp(variant.architecture.begin(), kHostArchitecture) != 0) {
    return Error(TC_UNSUPPORTED, "it is for %s, and this machine is %s",
                 variant.architecture.begin(), kHostArchitecture);
  }
  const std::string_view missing =
      FirstMissingWord(variant.features.begin(), DetectHostCpu().features);
  if (!missing.empty()) {
    return Error(TC_UNSUPPORTED, "this CPU lacks the feature %.*s",
                 static_cast<int>(missing.size()), missing.data());
  }
  if (variant.table_size > sizeof(KernelTable)) {
    return Error(TC_UNSUPPORTED, "it needs a newer runtime");
  }
  if (variant.image == kNoSection && module.linked == nullptr) {
    return Error(TC_UNSUPPORTED, "its code is in an object file");
  }
  return nullptr;
}

int CountFeatures(const VariantRecord& variant) {
  int count = 0;
  for (const char* rest = variant.features.begin(); !TakeWord(rest).empty();) ++count;
  return count;
}

class Chooser {
 public:
  explicit Chooser(tc_module& module) : module_(module) {}
  ~Chooser() { Release(refusals_); }
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;

  tc_error* Choose(DLDevice wanted) {
    const bool is_automatic = wanted.device_type == DLDeviceType{};
    if (is_automatic || wanted.device_type == kDLOpenCL) {
      ChooseOpenCl(is_automatic ? kAnyDevice : wanted.device_id);
    }
    if (!is_chosen() && (is_automatic || wanted.device_type == kDLCPU)) ChooseCpu();
    if (refusals_ == OutOfMemory()) return refusals_;
    if (is_chosen()) return Explain();
    if (refusals_ != nullptr) return Prepend(std::exchange(refusals_, nullptr), "cannot run ");
    const char* kind = wanted.device_type == kDLOpenCL ? "OpenCL" : "the CPU";
    return Error(TC_UNSUPPORTED, "the module has no variant for %s", kind);
  }

 private:
  static constexpr int32_t kAnyDevice = -1;

  bool is_chosen() const { return module_.variant_index >= 0; }

  // Notes why a variant does not run, if `error` is one.
  bool Refuses(const VariantRecord& variant, tc_error* error) {
    if (error == nullptr) return false;
    error = Prepend(error, "target %s: ", variant.target.begin());
    if (refusals_ == nullptr || error == OutOfMemory()) {
      std::swap(refusals_, error);
    } else {
      refusals_ = Append(refusals_, "; nor %s", error->message);
    }
    Release(error);
    return true;
  }

  void Take(size_t index, DLDevice device) {
    module_.variant = module_.file.Variant(index);
    module_.variant_index = static_cast<int64_t>(index);
    module_.device = device;
  }

  void ChooseCpu() {
    for (size_t i = 0; const VariantRecord* variant = module_.file.Variant(i); ++i) {
      if (variant->device_type != kDLCPU) continue;
      if (Refuses(*variant, CheckHost(module_, *variant))) continue;
      if (!is_chosen() || CountFeatures(*variant) > CountFeatures(*module_.variant)) {
        Take(i, {kDLCPU, 0});
      }
    }
  }

  // Each device tries every variant before a lesser device is looked at.
  void ChooseOpenCl(int32_t wanted) {
    const int32_t first = wanted == kAnyDevice ? 0 : wanted;
    for (int32_t id = first; TryDevice(id, id == first) && wanted == kAnyDevice;) ++id;
  }

  // Returns whether another device is worth a try.
  bool TryDevice(int32_t id, bool is_first) {
    bool was_tried = false;
    for (size_t i = 0; const VariantRecord* variant = module_.file.Variant(i); ++i) {
      if (variant->device_type != kDLOpenCL) continue;
      opencl::Device* device = nullptr;
      tc_error* error = CheckHost(module_, *variant);
      if (error == nullptr) error = module_.context->opencl.Find(id, &device);
      if (error != nullptr && !is_first && error != OutOfMemory()) {
        Release(error);
        continue;
      }
      if (Refuses(*variant, error) || !opencl::kIsBuilt) continue;
      was_tried = true;
      error = Build(*variant, id);
      if (error == nullptr) {
        Take(i, {kDLOpenCL, id});
        return false;
      }
      Refuses(*variant, Prepend(error, "on %s, ", device->info().name));
    }
    return was_tried;
  }

  tc_error* Build(const VariantRecord& variant, int32_t id) {
    opencl::Device* device = nullptr;
    TC_TRY(module_.context->opencl.Open(id, &device));
    auto program = module_.context->allocator.New<opencl::Program>(
        *device, variant, module_.file.Source(variant.source));
    if (program == nullptr) return OutOfMemory();
    TC_TRY(program->Build());
    for (uint32_t i = 0; i < module_.file.sections().size(); ++i) {
      if (!Uses(variant, i)) continue;
      cl_mem buffer = nullptr;
      TC_TRY(program->AddConstant(module_.file.Contents(i), &buffer));
      module_.constants.get()[i] = buffer;
    }
    module_.program.reset(program.release());
    return nullptr;
  }

  tc_error* Explain() {
    const char* target = module_.variant->target.begin();
    const opencl::Program* program = module_.program.get();
    tc_error*& reason = module_.reason;
    if (!opencl::InUse(program)) {
      reason = Error(TC_OK, "target %s is the best that this CPU runs", target);
    } else {
      reason = Error(TC_OK, "target %s runs on %s; its kernels were %s", target,
                     program->device().info().name,
                     program->was_cached() ? "read from the cache" : "built from source");
    }
    if (refusals_ != nullptr) reason = Append(reason, "; cannot run %s", refusals_->message);
    return nullptr;
  }

  tc_module& module_;
  tc_error* refusals_ = nullptr;
};

tc_error* MapCode(tc_module& module) {
  TC_TRY(module.image.Parse(module.file.Contents(module.variant->image)));
  for (const FunctionRecord& function : module.variant->functions) {
    if (!module.image.IsCode(function.entry) || !module.image.IsCode(function.workspace_size)) {
      return Error(TC_INVALID_MODULE, "the module's code lacks '%s'", function.name.begin());
    }
  }
  return module.image.Map();
}

}  // namespace

tc_error* ChooseVariant(tc_module& module, DLDevice device) {
  const size_t num_sections = module.file.sections().size();
  module.constants = module.context->allocator.NewArray<void*>(num_sections);
  if (module.constants == nullptr) return OutOfMemory();
  TC_TRY(Chooser(module).Choose(device));
  for (uint32_t i = 0; module.program == nullptr && i < num_sections; ++i) {
    module.constants.get()[i] = const_cast<char*>(module.file.Contents(i).data());
  }
  if (module.linked != nullptr || module.interpreter.run != nullptr) return nullptr;
  tc_error* error = MapCode(module);
  if (error != nullptr) {
    module.variant_index = -1;
    Release(std::exchange(module.reason, nullptr));
  }
  return error;
}

}  // namespace tensorc::runtime
