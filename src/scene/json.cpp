#include "scene/json.hpp"

#include <algorithm>

#include "scene/numbers.hpp"

namespace hazumi::format {

std::string_view Json::source() const {
    if (document_ == nullptr) return {};
    const Document::Node& node = document_->nodes_[node_];
    return document_->text_.substr(node.begin, node.end - node.begin);
}

std::string_view Json::string() const {
    if (!isString()) return {};
    const std::uint32_t link = document_->nodes_[node_].link;
    if (link != 0) return document_->unescaped_[link - 1];
    return source().substr(1, source().size() - 2);
}

Json::Iterator& Json::Iterator::operator++() {
    node = document->after(overKeys ? node + 1 : node);
    return *this;
}

bool Json::Iterator::operator!=(std::uint32_t end) const { return node < end && !document->fault_; }

std::uint32_t Json::end() const { return document_ != nullptr ? document_->after(node_) : 0; }

std::size_t Json::size() const {
    std::size_t count = 0;
    for (Iterator child = begin(); child != end(); ++child) ++count;
    return count;
}

Json Json::find(std::string_view key) const {
    if (!isObject()) return {};
    for (Iterator name = begin(); name.node < end(); ++name)  // also after an error
        if ((*name).string() == key) return (*name).value();
    return {};
}

Origin Json::origin() const { return document_->lines_.find(document_->nodes_[node_].begin); }

bool Json::failed() const { return document_ != nullptr && document_->fault_; }

void Json::fail(const std::string& message, std::string_view hint, ErrorCode code) const {
    if (document_ != nullptr && !failed())
        document_->fault_ = {code, document_->complain(node_, "error", message, hint)};
}

void Json::expected(const std::string& what, std::string_view hint) const {
    constexpr std::size_t longestNumber = 40;
    std::string found(source().substr(0, longestNumber));
    if (isObject()) found = "an object";
    if (isArray()) found = "a list";
    if (isString()) found = "the text " + quoted(string());
    fail("expected " + what + ", found " + found, hint);
}

bool Json::exceeds(double count, double most, const char* kind) const {
    if (count <= most) return false;
    fail(numberText(count) + " " + kind + " are more than the limit of " + numberText(most), "",
         ErrorCode::LimitExceeded);
    return true;
}

void Json::warn(const std::string& message) const {
    constexpr std::size_t mostWarnings = 20;  // each costs a pass over the text
    if (document_ == nullptr) return;
    std::vector<std::string>& warned = document_->warned_;
    if (failed() || warned.size() >= mostWarnings || std::ranges::find(warned, message) != warned.end()) return;
    warned.push_back(message);
    document_->warnings_.push_back(document_->complain(node_, "warning", message, ""));
}

std::uint32_t Document::after(std::uint32_t node) const {
    const char first = text_[nodes_[node].begin];
    return first == '{' || first == '[' ? nodes_[node].link : node + 1;
}

std::string Document::describe(std::uint32_t node) {
    std::string path;
    std::string_view name;
    for (Json parent = root();;) {
        if (const std::string_view own = parent.find("name").string(); !own.empty()) name = own;
        if (node <= parent.node_) break;
        std::size_t index = 0;
        Json::Iterator child = parent.begin();
        for (Json::Iterator next = child; (++next).node <= node; child = next) ++index;
        if (parent.isArray()) {
            path += '[' + std::to_string(index) + ']';
            parent = *child;
        } else {
            path += (path.empty() ? "" : ".") + printable((*child).string().substr(0, limits::nameBytes));
            parent = (*child).value();
        }
    }
    if (name.empty()) return path;
    return path.empty() ? quoted(name) : quoted(name) + " (" + path + ")";
}

Diagnostic Document::complain(std::uint32_t node, const char* severity, const std::string& message,
                              std::string_view hint) {
    const std::string subject = describe(node);
    const std::string whole = subject.empty() ? message : subject + ": " + message;
    return diagnose(file_, text_, {severity, nodes_[node].begin, nodes_[node].end, whole, hint});
}

}  // namespace hazumi::format
