// The layout of a .tcmod file, which the runtime reads in place. Everything is little-endian.
// Stored modules depend on every number and offset here; docs/compatibility.md has the rules.
#ifndef TENSORC_RUNTIME_FORMAT_MODULE_FORMAT_H_
#define TENSORC_RUNTIME_FORMAT_MODULE_FORMAT_H_

#include <cstddef>
#include <cstdint>

#include "tensorc/runtime.h"

namespace tensorc::runtime {

inline constexpr char kModuleMagic[8] = {'\x89', 'T', 'C', 'M', 'O', 'D', '\r', '\n'};
inline constexpr uint32_t kFormatVersion = 1;

// Followed by `num_sections` SectionRecords, and then the sections, each aligned to 64 bytes.
struct ModuleHeader {
  char magic[8];
  uint32_t version;
  uint32_t num_sections;
  uint64_t length;    // Of the whole file.
  uint64_t checksum;  // Checksum() of all that follows the header, seeded with `num_sections`.
};

// Changes whenever one of the 8-byte words does.
uint64_t Checksum(const void* bytes, size_t size, uint64_t seed);

enum class SectionTag : uint32_t {
  kVariant = 1,   // A VariantRecord and what it points to.
  kImage = 2,     // An ELF shared object.
  kConstant = 3,  // The elements of a tensor.
  kSource = 4,    // A kind, such as "opencl", then text; each ends with a zero byte.
};

struct SectionRecord {
  // A flag: a runtime that does not know the tag must refuse the module, and not skip the section.
  static constexpr uint32_t kRequired = 1;
  SectionTag tag;
  uint32_t flags;
  uint64_t offset;
  uint64_t length;
};
inline constexpr uint32_t kNoSection = UINT32_MAX;

// Elements elsewhere in the same section, `offset` bytes from this record, which is never copied.
template <typename T>
struct Array {
  int32_t offset;
  uint32_t count;

  const T* begin() const {
    return reinterpret_cast<const T*>(reinterpret_cast<const char*>(this) + offset);
  }
  const T* end() const { return begin() + count; }
  const T& operator[](size_t index) const { return begin()[index]; }
};

// `count` includes a final zero byte.
using Text = Array<char>;

// A step of a postfix program over the size symbols.
struct SizeOp {
  enum Code : int64_t { kConstant, kSymbol, kAdd, kSub, kMul, kFloorDiv, kFloorMod, kMin, kMax };
  Code code;
  int64_t operand = 0;  // The constant, or the symbol's index.
};
inline constexpr int kMaxSizeStack = 64;

// An extent or a stride.
struct SizeRecord {
  enum Kind : int64_t { kFixed, kSymbol, kDerived };
  Kind kind;
  int64_t value;  // The symbol's index, or the fixed size; TC_UNKNOWN_SIZE if it depends on data.
  Array<SizeOp> program;
  Text text;
};

struct ParamRecord {
  static constexpr int32_t kScalar = -1;
  // As `is_written`: the code writes it through KernelTable::deliver alone.
  static constexpr uint32_t kShapedByData = 2;
  int32_t rank;
  DLDataType dtype;
  uint32_t is_written;
  int32_t symbol;  // The size symbol that a scalar gives its value to, or -1.
  Array<SizeRecord> shape;
  Array<SizeRecord> strides;  // Empty for a compact buffer.
  Text name;
  Text type;
};

// Two buffer parameters that may be exactly the same tensor, though one is written.
struct AliasRecord {
  uint32_t first;
  uint32_t second;
};

// An empty program stands for a count that is not known.
struct StageRecord {
  Text name;
  Array<SizeOp> flops;
  Array<SizeOp> bytes;
};

struct FunctionRecord {
  Text name;
  Array<ParamRecord> params;
  Array<Text> symbols;
  Array<AliasRecord> aliases;
  Array<uint32_t> constants;  // Section indices.
  Array<StageRecord> stages;
  DLDataType result;  // 0 bits for none.
  uint32_t is_profiled;
  // Addresses in the image.
  uint64_t entry;
  uint64_t workspace_size;
};

struct DeviceFailureRecord {
  int64_t code;
  Text message;
};

struct VariantRecord {
  Text target;
  Text architecture;
  Text features;  // Separated by spaces.
  uint32_t device_type;
  uint32_t table_size;  // How much of KernelTable its code may use.
  uint32_t image;       // A section index, or kNoSection if the code is linked or interpreted.
  uint32_t source;      // The section of OpenCL C, or kNoSection.
  Array<FunctionRecord> functions;
  Text extensions;  // Of OpenCL, separated by spaces.
  Text build_options;
  Array<Text> kernels;
  Array<DeviceFailureRecord> failures;
};

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_FORMAT_MODULE_FORMAT_H_
