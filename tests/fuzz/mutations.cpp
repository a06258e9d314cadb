// Random bytes nearly always break a file's syntax. These mutations get past it, to the code that gives it meaning.
#include <array>
#include <cstring>

#include "dice.hpp"
#include "fuzz/choices.hpp"
#include "fuzz/targets.hpp"

namespace hazumi::fuzz {
namespace {

struct Token {
    std::size_t start, length;
};

/// The numbers of a text; or else its strings, lists and objects.
std::vector<Token> tokensOf(std::string_view text, bool numbers) {
    std::vector<Token> tokens;
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        std::size_t start = at;
        if (c == '[' || c == '{') {
            open.push_back(at);
            continue;
        }
        const bool number = c == '-' || (c >= '0' && c <= '9');
        if (number) {
            at = std::min(text.find_first_not_of("0123456789+-.e", at), text.size()) - 1;
        } else if (c == '"') {
            at = std::min(text.find('"', at + 1), text.size() - 1);
        } else if ((c == ']' || c == '}') && !open.empty()) {
            start = open.back();
            open.pop_back();
        } else {
            continue;
        }
        if (number == numbers) tokens.push_back({start, at + 1 - start});
    }
    return tokens;
}

}  // namespace

void mutateText(std::string& text, std::uint32_t seed) {
    constexpr std::array spellings{
        "0",     "1",    "2",    "3",     "4",     "7",    "-1",    "0.5",   "-0.0", "63",         "256",
        "1e-3",  "1e-5", "1e-6", "1e-9",  "1e-22", "1e3",  "-1e3",  "1e6",   "-1e6", "1e9",        "-1e9",
        "1e-40", "1e15", "1e20", "-1e20", "1e28",  "3e38", "1e308", "1e999", "100",  "4294967295", "\"infinity\""};
    Dice dice(seed);
    const bool numbers = dice.below(4) != 0;
    const std::vector<Token> tokens = tokensOf(std::string_view(text).substr(0, text.find('\0')), numbers);
    if (tokens.empty()) return;
    const auto any = [&] { return tokens[dice.below(static_cast<std::uint32_t>(tokens.size()))]; };
    const Token target = any();
    if (numbers) {
        text.replace(target.start, target.length, spellings[dice.below(spellings.size())]);
        return;
    }
    Token source = any();
    for (int tries = 0; tries < 8 && text[source.start] != text[target.start]; ++tries) source = any();
    text.replace(target.start, target.length, text.substr(source.start, source.length));
}

void mutateRecord(std::string& bytes, std::uint32_t seed) {
    if (bytes.size() <= sizeof(double)) return;
    Dice dice(seed);
    char* place = &bytes[dice.below(static_cast<std::uint32_t>(bytes.size() - sizeof(double)))];
    const auto put = [&](auto value) { std::memcpy(place, &value, sizeof value); };
    const float extreme = extremes[dice.below(extremes.size())];
    switch (dice.below(6)) {
        case 0: return put(static_cast<std::uint8_t>(dice.below(12)));
        case 1: return put(static_cast<std::uint8_t>(dice.below(256)));
        case 2: return put(dice.below(16) - 1);
        case 3: return put(static_cast<double>(extreme));
        default: return put(extreme);
    }
}

}  // namespace hazumi::fuzz
