#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <sstream>
#include <string>

#include "hazumi/scene.hpp"

namespace hazumi {

inline std::string fileText(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

/// A scene that must load without a warning.
inline Scene parsed(std::string_view text, const ParseOptions& options = {}) {
    Result<Scene> scene = parseScene(text, "test.json", options);
    if (!scene) {
        ADD_FAILURE() << scene.error().message();
        return {};
    }
    for (const Diagnostic& warning : scene->warnings) ADD_FAILURE() << warning.text;
    return *std::move(scene);
}

inline std::string errorOf(std::string_view text, const ParseOptions& options = {}) {
    const Result<Scene> scene = parseScene(text, "test.json", options);
    return scene ? "no error" : scene.error().message();
}

inline testing::AssertionResult mentions(const std::string& text, std::string_view part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "expected \"" << part << "\" in: " << text;
}

inline void takeSteps(World& world, int steps) {
    for (int step = 0; step < steps; ++step) world.step();
}

}  // namespace hazumi
