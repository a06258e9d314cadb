#include "import/word_reader.hpp"

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <optional>

#include "math/vector.hpp"
#include "scene/diagnostics.hpp"

namespace hazumi::import {
namespace {

// Some exporters pad names and files with NUL characters.
constexpr std::string_view blanks{" \t\v\f\r\n\0", 7}, wordEnds{" \t\v\f#\\\0", 7};

/// Removes up to `count` characters from the front, and returns them.
std::string_view take(std::string_view& text, std::size_t count) {
    const std::string_view front = text.substr(0, count);
    text.remove_prefix(front.size());
    return front;
}

/// WebAssembly's library has no from_chars for floats, and strtod wants the decimal point of the host's locale.
std::optional<double> toNumber(std::string_view word) {
    if (word.empty() || word.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return {};
    std::string text(word);
    std::replace(text.begin(), text.end(), '.', *std::localeconv()->decimal_point);
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    return *end == '\0' ? std::optional(number) : std::nullopt;
}

}  // namespace

WordReader::WordReader(std::string_view text, std::string_view file) : rest_(text), file_(file) {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
}

bool WordReader::nextLine() {
    if (rest_.empty()) return false;
    line_ = take(rest_, rest_.find_first_of("\r\n"));
    take(rest_, rest_.starts_with("\r\n") ? 2 : 1);
    ++lineNumber_;
    return true;
}

std::string_view WordReader::word() {
    take(line_, line_.find_first_not_of(blanks));
    while (line_.starts_with('\\') && line_.find_first_not_of(blanks, 1) == std::string_view::npos) {
        if (!nextLine()) line_ = {};  // a backslash at the end joins the next line to this one
        take(line_, line_.find_first_not_of(blanks));
    }
    return take(line_, line_.find_first_of(wordEnds));
}

Result<Vec3> WordReader::point() {
    Vec3 point;
    for (int axis = 0; axis < 3; ++axis) {
        const std::string_view text = word();
        const std::optional<double> number = toNumber(text);
        if (text.empty()) return error("a vertex needs 3 coordinates, found " + std::to_string(axis));
        if (!number) {
            const bool comma = text.find(',') != std::string_view::npos;
            return error("expected a number, found " + format::quoted(text) +
                         (comma ? ": write a decimal point and no comma, as in 1.5" : ""));
        }
        if (abs(*number) > limits::position)
            return error("the coordinate " + format::quoted(text) + " is past the limit of 1e9",
                         ErrorCode::LimitExceeded);
        component(point, axis) = static_cast<float>(*number);
    }
    return point;
}

Error WordReader::error(const std::string& message, ErrorCode code) const {
    return fileError(std::string(file_) + ":" + std::to_string(lineNumber_), message, code);
}

void WordReader::warn(Warnings& warnings, const std::string& message) const {
    import::warn(warnings, file_, lineNumber_, message);
}

Result<> checkEncoding(std::string_view text, std::string_view file) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        return fileError(file, "the text is UTF-16: save it as UTF-8");
    return {};
}

}  // namespace hazumi::import
