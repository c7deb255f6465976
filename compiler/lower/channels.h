#ifndef TENSORC_COMPILER_LOWER_CHANNELS_H_
#define TENSORC_COMPILER_LOWER_CHANNELS_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Turns vector accesses with a small stride that together cover whole groups, as those to the
// channels of pixels do, into contiguous accesses and shuffles.
Stmt GroupChannels(const Stmt& body);

// For the body of a loop over `lane` that is about to run in lanes: where an iteration updates the
// channels of its own pixel, it loads each once, and stores them together at its end.
Stmt WithChannelsInLocals(const Stmt& body, const Var& lane);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_CHANNELS_H_
