// OBJ and text STL are lines of words.
#pragma once

#include <string>
#include <string_view>

#include "hazumi/result.hpp"
#include "hazumi/types.hpp"
#include "import/files.hpp"

namespace hazumi::import {

class WordReader {
public:
    WordReader(std::string_view text, std::string_view file);

    /// Moves to the next line, whether the last ended in LF, CRLF or CR. False at the end of the text.
    bool nextLine();
    /// The line's next word. Empty at its end, and at a comment.
    std::string_view word();
    /// The next three words, as coordinates.
    Result<Vec3> point();

    /// An error at this line.
    [[nodiscard]] Error error(const std::string& message, ErrorCode code = ErrorCode::BadFile) const;
    /// A warning at this line.
    void warn(Warnings& warnings, const std::string& message) const;

private:
    std::string_view rest_, line_, file_;
    std::uint32_t lineNumber_ = 0;
};

/// Refuses text in an encoding that no mesh format uses.
Result<> checkEncoding(std::string_view text, std::string_view file);

}  // namespace hazumi::import
