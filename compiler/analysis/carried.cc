#include "compiler/analysis/carried.h"

#include "compiler/analysis/dependence.h"
#include "compiler/base/error.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

absl::StatusOr<std::vector<Buffer>> CarriedBuffers(const Stmt& loop, const Facts& facts) {
  std::vector<Buffer> buffers;
  for (Stmt rest = loop; const auto hazard = FindCarriedHazard(rest, facts);) {
    if (!hazard->buffer) return Error(kScheduleError, hazard->reason);
    buffers.push_back(hazard->buffer);
    rest = MapChildren(rest, [&](const Stmt& body) {
      return MakeSeq({MakeStmt(Allocate{hazard->buffer}), body});
    });
  }
  return buffers;
}

}  // namespace tensorc
