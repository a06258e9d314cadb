#include "import/files.hpp"

#include <algorithm>

#include "scene/diagnostics.hpp"

namespace hazumi::import {
namespace {

/// With the last separator, or empty.
std::string_view folderOf(std::string_view file) { return file.substr(0, file.find_last_of("/\\") + 1); }

}  // namespace

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return lower;
}

Format formatOf(std::string_view file) {
    const std::string name = lowerCase(file);
    if (name.ends_with(".obj")) return Format::Obj;
    if (name.ends_with(".stl")) return Format::Stl;
    return name.ends_with(".gltf") || name.ends_with(".glb") ? Format::Gltf : Format::Other;
}

std::string baseName(std::string_view file) { return std::string(file.substr(folderOf(file).size())); }

Result<std::string> pathBeside(std::string_view file, std::string_view reference) {
    std::string path(reference);
    for (char& c : path)
        if (c == '\\') c = '/';  // as written on Windows
    if (path.find('\0') != std::string::npos) return Error(ErrorCode::BadFile, "a file's name holds a NUL character");
    if (path.starts_with("//") || path.find("://") != std::string::npos)
        return Error(ErrorCode::BadFile, format::quoted(path) + " is a URL, and nothing is fetched from the network: " +
                                             "put the file beside this one, and give its name");
    const bool absolute = path.starts_with('/') || path.find(":/") == 1;
    return absolute ? path : std::string(folderOf(file)) + path;
}

void warn(Warnings& warnings, std::string_view file, std::uint32_t line, const std::string& message) {
    if (std::ranges::find(warnings, message, &Diagnostic::message) != warnings.end()) return;
    const std::string place = format::printable(file) + (line == 0 ? "" : ":" + std::to_string(line));
    warnings.push_back({.line = line, .message = message, .text = place + ": warning: " + message});
}

Result<std::string> readBytes(const std::string& file, const ReadFile& read) {
    Result<std::string> bytes = read(file);
    if (!bytes) return bytes;
    if (bytes->empty()) return fileError(file, "the file is empty");
    if (bytes->size() > limits::importBytes) return tooLarge(file);
    if (bytes->starts_with("version https://git-lfs"))
        return fileError(file, "this is a Git LFS pointer and not the file itself: run `git lfs pull`");
    return bytes;
}

}  // namespace hazumi::import
