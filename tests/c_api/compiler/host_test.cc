// The compiler as a guest: on small stacks, among threads and after a fork.
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cfenv>
#include <cstdint>
#include <functional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "tests/support/client.h"

namespace tensorc {
namespace {

// Sums the `factor`-fold of the numbers below `n`, through a temporary.
tc::Program SumOfMultiples(int factor) {
  const std::string value = std::to_string(factor);
  const tc_definition definition = {"factor", value.c_str()};
  return tc::Program::Parse(R"(
@T.prim_func
def f(n: T.int32) -> T.int64:
    Multiples = T.alloc_buffer((n,), "int64")
    for i in T.parallel(n):
        Multiples[i] = i * factor
    total: T.int64 = 0
    for i in range(n):
        total += Multiples[i]
    return total
)",
                            {.definitions = &definition, .num_definitions = 1});
}

int64_t CompileLoadAndCall(const tc::Context& context, int factor) {
  const std::string bytes = SumOfMultiples(factor).Emit(context, "module");
  tc::Module module;
  tc::Check(tc_module_load_bytes(context.get(), bytes.data(), bytes.size(), nullptr, module.out()));
  return module["f"](100).As<int64_t>();
}

void OnSmallStack(std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size_t{128} << 10);
  pthread_t thread;
  const auto run = [](void* function) -> void* {
    EXPECT_EQ(FailureOf(*static_cast<std::function<void()>*>(function)), "");
    return nullptr;
  };
  ASSERT_EQ(pthread_create(&thread, &attributes, run, &work), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

TEST(Host, ACompileAndACallCanBeCancelled) {
  const tc::Context context;
  const tc::Program program = tc::Program::Parse(R"(
@T.prim_func
def f(X: T.Buffer((1,), "float32")):
    while X[0] > 0.001:
        X[0] = X[0] * 0.5 + 0.25
)");
  const tc_should_stop counts_down = [](void* left) -> int32_t {
    return --*static_cast<int*>(left) <= 0;
  };
  int left = 1;
  EXPECT_TC_ERROR(program.Compile(context, {.user_data = &left, .should_stop = counts_down}),
                  TC_CANCELLED, "cancelled");

  left = 3;
  Data<float> x = {1};
  const tc_value arg = {.tag = TC_VALUE_DLTENSOR, .as = {.dltensor = &x()}};
  const tc_call_options options = {
      .struct_size = sizeof(options), .should_stop = counts_down, .user_data = &left};
  const tc::Module module = program.Compile(context);
  EXPECT_TC_ERROR(tc::Check(tc_function_call_with(module["f"].get(), &arg, 1, &options, nullptr)),
                  TC_CANCELLED, "f: the call was cancelled");
  EXPECT_EQ(left, 0);
}

TEST(Host, ASmallStackIsEnoughForTheDeepestProgram) {
  OnSmallStack([] {
    const tc::Builder b;
    const tc::Expr x(b, tc_ir_scalar_param(b, "x", "float32"));
    tc::Expr sum = x;
    for (int i = 1; i < 4900; ++i) sum = sum + x;
    tc_buffer* result = tc_ir_local(b, "result", x);
    for (int i = 0; i < 180; ++i) tc_ir_if(b, x > -i);
    tc_ir_store(b, result, nullptr, 0, sum);
    for (int i = 0; i < 180; ++i) tc_ir_end(b);
    tc_ir_return(b, tc_ir_load(b, result, nullptr, 0));

    const tc::Program program = tc::Program::Parse(b.Finish().Script());
    const tc::Context context;
    for (const char* target : {"cpu", "interp"}) {
      const tc::Module module = program.Compile(context, {.targets = &target, .num_targets = 1});
      EXPECT_EQ(module["main"](2.0).As<float>(), 9800) << target;
    }
  });
}

TEST(Host, ASmallStackIsEnoughToDropUnfinishedWork) {
  OnSmallStack([] {
    const tc::Builder b;
    tc_expr* one = tc_ir_int(b, nullptr, 1);
    for (int i = 0; i < 190; ++i) tc_ir_for(b, "i", nullptr, one);
    for (int i = 0; i < 190; ++i) tc_ir_end(b);

    tc_buffer* last = tc_te_placeholder(b, "first", "int32", nullptr, 0);
    tc_buffer_retain(last);
    for (int i = 0; i < 2000; ++i) {
      const tc::Builder step;
      tc_buffer* next = tc_te_compute(step, "next", nullptr, 0, tc_ir_load(step, last, nullptr, 0));
      tc_buffer_retain(next);
      tc_buffer_release(std::exchange(last, next));
    }
    EXPECT_STREQ(tc_buffer_name(last), "next");
    tc_buffer_release(last);
  });
}

TEST(Host, EightThreadsCompileLoadCallAndReleaseAtOnce) {
  const tc::Context context({.num_threads = 2});
  const tc::Function shared = SumOfMultiples(1).Compile(context)["f"];
  std::vector<std::thread> threads;
  for (int id = 0; id < 8; ++id) {
    threads.emplace_back([=] {
      for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(CompileLoadAndCall(context, id + round), 4950 * (id + round));
        for (int64_t n = 20'000 + id; n < 20'100; n += 8) {
          EXPECT_EQ(shared(n).As<int64_t>(), n * (n - 1) / 2);
        }
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
}

TEST(Host, AChildCompilesEvenIfItsParentWasCompilingAtTheFork) {
  const tc::Context context({.num_threads = 2});
  std::atomic<bool> done = false;
  std::thread busy([&] {
    while (!done) EXPECT_EQ(CompileLoadAndCall(context, 2), 9900);
  });
  for (int round = 0; round < 4; ++round) {
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      _exit(CompileLoadAndCall(context, 3) == 14850 ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
  }
  done = true;
  busy.join();
}

TEST(Host, TheCallersRoundingModeDoesNotReachLiterals) {
  constexpr char kScript[] = "@T.prim_func\ndef f() -> T.float32:\n    return 0.1 + 0.7\n";
  const tc::Context context;
  const std::string usual = tc::Program::Parse(kScript).Emit(context, "llvm");
  std::fesetround(FE_DOWNWARD);
  const std::string downward = tc::Program::Parse(kScript).Emit(context, "llvm");
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(downward, usual);
}

TEST(Host, ExpressionsOutliveTheirBuilder) {
  tc_expr* kept = nullptr;
  {
    const tc::Builder b;
    kept = tc::Expr(b, tc_te_var(b, "n", "int64")) * 2 + 1;
    tc_expr_retain(kept);
  }
  tc::Text text;
  tc::Check(tc_expr_print(kept, text.out()));
  EXPECT_EQ(text.str(), "n * 2 + 1");
  EXPECT_STREQ(tc_expr_dtype(kept), "int64");
  tc_expr_release(kept);
}

}  // namespace
}  // namespace tensorc
