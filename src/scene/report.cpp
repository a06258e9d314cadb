#include "scene/report.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "scene/diagnostics.hpp"
#include "scene/json_writer.hpp"

namespace hazumi {
namespace {

/// A spreadsheet would run a cell that starts like a formula, even in quotes. An apostrophe keeps it text.
std::string csvCell(std::string_view name) {
    // Japanese spreadsheets take the full-width signs too.
    constexpr std::array openings{"=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠"};
    const std::string_view text = name.substr(std::min(name.find_first_not_of(' '), name.size()));
    const bool formula = std::ranges::any_of(openings, [&](const char* opening) { return text.starts_with(opening); });
    // Some spreadsheets split at semicolons or tabs too.
    if (!formula && name.find_first_of(",;\"\t\r\n") == std::string_view::npos) return std::string(name);
    std::string cell = formula ? "\"'" : "\"";
    for (const char c : name) cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

Result<BodyState> stateOfPoint(const World& world, SoftBodyId softBody, std::uint32_t index) {
    const Result<SoftPoint> point = world.softPoint(softBody, index);
    if (!point) return point.error();
    return BodyState{.position = point->position, .velocity = point->velocity};
}

constexpr std::array<std::pair<const char*, double StepTimes::*>, 6> stages{{
    {"forces", &StepTimes::forces},
    {"broadPhase", &StepTimes::broadPhase},
    {"narrowPhase", &StepTimes::narrowPhase},
    {"impacts", &StepTimes::impacts},
    {"solver", &StepTimes::solver},
    {"finish", &StepTimes::finish},
}};

double rounded(double number, double parts) { return std::floor(number * parts + 0.5) / parts; }

std::string hashText(const World& world) {
    std::string text(16, '0');
    std::uint64_t bits = world.hash();
    for (std::size_t i = text.size(); i-- > 0; bits >>= 4) text[i] = "0123456789abcdef"[bits & 15];
    return text;
}

std::string counted(std::uint64_t count, const char* one, const char* many) {
    return std::to_string(count) + " " + (count == 1 ? one : many);
}

void appendLine(const World& world, const Result<BodyState>& state, std::string_view cell, std::string& text) {
    if (!state) return;
    text.append(std::to_string(world.stepCount())).append(",");
    format::appendNumber(text, world.time());
    text.append(",").append(cell);
    // Floats are written as the doubles that they equal, so they read back exactly as either.
    const auto& [p, q, v, w, center, asleep, userData] = *state;
    for (const double number :
         std::array<double, 13>{p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z}) {
        text += ',';
        format::appendNumber(text, number);
    }
    text += '\n';
}

// A fixed body that can break has no line until it does, and neither has what is left standing of it.
bool moves(const World& world, BodyId body) {
    const Result<BodyDef> def = world.describe(body);
    return def && def->motion != Motion::Fixed;
}

}  // namespace

CsvTable::CsvTable(const World& world, const Scene& scene, const SceneIds& ids) {
    // A saved state may lack some of the scene's bodies.
    for (std::size_t i = 0; i < scene.objects.size() && i < ids.bodies.size(); ++i) {
        const SceneObject& object = scene.objects[i];
        if (object.simulated && object.body.breakable) {
            rows_.push_back({.body = ids.bodies[i], .cell = csvCell(object.name), .stem = object.name + "."});
        } else if (object.body.motion != Motion::Fixed && world.contains(ids.bodies[i])) {
            rows_.push_back({ids.bodies[i], csvCell(object.name)});
        }
    }
    for (std::size_t i = 0; i < scene.characters.size() && i < ids.characters.size(); ++i) {
        if (const Result<CharacterState> state = world.state(ids.characters[i]))
            rows_.push_back({state->body, csvCell(scene.characters[i].name)});
    }
    for (std::size_t i = 0; i < scene.softBodies.size() && i < ids.softBodies.size(); ++i) {
        const Result<SoftBodyState> state = world.state(ids.softBodies[i]);
        for (std::uint32_t point = 0; state && point < state->points; ++point)
            rows_.push_back(
                {{}, csvCell(scene.softBodies[i].name + '.' + std::to_string(point)), ids.softBodies[i], point});
    }
}

std::size_t CsvTable::lineCount(const World& world) const {
    std::size_t count = 0;
    for (const Row& row : rows_) count += row.stem.empty() || moves(world, row.body) ? 1 : 0;
    for (const Debris& piece : world.debris()) count += moves(world, piece.body) ? 1 : 0;
    return count;
}

void CsvTable::appendRow(const World& world, std::size_t row, std::string& text) {
    if (row == 0) debris_ = world.debris();
    const Row& entry = rows_[row];
    if (entry.softBody) return appendLine(world, stateOfPoint(world, entry.softBody, entry.point), entry.cell, text);
    if (entry.stem.empty() || moves(world, entry.body))
        return appendLine(world, world.state(entry.body), entry.cell, text);
    const auto indexOf = [](const Debris& piece) { return piece.origin.index; };
    for (const Debris& piece : std::ranges::equal_range(debris_, entry.body.index, {}, indexOf))
        if (piece.origin == entry.body && moves(world, piece.body))
            appendLine(world, world.state(piece.body), csvCell(entry.stem + std::to_string(piece.number)), text);
}

void RunSummary::addStep(const World& world, double milliseconds) {
    constexpr std::size_t mostSamples = 1 << 20;  // a longer run keeps every second step's, then every fourth...
    if (samples_.size() == mostSamples) {
        for (std::size_t i = 0; i < mostSamples / 2; ++i) samples_[i] = samples_[2 * i];
        samples_.resize(mostSamples / 2);
        stride_ *= 2;
    }
    if (steps_++ % stride_ == 0) samples_.push_back(static_cast<float>(milliseconds));
    sum_ += milliseconds;
    longest_ = std::max(longest_, milliseconds);
    const StepTimes times = world.statistics().times;
    for (const auto& [name, stage] : stages) stages_.*stage += times.*stage;
    stages_.total += times.total;
    stages_.serial += times.serial;
}

double RunSummary::mean(double sum) const { return steps_ > 0 ? sum / static_cast<double>(steps_) : 0; }

/// By nearest rank.
double RunSummary::percentile(double share) const {
    if (samples_.empty()) return 0;
    std::vector<float> samples = samples_;
    const auto rank = static_cast<std::ptrdiff_t>(std::ceil(share * static_cast<double>(samples.size()))) - 1;
    std::nth_element(samples.begin(), samples.begin() + rank, samples.end());
    return std::min<double>(samples.begin()[rank], longest_);
}

std::string RunSummary::json(const World& world, std::size_t bodies) const {
    constexpr double nanoseconds = 1e6;
    const Statistics statistics = world.statistics();
    format::JsonWriter out;
    out.beginObject();
    out.key("steps").whole(steps_);
    out.key("step").whole(world.stepCount());
    out.key("time").number(world.time());
    out.key("bodies").whole(bodies);
    out.key("awake").whole(statistics.awakeBodies);
    out.key("contacts").whole(statistics.contacts);
    out.key("joints").whole(statistics.joints);
    out.key("threads").number(world.host().threads);
    out.key("instructionSet").string(instructionSetNames[static_cast<std::size_t>(world.host().instructionSet)]);
    out.key("stepMs").beginObject();
    out.key("mean").number(rounded(mean(sum_), nanoseconds));
    out.key("p50").number(rounded(percentile(0.5), nanoseconds));
    out.key("p99").number(rounded(percentile(0.99), nanoseconds));
    out.key("max").number(rounded(longest_, nanoseconds));
    out.endObject();
    out.key("stageMs").beginObject();
    for (const auto& [name, stage] : stages) out.key(name).number(rounded(mean(stages_.*stage), nanoseconds));
    out.endObject();
    out.key("serialShare").number(stages_.total > 0 ? rounded(stages_.serial / stages_.total, 1e4) : 0);
    out.key("hash").string(hashText(world));
    out.endObject();
    return out.finish();
}

std::string RunSummary::text(const World& world, std::size_t bodies, std::string_view title) const {
    const auto brief = [](double number) { return format::numberText(rounded(number, 1e3)); };
    const Statistics statistics = world.statistics();
    const Host host = world.host();
    std::string text = format::printable(title) + "\n";
    text += "  simulated  " + counted(steps_, "step", "steps") + ", to " + brief(world.time()) + " s\n";
    text += "  at the end " + counted(bodies, "moving body", "moving bodies") + " (" +
            std::to_string(statistics.awakeBodies) + " awake), " + counted(statistics.contacts, "contact", "contacts") +
            ", " + counted(statistics.joints, "joint", "joints") + "\n";
    text += "  each step  " + brief(mean(sum_)) + " ms on average, " + brief(longest_) + " ms at most, on " +
            counted(static_cast<std::uint64_t>(host.threads), "thread", "threads") + " with " +
            instructionSetNames[static_cast<std::size_t>(host.instructionSet)] + "\n";
    return text + "  hash       " + hashText(world) + "\n";
}

}  // namespace hazumi
