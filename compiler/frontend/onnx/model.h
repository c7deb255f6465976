// An ONNX file and its data files, mapped into memory so that weights are never copied to be read.

#ifndef TENSORC_COMPILER_FRONTEND_ONNX_MODEL_H_
#define TENSORC_COMPILER_FRONTEND_ONNX_MODEL_H_

#include <sys/stat.h>

#include <filesystem>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "compiler/frontend/onnx/proto.h"
#include "compiler/graph/graph.h"

namespace tensorc::onnx {

class Model {
 public:
  // Each fails with a kProgramError for what is not a model.
  static absl::StatusOr<Model> Load(const std::string& path);
  // A model from bytes has no folder, and so no external data.
  static absl::StatusOr<Model> FromBytes(std::string bytes);

  const ModelProto& proto() const { return proto_; }
  // Starts messages about it.
  const std::string& name() const { return name_; }

  // Fails if the file has been written over since it was loaded.
  absl::Status CheckUnchanged() const;

 private:
  friend class TensorReader;

  static absl::StatusOr<Model> Parse(Model model);

  std::string name_;
  std::filesystem::path path_;  // Absolute, or empty.
  struct stat status_ = {};
  graph::Bytes bytes_;
  ModelProto proto_;
};

// Finds the elements of a model's tensors. It maps each data file once.
class TensorReader {
 public:
  explicit TensorReader(const Model& model) : model_(model) {}

  // Throws a graph::Refusal.
  graph::Tensor AddConstant(graph::Graph& graph, const TensorProto& tensor);

 private:
  graph::Bytes ExternalBytes(const TensorProto& tensor, int64_t needed);

  const Model& model_;
  std::map<Text, graph::Bytes> files_;
};

// If `owner` is that of a mapped file, takes its pages out of the process until they are read
// again.
void DropPagesOf(const std::shared_ptr<const void>& owner);

// Throws a graph::Refusal for a type that the compiler lacks.
DType TypeOf(int64_t onnx_type);
// As the standard writes it in "tensor(float)".
std::string OnnxTypeName(int64_t onnx_type);

inline std::string Quote(Text name) { return "'" + std::string(name) + "'"; }

}  // namespace tensorc::onnx

#endif  // TENSORC_COMPILER_FRONTEND_ONNX_MODEL_H_
