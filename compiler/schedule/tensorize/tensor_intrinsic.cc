#include "compiler/schedule/tensorize/tensor_intrinsic.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/substitute.h"
#include "compiler/analysis/bounds.h"
#include "compiler/analysis/dependence.h"
#include "compiler/analysis/verify.h"
#include "compiler/frontend/script/parser.h"
#include "compiler/interp/reference.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/typing.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {
namespace {

constexpr double kMaxElements = 1 << 16;
constexpr int kScales = 32;
constexpr int kSamplesWithEdges = 24;

// Lowering turns the second form into the target's dot-product instruction. $0 is the number of
// results, and $1 and $2 are the types of the operands.
constexpr char kDotProduct[] = R"(
@T.prim_func
def description(A: T.Buffer((4,), "$1"), B: T.Buffer(($0, 4), "$2"), C: T.Buffer(($0,), "int32")):
    for j, k in T.grid($0, 4):
        C[j] = C[j] + T.Cast("int32", A[k]) * T.Cast("int32", B[j, k])

@T.prim_func
def implementation(A: T.Buffer((4,), "$1"), B: T.Buffer(($0, 4), "$2"), C: T.Buffer(($0,), "int32")):
    for j in T.vectorized($0):
        for k in range(4):
            C[j] = C[j] + T.Cast("int32", A[k]) * T.Cast("int32", B[j, k])
)";

absl::StatusOr<std::string> BuiltIn(const std::string& name) {
  constexpr const char* kOperands[][3] = {
      {"i8i8", "int8", "int8"}, {"u8i8", "uint8", "int8"}, {"u8u8", "uint8", "uint8"}};
  for (const int lanes : {4, 8, 16}) {
    for (const auto& [tag, a, b] : kOperands) {
      if (name == absl::StrCat("dot_", lanes, "x4_", tag, "i32")) {
        return absl::Substitute(kDotProduct, lanes, a, b);
      }
    }
  }
  return Refuse("there is no intrinsic '", name,
                "'; the built-in ones are dot_{4,8,16}x4_{i8i8,u8i8,u8u8}i32");
}

absl::Status CheckSignatures(const Intrinsic& intrinsic) {
  const auto matches = [](const Param& a, const Param& b) {
    if (!a.buffer || !b.buffer || !a.buffer->strides.empty() || !b.buffer->strides.empty()) {
      return false;
    }
    double elements = 1;
    for (const Expr& size : a.buffer->shape)
      elements *= static_cast<double>(AsInt(size).value_or(0));
    return elements >= 1 && elements <= kMaxElements && a.buffer->type == b.buffer->type &&
           Equal(a.buffer->shape, b.buffer->shape);
  };
  const std::vector<Param>& first = intrinsic.description.params;
  const std::vector<Param>& second = intrinsic.implementation.params;
  if (!std::equal(first.begin(), first.end(), second.begin(), second.end(), matches)) {
    return Refuse("an intrinsic's functions take the same small buffers of literal shapes");
  }
  for (const Func& func : {intrinsic.description, intrinsic.implementation}) {
    const auto may_not_end = [](const Stmt& stmt) { return stmt.As<While>() != nullptr; };
    if (HasOrderedEffect(func.body) || AnyStmt(func.body, may_not_end) ||
        AnyExpr(func.body, [](const Expr& expr) { return expr->has_effect; })) {
      return Refuse("an intrinsic may hold no host call, return, while loop or run-time check");
    }
  }
  // So the implementation touches only what the replaced nest did.
  const Stmt& described = intrinsic.description.body;
  for (size_t i = 0; i < first.size(); ++i) {
    const Buffer& buffer = first[i].buffer;
    const bool writes = !WritesOf(intrinsic.implementation.body, second[i].buffer).empty();
    const Access all{.buffer = buffer, .indices = std::vector<Expr>(buffer->shape.size())};
    if (!Covers(writes ? WritesOf(described, buffer) : AccessesOf(described, buffer), {all}, {})) {
      return Refuse("the description must ", writes ? "write" : "use", " all of '", buffer->name,
                    "'");
    }
  }
  return absl::OkStatus();
}

// A number of either sign, at `scale` of the way from the type's smallest magnitudes to its
// largest.
Scalar Draw(DType type, double scale, std::mt19937_64& random) {
  const auto bits = static_cast<int64_t>(random());
  if (type.is_bool()) return {.i = bits & 1};
  if (!type.is_float()) {
    const int width = std::max(1, static_cast<int>(std::lround(scale * type.bits)));
    return {.i = WrapToType(bits >> (64 - width), type)};
  }
  const double largest = LargestFinite(type);
  return {.f = RoundToType(static_cast<double>(bits) * 0x1p-63 * std::pow(largest, 2 * scale - 1),
                           type)};
}

Scalar DrawEdge(DType type, std::mt19937_64& random) {
  const Expr lowest = LowestValue(type);
  const Expr highest = HighestValue(type);
  const int64_t integers[] = {0, 1, WrapToType(-1, type), lowest->int_value, highest->int_value};
  const double floats[] = {0.0,       -0.0, lowest->float_value, highest->float_value, INFINITY,
                           -INFINITY, NAN};
  if (type.is_float()) return {.f = floats[random() % std::size(floats)]};
  return {.i = integers[random() % std::size(integers)]};
}

// In each sample the numbers are of one size, so that no term is lost beside another.
absl::Status CheckAgreement(const Intrinsic& intrinsic) {
  std::mt19937_64 random(1);
  for (int sample = 0; sample <= kScales + kSamplesWithEdges; ++sample) {
    const bool has_edges = sample > kScales;
    const double scale = has_edges ? 0.5 : static_cast<double>(sample) / kScales;
    // From all elements to a few of them.
    const uint64_t edges_one_in = uint64_t{1} << sample % 4;
    interp::CallData data;
    for (const Param& param : intrinsic.description.params) {
      std::vector<int64_t> shape;
      for (const Expr& size : param.buffer->shape) shape.push_back(size->int_value);
      const DType type = param.buffer->type;
      interp::Array& array = data.params.emplace_back(type, shape);
      for (int64_t i = 0; i < array.size(); ++i) {
        const bool is_edge = has_edges && random() % edges_one_in == 0;
        array.Set(i, is_edge ? DrawEdge(type, random) : Draw(type, scale, random));
      }
    }
    TC_ASSIGN_OR_RETURN(const auto reference, interp::Reference::Run(intrinsic.description, data));
    TC_RETURN_IF_ERROR(interp::Interpret(intrinsic.implementation, data));
    if (const interp::Verdict verdict = reference.Compare(data); !verdict.agrees) {
      return Refuse("the implementation does not compute what the description does:\n",
                    verdict.report);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Intrinsic> ReadIntrinsic(const std::string& text) {
  std::string script = text;
  if (!absl::StrContains(text, '\n')) {
    TC_ASSIGN_OR_RETURN(script, BuiltIn(text));
  }
  TC_ASSIGN_OR_RETURN(Program program, ParseProgram(script, {.file_name = "<tensor_intrin>"}));
  if (program.funcs.size() != 2) {
    return Refuse("an intrinsic is two functions: the description, then the implementation");
  }
  for (Func& func : program.funcs) {
    TC_RETURN_IF_ERROR(Verify(func));
    TC_ASSIGN_OR_RETURN(func, CheckBounds(func));
  }
  const Intrinsic intrinsic{program.funcs[0], program.funcs[1]};
  TC_RETURN_IF_ERROR(CheckSignatures(intrinsic));
  TC_RETURN_IF_ERROR(CheckAgreement(intrinsic));
  return intrinsic;
}

}  // namespace tensorc
