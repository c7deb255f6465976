#include "compiler/codegen/llvm/memory.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>
#include <utility>
#include <vector>

#include "compiler/codegen/llvm/instructions.h"

namespace tensorc::llvm_ir {
namespace {

// Up to here, loading whole vectors and shuffling them beats a gather.
constexpr int kWidestShuffledStride = 4;

bool HasFastGather(const Builder& builder, DType type) {
  return builder.has_avx512() && type.bytes() >= 4;
}

Value MaskOf(const Lanes& lanes) {
  return lanes.mask ? lanes.mask : lanes.base.builder->Int(kBool.WithLanes(lanes.type.lanes), 1);
}

Value Reversed(Value value) {
  return value ? Slice(value, value.lanes() - 1, value.lanes(), -1) : value;
}

Value Advanced(const Lanes& lanes, int64_t count) {
  return ElementAt(lanes.base, lanes.type, lanes.base.builder->Int(kIndex, count), !lanes.mask);
}

// The same elements from the other end, for a negative stride.
Lanes Forwards(Lanes lanes) {
  lanes.base = Advanced(lanes, (lanes.type.lanes - 1) * lanes.stride);
  lanes.stride = -lanes.stride;
  lanes.mask = Reversed(lanes.mask);
  return lanes;
}

bool IsShuffled(const Lanes& lanes) {
  // No instruction gathers narrow elements.
  const bool is_narrow = lanes.type.bytes() < 4 && lanes.base.builder->has_avx512();
  const int widest = is_narrow ? 2 * kWidestShuffledStride : kWidestShuffledStride;
  return !lanes.offsets && lanes.stride != 0 && lanes.stride >= -widest && lanes.stride <= widest;
}

// Puts lane l at l * stride, with zeros between.
Value Spread(Value value, int stride) {
  std::vector<int> order(static_cast<size_t>(value.lanes()) * stride, value.lanes());
  for (int lane = 0; lane < value.lanes(); ++lane) order[lane * stride] = lane;
  return Shuffle(value, value.builder->Zero(value.type), order);
}

// A count of lanes that no register has is best rounded up and masked, where masks are free.
int PaddedLanes(const Lanes& lanes) {
  if (!lanes.base.builder->has_avx512() || !lanes.mask) return lanes.type.lanes;
  return static_cast<int>(std::bit_ceil<unsigned>(lanes.type.lanes));
}

// LLVM turns a masked access that the processor lacks into a branch for each lane. Most masks have
// every lane on, which is worth a test.
Value ByMask(const Lanes& lanes, absl::FunctionRef<Value()> whole,
             absl::FunctionRef<Value()> part) {
  Builder& builder = *lanes.base.builder;
  if (!lanes.mask) return whole();
  if (lanes.mask.is_constant() || HasMaskedAccess(builder, lanes.type)) return part();
  return builder.IfElse(AnyLane(~lanes.mask), part, whole);
}

Value LoadContiguous(const Lanes& lanes) {
  Builder& builder = *lanes.base.builder;
  return ByMask(
      lanes, [&] { return builder.Load(lanes.type, lanes.base); },
      [&] {
        const DType type = lanes.type.WithLanes(PaddedLanes(lanes));
        const Value loaded =
            builder.Intrinsic("masked.load", type,
                              {lanes.base, builder.Int(kInt32, type.bytes()),
                               Slice(lanes.mask, 0, type.lanes), builder.Zero(type)},
                              {type, kOpaque});
        return Slice(loaded, 0, lanes.type.lanes);
      });
}

void StoreContiguous(const Lanes& lanes, Value value) {
  Builder& builder = *lanes.base.builder;
  ByMask(
      lanes,
      [&] {
        builder.Store(value, lanes.base);
        return Value();
      },
      [&] {
        const DType type = lanes.type.WithLanes(PaddedLanes(lanes));
        return builder.Intrinsic(
            "masked.store", kVoid,
            {Slice(value, 0, type.lanes), lanes.base, builder.Int(kInt32, type.bytes()),
             Slice(lanes.mask, 0, type.lanes)},
            {type, kOpaque});
      });
}

// Loads one vector for each step of the stride. The last is moved back to end with the last lane.
Value LoadAndShuffle(const Lanes& lanes) {
  const int count = lanes.type.lanes;
  const int stride = static_cast<int>(lanes.stride);
  const int last_start = (count - 1) * stride + 1 - count;
  const Value spread_mask = lanes.mask ? Spread(lanes.mask, stride) : Value();
  std::vector<Value> pieces;
  for (int piece = 0; piece < stride; ++piece) {
    const int start = std::min(piece * count, last_start);
    pieces.push_back(
        LoadContiguous({.type = lanes.type,
                        .base = Advanced(lanes, start),
                        .mask = lanes.mask ? Slice(spread_mask, start, count) : Value()}));
  }
  std::vector<int> order(count);
  for (int lane = 0; lane < count; ++lane) {
    const int piece = lane * stride / count;
    order[lane] = piece * count + lane * stride - std::min(piece * count, last_start);
  }
  const Value all = Concat(pieces);
  const Value picked = ShuffleByRegisters({all}, order);
  return picked ? picked : Shuffle(all, order);
}

void SpreadAndStore(const Lanes& lanes, Value value) {
  const int count = lanes.type.lanes;
  const int stride = static_cast<int>(lanes.stride);
  const Value mask = Spread(MaskOf(lanes), stride);
  const Value spread = Spread(value, stride);
  for (int start = 0; start <= (count - 1) * stride; start += count) {
    StoreContiguous(
        {.type = lanes.type, .base = Advanced(lanes, start), .mask = Slice(mask, start, count)},
        Slice(spread, start, count));
  }
}

Value AddressOfLane(const Lanes& lanes, int lane) {
  if (!lanes.offsets)
    return Advanced(lanes, static_cast<int64_t>(lane * static_cast<uint64_t>(lanes.stride)));
  return ElementAt(lanes.base, lanes.type, Lane(lanes.offsets, lane), false);
}

Value AddressesOf(const Lanes& lanes) {
  Value offsets = lanes.offsets;
  if (!offsets) {
    const int64_t limit = std::numeric_limits<int32_t>::max() / lanes.type.lanes;
    const DType type = lanes.stride >= -limit && lanes.stride <= limit ? kInt32 : kInt64;
    offsets = lanes.base.builder->Iota(type.WithLanes(lanes.type.lanes), lanes.stride);
  }
  return ElementAt(lanes.base, lanes.type, offsets, false);
}

Value GatherFrom(Value addresses, DType type, Value mask, int alignment) {
  Builder& builder = *addresses.builder;
  return builder.Intrinsic("masked.gather", type,
                           {addresses, builder.Int(kInt32, alignment), mask, builder.Zero(type)},
                           {type, addresses.type});
}

// A table that a few registers hold is loaded whole, and its elements are picked by permutations.
// Null if the processor has none for it.
Value LookUp(const Lanes& lanes) {
  Builder& builder = *lanes.base.builder;
  constexpr int64_t kMostPairs = 4;
  const DType bits{TypeKind::kInt, lanes.type.bits};
  const int width = 64 / bits.bytes();
  if (!builder.has_avx512() || lanes.extent == 0 || bits.bits == 64 ||
      lanes.extent > std::min<int64_t>(kMostPairs * 2 * width, 256) ||
      (bits.bits == 8 && !builder.cpu().Has("avx512vbmi"))) {
    return {};
  }
  const DType type = bits.WithLanes(width);
  const auto part = [&](int64_t start) {
    if (start >= lanes.extent) return builder.Zero(type);
    const Value mask = Lt(builder.Iota(type), std::min<int64_t>(lanes.extent - start, width));
    return LoadContiguous({.type = type, .base = Advanced(lanes, start), .mask = mask});
  };
  const char* name = bits.bits == 8    ? "x86.avx512.vpermi2var.qi.512"
                     : bits.bits == 16 ? "x86.avx512.vpermi2var.hi.512"
                                       : "x86.avx512.vpermi2var.d.512";
  const auto pick = [&](const std::vector<Value>& run) {
    Value picked;
    for (int64_t start = 0; start < lanes.extent; start += 2 * int64_t{width}) {
      const Value here = builder.Intrinsic(name, type, {part(start), run[0], part(start + width)});
      const Value is_here = Ge(Bitcast(run[0], {TypeKind::kUInt, bits.bits}), start);
      picked = picked ? Select(is_here, here, picked) : here;
    }
    return picked;
  };
  const Value all = MapRuns({Convert(lanes.offsets, bits)}, lanes.type.lanes, width, pick);
  return Bitcast(lanes.mask ? Select(lanes.mask, all, 0) : all, lanes.type);
}

// No instruction gathers narrow elements, so this takes a word that holds each. Neighbours, such as
// the channels of a pixel, take the same word, which is then gathered once.
Value GatherWords(const Lanes& lanes) {
  const int64_t count = 4 / lanes.type.bytes();
  const Value first = lanes.offsets - (lanes.last_term & (count - 1));
  const Value start = AtLeast(AtMost(first, lanes.extent - count), 0);
  const Value words = GatherFrom(ElementAt(lanes.base, lanes.type, start, false),
                                 kInt32.WithLanes(lanes.type.lanes), MaskOf(lanes), 1);
  const Value in_place = Apply("fshr", {words, words, (first - start) * int{lanes.type.bits}});
  const Value own = in_place >> ((lanes.last_term & (count - 1)) * lanes.type.bits);
  return Bitcast(Convert(own, {TypeKind::kInt, lanes.type.bits}), lanes.type);
}

Value Gather(const Lanes& lanes) {
  Builder& builder = *lanes.base.builder;
  if (const Value picked = LookUp(lanes)) return picked;
  if (lanes.type.bytes() < 4 && lanes.extent >= 4 && HasFastGather(builder, kInt32)) {
    return GatherWords(lanes);
  }
  if (lanes.mask || HasFastGather(builder, lanes.type)) {
    return GatherFrom(AddressesOf(lanes), lanes.type, MaskOf(lanes), lanes.type.bytes());
  }
  std::vector<Value> scalars(lanes.type.lanes);
  for (int lane = 0; lane < lanes.type.lanes; ++lane) {
    scalars[lane] = builder.Load(lanes.type.element(), AddressOfLane(lanes, lane));
  }
  return FromLanes(scalars);
}

void Scatter(const Lanes& lanes, Value value) {
  Builder& builder = *lanes.base.builder;
  if (lanes.mask || HasFastGather(builder, lanes.type)) {
    const Value addresses = AddressesOf(lanes);
    builder.Intrinsic("masked.scatter", kVoid,
                      {value, addresses, builder.Int(kInt32, lanes.type.bytes()), MaskOf(lanes)},
                      {lanes.type, addresses.type});
    return;
  }
  for (int lane = 0; lane < lanes.type.lanes; ++lane) {
    const Value address = AddressOfLane(lanes, lane);
    builder.Store(Lane(value, lane), address);
  }
}

// Runs `access` on the form that the lanes turn out to have.
Value ByContiguity(Lanes lanes, absl::FunctionRef<Value(const Lanes&)> access) {
  const Value test = std::exchange(lanes.is_contiguous, {});
  return lanes.base.builder->IfElse(
      test, [&] { return access({.type = lanes.type, .base = lanes.base, .mask = lanes.mask}); },
      [&] { return access(lanes); });
}

// A bool is a byte in memory.
Lanes AsBytes(Lanes lanes) {
  lanes.type = kUInt8.WithLanes(lanes.type.lanes);
  return lanes;
}

}  // namespace

Value ElementAt(Value base, DType element, Value count, bool is_inside) {
  Builder& builder = *base.builder;
  LLVMTypeRef type = builder.TypeOf(element.is_bool() ? kUInt8 : element.element());
  const auto build = is_inside ? LLVMBuildInBoundsGEP2 : LLVMBuildGEP2;
  return base.With(build(builder.ir(), type, base.ref, &count.ref, 1, ""),
                   kOpaque.WithLanes(count.lanes()));
}

bool HasMaskedAccess(const Builder& builder, DType type) {
  const int narrowest = builder.cpu().masked_lane_bytes;
  return narrowest != 0 && type.bytes() >= narrowest;
}

Value LoadLanes(const Lanes& lanes) {
  Builder& builder = *lanes.base.builder;
  if (lanes.is_contiguous) return ByContiguity(lanes, LoadLanes);
  if (lanes.type.is_bool()) return Ne(LoadLanes(AsBytes(lanes)), 0);
  const auto load_first = [&] { return builder.Load(lanes.type.element(), lanes.base); };
  if (!lanes.type.is_vector() && lanes.mask) {
    return builder.IfElse(lanes.mask, load_first, [&] { return builder.Zero(lanes.type); });
  }
  if (!lanes.type.is_vector() || (!lanes.offsets && lanes.stride == 0 && !lanes.mask)) {
    return Splat(load_first(), lanes.type.lanes);
  }
  if (!IsShuffled(lanes)) return Gather(lanes);
  if (lanes.stride < 0) return Reversed(LoadLanes(Forwards(lanes)));
  if (lanes.stride == 1) return LoadContiguous(lanes);
  return !lanes.mask || HasMaskedAccess(builder, lanes.type) ? LoadAndShuffle(lanes)
                                                             : Gather(lanes);
}

void StoreLanes(const Lanes& lanes, Value value) {
  Builder& builder = *lanes.base.builder;
  if (lanes.is_contiguous) {
    ByContiguity(lanes, [&](const Lanes& form) {
      StoreLanes(form, value);
      return Value();
    });
  } else if (lanes.type.is_bool()) {
    StoreLanes(AsBytes(lanes), Convert(value, kUInt8));
  } else if (!lanes.type.is_vector()) {
    const auto store = [&] {
      builder.Store(value, lanes.base);
      return Value();
    };
    lanes.mask ? builder.IfElse(lanes.mask, store, [] { return Value(); }) : store();
  } else if (!IsShuffled(lanes) || (std::abs(lanes.stride) > 1 && !builder.has_avx512())) {
    Scatter(lanes, value);
  } else if (lanes.stride < 0) {
    const Value reversed = Reversed(value);
    StoreLanes(Forwards(lanes), reversed);
  } else if (lanes.stride == 1) {
    StoreContiguous(lanes, value);
  } else {
    SpreadAndStore(lanes, value);
  }
}

}  // namespace tensorc::llvm_ir
