// What most sources include. Precompiled, it spares clang half of its time, and clang-tidy more.

#ifndef TENSORC_TOOLS_BUILD_COMMON_H_
#define TENSORC_TOOLS_BUILD_COMMON_H_

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <random>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

#ifdef TENSORC_TESTS
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#endif

#endif  // TENSORC_TOOLS_BUILD_COMMON_H_
