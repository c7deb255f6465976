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
#include "compiler/ir/view.h"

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
  SourcePos pos() const { return pos_; }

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

  // Does `element = op(element, value)` and gives what it held before, if that `is_wanted`. `op` is
  // "add", "sub", "min", "max", "and", "or", "xor" or "exchange"; or "cas", which stores the second
  // of its values if the element equals the first.
  absl::StatusOr<Expr> AddAtomic(absl::string_view op, const Expr& element,
                                 std::vector<Expr> values, bool is_wanted);
  // All iterations of the enclosing loops over threadIdx get here before any goes on.
  absl::Status AddBarrier() { return Append(Barrier{}); }
  // An array of constants, which are bare literals in row-major order. It lasts for the function.
  absl::StatusOr<View> AddTable(std::string name, const std::vector<int64_t>& shape,
                                const std::vector<Expr>& values, DType float_type);
  // Writes out the statements of `callee`, which has been finished. Gives its result, or null.
  using Argument = std::variant<Expr, View>;
  absl::StatusOr<Expr> AddCall(const Func& callee, const std::vector<Argument>& args);

  // The count of open statements, by which the innermost one is known.
  size_t depth() const { return frames_.size() - 1; }
  // A variable that is defined where the depth was `outer`, before the statement still open there.
  Buffer DeclareLocal(size_t outer, std::string name, DType type);
  // Statements that were added since `position` can be taken out, and put back later or deeper.
  size_t position() const { return frames_.back().stmts.size(); }
  Stmt TakeSince(size_t position);
  void PutBack(const Stmt& stmt) { frames_.back().stmts.push_back(stmt); }

  // These jump past the open loop or scope at `target`, or to the next iteration of that loop. The
  // IR has no jumps: a flag guards what they skip. By default they take the innermost loop.
  absl::Status AddBreak(std::optional<size_t> target = {});
  absl::Status AddContinue(std::optional<size_t> target = {});
  // Opens statements that run once, for a break to leave.
  absl::Status BeginScope() { return Open(Seq{}); }

  // Runs from `begin` up to but not including `end`, and gives the loop's variable.
  absl::StatusOr<Var> BeginFor(std::string name, const Expr& begin, const Expr& end,
                               LoopKind kind = LoopKind::kSerial, std::string thread = {});
  // The same with a step of either sign. If that turns out to be 0, the call fails.
  absl::StatusOr<Var> BeginSteps(const std::string& name, Expr begin, const Expr& end, Expr step,
                                 LoopKind kind = LoopKind::kSerial);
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
    Buffer running;  // Cleared by a break; null if there is none.
    Buffer in_step;  // Cleared by a continue.
  };

  absl::StatusOr<size_t> JumpTarget(std::optional<size_t> target, absl::string_view what) const;
  absl::Status ClearFlag(Buffer& flag, const char* name);
  // The statement that `frame` stands for, with the flags of its jumps around it.
  absl::StatusOr<Stmt> Closed(Frame frame) const;
  absl::Status Replay(const Stmt& stmt, size_t scope, const Buffer& result);

  absl::Status Fail(absl::string_view message) const;
  absl::Status Located(const absl::Status& status) const;
  template <typename T>
  absl::StatusOr<T> Located(absl::StatusOr<T> result) const {
    if (result.ok()) return result;
    return Fail(result.status().message());
  }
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
  std::vector<Stmt> tables_;
  int64_t statements_ = 0;
  int64_t nodes_ = 0;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_BUILDER_H_
