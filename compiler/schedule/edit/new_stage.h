#ifndef TENSORC_COMPILER_SCHEDULE_EDIT_NEW_STAGE_H_
#define TENSORC_COMPILER_SCHEDULE_EDIT_NEW_STAGE_H_

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "compiler/analysis/region.h"
#include "compiler/schedule/edit/site.h"

// Making a stage that fills or copies a buffer.
namespace tensorc {

struct NewStage {
  Stmt nest;
  int64_t block = 0;
};

// A block with a spatial axis and a loop for each range. `body` is given the axes, and `where` the
// loops' variables. Its name is `name`, made unique in `func`.
using OverPoint = absl::FunctionRef<Stmt(const std::vector<Expr>&)>;
NewStage MakeStage(const Func& func, const std::string& name, const std::vector<Range>& box,
                   OverPoint body);
NewStage MakeStage(const Func& func, const std::string& name, const std::vector<Range>& box,
                   OverPoint body, absl::FunctionRef<Expr(const std::vector<Expr>&)> where);

std::vector<Range> BoxOfShape(const std::vector<Expr>& shape);
std::vector<Range> BoxOfAxes(const std::vector<Axis>& axes);

// The depth of the outermost loop around the block within its scope; its own if there is none.
size_t NestDepth(const Site& block);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_EDIT_NEW_STAGE_H_
