#ifndef TENSORC_COMPILER_CODEGEN_OPENCL_KERNEL_PRINTER_H_
#define TENSORC_COMPILER_CODEGEN_OPENCL_KERNEL_PRINTER_H_

#include <string>
#include <vector>

#include "compiler/codegen/opencl/prelude.h"
#include "compiler/ir/traverse.h"
#include "compiler/lower/gpu/device_kernel.h"
#include "compiler/module/module_writer.h"

namespace tensorc::opencl {

// Adds what the kernel needs to `prelude`, and what it may report to `failures`.
std::string PrintKernel(const DeviceKernel& kernel, const std::string& name,
                        const BufferSet& may_alias, Prelude& prelude,
                        std::vector<runtime::DeviceFailure>& failures);

}  // namespace tensorc::opencl

#endif  // TENSORC_COMPILER_CODEGEN_OPENCL_KERNEL_PRINTER_H_
