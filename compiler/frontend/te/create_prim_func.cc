#include <map>
#include <set>
#include <unordered_set>
#include <utility>

#include "compiler/base/error.h"
#include "compiler/frontend/te/te.h"
#include "compiler/ir/builder.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "compiler/ir/typing.h"

namespace tensorc::te {
namespace {

// Each stage that `roots` need, after those that it reads.
std::vector<const Stage*> StagesInOrder(const std::vector<Origin>& roots) {
  std::vector<const Stage*> order;
  std::unordered_set<const OriginNode*> seen;
  const OriginNode top{.uses = roots};
  std::vector<std::pair<const OriginNode*, size_t>> path = {{&top, 0}};
  while (!path.empty()) {
    auto& [node, next] = path.back();
    if (next < node->uses.size()) {
      const OriginNode* used = node->uses[next++].get();
      if (used != nullptr && seen.insert(used).second) path.emplace_back(used, 0);
      continue;
    }
    if (const auto* stage = std::get_if<Stage>(&node->defines)) order.push_back(stage);
    path.pop_back();
  }
  return order;
}

// Tensors often share a default name, but schedules and constants go by names.
class Names {
 public:
  std::string Unique(const std::string& wanted) {
    std::string name = wanted;
    while (!taken_.insert(name).second) name = absl::StrCat(wanted, "_", ++suffixes_[wanted]);
    return name;
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> suffixes_;
};

class FuncMaker {
 public:
  explicit FuncMaker(std::string name) : builder_(std::move(name)) {}

  absl::StatusOr<Func> Make(const std::vector<std::variant<Tensor, Var>>& params) {
    std::vector<Origin> roots;
    for (const auto& param : params) {
      if (const Var* var = std::get_if<Var>(&param)) buffer_names_.Unique((*var)->text);
    }
    for (const auto& param : params) {
      TC_RETURN_IF_ERROR(std::visit([&](const auto& one) { return AddParam(one); }, param));
      if (const auto* tensor = std::get_if<Tensor>(&param)) roots.push_back(tensor->origin);
    }
    const std::vector<const Stage*> stages = StagesInOrder(roots);
    for (const Stage* stage : stages) {
      for (const Buffer& output : stage->outputs) {
        if (buffers_.contains(output)) continue;
        if (std::holds_alternative<std::monostate>(stage->body)) {
          return Error(kProgramError, "the placeholder '", output->name,
                       "' is read, but is not among the parameters");
        }
        TC_RETURN_IF_ERROR(builder_.AddAllocate(Declare(output)));
      }
    }
    for (const Stage* stage : stages) {
      if (!std::holds_alternative<std::monostate>(stage->body))
        TC_RETURN_IF_ERROR(AddStage(*stage));
    }
    return builder_.Finish();
  }

 private:
  absl::Status AddParam(const Var& var) {
    if (var.kind() == ExprKind::kVar) return builder_.AddParam(var);
    return Error(kProgramError, "a parameter must be a tensor or a variable");
  }

  absl::Status AddParam(const Tensor& tensor) {
    if (buffers_.contains(tensor.buffer)) {
      return Error(kProgramError, "the tensor '", tensor.buffer->name, "' is a parameter twice");
    }
    return builder_.AddParam(Declare(tensor.buffer));
  }

  Buffer Declare(const Buffer& tensor) {
    BufferNode node = *tensor;
    node.name = buffer_names_.Unique(node.name);
    for (Expr& extent : node.shape) extent = Resolve(extent, {});
    return buffers_[tensor] = Buffer(std::move(node));
  }

  // `expr` over this function's buffers, with `values` in place of variables.
  Expr Resolve(const Expr& expr, const VarMap& values) const {
    if (const auto value = values.find(expr); value != values.end()) {
      return CastTo(expr.type(), value->second);
    }
    Expr resolved = MapOperands(expr, [&](const Expr& part) { return Resolve(part, values); });
    if (const auto buffer = buffers_.find(expr->buffer); buffer != buffers_.end()) {
      return expr.kind() == ExprKind::kLoad ? MakeLoad(buffer->second, resolved->operands)
                                            : MakeBufferRef(buffer->second);
    }
    if (resolved == expr || expr->written == nullptr || expr.type().is_float()) return resolved;
    AsWritten written = *expr->written;
    if (written.wide) {
      written.wide = written.wide == expr[0] ? resolved[0] : Resolve(written.wide, values);
    }
    return With(resolved, std::move(written));
  }

  absl::Status AddStage(const Stage& stage) {
    const auto* reduction = std::get_if<Reduction>(&stage.body);
    std::vector<Range> ranges = stage.axes;
    if (reduction != nullptr) {
      ranges.insert(ranges.end(), reduction->axes.begin(), reduction->axes.end());
    }
    VarMap loops;
    for (const Range& range : ranges) {
      TC_ASSIGN_OR_RETURN(const Var loop,
                          builder_.BeginFor(range.var->text, Resolve(range.begin, loops),
                                            Resolve(range.end, loops)));
      loops[range.var] = loop;
    }
    TC_RETURN_IF_ERROR(builder_.BeginBlock(block_names_.Unique(stage.name)));
    VarMap axes;
    std::vector<Expr> element;
    for (const Range& range : ranges) {
      const AxisKind kind = range.is_reduced ? AxisKind::kReduce : AxisKind::kSpatial;
      TC_ASSIGN_OR_RETURN(axes[range.var],
                          builder_.AddAxisOfLoop("v_" + range.var->text, kind, loops[range.var]));
      if (!range.is_reduced) element.push_back(axes[range.var]);
    }
    std::vector<Buffer> outputs;
    for (const Buffer& output : stage.outputs) outputs.push_back(buffers_.at(output));
    TC_RETURN_IF_ERROR(
        reduction != nullptr
            ? AddReduction(*reduction, outputs, element, axes)
            : builder_.AddStore(outputs[0], element, Resolve(std::get<Expr>(stage.body), axes)));
    for (size_t open = 0; open <= ranges.size(); ++open) TC_RETURN_IF_ERROR(builder_.End());
    return absl::OkStatus();
  }

  absl::Status AddReduction(const Reduction& reduction, const std::vector<Buffer>& outputs,
                            const std::vector<Expr>& element, const VarMap& axes) {
    const Reducer& reducer = reduction.reducer;
    const Expr condition = reduction.condition ? Resolve(reduction.condition, axes) : Expr();
    // Selecting the identity leaves a plain update, which schedules may reorder.
    const bool selects = condition && !reducer.name.empty();
    VarMap operands = axes;
    TC_RETURN_IF_ERROR(builder_.BeginInit());
    for (size_t i = 0; i < outputs.size(); ++i) {
      const Expr identity = Resolve(reducer.identity[i], axes);
      TC_RETURN_IF_ERROR(builder_.AddStore(outputs[i], element, identity));
      TC_ASSIGN_OR_RETURN(operands[reducer.left[i]], TypedLoad(outputs[i], element));
      const Expr value = Resolve(reduction.values[i], axes);
      TC_ASSIGN_OR_RETURN(operands[reducer.right[i]],
                          selects ? TypedSelect(condition, value, identity) : value);
    }
    TC_RETURN_IF_ERROR(builder_.End());

    if (condition && !selects) TC_RETURN_IF_ERROR(builder_.BeginIf(condition));
    std::vector<Expr> next;
    for (size_t i = 0; i < outputs.size(); ++i) {
      next.push_back(Resolve(reducer.combined[i], operands));
      if (outputs.size() == 1) continue;
      TC_ASSIGN_OR_RETURN(next[i], builder_.AddBind("v_" + outputs[i]->name, next[i]));
    }
    for (size_t i = 0; i < outputs.size(); ++i) {
      TC_RETURN_IF_ERROR(builder_.AddStore(outputs[i], element, next[i]));
    }
    return condition && !selects ? builder_.End() : absl::OkStatus();
  }

  FuncBuilder builder_;
  BufferMap buffers_;
  Names buffer_names_;
  Names block_names_;
};

}  // namespace

absl::StatusOr<Func> CreatePrimFunc(std::string name,
                                    const std::vector<std::variant<Tensor, Var>>& params) {
  return FuncMaker(std::move(name)).Make(params);
}

}  // namespace tensorc::te
