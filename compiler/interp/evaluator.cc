#include "compiler/interp/evaluator.h"

#include <algorithm>
#include <cstring>
#include <string>

#include "compiler/base/error.h"
#include "compiler/interp/packed.h"

namespace tensorc::interp {

void Evaluator::Fail(absl::StatusCode code, SourcePos pos, absl::string_view message) {
  if (failed_) return;
  const std::string place = Location(source_, pos);
  status_ = Error(code, place, place.empty() ? "" : ": ", message);
  failed_ = true;
}

Evaluator::Storage& Evaluator::DefineCompact(const Buffer& buffer) {
  Storage& storage = arrays_[buffer.get()] = {.is_defined = true};
  for (const Expr& extent : buffer->shape) {
    storage.shape.push_back(std::max<int64_t>(Integer(extent), 0));
  }
  storage.strides.resize(storage.shape.size());
  uint64_t stride = 1;
  for (size_t axis = storage.shape.size(); axis-- > 0;) {
    storage.strides[axis] = static_cast<int64_t>(stride);
    stride *= storage.shape[axis];
  }
  return storage;
}

void Evaluator::DefineParameter(const Buffer& buffer, const Argument& argument) {
  Storage& storage = DefineCompact(buffer);
  for (size_t axis = 0; axis < buffer->strides.size(); ++axis) {
    storage.strides[axis] = Integer(buffer->strides[axis]);
  }
  storage.data = static_cast<char*>(argument.data);
  storage.roundings = argument.roundings;
}

void Evaluator::DefineTemporary(const Buffer& buffer, bool as_zeros) {
  Storage& storage = DefineCompact(buffer);
  if (failed_ || std::count(storage.shape.begin(), storage.shape.end(), 0) > 0) return;
  const DType type = buffer->type;
  int64_t bytes = type.bytes();
  bool overflows = false;
  for (const int64_t extent : storage.shape) {
    overflows |= __builtin_mul_overflow(bytes, extent, &bytes);
  }
  const bool tracks = options_.math_ulps.has_value() && type.is_float();
  if (!overflows) {
    storage.owned_data.reset(std::malloc(bytes));
    if (tracks) storage.owned_roundings.reset(std::calloc(bytes / type.bytes(), sizeof(Rounding)));
  }
  if (!storage.owned_data || (tracks && !storage.owned_roundings)) {
    return Fail(kMemoryError, buffer->pos,
                absl::StrCat("out of memory for the temporary '", buffer->name, "'"));
  }
  storage.data = static_cast<char*>(storage.owned_data.get());
  storage.roundings = static_cast<Rounding*>(storage.owned_roundings.get());
  const int pattern = type.is_float() ? 0xFF : (type.is_bool() ? 1 : 0x5A);
  std::memset(storage.data, as_zeros ? 0 : pattern, bytes);
}

void Evaluator::DefineAt(const Buffer& buffer, int64_t address) {
  Storage& storage = DefineCompact(buffer);
  if (failed_) return;
  const Storage& block = blocks_.at(address);
  storage.data = block.data;
  if (buffer->type.is_float()) storage.roundings = block.roundings;
}

Scalar Evaluator::CallRuntime(RuntimeCall request, const ExprNode& node) {
  if (request == RuntimeCall::kIsInPlace) return {.i = 0};
  const int64_t first = Integer(node.operands[1]);
  if (failed_) return {};
  if (request == RuntimeCall::kAllocate) {
    Storage& block = blocks_[++last_address_];
    block.owned_data.reset(std::calloc(first + 1, 1));
    // No float has fewer than two bytes.
    if (options_.math_ulps)
      block.owned_roundings.reset(std::calloc(first / 2 + 1, sizeof(Rounding)));
    if (!block.owned_data || (options_.math_ulps && !block.owned_roundings)) {
      Fail(kMemoryError, {}, absl::StrCat("out of memory for a temporary of ", first, " bytes"));
    }
    block.data = static_cast<char*>(block.owned_data.get());
    block.roundings = static_cast<Rounding*>(block.owned_roundings.get());
    return {.i = last_address_};
  }
  if (request == RuntimeCall::kDrawSeed) {
    if (options_.draw_seed) return {.i = options_.draw_seed(first)};
    Fail(kUnsupportedError, {}, "it draws random numbers, so two runs cannot be compared");
  } else if (request == RuntimeCall::kFree) {
    blocks_.erase(first);
  } else if (const Storage* value = StorageOf(node.operands[2]->buffer, {})) {
    const absl::Status status =
        options_.deliver(first, value->shape, {.data = value->data, .roundings = value->roundings});
    if (!status.ok()) Fail(status.code(), {}, status.message());
  }
  return {};
}

Evaluator::Storage* Evaluator::StorageOf(const Buffer& buffer, SourcePos pos) {
  Storage* storage = arrays_.Find(buffer.get());
  if (storage != nullptr && storage->is_defined) return storage;
  Fail(kInternalError, pos, absl::StrCat("the buffer '", buffer->name, "' is not defined here"));
  return nullptr;
}

Evaluator::Place Evaluator::Locate(const Buffer& buffer, const std::vector<Expr>& indices,
                                   SourcePos pos) {
  const Storage* storage = StorageOf(buffer, pos);
  if (storage == nullptr) return {};
  const size_t rank = indices.size();
  if (rank != storage->shape.size()) {
    Fail(kInternalError, pos, absl::StrCat("'", buffer->name, "' has another rank"));
  }
  int64_t offset = 0;
  int64_t row_major = 0;
  for (size_t axis = 0; axis < rank && !failed_; ++axis) {
    const int64_t index = Integer(indices[axis]);
    const int64_t extent = storage->shape[axis];
    if (index < 0 || index >= extent) {
      Fail(kBoundsError, pos,
           absl::StrCat("index ", index, " is outside dimension ", axis, " of '", buffer->name,
                        "', whose extent is ", extent));
      break;
    }
    offset += index * storage->strides[axis];
    row_major = row_major * extent + index;
  }
  if (failed_) return {};
  return {storage->data + offset * buffer->type.bytes(),
          storage->roundings != nullptr ? storage->roundings + row_major : nullptr};
}

void Evaluator::Execute(const Store& store, SourcePos pos) {
  const Returned stored = Evaluate(store.value);
  const Place place = Locate(store.buffer, store.indices, pos);
  if (place.address != nullptr) StoreScalar(place.address, store.buffer->type, stored.value);
  if (place.rounding != nullptr) *place.rounding = stored.rounding;
}

void Evaluator::Execute(const CallKernel& call) {
  std::vector<Argument> args;
  for (const Expr& arg : call.args) {
    const Storage* storage = StorageOf(arg->buffer, {});
    if (storage != nullptr)
      args.push_back({.data = storage->data, .roundings = storage->roundings});
  }
  std::vector<int64_t> sizes;
  for (const Expr& size : call.sizes) sizes.push_back(Integer(size));
  if (failed_) return;
  const absl::Status status = Interpret(*call.kernel, args, sizes, options_).status();
  if (!status.ok()) Fail(status.code(), {}, status.message());
}

Returned Evaluator::Evaluate(const Expr& expr) {
  const ExprNode& node = *expr.get();
  switch (node.kind) {
    case ExprKind::kInt:
      return {{.i = node.int_value}};
    case ExprKind::kFloat:
      return {{.f = node.float_value}};
    case ExprKind::kVar:
      if (const Returned* value = vars_.Find(&node)) return *value;
      Fail(kInternalError, node.pos, absl::StrCat("'", node.text, "' is not defined here"));
      return {};
    case ExprKind::kLoad: {
      const Place place = Locate(node.buffer, node.operands, node.pos);
      if (place.address == nullptr) return {};
      return {LoadScalar(place.address, node.type),
              place.rounding != nullptr ? *place.rounding : Rounding()};
    }
    case ExprKind::kAnd:
      return Integer(expr[0]) != 0 ? Evaluate(expr[1]) : Returned();
    case ExprKind::kOr:
      return Integer(expr[0]) != 0 ? Returned{{.i = 1}} : Evaluate(expr[1]);
    case ExprKind::kSelect:
      return Evaluate(expr[Integer(expr[0]) != 0 ? 1 : 2]);
    case ExprKind::kLet:
      Define(expr[0], Evaluate(expr[1]));
      return Evaluate(expr[2]);
    case ExprKind::kCheckedIndex:
      return {CheckIndex(node)};
    case ExprKind::kCallPacked:
      if (const auto request = AsRuntimeCall(expr)) return {CallRuntime(*request, node)};
      return {CallHost(node)};
    case ExprKind::kString:
    case ExprKind::kBufferRef:
    case ExprKind::kRamp:
    case ExprKind::kBroadcast:
    case ExprKind::kShuffle:
    case ExprKind::kMaskedLoad:
    case ExprKind::kDotAccumulate:
    case ExprKind::kAnyLane:
    case ExprKind::kLaneBits:
    case ExprKind::kWorkerIndex:
    case ExprKind::kWorkerCount:
      Fail(kUnsupportedError, node.pos, "the interpreter does not run lowered code");
      return {};
    default:
      return Operate(node);
  }
}

Returned Evaluator::Operate(const ExprNode& node) {
  Scalar values[3];
  Rounding roundings[3];
  const size_t count = node.operands.size();
  for (size_t i = 0; i < count; ++i) {
    const Returned operand = Evaluate(node.operands[i]);
    values[i] = operand.value;
    roundings[i] = operand.rounding;
  }
  const Scalar result = Apply(node, values);
  if (!node.type.is_float() || !options_.math_ulps) return {result};
  return {result, RoundingOf(node, values, roundings, result, *options_.math_ulps)};
}

Scalar Evaluator::CheckIndex(const ExprNode& node) {
  const int64_t index = Integer(node.operands[0]);
  const int64_t extent = Integer(node.operands[1]);
  if (index < 0 || index >= extent) {
    Fail(kBoundsError, node.pos,
         absl::StrCat(node.text, ": index ", index, " is outside the extent ", extent));
  }
  return {.i = index};
}

Scalar Evaluator::CallHost(const ExprNode& node) {
  std::vector<tc_value> args(node.operands.size());
  std::vector<DLTensor> tensors(args.size());
  for (size_t i = 0; i < args.size(); ++i) {
    const Expr& operand = node.operands[i];
    if (operand.kind() == ExprKind::kString) {
      args[i] = {.tag = TC_VALUE_STRING, .as = {.string = operand->text.c_str()}};
    } else if (operand.kind() != ExprKind::kBufferRef) {
      args[i] = ToArgument(Evaluate(operand).value, operand.type());
    } else if (Storage* storage = StorageOf(operand->buffer, node.pos)) {
      tensors[i] = {.data = storage->data,
                    .device = {kDLCPU, 0},
                    .ndim = static_cast<int32_t>(storage->shape.size()),
                    .dtype = ToDLDataType(operand->buffer->type),
                    .shape = storage->shape.data(),
                    .strides = storage->strides.data()};
      args[i] = {.tag = TC_VALUE_DLTENSOR, .as = {.dltensor = &tensors[i]}};
    }
  }
  if (!options_.call_host) {
    Fail(kNotFoundError, node.pos, absl::StrCat("there is no host function '", node.text, "'"));
  }
  if (failed_) return {};
  const absl::StatusOr<Scalar> result = options_.call_host(node.text, args, node.type);
  if (!result.ok()) Fail(result.status().code(), {}, result.status().message());
  if (!result.ok() || node.type.is_void()) return {};
  return Convert(*result, node.type.is_float() ? kFloat64 : kInt64, node.type);
}

}  // namespace tensorc::interp
