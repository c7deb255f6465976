// What a call costs beside a plain indirect call, and what two threads gain on a short kernel.
#include <benchmark/benchmark.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "tensorc/compiler.h"
#include "tensorc/runtime.h"

namespace {

constexpr std::string_view kScript = R"(
@T.prim_func
def empty(A: T.Buffer((16,), "float32"), B: T.Buffer((16,), "float32"),
          C: T.Buffer((16,), "float32")):
    for i in range(0):
        C[i] = A[i] + B[i]

@T.prim_func
def short(A: T.Buffer(("n",), "float32"), B: T.Buffer(("n",), "float32"),
          C: T.Buffer(("n",), "float32")):
    n = T.int64()
    for i in T.parallel(n):
        C[i] = T.exp(A[i]) + T.tanh(B[i])
)";

void Check(tc_error* error) {
  if (error == nullptr) return;
  std::fprintf(stderr, "%s\n", tc_error_message(error));
  std::exit(1);
}

void PlainIndirectCall(benchmark::State& state) {
  void (*function)(void*, void*, void*) = [](void*, void*, void*) {};
  benchmark::DoNotOptimize(function);
  for (auto _ : state) function(&state, &state, &state);
}

// The arguments are the size and the number of threads.
void PackedCall(benchmark::State& state, const char* name) {
  const int64_t size = state.range(0);
  const tc_context_options options = {sizeof(options), state.range(1)};
  const tc_compile_options as_written = {.struct_size = sizeof(as_written), .schedule = "none"};
  tc_context* context = nullptr;
  tc_program* program = nullptr;
  tc_module* module = nullptr;
  tc_function* function = nullptr;
  Check(tc_context_create(&options, &context));
  Check(tc_program_parse(kScript.data(), kScript.size(), nullptr, &program));
  Check(tc_compile(context, program, &as_written, &module));
  Check(tc_module_get_function(module, name, &function));
  tc_value args[3] = {};
  for (tc_value& arg : args) {
    arg.tag = TC_VALUE_TENSOR;
    Check(tc_tensor_create(context, {kDLFloat, 32, 1}, 1, &size, {kDLCPU, 0}, &arg.as.tensor));
  }

  for (auto _ : state) Check(tc_function_call(function, args, 3, nullptr));

  for (tc_value& arg : args) tc_value_release(&arg);
  tc_function_release(function);
  tc_module_release(module);
  tc_program_release(program);
  tc_context_release(context);
}

BENCHMARK(PlainIndirectCall);
BENCHMARK_CAPTURE(PackedCall, empty, "empty")->Args({16, 1});
BENCHMARK_CAPTURE(PackedCall, short, "short")->ArgsProduct({{256, 1024}, {1, 2}})->UseRealTime();

}  // namespace

BENCHMARK_MAIN();
