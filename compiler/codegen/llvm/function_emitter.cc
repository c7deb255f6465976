#include "compiler/codegen/llvm/function_emitter.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "compiler/arith/facts.h"
#include "compiler/codegen/llvm/expr_emitter.h"
#include "compiler/codegen/llvm/instructions.h"
#include "compiler/codegen/llvm/polling.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "runtime/format/kernel_abi.h"

namespace tensorc::llvm_ir {
namespace {

constexpr Value Frame::* kSharedValues[] = {&Frame::table,        &Frame::call,   &Frame::workspace,
                                            &Frame::worker_count, &Frame::result, &Frame::worker};
constexpr int kSlotBytes = sizeof(runtime::Slot);
// A sequence longer than the body of any register tile is cut into functions, to keep time linear.
constexpr size_t kLongestSequence = 1024;
constexpr int kPieceOfSequence = 64;

// Calls `visit` on each access of `stmt`; the index is null where a call is given the buffer.
void ForEachAccess(const Stmt& stmt, absl::FunctionRef<void(const Buffer&, const Expr&)> visit) {
  ForEachStmt(stmt, [&](const Stmt& inner) {
    if (const auto* store = inner.As<Store>()) visit(store->buffer, store->indices[0]);
    if (const auto* prefetch = inner.As<Prefetch>()) visit(prefetch->buffer, prefetch->indices[0]);
  });
  ForEachExpr(stmt, [&](const Expr& expr) {
    if (expr->buffer) visit(expr->buffer, expr.kind() == ExprKind::kBufferRef ? Expr() : expr[0]);
  });
}

bool HoldsReturn(const Stmt& stmt) {
  return AnyStmt(stmt, [](const Stmt& inner) { return inner.As<Return>() != nullptr; });
}

std::string CalledSymbol(const Func& kernel, const std::string& caller) {
  return absl::StrCat(caller, ".", kernel.name);
}

// What a statement takes from the function around it.
struct Captures {
  std::vector<Buffer> buffers;
  std::vector<Var> vars;

  Captures(const Stmt& stmt, const Frame& frame) {
    BufferSet seen_buffers;
    ForEachAccess(stmt, [&](const Buffer& buffer, const Expr&) {
      if (frame.buffers.contains(buffer) && seen_buffers.insert(buffer).second) {
        buffers.push_back(buffer);
      }
    });
    VarSet seen_vars;
    const auto add_var = [&](const Expr& expr) {
      if (expr.kind() == ExprKind::kVar && frame.vars.contains(expr) &&
          seen_vars.insert(expr).second) {
        vars.push_back(expr);
      }
    };
    ForEachExpr(stmt, add_var);
  }

  std::vector<Value> ValuesIn(const Frame& frame) const {
    std::vector<Value> values;
    values.reserve(buffers.size() + vars.size() + std::size(kSharedValues));
    for (const Buffer& buffer : buffers) values.push_back(frame.buffers.at(buffer));
    for (const Var& var : vars) values.push_back(frame.vars.at(var));
    for (const auto member : kSharedValues) values.push_back(frame.*member);
    return values;
  }

  // The inverse of ValuesIn.
  Frame FrameOf(const std::vector<Value>& values) const {
    Frame frame;
    auto next = values.begin();
    for (const Buffer& buffer : buffers) Name(frame.buffers[buffer] = *next++, buffer->name);
    for (const Var& var : vars) Name(frame.vars[var] = *next++, var->text);
    for (const auto member : kSharedValues) frame.*member = *next++;
    return frame;
  }
};

std::vector<DType> TypesOf(const std::vector<Value>& values) {
  std::vector<DType> types;
  types.reserve(values.size());
  for (const Value& value : values) types.push_back(value.type);
  return types;
}

// The stack temporaries that are only indexed by literals. LLVM keeps these in registers, unless
// their address is passed to another function.
BufferSet RegisterTiles(const Stmt& body) {
  BufferSet tiles;
  ForEachStmt(body, [&](const Stmt& stmt) {
    const auto* allocate = stmt.As<Allocate>();
    if (allocate && allocate->placement == Placement::kStack) tiles.insert(allocate->buffer);
  });
  ForEachAccess(body, [&](const Buffer& buffer, const Expr& index) {
    if (tiles.contains(buffer) && (!index || !VarsOf(index).empty())) tiles.erase(buffer);
  });
  return tiles;
}

// What the LLVM functions of one lowered function share.
struct Unit {
  Builder& builder;
  std::string name;
  BufferSet may_alias;
  BufferSet in_workspace;
  BufferSet register_tiles;
  Facts facts;
};

// Emits statements into one LLVM function, which returns a status.
class StmtEmitter {
 public:
  StmtEmitter(Unit& unit, Frame frame)
      : unit_(unit),
        builder_(unit.builder),
        frame_(std::move(frame)),
        exprs_(unit.builder, frame_, unit.facts),
        poller_(unit.builder, exprs_.runtime(), unit.register_tiles) {}

  // Runs the whole body of a lowered function.
  void CallBody(const Stmt& body) {
    const Captures captures(body, frame_);
    const std::vector<Value> args = captures.ValuesIn(frame_);
    const Value function = Outline(captures, TypesOf(args), ".body",
                                   [&](StmtEmitter& inner, auto) { inner.EmitScope(body, true); });
    builder_.Return(builder_.Call(function, kInt32, args));
  }

 private:
  using Emission = absl::FunctionRef<void(StmtEmitter&, std::span<const Value> further_args)>;

  // A function that takes `captures` and maybe more. Arguments are the cheapest way to tell LLVM
  // that buffers do not overlap.
  Value Outline(const Captures& captures, const std::vector<DType>& params, const char* suffix,
                Emission emit) {
    return builder_.Define(
        unit_.name + suffix, kInt32, params, [&](const std::vector<Value>& args) {
          StmtEmitter inner(unit_, captures.FrameOf(args));
          for (const Buffer& buffer : captures.buffers) {
            if (!unit_.may_alias.contains(buffer))
              builder_.MarkNoAlias(inner.frame_.buffers[buffer]);
          }
          const size_t count =
              captures.buffers.size() + captures.vars.size() + std::size(kSharedValues);
          emit(inner, std::span(args).subspan(count));
          builder_.Return(builder_.Zero(kInt32));
        });
  }

  // LLVM's time grows faster than the size of a function, so each stage gets its own.
  bool IsStage(const Stmt& stmt) const {
    const auto* loop = stmt.As<For>();
    if (loop != nullptr && loop->kind == LoopKind::kParallel) return false;
    if (!AnyStmt(stmt, [](const Stmt& s) { return s.As<For>() || s.As<While>(); }) ||
        HoldsReturn(stmt)) {
      return false;
    }
    const std::vector<Buffer> buffers = Captures(stmt, frame_).buffers;
    return std::none_of(buffers.begin(), buffers.end(), [&](const Buffer& buffer) {
      return unit_.register_tiles.contains(buffer);
    });
  }

  // Whether it holds a tile of many registers.
  bool FillsRegisters(const Stmt& stmt) const {
    return AnyStmt(stmt, [&](const Stmt& inner) {
      const auto* allocate = inner.As<Allocate>();
      return allocate != nullptr && IsLargeTile(allocate->buffer, unit_.register_tiles);
    });
  }

  void CallStage(const Stmt& stage) {
    const Captures captures(stage, frame_);
    const std::vector<Value> args = captures.ValuesIn(frame_);
    const Value function = Outline(captures, TypesOf(args), ".stage",
                                   [&](StmtEmitter& inner, auto) { inner.Emit(stage); });
    PassOnFailure(builder_.Call(function, kInt32, args));
  }

  void EmitSequence(const std::vector<Stmt>& stmts, bool is_outermost) {
    const bool is_crowded = std::any_of(stmts.begin(), stmts.end(),
                                        [&](const Stmt& stmt) { return FillsRegisters(stmt); });
    const auto is_math = [](const Expr& expr) { return expr.kind() == ExprKind::kMath; };
    const auto is_movable = [](const Stmt& stmt) {
      return stmt.As<Bind>() == nullptr && stmt.As<Allocate>() == nullptr && !HoldsReturn(stmt);
    };
    for (auto next = stmts.begin(); next != stmts.end();) {
      if (stmts.size() > kLongestSequence && stmts.end() - next >= kPieceOfSequence &&
          std::all_of(next, next + kPieceOfSequence, is_movable)) {
        // Temporaries that different statements use may take turns in the same memory.
        unit_.may_alias.merge(unit_.in_workspace);
        CallStage(MakeSeq({next, next + kPieceOfSequence}));
        next += kPieceOfSequence;
        continue;
      }
      const Stmt& stmt = *next++;
      // LLVM would hoist a math function's constants over the tile's loop, and spill the tile.
      const bool stands_apart = is_outermost || (is_crowded && AnyExpr(stmt, is_math));
      if (stands_apart && IsStage(stmt)) {
        CallStage(stmt);
      } else {
        Emit(stmt);
      }
    }
  }

  // What the statements define ends with them.
  void EmitScope(const Stmt& scope, bool is_outermost = false) {
    if (!scope) return;
    const FactScope known(unit_.facts);
    const std::vector<Stmt> stmts = StmtsOf(scope);
    EmitSequence(stmts, is_outermost);
    for (const Stmt& stmt : stmts) {
      if (const auto* bind = stmt.As<Bind>()) frame_.vars.erase(bind->var);
      if (const auto* allocate = stmt.As<Allocate>()) Release(*allocate);
    }
  }

  void Emit(const Stmt& stmt) {
    std::visit(Overloaded{[&](const Seq&) { EmitScope(stmt); },
                          [&](const Block& block) { builder_.Missing(kIndex, block.name); },
                          [](const Barrier&) {}, [&](const auto& what) { Emit(what); }},
               stmt->what);
  }

  void Emit(const Bind& bind) {
    const Value value = exprs_.Emit(bind.value);
    if (LLVMIsAInstruction(value.ref) != nullptr) Name(value, bind.var->text);
    frame_.vars[bind.var] = value;
    if (bind.var.type().is_integer()) unit_.facts.Equate(bind.var, bind.value);
  }

  void Emit(const Allocate& allocate) {
    const Buffer& buffer = allocate.buffer;
    const Expr bytes = Max(buffer->shape[0], Index(0)) * buffer->type.bytes();
    Value memory;
    if (allocate.placement == Placement::kStack) {
      const int64_t size = std::max<int64_t>(bytes->int_value, 1);
      memory = builder_.Alloca(
          size, static_cast<int>(std::min(std::bit_ceil<size_t>(size), runtime::kAlignment)));
      builder_.BeginLifetime(memory);
      frame_.on_stack.insert(buffer);
    } else if (allocate.placement == Placement::kWorkspace) {
      memory = ElementAt(frame_.workspace, kUInt8, exprs_.Emit(allocate.offset), true);
      unit_.in_workspace.insert(buffer);
    } else if (allocate.placement == Placement::kAtAddress) {
      memory = ToPointer(exprs_.Emit(allocate.offset));
      unit_.may_alias.insert(buffer);
    } else {
      memory = exprs_.runtime().Allocate(exprs_.EmitSize(bytes));
    }
    Name(memory, buffer->name);
    frame_.buffers[buffer] = memory;
  }

  void Release(const Allocate& allocate) {
    const Value memory = frame_.buffers[allocate.buffer];
    frame_.buffers.erase(allocate.buffer);
    if (allocate.placement == Placement::kStack) {
      builder_.EndLifetime(memory);
    } else if (allocate.placement == Placement::kHeap) {
      exprs_.runtime().Free(memory);
    }
  }

  void Emit(const Store& store) {
    exprs_.EmitStore(store.buffer, store.indices[0], store.value, store.mask);
  }

  void Emit(const Prefetch& prefetch) { exprs_.EmitPrefetch(prefetch.buffer, prefetch.indices[0]); }

  // The slots are in the order in which LoadSlots takes them.
  void Emit(const CallKernel& call) {
    const auto address = [&](const Expr& arg) {
      return arg ? exprs_.Emit(arg) : builder_.Zero(kOpaque);
    };
    std::vector<Value> slots;
    for (const bool constants : {false, true}) {
      for (size_t i = 0; i < call.args.size(); ++i) {
        const bool is_constant = call.kernel->params[i].buffer->scope == Scope::kConstant;
        if (is_constant == constants) slots.push_back(address(call.args[i]));
      }
      if (constants) break;
      for (const Expr& size : call.sizes) slots.push_back(exprs_.Emit(size));
    }
    exprs_.runtime().CallEntry(CalledSymbol(*call.kernel, unit_.name), slots,
                               address(call.workspace), frame_.worker_count);
  }

  void Emit(const Evaluate& evaluate) { exprs_.Emit(evaluate.value); }

  void Emit(const For& loop) {
    const Value extent = exprs_.Emit(loop.extent);
    if (loop.kind == LoopKind::kParallel) {
      EmitParallel(loop, extent);
    } else {
      EmitIterations(loop, builder_.Zero(kIndex), extent);
    }
  }

  void EmitIterations(const For& loop, Value begin, Value end) {
    const FactScope known(unit_.facts);
    unit_.facts.AddLoop(loop.var, loop.min, loop.extent);
    if (loop.annotations.contains(kTryLanes)) builder_.MarkScalarLoops();
    const Expr goes_on = ConditionToGoOn(loop);
    poller_.Around(loop, end, [&](auto count) {
      builder_.Loop(begin, end, [&](Value counter, BasicBlock done) {
        Name(frame_.vars[loop.var] = counter, loop.var->text);
        if (goes_on) {
          const BasicBlock rest = builder_.NewBlock("do");
          builder_.Branch(exprs_.Emit(goes_on), rest, done);
          builder_.Enter(rest);
        }
        count();
        EmitScope(goes_on ? loop.body.As<If>()->then_body : loop.body);
      });
    });
    frame_.vars.erase(loop.var);
  }

  void EmitParallel(const For& loop, Value extent) {
    const Captures captures(loop.body, frame_);
    const std::vector<Value> captured = captures.ValuesIn(frame_);
    std::vector<DType> params = TypesOf(captured);
    params.insert(params.end(), 3, kIndex);
    const Value iterations = Outline(captures, params, ".parallel",
                                     [&](StmtEmitter& inner, std::span<const Value> range) {
                                       inner.frame_.worker = range[2];
                                       inner.EmitIterations(loop, range[0], range[1]);
                                     });
    const Value task =
        builder_.Define(unit_.name + ".task", kInt32, {kOpaque, kIndex, kIndex, kIndex},
                        [&](const std::vector<Value>& task_args) {
                          std::vector<Value> args = LoadClosure(task_args[0], TypesOf(captured));
                          args.insert(args.end(), task_args.begin() + 1, task_args.end());
                          builder_.Return(builder_.Call(iterations, kInt32, args));
                        });
    exprs_.runtime().ParallelFor(task, captured, AtLeast(extent, 0));
  }

  void Emit(const While& loop) {
    if (loop.condition.kind() != ExprKind::kAnyLane) builder_.MarkScalarLoops();
    const BasicBlock test = builder_.NewBlock("while");
    const BasicBlock body = builder_.NewBlock("do");
    const BasicBlock done = builder_.NewBlock("done");
    poller_.Around(loop, [&](auto count) {
      builder_.Jump(test);
      builder_.Enter(test);
      builder_.Branch(exprs_.Emit(loop.condition), body, done);
      builder_.Enter(body);
      count();
      EmitScope(loop.body);
      builder_.Jump(test);
    });
    builder_.Enter(done);
  }

  void Emit(const If& branch) {
    const auto side = [&](const Stmt& body) {
      EmitScope(body);
      return Value();
    };
    builder_.IfElse(
        exprs_.Emit(branch.condition), [&] { return side(branch.then_body); },
        [&] { return side(branch.else_body); });
  }

  void Emit(const Assert& check) {
    const Value holds = ~AnyLane(~exprs_.Emit(check.condition));
    exprs_.runtime().Check(holds, check.is_bounds_check ? TC_BOUNDS_ERROR : TC_ASSERTION_ERROR,
                           check.message, [&] { return exprs_.EmitAll(check.values); });
  }

  void Emit(const Return& exit) {
    if (exit.value) builder_.Store(ToSlot(exprs_.Emit(exit.value)), frame_.result);
    builder_.Return(builder_.Zero(kInt32));
    builder_.Enter(builder_.NewBlock("unreachable"));
  }

  Unit& unit_;
  Builder& builder_;
  Frame frame_;
  ExprEmitter exprs_;
  Poller poller_;
};

void LoadSlots(const LoweredFunc& lowered, Value slots, Frame& frame) {
  const Func& func = lowered.func;
  Builder& builder = *slots.builder;
  int64_t position = 0;
  const auto next = [&](DType type) {
    return LoadSlot(type, builder.Offset(slots, kSlotBytes * position++));
  };
  const auto is_constant = [](const Param& param) {
    return param.buffer && param.buffer->scope == Scope::kConstant;
  };
  for (const Param& param : func.params) {
    if (param.var) frame.vars[param.var] = next(param.var.type());
    if (param.buffer && !is_constant(param)) frame.buffers[param.buffer] = next(kOpaque);
  }
  for (const Var& symbol : SizeSymbols(func)) frame.vars[symbol] = next(kIndex);
  if (lowered.constant_table) {
    frame.buffers[lowered.constant_table] = builder.Offset(slots, kSlotBytes * position);
  }
  for (const Param& param : func.params) {
    if (is_constant(param)) frame.buffers[param.buffer] = next(kOpaque);
  }
}

}  // namespace

Value DefineKernelEntry(Builder& builder, const NativeFunc& func, const std::string& name) {
  const Func& lowered = func.lowered.func;
  Unit unit{.builder = builder, .name = name, .register_tiles = RegisterTiles(lowered.body)};
  for (const auto& [first, second] : func.may_alias) {
    unit.may_alias.insert({lowered.params[first].buffer, lowered.params[second].buffer});
  }
  return builder.Define(name, kInt32, {kOpaque, kOpaque, kOpaque, kOpaque, kIndex, kOpaque},
                        [&](const std::vector<Value>& args) {
                          Frame frame{.table = args[0],
                                      .call = args[1],
                                      .workspace = args[3],
                                      .worker_count = args[4],
                                      .result = args[5],
                                      .worker = builder.Zero(kIndex)};
                          LoadSlots(func.lowered, args[2], frame);
                          StmtEmitter(unit, std::move(frame)).CallBody(lowered.body);
                        });
}

Value DefineCalledKernel(Builder& builder, const Func& kernel, const std::string& caller) {
  return DefineKernelEntry(builder, {.lowered = {kernel}}, CalledSymbol(kernel, caller));
}

Value DefineWorkspaceSize(Builder& builder, const NativeFunc& func, const std::string& name) {
  return builder.Define(name, kIndex, {kOpaque, kIndex}, [&](const std::vector<Value>& args) {
    Frame frame{
        .table = builder.Zero(kOpaque), .call = builder.Zero(kOpaque), .worker_count = args[1]};
    LoadSlots(func.lowered, args[0], frame);
    Facts facts;
    builder.Return(ExprEmitter(builder, frame, facts).EmitSize(func.lowered.workspace_bytes));
  });
}

}  // namespace tensorc::llvm_ir
