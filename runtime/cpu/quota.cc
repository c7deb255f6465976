#include "runtime/cpu/quota.h"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>

#include "runtime/base/file.h"

namespace tensorc::runtime {
namespace {

// Empty if the file cannot be read.
char* TextOf(const char* path, std::span<char> room) {
  const InputFile file(path);
  room[file.is_open() ? std::max<ssize_t>(file.Read(room.data(), room.size() - 1), 0) : 0] = '\0';
  return room.data();
}

int64_t QuotaOfGroup(const char* mount, const char* group, bool is_unified) {
  char room[64];
  const auto read = [&](const char* name) {
    char path[PATH_MAX];
    std::snprintf(path, sizeof(path), "%s%s%s/%s", mount, is_unified ? "" : "/cpu", group, name);
    return TextOf(path, room);
  };
  // No limit is "max" or -1.
  char* rest = nullptr;
  const int64_t time = std::strtoll(read(is_unified ? "cpu.max" : "cpu.cfs_quota_us"), &rest, 10);
  if (time <= 0) return INT64_MAX;
  const int64_t period = std::strtoll(is_unified ? rest : read("cpu.cfs_period_us"), nullptr, 10);
  return period > 0 ? (time - 1) / period + 1 : INT64_MAX;
}

}  // namespace

int64_t CpuQuota(const char* membership, const char* mount) {
  char room[4096];
  int64_t least = INT64_MAX;
  for (char* rest = TextOf(membership, room); rest != nullptr;) {
    char* group = strsep(&rest, "\n");
    strsep(&group, ":");
    char* controllers = strsep(&group, ":");
    if (group == nullptr) continue;
    const bool is_unified = *controllers == '\0';
    bool limits_time = is_unified;
    while (controllers != nullptr)
      limits_time |= std::strcmp(strsep(&controllers, ","), "cpu") == 0;
    // A container may have its own group mounted as the root, which this reaches last.
    while (limits_time) {
      least = std::min(least, QuotaOfGroup(mount, group, is_unified));
      char* last = std::strrchr(group, '/');
      if (last == nullptr) break;
      *last = '\0';
    }
  }
  return least;
}

}  // namespace tensorc::runtime
