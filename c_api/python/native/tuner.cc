#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "c_api/python/native/bindings.h"
#include "c_api/python/native/compile_options.h"
#include "c_api/python/native/compiler_handles.h"

namespace tensorc::python {
namespace {

using Sizes = std::vector<std::pair<std::string, int64_t>>;

// For one Python thread.
class Tuner {
 public:
  Tuner(const Program& program, const CompileOptions& compile,
        const std::optional<std::string>& function, const Sizes& given, const std::string& device,
        int64_t num_threads, double seconds)
      : compile_(compile) {
    std::vector<tc_size> sizes;
    for (const auto& [name, value] : given) sizes.push_back({CString(name), value});
    const tc_tune_options options = {sizeof(options), OrNull(function), sizes.data(), sizes.size(),
                                     CString(device), num_threads,      seconds};
    CallUnlocked(tc_tuner_create, Context(), program.get(), compile_.get(), &options, tuner_.out());
    compile_.WarnOfNotes();
  }

  nb::object Ask() {
    auto trial = Sized<tc_trial_info>();
    const auto request = MakeUnlocked<Text>(tc_tuner_ask, tuner_.get(), &trial);
    compile_.WarnOfNotes();
    if (request.get() == nullptr) return nb::none();
    return nb::make_tuple(trial.id,
                          nb::bytes(tc_text_data(request.get()), tc_text_size(request.get())),
                          trial.time_limit);
  }

  void Tell(int64_t id, int32_t outcome, const nb::bytes& text) {
    CallUnlocked(tc_tuner_tell, tuner_.get(), id, outcome, text.c_str(), text.size());
    compile_.WarnOfNotes();
  }

  nb::tuple Progress() const {
    auto now = Sized<tc_tune_progress>();
    Check(tc_tuner_get_progress(tuner_.get(), &now));
    return nb::make_tuple(now.trials, now.failures, now.earlier_trials, now.elapsed_seconds,
                          now.rules_seconds, now.best_seconds);
  }

 private:
  CompileOptionsView compile_;
  Handle<tc_tuner, tc_tuner_retain, tc_tuner_release> tuner_;
};

}  // namespace

void BindTuner(nb::module_& m) {
  nb::class_<Tuner>(m, "Tuner")
      .def(nb::init<const Program&, const CompileOptions&, const std::optional<std::string>&,
                    const Sizes&, const std::string&, int64_t, double>(),
           nb::arg("program"), nb::arg("options"), nb::arg("function").none(), nb::arg("sizes"),
           nb::arg("device"), nb::arg("num_threads"), nb::arg("seconds"))
      .def("ask", &Tuner::Ask)
      .def("tell", &Tuner::Tell)
      .def("progress", &Tuner::Progress);
}

}  // namespace tensorc::python
