#include "compiler/lower/passes.h"

#include "compiler/analysis/verify.h"
#include "compiler/base/error.h"

namespace tensorc {

void Passes::After(absl::string_view pass, Func result) {
  func_ = std::move(result);
  Show(pass, func_);
}

void Passes::Show(absl::string_view pass, const Func& part) {
  if (!observer_) return;
  observer_(pass, part);
  if (const absl::Status verdict = VerifyStructure(part); !verdict.ok()) {
    status_.Update(Error(kInternalError, "after the pass '", pass, "': ", verdict.message()));
  }
}

}  // namespace tensorc
