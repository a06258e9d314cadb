// Values to bytes and back. One `transfer` function describes a type for both directions, so they cannot disagree.
#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "hazumi/types.hpp"

namespace hazumi {

static_assert(std::endian::native == std::endian::little, "archives are little-endian");

class Archive {
public:
    explicit Archive(std::vector<std::byte>& output) : output_(&output) {}
    explicit Archive(std::span<const std::byte> input) : input_(input) {}

    std::uint32_t format = 0;  // the version of what it holds, so that `transfer` can leave out later fields

    /// Writes each value, or reads it. Past the end of the input it reads zeros, and fails.
    template <class... T>
    void operator()(T&... values) {
        (transfer(*this, values), ...);
    }

    void bytes(void* data, std::size_t size);
    /// The length of a list. On reading it is at most the bytes that are left.
    std::uint32_t length(std::size_t present);

    [[nodiscard]] bool reading() const { return output_ == nullptr; }
    /// Whether all of the input was read, and made sense.
    [[nodiscard]] bool finished() const { return !failed_ && input_.empty(); }
    [[nodiscard]] bool failed() const { return failed_; }
    void require(bool holds) { failed_ = failed_ || !holds; }

private:
    std::vector<std::byte>* output_ = nullptr;
    std::span<const std::byte> input_;
    bool failed_ = false;
};

template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
void transfer(Archive& archive, T& value) {
    archive.bytes(&value, sizeof value);
}

void transfer(Archive& archive, bool& value);

template <class Real>
void transfer(Archive& archive, Vector3<Real>& value) {
    archive.bytes(&value, sizeof value);
}

inline void transfer(Archive& archive, Quat& value) { archive.bytes(&value, sizeof value); }
inline void transfer(Archive& archive, Pose& value) { archive(value.position, value.rotation); }

template <class Tag>
void transfer(Archive& archive, Id<Tag>& value) {
    archive.bytes(&value, sizeof value);
}

template <class T>
void transfer(Archive& archive, std::optional<T>& value) {
    bool present = value.has_value();
    archive(present);
    if (present) archive(value ? *value : value.emplace());
}

/// Items are made as they are read, so that a false length cannot claim much memory.
template <class T, class Allocator>
void transfer(Archive& archive, std::vector<T, Allocator>& values) {
    const std::uint32_t count = archive.length(values.size());
    for (std::uint32_t i = 0; i < count && !archive.failed(); ++i)
        archive(i < values.size() ? values[i] : values.emplace_back());
}

}  // namespace hazumi
