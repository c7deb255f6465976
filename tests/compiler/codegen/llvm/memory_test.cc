#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <random>
#include <vector>

#include "compiler/ir/ops.h"
#include "tests/compiler/codegen/llvm/kernel.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

// One page between two that fault.
class FencedPage {
 public:
  FencedPage() { mprotect(begin(), size_, PROT_READ | PROT_WRITE); }
  FencedPage(const FencedPage&) = delete;
  FencedPage& operator=(const FencedPage&) = delete;
  ~FencedPage() { munmap(mapping_, 3 * size_); }

  uint8_t* begin() const { return static_cast<uint8_t*>(mapping_) + size_; }
  uint8_t* end() const { return begin() + size_; }

 private:
  size_t size_ = sysconf(_SC_PAGESIZE);
  void* mapping_ = mmap(nullptr, 3 * size_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
};

struct Shape {
  DType type;
  int lanes;
  int64_t stride;
  bool is_masked;
  bool is_stride_known;
};

// Inverts the lanes in place, with their span against either fence.
void ExpectTouchesOnlyItsLanes(const std::vector<Shape>& shapes, const std::string& target) {
  const FencedPage page;
  const int64_t bytes = page.end() - page.begin();
  const DType type = shapes[0].type;
  const int64_t size = bytes / type.bytes();
  const Buffer data = FlatBuffer("Data", type, size);
  const Buffer control = FlatBuffer("Control", kIndex, 4);
  const Expr chosen = MakeLoad(control, {Index(0)});
  const Var step = IndexVar("step");
  std::vector<Stmt> cases;
  for (const Shape& shape : shapes) {
    const Expr stride = shape.is_stride_known ? Index(shape.stride) : step;
    const Expr at = MakeRamp(MakeLoad(control, {Index(1)}), stride, shape.lanes);
    const Expr active = MakeBroadcast(MakeLoad(control, {Index(2)}), shape.lanes);
    const Expr mask = shape.is_masked ? Lt(LanesFrom(Index(0), shape.lanes), active) : Expr();
    const Expr value = mask ? MakeMaskedLoad(data, at, mask) : MakeLoad(data, {at});
    cases.push_back(MakeIf(Eq(chosen, Index(cases.size())),
                           MakeStmt(Store{data, {at}, MakeUnary(ExprKind::kBitNot, value), mask})));
  }
  const Kernel kernel(
      {data, control},
      MakeSeq({MakeStmt(Bind{step, MakeLoad(control, {Index(3)})}), MakeSeq(cases)}), target);

  for (int64_t i = 0; i < std::ssize(shapes); ++i) {
    const Shape& shape = shapes[i];
    for (int active = shape.is_masked ? 0 : shape.lanes; active <= shape.lanes; ++active) {
      const int64_t reach = std::max(active - 1, 0) * shape.stride;
      for (const int64_t first :
           {std::max<int64_t>(-reach, 0), size - 1 - std::max<int64_t>(reach, 0)}) {
        std::vector<uint8_t> want(bytes);
        std::iota(want.begin(), want.end(), 0);
        std::memcpy(page.begin(), want.data(), bytes);
        for (int lane = 0; lane < active; ++lane) {
          for (int byte = 0; byte < type.bytes(); ++byte) {
            want[(first + lane * shape.stride) * type.bytes() + byte] ^= 0xFF;
          }
        }
        int64_t choice[] = {i, first, active, shape.stride};
        ASSERT_OK(kernel.Run({page.begin(), choice}));
        ASSERT_EQ(std::memcmp(want.data(), page.begin(), bytes), 0)
            << target << ": " << TypeName(type.WithLanes(shape.lanes)) << ", stride "
            << shape.stride << ", " << active << " active from " << first;
      }
    }
  }
}

TEST(VectorAccess, TouchesOnlyItsLanesAtEveryStride) {
  std::mt19937 random(3);
  for (const std::string& target : RunnableTargets()) {
    for (const DType type : {kUInt8, kInt16, kInt32, kInt64}) {
      std::vector<Shape> shapes;
      for (const int64_t stride : {1, 2, 3, 4, -1, -2, 7}) {
        for (const bool is_masked : {false, true}) {
          constexpr int kLaneCounts[] = {2, 3, 4, 7, 8, 13, 16};
          shapes.push_back({type, kLaneCounts[random() % 7], stride, is_masked, true});
        }
      }
      shapes.push_back({type, 8, 1, true, false});
      shapes.push_back({type, 5, -3, false, false});
      ExpectTouchesOnlyItsLanes(shapes, target);
    }
  }
}

TEST(VectorAccess, ANarrowGatherStaysInsideItsBuffer) {
  constexpr int kLanes = 11;
  const FencedPage page;
  for (const DType type : {kUInt8, kInt16}) {
    const Buffer table = FlatBuffer("Table", type, kLanes);
    const Buffer indices = FlatBuffer("Indices", kIndex, kLanes);
    const Buffer out = FlatBuffer("Out", kInt32, kLanes);
    const Expr all = LanesFrom(Index(0), kLanes);
    const Expr picked =
        MakeCast(kInt32.WithLanes(kLanes), MakeLoad(table, {MakeLoad(indices, {all})}));
    const Kernel kernel({table, indices, out}, MakeStore(out, {all}, picked));
    for (uint8_t* data : {page.begin(), page.end() - kLanes * type.bytes()}) {
      std::vector<int64_t> at(kLanes);
      std::vector<int32_t> want(kLanes), got(kLanes);
      for (int i = 0; i < kLanes; ++i) {
        at[i] = kLanes - 1 - i;
        want[i] = WrapToType(-300 * i, type);
        std::memcpy(data + at[i] * type.bytes(), &want[i], type.bytes());
      }
      ASSERT_OK(kernel.Run({data, at.data(), got.data()}));
      EXPECT_EQ(got, want);
    }
  }
}

TEST(VectorAccess, ACheckedGatherNamesTheFirstLaneThatIsOutside) {
  const Buffer table = FlatBuffer("Table", kUInt8, 3);
  const Buffer indices = FlatBuffer("Indices", kInt32, 4);
  const Buffer out = FlatBuffer("Out", kUInt8, 4);
  const Expr all = LanesFrom(Index(0), 4);
  const Expr at = MakeCheckedIndex(MakeCast(kIndex.WithLanes(4), MakeLoad(indices, {all})),
                                   MakeBroadcast(Index(3), 4), "Table");
  const Kernel kernel({table, indices, out}, MakeStore(out, {all}, MakeLoad(table, {at})));
  uint8_t values[] = {10, 20, 30};
  uint8_t picked[4];
  int32_t inside[] = {2, 0, 1, 2};
  ASSERT_OK(kernel.Run({values, inside, picked}));
  EXPECT_THAT(picked, testing::ElementsAre(30, 10, 20, 30));
  int32_t outside[] = {2, -1, 3, 0};
  EXPECT_THAT(std::string(kernel.Run({values, outside, picked}).message()),
              testing::HasSubstr("Table: index -1 is outside the extent 3"));
}

TEST(Sequence, AVeryLongOneKeepsItsLocalsAcrossItsPieces) {
  constexpr int kCount = 1100;
  const Buffer x = FlatBuffer("X", kInt32, kCount);
  const Buffer total = FlatBuffer("total", kInt32, 1);
  const Expr sum = MakeLoad(total, {Index(0)});
  std::vector<Stmt> stmts = {MakeStmt(Allocate{total, Placement::kStack}),
                             MakeStore(total, {Index(0)}, MakeInt(kInt32, 0))};
  for (int i = 1; i < kCount; ++i)
    stmts.push_back(MakeStore(total, {Index(0)}, sum + MakeLoad(x, {Index(i)})));
  stmts.push_back(MakeStore(x, {Index(0)}, sum));
  std::vector<int32_t> values(kCount);
  std::iota(values.begin(), values.end(), 0);
  ASSERT_OK(Kernel({x}, MakeSeq(stmts)).Run({values.data()}));
  EXPECT_EQ(values[0], kCount * (kCount - 1) / 2);
}

// Fills `bytes` with the extremes of the type and with random values; gives them as numbers.
std::vector<int64_t> DrawNarrow(std::mt19937& random, DType type, int count,
                                std::vector<char>& bytes) {
  std::vector<int64_t> values(count);
  bytes.resize(static_cast<size_t>(count) * type.bytes());
  for (int i = 0; i < count; ++i) {
    const int64_t extreme = type.is_signed() ? 1 << (type.bits - 1) : -1;
    values[i] = WrapToType(i < 4 ? extreme : static_cast<int64_t>(random()), type);
    std::memcpy(&bytes[static_cast<size_t>(i) * type.bytes()], &values[i], type.bytes());
  }
  return values;
}

TEST(DotAccumulate, IsExactForEverySignAndLaneCount) {
  std::mt19937 random(4);
  for (const std::string& target : RunnableTargets()) {
    for (const auto& [left, right, lanes] :
         {std::tuple(kInt8, kInt8, 16), std::tuple(kUInt8, kInt8, 8), std::tuple(kInt8, kUInt8, 5),
          std::tuple(kUInt8, kUInt8, 24), std::tuple(kInt16, kInt16, 16),
          std::tuple(kUInt16, kInt16, 3)}) {
      const int terms = 32 / left.bits;
      const Buffer a = FlatBuffer("A", left, lanes * terms);
      const Buffer b = FlatBuffer("B", right, lanes * terms);
      const Buffer c = FlatBuffer("C", kInt32, lanes);
      const Expr narrow = LanesFrom(Index(0), lanes * terms);
      const Expr wide = LanesFrom(Index(0), lanes);
      const Expr sum =
          MakeDotAccumulate(MakeLoad(a, {narrow}), MakeLoad(b, {narrow}), MakeLoad(c, {wide}));
      std::vector<char> a_bytes, b_bytes;
      const std::vector<int64_t> x = DrawNarrow(random, left, lanes * terms, a_bytes);
      const std::vector<int64_t> y = DrawNarrow(random, right, lanes * terms, b_bytes);
      std::vector<uint32_t> got(lanes, 7), want(lanes, 7);
      for (int i = 0; i < lanes * terms; ++i) want[i / terms] += x[i] * y[i];
      ASSERT_OK(Kernel({a, b, c}, MakeStore(c, {wide}, sum), target)
                    .Run({a_bytes.data(), b_bytes.data(), got.data()}));
      EXPECT_EQ(got, want) << target << ": " << TypeName(left) << " by " << TypeName(right);
    }
  }
}

}  // namespace
}  // namespace tensorc
