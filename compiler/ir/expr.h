#ifndef TENSORC_COMPILER_IR_EXPR_H_
#define TENSORC_COMPILER_IR_EXPR_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compiler/ir/dtype.h"
#include "compiler/ir/math_fn.h"
#include "compiler/ir/source.h"

namespace tensorc {

// Operands are listed after each kind. Nothing converts implicitly: the operands of an arithmetic
// or comparison node have one type, lanes included. docs/language.md gives the meaning.
enum class ExprKind : uint8_t {
  kInt,          // An integer or bool literal: int_value.
  kFloat,        // float_value, already rounded to the type.
  kVar,          // The node itself is the variable.
  kLoad,         // buffer; an index for each dimension.
  kCast,         // value. A float product cast to its own type is rounded, and fuses with no sum.
  kReinterpret,  // value, of the same width.
  kNeg,
  kNot,  // Of a bool.
  kBitNot,
  kAdd,
  kSub,
  kMul,
  kDiv,       // Floats only.
  kFloorDiv,  // This and the next three: integers only.
  kFloorMod,
  kTruncDiv,
  kTruncMod,
  kMin,
  kMax,
  kBitAnd,
  kBitOr,
  kBitXor,
  kShiftLeft,
  kShiftRight,
  kEq,
  kNe,
  kLt,  // `a > b` is `b < a`.
  kLe,
  kAnd,  // Of bools. A scalar kAnd or kOr evaluates its second operand only if it must.
  kOr,
  kSelect,  // condition, a, b. A scalar condition evaluates one side, a vector condition both.
  kLet,     // variable, value, body.
  kMath,    // fn; its arguments.
  // index, extent. Gives the index, or fails the call if it is outside [0, extent). `text` names
  // the access in the message.
  kCheckedIndex,
  kCallPacked,  // Calls the host function `text`; its arguments. The type may be void.
  kString,      // text; an argument of kCallPacked.
  kBufferRef,   // buffer; an argument of kCallPacked, which may read and write all of it.

  // The rest appear only in lowered code.
  kRamp,        // base, stride: scalars. Lane l is base + l * stride.
  kBroadcast,   // A scalar.
  kShuffle,     // One or two vectors of one type; `lane_order` picks from their concatenation.
  kMaskedLoad,  // buffer; index, mask. Lanes that are off touch no memory and give zero.
  // a, b, accumulator: lane l of the int32 accumulator plus the products of lanes n * l to
  // n * l + n - 1 of the narrow integers a and b, which may differ in sign.
  kDotAccumulate,
  kAnyLane,      // A vector of bools. Whether one of its lanes is on.
  kLaneBits,     // At most 64 bools. A uint64 with a bit for each, from the lowest.
  kWorkerIndex,  // Of the thread that runs this iteration of a parallel loop; below kWorkerCount.
  kWorkerCount,
};

// What a variable stands for, which decides what may be assumed of it.
enum class VarRole : uint8_t {
  kValue,   // Data: a scalar parameter or a binding. Its arithmetic wraps.
  kIndex,   // A loop variable, a block's axis, or a binding of an expression of such and of sizes.
  kSize,    // A dimension of an argument: like kIndex, never negative, and fixed during a call.
  kStride,  // Like kSize, but of either sign.
};

struct AsWritten;
struct ExprNode;
struct BufferNode;

// A shared, immutable expression, or null. `==` compares identity; see equal.h for structure.
class Expr {
 public:
  Expr() = default;
  explicit Expr(std::shared_ptr<const ExprNode> node) : node_(std::move(node)) {}

  const ExprNode* operator->() const { return node_.get(); }
  const ExprNode* get() const { return node_.get(); }
  explicit operator bool() const { return node_ != nullptr; }
  friend bool operator==(const Expr& a, const Expr& b) { return a.node_ == b.node_; }
  template <typename H>
  friend H AbslHashValue(H state, const Expr& expr) {
    return H::combine(std::move(state), expr.get());
  }

  inline ExprKind kind() const;
  inline DType type() const;
  // An operand.
  inline const Expr& operator[](size_t i) const;

 private:
  friend struct ExprNode;
  std::shared_ptr<const ExprNode> node_;
};

// An expression of kind kVar. A function defines each of its variables once.
using Var = Expr;

enum class Scope : uint8_t {
  kGlobal,
  kShared,
  kLocal,
  // Known when compiling: a parameter whose value the build is given, or a temporary computed
  // from such alone. The scope changes no meaning; the driver evaluates these ahead of time.
  kConstant,
};

// A shared, immutable description of an array, or null. `==` compares identity. A local variable
// is a buffer of rank 0 and scope kLocal.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(BufferNode node);

  const BufferNode* operator->() const { return node_.get(); }
  const BufferNode& operator*() const { return *node_; }
  const BufferNode* get() const { return node_.get(); }
  explicit operator bool() const { return node_ != nullptr; }
  friend bool operator==(const Buffer& a, const Buffer& b) { return a.node_ == b.node_; }
  template <typename H>
  friend H AbslHashValue(H state, const Buffer& buffer) {
    return H::combine(std::move(state), buffer.get());
  }

 private:
  std::shared_ptr<const BufferNode> node_;
};

// Pads the stride of a temporary's `axis` until stride % factor == offset.
struct StrideAlignment {
  int axis = 0;
  int64_t factor = 1;
  int64_t offset = 0;
  friend bool operator==(const StrideAlignment&, const StrideAlignment&) = default;
};

struct BufferNode {
  std::string name;
  DType type;
  std::vector<Expr> shape;
  std::vector<Expr> strides;  // In elements. Empty means compact and row-major.
  Scope scope = Scope::kGlobal;
  std::vector<StrideAlignment> alignments;
  SourcePos pos;
  // Set on a temporary that the source program may read before it writes it, and so must start as
  // zeros. Like Func::bounds_handled, it is worked out, and neither printed nor compared.
  bool needs_zeros = false;
  // Likewise, on a large constant that several functions, targets or stages read, and that is to be
  // stored in one form for all: the axis of its columns in a product, or -1.
  std::optional<int> shared_columns;
};

struct ExprNode {
  ExprKind kind = ExprKind::kInt;
  DType type;
  MathFn fn = MathFn::kAbs;
  VarRole role = VarRole::kValue;
  SourcePos pos;
  // kInt: the value, as WrapToType leaves it. kVar: a serial number that grows with the time of
  // creation. Sort variables by it, never by address, so that output is reproducible.
  int64_t int_value = 0;
  double float_value = 0;
  std::vector<Expr> operands;
  Buffer buffer;
  std::string text;                          // Of a kVar, its name, which need not be unique.
  std::vector<int> lane_order;               // -1 stands for any value.
  std::shared_ptr<const AsWritten> written;  // See untyped.h. Null in the IR proper.

  // Filled in by MakeExpr.
  bool reads_memory = false;  // Holds a load or a host call.
  bool has_effect = false;    // Holds a host call or a check, so it must not run speculatively.
  bool is_index = false;      // Made only of kIndex-typed literals and variables that are not data,
                              // and of arithmetic, comparisons and selections of such.
  int32_t depth = 1;
  int32_t size = 1;   // Nodes when written out as a tree; saturates.
  uint64_t hash = 0;  // Equal for structurally equal expressions; differs between runs.

  ExprNode() = default;
  ExprNode(const ExprNode&) = default;
  ExprNode(ExprNode&&) = default;
  ExprNode& operator=(const ExprNode&) = delete;
  ExprNode& operator=(ExprNode&&) = delete;
  // Needs little stack however deep the expression is.
  ~ExprNode();
};

inline ExprKind Expr::kind() const { return node_->kind; }
inline DType Expr::type() const { return node_->type; }
inline const Expr& Expr::operator[](size_t i) const { return node_->operands[i]; }

// These make exactly the node that they name. They neither check nor convert: users' programs go
// through the builder, and the verifier checks the rest.
Expr MakeExpr(ExprNode node);
Expr MakeInt(DType type, int64_t value, SourcePos pos = {});
Expr MakeFloat(DType type, double value, SourcePos pos = {});
Var MakeVar(std::string name, DType type, VarRole role, SourcePos pos = {});
// The type has the lanes of the indices.
Expr MakeLoad(Buffer buffer, std::vector<Expr> indices, SourcePos pos = {});
Expr MakeCast(DType type, Expr value, SourcePos pos = {});
Expr MakeReinterpret(DType type, Expr value, SourcePos pos = {});
Expr MakeUnary(ExprKind kind, Expr value, SourcePos pos = {});
Expr MakeBinary(ExprKind kind, Expr a, Expr b, SourcePos pos = {});
Expr MakeSelect(Expr condition, Expr a, Expr b, SourcePos pos = {});
Expr MakeLet(Var var, Expr value, Expr body, SourcePos pos = {});
Expr MakeMath(MathFn fn, std::vector<Expr> args, SourcePos pos = {});
Expr MakeCheckedIndex(Expr index, Expr extent, std::string what, SourcePos pos = {});
Expr MakeCallPacked(DType type, std::string name, std::vector<Expr> args, SourcePos pos = {});
Expr MakeString(std::string text, SourcePos pos = {});
Expr MakeBufferRef(Buffer buffer, SourcePos pos = {});
Expr MakeRamp(Expr base, Expr stride, int lanes);
Expr MakeBroadcast(Expr value, int lanes);
// One lane gives a scalar.
Expr MakeShuffle(std::vector<Expr> vectors, std::vector<int> lane_order);
Expr MakeMaskedLoad(Buffer buffer, Expr index, Expr mask);
Expr MakeDotAccumulate(Expr a, Expr b, Expr accumulator);
Expr MakeAnyLane(Expr mask);
Expr MakeLaneBits(Expr mask);
Expr MakeWorkerIndex();
Expr MakeWorkerCount();

// The same node over other operands; its lanes follow theirs. Gives `expr` itself if none changed.
Expr WithOperands(const Expr& expr, std::vector<Expr> operands);
// A new variable like `var`.
Var FreshVar(const Var& var);

bool IsBinary(ExprKind kind);  // From kAdd to kOr.
bool IsComparison(ExprKind kind);

bool IsLiteral(const Expr& expr);
// A cast that only keeps a product from fusing.
bool IsRoundedProduct(const Expr& expr);

// The value of an integer or bool literal.
std::optional<int64_t> AsInt(const Expr& expr);
bool IsInt(const Expr& expr, int64_t value);

}  // namespace tensorc

template <>
struct std::hash<tensorc::Expr> {
  size_t operator()(const tensorc::Expr& expr) const {
    return std::hash<const void*>()(expr.get());
  }
};

template <>
struct std::hash<tensorc::Buffer> {
  size_t operator()(const tensorc::Buffer& buffer) const {
    return std::hash<const void*>()(buffer.get());
  }
};

#endif  // TENSORC_COMPILER_IR_EXPR_H_
