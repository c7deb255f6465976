// Translates a model, each operator with the meaning that it has in the model's opset.

#ifndef TENSORC_COMPILER_FRONTEND_ONNX_IMPORT_H_
#define TENSORC_COMPILER_FRONTEND_ONNX_IMPORT_H_

#include <set>

#include "absl/status/statusor.h"
#include "compiler/frontend/onnx/model.h"
#include "compiler/graph/entry.h"

namespace tensorc::onnx {

// An input of one call, for which the model is specialised.
struct Example {
  DType type;
  std::vector<int64_t> shape;
  std::optional<std::string> bytes;  // If it has at most Graph::kMostKnownElements.
};

struct ImportOptions {
  std::map<std::string, int64_t> dimensions;
  // These inputs get these shapes. One whose values decide a shape becomes a constant. An
  // initializer that is also an input stays an input if it is here.
  std::map<std::string, Example> examples;
  // The numbers of the guesses that take the else side of their branch.
  std::set<int> else_guesses;
};

absl::StatusOr<graph::Entry> Import(const Model& model, const ImportOptions& options);

// For each operator that has no translation, the names of its nodes.
std::map<std::string, std::vector<std::string>> UnsupportedOperators(const Model& model);

// The name of the size for a dimension of an input that is not fixed.
std::string SizeName(const ValueInfoProto& input, size_t axis);

}  // namespace tensorc::onnx

#endif  // TENSORC_COMPILER_FRONTEND_ONNX_IMPORT_H_
