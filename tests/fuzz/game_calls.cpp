#include "fuzz/game_calls.hpp"

#include <cmath>
#include <span>

#include "fuzz/targets.hpp"

namespace hazumi::fuzz {
namespace {

HazumiBone chooseBone(Choices& in, std::uint32_t index) {
    constexpr std::array names{"Hips", "Spine", "LeftArm", "LeftForeArm", "RightUpLeg", "RightLeg", "Head", ""};
    HazumiBone bone = hazumiDefaultBone();
    bone.name = names[in.below(names.size())];
    if (index > 0) bone.parent = {!in.seldom(), in.below(index)};
    bone.pose.position = in.vector<HazumiPosition>(-1, 1);
    if (in.seldom()) bone.role = in.below(HAZUMI_BONE_ROLE_LIMB + 2);
    if (in.seldom()) bone.radius = {true, in.number(0.02f, 0.34f)};
    return bone;
}

void varyWheel(HazumiWheelDef& wheel, Choices& in) {
    switch (in.below(16)) {
        case 0: wheel.radius = in.number(0.1f, 0.9f); break;
        case 1: wheel.width = {true, in.number(0.1f, 0.9f)}; break;
        case 2: wheel.inertia = {true, in.number(0.1f, 4)}; break;
        case 3: wheel.drive = {true, in.number(0, 1)}; break;
        case 4: wheel.brakeTorque = {true, in.number(0, 160)}; break;
        case 5: wheel.suspension.stiffness = {true, in.number(1, 1600)}; break;
        case 6: wheel.suspension.travel = {true, in.number(0, 1)}; break;
        case 7: wheel.suspension.dampingRatio = wheel.suspension.antiRoll = in.number(0, 2); break;
        case 8: wheel.tyre.grip = wheel.tyre.slidingGrip = in.number(0, 2); break;
        case 9: wheel.tyre.peakSlip = {true, in.number(0, 1)}; break;
        default: break;
    }
}

HazumiVehicleDef chooseVehicle(Choices& in, HazumiArena* arena) {
    HazumiVehicleDef def = hazumiDefaultVehicleDef();
    def.kind = in.below(4);
    def.assists = in.often();
    fill(def.wheels, 1 + in.below(4), arena, [&] {
        HazumiWheelDef wheel = hazumiDefaultWheelDef();
        wheel.position = {in.number(-1, 1), in.number(-2, 0), in.number(-1, 1)};
        varyWheel(wheel, in);
        return wheel;
    });
    if (in.seldom()) def.up = in.vector<HazumiVec3>(-1, 1);
    if (in.seldom()) def.maxSteer = in.number(0, 1.5f);
    if (in.seldom()) def.dragArea = in.number(0, 2);
    if (in.seldom()) def.drivetrain.torque = {true, in.number(0, 160)};
    if (in.seldom()) def.drivetrain.maxRpm = in.number(1000, 9000);
    if (in.seldom()) fill(def.drivetrain.gears, in.below(3), arena, [&] { return in.number(0.5f, 4); });
    if (in.seldom()) fill(def.drivetrain.torqueCurve, in.below(4), arena, [&] { return in.number(0, 1); });
    return def;
}

bool hasOddSum(void* /*context*/, HazumiBodyId a, HazumiBodyId b) { return (a.index + b.index) % 2 == 1; }

void makeBelt(void* /*context*/, HazumiPendingContact* contact) {
    contact->enabled = contact->speed < 8;
    contact->restitution = contact->speed - 1;  // at times one that no material could have
    contact->surfaceVelocity.x = 1;
}

}  // namespace

HazumiStatus GameCaller::addRagdoll() {
    HazumiRagdollDef def = hazumiDefaultRagdollDef();
    if (in_.seldom()) def.mass = {true, in_.number(1, 100)};
    std::uint32_t index = 0;
    fill(def.bones, 1 + in_.below(5), arena_, [&] { return chooseBone(in_, index++); });
    HazumiRagdoll doll{};
    const HazumiStatus status = hazumiAddRagdoll(world_, &def, arena_, &doll);
    if (status != HAZUMI_OK) return status;
    bones_.assign(doll.bones.items, doll.bones.items + doll.bones.count);
    for (const HazumiRagdollBone& bone : bones_) {
        bodies_.push_back(bone.body);
        joints_.push_back(bone.joint);
    }
    return status;
}

HazumiStatus GameCaller::onRagdoll() {
    const std::uint32_t call = bones_.empty() ? 0 : in_.below(8);
    if (call == 0) return addRagdoll();
    const HazumiRagdoll doll{{bones_.data(), bones_.size()}, {}};
    HazumiFloatList strengths;
    HazumiPoseList poses, earlier;
    fill(strengths, in_.often() ? 1 : bones_.size(), arena_, [&] { return in_.number(0, 1); });
    fill(poses, bones_.size(), arena_, [&] { return chooseCPose(in_); });
    switch (call) {
        case 1: return hazumiRemoveRagdoll(world_, &doll);
        case 2: return hazumiRelaxRagdoll(world_, &doll);
        case 3:
            if (hazumiRagdollPoses(world_, &doll, arena_, &earlier) != HAZUMI_OK) earlier = {};
            return hazumiSetRagdollPoses(world_, &doll, poses, earlier);
        default: return hazumiDriveRagdoll(world_, &doll, poses, strengths);
    }
}

HazumiStatus GameCaller::onVehicle() {
    HazumiVehicleDef def = hazumiDefaultVehicleDef();
    HazumiVehicleState state{};
    const bool exists = hazumiVehicleState(world_, chassis_, arena_, &state) == HAZUMI_OK;
    for (const HazumiWheelState& wheel : std::span(state.wheels.items, state.wheels.count))
        require(std::isfinite(wheel.load) && std::isfinite(wheel.spin) && std::isfinite(wheel.pose.position.y),
                "wheels are finite");
    switch (exists ? in_.below(6) : 0) {
        case 0:
            chassis_ = anyBody();
            def = chooseVehicle(in_, arena_);
            return hazumiSetVehicle(world_, chassis_, &def);
        case 1: return hazumiRemoveVehicle(world_, chassis_);
        case 2: hazumiDescribeVehicle(world_, chassis_, arena_, &def); return hazumiSetVehicle(world_, chassis_, &def);
        default:
            def.input.throttle = in_.number(-1, 1);
            def.input.steering = in_.number(-1, 1);
            if (in_.seldom()) def.input.brake = def.input.handbrake = in_.number(0, 1);
            if (in_.seldom()) def.input.gear = {true, static_cast<std::int32_t>(in_.below(9)) - 2};
            return hazumiDrive(world_, chassis_, &def.input);
    }
}

HazumiStatus GameCaller::editTerrain() {
    if (land_.generation == 0) {
        HazumiBodyDef def = hazumiDefaultBodyDef();
        def.motion = HAZUMI_MOTION_FIXED;
        def.shape = hazumiDefaultShape(HAZUMI_SHAPE_TERRAIN);
        def.shape.terrain.columns = def.shape.terrain.rows = 5;
        fill(def.shape.terrain.heights, 25, arena_, [] { return -1.0f; });
        const HazumiStatus status = hazumiAddBody(world_, &def, &land_);
        bodies_.push_back(land_);
        return status;
    }
    HazumiTerrainEdit edit = hazumiDefaultTerrainEdit();
    edit.column = in_.below(5);
    edit.row = in_.below(5);
    edit.columns = 1 + in_.below(2);
    edit.material.id = in_.below(3);
    fill(edit.heights, in_.below(3) * edit.columns, arena_, [&] { return in_.number(-2, 0); });
    for (HazumiIndexList* cells : {&edit.holes, &edit.filled, &edit.painted})
        fill(*cells, in_.below(3), arena_, [&] { return in_.below(17); });
    return hazumiEditTerrain(world_, in_.seldom() ? anyBody() : land_, &edit);
}

HazumiStatus GameCaller::onShape() {
    const HazumiBodyId body = anyBody();
    switch (in_.below(8)) {
        case 0: return hazumiRemovePart(world_, body, in_.below(3));
        case 1: {
            const HazumiPose pose = chooseCPose(in_);
            return hazumiMovePart(world_, body, in_.below(3), &pose);
        }
        case 2: {
            const HazumiPart part = choosePart(in_, arena_);
            return hazumiAddPart(world_, body, &part, nullptr);
        }
        case 3: {
            const auto scale = in_.vector<HazumiVec3>(-2, 2);
            return hazumiSetBodyField(world_, body, offsetof(HazumiBodyDef, scale), &scale, sizeof scale);
        }
        default: return editTerrain();
    }
}

HazumiStatus GameCaller::onCharacter(HazumiCharacterId character) {
    const auto vector = in_.vector<HazumiVec3>(-8, 8);
    switch (in_.below(4)) {
        case 0: return hazumiLaunch(world_, character, vector);
        case 1: return hazumiSetHeight(world_, character, in_.number(0.5f, 2.5f));
        case 2: return hazumiTouches(world_, character, arena_, nullptr);
        default:
            return hazumiSetCharacterField(world_, character, offsetof(HazumiCharacterDef, heading), &vector.x,
                                           sizeof vector.x);
    }
}

HazumiStatus GameCaller::ask() {
    const HazumiBodyId ignored = anyBody();
    HazumiQueryFilter filter = hazumiDefaultQueryFilter();
    filter.ignoreAll = {&ignored, 1};
    filter.mayLeave = in_.often();
    const HazumiPose pose = chooseCPose(in_);
    const HazumiRay ray{pose.position, in_.vector<HazumiVec3>(-1, 1), in_.number(0, 8)};
    const std::uint32_t call = in_.below(7);
    const HazumiShape shape = chooseCShape(in_, arena_), *cast = in_.often() ? &shape : nullptr;
    const HazumiFeature feature{ignored, in_.below(3), in_.below(40)};
    switch (call) {
        case 0: return hazumiAnyHit(world_, cast, pose.rotation, &ray, &filter, nullptr);
        case 1: return hazumiAllHits(world_, cast, pose.rotation, &ray, &filter, arena_, nullptr);
        case 2: return hazumiBodiesInBox(world_, pose.position, {2, 2, 2}, &filter, arena_, nullptr);
        case 3: return hazumiPrepareShape(world_, &shape);
        case 4: return hazumiForgetShape(world_, &shape);
        case 5: return hazumiMaterialOf(world_, &feature, nullptr);
        default: return hazumiImmersion(world_, ignored, nullptr);
    }
}

HazumiStatus GameCaller::onWorld() {
    if (in_.often()) {
        HazumiPressureBlast blast = hazumiDefaultPressureBlast();
        blast.center = in_.vector<HazumiPosition>(-2, 2);
        blast.radius = in_.number(1, 5);
        blast.impulsePerArea = in_.number(0, 1600);
        blast.maxSpeed = in_.number(0, 32);
        return hazumiApplyPressureBlast(world_, &blast);
    }
    HazumiContactHooks hooks = hazumiDefaultContactHooks();
    if (in_.often()) hooks.filterPair = hasOddSum;
    if (in_.often()) hooks.changeContact = makeBelt;
    return hazumiSetContactHooks(world_, &hooks);
}

}  // namespace hazumi::fuzz
