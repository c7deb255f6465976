#ifndef TENSORC_RUNTIME_CPU_FLOAT_MODE_H_
#define TENSORC_RUNTIME_CPU_FLOAT_MODE_H_

#include <cstdint>

namespace tensorc::runtime {

// While it lives, this thread rounds to nearest, keeps subnormals and never traps, whatever mode
// the host chose. Otherwise a result would depend on which thread computed it.
class StandardFloatMode {
 public:
  StandardFloatMode() : saved_(Read()) {
    if (!IsStandard(saved_)) Write(kStandard);
  }
  ~StandardFloatMode() {
    if (!IsStandard(saved_)) Write(saved_);
  }
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;

 private:
#if defined(__x86_64__)
  using Mode = uint32_t;
  static constexpr Mode kStandard = 0x1f80;
  static constexpr Mode kStatusFlags = 0x3f;
  static Mode Read() { return __builtin_ia32_stmxcsr(); }
  static void Write(Mode mode) { __builtin_ia32_ldmxcsr(mode); }
#else
  using Mode = uint64_t;
  static constexpr Mode kStandard = 0;
  static constexpr Mode kStatusFlags = 0;
  static Mode Read() {
    Mode mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
  }
  static void Write(Mode mode) { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#endif
  static bool IsStandard(Mode mode) { return (mode & ~kStatusFlags) == kStandard; }

  Mode saved_;
};

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CPU_FLOAT_MODE_H_
