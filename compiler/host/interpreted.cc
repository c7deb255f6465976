#include "compiler/host/interpreted.h"

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "compiler/base/cancellation.h"
#include "compiler/base/error.h"
#include "compiler/base/large_stack.h"
#include "compiler/interp/interpreter.h"
#include "compiler/ir/traverse.h"
#include "runtime/core/compilers_modules.h"

namespace tensorc {
namespace {

using runtime::KernelCall;
using runtime::KernelTable;
using runtime::Slot;

struct State {
  std::vector<InterpretedFunc> funcs;
  // For each, whether it is too deep for a caller's stack. The others run on the caller's thread,
  // so that host functions do as well.
  std::vector<bool> is_deep;
};

int DepthOf(const Stmt& stmt) {
  int depth = 0;
  ForEachOwnExpr(stmt, [&](const Expr& expr) { depth = std::max(depth, expr->depth); });
  ForEachChild(stmt, [&](const Stmt& child) { depth = std::max(depth, DepthOf(child)); });
  if (const auto* call = stmt.As<CallKernel>())
    depth = std::max(depth, DepthOf(call->kernel->body));
  return depth + 1;
}

ConstantValue CopyOf(const interp::Array& value) {
  const auto copy = std::make_shared<interp::Array>(value.type(), value.shape());
  value.bytes().copy(static_cast<char*>(copy->data()), value.bytes().size());
  return copy;
}

Scalar FromSlot(Slot slot, DType type) {
  return type.is_float() ? Scalar{.f = RoundToType(slot.f, type)} : Scalar{.i = slot.i};
}

absl::Status Call(const InterpretedFunc& callee, const KernelTable* table, KernelCall* call,
                  const Slot* slots, Slot* result) {
  const Func& func = callee.func;
  std::vector<interp::Argument> args;
  for (const Param& param : func.params) {
    if (IsConstant(param)) continue;
    const Slot slot = *slots++;
    args.push_back(param.buffer ? interp::Argument{.data = slot.pointer}
                                : interp::Argument{.scalar = FromSlot(slot, param.type)});
  }
  for (const ConstantValue& value : callee.constants) {
    args.push_back({.data = const_cast<char*>(value->bytes().data())});
  }
  std::vector<int64_t> sizes;
  for (size_t i = 0; i < func.sizes.size(); ++i) sizes.push_back(slots[i].i);

  const auto call_host = [&](const std::string& name, std::span<const tc_value> values,
                             DType type) -> absl::StatusOr<Scalar> {
    const int32_t tag =
        type.is_void() ? TC_VALUE_NONE : (type.is_float() ? TC_VALUE_FLOAT : TC_VALUE_INT);
    Slot returned{};
    if (table->call_host(call, name.c_str(), values.data(), static_cast<int64_t>(values.size()),
                         tag, &returned) != 0) {
      // The runtime has the host's own error, and keeps it as the first.
      return absl::UnknownError("");
    }
    return FromSlot(returned, type.is_float() ? kFloat64 : kInt64);
  };
  const auto deliver = [&](size_t param, const std::vector<int64_t>& shape,
                           const interp::Argument& value) {
    return table->deliver(call, static_cast<int64_t>(param), value.data, shape.data()) == 0
               ? absl::OkStatus()
               : absl::UnknownError("");
  };
  TC_ASSIGN_OR_RETURN(const interp::Returned returned,
                      interp::Interpret(func, args, sizes,
                                        {.call_host = call_host,
                                         .deliver = deliver,
                                         .draw_seed = std::bind_front(table->draw_seed, call)}));
  if (!func.result.is_void()) {
    *result = func.result.is_float() ? Slot{.f = returned.value.f} : Slot{.i = returned.value.i};
  }
  return absl::OkStatus();
}

int32_t Run(void* opaque, size_t index, const KernelTable* table, KernelCall* call,
            const Slot* slots, Slot* result) {
  const State& state = *static_cast<const State*>(opaque);
  const CancellationScope scope([&] { return table->poll(call) != 0; });
  const auto work = [&] { return Call(state.funcs[index], table, call, slots, result); };
  const absl::Status status = state.is_deep[index] ? OnLargeStack(work) : CatchingExceptions(work);
  if (status.ok()) return 0;
  return table->fail(call, ErrorCodeOf(status), std::string(status.message()).c_str(), nullptr, 0);
}

}  // namespace

absl::StatusOr<Owned<tc_module>> LoadInterpreted(tc_context* context, InterpretedModule prepared) {
  constexpr int kShallow = 32;
  auto state = std::make_unique<State>(State{std::move(prepared.funcs)});
  const std::string& bytes = prepared.bytes;
  std::map<ConstantValue, ConstantValue> copies;  // The caller may have lent them.
  for (InterpretedFunc& each : state->funcs) {
    for (ConstantValue& value : each.constants) {
      ConstantValue& copy = copies[value];
      if (copy == nullptr) copy = CopyOf(*value);
      value = copy;
    }
    state->is_deep.push_back(DepthOf(each.func.body) > kShallow);
  }
  const runtime::Interpreter interpreter{
      .run = Run,
      .destroy = [](void* opaque) { DeleteOnLargeStack(static_cast<State*>(opaque)); },
      .state = state.release()};
  tc_module* module = nullptr;
  TC_RETURN_IF_ERROR(ToStatus(
      runtime::LoadInterpretedModule(context, bytes.data(), bytes.size(), interpreter, &module)));
  return Owned<tc_module>(module);
}

}  // namespace tensorc
