#include "import/gltf/meshes.hpp"

#include <algorithm>

#include "import/colors.hpp"
#include "import/mesh_tools.hpp"

namespace hazumi::import {
namespace {

enum Mode : Index { Triangles = 4, Strip = 5, Fan = 6 };  // those before are points and lines

constexpr double visitCost = 16;  // in numbers; a node or a primitive takes time even if it is empty

}  // namespace

Meshes::Meshes(Json root, const NodeTree& nodes, const Buffers& buffers, Budget& budget)
    : nodes_(nodes),
      budget_(budget),
      accessors_(root, buffers, budget),
      meshes_(objectsOf(root.find("meshes"))),
      skins_(objectsOf(root.find("skins"))),
      materials_(objectsOf(root.find("materials"))) {
    for (Index node = 0; node < nodes.count(); ++node) entryOf(nodes[node].json.find("mesh"), meshes_, "meshes");
}

void Meshes::addMesh(Mesh& to, Index mesh, const Affine& place) { add(to, mesh, none, place); }

void Meshes::addNode(Mesh& to, Index node, const Affine& place) {
    const Index mesh = indexOf(nodes_[node].json.find("mesh"));
    if (mesh == none) return;
    for (const Affine& instance : readInstances(node)) add(to, mesh, node, place * instance);
}

std::vector<Affine> Meshes::readInstances(Index node) {
    const Json attributes = nodes_[node].json.find("extensions").find(instancingExtension).find("attributes");
    const std::vector<double> shifts = accessors_.read(attributes.find("TRANSLATION"), 3);
    const std::vector<double> turns = accessors_.read(attributes.find("ROTATION"), 4);
    const std::vector<double> scales = accessors_.read(attributes.find("SCALE"), 3);
    const std::array counts{shifts.size() / 3, turns.size() / 4, scales.size() / 3};
    const std::size_t count = std::max(std::ranges::max(counts), std::size_t{1});
    if (std::ranges::any_of(counts, [&](std::size_t own) { return own != 0 && own != count; }))
        attributes.fail("each attribute needs one value for each instance");
    if (count > 1) budget_.spend(attributes, visitCost * static_cast<double>(count));
    if (attributes.failed()) return {};

    std::vector<Affine> instances(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto vectorOf = [&](const std::vector<double>& all) {
            return Vec3d{all[3 * i], all[3 * i + 1], all[3 * i + 2]};
        };
        if (!scales.empty()) instances[i].linear = diagonal(vectorOf(scales));
        if (!shifts.empty()) instances[i].shift = vectorOf(shifts);
        if (turns.empty()) continue;
        const Quatd turn{turns[4 * i], turns[4 * i + 1], turns[4 * i + 2], turns[4 * i + 3]};
        if (dot(turn, turn) > 0) instances[i].linear = toMatrix(normalized(turn)) * instances[i].linear;
    }
    return instances;
}

void Meshes::addSubtree(Mesh& to, Index node, const Affine& place) {
    const Node& top = nodes_[node];
    if (!budget_.spend(top.json, visitCost * top.size)) return;
    std::vector<Affine> places;  // by rank, from the top's on
    for (const Index below : nodes_.subtree(node)) {
        const Node& next = nodes_[below];
        places.push_back(below == node ? place : places[nodes_[next.parent].rank - top.rank] * next.local);
        addNode(to, below, places.back());
    }
}

void Meshes::add(Mesh& to, Index mesh, Index node, const Affine& place) {
    const Json json = meshes_[mesh];
    const Json ownWeights = node == none ? Json() : nodes_[node].json.find("weights");
    const auto weights = valueOr(ownWeights ? ownWeights : json.find("weights"), std::vector<double>(), {-1e3, 1e3});
    const std::vector<Affine> joints = node == none ? std::vector<Affine>() : readSkin(node);

    const std::vector<Json> primitives = objectsOf(required(json, "primitives"));
    const double visits = static_cast<double>(1 + primitives.size()) * static_cast<double>(1 + weights.size());
    if (!budget_.spend(json, visitCost * visits)) return;

    for (const Json primitive : primitives) {
        const std::vector<double> numbers = readPositions(primitive, weights);
        if (numbers.empty()) continue;
        Mesh part{.indices = readTriangles(primitive, numbers.size() / 3)};
        for (std::size_t i = 0; i < numbers.size(); i += 3)
            part.vertices.push_back(toFloat({numbers[i], numbers[i + 1], numbers[i + 2]}));
        if (!joints.empty()) applySkin(primitive.find("attributes"), joints, part.vertices);

        const std::size_t first = to.vertices.size();
        appendTriangles(to, part, place);
        if (!isWithinReach(std::span(to.vertices).subspan(first))) {
            primitive.fail("a vertex lies past the limit of 1e9 m", "", ErrorCode::LimitExceeded);
            to = {};
        }
        const std::size_t triangles = to.indices.size() / 3;
        primitive.exceeds(static_cast<double>(triangles), limits::meshTriangles, "triangles");
    }
}

std::vector<double> Meshes::readPositions(Json primitive, const std::vector<double>& morphWeights) {
    std::vector<double> positions = accessors_.read(required(primitive, "attributes").find("POSITION"), 3);
    const Json draco = primitive.find("extensions").find("KHR_draco_mesh_compression");
    if (draco && std::ranges::all_of(positions, [](double number) { return number == 0; }))
        draco.fail("the mesh is compressed with Draco, which cannot be read", "export the file again without it");

    if (morphWeights.empty()) return positions;
    const std::vector<Json> targets = objectsOf(primitive.find("targets"));
    budget_.spend(primitive, visitCost * static_cast<double>(targets.size()));
    for (std::size_t target = 0; target < std::min(targets.size(), morphWeights.size()); ++target) {
        const Json json = targets[target].find("POSITION");
        if (!json || morphWeights[target] == 0) continue;
        const std::vector<double> shifts = accessors_.read(json, 3);
        if (shifts.size() != positions.size()) {
            json.fail("a morph target needs one position for each vertex");
            return {};
        }
        for (std::size_t i = 0; i < shifts.size(); ++i) positions[i] += morphWeights[target] * shifts[i];
    }
    return positions;
}

std::vector<Index> Meshes::readTriangles(Json primitive, std::size_t vertexCount) {
    const Json json = primitive.find("indices");
    std::vector<Index> corners;
    for (const double index : accessors_.read(json, 1)) {
        if (index < 0 || index >= static_cast<double>(vertexCount) || index != std::floor(index)) {
            json.fail("an index lies outside the primitive's " + std::to_string(vertexCount) + " vertices");
            return {};
        }
        corners.push_back(static_cast<Index>(index));
    }
    for (Index i = 0; !json && i < vertexCount; ++i) corners.push_back(i);

    const Index mode = valueOr(primitive.find("mode"), Index{Triangles}, {0, Fan});
    if (mode == Triangles) {
        if (corners.size() % 3 == 0) return corners;
        primitive.fail(std::to_string(corners.size()) + " corners make no whole number of triangles");
    }
    std::vector<Index> triangles;
    for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
        if (mode == Strip)
            triangles.insert(triangles.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
        if (mode == Fan) triangles.insert(triangles.end(), {corners[0], corners[i + 1], corners[i + 2]});
    }
    return triangles;
}

std::vector<Affine> Meshes::readSkin(Index node) {
    const Json skin = entryOf(nodes_[node].json.find("skin"), skins_, "skins");
    if (!skin) return {};
    const std::vector<Json> members = elementsOf(required(skin, "joints"));
    const Json bindings = skin.find("inverseBindMatrices");
    const std::vector<double> matrices = accessors_.read(bindings, 16);
    if (bindings && matrices.size() < 16 * members.size()) bindings.fail("a skin needs one matrix for each joint");
    budget_.spend(skin, visitCost * static_cast<double>(members.size()));

    const Affine fromWorld = inverse(nodes_[node].world);
    std::vector<Affine> joints;
    for (const Json member : members) {
        const Index joint = nodes_.indexOf(member);
        if (joint == none) return {};
        const Affine binding = bindings ? fromColumns(&matrices[16 * joints.size()]) : Affine();
        joints.push_back(fromWorld * nodes_[joint].world * binding);
    }
    return joints;
}

void Meshes::applySkin(Json attributes, const std::vector<Affine>& joints, std::vector<Vec3>& vertices) {
    constexpr int mostSets = 8;  // of four joints each
    if (!attributes.find("JOINTS_0")) return;
    std::vector<Vec3d> skinned(vertices.size());
    for (int set = 0; set < mostSets; ++set) {
        const Json json = attributes.find("JOINTS_" + std::to_string(set));
        if (!json) break;
        const std::vector<double> indices = accessors_.read(json, 4);
        const std::vector<double> weights = accessors_.read(attributes.find("WEIGHTS_" + std::to_string(set)), 4);
        if (indices.size() != 4 * vertices.size() || weights.size() != indices.size())
            json.fail("a skinned mesh needs four joints and four weights for each vertex");
        for (std::size_t i = 0; i < indices.size() && !json.failed(); ++i) {
            if (indices[i] >= 0 && indices[i] < static_cast<double>(joints.size())) {
                skinned[i / 4] += joints[static_cast<Index>(indices[i])] * toDouble(vertices[i / 4]) * weights[i];
            } else {
                json.fail("an index lies outside the skin's " + std::to_string(joints.size()) + " joints");
            }
        }
    }
    std::ranges::transform(skinned, vertices.begin(), [](const Vec3d& vertex) { return toFloat(vertex); });
}

std::string Meshes::colorOf(Index node) const {
    const Json primitives = entryOf(nodes_[node].json.find("mesh"), meshes_, "meshes").find("primitives");
    if (!primitives.isArray() || !(primitives.begin() != primitives.end())) return {};
    const Json material = entryOf((*primitives.begin()).find("material"), materials_, "materials");
    const Json factor = material.find("pbrMetallicRoughness").find("baseColorFactor");
    if (!factor) return {};
    const std::vector<double> light = numbersOf(factor, 4);
    return toCss({light[0], light[1], light[2]});
}

}  // namespace hazumi::import
