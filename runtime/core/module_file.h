#ifndef TENSORC_RUNTIME_CORE_MODULE_FILE_H_
#define TENSORC_RUNTIME_CORE_MODULE_FILE_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/format/module_format.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

// Checks the magic and the version, then that the file is as long as it says. `bytes` need only be
// the start of a file of `size` bytes; a negative `size` is not known yet.
tc_error* CheckHeader(std::span<const char> bytes, int64_t size, ModuleHeader* header);

// Whether a function of `variant` takes the section `constant`.
bool Uses(const VariantRecord& variant, uint32_t constant);

// A view of a module's bytes, which are aligned to kAlignment.
class ModuleFile {
 public:
  ModuleFile() = default;
  explicit ModuleFile(std::span<const char> bytes) : bytes_(bytes) {}

  // Once this passes, every offset and index in the module can be followed with no further check.
  tc_error* Check() const;

  std::span<const char> bytes() const { return bytes_; }
  const ModuleHeader& header() const {
    return *reinterpret_cast<const ModuleHeader*>(bytes_.data());
  }
  std::span<const SectionRecord> sections() const {
    return {reinterpret_cast<const SectionRecord*>(&header() + 1), header().num_sections};
  }
  std::span<const char> Contents(const SectionRecord& section) const {
    return bytes_.subspan(section.offset, section.length);
  }
  std::span<const char> Contents(uint32_t index) const { return Contents(sections()[index]); }

  // Null past the last one.
  const VariantRecord* Variant(size_t index) const;
  size_t NumVariants() const;
  // The text of a source section.
  const char* Source(uint32_t index) const;
  // Null if there is none of that kind.
  const char* FindSource(const char* kind) const;

 private:
  std::span<const char> bytes_;
};

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_MODULE_FILE_H_
