// What the fuzzer can be aimed at, and what the targets share.
#pragma once

#include <hazumi/import.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace hazumi::fuzz {

using Seeds = std::vector<std::string>;

/// Its kernels have every check, and give the same coverage on every processor.
inline constexpr Host scalarHost{.instructionSet = InstructionSet::Scalar};

void runScene(std::string_view input);
void runGltf(std::string_view input);
void runMesh(std::string_view input);
void runShape(std::string_view input);
void runState(std::string_view input);
void runCalls(std::string_view input);

Seeds sceneSeeds();
Seeds gltfSeeds();
Seeds meshSeeds();
Seeds stateSeeds();
Seeds choiceSeeds();

/// Changes one number or one value of a text, and leaves its syntax whole.
void mutateText(std::string& text, std::uint32_t seed);
/// Puts an extreme float or a small count somewhere, and leaves the length as it is.
void mutateRecord(std::string& bytes, std::uint32_t seed);

/// Ends the program, which the fuzzer takes for a finding.
void require(bool holds, std::string_view claim);
void requireFinite(const World& world);
/// Contacts, hits and the loads of joints.
void requireFiniteReports(const World& world);
/// Its saved state must load, and go on to the same bits with the widest kernels.
void requireRestorable(World& world);
/// Steps, queries and changes the world, which must stay finite.
void exercise(World& world);

/// From the project's root.
std::string readProjectFile(const std::string& path);

}  // namespace hazumi::fuzz
