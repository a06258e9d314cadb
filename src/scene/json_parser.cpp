// Fills a Document from RapidJSON's reader, and explains the slips that people make in typing JSON.
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include "scene/json.hpp"

namespace hazumi::format {
namespace {

std::string_view withoutByteOrderMark(std::string_view text) {
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

const char* syntaxMessage(rapidjson::ParseErrorCode code) {
    switch (code) {
        case rapidjson::kParseErrorDocumentEmpty: return "the file is empty; the smallest scene is {\"objects\": []}";
        case rapidjson::kParseErrorDocumentRootNotSingular:
            return "expected the end of the file; several objects go in a list: [{...}, {...}]";
        case rapidjson::kParseErrorObjectMissName: return "expected a key in double quotes";
        case rapidjson::kParseErrorObjectMissColon: return "expected ':' after the key";
        case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket: return "expected ',' or '}'";
        case rapidjson::kParseErrorArrayMissCommaOrSquareBracket: return "expected ',' or ']'";
        case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
        case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
        case rapidjson::kParseErrorStringEscapeInvalid:
            return "text cannot hold this; close it with '\"', or write \\\\ for a backslash and \\n for a new line";
        case rapidjson::kParseErrorStringMissQuotationMark: return "expected '\"' to close the text";
        case rapidjson::kParseErrorStringInvalidEncoding: return "the file is not UTF-8; save it as UTF-8";
        case rapidjson::kParseErrorNumberTooBig: return "the number is too large";
        case rapidjson::kParseErrorNumberMissFraction: return "expected a digit after the decimal point";
        case rapidjson::kParseErrorNumberMissExponent: return "expected an exponent, as in 1e3";
        case rapidjson::kParseErrorUnspecificSyntaxError: return "expected a comment: // ... or /* ... */";
        default: return "expected a value";
    }
}

/// `rest` is the text from the fault on.
const char* syntaxHint(std::string_view rest) {
    if (rest.empty()) return "the file ends here: is it cut short?";
    const char first = rest[0];
    if (first == '\'' || rest.starts_with("\xE2\x80\x9C") || rest.starts_with("\xE2\x80\x9D"))
        return "JSON takes straight double quotes: \"";
    if (static_cast<unsigned char>(first) >= 0x80)
        return "outside quotes JSON takes only ASCII: no full-width, typographic or non-breaking characters";
    if (first == '.' || first == '+' || (first >= '0' && first <= '9')) return "numbers are written as 1, -0.5 or 1e3";
    if (first == '#') return "a comment starts with //";
    if (first == 'T' || first == 'F') return "true and false are in lower case";
    if (first == 'N' || first == 'I') return "NaN and Infinity are no JSON numbers";
    return "";
}

/// True if the reader met the next key or value, where only a comma could have led to one.
bool lacksComma(rapidjson::ParseErrorCode code, std::string_view rest) {
    if (code == rapidjson::kParseErrorObjectMissCommaOrCurlyBracket) return rest.starts_with('"');
    return code == rapidjson::kParseErrorArrayMissCommaOrSquareBracket && rest.find_first_of("\"{[-0123456789") == 0;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names a handler's functions
class Document::Builder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
public:
    Builder(Document& document, const rapidjson::MemoryStream& stream) : document_(document), stream_(stream) {}

    // Each of these is called when the stream has just passed the value, or its bracket.
    bool Null() { return add(4); }
    bool Bool(bool value) { return add(value ? 4 : 5); }
    bool RawNumber(const char* /*digits*/, rapidjson::SizeType length, bool /*copy*/) { return add(length); }
    bool StartObject() { return open(); }
    bool StartArray() { return open(); }
    bool EndObject(rapidjson::SizeType /*count*/) { return close(); }
    bool EndArray(rapidjson::SizeType /*count*/) { return close(); }

    bool String(const char* text, rapidjson::SizeType length, bool /*copy*/) {
        // Escapes make the source longer than the text. Every quote inside it follows a backslash.
        const std::string_view source = document_.text_;
        std::size_t quote = stream_.Tell() - length - 2;
        while (source[quote] != '"' || (quote > 0 && source[quote - 1] == '\\')) --quote;
        if (stream_.Tell() - quote == length + 2) return add(length + 2);
        document_.unescaped_.emplace_back(text, length);
        return add(stream_.Tell() - quote, document_.unescaped_.size());
    }

    /// Where the last whole value ends.
    [[nodiscard]] std::size_t lastEnd() const { return lastEnd_; }

private:
    bool add(std::size_t bytes, std::size_t link = 0) {
        if (document_.nodes_.size() >= limits::sceneValues) return refuse("values", limits::sceneValues);
        const auto end = static_cast<std::uint32_t>(stream_.Tell());
        document_.nodes_.push_back({end - static_cast<std::uint32_t>(bytes), end, static_cast<std::uint32_t>(link)});
        lastEnd_ = end;
        return true;
    }

    bool open() {
        if (open_.size() >= limits::sceneDepth) return refuse("levels of nesting", limits::sceneDepth);
        open_.push_back(document_.nodes_.size());
        return add(1);
    }

    bool close() {
        Node& node = document_.nodes_[open_.back()];
        node.end = static_cast<std::uint32_t>(stream_.Tell());
        node.link = static_cast<std::uint32_t>(document_.nodes_.size());
        lastEnd_ = node.end;
        open_.pop_back();
        return true;
    }

    bool refuse(const std::string& kind, std::uint32_t most) {
        document_.refuse(stream_.Tell() - 1, "more than the limit of " + std::to_string(most) + " " + kind, "",
                         ErrorCode::LimitExceeded);
        return false;
    }

    Document& document_;
    const rapidjson::MemoryStream& stream_;
    std::vector<std::size_t> open_;
    std::size_t lastEnd_ = 0;
};
// NOLINTEND(readability-identifier-naming)

Document::Document(std::string_view text, std::string_view file)
    : text_(withoutByteOrderMark(text)), file_(file), lines_(text_) {
    if (text.size() > limits::sceneBytes) {
        refuse(0, "the file is larger than the limit of " + std::to_string(limits::sceneBytes >> 20) + " MiB", "",
               ErrorCode::LimitExceeded);
    } else if (const std::size_t zero = text_.find('\0'); zero != std::string_view::npos) {
        refuse(zero, "the file is UTF-16, or is not text; save it as UTF-8", "", ErrorCode::BadFile);
    } else {
        parse();
    }
}

void Document::parse() {
    // Numbers stay text until they are needed: this RapidJSON's own conversion is not always the nearest double.
    constexpr unsigned flags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                               rapidjson::kParseValidateEncodingFlag | rapidjson::kParseNumbersAsStringsFlag;
    rapidjson::MemoryStream stream(text_.data(), text_.size());
    Builder builder(*this, stream);
    const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, builder);
    if (!result.IsError() || fault_) return;
    // The reader only notices at what comes next, which may be lines further on.
    if (result.Offset() > builder.lastEnd() && lacksComma(result.Code(), text_.substr(result.Offset()))) {
        refuse(builder.lastEnd() - 1, syntaxMessage(result.Code()), "a comma is missing after this",
               ErrorCode::BadFile);
        return;
    }
    const bool explained = result.Code() == rapidjson::kParseErrorDocumentEmpty ||
                           result.Code() == rapidjson::kParseErrorNumberTooBig ||
                           result.Code() == rapidjson::kParseErrorStringInvalidEncoding;
    const char* hint = explained ? "" : syntaxHint(text_.substr(result.Offset()));
    refuse(result.Offset(), syntaxMessage(result.Code()), hint, ErrorCode::BadFile);
}

void Document::refuse(std::size_t offset, const std::string& message, std::string_view hint, ErrorCode code) {
    fault_ = {code, diagnose(file_, text_, {"error", offset, offset + 1, message, hint})};
}

}  // namespace hazumi::format
