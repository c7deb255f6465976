#ifndef TENSORC_COMPILER_LOWER_GPU_VARIATION_H_
#define TENSORC_COMPILER_LOWER_GPU_VARIATION_H_

#include "absl/functional/function_ref.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

// What differs from one iteration of a loop to another, given that they are independent. The rest
// of its body need run only once for all of them.
class Variation {
 public:
  // Whatever a statement that `is_opaque` holds is taken to vary.
  Variation(const For& loop, absl::FunctionRef<bool(const Stmt&)> is_opaque);

  bool Varies(const Expr& expr) const;
  bool Varies(const Stmt& stmt) const;
  // Of the content of a temporary that is allocated in the loop.
  bool Varies(const Buffer& buffer) const { return buffers_.contains(buffer); }
  // Of what the statement itself evaluates: an extent or a condition, say.
  bool HeadVaries(const Stmt& stmt) const;

 private:
  void Spread(const Stmt& stmt, bool under_varying, absl::FunctionRef<bool(const Stmt&)> is_opaque);

  VarSet vars_;
  BufferSet buffers_;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_VARIATION_H_
