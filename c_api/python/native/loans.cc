#include "c_api/python/native/loans.h"

#include <algorithm>
#include <cstring>
#include "c_api/python/native/dlpack.h"

namespace tensorc::python {
namespace {

struct ArgumentInUse {
  const void* call;
  const char* first;
  PyObject* owner;
};

// The GIL guards it.
std::vector<ArgumentInUse>& ArgumentsInUse() {
  static auto* arguments = new std::vector<ArgumentInUse>;
  return *arguments;
}

char* FirstElement(const DLTensor& tensor) {
  return static_cast<char*>(tensor.data) + tensor.byte_offset;
}

// From the first element to past the last, of a temporary: it has no negative stride.
size_t SpanOf(const DLTensor& tensor) {
  int64_t last = 0;
  int64_t compact = 1;
  for (int axis = tensor.ndim - 1; axis >= 0; compact *= tensor.shape[axis--]) {
    if (tensor.shape[axis] <= 0) return 0;
    last += (tensor.shape[axis] - 1) * (tensor.strides != nullptr ? tensor.strides[axis] : compact);
  }
  return (last + 1) * (tensor.dtype.bits / 8);
}

}  // namespace

void AddArgumentInUse(const void* call, const DLTensor& tensor, nb::handle owner) {
  if (std::count(tensor.shape, tensor.shape + tensor.ndim, 0) > 0) return;
  ArgumentsInUse().push_back({call, FirstElement(tensor), owner.ptr()});
}

void RemoveArgumentsInUse(const void* call) {
  std::vector<ArgumentInUse>& all = ArgumentsInUse();
  const auto is_of_call = [&](const ArgumentInUse& argument) { return argument.call == call; };
  all.erase(std::remove_if(all.begin(), all.end(), is_of_call), all.end());
}

Tensor Loans::Borrow(const DLTensor& lent, bool read_only) {
  char* const first = FirstElement(lent);
  for (const ArgumentInUse& argument : ArgumentsInUse()) {
    if (argument.first == first) return Share({nb::borrow(argument.owner), &lent, read_only});
  }
  const size_t size = SpanOf(lent);
  auto copy = std::find_if(copies_.begin(), copies_.end(), [&](const Copy& earlier) {
    return earlier.original == first && earlier.before.size() == size;
  });
  if (copy == copies_.end()) {
    std::string before(first, size);
    nb::bytearray bytes(before.data(), size);
    copy = copies_.insert(copy, {first, std::move(before), std::move(bytes)});
  }
  DLTensor view = lent;
  view.data = copy->bytes.data();
  view.byte_offset = 0;
  return Share({copy->bytes, &view, read_only});
}

// Only what changed, since the kernel's other threads may be writing the rest.
Loans::~Loans() {
  for (const auto& [original, before, bytes] : copies_) {
    const char* after = bytes.c_str();
    if (std::memcmp(before.data(), after, before.size()) == 0) continue;
    for (size_t i = 0; i < before.size(); ++i) {
      if (after[i] != before[i]) original[i] = after[i];
    }
  }
}

}  // namespace tensorc::python
