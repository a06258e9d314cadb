// The World's calls on the parts of a body. Shapes are immutable, so an edit makes a new one from the old one's parts.

#include <algorithm>

#include "api/naming.hpp"
#include "hazumi/world.hpp"
#include "math/float_mode.hpp"
#include "pipeline/simulation.hpp"
#include "world/body_setup.hpp"

namespace hazumi {
namespace {

Compound asCompound(const Shape& shape) {
    if (const auto* compound = std::get_if<Compound>(&shape.kind())) return *compound;
    return shape == Shape{} ? Compound{} : Compound{{{.shape = shape}}};
}

/// Counts `number` down over the parts, depth first. It gives the one at zero the pose, or removes it if there is none.
/// Returns whether it got there.
bool editPart(Compound& compound, std::uint32_t& number, const std::optional<Pose>& pose) {
    for (auto part = compound.parts.begin(); part != compound.parts.end(); ++part) {
        bool isGone = !pose;
        if (const auto* nested = std::get_if<Compound>(&part->shape.kind())) {
            Compound edited = *nested;
            if (!editPart(edited, number, pose)) continue;
            isGone = edited.parts.empty();
            part->shape = std::move(edited);
        } else if (number-- != 0) {
            continue;
        } else if (pose) {
            part->position = toFloat(pose->position);
            part->rotation = pose->rotation;
        }
        if (isGone) compound.parts.erase(part);
        return true;
    }
    return false;
}

// Its centre of mass moves within it, so the velocity there is another, if its parts are to go on as they were.
Result<> reshape(World& world, State& state, BodyId body, Compound compound) {
    const Position center = state.bodies[body.index].center;
    const Shape shape = compound.parts.empty() ? Shape{} : Shape(std::move(compound));
    if (Result<> changed = world.set(body, &BodyDef::shape, shape); !changed) return changed;
    const Velocity<float> velocity = state.bodies.velocity(body.index);
    if (const Vec3 shift = toFloat(state.bodies[body.index].center - center); shift != Vec3{})
        setBodyVelocity(state, body.index, velocity.linear + cross(velocity.angular, shift), velocity.angular);
    return {};
}

const Shape& shapeOf(const State& state, BodyId body) {
    return state.geometries.keyOf(state.bodies.forms[body.index].geometry).shape;
}

Error noSuchPart(const State& state, BodyId body, std::uint32_t part) {
    const std::string count = std::to_string(state.geometryOf(body.index).parts.size());
    return named({ErrorCode::InvalidValue,
                  "part: found " + std::to_string(part) + ", but there are " + count + ", numbered from 0"},
                 state, body);
}

Result<> changePart(World& world, State& state, BodyId body, std::uint32_t part, const std::optional<Pose>& pose) {
    const StrictFloats strict;
    if (!world.contains(body)) return named(staleHandle("body"), state, body);
    Compound compound = asCompound(shapeOf(state, body));
    if (std::uint32_t number = part; !editPart(compound, number, pose)) return noSuchPart(state, body, part);
    return reshape(world, state, body, std::move(compound));
}

}  // namespace

Result<std::uint32_t> World::addPart(BodyId body, const Part& part) {
    const StrictFloats strict;
    if (!contains(body)) return named(staleHandle("body"), *sim_, body);
    Compound compound = asCompound(shapeOf(*sim_, body));
    const auto number =
        static_cast<std::uint32_t>(compound.parts.empty() ? 0 : sim_->geometryOf(body.index).parts.size());
    compound.parts.push_back(part);
    if (const Result<> changed = reshape(*this, *sim_, body, std::move(compound)); !changed) return changed.error();
    return number;
}

Result<> World::removePart(BodyId body, std::uint32_t part) { return changePart(*this, *sim_, body, part, {}); }

Result<> World::movePart(BodyId body, std::uint32_t part, const Pose& pose) {
    return changePart(*this, *sim_, body, part, pose);
}

Result<Material> World::materialOf(const Feature& feature) const {
    const BodyId body = feature.body;
    if (!contains(body)) return named(staleHandle("body"), *sim_, body);
    const Geometry& geometry = sim_->geometryOf(body.index);
    if (feature.part >= std::max<std::size_t>(geometry.parts.size(), 1)) return noSuchPart(*sim_, body, feature.part);
    const auto piece = std::ranges::lower_bound(geometry.pieces, feature.part, {}, &Piece::part);
    if (piece == geometry.pieces.end() || piece->part != feature.part) return sim_->bodies.materials[body.index];
    if (piece->mesh && feature.triangle < piece->mesh->faceMaterials.size())
        return piece->mesh->materials[piece->mesh->faceMaterials[feature.triangle]];
    return geometry.parts[feature.part].material.value_or(sim_->bodies.materials[body.index]);
}

}  // namespace hazumi
