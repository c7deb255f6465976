#ifndef TENSORC_COMPILER_SCHEDULE_EDIT_BLOCK_INFO_H_
#define TENSORC_COMPILER_SCHEDULE_EDIT_BLOCK_INFO_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/ir/func.h"
#include "compiler/schedule/edit/value.h"

// How the arguments of primitives name a block's buffers.
namespace tensorc {

// In order of first appearance, without the block's own temporaries. As in TVM, a block with an
// initial value does not count as reading what it reduces into.
std::vector<Buffer> BlockReads(const Stmt& block);
std::vector<Buffer> BlockWrites(const Stmt& block);

// `which` is an index into the list, or a name.
absl::StatusOr<Buffer> ReadBuffer(const Stmt& block, const Value& which);
absl::StatusOr<Buffer> WrittenBuffer(const Stmt& block, const Value& which);
// `which` is a name, or ("read" | "write", index).
absl::StatusOr<Buffer> AccessedBuffer(const Stmt& block, const Value& which);

absl::StatusOr<Scope> StorageScopeNamed(const std::string& name);
// The type `name`, which must hold every value of `operand`; or that, if `name` is empty.
absl::StatusOr<DType> StoredType(DType operand, const std::string& name);

// Whether the block's body is a reduction that may take its inputs in any order.
bool Commutes(const Block& block);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_EDIT_BLOCK_INFO_H_
