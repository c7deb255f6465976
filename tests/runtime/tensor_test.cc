#include <cstdint>
#include <vector>

#include "tests/runtime/support.h"

namespace tensorc::runtime {
namespace {

using testing::ElementsAre;

TEST(Tensors, AreCompactAndZeroFilled) {
  CountingAllocator dirty;
  const Held<tc_tensor> tensor = NewTensor(NewContext(dirty.Options()), {2, 3});
  const DLTensor& view = *tc_tensor_dltensor(tensor);
  const auto* data = static_cast<const float*>(view.data);
  EXPECT_THAT(std::vector(view.strides, view.strides + 2), ElementsAre(3, 1));
  EXPECT_EQ(std::vector(data, data + 6), std::vector<float>(6));
}

TEST(Tensors, ImpossibleOnesAreRefused) {
  const Held<tc_context> context = NewContext();
  Held<tc_tensor> tensor;
  const auto create = [&](DLDataType dtype, const std::vector<int64_t>& shape, DLDevice device) {
    return tc_tensor_create(context, dtype, std::ssize(shape), shape.data(), device, tensor.Out());
  };
  EXPECT_TRUE(Fails(create({kDLComplex, 64, 1}, {}, kCpu), TC_ARGUMENT_ERROR, "complex64"));
  EXPECT_TRUE(Fails(create(kFloat32, {2, -1}, kCpu), TC_ARGUMENT_ERROR, "negative"));
  EXPECT_TRUE(
      Fails(create(kFloat32, std::vector<int64_t>(33, 1), kCpu), TC_ARGUMENT_ERROR, "rank"));
  EXPECT_TRUE(Fails(create(kFloat32, {INT64_MAX / 2}, kCpu), TC_ARGUMENT_ERROR, "overflows"));
  EXPECT_TRUE(Fails(create(kFloat32, {int64_t{1} << 58}, kCpu), TC_OUT_OF_MEMORY));
  EXPECT_TRUE(Fails(create(kFloat32, {1}, {kDLCUDA, 0}), TC_NO_DEVICE, "cuda:0"));
}

TEST(Tensors, DlpackSharesDataBothWaysAndDeletesOnce) {
  float data[2] = {};
  int deleted = 0;
  const View view(data, {2});
  DLManagedTensorVersioned managed = {
      .version = {1, 0},
      .manager_ctx = &deleted,
      .deleter = [](DLManagedTensorVersioned* self) { ++*static_cast<int*>(self->manager_ctx); },
      .flags = DLPACK_FLAG_BITMASK_READ_ONLY,
      .dl_tensor = view.tensor};
  Held<tc_tensor> tensor;
  ASSERT_TRUE(Succeeds(tc_tensor_from_dlpack(NewContext(), &managed, tensor.Out())));
  DLManagedTensorVersioned* exported = nullptr;
  ASSERT_TRUE(Succeeds(tc_tensor_to_dlpack(tensor, &exported)));
  tensor.Reset();
  EXPECT_EQ(deleted, 0);
  EXPECT_EQ(exported->dl_tensor.data, data);
  EXPECT_EQ(exported->flags, DLPACK_FLAG_BITMASK_READ_ONLY);
  exported->deleter(exported);
  EXPECT_EQ(deleted, 1);

  managed.version.major = 2;
  EXPECT_TRUE(Fails(tc_tensor_from_dlpack(NewContext(), &managed, tensor.Out()), TC_UNSUPPORTED));
  EXPECT_EQ(deleted, 1);
}

TEST(Tensors, CopiesFollowStrides) {
  const Held<tc_context> context = NewContext();
  float from[] = {1, 2, 3, 4, 5, 6};
  float to[8] = {};
  const View transposed(from, {2, 3}, {1, 2});
  const View padded(to, {2, 3}, {4, 1});
  ASSERT_TRUE(Succeeds(tc_tensor_copy(context, &transposed.tensor, &padded.tensor)));
  EXPECT_THAT(to, ElementsAre(1, 3, 5, 0, 2, 4, 6, 0));
  const View other(to, {2, 4});
  EXPECT_TRUE(Fails(tc_tensor_copy(context, &transposed.tensor, &other.tensor), TC_ARGUMENT_ERROR,
                    "dimension 1 is 3 in the source and 4"));
}

}  // namespace
}  // namespace tensorc::runtime
