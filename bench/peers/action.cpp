// Walks the same characters and drives the same ragdolls in Hazumi and in Jolt, on one thread.
//
//   action [CHARACTERS RAGDOLLS STEPS]    by default 1000, 200 and 300
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "../../tests/ragdolls/figure.hpp"
#include "../yard.hpp"
#include "jolt_setup.hpp"
// These must come after that one.
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>

namespace {

using namespace yard;

constexpr float deltaTime = 1.0f / 60;

JPH::Vec3 toJolt(const Vec3& v) { return {v.x, v.y, v.z}; }
JPH::Vec3 toJolt(const Position& p) { return {float(p.x), float(p.y), float(p.z)}; }
JPH::Quat toJolt(const Quat& q) { return JPH::Quat(q.x, q.y, q.z, q.w).Normalized(); }

struct JoltWorld {
    JoltWorld() { system.Init(65'536, 0, 65'536, 65'536, layers, layers, layers); }

    void addFixed(const JPH::ShapeSettings* shape, JPH::Vec3 position = JPH::Vec3::sZero()) {
        bodies().CreateAndAddBody({shape, position, JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0},
                                  JPH::EActivation::DontActivate);
    }
    JPH::BodyInterface& bodies() { return system.GetBodyInterfaceNoLock(); }

    Layers layers;
    JPH::PhysicsSystem system;
    JPH::TempAllocatorImpl scratch{256 << 20};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
};

/// The engines take each step in turn, so that both meet the same noise. `own` and `jolt` take the step's number.
void race(const char* what, int steps, const auto& own, const auto& jolt) {
    const auto timeOf = [](const auto& take, int step) {  // in ms of processor time
        const std::clock_t start = std::clock();
        take(step);
        return 1000.0 * double(std::clock() - start) / CLOCKS_PER_SEC;
    };
    double ownTime = 0, joltTime = 0;
    for (int step = 1; step <= steps; ++step) {
        ownTime += timeOf(own, step);
        joltTime += timeOf(jolt, step);
    }
    std::printf("| %s | %.2f | %.2f | %.2f | ", what, ownTime / steps, joltTime / steps, joltTime / ownTime);
}

/// Each runs a circle of its own at 4 m/s.
Vec3 wishOf(std::size_t character, int step) {
    const float angle = float(character) + 0.5f * float(step) * deltaTime;
    return {4 * std::cos(angle), 0, 4 * std::sin(angle)};
}

// With stairs and keeping to the floor, as Jolt's own sample has them.
void walkInJolt(JoltWorld& jolt, JPH::CharacterVirtual& character, Vec3 wish) {
    const bool stands = character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
    const JPH::Vec3 gravity = jolt.system.GetGravity(), fall(0, stands ? 0 : character.GetLinearVelocity().GetY(), 0);
    character.SetLinearVelocity(toJolt(wish) + fall + gravity * deltaTime);
    character.ExtendedUpdate(deltaTime, gravity, {}, {}, {}, {}, {}, jolt.scratch);
}

// They pass through each other in both, since Jolt's way to keep them apart tries every pair.
void raceCharacters(int count, int steps) {
    World world;
    JoltWorld jolt;
    const Mesh land = hills(300);
    world.addBody({.shape = land, .motion = Motion::Fixed});
    JPH::TriangleList triangles;
    const auto corner = [&](std::size_t i) { return toJolt(land.vertices[land.indices[i]]); };
    for (std::size_t i = 0; i < land.indices.size(); i += 3)
        triangles.emplace_back(corner(i), corner(i + 1), corner(i + 2));
    jolt.addFixed(JPH::Ref<JPH::ShapeSettings>(new JPH::MeshShapeSettings(triangles)));

    JPH::CharacterVirtualSettings settings;
    settings.mShape =
        new JPH::RotatedTranslatedShape({0, 0.9f, 0}, JPH::Quat::sIdentity(), new JPH::CapsuleShape(0.6f, 0.3f));
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -0.3f);
    std::vector<CharacterId> own;
    std::vector<JPH::Ref<JPH::CharacterVirtual>> theirs;
    Dice dice;
    for (int i = 0; i < count; ++i) {
        const Ray down{.origin = {dice.between(-55, 55), 9, dice.between(-55, 55)}};
        const Position feet = world.firstHit(down, {.moving = false}).point + Position{0, 0.15, 0};
        own.push_back(*world.addCharacter({.position = feet, .filter = {.layers = 2, .mask = 1}}));
        theirs.emplace_back(new JPH::CharacterVirtual(&settings, toJolt(feet), JPH::Quat::sIdentity(), &jolt.system));
    }

    const auto stepOwn = [&](int step) {
        for (std::size_t i = 0; i < own.size(); ++i) world.walk(own[i], wishOf(i, step));
        world.step();
    };
    const auto stepJolt = [&](int step) {
        for (std::size_t i = 0; i < theirs.size(); ++i) walkInJolt(jolt, *theirs[i], wishOf(i, step));
    };
    race((std::to_string(count) + " characters on a mesh").c_str(), steps, stepOwn, stepJolt);
    const auto stands = std::ranges::count_if(own, [&](CharacterId id) { return world.state(id)->onGround; });
    const auto supported = std::ranges::count_if(theirs, [](const auto& one) { return one->IsSupported(); });
    std::printf("%td and %td on the ground |\n", stands, supported);
}

/// A Hazumi ragdoll's bodies and joints in Jolt, with the motors that its Ragdoll class drives. Its root is kinematic.
class JoltRagdoll {
public:
    JoltRagdoll(JoltWorld& jolt, const World& world, const Ragdoll& doll, JPH::uint group) : parts_(doll.bones.size()) {
        const JPH::Ref<JPH::GroupFilterTable> filter = new JPH::GroupFilterTable(JPH::uint(parts_.size()));
        const auto boneOf = [&](BodyId body) {
            const auto owns = [&](const RagdollBone& bone) { return bone.joint && bone.body == body; };
            return JPH::uint(std::ranges::find_if(doll.bones, owns) - doll.bones.begin());
        };
        for (JPH::uint i = 0; i < parts_.size(); ++i) {
            if (!doll.bones[i].joint) continue;
            const JointDef joint = *world.describe(doll.bones[i].joint);
            const bool isRoot = joint.type != JointType::Ball;
            parts_[i].body = addBody(jolt, world, joint.a, isRoot, {filter, group, i});
            if (isRoot) continue;
            parts_[i].parent = boneOf(joint.b);
            filter->DisableCollision(i, parts_[i].parent);
            addJoint(jolt, parts_[i], joint);
        }
        for (const auto [a, b] : world.ignoredPairs())
            if (boneOf(a) < parts_.size()) filter->DisableCollision(boneOf(a), boneOf(b));
    }

    void drive(const std::vector<Pose>& poses) {
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            const Part& part = parts_[i];
            if (part.joint != nullptr) {
                part.joint->SetTargetOrientationBS(toJolt(inverse(poses[part.parent].rotation) * poses[i].rotation));
            } else if (part.body != nullptr) {
                part.body->MoveKinematic(toJolt(poses[i].position), toJolt(poses[i].rotation), deltaTime);
            }
        }
    }

    [[nodiscard]] Quat rotationOf(std::size_t bone) const {
        const JPH::Quat q = parts_[bone].body->GetRotation();
        return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()};
    }

private:
    struct Part {
        JPH::Body* body = nullptr;
        JPH::SwingTwistConstraint* joint = nullptr;
        JPH::uint parent = 0;
    };

    static JPH::Body* addBody(JoltWorld& jolt, const World& world, BodyId id, bool isRoot,
                              const JPH::CollisionGroup& group) {
        const BodyDef def = *world.describe(id);
        const hazumi::Part& part = std::get<Compound>(def.shape.kind()).parts[0];
        JPH::Ref<JPH::Shape> shape;
        if (const auto* capsule = std::get_if<Capsule>(&part.shape.kind())) {
            shape = new JPH::CapsuleShape(std::max(capsule->height / 2, 1e-3f), capsule->radius);
        } else {
            shape = new JPH::BoxShape(toJolt(std::get<Box>(part.shape.kind()).size) / 2, 0.01f);
        }
        JPH::BodyCreationSettings settings(
            new JPH::RotatedTranslatedShape(toJolt(part.position), toJolt(part.rotation), shape), toJolt(def.position),
            toJolt(def.rotation), isRoot ? JPH::EMotionType::Kinematic : JPH::EMotionType::Dynamic, 1);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride = {*def.mass, JPH::Mat44::sScale(toJolt(*def.inertia))};
        settings.mCollisionGroup = group;
        JPH::Body* body = jolt.bodies().CreateBody(settings);
        jolt.bodies().AddBody(body->GetID(), JPH::EActivation::Activate);
        return body;
    }

    void addJoint(JoltWorld& jolt, Part& part, const JointDef& joint) {
        JPH::Body &parent = *parts_[part.parent].body, &child = *part.body;
        const auto place = [](const JPH::Body& body, const Pose& frame, JPH::Vec3& position, JPH::Vec3& x,
                              JPH::Vec3& y) {
            position = toJolt(frame.position) - body.GetShape()->GetCenterOfMass();
            x = toJolt(frame.rotation).RotateAxisX();
            y = toJolt(frame.rotation).RotateAxisY();
        };
        JPH::SwingTwistConstraintSettings settings;
        settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
        place(parent, joint.frames->b, settings.mPosition1, settings.mTwistAxis1, settings.mPlaneAxis1);
        place(child, joint.frames->a, settings.mPosition2, settings.mTwistAxis2, settings.mPlaneAxis2);
        settings.mNormalHalfConeAngle = settings.mPlaneHalfConeAngle = *joint.cone;
        settings.mTwistMinAngle = joint.limit->min;
        settings.mTwistMaxAngle = joint.limit->max;
        settings.mSwingMotorSettings = settings.mTwistMotorSettings =
            JPH::MotorSettings(20, 2);  // Hz, and damping ratio
        part.joint = static_cast<JPH::SwingTwistConstraint*>(settings.Create(parent, child));
        part.joint->SetSwingMotorState(JPH::EMotorState::Position);
        part.joint->SetTwistMotorState(JPH::EMotorState::Position);
        jolt.system.AddConstraint(part.joint);
    }

    std::vector<Part> parts_;  // by bone
};

// They walk in rows, each at its own phase, with their feet just clear of a floor.
void raceRagdolls(int count, int steps) {
    World world;
    JoltWorld jolt;
    world.addBody({.shape = Box{.size = {200, 2, 200}}, .motion = Motion::Fixed, .position = {0, -1, 0}});
    jolt.addFixed(JPH::Ref<JPH::ShapeSettings>(new JPH::BoxShapeSettings({100, 1, 100})), {0, -1, 0});

    const RagdollDef human = figure::human();
    std::vector<std::vector<std::vector<Pose>>> poses(static_cast<std::size_t>(count));  // by figure, step and bone
    std::vector<Ragdoll> own;
    std::vector<JoltRagdoll> theirs;
    for (int i = 0; auto& track : poses) {
        const int row = i / 20, column = i % 20;
        for (int step = 0; step <= steps; ++step) {
            const Pose place{{2.0 * column, 0.06, 2.0 * row + 1.5 * step * deltaTime}, {}};
            track.push_back(figure::posed(human, place, figure::walking(human, step * deltaTime + 0.37 * i)));
        }
        own.push_back(*world.addRagdoll(human));
        world.setRagdollPoses(own.back(), track[0]);
        theirs.emplace_back(jolt, world, own.back(), i++);
    }
    jolt.system.OptimizeBroadPhase();

    const auto stepOwn = [&](int step) {
        for (std::size_t i = 0; i < own.size(); ++i) world.driveRagdoll(own[i], poses[i][std::size_t(step)]);
        world.step();
    };
    const auto stepJolt = [&](int step) {
        for (std::size_t i = 0; i < theirs.size(); ++i) theirs[i].drive(poses[i][std::size_t(step)]);
        jolt.system.Update(deltaTime, 1, &jolt.scratch, &jolt.jobs);
    };
    race((std::to_string(count) + " powered ragdolls").c_str(), steps, stepOwn, stepJolt);

    float ownError = 0, joltError = 0;
    for (std::size_t i = 0; i < own.size(); ++i)
        for (std::size_t bone = 0; bone < human.bones.size(); ++bone) {
            if (!own[i].bones[bone].joint) continue;
            const auto errorOf = [&](Quat found) {
                return length(turnOf(found * inverse(poses[i].back()[bone].rotation)));
            };
            ownError = std::max(ownError, errorOf(world.state(own[i].bones[bone].body)->rotation));
            joltError = std::max(joltError, errorOf(theirs[i].rotationOf(bone)));
        }
    std::printf("at worst %.1f and %.1f degrees off |\n", ownError * 180 / pi, joltError * 180 / pi);
}

}  // namespace

int main(int count, char** words) {
    const auto number = [&](int place, int usual) { return count > place ? std::atoi(words[place]) : usual; };
    const JoltLibrary library;
    std::puts("| ms a step | Hazumi | Jolt | times as fast | at the end |\n| --- | --- | --- | --- | --- |");
    raceCharacters(number(1, 1000), number(3, 300));
    raceRagdolls(number(2, 200), number(3, 300));
}
