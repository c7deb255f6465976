#ifndef TENSORC_COMPILER_MODULE_STAGES_H_
#define TENSORC_COMPILER_MODULE_STAGES_H_

// The work that a function does, for `bench` to turn times into rates.
#include <map>
#include <string>
#include <vector>

#include "compiler/ir/func.h"
#include "compiler/module/module_writer.h"

namespace tensorc {

// The whole of `source` as one stage, which moves each parameter that it uses once.
runtime::StageSpec WholeWork(const Func& source, const std::vector<Var>& symbols);

struct ProfiledFunc {
  Func func;
  std::vector<runtime::StageSpec> stages;
  // The stage that holds each block, and each store to a buffer, by their names.
  std::map<std::string, size_t> stage_of_name;
};

// Marks the start of each outermost statement of `scheduled` that does work, and shares out the
// operations of `source` among them.
ProfiledFunc MarkStages(const Func& source, const Func& scheduled, const std::vector<Var>& symbols);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_MODULE_STAGES_H_
