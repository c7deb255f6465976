#ifndef TENSORC_COMPILER_SCHEDULE_STORAGE_PACK_H_
#define TENSORC_COMPILER_SCHEDULE_STORAGE_PACK_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"
#include "compiler/schedule/edit/value.h"

namespace tensorc {

// Copies an operand of `block`, just before `loop`, into a temporary with a dimension for each loop
// from `loop` inwards that the operand depends on, so that the block reads it in order. Gives the
// block that copies. The operand is the `occurrence`-th distinct load of `buffer` with the casts,
// functions and padding around it. An integer one is stored as `dtype`, unless that is empty. If
// `dtype` is the buffer's own type, the load is stored as it is.
absl::StatusOr<Outcome> Pack(const Func& func, int64_t block, const Value& buffer, const Var& loop,
                             int64_t occurrence, const std::string& dtype);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_STORAGE_PACK_H_
