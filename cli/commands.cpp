#include "commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <span>

#include "crowds.hpp"
#include "formats.hpp"
#include "scene/report.hpp"
#include "terminal.hpp"

namespace hazumi::cli {
namespace {

class Run {
public:
    explicit Run(const RunOptions& options) : options_(options), world_(options.host) {}

    /// The scene lives only in here, so a run holds no more memory than its world.
    Result<> load() {
        const Result<Scene> scene = loadScene(options_.scene, {options_.out, options_.saveState});
        if (!scene) return scene.error();
        const Result<SceneIds> ids = addScene(world_, *scene);
        if (!ids) return ids.error();
        if (!options_.saveState.empty() || !options_.loadState.empty()) sceneId_ = sceneId(*scene);
        if (Result<> loaded = loadState(); !loaded) return loaded;
        title_ = scene->title.empty() ? nameOf(options_.scene) : scene->title;
        table_.emplace(world_, *scene, *ids);
        if (!options_.out.empty()) recorder_ = makeRecorder(options_.out, world_, *scene, *ids);
        return {};
    }

    /// The files are opened first, so that a bad path does not waste a long run.
    Result<> simulateIntoFiles() {
        const Interruption interruption;
        Files files;
        if (Result<> opened = open(options_.out, files.out); !opened) return opened;
        if (Result<> opened = open(options_.saveState, files.state); !opened) return opened;
        if (Result<> done = simulate(files.out.get()); !done) return done;
        return finish(files);
    }

    [[nodiscard]] std::string summary() const {
        const std::size_t bodies = table_ ? table_->lineCount(world_) : 0;
        return options_.json ? summary_.json(world_, bodies) : summary_.text(world_, bodies, title_);
    }

private:
    struct Files {
        std::unique_ptr<OutputFile> out, state;
    };

    static Result<> open(const Path& path, std::unique_ptr<OutputFile>& file) {
        if (path.empty()) return {};
        Result<std::unique_ptr<OutputFile>> opened = OutputFile::open(path);
        if (!opened) return opened.error();
        file = std::move(*opened);
        return {};
    }

    Result<> loadState() {
        if (options_.loadState.empty()) return {};
        constexpr std::size_t mostBytes = std::size_t{1} << 30;
        const std::string name = nameOf(options_.loadState);
        const Result<std::string> bytes = readFile(options_.loadState, mostBytes);
        if (!bytes) return bytes.error();
        const Result<LoadReport> report = world_.loadState(std::as_bytes(std::span(*bytes)), sceneId_);
        if (!report) return Error(report.error().code(), name + ": error: " + report.error().message());
        if (!report->exact)
            fmt::print(stderr, "{}: warning: another release saved this state, so the outcome may differ\n", name);
        return {};
    }

    Result<> simulate(OutputFile* out) {
        using Clock = std::chrono::steady_clock;
        std::uint64_t steps = options_.steps;
        if (options_.seconds)
            steps = static_cast<std::uint64_t>(std::round(*options_.seconds / world_.settings().deltaTime));
        ProgressBar progress(steps);
        for (std::uint64_t done = 0;; ++done) {
            if (out != nullptr && (done == 0 || done == steps || world_.stepCount() % options_.every == 0)) {
                if (Result<> recorded = recorder_->record(world_, *out); !recorded) return recorded;
            }
            if (Interruption::happened()) return Error(ErrorCode::BadFile, "interrupted");
            if (done == steps) return {};
            progress.show(done);
            const Clock::time_point start = Clock::now();
            world_.step();
            summary_.addStep(world_, std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        }
    }

    Result<> finish(const Files& files) {
        if (files.out) {
            if (Result<> finished = recorder_->finish(*files.out); !finished) return finished;
        }
        if (files.state) {
            const std::vector<std::byte> state = world_.saveState(sceneId_);
            const std::string_view bytes(reinterpret_cast<const char*>(state.data()), state.size());
            if (Result<> written = files.state->write(bytes); !written) return written;
        }
        for (const auto action : {&OutputFile::close, &OutputFile::commit}) {
            for (OutputFile* file : {files.out.get(), files.state.get()})
                if (Result<> done = file != nullptr ? (file->*action)() : Result<>(); !done) return done;
        }
        return {};
    }

    const RunOptions& options_;
    World world_;
    std::string title_;
    std::optional<CsvTable> table_;  // counts the bodies that move
    std::uint64_t sceneId_ = 0;
    std::unique_ptr<Recorder> recorder_;
    RunSummary summary_;
};

}  // namespace

Result<> run(const RunOptions& options) {
    Run run(options);
    if (Result<> loaded = run.load(); !loaded) return loaded;
    if (Result<> done = run.simulateIntoFiles(); !done) return done;
    return print(run.summary());
}

Result<> check(const Path& path) {
    const Result<Scene> scene = loadScene(path);
    if (!scene) return scene.error();
    World world;
    const Result<SceneIds> ids = addScene(world, *scene);
    if (!ids) return ids.error();
    const std::optional<std::string> crowd = findCrowd(world, *scene, *ids);
    if (crowd) fmt::print(stderr, "{}\n", *crowd);
    const auto counted = [](std::size_t count, const char* noun) {
        return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
    };
    return print(fmt::format("{}: ok, with {}, {}, {} and {}\n", nameOf(path), counted(scene->objects.size(), "object"),
                             counted(scene->joints.size(), "joint"), counted(scene->characters.size(), "character"),
                             counted(scene->warnings.size() + (crowd ? 1 : 0), "warning")));
}

}  // namespace hazumi::cli
