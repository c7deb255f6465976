#ifndef TENSORC_TESTS_SUPPORT_CLIENT_H_
#define TENSORC_TESTS_SUPPORT_CLIENT_H_

// For tests that use only the public interface.
#include <cstdint>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "tensorc/tensorc.hpp"

namespace tensorc {

// A compact tensor that converts to an argument, and that container matchers take.
template <typename T>
class Data : public std::vector<std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>> {
 public:
  using Elements = std::vector<std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>>;

  Data(std::initializer_list<typename Elements::value_type> values)
      : Elements(values), shape_{static_cast<int64_t>(values.size())} {}
  Data(std::vector<int64_t> shape, Elements values)
      : Elements(std::move(values)), shape_(std::move(shape)) {}

  static Data Filled(std::vector<int64_t> shape, T value) {
    size_t size = 1;
    for (const int64_t extent : shape) size *= extent;
    return Data(std::move(shape), Elements(size, value));
  }

  // `dtype` is for the bits of a 16-bit float.
  const DLTensor& operator()(DLDataType dtype = tc::DataTypeOf<T>()) {
    tensor_ = {
        this->data(), {kDLCPU, 0}, static_cast<int32_t>(shape_.size()), dtype, shape_.data()};
    return tensor_;
  }

 private:
  std::vector<int64_t> shape_;
  DLTensor tensor_{};
};

// The code and the message of what `action` throws: "3: ...". Empty if it throws nothing.
template <typename Action>
std::string FailureOf(Action action) {
  try {
    action();
  } catch (const tc::Error& error) {
    return std::to_string(error.code()) + ": " + error.what();
  }
  return "";
}

// EXPECT_TC_ERROR(f(x), TC_BOUNDS_ERROR, "Table");
#define EXPECT_TC_ERROR(statement, code, words)                                    \
  EXPECT_THAT(::tensorc::FailureOf([&] { statement; }),                            \
              ::testing::AllOf(::testing::StartsWith(std::to_string(code) + ": "), \
                               ::testing::HasSubstr(words)))

// For a call of a C function.
#define EXPECT_REFUSED(call, words) EXPECT_TC_ERROR(tc::Check(call), TC_ARGUMENT_ERROR, words)

}  // namespace tensorc

#endif  // TENSORC_TESTS_SUPPORT_CLIENT_H_
