#include "runtime/core/module.h"

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "runtime/base/disk_cache.h"
#include "runtime/base/error.h"
#include "runtime/base/file.h"
#include "runtime/base/memory.h"
#include "runtime/core/compilers_modules.h"
#include "runtime/core/context.h"
#include "runtime/core/function.h"
#include "runtime/core/kernel_call.h"
#include "runtime/core/module_file.h"
#include "runtime/core/plain_arguments.h"
#include "runtime/core/variant.h"
#include "runtime/format/kernel_abi.h"
#include "runtime/format/module_format.h"
#include "tensorc/runtime.h"

tc_module::~tc_module() {
  tensorc::runtime::Release(reason);
  if (functions != nullptr && variant_index >= 0) context->workspaces.DropLargeBlocks();
  if (tensorc::runtime::opencl::InUse(program)) program->device().DropLargeTemporaries();
  if (interpreter.destroy != nullptr) interpreter.destroy(interpreter.state);
}

namespace tensorc::runtime {
namespace {

int32_t Interpret(const KernelTable* table, KernelCall* call, const Slot* slots,
                  void* /*workspace*/, int64_t /*num_threads*/, Slot* result) {
  const tc_module& module = *call->function->module;
  return module.interpreter.run(module.interpreter.state, call->function - module.functions.get(),
                                table, call, slots, result);
}

int64_t NoWorkspace(const Slot* /*slots*/, int64_t /*num_threads*/) { return 0; }

bool IsPlain(const FunctionRecord& function) {
  if (function.params.count + function.symbols.count + function.constants.count >= kMaxPlainSlots) {
    return false;
  }
  for (const ParamRecord& param : function.params) {
    if (param.strides.count > 0 || param.is_written == ParamRecord::kShapedByData) return false;
    for (const SizeRecord& extent : param.shape) {
      if (extent.kind == SizeRecord::kDerived) return false;
    }
  }
  return true;
}

void FindCode(const tc_module& module, size_t index, tc_function& function) {
  if (module.interpreter.run != nullptr) {
    function.entry = Interpret;
    function.workspace_size = NoWorkspace;
  } else if (module.linked != nullptr) {
    for (int64_t i = 0; i < module.variant_index; ++i) {
      index += module.file.Variant(i)->functions.count;
    }
    function.entry = reinterpret_cast<KernelEntry>(module.linked->code[2 * index]);
    function.workspace_size = reinterpret_cast<WorkspaceSize>(module.linked->code[(2 * index) + 1]);
  } else {
    function.entry = module.image.At<KernelEntry>(function.record->entry);
    function.workspace_size = module.image.At<WorkspaceSize>(function.record->workspace_size);
  }
}

tc_error* CreateFunctions(tc_module& module) {
  const Array<FunctionRecord>& records = module.variant->functions;
  module.functions = module.context->allocator.NewArray<tc_function>(records.count);
  if (module.functions == nullptr) return OutOfMemory();
  for (size_t i = 0; i < records.count; ++i) {
    tc_function& function = module.functions.get()[i];
    function.module = &module;
    function.record = &records[i];
    if (records[i].result.bits != 0) function.result_type = NameOf(records[i].result);
    if (module.variant_index < 0) continue;
    function.is_plain = module.program == nullptr && IsPlain(records[i]);
    FindCode(module, i, function);
  }
  return nullptr;
}

Owned<tc_module> NewModule(tc_context* context) {
  Owned<tc_module> module = context->allocator.New<tc_module>();
  if (module != nullptr) module->context = context;
  return module;
}

tc_error* Reserve(tc_module& module, size_t size) {
  module.storage.reset(static_cast<char*>(module.context->allocator.Allocate(size)));
  if (module.storage == nullptr) {
    return Error(TC_OUT_OF_MEMORY, "out of memory for a module of %zu bytes", size);
  }
  module.file = ModuleFile({module.storage.get(), size});
  return nullptr;
}

tc_error* CopyBytes(std::span<const char> bytes, tc_module& module) {
  ModuleHeader header = {};
  TC_TRY(CheckHeader(bytes, std::ssize(bytes), &header));
  TC_TRY(Reserve(module, bytes.size()));
  std::memcpy(module.storage.get(), bytes.data(), bytes.size());
  return nullptr;
}

// The header comes first, so that some other large file or an endless stream is refused at once.
tc_error* ReadBytes(const char* path, bool may_map, tc_module& module) {
  // A smaller file gains little, and a copy of it is safe from whatever happens to the file.
  constexpr ssize_t kWorthMapping = ssize_t{16} << 20;
  const auto cannot_read = [] { return Error(TC_IO_ERROR, "cannot read the file: %m"); };
  const InputFile file(path);
  char start[sizeof(ModuleHeader)];
  const ssize_t start_size = file.is_open() ? file.Read(start, sizeof(start)) : -1;
  if (start_size < 0) return cannot_read();
  ModuleHeader header = {};
  TC_TRY(CheckHeader({start, static_cast<size_t>(start_size)}, file.size(), &header));
  if (may_map && file.size() >= kWorthMapping && module.mapping.Open(file, header.length)) {
    module.file = ModuleFile(module.mapping.bytes());
    return nullptr;
  }
  TC_TRY(Reserve(module, header.length));
  std::memcpy(module.storage.get(), start, sizeof(start));
  const ssize_t rest =
      file.Read(module.storage.get() + sizeof(start), header.length - sizeof(start));
  if (rest < 0) return cannot_read();
  return CheckHeader(start, start_size + rest, &header);
}

tc_error* Load(Owned<tc_module> module, const tc_load_options& options, tc_module** out) {
  TC_TRY(module->file.Check());
  if (options.mode == TC_LOAD_TO_DESCRIBE) {
    module->reason = Error(TC_UNSUPPORTED, "the module was loaded only to be described");
  } else if (tc_error* error = ChooseVariant(*module, options.device)) {
    const bool is_unable = error->code == TC_UNSUPPORTED || error->code == TC_NO_DEVICE;
    if (options.mode == TC_LOAD_TO_RUN || !is_unable) return error;
    module->reason = error;
  }
  if (module->reason == OutOfMemory()) return OutOfMemory();
  if (module->variant_index < 0) module->variant = module->file.Variant(0);
  TC_TRY(CreateFunctions(*module));
  Retain(module->context);
  *out = module.release();
  return nullptr;
}

}  // namespace

tc_error* LoadModuleFile(tc_context* context, const char* path, const tc_load_options& options,
                         tc_module** out) {
  Owned<tc_module> module = NewModule(context);
  if (module == nullptr) return OutOfMemory();
  tc_error* error = ReadBytes(path, options.never_map == 0, *module);
  if (error == nullptr) error = Load(std::move(module), options, out);
  return error == nullptr ? nullptr : Prepend(error, "%s: ", path);
}

tc_error* LoadModuleBytes(tc_context* context, std::span<const char> bytes,
                          const tc_load_options& options, tc_module** out) {
  Owned<tc_module> module = NewModule(context);
  if (module == nullptr) return OutOfMemory();
  TC_TRY(CopyBytes(bytes, *module));
  return Load(std::move(module), options, out);
}

tc_error* LoadLinkedModule(tc_context* context, const tc_linked_module& linked,
                           const tc_load_options& options, tc_module** out) {
  Owned<tc_module> module = NewModule(context);
  if (module == nullptr) return OutOfMemory();
  module->linked = &linked;
  module->file = ModuleFile({static_cast<const char*>(linked.bytes), linked.size});
  return Load(std::move(module), options, out);
}

char* AllocateModuleStorage(tc_context* context, size_t size) {
  return static_cast<char*>(context->allocator.Allocate(size));
}

void FreeModuleStorage(char* storage) { Free(storage); }

tc_error* LoadModuleStorage(tc_context* context, char* storage, tc_module** out) {
  Owned<char> owned(storage);
  Owned<tc_module> module = NewModule(context);
  if (module == nullptr) return OutOfMemory();
  module->file = ModuleFile({storage, SizeOf(storage)});
  module->storage = std::move(owned);
  return Load(std::move(module), {.mode = TC_LOAD_TO_RUN_IF_ABLE}, out);
}

constexpr CacheFile::Kind kCachedModules = {"modules", ".tcmod", int64_t{4} << 30};

tc_module* LoadCachedModule(tc_context* context, const char* key) {
  CacheFile file;
  file.Locate(context->cache_dir.get(), kCachedModules, key);
  tc_module* module = nullptr;
  if (!file.is_enabled()) return nullptr;
  Release(LoadModuleFile(context, file.path(), {.mode = TC_LOAD_TO_RUN_IF_ABLE}, &module));
  if (module != nullptr) file.MarkUsed();
  return module;
}

void StoreCachedModule(const tc_module& module, const char* key) {
  CacheFile file;
  file.Locate(module.context->cache_dir.get(), kCachedModules, key);
  file.Store({{module.file.bytes().data(), module.file.bytes().size()}});
}

tc_error* LoadInterpretedModule(tc_context* context, const void* bytes, size_t size,
                                const Interpreter& interpreter, tc_module** out) {
  *out = nullptr;
  Owned<tc_module> module = NewModule(context);
  if (module == nullptr) {
    interpreter.destroy(interpreter.state);
    return OutOfMemory();
  }
  module->interpreter = interpreter;
  TC_TRY(CopyBytes({static_cast<const char*>(bytes), size}, *module));
  return Load(std::move(module), {}, out);
}

void Release(tc_module* module) { ReleaseChild(module); }

tc_error* GetModuleBytes(const tc_module& module, std::span<const char>* out) {
  if (module.interpreter.run != nullptr) {
    return Error(TC_UNSUPPORTED, "a module of target interp cannot be saved; compile it for cpu");
  }
  if (module.linked != nullptr) return Error(TC_UNSUPPORTED, "a linked module cannot be saved");
  *out = module.file.bytes();
  return nullptr;
}

tc_error* SaveModule(const tc_module& module, const char* path) {
  std::span<const char> bytes;
  TC_TRY(GetModuleBytes(module, &bytes));
  const int status = ReplaceFile(path, {{bytes.data(), bytes.size()}});
  if (status == 0) return nullptr;
  errno = status;
  return Error(TC_IO_ERROR, "%s: cannot write the file: %m", path);
}

tc_error* FindFunction(tc_module* module, const char* name, tc_function** out) {
  const Array<FunctionRecord>& records = module->variant->functions;
  for (size_t i = 0; i < records.count; ++i) {
    if (std::strcmp(records[i].name.begin(), name) != 0) continue;
    *out = Retain(&module->functions.get()[i]);
    return nullptr;
  }
  tc_error* error = Error(TC_NOT_FOUND, "the module has no function '%s'", name);
  for (size_t i = 0; i < records.count; ++i) {
    error = Append(error, "%s'%s'", i == 0 ? "; it has " : ", ", records[i].name.begin());
  }
  return error;
}

}  // namespace tensorc::runtime
