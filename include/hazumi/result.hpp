// Errors are values. A call that fails changes nothing.
#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace hazumi {

enum class ErrorCode : std::uint8_t {
    InvalidValue = 1,  ///< a number or a combination that makes no sense, such as a negative mass
    StaleHandle,       ///< an id that is null, or whose object was removed
    LimitExceeded,     ///< see limits.hpp
    BadFile,           ///< a file or a saved state that cannot be read or written
    NoRoom,            ///< a character would grow into something
};

class Error {
public:
    Error(ErrorCode code, std::string message) : code_(code), message_(std::move(message)) {}
    [[nodiscard]] ErrorCode code() const { return code_; }
    /// Names the field, what was found and what would work. It ends with the object, if the call was about one.
    [[nodiscard]] const char* message() const { return message_.c_str(); }

private:
    ErrorCode code_;
    std::string message_;
};

/// A value, or the error that stands in its place. Test it before using `*` or `->`.
template <class T = void>
class Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return value_.has_value(); }
    T& operator*() & { return assert(value_), *value_; }
    const T& operator*() const& { return assert(value_), *value_; }
    T operator*() && { return assert(value_), std::move(*value_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    [[nodiscard]] const Error& error() const { return assert(error_), *error_; }

private:
    std::optional<T> value_;
    std::optional<Error> error_;
};

template <>
class Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_.has_value(); }
    [[nodiscard]] const Error& error() const { return assert(error_), *error_; }

private:
    std::optional<Error> error_;
};

}  // namespace hazumi
