#ifndef TENSORC_COMPILER_INTERP_ARRAY_H_
#define TENSORC_COMPILER_INTERP_ARRAY_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/interp/packed.h"

namespace tensorc::interp {

// A tensor on the host that owns its elements. It is copied whole.
class Array {
 public:
  Array() = default;
  // Empty `strides` mean compact. `margin` more bytes lie on each side. Every byte starts as kFill.
  Array(DType type, std::vector<int64_t> shape, std::vector<int64_t> strides = {},
        int64_t margin = 0);

  using PageDropper = void (*)(const std::shared_ptr<const void>& owner);

  // A compact array that is only read, over bytes that last as long as `owner` or else the array.
  static Array Borrowing(DType type, std::vector<int64_t> shape, std::string_view bytes,
                         std::shared_ptr<const void> owner = nullptr,
                         PageDropper drop_pages = nullptr);
  // Says that borrowed bytes will not be read for a while.
  void DropPages() const {
    if (drop_pages_ != nullptr) drop_pages_(owner_);
  }

  static constexpr char kFill = 0x6B;

  DType type() const { return type_; }
  const std::vector<int64_t>& shape() const { return shape_; }
  const std::vector<int64_t>& strides() const { return strides_; }
  int64_t size() const { return size_; }

  // Elements are numbered in row-major order.
  Scalar Get(int64_t element) const;
  void Set(int64_t element, Scalar value);
  // "[2, 0]"
  std::string IndexText(int64_t element) const;

  void* data() { return const_cast<char*>(bytes().data()) + origin_; }
  // With the margins, and any gaps between elements.
  std::string_view bytes() const { return borrowed_.empty() ? bytes_ : borrowed_; }
  // Valid until the array moves.
  DLTensor AsTensor();

 private:
  int64_t ByteOffset(int64_t element) const;

  DType type_;
  std::vector<int64_t> shape_;
  std::vector<int64_t> strides_;
  int64_t size_ = 0;
  int64_t origin_ = 0;
  std::string bytes_;
  std::string_view borrowed_;
  std::shared_ptr<const void> owner_;
  PageDropper drop_pages_ = nullptr;
};

}  // namespace tensorc::interp

#endif  // TENSORC_COMPILER_INTERP_ARRAY_H_
