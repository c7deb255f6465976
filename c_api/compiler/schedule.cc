#include "compiler/schedule/schedule.h"

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "c_api/compiler/boundary.h"
#include "c_api/compiler/compile_options.h"
#include "compiler/ir/printer.h"
#include "compiler/module/constants.h"
#include "compiler/schedule/primitives.h"
#include "compiler/schedule/trace/trace_file.h"

namespace tensorc::c_api {
namespace {

// The schedules of a program's functions, and the numbers by which C knows their loops and blocks.
class ProgramSchedule {
 public:
  explicit ProgramSchedule(std::vector<Schedule> funcs) : funcs_(std::move(funcs)) {}

  std::vector<Schedule>& funcs() { return funcs_; }

  absl::Status WorkOn(const std::string& name) {
    TC_ASSIGN_OR_RETURN(current_, Named(name));
    return absl::OkStatus();
  }

  absl::StatusOr<Site> Find(tc_loop_or_block number) const {
    TC_ASSIGN_OR_RETURN(const Entry entry, Lookup(number));
    return FindLoopOrBlock(funcs_[entry.func].func(), entry.handle);
  }

  bool IsRoot(tc_block number) const {
    const absl::StatusOr<Entry> entry = Lookup(number);
    const BlockHandle* block = entry.ok() ? entry->handle.As<BlockHandle>() : nullptr;
    return block != nullptr && block->id == kRootBlock;
  }

  absl::Status Apply(const char* primitive, const tc_schedule_arg* given, size_t num_args,
                     tc_loop_or_block* out, size_t capacity, size_t* count) {
    size_t func = current_;
    Value::List args;
    Schedule::Keywords keywords;
    for (size_t i = 0; i < num_args; ++i) {
      TC_ASSIGN_OR_RETURN(Value value, Read(primitive, given[i], true, func));
      const bool names_func =
          given[i].keyword != nullptr
              ? absl::string_view(given[i].keyword) == "func_name"
              : i == 1 && PrimitiveNamed(primitive) == PrimitiveNamed("get_block");
      if (names_func && value.As<std::string>() != nullptr) {
        TC_ASSIGN_OR_RETURN(func, Named(*value.As<std::string>()));
      }
      if (given[i].keyword != nullptr) {
        keywords.emplace_back(given[i].keyword, std::move(value));
      } else {
        args.push_back(std::move(value));
      }
    }
    if (func == funcs_.size()) {
      return Refuse(primitive, ": the program has several functions; choose one with work_on");
    }
    Schedule schedule = funcs_[func];
    TC_ASSIGN_OR_RETURN(const Value::List results, schedule.Apply(primitive, args, keywords));
    if (count != nullptr) *count = results.size();
    if (results.size() > capacity && (out != nullptr || count != nullptr)) {
      return Error(kArgumentError, primitive, ": there are ", results.size(),
                   " results, and room for ", capacity);
    }
    for (size_t i = 0; out != nullptr && i < results.size(); ++i) out[i] = Number(func, results[i]);
    funcs_[func] = std::move(schedule);
    return absl::OkStatus();
  }

 private:
  struct Entry {
    size_t func = 0;
    Value handle;
  };

  // "main" also stands for the only function.
  absl::StatusOr<size_t> Named(const std::string& name) const {
    for (size_t i = 0; i < funcs_.size(); ++i) {
      if (funcs_[i].func().name == name || (name == "main" && funcs_.size() == 1)) return i;
    }
    return Refuse("the program has no function '", name, "'");
  }

  absl::StatusOr<Entry> Lookup(tc_loop_or_block number) const {
    const auto found = entries_.find(number);
    if (found == entries_.end())
      return Refuse("the handle belongs to another schedule, or to none");
    return found->second;
  }

  tc_loop_or_block Number(size_t func, const Value& handle) {
    static std::atomic<tc_loop_or_block> last_number = 0;
    const auto* loop = handle.As<LoopHandle>();
    const auto [at, is_new] = numbers_.try_emplace(
        {func, loop != nullptr,
         loop != nullptr ? loop->var->int_value : handle.As<BlockHandle>()->id});
    if (is_new) entries_[at->second = ++last_number] = {func, handle};
    return at->second;
  }

  // A handle sets `func` to its own function.
  absl::StatusOr<Value> Read(const char* primitive, const tc_schedule_arg& arg, bool may_be_list,
                             size_t& func) const {
    switch (arg.kind) {
      case TC_ARG_NONE:
        return Value();
      case TC_ARG_BOOL:
        return Value(arg.integer != 0);
      case TC_ARG_INT:
        return Value(arg.integer);
      case TC_ARG_FLOAT:
        return Value(arg.real);
      case TC_ARG_STRING:
      case TC_ARG_CODE:
        TC_RETURN_IF_ERROR(Require(primitive, {{"a string", arg.text}}));
        return arg.kind == TC_ARG_CODE ? Value(Code{arg.text}) : Value(arg.text);
      case TC_ARG_HANDLE: {
        const absl::StatusOr<Entry> entry = Lookup(arg.integer);
        if (!entry.ok()) return Refuse(primitive, ": ", entry.status().message());
        func = entry->func;
        return entry->handle;
      }
      case TC_ARG_LIST: {
        if (!may_be_list || arg.integer < 0) break;
        TC_RETURN_IF_ERROR(
            Require(primitive, {{"items", arg.items, static_cast<size_t>(arg.integer)}}));
        Value::List items;
        for (int64_t i = 0; i < arg.integer; ++i) {
          TC_ASSIGN_OR_RETURN(items.emplace_back(), Read(primitive, arg.items[i], false, func));
        }
        return Value(items);
      }
    }
    return Error(kArgumentError, primitive, ": an argument of kind ", arg.kind, " is malformed");
  }

  std::vector<Schedule> funcs_;
  // funcs_.size() if there is none.
  size_t current_ = Named("main").value_or(funcs_.size());
  std::map<tc_loop_or_block, Entry> entries_;
  std::map<std::tuple<size_t, bool, int64_t>, tc_loop_or_block> numbers_;
};

}  // namespace
}  // namespace tensorc::c_api

struct tc_schedule : tensorc::c_api::Counted {
  explicit tc_schedule(tensorc::c_api::ProgramSchedule schedule) : state(std::move(schedule)) {}
  std::mutex mutex;
  tensorc::c_api::ProgramSchedule state;
};

namespace tensorc::c_api {
namespace {

tc_error* Use(const char* function, tc_schedule* schedule,
              absl::FunctionRef<absl::Status(ProgramSchedule&)> work) {
  return ToError(OnLargeStack([&] {
    TC_RETURN_IF_ERROR(Require(function, {{"schedule", schedule}}));
    const std::lock_guard lock(schedule->mutex);
    return work(schedule->state);
  }));
}

template <typename Handle, typename Make>
tc_error* ProduceFrom(const char* function, tc_schedule* schedule, Handle** out, Make make) {
  return Produce(function, out, [&]() -> absl::StatusOr<Handle*> {
    TC_RETURN_IF_ERROR(Require(function, {{"schedule", schedule}}));
    const std::lock_guard lock(schedule->mutex);
    return make(schedule->state);
  });
}

}  // namespace

extern "C" {

tc_error* tc_schedule_create(tc_context* context, const tc_program* program,
                             const tc_compile_options* options, tc_schedule** out) {
  const char* function = __func__;
  return Produce(function, out, [&]() -> absl::StatusOr<tc_schedule*> {
    TC_ASSIGN_OR_RETURN(const tc_compile_options known, ReadOptions(function, options));
    TC_RETURN_IF_ERROR(
        Require(function, {{"program", program}, {"context", context, known.num_constants}}));
    TC_ASSIGN_OR_RETURN(const Constants constants, ReadConstants(function, context, known));
    std::vector<Schedule> funcs;
    for (const Func& func : program->program.funcs) {
      TC_ASSIGN_OR_RETURN(const Func marked, MarkConstants(func, constants));
      TC_ASSIGN_OR_RETURN(Schedule schedule, Schedule::Create(marked));
      schedule.set_shows_place(true);
      funcs.push_back(std::move(schedule));
    }
    return new tc_schedule(ProgramSchedule(std::move(funcs)));
  });
}

tc_error* tc_schedule_copy(tc_schedule* schedule, tc_schedule** out) {
  return ProduceFrom(__func__, schedule, out,
                     [](const ProgramSchedule& state) { return new tc_schedule(state); });
}

void tc_schedule_retain(tc_schedule* schedule) { Retain(schedule); }

void tc_schedule_release(tc_schedule* schedule) {
  if (Drop(schedule)) DeleteOnLargeStack(schedule);
}

tc_error* tc_schedule_get_program(tc_schedule* schedule, tc_program** out) {
  return ProduceFrom(__func__, schedule, out, [](ProgramSchedule& state) {
    Program program;
    for (const Schedule& func : state.funcs()) program.funcs.push_back(func.func());
    return new tc_program(std::move(program));
  });
}

tc_error* tc_schedule_get_trace(tc_schedule* schedule, tc_text** out) {
  return ProduceFrom(__func__, schedule, out, [](ProgramSchedule& state) {
    std::vector<TraceSection> sections;
    for (const Schedule& func : state.funcs())
      sections.push_back({func.func().name, "", func.trace()});
    return new tc_text(WriteTraceFile(sections));
  });
}

tc_error* tc_schedule_replay(tc_schedule* schedule, const char* trace, const char* target) {
  const char* function = __func__;
  return Use(function, schedule, [&](ProgramSchedule& state) {
    TC_RETURN_IF_ERROR(Require(function, {{"trace", trace}}));
    std::vector<Schedule> funcs = state.funcs();
    for (Schedule& func : funcs) {
      TC_RETURN_IF_ERROR(ReplayTrace(trace, target != nullptr ? target : "cpu", func));
    }
    state.funcs() = std::move(funcs);
    return absl::OkStatus();
  });
}

tc_error* tc_schedule_work_on(tc_schedule* schedule, const char* func_name) {
  const char* function = __func__;
  return Use(function, schedule, [&](ProgramSchedule& state) {
    TC_RETURN_IF_ERROR(Require(function, {{"func_name", func_name}}));
    return state.WorkOn(func_name);
  });
}

tc_error* tc_schedule_get_name(tc_schedule* schedule, tc_loop_or_block handle, tc_text** out) {
  return ProduceFrom(__func__, schedule, out,
                     [&](const ProgramSchedule& state) -> absl::StatusOr<tc_text*> {
                       if (state.IsRoot(handle)) return new tc_text("root");
                       TC_ASSIGN_OR_RETURN(const Site site, state.Find(handle));
                       return new tc_text(site.stmt().As<For>() != nullptr ? site.loop().var->text
                                                                           : site.block().name);
                     });
}

tc_error* tc_schedule_get_extent(tc_schedule* schedule, tc_loop loop, tc_text** out) {
  return ProduceFrom(__func__, schedule, out,
                     [&](const ProgramSchedule& state) -> absl::StatusOr<tc_text*> {
                       TC_ASSIGN_OR_RETURN(const Site site, state.Find(loop));
                       if (site.stmt().As<For>() == nullptr)
                         return Refuse("'", site.block().name, "' is a block, not a loop");
                       return new tc_text(ToScript(site.loop().extent));
                     });
}

tc_error* tc_schedule_apply(tc_schedule* schedule, const char* primitive,
                            const tc_schedule_arg* args, size_t num_args, tc_loop_or_block* out,
                            size_t capacity, size_t* count) {
  const char* function = primitive != nullptr ? primitive : __func__;
  if (count != nullptr) *count = 0;
  return Use(function, schedule, [&](ProgramSchedule& state) {
    TC_RETURN_IF_ERROR(Require(function, {{"primitive", primitive}, {"args", args, num_args}}));
    if (count != nullptr) TC_RETURN_IF_ERROR(Require(function, {{"out", out, capacity}}));
    return state.Apply(primitive, args, num_args, out, capacity, count);
  });
}

}  // extern "C"
}  // namespace tensorc::c_api
