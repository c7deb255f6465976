// Whole files. The path "-" is standard input or output. Failures throw, naming the file.
#ifndef TENSORC_TOOLS_CLI_FILES_H_
#define TENSORC_TOOLS_CLI_FILES_H_

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace tensorc::cli {

// Modules and arrays may have any size. Of text it reads only enough to be past every limit.
std::string ReadFile(const std::string& path);

// Replaces several files together: none changes before all have been written in full. Follows links
// and keeps permissions. A device or a pipe is written at once.
class OutputFiles {
 public:
  OutputFiles() = default;
  OutputFiles(const OutputFiles&) = delete;
  OutputFiles& operator=(const OutputFiles&) = delete;
  ~OutputFiles();

  void Add(const std::string& path, std::initializer_list<std::string_view> pieces);
  void Commit();

 private:
  struct Draft {
    std::string name;  // As the user gave it.
    std::string path;
    std::string temporary;
    bool is_new;
  };

  std::vector<Draft> drafts_;
};

// Whole or not at all.
void WriteFile(const std::string& path, std::initializer_list<std::string_view> pieces);

// For messages.
std::string DisplayName(const std::string& path);

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_FILES_H_
