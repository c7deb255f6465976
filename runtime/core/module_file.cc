#include "runtime/core/module_file.h"

#include <algorithm>
#include <bitset>
#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "runtime/base/error.h"
#include "runtime/core/layout.h"
#include "runtime/format/kernel_abi.h"
#include "runtime/format/module_format.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {
namespace {

class VariantChecker {
 public:
  VariantChecker(const ModuleFile& file, std::span<const char> section)
      : file_(file), section_(section) {}

  bool IsValid() {
    if (section_.size() < sizeof(VariantRecord)) return false;
    const auto& variant = *reinterpret_cast<const VariantRecord*>(section_.data());
    return IsValid(variant.target) && IsValid(variant.architecture) && IsValid(variant.features) &&
           (variant.image == kNoSection || HasTag(variant.image, SectionTag::kImage)) &&
           (variant.device_type != kDLOpenCL || HasTag(variant.source, SectionTag::kSource)) &&
           AreValid(variant.functions) && IsValid(variant.extensions) &&
           IsValid(variant.build_options) && AreValid(variant.kernels) &&
           AreValid(variant.failures);
  }

 private:
  bool HasTag(uint32_t index, SectionTag tag) const {
    return index < file_.sections().size() && file_.sections()[index].tag == tag;
  }

  template <typename T>
  bool IsInside(const Array<T>& array) const {
    const int64_t start = reinterpret_cast<const char*>(&array) - section_.data() + array.offset;
    const auto end = static_cast<int64_t>(start + (array.count * sizeof(T)));
    return start >= 0 && end <= std::ssize(section_) &&
           (array.count == 0 || start % alignof(T) == 0);
  }

  template <typename T>
  bool AreValid(const Array<T>& array) {
    if (!IsInside(array)) return false;
    for (const T& element : array) {
      if (!IsValid(element)) return false;
    }
    return true;
  }

  bool IsValid(const Text& text) const {
    return IsInside(text) && text.count > 0 && text[text.count - 1] == '\0';
  }

  bool IsValid(const DeviceFailureRecord& failure) const { return IsValid(failure.message); }

  bool IsValid(uint32_t constant) const { return HasTag(constant, SectionTag::kConstant); }

  bool IsSymbol(int64_t index) const { return index >= 0 && index < function_->symbols.count; }

  bool Defines(int64_t symbol) {
    if (!IsSymbol(symbol)) return false;
    defined_[symbol] = true;
    return true;
  }

  bool IsValid(const Array<SizeOp>& program) const {
    if (!IsInside(program)) return false;
    int depth = 0;
    for (const SizeOp& op : program) {
      if (op.code < SizeOp::kConstant || op.code > SizeOp::kMax) return false;
      if (op.code == SizeOp::kSymbol && !IsSymbol(op.operand)) return false;
      depth += op.code <= SizeOp::kSymbol ? 1 : -1;
      if (depth < 1 || depth > kMaxSizeStack) return false;
    }
    return depth <= 1;
  }

  bool IsValid(const SizeRecord& size) {
    if (!IsValid(size.text)) return false;
    if (size.kind == SizeRecord::kSymbol) return Defines(size.value);
    return size.kind == SizeRecord::kFixed ||
           (size.kind == SizeRecord::kDerived && size.program.count > 0 && IsValid(size.program));
  }

  static bool IsScalarType(DLDataType dtype) {
    return IsSupported(dtype) || dtype.code == kDLOpaqueHandle;
  }

  bool IsValid(const ParamRecord& param) {
    if (!IsValid(param.name) || !IsValid(param.type)) return false;
    if (!AreValid(param.shape) || !AreValid(param.strides)) return false;
    if (param.rank == ParamRecord::kScalar) {
      return IsScalarType(param.dtype) && param.shape.count == 0 && param.strides.count == 0 &&
             param.is_written == 0 && (param.symbol == -1 || Defines(param.symbol));
    }
    return IsSupported(param.dtype) && param.rank <= TC_MAX_RANK && param.symbol == -1 &&
           std::cmp_equal(param.shape.count, param.rank) &&
           (param.strides.count == 0 || param.strides.count == param.shape.count);
  }

  bool IsValid(const StageRecord& stage) const {
    return IsValid(stage.name) && IsValid(stage.flops) && IsValid(stage.bytes);
  }

  bool IsValid(const FunctionRecord& function) {
    function_ = &function;
    defined_.reset();
    return uint64_t{function.params.count} + function.symbols.count <= kMaxSlots &&
           IsValid(function.name) && AreValid(function.symbols) && AreValid(function.params) &&
           defined_.count() == function.symbols.count && IsInside(function.aliases) &&
           AreValid(function.constants) && AreValid(function.stages) &&
           (function.result.bits == 0 || IsScalarType(function.result));
  }

  const ModuleFile& file_;
  std::span<const char> section_;
  const FunctionRecord* function_ = nullptr;
  std::bitset<kMaxSlots> defined_;  // The symbols that some argument gives a value.
};

bool IsSource(std::span<const char> contents) {
  return !contents.empty() && contents.back() == '\0' &&
         std::strlen(contents.data()) + 1 < contents.size();
}

tc_error* Malformed(const char* what) {
  return Error(TC_INVALID_MODULE, "the module is malformed: %s", what);
}

}  // namespace

tc_error* CheckHeader(std::span<const char> bytes, int64_t size, ModuleHeader* header) {
  if (bytes.empty()) return Error(TC_INVALID_MODULE, "not a tensorc module: it is empty");
  if (std::memcmp(bytes.data(), kModuleMagic, std::min(bytes.size(), sizeof(kModuleMagic))) != 0) {
    return Error(TC_INVALID_MODULE, "not a tensorc module");
  }
  if (bytes.size() < sizeof(ModuleHeader)) {
    return Error(TC_INVALID_MODULE, "the module is truncated: it has only %zu bytes", bytes.size());
  }
  std::memcpy(header, bytes.data(), sizeof(ModuleHeader));
  if (header->version > kFormatVersion) {
    return Error(TC_UNSUPPORTED,
                 "the module has format version %u, and this runtime reads up to version %u; "
                 "update the runtime",
                 header->version, kFormatVersion);
  }
  if (header->version == 0 || header->length < sizeof(ModuleHeader)) {
    return Error(TC_INVALID_MODULE, "the module is damaged: its header is wrong");
  }
  if (size < 0 || std::cmp_equal(size, header->length)) return nullptr;
  return Error(TC_INVALID_MODULE, "the module is %s: it has %" PRId64 " bytes, expected %" PRIu64,
               std::cmp_less(size, header->length) ? "truncated" : "damaged", size, header->length);
}

tc_error* ModuleFile::Check() const {
  ModuleHeader header = {};
  TC_TRY(CheckHeader(bytes_, std::ssize(bytes_), &header));
  const std::span<const char> body = bytes_.subspan(sizeof(header));
  if (Checksum(body.data(), body.size(), header.num_sections) != header.checksum) {
    return Error(TC_INVALID_MODULE, "the module is damaged: its checksum is wrong");
  }
  if (header.num_sections > body.size() / sizeof(SectionRecord)) return Malformed("its directory");
  for (const SectionRecord& section : sections()) {
    if (section.offset % kAlignment != 0 || section.offset > bytes_.size() ||
        section.length > bytes_.size() - section.offset) {
      return Malformed("a misplaced section");
    }
    switch (section.tag) {
      case SectionTag::kVariant:
        if (!VariantChecker(*this, Contents(section)).IsValid()) return Malformed("a signature");
        break;
      case SectionTag::kSource:
        if (!IsSource(Contents(section))) return Malformed("a source section");
        break;
      case SectionTag::kImage:
      case SectionTag::kConstant:
        break;
      default:
        if ((section.flags & SectionRecord::kRequired) == 0) break;
        return Error(TC_UNSUPPORTED, "the module needs a section of kind %u; update the runtime",
                     static_cast<uint32_t>(section.tag));
    }
  }
  return NumVariants() == 0 ? Malformed("it has no variant") : nullptr;
}

const VariantRecord* ModuleFile::Variant(size_t index) const {
  for (const SectionRecord& section : sections()) {
    if (section.tag == SectionTag::kVariant && index-- == 0) {
      return reinterpret_cast<const VariantRecord*>(Contents(section).data());
    }
  }
  return nullptr;
}

size_t ModuleFile::NumVariants() const {
  size_t count = 0;
  while (Variant(count) != nullptr) ++count;
  return count;
}

const char* ModuleFile::Source(uint32_t index) const {
  const char* kind = Contents(index).data();
  return kind + std::strlen(kind) + 1;
}

const char* ModuleFile::FindSource(const char* kind) const {
  for (uint32_t i = 0; i < sections().size(); ++i) {
    if (sections()[i].tag == SectionTag::kSource && std::strcmp(Contents(i).data(), kind) == 0) {
      return Source(i);
    }
  }
  return nullptr;
}

bool Uses(const VariantRecord& variant, uint32_t constant) {
  for (const FunctionRecord& function : variant.functions) {
    for (const uint32_t index : function.constants) {
      if (index == constant) return true;
    }
  }
  return false;
}

}  // namespace tensorc::runtime
