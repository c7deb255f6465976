#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "tests/runtime/support.h"

namespace tensorc::runtime {
namespace {

using testing::ElementsAre;

// A function that does nothing but note its slots.
class Probe {
 public:
  explicit Probe(const FunctionSpec& spec)
      : kernel_(spec,
                [this, count = spec.params.size() + spec.symbols.size()](const Frame& frame) {
                  slots.assign(frame.slots, frame.slots + count);
                  if (count > 0) frame.result = slots[0];
                  return 0;
                }),
        function_(kernel_.In(NewContext())) {}

  testing::AssertionResult Accepts(const std::vector<tc_value>& args) {
    return Succeeds(CallWith(function_, args, &result));
  }
  testing::AssertionResult Refuses(const std::vector<tc_value>& args, const std::string& why) {
    slots.clear();
    testing::AssertionResult refusal = Fails(CallWith(function_, args), TC_ARGUMENT_ERROR, why);
    return slots.empty() ? refusal : testing::AssertionFailure() << "the kernel ran";
  }
  tc_function* function() const { return function_; }

  std::vector<Slot> slots;
  tc_value result = {};

 private:
  FakeKernel kernel_;
  Held<tc_function> function_;
};

FunctionSpec Matmul() {
  const SizeProgram m = Symbol(0);
  const SizeProgram k = Symbol(1);
  return {.params = {In("A", {m, k}), In("B", {k, Fixed(4)}), Out("C", {m, Fixed(4)})},
          .symbols = {"m", "k"}};
}

class Arguments : public testing::Test {
 protected:
  float memory_[256] = {};
  View a_{memory_, {2, 3}};
  View b_{memory_ + 64, {3, 4}};
  View c_{memory_ + 128, {2, 4}};
  Probe matmul_{Matmul()};
};

TEST_F(Arguments, BecomeAddressesAndThenSizes) {
  b_.tensor.byte_offset = 12;
  ASSERT_TRUE(matmul_.Accepts({a_, b_, c_}));
  EXPECT_EQ(matmul_.slots[0].pointer, memory_);
  EXPECT_EQ(matmul_.slots[1].pointer, memory_ + 67);
  EXPECT_EQ(matmul_.slots[3].i, 2);
  EXPECT_EQ(matmul_.slots[4].i, 3);
  EXPECT_EQ(matmul_.result.tag, TC_VALUE_NONE);
}

TEST_F(Arguments, RefusalsNameTheArgumentAndBothValues) {
  EXPECT_TRUE(matmul_.Refuses({a_, b_}, "f: expected 3 arguments (A, B, C), got 2"));
  EXPECT_TRUE(
      matmul_.Refuses({a_, Int(1), c_}, "got an integer, expected a tensor of float32[k, 4]"));
  EXPECT_TRUE(matmul_.Refuses({a_, Tensor(nullptr), c_}, "got a NULL tensor"));
  EXPECT_TRUE(matmul_.Refuses({a_, View(memory_, {12}), c_}, "its rank is 1, expected 2"));
  EXPECT_TRUE(matmul_.Refuses(
      {a_, View(memory_, {5, 4}), c_},
      "f: argument 2 'B': dimension 0 is 5, expected k = 3 (from dimension 1 of 'A')"));
  EXPECT_TRUE(matmul_.Refuses({a_, View(memory_, {3, 5}), c_}, "dimension 1 is 5, expected 4"));
  EXPECT_TRUE(matmul_.Refuses({View(memory_, {-2, 3}), b_, c_}, "negative"));
  EXPECT_TRUE(matmul_.Refuses({View(nullptr, {2, 3}), b_, c_}, "data pointer is NULL"));
  EXPECT_TRUE(
      matmul_.Refuses({View(memory_, {int64_t{1} << 32, int64_t{1} << 32}), b_, c_}, "overflows"));
  EXPECT_TRUE(matmul_.Refuses({View(memory_, {2, 3}, {1, 2}), b_, c_},
                              "not compact: its strides are [1, 2] for the shape [2, 3]"));
}

TEST_F(Arguments, TypeDeviceAndAlignmentAreChecked) {
  const DLTensor good = a_.tensor;
  const auto refuses = [&](const char* why) {
    const testing::AssertionResult result = matmul_.Refuses({a_, b_, c_}, why);
    a_.tensor = good;
    return result;
  };
  a_.tensor.dtype = {kDLFloat, 64, 1};
  EXPECT_TRUE(refuses("its dtype is float64, expected float32"));
  a_.tensor.dtype.lanes = 4;
  EXPECT_TRUE(refuses("float32x4"));
  a_.tensor.device = {kDLCUDA, 1};
  EXPECT_TRUE(refuses("on device cuda:1, expected cpu"));
  a_.tensor.byte_offset = 2;
  EXPECT_TRUE(refuses("not aligned"));
  a_.tensor.shape = nullptr;
  EXPECT_TRUE(refuses("shape is NULL"));
}

TEST_F(Arguments, OnlyAWrittenBufferMustBeWritable) {
  std::vector<tc_value> args = {a_, b_, c_};
  args[0].flags = TC_VALUE_READ_ONLY;
  EXPECT_TRUE(matmul_.Accepts(args));
  args[2].flags = TC_VALUE_READ_ONLY;
  EXPECT_TRUE(matmul_.Refuses(args, "'C': it is read-only"));

  DLManagedTensorVersioned managed = {
      .version = {1, 0}, .flags = DLPACK_FLAG_BITMASK_READ_ONLY, .dl_tensor = c_.tensor};
  Held<tc_tensor> frozen;
  ASSERT_TRUE(Succeeds(tc_tensor_from_dlpack(NewContext(), &managed, frozen.Out())));
  EXPECT_TRUE(matmul_.Refuses({a_, b_, Tensor(frozen)}, "read-only"));
}

TEST_F(Arguments, StridesThatHaveNoEffectAreIgnored) {
  EXPECT_TRUE(matmul_.Accepts({View(memory_, {1, 3}, {77, 1}), b_, View(memory_ + 128, {1, 4})}));
  EXPECT_TRUE(matmul_.Accepts({View(nullptr, {0, 3}, {0, 0}), b_, View(memory_ + 64, {0, 4})}));
}

TEST_F(Arguments, AWrittenBufferMayNotOverlapAnother) {
  EXPECT_TRUE(matmul_.Accepts({a_, View(memory_, {3, 4}), c_}));
  EXPECT_TRUE(matmul_.Accepts({a_, b_, View(memory_ + 6, {2, 4})}));
  EXPECT_TRUE(matmul_.Refuses({a_, b_, View(memory_ + 5, {2, 4})}, "overlaps argument 1 'A'"));
  EXPECT_TRUE(matmul_.Refuses({a_, b_, View(memory_ + 57, {2, 4})}, "overlaps argument 2 'B'"));
}

TEST_F(Arguments, OnlyAListedPairMayBeTheSameTensor) {
  const std::vector<SizeProgram> n = {Symbol(0)};
  Probe f(
      {.params = {In("A", n), In("B", n), Out("C", n)}, .symbols = {"n"}, .may_alias = {{0, 2}}});
  const View x(memory_, {8});
  const View y(memory_ + 64, {8});
  EXPECT_TRUE(f.Accepts({x, y, x}));
  EXPECT_TRUE(f.Refuses({x, y, y}, "overlaps"));
  EXPECT_TRUE(f.Refuses({x, y, View(memory_ + 1, {8})}, "overlaps"));
}

TEST_F(Arguments, DeclaredStridesAreBoundAndChecked) {
  const std::vector<SizeProgram> shape = {Symbol(0), Fixed(4)};
  const std::vector<SizeProgram> strides = {Symbol(1), Fixed(1)};
  Probe f({.params = {In("A", shape, strides), Out("B", shape, strides)}, .symbols = {"n", "s"}});
  const View left(memory_, {3, 4}, {8, 1});
  EXPECT_TRUE(f.Accepts({left, View(memory_ + 4, {3, 4}, {8, 1})}));
  EXPECT_EQ(f.slots[3].i, 8);
  EXPECT_TRUE(f.Refuses({left, View(memory_ + 5, {3, 4}, {8, 1})}, "overlaps"));
  EXPECT_TRUE(f.Refuses({left, View(memory_ + 64, {3, 4})},
                        "stride 0 is 4, expected s = 8 (from stride 0 of 'A')"));
  EXPECT_TRUE(f.Refuses({left, View(memory_ + 64, {3, 4}, {8, 2})}, "stride 1 is 2, expected 1"));
  EXPECT_TRUE(f.Refuses({View(memory_, {3, 4}, {2, 1}), View(memory_ + 64, {3, 4}, {2, 1})},
                        "'B': it is written, but its strides make elements overlap"));
  EXPECT_TRUE(f.Accepts({View(memory_, {1, 4}, {5, 1}), View(memory_ + 64, {1, 4}, {9, 1})}));

  const View reversed(memory_ + 8, {3, 4}, {-4, 1});
  EXPECT_TRUE(f.Accepts({reversed, View(memory_ + 20, {3, 4}, {-4, 1})}));
  EXPECT_TRUE(f.Refuses({reversed, View(memory_ + 19, {3, 4}, {-4, 1})}, "overlaps"));
}

TEST_F(Arguments, DerivedSizesMayComeBeforeTheirSymbol) {
  const SizeProgram half =
      Derived(Derived(Symbol(0), SizeOp::kSub, Fixed(9)), SizeOp::kFloorDiv, Fixed(2));
  Probe f({.params = {In("A", {Derived(half, SizeOp::kAdd, Fixed(6))}), In("B", {Symbol(0)})},
           .symbols = {"n"}});
  EXPECT_TRUE(f.Accepts({View(memory_, {3}), View(memory_, {4})}));
  EXPECT_TRUE(f.Refuses({View(memory_, {4}), View(memory_, {4})},
                        "dimension 0 is 4, expected (n - 9) // 2 + 6 = 3"));
}

TEST_F(Arguments, AScalarMayBeASizeOf64Bits) {
  Probe f({.params = {Scalar("n", {kDLInt, 32, 1}, 0),
                      In("A", {Derived(Symbol(0), SizeOp::kMul, Fixed(4))})},
           .symbols = {"n"}});
  EXPECT_TRUE(f.Accepts({Int(int64_t{1} << 33), View(memory_, {int64_t{1} << 35})}));
  EXPECT_TRUE(f.Refuses({Int(int64_t{1} << 62), View(memory_, {0})}, "n * 4 overflows"));

  Probe g({.params = {In("A", {Symbol(0)}), Scalar("n", kInt64, 0)}, .symbols = {"n"}});
  EXPECT_TRUE(
      g.Refuses({View(memory_, {3}), Int(4)}, "it is 4, expected 3 (from dimension 0 of 'A')"));
}

TEST(Scalars, MustFitTheirType) {
  const auto probe = [](DLDataType dtype) {
    return Probe({.params = {Scalar("x", dtype)}, .result = dtype});
  };
  Probe int8 = probe({kDLInt, 8, 1});
  EXPECT_TRUE(int8.Accepts({Int(127)}));
  EXPECT_TRUE(int8.Accepts({Int(-128)}));
  EXPECT_EQ(int8.result.tag, TC_VALUE_INT);
  EXPECT_EQ(int8.result.as.i64, -128);
  EXPECT_TRUE(int8.Refuses({Int(128)}, "128 is out of range for int8"));
  EXPECT_TRUE(int8.Refuses({Int(-129)}, "-129 is out of range"));
  EXPECT_TRUE(int8.Refuses({Float(1)}, "got a float, expected a scalar of int8"));

  const tc_value largest = {.tag = TC_VALUE_UINT, .as = {.u64 = UINT64_MAX}};
  EXPECT_TRUE(probe({kDLUInt, 64, 1}).Accepts({largest}));
  EXPECT_TRUE(probe({kDLUInt, 64, 1}).Refuses({Int(-1)}, "out of range"));
  EXPECT_TRUE(probe(kInt64).Refuses({largest}, "18446744073709551615 is out of range"));
  EXPECT_TRUE(probe({kDLBool, 8, 1}).Refuses({Int(2)}, "out of range for bool"));

  Probe real = probe(kFloat32);
  EXPECT_TRUE(real.Accepts({Int(-3)}));
  EXPECT_EQ(real.result.tag, TC_VALUE_FLOAT);
  EXPECT_EQ(real.result.as.f64, -3.0);
}

TEST_F(Arguments, SignatureTellsABindingWhatToPass) {
  tc_param_info param = {sizeof(param)};
  ASSERT_TRUE(Succeeds(tc_function_get_param(matmul_.function(), 2, &param)));
  EXPECT_STREQ(param.name, "C");
  EXPECT_STREQ(param.type, "float32[m, 4]");
  EXPECT_TRUE(param.is_written);
  EXPECT_EQ(param.shape[0], TC_UNKNOWN_SIZE);
  EXPECT_EQ(param.shape[1], 4);

  int64_t sizes[] = {TC_UNKNOWN_SIZE, TC_UNKNOWN_SIZE};
  int64_t shape[2];
  int64_t strides[2];
  EXPECT_TRUE(Fails(tc_function_get_layout(matmul_.function(), 2, sizes, shape, strides),
                    TC_ARGUMENT_ERROR, "the size 'm' is not known"));
  const tc_value args[] = {a_, {}, {}};
  ASSERT_TRUE(Succeeds(tc_function_infer_sizes(matmul_.function(), args, 3, sizes)));
  ASSERT_TRUE(Succeeds(tc_function_get_layout(matmul_.function(), 2, sizes, shape, strides)));
  EXPECT_THAT(shape, ElementsAre(2, 4));
  EXPECT_THAT(strides, ElementsAre(4, 1));
}

TEST(Stages, CountsDoNotOverflow) {
  Probe f({.params = {Scalar("n", kInt64, 0)},
           .symbols = {"n"},
           .stages = {{"square", Derived(Symbol(0), SizeOp::kMul, Symbol(0)), {}}}});
  const int64_t n = int64_t{1} << 40;
  tc_stage_info stage = {sizeof(stage)};
  ASSERT_TRUE(Succeeds(tc_function_get_stage(f.function(), 0, &n, &stage)));
  EXPECT_STREQ(stage.name, "square");
  EXPECT_EQ(stage.flops, 0x1p80);
  EXPECT_TRUE(std::isnan(stage.bytes));
}

}  // namespace
}  // namespace tensorc::runtime
