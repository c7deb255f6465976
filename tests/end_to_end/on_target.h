#ifndef TENSORC_TESTS_END_TO_END_ON_TARGET_H_
#define TENSORC_TESTS_END_TO_END_ON_TARGET_H_

#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "tensorc/tensorc.hpp"

namespace tensorc {

// A test that runs once for each target that every machine has.
class OnTarget : public testing::TestWithParam<const char*> {
 protected:
  tc::Module Build(const tc::Program& program, tc_compile_options options = {}) {
    options.targets = &GetParam();
    options.num_targets = 1;
    return program.Compile(context, options);
  }

  // The function `f` of the script.
  tc::Function Build(std::string_view script, const tc_compile_options& options = {}) {
    return Build(tc::Program::Parse(script), options)["f"];
  }

  tc::Context context;
};

#define TC_TEST_ON_EACH_TARGET(suite)                                 \
  using suite = OnTarget;                                             \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Values("cpu", "interp"), \
                           [](const auto& info) { return std::string(info.param); })

}  // namespace tensorc

#endif  // TENSORC_TESTS_END_TO_END_ON_TARGET_H_
