/* The tensorc compiler: make a program from text, tensor expressions or statements, and compile it.
 *
 * The rules at the top of runtime.h hold here too. No call needs more than 128 KiB of the caller's
 * stack, and all of them work after fork.
 */
#ifndef TENSORC_C_API_INCLUDE_TENSORC_COMPILER_H_
#define TENSORC_C_API_INCLUDE_TENSORC_COMPILER_H_

#include <stddef.h>
#include <stdint.h>

#include "tensorc/runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tc_text tc_text;
typedef struct tc_program tc_program;
typedef struct tc_builder tc_builder;
typedef struct tc_expr tc_expr;
typedef struct tc_buffer tc_buffer;

/* ---- Text ------------------------------------------------------------------------------------ */

/* Lends the bytes, which a zero byte follows. Empty for NULL. */
TC_API const char* tc_text_data(const tc_text* text);
/* Without that zero byte. 0 for NULL. */
TC_API size_t tc_text_size(const tc_text* text);
TC_API void tc_text_retain(tc_text* text);
TC_API void tc_text_release(tc_text* text);

/* ---- Programs: one or more functions, immutable ---------------------------------------------- */

/* A name that a script may use without defining it. */
typedef struct tc_definition {
  const char* name;
  /* As Python writes it: a number, a bool, a quoted string, or a tuple or list of those. */
  const char* value;
} tc_definition;

typedef struct tc_parse_options {
  size_t struct_size;
  /* For messages: the file's name, and the number of the text's first line in it. */
  const char* file_name;
  int64_t first_line;
  const tc_definition* definitions;
  size_t num_definitions;
} tc_parse_options;

/* Reads `size` bytes of script. Fails with TC_PROGRAM_ERROR, which shows the place. */
TC_API tc_error* tc_program_parse(const char* text, size_t size, const tc_parse_options* options,
                                  tc_program** out);
/* Makes one program of the functions of several. Their names must differ. */
TC_API tc_error* tc_program_combine(tc_program* const* programs, size_t count, tc_program** out);
TC_API void tc_program_retain(tc_program* program);
TC_API void tc_program_release(tc_program* program);

/* Writes script that parses back to an equal program. */
TC_API tc_error* tc_program_print(const tc_program* program, tc_text** out);
/* Sets `*out` to 1 if the two are the same but for the names of variables and buffers, else 0. */
TC_API tc_error* tc_program_equal(const tc_program* a, const tc_program* b, int32_t* out);
/* 0 for NULL. */
TC_API size_t tc_program_num_functions(const tc_program* program);
/* Lends the name. NULL for NULL and past the last function. */
TC_API const char* tc_program_function_name(const tc_program* program, size_t index);

/* ---- Models: ONNX files, immutable ------------------------------------------------------------
 */

typedef struct tc_model tc_model;

/* Maps the file, which must not be written over while the model or a program from it lives. Its
 * external data may be in its own folder or below. Fails with TC_IO_ERROR, or with TC_PROGRAM_ERROR
 * if it is not a model. */
TC_API tc_error* tc_model_load(const char* path, tc_model** out);
/* Copies the bytes. Such a model can have no external data. */
TC_API tc_error* tc_model_load_bytes(const void* bytes, size_t size, tc_model** out);
TC_API void tc_model_retain(tc_model* model);
TC_API void tc_model_release(tc_model* model);

/* Writes a JSON object with what the file declares: "inputs", "optional_inputs" and "outputs", each
 * a list of {"name", "type", "shape"}; "name", "producer", "domain", "version", "description",
 * "metadata", "opsets" and "nodes". "unsupported" has the nodes of each operator that tensorc
 * lacks. Later releases may add keys. */
TC_API tc_error* tc_model_describe(const tc_model* model, tc_text** out);

/* Fixes every dimension of this name. */
typedef struct tc_model_dim {
  const char* name;
  int64_t extent;
} tc_model_dim;

/* An input of one call, whose shape the program is to have. If the input's values decide a shape or
 * a branch, they are compiled in, and it is no parameter. */
typedef struct tc_model_example {
  const char* name;
  DLDataType dtype;
  int32_t rank;
  const int64_t* shape;
  /* Compact, on the CPU, or NULL. It is read only if there are at most 64 elements. */
  const void* data;
} tc_model_example;

typedef struct tc_model_options {
  size_t struct_size;
  const tc_model_dim* dims;
  size_t num_dims;
  const tc_model_example* examples;
  size_t num_examples;
  /* A branch on data whose sides differ in rank is compiled with one side, which is a guess. A call
   * that needs the other fails with TC_ASSERTION_ERROR and a message that ends in the number of the
   * guess. These guesses take the else side. */
  const int32_t* else_guesses;
  size_t num_else_guesses;
} tc_model_options;

/* Makes a program that holds the weights, and whose function "main" takes the model's inputs and
 * then its outputs. It is for tc_compile, tc_emit and tc_check, and prints only for reading.
 * Fails with TC_UNSUPPORTED, which lists all operators that tensorc lacks; with TC_PROGRAM_ERROR if
 * the model is wrong; and with TC_ARGUMENT_ERROR if it needs more `dims` or `examples`, or if an
 * example does not fit it. */
TC_API tc_error* tc_program_from_model(const tc_model* model, const tc_model_options* options,
                                       tc_program** out);

/* ---- Compiling ------------------------------------------------------------------------------- */

/* The value of every buffer parameter of this name, which leaves its function's signature. The
 * tensor is on the CPU, may have any strides, and is not used after the call returns. */
typedef struct tc_constant {
  const char* name;
  const DLTensor* value;
} tc_constant;

typedef struct tc_compile_options {
  size_t struct_size;
  /* Each makes a variant of the module: "cpu" (this machine; the default), "x86-64-v2", "-v3" or
   * "-v4", "aarch64" or "opencl", with options after commas. "interp" stands alone. */
  const char* const* targets;
  size_t num_targets;
  const tc_constant* constants;
  size_t num_constants;
  /* "auto" (the default) applies the rules, and "none" keeps the loops as they are written. */
  const char* schedule;
  /* In place of `schedule`: the text of a trace to replay, and its file's name for messages. */
  const char* trace;
  const char* trace_name;
  /* With "auto": a file of tuning records, whose best schedules take the place of the rules'. */
  const char* records_path;
  /* Non-zero drops the checks of accesses that were not proven to be in bounds. */
  int64_t unchecked;
  /* Non-zero makes code that can time its stages; see tc_call_options. */
  int64_t profile;
  /* Forms of tc_emit to keep in the module for tc_module_get_source: "script", "trace", "lowered",
   * "llvm" or "asm". A module always has its "opencl" and its "rules". */
  const char* const* sources;
  size_t num_sources;
  /* The C identifier that starts each symbol of the forms "object" and "header". Default:
   * "tensorc". */
  const char* symbol_prefix;
  /* Gets remarks that are not errors, such as that no tuning record fits, on the caller's thread
   * before the call returns. */
  void (*on_note)(void* user_data, const char* message);
  void* user_data;
  /* Gets `user_data` too. It is asked about every 10 ms, on the caller's thread. */
  tc_should_stop should_stop;
  /* Likewise, while a step works through `total` kernels. */
  void (*on_progress)(void* user_data, const char* step, size_t done, size_t total);
} tc_compile_options;

/* Compiles every function, and loads the module into `context`. The same program and options give
 * the same bytes. A module for another machine can be saved and inspected, and its calls say why it
 * does not run here. */
TC_API tc_error* tc_compile(tc_context* context, const tc_program* program,
                            const tc_compile_options* options, tc_module** out);

/* Compiles as far as `form` needs, and gives:
 *   "script"  the scheduled program          "module"  the bytes of a .tcmod file
 *   "trace"   the primitives that did that   "object"  an object file for tc_module_load_linked
 *   "llvm"    optimised LLVM IR              "header"  the C header that declares that object
 *   "asm"     assembly                       "opencl"  OpenCL C
 *   "lowered" the script after each pass     "rules"   the rule of each stage, as JSON
 * Fails with TC_UNSUPPORTED where no target has that form. */
TC_API tc_error* tc_emit(tc_context* context, const tc_program* program,
                         const tc_compile_options* options, const char* form, tc_text** out);

/* Runs the function `name` of `module`, and of `program` in the interpreter, each on its own copy
 * of `args`, and compares what they write and return. Integers must be equal, NaNs in the same
 * places, and floats within the rounding error that the language allows. Tensors in `args` are on
 * the CPU and stay unchanged. Of `options` only the constants and `should_stop` count. The
 * interpreter runs first, and its failure is the error that comes back.
 *
 * A difference is no error: `*agree` is 1 or 0, and `*report` has a line for each result. */
TC_API tc_error* tc_check(tc_context* context, tc_module* module, const tc_program* program,
                          const tc_compile_options* options, const char* name, const tc_value* args,
                          size_t num_args, int32_t* agree, tc_text** report);

/* ---- Schedules ------------------------------------------------------------------------------- *
 *
 * A schedule is a program and the steps that have been applied to it. docs/schedules.md describes
 * each primitive; the names are TVM's. A step that cannot be proven to keep the program's results
 * fails with TC_SCHEDULE_ERROR, which shows the place, and changes nothing. Calls on one schedule
 * take turns, from any thread.
 *
 * Loops and blocks are numbers, never 0, which need no release. One works in the schedule that gave
 * it and in later copies of that, until a step removes what it names; after that, and in any other
 * schedule, it is a TC_SCHEDULE_ERROR.
 *
 * A pointer for one result may be NULL. A function with a list of results writes its length to
 * `*count`, and the list to `out`. If that is longer than `capacity`, it fails with
 * TC_ARGUMENT_ERROR and changes nothing but `*count`.
 */

typedef struct tc_schedule tc_schedule;
typedef int64_t tc_loop_or_block;
typedef tc_loop_or_block tc_loop;
typedef tc_loop_or_block tc_block;

/* Verifies `program`. Of `options` only the constants count; tc_schedule_precompute needs them, and
 * tc_compile must be given the same. `context` may be NULL if there are none. */
TC_API tc_error* tc_schedule_create(tc_context* context, const tc_program* program,
                                    const tc_compile_options* options, tc_schedule** out);
/* An independent schedule in the same state. */
TC_API tc_error* tc_schedule_copy(tc_schedule* schedule, tc_schedule** out);
TC_API void tc_schedule_retain(tc_schedule* schedule);
TC_API void tc_schedule_release(tc_schedule* schedule);

/* The program as it stands. Compile it with the schedule "none". */
TC_API tc_error* tc_schedule_get_program(tc_schedule* schedule, tc_program** out);
/* The steps so far, as a trace file that is for any target. */
TC_API tc_error* tc_schedule_get_trace(tc_schedule* schedule, tc_text** out);
/* Applies the sections of a trace file that are for `target` (NULL is "cpu"), or none of them. */
TC_API tc_error* tc_schedule_replay(tc_schedule* schedule, const char* trace, const char* target);
/* In a program of several functions, chooses the one that names of blocks refer to. */
TC_API tc_error* tc_schedule_work_on(tc_schedule* schedule, const char* func_name);

TC_API tc_error* tc_schedule_get_name(tc_schedule* schedule, tc_loop_or_block handle,
                                      tc_text** out);
/* The number of iterations, as script text: a literal, or an expression of sizes and outer loops.
 */
TC_API tc_error* tc_schedule_get_extent(tc_schedule* schedule, tc_loop loop, tc_text** out);

/* The block "root" is the function's body. A NULL `func_name` is the function being worked on. */
TC_API tc_error* tc_schedule_get_block(tc_schedule* schedule, const char* name,
                                       const char* func_name, tc_block* out);
TC_API tc_error* tc_schedule_get_sblock(tc_schedule* schedule, const char* name,
                                        const char* func_name, tc_block* out);
TC_API tc_error* tc_schedule_get_loops(tc_schedule* schedule, tc_block block, tc_loop* out,
                                       size_t capacity, size_t* count);
TC_API tc_error* tc_schedule_get_child_blocks(tc_schedule* schedule, tc_loop_or_block block_or_loop,
                                              tc_block* out, size_t capacity, size_t* count);
TC_API tc_error* tc_schedule_get_child_loops(tc_schedule* schedule, tc_loop_or_block block_or_loop,
                                             tc_loop* out, size_t capacity, size_t* count);
TC_API tc_error* tc_schedule_get_producers(tc_schedule* schedule, tc_block block, tc_block* out,
                                           size_t capacity, size_t* count);
TC_API tc_error* tc_schedule_get_consumers(tc_schedule* schedule, tc_block block, tc_block* out,
                                           size_t capacity, size_t* count);
TC_API tc_error* tc_schedule_get_output_blocks(tc_schedule* schedule, tc_block scope_block,
                                               tc_block* out, size_t capacity, size_t* count);

/* A factor of 0 is worked out from the extent. `out` gets a loop for each factor. */
TC_API tc_error* tc_schedule_split(tc_schedule* schedule, tc_loop loop, const int64_t* factors,
                                   size_t num_factors, tc_loop* out);
TC_API tc_error* tc_schedule_fuse(tc_schedule* schedule, const tc_loop* loops, size_t num_loops,
                                  tc_loop* out);
TC_API tc_error* tc_schedule_reorder(tc_schedule* schedule, const tc_loop* ordered_loops,
                                     size_t num_loops);
TC_API tc_error* tc_schedule_merge(tc_schedule* schedule, const tc_loop* loops, size_t num_loops,
                                   tc_loop* out);
TC_API tc_error* tc_schedule_loop_partition(tc_schedule* schedule, tc_loop loop,
                                            const int64_t* factors, size_t num_factors,
                                            tc_loop* out, size_t capacity, size_t* count);
TC_API tc_error* tc_schedule_add_unit_loop(tc_schedule* schedule, tc_loop_or_block block_or_loop,
                                           tc_loop* out);
/* `condition` is script text over sizes and scalar parameters. Gives the other version's blocks. */
TC_API tc_error* tc_schedule_specialize(tc_schedule* schedule, tc_loop_or_block block_or_loop,
                                        const char* condition, tc_block* out, size_t capacity,
                                        size_t* count);

TC_API tc_error* tc_schedule_parallel(tc_schedule* schedule, tc_loop loop);
TC_API tc_error* tc_schedule_vectorize(tc_schedule* schedule, tc_loop loop);
TC_API tc_error* tc_schedule_unroll(tc_schedule* schedule, tc_loop loop);
TC_API tc_error* tc_schedule_bind(tc_schedule* schedule, tc_loop loop, const char* thread_axis);
TC_API tc_error* tc_schedule_annotate(tc_schedule* schedule, tc_loop_or_block block_or_loop,
                                      const char* ann_key, int64_t ann_val);
TC_API tc_error* tc_schedule_unannotate(tc_schedule* schedule, tc_loop_or_block block_or_loop,
                                        const char* ann_key);

TC_API tc_error* tc_schedule_compute_at(tc_schedule* schedule, tc_block block, tc_loop loop,
                                        int32_t preserve_unit_loops);
TC_API tc_error* tc_schedule_reverse_compute_at(tc_schedule* schedule, tc_block block, tc_loop loop,
                                                int32_t preserve_unit_loops);
TC_API tc_error* tc_schedule_compute_inline(tc_schedule* schedule, tc_block block);
TC_API tc_error* tc_schedule_reverse_compute_inline(tc_schedule* schedule, tc_block block);
TC_API tc_error* tc_schedule_cache_read(tc_schedule* schedule, tc_block block,
                                        int64_t read_buffer_index, const char* storage_scope,
                                        tc_block* out);
TC_API tc_error* tc_schedule_cache_write(tc_schedule* schedule, tc_block block,
                                         int64_t write_buffer_index, const char* storage_scope,
                                         tc_block* out);
/* Gives the blocks that copy the buffer in and back. */
TC_API tc_error* tc_schedule_cache_inplace(tc_schedule* schedule, tc_block block,
                                           int64_t read_buffer_index, const char* storage_scope,
                                           tc_block out[2]);
TC_API tc_error* tc_schedule_set_scope(tc_schedule* schedule, tc_block block, int64_t buffer_index,
                                       const char* storage_scope);
TC_API tc_error* tc_schedule_storage_align(tc_schedule* schedule, tc_block block,
                                           int64_t buffer_index, int64_t axis, int64_t factor,
                                           int64_t offset);
TC_API tc_error* tc_schedule_rolling_buffer(tc_schedule* schedule, tc_block block,
                                            int64_t write_buffer_index);
TC_API tc_error* tc_schedule_double_buffer(tc_schedule* schedule, tc_block block);
TC_API tc_error* tc_schedule_read_ahead(tc_schedule* schedule, tc_block block, tc_loop loop);
TC_API tc_error* tc_schedule_pack(tc_schedule* schedule, tc_block block, int64_t read_buffer_index,
                                  tc_loop loop, tc_block* out);
TC_API tc_error* tc_schedule_precompute(tc_schedule* schedule, tc_block block);

TC_API tc_error* tc_schedule_decompose_reduction(tc_schedule* schedule, tc_block block,
                                                 tc_loop loop, tc_block* out);
TC_API tc_error* tc_schedule_rfactor(tc_schedule* schedule, tc_loop loop, int64_t factor_axis,
                                     tc_block* out);
TC_API tc_error* tc_schedule_cache_accumulator(tc_schedule* schedule, tc_block block, tc_loop loop,
                                               tc_block* out, size_t capacity, size_t* count);
TC_API tc_error* tc_schedule_pad_einsum(tc_schedule* schedule, tc_block block,
                                        const int64_t* padding, size_t num_axes);
TC_API tc_error* tc_schedule_decompose_padding(tc_schedule* schedule, tc_block block, tc_loop loop,
                                               tc_block* out);

TC_API tc_error* tc_schedule_lift_blocks(tc_schedule* schedule, tc_block* out, size_t capacity,
                                         size_t* count);
TC_API tc_error* tc_schedule_blockize(tc_schedule* schedule, tc_loop target, tc_block* out);
TC_API tc_error* tc_schedule_tensorize(tc_schedule* schedule, tc_loop_or_block block_or_loop,
                                       const char* tensor_intrin);

/* In these, `buffer` is a name and `buffer_index` is -1, or `buffer` is "read" or "write" and
 * `buffer_index` counts the block's buffers of that kind. */
TC_API tc_error* tc_schedule_reindex(tc_schedule* schedule, tc_block block, const char* buffer,
                                     int64_t buffer_index, tc_block* out);
TC_API tc_error* tc_schedule_prefetch(tc_schedule* schedule, tc_block block, const char* buffer,
                                      int64_t buffer_index, tc_loop loop, int64_t offset);
TC_API tc_error* tc_schedule_spread_prefetch(tc_schedule* schedule, tc_block block,
                                             const char* buffer, int64_t buffer_index, tc_loop loop,
                                             int64_t offset, tc_loop from_loop);
/* `index_map` is script text such as "lambda i: (i // 4, i % 4)". `pad_value` is NULL, a constant,
 * or a lambda of the new indices. */
TC_API tc_error* tc_schedule_transform_layout(tc_schedule* schedule, tc_block block,
                                              const char* buffer, int64_t buffer_index,
                                              const char* index_map, const char* pad_value);
TC_API tc_error* tc_schedule_transform_block_layout(tc_schedule* schedule, tc_block block,
                                                    const char* index_map);

enum {
  TC_ARG_NONE = 0,
  TC_ARG_BOOL = 1,   /* integer */
  TC_ARG_INT = 2,    /* integer */
  TC_ARG_FLOAT = 3,  /* real */
  TC_ARG_STRING = 4, /* text */
  TC_ARG_CODE = 5,   /* text: an expression in script syntax, such as a lambda */
  TC_ARG_HANDLE = 6, /* integer: a loop or a block */
  TC_ARG_LIST = 7    /* `integer` items, which are not lists */
};

typedef struct tc_schedule_arg {
  const char* keyword; /* NULL for an argument that is given by position. */
  int64_t kind;
  int64_t integer;
  double real;
  const char* text;
  const struct tc_schedule_arg* items;
} tc_schedule_arg;

/* Applies any query or primitive by name, with arguments as Python and traces have them. This
 * reaches the options that the functions above leave at their defaults. */
TC_API tc_error* tc_schedule_apply(tc_schedule* schedule, const char* primitive,
                                   const tc_schedule_arg* args, size_t num_args,
                                   tc_loop_or_block* out, size_t capacity, size_t* count);

/* ---- Tuning ---------------------------------------------------------------------------------- *
 *
 * A tuner compiles candidates and judges them. The caller runs each trial, wherever it likes: it
 * starts `tensorc-run measure` with the request as standard input, and tells what came of it.
 */

typedef struct tc_tuner tc_tuner;

typedef struct tc_size {
  const char* name;
  int64_t value;
} tc_size;

typedef struct tc_tune_options {
  size_t struct_size;
  /* Default: the only function, or "main". */
  const char* function;
  /* The values of its size symbols, and of any integer parameters. */
  const tc_size* sizes;
  size_t num_sizes;
  /* For the runner: a device as tc_device_parse reads it, and threads. Default: its own choice. */
  const char* device;
  int64_t num_threads;
  /* The budget, from the tuner's creation. Default: 60. */
  double seconds;
} tc_tune_options;

/* `compile_options` has at most one target, and a `records_path`, which is made if it is absent.
 * The search goes on from what that file holds, and each result is appended at once. `on_note` is
 * called by the functions below too, and must not use the tuner. */
TC_API tc_error* tc_tuner_create(tc_context* context, const tc_program* program,
                                 const tc_compile_options* compile_options,
                                 const tc_tune_options* options, tc_tuner** out);
TC_API void tc_tuner_retain(tc_tuner* tuner);
TC_API void tc_tuner_release(tc_tuner* tuner);

typedef struct tc_trial_info {
  size_t struct_size;
  int64_t id;
  double time_limit; /* In seconds. After it the runner counts as failed. */
} tc_trial_info;

/* Compiles the next trial. Several may run at once. `*request` is NULL if there is none until a
 * running one is told; with none running, that is the end. */
TC_API tc_error* tc_tuner_ask(tc_tuner* tuner, tc_trial_info* info, tc_text** request);

enum {
  TC_TRIAL_RAN = 0,    /* The runner's exit status was 0. `text` is its standard output. */
  TC_TRIAL_FAILED = 1, /* It failed, crashed or ran out of time. `text` says why. */
  TC_TRIAL_LOST = 2    /* No fault of the candidate's, such as a machine that went away. */
};

/* Ends a trial. Fails if tuning cannot go on: the rules' own schedule did not run, or ten trials in
 * a row did not. */
TC_API tc_error* tc_tuner_tell(tc_tuner* tuner, int64_t id, int32_t outcome, const char* text,
                               size_t size);

typedef struct tc_tune_progress {
  size_t struct_size;
  int64_t trials;         /* Candidates that this tuner has tried. */
  int64_t failures;       /* Of its trials. */
  int64_t earlier_trials; /* Candidates that the records held already. */
  double elapsed_seconds;
  /* Of one call, by the rules and by the best confirmed schedule. 0 before the first trial ends. */
  double rules_seconds;
  double best_seconds;
} tc_tune_progress;
TC_API tc_error* tc_tuner_get_progress(tc_tuner* tuner, tc_tune_progress* progress);

/* ---- Builders -------------------------------------------------------------------------------- *
 *
 * The tc_ir_ and tc_te_ functions return no error. The builder keeps the first one; from then on
 * they do nothing and return NULL, and the call that makes the program returns it. With a NULL
 * builder they do nothing too.
 *
 * The builder owns the expressions and buffers that they return; retain one to keep it longer.
 * Those are immutable, and any builder on any thread may use them. A builder itself is for one
 * thread at a time.
 *
 * A `dtype` is a name such as "float32". Operands convert as they do in a script.
 */

TC_API tc_error* tc_builder_create(tc_builder** out);
TC_API void tc_builder_retain(tc_builder* builder);
TC_API void tc_builder_release(tc_builder* builder);
/* A copy of the first error, or NULL if there was none. */
TC_API tc_error* tc_builder_error(const tc_builder* builder);

TC_API void tc_expr_retain(tc_expr* expr);
TC_API void tc_expr_release(tc_expr* expr);
/* Lends the name of its type. Empty for NULL. */
TC_API const char* tc_expr_dtype(const tc_expr* expr);
/* Returns 1 and sets `*value` if it is an integer literal, else returns 0. */
TC_API int32_t tc_expr_as_int(const tc_expr* expr, int64_t* value);
TC_API tc_error* tc_expr_print(const tc_expr* expr, tc_text** out);

TC_API void tc_buffer_retain(tc_buffer* buffer);
TC_API void tc_buffer_release(tc_buffer* buffer);
/* These lend names, which are empty for NULL. */
TC_API const char* tc_buffer_name(const tc_buffer* buffer);
TC_API const char* tc_buffer_dtype(const tc_buffer* buffer);
/* 0 for NULL. */
TC_API size_t tc_buffer_rank(const tc_buffer* buffer);

/* ---- Expressions. Each is evaluated where a statement uses it, not where it was made. -------- */

/* With a NULL `dtype`, these are the bare numbers of a script, which adapt to what they meet. */
TC_API tc_expr* tc_ir_int(tc_builder* builder, const char* dtype, int64_t value);
TC_API tc_expr* tc_ir_uint(tc_builder* builder, const char* dtype, uint64_t value);
TC_API tc_expr* tc_ir_float(tc_builder* builder, const char* dtype, double value);
/* The lowest and the largest finite value of a type. */
TC_API tc_expr* tc_ir_min_value(tc_builder* builder, const char* dtype);
TC_API tc_expr* tc_ir_max_value(tc_builder* builder, const char* dtype);

/* `op` is an operator as a script writes it ("+", "//", "<=", "and", "not", "~"), or the name after
 * "T." of a function of values ("max", "truncdiv", "exp", "if_then_else"). */
TC_API tc_expr* tc_ir_op(tc_builder* builder, const char* op, tc_expr* const* operands,
                         size_t count);
/* The same with one and with two operands. */
TC_API tc_expr* tc_ir_unary(tc_builder* builder, const char* op, tc_expr* a);
TC_API tc_expr* tc_ir_binary(tc_builder* builder, tc_expr* a, const char* op, tc_expr* b);
TC_API tc_expr* tc_ir_cast(tc_builder* builder, const char* dtype, tc_expr* value);
TC_API tc_expr* tc_ir_reinterpret(tc_builder* builder, const char* dtype, tc_expr* value);

/* An element of an array, a temporary or a tensor; with no indices, the value of a local. */
TC_API tc_expr* tc_ir_load(tc_builder* builder, tc_buffer* buffer, tc_expr* const* indices,
                           size_t count);
TC_API tc_expr* tc_ir_extent(tc_builder* builder, tc_buffer* buffer, size_t axis);

/* Calls the host function that the context has under `name`. A NULL `dtype` drops its result. */
TC_API tc_expr* tc_ir_call_packed(tc_builder* builder, const char* dtype, const char* name,
                                  tc_expr* const* args, size_t count);
/* Arguments for such a call alone: a string, and a whole buffer. */
TC_API tc_expr* tc_ir_string(tc_builder* builder, const char* text);
TC_API tc_expr* tc_ir_buffer_argument(tc_builder* builder, tc_buffer* buffer);

/* ---- A function, statement by statement ------------------------------------------------------ */

/* These add the next parameter. Where `shape`, or one of its `rank` entries, is NULL, the size
 * comes with each call. */
TC_API tc_buffer* tc_ir_array_param(tc_builder* builder, const char* name, const char* dtype,
                                    tc_expr* const* shape, size_t rank);
TC_API tc_expr* tc_ir_scalar_param(tc_builder* builder, const char* name, const char* dtype);

/* These last until the end of the enclosing loop or branch: a temporary of zeros, a variable
 * of the type of `value` (a buffer of rank 0), and the value that an expression has here. */
TC_API tc_buffer* tc_ir_temporary(tc_builder* builder, const char* name, const char* dtype,
                                  tc_expr* const* shape, size_t rank);
TC_API tc_buffer* tc_ir_local(tc_builder* builder, const char* name, tc_expr* value);
TC_API tc_expr* tc_ir_let(tc_builder* builder, const char* name, tc_expr* value);

TC_API void tc_ir_store(tc_builder* builder, tc_buffer* buffer, tc_expr* const* indices,
                        size_t count, tc_expr* value);
/* Makes a host call for its effect. */
TC_API void tc_ir_evaluate(tc_builder* builder, tc_expr* call);
/* Fails the call with TC_ASSERTION_ERROR and `message` unless `condition` holds. */
TC_API void tc_ir_assert(tc_builder* builder, tc_expr* condition, const char* message);
/* The first return gives the function its result type; NULL returns nothing. */
TC_API void tc_ir_return(tc_builder* builder, tc_expr* value);

/* Updates the element that `element`, from tc_ir_load, names, and gives what it held. `op` is
 * "add", "sub", "min", "max", "and", "or", "xor" or "exchange", with one of `values`; or "cas",
 * which stores the second if the element equals the first. */
TC_API tc_expr* tc_ir_atomic(tc_builder* builder, const char* op, tc_expr* element,
                             tc_expr* const* values, size_t count);
/* An element of a table of `count` literals with no type. */
TC_API tc_expr* tc_ir_lookup(tc_builder* builder, tc_expr* const* table, size_t count,
                             tc_expr* index);
/* Runs the one function of `callee` here. A buffer among `args` comes from tc_ir_buffer_argument.
 * Gives its result, or 0 if it has none. */
TC_API tc_expr* tc_ir_call(tc_builder* builder, const tc_program* callee, tc_expr* const* args,
                           size_t count);
/* These leave the innermost loop, or go on with its next iteration. */
TC_API void tc_ir_break(tc_builder* builder);
TC_API void tc_ir_continue(tc_builder* builder);

/* Like tc_ir_for, in steps of either sign. */
TC_API tc_expr* tc_ir_for_steps(tc_builder* builder, const char* name, tc_expr* begin, tc_expr* end,
                                tc_expr* step_size);
/* Opens a loop over [begin, end), and gives its variable. A NULL `begin` is 0. */
TC_API tc_expr* tc_ir_for(tc_builder* builder, const char* name, tc_expr* begin, tc_expr* end);
TC_API void tc_ir_while(tc_builder* builder, tc_expr* condition);
TC_API void tc_ir_if(tc_builder* builder, tc_expr* condition);
TC_API void tc_ir_else(tc_builder* builder);
/* Closes the innermost loop or branch. */
TC_API void tc_ir_end(tc_builder* builder);

/* Makes a program of the one function `name`. After a success the builder can start another. */
TC_API tc_error* tc_ir_finish(tc_builder* builder, const char* name, tc_program** out);

/* ---- Tensor expressions ---------------------------------------------------------------------- */

/* A size, or a scalar parameter. A NULL `dtype` is "int32". */
TC_API tc_expr* tc_te_var(tc_builder* builder, const char* name, const char* dtype);
/* The same, of an integer that is never negative. */
TC_API tc_expr* tc_te_size_var(tc_builder* builder, const char* name, const char* dtype);
/* An input tensor. */
TC_API tc_buffer* tc_te_placeholder(tc_builder* builder, const char* name, const char* dtype,
                                    tc_expr* const* shape, size_t rank);

/* An axis of a computed tensor, over [0, extent). */
TC_API tc_expr* tc_te_axis(tc_builder* builder, const char* name, tc_expr* extent);
/* An axis of a reduction, over [begin, end). A NULL `begin` is 0. */
TC_API tc_expr* tc_te_reduce_axis(tc_builder* builder, const char* name, tc_expr* begin,
                                  tc_expr* end);

/* The "sum", "prod", "min" or "max" of `value` over `axes`, where `condition` holds if there is
 * one. It can only be the whole body of a computed tensor. */
TC_API tc_expr* tc_te_reduce(tc_builder* builder, const char* op, tc_expr* value,
                             tc_expr* const* axes, size_t num_axes, tc_expr* condition);

/* A commutative reducer of `count` values at once; argmax has two. `combined` merges the results so
 * far, for which the variables `left` stand, with the next values, for which `right` stand. */
typedef struct tc_reducer {
  size_t count;
  tc_expr* const* left; /* From tc_te_var, as `right` is. */
  tc_expr* const* right;
  tc_expr* const* combined;
  tc_expr* const* identity;
} tc_reducer;

/* Reduces `reducer->count` values, and writes as many `results`. */
TC_API void tc_te_reduce_with(tc_builder* builder, const tc_reducer* reducer,
                              tc_expr* const* values, tc_expr* const* axes, size_t num_axes,
                              tc_expr* condition, tc_expr** results);

/* The tensor whose element at `axes`, which give its shape, is `body`. Refuses a reduction that is
 * not the whole body, and a reduction's axis outside that reduction. */
TC_API tc_buffer* tc_te_compute(tc_builder* builder, const char* name, tc_expr* const* axes,
                                size_t rank, tc_expr* body);
/* The same for `count` tensors, which it writes to `results`. Either no body is a reduction, or all
 * are, with the same axes, condition and reducer. */
TC_API void tc_te_compute_many(tc_builder* builder, const char* name, tc_expr* const* axes,
                               size_t rank, tc_expr* const* bodies, size_t count,
                               tc_buffer** results);

/* A parameter: set one of the two. */
typedef struct tc_te_param {
  tc_buffer* tensor;
  tc_expr* var;
} tc_te_param;

/* Makes a program of the one function `name`. A computed tensor that is not among `params` is a
 * temporary. */
TC_API tc_error* tc_te_create_prim_func(tc_builder* builder, const char* name,
                                        const tc_te_param* params, size_t count, tc_program** out);

#ifdef __cplusplus
}
#endif

#endif /* TENSORC_C_API_INCLUDE_TENSORC_COMPILER_H_ */
