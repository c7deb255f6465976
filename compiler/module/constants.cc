#include "compiler/module/constants.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/str_join.h"
#include "compiler/arith/facts.h"
#include "compiler/base/error.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

absl::Status Mismatch(const Func& func, const Buffer& buffer, const interp::Array& value) {
  std::vector<std::string> shape;
  for (const Expr& extent : buffer->shape) shape.push_back(ToScript(extent));
  return Error(kArgumentError, func.name, ": the constant '", buffer->name, "' is ",
               TypeName(value.type()), "[", absl::StrJoin(value.shape(), ", "), "], expected ",
               TypeName(buffer->type), "[", absl::StrJoin(shape, ", "), "]");
}

// Null unless `param` is given.
const interp::Array* GivenValue(const Param& param, const Constants& constants) {
  const auto given = constants.find(param.name());
  return given != constants.end() ? given->second.get() : nullptr;
}

absl::Status CheckGiven(const Func& func, const Param& param, const interp::Array* value,
                        const std::vector<Buffer>& written) {
  const auto refuse = [&](const char* reason) {
    return Error(kArgumentError, func.name, ": '", param.name(), "' ", reason);
  };
  if (value == nullptr) {
    return IsConstant(param) ? refuse("is declared constant, but its value was not given")
                             : absl::OkStatus();
  }
  if (!param.buffer) return refuse("is a scalar; only a buffer can be a constant");
  if (std::count(written.begin(), written.end(), param.buffer) > 0) {
    return refuse("is written, so it cannot be a constant");
  }
  if (value->type() != param.buffer->type || value->shape().size() != param.buffer->shape.size()) {
    return Mismatch(func, param.buffer, *value);
  }
  return absl::OkStatus();
}

// The symbols that the constants decide: their whole dimensions, and the strides that no argument
// gives, which become those of the compact copy.
VarMap DecidedSymbols(const Func& func, const Constants& constants) {
  VarSet passed;
  for (const Param& param : func.params) {
    if (!param.buffer) {
      passed.insert(param.var);
    } else if (GivenValue(param, constants) == nullptr) {
      passed.insert(param.buffer->shape.begin(), param.buffer->shape.end());
      passed.insert(param.buffer->strides.begin(), param.buffer->strides.end());
    }
  }
  VarMap decided;
  for (const bool strides : {false, true}) {
    for (const Param& param : func.params) {
      const interp::Array* value = GivenValue(param, constants);
      if (value == nullptr) continue;
      const std::vector<Expr>& sizes = strides ? param.buffer->strides : param.buffer->shape;
      int64_t stride = 1;
      for (size_t axis = sizes.size(); axis-- > 0; stride *= value->shape()[axis]) {
        if (sizes[axis].kind() != ExprKind::kVar || (strides && passed.contains(sizes[axis]))) {
          continue;
        }
        decided.emplace(sizes[axis], Index(strides ? stride : value->shape()[axis]));
      }
    }
  }
  return decided;
}

Expr Specialize(const Expr& size, const VarMap& decided) {
  const Expr special = Substitute(size, decided);
  return special == size ? size : Simplify(special);
}

Stmt ExpectEqual(const Expr& size, const Expr& value, const std::string& what) {
  return MakeStmt(Assert{.condition = Eq(size, value),
                         .message = absl::StrCat(ToScript(size), " is {}, but ", what, " needs {}"),
                         .values = {size, value}});
}

// What is wrong with running `stage` at compile time, or nothing. `known` holds the buffers and the
// variables that have a value then.
std::string ObstacleToPrecomputing(const Stmt& stage, const BufferSet& known_buffers,
                                   const VarSet& known_vars) {
  BufferSet buffers;
  VarSet vars;
  std::string obstacle;
  ForEachStmt(stage, [&](const Stmt& stmt) {
    if (const auto* allocate = stmt.As<Allocate>()) buffers.insert(allocate->buffer);
    if (const auto* bind = stmt.As<Bind>()) vars.insert(bind->var);
    if (const auto* loop = stmt.As<For>()) vars.insert(loop->var);
    if (const auto* block = stmt.As<Block>()) {
      for (const Axis& axis : block->axes) vars.insert(axis.var);
    }
    if (stmt.As<Return>() != nullptr) obstacle = "it returns";
  });
  for (const Buffer& buffer : BuffersWritten(stage)) {
    if (buffers.contains(buffer) || known_buffers.contains(buffer)) continue;
    obstacle = absl::StrCat("it also writes '", buffer->name, "'");
  }
  ForEachExpr(stage, [&](const Expr& e) {
    if (e.kind() == ExprKind::kLet) vars.insert(e[0]);
    if (e.kind() == ExprKind::kCallPacked) {
      obstacle = "it calls a host function";
    } else if (e->buffer && !buffers.contains(e->buffer) && !known_buffers.contains(e->buffer)) {
      obstacle =
          absl::StrCat("it reads '", e->buffer->name, "', which was not given as a constant");
    } else if (e.kind() == ExprKind::kVar && !vars.contains(e) && !known_vars.contains(e)) {
      obstacle = absl::StrCat("it uses '", e->text, "', which is not known until the call");
    }
  });
  return obstacle;
}

Stmt WithoutPrefetches(const Stmt& body, absl::FunctionRef<bool(const Buffer&)> is_dropped) {
  return RewriteStmts(body, [&](const Stmt& stmt) {
    const auto* prefetch = stmt.As<Prefetch>();
    return prefetch != nullptr && is_dropped(prefetch->buffer) ? MakeSeq({}) : stmt;
  });
}

class Splitter {
 public:
  explicit Splitter(const Func& func) : func_(func) {
    for (const Param& param : func.params) {
      if (IsConstant(param)) known_buffers_.insert(param.buffer);
    }
  }

  absl::Status Add(const Stmt& stmt) {
    if (const auto* allocate = stmt.As<Allocate>();
        allocate != nullptr && allocate->buffer->scope == Scope::kConstant) {
      return AddComputed(allocate->buffer);
    }
    if (computed_.empty() && stmt.As<Bind>() == nullptr) {
      rest_.push_back(stmt);
      return absl::OkStatus();
    }
    Buffer target;
    for (const Buffer& buffer : BuffersWritten(stmt)) {
      if (read_by_rest_.contains(buffer) && known_buffers_.contains(buffer)) {
        return Refuse(buffer, "it is written again after a call has read it");
      }
      if (known_buffers_.contains(buffer)) target = buffer;
    }
    if (target) {
      const std::string obstacle = ObstacleToPrecomputing(stmt, known_buffers_, known_vars_);
      if (!obstacle.empty()) return Refuse(target, obstacle);
      ahead_.push_back(stmt);
      return absl::OkStatus();
    }
    if (const auto* bind = stmt.As<Bind>();
        bind != nullptr && ObstacleToPrecomputing(stmt, known_buffers_, known_vars_).empty()) {
      known_vars_.insert(bind->var);
      ahead_.push_back(stmt);
    }
    for (const Buffer& buffer : BuffersRead(stmt)) read_by_rest_.insert(buffer);
    rest_.push_back(stmt);
    return absl::OkStatus();
  }

  ConstantSplit Finish() const {
    ConstantSplit split{.ahead = {.name = func_.name, .source = func_.source, .pos = func_.pos},
                        .rest = func_.WithBody(MakeSeq(rest_))};
    split.ahead.bounds_handled = true;
    split.ahead.body = MakeSeq(ahead_);
    const BufferSet ahead_reads = SetOf(BuffersRead(split.ahead.body));
    const BufferSet rest_reads = SetOf(BuffersRead(split.rest.body));
    // A prefetch does not count as a read, so its buffer may be left out.
    split.ahead.body = WithoutPrefetches(split.ahead.body, [](const Buffer&) { return true; });
    split.rest.body = WithoutPrefetches(split.rest.body, [&](const Buffer& buffer) {
      return known_buffers_.contains(buffer) && !rest_reads.contains(buffer);
    });
    for (const Param& param : func_.params) {
      if (ahead_reads.contains(param.buffer)) split.ahead.params.push_back(param);
    }
    std::erase_if(split.rest.params, [&](const Param& param) {
      return IsConstant(param) && !rest_reads.contains(param.buffer);
    });
    std::vector<Stmt> ahead;
    BufferMap in_ahead;
    for (const Param& param : split.ahead.params) in_ahead[param.buffer] = AsGlobal(param.buffer);
    for (const Buffer& buffer : computed_) {
      const Buffer& literal = literal_.at(buffer);
      in_ahead[buffer] = AsGlobal(literal);
      if (!rest_reads.contains(buffer)) {
        ahead.push_back(MakeStmt(Allocate{buffer}));
        continue;
      }
      split.ahead.params.push_back({buffer});
      split.rest.params.push_back({buffer});
      ++split.num_computed;
    }
    ahead.push_back(split.ahead.body);
    split.ahead = ReplaceBuffers(split.ahead.WithBody(MakeSeq(ahead)), in_ahead);
    if (!literal_.empty()) split.rest = ReplaceBuffers(split.rest, literal_);
    return split;
  }

 private:
  static BufferSet SetOf(const std::vector<Buffer>& list) { return {list.begin(), list.end()}; }

  static Buffer AsGlobal(const Buffer& buffer) {
    BufferNode node = *buffer;
    node.scope = Scope::kGlobal;
    return Buffer(std::move(node));
  }

  absl::Status Refuse(const Buffer& buffer, absl::string_view reason) const {
    return Error(kScheduleError, func_.name, ": cannot compute '", buffer->name,
                 "' at compile time: ", reason);
  }

  absl::Status AddComputed(const Buffer& buffer) {
    BufferNode node = *buffer;
    node.strides.clear();
    node.alignments.clear();
    for (Expr& extent : node.shape) {
      extent = Simplify(extent);
      if (!AsInt(extent)) return Refuse(buffer, "its shape is not known until the call");
    }
    literal_[buffer] = Buffer(std::move(node));
    computed_.push_back(buffer);
    known_buffers_.insert(buffer);
    return absl::OkStatus();
  }

  const Func& func_;
  BufferSet known_buffers_;
  VarSet known_vars_;
  BufferSet read_by_rest_;
  std::vector<Buffer> computed_;
  BufferMap literal_;  // Of each of `computed_`, as a compact parameter.
  std::vector<Stmt> ahead_;
  std::vector<Stmt> rest_;
};

}  // namespace

bool IsConstant(const Param& param) {
  return param.buffer && param.buffer->scope == Scope::kConstant;
}

absl::StatusOr<Func> MarkConstants(const Func& func, const Constants& constants) {
  const std::vector<Buffer> written = BuffersWritten(func.body);
  bool any = false;
  for (const Param& param : func.params) {
    TC_RETURN_IF_ERROR(CheckGiven(func, param, GivenValue(param, constants), written));
    any |= GivenValue(param, constants) != nullptr;
  }
  if (!any) return func;

  const VarMap decided = DecidedSymbols(func, constants);
  std::vector<Stmt> body;
  BufferMap replaced;
  for (const Param& param : func.params) {
    if (!param.buffer) {
      if (decided.contains(param.var)) {
        body.push_back(ExpectEqual(param.var, decided.at(param.var), "a constant"));
      }
      continue;
    }
    BufferNode node = *param.buffer;
    for (Expr& extent : node.shape) extent = Specialize(extent, decided);
    for (Expr& stride : node.strides) stride = Specialize(stride, decided);
    if (const interp::Array* value = GivenValue(param, constants)) {
      for (size_t axis = 0; axis < node.shape.size(); ++axis) {
        const Expr declared = std::exchange(node.shape[axis], Index(value->shape()[axis]));
        if (!AsInt(declared)) {
          body.push_back(ExpectEqual(declared, node.shape[axis],
                                     absl::StrCat("the constant '", node.name, "'")));
        } else if (!IsInt(declared, value->shape()[axis])) {
          return Mismatch(func, param.buffer, *value);
        }
      }
      node.strides.clear();
      node.scope = Scope::kConstant;
    }
    replaced[param.buffer] = Buffer(std::move(node));
  }
  body.push_back(RewriteExprs(func.body, [&](const Expr& e) {
    if (const auto value = decided.find(e); value != decided.end()) return value->second;
    const auto is_literal = [](const Expr& operand) { return AsInt(operand).has_value(); };
    const bool folds =
        e->is_index && std::all_of(e->operands.begin(), e->operands.end(), is_literal);
    return folds && !e->operands.empty() ? Simplify(e) : e;
  }));
  Func marked = ReplaceBuffers(func.WithBody(MakeSeq(body)), replaced);
  std::erase_if(marked.sizes, [&](const Var& size) { return decided.contains(size); });
  std::vector<Param> last;
  std::copy_if(marked.params.begin(), marked.params.end(), std::back_inserter(last), IsConstant);
  std::erase_if(marked.params, IsConstant);
  marked.params.insert(marked.params.end(), last.begin(), last.end());
  return marked;
}

absl::StatusOr<ConstantSplit> SplitConstantStages(const Func& func) {
  Splitter splitter(func);
  for (const Stmt& stmt : StmtsOf(func.body)) TC_RETURN_IF_ERROR(splitter.Add(stmt));
  return splitter.Finish();
}

}  // namespace tensorc
