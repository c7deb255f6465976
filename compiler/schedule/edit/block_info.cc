#include "compiler/schedule/edit/block_info.h"

#include <cstdint>

#include "absl/strings/str_join.h"
#include "compiler/analysis/reduction.h"
#include "compiler/ir/traverse.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {
namespace {

std::vector<Buffer> WithoutOwnTemporaries(const Stmt& block, std::vector<Buffer> buffers) {
  ForEachStmt(block, [&](const Stmt& stmt) {
    if (const auto* allocate = stmt.As<Allocate>()) std::erase(buffers, allocate->buffer);
  });
  return buffers;
}

absl::StatusOr<Buffer> Pick(const std::vector<Buffer>& buffers, const Value& which,
                            absl::string_view verb) {
  const auto* index = which.As<int64_t>();
  const auto* name = which.As<std::string>();
  if (index == nullptr && name == nullptr) return Refuse("a buffer is given by name or by index");
  std::vector<std::string> names;
  for (const Buffer& buffer : buffers) {
    if (name != nullptr ? buffer->name == *name : *index == std::ssize(names)) return buffer;
    names.push_back(absl::StrCat("'", buffer->name, "'"));
  }
  return Refuse("it ", verb, " ", names.empty() ? "nothing" : absl::StrJoin(names, ", "),
                ", so there is no buffer ",
                name != nullptr ? absl::StrCat("'", *name, "'") : absl::StrCat(*index));
}

}  // namespace

std::vector<Buffer> BlockReads(const Stmt& block) {
  std::vector<Buffer> buffers = WithoutOwnTemporaries(block, BuffersRead(block));
  ForEachStmt(block, [&](const Stmt& stmt) {
    const auto* inner = stmt.As<Block>();
    if (inner == nullptr || !inner->init) return;
    for (const Buffer& accumulator : BuffersWritten(inner->init)) std::erase(buffers, accumulator);
  });
  return buffers;
}

std::vector<Buffer> BlockWrites(const Stmt& block) {
  return WithoutOwnTemporaries(block, BuffersWritten(block));
}

absl::StatusOr<Buffer> ReadBuffer(const Stmt& block, const Value& which) {
  return Pick(BlockReads(block), which, "reads");
}

absl::StatusOr<Buffer> WrittenBuffer(const Stmt& block, const Value& which) {
  return Pick(BlockWrites(block), which, "writes");
}

absl::StatusOr<Buffer> AccessedBuffer(const Stmt& block, const Value& which) {
  if (which.As<std::string>() != nullptr) {
    std::vector<Buffer> buffers = BlockReads(block);
    for (const Buffer& written : BlockWrites(block)) {
      std::erase(buffers, written);
      buffers.push_back(written);
    }
    return Pick(buffers, which, "accesses");
  }
  if (const auto* pair = which.As<Value::List>(); pair != nullptr && pair->size() == 2) {
    const auto* side = pair->front().As<std::string>();
    if (side != nullptr && *side == "read") return ReadBuffer(block, pair->back());
    if (side != nullptr && *side == "write") return WrittenBuffer(block, pair->back());
  }
  return Refuse("a buffer is given by name, or as (\"read\" or \"write\", index)");
}

absl::StatusOr<Scope> StorageScopeNamed(const std::string& name) {
  if (name == "global") return Scope::kGlobal;
  if (name == "shared") return Scope::kShared;
  if (name == "local") return Scope::kLocal;
  return Refuse("there is no scope '", name, "'; use \"global\", \"shared\" or \"local\"");
}

absl::StatusOr<DType> StoredType(DType operand, const std::string& name) {
  if (name.empty()) return operand;
  const auto type = TypeNamed(name);
  if (!type) return Refuse("'", name, "' is no type");
  const bool holds_all = operand.is_integer() && type->is_integer() && type->bits > operand.bits &&
                         (type->is_signed() || operand.is_unsigned());
  if (*type != operand && !holds_all) {
    return Refuse(name, " does not hold every value of ", TypeName(operand));
  }
  return *type;
}

bool Commutes(const Block& block) {
  const absl::StatusOr<std::vector<Reduction>> reductions = MatchReductions(block.body);
  return reductions.ok() && reductions->front().commutes;
}

}  // namespace tensorc
