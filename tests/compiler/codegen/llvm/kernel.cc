#include "tests/compiler/codegen/llvm/kernel.h"

#include <algorithm>
#include <utility>

#include "compiler/interp/packed.h"
#include "compiler/ir/ops.h"
#include "compiler/module/module_writer.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

absl::Status StatusOf(tc_error* error) {
  if (error == nullptr) return absl::OkStatus();
  absl::Status status = absl::UnknownError(tc_error_message(error));
  tc_error_release(error);
  return status;
}

void Require(tc_error* error) {
  if (error != nullptr) Die(StatusOf(error));
}

}  // namespace

Buffer FlatBuffer(std::string name, DType type, int64_t extent) {
  return Buffer({.name = std::move(name), .type = type, .shape = {Index(extent)}});
}

Expr LanesFrom(const Expr& first, int lanes, int64_t stride) {
  return lanes == 1 ? first : MakeRamp(first, Index(stride), lanes);
}

Expr InEachLane(const Expr& scalar, int lanes) {
  return lanes == 1 ? scalar : MakeBroadcast(scalar, lanes);
}

NativeVariant VariantOf(const std::vector<Buffer>& params, const Stmt& body,
                        absl::string_view target) {
  Func func{.name = "main", .body = body};
  for (const Buffer& buffer : params) func.params.push_back({.buffer = buffer});
  return {OrDie(ParseTarget(target)).cpu, {{.lowered = {func, Index(0)}}}};
}

std::vector<std::string> RunnableTargets() {
  const CpuTarget host = OrDie(ParseTarget("cpu")).cpu;
  std::vector<std::string> targets;
  for (const char* name : {"x86-64", "x86-64-v3"}) {
    const CpuTarget other = OrDie(ParseTarget(name)).cpu;
    if (other.architecture == host.architecture && other.vector_bytes < host.vector_bytes) {
      targets.emplace_back(name);
    }
  }
  targets.emplace_back("cpu");
  return targets;
}

Kernel::Kernel(const std::vector<Buffer>& params, const Stmt& body, absl::string_view target)
    : params_(params) {
  const NativeVariant variant = VariantOf(params, body, target);
  runtime::FunctionSpec function{
      .name = "main", .entry_symbol = EntrySymbol(0), .workspace_symbol = WorkspaceSymbol(0)};
  for (const Buffer& buffer : params) {
    function.params.push_back(
        {.name = buffer->name,
         .dtype = interp::ToDLDataType(buffer->type),
         .shape = {{{runtime::SizeOp::kConstant, buffer->shape[0]->int_value}}}});
  }
  std::string bytes;
  const auto failure = runtime::WriteModule({.variants = {{.target = std::string(target),
                                                           .architecture = variant.cpu.architecture,
                                                           .features = variant.cpu.features,
                                                           .image = OrDie(EmitImage(variant)),
                                                           .functions = {function}}}},
                                            runtime::OutputTo(&bytes));
  if (failure) Die(absl::InternalError(failure->message));
  tc_context* context = nullptr;
  tc_module* module = nullptr;
  tc_function* loaded = nullptr;
  Require(tc_context_create(nullptr, &context));
  Require(tc_module_load_bytes(context, bytes.data(), bytes.size(), nullptr, &module));
  Require(tc_module_get_function_at(module, 0, &loaded));
  function_.reset(loaded, tc_function_release);
  tc_module_release(module);
  tc_context_release(context);
}

absl::Status Kernel::Run(const std::vector<void*>& data) const {
  std::vector<int64_t> extents(data.size());
  std::vector<DLTensor> tensors(data.size());
  std::vector<tc_value> args(data.size());
  for (size_t i = 0; i < data.size(); ++i) {
    extents[i] = params_[i]->shape[0]->int_value;
    tensors[i] = {data[i], {kDLCPU, 0}, 1, interp::ToDLDataType(params_[i]->type), &extents[i]};
    args[i] = {.tag = TC_VALUE_DLTENSOR, .as = {.dltensor = &tensors[i]}};
  }
  return StatusOf(tc_function_call(function_.get(), args.data(), args.size(), nullptr));
}

}  // namespace tensorc
