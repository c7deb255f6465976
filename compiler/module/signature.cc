#include "compiler/module/signature.h"

#include <algorithm>
#include <vector>

#include "compiler/base/error.h"
#include "compiler/codegen/llvm/native_code.h"
#include "compiler/interp/packed.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/traverse.h"
#include "compiler/module/constants.h"
#include "compiler/module/size_program.h"

namespace tensorc {
namespace {

absl::StatusOr<std::vector<runtime::SizeProgram>> ProgramsOf(const Func& func, const Buffer& buffer,
                                                             const std::vector<Expr>& sizes,
                                                             const std::vector<Var>& symbols) {
  std::vector<runtime::SizeProgram> programs;
  for (const Expr& size : sizes) {
    std::optional<runtime::SizeProgram> program = ToSizeProgram(size, symbols);
    if (!program) {
      return Error(kProgramError,
                   Diagnostic(func.source.get(), buffer->pos,
                              absl::StrCat("a call cannot check the size ", ToScript(size), " of '",
                                           buffer->name, "'; give it a name of its own")));
    }
    programs.push_back(*std::move(program));
  }
  return programs;
}

}  // namespace

absl::StatusOr<runtime::FunctionSpec> SignatureOf(const Func& func) {
  runtime::FunctionSpec spec{.name = func.name};
  const std::vector<Var> symbols = SizeSymbols(func);
  for (const Var& symbol : symbols) spec.symbols.push_back(symbol->text);
  if (!func.result.is_void()) spec.result = interp::ToDLDataType(func.result);
  const std::vector<Buffer> written = BuffersWritten(func.body);
  for (const Param& param : func.params) {
    if (IsConstant(param)) continue;
    runtime::ParamSpec& out = spec.params.emplace_back();
    out.name = param.name();
    out.is_buffer = static_cast<bool>(param.buffer);
    out.dtype = interp::ToDLDataType(param.buffer ? param.buffer->type : param.type);
    if (const Buffer& buffer = param.buffer) {
      out.is_written = std::count(written.begin(), written.end(), buffer) > 0;
      TC_ASSIGN_OR_RETURN(out.shape, ProgramsOf(func, buffer, buffer->shape, symbols));
      out.is_shaped_by_data = param.is_shaped_by_data;
      for (size_t i = 0; i < out.shape.size() && out.is_shaped_by_data; ++i) {
        if (IsInt(buffer->shape[i], -1)) out.shape[i][0].operand = TC_UNKNOWN_SIZE;
      }
      TC_ASSIGN_OR_RETURN(out.strides, ProgramsOf(func, buffer, buffer->strides, symbols));
    } else if (const auto at = std::find(symbols.begin(), symbols.end(), param.var);
               at != symbols.end()) {
      out.symbol = static_cast<int>(at - symbols.begin());
    }
  }
  return spec;
}

}  // namespace tensorc
