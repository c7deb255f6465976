#ifndef TENSORC_RUNTIME_CORE_ARGUMENTS_H_
#define TENSORC_RUNTIME_CORE_ARGUMENTS_H_

#include <cstddef>
#include <cstdint>

#include "runtime/format/kernel_abi.h"
#include "runtime/format/module_format.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

// The addresses that a tensor argument covers. All zero for a scalar or an empty tensor.
struct Extent {
  uintptr_t begin;
  uintptr_t end;
};

inline bool Meet(const Extent& a, const Extent& b) { return a.begin < b.end && b.begin < a.end; }

// Checks one call's arguments against the signature, and turns them into slots. The wording of
// refusals is in argument_errors.cc.
class Arguments {
 public:
  // `args` has one entry a parameter, and `sizes` one a symbol.
  Arguments(const FunctionRecord& function, const tc_value* args, int64_t* sizes)
      : function_(function), args_(args), sizes_(sizes) {}

  // On the host, a tensor's slot and extent hold addresses; on a device they hold offsets in its
  // buffer.
  tc_error* Bind(DLDevice device, Slot* slots, Extent* extents) const;
  // `buffers`, on a device, tells which buffer each extent is in.
  tc_error* CheckOverlaps(const Slot* slots, const Extent* extents, void* const* buffers) const;

  // As tc_function_infer_sizes.
  tc_error* InferSizes() const;

  // Consumes `error`, and says which argument it is about.
  [[gnu::cold]] tc_error* About(size_t index, tc_error* error) const;

 private:
  enum class Part : uint8_t { kDimension, kStride };

  const DLTensor& TensorAt(size_t index) const { return *args_[index].as.dltensor; }
  tc_error* BindShape(size_t index) const;
  tc_error* BindScalar(size_t index, Slot& slot) const;
  tc_error* BindTensor(size_t index, DLDevice device, Slot& slot, Extent& extent) const;
  tc_error* BindStrides(bool of_unused_dimensions) const;
  tc_error* CheckDerivedSizes() const;
  tc_error* CheckMeeting(size_t written, size_t other, int64_t distance) const;

  [[gnu::cold]] tc_error* WrongTypeOrRank(size_t index) const;
  [[gnu::cold]] tc_error* WrongScalar(size_t index) const;
  [[gnu::cold]] tc_error* WrongDevice(size_t index, DLDevice expected) const;
  [[gnu::cold]] tc_error* WrongSize(size_t index, Part part, int32_t dim) const;
  [[gnu::cold]] tc_error* WrongSizeScalar(size_t index) const;
  [[gnu::cold]] tc_error* NotCompact(size_t index) const;
  [[gnu::cold]] tc_error* WithOrigin(tc_error* error, int64_t symbol) const;

  const FunctionRecord& function_;
  const tc_value* args_;
  int64_t* sizes_;
};

[[gnu::cold]] tc_error* WrongCount(const FunctionRecord& function, size_t num_args);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_ARGUMENTS_H_
