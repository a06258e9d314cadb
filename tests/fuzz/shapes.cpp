// Hulls and meshes, made of points on a coarse grid, where they often coincide or share a line or a plane.
#include "dice.hpp"
#include "fuzz/choices.hpp"
#include "fuzz/targets.hpp"

namespace hazumi::fuzz {
namespace {

/// Boxes that touch, overlap and nest make solids that are hard to cut.
void addBlock(Mesh& mesh, Choices in) {
    constexpr std::array faces{0U, 4U, 6U, 2U, 1U, 3U, 7U, 5U, 0U, 1U, 5U, 4U,
                               2U, 6U, 7U, 3U, 0U, 2U, 3U, 1U, 4U, 5U, 7U, 6U};
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const Vec3 low = in.vector(-2, 2), size = in.vector(0, 4);
    const auto side = [](int corner, int axis) { return static_cast<float>((corner >> axis) & 1); };
    for (int corner = 0; corner < 8; ++corner)
        mesh.vertices.push_back(low + scaled(size, Vec3{side(corner, 0), side(corner, 1), side(corner, 2)}));
    for (const std::uint32_t corner : faces) mesh.indices.push_back(first + corner);
    mesh.faceSizes.insert(mesh.faceSizes.end(), 6, 4);
}

void edit(Mesh& mesh, Choices in) {
    const auto anyVertex = [&] { return in.below(mesh.vertices.size()); };
    switch (mesh.vertices.empty() ? 0 : in.below(8)) {
        case 0: return addBlock(mesh, in);
        case 1: return mesh.vertices.push_back(in.vector(-2, 2));
        case 2: mesh.vertices[anyVertex()] = in.vector(-2, 2); return;
        case 3:
        case 4: {
            const float reach = extremes[in.below(7)];  // up to 1 mm
            mesh.vertices[anyVertex()] += in.vector(-4, 4) * reach;
            return;
        }
        case 5: mesh.indices[in.below(mesh.indices.size())] = anyVertex(); return;
        case 6: {
            const Vec3 turn = in.vector(-1, 1), stretch = in.vector(0.5f, 1.5f);
            const Quat rotation = rotationFromEuler(turn.x, turn.y, turn.z);
            for (Vec3& vertex : mesh.vertices) vertex = rotate(rotation, scaled(vertex, stretch));
            return;
        }
        default:
            mesh.faceSizes.push_back(3 + in.below(4));
            for (std::uint32_t i = 0; i < mesh.faceSizes.back(); ++i) mesh.indices.push_back(anyVertex());
    }
}

}  // namespace

void runShape(std::string_view input) {
    Choices in(input);
    Choices options = in.take(8);
    Mesh mesh{.tolerance = options.often() ? 0.2f : 0.05f};
    for (int count = 0; count < 16 && !in.empty(); ++count) edit(mesh, in.take(12));

    const Vec3 scale = options.often() ? options.vector(0.5f, 1.5f) : Vec3{1, 1, 1};
    World world(scalarHost);
    world.addBody({.shape = mesh, .motion = Motion::Fixed, .scale = scale});
    world.addBody({.shape = Hull{.vertices = mesh.vertices}, .position = {0, 2, 0}, .scale = scale});
    if (Result<std::vector<Hull>> pieces = decompose(mesh)) {
        mesh.pieces = std::move(*pieces);
        mesh.pieces.resize(std::min<std::size_t>(mesh.pieces.size(), 8));  // more would take the fuzzer's time
        world.addBody({.shape = mesh, .position = {3, 0, 0}, .scale = scale});
    }
    // The cutter meets the same solids. Points and planes of the grid often go through their corners and faces.
    Choices blow = Choices(input).take(16);
    const Position point = toDouble(blow.vector(-2, 2));
    const Breakable breakable{.pieces = 2 + static_cast<int>(blow.below(5)),
                              .pattern = static_cast<FracturePattern>(blow.below(3))};
    const BodyId last = world.bodies().empty() ? BodyId{} : world.bodies().back();
    world.set(last, &BodyDef::breakable, breakable);
    blow.often() ? world.breakBody(last, point) : world.cutBody(last, point, blow.vector(-1, 1));
    for (const Debris& piece : world.debris()) (void)world.debrisFaces(piece.body);
    world.step();
    requireFinite(world);
}

Seeds choiceSeeds() {
    Dice dice(1);
    Seeds seeds(32);
    std::size_t length = 0;
    for (std::string& seed : seeds) {
        length += length / 8 + 8;
        while (seed.size() < length) seed += static_cast<char>(dice.below(256));
    }
    return seeds;
}

}  // namespace hazumi::fuzz
