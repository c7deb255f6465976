#ifndef TENSORC_C_API_PYTHON_NATIVE_COMPILE_OPTIONS_H_
#define TENSORC_C_API_PYTHON_NATIVE_COMPILE_OPTIONS_H_

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "c_api/python/native/handle.h"
#include "c_api/terminal/progress_line.h"
#include "tensorc/compiler.h"

namespace tensorc::python {

struct CompileOptions {
  std::vector<std::string> targets;
  std::vector<std::pair<std::string, Tensor>> constants;
  std::optional<std::string> schedule;
  std::optional<std::string> trace;
  std::optional<std::string> records_path;
  bool unchecked;
  bool profile;
  bool warns;
};

inline const char* OrNull(const std::optional<std::string>& text) {
  return text ? CString(*text) : nullptr;
}

// The C form of options that it borrows from. It collects the compiler's remarks.
class CompileOptionsView {
 public:
  explicit CompileOptionsView(const CompileOptions& given) {
    for (const std::string& target : given.targets) targets_.push_back(CString(target));
    for (const auto& [name, tensor] : given.constants) {
      constants_.push_back({CString(name), tc_tensor_dltensor(tensor.get())});
    }
    options_.targets = targets_.data();
    options_.num_targets = targets_.size();
    options_.constants = constants_.data();
    options_.num_constants = constants_.size();
    options_.schedule = OrNull(given.schedule);
    options_.trace = OrNull(given.trace);
    options_.records_path = OrNull(given.records_path);
    options_.unchecked = given.unchecked;
    options_.profile = given.profile;
    options_.should_stop = ShouldStop;
    options_.user_data = this;
    options_.on_progress = [](void* self, const char* step, size_t done, size_t total) {
      static_cast<CompileOptionsView*>(self)->progress_.Show(step, done, total);
    };
    if (!given.warns) return;
    options_.on_note = [](void* user_data, const char* message) {
      static_cast<CompileOptionsView*>(user_data)->notes_.emplace_back(message);
    };
  }
  CompileOptionsView(const CompileOptionsView&) = delete;
  CompileOptionsView& operator=(const CompileOptionsView&) = delete;

  const tc_compile_options* get() const { return &options_; }

  void WarnOfNotes() {
    progress_.Clear();
    for (const std::string& note : std::exchange(notes_, {})) {
      const auto warn = [&] { return PyErr_WarnEx(PyExc_UserWarning, note.c_str(), 2); };
      if (UnlessExiting(warn) != 0) throw nb::python_error();
    }
  }

 private:
  std::vector<const char*> targets_;
  std::vector<tc_constant> constants_;
  std::vector<std::string> notes_;
  ProgressLine progress_;
  tc_compile_options options_ = Sized<tc_compile_options>();
};

}  // namespace tensorc::python

#endif  // TENSORC_C_API_PYTHON_NATIVE_COMPILE_OPTIONS_H_
