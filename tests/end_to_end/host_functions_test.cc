#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "tests/end_to_end/on_target.h"
#include "tests/support/client.h"

namespace tensorc {
namespace {

using testing::ElementsAre;

TC_TEST_ON_EACH_TARGET(HostFunctions);

constexpr char kAskHost[] = R"(
@T.prim_func
def f(n: T.int32) -> T.int32:
    return T.call_packed("host", n, dtype="int32") + 1
)";

TEST_P(HostFunctions, GetEveryKindOfArgumentInOrder) {
  std::vector<std::string> calls;
  context.SetFunction(
      "log", tc::Function::Create([&](const tc_value* args, size_t count) {
        ASSERT_EQ(count, 4);
        ASSERT_THAT((std::vector{args[0].tag, args[1].tag, args[2].tag, args[3].tag}),
                    ElementsAre(TC_VALUE_STRING, TC_VALUE_INT, TC_VALUE_FLOAT, TC_VALUE_BOOL));
        calls.push_back(args[0].as.string + std::to_string(args[1].as.i64) + " " +
                        std::to_string(args[2].as.f64) + " " + std::to_string(args[3].as.i64));
      }));
  Data<float> x = {0.5, -2};
  Build(R"(
@T.prim_func
def f(X: T.Buffer((2,), "float32")):
    for i in range(2):
        T.evaluate(T.call_packed("log", "élément ", i - 1, X[i], X[i] > 0))
)")(x());
  EXPECT_THAT(calls, ElementsAre("élément -1 0.500000 1", "élément 0 -2.000000 0"));
}

TEST_P(HostFunctions, ReadAndWriteABufferBetweenTheKernelsOwnAccesses) {
  context.SetFunction("transpose", tc::Function::Create([](const tc_value* args, size_t) {
                        const DLTensor& tile = *args[0].as.dltensor;
                        ASSERT_THAT(std::vector(tile.shape, tile.shape + tile.ndim),
                                    ElementsAre(2, 2));
                        auto* cells = static_cast<int32_t*>(tile.data);
                        std::swap(cells[1], cells[2]);
                      }));
  auto out = Data<int32_t>::Filled({2, 2}, 0);
  Build(R"(
@T.prim_func
def f(Out: T.Buffer((2, 2), "int32")):
    Tile = T.alloc_buffer((2, 2), "int32")
    for i, j in T.grid(2, 2):
        Tile[i, j] = i * 10 + j
    T.call_packed("transpose", Tile)
    for i, j in T.grid(2, 2):
        Out[i, j] = Tile[i, j] + 100
)")(out());
  EXPECT_THAT(out, ElementsAre(100, 110, 101, 111));
}

TEST_P(HostFunctions, MayCallTheKernelThatCalledThem) {
  const tc::Function f = Build(kAskHost);
  context.SetFunction("host", tc::Function::Create([&](const tc_value* args, size_t) {
                        return args[0].as.i64 == 0 ? 100 : f(args[0].as.i64 - 1).As<int>();
                      }));
  EXPECT_EQ(f(3).As<int>(), 104);
}

TEST_P(HostFunctions, SendTheirErrorBackToTheCaller) {
  const tc::Function f = Build(kAskHost);
  EXPECT_TC_ERROR(f(1), TC_NOT_FOUND, "host");
  context.SetFunction("host", tc::Function::Create([](const tc_value* args, size_t) {
                        if (args[0].as.i64 == 1) throw std::runtime_error("no ones, please");
                        if (args[0].as.i64 == 2) throw tc::Error(TC_IO_ERROR, "the disk is full");
                        return args[0].as.i64;
                      }));
  EXPECT_TC_ERROR(f(1), TC_HOST_ERROR, "no ones, please");
  EXPECT_TC_ERROR(f(2), TC_IO_ERROR, "the disk is full");
  EXPECT_EQ(f(3).As<int>(), 4);
}

TEST_P(HostFunctions, MustReturnANumberWhereOneIsUsed) {
  context.SetFunction("host", tc::Function::Create([](const tc_value*, size_t) { return "text"; }));
  EXPECT_THAT(FailureOf([&] { Build(kAskHost)(1); }), testing::HasSubstr("host"));
}

}  // namespace
}  // namespace tensorc
