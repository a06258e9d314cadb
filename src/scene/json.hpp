// A parsed JSON text that remembers where each value stands, so that any value can complain about itself.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hazumi/scene.hpp"
#include "scene/diagnostics.hpp"

namespace hazumi::format {

class Document;

/// One value of a document, or an absent one, which is false, holds nothing and has no place to complain at.
class Json {
public:
    Json() = default;
    Json(Document* document, std::uint32_t node) : document_(document), node_(node) {}
    explicit operator bool() const { return document_ != nullptr; }

    [[nodiscard]] bool isObject() const { return firstByte() == '{'; }
    [[nodiscard]] bool isArray() const { return firstByte() == '['; }
    [[nodiscard]] bool isString() const { return firstByte() == '"'; }
    [[nodiscard]] bool isNull() const { return firstByte() == 'n'; }
    [[nodiscard]] bool isBool() const { return firstByte() == 't' || firstByte() == 'f'; }
    [[nodiscard]] bool isNumber() const { return firstByte() == '-' || (firstByte() >= '0' && firstByte() <= '9'); }

    [[nodiscard]] std::string_view source() const;  // as it was typed
    [[nodiscard]] std::string_view string() const;  // empty for what is no string
    [[nodiscard]] std::size_t size() const;         // of an array or an object; takes linear time
    [[nodiscard]] Json find(std::string_view key) const;
    /// The value that follows this key.
    [[nodiscard]] Json value() const { return {document_, node_ + 1}; }
    [[nodiscard]] Origin origin() const;

    /// Walks an array's elements, or an object's keys. It ends early once the document has an error.
    struct Iterator {
        Document* document;
        std::uint32_t node;
        bool overKeys;
        Json operator*() const { return {document, node}; }
        Iterator& operator++();
        bool operator!=(std::uint32_t end) const;
    };
    [[nodiscard]] Iterator begin() const { return {document_, node_ + 1, isObject()}; }
    [[nodiscard]] std::uint32_t end() const;

    /// Only a document's first error is kept, so reading may go on after one without a test at each key.
    void fail(const std::string& message, std::string_view hint = "", ErrorCode code = ErrorCode::InvalidValue) const;
    /// Fails with "expected …, found …".
    void expected(const std::string& what, std::string_view hint = "") const;
    /// Fails if `count` things of a `kind` are more than `most`.
    bool exceeds(double count, double most, const char* kind) const;
    void warn(const std::string& message) const;
    [[nodiscard]] bool failed() const;

private:
    friend class Document;
    [[nodiscard]] char firstByte() const { return document_ != nullptr ? source()[0] : '\0'; }

    Document* document_ = nullptr;
    std::uint32_t node_ = 0;
};

class Document {
public:
    /// Takes comments, trailing commas and a byte-order mark. The text must outlive the document.
    Document(std::string_view text, std::string_view file);

    [[nodiscard]] Json root() { return {this, 0}; }

    struct Fault {
        ErrorCode code;
        Diagnostic diagnostic;
    };
    [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }
    [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return warnings_; }

private:
    friend class Json;
    class Builder;

    /// Values lie in the order of the text, each key before its value: 12 bytes each, and no pointers.
    struct Node {
        std::uint32_t begin, end;  // bytes
        /// For an array or an object, the node after its last descendant. For a string with escapes, 1 + its index
        /// in `unescaped_`.
        std::uint32_t link;
    };

    void parse();
    void refuse(std::size_t offset, const std::string& message, std::string_view hint, ErrorCode code);
    [[nodiscard]] std::uint32_t after(std::uint32_t node) const;
    /// Such as: "crate" (objects[3].physics.weight)
    std::string describe(std::uint32_t node);
    Diagnostic complain(std::uint32_t node, const char* severity, const std::string& message, std::string_view hint);

    std::string_view text_;
    std::string_view file_;
    std::pmr::monotonic_buffer_resource nodeMemory_;  // a few large blocks, which the heap can give back whole
    std::pmr::deque<Node> nodes_{&nodeMemory_};       // grows without a second copy
    std::vector<std::string> unescaped_;
    LineCounter lines_;
    std::optional<Fault> fault_;
    std::vector<Diagnostic> warnings_;
    std::vector<std::string> warned_;  // their messages, each given once
};

}  // namespace hazumi::format
