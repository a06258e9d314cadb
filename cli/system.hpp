// What differs between Windows and other systems. The command's text is UTF-8, and Windows's own is UTF-16.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace hazumi::cli {

using Path = std::filesystem::path;

/// These stand in for `Path(name)` and `path.string()`, which on Windows lose what its code page does not have.
Path pathOf(std::string_view name);
std::string nameOf(const Path& path);

enum class Access : std::uint8_t {
    Read,
    Update,
    Append,
    Create,  ///< fails if the file exists
};

/// In binary mode. Null, with `errno` set, if it fails.
std::FILE* openFile(const Path& path, Access access);

bool flushToDisk(std::FILE* file);

/// The program's name and its arguments.
std::vector<std::string> commandLine(int argc, char** argv);

/// Lets the console show UTF-8 until the program ends.
void prepareConsole();

}  // namespace hazumi::cli
