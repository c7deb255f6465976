#ifndef TENSORC_COMPILER_AUTOSCHEDULE_LOOPS_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_LOOPS_H_

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "compiler/autoschedule/stage.h"

// Steps on lists of loops that many rules take.
namespace tensorc {

using LoopList = std::vector<StageLoop>;

double CountOf(const LoopList& loops);
double LeastCountOf(const LoopList& loops);
bool IsLiteral(const LoopList& loops);
LoopList operator+(LoopList a, const LoopList& b);
Schedule::Loops HandlesOf(const LoopList& loops);

// Whether someone has marked a loop within it as other than serial.
bool HasSchedule(const Stmt& stmt);

struct Halves {
  LoopList outer;
  LoopList inner;
};

// Splits one loop so that the inner part has exactly `factor` iterations.
// There is no outer part if the loop has just that many.
absl::StatusOr<Halves> SplitBy(Schedule& schedule, const StageLoop& loop, int64_t factor);

// Divides a nest so that the inner loops have about `count` iterations in all and no more,
// splitting at most one loop, as evenly as it can.
absl::StatusOr<Halves> DivideNest(Schedule& schedule, const LoopList& nest, double count);

// Does nothing if the loops are in that order already.
absl::Status PutInOrder(Schedule& schedule, const LoopList& loops);

// The loops are directly nested, so their iterations make one set of tasks.
absl::Status RunInParallel(Schedule& schedule, const LoopList& loops);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_LOOPS_H_
