#include "compiler/tune/records.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <iterator>
#include <nlohmann/json.hpp>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "compiler/base/error.h"
#include "compiler/frontend/script/parser.h"
#include "compiler/tune/structure.h"

namespace tensorc::tune {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormat = 1;
// In the order of the enumeration.
constexpr const char* kOutcomes[] = {"measured", "failed", "confirmed", "rejected"};

std::string ToLine(const Record& record) {
  Json json = {{"format", kFormat},
               {"function", record.function},
               {"structure", record.workload.structure},
               {"typing", record.typing},
               {"constants", record.workload.constants},
               {"target", record.workload.target},
               {"sizes", record.conditions.sizes},
               {"device", record.conditions.device},
               {"threads", record.conditions.threads},
               {"decisions", record.decisions},
               {"outcome", kOutcomes[static_cast<int>(record.outcome)]}};
  if (record.outcome == Outcome::kFailed) {
    json["error"] = record.error;
  } else {
    json["seconds"] = record.seconds;
    json["rules_seconds"] = record.rules_seconds;
  }
  json["trace"] = record.trace;
  if (!record.script.empty()) json["script"] = record.script;
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

absl::StatusOr<Record> FromLine(absl::string_view line) {
  const absl::Status damaged = Error(kIoError, "it is not a whole record");
  try {
    const Json json = Json::parse(line.begin(), line.end());
    if (const int format = json.at("format"); format > kFormat) {
      return Error(kUnsupportedError, "its format is ", format, ", and this release reads ",
                   kFormat);
    }
    Record record;
    json.at("function").get_to(record.function);
    json.at("structure").get_to(record.workload.structure);
    json.at("constants").get_to(record.workload.constants);
    json.at("target").get_to(record.workload.target);
    json.at("sizes").get_to(record.conditions.sizes);
    json.at("device").get_to(record.conditions.device);
    json.at("threads").get_to(record.conditions.threads);
    json.at("decisions").get_to(record.decisions);
    json.at("trace").get_to(record.trace);
    record.script = json.value("script", "");
    record.typing = json.value("typing", 1);
    const auto* outcome = std::find(std::begin(kOutcomes), std::end(kOutcomes),
                                    json.at("outcome").get<std::string>());
    if (outcome == std::end(kOutcomes)) return damaged;
    record.outcome = static_cast<Outcome>(outcome - kOutcomes);
    if (record.outcome == Outcome::kFailed) return record;
    json.at("seconds").get_to(record.seconds);
    json.at("rules_seconds").get_to(record.rules_seconds);
    if (record.seconds <= 0 || record.rules_seconds <= 0) return damaged;
    return record;
  } catch (const Json::exception&) {
    return damaged;
  }
}

class LockedFile {
 public:
  LockedFile(const std::string& path, int flags, int lock)
      : path_(path), descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
    // Where the file system has no locks, each append is still one write.
    while (descriptor_ >= 0 && flock(descriptor_, lock) != 0 && errno == EINTR) continue;
  }
  LockedFile(const LockedFile&) = delete;
  LockedFile& operator=(const LockedFile&) = delete;
  ~LockedFile() {
    if (descriptor_ < 0) return;
    flock(descriptor_, LOCK_UN);  // A child forked meanwhile would hold it past the close.
    close(descriptor_);
  }

  // A negative `offset` counts from the end.
  absl::StatusOr<std::string> ReadFrom(int64_t offset) const {
    const int64_t end = descriptor_ < 0 ? -1 : lseek(descriptor_, 0, SEEK_END);
    if (end < 0) return Failure("read");
    if (offset < 0) offset = std::max<int64_t>(end + offset, 0);
    std::string bytes;
    char chunk[1 << 16];
    while (offset < end) {
      const ssize_t count = pread(descriptor_, chunk, sizeof(chunk), offset);
      if (count < 0) return Failure("read");
      if (count == 0) break;
      bytes.append(chunk, count);
      offset += count;
    }
    return bytes;
  }

  absl::Status Write(absl::string_view bytes) const {
    if (descriptor_ < 0) return Failure("write");
    while (!bytes.empty()) {
      const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
      if (count < 0) return Failure("write");
      bytes.remove_prefix(count);
    }
    return absl::OkStatus();
  }

 private:
  absl::Status Failure(const char* verb) const {
    return Error(kIoError, path_, ": cannot ", verb,
                 " the tuning records: ", std::generic_category().message(errno));
  }

  const std::string& path_;
  int descriptor_;
};

constexpr int kAppending = O_RDWR | O_APPEND | O_CREAT;

}  // namespace

absl::Status RecordFile::Create() const { return LockedFile(path_, kAppending, LOCK_SH).Write(""); }

absl::StatusOr<std::vector<Record>> RecordFile::ReadNew() {
  TC_ASSIGN_OR_RETURN(const std::string bytes,
                      LockedFile(path_, O_RDONLY, LOCK_SH).ReadFrom(offset_));
  absl::string_view text = bytes;
  if (offset_ == 0) {
    absl::ConsumePrefix(&text, "\xEF\xBB\xBF");
    const absl::string_view start = absl::StripLeadingAsciiWhitespace(text);
    if (!start.empty() && start[0] != '{') {
      return Error(kIoError, path_, ": this is not a file of tuning records");
    }
  }
  offset_ += static_cast<int64_t>(bytes.size());
  std::vector<Record> records;
  --line_;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++line_;
    if (absl::StripAsciiWhitespace(line).empty()) continue;
    absl::StatusOr<Record> record = FromLine(line);
    if (record.ok()) {
      records.push_back(*std::move(record));
    } else {
      note_(absl::StrCat(path_, ":", line_, ": skipping this line: ", record.status().message()));
    }
  }
  UpdateStructures(records);
  return records;
}

void RecordFile::UpdateStructures(std::vector<Record>& records) {
  for (const Record& record : records) {
    if (record.script.empty() || structures_.contains(record.workload.structure)) continue;
    if (const absl::StatusOr<Func> func = ParseFunc(record.script); func.ok()) {
      structures_[record.workload.structure] = {StructureOf(*func), OutlineOf(*func)};
    }
  }
  for (Record& record : records) {
    const auto updated = structures_.find(record.workload.structure);
    if (updated == structures_.end()) continue;
    record.workload.structure = updated->second.first;
    if (record.typing != kTypingVersion) record.outline = updated->second.second;
  }
}

absl::Status RecordFile::Append(const Record& record) const {
  const LockedFile file(path_, kAppending, LOCK_EX);
  TC_ASSIGN_OR_RETURN(const std::string last, file.ReadFrom(-1));
  // A writer that was killed may have left half a line.
  return file.Write((last.empty() || last == "\n" ? "" : "\n") + ToLine(record));
}

}  // namespace tensorc::tune
