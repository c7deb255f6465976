#include "compiler/codegen/opencl/prelude.h"

#include <algorithm>
#include <bit>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"

namespace tensorc::opencl {
namespace {

// In each, $0 is the function's name, $1 its type, $2 the unsigned type that holds it, and $3 its
// width in bits.
struct Definition {
  const char* stem;
  const char* text;
};

Definition DivisionOf(Helper helper, DType type) {
  const bool divides = helper == Helper::kFloorDiv || helper == Helper::kTruncDiv;
  if (!type.is_signed()) {
    if (divides) return {"div", "$1 $0($1 a, $1 b) { return b == 0 ? 0 : a / b; }"};
    return {"mod", "$1 $0($1 a, $1 b) { return b == 0 ? 0 : a % b; }"};
  }
  switch (helper) {
    case Helper::kFloorDiv:
      return {"floordiv", R"($1 $0($1 a, $1 b) {
  if (b == 0 || b == -1) return ($1)(($2)a * ($2)b);
  return a / b - (a % b != 0 && (a < 0) != (b < 0));
})"};
    case Helper::kFloorMod:
      return {"floormod", R"($1 $0($1 a, $1 b) {
  if (b == 0 || b == -1) return 0;
  const $1 r = a % b;
  return r != 0 && (r < 0) != (b < 0) ? r + b : r;
})"};
    case Helper::kTruncDiv:
      return {"truncdiv",
              "$1 $0($1 a, $1 b) { return b == 0 || b == -1 ? ($1)(($2)a * ($2)b) : a / b; }"};
    default:
      return {"truncmod", "$1 $0($1 a, $1 b) { return b == 0 || b == -1 ? 0 : a % b; }"};
  }
}

Definition DefinitionOf(Helper helper, DType type) {
  switch (helper) {
    case Helper::kShiftLeft:
      return {"shift_left", "$1 $0($1 a, $1 b) { return ($2)b < $3 ? ($1)(($2)a << b) : 0; }"};
    case Helper::kShiftRight:
      if (type.is_signed()) {
        return {"shift_right", "$1 $0($1 a, $1 b) { return a >> (($2)b < $3 ? b : $3 - 1); }"};
      }
      return {"shift_right", "$1 $0($1 a, $1 b) { return b < $3 ? a >> b : 0; }"};
    case Helper::kMin:
      return {"min", "$1 $0($1 a, $1 b) { return a < b || a != a ? a : b; }"};
    case Helper::kMax:
      return {"max", "$1 $0($1 a, $1 b) { return a > b || a != a ? a : b; }"};
    case Helper::kMultiplyAdd:
      return {"multiply_add", R"($1 $0($1 a, $1 b, $1 c) {
#pragma OPENCL FP_CONTRACT ON
  return a * b + c;
})"};
    case Helper::kWiden:
      if (type == kBFloat16)
        return {"from", "float $0(ushort bits) { return as_float((uint)bits << 16); }"};
      return {"from", R"(#ifdef TC_HALF
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
float $0(ushort bits) { return (float)as_half(bits); }
#else
float $0(ushort bits) { return vload_half(0, (const half*)&bits); }
#endif)"};
    case Helper::kNarrow:
      if (type == kBFloat16) {
        return {"to", R"(ushort $0(float x) {
  const uint bits = as_uint(x);
  return x != x ? bits >> 16 | 0x40 : (bits + (bits >> 16 & 1) + 0x7FFF) >> 16;
})"};
      }
      return {"to", R"(#ifdef TC_HALF
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
ushort $0(float x) { return as_ushort((half)x); }
#else
ushort $0(float x) {
  ushort bits;
  vstore_half_rte(x, 0, (half*)&bits);
  return bits;
}
#endif)"};
    case Helper::kRoundToOdd:
      if (type.is_float()) {
        return {"round_to_odd", R"(float $0($1 x) {
  const float nearest = (float)x;
  return as_float((as_uint(nearest) - (fabs(($1)nearest) > fabs(x))) | (nearest != x));
})"};
      }
      return {"round_to_odd", R"(float $0($1 x) {
  const $2 magnitude = abs(x);
  const int lost = max($3 - 24 - (int)clz(magnitude), 0);
  const $2 kept = magnitude >> lost | (magnitude >> lost << lost != magnitude);
  return (float)(kept << lost) * (x > 0 || x == 0 ? 1 : -1);
})"};
    case Helper::kGroupSum:
      return {"group_sum", R"(#ifdef TC_SUB_GROUPS
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
float $0(__local const float* terms, int count, __local float* sums) {
  float sum = -0.0f;
  for (int i = get_sub_group_local_id(); i < count; i += get_sub_group_size()) sum += terms[i];
  return sub_group_reduce_add(sum);
}
#else
float $0(__local const float* terms, int count, __local float* sums) {
  const int item = get_local_id(0);
  float sum = -0.0f;
  if (item < 16) {
    for (int i = 0; i < count; i += 16) sum += terms[i + item];
    sums[item] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item == 0) {
    for (int i = 1; i < 16; ++i) sum += sums[i];
  }
  return sum;
}
#endif)"};
    case Helper::kFail:
      return {"fail",
              R"(void $0(__global long* status, int failure, long a, long b, long c, long d) {
  if (atomic_cmpxchg((__global int*)status, 0, failure) != 0) return;
  status[1] = a;
  status[2] = b;
  status[3] = c;
  status[4] = d;
})"};
    default:
      return DivisionOf(helper, type);
  }
}

}  // namespace

std::string Prelude::NameOf(DType type) {
  constexpr const char* kIntegers[] = {"char", "short", "int", "long"};
  if (type.is_float() && type.bits > 16) {
    needs_doubles_ = needs_doubles_ || type.bits == 64;
    return type.bits == 32 ? "float" : "double";
  }
  return absl::StrCat(type.is_signed() ? "" : "u",
                      kIntegers[std::countr_zero<unsigned>(type.bytes())]);
}

std::string Prelude::Use(Helper helper, DType type) {
  const Definition definition = DefinitionOf(helper, type);
  std::string name = absl::StrCat("tc_", definition.stem);
  if (helper != Helper::kFail) absl::StrAppend(&name, "_", TypeName(type));
  if (std::find(defined_.begin(), defined_.end(), name) == defined_.end()) {
    defined_.push_back(name);
    absl::StrAppend(
        &definitions_, "\n",
        absl::Substitute(definition.text, name, NameOf(type), type.bits == 64 ? "ulong" : "uint",
                         static_cast<int>(type.bits)),
        "\n");
  }
  return name;
}

std::string Prelude::Text() const {
  return absl::StrCat("// Generated by tensorc.\n#pragma OPENCL FP_CONTRACT OFF\n",
                      needs_doubles_ ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "",
                      definitions_);
}

}  // namespace tensorc::opencl
