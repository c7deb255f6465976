#include "tests/support/trials.h"

#include <algorithm>
#include <cstdlib>
#include <random>
#include <utility>

#include "compiler/base/error.h"
#include "compiler/ir/traverse.h"
#include "tests/support/script.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

using interp::Array;
using interp::CallData;
using Bindings = std::vector<std::pair<Var, Scalar>>;

constexpr int64_t kGuardBytes = 512;

std::vector<Var> SymbolsOf(const Func& func) {
  std::vector<Var> symbols = func.sizes;
  for (const Param& param : func.params) {
    if (param.var && param.var->role != VarRole::kValue) symbols.push_back(param.var);
  }
  return symbols;
}

class Drawer {
 public:
  explicit Drawer(const Inputs& inputs) : inputs_(inputs), random_(inputs.seed) {}

  CallData Draw(const Func& func) {
    for (const Var& symbol : SymbolsOf(func)) {
      const auto given = inputs_.sizes.find(symbol->text);
      if (given != inputs_.sizes.end()) {
        symbols_.push_back({symbol, {.i = given->second}});
      } else if (symbol->role != VarRole::kStride) {
        symbols_.push_back({symbol, {.i = Between(1, inputs_.max_size)}});
      }
    }
    for (const Param& param : func.params) {
      if (param.buffer) ChooseStrides(*param.buffer);
    }
    CallData data;
    for (const Var& size : func.sizes) data.sizes.push_back(ValueOf(size));
    for (const Param& param : func.params) {
      data.params.push_back(param.buffer ? DrawBuffer(*param.buffer) : DrawScalar(param));
      if (inputs_.adjust) inputs_.adjust(param.name(), data.params.back());
    }
    return data;
  }

 private:
  int64_t Between(int64_t low, int64_t high) {
    const uint64_t span = static_cast<uint64_t>(high) - low + 1;
    return static_cast<int64_t>(low + (span == 0 ? random_() : random_() % span));
  }

  int64_t ValueOf(const Expr& expr) const { return OrDie(interp::Interpret(expr, symbols_)).i; }

  void ChooseStrides(const BufferNode& buffer) {
    int64_t span = 1;
    for (size_t axis = buffer.strides.size(); axis-- > 0;) {
      const Expr& stride = buffer.strides[axis];
      if (stride.kind() == ExprKind::kVar && !interp::Interpret(stride, symbols_).ok()) {
        symbols_.push_back({stride, {.i = span + Between(0, 2)}});
      }
      span = std::max(span, std::abs(ValueOf(stride)) * ValueOf(buffer.shape[axis]));
    }
  }

  Scalar DrawValue(DType type) {
    if (type.is_float()) return {.f = RoundToType((random_() >> 11) * 0x1p-52 - 1, type)};
    if (type.is_bool()) return {.i = Between(0, 1)};
    const int64_t low = type.is_signed() ? inputs_.min_int : std::max<int64_t>(inputs_.min_int, 0);
    return {.i = WrapToType(Between(low, inputs_.max_int), type)};
  }

  Array DrawBuffer(const BufferNode& buffer) {
    std::vector<int64_t> shape;
    std::vector<int64_t> strides;
    for (const Expr& extent : buffer.shape) shape.push_back(std::max<int64_t>(ValueOf(extent), 0));
    for (const Expr& stride : buffer.strides) strides.push_back(ValueOf(stride));
    Array array(buffer.type, shape, strides, kGuardBytes);
    for (int64_t i = 0; i < array.size(); ++i) array.Set(i, DrawValue(buffer.type));
    return array;
  }

  Array DrawScalar(const Param& param) {
    Array array(param.type, {});
    const auto given = inputs_.sizes.find(param.name());
    if (param.var->role != VarRole::kValue) {
      array.Set(0, {.i = ValueOf(param.var)});
    } else if (given != inputs_.sizes.end()) {
      array.Set(0, Convert({.i = given->second}, kInt64, param.type));
    } else {
      array.Set(0, DrawValue(param.type));
    }
    return array;
  }

  const Inputs& inputs_;
  std::mt19937_64 random_;
  Bindings symbols_;
};

// Whether the two differ in no more than their elements.
bool SameGuards(Array got, Array want) {
  if (got.bytes() == want.bytes()) return true;
  for (int64_t i = 0; i < want.size(); ++i) {
    got.Set(i, {});
    want.Set(i, {});
  }
  return got.bytes() == want.bytes();
}

MATCHER_P2(AgreesWith, reference, inputs, "computes the same as the reference") {
  const absl::Status status = Trials(reference, inputs).JudgeInterpreted(arg);
  *result_listener << "\n" << status.message();
  return status.ok();
}

}  // namespace

CallData DrawInputs(const Func& func, const Inputs& inputs) { return Drawer(inputs).Draw(func); }

Trials::Trials(const Func& reference, const Inputs& inputs) {
  const std::vector<Var> symbols = SymbolsOf(reference);
  const bool draws_sizes = std::any_of(symbols.begin(), symbols.end(), [&](const Var& symbol) {
    return !inputs.sizes.contains(symbol->text);
  });
  Inputs seeded = inputs;
  for (int round = 0; round < (draws_sizes ? 3 : 1); ++round, ++seeded.seed) {
    CallData data = DrawInputs(reference, seeded);
    std::string description = absl::StrCat("seed ", seeded.seed);
    for (size_t i = 0; i < data.sizes.size(); ++i) {
      absl::StrAppend(&description, ", ", reference.sizes[i]->text, " = ", data.sizes[i]);
    }
    trials_.push_back({description, data, interp::Reference::Run(reference, data)});
  }
}

absl::Status Trials::Judge(const Runner& run) const {
  bool compared = false;
  for (const Trial& trial : trials_) {
    const auto wrong = [&](const auto&... parts) {
      return Error(kInternalError, "with ", trial.description, ": ", parts...);
    };
    CallData got = trial.inputs;
    const absl::Status status = run(got);
    for (size_t i = 0; i < got.params.size(); ++i) {
      if (!SameGuards(got.params[i], trial.inputs.params[i])) {
        return wrong("bytes outside parameter ", i, " were written");
      }
    }
    if (!trial.reference.ok()) {
      if (!status.ok()) continue;
      return wrong("it succeeds where the reference fails: ", trial.reference.status().message());
    }
    if (!status.ok()) return wrong(status.message());
    const interp::Verdict verdict = trial.reference->Compare(got);
    if (!verdict.agrees) return wrong(verdict.report);
    compared = true;
  }
  if (compared) return absl::OkStatus();
  return Error(kInternalError, "the reference itself fails on every input: ",
               trials_[0].reference.status().message());
}

absl::Status Trials::JudgeInterpreted(const Func& func) const {
  return Judge([&](CallData& data) {
    // The interpreter trusts a signature, so shapes that differ from the reference's stop here.
    Bindings symbols;
    for (size_t i = 0; i < std::min(func.sizes.size(), data.sizes.size()); ++i) {
      symbols.push_back({func.sizes[i], {.i = data.sizes[i]}});
    }
    bool fits = func.params.size() == data.params.size();
    for (size_t i = 0; fits && i < func.params.size(); ++i) {
      if (func.params[i].var) symbols.push_back({func.params[i].var, data.params[i].Get(0)});
    }
    for (size_t i = 0; fits && i < func.params.size(); ++i) {
      const Buffer& buffer = func.params[i].buffer;
      if (!buffer) continue;
      std::vector<int64_t> shape;
      for (const Expr& extent : buffer->shape) {
        shape.push_back(
            std::max<int64_t>(interp::Interpret(extent, symbols).value_or(Scalar()).i, 0));
      }
      fits = buffer->type == data.params[i].type() && shape == data.params[i].shape();
    }
    return fits ? interp::Interpret(func, data) : Error(kArgumentError, "the signatures differ");
  });
}

testing::Matcher<const Func&> ComputesSameAs(const Func& reference, const Inputs& inputs) {
  return AgreesWith(reference, inputs);
}

testing::Matcher<const Func&> ComputesSameAs(absl::string_view script, const Inputs& inputs) {
  return ComputesSameAs(ParseOrDie(script), inputs);
}

}  // namespace tensorc
