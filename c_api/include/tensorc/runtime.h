/* The tensorc runtime: load a compiled module and call its functions.
 *
 * These rules hold for every declaration that does not say otherwise.
 *
 * Errors.    A function that can fail returns a tc_error* that the caller owns; NULL is success.
 *            A NULL or out-of-range argument is TC_ARGUMENT_ERROR. After a failure `*out` is NULL.
 * Ownership. Handles are reference counted. Arguments are borrowed; a handle that comes back
 *            through `out` is the caller's to release. A child keeps its parent alive, so handles
 *            may be released in any order. Retaining or releasing NULL does nothing. A string or
 *            array that a handle lends lasts as long as the handle.
 * Threads.   Every function is safe from any thread, also on the same handle at once.
 * Structs.   One that begins with `struct_size` may grow. Zero it, then set that field to its
 *            sizeof. In options, zero means the default and a NULL pointer means all defaults.
 */
#ifndef TENSORC_C_API_INCLUDE_TENSORC_RUNTIME_H_
#define TENSORC_C_API_INCLUDE_TENSORC_RUNTIME_H_

#include <dlpack/dlpack.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TC_API __attribute__((visibility("default")))

/* The release that this header is from. */
#define TC_VERSION "0.1.0"

/* Rises when something is added. Nothing is ever removed or changed. */
#define TC_ABI_VERSION 2

#define TC_MAX_RANK 32
#define TC_MAX_THREADS 256

/* The TC_ABI_VERSION of the library. */
TC_API uint32_t tc_abi_version(void);

typedef struct tc_error tc_error;
typedef struct tc_context tc_context;
typedef struct tc_tensor tc_tensor;
typedef struct tc_module tc_module;
typedef struct tc_function tc_function;
typedef struct tc_queue tc_queue;

/* ---- Errors ---------------------------------------------------------------------------------- */

enum {
  TC_OK = 0,
  TC_PROGRAM_ERROR = 1,    /* The program is wrong: syntax, types, a limit. */
  TC_SCHEDULE_ERROR = 2,   /* A schedule primitive refused. */
  TC_ARGUMENT_ERROR = 3,   /* A call got a wrong argument. */
  TC_BOUNDS_ERROR = 4,     /* A kernel would have reached outside a buffer. */
  TC_OUT_OF_MEMORY = 5,    /* On the host or on a device. */
  TC_IO_ERROR = 6,         /* A file could not be read or written. */
  TC_NOT_FOUND = 7,        /* Nothing has that name. */
  TC_UNSUPPORTED = 8,      /* Valid, but not for this library, target or machine. */
  TC_NO_DEVICE = 9,        /* The device is absent. */
  TC_DEVICE_ERROR = 10,    /* The device or its driver failed. */
  TC_INTERNAL_ERROR = 11,  /* A bug in tensorc. */
  TC_INVALID_MODULE = 12,  /* The bytes are not a module, or are damaged. */
  TC_ASSERTION_ERROR = 13, /* An `assert` in a kernel failed. */
  TC_HOST_ERROR = 14,      /* For host functions to report a failure of their own. */
  TC_CANCELLED = 15        /* A tc_should_stop asked for that. */
};

/* Makes an error, for a host function to return. Copies `message`. Never returns NULL. */
TC_API tc_error* tc_error_create(int32_t code, const char* message);
/* TC_OK for NULL. */
TC_API int32_t tc_error_code(const tc_error* error);
/* UTF-8 with no final newline; empty for NULL. */
TC_API const char* tc_error_message(const tc_error* error);
/* An error has one owner, who releases it once. */
TC_API void tc_error_release(tc_error* error);

/* ---- Values ---------------------------------------------------------------------------------- */

enum {
  TC_VALUE_NONE = 0,
  TC_VALUE_BOOL = 1,     /* as.i64, 0 or 1 */
  TC_VALUE_INT = 2,      /* as.i64 */
  TC_VALUE_UINT = 3,     /* as.u64 */
  TC_VALUE_FLOAT = 4,    /* as.f64 */
  TC_VALUE_STRING = 5,   /* as.string */
  TC_VALUE_POINTER = 6,  /* as.pointer */
  TC_VALUE_FUNCTION = 7, /* as.function */
  TC_VALUE_DLTENSOR = 8, /* as.dltensor, always borrowed */
  TC_VALUE_TENSOR = 9    /* as.tensor */
};

/* A flag: the callee may not write to this tensor. */
#define TC_VALUE_READ_ONLY 1u

/* An argument, which is borrowed, or a result, which is owned. */
typedef struct tc_value {
  int32_t tag;
  uint32_t flags;
  union {
    int64_t i64;
    uint64_t u64;
    double f64;
    const char* string;
    void* pointer;
    tc_function* function;
    const DLTensor* dltensor;
    tc_tensor* tensor;
  } as;
} tc_value;

/* Makes `*out` an owned copy: duplicates a string, retains a function or a tc_tensor. This is how a
 * host function returns one of those. */
TC_API tc_error* tc_value_copy(const tc_value* value, tc_value* out);
/* Releases what an owned value holds, and makes it none. Numbers hold nothing. */
TC_API void tc_value_release(tc_value* value);

/* ---- Contexts -------------------------------------------------------------------------------- */

typedef void (*tc_task)(void* task_data, int32_t index);

/* Returns non-zero to cancel the work that asks, which then fails with TC_CANCELLED. A call asks
 * often and from any of its threads, so this should only read a flag or a clock. What a cancelled
 * call writes is left part done. */
typedef int32_t (*tc_should_stop)(void* user_data);

typedef struct tc_context_options {
  size_t struct_size;
  /* Threads that one call may use, the caller's included. Default: the CPUs that this thread may
   * run on, within its cgroup's quota. */
  int64_t num_threads;
  /* The most workspace to keep between calls. Default: no limit. 1 keeps nothing. Blocks of a
   * MiB or more also go when a module does. */
  size_t max_retained_bytes;
  /* Where built OpenCL programs are kept; "" for nowhere. Default: $TENSORC_CACHE_DIR, else
   * tensorc/opencl in the user's cache directory. */
  const char* cache_dir;

  /* Given to the callbacks below. They are called from any thread until the context and all its
   * children are released. */
  void* user_data;
  /* Both or neither. `allocate` returns NULL when it cannot; `alignment` is at most 64. */
  void* (*allocate)(void* user_data, size_t size, size_t alignment);
  void (*deallocate)(void* user_data, void* memory, size_t size);
  /* Replaces the thread pool. Runs task(task_data, i) once for each i below `count`, in any order
   * and on any threads, and returns when all have. A task needs up to 96 KiB of stack. */
  void (*parallel_for)(void* user_data, tc_task task, void* task_data, int32_t count);
  /* Asked by every call that has none of its own. */
  tc_should_stop should_stop;
} tc_context_options;

/* Threads start, and OpenCL is opened, only when first needed. */
TC_API tc_error* tc_context_create(const tc_context_options* options, tc_context** out);
TC_API void tc_context_retain(tc_context* context);
TC_API void tc_context_release(tc_context* context);

/* Applies to calls that start later. 0 restores the default. */
TC_API tc_error* tc_context_set_num_threads(tc_context* context, int64_t num_threads);
/* 0 for NULL. */
TC_API int64_t tc_context_num_threads(const tc_context* context);

/* Names a host function for T.call_packed, in place of any of that name. NULL removes the name. */
TC_API tc_error* tc_context_set_function(tc_context* context, const char* name,
                                         tc_function* function);
/* Fails with TC_NOT_FOUND. */
TC_API tc_error* tc_context_get_function(tc_context* context, const char* name, tc_function** out);

/* ---- Devices --------------------------------------------------------------------------------- */

/* Reads "cpu", "opencl", "opencl:N" or "auto", which is the all-zero DLDevice. */
TC_API tc_error* tc_device_parse(const char* text, DLDevice* out);

typedef struct tc_device_info {
  size_t struct_size;
  DLDevice device;
  const char* name;
  const char* kind;     /* "cpu", "gpu" or "accelerator" */
  const char* driver;   /* Empty for the host. */
  const char* features; /* CPU features or OpenCL extensions, separated by spaces. */
  int64_t compute_units;
  /* These three are 0 for the host. */
  int64_t memory_bytes;
  int64_t local_memory_bytes;
  int64_t max_work_group_size;
} tc_device_info;

/* Describes {kDLCPU, 0} or {kDLOpenCL, N}. OpenCL devices count from 0, GPUs first. Past the last
 * one this fails with TC_NO_DEVICE and the reason. */
TC_API tc_error* tc_context_get_device(tc_context* context, DLDevice device, tc_device_info* info);

/* Adds a device that works in the caller's own cl_context, through the in-order
 * cl_command_queue `queue`, which it retains. A DLTensor on `*out` has a cl_mem of that context as
 * its `data`. */
TC_API tc_error* tc_context_add_opencl_device(tc_context* context, void* queue, DLDevice* out);

/* ---- Tensors --------------------------------------------------------------------------------- */

/* Makes a compact, zero-filled tensor. */
TC_API tc_error* tc_tensor_create(tc_context* context, DLDataType dtype, int32_t rank,
                                  const int64_t* shape, DLDevice device, tc_tensor** out);
/* Wraps `managed` with no copy, keeping its read-only flag. On success the tensor owns it. */
TC_API tc_error* tc_tensor_from_dlpack(tc_context* context, DLManagedTensorVersioned* managed,
                                       tc_tensor** out);
/* Shares the data, after the calls that are enqueued on it. `*out` keeps `tensor` alive until the
 * caller runs its deleter. */
TC_API tc_error* tc_tensor_to_dlpack(tc_tensor* tensor, DLManagedTensorVersioned** out);
/* Lends the description, whose `strides` is set. NULL for NULL. */
TC_API const DLTensor* tc_tensor_dltensor(const tc_tensor* tensor);
TC_API void tc_tensor_retain(tc_tensor* tensor);
TC_API void tc_tensor_release(tc_tensor* tensor);

/* Copies between tensors of one type and shape, which may overlap, on any devices and with any
 * strides. Follows the calls that are enqueued on either, and returns when it is done. */
TC_API tc_error* tc_tensor_copy(tc_context* context, const DLTensor* from, const DLTensor* to);

/* ---- Modules --------------------------------------------------------------------------------- */

enum {
  TC_LOAD_TO_RUN = 0,        /* Fail unless a variant runs here. */
  TC_LOAD_TO_DESCRIBE = 1,   /* Map no code and open no device. Calls fail. */
  TC_LOAD_TO_RUN_IF_ABLE = 2 /* If no variant runs here, load all the same; calls say why not. */
};

typedef struct tc_load_options {
  size_t struct_size;
  /* Default: the first OpenCL device that suits an OpenCL variant, else the CPU. */
  DLDevice device;
  int64_t mode;
  /* Non-zero reads a file into memory, however large it is. */
  int64_t never_map;
} tc_load_options;

/* Checks the whole module, then takes the best variant that the device runs. A module is native
 * code: load only those that you trust. A file of 16 MiB or more is mapped, so that processes share
 * its constants. It may then be removed, renamed over or saved over, but not written in place. */
TC_API tc_error* tc_module_load(tc_context* context, const char* path,
                                const tc_load_options* options, tc_module** out);
/* The same from memory. Copies `bytes`. */
TC_API tc_error* tc_module_load_bytes(tc_context* context, const void* bytes, size_t size,
                                      const tc_load_options* options, tc_module** out);
/* The same from an object file of `tensorc build --emit object`, whose header declares `linked`.
 * Maps no code and copies no constant. */
typedef struct tc_linked_module tc_linked_module;
TC_API tc_error* tc_module_load_linked(tc_context* context, const tc_linked_module* linked,
                                       const tc_load_options* options, tc_module** out);
TC_API void tc_module_retain(tc_module* module);
TC_API void tc_module_release(tc_module* module);

/* Replaces `path` whole or not at all. Interpreted and linked modules fail with TC_UNSUPPORTED. */
TC_API tc_error* tc_module_save(const tc_module* module, const char* path);
/* Lends the bytes that tc_module_save writes. */
TC_API tc_error* tc_module_get_bytes(const tc_module* module, const void** bytes, size_t* size);
/* Lends text that the module carries, such as "opencl" or "rules". Fails with TC_NOT_FOUND. */
TC_API tc_error* tc_module_get_source(const tc_module* module, const char* kind, const char** out);

typedef struct tc_module_info {
  size_t struct_size;
  int64_t format_version;
  size_t num_functions;
  size_t num_variants;
  int64_t variant;           /* The one that runs, or -1. */
  DLDevice device;           /* Where tensor arguments must be. */
  const char* device_reason; /* Why that device, or why nothing runs. */
} tc_module_info;
TC_API tc_error* tc_module_get_info(const tc_module* module, tc_module_info* info);

typedef struct tc_variant_info {
  size_t struct_size;
  const char* target;       /* As it was given to the compiler. */
  const char* architecture; /* Of the host code: "x86_64", "aarch64". */
  const char* features;     /* The CPU features that it needs, separated by spaces. */
  int64_t device_type;      /* kDLCPU or kDLOpenCL */
  size_t code_bytes;
  size_t constant_bytes;
} tc_variant_info;
TC_API tc_error* tc_module_get_variant(const tc_module* module, size_t index,
                                       tc_variant_info* info);

/* Finds the function `name`. Fails with TC_NOT_FOUND, listing the names that exist. */
TC_API tc_error* tc_module_get_function(tc_module* module, const char* name, tc_function** out);
/* The same by position in the program. */
TC_API tc_error* tc_module_get_function_at(tc_module* module, size_t index, tc_function** out);

/* ---- Functions ------------------------------------------------------------------------------- */

/* `*result` starts as none. Kernels may call from several threads at once. A returned error
 * reaches whoever called the kernel. */
typedef tc_error* (*tc_callback)(void* user_data, const tc_value* args, size_t num_args,
                                 tc_value* result);

/* Makes a host function. It belongs to no context and has no signature. On success `destroy`, if
 * given, gets `user_data` at the last release. */
TC_API tc_error* tc_function_create(tc_callback callback, void* user_data,
                                    void (*destroy)(void* user_data), tc_function** out);
TC_API void tc_function_retain(tc_function* function);
TC_API void tc_function_release(tc_function* function);

/* Checks the arguments before anything is written, runs the function, and returns when the work is
 * done, on every device. `result` may be NULL. May be called from the function's own callbacks. */
TC_API tc_error* tc_function_call(tc_function* function, const tc_value* args, size_t num_args,
                                  tc_value* result);

typedef struct tc_call_options {
  size_t struct_size;
  /* Default: the context's. */
  int64_t num_threads;
  /* The caller's own workspace, aligned to 64 bytes. Default: one leased from the context. */
  void* workspace;
  size_t workspace_bytes;
  /* One entry a stage, to which the call adds the time spent there. Needs a module that was
   * compiled for profiling. */
  double* stage_seconds;
  /* Default: the context's. */
  tc_should_stop should_stop;
  void* user_data; /* Given to `should_stop`. */
} tc_call_options;

TC_API tc_error* tc_function_call_with(tc_function* function, const tc_value* args, size_t num_args,
                                       const tc_call_options* options, tc_value* result);
/* The same, but makes each tensor that the function writes and that is none in `args`. It is
 * compact, starts as zeros, and replaces the none as a TC_VALUE_TENSOR that the caller owns. After
 * a failure `args` is as it was. */
TC_API tc_error* tc_function_run(tc_function* function, tc_value* args, size_t num_args,
                                 const tc_call_options* options, tc_value* result);
/* The host workspace that such a call needs. Reads no tensor's elements. */
TC_API tc_error* tc_function_workspace_size(tc_function* function, const tc_value* args,
                                            size_t num_args, const tc_call_options* options,
                                            size_t* out);

/* ---- Signatures. Host functions have none, and fail with TC_UNSUPPORTED. --------------------- */

typedef struct tc_function_info {
  size_t struct_size;
  const char* name;
  size_t num_params;
  size_t num_sizes; /* Symbols in shapes and strides. */
  size_t num_stages;
  DLDataType result; /* 0 bits when there is none. */
  int32_t is_profiled;
  const char* result_type; /* For people: "float32". Empty when there is none. */
} tc_function_info;
TC_API tc_error* tc_function_get_info(const tc_function* function, tc_function_info* info);

/* A size that is not known yet. */
#define TC_UNKNOWN_SIZE INT64_MIN

typedef struct tc_param_info {
  size_t struct_size;
  const char* name;
  DLDataType dtype;
  int32_t rank; /* -1 for a scalar. */
  int32_t is_written;
  int32_t has_strides;        /* If not, the tensor must be compact. */
  const char* type;           /* For people: "float32[n, 4]". */
  int64_t shape[TC_MAX_RANK]; /* TC_UNKNOWN_SIZE where it is not fixed. */
  /* Only the call can tell its shape. Leave it to tc_function_run, or pass the right one. */
  int64_t is_shaped_by_data;
} tc_param_info;
TC_API tc_error* tc_function_get_param(const tc_function* function, size_t index,
                                       tc_param_info* info);

/* Lends the name of a size symbol. */
TC_API tc_error* tc_function_get_size_name(const tc_function* function, size_t index,
                                           const char** out);
/* `sizes` has one entry a symbol, here and below. Fills in those that are TC_UNKNOWN_SIZE from the
 * shapes and scalars in `args`, and checks the others. Arguments that are none are skipped. */
TC_API tc_error* tc_function_infer_sizes(const tc_function* function, const tc_value* args,
                                         size_t num_args, int64_t* sizes);
/* Writes the `rank` extents and strides that a tensor parameter must have. An unknown size that is
 * a whole stride is set to the compact value; any other is an error that names it. */
TC_API tc_error* tc_function_get_layout(const tc_function* function, size_t index, int64_t* sizes,
                                        int64_t* shape, int64_t* strides);

/* A step of the compiled function. Its counts are NaN where they depend on data or on an unknown
 * size. */
typedef struct tc_stage_info {
  size_t struct_size;
  const char* name;
  double flops; /* Floating-point operations of the source program. */
  double bytes; /* Each buffer that it reads or writes, counted once. */
} tc_stage_info;
TC_API tc_error* tc_function_get_stage(const tc_function* function, size_t index,
                                       const int64_t* sizes, tc_stage_info* info);

/* ---- Queues ---------------------------------------------------------------------------------- */

/* Makes a queue, whose calls run in order. On the CPU a call runs as it is enqueued. Calls and
 * copies elsewhere in the context follow the calls that were enqueued on their tensors. */
TC_API tc_error* tc_queue_create(tc_context* context, DLDevice device, tc_queue** out);
/* The same on the caller's own in-order cl_command_queue of `device`, which it retains. */
TC_API tc_error* tc_queue_from_opencl(tc_context* context, DLDevice device, void* queue,
                                      tc_queue** out);
/* Checks the arguments and starts the call, keeping its tensors alive until it ends. A failure
 * while it runs is kept for tc_queue_finish. A function that returns a value is refused. */
TC_API tc_error* tc_function_enqueue(tc_function* function, tc_queue* queue, const tc_value* args,
                                     size_t num_args);
/* Waits for every call. Returns the first failure since the last wait; the queue stays usable. */
TC_API tc_error* tc_queue_finish(tc_queue* queue);
TC_API void tc_queue_retain(tc_queue* queue);
/* The last release waits for the queue. */
TC_API void tc_queue_release(tc_queue* queue);

#ifdef __cplusplus
}
#endif

#endif /* TENSORC_C_API_INCLUDE_TENSORC_RUNTIME_H_ */
