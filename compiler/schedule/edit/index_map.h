#ifndef TENSORC_COMPILER_SCHEDULE_EDIT_INDEX_MAP_H_
#define TENSORC_COMPILER_SCHEDULE_EDIT_INDEX_MAP_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/analysis/region.h"
#include "compiler/ir/func.h"

// The maps that layouts are given by.
namespace tensorc {

// The sizes that a primitive's code may name.
std::vector<Var> SizesOf(const Func& func);

// Reads `lambda i, j: (...)` over a box, and proves it one-to-one.
absl::StatusOr<IndexMap> ReadIndexMap(const Func& func, const std::string& lambda,
                                      const std::vector<Range>& box, const Facts& facts);

// The box that a map's values fall in. As in TVM, `i % 4` spans 4 places however short `i` is.
absl::StatusOr<std::vector<Range>> BoxAround(const IndexMap& map, const Facts& facts);

// The map's values at `point`.
std::vector<Expr> ApplyMap(const IndexMap& map, const std::vector<Expr>& point);

struct Inverse {
  std::vector<Expr> point;  // That the map takes to the image.
  Expr exists;              // Whether there is one.
};
// For a one-to-one map over a box. Nothing if no formula is found.
std::optional<Inverse> Invert(const IndexMap& map, const std::vector<Expr>& image,
                              const Facts& facts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_EDIT_INDEX_MAP_H_
