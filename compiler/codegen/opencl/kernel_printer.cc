#include "compiler/codegen/opencl/kernel_printer.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "compiler/analysis/reduction.h"
#include "compiler/arith/walk.h"
#include "compiler/codegen/opencl/expr_printer.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/runtime_calls.h"
#include "tensorc/runtime.h"

namespace tensorc::opencl {
namespace {

constexpr int64_t kLongestUnrolled = 1024;

bool HasBarrier(const Stmt& stmt) {
  return AnyStmt(stmt, [](const Stmt& inner) {
    const auto* bind = inner.As<Bind>();
    return inner.As<Barrier>() != nullptr ||
           (bind != nullptr && AsRuntimeCall(bind->value) == RuntimeCall::kGroupSum);
  });
}

const char* AtomicName(Reducer reducer) {
  // clang-format off
  switch (reducer) {
    case Reducer::kSum: return "add";
    case Reducer::kMin: return "min";
    case Reducer::kMax: return "max";
    case Reducer::kBitAnd: return "and";
    case Reducer::kBitOr: return "or";
    default: return "xor";
  }
  // clang-format on
}

class KernelPrinter {
 public:
  KernelPrinter(const DeviceKernel& kernel, Prelude& prelude,
                std::vector<runtime::DeviceFailure>& failures)
      : kernel_(kernel), out_{prelude, failures, kernel.facts(), kernel.narrow}, exprs_(out_) {
    const std::vector<Buffer> written = BuffersWritten(kernel.body);
    written_.insert(written.begin(), written.end());
  }

  std::string Print(const std::string& name, const BufferSet& may_alias) {
    const std::string params = absl::StrJoin(DeclareParams(may_alias), ",\n    ");
    for (const Buffer& buffer : kernel_.shared) DeclareArray(buffer, "__local ");
    for (int axis = 0; axis < kGridAxes; ++axis)
      DeclareId(kernel_.axes[axis].group_id, "get_group_id", axis);
    for (int axis = 0; axis < kGridAxes; ++axis)
      DeclareId(kernel_.axes[axis].local_id, "get_local_id", axis);
    must_stay_ = kernel_.can_fail() && HasBarrier(kernel_.body);
    if (must_stay_) out_.Line("bool tc_failed = false;");
    PrintScope(kernel_.body);
    return absl::StrCat("__kernel __attribute__((reqd_work_group_size(", kernel_.axes[0].group_size,
                        ", ", kernel_.axes[1].group_size, ", ", kernel_.axes[2].group_size,
                        ")))\nvoid ", name, params.empty() ? "(void" : "(\n    ", params, ") {\n",
                        out_.text, "}\n");
  }

 private:
  std::vector<std::string> DeclareParams(const BufferSet& may_alias) {
    // NVIDIA's compiler merges a choice of two loads into one, and with restricted pointers then
    // drops earlier writes to one of the buffers.
    const std::vector<Buffer> read = BuffersRead(kernel_.body);
    const bool updates = std::ranges::any_of(kernel_.params, [&](const Param& param) {
      return written_.contains(param.buffer) && std::ranges::count(read, param.buffer) > 0;
    });
    std::vector<std::string> params;
    for (const Param& param : kernel_.params) {
      const std::string name = out_.names.Claim(param.name());
      if (param.var) {
        out_.vars[param.var] = {name, param.type};
        if (param.var->role == VarRole::kSize && exprs_.WidthOf(param.var) == kInt32) {
          out_.vars[param.var] = exprs_.Define(param.name(), {name, kInt32});
        }
        params.push_back(absl::StrCat(out_.prelude.NameOf(param.type), " ", name));
        continue;
      }
      const bool is_written = written_.contains(param.buffer);
      const bool is_plain = updates || may_alias.contains(param.buffer);
      out_.buffers[param.buffer] = name;
      spaces_[param.buffer] = is_written ? "__global " : "__global const ";
      params.push_back(absl::StrCat(spaces_[param.buffer], out_.prelude.NameOf(param.buffer->type),
                                    is_plain ? "* " : "* restrict ", name));
    }
    if (kernel_.can_fail()) params.emplace_back("__global long* tc_status");
    return params;
  }

  void DeclareArray(const Buffer& buffer, const std::string& space) {
    const std::string& name = out_.buffers[buffer] = out_.names.Claim(buffer->name);
    if (!space.empty()) spaces_[buffer] = space;
    out_.Line(absl::StrCat(space, out_.prelude.NameOf(buffer->type), " ", name, "[",
                           std::max<int64_t>(buffer->shape[0]->int_value, 1), "]",
                           space.empty() ? ";" : " __attribute__((aligned(16)));"));
  }

  void DeclareId(const Var& id, const char* function, int axis) {
    if (!UsesVar(kernel_.body, id)) return;
    out_.vars[id] =
        exprs_.Define(id->text, {absl::StrCat(function, "(", axis, ")"), exprs_.WidthOf(id)});
  }

  void PrintScope(const Stmt& scope) {
    if (scope.As<Seq>() == nullptr) return PrintStep(scope);
    ForEachChild(scope, out_.facts, [&](const Stmt& stmt) { PrintStep(stmt); });
  }

  // A work-item that has failed does no more work, but must still meet the others at each barrier.
  void PrintStep(const Stmt& stmt) {
    const auto* bind = stmt.As<Bind>();
    const bool is_harmless =
        stmt.As<Allocate>() != nullptr ||
        (bind != nullptr && !bind->value->reads_memory && !bind->value->has_effect);
    if (!must_stay_ || is_harmless || HasBarrier(stmt)) return PrintStmt(stmt);
    if (bind != nullptr) {
      const Code& var =
          out_.vars[bind->var] = {out_.names.Claim(bind->var->text), bind->var.type()};
      out_.Line(absl::StrCat(out_.prelude.NameOf(var.type), " ", var.text, " = 0;"));
    }
    const std::string label = out_.names.Claim("next");
    out_.on_failure = absl::StrCat("tc_failed = true; goto ", label, ";");
    must_stay_ = false;
    const size_t start = out_.text.size();
    out_.Braced("if (!tc_failed)", [&] {
      if (bind == nullptr) return PrintStmt(stmt);
      const Code value = exprs_.Print(bind->value);
      out_.Line(absl::StrCat(out_.vars[bind->var].text, " = ", value.text, ";"));
    });
    must_stay_ = true;
    if (out_.text.find(out_.on_failure, start) != std::string::npos) out_.Line(label + ":;");
  }

  void PrintStmt(const Stmt& stmt) {
    std::visit(
        Overloaded{
            [&](const Seq&) { PrintScope(stmt); },
            [&](const Bind& bind) {
              out_.vars[bind.var] = exprs_.Define(bind.var->text, exprs_.Print(bind.value));
            },
            [&](const Allocate& allocate) { DeclareArray(allocate.buffer, ""); },
            [&](const Store& store) { PrintStore(store); },
            [&](const For& loop) { PrintLoop(loop); }, [&](const While& loop) { PrintWhile(loop); },
            [&](const If& branch) { PrintBranch(branch); },
            [&](const Assert& check) { PrintAssert(check); },
            [&](const Evaluate& evaluate) { exprs_.Print(evaluate.value); },
            [&](const Return&) { out_.Line("return;"); }, [&](const Barrier&) { PrintBarrier(); },
            // Lowering leaves none of these.
            [](const Block&) {}, [](const Prefetch&) {}, [](const CallKernel&) {}},
        stmt->what);
  }

  void PrintBarrier() {
    out_.Line(kernel_.shares_global_memory ? "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);"
                                           : "barrier(CLK_LOCAL_MEM_FENCE);");
  }

  // A cast tells the compiler that the vector is aligned, which vloadn and vstoren do not.
  void PrintVectorCopy(const Store& store) {
    const int lanes = store.value.type().lanes;
    const auto address = [&](const Buffer& buffer, const Expr& ramp) {
      return IsInt(ramp[0], 0) ? out_.buffers.at(buffer)
                               : "&" + exprs_.PrintElement(buffer, ramp[0]);
    };
    const std::string from = address(store.value->buffer, store.value[0]);
    const std::string to = address(store.buffer, store.indices[0]);
    const auto vector_in = [&](const Buffer& buffer) {
      return absl::StrCat("*(", spaces_.at(buffer), out_.prelude.NameOf(buffer->type), lanes, "*)");
    };
    out_.Line(spaces_.contains(store.buffer)
                  ? absl::StrCat(vector_in(store.buffer), to, " = vload", lanes, "(0, ", from, ");")
                  : absl::StrCat("vstore", lanes, "(", vector_in(store.value->buffer), from,
                                 ", 0, ", to, ");"));
  }

  void PrintAtomicUpdate(const Store& store) {
    const Code input = exprs_.PrintAs(store.value[2], store.buffer->type);
    out_.Line(absl::StrCat("atomic_", AtomicName(static_cast<Reducer>(store.value[1]->int_value)),
                           "(&", exprs_.PrintElement(store.buffer, store.indices[0]), ", ",
                           input.text, ");"));
  }

  void PrintStore(const Store& store) {
    if (store.value.type().is_vector()) return PrintVectorCopy(store);
    if (AsRuntimeCall(store.value)) return PrintAtomicUpdate(store);
    const Code value = exprs_.Print(store.value);
    out_.Line(
        absl::StrCat(exprs_.PrintElement(store.buffer, store.indices[0]), " = ", value.text, ";"));
  }

  void PrintLoop(const For& loop) {
    Code extent = exprs_.Print(loop.extent);
    if (loop.extent->size > 1) extent = exprs_.Define(loop.var->text + "_end", extent);
    const Code& var = out_.vars[loop.var] = {out_.names.Claim(loop.var->text), extent.type};
    if (loop.kind == LoopKind::kUnrolled &&
        AsInt(loop.extent).value_or(kLongestUnrolled + 1) <= kLongestUnrolled) {
      out_.Line("#pragma unroll");
    }
    const FactScope scope(out_.facts);
    out_.facts.AddLoop(loop.var, loop.min, loop.extent);
    out_.Braced(absl::StrCat("for (", out_.prelude.NameOf(var.type), " ", var.text, " = 0; ",
                             var.text, " < ", extent.text, "; ++", var.text, ")"),
                [&] {
                  const Expr goes_on = ConditionToGoOn(loop);
                  if (goes_on) {
                    const Code ends = Prefix("!", exprs_.Print(goes_on), kBool);
                    out_.Line(absl::StrCat("if (", ends.text, ") break;"));
                  }
                  PrintScope(goes_on ? loop.body.As<If>()->then_body : loop.body);
                });
  }

  void PrintWhile(const While& loop) {
    Code test;
    const std::string lines = out_.Capture([&] { test = exprs_.Print(loop.condition); });
    out_.Braced(absl::StrCat("while (", lines.empty() ? test.text : "true", ")"), [&] {
      out_.text += lines;
      if (!lines.empty())
        out_.Line(absl::StrCat("if (", Prefix("!", test, kBool).text, ") break;"));
      PrintScope(loop.body);
    });
  }

  void PrintBranch(const If& branch) {
    const auto side = [&](const Expr& holds, const Stmt& body) {
      const FactScope scope(out_.facts);
      out_.facts.Assume(holds);
      PrintScope(body);
    };
    out_.Braced(absl::StrCat("if (", exprs_.Print(branch.condition).text, ")"),
                [&] { side(branch.condition, branch.then_body); });
    if (branch.else_body) out_.Else([&] { side(Not(branch.condition), branch.else_body); });
  }

  void PrintAssert(const Assert& check) {
    out_.Braced(absl::StrCat("if (", Prefix("!", exprs_.Print(check.condition), kBool).text, ")"),
                [&] {
                  std::vector<Code> values;
                  values.reserve(check.values.size());
                  for (const Expr& value : check.values) values.push_back(exprs_.Print(value));
                  exprs_.Fail(check.is_bounds_check ? TC_BOUNDS_ERROR : TC_ASSERTION_ERROR,
                              check.message, values);
                });
  }

  const DeviceKernel& kernel_;
  KernelText out_;
  ExprPrinter exprs_;
  BufferSet written_;
  std::unordered_map<Buffer, std::string> spaces_;  // Of those that are not private.
  bool must_stay_ = false;
};

}  // namespace

std::string PrintKernel(const DeviceKernel& kernel, const std::string& name,
                        const BufferSet& may_alias, Prelude& prelude,
                        std::vector<runtime::DeviceFailure>& failures) {
  return KernelPrinter(kernel, prelude, failures).Print(name, may_alias);
}

}  // namespace tensorc::opencl
