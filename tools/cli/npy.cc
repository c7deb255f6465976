#include "tools/cli/npy.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "tensorc/runtime.h"
#include "tools/cli/array.h"
#include "tools/cli/files.h"
#include "tools/cli/handles.h"

namespace tensorc::cli {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";

struct TypeName {
  std::string_view name;
  uint8_t code;
  uint8_t bits;
};
constexpr TypeName kTypes[] = {{"b1", kDLBool, 8},   {"i1", kDLInt, 8},    {"i2", kDLInt, 16},
                               {"i4", kDLInt, 32},   {"i8", kDLInt, 64},   {"u1", kDLUInt, 8},
                               {"u2", kDLUInt, 16},  {"u4", kDLUInt, 32},  {"u8", kDLUInt, 64},
                               {"f2", kDLFloat, 16}, {"f4", kDLFloat, 32}, {"f8", kDLFloat, 64},
                               {"V2", kDLBfloat, 16}};

struct Header {
  DLDataType dtype;
  bool is_big_endian;
  bool is_fortran_order;
  std::vector<int64_t> shape;
};

std::runtime_error BadHeader() { return std::runtime_error("the .npy header is malformed"); }

void Skip(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

// The header is a Python dictionary. This gives its text from the value of `key` on.
std::string_view ValueOf(std::string_view header, std::string_view key) {
  const size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) throw BadHeader();
  header.remove_prefix(colon + 1);
  Skip(header, " ");
  if (header.empty()) throw BadHeader();
  return header;
}

std::vector<int64_t> ParseShape(std::string_view text) {
  if (!text.starts_with('(')) throw BadHeader();
  std::vector<int64_t> shape;
  for (Skip(text, "( "); !text.starts_with(')'); Skip(text, "L, ")) {
    int64_t& extent = shape.emplace_back();
    const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), extent);
    if (status != std::errc() || extent < 0) throw BadHeader();
    text.remove_prefix(end - text.data());
  }
  return shape;
}

Header ParseHeader(std::string_view text) {
  std::string_view type = ValueOf(text, "descr");
  if (type.starts_with('[')) throw std::runtime_error("structured arrays are not supported");
  type = type.substr(1, type.find(type[0], 1) - 1);
  const bool is_big_endian = type.starts_with('>');
  const std::string spelling(type);
  Skip(type, "<>|=");
  for (const TypeName& known : kTypes) {
    if (known.name != type) continue;
    return {{known.code, known.bits, 1},
            is_big_endian,
            ValueOf(text, "fortran_order").starts_with("True"),
            ParseShape(ValueOf(text, "shape"))};
  }
  throw std::runtime_error("the dtype '" + spelling + "' is not supported");
}

std::string_view Take(std::string_view& bytes, size_t count) {
  if (bytes.size() < count) throw std::runtime_error("the .npy file is truncated");
  return std::exchange(bytes, bytes.substr(count)).substr(0, count);
}

Array Parse(tc_context* context, std::string_view bytes) {
  if (bytes.starts_with("PK")) throw std::runtime_error("this is an .npz archive; use numpy.save");
  if (!bytes.starts_with(kMagic)) throw std::runtime_error("not a .npy file");
  const int version = Take(bytes, kMagic.size() + 2)[kMagic.size()];
  if (version < 1 || version > 3) {
    throw std::runtime_error(".npy version " + std::to_string(version) + " is not supported");
  }
  uint32_t header_size = 0;
  Take(bytes, version == 1 ? 2 : 4).copy(reinterpret_cast<char*>(&header_size), 4);
  const Header header = ParseHeader(Take(bytes, header_size));

  // Checked before anything is allocated, because the header may claim any size.
  const size_t element = header.dtype.bits / 8;
  std::vector<int64_t> column_major;
  int64_t count = 1;
  for (const int64_t extent : header.shape) {
    column_major.push_back(count);
    if (__builtin_mul_overflow(count, extent, &count)) throw BadHeader();
  }
  const std::string_view data = Take(bytes, std::min<size_t>(count, bytes.size() + 1) * element);

  Array array(context, header.dtype, header.shape,
              header.is_fortran_order ? column_major : std::vector<int64_t>());
  const std::span<char> stored = array.bytes();
  data.copy(stored.data(), stored.size());
  for (size_t i = 0; header.is_big_endian && i < stored.size(); i += element) {
    std::reverse(&stored[i], &stored[i] + element);
  }
  if (header.dtype.code == kDLBool) {
    for (char& byte : stored) byte = byte == 0 ? 0 : 1;
  }
  if (header.is_fortran_order) return array.CopyTo(kCpu);
  return array;
}

std::string DescribeType(DLDataType dtype) {
  const TypeName* type = kTypes;
  while (type->code != dtype.code || type->bits != dtype.bits) ++type;
  return (dtype.bits == 8 ? "|" : "<") + std::string(type->name);
}

}  // namespace

Array ReadNpy(tc_context* context, const std::string& path) {
  const std::string bytes = ReadFile(path);
  try {
    return Parse(context, bytes);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(DisplayName(path) + ": " + error.what());
  }
}

void WriteNpy(const Array& array, const std::string& path, OutputFiles& files) {
  std::string shape;
  for (const int64_t extent : array.shape()) {
    shape += (shape.empty() ? "" : ", ") + std::to_string(extent);
  }
  std::string header = "{'descr': '" + DescribeType(array.view().dtype) +
                       "', 'fortran_order': False, 'shape': (" + shape +
                       (array.shape().size() == 1 ? ",), }" : "), }");
  constexpr size_t kDataAlignment = 64;
  const size_t unpadded = kMagic.size() + 4 + header.size() + 1;
  header.append(-unpadded % kDataAlignment, ' ').push_back('\n');
  const char version_and_size[] = {1, 0, static_cast<char>(header.size() % 256),
                                   static_cast<char>(header.size() / 256)};
  const Array compact = array.CopyTo(kCpu);
  const std::span<char> data = compact.bytes();
  files.Add(path, {kMagic, {version_and_size, 4}, header, {data.data(), data.size()}});
}

}  // namespace tensorc::cli
