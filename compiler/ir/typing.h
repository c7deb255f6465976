#ifndef TENSORC_COMPILER_IR_TYPING_H_
#define TENSORC_COMPILER_IR_TYPING_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/ir/expr.h"
#include "compiler/ir/untyped.h"

// The typing rules of docs/language.md. These functions make expressions *as written*: a loop
// variable or a size may be int32, and a literal may be bare. Such expressions are only for
// FuncBuilder and widen.h, which turn them into the IR proper. Variables come from MakeVar, with
// any role. Every error is a kProgramError whose message holds no position.
namespace tensorc {

// `T.int8(value)`: a literal of that type if `value` is bare, which it must fit; else a conversion.
absl::StatusOr<Expr> TypedAs(DType type, const Expr& value, SourcePos pos = {});
// The value of `name: T.int8 = value`. Unlike a cast, it leaves int32 index arithmetic what it is.
absl::StatusOr<Expr> DeclaredAs(DType type, const Expr& value);
// The lowest or highest finite value.
Expr LowestValue(DType type, SourcePos pos = {});
Expr HighestValue(DType type, SourcePos pos = {});

// Fails unless `value` is a number.
absl::Status ExpectValue(const Expr& value);
// The implicit conversion of a store. The result's type counts as written.
absl::StatusOr<Expr> Convert(DType type, const Expr& value);
// Anything but zero is true.
absl::StatusOr<Expr> AsCondition(const Expr& value);
// Fails unless `value` is an integer; `what` is "an index", say.
absl::Status ExpectInteger(const Expr& value, absl::string_view what);

absl::StatusOr<Expr> TypedCast(DType type, const Expr& value, SourcePos pos = {});
absl::StatusOr<Expr> TypedReinterpret(DType type, const Expr& value, SourcePos pos = {});
// kNeg, kNot or kBitNot.
absl::StatusOr<Expr> TypedUnary(ExprKind kind, const Expr& value, SourcePos pos = {});
// Any kind from kAdd to kOr. kDiv is `/`, which refuses two integers.
absl::StatusOr<Expr> TypedBinary(ExprKind kind, const Expr& a, const Expr& b, SourcePos pos = {});
absl::StatusOr<Expr> TypedSelect(const Expr& condition, const Expr& a, const Expr& b,
                                 SourcePos pos = {});
absl::StatusOr<Expr> TypedLet(const Var& var, const Expr& value, const Expr& body,
                              SourcePos pos = {});
absl::StatusOr<Expr> TypedMath(MathFn fn, std::vector<Expr> args, SourcePos pos = {});
absl::StatusOr<Expr> TypedLoad(const Buffer& buffer, std::vector<Expr> indices, SourcePos pos = {});
// `type` may be kVoid; arguments may come from MakeString and MakeBufferRef.
absl::StatusOr<Expr> TypedCallPacked(DType type, std::string name, std::vector<Expr> args,
                                     SourcePos pos = {});

// An operation by its Python operator ("+", "-" with one operand or two, ">=", "not") or its name
// after "T." in a script ("Add", "max", "ceildiv", "if_then_else", "erf" and so on).
bool IsIntrinsic(absl::string_view name);
absl::StatusOr<Expr> TypedIntrinsic(absl::string_view name, std::vector<Expr> args,
                                    SourcePos pos = {});
// A function of C's math library, such as "erff", with its result converted to `type`.
absl::StatusOr<Expr> TypedLibmCall(DType type, absl::string_view name, std::vector<Expr> args,
                                   SourcePos pos = {});

// Checks the type, the rank, the shape and the strides.
absl::StatusOr<Buffer> TypedBuffer(BufferNode node);

// Gives `expr` back, with its shared parts named if need be (see sharing.h), unless it is past the
// limit on depth or size. Until then, an expression may be far too large to walk.
absl::StatusOr<Expr> WithinLimits(Expr expr);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_TYPING_H_
