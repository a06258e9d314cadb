// Reading files, and writing them so that they appear whole or not at all.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "hazumi/result.hpp"
#include "system.hpp"

namespace hazumi::cli {

/// Refuses a file of more than `most` bytes.
Result<std::string> readFile(const Path& path, std::size_t most);

/// Such as ".json", in lower case.
std::string extensionOf(const Path& path);

/// Whether two paths name one file, which need not exist yet.
bool isSameFile(const Path& a, const Path& b);

/// Writes to a temporary file beside its path, which takes the path's place at `commit`. Without a commit, the
/// temporary file is removed and any old file stays. A device or a pipe is written directly.
class OutputFile {
public:
    static Result<std::unique_ptr<OutputFile>> open(const Path& path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    Result<> write(std::string_view bytes);
    /// Gets all bytes onto the disk. A command with several files closes them all before it commits one.
    Result<> close();
    Result<> commit();

private:
    explicit OutputFile(Path path) : path_(std::move(path)) {}

    Path path_;       // as the user gave it
    Path target_;     // with links followed
    Path temporary_;  // empty if there is none
    std::FILE* file_ = nullptr;
};

}  // namespace hazumi::cli
