#include "files.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

namespace hazumi::cli {
namespace {

namespace fs = std::filesystem;

Error fileError(const Path& path, const char* verb, std::error_code code = {errno, std::generic_category()}) {
    return {ErrorCode::BadFile, nameOf(path) + ": error: cannot " + verb + " the file: " + code.message()};
}

bool isDevice(const Path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored) || path == "/dev/stdout" || path == "/dev/stderr";
}

Path resolved(Path path) {
    std::error_code error;
    // weakly_canonical would not follow a link to a file that is yet to be made.
    for (int links = 0; links < 40 && fs::is_symlink(path, error); ++links)
        path = path.parent_path() / fs::read_symlink(path, error);
    Path whole = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : whole;
}

}  // namespace

Result<std::string> readFile(const Path& path, std::size_t most) {
    const auto close = [](std::FILE* file) { (void)std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> file(openFile(path, Access::Read));
    if (!file) return fileError(path, "read");
    const Error tooLarge(ErrorCode::LimitExceeded, nameOf(path) + ": error: the file is larger than the limit of " +
                                                       std::to_string(most >> 20) + " MiB");
    std::string bytes;
    std::error_code unknown;  // a pipe has no size
    if (const std::uintmax_t size = fs::file_size(path, unknown); !unknown) {
        if (size > most) return tooLarge;
        bytes.reserve(static_cast<std::size_t>(size));
    }
    std::array<char, 1 << 16> block{};
    while (std::feof(file.get()) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
        if (std::ferror(file.get()) != 0) return fileError(path, "read");
        if (count > most - bytes.size()) return tooLarge;
        bytes.append(block.data(), count);
    }
    return bytes;
}

std::string extensionOf(const Path& path) {
    std::string extension = nameOf(path.extension());
    std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
    return extension;
}

bool isSameFile(const Path& a, const Path& b) {
    if (a.empty() || b.empty() || isDevice(a)) return false;
    std::error_code ignored;
    return fs::equivalent(a, b, ignored) || resolved(a) == resolved(b);
}

Result<std::unique_ptr<OutputFile>> OutputFile::open(const Path& path) {
    std::unique_ptr<OutputFile> output(new OutputFile(path));
    if (isDevice(path)) {
        output->file_ = openFile(path, Access::Append);
        if (output->file_ == nullptr) return fileError(path, "write");
        return output;
    }

    output->target_ = resolved(path);
    std::error_code ignored;
    const fs::file_status old = fs::status(output->target_, ignored);
    if (fs::exists(old)) {  // renaming would replace even a read-only file
        std::FILE* probe = openFile(output->target_, Access::Update);
        if (probe == nullptr) return fileError(path, "write");
        (void)std::fclose(probe);
    }
    const Path temporary =
        output->target_.parent_path() / (".hazumi-" + std::to_string(std::random_device()()) + ".tmp");
    output->file_ = openFile(temporary, Access::Create);
    if (output->file_ == nullptr) return fileError(path, "write");
    output->temporary_ = temporary;
    if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
    return output;
}

OutputFile::~OutputFile() {
    if (file_ != nullptr) (void)std::fclose(file_);
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

Result<> OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) return fileError(path_, "write");
    return {};
}

Result<> OutputFile::close() {
    if (file_ == nullptr) return {};
    if (std::fflush(file_) != 0 || (!temporary_.empty() && !flushToDisk(file_))) return fileError(path_, "write");
    if (std::fclose(std::exchange(file_, nullptr)) != 0) return fileError(path_, "write");
    return {};
}

Result<> OutputFile::commit() {
    if (Result<> closed = close(); !closed || temporary_.empty()) return closed;
    std::error_code error;
    fs::rename(temporary_, target_, error);
    if (error) return fileError(path_, "write", error);
    temporary_.clear();
    return {};
}

}  // namespace hazumi::cli
