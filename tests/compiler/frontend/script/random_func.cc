#include "tests/compiler/frontend/script/random_func.h"

#include <limits>
#include <random>
#include <string>
#include <vector>

#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

using enum ExprKind;

class Generator {
 public:
  explicit Generator(uint64_t seed) : random_(seed) {}

  Func Run() {
    Func func{.name = Name()};
    const Var size = MakeVar(Name(), kIndex, VarRole::kSize);
    const Var stride = MakeVar(Name(), kIndex, VarRole::kStride);
    const Var count = MakeVar(Name(), kIndex, VarRole::kSize);
    const Var scalar = MakeVar(Name(), AnyType(), VarRole::kValue);
    func.sizes = {size, stride};
    vars_ = {size, stride, count, scalar};
    buffers_ = {Buffer({Name(), AnyType(), {size, count}, {stride, Index(1)}}),
                Buffer({Name(), AnyType(), {size * 2}}),
                Buffer({Name(), AnyType(), {}, {}, Scope::kConstant})};
    for (const Buffer& buffer : buffers_) func.params.push_back({.buffer = buffer});
    func.params.push_back({.var = count, .type = kInt32});
    func.params.push_back({.var = scalar, .type = scalar.type()});
    func.annotations = Hints();
    func.body = Body(3);
    if (OneIn(3)) {
      func.result = AnyType();
      func.body = MakeSeq(
          {MakeFor(IndexVar("i"), Index(1), func.body), MakeStmt(Return{Any(func.result, 2)})});
    }
    return func;
  }

 private:
  size_t Below(size_t bound) { return random_() % bound; }
  bool OneIn(size_t odds) { return Below(odds) == 0; }
  template <typename T>
  T Pick(const std::vector<T>& choices) {
    return choices[Below(choices.size())];
  }

  std::string Name() {
    return Pick<std::string>({"i", "i", "i_1", "A", "T", "range", "if", "größe", "a.b", "2", "",
                              "root", "min", "say \"x\"\n\\", "\xff"});
  }

  DType AnyType() {
    return OneIn(2) ? Pick<DType>({kInt32, kInt64})
                    : kElementTypes[Below(std::size(kElementTypes))];
  }

  Annotations Hints() {
    Annotations hints;
    while (OneIn(4)) hints[Name()] = Pick<Annotation>({int64_t{-3}, 0.1, 2.0, Name()});
    return hints;
  }

  Expr Literal(DType type) {
    using Limits = std::numeric_limits<double>;
    if (type.is_float()) {
      return MakeFloat(type, Pick<double>({0, -0.0, 0.1, -1e-40, 1e300, LargestFinite(type), 100,
                                           Limits::denorm_min(), Limits::quiet_NaN()}));
    }
    return MakeInt(type, Pick<int64_t>({0, 1, 2, -1, 7, int64_t{1} << 31, INT64_MIN, INT64_MAX}));
  }

  Expr Leaf(DType type) {
    for (int attempt = 0; attempt < 3; ++attempt) {
      if (const Var var = Pick(vars_); var.type() == type) return var;
    }
    return Literal(type);
  }

  std::vector<Expr> Indices(const Buffer& buffer, int depth) {
    std::vector<Expr> indices;
    for (const Expr& extent : buffer->shape) {
      const Expr index = Any(kIndex, depth);
      indices.push_back(OneIn(8) ? MakeCheckedIndex(index, extent, Name()) : index);
    }
    return indices;
  }

  Expr Binary(const std::vector<ExprKind>& kinds, DType type, int depth) {
    const Expr a = Any(type, depth);
    const Expr b = Any(type, depth);
    return MakeBinary(Pick(kinds), a, b);
  }

  Expr Operation(DType type, int depth) {
    if (type.is_bool()) {
      if (OneIn(5)) return MakeUnary(kNot, Any(type, depth));
      if (OneIn(8)) return MakeMath(MathFn::kIsNan, {Any(kFloat16, depth)});
      const DType compared = AnyType();
      return Binary(compared.is_bool() || OneIn(4) ? std::vector{kEq, kNe} : std::vector{kLt, kLe},
                    compared, depth);
    }
    if (OneIn(8)) return MakeUnary(type.is_float() || OneIn(2) ? kNeg : kBitNot, Any(type, depth));
    if (OneIn(8)) {
      const MathFn other = type.is_float() ? MathFn::kRoundAway : MathFn::kClz;
      const MathFn fn = OneIn(2) ? MathFn::kAbs : other;
      return MakeMath(fn, {Any(type, depth)});
    }
    if (type.is_float()) return Binary({kAdd, kSub, kMul, kDiv, kMin, kMax}, type, depth);
    return Binary({kAdd, kAdd, kSub, kSub, kMul, kFloorDiv, kFloorMod, kTruncDiv, kTruncMod, kMin,
                   kMax, kBitAnd, kBitOr, kBitXor, kShiftLeft, kShiftRight},
                  type, depth);
  }

  Expr Any(DType type, int depth) {
    if (depth-- == 0 || OneIn(6)) return Leaf(type);
    switch (Below(12)) {
      case 0:
      case 1: {
        const Buffer buffer = Pick(buffers_);
        return CastTo(type, MakeLoad(buffer, Indices(buffer, depth)));
      }
      case 2:
      case 3:
        return CastTo(type, Any(AnyType(), depth));
      case 4: {
        const std::vector<Expr> parts = {Any(kBool, depth), Any(type, depth), Any(type, depth)};
        return MakeSelect(parts[0], parts[1], parts[2]);
      }
      case 5: {
        const Expr value = Any(AnyType(), depth);
        if (OneIn(3)) return HostCall(type, value);
        const Var var = vars_.emplace_back(MakeVar(Name(), value.type(), VarRole::kValue));
        const Expr body = Any(type, depth);
        vars_.pop_back();
        return MakeLet(var, value, body);
      }
      case 6:
        if (type.is_bool()) return Binary({kAnd, kOr}, type, depth);
        return MakeReinterpret(type, Any({TypeKind::kInt, type.bits}, depth));
      default:
        return Operation(type, depth);
    }
  }

  Expr HostCall(DType type, const Expr& argument) {
    return MakeCallPacked(type, "log",
                          {argument, MakeString(Name()), MakeBufferRef(Pick(buffers_))});
  }

  Stmt Loop(int depth) {
    For loop{IndexVar(Name()), OneIn(2) ? Index(0) : Any(kIndex, 1), Any(kIndex, 2)};
    if (OneIn(4)) loop.extent = MakeBinary(kSub, loop.extent, loop.min);
    loop.kind = static_cast<LoopKind>(OneIn(2) ? 0 : Below(5));
    if (loop.kind == LoopKind::kThreadBound) loop.thread = "threadIdx.y";
    loop.annotations = Hints();
    vars_.push_back(loop.var);
    loops_.push_back(loop);
    loop.body = Body(depth);
    loops_.pop_back();
    vars_.pop_back();
    return MakeStmt(loop);
  }

  Stmt NewBlock(int depth) {
    Block block{NewBlockId(), Name(), {}, OneIn(2) ? True() : Any(kBool, 2)};
    block.annotations = Hints();
    while (!OneIn(3)) {
      Axis axis{IndexVar(Name()), static_cast<AxisKind>(Below(3)), Any(kIndex, 0), Any(kIndex, 1),
                Any(kIndex, 2)};
      if (!loops_.empty() && !OneIn(3)) {
        const For loop = Pick(loops_);
        axis = {axis.var, axis.kind, loop.min, loop.extent, loop.var};
      }
      block.axes.push_back(axis);
    }
    for (const Axis& axis : block.axes) vars_.push_back(axis.var);
    if (OneIn(2)) block.init = Body(depth);
    block.body = Body(depth);
    vars_.resize(vars_.size() - block.axes.size());
    return MakeStmt(block);
  }

  Stmt Definition() {
    if (OneIn(2)) {
      const Expr value = Any(AnyType(), 2);
      const VarRole role = value->is_index && !OneIn(3) ? VarRole::kIndex : VarRole::kValue;
      return MakeStmt(Bind{vars_.emplace_back(MakeVar(Name(), value.type(), role)), value});
    }
    BufferNode node{.name = Name(), .type = AnyType(), .scope = static_cast<Scope>(Below(4))};
    for (size_t rank = Below(3); rank > 0; --rank)
      node.shape.push_back(OneIn(2) ? Index(3) : Max(Any(kIndex, 1), vars_[0]));
    if (!node.shape.empty() && OneIn(2)) node.alignments.push_back({0, 32, 1});
    return MakeStmt(Allocate{buffers_.emplace_back(node)});
  }

  Stmt Statement(int depth) {
    const Buffer buffer = Pick(buffers_);
    switch (Below(depth > 0 ? 12 : 6)) {
      case 0:
      case 1:
        return Definition();
      case 2:
        if (OneIn(3)) return MakeStmt(Prefetch{buffer, Indices(buffer, 1)});
        if (OneIn(3)) return MakeStmt(Evaluate{HostCall(kVoid, Any(AnyType(), 1))});
        return MakeStmt(Assert{Any(kBool, 2), Name(), Indices(buffer, 1), OneIn(2)});
      case 6:
      case 7:
      case 8:
        return Loop(depth - 1);
      case 9:
        return NewBlock(depth - 1);
      case 10:
        return MakeStmt(If{Any(kBool, 3), Body(depth - 1), OneIn(2) ? Body(depth - 1) : Stmt()});
      case 11:
        return MakeStmt(While{Any(kBool, 2), Body(depth - 1)});
      default:
        return MakeStmt(Store{buffer, Indices(buffer, 2), Any(buffer->type, 3)});
    }
  }

  Stmt Body(int depth) {
    const size_t vars = vars_.size();
    const size_t buffers = buffers_.size();
    std::vector<Stmt> stmts;
    for (size_t count = Below(4); count > 0; --count) stmts.push_back(Statement(depth));
    vars_.resize(vars);
    buffers_.resize(buffers);
    return MakeSeq(stmts);
  }

  std::mt19937_64 random_;
  std::vector<Var> vars_;
  std::vector<Buffer> buffers_;
  std::vector<For> loops_;
};

}  // namespace

Func RandomFunc(uint64_t seed) { return Generator(seed).Run(); }

}  // namespace tensorc
