#include "compiler/interp/array.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "compiler/interp/packed.h"

namespace tensorc::interp {
Array::Array(DType type, std::vector<int64_t> shape, std::vector<int64_t> strides, int64_t margin)
    : type_(type), shape_(std::move(shape)), strides_(std::move(strides)) {
  size_ = std::count(shape_.begin(), shape_.end(), 0) > 0 ? 0 : 1;
  for (const int64_t extent : shape_) size_ *= extent;
  int64_t lowest = 0;
  int64_t end = strides_.empty() || size_ == 0 ? size_ : 1;
  for (size_t axis = 0; axis < strides_.size() && size_ > 0; ++axis) {
    const int64_t reach = (shape_[axis] - 1) * strides_[axis];
    (reach < 0 ? lowest : end) += reach;
  }
  origin_ = margin - lowest * type.bytes();
  bytes_.assign(origin_ + end * type.bytes() + margin, kFill);
}

Array Array::Borrowing(DType type, std::vector<int64_t> shape, std::string_view bytes,
                       std::shared_ptr<const void> owner, PageDropper drop_pages) {
  Array array;
  array.type_ = type;
  array.shape_ = std::move(shape);
  array.size_ = static_cast<int64_t>(bytes.size()) / type.bytes();
  array.borrowed_ = bytes;
  array.owner_ = std::move(owner);
  array.drop_pages_ = drop_pages;
  return array;
}

int64_t Array::ByteOffset(int64_t element) const {
  int64_t offset = strides_.empty() ? element : 0;
  for (size_t axis = strides_.size(); axis-- > 0; element /= shape_[axis]) {
    offset += element % shape_[axis] * strides_[axis];
  }
  return origin_ + offset * type_.bytes();
}

Scalar Array::Get(int64_t element) const {
  return LoadScalar(bytes().data() + ByteOffset(element), type_);
}

void Array::Set(int64_t element, Scalar value) {
  StoreScalar(&bytes_[ByteOffset(element)], type_, value);
}

std::string Array::IndexText(int64_t element) const {
  std::vector<int64_t> indices(shape_.size());
  for (size_t axis = shape_.size(); axis-- > 0; element /= shape_[axis]) {
    indices[axis] = element % shape_[axis];
  }
  return absl::StrCat("[", absl::StrJoin(indices, ", "), "]");
}

DLTensor Array::AsTensor() {
  return {.data = data(),
          .device = {kDLCPU, 0},
          .ndim = static_cast<int32_t>(shape_.size()),
          .dtype = ToDLDataType(type_),
          .shape = shape_.data(),
          .strides = strides_.empty() ? nullptr : strides_.data()};
}

}  // namespace tensorc::interp
