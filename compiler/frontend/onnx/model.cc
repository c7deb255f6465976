#include "compiler/frontend/onnx/model.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "compiler/base/error.h"
#include "compiler/frontend/onnx/codes.h"
#include "compiler/graph/views.h"

namespace tensorc::onnx {
namespace {

namespace fs = std::filesystem;
using graph::Bytes;
using graph::Invalid;

// By their numbers in TensorProto.DataType.
constexpr std::pair<const char*, DType> kTypes[] = {
    {"undefined", kVoid},      {"float", kFloat32},     {"uint8", kUInt8},
    {"int8", kInt8},           {"uint16", kUInt16},     {"int16", kInt16},
    {"int32", kInt32},         {"int64", kInt64},       {"string", kVoid},
    {"bool", kBool},           {"float16", kFloat16},   {"double", kFloat64},
    {"uint32", kUInt32},       {"uint64", kUInt64},     {"complex64", kVoid},
    {"complex128", kVoid},     {"bfloat16", kBFloat16}, {"float8e4m3fn", kVoid},
    {"float8e4m3fnuz", kVoid}, {"float8e5m2", kVoid},   {"float8e5m2fnuz", kVoid},
    {"uint4", kVoid},          {"int4", kVoid},         {"float4e2m1", kVoid},
    {"float8e8m0", kVoid},     {"uint2", kVoid},        {"int2", kVoid}};

struct UnmapFile {
  size_t size;

  void operator()(void* start) const { munmap(start, size); }
};

absl::StatusOr<Bytes> MapFile(const fs::path& path, struct stat& status) {
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  const char* problem = nullptr;
  void* address = nullptr;
  if (file < 0 || fstat(file, &status) != 0) {
    problem = "cannot open it";
  } else if (!S_ISREG(status.st_mode)) {
    problem = "it is not a regular file";
    errno = 0;
  } else if (status.st_size > 0) {
    address = mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    if (address == MAP_FAILED) problem = "cannot map it";
  }
  const std::string cause = errno == 0 ? "" : ": " + std::generic_category().message(errno);
  if (file >= 0) close(file);
  if (problem != nullptr) return Error(kIoError, path.string(), ": ", problem, cause);
  if (address == nullptr) return Bytes();
  const size_t size = status.st_size;
  return Bytes{{static_cast<const char*>(address), size},
               std::shared_ptr<void>(address, UnmapFile{size})};
}

bool IsWithin(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

// A link may lead into the folder where the model's own link leads, as in a Hugging Face cache.
fs::path DataFile(const fs::path& model, Text location) {
  const fs::path relative(location);
  if (location.empty() || location.find('\0') != Text::npos || relative.is_absolute() ||
      std::ranges::count(relative, fs::path("..")) > 0) {
    Invalid("its data file ", Quote(location), " is not a path inside the model's folder");
  }
  std::error_code error;
  fs::path file = fs::canonical(model.parent_path() / relative, error);
  if (error) {
    throw graph::Refusal{kIoError, absl::StrCat("cannot find its data file ", Quote(location),
                                                " beside the model: ", error.message())};
  }
  for (const fs::path& folder :
       {fs::canonical(model.parent_path(), error), fs::canonical(model, error).parent_path()}) {
    if (!folder.empty() && IsWithin(file, folder)) return file;
  }
  Invalid("its data file ", Quote(location), " is a link that leads out of the model's folder");
}

int64_t CountIn(const TensorProto& tensor, Text key, int64_t otherwise) {
  const auto found = tensor.external_data.find(key);
  if (found == tensor.external_data.end()) return otherwise;
  int64_t count = 0;
  if (!absl::SimpleAtoi(std::string(found->second), &count) || count < 0) {
    Invalid("the ", std::string(key), " of its data is ", Quote(found->second));
  }
  return count;
}

}  // namespace

absl::StatusOr<Model> Model::Load(const std::string& path) {
  Model model;
  TC_ASSIGN_OR_RETURN(model.bytes_, MapFile(path, model.status_));
  model.name_ = path;
  model.path_ = fs::absolute(path);
  return Parse(std::move(model));
}

absl::StatusOr<Model> Model::FromBytes(std::string bytes) {
  Model model;
  model.bytes_ = Bytes::Owning(std::move(bytes));
  model.name_ = "the model";
  return Parse(std::move(model));
}

absl::StatusOr<Model> Model::Parse(Model model) {
  try {
    model.proto_ = ParseModel(model.bytes_.view);
  } catch (const graph::Refusal& refusal) {
    return Error(refusal.code, model.name_, ": ", refusal.message);
  }
  return model;
}

absl::Status Model::CheckUnchanged() const {
  struct stat now = {};
  // A file that was removed or replaced by another lives on in the mapping.
  if (path_.empty() || stat(path_.c_str(), &now) != 0 || now.st_ino != status_.st_ino ||
      (now.st_size == status_.st_size && now.st_mtim.tv_sec == status_.st_mtim.tv_sec &&
       now.st_mtim.tv_nsec == status_.st_mtim.tv_nsec)) {
    return absl::OkStatus();
  }
  return Error(kIoError, name_, ": the file was written over since it was loaded; load it again");
}

Bytes TensorReader::ExternalBytes(const TensorProto& tensor, int64_t needed) {
  const auto named = tensor.external_data.find("location");
  const Text location = named == tensor.external_data.end() ? "" : named->second;
  if (model_.path_.empty()) {
    Invalid("its data is in the file ", Quote(location), ", so load the model from its path");
  }
  if (!files_.contains(location)) {
    struct stat status = {};
    const absl::StatusOr<Bytes> file = MapFile(DataFile(model_.path_, location), status);
    if (!file.ok()) throw graph::Refusal{kIoError, std::string(file.status().message())};
    files_[location] = *file;
  }
  const Bytes& file = files_[location];
  const int64_t offset = CountIn(tensor, "offset", 0);
  const int64_t length = CountIn(tensor, "length", needed);
  if (offset > std::ssize(file.view) || length > std::ssize(file.view) - offset) {
    Invalid("its data file ", Quote(location), " has ", file.view.size(), " bytes, too few for ",
            length, " at the offset ", offset);
  }
  return {file.view.substr(offset, length), file.owner};
}

graph::Tensor TensorReader::AddConstant(graph::Graph& graph, const TensorProto& tensor) {
  try {
    const Code* code = FindCode(tensor.type);
    const DType type = code != nullptr ? kUInt8 : TypeOf(tensor.type);
    const graph::Shape shape = graph::ShapeOf(tensor.dims);
    int64_t size = graph::FixedCount(graph::Joined(shape, {Index(type.bytes())})).value_or(-1);
    if (size < 0) Invalid("it has the shape ", graph::ShapeText(shape));
    if (code != nullptr) size = CeilDiv(size, 8 / code->bits);
    const Bytes bytes = tensor.is_external ? ExternalBytes(tensor, size)
                        : tensor.raw_data  ? Bytes{*tensor.raw_data, model_.bytes_.owner}
                                           : Bytes::Owning(ListedElements(tensor, type.bytes()));
    if (code == nullptr) return graph.AddConstant(type, tensor.dims, bytes);
    return Decoded(graph, *code, graph.AddConstant(type, {size}, bytes), shape);
  } catch (graph::Refusal& refusal) {
    refusal.message = absl::StrCat("the tensor ", Quote(tensor.name), ": ", refusal.message);
    throw;
  }
}

void DropPagesOf(const std::shared_ptr<const void>& owner) {
  if (const UnmapFile* file = std::get_deleter<UnmapFile>(owner)) {
    madvise(const_cast<void*>(owner.get()), file->size, MADV_DONTNEED);
  }
}

DType TypeOf(int64_t onnx_type) {
  if (onnx_type < 0 || onnx_type >= std::ssize(kTypes) || kTypes[onnx_type].second.is_void()) {
    graph::Unsupported("the element type ", OnnxTypeName(onnx_type), " is not supported");
  }
  return kTypes[onnx_type].second;
}

std::string OnnxTypeName(int64_t onnx_type) {
  if (onnx_type < 0 || onnx_type >= std::ssize(kTypes)) return absl::StrCat(onnx_type);
  return kTypes[onnx_type].first;
}

}  // namespace tensorc::onnx
