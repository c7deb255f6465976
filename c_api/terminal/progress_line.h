// One line on the terminal that says how far a long compile has come.

#ifndef TENSORC_C_API_TERMINAL_PROGRESS_LINE_H_
#define TENSORC_C_API_TERMINAL_PROGRESS_LINE_H_

#include <unistd.h>

#include <chrono>
#include <cstdio>

namespace tensorc {

class ProgressLine {
 public:
  ProgressLine() = default;
  ~ProgressLine() { Clear(); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void Show(const char* step, size_t done, size_t total) {
    if (Clock::now() < next_ || isatty(STDERR_FILENO) == 0) return;
    next_ = Clock::now() + std::chrono::milliseconds(100);
    std::fprintf(stderr, "\r\033[Ktensorc: %s, %zu of %zu kernels", step, done, total);
    is_shown_ = true;
  }

  void Clear() {
    if (is_shown_) std::fputs("\r\033[K", stderr);
    is_shown_ = false;
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point next_ = Clock::now() + std::chrono::seconds(1);
  bool is_shown_ = false;
};

}  // namespace tensorc

#endif  // TENSORC_C_API_TERMINAL_PROGRESS_LINE_H_
