#include "compiler/driver/variant.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

#include "compiler/analysis/alias.h"
#include "compiler/analysis/bounds.h"
#include "compiler/base/error.h"
#include "compiler/codegen/opencl/opencl_program.h"
#include "compiler/lower/lower.h"
#include "compiler/module/signature.h"
#include "compiler/module/stages.h"

namespace tensorc {
namespace {

// Zeroed, so that elements which no stage writes are the same in every build.
absl::StatusOr<std::shared_ptr<interp::Array>> ZeroedArray(const Buffer& buffer) {
  std::vector<int64_t> shape;
  int64_t bytes = buffer->type.bytes();
  for (const Expr& extent : buffer->shape) {
    shape.push_back(std::max<int64_t>(extent->int_value, 0));
    if (__builtin_mul_overflow(bytes, shape.back(), &bytes)) {
      return Error(kMemoryError, "the constant '", buffer->name, "' is too large");
    }
  }
  auto array = std::make_shared<interp::Array>(buffer->type, std::move(shape));
  std::memset(array->data(), 0, bytes);
  return array;
}

// Runs `split.ahead`, and gives what it computed.
absl::StatusOr<std::vector<ConstantValue>> Precompute(const ConstantSplit& split,
                                                      const Constants& constants,
                                                      const ConstantRunner& run, bool interpret) {
  if (split.num_computed == 0) return std::vector<ConstantValue>();
  const std::vector<Param>& params = split.ahead.params;
  const size_t num_given = params.size() - split.num_computed;
  std::vector<ConstantValue> arrays;
  for (size_t i = 0; i < num_given; ++i) arrays.push_back(constants.at(params[i].name()));
  for (size_t i = num_given; i < params.size(); ++i) {
    TC_ASSIGN_OR_RETURN(arrays.emplace_back(), ZeroedArray(params[i].buffer));
  }
  TC_RETURN_IF_ERROR(run(split.ahead, arrays, interpret));
  arrays.erase(arrays.begin(), arrays.begin() + num_given);
  return arrays;
}

}  // namespace

absl::StatusOr<PreparedFunc> Prepare(const ScheduledFunc& scheduled, const Target& target,
                                     const CompileOptions& options,
                                     const ConstantRunner& run_constants) {
  const Func& source = scheduled.source;
  const bool interprets = target.kind == TargetKind::kInterpreter;
  Func func = scheduled.schedule.func();
  // The interpreter checks each access itself, and so stays independent of the proofs.
  if (interprets && scheduled.schedule.trace().empty()) func = source;
  if (options.unchecked) func = DropBoundsChecks(func);

  PreparedFunc prepared;
  TC_ASSIGN_OR_RETURN(prepared.spec, SignatureOf(func));
  for (const auto& [written, read] : InPlacePairs(source, func)) {
    if (!IsConstant(func.params[read])) prepared.spec.may_alias.emplace_back(written, read);
  }

  TC_ASSIGN_OR_RETURN(const ConstantSplit split, SplitConstantStages(func));
  TC_ASSIGN_OR_RETURN(const std::vector<ConstantValue> computed,
                      Precompute(split, options.constants, run_constants, interprets));
  prepared.func = split.rest;
  const std::vector<Param>& params = split.rest.params;
  for (size_t i = prepared.spec.params.size(); i < params.size() - computed.size(); ++i) {
    prepared.constants.push_back(options.constants.at(params[i].name()));
  }
  prepared.constants.insert(prepared.constants.end(), computed.begin(), computed.end());
  if (!interprets) {
    for (const ConstantValue& value : prepared.constants) {
      prepared.spec.constants.emplace_back(value->bytes());
    }
  }

  const std::vector<Var> symbols = SizeSymbols(func);
  prepared.spec.is_profiled = options.profile && !interprets;
  if (prepared.spec.is_profiled) {
    ProfiledFunc profiled = MarkStages(source, prepared.func, symbols);
    prepared.func = std::move(profiled.func);
    prepared.spec.stages = std::move(profiled.stages);
  } else {
    prepared.spec.stages = {WholeWork(source, symbols)};
  }
  return prepared;
}

absl::StatusOr<LoweredVariant> LowerVariant(const std::vector<PreparedFunc>& funcs,
                                            const Target& target) {
  if (target.kind == TargetKind::kInterpreter) {
    return Error(kUnsupportedError, "the target '", target.text, "' has no native code");
  }
  LoweredVariant variant{.code = {target.cpu},
                         .spec = {target.text, target.cpu.architecture, target.cpu.features}};
  const bool on_device = target.kind == TargetKind::kOpenCl;
  OpenClProgram kernels(target.gpu);
  for (size_t i = 0; i < funcs.size(); ++i) {
    const Func& func = funcs[i].func;
    TC_ASSIGN_OR_RETURN(LoweredFunc lowered,
                        on_device ? kernels.Add(func, funcs[i].spec.may_alias) : Lower(func));
    variant.code.funcs.push_back({std::move(lowered), funcs[i].spec.may_alias});
    runtime::FunctionSpec& spec = variant.spec.functions.emplace_back(funcs[i].spec);
    spec.entry_symbol = EntrySymbol(i);
    spec.workspace_symbol = WorkspaceSymbol(i);
  }
  if (on_device) variant.spec.opencl = kernels.Finish();
  return variant;
}

}  // namespace tensorc
