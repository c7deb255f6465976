// Whole files. The path "-" is standard input or output. Failures throw, naming the file.
#ifndef TENSORC_TOOLS_CLI_FILES_H_
#define TENSORC_TOOLS_CLI_FILES_H_

#include <initializer_list>
#include <string>
#include <string_view>

namespace tensorc::cli {

// Modules and arrays may have any size. Of text it reads only enough to be past every limit.
std::string ReadFile(const std::string& path);

// Whole or not at all.
void WriteFile(const std::string& path, std::initializer_list<std::string_view> pieces);

// For messages.
std::string DisplayName(const std::string& path);

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_FILES_H_
