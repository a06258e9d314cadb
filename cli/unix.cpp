#ifndef _WIN32
#include <unistd.h>

#include <array>

#include "system.hpp"

namespace hazumi::cli {

Path pathOf(std::string_view name) { return name; }
std::string nameOf(const Path& path) { return path.string(); }

std::FILE* openFile(const Path& path, Access access) {
    constexpr std::array modes{"rb", "r+b", "ab", "wbx"};
    return std::fopen(path.c_str(), modes[static_cast<std::size_t>(access)]);
}

bool flushToDisk(std::FILE* file) { return fsync(fileno(file)) == 0; }

std::vector<std::string> commandLine(int argc, char** argv) { return {argv, argv + argc}; }

void prepareConsole() {}

}  // namespace hazumi::cli
#endif
