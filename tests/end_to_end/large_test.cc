// Needs a little over 2 GiB of memory.
#include <cstdint>

#include "gmock/gmock.h"
#include "tests/support/client.h"

namespace tensorc {
namespace {

// Every size fits int32, and their product does not.
constexpr int64_t kRows = 32'771;
constexpr int64_t kColumns = 65'539;
static_assert(kRows * kColumns > int64_t{1} << 31);

constexpr char kScript[] = R"(
@T.prim_func
def stamp(x: T.handle):
    rows, columns = T.int32(), T.int32()
    X = T.match_buffer(x, (rows, columns), "uint8")
    for i, j in T.grid(rows, columns):
        X[i, j] = i * 3 + j

@T.prim_func
def at(X: T.Buffer((32771 * T.int64(65539),), "uint8"), Row: T.Buffer((1,), "int64")) -> T.uint8:
    return X[Row[0] * 65539 + 65538]

@T.prim_func
def count_last_column(X: T.Buffer((32771 * T.int64(65539),), "uint8")) -> T.int64:
    total: T.int64 = 0
    for i in range(32771):
        total += X[i * 65539 + 65538]
    return total
)";

uint8_t Stamp(int64_t i, int64_t j) { return static_cast<uint8_t>(i * 3 + j); }

TEST(Large, MoreThanTwoToThe31ElementsAreIndexedRightly) {
  const tc::Context context;
  const tc::Program program = tc::Program::Parse(kScript);
  const tc::Tensor matrix(context, tc::DataTypeOf<uint8_t>(), {kRows, kColumns});
  program.Compile(context)["stamp"](matrix);

  const auto* bytes = static_cast<const uint8_t*>(matrix->data);
  int64_t last_column = 0;
  for (int64_t i = 0; i < kRows; ++i) {
    for (const int64_t j : {int64_t{0}, i, kColumns - 1}) {
      ASSERT_EQ(bytes[i * kColumns + j], Stamp(i, j)) << i << ", " << j;
    }
    last_column += Stamp(i, kColumns - 1);
  }

  const tc::View flat(bytes, {kRows * kColumns});
  for (const char* target : {"cpu", "interp"}) {
    const tc::Module module = program.Compile(context, {.targets = &target, .num_targets = 1});
    Data<int64_t> row = {kRows - 1};
    EXPECT_EQ(module["at"](flat, row()).As<int>(), Stamp(kRows - 1, kColumns - 1)) << target;
    EXPECT_EQ(module["count_last_column"](flat).As<int64_t>(), last_column) << target;
  }
}

}  // namespace
}  // namespace tensorc
