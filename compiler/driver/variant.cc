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

// Runs `split.ahead` on this machine, whatever the target, and gives what it computed.
absl::StatusOr<std::vector<ConstantValue>> Precompute(tc_context* context,
                                                      const ConstantSplit& split,
                                                      const Constants& constants, bool interpret) {
  std::vector<ConstantValue> computed;
  if (split.num_computed == 0) return computed;
  const std::vector<Param>& params = split.ahead.params;
  std::vector<DLTensor> tensors(params.size());
  std::vector<tc_value> args;
  for (size_t i = 0; i < params.size(); ++i) {
    if (i < params.size() - split.num_computed) {
      tensors[i] = const_cast<interp::Array&>(*constants.at(params[i].name())).AsTensor();
    } else {
      TC_ASSIGN_OR_RETURN(const auto array, ZeroedArray(params[i].buffer));
      tensors[i] = array->AsTensor();
      computed.push_back(array);
    }
    args.push_back({.tag = TC_VALUE_DLTENSOR, .as = {.dltensor = &tensors[i]}});
  }
  TC_ASSIGN_OR_RETURN(const Target host, ParseTarget(interpret ? "interp" : "cpu"));
  TC_ASSIGN_OR_RETURN(const Owned<tc_module> module,
                      Compile(context, {{split.ahead}}, {.targets = {host}}));
  TC_ASSIGN_OR_RETURN(const Owned<tc_function> function,
                      FunctionOf(module.get(), split.ahead.name));
  TC_RETURN_IF_ERROR(ToStatus(tc_function_call(function.get(), args.data(), args.size(), nullptr)));
  return computed;
}

}  // namespace

absl::StatusOr<PreparedFunc> Prepare(tc_context* context, const ScheduledFunc& scheduled,
                                     const Target& target, const CompileOptions& options) {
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
                      Precompute(context, split, options.constants, interprets));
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
