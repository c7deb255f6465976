#ifndef TENSORC_COMPILER_FRONTEND_SCRIPT_FUNC_READER_H_
#define TENSORC_COMPILER_FRONTEND_SCRIPT_FUNC_READER_H_

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/frontend/script/expr_reader.h"
#include "compiler/ir/builder.h"

namespace tensorc {

// Reads one kDef through a FuncBuilder.
class FuncReader {
 public:
  static absl::StatusOr<Func> Read(ExprReader& exprs, const Syntax& def);

 private:
  // A local variable with no declared type holds all that is assigned to it, and is used before
  // that is known. So a function is read again until none of its locals has to grow.
  struct Inference {
    // For the definition of each, an expression that stands for its values; see Holding.
    std::unordered_map<const Syntax*, Expr> held;
    int readings = 0;
    const Syntax* grown = nullptr;  // In this reading.
  };

  FuncReader(ExprReader& exprs, const Syntax& def, Inference& inference);

  absl::StatusOr<Func> Run();
  void WidenUntypedFloats();

  // Signatures and buffers, in func_reader.cc.
  absl::Status ReadSizes();
  absl::Status ReadParams();
  absl::Status AddParams();
  absl::StatusOr<Buffer> ReadBuffer(const Syntax& call, const std::string& name, bool in_signature);
  absl::Status ReadBufferOptions(const Syntax& call, BufferNode& node, bool in_signature);
  absl::Status MatchBuffer(const Syntax& target, const Syntax& call);
  absl::StatusOr<Annotations> ReadAnnotations(const Syntax& dictionary);

  // Statements, in read_stmt.cc.
  absl::Status ReadSuite(const Syntax& suite);
  absl::Status ReadStatement(const Syntax& statement);
  absl::Status ReadAssign(const Syntax& statement);
  absl::Status ReadAugAssign(const Syntax& statement);
  absl::Status Assign(const Syntax& target, const Entity& value, std::optional<DType> type,
                      bool defines);
  absl::Status Unpack(const Syntax& targets, const Entity& value);
  absl::Status Bind(const Syntax& name, const Entity& value, std::optional<DType> type);
  absl::Status MakeRoom(const Syntax& name, const Named& local, const Expr& value);
  absl::StatusOr<Expr> ReadEnd(const Expr& begin, const Syntax& extent);
  absl::Status ReadAxes(const Syntax& target, const Syntax& call, const std::string& callee);
  absl::Status ReadFor(const Syntax& loop);
  absl::Status BeginLoop(const Syntax& name, const Syntax& call);
  absl::Status ReadWith(const Syntax& with);
  absl::Status ReadAssert(const Syntax& statement);
  absl::Status ReadEffect(const Syntax& syntax);
  absl::Status ReadCheck(const Syntax& call);
  absl::Status CheckRegion(const Syntax& region);
  absl::StatusOr<std::vector<const Syntax*>> NamesIn(const Syntax& target, size_t count) const;

  ExprReader& exprs_;
  const Syntax& def_;
  Inference& inference_;
  FuncBuilder builder_;
  const std::unordered_set<const Syntax*> reassigned_;
  // Declarations of sizes, which are read before the signature that may use them.
  std::unordered_set<const Syntax*> read_ahead_;
  // A handle has neither a buffer nor a variable until it is matched.
  std::vector<Param> params_;
  std::unordered_map<std::string, size_t> handles_;
  size_t outer_names_;  // How many names were defined outside the function.
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_FRONTEND_SCRIPT_FUNC_READER_H_
