#ifndef TENSORC_COMPILER_SCHEDULE_STORAGE_STORAGE_H_
#define TENSORC_COMPILER_SCHEDULE_STORAGE_STORAGE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

// Where and how temporaries are stored.
namespace tensorc {

absl::StatusOr<Outcome> SetScope(const Func& func, int64_t block, const Value& buffer,
                                 const std::string& scope);
absl::StatusOr<Outcome> StorageAlign(const Func& func, int64_t block, const Value& buffer,
                                     int64_t axis, int64_t factor, int64_t offset);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_STORAGE_STORAGE_H_
