#include "c_api/python/native/dlpack.h"

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

// Python 3.10 and 3.11 export it as it is, though it joined the stable ABI only in 3.12. A call by
// way of a dictionary costs 25 ns more for each array.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" PyObject* PyObject_VectorcallMethod(PyObject* name, PyObject* const* args, size_t count,
                                               PyObject* keywords);

namespace tensorc::python {
namespace {

constexpr char kVersionedCapsule[] = "dltensor_versioned";
constexpr char kLegacyCapsule[] = "dltensor";

// Made once, because every call of a kernel asks each of its arrays for a capsule.
struct Request {
  nb::object method = nb::steal(PyUnicode_InternFromString("__dlpack__"));
  nb::object keywords = nb::make_tuple(nb::steal(PyUnicode_InternFromString("max_version")));
  nb::object version = nb::make_tuple(DLPACK_MAJOR_VERSION, DLPACK_MINOR_VERSION);
};

const Request& TheRequest() {
  static const auto* request = new Request;
  return *request;
}

nb::object AskForCapsule(nb::handle producer) {
  const Request& request = TheRequest();
  PyObject* args[] = {producer.ptr(), request.version.ptr()};
  const auto ask = [&](PyObject* keywords) {
    return UnlessExiting(
        [&] { return PyObject_VectorcallMethod(request.method.ptr(), args, 1, keywords); });
  };
  PyObject* capsule = ask(request.keywords.ptr());
  if (capsule == nullptr && PyErr_ExceptionMatches(PyExc_TypeError)) {
    PyErr_Clear();  // A producer from before DLPack 1.0.
    capsule = ask(nullptr);
  }
  if (capsule != nullptr) return nb::steal(capsule);
  if (!PyErr_ExceptionMatches(PyExc_Exception)) throw nb::python_error();
  const nb::python_error error;
  throw std::invalid_argument(std::string("its memory cannot be shared: ") +
                              nb::str(error.value()).c_str());
}

struct SharedTensor {
  DLManagedTensorVersioned managed{};
  std::vector<int64_t> shape;
  std::vector<int64_t> strides;
  nb::object capsule;
};

void DeleteShared(DLManagedTensorVersioned* managed) {
  if (!nb::is_alive()) return;
  const Locked locked;
  delete static_cast<SharedTensor*>(managed->manager_ctx);
}

// A consumer renames the capsule when it takes the tensor over.
template <typename Managed, const char* name>
nb::object MakeCapsule(Managed* managed) {
  PyObject* capsule = PyCapsule_New(managed, name, [](PyObject* self) {
    if (!PyCapsule_IsValid(self, name)) return;
    auto* unclaimed = static_cast<Managed*>(PyCapsule_GetPointer(self, name));
    unclaimed->deleter(unclaimed);
  });
  if (capsule != nullptr) return nb::steal(capsule);
  managed->deleter(managed);
  throw nb::python_error();
}

}  // namespace

bool IsDlpackProducer(nb::handle object) {
  return PyObject_HasAttr(object.type().ptr(), TheRequest().method.ptr());
}

ForeignTensor ImportDlpack(nb::handle producer, bool may_be_copy) {
  ForeignTensor foreign{AskForCapsule(producer)};
  PyObject* capsule = foreign.capsule.ptr();
  if (PyCapsule_IsValid(capsule, kVersionedCapsule)) {
    const auto* managed =
        static_cast<DLManagedTensorVersioned*>(PyCapsule_GetPointer(capsule, kVersionedCapsule));
    if (managed->version.major != DLPACK_MAJOR_VERSION) {
      throw std::invalid_argument("it uses DLPack " + std::to_string(managed->version.major) +
                                  ", which this release cannot read");
    }
    if (!may_be_copy && (managed->flags & DLPACK_FLAG_BITMASK_IS_COPIED) != 0) {
      throw std::invalid_argument("it gave a copy of its memory; pass an array that can be shared");
    }
    foreign.tensor = &managed->dl_tensor;
    foreign.read_only = managed->flags & DLPACK_FLAG_BITMASK_READ_ONLY;
  } else if (PyCapsule_IsValid(capsule, kLegacyCapsule)) {
    foreign.tensor =
        &static_cast<DLManagedTensor*>(PyCapsule_GetPointer(capsule, kLegacyCapsule))->dl_tensor;
  } else {
    throw std::invalid_argument("its __dlpack__ did not return a DLPack capsule");
  }
  const DLDeviceType device = foreign.tensor->device.device_type;
  if (device != kDLCPU && device != kDLCUDAHost && device != kDLOpenCL) {
    throw std::invalid_argument(
        (device == kDLCUDA ? std::string("it is on a CUDA device")
                           : "it is on a device of DLPack type " + std::to_string(device)) +
        ", which tensorc cannot reach; copy it to the host first, as with tensor.cpu()");
  }
  return foreign;
}

Tensor Share(ForeignTensor foreign) {
  const DLTensor& source = *foreign.tensor;
  auto shared = std::make_unique<SharedTensor>();
  DLManagedTensorVersioned& managed = shared->managed;
  managed.version = {DLPACK_MAJOR_VERSION, DLPACK_MINOR_VERSION};
  managed.manager_ctx = shared.get();
  managed.deleter = DeleteShared;
  managed.flags = foreign.read_only ? DLPACK_FLAG_BITMASK_READ_ONLY : 0;
  managed.dl_tensor = source;
  shared->shape.assign(source.shape, source.shape + source.ndim);
  managed.dl_tensor.shape = shared->shape.data();
  if (source.strides != nullptr) {
    shared->strides.assign(source.strides, source.strides + source.ndim);
    managed.dl_tensor.strides = shared->strides.data();
  }
  shared->capsule = std::move(foreign.capsule);
  Tensor tensor = Make<Tensor>(tc_tensor_from_dlpack, Context(), &managed);
  managed.manager_ctx = shared.release();
  return tensor;
}

nb::object ExportDlpack(const Tensor& tensor, bool versioned, bool is_copy) {
  DLManagedTensorVersioned* managed = nullptr;
  CallUnlocked(tc_tensor_to_dlpack, tensor.get(), &managed);
  if (is_copy) managed->flags |= DLPACK_FLAG_BITMASK_IS_COPIED;
  if (versioned) return MakeCapsule<DLManagedTensorVersioned, kVersionedCapsule>(managed);
  if (managed->flags & DLPACK_FLAG_BITMASK_READ_ONLY) {
    managed->deleter(managed);
    throw nb::buffer_error("a read-only tensor needs a consumer of DLPack 1.0 or later");
  }
  const auto deleter = [](DLManagedTensor* self) {
    auto* inner = static_cast<DLManagedTensorVersioned*>(self->manager_ctx);
    inner->deleter(inner);
    delete self;
  };
  return MakeCapsule<DLManagedTensor, kLegacyCapsule>(
      new DLManagedTensor{managed->dl_tensor, managed, deleter});
}

}  // namespace tensorc::python
