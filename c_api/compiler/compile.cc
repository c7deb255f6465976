#include "compiler/host/compile.h"
#include "c_api/compiler/boundary.h"
#include "c_api/compiler/compile_options.h"
#include "compiler/base/cancellation.h"
#include "compiler/host/check.h"
#include "compiler/host/module_cache.h"

namespace tensorc::c_api {

extern "C" {

tc_error* tc_compile(tc_context* context, const tc_program* program,
                     const tc_compile_options* options, tc_module** out) {
  const char* function = __func__;
  Progress progress;
  const CancellationScope scope(ShouldStopOf(options, &progress));
  Notes notes;
  return notes.Deliver(Produce(function, out, [&]() -> absl::StatusOr<tc_module*> {
    const Progress::Scope shown(progress);
    TC_RETURN_IF_ERROR(Require(function, {{"context", context}, {"program", program}}));
    TC_ASSIGN_OR_RETURN(CompileOptions known,
                        ReadCompileOptions(function, context, options, notes));
    known.constants.insert(program->weights.begin(), program->weights.end());
    TC_ASSIGN_OR_RETURN(const tc_compile_options given, ReadOptions(function, options));
    TC_ASSIGN_OR_RETURN(Owned<tc_module> module, CompileOrLoad(context, program->program, known,
                                                               ReadScheduleChoice(given).Key()));
    return module.release();
  }));
}

tc_error* tc_emit(tc_context* context, const tc_program* program, const tc_compile_options* options,
                  const char* form, tc_text** out) {
  const char* function = __func__;
  Progress progress;
  const CancellationScope scope(ShouldStopOf(options, &progress));
  Notes notes;
  return notes.Deliver(Produce(function, out, [&]() -> absl::StatusOr<tc_text*> {
    const Progress::Scope shown(progress);
    TC_RETURN_IF_ERROR(
        Require(function, {{"context", context}, {"program", program}, {"form", form}}));
    TC_ASSIGN_OR_RETURN(CompileOptions known,
                        ReadCompileOptions(function, context, options, notes));
    known.constants.insert(program->weights.begin(), program->weights.end());
    TC_ASSIGN_OR_RETURN(std::string text, Emit(context, program->program, known, form));
    return new tc_text(std::move(text));
  }));
}

tc_error* tc_check(tc_context* context, tc_module* module, const tc_program* program,
                   const tc_compile_options* options, const char* name, const tc_value* args,
                   size_t num_args, int32_t* agree, tc_text** report) {
  const char* function = __func__;
  const CancellationScope scope(ShouldStopOf(options));
  if (agree != nullptr) *agree = 0;
  return Produce(function, report, [&]() -> absl::StatusOr<tc_text*> {
    TC_RETURN_IF_ERROR(Require(function, {{"context", context},
                                          {"module", module},
                                          {"program", program},
                                          {"name", name},
                                          {"args", args, num_args},
                                          {"agree", agree}}));
    TC_ASSIGN_OR_RETURN(const tc_compile_options known, ReadOptions(function, options));
    TC_ASSIGN_OR_RETURN(Constants constants, ReadConstants(function, context, known));
    constants.insert(program->weights.begin(), program->weights.end());
    TC_ASSIGN_OR_RETURN(const Func source, FindFunc(program->program, name));
    TC_ASSIGN_OR_RETURN(
        interp::Verdict verdict,
        CheckAgainstInterpreter(context, module, source, constants, {args, num_args}));
    *agree = verdict.agrees ? 1 : 0;
    return new tc_text(std::move(verdict.report));
  });
}

}  // extern "C"
}  // namespace tensorc::c_api
