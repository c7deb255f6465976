#include "compiler/driver/driver.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "compiler/base/cancellation.h"
#include "compiler/base/error.h"
#include "compiler/codegen/c_header.h"
#include "compiler/driver/entry.h"
#include "compiler/driver/large_constants.h"
#include "compiler/driver/rule_report.h"
#include "compiler/driver/shared_weights.h"
#include "compiler/driver/variant.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/traverse.h"
#include "compiler/schedule/trace/trace_file.h"

namespace tensorc {
namespace {

constexpr absl::string_view kSourceForms[] = {"script", "trace", "rules", "lowered",
                                              "llvm",   "asm",   "opencl"};
constexpr absl::string_view kOtherForms[] = {"module", "object", "header"};

constexpr char kSmallDevice[] = ",max_work_group=64,local_memory=16384";

template <size_t N>
bool IsAmong(absl::string_view form, const absl::string_view (&forms)[N]) {
  return std::find(forms, forms + N, form) != forms + N;
}

absl::Status CheckOptions(const Program& program, const CompileOptions& options) {
  std::set<std::string> targets;
  for (const Target& target : options.targets) {
    if (!targets.insert(target.text).second) {
      return Error(kArgumentError, "the target '", target.text, "' is given twice");
    }
    if (target.kind == TargetKind::kInterpreter && options.targets.size() > 1) {
      return Error(kArgumentError, "the target 'interp' cannot share a module with others");
    }
  }
  for (const std::string& form : options.sources) {
    if (IsAmong(form, kSourceForms)) continue;
    return Error(kArgumentError, "a module cannot keep the source '", form, "'; it can keep ",
                 absl::StrJoin(kSourceForms, ", "));
  }
  std::set<std::string> params;
  for (const Func& func : program.funcs) {
    for (const Param& param : func.params) params.insert(param.name());
  }
  for (const auto& [name, value] : options.constants) {
    if (params.contains(name)) continue;
    return Error(kNotFoundError, "the constant '", name,
                 "' is no parameter; the parameters are: ", absl::StrJoin(params, ", "));
  }
  return absl::OkStatus();
}

// They reach the host as C strings, which a NUL would cut short.
absl::Status CheckHostStrings(const Func& func) {
  const bool holds_nul = AnyExpr(func.body, [](const Expr& expr) {
    return (expr.kind() == ExprKind::kCallPacked || expr.kind() == ExprKind::kString) &&
           expr->text.find('\0') != std::string::npos;
  });
  if (!holds_nul) return absl::OkStatus();
  return Error(kProgramError, func.name,
               ": a host function's name or string holds a NUL character");
}

// Takes the steps that a form needs, each once.
class Compilation {
 public:
  Compilation(const CompileOptions& options, const ConstantRunner& run_constants)
      : options_(options), run_constants_(run_constants) {}

  absl::Status Start(const Program& program) {
    TC_RETURN_IF_ERROR(CheckOptions(program, options_));
    for (const Target& target : options_.targets) variants_.push_back({target});
    std::vector<Func> sources;
    for (const Func& func : program.funcs) {
      TC_RETURN_IF_ERROR(CheckHostStrings(func));
      TC_ASSIGN_OR_RETURN(sources.emplace_back(), MarkConstants(func, options_.constants));
    }
    for (const Func& source : MarkSharedWeights(std::move(sources), variants_.size())) {
      for (Variant& variant : variants_) {
        TC_ASSIGN_OR_RETURN(ScheduledFunc scheduled,
                            ScheduleFor(source, variant.target, options_.scheduler));
        // The rules stop early if they are cancelled.
        TC_RETURN_IF_ERROR(CheckCancelled());
        for (const StageReport& report : ReportOn(scheduled, variant.target)) {
          has_remarks_ = true;
          if (report.remark.is_note && options_.note) options_.note(NoteOf(report));
        }
        variant.scheduled.push_back(std::move(scheduled));
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::string> Form(absl::string_view form) {
    if (form == "script") return Script();
    if (form == "trace") return Trace();
    if (form == "llvm") return Listing(EmitLlvmText, ";");
    if (form == "asm") return Listing(EmitAssembly, "//");
    if (form == "opencl") return OpenClSource();
    if (form == "rules") return Rules();
    if (form == "lowered") return Lowered();
    if (form == "module") {
      std::string bytes;
      TC_RETURN_IF_ERROR(Module(runtime::OutputTo(&bytes)));
      return bytes;
    }
    if (form == "object") return Object();
    TC_RETURN_IF_ERROR(PrepareAll());
    std::vector<runtime::FunctionSpec> specs;
    for (const PreparedFunc& func : variants_[0].prepared) specs.push_back(func.spec);
    return EmitCHeader(options_.symbol_prefix, specs);
  }

  // This, "object" and the next are last steps: they let go of the constants.
  absl::Status Module(const runtime::ModuleOutput& output) {
    TC_ASSIGN_OR_RETURN(const std::vector<const LoweredVariant*> all, AllForModule());
    runtime::ModuleSpec spec;
    for (const LoweredVariant* variant : all) {
      TC_RETURN_IF_ERROR(CheckCancelled());
      spec.variants.push_back(variant->spec);
      TC_ASSIGN_OR_RETURN(spec.variants.back().image, EmitImage(variant->code));
    }
    return Write(std::move(spec), output);
  }

  absl::StatusOr<InterpretedModule> Interpreted() {
    TC_RETURN_IF_ERROR(PrepareAll());
    runtime::VariantSpec spec{.target = variants_[0].target.text};
    std::vector<InterpretedFunc> funcs;
    for (const PreparedFunc& prepared : variants_[0].prepared) {
      spec.functions.push_back(prepared.spec);
      funcs.push_back({prepared.func, prepared.constants});
    }
    std::string bytes;
    TC_RETURN_IF_ERROR(Write({{std::move(spec)}}, runtime::OutputTo(&bytes)));
    return InterpretedModule{std::move(bytes), std::move(funcs)};
  }

 private:
  struct Variant {
    Target target;
    std::vector<ScheduledFunc> scheduled;
    std::vector<PreparedFunc> prepared;
    std::optional<LoweredVariant> lowered;
  };

  absl::Status PrepareVariant(Variant& variant) {
    for (size_t i = variant.prepared.size(); i < variant.scheduled.size(); ++i) {
      TC_RETURN_IF_ERROR(CheckCancelled());
      const auto prepare = variant.scheduled[i].kernels.empty() ? Prepare : PrepareEntry;
      TC_ASSIGN_OR_RETURN(PreparedFunc prepared,
                          prepare(variant.scheduled[i], variant.target, options_, run_constants_));
      if (variant.target.kind == TargetKind::kOpenCl)
        SplitLargeConstants(prepared, variant.target.gpu.largest_buffer_bytes);
      variant.prepared.push_back(std::move(prepared));
    }
    return absl::OkStatus();
  }

  absl::Status PrepareAll() {
    for (Variant& variant : variants_) TC_RETURN_IF_ERROR(PrepareVariant(variant));
    return absl::OkStatus();
  }

  // A driver may allow a kernel far fewer work-items than its device has, and tells only when the
  // kernel is built. So the loader gets a second variant to try.
  absl::Status AddSmallVariant(const Variant& large) {
    const std::string& text = large.target.text;
    if (absl::StrContains(text, "max_work_group") || absl::StrContains(text, "local_memory"))
      return absl::OkStatus();
    TC_ASSIGN_OR_RETURN(const Target target, ParseTarget(text + kSmallDevice));
    const auto fits = [&](const Variant& variant) {
      const GpuLimits& needs = variant.lowered->needs;
      return needs.max_work_group <= target.gpu.max_work_group &&
             needs.local_memory_bytes <= target.gpu.local_memory_bytes;
    };
    const auto is_one = [&](const Variant& each) {
      return each.lowered->spec.opencl && fits(each);
    };
    if (std::ranges::any_of(variants_, is_one)) return absl::OkStatus();
    Variant small = {target};
    for (const ScheduledFunc& func : large.scheduled) {
      TC_ASSIGN_OR_RETURN(ScheduledFunc scheduled,
                          ScheduleFor(func.source, target, options_.small_device_scheduler));
      small.scheduled.push_back(std::move(scheduled));
    }
    TC_RETURN_IF_ERROR(PrepareVariant(small));
    TC_ASSIGN_OR_RETURN(small.lowered, LowerVariant(small.prepared, target));
    // It does not if the source itself binds large work-groups.
    if (fits(small)) small_variants_.push_back(std::move(small));
    return absl::OkStatus();
  }

  // In the order in which the loader tries them.
  absl::StatusOr<std::vector<const LoweredVariant*>> AllForModule() {
    TC_RETURN_IF_ERROR(LowerAll());
    std::vector<const LoweredVariant*> all;
    for (const Variant& variant : variants_) {
      all.push_back(&*variant.lowered);
      if (variant.target.kind == TargetKind::kOpenCl && options_.small_device_scheduler)
        TC_RETURN_IF_ERROR(AddSmallVariant(variant));
    }
    for (const Variant& variant : small_variants_) all.push_back(&*variant.lowered);
    return all;
  }

  absl::Status LowerAll() {
    TC_RETURN_IF_ERROR(PrepareAll());
    for (Variant& variant : variants_) {
      if (variant.lowered) continue;
      TC_ASSIGN_OR_RETURN(variant.lowered, LowerVariant(variant.prepared, variant.target));
    }
    return absl::OkStatus();
  }

  // Tells apart the parts of a text that has one for each target.
  std::string Heading(const Variant& variant, absl::string_view comment) const {
    if (variants_.size() == 1) return "";
    return absl::StrCat(&variant == &variants_[0] ? "" : "\n", comment, " target ",
                        variant.target.text, "\n");
  }

  std::string Script() const {
    std::string text;
    for (const Variant& variant : variants_) {
      Program program;
      for (const ScheduledFunc& func : variant.scheduled) {
        program.funcs.push_back(func.kernels.empty() ? func.schedule.func() : ScheduledEntry(func));
      }
      absl::StrAppend(&text, Heading(variant, "#"), ToScript(program));
    }
    return text;
  }

  absl::StatusOr<std::string> Trace() {
    std::vector<TraceSection> sections;
    for (const Variant& variant : variants_) {
      for (const ScheduledFunc& func : variant.scheduled) {
        for (const ScheduledFunc& part :
             func.kernels.empty() ? std::span(&func, 1) : func.kernels) {
          sections.push_back({part.source.name, variant.target.text, part.schedule.trace()});
        }
      }
    }
    if (!has_remarks_) return WriteTraceFile(sections);
    TC_ASSIGN_OR_RETURN(const std::string rules, Rules());
    return TraceWithRules(WriteTraceFile(sections), rules);
  }

  absl::StatusOr<std::string> Rules() {
    if (options_.replayed_rules) return *options_.replayed_rules;
    if (options_.profile) TC_RETURN_IF_ERROR(PrepareAll());
    std::vector<StageReport> reports;
    for (const Variant& variant : variants_) {
      for (size_t i = 0; i < variant.scheduled.size(); ++i) {
        const PreparedFunc* profiled = options_.profile ? &variant.prepared[i] : nullptr;
        const std::vector<StageReport> own =
            ReportOn(variant.scheduled[i], variant.target, profiled);
        reports.insert(reports.end(), own.begin(), own.end());
      }
    }
    return RulesAsJson(reports);
  }

  absl::StatusOr<std::string> Lowered() {
    TC_RETURN_IF_ERROR(PrepareAll());
    std::string text;
    std::string last;
    const PassObserver print = [&](absl::string_view pass, const Func& after) {
      const std::string script = ToScript(after);
      absl::StrAppend(&text, "# after ", pass, script == last ? ": no change\n" : "\n" + script,
                      "\n");
      last = script;
    };
    for (const Variant& variant : variants_) {
      text += Heading(variant, "#");
      TC_RETURN_IF_ERROR(LowerVariant(variant.prepared, variant.target, print).status());
    }
    return text;
  }

  absl::StatusOr<std::string> Listing(absl::StatusOr<std::string> (*emit)(const NativeVariant&),
                                      absl::string_view comment) {
    TC_RETURN_IF_ERROR(LowerAll());
    std::string text;
    for (const Variant& variant : variants_) {
      TC_ASSIGN_OR_RETURN(const std::string part, emit(variant.lowered->code));
      absl::StrAppend(&text, Heading(variant, comment), part);
    }
    return text;
  }

  absl::StatusOr<std::string> OpenClSource() {
    std::string text;
    for (const Variant& variant : variants_) {
      if (variant.target.kind != TargetKind::kOpenCl) continue;
      TC_RETURN_IF_ERROR(LowerAll());
      absl::StrAppend(&text, Heading(variant, "//"), variant.lowered->spec.opencl->source);
    }
    if (text.empty())
      return Error(kUnsupportedError, "only the target 'opencl' makes OpenCL source");
    return text;
  }

  absl::Status Write(runtime::ModuleSpec spec, const runtime::ModuleOutput& output) {
    std::vector<std::string> forms = options_.sources;
    if (has_remarks_) forms.emplace_back("rules");
    for (const std::string& form : forms) {
      if (form == "opencl") continue;  // A variant carries its own.
      TC_ASSIGN_OR_RETURN(std::string text, Form(form));
      spec.sources.emplace_back(form, std::move(text));
    }
    std::multimap<const char*, ConstantValue> unwritten;
    for (Variant& variant : variants_) {
      for (PreparedFunc& func : variant.prepared) {
        for (ConstantValue& value : std::exchange(func.constants, {})) {
          unwritten.emplace(value->bytes().data(), value);
        }
      }
    }
    const auto failure = runtime::WriteModule(spec, output, [&](std::string_view constant) {
      // A longer one that starts there too may still be to come.
      for (auto [at, end] = unwritten.equal_range(constant.data()); at != end;) {
        at = at->second->bytes().size() == constant.size() ? unwritten.erase(at) : std::next(at);
      }
    });
    if (!failure) return absl::OkStatus();
    using Kind = runtime::WriteFailure::Kind;
    if (failure->kind == Kind::kInternal) return Error(kInternalError, failure->message);
    return Error(failure->kind == Kind::kNoMemory ? kMemoryError : kUnsupportedError,
                 failure->message);
  }

  absl::StatusOr<std::string> Object() {
    TC_ASSIGN_OR_RETURN(const std::vector<const LoweredVariant*> all, AllForModule());
    runtime::ModuleSpec spec;
    std::vector<NativeVariant> code;
    for (const LoweredVariant* variant : all) {
      spec.variants.push_back(variant->spec);
      code.push_back(variant->code);
    }
    std::string module;
    TC_RETURN_IF_ERROR(Write(std::move(spec), runtime::OutputTo(&module)));
    return EmitLinkedObject(code, module, LinkedModuleSymbol(options_.symbol_prefix));
  }

  const CompileOptions& options_;
  const ConstantRunner& run_constants_;
  std::vector<Variant> variants_;
  std::vector<Variant> small_variants_;  // Which no listing shows.
  bool has_remarks_ = options_.replayed_rules.has_value();
};

}  // namespace

absl::Status EmitModule(const Program& program, const CompileOptions& options,
                        const ConstantRunner& run_constants, const runtime::ModuleOutput& output) {
  Compilation compilation(options, run_constants);
  TC_RETURN_IF_ERROR(compilation.Start(program));
  return compilation.Module(output);
}

absl::StatusOr<InterpretedModule> PrepareForInterpreter(const Program& program,
                                                        const CompileOptions& options,
                                                        const ConstantRunner& run_constants) {
  Compilation compilation(options, run_constants);
  TC_RETURN_IF_ERROR(compilation.Start(program));
  return compilation.Interpreted();
}

absl::StatusOr<std::string> Emit(const Program& program, const CompileOptions& options,
                                 const ConstantRunner& run_constants, absl::string_view form) {
  if (!IsAmong(form, kSourceForms) && !IsAmong(form, kOtherForms)) {
    return Error(kArgumentError, "there is no form '", form, "'; the forms are ",
                 absl::StrJoin(kOtherForms, ", "), ", ", absl::StrJoin(kSourceForms, ", "));
  }
  Compilation compilation(options, run_constants);
  TC_RETURN_IF_ERROR(compilation.Start(program));
  return compilation.Form(form);
}

}  // namespace tensorc
