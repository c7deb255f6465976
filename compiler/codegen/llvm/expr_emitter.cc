#include "compiler/codegen/llvm/expr_emitter.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "compiler/codegen/llvm/arithmetic.h"
#include "compiler/codegen/llvm/casts.h"
#include "compiler/codegen/llvm/instructions.h"
#include "compiler/codegen/llvm/math_functions.h"
#include "compiler/codegen/multiply_add.h"
#include "compiler/codegen/wrapping.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/runtime_calls.h"
#include "compiler/ir/traverse.h"
#include "tensorc/runtime.h"

namespace tensorc::llvm_ir {
namespace {

bool IsRingOperation(ExprKind kind) {
  return kind == ExprKind::kAdd || kind == ExprKind::kSub || kind == ExprKind::kMul;
}

bool IsIntegerDivision(ExprKind kind) {
  return kind >= ExprKind::kFloorDiv && kind <= ExprKind::kTruncMod;
}

bool IsIndexVector(const Expr& expr) {
  return expr.type().is_vector() && expr.type().element() == kIndex;
}

// The positive literal that `expr` divides by.
std::optional<int64_t> LiteralDivisor(const Expr& expr) {
  if (!IsIntegerDivision(expr.kind()) || !expr.type().is_integer()) return std::nullopt;
  const std::optional<int64_t> divisor =
      AsInt(expr[1].kind() == ExprKind::kBroadcast ? expr[1][0] : expr[1]);
  return divisor > 0 ? divisor : std::nullopt;
}

// Whether computing it in vain is safe, and cheaper than a branch.
bool IsHarmless(const Expr& expr) {
  constexpr int kMostNodes = 48;
  return !expr->reads_memory && !expr->has_effect && expr->size <= kMostNodes &&
         !AnyExpr(expr, [](const Expr& part) {
           return part.kind() == ExprKind::kMath && part->fn != MathFn::kAbs;
         });
}

bool IsDenseRamp(const Expr& index) {
  return index.kind() == ExprKind::kRamp && IsInt(index[1], 1);
}

// The 2 of `x + 2`.
int64_t LastLiteralTerm(const Expr& index) {
  if (index.kind() != ExprKind::kAdd || index[1].kind() != ExprKind::kBroadcast) return 0;
  return AsInt(index[1][0]).value_or(0);
}

Value Freeze(Value value) {
  return value.With(LLVMBuildFreeze(value.builder->ir(), value.ref, ""));
}

}  // namespace

std::vector<Value> ExprEmitter::EmitAll(const std::vector<Expr>& exprs, size_t first) {
  std::vector<Value> values;
  for (size_t i = first; i < exprs.size(); ++i) values.push_back(Emit(exprs[i]));
  return values;
}

Value ExprEmitter::Emit(const Expr& expr) {
  const DType type = expr.type();
  switch (expr.kind()) {
    case ExprKind::kInt:
      return builder_.Int(type, expr->int_value);
    case ExprKind::kFloat:
      return builder_.Float(type, expr->float_value);
    case ExprKind::kVar: {
      const auto found = frame_.vars.find(expr);
      return found != frame_.vars.end() ? found->second : builder_.Missing(type, expr->text);
    }
    case ExprKind::kLoad:
      return EmitLoad(expr->buffer, expr[0], {});
    case ExprKind::kMaskedLoad:
      return EmitLoad(expr->buffer, expr[0], expr[1]);
    case ExprKind::kCast: {
      const bool narrow =
          IsIndexVector(expr[0]) && ((type.is_integer() && type.bits <= 32) || FitsInt32(expr[0]));
      return Cast(narrow ? EmitLow32Bits(expr[0]) : Emit(expr[0]), type);
    }
    case ExprKind::kReinterpret: {
      const Value value = Emit(expr[0]);
      if (type.is_bool() || value.type.is_bool()) return Cast(value, type);
      return Regroup(value, type.element());
    }
    case ExprKind::kNeg:
    case ExprKind::kNot:
    case ExprKind::kBitNot:
      return Unary(expr.kind(), Emit(expr[0]));
    case ExprKind::kAnd:
      return type.is_vector() ? EmitBinary(expr) : EmitChoice(expr[0], expr[1], False());
    case ExprKind::kOr:
      return type.is_vector() ? EmitBinary(expr) : EmitChoice(expr[0], True(), expr[1]);
    case ExprKind::kSelect:
      return EmitChoice(expr[0], expr[1], expr[2]);
    case ExprKind::kLet:
      return EmitLet(expr);
    case ExprKind::kMath:
      return Math(expr->fn, EmitAll(expr->operands), runtime());
    case ExprKind::kCheckedIndex:
      return EmitCheckedIndex(expr);
    case ExprKind::kCallPacked:
      return EmitCall(expr);
    case ExprKind::kString:
      return builder_.String(expr->text);
    case ExprKind::kBufferRef:
      return AddressOf(expr->buffer);
    case ExprKind::kRamp: {
      const Value base = Splat(Emit(expr[0]), type.lanes);
      return base + Splat(Emit(expr[1]), type.lanes) * builder_.Iota(type);
    }
    case ExprKind::kBroadcast:
      return Splat(Emit(expr[0]), type.lanes);
    case ExprKind::kShuffle:
      return EmitShuffle(expr);
    case ExprKind::kDotAccumulate: {
      const std::vector<Value> operands = EmitAll(expr->operands);
      return DotAccumulate(operands[0], operands[1], operands[2]);
    }
    case ExprKind::kAnyLane:
      return AnyLane(Emit(expr[0]));
    case ExprKind::kLaneBits: {
      const Value mask = Slice(Emit(expr[0]), 0, 64);
      return mask.With(LLVMBuildBitCast(builder_.ir(), mask.ref, builder_.TypeOf(type), ""), type);
    }
    case ExprKind::kWorkerIndex:
      return frame_.worker;
    case ExprKind::kWorkerCount:
      return frame_.worker_count;
    default:
      return IsComparison(expr.kind()) ? EmitComparison(expr) : EmitBinary(expr);
  }
}

Value ExprEmitter::EmitSize(const Expr& expr) {
  const Value flag = overflowed_ = builder_.Alloca(1);
  builder_.Store(builder_.Zero(kBool), flag);
  const Value size = Emit(expr);
  overflowed_ = {};
  return Select(~builder_.Load(kBool, flag), size, -1);
}

Value ExprEmitter::EmitBinary(const Expr& expr) {
  const ExprKind kind = expr.kind();
  if (const Value fused = EmitFused(expr)) return fused;
  if (LiteralDivisor(expr) && IsIndexVector(expr) && FitsInt32(expr[0]) && FitsInt32(expr[1])) {
    return Convert(EmitDivision(expr, EmitLow32Bits(expr[0])), kIndex);
  }
  const Value a = Emit(expr[0]);
  if (LiteralDivisor(expr)) return EmitDivision(expr, a);
  const Value b = Emit(expr[1]);
  if (overflowed_ && IsRingOperation(kind) && expr.type() == kIndex) {
    const char* name = kind == ExprKind::kAdd   ? "sadd.with.overflow"
                       : kind == ExprKind::kSub ? "ssub.with.overflow"
                                                : "smul.with.overflow";
    const Value pair = builder_.Intrinsic(name, kVoid, {a, b}, {kIndex});
    const Value overflows = a.With(LLVMBuildExtractValue(builder_.ir(), pair.ref, 1, ""), kBool);
    builder_.Store(overflows | builder_.Load(kBool, overflowed_), overflowed_);
  }
  return Binary(kind, a, b);
}

Value ExprEmitter::EmitDivision(const Expr& expr, Value dividend) {
  const Interval range = overflowed_ ? IntervalOf(kInt64) : facts_.Bounds(expr[0]);
  return DivideByLiteral(expr.kind(), dividend, *LiteralDivisor(expr), range);
}

Value ExprEmitter::EmitFused(const Expr& sum) {
  const std::optional<size_t> product = FusedProductOf(sum);
  if (!product) return {};
  const bool subtracts = sum.kind() == ExprKind::kSub;
  if (product == 1) {
    const Value term = Emit(sum[0]);
    const std::vector<Value> factors = EmitAll(sum[1]->operands);
    return MulAdd(subtracts ? -factors[0] : factors[0], factors[1], term);
  }
  const std::vector<Value> factors = EmitAll(sum[0]->operands);
  const Value term = Emit(sum[1]);
  return MulAdd(factors[0], factors[1], subtracts ? -term : term);
}

Value ExprEmitter::EmitComparison(const Expr& expr) {
  if (!IsIndexVector(expr[0])) return EmitBinary(expr);
  if (FitsInt32(expr[0]) && FitsInt32(expr[1])) {
    const Value a = EmitLow32Bits(expr[0]);
    return Binary(expr.kind(), a, EmitLow32Bits(expr[1]));
  }
  const Value narrow = EmitRampComparison(expr);
  return narrow ? narrow : EmitBinary(expr);
}

// base + l * stride < n is l * stride < n - base, and clamping that difference makes it narrow.
Value ExprEmitter::EmitRampComparison(const Expr& expr) {
  constexpr int64_t kReach = int64_t{1} << 30;
  const bool ramp_first = expr[0].kind() == ExprKind::kRamp;
  const Expr& ramp = expr[ramp_first ? 0 : 1];
  const Expr& bound = expr[ramp_first ? 1 : 0];
  if (ramp.kind() != ExprKind::kRamp || bound.kind() != ExprKind::kBroadcast || !CannotWrap(ramp)) {
    return {};
  }
  const int lanes = ramp.type().lanes;
  const std::optional<int64_t> stride = AsInt(ramp[1]);
  if (!stride || std::abs(*stride) >= kReach / lanes) return {};
  const Value base = Emit(ramp[0]);
  const Value limit = Emit(bound[0]);
  const Value distance = CannotWrap(bound) ? limit - base : Apply("ssub.sat", {limit, base});
  const Value near = Splat(Convert(AtMost(AtLeast(distance, -kReach), kReach), kInt32), lanes);
  const Value steps = builder_.Iota(near.type, *stride);
  return ramp_first ? Binary(expr.kind(), steps, near) : Binary(expr.kind(), near, steps);
}

Value ExprEmitter::EmitChoice(const Expr& condition, const Expr& if_true, const Expr& if_false) {
  const Value test = Emit(condition);
  if (test.type.is_vector() || (!overflowed_ && IsHarmless(if_true) && IsHarmless(if_false))) {
    const Value first = Emit(if_true);
    return Select(test, first, Emit(if_false));
  }
  // Padding: a mask costs less than a branch, across which a tile would not stay in registers.
  const DType type = if_true.type();
  if (!overflowed_ && if_true.kind() == ExprKind::kLoad && IsDenseRamp(if_true[0]) &&
      IsHarmless(if_true[0]) && IsHarmless(if_false) && HasMaskedAccess(builder_, type)) {
    const Expr mask = MakeBroadcast(condition, type.lanes);
    const Value loaded = LoadLanes(Locate(if_true->buffer, if_true[0], mask));
    return Select(Emit(mask), loaded, Emit(if_false));
  }
  return builder_.IfElse(test, [&] { return Emit(if_true); }, [&] { return Emit(if_false); });
}

Value ExprEmitter::EmitLet(const Expr& expr) {
  const Value bound = Emit(expr[1]);
  // A copy of this let may stand inside its own body.
  const Value outer = std::exchange(frame_.vars[expr[0]], bound);
  const Value value = Emit(expr[2]);
  if (outer) {
    frame_.vars[expr[0]] = outer;
  } else {
    frame_.vars.erase(expr[0]);
  }
  return value;
}

Value ExprEmitter::EmitShuffle(const Expr& expr) {
  const std::vector<Value> vectors = EmitAll(expr->operands);
  const std::vector<int>& order = expr->lane_order;
  if (const Value picked = ShuffleByRegisters(vectors, order)) return picked;
  if (vectors.size() == 2) return Shuffle(vectors[0], vectors[1], order);
  // Repeating a short vector is a broadcast of one wider lane.
  const Value part = vectors[0];
  const int bits = part.lanes() * part.type.bits;
  bool repeats =
      (bits == 32 || bits == 64) && !part.type.is_bool() && order.size() % part.lanes() == 0;
  for (size_t i = 0; repeats && i < order.size(); ++i) {
    repeats = order[i] == static_cast<int>(i % part.lanes());
  }
  if (!repeats) return Shuffle(part, order);
  const Value wide = Regroup(part, bits == 32 ? kInt32 : kInt64);
  return Regroup(Splat(wide, static_cast<int>(order.size()) / part.lanes()), part.type.element());
}

Value ExprEmitter::EmitCheckedIndex(const Expr& expr) {
  // Read from an unwritten temporary, the index could otherwise be one value here and another
  // later.
  const bool is_narrow = IsIndexVector(expr[0]) && FitsInt32(expr[0]);
  const Value given = Freeze(is_narrow ? EmitLow32Bits(expr[0]) : Emit(expr[0]));
  const Value index = is_narrow ? Convert(given, kIndex) : given;
  const bool is_uniform = expr[1].kind() == ExprKind::kBroadcast;
  const Value extent = Emit(is_uniform ? expr[1][0] : expr[1]);
  Value limit = AtLeast(extent, 0);
  if (is_narrow) limit = Convert(AtMost(limit, int64_t{1} << 31), kInt32);
  if (limit.lanes() != index.lanes()) limit = Splat(limit, index.lanes());
  const DType natural = is_narrow ? kUInt32 : kUInt64;
  const Value outside = Ge(Bitcast(given, natural), Bitcast(limit, natural));
  const std::string message = absl::StrCat(expr->text, ": index {} is outside the extent {}");
  runtime().Check(~AnyLane(outside), TC_BOUNDS_ERROR, message, [&] {
    if (!index.type.is_vector()) return std::vector{index, extent};
    // A loop takes less time to compile than code for each lane.
    const Value first = builder_.Alloca(sizeof(int64_t));
    const auto at = [&](Value vector, Value lane) {
      if (!vector.type.is_vector()) return vector;
      return vector.With(LLVMBuildExtractElement(builder_.ir(), vector.ref, lane.ref, ""),
                         vector.type.element());
    };
    const Value bytes = Convert(outside, kUInt8);
    builder_.Loop(builder_.Zero(kIndex), builder_.Int(kIndex, index.lanes()),
                  [&](Value lane, BasicBlock done) {
                    builder_.Store(lane, first);
                    const BasicBlock next = builder_.NewBlock("next");
                    builder_.Branch(Ne(at(bytes, lane), 0), done, next);
                    builder_.Enter(next);
                  });
    const Value lane = builder_.Load(kIndex, first);
    return std::vector{Convert(at(given, lane), kIndex), at(extent, lane)};
  });
  return index;
}

Value ExprEmitter::EmitCall(const Expr& call) {
  if (const std::optional<RuntimeCall> request = AsRuntimeCall(call)) {
    const std::vector<Value> args = request == RuntimeCall::kAllocate
                                        ? std::vector{EmitSize(call[1])}
                                        : EmitAll(call->operands, 1);
    switch (*request) {
      case RuntimeCall::kAllocate:
        return ToInteger(runtime().Allocate(args[0]));
      case RuntimeCall::kDrawSeed:
        return runtime().DrawSeed(args[0]);
      case RuntimeCall::kIsInPlace:
        return Eq(ToInteger(args[0]), ToInteger(args[1]));
      case RuntimeCall::kFree:
        runtime().Free(ToPointer(args[0]));
        return {};
      case RuntimeCall::kDeliver: {
        std::vector<Value> shape = EmitAll(call[2]->operands);
        shape.resize(shape.size() / 2);
        runtime().Deliver(args[0], args[1], shape);
        return {};
      }
      case RuntimeCall::kEnterStage:
        runtime().EnterStage(args[0]);
        return {};
      case RuntimeCall::kLaunch:
        runtime().Launch(args[0], IsInt(call[2], 1), {args.begin() + 2, args.begin() + 8},
                         {args.begin() + 8, args.end()});
        return {};
      case RuntimeCall::kIsOnDevice:
      case RuntimeCall::kAtomicUpdate:
      case RuntimeCall::kGroupSum:
        break;  // Host code has none.
      case RuntimeCall::kReadDevice:
        return runtime().ReadDevice(args[0], args[1], call.type());
    }
  }
  std::vector<HostArgument> args;
  for (const Expr& operand : call->operands) {
    if (operand.kind() != ExprKind::kBufferRef) {
      args.push_back({.value = Emit(operand)});
      continue;
    }
    const std::vector<Value> layout = EmitAll(operand->operands);
    const auto middle = layout.begin() + static_cast<int>(layout.size() / 2);
    args.push_back({.tensor = {Emit(operand),
                               operand->buffer->type,
                               {layout.begin(), middle},
                               {middle, layout.end()}}});
  }
  return runtime().CallHost(call->text, args, call.type());
}

bool ExprEmitter::FitsInt32(const Expr& expr) const {
  return IntervalOf(kInt32).Contains(facts_.Bounds(expr));
}

Value ExprEmitter::EmitLow32Bits(const Expr& expr) {
  const ExprKind kind = expr.kind();
  const int lanes = expr.type().lanes;
  if (lanes == 1) return Convert(Emit(expr), kInt32);
  if (kind == ExprKind::kBroadcast) return Splat(EmitLow32Bits(expr[0]), lanes);
  if (kind == ExprKind::kRamp) {
    const Value base = Splat(EmitLow32Bits(expr[0]), lanes);
    return base + Splat(EmitLow32Bits(expr[1]), lanes) * builder_.Iota(base.type);
  }
  if (kind == ExprKind::kCast && !expr[0].type().is_float()) return Cast(Emit(expr[0]), kInt32);
  const bool compares = kind == ExprKind::kMin || kind == ExprKind::kMax || LiteralDivisor(expr);
  if (IsRingOperation(kind) || (compares && FitsInt32(expr[0]) && FitsInt32(expr[1]))) {
    const Value a = EmitLow32Bits(expr[0]);
    return LiteralDivisor(expr) ? EmitDivision(expr, a) : Binary(kind, a, EmitLow32Bits(expr[1]));
  }
  if (kind == ExprKind::kSelect && expr[0].type().is_vector()) {
    const Value test = Emit(expr[0]);
    const Value first = EmitLow32Bits(expr[1]);
    return Select(test, first, EmitLow32Bits(expr[2]));
  }
  return Convert(Emit(expr), kInt32);
}

Value ExprEmitter::AddressOf(const Buffer& buffer) {
  const auto found = frame_.buffers.find(buffer);
  return found != frame_.buffers.end() ? found->second : builder_.Missing(kOpaque, buffer->name);
}

// The offset of an element that is accessed does not overflow, which lets LLVM widen and step it.
Value ExprEmitter::EmitOffset(const Expr& index) {
  if (!IsRingOperation(index.kind()) || !CannotWrap(index)) return Emit(index);
  const auto emit = [&](const auto& self, const Expr& part) -> Value {
    if (!IsRingOperation(part.kind())) return Emit(part);
    const Value a = self(self, part[0]);
    const Value b = self(self, part[1]);
    const auto build = part.kind() == ExprKind::kAdd   ? LLVMBuildNSWAdd
                       : part.kind() == ExprKind::kSub ? LLVMBuildNSWSub
                                                       : LLVMBuildNSWMul;
    return a.With(build(builder_.ir(), a.ref, b.ref, ""));
  };
  return emit(emit, index);
}

Lanes ExprEmitter::Locate(const Buffer& buffer, const Expr& index, const Expr& mask) {
  Lanes lanes{.type = buffer->type.WithLanes(index.type().lanes), .base = AddressOf(buffer)};
  if (mask) lanes.mask = Emit(mask);
  // The index of a lane that is on is inside the buffer, so it fits wherever the extent does.
  const int64_t extent = AsInt(buffer->shape[0]).value_or(0);
  const bool is_regular = index.kind() == ExprKind::kRamp || index.kind() == ExprKind::kBroadcast;
  lanes.last_term = LastLiteralTerm(index);
  if (index.type().is_vector() && !is_regular && extent > 0 && extent <= IntervalOf(kInt32).max) {
    lanes.offsets = EmitLow32Bits(index);
    lanes.extent = extent;
    return lanes;
  }
  // The part that all lanes share moves the base.
  Expr shared = index;
  Expr own;
  if (index.kind() == ExprKind::kBroadcast) {
    shared = index[0];
    lanes.stride = 0;
  } else if (index.kind() == ExprKind::kRamp) {
    shared = index[0];
    lanes.stride = AsInt(index[1]).value_or(0);
    if (!AsInt(index[1])) {
      own = MakeRamp(Index(0), index[1], lanes.type.lanes);
      if (index[1]->is_index) lanes.is_contiguous = Eq(Emit(index[1]), 1);
    }
  } else if (index.kind() == ExprKind::kAdd && index[0].kind() == ExprKind::kBroadcast) {
    shared = index[0][0];
    own = index[1];
  } else if (index.kind() == ExprKind::kAdd && index[1].kind() == ExprKind::kBroadcast) {
    shared = index[1][0];
    own = index[0];
  } else if (index.type().is_vector()) {
    shared = Index(0);
    own = index;
  }
  lanes.base = ElementAt(lanes.base, lanes.type, EmitOffset(shared), !mask && !own);
  if (own) lanes.offsets = FitsInt32(own) ? EmitLow32Bits(own) : Emit(own);
  return lanes;
}

// A masked access would keep a register tile in memory.
bool ExprEmitter::NeedsNoMask(const Buffer& buffer, const Expr& index) const {
  return frame_.on_stack.contains(buffer) && index.kind() == ExprKind::kRamp &&
         IsInt(index[1], 1) &&
         Interval{0, buffer->shape[0]->int_value - 1}.Contains(facts_.Bounds(index));
}

Value ExprEmitter::EmitLoad(const Buffer& buffer, const Expr& index, const Expr& mask) {
  // A gather would keep the whole tile out of registers.
  if (frame_.on_stack.contains(buffer) && index.kind() == ExprKind::kRamp && AsInt(index[0]) &&
      AsInt(index[1]).value_or(1) != 1) {
    std::vector<Value> scalars;
    for (int lane = 0; lane < index.type().lanes; ++lane) {
      const int64_t place = std::clamp<int64_t>(index[0]->int_value + lane * index[1]->int_value, 0,
                                                buffer->shape[0]->int_value - 1);
      scalars.push_back(EmitLoad(buffer, Index(place), {}));
    }
    return mask ? Select(Emit(mask), FromLanes(scalars), 0) : FromLanes(scalars);
  }
  if (!mask || !NeedsNoMask(buffer, index)) return LoadLanes(Locate(buffer, index, mask));
  const Value whole = LoadLanes(Locate(buffer, index, {}));
  return Select(Emit(mask), whole, 0);
}

void ExprEmitter::EmitStore(const Buffer& buffer, const Expr& index, const Expr& value,
                            const Expr& mask) {
  const Value stored = Emit(value);
  if (!mask || !NeedsNoMask(buffer, index)) {
    StoreLanes(Locate(buffer, index, mask), stored);
    return;
  }
  const Lanes lanes = Locate(buffer, index, {});
  const Value old = LoadLanes(lanes);
  StoreLanes(lanes, Select(Emit(mask), stored, old));
}

void ExprEmitter::EmitPrefetch(const Buffer& buffer, const Expr& index) {
  const Value address = ElementAt(AddressOf(buffer), buffer->type, Lane(Emit(index), 0), false);
  // For reading, as data, into the second level: the first is too small to hold it until its use.
  builder_.Intrinsic(
      "prefetch", kVoid,
      {address, builder_.Int(kInt32, 0), builder_.Int(kInt32, 2), builder_.Int(kInt32, 1)},
      {kOpaque});
}

}  // namespace tensorc::llvm_ir
