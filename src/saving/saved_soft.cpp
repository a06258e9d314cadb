#include "saving/saved_soft.hpp"

#include "hazumi/limits.hpp"
#include "saving/saved_state.hpp"
#include "soft/soft_setup.hpp"

namespace hazumi {

void transfer(Archive& archive, SoftEvent& event) { archive(event.softBody, event.body, event.sensor, event.began); }

// NOLINTBEGIN(misc-use-anonymous-namespace): these are found by their argument's namespace
static void transfer(Archive& archive, SoftTie& tie) { archive(tie.point, tie.body); }
static void transfer(Archive& archive, SoftTouch& touch) { archive(touch.body, touch.force); }
static void transfer(Archive& archive, SoftHold& hold) { archive(hold.node, hold.body, hold.anchor); }

static void transfer(Archive& archive, SoftNode& node) {
    archive(node.position, node.velocity, node.moved, node.drift, node.buriedIn);
}

static void transfer(Archive& archive, SoftBodyDef& def) {
    Material& material = def.material;
    archive(def.type, def.position, def.points, def.triangles, def.pinned, def.ties, def.velocity, def.mass, def.radius,
            def.stiffness, def.poissonRatio, def.bending, def.twisting, def.shear, def.pressure, def.strength,
            def.yieldStrain, def.damping, def.wind, def.resolution, material.restitution, material.staticFriction,
            material.dynamicFriction, material.rollingResistance, material.frictionCombine, material.restitutionCombine,
            def.filter.layers, def.filter.mask, def.selfCollision, def.canSleep, def.userData);
}
// NOLINTEND(misc-use-anonymous-namespace)

namespace {

/// Whether what was read could have come of the body as it was built.
bool couldBecome(const SoftBody& built, const SoftBody& body) {
    const auto isNear = [](const Position& position) { return lengthSquared(position) < 1e34; };
    const auto isSlow = [](const Vec3& v) { return lengthSquared(v) <= square(4 * limits::speed); };
    const auto isLength = [&](float length) { return length >= 5e-4f * built.length && length <= 2e3f * built.length; };
    bool sound = body.nodes.size() == built.nodes.size() && body.history.size() == built.history.size() &&
                 body.torn.size() == built.torn.size() && isSlow(body.wind.value_or(Vec3{})) && isLength(body.length) &&
                 isLength(body.nextLength) && tame(body.stillTime) && tame(body.twist);
    for (const SoftNode& node : body.nodes)
        sound = sound && isNear(node.position) && isSlow(node.velocity) && isSlow(node.moved) && tame(node.drift);
    for (const float number : body.history) sound = sound && tame(number);
    for (const SoftTouch& touch : body.touches) sound = sound && tame(touch.force);
    for (std::size_t i = 0; i < body.holds.size(); ++i) {
        const SoftHold& hold = body.holds[i];
        sound = sound && hold.node < body.nodes.size() && isNear(hold.anchor) &&
                (i == 0 || body.holds[i - 1].node < hold.node);
    }
    return sound;
}

}  // namespace

void transferSoftBodies(Archive& archive, const Slots<SoftBodyId>& slots, Array<SoftBody>& records) {
    records.resize(slots.capacity());
    for (const SoftBodyId id : slots.ids()) {
        SoftBody& body = records[id.index];
        SoftBodyDef def = archive.reading() ? SoftBodyDef{} : body.model->def;
        archive(def, body.nodes, body.history, body.torn, body.holds, body.touches, body.met, body.wind, body.twist,
                body.length, body.nextLength, body.substeps, body.demand, body.stillTime, body.asleep);
        if (archive.failed()) return;
        if (!archive.reading()) continue;
        const Result<std::shared_ptr<const soft::SoftModel>> model = soft::buildSoftModel(def);
        archive.require(model && couldBecome(soft::makeSoftBody(*model), body));
        if (archive.failed()) return;
        body.model = *model;
        soft::boxSoftBody(body);
    }
}

}  // namespace hazumi
