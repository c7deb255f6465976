#include "compiler/driver/entry.h"

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "compiler/ir/kernels.h"
#include "compiler/ir/runtime_calls.h"
#include "compiler/ir/traverse.h"
#include "compiler/module/signature.h"

namespace tensorc {
namespace {

// Gives each call the constants that its scheduled kernel wants, such as packed weights. They are
// all computed by one more entry function, whose kernels are the stages taken out of these.
class ConstantPlanner {
 public:
  ConstantPlanner(const std::vector<ConstantSplit>& splits, const std::vector<Func>& kernels,
                  Constants constants)
      : splits_(splits), kernels_(kernels), values_(std::move(constants)) {
    for (const ConstantSplit& split : splits) {
      rests_.push_back(std::make_shared<Func>(split.rest));
      Func ahead = split.ahead;
      std::ranges::rotate(ahead.params,
                          ahead.params.end() - static_cast<int64_t>(split.num_computed));
      aheads_.push_back(std::make_shared<Func>(std::move(ahead)));
    }
  }

  Stmt Rewrite(CallKernel call, size_t kernel) {
    // Only constants are sure to have names of their own.
    BufferMap passed;
    std::map<std::string, Buffer> constants;
    for (size_t i = 0; i < call.args.size(); ++i) {
      const Param& param = kernels_[kernel].params[i];
      passed[param.buffer] = call.args[i]->buffer;
      if (IsConstant(param)) constants[param.name()] = call.args[i]->buffer;
    }
    const size_t num_computed = splits_[kernel].num_computed;
    const std::vector<Param>& params = rests_[kernel]->params;
    const std::span<const Param> kept = std::span(params).first(params.size() - num_computed);
    call.kernel = rests_[kernel];
    call.args.clear();
    for (const Param& param : kept) call.args.push_back(MakeBufferRef(passed.at(param.buffer)));
    if (num_computed == 0) return MakeStmt(std::move(call));

    CallKernel ahead{.kernel = aheads_[kernel], .num_outputs = num_computed};
    for (const Param& param : std::span(params).last(num_computed)) {
      call.args.push_back(ahead.args.emplace_back(MakeBufferRef(Buffer(*param.buffer))));
    }
    for (const Param& param : std::span(ahead.kernel->params).subspan(num_computed)) {
      ahead.args.push_back(MakeBufferRef(constants.at(param.name())));
    }
    pending_.push_back(std::move(ahead));
    return MakeStmt(std::move(call));
  }

  // A batch at a time, which bounds the slots of a call and the aligned copies of weights.
  absl::Status Compute(const ConstantRunner& run, bool interpret) {
    constexpr size_t kMostArguments = 1024;
    constexpr size_t kMostBytes = size_t{256} << 20;
    for (auto call = pending_.begin(); call != pending_.end();) {
      Func func{.name = "constants", .bounds_handled = true};
      std::vector<ConstantValue> arrays;
      std::vector<Stmt> calls;
      BufferMap params;
      for (size_t bytes = 0;
           call != pending_.end() && arrays.size() < kMostArguments && bytes < kMostBytes; ++call) {
        for (size_t i = 0; i < call->args.size(); ++i) {
          const Buffer& buffer = call->args[i]->buffer;
          if (params.contains(buffer)) continue;
          if (i < call->num_outputs) {
            TC_ASSIGN_OR_RETURN(computed_[buffer], ZeroedArray(buffer));
          }
          TC_ASSIGN_OR_RETURN(arrays.emplace_back(), AlignedValueOf(buffer));
          bytes += arrays.back()->bytes().size();
          params[buffer] = Buffer({buffer->name, buffer->type, buffer->shape});
          func.params.push_back({params[buffer]});
        }
        calls.push_back(MakeStmt(*call));
      }
      TC_RETURN_IF_ERROR(
          run(func.WithBody(ReplaceBuffers(MakeSeq(calls), params)), arrays, interpret));
      for (const auto& [name, value] : values_) value->DropPages();
    }
    return absl::OkStatus();
  }

  const ConstantValue& ValueOf(const Buffer& constant) const {
    const auto computed = computed_.find(constant);
    return computed != computed_.end() ? computed->second : values_.at(constant->name);
  }

 private:
  // A file may hold a weight at any address.
  absl::StatusOr<ConstantValue> AlignedValueOf(const Buffer& constant) const {
    const ConstantValue& value = ValueOf(constant);
    const auto bytes = value->bytes();
    if (reinterpret_cast<uintptr_t>(bytes.data()) % value->type().bytes() == 0) return value;
    TC_ASSIGN_OR_RETURN(const auto copy, ZeroedArray(constant));
    std::memcpy(copy->data(), bytes.data(), bytes.size());
    return copy;
  }

  const std::vector<ConstantSplit>& splits_;
  const std::vector<Func>& kernels_;
  const Constants values_;
  std::vector<KernelPtr> rests_;
  std::vector<KernelPtr> aheads_;
  std::vector<CallKernel> pending_;
  std::unordered_map<Buffer, ConstantValue> computed_;
};

}  // namespace

absl::StatusOr<PreparedFunc> PrepareEntry(const ScheduledFunc& entry, const Target& target,
                                          const CompileOptions& options,
                                          const ConstantRunner& run_constants) {
  const bool interprets = target.kind == TargetKind::kInterpreter;
  std::vector<Func> kernels;
  std::vector<ConstantSplit> splits;
  for (const ScheduledFunc& kernel : entry.kernels) {
    kernels.push_back(FuncToRun(kernel, target, options));
    TC_ASSIGN_OR_RETURN(splits.emplace_back(), SplitConstantStages(kernels.back()));
  }
  ConstantPlanner constants(splits, kernels, options.constants);
  PreparedFunc prepared;
  TC_ASSIGN_OR_RETURN(prepared.spec, SignatureOf(entry.source));
  ForEachExpr(entry.source.body, [&](const Expr& test) {
    if (AsRuntimeCall(test) != RuntimeCall::kIsInPlace) return;
    const std::vector<Param>& params = entry.source.params;
    const auto place = [&](const Expr& ref) {
      return std::ranges::find(params, ref->buffer, &Param::buffer) - params.begin();
    };
    prepared.spec.may_alias.emplace_back(place(test[1]), place(test[2]));
  });
  prepared.func = RewriteCalls(entry.source, [&](CallKernel call, size_t kernel) {
    return constants.Rewrite(std::move(call), kernel);
  });
  TC_RETURN_IF_ERROR(constants.Compute(run_constants, interprets));
  std::erase_if(prepared.func.params, IsConstant);
  for (const Buffer& buffer : BuffersRead(prepared.func.body)) {
    if (buffer->scope != Scope::kConstant) continue;
    prepared.func.params.push_back({buffer});
    const ConstantValue& value = prepared.constants.emplace_back(constants.ValueOf(buffer));
    if (!interprets) prepared.spec.constants.emplace_back(value->bytes());
  }
  CountWork(entry.source, options.profile && !interprets, prepared);
  return prepared;
}

Func ScheduledEntry(const ScheduledFunc& entry) {
  std::vector<KernelPtr> kernels;
  for (const ScheduledFunc& kernel : entry.kernels) {
    kernels.push_back(std::make_shared<Func>(kernel.schedule.func()));
  }
  return RewriteCalls(entry.source, [&](CallKernel call, size_t kernel) {
    call.kernel = kernels[kernel];
    return MakeStmt(std::move(call));
  });
}

}  // namespace tensorc
