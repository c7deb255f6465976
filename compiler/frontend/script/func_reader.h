#ifndef TENSORC_COMPILER_FRONTEND_SCRIPT_FUNC_READER_H_
#define TENSORC_COMPILER_FRONTEND_SCRIPT_FUNC_READER_H_

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/frontend/script/expr_reader.h"
#include "compiler/ir/builder.h"

namespace tensorc {

// "alloc_buffer" for a call of `T.alloc_buffer` or `T.sblock_alloc_buffer`; likewise "block".
std::string CalleeOf(const ExprReader& exprs, const Syntax& syntax);
bool IsSequence(const Syntax& syntax);

// Reads one kDef through a FuncBuilder.
class FuncReader final : public Statements {
 public:
  // `outer` has the names around it.
  static absl::StatusOr<Func> Read(ExprReader& exprs, const Syntax& def, const Names* outer);

 private:
  // Which names are local variables shows only after their first uses, and so does the type that
  // holds all that is assigned to each. So a function is read again until nothing new is learned.
  struct Inference {
    std::set<Definition> variables;
    // For each with no declared type, an expression that stands for its values; see Holding.
    std::map<Definition, Expr> held;
    // Numbers the expansions by the one around each, its syntax, and how often that came before.
    std::map<std::tuple<int, const Syntax*, int>, int> expansions;
    int readings = 0;
    // In this reading.
    std::optional<Definition> grown;
    bool has_new_variable = false;
  };

  // The open statements that a break, a continue or a return leaves.
  struct Targets {
    size_t of_break = 0;
    size_t of_continue = 0;
    size_t of_return = 0;  // 0 in the function itself.
    const Syntax* helper = nullptr;
    int expansion = 0;  // Of that helper.
  };

  static absl::StatusOr<Func> ReadUntilSettled(ExprReader& exprs, const Syntax& def,
                                               const Names* outer);
  FuncBuilder& builder() override { return builder_; }
  absl::StatusOr<Entity> Expand(const Syntax& call, const Syntax& helper,
                                const Entities& args) override;
  Entity Share(const Named& named) override;
  absl::StatusOr<View> TableOf(const Entity& tuple, const Syntax& where) override;

  FuncReader(ExprReader& exprs, const Syntax& def, Inference& inference);

  absl::StatusOr<Func> Run();
  bool WorksInFloat64();
  void WidenUntypedFloats();

  // Signatures, in func_reader.cc.
  absl::Status ReadSizes();
  absl::Status ReadParams();
  absl::Status AddParams();
  absl::StatusOr<Annotations> ReadAnnotations(const Syntax& dictionary);

  // Buffers, in read_buffer.cc.
  struct Declared {
    Buffer buffer;
    const Code* code = nullptr;
    const Syntax* data = nullptr;
    const Syntax* offset = nullptr;
    Entity entity() const;
  };
  absl::StatusOr<Declared> ReadBuffer(const Syntax& call, const std::string& name,
                                      bool in_signature);
  absl::StatusOr<Declared> ReadParamBuffer(const Syntax& call, const std::string& name,
                                           bool in_signature);
  absl::StatusOr<Entity> Declare(const Syntax& call, const std::string& name) override;
  absl::StatusOr<Entity> MatchBuffer(const Syntax& call, const std::string& name);
  absl::StatusOr<Entity> ViewFor(const Entity& value, const Syntax& source,
                                 const Declared& declared);

  // Names and stores, in read_assign.cc.
  absl::Status ReadAssign(const Syntax& statement);
  absl::Status ReadAugAssign(const Syntax& statement);
  absl::Status Assign(const Syntax& target, const Entity& value, std::optional<DType> type,
                      bool defines);
  absl::Status AssignName(const Syntax& name, const Entity& value, std::optional<DType> type);
  absl::Status Store(const Syntax& target, const View& view, const Entities& indices,
                     const Entity& value);
  absl::Status Bind(const Syntax& name, const Entity& value, std::optional<DType> type);
  bool NeedsNoName(const Expr& value) const;
  absl::Status MakeVariable(const Syntax& name, Named& named, const Expr& value,
                            std::optional<DType> type);
  absl::Status MakeRoom(const Syntax& name, Named& local, const Expr& value);
  Entity NoteVariable(const Definition& definition, const Expr& like);

  // Branches, jumps and what is written out several times, in read_flow.cc.
  absl::Status ReadStatements(const Syntax& suite);
  absl::Status ReadSuite(const Syntax& suite);
  absl::Status ReadLoopBody(const Syntax& suite, size_t of_break);
  absl::Status ReadIf(const Syntax& statement);
  absl::Status ReadWhile(const Syntax& loop);
  absl::Status ReadReturn(const Syntax& statement);
  absl::Status ReadLoopOverItems(const Syntax& loop);
  int NextExpansion(const Syntax& syntax);

  // Other statements, in read_stmt.cc.
  absl::Status ReadStatement(const Syntax& statement);
  absl::Status LaunchThread(const Syntax& name, const Syntax& call);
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
  Targets targets_;

  bool has_left_ = false;  // Whether what was read last always jumps.
  int expansion_ = 0;
  std::map<std::pair<int, const Syntax*>, int> expansions_seen_;
  std::optional<Entity> returned_;  // By the helper being written out, with names for its numbers.
  std::map<std::shared_ptr<const Entities>, View> tables_;
  // Declarations of sizes, which are read before the signature that may use them.
  std::unordered_set<const Syntax*> read_ahead_;
  // A handle has neither a buffer nor a variable until it is matched.
  std::vector<Param> params_;
  std::unordered_map<std::string, size_t> handles_;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_FRONTEND_SCRIPT_FUNC_READER_H_
