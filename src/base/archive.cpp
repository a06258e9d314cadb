#include "base/archive.hpp"

namespace hazumi {

void Archive::bytes(void* data, std::size_t size) {
    if (!reading()) {
        output_->resize(output_->size() + size);
        std::memcpy(output_->data() + output_->size() - size, data, size);
        return;
    }
    require(size <= input_.size());
    if (failed_) {
        std::memset(data, 0, size);
        return;
    }
    std::memcpy(data, input_.data(), size);
    input_ = input_.subspan(size);
}

std::uint32_t Archive::length(std::size_t present) {
    auto count = static_cast<std::uint32_t>(present);
    (*this)(count);
    if (reading()) require(count <= input_.size());
    return failed_ ? 0 : count;
}

void transfer(Archive& archive, bool& value) {
    std::uint8_t byte = value ? 1 : 0;
    archive(byte);
    archive.require(byte <= 1);
    value = byte != 0;
}

}  // namespace hazumi
