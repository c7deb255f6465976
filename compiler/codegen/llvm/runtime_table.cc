#include "compiler/codegen/llvm/runtime_table.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "compiler/codegen/llvm/casts.h"
#include "compiler/codegen/llvm/instructions.h"
#include "runtime/format/kernel_abi.h"

namespace tensorc::llvm_ir {
namespace {

using runtime::KernelTable;
using runtime::LaunchArg;

constexpr int kWordBytes = 8;

int WordBytesOf(DType type) {
  return (type.bytes() * type.lanes + kWordBytes - 1) / kWordBytes * kWordBytes;
}

DType SlotType(DType type) {
  if (type == kOpaque) return kOpaque;
  return type.is_float() ? kFloat64 : kInt64;
}

int TagOf(DType type) {
  if (type == kOpaque) return TC_VALUE_STRING;
  if (type.is_float()) return TC_VALUE_FLOAT;
  if (type.is_bool()) return TC_VALUE_BOOL;
  return type.is_signed() ? TC_VALUE_INT : TC_VALUE_UINT;
}

int CodeOf(DType type) {
  if (type.is_float()) return type == kBFloat16 ? kDLBfloat : kDLFloat;
  if (type.is_bool()) return kDLBool;
  return type.is_signed() ? kDLInt : kDLUInt;
}

}  // namespace

Value ToSlot(Value value) { return Cast(value, SlotType(value.type)); }

Value LoadSlot(DType type, Value address) {
  return Cast(address.builder->Load(SlotType(type), address), type);
}

std::vector<Value> LoadClosure(Value closure, const std::vector<DType>& types) {
  Builder& builder = *closure.builder;
  std::vector<Value> values;
  int64_t offset = 0;
  for (const DType type : types) {
    values.push_back(builder.Load(type, builder.Offset(closure, offset)));
    offset += WordBytesOf(type);
  }
  return values;
}

void PassOnFailure(Value status) {
  status.builder->FailIf(Ne(status, 0), [] {});
}

Value RuntimeTable::Call(size_t offset, DType result, std::vector<Value> args) const {
  args.insert(args.begin(), call_);
  return builder_.Call(builder_.Load(kOpaque, builder_.Offset(table_, offset)), result, args);
}

void RuntimeTable::CallChecked(size_t offset, std::vector<Value> args) const {
  PassOnFailure(Call(offset, kInt32, std::move(args)));
}

Value RuntimeTable::Words(const std::vector<Value>& values) const {
  int64_t bytes = 0;
  for (const Value& value : values) bytes += WordBytesOf(value.type);
  const Value words = builder_.Alloca(std::max<int64_t>(bytes, kWordBytes));
  // The marker lets the arrays of a function's many calls share their memory.
  builder_.BeginLifetime(words);
  int64_t offset = 0;
  for (const Value& value : values) {
    builder_.Store(value, builder_.Offset(words, offset));
    offset += WordBytesOf(value.type);
  }
  return words;
}

void RuntimeTable::Check(Value condition, int32_t code, absl::string_view message,
                         absl::FunctionRef<std::vector<Value>()> get_values) const {
  builder_.FailIf(~condition, [&] {
    const std::vector<Value> values = get_values();
    Call(offsetof(KernelTable, fail), kInt32,
         {builder_.Int(kInt32, code), builder_.String(message), Words(values),
          builder_.Int(kInt64, values.size())});
  });
}

void RuntimeTable::ParallelFor(Value task, const std::vector<Value>& captured, Value count) const {
  const Value closure = Words(captured);
  CallChecked(offsetof(KernelTable, parallel_for),
              {task, closure, count, builder_.Int(kInt64, -1)});
  builder_.EndLifetime(closure);
}

void RuntimeTable::CallEntry(const std::string& symbol, const std::vector<Value>& slots,
                             Value workspace, Value num_threads) const {
  const Value words = Words(slots);
  const Value entry =
      builder_.Declare(symbol, kInt32, {kOpaque, kOpaque, kOpaque, kOpaque, kIndex, kOpaque});
  PassOnFailure(builder_.Call(
      entry, kInt32, {table_, call_, words, workspace, num_threads, builder_.Zero(kOpaque)}));
  builder_.EndLifetime(words);
}

Value RuntimeTable::Allocate(Value bytes) const {
  const Value memory = Call(offsetof(KernelTable, allocate), kOpaque, {bytes});
  builder_.FailIf(Eq(memory, builder_.Zero(kOpaque)), [] {});
  return memory;
}

void RuntimeTable::Free(Value memory) const { Call(offsetof(KernelTable, free), kVoid, {memory}); }

Value RuntimeTable::DrawSeed(Value is_repeatable) const {
  return Call(offsetof(KernelTable, draw_seed), kInt64, {is_repeatable});
}

void RuntimeTable::Deliver(Value param, Value data, const std::vector<Value>& shape) const {
  CallChecked(offsetof(KernelTable, deliver), {param, data, Words(shape)});
}

Value RuntimeTable::Describe(const HostTensor& tensor) const {
  static_assert(offsetof(DLTensor, device) == 8 && offsetof(DLTensor, ndim) == 16 &&
                offsetof(DLTensor, dtype) == 20 && sizeof(DLTensor) == 48);
  const int64_t dtype = CodeOf(tensor.element) | tensor.element.bits << 8 | 1 << 16;
  return Words({tensor.data, builder_.Int(kInt64, kDLCPU),
                builder_.Int(kInt64, dtype << 32 | tensor.shape.size()), Words(tensor.shape),
                Words(tensor.strides), builder_.Zero(kInt64)});
}

Value RuntimeTable::CallHost(absl::string_view name, const std::vector<HostArgument>& args,
                             DType result) const {
  static_assert(offsetof(tc_value, as) == kWordBytes && sizeof(tc_value) == 2 * size_t{kWordBytes});
  std::vector<Value> values;
  for (const HostArgument& arg : args) {
    values.push_back(builder_.Int(kInt64, arg.value ? TagOf(arg.value.type) : TC_VALUE_DLTENSOR));
    values.push_back(arg.value ? ToSlot(arg.value) : Describe(arg.tensor));
  }
  const int tag = result.is_void() ? TC_VALUE_NONE : TagOf(SlotType(result));
  const Value slot = Words({});
  const Value packed = Words(values);
  CallChecked(offsetof(KernelTable, call_host),
              {builder_.String(name), packed, builder_.Int(kInt64, args.size()),
               builder_.Int(kInt32, tag), slot});
  const Value returned = result.is_void() ? Value() : LoadSlot(result, slot);
  builder_.EndLifetime(packed);
  builder_.EndLifetime(slot);
  return returned;
}

void RuntimeTable::EnterStage(Value stage) const {
  Call(offsetof(KernelTable, enter_stage), kVoid, {stage});
}

void RuntimeTable::Poll() const { CallChecked(offsetof(KernelTable, poll), {}); }

void RuntimeTable::Launch(Value kernel, bool takes_status, const std::vector<Value>& sizes,
                          const std::vector<Value>& args) const {
  static_assert(sizeof(LaunchArg) == 2 * size_t{kWordBytes});
  std::vector<Value> words;
  for (const Value& arg : args) {
    words.push_back(
        builder_.Int(kInt64, arg.type == kOpaque ? LaunchArg::kBuffer : arg.type.bytes()));
    words.push_back(arg.type.is_bool() ? Convert(arg, kUInt8) : arg);
  }
  if (takes_status) {
    words.insert(words.end(), {builder_.Int(kInt64, LaunchArg::kStatus), builder_.Zero(kInt64)});
  }
  const Value extents = Words(sizes);
  const Value packed = Words(words);
  CallChecked(offsetof(KernelTable, launch),
              {kernel, extents, packed, builder_.Int(kInt64, words.size() / 2)});
  builder_.EndLifetime(packed);
  builder_.EndLifetime(extents);
}

Value RuntimeTable::ReadDevice(Value buffer, Value index, DType type) const {
  const Value copy = builder_.Alloca(kWordBytes);
  CallChecked(offsetof(KernelTable, read_device),
              {buffer, index * type.bytes(), builder_.Int(kInt64, type.bytes()), copy});
  return Cast(builder_.Load(type.is_bool() ? kUInt8 : type, copy), type);
}

Value RuntimeTable::CallMath(absl::string_view name, const std::vector<Value>& args) const {
  const auto* const row =
      std::find_if(std::begin(runtime::kMathFunctions), std::end(runtime::kMathFunctions),
                   [&](const runtime::MathFunction& function) { return function.name == name; });
  const DType type = args[0].type;
  const size_t offset = offsetof(KernelTable, math) +
                        (row - runtime::kMathFunctions) * sizeof(runtime::MathAddresses) +
                        (type.bits == 32 ? offsetof(runtime::MathAddresses, f32) : 0);
  const Value function = builder_.Load(kOpaque, builder_.Offset(table_, offset));
  std::vector<Value> results;
  for (int lane = 0; lane < type.lanes; ++lane) {
    std::vector<Value> scalars;
    scalars.reserve(args.size());
    for (const Value& arg : args) scalars.push_back(Lane(arg, lane));
    results.push_back(builder_.CallPure(function, type.element(), scalars));
  }
  return FromLanes(results);
}

}  // namespace tensorc::llvm_ir
