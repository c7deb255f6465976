#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "tests/support/client.h"

namespace tensorc {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class TensorExpressions : public testing::Test {
 protected:
  tc::Expr Int(int64_t value) { return {b, tc_ir_int(b, nullptr, value)}; }
  tc::Expr At(tc_buffer* tensor, const std::vector<tc_expr*>& indices) {
    return {b, tc_ir_load(b, tensor, indices.data(), indices.size())};
  }
  tc::Expr Reduce(const char* op, tc_expr* value, tc_expr* axis, tc_expr* where = nullptr) {
    return {b, tc_te_reduce(b, op, value, &axis, 1, where)};
  }
  tc::Expr Select(tc_expr* condition, tc_expr* yes, tc_expr* no) {
    tc_expr* const operands[] = {condition, yes, no};
    return {b, tc_ir_op(b, "if_then_else", operands, 3)};
  }

  // The position and the value of the first element of a row that `beats` all the others.
  std::vector<tc_expr*> Best(const char* beats, tc_expr* where = nullptr) {
    tc_expr* const left[] = {tc_te_var(b, "at", "int32"), tc_te_var(b, "best", "float32")};
    tc_expr* const right[] = {tc_te_var(b, "k", "int32"), tc_te_var(b, "x", "float32")};
    tc_expr* wins = tc_ir_binary(b, right[1], beats, left[1]);
    tc_expr* const combined[] = {Select(wins, right[0], left[0]), Select(wins, right[1], left[1])};
    tc_expr* const identity[] = {Int(-1), tc_ir_min_value(b, "float32")};
    const tc_reducer reducer = {2, left, right, combined, identity};
    tc_expr* const values[] = {k, element};
    std::vector<tc_expr*> results(2);
    tc_te_reduce_with(b, &reducer, values, &k, 1, where, results.data());
    return results;
  }

  std::vector<tc_buffer*> Compute(const std::vector<tc_expr*>& bodies) {
    std::vector<tc_buffer*> tensors(bodies.size());
    tc_te_compute_many(b, "Y", &i, 1, bodies.data(), bodies.size(), tensors.data());
    return tensors;
  }

  std::string Refusal(const std::vector<tc_expr*>& bodies) {
    tc::Check(tc_builder_error(b));
    const tc::Builder fresh;
    std::vector<tc_buffer*> tensors(bodies.size(), x);
    tc_te_compute_many(fresh, "Y", &i, 1, bodies.data(), bodies.size(), tensors.data());
    EXPECT_THAT(tensors, testing::Each(nullptr));
    return FailureOf([&] { tc::Check(tc_builder_error(fresh)); });
  }

  tc::Function Build(const std::vector<tc_te_param>& params) {
    return b.CreatePrimFunc(params).Compile(context)["main"];
  }

  const tc::Context context;
  const tc::Builder b;
  tc_expr* const shape[2] = {tc_te_var(b, "n", nullptr), Int(3)};
  tc_buffer* const x = tc_te_placeholder(b, "X", "float32", shape, 2);
  tc_expr* const i = tc_te_axis(b, "i", shape[0]);
  tc_expr* const k = tc_te_reduce_axis(b, "k", nullptr, shape[1]);
  const tc::Expr element = At(x, {i, k});
  Data<float> rows{{2, 3}, {4, 9, 9, -1, -5, -2}};
  Data<float> out = {0, 0};
};

TEST_F(TensorExpressions, GiveABlockForEachStageWithNamesThatDiffer) {
  tc_buffer* sums = Compute({Reduce("sum", element, k)})[0];
  tc_expr* scale = tc_te_var(b, "scale", "float32");
  const tc::Program made =
      b.CreatePrimFunc({{x}, {.var = scale}, {Compute({At(sums, {i}) * scale})[0]}});
  const tc::Program written = tc::Program::Parse(R"(
@T.prim_func
def main(x: T.handle, scale: T.float32, y: T.handle):
    n = T.int32()
    X = T.match_buffer(x, (n, 3), "float32")
    Y = T.match_buffer(y, (n,), "float32")
    Y_1 = T.alloc_buffer((n,), "float32")
    for i, k in T.grid(n, 3):
        with T.block("Y"):
            v_i, v_k = T.axis.remap("SR", [i, k])
            with T.init():
                Y_1[v_i] = 0
            Y_1[v_i] = Y_1[v_i] + X[v_i, v_k]
    for i in range(n):
        with T.block("Y_1"):
            v_i = T.axis.spatial(n, i)
            Y[v_i] = Y_1[v_i] * scale
)");
  EXPECT_EQ(made.Script(), written.Script());
}

TEST_F(TensorExpressions, AReducerOfTwoValuesGivesTwoTensorsOrJustOne) {
  const std::vector<tc_buffer*> both = Compute(Best(">"));
  Data<int32_t> at = {7, 7};
  Build({{x}, {both[0]}, {both[1]}})(rows(), at(), out());
  EXPECT_THAT(at, ElementsAre(1, 0));
  EXPECT_THAT(out, ElementsAre(9, -1));
  Build({{x}, {Compute({Best(">", tc::Expr(b, k) != 0)[0]})[0]}})(rows(), at());
  EXPECT_THAT(at, ElementsAre(1, 2));
}

TEST_F(TensorExpressions, SeveralOutputsMayBeReductionsThatAreAlike) {
  const std::vector<tc_buffer*> moments = Compute(
      {Reduce("sum", element, k, element < 9), Reduce("sum", element * element, k, element < 9)});
  Data<float> squares = {0, 0};
  Build({{x}, {moments[0]}, {moments[1]}})(rows(), out(), squares());
  EXPECT_THAT(out, ElementsAre(4, -8));
  EXPECT_THAT(squares, ElementsAre(16, 30));
}

TEST_F(TensorExpressions, AMaximumOfInfinitiesIsInfinite) {
  constexpr float kInf = std::numeric_limits<float>::infinity();
  rows[3] = rows[4] = rows[5] = -kInf;
  Build({{x}, {Compute({Reduce("max", element, k)})[0]}})(rows(), out());
  EXPECT_THAT(out, ElementsAre(9, -kInf));
}

TEST_F(TensorExpressions, ATensorMayHaveRankZero) {
  tc_expr* const axes[] = {tc_te_reduce_axis(b, "r", nullptr, shape[0]), k};
  tc_expr* product = tc_te_reduce(b, "prod", At(x, {axes[0], k}), axes, 2, nullptr);
  tc_buffer* all = tc_te_compute(b, "All", nullptr, 0, product);
  Data<float> result({}, {0});
  Build({{x}, {tc_te_compute(b, "Negated", nullptr, 0, -At(all, {}))}})(rows(), result());
  EXPECT_EQ(result[0], 3240);
}

TEST_F(TensorExpressions, ARangeMayDependOnTheElement) {
  tc_expr* rest = tc_te_reduce_axis(b, "rest", tc::Expr(b, i) + 1, shape[1]);
  Build({{x}, {Compute({Reduce("min", At(x, {i, rest}), rest)})[0]}})(rows(), out());
  EXPECT_THAT(out, ElementsAre(9, -2));
}

TEST_F(TensorExpressions, RefuseAReductionThatIsNotTheWholeBody) {
  const tc::Expr sum = Reduce("sum", element, k);
  tc_expr* other = tc_te_reduce_axis(b, "other", nullptr, Int(2));
  for (tc_expr* body :
       std::vector<tc_expr*>{sum + 1, At(x, {i, Int(0)}) * (sum + 1), tc_ir_cast(b, "int32", sum),
                             Reduce("max", sum, other)}) {
    EXPECT_THAT(Refusal({body}), HasSubstr("1: compute 'Y': a reduction must be the whole body"));
  }
}

TEST_F(TensorExpressions, RefuseOutputsThatAreNotAlike) {
  const tc::Expr sum = Reduce("sum", element, k);
  tc_expr* other = tc_te_reduce_axis(b, "other", nullptr, shape[1]);
  EXPECT_THAT(Refusal({sum, Int(1)}), HasSubstr("mix a reduction with a plain value"));
  EXPECT_THAT(Refusal({Int(1), sum}), HasSubstr("mix a reduction with a plain value"));
  EXPECT_THAT(Refusal({sum, Reduce("sum", At(x, {i, other}), other)}), HasSubstr("their axes"));
  EXPECT_THAT(Refusal({sum, Reduce("sum", element, k, element > 0)}), HasSubstr("their condition"));
  EXPECT_THAT(Refusal({sum, Reduce("max", element, k)}), HasSubstr("their reducer"));
  EXPECT_THAT(Refusal({Best(">")[0], Best(">=")[0]}), HasSubstr("their reducer"));
  EXPECT_NE(Compute({Best(">")[0], Best(">")[1]})[1], nullptr);
}

TEST_F(TensorExpressions, RefuseAnAxisOutsideItsPlace) {
  tc_expr* other = tc_te_reduce_axis(b, "other", nullptr, Int(2));
  for (tc_expr* body : std::vector<tc_expr*>{element, Reduce("sum", element, other)}) {
    EXPECT_THAT(Refusal({body}), HasSubstr("the reduction axis 'k' is used outside"));
  }
  EXPECT_THAT(Refusal({tc_te_axis(b, "j", Int(2))}), HasSubstr("the axis 'j' has no value here"));
  Reduce("sum", element, i);
  EXPECT_TC_ERROR(tc::Check(tc_builder_error(b)), TC_PROGRAM_ERROR, "cannot reduce over i");
}

TEST_F(TensorExpressions, RefuseParametersThatDoNotCoverWhatIsRead) {
  tc_buffer* y = Compute({At(x, {i, Int(0)}) + tc_te_var(b, "bias", "float32")})[0];
  EXPECT_TC_ERROR(b.CreatePrimFunc({{y}}), TC_PROGRAM_ERROR, "placeholder 'X'");
  EXPECT_TC_ERROR(b.CreatePrimFunc({{x}, {y}}), TC_PROGRAM_ERROR, "'bias'");
  EXPECT_TC_ERROR(b.CreatePrimFunc({{x}, {x}}), TC_PROGRAM_ERROR, "twice");
}

}  // namespace
}  // namespace tensorc
