#include "compiler/base/cancellation.h"

#include <utility>

namespace tensorc {
namespace {

thread_local const CancellationScope* current = nullptr;

}  // namespace

CancellationScope::CancellationScope(std::function<bool()> should_stop)
    : should_stop_(std::move(should_stop)), outer_(std::exchange(current, this)) {}

CancellationScope::~CancellationScope() { current = outer_; }

const CancellationScope* CancellationScope::Current() { return current; }

bool IsCancelled() { return current != nullptr && current->ShouldStop(); }

absl::Status CheckCancelled() {
  return IsCancelled() ? absl::Status(kCancelledError, "cancelled") : absl::OkStatus();
}

}  // namespace tensorc
