#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "c_api/python/native/bindings.h"
#include "c_api/python/native/compiler_handles.h"

namespace tensorc::python {
namespace {

using Schedule = Handle<tc_schedule, tc_schedule_retain, tc_schedule_release>;

// Holds what a tc_schedule_arg points to.
struct ScheduleArg {
  int64_t kind;
  int64_t integer;
  double real;
  std::string text;
  std::vector<ScheduleArg> items;

  tc_schedule_arg WithItems(const tc_schedule_arg* lent) const {
    return {nullptr, kind, integer, real, CString(text), lent};
  }
};

void Create(Schedule* self, const Program& program,
            const std::vector<std::pair<std::string, Tensor>>& given) {
  std::vector<tc_constant> constants;
  for (const auto& [name, tensor] : given) {
    constants.push_back({CString(name), tc_tensor_dltensor(tensor.get())});
  }
  auto options = Sized<tc_compile_options>();
  options.constants = constants.data();
  options.num_constants = constants.size();
  new (self)
      Schedule(MakeUnlocked<Schedule>(tc_schedule_create, Context(), program.get(), &options));
}

std::vector<tc_loop_or_block> Apply(const Schedule& self, const std::string& name,
                                    const std::vector<ScheduleArg>& given) {
  const char* primitive = CString(name);
  std::vector<std::vector<tc_schedule_arg>> lists(given.size());
  std::vector<tc_schedule_arg> args;
  for (const ScheduleArg& arg : given) {
    std::vector<tc_schedule_arg>& items = lists[args.size()];
    for (const ScheduleArg& item : arg.items) items.push_back(item.WithItems(nullptr));
    args.push_back(arg.WithItems(items.data()));
  }
  std::vector<tc_loop_or_block> results(64);
  while (true) {
    size_t count = 0;
    tc_error* error = nullptr;
    {
      const Unlocked unlocked;
      const ExitDelayed delayed;
      error = tc_schedule_apply(self.get(), primitive, args.data(), args.size(), results.data(),
                                results.size(), &count);
    }
    const bool had_room = count <= results.size();
    results.resize(count);
    if (had_room) {
      Check(error);
      return results;
    }
    tc_error_release(error);
  }
}

}  // namespace

void BindSchedule(nb::module_& m) {
  nb::class_<ScheduleArg>(m, "ScheduleArg")
      .def(nb::init<int64_t, int64_t, double, std::string, std::vector<ScheduleArg>>());
  nb::class_<Schedule>(m, "Schedule")
      .def("__init__", Create)
      .def(
          "copy",
          [](const Schedule& self) { return MakeUnlocked<Schedule>(tc_schedule_copy, self.get()); })
      .def("program",
           [](const Schedule& self) {
             return MakeUnlocked<Program>(tc_schedule_get_program, self.get());
           })
      .def("trace",
           [](const Schedule& self) {
             return ToStr(MakeUnlocked<Text>(tc_schedule_get_trace, self.get()));
           })
      .def("replay",
           [](const Schedule& self, const std::string& trace, const std::string& target) {
             CallUnlocked(tc_schedule_replay, self.get(), CString(trace), CString(target));
           })
      .def("work_on",
           [](const Schedule& self, const std::string& name) {
             CallUnlocked(tc_schedule_work_on, self.get(), CString(name));
           })
      .def("name",
           [](const Schedule& self, tc_loop_or_block handle) {
             return ToStr(MakeUnlocked<Text>(tc_schedule_get_name, self.get(), handle));
           })
      .def("extent",
           [](const Schedule& self, tc_loop loop) {
             return ToStr(MakeUnlocked<Text>(tc_schedule_get_extent, self.get(), loop));
           })
      .def("apply", Apply);
}

}  // namespace tensorc::python
