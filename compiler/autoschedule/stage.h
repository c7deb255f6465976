#ifndef TENSORC_COMPILER_AUTOSCHEDULE_STAGE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_STAGE_H_

#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/autoschedule/nominal.h"
#include "compiler/schedule/schedule.h"

// What the rules see of a block: its loops, and how each access moves with each of them.
namespace tensorc {

// The stride of an access that does not move by equal steps.
inline constexpr int64_t kIrregular = std::numeric_limits<int32_t>::max();

// A loop of up to this many iterations fits in a register tile, and may be written out.
inline constexpr int64_t kShortPart = 8;

struct StageLoop {
  LoopHandle handle;
  int64_t size = 1;  // Nominal unless `is_literal`.
  bool is_literal = true;
  bool is_reduction = false;
  int64_t least_size = size;  // Where the call gives 1 for every unknown.
};

StageLoop Describe(const Schedule& schedule, const For& loop);

struct Operand {
  Buffer buffer;
  int occurrence = 0;            // Among the distinct loads of that buffer.
  std::vector<Expr> indices;     // In loop variables.
  Expr address;                  // Likewise, in elements from the start.
  std::vector<int64_t> strides;  // For each loop of the stage; nominal.

  bool Uses(int loop) const { return loop >= 0 && strides[loop] != 0; }
  bool is_constant() const { return buffer->scope == Scope::kConstant; }
};

// A block of bindings and stores, with the loops around it that hold nothing else. Outer loops that
// only repeat it, as steps in time do, are not its own.
struct Stage {
  BlockHandle block;
  std::string name;
  Stmt stmt;
  std::vector<StageLoop> loops;  // Outermost first.
  Operand output;                // The first, if there are several.
  std::vector<Operand> inputs;   // Without the reads of what it writes.
  int output_count = 0;
  int operations = 0;  // Instructions for one iteration, roughly, without loads and stores.
  std::map<uint64_t, int>
      operations_by_loops;  // The same, by the set of loops that they vary with.
  int widest_bytes = 1;     // Of the data that it computes on.
  bool has_choice = false;  // It tests its position, as padding does.

  int rank() const { return static_cast<int>(loops.size()); }
  bool is_reduction() const;
  // Whether it reduces products of operands that each serve several results.
  bool is_contraction() const;
  // Likewise, and over more than the few terms of a small transform.
  bool is_deep_contraction() const;
  bool is_literal() const;
  double Iterations() const;
  double SpatialIterations() const;
  // Over how many spatial iterations each element of `operand` serves.
  double ReuseOf(const Operand& operand) const;
};

// `outermost` limits the loops to it and those within. Fails if the block is not of that form.
absl::StatusOr<Stage> ReadStage(const Schedule& schedule, const BlockHandle& block,
                                const Var& outermost = {});

// Splits each loop whose variable an access divides, as the channels of a grouped convolution are,
// so that all accesses move evenly, and reads the stage again. Of the input `tiled`, each index
// is to move evenly too.
absl::StatusOr<Stage> SplitAtDivisions(Schedule& schedule, Stage stage, const Buffer& tiled = {});

// Whether an index of `operand` is a sum over both loops, as in a sliding window.
bool Slides(const Stage& stage, const Operand& operand, int a, int b);

// Whether a window slides over `operand` along the spatial loop `along`.
bool HasWindow(const Stage& stage, const Operand& operand, int along);

enum class Fusing : uint8_t { kAllLoops, kReductionLoops };
// Fuses each pair of loops that every access runs through as one, and reads the stage again.
absl::StatusOr<Stage> FuseContiguousLoops(Schedule& schedule, Stage stage,
                                          Fusing fusing = Fusing::kAllLoops);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_STAGE_H_
