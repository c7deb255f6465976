#include "compiler/ir/printer.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/expr_printer.h"
#include "compiler/ir/kernels.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/spelling.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

using Texts = std::vector<std::string>;

std::string Listed(const Texts& items) { return absl::StrJoin(items, ", "); }

std::string Tuple(const Texts& items) {
  return absl::StrCat("(", Listed(items), items.size() == 1 ? ",)" : ")");
}

std::string Dictionary(const Annotations& annotations) {
  const Overloaded spell = {
      [](int64_t value) { return absl::StrCat(value); },
      [](double value) {
        return std::isfinite(value) ? FloatLiteral(value, kFloat64)
                                    : absl::StrCat("T.float64(\"", value, "\")");
      },
      [](const std::string& value) { return Quoted(value); },
  };
  Texts items;
  for (const auto& [key, value] : annotations) {
    items.push_back(absl::StrCat(Quoted(key), ": ", std::visit(spell, value)));
  }
  return absl::StrCat("{", Listed(items), "}");
}

bool IsFixed(const Buffer& buffer) {
  const auto is_literal = [](const Expr& expr) { return expr.kind() == ExprKind::kInt; };
  return std::all_of(buffer->shape.begin(), buffer->shape.end(), is_literal) &&
         std::all_of(buffer->strides.begin(), buffer->strides.end(), is_literal);
}

// Whether writing it twice, as in `range(begin, begin + extent)`, still gives one value.
bool IsRepeatable(const Expr& expr) {
  return !expr->has_effect &&
         !AnyExpr(expr, [](const Expr& part) { return part.kind() == ExprKind::kLet; });
}

class Printer {
 public:
  explicit Printer(const Marks& marks) : marks_(marks) {}

  std::string Take() { return std::move(out_); }

  void Print(const Func& func) {
    const std::string name = AsName(func.name);
    Annotations annotations = func.annotations;
    if (name != func.name) annotations[kNameAttribute] = func.name;
    // Parameters are named first, because callers know them by name.
    for (const Param& param : func.params) {
      param.buffer ? Define(param.buffer) : Define(param.var);
      if (param.var && param.type == param.var.type()) exprs_.DeclareExact(param.var);
    }
    Texts declarations;
    for (const Var& size : func.sizes) {
      exprs_.DeclareExact(size);
      declarations.push_back(Define(size) + " = T.int64()");
    }
    Texts params;
    for (const Param& param : func.params) params.push_back(Declare(param, declarations));
    Line("@T.prim_func");
    Line("def ", name, "(", Listed(params), ")",
         func.result.is_void() ? "" : " -> T." + TypeName(func.result), ":");
    Indented([&] {
      if (!annotations.empty()) Line("T.func_attr(", Dictionary(annotations), ")");
      for (const std::string& declaration : declarations) Line(declaration);
      const Block* only = func.body ? func.body.As<Block>() : nullptr;
      if (only == nullptr || only->name != "root") return Print(func.body);
      // The parser takes one such block for the function's own.
      Line("with T.block(\"root\"):");
      Body(func.body);
    });
  }

  void Print(const Stmt& stmt) {
    if (stmt) std::visit([&](const auto& node) { Print(node); }, stmt->what);
  }

 private:
  template <typename... Parts>
  void Line(const Parts&... parts) {
    out_.append(4 * depth_, ' ');
    last_line_ = out_.size();
    absl::StrAppend(&out_, parts..., "\n");
  }

  void UnderlineLastLine() {
    const size_t width = out_.size() - last_line_ - 1;
    Line("# ", std::string(width - 2, '^'));
  }

  void Indented(absl::FunctionRef<void()> print) {
    const size_t mark = exprs_.names().Mark();
    const size_t start = out_.size();
    ++depth_;
    print();
    if (out_.size() == start) Line("pass");
    --depth_;
    exprs_.names().Leave(mark);
  }

  void Body(const Stmt& body) {
    Indented([&] { Print(body); });
  }

  std::string Define(const Var& var) { return exprs_.names().Define(var.get(), var->text); }
  std::string Define(const Buffer& buffer) {
    return exprs_.names().Define(buffer.get(), buffer->name);
  }

  Texts Indices(const std::vector<Expr>& indices) {
    Texts texts;
    for (const Expr& index : indices) texts.push_back(exprs_.Indexing(index));
    return texts;
  }

  std::string Description(const Buffer& buffer) {
    Texts parts = {Tuple(Indices(buffer->shape)), Quoted(TypeName(buffer->type))};
    if (!buffer->strides.empty()) parts.push_back("strides=" + Tuple(Indices(buffer->strides)));
    if (buffer->scope != Scope::kGlobal)
      parts.push_back("scope=" + Quoted(ScopeName(buffer->scope)));
    Texts alignments;
    for (const auto& [axis, factor, offset] : buffer->alignments) {
      alignments.push_back(absl::StrCat("(", axis, ", ", factor, ", ", offset, ")"));
    }
    if (!alignments.empty()) parts.push_back("alignments=[" + Listed(alignments) + "]");
    return Listed(parts);
  }

  std::string Declare(const Param& param, Texts& declarations) {
    if (param.var) return absl::StrCat(exprs_.Name(param.var), ": T.", TypeName(param.type));
    const std::string name = exprs_.Name(param.buffer);
    const std::string description = Description(param.buffer);
    if (IsFixed(param.buffer)) return absl::StrCat(name, ": T.Buffer(", description, ")");
    const std::string handle = exprs_.names().Unused("var_" + name);
    declarations.push_back(
        absl::StrCat(name, " = T.match_buffer(", handle, ", ", description, ")"));
    return handle + ": T.handle";
  }

  // "begin, end", in a form from which the builder recovers `extent`.
  std::string Bounds(const Expr& min, const Expr& extent) {
    const std::string begin = exprs_.Indexing(min) + ", ";
    if (!IsRepeatable(min)) return begin + "extent=" + exprs_.Indexing(extent);
    if (AsInt(min) && AsInt(extent) && extent->int_value >= 0) {
      const Expr end = min + extent;
      if (end->int_value >= min->int_value) return begin + exprs_.Indexing(end);
    }
    if (extent.kind() == ExprKind::kSub && Equal(extent[1], min)) {
      const Expr& end = extent[0];
      const Expr& bare_end = end.kind() == ExprKind::kCast ? end[0] : end;
      const bool is_taken_apart = bare_end.kind() == ExprKind::kAdd && !AsInt(min);
      const bool is_folded =
          AsInt(min) && (AsInt(end) || (bare_end.kind() == ExprKind::kAdd && AsInt(bare_end[0])));
      if (!is_taken_apart && !is_folded) return begin + exprs_.Indexing(end);
    }
    return begin + exprs_.Sum(min, extent);
  }

  bool IsMarked(const For& loop) const {
    return std::find(marks_.loops.begin(), marks_.loops.end(), loop.var) != marks_.loops.end();
  }

  bool FitsGrid(const For& loop, const VarSet& outer) const {
    return loop.kind == LoopKind::kSerial && loop.annotations.empty() && IsInt(loop.min, 0) &&
           !IsMarked(loop) && !loop.extent->reads_memory && !UsesAnyVar(loop.extent, outer);
  }

  std::string Iterable(const For& loop) {
    constexpr const char* kNames[] = {"T.serial", "T.parallel", "T.vectorized", "T.unroll",
                                      "T.thread_binding"};
    Texts args = {IsInt(loop.min, 0) ? exprs_.Indexing(loop.extent)
                                     : Bounds(loop.min, loop.extent)};
    if (loop.kind == LoopKind::kThreadBound) args.push_back("thread=" + Quoted(loop.thread));
    if (!loop.annotations.empty()) args.push_back("annotations=" + Dictionary(loop.annotations));
    const bool is_plain =
        loop.kind == LoopKind::kSerial && args.size() == 1 && IsRepeatable(loop.min);
    return absl::StrCat(is_plain ? "range" : kNames[static_cast<int>(loop.kind)], "(", Listed(args),
                        ")");
  }

  void Print(const For& loop) {
    std::vector<const For*> nest;
    VarSet outer;
    for (const For* inner = &loop; inner != nullptr && FitsGrid(*inner, outer);
         inner = inner->body.As<For>()) {
      nest.push_back(inner);
      outer.insert(inner->var);
    }
    if (nest.empty()) nest.push_back(&loop);
    Texts extents;
    for (const For* inner : nest) extents.push_back(exprs_.Indexing(inner->extent));
    const std::string iterable =
        nest.size() > 1 ? absl::StrCat("T.grid(", Listed(extents), ")") : Iterable(loop);
    const size_t mark = exprs_.names().Mark();
    Texts vars;
    for (const For* inner : nest) {
      vars.push_back(Define(inner->var));
      loops_[inner->var] = inner;
    }
    Line("for ", Listed(vars), " in ", iterable, ":");
    if (IsMarked(loop)) UnderlineLastLine();
    Body(nest.back()->body);
    exprs_.names().Leave(mark);
  }

  bool IsRemap(const Axis& axis) const {
    const auto found = loops_.find(axis.value);
    return found != loops_.end() && axis.kind != AxisKind::kOpaque &&
           Equal(found->second->min, axis.min) && Equal(found->second->extent, axis.extent);
  }

  std::string AxisArguments(const Axis& axis) {
    const std::string value = exprs_.Indexing(axis.value);
    const std::string extent = exprs_.Indexing(axis.extent);
    if (IsInt(axis.min, 0)) return Listed({extent, value});
    if (IsRepeatable(axis.min)) return Listed({"(" + Bounds(axis.min, axis.extent) + ")", value});
    return Listed({exprs_.Indexing(axis.min), value, "extent=" + extent});
  }

  void PrintAxes(const std::vector<Axis>& axes) {
    constexpr const char* kNames[] = {"spatial", "reduce", "opaque"};
    for (size_t i = 0; i < axes.size();) {
      size_t end = i;
      while (end < axes.size() && IsRemap(axes[end])) ++end;
      if (end - i < 2) {
        const Axis& axis = axes[i++];
        const std::string args = AxisArguments(axis);
        Line(Define(axis.var), " = T.axis.", kNames[static_cast<int>(axis.kind)], "(", args, ")");
        continue;
      }
      Texts vars;
      Texts values;
      std::string kinds;
      for (; i < end; ++i) {
        values.push_back(exprs_.Name(axes[i].value));
        vars.push_back(Define(axes[i].var));
        kinds += axes[i].kind == AxisKind::kSpatial ? 'S' : 'R';
      }
      Line(Listed(vars), " = T.axis.remap(\"", kinds, "\", [", Listed(values), "])");
    }
  }

  void Print(const Block& block) {
    Line("with T.block(", Quoted(block.name), "):");
    if (std::count(marks_.blocks.begin(), marks_.blocks.end(), block.id) > 0) UnderlineLastLine();
    Indented([&] {
      PrintAxes(block.axes);
      if (!IsInt(block.predicate, 1)) Line("T.where(", exprs_.Indexing(block.predicate), ")");
      if (!block.annotations.empty()) Line("T.block_attr(", Dictionary(block.annotations), ")");
      if (block.init) {
        Line("with T.init():");
        Body(block.init);
      }
      Print(block.body);
    });
  }

  void Print(const Seq& seq) {
    for (const Stmt& stmt : seq.stmts) Print(stmt);
  }

  void Print(const Bind& bind) {
    const DType type = bind.var.type();
    std::string value = exprs_.Data(bind.value);
    const bool is_data = bind.var->role == VarRole::kValue;
    const bool shows_data =
        type.is_float() || AnyExpr(bind.value, [](const Expr& part) {
          return part->reads_memory || (part.kind() == ExprKind::kVar && !part->is_index);
        });
    // Without the cast, the parser would take it for index arithmetic.
    if (is_data && !shows_data)
      value = absl::StrCat("T.Cast(\"", TypeName(type), "\", ", value, ")");
    if (!is_data) value = IndexBinding(bind.value);
    exprs_.DeclareExact(bind.var);
    Line(Define(bind.var), ": T.", TypeName(type), " = ", value);
  }

  // As data, so that the binding has one value wherever it is used.
  std::string IndexBinding(const Expr& value) {
    const bool is_leaf = value->operands.empty();
    return is_leaf ? exprs_.Indexing(value) : exprs_.Data(value);
  }

  void Print(const Allocate& allocate) {
    constexpr const char* kPlacements[] = {"", "  # stack", "  # workspace at ", "  # heap",
                                           "  # at "};
    const std::string description = Description(allocate.buffer);
    const std::string offset = allocate.offset ? exprs_.Indexing(allocate.offset) : "";
    Line(Define(allocate.buffer), " = T.alloc_buffer(", description, ")",
         kPlacements[static_cast<int>(allocate.placement)], offset);
  }

  void Print(const Store& store) {
    const std::string target = exprs_.Access(store.buffer, store.indices);
    const std::string value = exprs_.Data(store.value);
    Line(target, " = ", value, store.mask ? "  # where " + exprs_.Indexing(store.mask) : "");
  }

  void Print(const While& loop) {
    Line("while ", exprs_.Indexing(loop.condition), ":");
    Body(loop.body);
  }

  void Print(const If& branch, const char* keyword = "if ") {
    Line(keyword, exprs_.Indexing(branch.condition), ":");
    Body(branch.then_body);
    if (!branch.else_body) return;
    if (const auto* next = branch.else_body.As<If>()) return Print(*next, "elif ");
    Line("else:");
    Body(branch.else_body);
  }

  void Print(const Evaluate& evaluate) { Line("T.evaluate(", exprs_.Data(evaluate.value), ")"); }

  void Print(const Assert& check) {
    const std::string condition = exprs_.Indexing(check.condition);
    const std::string values = Listed(Indices(check.values));
    if (check.is_bounds_check) {
      Line("T.check_bounds(", condition, ", ", Quoted(check.message), values.empty() ? "" : ", ",
           values, ")");
    } else {
      Line("assert ", condition, ", ", Quoted(check.message),
           values.empty() ? "" : ".format(" + values + ")");
    }
  }

  void Print(const Return& exit) {
    Line(exit.value ? "T.ret(" + exprs_.Data(exit.value) + ")" : "return");
  }

  void Print(const Prefetch& prefetch) {
    Line("T.prefetch(", exprs_.Access(prefetch.buffer, prefetch.indices), ")");
  }

  void Print(const CallKernel& call) {
    Texts args;
    for (const Expr& arg : call.args) args.push_back(exprs_.Data(arg));
    for (const Expr& size : call.sizes) args.push_back(exprs_.Indexing(size));
    Line(AsName(call.kernel->name), "(", Listed(args), ")  # ", Quoted(call.label));
  }

  void Print(const Barrier&) { Line("T.barrier()"); }

  const Marks& marks_;
  ExprPrinter exprs_;
  std::unordered_map<Var, const For*> loops_;
  std::string out_;
  size_t depth_ = 0;
  size_t last_line_ = 0;
};

}  // namespace

std::string ToScript(const Func& func, const Marks& marks) {
  Printer printer(marks);
  printer.Print(func);
  return printer.Take();
}

std::string ToScript(const Program& program) {
  Texts funcs;
  for (const Func& func : program.funcs) {
    for (const KernelPtr& kernel : KernelsOf(func)) funcs.push_back(ToScript(*kernel));
    funcs.push_back(ToScript(func));
  }
  return absl::StrJoin(funcs, "\n");
}

std::string ToScript(const Stmt& stmt, const Marks& marks) {
  Printer printer(marks);
  printer.Print(stmt);
  return printer.Take();
}

std::string ToScript(const Expr& expr) { return ExprPrinter().Indexing(expr); }

}  // namespace tensorc
