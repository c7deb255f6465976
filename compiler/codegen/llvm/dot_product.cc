#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "compiler/codegen/llvm/arithmetic.h"
#include "compiler/codegen/llvm/instructions.h"

namespace tensorc::llvm_ir {
namespace {

// Applies `step` to runs of lanes that fill a register.
Value ByRegisters(Value a, Value b, Value total, Value (*step)(Value, Value, Value)) {
  return MapRuns({a, b, total}, total.lanes(), RunWidth(total),
                 [&](const std::vector<Value>& run) { return step(run[0], run[1], run[2]); });
}

Value Vnni(const char* instruction, Value a, Value b, Value total) {
  const std::string name = absl::StrCat("x86.avx512.", instruction, ".", total.lanes() * 32);
  return total.builder->Intrinsic(name, total.type,
                                  {total, Regroup(a, kInt32), Regroup(b, kInt32)});
}

Value X86Pairs(Value a, Value b, Value total) {
  Builder& builder = *total.builder;
  a = Convert(a, kInt16);
  b = Convert(b, kInt16);
  if (builder.cpu().dot_product == DotProduct::kUnsignedBySigned) {
    return Vnni("vpdpwssd", a, b, total);
  }
  const char* name = total.lanes() == 16  ? "x86.avx512.pmaddw.d.512"
                     : total.lanes() == 8 ? "x86.avx2.pmadd.wd"
                                          : "x86.sse2.pmadd.wd";
  return total + builder.Intrinsic(name, total.type, {a, b});
}

// The even or the odd bytes as 16-bit lanes. Shifts do this with no shuffle.
Value Bytes(Value bytes, bool odd) {
  const Value pairs = Regroup(bytes, {bytes.type.kind, 16});
  return (odd ? pairs : pairs << 8) >> 8;
}

Value X86Quads(Value a, Value b, Value total) {
  Builder& builder = *total.builder;
  if (a.type.is_signed()) std::swap(a, b);
  if (builder.cpu().dot_product != DotProduct::kUnsignedBySigned || !b.type.is_signed()) {
    for (const bool odd : {false, true}) {
      const Value left = Bytes(a, odd);
      total = X86Pairs(left, Bytes(b, odd), total);
    }
    return total;
  }
  if (!a.type.is_signed()) return Vnni("vpdpbusd", a, b, total);
  // Flipping the sign bit gives a + 128, whose excess is then taken off.
  const Value flip = builder.Int(a.type, 0x80);
  const Value excess = Vnni("vpdpbusd", flip, b, builder.Zero(total.type));
  return Vnni("vpdpbusd", a ^ flip, b, total) - excess;
}

Value ArmQuads(Value a, Value b, Value total) {
  if (a.type.is_signed()) std::swap(a, b);
  const char* name = a.type.is_signed()   ? "aarch64.neon.sdot"
                     : b.type.is_signed() ? "aarch64.neon.usdot"
                                          : "aarch64.neon.udot";
  return total.builder->Intrinsic(name, total.type, {total, a, b}, {total.type, a.type});
}

}  // namespace

Value DotAccumulate(Value a, Value b, Value accumulator) {
  const Builder& builder = *accumulator.builder;
  const int terms = a.lanes() / accumulator.lanes();
  const bool are_quads = terms == 4 && a.type.bits == 8 && b.type.bits == 8;
  const auto fits_int16 = [](Value v) { return v.type.bits == 8 || v.type.element() == kInt16; };
  if (builder.is_x86() && are_quads) return ByRegisters(a, b, accumulator, X86Quads);
  if (builder.is_x86() && terms == 2 && fits_int16(a) && fits_int16(b)) {
    return ByRegisters(a, b, accumulator, X86Pairs);
  }
  if (are_quads && builder.cpu().Has(a.type == b.type ? "dotprod" : "i8mm")) {
    return ByRegisters(a, b, accumulator, ArmQuads);
  }
  const Value wide = Convert(a, accumulator.type);
  const Value products = wide * Convert(b, accumulator.type);
  for (int term = 0; term < terms; ++term) {
    accumulator = accumulator + Slice(products, term, accumulator.lanes(), terms);
  }
  return accumulator;
}

}  // namespace tensorc::llvm_ir
