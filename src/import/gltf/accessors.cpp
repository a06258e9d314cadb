#include "import/gltf/accessors.hpp"

#include <algorithm>
#include <bit>

#include "import/files.hpp"

namespace hazumi::import {
namespace {

constexpr Rule anyIndex{0, none};
constexpr Rule elementCount{0, 3.0 * limits::meshTriangles};

Index readComponent(Json source) {
    const Json json = required(source, "componentType");
    const Index component = valueOr(json, Index{Float}, anyIndex);
    if (component < SignedByte || component > Float || component == 5124)
        json.expected("5120, 5121, 5122, 5123, 5125 or 5126");
    return component;
}

Index bytesOf(Index component) { return component <= UnsignedByte ? 1 : (component <= UnsignedShort ? 2 : 4); }

/// A normalized integer stands for a number from 0 to 1, or from -1 to 1.
double decode(const char* bytes, Index component, bool normalized) {
    const std::uint32_t bits = littleEndian(bytes, bytesOf(component));
    const auto share = [&](double value, double most) { return normalized ? max(value / most, -1.0) : value; };
    switch (component) {
        case SignedByte: return share(static_cast<std::int8_t>(bits), 127);
        case UnsignedByte: return share(bits, 255);
        case SignedShort: return share(static_cast<std::int16_t>(bits), 32767);
        case UnsignedShort: return share(bits, 65535);
        case UnsignedInt: return bits;
        default: return std::bit_cast<float>(bits);
    }
}

}  // namespace

Accessors::Accessors(Json root, const Buffers& buffers, Budget& budget)
    : buffers_(buffers),
      budget_(budget),
      accessors_(objectsOf(root.find("accessors"))),
      views_(objectsOf(root.find("bufferViews"))) {}

std::vector<double> Accessors::read(Json json, Index width) {
    const Json accessor = entryOf(json, accessors_, "accessors");
    if (!accessor) return {};
    const std::string type = accessorType(width);
    if (const Json given = required(accessor, "type"); given && given.string() != type)
        given.expected(format::quoted(type));
    const Layout layout{valueOr(required(accessor, "count"), Index{0}, elementCount), width, readComponent(accessor),
                        valueOr(accessor.find("normalized"), false)};
    if (!budget_.spend(json, 1.0 * layout.count * width)) return {};

    std::vector<double> numbers =
        accessor.find("bufferView") ? readView(accessor, layout) : std::vector<double>(layout.count * width);
    if (const Json sparse = accessor.find("sparse")) replaceSparse(sparse, layout, numbers);
    if (!std::ranges::all_of(numbers, [](double number) { return abs(number) <= none; }))
        accessor.fail("it holds a value that is not a number, or is too large");
    if (json.failed()) numbers.clear();
    return numbers;
}

std::vector<double> Accessors::readView(Json source, const Layout& layout) {
    const Json view = entryOf(required(source, "bufferView"), views_, "bufferViews");
    if (!view || layout.count == 0) return {};

    // In 64 bits, where no sum or product of these can wrap round.
    const std::string_view buffer = buffers_[required(view, "buffer")];
    const std::uint64_t componentBytes = bytesOf(layout.component), elementBytes = componentBytes * layout.width;
    const std::uint64_t viewStart = valueOr(view.find("byteOffset"), Index{0}, anyIndex);
    const std::uint64_t viewLength = valueOr(required(view, "byteLength"), Index{0}, anyIndex);
    const std::uint64_t start = valueOr(source.find("byteOffset"), Index{0}, anyIndex);
    const std::uint64_t stride =
        valueOr(view.find("byteStride"), static_cast<Index>(elementBytes), {static_cast<double>(elementBytes), 252});
    const std::uint64_t end = start + stride * (layout.count - 1) + elementBytes;

    const auto refuseOverrun = [](Json json, std::uint64_t last, const char* what, std::uint64_t size) {
        if (last > size)
            json.fail("it ends at byte " + std::to_string(last) + ", but its " + what + " has " + std::to_string(size));
    };
    refuseOverrun(view, viewStart + viewLength, "buffer", buffer.size());
    refuseOverrun(source, end, "buffer view", viewLength);
    if (source.failed()) return {};

    std::vector<double> numbers;
    numbers.reserve(layout.count * layout.width);
    for (std::uint64_t element = viewStart + start; element < viewStart + end; element += stride)
        for (std::uint64_t at = element; at < element + elementBytes; at += componentBytes)
            numbers.push_back(decode(&buffer[static_cast<std::size_t>(at)], layout.component, layout.normalized));
    return numbers;
}

void Accessors::replaceSparse(Json sparse, const Layout& layout, std::vector<double>& numbers) {
    const Index count = valueOr(required(sparse, "count"), Index{0}, {0, static_cast<double>(layout.count)});
    const Json indices = required(sparse, "indices");
    const std::vector<double> places = readView(indices, {count, 1, readComponent(indices), false});
    const std::vector<double> values =
        readView(required(sparse, "values"), {count, layout.width, layout.component, layout.normalized});
    for (std::size_t i = 0; i < places.size() && !sparse.failed(); ++i) {
        if (places[i] >= 0 && places[i] < layout.count) {
            std::copy_n(&values[i * layout.width], layout.width,
                        &numbers[static_cast<Index>(places[i]) * layout.width]);
        } else {
            indices.fail("an index lies outside the accessor's " + std::to_string(layout.count) + " elements");
        }
    }
}

}  // namespace hazumi::import
