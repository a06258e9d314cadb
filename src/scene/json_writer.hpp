// Writes JSON into a string, on one line unless it is asked for breaks.
#pragma once

#include <rapidjson/writer.h>

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "scene/numbers.hpp"

namespace hazumi::format {

class JsonWriter {
public:
    JsonWriter() : writer_(output_) {}

    void beginObject() { writer_.StartObject(); }
    void endObject() { writer_.EndObject(); }
    void beginList() { writer_.StartArray(); }
    void endList() { writer_.EndArray(); }
    JsonWriter& key(std::string_view name) {
        string(name);
        return *this;
    }
    void boolean(bool value) { writer_.Bool(value); }
    void whole(std::uint64_t value) { writer_.Uint64(value); }
    void string(std::string_view text) {
        writer_.String(text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size()));
    }
    /// What is not finite becomes text, as JSON has no such numbers.
    void number(double value) {
        const std::string text = numberText(value);
        if (std::isfinite(value)) {
            writer_.RawValue(text.data(), text.size(), rapidjson::kNumberType);
        } else {
            string(text);
        }
    }
    /// A value that is JSON already.
    void verbatim(std::string_view text) { writer_.RawValue(text.data(), text.size(), rapidjson::kObjectType); }
    /// Starts a new line before the next key, value or bracket.
    void breakLine(int depth) { output_.pendingDepth = depth; }
    std::string finish() { return std::move(output_.text) + '\n'; }

private:
    // NOLINTBEGIN(readability-identifier-naming): RapidJSON names a stream's members
    struct Output {
        using Ch = char;
        std::string text;
        int pendingDepth = -1;

        void Put(char c) {
            if (pendingDepth >= 0 && c != ',')
                text.append("\n").append(2 * static_cast<std::size_t>(std::exchange(pendingDepth, -1)), ' ');
            text += c;
        }
        void Flush() {}
    };
    // NOLINTEND(readability-identifier-naming)

    Output output_;
    rapidjson::Writer<Output> writer_;
};

}  // namespace hazumi::format
