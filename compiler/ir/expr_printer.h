#ifndef TENSORC_COMPILER_IR_EXPR_PRINTER_H_
#define TENSORC_COMPILER_IR_EXPR_PRINTER_H_

#include <cstdint>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/ir/expr.h"

namespace tensorc {

// Gives the variables and buffers in scope distinct names that a script can use.
class NameTable {
 public:
  // `identity` is the node. One that was never defined is defined where it is first used.
  const std::string& Define(const void* identity, const std::string& wanted);
  const std::string& Of(const void* identity, const std::string& wanted);
  std::string Unused(const std::string& wanted);

  // Leaving a scope frees the names that were taken since its mark.
  size_t Mark() const { return taken_.size(); }
  void Leave(size_t mark);

 private:
  struct Taken {
    std::string name;
    std::string stem;
    int earlier_suffix;
  };

  std::unordered_map<const void*, std::string> names_;
  std::unordered_set<std::string> in_use_ = {"T", "range"};
  std::unordered_map<std::string, int> last_suffix_;
  std::vector<Taken> taken_;
};

// Prints expressions so that typing and widening their text gives them back. The two differ in what
// needs saying: in an index, `i * 4` is computed in 64 bits, but as data it needs `T.int64(i) * 4`.
class ExprPrinter {
 public:
  NameTable& names() { return names_; }
  std::string Name(const Var& var) { return names_.Of(var.get(), var->text); }
  std::string Name(const Buffer& buffer) { return names_.Of(buffer.get(), buffer->name); }
  // Tells that the text declares `var` with the type that it has.
  void DeclareExact(const Var& var) { exact_.insert(var); }

  std::string Data(const Expr& expr);
  // For an index, an extent or a condition.
  std::string Indexing(const Expr& expr);
  // `a + b` in an index, printed so that the sum stays a sum.
  std::string Sum(const Expr& a, const Expr& b);
  std::string Access(const Buffer& buffer, const std::vector<Expr>& indices);

 private:
  struct Place {
    bool is_indexing = false;
    // Whether what surrounds the text converts it to the right type.
    bool is_converted = false;
    int precedence = 0;
  };

  std::string Text(const Expr& expr, Place place);
  void Print(const Expr& expr, Place place);
  void PrintIndex(const Expr& expr);
  void PrintIndices(const Buffer& buffer, const std::vector<Expr>& indices);
  void PrintLiteral(const Expr& literal, bool is_bare);
  void PrintOperand(const Expr& parent, size_t i, Place place);
  void PrintOperator(const Expr& expr, Place place);
  void PrintCall(const Expr& expr, Place place);
  void PrintCast(const Expr& cast, Place place);
  void PrintLet(const Expr& let, Place place);

  NameTable names_;
  std::unordered_set<Var> exact_;
  std::string out_;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_EXPR_PRINTER_H_
