#include "tools/cli/subprocess.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "tools/cli/timing.h"

namespace tensorc::cli {
namespace {

using Clock = std::chrono::steady_clock;

// The child's standard input, output and error. They are sockets, as only those can be written
// without a SIGPIPE.
class Streams {
 public:
  Streams() {
    for (int i = 0; i < 3; ++i) {
      int ends[2];
      if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        throw std::runtime_error(std::string("cannot make a pipe: ") + std::strerror(errno));
      }
      ours[i] = {ends[0], static_cast<int16_t>(i == 0 ? POLLOUT : POLLIN), 0};
      theirs[i] = ends[1];
    }
  }
  Streams(const Streams&) = delete;
  Streams& operator=(const Streams&) = delete;
  ~Streams() {
    for (int i = 0; i < 3; ++i) {
      Close(ours[i].fd);
      Close(theirs[i]);
    }
  }

  static void Close(int& descriptor) {
    if (descriptor >= 0) close(std::exchange(descriptor, -1));
  }

  pollfd ours[3];
  int theirs[3];
};

pid_t Spawn(const std::vector<std::string>& command, Streams& streams) {
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, streams.theirs[i], i);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  pid_t child = 0;
  const int failure = posix_spawn(&child, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    throw std::runtime_error("cannot start " + command[0] + ": " + std::strerror(failure));
  }
  for (int& descriptor : streams.theirs) Streams::Close(descriptor);
  return child;
}

// Keeps only the end of a flood.
void Drain(pollfd& stream, std::string& text) {
  constexpr size_t kMostKept = 1 << 20;
  char chunk[1 << 16];
  const ssize_t count = read(stream.fd, chunk, sizeof(chunk));
  if (count <= 0) return Streams::Close(stream.fd);
  text.append(chunk, count);
  if (text.size() > 2 * kMostKept) text.erase(0, kMostKept);
}

void Feed(pollfd& stream, std::string_view& input) {
  const ssize_t count = send(stream.fd, input.data(), input.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (count > 0) input.remove_prefix(count);
  if (input.empty() || (count < 0 && errno != EAGAIN)) Streams::Close(stream.fd);
}

bool HasEnded(pid_t child) {
  siginfo_t info = {};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

}  // namespace

Finished RunSubprocess(const std::vector<std::string>& command, std::string_view input,
                       double time_limit) {
  const auto deadline = Clock::now() + std::chrono::duration<double>(time_limit);
  Streams streams;
  const pid_t child = Spawn(command, streams);
  Finished finished;
  std::string errors;
  // Something that the child leaves behind, such as a shared ssh connection, may hold its streams.
  for (bool has_ended = false; finished.failure.empty();) {
    const bool is_silent = streams.ours[1].fd < 0 && streams.ours[2].fd < 0;
    const int ready = poll(streams.ours, 3, has_ended ? 0 : (is_silent ? 1 : 100));
    if (ready == 0 && has_ended) break;
    if (ready < 0) finished.failure = "interrupted";
    if (Clock::now() > deadline) finished.failure = "no answer within " + FormatTime(time_limit);
    if (ready == 0) has_ended = HasEnded(child);
    if (ready <= 0) continue;
    if (streams.ours[0].revents != 0) Feed(streams.ours[0], input);
    if (streams.ours[1].revents != 0) Drain(streams.ours[1], finished.output);
    if (streams.ours[2].revents != 0) Drain(streams.ours[2], errors);
  }
  if (!finished.failure.empty()) kill(-child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (finished.failure.empty() && status != 0) {
    finished.failure = WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                           : "exit status " + std::to_string(WEXITSTATUS(status));
  }
  errors.erase(errors.find_last_not_of("\r\n") + 1);
  constexpr size_t kShown = 2000;
  errors.erase(0, errors.size() - std::min(errors.size(), kShown));
  if (!finished.failure.empty() && !errors.empty()) finished.failure += ": " + errors;
  return finished;
}

}  // namespace tensorc::cli
