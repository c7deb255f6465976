#include "compiler/driver/variant.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

#include "compiler/analysis/alias.h"
#include "compiler/analysis/bounds.h"
#include "compiler/base/cancellation.h"
#include "compiler/base/error.h"
#include "compiler/base/parallel.h"
#include "compiler/codegen/opencl/opencl_program.h"
#include "compiler/driver/early_checks.h"
#include "compiler/driver/places.h"
#include "compiler/ir/kernels.h"
#include "compiler/ir/runtime_calls.h"
#include "compiler/ir/traverse.h"
#include "compiler/lower/lower.h"
#include "compiler/lower/lower_entry.h"
#include "compiler/module/signature.h"
#include "compiler/module/stages.h"

namespace tensorc {

absl::StatusOr<std::shared_ptr<interp::Array>> ZeroedArray(const Buffer& buffer) {
  std::vector<int64_t> shape;
  int64_t bytes = buffer->type.bytes();
  for (const Expr& extent : buffer->shape) {
    shape.push_back(std::max<int64_t>(extent->int_value, 0));
    if (__builtin_mul_overflow(bytes, shape.back(), &bytes)) {
      return Error(kMemoryError, "the constant '", buffer->name, "' is too large");
    }
  }
  // The C library keeps blocks of a few megabytes, which for a model add up to another copy of it.
  const auto release = [bytes](interp::Array* array) {
    const auto page = static_cast<size_t>(getpagesize());
    void* start = array->data();
    auto size = static_cast<size_t>(bytes);
    if (std::align(page, page, start, size) != nullptr)
      madvise(start, size / page * page, MADV_DONTNEED);
    delete array;
  };
  std::shared_ptr<interp::Array> array(new interp::Array(buffer->type, std::move(shape)), release);
  std::memset(array->data(), 0, bytes);
  return array;
}

namespace {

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

// `device` is null for a CPU.
absl::StatusOr<LoweredFunc> LowerWithKernels(const PreparedFunc& prepared, OpenClProgram* device,
                                             const PassObserver& observer) {
  const auto lower = [&](const Func& func, const std::vector<std::pair<int, int>>& may_alias) {
    return device != nullptr ? device->Add(func, may_alias, observer) : Lower(func, observer);
  };
  const std::vector<KernelPtr> kernels = KernelsOf(prepared.func);
  if (kernels.empty()) return lower(prepared.func, prepared.spec.may_alias);
  std::vector<LoweredFunc> lowered;
  if (device == nullptr && !observer) {
    TC_ASSIGN_OR_RETURN(lowered,
                        CollectJobs<LoweredFunc>("lowering", kernels.size(),
                                                 [&](size_t i) { return Lower(*kernels[i]); }));
  } else {
    for (const KernelPtr& kernel : kernels) {
      TC_RETURN_IF_ERROR(CheckCancelled());
      TC_ASSIGN_OR_RETURN(lowered.emplace_back(), lower(*kernel, {}));
    }
  }
  return LowerEntry(prepared.func, lowered, device != nullptr);
}

}  // namespace

absl::StatusOr<ScheduledFunc> ScheduleFor(const Func& given, const Target& target,
                                          const Scheduler& scheduler) {
  const Func source = given.WithBody(RewriteStmts(given.body, [&](const Stmt& stmt) {
    const auto* branch = stmt.As<If>();
    if (branch == nullptr || AsRuntimeCall(branch->condition) != RuntimeCall::kIsOnDevice)
      return stmt;
    return target.kind == TargetKind::kOpenCl ? branch->then_body : branch->else_body;
  }));
  TC_ASSIGN_OR_RETURN(Schedule schedule, Schedule::Create(source));
  const std::vector<KernelPtr> called = KernelsOf(source);
  if (called.empty() && scheduler) TC_RETURN_IF_ERROR(scheduler(schedule, target));
  TC_ASSIGN_OR_RETURN(std::vector<ScheduledFunc> kernels,
                      CollectJobs<ScheduledFunc>("scheduling", called.size(), [&](size_t i) {
                        return ScheduleFor(*called[i], target, scheduler);
                      }));
  return ScheduledFunc{source, std::move(schedule), std::move(kernels)};
}

Func FuncToRun(const ScheduledFunc& scheduled, const Target& target,
               const CompileOptions& options) {
  // The interpreter checks each access itself, and so stays independent of the proofs.
  const bool is_source =
      target.kind == TargetKind::kInterpreter && scheduled.schedule.trace().empty();
  const Func& func = is_source ? scheduled.source : scheduled.schedule.func();
  return options.unchecked ? DropBoundsChecks(func) : func;
}

void CountWork(const Func& source, bool is_profiled, PreparedFunc& prepared) {
  const std::vector<Var> symbols = SizeSymbols(prepared.func);
  prepared.spec.is_profiled = is_profiled;
  if (is_profiled) {
    ProfiledFunc profiled = MarkStages(source, prepared.func, symbols);
    prepared.func = std::move(profiled.func);
    prepared.spec.stages = std::move(profiled.stages);
    prepared.timed_stage_of_name = std::move(profiled.stage_of_name);
  } else {
    prepared.spec.stages = {WholeWork(source, symbols)};
  }
}

absl::StatusOr<PreparedFunc> Prepare(const ScheduledFunc& scheduled, const Target& target,
                                     const CompileOptions& options,
                                     const ConstantRunner& run_constants) {
  const Func& source = scheduled.source;
  const bool interprets = target.kind == TargetKind::kInterpreter;
  const Func func = FuncToRun(scheduled, target, options);

  PreparedFunc prepared;
  TC_ASSIGN_OR_RETURN(prepared.spec, SignatureOf(func));
  for (const auto& [written, read] : InPlacePairs(source, func)) {
    if (!IsConstant(func.params[read])) prepared.spec.may_alias.emplace_back(written, read);
  }

  TC_ASSIGN_OR_RETURN(const ConstantSplit split, SplitConstantStages(func));
  TC_ASSIGN_OR_RETURN(const std::vector<ConstantValue> computed,
                      Precompute(split, options.constants, run_constants, interprets));
  prepared.func = CheckFirst(interprets ? split.rest : WithPlacesInMessages(split.rest));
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

  CountWork(source, options.profile && !interprets, prepared);
  return prepared;
}

absl::StatusOr<LoweredVariant> LowerVariant(const std::vector<PreparedFunc>& funcs,
                                            const Target& target, const PassObserver& observer) {
  if (target.kind == TargetKind::kInterpreter) {
    return Error(kUnsupportedError, "the target '", target.text, "' has no native code");
  }
  LoweredVariant variant{.code = {target.cpu},
                         .spec = {target.text, target.cpu.architecture, target.cpu.features}};
  const bool on_device = target.kind == TargetKind::kOpenCl;
  OpenClProgram kernels(target.gpu);
  for (size_t i = 0; i < funcs.size(); ++i) {
    TC_RETURN_IF_ERROR(CheckCancelled());
    TC_ASSIGN_OR_RETURN(LoweredFunc lowered,
                        LowerWithKernels(funcs[i], on_device ? &kernels : nullptr, observer));
    variant.code.funcs.push_back({std::move(lowered), funcs[i].spec.may_alias});
    runtime::FunctionSpec& spec = variant.spec.functions.emplace_back(funcs[i].spec);
    spec.entry_symbol = EntrySymbol(i);
    spec.workspace_symbol = WorkspaceSymbol(i);
  }
  if (on_device) variant.spec.opencl = kernels.Finish();
  variant.needs = kernels.Needs();
  return variant;
}

}  // namespace tensorc
