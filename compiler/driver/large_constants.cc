#include "compiler/driver/large_constants.h"

#include <algorithm>
#include <map>
#include <memory>

#include "compiler/ir/equal.h"
#include "compiler/ir/kernels.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

// Along the first axis that is longer than 1.
struct Cut {
  size_t axis = 0;
  int64_t length = 0;  // Of the first of the two pieces.
};

class Splitter {
 public:
  explicit Splitter(Cut cut) : cut_(cut) {}

  // Puts two parameters in the place of the one at `position`.
  Func Split(Func func, size_t position) {
    const Buffer whole = func.params[position].buffer;
    BufferNode node = *whole;
    node.shape[cut_.axis] = Index(cut_.length);
    const Buffer first(node);
    node.shape[cut_.axis] = whole->shape[cut_.axis] - cut_.length;
    node.name += "_rest";
    const Buffer second(node);
    func.params[position] = {first};
    func.params.insert(func.params.begin() + static_cast<int64_t>(position) + 1, {second});
    func.body = RewriteExprs(func.body, [&](const Expr& expr) {
      if (expr.kind() != ExprKind::kLoad || expr->buffer != whole) return expr;
      std::vector<Expr> later = expr->operands;
      later[cut_.axis] = later[cut_.axis] - cut_.length;
      return Select(Lt(expr[cut_.axis], Index(cut_.length)), MakeLoad(first, expr->operands),
                    MakeLoad(second, later));
    });
    return RewriteCalls(func, [&](CallKernel call, size_t) {
      for (size_t i = call.args.size(); i-- > 0;) {
        if (call.args[i]->buffer != whole) continue;
        KernelPtr& kernel = kernels_[{call.kernel, i}];
        if (!kernel) kernel = std::make_shared<Func>(Split(*call.kernel, i));
        call.kernel = kernel;
        call.args[i] = MakeBufferRef(first);
        call.args.insert(call.args.begin() + static_cast<int64_t>(i) + 1, MakeBufferRef(second));
      }
      return MakeStmt(std::move(call));
    });
  }

 private:
  Cut cut_;
  std::map<std::pair<KernelPtr, size_t>, KernelPtr> kernels_;
};

// Whether it is only loaded from, here and in kernels that see the same shape.
bool CanSplit(const Stmt& body, const Buffer& buffer) {
  return !AnyStmt(body, [&](const Stmt& stmt) {
    const auto* call = stmt.As<CallKernel>();
    for (size_t i = 0; call != nullptr && i < call->args.size(); ++i) {
      const Buffer& param = call->kernel->params[i].buffer;
      if (call->args[i]->buffer == buffer &&
          (!Equal(param->shape, buffer->shape) || !CanSplit(call->kernel->body, param))) {
        return true;
      }
    }
    const auto is_passed = [&](const Expr& expr) {
      return expr.kind() == ExprKind::kBufferRef && expr->buffer == buffer;
    };
    bool is_whole = false;
    ForEachOwnExpr(stmt, [&](const Expr& expr) { is_whole |= AnyExpr(expr, is_passed); });
    return is_whole && call == nullptr;
  });
}

}  // namespace

void SplitLargeConstants(PreparedFunc& prepared, int64_t largest_bytes) {
  // Rows in such numbers keep vectors aligned, and tiles within one piece.
  constexpr int64_t kRoundLength = 128;
  std::vector<std::string_view>& constants = prepared.spec.constants;
  const size_t first = prepared.func.params.size() - constants.size();
  for (size_t i = 0; i < constants.size();) {
    const Buffer buffer = prepared.func.params[first + i].buffer;
    const std::string_view bytes = constants[i];
    if (std::ssize(bytes) <= largest_bytes || !buffer->alignments.empty() ||
        !CanSplit(prepared.func.body, buffer)) {
      ++i;
      continue;
    }
    Cut cut;
    while (IsInt(buffer->shape[cut.axis], 1)) ++cut.axis;
    const int64_t row_bytes = std::ssize(bytes) / buffer->shape[cut.axis]->int_value;
    cut.length = std::max<int64_t>(largest_bytes / row_bytes, 1);
    if (cut.length > kRoundLength) cut.length -= cut.length % kRoundLength;
    prepared.func = Splitter(cut).Split(prepared.func, first + i);
    constants[i] = bytes.substr(0, cut.length * row_bytes);
    constants.insert(constants.begin() + static_cast<int64_t>(i) + 1,
                     bytes.substr(constants[i].size()));
  }
}

}  // namespace tensorc
