#include "compiler/frontend/onnx/proto.h"

#include <protozero/pbf_reader.hpp>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "compiler/graph/refusal.h"

namespace tensorc::onnx {
namespace {

using protozero::pbf_wire_type;

// One field of a message. Whoever does not ask for its value skips it.
class Field {
 public:
  explicit Field(protozero::pbf_reader reader) : reader_(reader) {}

  uint32_t number() const { return reader_.tag(); }

  Text text() {
    Expect(pbf_wire_type::length_delimited);
    const protozero::data_view view = reader_.get_view();
    return {view.data(), view.size()};
  }

  int64_t integer() {
    Expect(pbf_wire_type::varint);
    return reader_.get_int64();
  }

  // A repeated field may come packed or one number at a time.
  void ForEachInteger(absl::FunctionRef<void(int64_t)> visit) {
    if (reader_.wire_type() != pbf_wire_type::length_delimited) return visit(integer());
    for (const int64_t value : reader_.get_packed_int64()) visit(value);
  }

  template <typename Float>
  void AppendFloats(std::vector<Float>& values) {
    if (reader_.wire_type() != pbf_wire_type::length_delimited) {
      Expect(sizeof(Float) == 4 ? pbf_wire_type::fixed32 : pbf_wire_type::fixed64);
      values.push_back(sizeof(Float) == 4 ? reader_.get_float() : reader_.get_double());
    } else if constexpr (sizeof(Float) == 4) {
      for (const float value : reader_.get_packed_float()) values.push_back(value);
    } else {
      for (const double value : reader_.get_packed_double()) values.push_back(value);
    }
  }

 private:
  void Expect(pbf_wire_type type) const {
    if (reader_.wire_type() != type) throw protozero::unknown_pbf_wire_type_exception();
  }

  protozero::pbf_reader reader_;
};

void ForEachField(Text message, absl::FunctionRef<void(uint32_t, Field&)> visit) {
  try {
    for (protozero::pbf_reader reader(message.data(), message.size()); reader.next();
         reader.skip()) {
      Field field(reader);
      visit(field.number(), field);
    }
  } catch (const protozero::end_of_buffer_exception&) {
    graph::Invalid("it is not an ONNX model, or it is cut short");
  } catch (const protozero::exception&) {
    graph::Invalid("it is not an ONNX model, or it is damaged");
  }
}

Text DomainOf(Text name) { return name == "ai.onnx" ? "" : name; }

void AddEntry(Text bytes, std::map<Text, Text>& entries) {
  Text key;
  Text value;
  ForEachField(bytes, [&](uint32_t number, Field& field) {
    if (number == 1) key = field.text();
    if (number == 2) value = field.text();
  });
  entries[key] = value;
}

void AddOpset(Text bytes, Opsets& opsets) {
  Text domain;
  int64_t version = 0;
  ForEachField(bytes, [&](uint32_t number, Field& field) {
    if (number == 1) domain = DomainOf(field.text());
    if (number == 2) version = field.integer();
  });
  opsets[domain] = version;
}

AttributeProto ParseAttribute(Text bytes) {
  constexpr int64_t kFloat = 1;
  constexpr int64_t kInt = 2;
  AttributeProto attribute;
  int64_t type = 0;
  ForEachField(bytes, [&](uint32_t number, Field& field) {
    if (number == 1) attribute.name = field.text();
    if (number == 2 || number == 7) field.AppendFloats(attribute.floats);
    if (number == 3 || number == 8) {
      field.ForEachInteger([&](int64_t value) { attribute.ints.push_back(value); });
    }
    if (number == 4) attribute.text = field.text();
    if (number == 5) attribute.tensor = field.text();
    if (number == 6) attribute.graph = field.text();
    if (number == 9) attribute.texts.push_back(field.text());
    if (number == 20) type = field.integer();
    if (number == 21) attribute.reference = field.text();
  });
  // Some writers leave out a zero.
  if (type == kFloat) attribute.floats.resize(1);
  if (type == kInt) attribute.ints.resize(1);
  return attribute;
}

NodeProto ParseNode(Text bytes) {
  NodeProto node;
  ForEachField(bytes, [&](uint32_t number, Field& field) {
    if (number == 1) node.inputs.push_back(field.text());
    if (number == 2) node.outputs.push_back(field.text());
    if (number == 3) node.name = field.text();
    if (number == 4) node.op_type = field.text();
    if (number == 5) node.attributes.push_back(ParseAttribute(field.text()));
    if (number == 7) node.domain = DomainOf(field.text());
    if (number == 8) node.overload = field.text();
  });
  return node;
}

std::vector<Dimension> ParseShape(Text bytes) {
  std::vector<Dimension> shape;
  ForEachField(bytes, [&](uint32_t outer, Field& dimension) {
    if (outer != 1) return;
    shape.emplace_back();
    ForEachField(dimension.text(), [&](uint32_t number, Field& field) {
      if (number == 1) shape.back().value = field.integer();
      if (number == 2) shape.back().name = field.text();
    });
  });
  return shape;
}

ValueInfoProto ParseValueInfo(Text bytes) {
  ValueInfoProto info;
  const auto of_tensor = [&](uint32_t number, Field& field) {
    if (number == 1) info.type = static_cast<int32_t>(field.integer());
    if (number == 2) info.shape = ParseShape(field.text());
  };
  const auto of_type = [&](uint32_t number, Field& field) {
    if (number == 1) ForEachField(field.text(), of_tensor);
  };
  ForEachField(bytes, [&](uint32_t number, Field& field) {
    if (number == 1) info.name = field.text();
    if (number == 2) ForEachField(field.text(), of_type);
  });
  return info;
}

FunctionProto ParseFunction(Text bytes) {
  FunctionProto function;
  ForEachField(bytes, [&](uint32_t number, Field& field) {
    if (number == 1) function.name = field.text();
    if (number == 4) function.inputs.push_back(field.text());
    if (number == 5) function.outputs.push_back(field.text());
    if (number == 7) function.nodes.push_back(ParseNode(field.text()));
    if (number == 9) AddOpset(field.text(), function.opsets);
    if (number == 10) function.domain = DomainOf(field.text());
    if (number == 11) function.defaults.push_back(ParseAttribute(field.text()));
    if (number == 13) function.overload = field.text();
  });
  return function;
}

template <typename Float>
void AppendFloatBytes(Field& field, std::string& bytes) {
  std::vector<Float> values;
  field.AppendFloats(values);
  bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Float));
}

}  // namespace

ModelProto ParseModel(Text bytes) {
  if (bytes.empty()) graph::Invalid("it is empty");
  if (bytes.starts_with("version https://git-lfs")) {
    graph::Invalid("it is a Git LFS pointer, not the model; fetch that with `git lfs pull`");
  }
  if (absl::StripLeadingAsciiWhitespace({bytes.data(), bytes.size()}).substr(0, 1) == "<") {
    graph::Invalid("it is a web page, not an ONNX model");
  }
  ModelProto model;
  bool has_graph = false;
  ForEachField(bytes, [&](uint32_t number, Field& field) {
    if (number == 2) model.producer = field.text();
    if (number == 4) model.domain = field.text();
    if (number == 5) model.version = field.integer();
    if (number == 6) model.description = field.text();
    if (number == 7) model.graph = ParseGraph(field.text());
    if (number == 8) AddOpset(field.text(), model.opsets);
    if (number == 14) AddEntry(field.text(), model.metadata);
    if (number == 25) model.functions.push_back(ParseFunction(field.text()));
    has_graph |= number == 7;
  });
  if (!has_graph || model.opsets.empty()) {
    graph::Invalid("it is not an ONNX model, or it is cut short: it has no ",
                   has_graph ? "opset" : "graph");
  }
  return model;
}

GraphProto ParseGraph(Text bytes) {
  GraphProto graph;
  ForEachField(bytes, [&](uint32_t number, Field& field) {
    if (number == 1) graph.nodes.push_back(ParseNode(field.text()));
    if (number == 2) graph.name = field.text();
    if (number == 5) graph.initializers.push_back(ParseTensor(field.text()));
    if (number == 11) graph.inputs.push_back(ParseValueInfo(field.text()));
    if (number == 12) graph.outputs.push_back(ParseValueInfo(field.text()));
    graph.has_sparse_initializers |= number == 15;
  });
  return graph;
}

TensorProto ParseTensor(Text bytes) {
  TensorProto tensor{.encoded = bytes};
  ForEachField(bytes, [&](uint32_t number, Field& field) {
    if (number == 1) field.ForEachInteger([&](int64_t extent) { tensor.dims.push_back(extent); });
    if (number == 2) tensor.type = static_cast<int32_t>(field.integer());
    if (number == 8) tensor.name = field.text();
    if (number == 9) tensor.raw_data = field.text();
    if (number == 13) AddEntry(field.text(), tensor.external_data);
    if (number == 14) tensor.is_external = field.integer() == 1;
  });
  return tensor;
}

std::string ListedElements(const TensorProto& tensor, int element_bytes) {
  std::string bytes;
  ForEachField(tensor.encoded, [&](uint32_t number, Field& field) {
    if (number == 4) AppendFloatBytes<float>(field, bytes);
    if (number == 10) AppendFloatBytes<double>(field, bytes);
    if (number != 5 && number != 7 && number != 11) return;
    field.ForEachInteger(
        [&](int64_t value) { bytes.append(reinterpret_cast<const char*>(&value), element_bytes); });
  });
  return bytes;
}

}  // namespace tensorc::onnx
