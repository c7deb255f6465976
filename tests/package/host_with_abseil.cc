// A host that has its own abseil and its own LLVM, and links libtensorc.a too.

#include <cstdio>
#include <cstring>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "tensorc/compiler.h"

absl::StatusOr<int64_t> Evaluate(const char* script) {
  tc_context* context = nullptr;
  tc_program* program = nullptr;
  tc_module* module = nullptr;
  tc_function* function = nullptr;
  tc_value result{};
  tc_error* error = tc_context_create(nullptr, &context);
  if (!error) error = tc_program_parse(script, std::strlen(script), nullptr, &program);
  if (!error) error = tc_compile(context, program, nullptr, &module);
  if (!error) error = tc_module_get_function(module, "main", &function);
  if (!error) error = tc_function_call(function, nullptr, 0, &result);
  if (error) return absl::UnknownError(tc_error_message(error));
  return result.as.i64;
}

int main() {
  llvm::LLVMContext context;
  const llvm::Module module("host", context);
  absl::flat_hash_map<std::string, absl::StatusOr<int64_t>> results;
  results["good"] = Evaluate("@T.prim_func\ndef main() -> T.int32:\n    return 6 * 7");
  results["bad"] = Evaluate("def (");
  std::printf("%s %d %s\n", module.getModuleIdentifier().c_str(),
              static_cast<int>(results["good"].value_or(0)),
              results["bad"].ok() ? "accepted" : "refused");
}
