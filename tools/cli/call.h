#ifndef TENSORC_TOOLS_CLI_CALL_H_
#define TENSORC_TOOLS_CLI_CALL_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tensorc/runtime.h"
#include "tools/cli/array.h"
#include "tools/cli/handles.h"
#include "tools/cli/options.h"

namespace tensorc::cli {

// The function that the command line names, with its arguments.
class Call {
 public:
  // What stands for an argument that was not given.
  enum class Missing : uint8_t { kZerosIfWritten, kRandom };

  static constexpr int64_t kIntegerLimit = 100;

  // The arrays are made on `device`. Random integers wider than a byte are below `integer_limit`.
  Call(tc_context* context, tc_module* module, const Options& options, Missing missing,
       DLDevice device, int64_t integer_limit = kIntegerLimit);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  struct Argument {
    tc_param_info param;
    std::optional<Array> array;
    bool is_random = false;
  };

  // Changes the arrays that are random, which are on the CPU. Gives whether there are any.
  bool Sprinkle(std::mt19937_64& random, Array::Edges edges, size_t rarity);

  // Calls `function`, which has this signature, and drops the outputs whose shapes depend on data.
  tc_error* Repeat(tc_function* function, const tc_call_options* options = nullptr) const;
  // Calls its own, and those outputs stay as the arrays of their arguments. Gives the scalar
  // result.
  tc_value Finish();

  tc_function* function() const { return function_; }
  const tc_function_info& info() const { return info_; }
  const std::vector<Argument>& arguments() const { return arguments_; }
  const std::vector<tc_value>& values() const { return values_; }
  const std::vector<int64_t>& sizes() const { return sizes_; }

 private:
  void Assign(const Assignment& assignment);
  void SetArray(size_t index, Array array);
  void CompleteScalar(size_t index, Missing missing);
  void CompleteArrays(Missing missing, DLDevice device, uint64_t seed, int64_t integer_limit);
  std::string AskForUnknownSizes() const;

  tc_context* context_;
  Function function_;
  tc_function_info info_;
  std::vector<Argument> arguments_;
  std::vector<tc_value> values_;
  std::vector<std::string> size_names_;
  std::vector<int64_t> sizes_;
  bool makes_outputs_ = false;
};

// A limit below which random integers are valid indices. The signature does not show the extents of
// constant tables, so this tries calls.
int64_t FindIntegerLimit(tc_context* context, tc_module* module, const Options& options);

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_CALL_H_
