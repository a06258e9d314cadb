// The subcommands, apart from their flags.
#pragma once

#include <cstdint>
#include <optional>

#include "files.hpp"
#include "hazumi/settings.hpp"

namespace hazumi::cli {

/// An empty path is a file that was not asked for.
struct RunOptions {
    Path scene;
    std::uint64_t steps = 600;
    std::optional<double> seconds;  // instead of `steps`
    Host host{.threads = 0};
    Path out;
    std::uint64_t every = 1;
    bool json = false;
    Path saveState;
    Path loadState;
};

Result<> run(const RunOptions& options);

/// Reads a scene and builds its world, without a step.
Result<> check(const Path& path);

struct ConvertOptions {
    Path scene;
    Path out;  // by default standard output
    bool bake = false;
};

/// Writes whatever `run` can read as a scene file or glTF physics that needs no other file.
Result<> convert(const ConvertOptions& options);

}  // namespace hazumi::cli
