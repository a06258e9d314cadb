#include "scene/diagnostics.hpp"

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <array>

namespace hazumi::format {
namespace {

bool continuesCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

std::size_t characterCount(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continuesCharacter));
}

/// Columns in a terminal. Characters from U+3000 up, such as Japanese ones, take two.
std::size_t displayWidth(std::string_view text) {
    const auto leadsWide = [](char byte) { return static_cast<unsigned char>(byte) >= 0xE3; };
    return characterCount(text) + static_cast<std::size_t>(std::ranges::count_if(text, leadsWide));
}

std::size_t startOfCharacter(std::string_view text, std::size_t offset) {
    for (int i = 0; i < 3 && offset > 0 && offset < text.size() && continuesCharacter(text[offset]); ++i) --offset;
    return offset;
}

/// Levenshtein's distance between the first letters of two words, whatever their case.
std::size_t editDistance(std::string_view a, std::string_view b) {
    constexpr std::size_t longest = 40;
    a = a.substr(0, longest);
    b = b.substr(0, longest);
    std::array<std::size_t, longest + 1> row{};
    for (std::size_t j = 0; j <= b.size(); ++j) row[j] = j;
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (lowerCaseLetter(letter) == lowerCaseLetter(b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row[b.size()];
}

}  // namespace

char lowerCaseLetter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

Origin LineCounter::find(std::size_t offset) {
    if (offset < offset_) {
        const std::string_view passed = text_.substr(offset, offset_ - offset);
        const auto lines = static_cast<std::uint32_t>(std::ranges::count(passed, '\n'));
        if (lines == 0) {
            place_.column -= static_cast<std::uint32_t>(characterCount(passed));
            offset_ = offset;
        } else {
            place_ = {.line = place_.line - lines, .column = 1};
            offset_ = text_.substr(0, offset).rfind('\n') + 1;
        }
    }
    for (; offset_ < offset; ++offset_) {
        if (text_[offset_] == '\n') {
            place_ = {.line = place_.line + 1, .column = 1};
        } else if (!continuesCharacter(text_[offset_])) {
            ++place_.column;
        }
    }
    return place_;
}

std::string headline(std::string_view file, const Diagnostic& diagnostic, std::string_view severity) {
    std::string text = file.empty() ? "scene" : printable(file);
    if (diagnostic.line > 0) text += ':' + std::to_string(diagnostic.line) + ':' + std::to_string(diagnostic.column);
    return text.append(": ").append(severity).append(": ").append(diagnostic.message);
}

Diagnostic diagnose(std::string_view file, std::string_view text, const Complaint& complaint) {
    constexpr std::size_t context = 60;  // bytes shown on each side, as a generated file may be one long line
    const std::size_t begin = std::min(complaint.begin, text.size());
    const std::size_t lineBegin = text.substr(0, begin).rfind('\n') + 1;
    const std::size_t lineEnd = std::min(text.find_first_of("\r\n", begin), text.size());
    const std::size_t end = startOfCharacter(text, std::clamp(complaint.end, begin, lineEnd));
    const std::size_t first = std::max(lineBegin, startOfCharacter(text, begin - std::min(begin, context)));
    const std::size_t last = startOfCharacter(text, std::min(lineEnd, begin + context));
    const auto slice = [&](std::size_t from, std::size_t to) { return text.substr(from, std::max(from, to) - from); };

    const Origin place = LineCounter(text).find(begin);
    Diagnostic result{place.line, place.column, static_cast<std::uint32_t>(characterCount(slice(begin, end))),
                      complaint.message};
    const std::string number = std::to_string(place.line);
    const std::string before = (first > lineBegin ? "..." : "") + printable(slice(first, begin));
    const std::size_t marks = displayWidth(printable(slice(begin, std::min(end, last))));
    result.text = headline(file, result, complaint.severity);
    result.text += "\n  " + number + " | " + before + printable(slice(begin, last)) + (last < lineEnd ? "..." : "");
    result.text += "\n  " + std::string(number.size(), ' ') + " | " + std::string(displayWidth(before), ' ');
    result.text.append(std::max<std::size_t>(marks, 1), '^');
    if (!complaint.hint.empty()) {
        result.text.append(" ").append(complaint.hint);
        result.message.append("; ").append(complaint.hint);
    }
    return result;
}

std::string printable(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        rapidjson::MemoryStream rest(text.data() + at, text.size() - at);
        unsigned code = 0;
        const bool valid = rapidjson::UTF8<>::Decode(rest, &code);
        const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
        const std::size_t size = valid ? rest.Tell() : 1;
        result += !valid ? "?" : (control ? " " : text.substr(at, size));
        at += size;
    }
    return result;
}

std::string quoted(std::string_view text) {
    constexpr std::size_t longest = 80;
    if (text.size() <= longest) return '"' + printable(text) + '"';
    return '"' + printable(text.substr(0, startOfCharacter(text, longest))) + "...\"";
}

std::string listOf(Words words) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) text += i + 1 < words.size() ? ", " : " or ";
        text += quoted(words[i]);
    }
    return text;
}

void NearestWord::consider(std::string_view word) {
    const std::size_t distance = editDistance(typed_, word);
    // A slip leaves two thirds of a word as it was, or only shuffles its letters. Beyond that it is another word.
    const bool isSlip = 3 * distance <= std::max(typed_.size(), word.size()) ||
                        (distance == 2 && std::ranges::is_permutation(typed_, word));
    if (!isSlip || distance >= distance_) return;
    distance_ = distance;
    best_ = word;
}

std::string NearestWord::suggestion() const { return best_.empty() ? "" : "; did you mean " + quoted(best_) + "?"; }

}  // namespace hazumi::format
