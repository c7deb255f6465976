// The messages of onnx.proto, as far as a compiler needs them. They point into the file's bytes.
// What may be large or nested, a tensor's data and a subgraph, stays encoded until it is used.

#ifndef TENSORC_COMPILER_FRONTEND_ONNX_PROTO_H_
#define TENSORC_COMPILER_FRONTEND_ONNX_PROTO_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tensorc::onnx {

using Text = std::string_view;

struct TensorProto {
  Text name;
  int32_t type = 0;
  std::vector<int64_t> dims;
  std::optional<Text> raw_data;
  bool is_external = false;
  std::map<Text, Text> external_data;
  Text encoded;  // The whole message.
};

struct AttributeProto {
  Text name;
  Text reference;  // In a function's body: the attribute of the call that this one stands for.
  std::vector<int64_t> ints;  // A single number is a list of one.
  std::vector<float> floats;
  Text text;
  std::vector<Text> texts;
  std::optional<Text> tensor;
  std::optional<Text> graph;
};

struct NodeProto {
  Text name;
  Text op_type;
  Text domain;  // Empty for the standard's own.
  Text overload;
  std::vector<Text> inputs;
  std::vector<Text> outputs;
  std::vector<AttributeProto> attributes;
};

struct Dimension {
  int64_t value = -1;  // Negative if it is not fixed.
  Text name;
};

struct ValueInfoProto {
  Text name;
  int32_t type = 0;  // 0 unless it is a tensor.
  std::optional<std::vector<Dimension>> shape;
};

struct GraphProto {
  Text name;
  std::vector<NodeProto> nodes;
  std::vector<TensorProto> initializers;
  std::vector<ValueInfoProto> inputs;
  std::vector<ValueInfoProto> outputs;
  bool has_sparse_initializers = false;
};

// The version of each domain.
using Opsets = std::map<Text, int64_t>;

struct FunctionProto {
  Text name;
  Text domain;
  Text overload;
  std::vector<Text> inputs;
  std::vector<Text> outputs;
  std::vector<AttributeProto> defaults;
  std::vector<NodeProto> nodes;
  Opsets opsets;
};

struct ModelProto {
  Text producer;
  Text domain;
  Text description;
  int64_t version = 0;
  std::map<Text, Text> metadata;
  Opsets opsets;
  GraphProto graph;
  std::vector<FunctionProto> functions;
};

// These throw a graph::Refusal for bytes that are not such a message.
ModelProto ParseModel(Text bytes);
GraphProto ParseGraph(Text bytes);
TensorProto ParseTensor(Text bytes);
// The elements that a tensor holds as a list of numbers, each cut to `element_bytes`.
std::string ListedElements(const TensorProto& tensor, int element_bytes);

}  // namespace tensorc::onnx

#endif  // TENSORC_COMPILER_FRONTEND_ONNX_PROTO_H_
