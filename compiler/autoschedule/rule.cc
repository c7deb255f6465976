#include "compiler/autoschedule/rule.h"

#include <algorithm>

namespace tensorc {

int Position::ReductionBefore(int consumer) const {
  int latest = -1;
  for (const Operand& input : flow.stage(consumer)->inputs) {
    const int producer = flow.ProducerOf(input.buffer);
    if (producer >= 0 && !taken[producer] && flow.EpilogueOf(producer) == consumer) {
      latest = std::max(latest, producer);
    }
  }
  return latest;
}

}  // namespace tensorc
