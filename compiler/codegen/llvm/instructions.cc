#include "compiler/codegen/llvm/instructions.h"

#include <algorithm>
#include <bit>
#include <string>

#include "absl/strings/str_cat.h"

namespace tensorc::llvm_ir {
namespace {

template <typename T>
T ByType(DType type, T if_float, T if_signed, T if_unsigned) {
  if (type.is_float()) return if_float;
  return type.is_signed() ? if_signed : if_unsigned;
}

Value Binary(LLVMOpcode opcode, Value a, Operand b) {
  return a.With(LLVMBuildBinOp(a.builder->ir(), opcode, a.ref, b.Like(a).ref, ""));
}

Value Compare(Value a, Operand b, LLVMRealPredicate if_float, LLVMIntPredicate if_signed,
              LLVMIntPredicate if_unsigned) {
  LLVMBuilderRef ir = a.builder->ir();
  LLVMValueRef other = b.Like(a).ref;
  return a.With(a.type.is_float() ? LLVMBuildFCmp(ir, if_float, a.ref, other, "")
                                  : LLVMBuildICmp(ir, a.type.is_signed() ? if_signed : if_unsigned,
                                                  a.ref, other, ""),
                kBool.WithLanes(a.lanes()));
}

Value CastBy(LLVMOpcode opcode, Value a, DType type) {
  return a.With(LLVMBuildCast(a.builder->ir(), opcode, a.ref, a.builder->TypeOf(type), ""), type);
}

// A scalar becomes a vector of one lane, which the language has no type for.
LLVMValueRef AsVector(Value a) {
  if (a.type.is_vector()) return a.ref;
  return LLVMBuildInsertElement(a.builder->ir(),
                                LLVMGetPoison(LLVMVectorType(LLVMTypeOf(a.ref), 1)), a.ref,
                                a.builder->Int(kInt32, 0).ref, "");
}

Value Bounded(Value a, Value bound, bool from_below) {
  Builder& builder = *a.builder;
  if (a.type.is_float() && builder.is_arm())
    return Apply(from_below ? "maximum" : "minimum", {a, bound});
  if (!a.type.is_float() || !a.type.is_vector() || !builder.is_x86()) {
    return Select(from_below ? Lt(a, bound) : Gt(a, bound), bound, a);
  }
  // Written as a choice, LLVM would merge it with its neighbours and miss the instruction.
  const int width = RunWidth(a);
  const int bits = width * a.type.bits;
  const bool is_single = a.type.bits == 32;
  const char* family = bits == 512 ? "avx512" : bits == 256 ? "avx" : is_single ? "sse" : "sse2";
  std::string name =
      absl::StrCat("x86.", family, from_below ? ".max" : ".min", is_single ? ".ps" : ".pd");
  if (bits > 128) absl::StrAppend(&name, ".", bits);
  return MapRuns({bound, a}, a.lanes(), width, [&](std::vector<Value> args) {
    if (bits == 512) args.push_back(builder.Int(kInt32, kX86CurrentRounding));
    return builder.Intrinsic(name, args[0].type, args);
  });
}

}  // namespace

Value Operand::Like(Value other) const {
  if (value_) return value_;
  return other.type.is_float() ? other.builder->Float(other.type, real_)
                               : other.builder->Int(other.type, integer_);
}

Value operator-(Value a) {
  return a.With((a.type.is_float() ? LLVMBuildFNeg : LLVMBuildNeg)(a.builder->ir(), a.ref, ""));
}
Value operator~(Value a) { return a.With(LLVMBuildNot(a.builder->ir(), a.ref, "")); }
Value operator+(Value a, Operand b) { return Binary(a.type.is_float() ? LLVMFAdd : LLVMAdd, a, b); }
Value operator-(Value a, Operand b) { return Binary(a.type.is_float() ? LLVMFSub : LLVMSub, a, b); }
Value operator*(Value a, Operand b) { return Binary(a.type.is_float() ? LLVMFMul : LLVMMul, a, b); }
Value operator/(Value a, Operand b) {
  return Binary(ByType(a.type, LLVMFDiv, LLVMSDiv, LLVMUDiv), a, b);
}
Value operator%(Value a, Operand b) {
  return Binary(a.type.is_signed() ? LLVMSRem : LLVMURem, a, b);
}
Value operator&(Value a, Operand b) { return Binary(LLVMAnd, a, b); }
Value operator|(Value a, Operand b) { return Binary(LLVMOr, a, b); }
Value operator^(Value a, Operand b) { return Binary(LLVMXor, a, b); }
Value operator<<(Value a, Operand b) { return Binary(LLVMShl, a, b); }
Value operator>>(Value a, Operand b) {
  return Binary(a.type.is_signed() ? LLVMAShr : LLVMLShr, a, b);
}

Value Eq(Value a, Operand b) { return Compare(a, b, LLVMRealOEQ, LLVMIntEQ, LLVMIntEQ); }
Value Ne(Value a, Operand b) { return Compare(a, b, LLVMRealUNE, LLVMIntNE, LLVMIntNE); }
Value Lt(Value a, Operand b) { return Compare(a, b, LLVMRealOLT, LLVMIntSLT, LLVMIntULT); }
Value Le(Value a, Operand b) { return Compare(a, b, LLVMRealOLE, LLVMIntSLE, LLVMIntULE); }
Value Gt(Value a, Operand b) { return Lt(b.Like(a), a); }
Value Ge(Value a, Operand b) { return Le(b.Like(a), a); }
Value IsNan(Value a) { return Ne(a, a); }

Value AnyLane(Value condition) {
  if (!condition.type.is_vector()) return condition;
  return condition.builder->Intrinsic("vector.reduce.or", kBool, {condition}, {condition.type});
}

Value Select(Value condition, Value a, Operand b) {
  return a.With(LLVMBuildSelect(a.builder->ir(), condition.ref, a.ref, b.Like(a).ref, ""));
}

Value AtLeast(Value a, Operand bound) { return Bounded(a, bound.Like(a), true); }
Value AtMost(Value a, Operand bound) { return Bounded(a, bound.Like(a), false); }

Value MulAdd(Value a, Operand b, Operand c) {
  return a.builder->cpu().has_fma ? Apply("fma", {a, b.Like(a), c.Like(a)}) : a * b + c;
}

Value Apply(absl::string_view intrinsic, const std::vector<Value>& args) {
  return args[0].builder->Intrinsic(intrinsic, args[0].type, args, {args[0].type});
}

Value Bitcast(Value a, DType element) {
  return CastBy(LLVMBitCast, a, element.WithLanes(a.lanes()));
}

Value ToInteger(Value pointer) { return CastBy(LLVMPtrToInt, pointer, kInt64); }
Value ToPointer(Value address) { return CastBy(LLVMIntToPtr, address, kOpaque); }

Value Regroup(Value a, DType element) {
  return CastBy(LLVMBitCast, a, element.WithLanes(a.lanes() * a.type.bits / element.bits));
}

Value Convert(Value a, DType element) {
  const DType to = element.WithLanes(a.lanes());
  const bool narrows = to.bits < a.type.bits;
  if (a.type.is_float()) {
    return CastBy(ByType(to, narrows ? LLVMFPTrunc : LLVMFPExt, LLVMFPToSI, LLVMFPToUI), a, to);
  }
  if (to.is_float()) return CastBy(a.type.is_signed() ? LLVMSIToFP : LLVMUIToFP, a, to);
  if (narrows) return CastBy(LLVMTrunc, a, to);
  return CastBy(a.type.is_signed() ? LLVMSExt : LLVMZExt, a, to);
}

Value Splat(Value scalar, int lanes) { return Shuffle(scalar, std::vector<int>(lanes, 0)); }

Value Lane(Value vector, int lane) {
  if (!vector.type.is_vector()) return vector;
  Builder& builder = *vector.builder;
  return vector.With(
      LLVMBuildExtractElement(builder.ir(), vector.ref, builder.Int(kInt32, lane).ref, ""),
      vector.type.element());
}

Value FromLanes(const std::vector<Value>& scalars) {
  if (scalars.size() == 1) return scalars[0];
  Builder& builder = *scalars[0].builder;
  Value vector = builder.Poison(scalars[0].type.WithLanes(static_cast<int>(scalars.size())));
  for (int lane = 0; lane < vector.lanes(); ++lane) {
    vector.ref = LLVMBuildInsertElement(builder.ir(), vector.ref, scalars[lane].ref,
                                        builder.Int(kInt32, lane).ref, "");
  }
  return vector;
}

Value Shuffle(Value a, Value b, const std::vector<int>& order) {
  Builder& builder = *a.builder;
  if (order.size() == 1) {
    if (order[0] < 0) return builder.Zero(a.type.element());
    return order[0] < a.lanes() ? Lane(a, order[0]) : Lane(b, order[0] - a.lanes());
  }
  std::vector<Value> picks;
  picks.reserve(order.size());
  for (const int lane : order) {
    picks.push_back(lane < 0 ? builder.Poison(kInt32) : builder.Int(kInt32, lane));
  }
  LLVMValueRef first = AsVector(a);
  LLVMValueRef second = AsVector(b);
  return a.With(LLVMBuildShuffleVector(builder.ir(), first, second, builder.Vector(picks).ref, ""),
                a.type.WithLanes(static_cast<int>(order.size())));
}

Value Shuffle(Value a, const std::vector<int>& order) {
  return Shuffle(a, a.builder->Poison(a.type), order);
}

Value ShuffleByRegisters(const std::vector<Value>& vectors, const std::vector<int>& order) {
  const Value& first = vectors[0];
  const Builder& builder = *first.builder;
  const int width = builder.cpu().vector_bytes / first.type.bytes();
  const bool is_odd =
      !std::has_single_bit<unsigned>(first.lanes()) || !std::has_single_bit(order.size());
  // For bytes without a general permutation, and on Arm, LLVM has patterns of its own.
  if (!is_odd || !builder.is_x86() || first.type.is_bool() ||
      first.lanes() * std::ssize(vectors) <= width ||
      (first.type.bits == 8 && !builder.cpu().Has("avx512vbmi"))) {
    return {};
  }
  std::vector<Value> results;
  // Each vector, and the result, counts as a whole number of registers.
  const int padded = first.lanes() + (-first.lanes() & (width - 1));
  std::vector<int> places = order;
  for (int& place : places) place += place >= first.lanes() ? padded - first.lanes() : 0;
  places.resize(order.size() + (-order.size() & (width - 1)), -1);
  for (auto run = places.begin(); run != places.end(); run += width) {
    Value result;
    for (int start = 0; start < padded * std::ssize(vectors); start += width) {
      std::vector<int> picks(width);
      bool takes_any = false;
      for (int i = 0; i < width; ++i) {
        const bool takes = run[i] >= start && run[i] < start + width;
        picks[i] = takes ? width + run[i] - start : run[i] >= 0 && run[i] < start ? i : -1;
        takes_any |= takes;
      }
      if (!takes_any) continue;
      const Value part = Slice(vectors[start / padded], start % padded, width);
      result = Shuffle(result ? result : first.builder->Poison(part.type), part, picks);
    }
    results.push_back(result ? result : first.builder->Poison(first.type.WithLanes(width)));
  }
  return Slice(Concat(results), 0, static_cast<int>(order.size()));
}

Value Slice(Value a, int first, int count, int step) {
  if (first == 0 && count == a.lanes() && step == 1) return a;
  std::vector<int> order(count);
  for (int i = 0; i < count; ++i) {
    const int lane = first + i * step;
    order[i] = lane >= 0 && lane < a.lanes() ? lane : a.lanes();
  }
  return Shuffle(a, a.builder->Zero(a.type), order);
}

Value Concat(const std::vector<Value>& parts) {
  if (parts.size() == 1) return parts[0];
  const auto middle = parts.begin() + static_cast<int>(parts.size() + 1) / 2;
  const Value low = Concat({parts.begin(), middle});
  const Value high = Concat({middle, parts.end()});
  const int width = std::max(low.lanes(), high.lanes());
  std::vector<int> order(low.lanes() + high.lanes());
  for (int i = 0; i < static_cast<int>(order.size()); ++i) {
    order[i] = i < low.lanes() ? i : i - low.lanes() + width;
  }
  const Value first = Slice(low, 0, width);
  return Shuffle(first, Slice(high, 0, width), order);
}

int RunWidth(Value a) {
  return std::clamp<int>(std::bit_ceil<unsigned>(a.lanes()), 16 / a.type.bytes(),
                         a.builder->cpu().vector_bytes / a.type.bytes());
}

Value MapRuns(const std::vector<Value>& args, int lanes, int width,
              absl::FunctionRef<Value(const std::vector<Value>&)> map) {
  std::vector<Value> results;
  for (int first = 0; first < lanes; first += width) {
    std::vector<Value> shares;
    for (const Value& arg : args) {
      const int ratio = arg.lanes() / lanes;
      shares.push_back(Slice(arg, first * ratio, width * ratio));
    }
    results.push_back(map(shares));
  }
  return Slice(Concat(results), 0, lanes);
}

}  // namespace tensorc::llvm_ir
