// What a run of a scene prints. The native command and the npm package's share it, so their output is the same.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "hazumi/scene.hpp"

namespace hazumi {

/// In the order of InstructionSet. Not inline: MinGW puts its copies in different sections, and cannot link them.
constexpr std::array instructionSetNames{"best", "scalar", "simd128", "avx2", "avx512"};

/// A run as CSV: a row for each dynamic or kinematic body in scene order, then for each character, and then for each
/// point of a soft body. The pieces of a body that broke take its place.
class CsvTable {
public:
    static constexpr std::string_view header = "step,time,name,px,py,pz,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n";

    CsvTable(const World& world, const Scene& scene, const SceneIds& ids);

    [[nodiscard]] std::size_t rowsPerStep() const { return rows_.size(); }
    /// How many lines the world's present step has.
    [[nodiscard]] std::size_t lineCount(const World& world) const;
    /// Appends one of the rows of the world's present step: one line, or one for each piece. Rows are asked for in
    /// order.
    void appendRow(const World& world, std::size_t row, std::string& text);

private:
    struct Row {
        BodyId body;
        std::string cell;  // the name, quoted
        SoftBodyId softBody{};
        std::uint32_t point = 0;
        std::string stem{};  // of its pieces' names, if it can break
    };
    std::vector<Row> rows_;
    std::vector<Debris> debris_;  // of the present step
};

/// Gathers the times of a run's steps.
class RunSummary {
public:
    /// Call it after each step, with the step's wall time.
    void addStep(const World& world, double milliseconds);

    /// One line. `bodies` is the number of moving bodies: `CsvTable::lineCount`.
    [[nodiscard]] std::string json(const World& world, std::size_t bodies) const;
    /// A few lines for people.
    [[nodiscard]] std::string text(const World& world, std::size_t bodies, std::string_view title) const;

private:
    [[nodiscard]] double mean(double sum) const;
    [[nodiscard]] double percentile(double share) const;

    std::uint64_t steps_ = 0;
    double sum_ = 0;              // ms
    double longest_ = 0;          // ms
    StepTimes stages_{};          // sums
    std::vector<float> samples_;  // ms, of every stride_-th step
    std::uint64_t stride_ = 1;
};

}  // namespace hazumi
