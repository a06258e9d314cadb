// Random sequences of calls to the C API.
#include <cmath>

#include "capi/call.hpp"
#include "fuzz/game_calls.hpp"
#include "fuzz/targets.hpp"

namespace hazumi::fuzz {
namespace {

HazumiWorld* createScalarWorld() {
    HazumiHost host = hazumiDefaultHost();
    host.instructionSet = HAZUMI_INSTRUCTION_SET_SCALAR;
    HazumiWorld* world = nullptr;
    hazumiCreateWorld(&host, &world);
    return world;
}

/// It keeps every id that it was given, so it also uses stale ones.
class Caller {
public:
    Caller() {
        HazumiBodyDef floor = hazumiDefaultBodyDef();
        floor.shape = hazumiDefaultShape(HAZUMI_SHAPE_PLANE);
        floor.motion = HAZUMI_MOTION_FIXED;
        floor.position.y = -2;
        hazumiAddBody(world_, &floor, bodies_.data());
    }
    Caller(const Caller&) = delete;
    Caller& operator=(const Caller&) = delete;
    ~Caller() {
        hazumiDestroySnapshot(snapshot_);
        hazumiDestroyArena(arena_);
        hazumiDestroyWorld(world_);
    }

    void call(Choices in) {
        in_ = in;
        constexpr std::array calls{&Caller::addBody,   &Caller::addBody,     &Caller::addBody,   &Caller::onBody,
                                   &Caller::onBody,    &Caller::push,        &Caller::addJoint,  &Caller::addJoint,
                                   &Caller::onJoint,   &Caller::onCharacter, &Caller::ask,       &Caller::onWorld,
                                   &Caller::takeSteps, &Caller::takeSteps,   &Caller::takeSteps, &Caller::takeSteps,
                                   &Caller::play,      &Caller::play,        &Caller::play,      &Caller::play};
        const std::uint64_t before = hazumiHash(world_);
        const HazumiStatus status = (this->*calls[in_.below(calls.size())])();
        require(status == HAZUMI_OK || hazumiHash(world_) == before, "a refused call changes nothing");
        requireFinite(world());
        requireFiniteReports(world());
        hazumiClearArena(arena_);
    }

    World& world() { return world_->world; }

private:
    template <class Id>
    Id anyOf(const std::vector<Id>& ids) {
        return ids[in_.below(ids.size())];
    }

    template <class Id, class Def>
    HazumiStatus add(HazumiStatus (*function)(HazumiWorld*, const Def*, Id*), const Def& def, std::vector<Id>& ids) {
        Id id{};
        const HazumiStatus status = function(world_, &def, &id);
        if (status == HAZUMI_OK) ids.push_back(id);
        return status;
    }

    HazumiStatus addBody() {
        HazumiBodyDef def = hazumiDefaultBodyDef();
        const HazumiPose pose = chooseCPose(in_);
        def.position = pose.position;
        def.rotation = pose.rotation;
        def.shape = chooseCShape(in_, arena_);
        if (in_.seldom() || def.shape.type == HAZUMI_SHAPE_HEIGHT_FIELD) def.motion = 1 + in_.below(2);
        vary(def, in_, arena_);
        return add(hazumiAddBody, def, bodies_);
    }

    HazumiStatus onBody() {
        const HazumiBodyId body = anyOf(bodies_);
        const HazumiPose pose = chooseCPose(in_);
        HazumiBodyDef def = hazumiDefaultBodyDef();
        switch (in_.below(9)) {
            case 0: return hazumiRemoveBody(world_, body);
            case 1: return hazumiSetPose(world_, body, &pose);
            case 2: return hazumiMoveTo(world_, body, &pose);
            case 3: return hazumiSetScale(world_, body, in_.vector<HazumiVec3>(0.25f, 2.25f));
            case 4: return hazumiSetEnabled(world_, body, in_.often());
            case 5: return hazumiWake(world_, body);
            case 6: return hazumiIgnorePair(world_, body, anyOf(bodies_), true);
            default:
                hazumiDescribeBody(world_, body, arena_, &def);
                vary(def, in_, arena_);
                return hazumiChangeBody(world_, body, &def);
        }
    }

    HazumiStatus push() {
        const HazumiBodyId body = anyOf(bodies_);
        const auto vector = in_.vector<HazumiVec3>(-80, 80);
        const HazumiBlast blast{in_.vector<HazumiPosition>(-2, 2), in_.number(1, 5), vector.x, ~0ULL, {}};
        switch (in_.below(7)) {
            case 0: return hazumiSetVelocity(world_, body, vector);
            case 1: return hazumiSetAngularVelocity(world_, body, vector);
            case 2: return hazumiApplyForce(world_, body, vector, &blast.center);
            case 3: return hazumiApplyTorque(world_, body, vector);
            case 4: return hazumiApplyImpulse(world_, body, vector, &blast.center);
            case 5: return hazumiApplyAngularImpulse(world_, body, vector);
            default: return hazumiApplyBlast(world_, &blast);
        }
    }

    HazumiStatus addJoint() {
        HazumiJointDef def = hazumiDefaultJointDef();
        def.type = in_.below(HAZUMI_JOINT_PATH + 1);
        def.a = anyOf(bodies_);
        if (!in_.seldom()) def.b = anyOf(bodies_);
        def.anchor = in_.vector<HazumiPosition>(-2, 2);
        if (in_.often()) def.anchorB = {true, in_.vector<HazumiPosition>(-2, 2)};
        if (in_.often()) def.axis = in_.vector<HazumiVec3>(-1, 1);
        vary(def, in_, arena_);
        return add(hazumiAddJoint, def, joints_);
    }

    HazumiStatus onJoint() {
        const HazumiJointId joint = anyOf(joints_);
        if (in_.often()) return hazumiRemoveJoint(world_, joint);
        HazumiJointDef def = hazumiDefaultJointDef();
        hazumiDescribeJoint(world_, joint, arena_, &def);
        if (in_.seldom()) def.b = anyOf(bodies_);
        vary(def, in_, arena_);
        return hazumiChangeJoint(world_, joint, &def);
    }

    HazumiStatus onCharacter() {
        const HazumiCharacterId character = anyOf(characters_);
        HazumiCharacterDef def = hazumiDefaultCharacterDef();
        HazumiCharacterState state{};
        if (hazumiCharacterState(world_, character, &state) == HAZUMI_OK) bodies_.push_back(state.body);
        hazumiDescribeCharacter(world_, character, arena_, &def);
        vary(def, in_);
        switch (character.generation == 0 ? 0 : in_.below(6)) {
            case 0: return add(hazumiAddCharacter, def, characters_);
            case 1: return hazumiRemoveCharacter(world_, character);
            case 2: return hazumiChangeCharacter(world_, character, &def);
            case 3: return hazumiJump(world_, character, in_.number(0, 8));
            default: return hazumiWalk(world_, character, in_.vector<HazumiVec3>(-8, 8));
        }
    }

    HazumiStatus ask() {
        const HazumiPose pose = chooseCPose(in_);
        const HazumiRay ray{pose.position, in_.vector<HazumiVec3>(-1, 1), in_.often() ? in_.number(0, 8) : infinity};
        const HazumiShape shape = chooseCShape(in_, arena_);
        HazumiQueryHit hit{};
        HazumiDebugGeometry geometry;
        HazumiSurface surface;
        switch (in_.below(6)) {
            case 0: hazumiCastRay(world_, &ray, nullptr, &hit); break;
            case 1: hazumiCastShape(world_, &shape, pose.rotation, &ray, nullptr, &hit); break;
            case 2: hazumiClosestPoint(world_, pose.position, ray.maxDistance, nullptr, &hit); break;
            case 3: return hazumiOverlaps(world_, &shape, &pose, nullptr, arena_, nullptr);
            case 4: return hazumiTriangulate(&shape, arena_, &surface);
            default: return hazumiDebugGeometry(world_, arena_, &geometry);
        }
        require(std::isfinite(hit.point.x + hit.point.y + hit.point.z + hit.normal.x + hit.normal.y + hit.normal.z),
                "queries find finite points");
        return HAZUMI_OK;
    }

    HazumiStatus onWorld() {
        HazumiWorldSettings settings;
        HazumiByteList bytes;
        HazumiScene scene;
        switch (in_.below(6)) {
            case 0: return hazumiSave(world_, snapshot_);
            case 1: return hazumiRestore(world_, snapshot_);
            case 2: hazumiSaveState(world_, 0, arena_, &bytes); return hazumiLoadState(world_, bytes, 0, nullptr);
            case 3:
                hazumiCaptureScene(world_, nullptr, nullptr, arena_, &scene);
                return hazumiWriteScene(&scene, arena_, nullptr);
            default:
                hazumiSettings(world_, &settings);
                vary(settings, in_);
                return hazumiSetSettings(world_, &settings);
        }
    }

    HazumiStatus play() {
        constexpr std::array calls{&GameCaller::onRagdoll, &GameCaller::onRagdoll, &GameCaller::onVehicle,
                                   &GameCaller::onVehicle, &GameCaller::onShape,   &GameCaller::onShape,
                                   &GameCaller::ask,       &GameCaller::onWorld};
        if (in_.seldom()) return game_.onCharacter(anyOf(characters_));
        return (game_.*calls[in_.below(calls.size())])();
    }

    HazumiStatus takeSteps() {
        if (in_.often()) return hazumiStep(world_);
        return hazumiAdvance(world_, in_.number(0, 0.15f), nullptr);
    }

    Choices in_{{}};
    HazumiWorld* world_ = createScalarWorld();
    HazumiArena* arena_ = hazumiCreateArena();
    HazumiSnapshot* snapshot_ = hazumiCreateSnapshot();
    std::vector<HazumiBodyId> bodies_{{}};
    std::vector<HazumiJointId> joints_{{}};
    std::vector<HazumiCharacterId> characters_{{}};
    GameCaller game_{world_, arena_, in_, bodies_, joints_};
};

}  // namespace

void runCalls(std::string_view input) {
    Caller caller;
    Choices in(input);
    for (int count = 0; count < 48 && !in.empty(); ++count) caller.call(in.take(48));
    caller.world().setContactHooks({});  // a saved state holds none
    requireRestorable(caller.world());
}

}  // namespace hazumi::fuzz
