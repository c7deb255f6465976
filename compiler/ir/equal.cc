#include "compiler/ir/equal.h"

#include <bit>
#include <cmath>
#include <type_traits>

#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

bool SameFloat(double a, double b) {
  return (std::isnan(a) && std::isnan(b)) ||
         std::bit_cast<uint64_t>(a) == std::bit_cast<uint64_t>(b);
}

// Compares all but the operands and the buffer of two nodes that are not variables.
bool SameHead(const Expr& a, const Expr& b) {
  return a.kind() == b.kind() && a.type() == b.type() && a->fn == b->fn &&
         a->int_value == b->int_value && SameFloat(a->float_value, b->float_value) &&
         a->text == b->text && a->lane_order == b->lane_order &&
         a->operands.size() == b->operands.size();
}

// Pairs each definition on the left with the one in the same place on the right.
class Matcher {
 public:
  bool Same(const Func& a, const Func& b) {
    if (a.name != b.name || a.result != b.result || a.annotations != b.annotations ||
        a.params.size() != b.params.size() || a.sizes.size() != b.sizes.size()) {
      return false;
    }
    for (size_t i = 0; i < a.sizes.size(); ++i) {
      if (!Define(a.sizes[i], b.sizes[i])) return false;
    }
    // Scalars first, because a shape may use a later parameter.
    for (size_t i = 0; i < a.params.size(); ++i) {
      const Param& x = a.params[i];
      const Param& y = b.params[i];
      if (!x.var != !y.var || (x.var && (x.type != y.type || !Define(x.var, y.var)))) return false;
    }
    for (size_t i = 0; i < a.params.size(); ++i) {
      if (a.params[i].buffer && !Define(a.params[i].buffer, b.params[i].buffer)) return false;
    }
    return Same(a.body, b.body);
  }

  bool Same(const Stmt& a, const Stmt& b) {
    if (!a || !b) return !a && !b;
    if (a->what.index() != b->what.index()) return false;
    return std::visit([&](const auto& x) { return Same(x, *b.As<std::decay_t<decltype(x)>>()); },
                      a->what);
  }

 private:
  bool Define(const Var& a, const Var& b) {
    vars_[a] = b;
    return a.type() == b.type() && a->role == b->role;
  }

  bool Define(const Buffer& a, const Buffer& b) {
    buffers_[a] = b;
    return a->type == b->type && a->scope == b->scope && a->alignments == b->alignments &&
           Same(a->shape, b->shape) && Same(a->strides, b->strides);
  }

  bool Same(const Buffer& a, const Buffer& b) {
    const auto found = buffers_.find(a);
    return (found == buffers_.end() ? a : found->second) == b;
  }

  bool Same(const Expr& a, const Expr& b) {
    if (!a || !b) return !a && !b;
    if (a.kind() == ExprKind::kVar) {
      const auto found = vars_.find(a);
      return (found == vars_.end() ? a : found->second) == b;
    }
    if (!SameHead(a, b) || (a.kind() == ExprKind::kLet && !Define(a[0], b[0]))) return false;
    return Same(a->buffer, b->buffer) && Same(a->operands, b->operands);
  }

  template <typename T>
  bool Same(const std::vector<T>& a, const std::vector<T>& b) {
    if (a.size() != b.size()) return false;
    for (size_t i = 0; i < a.size(); ++i) {
      if (!Same(a[i], b[i])) return false;
    }
    return true;
  }

  bool Same(const Seq& a, const Seq& b) { return Same(a.stmts, b.stmts); }
  bool Same(const Bind& a, const Bind& b) { return Same(a.value, b.value) && Define(a.var, b.var); }
  bool Same(const Allocate& a, const Allocate& b) {
    return Define(a.buffer, b.buffer) && a.placement == b.placement && Same(a.offset, b.offset);
  }
  bool Same(const Store& a, const Store& b) {
    return Same(a.buffer, b.buffer) && Same(a.indices, b.indices) && Same(a.value, b.value) &&
           Same(a.mask, b.mask);
  }
  bool Same(const For& a, const For& b) {
    return a.kind == b.kind && a.thread == b.thread && a.annotations == b.annotations &&
           Same(a.min, b.min) && Same(a.extent, b.extent) && Define(a.var, b.var) &&
           Same(a.body, b.body);
  }
  bool Same(const While& a, const While& b) {
    return Same(a.condition, b.condition) && Same(a.body, b.body);
  }
  bool Same(const If& a, const If& b) {
    return Same(a.condition, b.condition) && Same(a.then_body, b.then_body) &&
           Same(a.else_body, b.else_body);
  }
  bool Same(const Axis& a, const Axis& b) {
    return a.kind == b.kind && Same(a.min, b.min) && Same(a.extent, b.extent) &&
           Same(a.value, b.value) && Define(a.var, b.var);
  }
  bool Same(const Block& a, const Block& b) {
    return a.name == b.name && a.annotations == b.annotations && Same(a.predicate, b.predicate) &&
           Same(a.axes, b.axes) && Same(a.init, b.init) && Same(a.body, b.body);
  }
  bool Same(const Evaluate& a, const Evaluate& b) { return Same(a.value, b.value); }
  bool Same(const Assert& a, const Assert& b) {
    return a.message == b.message && a.is_bounds_check == b.is_bounds_check &&
           Same(a.condition, b.condition) && Same(a.values, b.values);
  }
  bool Same(const Return& a, const Return& b) { return Same(a.value, b.value); }
  bool Same(const Prefetch& a, const Prefetch& b) {
    return Same(a.buffer, b.buffer) && Same(a.indices, b.indices);
  }
  bool Same(const CallKernel& a, const CallKernel& b) {
    return a.num_outputs == b.num_outputs && Same(a.args, b.args) && Same(a.sizes, b.sizes) &&
           Same(a.workspace, b.workspace) && (a.kernel == b.kernel || Equal(*a.kernel, *b.kernel));
  }
  static bool Same(const Barrier&, const Barrier&) { return true; }

  VarMap vars_;
  BufferMap buffers_;
};

}  // namespace

bool Equal(const Expr& a, const Expr& b) {
  if (a == b) return true;
  if (!a || !b || a->hash != b->hash || a.kind() == ExprKind::kVar) return false;
  return SameHead(a, b) && a->buffer == b->buffer && Equal(a->operands, b->operands);
}

bool Equal(const std::vector<Expr>& a, const std::vector<Expr>& b) {
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i < a.size(); ++i) {
    if (!Equal(a[i], b[i])) return false;
  }
  return true;
}

bool Equal(const Stmt& a, const Stmt& b) { return Matcher().Same(a, b); }
bool Equal(const Func& a, const Func& b) { return Matcher().Same(a, b); }

}  // namespace tensorc
