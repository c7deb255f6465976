#ifndef TENSORC_C_API_INCLUDE_TENSORC_TENSORC_HPP_
#define TENSORC_C_API_INCLUDE_TENSORC_TENSORC_HPP_

// C++17 over runtime.h and compiler.h, which hold the contracts. Objects are shared handles that
// release themselves, and a failure throws tc::Error. get() lends the C handle for all the rest. A
// program that uses no Program or Builder needs only libtensorc_runtime.
#include <cstddef>
#include <cstdint>
#include <exception>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "tensorc/compiler.h"
#include "tensorc/runtime.h"

namespace tc {

class Error : public std::runtime_error {
 public:
  Error(int32_t code, const std::string& message) : std::runtime_error(message), code_(code) {}
  int32_t code() const { return code_; }

 private:
  int32_t code_;
};

// Takes over the result of a C function.
inline void Check(tc_error* error) {
  const std::unique_ptr<tc_error, void (*)(tc_error*)> owned(error, tc_error_release);
  if (error != nullptr) throw Error(tc_error_code(error), tc_error_message(error));
}

template <typename T, void (*Retain)(T*), void (*Release)(T*)>
class Handle {
 public:
  Handle() = default;
  // Takes over a reference.
  explicit Handle(T* owned) : handle_(owned) {}
  Handle(const Handle& other) : handle_(other.handle_) { Retain(handle_); }
  Handle(Handle&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Handle& operator=(Handle other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Handle() { Release(handle_); }

  T* get() const { return handle_; }
  explicit operator bool() const { return handle_ != nullptr; }
  // For the `out` of a C function. Releases what it held.
  T** out() {
    Release(std::exchange(handle_, nullptr));
    return &handle_;
  }

 private:
  T* handle_ = nullptr;
};

template <typename T>
constexpr DLDataType DataTypeOf() {
  static_assert(std::is_arithmetic_v<T>);
  uint8_t code = std::is_signed_v<T> ? kDLInt : kDLUInt;
  if (std::is_floating_point_v<T>) code = kDLFloat;
  if (std::is_same_v<std::remove_cv_t<T>, bool>) code = kDLBool;
  return {code, sizeof(T) * 8, 1};
}

// The caller's own memory as a tensor. Through a pointer to const it is read-only.
class View {
 public:
  template <typename T>
  View(T* data, std::vector<int64_t> shape, std::vector<int64_t> strides = {})
      : shape_(std::move(shape)), strides_(std::move(strides)), read_only_(std::is_const_v<T>) {
    if (!strides_.empty() && strides_.size() != shape_.size()) {
      throw Error(TC_ARGUMENT_ERROR, "a view needs a stride for each dimension, or none");
    }
    tensor_.data = const_cast<std::remove_const_t<T>*>(data);
    tensor_.device = {kDLCPU, 0};
    tensor_.ndim = static_cast<int32_t>(shape_.size());
    tensor_.dtype = DataTypeOf<T>();
    tensor_.shape = shape_.data();
    tensor_.strides = strides_.empty() ? nullptr : strides_.data();
  }
  View(View&&) = default;
  View& operator=(View&&) = default;

  const DLTensor* get() const { return &tensor_; }
  bool read_only() const { return read_only_; }

 private:
  std::vector<int64_t> shape_;
  std::vector<int64_t> strides_;
  bool read_only_;
  DLTensor tensor_{};
};

// An owned result.
class Value {
 public:
  Value() = default;
  Value(Value&& other) noexcept : value_(std::exchange(other.value_, {})) {}
  ~Value() { tc_value_release(&value_); }

  tc_value* get() { return &value_; }
  bool is_none() const { return value_.tag == TC_VALUE_NONE; }

  // Converts a number of any kind.
  template <typename T>
  T As() const {
    if (value_.tag == TC_VALUE_FLOAT) return static_cast<T>(value_.as.f64);
    if (value_.tag == TC_VALUE_UINT) return static_cast<T>(value_.as.u64);
    if (value_.tag == TC_VALUE_INT || value_.tag == TC_VALUE_BOOL) {
      return static_cast<T>(value_.as.i64);
    }
    throw Error(TC_ARGUMENT_ERROR, "the value is not a number");
  }

 private:
  tc_value value_{};
};

class Function;
class Tensor;

// A borrowed argument: a number, a string, a View, a DLTensor, a Tensor, a Function or a tc_value.
template <typename T>
tc_value ArgumentOf(const T& from) {
  tc_value value{};
  if constexpr (std::is_same_v<T, tc_value>) {
    value = from;
  } else if constexpr (std::is_floating_point_v<T>) {
    value.tag = TC_VALUE_FLOAT;
    value.as.f64 = from;
  } else if constexpr (std::is_integral_v<T>) {
    value.tag = std::is_signed_v<T> ? TC_VALUE_INT : TC_VALUE_UINT;
    if (std::is_same_v<T, bool>) value.tag = TC_VALUE_BOOL;
    value.as.i64 = static_cast<int64_t>(from);
  } else if constexpr (std::is_same_v<T, View>) {
    value = ArgumentOf(*from.get());
    value.flags = from.read_only() ? TC_VALUE_READ_ONLY : 0;
  } else if constexpr (std::is_same_v<T, DLTensor>) {
    value.tag = TC_VALUE_DLTENSOR;
    value.as.dltensor = &from;
  } else if constexpr (std::is_same_v<T, Tensor>) {
    value.tag = TC_VALUE_TENSOR;
    value.as.tensor = from.get();
  } else if constexpr (std::is_same_v<T, Function>) {
    value.tag = TC_VALUE_FUNCTION;
    value.as.function = from.get();
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = ArgumentOf(from.c_str());
  } else {
    value.tag = TC_VALUE_STRING;
    value.as.string = from;
  }
  return value;
}

// An argument, for the parameter of that name. It borrows what it is made from.
struct Named {
  template <typename T>
  Named(std::string_view name, const T& from) : name(name), value(ArgumentOf(from)) {}

  std::string_view name;
  tc_value value;
};

class Function : public Handle<tc_function, tc_function_retain, tc_function_release> {
 public:
  using Handle::Handle;

  // A host function of `callable(const tc_value* args, size_t count)`, which may return what
  // ArgumentOf takes, or throw.
  template <typename Callable>
  static Function Create(Callable callable) {
    auto state = std::make_unique<Callable>(std::move(callable));
    Function function;
    Check(tc_function_create(
        Invoke<Callable>, state.get(), [](void* data) { delete static_cast<Callable*>(data); },
        function.out()));
    static_cast<void>(state.release());
    return function;
  }

  template <typename... Args>
  Value operator()(const Args&... args) const {
    const tc_value values[] = {ArgumentOf(args)..., {}};
    Value result;
    Check(tc_function_call(get(), values, sizeof...(Args), result.get()));
    return result;
  }

  // Makes and returns each output that is not given: Run({{"image", tc::View(pixels, shape)}}).
  std::map<std::string, Tensor> Run(const std::vector<Named>& given) const;

 private:
  template <typename Callable>
  static tc_error* Invoke(void* data, const tc_value* args, size_t count, tc_value* result) {
    try {
      Callable& callable = *static_cast<Callable*>(data);
      if constexpr (std::is_void_v<decltype(callable(args, count))>) {
        callable(args, count);
        return nullptr;
      } else {
        const auto returned = callable(args, count);
        const tc_value borrowed = ArgumentOf(returned);
        return tc_value_copy(&borrowed, result);
      }
    } catch (const Error& error) {
      return tc_error_create(error.code(), error.what());
    } catch (const std::exception& exception) {
      return tc_error_create(TC_HOST_ERROR, exception.what());
    } catch (...) {
      return tc_error_create(TC_HOST_ERROR, "a host function threw an unknown exception");
    }
  }
};

// Here and below, the `struct_size` of options is set for the caller.
class Context : public Handle<tc_context, tc_context_retain, tc_context_release> {
 public:
  explicit Context(tc_context_options options = {}) {
    options.struct_size = sizeof(options);
    Check(tc_context_create(&options, out()));
  }

  void SetFunction(const std::string& name, const Function& function) const {
    Check(tc_context_set_function(get(), name.c_str(), function.get()));
  }
};

class Tensor : public Handle<tc_tensor, tc_tensor_retain, tc_tensor_release> {
 public:
  using Handle::Handle;
  Tensor(const Context& context, DLDataType dtype, const std::vector<int64_t>& shape,
         DLDevice device = {kDLCPU, 0}) {
    Check(tc_tensor_create(context.get(), dtype, static_cast<int32_t>(shape.size()), shape.data(),
                           device, out()));
  }

  const DLTensor* operator->() const { return tc_tensor_dltensor(get()); }
};

inline std::map<std::string, Tensor> Function::Run(const std::vector<Named>& given) const {
  tc_function_info info{};
  info.struct_size = sizeof(info);
  Check(tc_function_get_info(get(), &info));
  std::map<std::string_view, size_t> unset;
  for (size_t i = 0; i < info.num_params; ++i) {
    tc_param_info param{};
    param.struct_size = sizeof(param);
    Check(tc_function_get_param(get(), i, &param));
    unset[param.name] = i;
  }
  std::vector<tc_value> args(info.num_params);
  for (const Named& argument : given) {
    const auto found = unset.extract(argument.name);
    if (!found) {
      throw Error(TC_ARGUMENT_ERROR, "'" + std::string(argument.name) +
                                         "' is given twice, or is no parameter of " + info.name);
    }
    args[found.mapped()] = argument.value;
  }
  // Before the call, so that nothing can fail while its tensors have no owner.
  std::map<std::string, Tensor> made;
  std::vector<std::pair<Tensor*, size_t>> places;
  places.reserve(unset.size());
  for (const auto& [name, index] : unset) places.emplace_back(&made[std::string(name)], index);
  Check(tc_function_run(get(), args.data(), args.size(), nullptr, nullptr));
  for (const auto& [tensor, index] : places) *tensor = Tensor(args[index].as.tensor);
  return made;
}

class Module : public Handle<tc_module, tc_module_retain, tc_module_release> {
 public:
  using Handle::Handle;

  static Module Load(const Context& context, const std::string& path,
                     tc_load_options options = {}) {
    options.struct_size = sizeof(options);
    Module module;
    Check(tc_module_load(context.get(), path.c_str(), &options, module.out()));
    return module;
  }

  void Save(const std::string& path) const { Check(tc_module_save(get(), path.c_str())); }

  Function operator[](const std::string& name) const {
    Function function;
    Check(tc_module_get_function(get(), name.c_str(), function.out()));
    return function;
  }
};

class Text : public Handle<tc_text, tc_text_retain, tc_text_release> {
 public:
  using Handle::Handle;
  std::string str() const { return {tc_text_data(get()), tc_text_size(get())}; }
};

class Program : public Handle<tc_program, tc_program_retain, tc_program_release> {
 public:
  using Handle::Handle;

  static Program Parse(std::string_view script, tc_parse_options options = {}) {
    options.struct_size = sizeof(options);
    Program program;
    Check(tc_program_parse(script.data(), script.size(), &options, program.out()));
    return program;
  }

  std::string Script() const {
    Text text;
    Check(tc_program_print(get(), text.out()));
    return text.str();
  }

  Module Compile(const Context& context, tc_compile_options options = {}) const {
    options.struct_size = sizeof(options);
    Module module;
    Check(tc_compile(context.get(), get(), &options, module.out()));
    return module;
  }

  std::string Emit(const Context& context, const std::string& form,
                   tc_compile_options options = {}) const {
    options.struct_size = sizeof(options);
    Text text;
    Check(tc_emit(context.get(), get(), &options, form.c_str(), text.out()));
    return text.str();
  }
};

// Converts to a tc_schedule*, for the tc_schedule_ functions:
//   tc::Check(tc_schedule_parallel(sch, sch.GetLoops(sch.GetBlock("C"))[0]));
class Schedule : public Handle<tc_schedule, tc_schedule_retain, tc_schedule_release> {
 public:
  using Handle::Handle;
  explicit Schedule(const Program& program) {
    Check(tc_schedule_create(nullptr, program.get(), nullptr, out()));
  }
  operator tc_schedule*() const { return get(); }

  tc_block GetBlock(const std::string& name) const {
    tc_block block = 0;
    Check(tc_schedule_get_block(get(), name.c_str(), nullptr, &block));
    return block;
  }

  std::vector<tc_loop> GetLoops(tc_block block) const {
    size_t count = 0;
    tc_error_release(tc_schedule_get_loops(get(), block, nullptr, 0, &count));
    std::vector<tc_loop> loops(count);
    Check(tc_schedule_get_loops(get(), block, loops.data(), loops.size(), &count));
    return loops;
  }

  // A factor of 0 is worked out from the extent.
  std::vector<tc_loop> Split(tc_loop loop, const std::vector<int64_t>& factors) const {
    std::vector<tc_loop> loops(factors.size());
    Check(tc_schedule_split(get(), loop, factors.data(), factors.size(), loops.data()));
    return loops;
  }

  void Reorder(const std::vector<tc_loop>& loops) const {
    Check(tc_schedule_reorder(get(), loops.data(), loops.size()));
  }

  void Replay(const std::string& trace, const std::string& target = "cpu") const {
    Check(tc_schedule_replay(get(), trace.c_str(), target.c_str()));
  }

  std::string Trace() const {
    Text text;
    Check(tc_schedule_get_trace(get(), text.out()));
    return text.str();
  }

  Program GetProgram() const {
    Program program;
    Check(tc_schedule_get_program(get(), program.out()));
    return program;
  }

  // As it stands.
  Module Compile(const Context& context, tc_compile_options options = {}) const {
    options.schedule = "none";
    return GetProgram().Compile(context, options);
  }
};

// Converts to a tc_builder*, for the tc_ir_ and tc_te_ functions.
class Builder : public Handle<tc_builder, tc_builder_retain, tc_builder_release> {
 public:
  Builder() { Check(tc_builder_create(out())); }
  operator tc_builder*() const { return get(); }

  Program Finish(const std::string& name = "main") const {
    Program program;
    Check(tc_ir_finish(get(), name.c_str(), program.out()));
    return program;
  }

  Program CreatePrimFunc(const std::vector<tc_te_param>& params,
                         const std::string& name = "main") const {
    Program program;
    Check(tc_te_create_prim_func(get(), name.c_str(), params.data(), params.size(), program.out()));
    return program;
  }
};

// An expression of a builder that outlives it, with C++'s operators: tc::Expr(b, x) * 2 + y. As in
// a script, `/` is for floats and `%` floors.
class Expr {
 public:
  Expr(tc_builder* builder, tc_expr* expr) : builder_(builder), expr_(expr) {}
  operator tc_expr*() const { return expr_; }

  // `other` is an expression or a bare number.
  template <typename T>
  Expr Apply(const char* op, const T& other) const {
    return {builder_, tc_ir_binary(builder_, expr_, op, Operand(other))};
  }

  // clang-format off
  template <typename T> Expr operator+(const T& other) const { return Apply("+", other); }
  template <typename T> Expr operator-(const T& other) const { return Apply("-", other); }
  template <typename T> Expr operator*(const T& other) const { return Apply("*", other); }
  template <typename T> Expr operator/(const T& other) const { return Apply("/", other); }
  template <typename T> Expr operator%(const T& other) const { return Apply("%", other); }
  template <typename T> Expr operator==(const T& other) const { return Apply("==", other); }
  template <typename T> Expr operator!=(const T& other) const { return Apply("!=", other); }
  template <typename T> Expr operator<(const T& other) const { return Apply("<", other); }
  template <typename T> Expr operator<=(const T& other) const { return Apply("<=", other); }
  template <typename T> Expr operator>(const T& other) const { return Apply(">", other); }
  template <typename T> Expr operator>=(const T& other) const { return Apply(">=", other); }
  template <typename T> Expr operator&&(const T& other) const { return Apply("and", other); }
  template <typename T> Expr operator||(const T& other) const { return Apply("or", other); }
  // clang-format on
  Expr operator-() const { return {builder_, tc_ir_unary(builder_, "-", expr_)}; }
  Expr operator!() const { return {builder_, tc_ir_unary(builder_, "not", expr_)}; }
  explicit operator bool() const = delete;

 private:
  template <typename T>
  tc_expr* Operand(const T& value) const {
    if constexpr (std::is_floating_point_v<T>) {
      return tc_ir_float(builder_, nullptr, value);
    } else if constexpr (std::is_unsigned_v<T>) {
      return tc_ir_uint(builder_, nullptr, value);
    } else if constexpr (std::is_integral_v<T>) {
      return tc_ir_int(builder_, nullptr, value);
    } else {
      return value;
    }
  }

  tc_builder* builder_;
  tc_expr* expr_;
};

}  // namespace tc

#endif  // TENSORC_C_API_INCLUDE_TENSORC_TENSORC_HPP_
