// The hazumi command: its flags and its exit status. docs/command-line.md describes them.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>
#include <vector>

#include "commands.hpp"
#include "formats.hpp"
#include "scene/report.hpp"

namespace hazumi::cli {
namespace {

enum ExitStatus { Success = 0, CannotRun = 1, WrongCall = 2 };

constexpr double mostSteps = 1e12;

ExitStatus report(const Result<>& result) {
    if (result) return Success;
    (void)std::fprintf(stderr, "%s\n", result.error().message());
    return CannotRun;
}

/// Takes "1e3" and "0600" as people mean them, and hands CLI11 plain digits.
CLI::Validator number(double low, double high, bool whole) {
    const auto validate = [=](std::string& text) -> std::string {
        char* end = nullptr;
        const double value = std::strtod(text.c_str(), &end);
        if (text.empty() || *end != '\0' || !(value >= low && value <= high) || (whole && value != std::floor(value))) {
            return std::string("expected a ") + (whole ? "whole " : "") + "number from " +
                   std::to_string(std::llround(low)) + " to " + std::to_string(std::llround(high)) + ", found \"" +
                   text + "\"";
        }
        if (whole) text = std::to_string(std::llround(value));
        return "";
    };
    return {validate, ""};
}

CLI::Option* addPath(CLI::App& command, const std::string& name, Path& path, const std::string& help) {
    const auto named = [](const std::string& text) { return text.empty() ? "expected the name of a file" : ""; };
    const auto assign = [&path](const std::string& text) { path = pathOf(text); };
    return command.add_option_function<std::string>(name, assign, help)->check(named)->type_name("FILE");
}

void refuseOverwriting(const RunOptions& options) {
    for (const Path& output : {options.out, options.saveState})
        if (isSameFile(output, options.scene))
            throw CLI::ValidationError(nameOf(output), "this would replace the scene");
    for (const Path& state : {options.saveState, options.loadState})
        if (isSameFile(options.out, state)) throw CLI::ValidationError("--out", "this would replace the saved state");
}

CLI::App* addRun(CLI::App& app, RunOptions& options) {
    CLI::App& run = *app.add_subcommand("run", "Simulate a scene");
    addPath(run, "scene", options.scene, "The scene to simulate")->required();
    CLI::Option* steps = run.add_option("--steps", options.steps, "Steps to take (default: 600)");
    steps->transform(number(0, mostSteps, true))->type_name("N");
    run.add_option_function<double>(
           "--seconds", [&options](double seconds) { options.seconds = seconds; }, "Simulated time, instead of --steps")
        ->check(number(0, 1e9, false))
        ->excludes(steps)
        ->type_name("S");
    run.add_option("--threads", options.host.threads, "Threads to use (default: one on each core)")
        ->transform(number(1, limits::threads, true))
        ->type_name("N");
    const std::vector<std::string> sets(instructionSetNames.begin(), instructionSetNames.end());
    const auto chooseSet = [&options, sets](const std::string& name) {
        options.host.instructionSet = static_cast<InstructionSet>(std::ranges::find(sets, name) - sets.begin());
    };
    run.add_option_function<std::string>("--instruction-set", chooseSet, "The widest to use; all give the same result")
        ->check(CLI::IsMember(sets))
        ->type_name("NAME");
    CLI::Option* out =
        addPath(run, "--out", options.out, "Write the moving bodies' states as .csv, or an animation as .glb");
    run.add_option("--every", options.every, "Write only every K-th step, and the first and the last")
        ->transform(number(1, mostSteps, true))
        ->type_name("K")
        ->needs(out);
    run.add_flag("--json", options.json, "Print the summary as JSON");
    addPath(run, "--save-state", options.saveState, "Save the world after the last step");
    addPath(run, "--load-state", options.loadState, "Go on from a state that this scene saved");
    run.callback([&options] {
        refuseOverwriting(options);
        if (extensionOf(options.out) == ".gltf") throw CLI::ValidationError("--out", "an animation is written as .glb");
        if (extensionOf(options.out) == ".json")
            throw CLI::ValidationError("--out", "a run is written as .csv or .glb; `hazumi convert` writes a scene");
    });
    return &run;
}

CLI::App* addConvert(CLI::App& app, ConvertOptions& options) {
    CLI::App& convert = *app.add_subcommand("convert", "Write any scene as one scene file, or as glTF physics");
    addPath(convert, "scene", options.scene, "The file to convert")->required();
    addPath(convert, "output,--out", options.out, "The .json, .glb or .gltf file to write (default: standard output)");
    convert.add_flag("--bake", options.bake, "Store the convex pieces of concave bodies, so that they load faster");
    convert.callback([&options] {
        if (isSameFile(options.out, options.scene))
            throw CLI::ValidationError(nameOf(options.out), "this would replace the scene");
        if (!extensionOf(options.out).empty() && extensionOf(options.out) != ".json" && !isGltf(options.out))
            throw CLI::ValidationError(nameOf(options.out), "a scene is written as .json, .glb or .gltf");
        if (options.bake && isGltf(options.out))
            throw CLI::ValidationError("--bake", "glTF has no place for convex pieces");
    });
    return &convert;
}

ExitStatus execute(const std::vector<std::string>& words) {
    CLI::App app("Hazumi simulates rigid bodies.", "hazumi");
    app.set_version_flag("--version", std::string("hazumi ") + version);
    app.require_subcommand(0, 1);

    RunOptions runOptions;
    const CLI::App* runCommand = addRun(app, runOptions);
    ConvertOptions convertOptions;
    const CLI::App* convertCommand = addConvert(app, convertOptions);
    std::vector<std::string> scenes;
    CLI::App* checkCommand = app.add_subcommand("check", "Report the errors and warnings of scenes");
    checkCommand->add_option("scenes", scenes, "The scenes to check")->required()->type_name("FILE");

    try {
        app.parse(std::vector(words.rbegin(), words.rend() - 1));  // it takes them last first, and no program name
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Success : WrongCall;
    }

    if (*runCommand) return report(run(runOptions));
    if (*convertCommand) return report(convert(convertOptions));
    if (*checkCommand) {
        ExitStatus status = Success;
        for (const std::string& scene : scenes) status = std::max(status, report(check(pathOf(scene))));
        return status;
    }
    (void)std::fputs(app.help().c_str(), stderr);
    return WrongCall;
}

}  // namespace
}  // namespace hazumi::cli

int main(int argc, char** argv) {
    try {
        hazumi::cli::prepareConsole();
        return hazumi::cli::execute(hazumi::cli::commandLine(argc, argv));
    } catch (const std::bad_alloc&) {
        (void)std::fputs("error: out of memory\n", stderr);
        return hazumi::cli::CannotRun;
    }
}
