#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>
// It needs windows.h first.
#include <shellapi.h>

#include <array>
#include <cstdlib>

#include "system.hpp"

namespace hazumi::cli {
namespace {

// Windows's conversions replace what is no Unicode, where the standard library's would throw.
std::string toUtf8(std::wstring_view wide) {
    std::string text(3 * wide.size(), '\0');
    text.resize(
        static_cast<std::size_t>(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                                     text.data(), static_cast<int>(text.size()), nullptr, nullptr)));
    return text;
}

}  // namespace

Path pathOf(std::string_view name) {
    std::wstring wide(name.size(), L'\0');
    const auto size = static_cast<int>(name.size());
    wide.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, name.data(), size, wide.data(), size)));
    return wide;
}

std::string nameOf(const Path& path) { return toUtf8(path.native()); }

// The C library that MinGW uses has no mode "x", so the flags are spelled out.
std::FILE* openFile(const Path& path, Access access) {
    constexpr std::array flags{_O_RDONLY, _O_RDWR, _O_WRONLY | _O_APPEND, _O_WRONLY | _O_CREAT | _O_EXCL};
    constexpr std::array modes{"rb", "r+b", "ab", "wb"};
    const auto index = static_cast<std::size_t>(access);
    const int descriptor = _wopen(path.c_str(), flags[index] | _O_BINARY, _S_IREAD | _S_IWRITE);
    return descriptor < 0 ? nullptr : _fdopen(descriptor, modes[index]);
}

bool flushToDisk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

// Those that `main` gets have been through the code page.
std::vector<std::string> commandLine(int /*argc*/, char** /*argv*/) {
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> words;
    for (int i = 0; i < count; ++i) words.push_back(toUtf8(wide[i]));
    LocalFree(wide);
    return words;
}

void prepareConsole() {
    static const UINT before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        (void)std::fflush(nullptr);
        SetConsoleOutputCP(before);
    });
}

}  // namespace hazumi::cli
#endif
