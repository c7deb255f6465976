#include "compiler/codegen/opencl/opencl_program.h"

#include "absl/strings/str_cat.h"
#include "compiler/base/error.h"
#include "compiler/codegen/c_names.h"
#include "compiler/codegen/opencl/kernel_printer.h"
#include "compiler/lower/gpu/lower_for_gpu.h"

namespace tensorc {

absl::StatusOr<LoweredFunc> OpenClProgram::Add(const Func& func,
                                               const std::vector<std::pair<int, int>>& may_alias,
                                               const PassObserver& observer) {
  TC_ASSIGN_OR_RETURN(LoweredFunc host, LowerForGpu(func, limits_, kernels_, observer));
  for (int number = 0; names_.size() < kernels_.size(); ++number) {
    names_.push_back(absl::StrCat(func.name, "_kernel", number));
  }
  for (const auto& [first, second] : may_alias) {
    may_alias_.insert(may_alias_.end(),
                      {host.func.params[first].buffer, host.func.params[second].buffer});
  }
  return host;
}

GpuLimits OpenClProgram::Needs() const {
  GpuLimits needs{.max_work_group = 1, .local_memory_bytes = 0};
  for (const DeviceKernel& kernel : kernels_) {
    int64_t bytes = 0;
    for (const Buffer& buffer : kernel.shared)
      bytes += buffer->shape[0]->int_value * buffer->type.bytes();
    needs.max_work_group = std::max(needs.max_work_group, kernel.group_size());
    needs.local_memory_bytes = std::max(needs.local_memory_bytes, bytes);
  }
  return needs;
}

runtime::OpenClSpec OpenClProgram::Finish() const {
  runtime::OpenClSpec spec{.build_options = "-cl-std=CL1.2"};
  opencl::Prelude prelude;
  const BufferSet may_alias(may_alias_.begin(), may_alias_.end());
  NameSupply kernel_names;
  std::string text;
  for (size_t i = 0; i < kernels_.size(); ++i) {
    spec.kernels.push_back(kernel_names.Claim(names_[i]));
    const auto print = [&](const DeviceKernel& kernel) {
      return PrintKernel(kernel, spec.kernels.back(), may_alias, prelude, spec.failures);
    };
    if (kernels_[i].narrow.empty()) {
      absl::StrAppend(&text, "\n", print(kernels_[i]));
      continue;
    }
    DeviceKernel wide = kernels_[i];
    wide.narrow.clear();
    absl::StrAppend(&text, "\n#ifndef TC_WIDE\n", print(kernels_[i]), "#else\n");
    absl::StrAppend(&text, print(wide), "#endif\n");
  }
  if (prelude.needs_doubles()) spec.extensions.emplace_back("cl_khr_fp64");
  spec.source = prelude.Text() + text;
  return spec;
}

}  // namespace tensorc
