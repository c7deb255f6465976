#ifndef TENSORC_COMPILER_CODEGEN_OPENCL_EXPR_PRINTER_H_
#define TENSORC_COMPILER_CODEGEN_OPENCL_EXPR_PRINTER_H_

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "absl/functional/function_ref.h"
#include "compiler/arith/facts.h"
#include "compiler/codegen/c_names.h"
#include "compiler/codegen/opencl/operators.h"
#include "compiler/module/module_writer.h"

namespace tensorc::opencl {

// The text of a kernel so far, and what is known at its end.
struct KernelText {
  Prelude& prelude;
  std::vector<runtime::DeviceFailure>& failures;
  Facts facts;
  std::unordered_set<const ExprNode*> narrow;  // Indices that the host has found to fit an int.
  NameSupply names;
  std::unordered_map<Var, Code> vars;
  std::unordered_map<Buffer, std::string> buffers;
  std::string on_failure = "return;";
  std::string text;
  int indent = 1;

  void Line(absl::string_view line);
  // Puts the lines of `body` in braces after `head`.
  void Braced(absl::string_view head, absl::FunctionRef<void()> body);
  // The same, straight after the closing brace of an `if`.
  void Else(absl::FunctionRef<void()> body);
  // Takes back the lines that `print` adds, which it indents one level more.
  std::string Capture(absl::FunctionRef<void()> print);
};

// Gives an expression's code, after adding any lines that must run before it.
class ExprPrinter {
 public:
  explicit ExprPrinter(KernelText& out) : out_(out), operators_(out.prelude) {}

  Code Print(const Expr& expr);
  // With exactly the C type of `type`.
  Code PrintAs(const Expr& expr, DType type);
  std::string PrintElement(const Buffer& buffer, const Expr& index);
  // Declares a constant.
  Code Define(absl::string_view name, const Code& value);
  void Fail(int32_t code, const std::string& message, const std::vector<Code>& values);
  // The narrower of int32 and int64 that holds every value of the index.
  DType WidthOf(const Expr& index) const;

 private:
  Code PrintNode(const Expr& expr);
  Code PrintIndexArithmetic(const Expr& expr);
  Code PrintChoice(const Expr& expr, const Expr& if_true, const Expr& if_false);
  Code PrintCheckedIndex(const Expr& expr);
  Code PrintLet(const Expr& let);
  Code Exactly(const Code& code, const Expr& expr, DType type) const;

  KernelText& out_;
  Operators operators_;
};

}  // namespace tensorc::opencl

#endif  // TENSORC_COMPILER_CODEGEN_OPENCL_EXPR_PRINTER_H_
