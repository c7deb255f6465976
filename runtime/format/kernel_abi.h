// How generated code and the runtime call each other. Stored modules depend on every number and
// offset here: only append.
#ifndef TENSORC_RUNTIME_FORMAT_KERNEL_ABI_H_
#define TENSORC_RUNTIME_FORMAT_KERNEL_ABI_H_

#include <cstddef>
#include <cstdint>

#include "tensorc/runtime.h"

namespace tensorc::runtime {

// An entry point gets one slot for each parameter, then each size symbol, then each constant.
// Integers and bools are extended to 64 bits and are within their type's range. Every float is a
// double, which the kernel rounds to its type. A buffer is the address of its first element, or a
// cl_mem in an OpenCL variant. A scalar result is written the same way.
union Slot {
  int64_t i;
  double f;
  void* pointer;
};

// Of the workspace, of constants and of what `allocate` returns.
inline constexpr size_t kAlignment = 64;
// Of parameters and size symbols together. Constants have no limit.
inline constexpr size_t kMaxSlots = 2048;

struct KernelCall;  // The runtime's state of one call.
struct KernelTable;

// Every int32_t result below is zero for success. After anything else the caller returns non-zero
// at once, with nothing to clean up.

// `workspace` has the size that WorkspaceSize gave for the same slots and thread count.
using KernelEntry = int32_t (*)(const KernelTable* table, KernelCall* call, const Slot* slots,
                                void* workspace, int64_t num_threads, Slot* result);
// Negative on overflow.
using WorkspaceSize = int64_t (*)(const Slot* slots, int64_t num_threads);
// Runs the iterations [begin, end). `worker` is below the call's thread count, and no two tasks of
// one call that run at the same time share it.
using KernelTask = int32_t (*)(void* closure, int64_t begin, int64_t end, int64_t worker);

// The C library's functions. Each has a double and a float form, of `arity` arguments of that type,
// except that the second argument of ldexp is an int.
// clang-format off
#define TENSORC_MATH_FUNCTIONS(X)                                                              \
  X(acos, 1) X(acosh, 1) X(asin, 1) X(asinh, 1) X(atan, 1) X(atanh, 1) X(cbrt, 1) X(ceil, 1)   \
  X(cos, 1) X(cosh, 1) X(erf, 1) X(erfc, 1) X(exp, 1) X(exp10, 1) X(exp2, 1) X(expm1, 1)       \
  X(fabs, 1) X(floor, 1) X(lgamma, 1) X(log, 1) X(log10, 1) X(log1p, 1) X(log2, 1) X(logb, 1)  \
  X(nearbyint, 1) X(rint, 1) X(round, 1) X(sin, 1) X(sinh, 1) X(sqrt, 1) X(tan, 1) X(tanh, 1)  \
  X(tgamma, 1) X(trunc, 1) X(atan2, 2) X(copysign, 2) X(fdim, 2) X(fmax, 2) X(fmin, 2)         \
  X(fmod, 2) X(hypot, 2) X(ldexp, 2) X(nextafter, 2) X(pow, 2) X(remainder, 2) X(fma, 3)
// clang-format on

struct MathFunction {
  const char* name;  // Of the double form; the float form adds an f.
  int arity;
};
#define TENSORC_MATH_ROW(name, arity) {#name, arity},
inline constexpr MathFunction kMathFunctions[] = {TENSORC_MATH_FUNCTIONS(TENSORC_MATH_ROW)};
#undef TENSORC_MATH_ROW
inline constexpr size_t kNumMathFunctions = sizeof(kMathFunctions) / sizeof(MathFunction);

struct MathAddresses {
  void (*f64)();
  void (*f32)();
};

// One argument of an OpenCL kernel.
struct LaunchArg {
  // A cl_mem, aligned for every vector type.
  static constexpr int64_t kBuffer = 0;
  // The call's `__global long status[8]`, zero until a kernel fails; `value` is unused. To fail, a
  // work-item does atomic_cmpxchg((__global int*)status, 0, 1 + the index of a DeviceFailure) and,
  // if that gave 0, writes the message's integers from status[1] on. Later kernels still run.
  static constexpr int64_t kStatus = -1;
  // Otherwise the size in bytes of a scalar, whose bits are the low bytes of `value`.
  int64_t kind;
  Slot value;
};

// Added to the number of a kernel, it picks the one that the source gives with TC_WIDE defined,
// whose indices have 64 bits.
inline constexpr int64_t kWideKernel = int64_t{1} << 32;

struct KernelTable {
  uint64_t size;

  // Runs `task` over pieces that cover [0, count). `worker` is -1, or that of the task that calls.
  int32_t (*parallel_for)(KernelCall* call, KernelTask task, void* closure, int64_t count,
                          int64_t worker);
  // Records the call's error, unless it has one, and returns non-zero. `code` is a TC_ code. The
  // first `num_values` "{}" in `message` stand for `values`. The runtime adds the function's name.
  int32_t (*fail)(KernelCall* call, int32_t code, const char* message, const int64_t* values,
                  int64_t num_values);
  // A temporary: host memory, or a cl_mem in an OpenCL variant. Null after recording an error; a
  // negative size stands for an overflow. The runtime frees what is left when the call ends.
  void* (*allocate)(KernelCall* call, int64_t bytes);
  void (*free)(KernelCall* call, void* memory);
  // Calls a named host function. Converts its result to `result_tag`: TC_VALUE_INT, _FLOAT or
  // _POINTER, or _NONE to drop it.
  int32_t (*call_host)(KernelCall* call, const char* name, const tc_value* args, int64_t num_args,
                       int32_t result_tag, Slot* result);
  // In profiled code, outside any task: the time from here to the next mark belongs to `stage`.
  void (*enter_stage)(KernelCall* call, int64_t stage);

  // Enqueues the variant's kernel number `kernel`. `sizes` holds three counts of work-groups, then
  // the three extents of a work-group. Does nothing if one of them is zero.
  int32_t (*launch)(KernelCall* call, int64_t kernel, const int64_t* sizes, const LaunchArg* args,
                    int64_t num_args);
  // Waits for earlier launches, fails if one of them did, and copies from a cl_mem to the host.
  int32_t (*read_device)(KernelCall* call, void* buffer, int64_t offset, int64_t bytes, void* to);

  // In the order of kMathFunctions.
  MathAddresses math[kNumMathFunctions];

  // Fails if the call has been cancelled, or has failed on another thread. Long loops call it.
  int32_t (*poll)(KernelCall* call);
  // Copies the compact temporary `data` to the parameter `param`, which is kShapedByData.
  int32_t (*deliver)(KernelCall* call, int64_t param, void* data, const int64_t* shape);
  // For random numbers: how often the module has asked for a repeatable seed, or else a number that
  // no other process is likely to get.
  int64_t (*draw_seed)(KernelCall* call, int64_t is_repeatable);
};

}  // namespace tensorc::runtime

// What an object file of `--emit object` defines, under a name of its own.
struct tc_linked_module {
  const void* bytes;  // A module whose variants have no image, aligned to kAlignment.
  uint64_t size;
  // For each function of each variant in order, its KernelEntry and then its WorkspaceSize.
  void (*const* code)();
};

#endif  // TENSORC_RUNTIME_FORMAT_KERNEL_ABI_H_
