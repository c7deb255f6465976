#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "c_api/python/native/bindings.h"
#include "c_api/python/native/compiler_handles.h"

namespace tensorc::python {
namespace {

using Exprs = std::vector<Expr>;
using Name = std::string;
using OptionalName = std::optional<std::string>;

struct ExprArray {
  std::vector<tc_expr*> items;
  operator tc_expr* const*() const { return items.data(); }
};

// The C arguments for one Python argument.
auto ToC(const Expr& expr) { return std::tuple(expr.get()); }
auto ToC(const Program& program) { return std::tuple(program.get()); }
auto ToC(const Buffer& buffer) { return std::tuple(buffer.get()); }
auto ToC(const Exprs& exprs) { return std::tuple(ExprArray{Pointers(exprs)}, exprs.size()); }
auto ToC(const OptionalName& name) { return std::tuple(name ? CString(*name) : nullptr); }
auto ToC(const Name& name) { return std::tuple(CString(name)); }
template <typename Scalar>
auto ToC(const Scalar& value) {
  return std::tuple(value);
}

Expr Own(tc_expr* expr) { return Expr::Borrow(expr); }
Buffer Own(tc_buffer* buffer) { return Buffer::Borrow(buffer); }

template <typename Raw>
auto OwnAll(const Builder& builder, const std::vector<Raw*>& results) {
  Check(tc_builder_error(builder.get()));
  std::vector<decltype(Own(results[0]))> owned;
  for (Raw* result : results) owned.push_back(Own(result));
  return owned;
}

// Makes a method that takes `Args`, calls `function`, and raises the builder's error at once.
template <typename... Args, typename Result, typename... CArgs>
void Def(nb::class_<Builder>& type, const char* name, Result (*function)(CArgs...)) {
  type.def(name, [function](const Builder& self, const Args&... args) {
    const auto arguments = std::tuple_cat(std::tuple(self.get()), ToC(args)...);
    if constexpr (std::is_void_v<Result>) {
      std::apply(function, arguments);
      Check(tc_builder_error(self.get()));
    } else {
      auto result = Own(std::apply(function, arguments));
      Check(tc_builder_error(self.get()));
      return result;
    }
  });
}

void BindValues(nb::module_& m) {
  nb::class_<Expr>(m, "Expr")
      .def(nb::init<>())
      .def("dtype", [](const Expr& self) { return tc_expr_dtype(self.get()); })
      .def("script", [](const Expr& self) { return ToStr(Make<Text>(tc_expr_print, self.get())); })
      .def("as_int", [](const Expr& self) {
        int64_t value = 0;
        return tc_expr_as_int(self.get(), &value) ? std::optional(value) : std::nullopt;
      });
  nb::class_<Buffer>(m, "Buffer")
      .def("name", [](const Buffer& self) { return tc_buffer_name(self.get()); })
      .def("dtype", [](const Buffer& self) { return tc_buffer_dtype(self.get()); })
      .def("rank", [](const Buffer& self) { return tc_buffer_rank(self.get()); });
}

void BindExpressions(nb::class_<Builder>& type) {
  Def<OptionalName, int64_t>(type, "signed", tc_ir_int);
  Def<OptionalName, uint64_t>(type, "unsigned", tc_ir_uint);
  Def<OptionalName, double>(type, "real", tc_ir_float);
  Def<Name>(type, "min_value", tc_ir_min_value);
  Def<Name>(type, "max_value", tc_ir_max_value);
  Def<Name, Exprs>(type, "op", tc_ir_op);
  Def<Name, Expr>(type, "cast", tc_ir_cast);
  Def<Name, Expr>(type, "reinterpret", tc_ir_reinterpret);
  Def<Buffer, Exprs>(type, "load", tc_ir_load);
  Def<Buffer, size_t>(type, "extent", tc_ir_extent);
  Def<OptionalName, Name, Exprs>(type, "call_packed", tc_ir_call_packed);
  Def<Name>(type, "string", tc_ir_string);
  Def<Buffer>(type, "buffer_argument", tc_ir_buffer_argument);
}

void BindStatements(nb::class_<Builder>& type) {
  Def<Name, Name, Exprs>(type, "array_param", tc_ir_array_param);
  Def<Name, Name>(type, "scalar_param", tc_ir_scalar_param);
  Def<Name, Name, Exprs>(type, "temporary", tc_ir_temporary);
  Def<Name, Expr>(type, "local", tc_ir_local);
  Def<Name, Expr>(type, "let", tc_ir_let);
  Def<Buffer, Exprs, Expr>(type, "store", tc_ir_store);
  Def<Expr>(type, "evaluate", tc_ir_evaluate);
  Def<Expr, Name>(type, "assert_", tc_ir_assert);
  Def<Expr>(type, "return_", tc_ir_return);
  Def<Name, Expr, Expr>(type, "for_", tc_ir_for);
  Def<Name, Expr, Expr, Expr>(type, "for_steps", tc_ir_for_steps);
  Def<Name, Expr, Exprs>(type, "atomic", tc_ir_atomic);
  Def<Exprs, Expr>(type, "lookup", tc_ir_lookup);
  Def<Program, Exprs>(type, "call", tc_ir_call);
  Def<>(type, "break_", tc_ir_break);
  Def<>(type, "continue_", tc_ir_continue);
  Def<Expr>(type, "while_", tc_ir_while);
  Def<Expr>(type, "if_", tc_ir_if);
  Def<>(type, "else_", tc_ir_else);
  Def<>(type, "end", tc_ir_end);
  type.def("finish", [](const Builder& self, const Name& name) {
    return Make<Program>(tc_ir_finish, self.get(), CString(name));
  });
}

Exprs ReduceWith(const Builder& self, const Exprs& left, const Exprs& right, const Exprs& combined,
                 const Exprs& identity, const Exprs& values, const Exprs& axes,
                 const Expr& condition) {
  const std::vector<tc_expr*> parts[] = {Pointers(left), Pointers(right), Pointers(combined),
                                         Pointers(identity)};
  for (const auto& part : parts) {
    if (part.size() != values.size()) {
      RaiseArgumentError("the reducer gives " + std::to_string(part.size()) + " values for " +
                         std::to_string(values.size()) + " that it reduces");
    }
  }
  const tc_reducer reducer = {values.size(), parts[0].data(), parts[1].data(), parts[2].data(),
                              parts[3].data()};
  std::vector<tc_expr*> results(values.size());
  tc_te_reduce_with(self.get(), &reducer, Pointers(values).data(), Pointers(axes).data(),
                    axes.size(), condition.get(), results.data());
  return OwnAll(self, results);
}

void BindTensorExpressions(nb::class_<Builder>& type) {
  Def<Name, Name>(type, "var", tc_te_var);
  Def<Name, Name>(type, "size_var", tc_te_size_var);
  Def<Name, Name, Exprs>(type, "placeholder", tc_te_placeholder);
  Def<Name, Expr>(type, "axis", tc_te_axis);
  Def<Name, Expr, Expr>(type, "reduce_axis", tc_te_reduce_axis);
  Def<Name, Expr, Exprs, Expr>(type, "reduce", tc_te_reduce);
  type.def("reduce_with", ReduceWith);
  type.def("compute",
           [](const Builder& self, const Name& name, const Exprs& axes, const Exprs& bodies) {
             std::vector<tc_buffer*> results(bodies.size());
             tc_te_compute_many(self.get(), CString(name), Pointers(axes).data(), axes.size(),
                                Pointers(bodies).data(), bodies.size(), results.data());
             return OwnAll(self, results);
           });
  type.def("create_prim_func", [](const Builder& self, const Name& name, const nb::list& handles) {
    std::vector<tc_te_param> params;
    for (const nb::handle handle : handles) {
      params.push_back(nb::isinstance<Buffer>(handle)
                           ? tc_te_param{.tensor = nb::cast<const Buffer&>(handle).get()}
                           : tc_te_param{.var = nb::cast<const Expr&>(handle).get()});
    }
    return Make<Program>(tc_te_create_prim_func, self.get(), CString(name), params.data(),
                         params.size());
  });
}

}  // namespace

void BindBuilder(nb::module_& module) {
  BindValues(module);
  nb::class_<Builder> type(module, "Builder");
  type.def("__init__", [](Builder* self) { new (self) Builder(Make<Builder>(tc_builder_create)); });
  BindExpressions(type);
  BindStatements(type);
  BindTensorExpressions(type);
}

}  // namespace tensorc::python
