#include "compiler/driver/driver.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/str_join.h"
#include "compiler/base/error.h"
#include "compiler/codegen/c_header.h"
#include "compiler/driver/entry.h"
#include "compiler/driver/variant.h"
#include "compiler/ir/printer.h"
#include "compiler/schedule/trace/trace_file.h"

namespace tensorc {
namespace {

constexpr absl::string_view kSourceForms[] = {"script", "trace", "llvm", "asm", "opencl"};
constexpr absl::string_view kOtherForms[] = {"module", "object", "header"};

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

// Takes the steps that a form needs, each once.
class Compilation {
 public:
  Compilation(const CompileOptions& options, const ConstantRunner& run_constants)
      : options_(options), run_constants_(run_constants) {}

  absl::Status Start(const Program& program) {
    TC_RETURN_IF_ERROR(CheckOptions(program, options_));
    for (const Target& target : options_.targets) variants_.push_back({target});
    for (const Func& func : program.funcs) {
      TC_ASSIGN_OR_RETURN(const Func source, MarkConstants(func, options_.constants));
      for (Variant& variant : variants_) {
        TC_ASSIGN_OR_RETURN(ScheduledFunc scheduled,
                            ScheduleFor(source, variant.target, options_.scheduler));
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
    if (form == "module") return Module();
    if (form == "object") return Object();
    TC_RETURN_IF_ERROR(PrepareAll());
    std::vector<runtime::FunctionSpec> specs;
    for (const PreparedFunc& func : variants_[0].prepared) specs.push_back(func.spec);
    return EmitCHeader(options_.symbol_prefix, specs);
  }

  absl::StatusOr<InterpretedModule> Interpreted() {
    TC_RETURN_IF_ERROR(PrepareAll());
    runtime::VariantSpec spec{.target = variants_[0].target.text};
    std::vector<InterpretedFunc> funcs;
    for (const PreparedFunc& prepared : variants_[0].prepared) {
      spec.functions.push_back(prepared.spec);
      funcs.push_back({prepared.func, prepared.constants});
    }
    TC_ASSIGN_OR_RETURN(std::string bytes, Write({{std::move(spec)}}));
    return InterpretedModule{std::move(bytes), std::move(funcs)};
  }

 private:
  struct Variant {
    Target target;
    std::vector<ScheduledFunc> scheduled;
    std::vector<PreparedFunc> prepared;
    std::optional<LoweredVariant> lowered;
  };

  absl::Status PrepareAll() {
    for (Variant& variant : variants_) {
      for (size_t i = variant.prepared.size(); i < variant.scheduled.size(); ++i) {
        const auto prepare = variant.scheduled[i].kernels.empty() ? Prepare : PrepareEntry;
        TC_ASSIGN_OR_RETURN(PreparedFunc prepared, prepare(variant.scheduled[i], variant.target,
                                                           options_, run_constants_));
        variant.prepared.push_back(std::move(prepared));
      }
    }
    return absl::OkStatus();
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

  std::string Trace() const {
    std::vector<TraceSection> sections;
    for (const Variant& variant : variants_) {
      for (const ScheduledFunc& func : variant.scheduled) {
        for (const ScheduledFunc& part :
             func.kernels.empty() ? std::span(&func, 1) : func.kernels) {
          sections.push_back({part.source.name, variant.target.text, part.schedule.trace()});
        }
      }
    }
    return WriteTraceFile(sections);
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

  absl::StatusOr<std::string> Write(runtime::ModuleSpec spec) {
    for (const std::string& form : options_.sources) {
      if (form == "opencl") continue;  // A variant carries its own.
      TC_ASSIGN_OR_RETURN(std::string text, Form(form));
      spec.sources.emplace_back(form, std::move(text));
    }
    std::string bytes;
    if (const auto failure = runtime::WriteModule(spec, &bytes)) {
      return Error(failure->is_internal ? kInternalError : kUnsupportedError, failure->message);
    }
    return bytes;
  }

  absl::StatusOr<std::string> Module() {
    TC_RETURN_IF_ERROR(LowerAll());
    runtime::ModuleSpec spec;
    for (const Variant& variant : variants_) {
      spec.variants.push_back(variant.lowered->spec);
      TC_ASSIGN_OR_RETURN(spec.variants.back().image, EmitImage(variant.lowered->code));
    }
    return Write(std::move(spec));
  }

  absl::StatusOr<std::string> Object() {
    TC_RETURN_IF_ERROR(LowerAll());
    runtime::ModuleSpec spec;
    std::vector<NativeVariant> code;
    for (const Variant& variant : variants_) {
      spec.variants.push_back(variant.lowered->spec);
      code.push_back(variant.lowered->code);
    }
    TC_ASSIGN_OR_RETURN(const std::string module, Write(std::move(spec)));
    return EmitLinkedObject(code, module, LinkedModuleSymbol(options_.symbol_prefix));
  }

  const CompileOptions& options_;
  const ConstantRunner& run_constants_;
  std::vector<Variant> variants_;
};

}  // namespace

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
