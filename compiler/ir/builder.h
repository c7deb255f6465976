#ifndef TENSORC_COMPILER_IR_BUILDER_H_
#define TENSORC_COMPILER_IR_BUILDER_H_

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_set>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "compiler/ir/func.h"

namespace tensorc {

// Builds a function statement by statement, from the expressions and buffers of typing.h. Those
// belong to no builder, and may be used in several. Each Begin is closed by an End. A call that
// fails changes nothing, and its error is a kProgramError.
class FuncBuilder {
 public:
  explicit FuncBuilder(std::string name, std::shared_ptr<const SourceFile> source = nullptr,
                       SourcePos pos = {});

  // Of the statements that follow, and of errors in them.
  void set_pos(SourcePos pos) { pos_ = pos; }

  // Parameters may be added at any time. Any variable in a buffer's shape or strides that is not a
  // scalar parameter becomes a size.
  absl::Status AddParam(const Buffer& buffer);
  absl::Status AddParam(const Var& scalar);
  // Without this, the result has the narrowest type that holds all that is returned.
  absl::Status SetResult(DType type);
  // For the innermost open loop or block, or else the function.
  void Annotate(const std::string& key, Annotation value);
  void AnnotateFunc(const std::string& key, Annotation value);

  absl::StatusOr<Var> AddBind(std::string name, const Expr& value);
  absl::Status AddAllocate(const Buffer& buffer);
  // A mutable scalar: a buffer of rank 0.
  absl::StatusOr<Buffer> AddLocal(std::string name, DType type, const Expr& initial);
  // One with the type of `initial`. If that is untyped, a store that it cannot hold is refused.
  absl::StatusOr<Buffer> AddLocal(std::string name, const Expr& initial);
  absl::Status AddStore(const Buffer& buffer, std::vector<Expr> indices, const Expr& value);
  // Adds nothing unless `value` has an effect.
  absl::Status AddEvaluate(const Expr& value);
  absl::Status AddAssert(Assert check);
  // `value` is null in a function with no result.
  absl::Status AddReturn(const Expr& value);
  absl::Status AddPrefetch(const Buffer& buffer, std::vector<Expr> indices);

  // Runs from `begin` up to but not including `end`, and gives the loop's variable.
  absl::StatusOr<Var> BeginFor(std::string name, const Expr& begin, const Expr& end,
                               LoopKind kind = LoopKind::kSerial, std::string thread = {});
  // Binds `begin + offset` like the variable of a loop from `begin` to `end`; for loops with a
  // step.
  absl::StatusOr<Var> AddCounter(std::string name, const Expr& begin, const Expr& end,
                                 const Expr& offset);
  absl::Status BeginWhile(const Expr& condition);
  absl::Status BeginIf(const Expr& condition);
  // Continues the open `if`; one End closes both.
  absl::Status BeginElse();

  absl::Status BeginBlock(std::string name);
  // These four belong directly inside a block.
  absl::StatusOr<Var> AddAxis(std::string name, AxisKind kind, const Expr& begin, const Expr& end,
                              const Expr& value);
  // An axis with the range and the value of an open loop.
  absl::StatusOr<Var> AddAxisOfLoop(std::string name, AxisKind kind, const Var& loop);
  absl::Status AddPredicate(const Expr& condition);
  absl::Status BeginInit();

  absl::Status End();

  // Checks scopes and returns, and widens (see widen.h). The builder is left as it was.
  absl::StatusOr<Func> Finish() const;

 private:
  enum class Part : uint8_t { kBody, kElse, kInit };

  // An open statement, whose body is still being collected.
  struct Frame {
    StmtVariant head;
    Part part = Part::kBody;
    SourcePos pos;
    std::vector<Stmt> stmts;
  };

  absl::Status Fail(absl::string_view message) const;
  absl::Status Located(const absl::Status& status) const;
  template <typename T>
  absl::StatusOr<T> Located(absl::StatusOr<T> result) const;
  absl::Status AppendParam(Param param);
  absl::StatusOr<Stmt> Counted(const Stmt& stmt);
  absl::StatusOr<Axis> Range(std::string name, const Expr& begin, const Expr& end) const;
  absl::Status Append(StmtVariant what);
  absl::Status Open(StmtVariant head, Part part = Part::kBody);
  absl::StatusOr<Block*> OpenBlock(absl::string_view what);
  absl::StatusOr<Var> AppendAxis(Axis axis);

  Func func_;
  std::unordered_set<std::string> param_names_;
  bool result_known_ = false;
  Expr returned_;  // Stands for all values returned so far, while the result's type is not known.
  std::unordered_set<Buffer> untyped_locals_;
  SourcePos pos_;
  std::vector<Frame> frames_;
  int64_t statements_ = 0;
  int64_t nodes_ = 0;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_BUILDER_H_
