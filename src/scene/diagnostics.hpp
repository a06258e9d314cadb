// The wording and layout of messages about a scene's text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "hazumi/scene.hpp"

namespace hazumi::format {

using Words = std::span<const char* const>;

/// Turns byte offsets into lines and columns. Each answer costs the distance from the last one.
class LineCounter {
public:
    explicit LineCounter(std::string_view text) : text_(text) {}
    Origin find(std::size_t offset);

private:
    std::string_view text_;
    std::size_t offset_ = 0;
    Origin place_{.line = 1, .column = 1};
};

/// "file:line:column: severity: message".
std::string headline(std::string_view file, const Diagnostic& diagnostic, std::string_view severity);

struct Complaint {
    std::string_view severity;  // "error" or "warning"
    std::size_t begin, end;     // bytes at fault
    std::string message;
    std::string_view hint;
};

/// The headline, the line at fault, and the hint under it.
Diagnostic diagnose(std::string_view file, std::string_view text, const Complaint& complaint);

/// Users' text made safe for a terminal: no control characters and no broken UTF-8.
std::string printable(std::string_view text);
/// The same in quotes, and cut short if it is long.
std::string quoted(std::string_view text);

/// For ASCII, whatever the locale.
char lowerCaseLetter(char c);

/// "a", "b" or "c".
std::string listOf(Words words);

/// Finds the word that a mistyped one most likely meant.
class NearestWord {
public:
    explicit NearestWord(std::string_view typed) : typed_(typed) {}
    void consider(std::string_view word);
    /// "; did you mean …?", or nothing if no word was near.
    [[nodiscard]] std::string suggestion() const;

private:
    std::string_view typed_;
    std::string_view best_;
    std::size_t distance_ = SIZE_MAX;
};

}  // namespace hazumi::format
