#ifndef TENSORC_COMPILER_SCHEDULE_EDIT_VALUE_H_
#define TENSORC_COMPILER_SCHEDULE_EDIT_VALUE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "compiler/ir/expr.h"

namespace tensorc {

// The id that stands for the function's body, which TVM calls the block "root".
inline constexpr int64_t kRootBlock = -1;

// A handle works in the schedule that gave it and in copies of that schedule, until a step removes
// what it names.
struct LoopHandle {
  int64_t schedule = 0;
  Var var;
  friend bool operator==(const LoopHandle&, const LoopHandle&) = default;
};

struct BlockHandle {
  int64_t schedule = 0;
  int64_t id = 0;
  friend bool operator==(const BlockHandle&, const BlockHandle&) = default;
};

// An expression in script syntax, such as `lambda i: (i // 4, i % 4)` or `T.float32(0)`.
struct Code {
  std::string text;
};

// An argument or a result of a primitive. The default is Python's None.
struct Value {
  using List = std::vector<Value>;
  std::variant<std::monostate, bool, int64_t, double, std::string, Code, LoopHandle, BlockHandle,
               List>
      what;

  Value() = default;
  Value(std::nullopt_t) {}
  Value(bool flag) : what(flag) {}
  Value(int number) : what(int64_t{number}) {}
  Value(int64_t number) : what(number) {}
  Value(double number) : what(number) {}
  Value(const char* text) : what(std::string(text)) {}
  Value(std::string text) : what(std::move(text)) {}
  Value(Code code) : what(std::move(code)) {}
  Value(LoopHandle loop) : what(std::move(loop)) {}
  Value(BlockHandle block) : what(block) {}
  template <typename T>
  Value(const std::optional<T>& item) : Value(item ? Value(*item) : Value()) {}
  template <typename T>
  Value(const std::vector<T>& items) : what(List(items.begin(), items.end())) {}

  bool is_none() const { return what.index() == 0; }
  // Null if the value is of another kind.
  template <typename T>
  const T* As() const {
    return std::get_if<T>(&what);
  }
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_EDIT_VALUE_H_
