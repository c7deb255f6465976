#include "compiler/interp/reference.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "absl/strings/str_format.h"
#include "compiler/base/error.h"
#include "compiler/ir/traverse.h"

namespace tensorc::interp {
namespace {

std::vector<Argument> ArgumentsOf(const Func& func, CallData& data) {
  std::vector<Argument> args;
  for (size_t i = 0; i < data.params.size() && i < func.params.size(); ++i) {
    Array& array = data.params[i];
    args.push_back(func.params[i].buffer ? Argument{.data = array.data()}
                                         : Argument{.scalar = array.Get(0)});
  }
  return args;
}

BufferSet WrittenBy(const Func& func) {
  std::vector<Buffer> written = BuffersWritten(func.body);
  for (const Param& param : func.params) {
    if (param.is_shaped_by_data) written.push_back(param.buffer);
  }
  return {written.begin(), written.end()};
}

std::string TextOf(Scalar value, DType type) {
  if (type.is_float()) return absl::StrFormat("%.*g", type.bits == 64 ? 17 : 9, value.f);
  return type.is_signed() ? absl::StrCat(value.i) : absl::StrCat(static_cast<uint64_t>(value.i));
}

// The part of `bound` that the difference takes up; above 1 is a disagreement.
double ShareOfBound(Scalar got, Scalar want, DType type, double bound) {
  if (!type.is_float()) return got.i == want.i ? 0 : INFINITY;
  if (!std::isfinite(bound)) return 0;
  if (std::isnan(got.f) || std::isnan(want.f)) {
    return std::isnan(got.f) && std::isnan(want.f) ? 0 : INFINITY;
  }
  if (got.f == want.f) return 0;
  return std::abs(got.f - want.f) / bound;
}

Verdict CompareArrays(const std::string& name, const Array& got, const Array& want,
                      std::span<const Rounding> roundings) {
  if (got.type() != want.type() || got.shape() != want.shape()) {
    return {false, absl::StrCat(name, ": the type or the shape differs\n")};
  }
  const DType type = want.type();
  int64_t differences = 0;
  double worst = 0;
  std::string first;
  for (int64_t i = 0; i < want.size(); ++i) {
    const double bound = roundings.empty() ? 0 : roundings[i].Bound(type);
    const double share = ShareOfBound(got.Get(i), want.Get(i), type, bound);
    worst = std::max(worst, share);
    if (share <= 1 || differences++ > 0) continue;
    first = absl::StrCat(name, want.shape().empty() ? "" : want.IndexText(i), " is ",
                         TextOf(got.Get(i), type), ", and the interpreter gives ",
                         TextOf(want.Get(i), type));
    if (bound > 0) absl::StrAppendFormat(&first, " +- %.2g", bound);
  }
  if (differences > 0) {
    return {false, absl::StrFormat("%s: %d of %d values differ; %s\n", name, differences,
                                   want.size(), first)};
  }
  const std::string how =
      worst == 0 ? "exactly"
                 : absl::StrFormat("within %.0f%% of the bound", std::ceil(worst * 100));
  return {true, absl::StrFormat("%s: %d %s %s\n", name, want.size(),
                                want.size() == 1 ? "value agrees" : "values agree", how)};
}

Array Scalar(Scalar value, DType type) {
  Array array(type, {});
  array.Set(0, value);
  return array;
}

}  // namespace

absl::Status Interpret(const Func& func, CallData& data, const HostCaller& call_host) {
  TC_ASSIGN_OR_RETURN(const Returned returned,
                      Interpret(func, ArgumentsOf(func, data), data.sizes, {call_host}));
  data.result = returned.value;
  return absl::OkStatus();
}

absl::StatusOr<Reference> Reference::Run(const Func& func, CallData inputs,
                                         const HostCaller& call_host, double math_ulps) {
  Reference reference;
  reference.func_ = func;
  reference.data_ = std::move(inputs);
  std::vector<Argument> args = ArgumentsOf(func, reference.data_);
  reference.roundings_.resize(args.size());
  const BufferSet written = WrittenBy(func);
  for (size_t i = 0; i < args.size(); ++i) {
    const Array& array = reference.data_.params[i];
    if (!written.contains(func.params[i].buffer) || !array.type().is_float()) continue;
    reference.roundings_[i].resize(array.size());
    args[i].roundings = reference.roundings_[i].data();
  }
  const auto deliver = [&](size_t param, const std::vector<int64_t>& shape, const Argument& value) {
    Array& array = reference.data_.params[param] = Array(func.params[param].buffer->type, shape);
    std::copy_n(static_cast<const char*>(value.data), array.bytes().size(),
                static_cast<char*>(array.data()));
    reference.roundings_[param].assign(
        value.roundings, value.roundings + (value.roundings != nullptr ? array.size() : 0));
    return absl::OkStatus();
  };
  TC_ASSIGN_OR_RETURN(const Returned returned, Interpret(func, args, reference.data_.sizes,
                                                         {call_host, math_ulps, deliver}));
  reference.data_.result = returned.value;
  reference.result_rounding_ = returned.rounding;
  return reference;
}

Verdict Reference::Compare(const CallData& got) const {
  Verdict all;
  const auto add = [&](const Verdict& one) {
    all.agrees &= one.agrees;
    all.report += one.report;
  };
  const BufferSet written = WrittenBy(func_);
  for (size_t i = 0; i < func_.params.size(); ++i) {
    const Param& param = func_.params[i];
    const bool is_output = written.contains(param.buffer);
    if (!is_output && got.params[i].bytes() == data_.params[i].bytes()) continue;
    const Verdict verdict =
        CompareArrays(param.name(), got.params[i], data_.params[i], roundings_[i]);
    if (is_output || !verdict.agrees) add(verdict);
  }
  if (!func_.result.is_void()) {
    add(CompareArrays("the result", Scalar(got.result, func_.result),
                      Scalar(data_.result, func_.result), {&result_rounding_, 1}));
  }
  return all;
}

}  // namespace tensorc::interp
