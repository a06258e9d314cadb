// Small files, made in memory.
#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <hazumi/import.hpp>
#include <map>
#include <string>
#include <vector>

#include "math/rotation.hpp"

namespace hazumi {

using Files = std::map<std::string, std::string>;

inline ReadFile readerOf(Files files) {
    return [files = std::move(files)](const std::string& path) -> Result<std::string> {
        const auto found = files.find(path);
        if (found == files.end()) return Error(ErrorCode::BadFile, path + ": error: no such file");
        return found->second;
    };
}

template <class T>
std::string bytesOf(const std::vector<T>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

/// Passes if the result is an error whose message holds `words`.
template <class T>
testing::AssertionResult refused(const Result<T>& result, const std::string& words) {
    if (result) return testing::AssertionFailure() << "it was accepted";
    if (std::strstr(result.error().message(), words.c_str()) != nullptr) return testing::AssertionSuccess();
    return testing::AssertionFailure() << result.error().message();
}

template <class Real>
testing::AssertionResult isNear(const Vector3<Real>& found, const Vector3<Real>& expected, double tolerance = 1e-5) {
    if (length(found - expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "found " << found.x << ", " << found.y << ", " << found.z;
}

/// Of a mesh of triangles; negative if they face inward.
inline double volumeOf(const Mesh& mesh) {
    double sum = 0;
    const auto corner = [&](std::size_t i) { return toDouble(mesh.vertices[mesh.indices[i]]); };
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) sum += dot(corner(i), cross(corner(i + 1), corner(i + 2)));
    return sum / 6;
}

/// The corner of a cube with edges of 1, 2 and 3 m, which holds 1 m^3.
inline const std::vector<float> cornerVertices{0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3};
inline const std::vector<std::uint16_t> cornerIndices{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};

/// The same as meshes[0], with its numbers in corner.bin.
inline const std::string cornerJson = R"(
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                  {"bufferView": 1, "componentType": 5123, "count": 12, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 24}],
    "buffers": [{"uri": "corner.bin", "byteLength": 72}])";

inline std::string cornerBytes() { return bytesOf(cornerVertices) + bytesOf(cornerIndices); }

}  // namespace hazumi
