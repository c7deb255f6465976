#include "compiler/module/module_writer.h"

#include <elf.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/format/dtype_name.h"
#include "runtime/format/kernel_abi.h"
#include "runtime/format/module_format.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {
namespace {

size_t AlignUp(size_t size, size_t alignment) { return (size + alignment - 1) & ~(alignment - 1); }

std::string Join(const std::vector<std::string>& words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : separator).append(word);
  return text;
}

std::string Describe(const SizeProgram& program, const std::vector<std::string>& symbols) {
  enum Binding { kSum, kProduct, kAtom };
  std::vector<std::pair<std::string, Binding>> stack;
  const auto pop = [&](int needed) {
    auto [text, binding] = std::move(stack.back());
    stack.pop_back();
    return binding < needed ? "(" + text + ")" : text;
  };
  const auto infix = [&](const char* name, Binding binding) {
    const std::string right = pop(binding + 1);
    stack.emplace_back(pop(binding) + name + right, binding);
  };
  const auto call = [&](const char* name) {
    const std::string right = pop(kSum);
    stack.emplace_back(name + pop(kSum) + ", " + right + ")", kAtom);
  };
  for (const SizeOp& op : program) {
    // clang-format off
    switch (op.code) {
      case SizeOp::kConstant:
        stack.emplace_back(op.operand == TC_UNKNOWN_SIZE ? "?" : std::to_string(op.operand), kAtom);
        break;
      case SizeOp::kSymbol: stack.emplace_back(symbols[op.operand], kAtom); break;
      case SizeOp::kAdd: infix(" + ", kSum); break;
      case SizeOp::kSub: infix(" - ", kSum); break;
      case SizeOp::kMul: infix(" * ", kProduct); break;
      case SizeOp::kFloorDiv: infix(" // ", kProduct); break;
      case SizeOp::kFloorMod: infix(" % ", kProduct); break;
      case SizeOp::kMin: call("min("); break;
      case SizeOp::kMax: call("max("); break;
    }
    // clang-format on
  }
  return pop(kSum);
}

std::string Describe(const ParamSpec& param, const std::vector<std::string>& symbols) {
  const auto list = [&](const std::vector<SizeProgram>& sizes) {
    std::vector<std::string> words;
    words.reserve(sizes.size());
    for (const SizeProgram& size : sizes) words.push_back(Describe(size, symbols));
    return "[" + Join(words, ", ") + "]";
  };
  std::string text = NameOf(param.dtype).text;
  if (param.is_buffer) text += list(param.shape);
  if (!param.strides.empty()) text += " strides " + list(param.strides);
  return text;
}

template <typename T>
T ReadAt(std::string_view bytes, size_t offset) {
  T value{};
  if (offset + sizeof(T) <= bytes.size()) std::memcpy(&value, bytes.data() + offset, sizeof(T));
  return value;
}

// The addresses of an image's symbols, so that the runtime needs no symbol table.
std::map<std::string, uint64_t> SymbolsOf(const std::string& image) {
  std::map<std::string, uint64_t> addresses;
  const auto header = ReadAt<Elf64_Ehdr>(image, 0);
  const auto section = [&](size_t index) {
    return ReadAt<Elf64_Shdr>(image, header.e_shoff + (index * sizeof(Elf64_Shdr)));
  };
  for (size_t i = 0; i < header.e_shnum; ++i) {
    const Elf64_Shdr table = section(i);
    if (table.sh_type != SHT_SYMTAB && table.sh_type != SHT_DYNSYM) continue;
    const char* names = image.c_str() + section(table.sh_link).sh_offset;
    for (size_t at = 0; at < table.sh_size; at += sizeof(Elf64_Sym)) {
      const auto symbol = ReadAt<Elf64_Sym>(image, table.sh_offset + at);
      if (symbol.st_shndx != SHN_UNDEF) addresses[names + symbol.st_name] = symbol.st_value;
    }
  }
  return addresses;
}

// The sections of a file, each stored once.
class Sections {
 public:
  uint32_t Borrow(SectionTag tag, std::string_view bytes) {
    const Section section(tag, bytes);
    const auto [entry, is_new] = indices_.emplace(section, sections_.size());
    if (is_new) sections_.push_back(section);
    return entry->second;
  }

  uint32_t Add(SectionTag tag, std::string bytes) {
    return Borrow(tag, owned_.emplace_back(std::move(bytes)));
  }

  uint32_t AddSource(const std::string& kind, const std::string& text) {
    return Add(SectionTag::kSource, kind + '\0' + text + '\0');
  }

  bool Write(const ModuleOutput& output,
             const std::function<void(std::string_view)>& on_copied) const {
    std::vector<SectionRecord> records;
    size_t length = sizeof(ModuleHeader) + (sections_.size() * sizeof(SectionRecord));
    for (const auto& [tag, bytes] : sections_) {
      const uint32_t flags = tag == SectionTag::kSource ? 0 : SectionRecord::kRequired;
      records.push_back({tag, flags, AlignUp(length, kAlignment), bytes.size()});
      length = records.back().offset + bytes.size();
    }
    size_t end = sizeof(ModuleHeader) + (records.size() * sizeof(SectionRecord));
    char* file = output(end, length);
    if (file == nullptr) return false;
    char* body = file + sizeof(ModuleHeader);
    for (size_t i = 0; i < records.size(); ++i) {
      const SectionRecord& record = records[i];
      std::memcpy(body + (i * sizeof(record)), &record, sizeof(record));
      output(record.offset + record.length, length);
      std::fill(file + end, file + record.offset, '\0');
      end = record.offset + sections_[i].second.copy(file + record.offset, record.length);
      if (on_copied && record.tag == SectionTag::kConstant) on_copied(sections_[i].second);
    }
    ModuleHeader header = {.version = kFormatVersion,
                           .num_sections = static_cast<uint32_t>(records.size()),
                           .length = length,
                           .checksum = Checksum(body, length - sizeof(header), records.size())};
    std::memcpy(header.magic, kModuleMagic, sizeof(kModuleMagic));
    std::memcpy(file, &header, sizeof(header));
    return true;
  }

 private:
  using Section = std::pair<SectionTag, std::string_view>;
  std::vector<Section> sections_;
  std::map<Section, uint32_t> indices_;
  std::deque<std::string> owned_;
};

// Lays out one variant's section. Records stay where they are until Finish() joins them.
class VariantWriter {
 public:
  VariantWriter(const VariantSpec& spec, Sections& sections)
      : spec_(spec), sections_(sections), addresses_(SymbolsOf(spec.image)) {}

  std::string Finish() {
    VariantRecord& record = *Reserve<VariantRecord>(1);
    Put(record.target, spec_.target);
    Put(record.architecture, spec_.architecture);
    Put(record.features, Join(spec_.features, " "));
    record.device_type = spec_.opencl ? kDLOpenCL : kDLCPU;
    record.table_size = sizeof(KernelTable);
    record.image =
        spec_.image.empty() ? kNoSection : sections_.Borrow(SectionTag::kImage, spec_.image);
    Put(record.functions, spec_.functions);
    const OpenClSpec opencl = spec_.opencl.value_or(OpenClSpec());
    record.source = spec_.opencl ? sections_.AddSource("opencl", opencl.source) : kNoSection;
    Put(record.extensions, Join(opencl.extensions, " "));
    Put(record.build_options, opencl.build_options);
    Put(record.kernels, opencl.kernels);
    Put(record.failures, opencl.failures);

    std::string bytes(size_, '\0');
    for (const auto& [start, block] : blocks_) {
      std::copy(block.bytes.begin(), block.bytes.end(), bytes.data() + block.offset);
    }
    return bytes;
  }

  // What made Finish() fail.
  const std::optional<WriteFailure>& failure() const { return failure_; }

 private:
  struct Block {
    size_t offset;
    std::vector<char> bytes;
  };

  template <typename T>
  T* Reserve(size_t count) {
    Block block = {size_, std::vector<char>(AlignUp(count * sizeof(T), sizeof(uint64_t)))};
    size_ += block.bytes.size();
    char* start = block.bytes.data();
    blocks_.emplace(start, std::move(block));
    return reinterpret_cast<T*>(start);
  }

  size_t OffsetOf(const void* field) const {
    const auto& [start, block] = *--blocks_.upper_bound(static_cast<const char*>(field));
    return block.offset + (static_cast<const char*>(field) - start);
  }

  template <typename T>
  T* Reserve(Array<T>& array, size_t count) {
    if (count == 0) return nullptr;
    array.offset = static_cast<int32_t>(size_ - OffsetOf(&array));
    array.count = static_cast<uint32_t>(count);
    return Reserve<T>(count);
  }

  void Fail(const std::string& message, WriteFailure::Kind kind = WriteFailure::Kind::kPastLimit) {
    if (!failure_) failure_ = {kind, function_->name + message};
  }

  template <typename Record, typename Spec>
  void Put(Array<Record>& array, const std::vector<Spec>& specs) {
    Record* record = Reserve(array, specs.size());
    for (const Spec& spec : specs) Put(*record++, spec);
  }

  void Put(Text& text, const std::string& value) {
    value.copy(Reserve(text, value.size() + 1), value.size());
  }

  static void Put(SizeOp& record, const SizeOp& op) { record = op; }

  static void Put(AliasRecord& record, const std::pair<int, int>& pair) {
    record = {static_cast<uint32_t>(pair.first), static_cast<uint32_t>(pair.second)};
  }

  void Put(uint32_t& section, std::string_view constant) {
    section = sections_.Borrow(SectionTag::kConstant, constant);
  }

  void Put(DeviceFailureRecord& record, const DeviceFailure& failure) {
    record.code = failure.code;
    Put(record.message, failure.message);
  }

  void Put(SizeRecord& record, const SizeProgram& program) {
    Put(record.text, Describe(program, function_->symbols));
    if (program.size() == 1) {
      record.kind = program[0].code == SizeOp::kSymbol ? SizeRecord::kSymbol : SizeRecord::kFixed;
      record.value = program[0].operand;
      return;
    }
    if (!FitsStack(program)) Fail(": a parameter's size is nested too deeply");
    record.kind = SizeRecord::kDerived;
    Put(record.program, program);
  }

  void Put(ParamRecord& record, const ParamSpec& param) {
    record.rank = param.is_buffer ? static_cast<int32_t>(param.shape.size()) : ParamRecord::kScalar;
    record.dtype = param.dtype;
    record.is_written = param.is_shaped_by_data ? ParamRecord::kShapedByData
                        : param.is_written      ? 1
                                                : 0;
    record.symbol = param.symbol;
    Put(record.shape, param.shape);
    Put(record.strides, param.strides);
    Put(record.name, param.name);
    Put(record.type, Describe(param, function_->symbols));
  }

  void Put(StageRecord& record, const StageSpec& stage) {
    Put(record.name, stage.name);
    if (FitsStack(stage.flops)) Put(record.flops, stage.flops);
    if (FitsStack(stage.bytes)) Put(record.bytes, stage.bytes);
  }

  void Put(FunctionRecord& record, const FunctionSpec& function) {
    function_ = &function;
    if (function.params.size() + function.symbols.size() > kMaxSlots) {
      Fail(" has more than " + std::to_string(kMaxSlots) + " parameters and sizes");
    }
    Put(record.name, function.name);
    Put(record.params, function.params);
    Put(record.symbols, function.symbols);
    Put(record.aliases, function.may_alias);
    Put(record.constants, function.constants);
    Put(record.stages, function.stages);
    record.result = function.result.value_or(DLDataType{});
    record.is_profiled = function.is_profiled ? 1 : 0;
    record.entry = AddressOf(function.entry_symbol);
    record.workspace_size = AddressOf(function.workspace_symbol);
  }

  static bool FitsStack(const SizeProgram& program) {
    int depth = 0;
    return std::all_of(program.begin(), program.end(), [&](const SizeOp& op) {
      depth += op.code <= SizeOp::kSymbol ? 1 : -1;
      return depth <= kMaxSizeStack;
    });
  }

  uint64_t AddressOf(const std::string& symbol) {
    if (spec_.image.empty()) return 0;
    const auto found = addresses_.find(symbol);
    if (found != addresses_.end()) return found->second;
    Fail(": the image lacks the symbol '" + symbol + "'", WriteFailure::Kind::kInternal);
    return 0;
  }

  const VariantSpec& spec_;
  Sections& sections_;
  const std::map<std::string, uint64_t> addresses_;
  const FunctionSpec* function_ = nullptr;
  std::map<const char*, Block> blocks_;
  size_t size_ = 0;
  std::optional<WriteFailure> failure_;
};

}  // namespace

ModuleOutput OutputTo(std::string* bytes) {
  return [bytes](size_t end, size_t size) {
    bytes->reserve(size);
    bytes->resize(end);
    return bytes->data();
  };
}

std::optional<WriteFailure> WriteModule(const ModuleSpec& spec, const ModuleOutput& output,
                                        const std::function<void(std::string_view)>& on_copied) {
  Sections sections;
  for (const VariantSpec& variant : spec.variants) {
    VariantWriter writer(variant, sections);
    sections.Add(SectionTag::kVariant, writer.Finish());
    if (writer.failure()) return writer.failure();
  }
  for (const auto& [kind, text] : spec.sources) sections.AddSource(kind, text);
  if (sections.Write(output, on_copied)) return std::nullopt;
  return WriteFailure{WriteFailure::Kind::kNoMemory, "out of memory for the module"};
}

}  // namespace tensorc::runtime
