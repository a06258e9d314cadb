// The World's calls on joints. Each checks all that it is given before it changes anything.

#include "api/naming.hpp"
#include "base/checks.hpp"
#include "hazumi/world.hpp"
#include "math/float_mode.hpp"
#include "pipeline/simulation.hpp"
#include "world/joint_setup.hpp"

namespace hazumi {
namespace {

// A joint moves only dynamic bodies, so a rope from a post would seem to hold a character and not do so.
Result<> checkNewJoint(const State& state, const JointDef& def) {
    if (Result<> checked = checkJoint(state, def); !checked) return checked;
    const auto moves = [&](BodyId body) { return body && state.bodies.isDynamic(body.index); };
    const auto walks = [&](BodyId body) { return body && state.characters.ownerOf(body.index) != none; };
    return Checks()
        .require(moves(def.a) || moves(def.b) || !(walks(def.a) || walks(def.b)), walks(def.a) ? "a" : "b",
                 "it belongs to a character that is not pushable, so the joint could move nothing")
        .result();
}

}  // namespace

Result<JointId> World::addJoint(const JointDef& def) {
    const StrictFloats strict;
    if (sim_->joints.slots.count() >= limits::joints)
        return Error(ErrorCode::LimitExceeded, "joints: a world holds at most " + std::to_string(limits::joints));
    if (const Result<> checked = checkNewJoint(*sim_, def); !checked)
        return namedNew(checked.error(), "joint", def.userData);
    const Index joint = sim_->joints.add();
    configureJoint(*sim_, joint, def);
    return sim_->joints.slots.id(joint);
}

Result<> World::removeJoint(JointId joint) {
    const StrictFloats strict;
    if (!contains(joint)) return named(staleHandle("joint"), *sim_, joint);
    eraseJoint(*sim_, joint.index);
    return {};
}

bool World::contains(JointId joint) const { return sim_->joints.slots.contains(joint); }
std::vector<JointId> World::joints() const { return sim_->joints.slots.ids(); }

Result<JointDef> World::describe(JointId joint) const {
    if (!contains(joint)) return named(staleHandle("joint"), *sim_, joint);
    return describeJoint(*sim_, joint.index);
}

Result<> World::changeJoint(JointId joint, const JointDef& def) {
    const StrictFloats strict;
    if (!contains(joint)) return named(staleHandle("joint"), *sim_, joint);
    if (const Result<> checked = checkNewJoint(*sim_, def); !checked) return named(checked.error(), *sim_, joint);
    configureJoint(*sim_, joint.index, def);
    return {};
}

Result<JointState> World::state(JointId joint) const {
    const StrictFloats strict;
    if (!contains(joint)) return named(staleHandle("joint"), *sim_, joint);
    return jointState(*sim_, joint.index);
}

}  // namespace hazumi
