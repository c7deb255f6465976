#ifndef TENSORC_COMPILER_SCHEDULE_LOOPS_LOOP_KINDS_H_
#define TENSORC_COMPILER_SCHEDULE_LOOPS_LOOP_KINDS_H_

#include <string>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

// Primitives that say how to run a loop or a block, and leave its structure alone.
namespace tensorc {

absl::StatusOr<Outcome> SetLoopKind(const Func& func, const Var& loop, LoopKind kind,
                                    const std::string& thread = "");
absl::StatusOr<Outcome> Annotate(const Func& func, const Value& block_or_loop,
                                 const std::string& key, const Value& value);
absl::StatusOr<Outcome> Unannotate(const Func& func, const Value& block_or_loop,
                                   const std::string& key);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LOOPS_LOOP_KINDS_H_
