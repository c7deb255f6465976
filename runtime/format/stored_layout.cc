// Pins what stored modules depend on. A change that fails here would make them unreadable.

#include <cstddef>

#include "runtime/format/kernel_abi.h"
#include "runtime/format/module_format.h"

namespace tensorc::runtime {

static_assert(sizeof(ModuleHeader) == 32 && offsetof(ModuleHeader, version) == 8 &&
              offsetof(ModuleHeader, length) == 16 && offsetof(ModuleHeader, checksum) == 24);
static_assert(sizeof(SectionRecord) == 24 && offsetof(SectionRecord, offset) == 8);
static_assert(sizeof(Text) == 8 && offsetof(Text, count) == 4);
static_assert(sizeof(SizeOp) == 16 && SizeOp::kAdd == 2 && SizeOp::kMax == 8);
static_assert(sizeof(SizeRecord) == 32 && offsetof(SizeRecord, program) == 16 &&
              SizeRecord::kDerived == 2);
static_assert(sizeof(ParamRecord) == 48 && offsetof(ParamRecord, symbol) == 12 &&
              offsetof(ParamRecord, strides) == 24 && offsetof(ParamRecord, type) == 40);
static_assert(sizeof(AliasRecord) == 8);
static_assert(sizeof(StageRecord) == 24 && offsetof(StageRecord, bytes) == 16);
static_assert(sizeof(FunctionRecord) == 72 && offsetof(FunctionRecord, symbols) == 16 &&
              offsetof(FunctionRecord, constants) == 32 && offsetof(FunctionRecord, result) == 48 &&
              offsetof(FunctionRecord, entry) == 56);
static_assert(sizeof(DeviceFailureRecord) == 16 && offsetof(DeviceFailureRecord, message) == 8);
static_assert(sizeof(VariantRecord) == 80 && offsetof(VariantRecord, device_type) == 24 &&
              offsetof(VariantRecord, image) == 32 && offsetof(VariantRecord, functions) == 40 &&
              offsetof(VariantRecord, kernels) == 64);

static_assert(sizeof(Slot) == 8 && kAlignment == 64);
static_assert(sizeof(LaunchArg) == 16 && offsetof(LaunchArg, value) == 8);
static_assert(sizeof(tc_value) == 16 && sizeof(tc_linked_module) == 24);
// The table grows at its end only, so the list of math functions in its middle is closed.
static_assert(offsetof(KernelTable, parallel_for) == 8 && offsetof(KernelTable, allocate) == 24 &&
              offsetof(KernelTable, call_host) == 40 && offsetof(KernelTable, launch) == 56 &&
              offsetof(KernelTable, math) == 72 && offsetof(KernelTable, poll) == 808 &&
              offsetof(KernelTable, deliver) == 816 && offsetof(KernelTable, draw_seed) == 824);

}  // namespace tensorc::runtime
