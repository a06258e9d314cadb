// The world: it owns bodies, joints and characters, and moves them on in fixed steps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "hazumi/body.hpp"           // IWYU pragma: export
#include "hazumi/character.hpp"      // IWYU pragma: export
#include "hazumi/contact_hooks.hpp"  // IWYU pragma: export
#include "hazumi/debug.hpp"          // IWYU pragma: export
#include "hazumi/events.hpp"         // IWYU pragma: export
#include "hazumi/joint.hpp"          // IWYU pragma: export
#include "hazumi/limits.hpp"         // IWYU pragma: export
#include "hazumi/query.hpp"          // IWYU pragma: export
#include "hazumi/ragdoll.hpp"        // IWYU pragma: export
#include "hazumi/result.hpp"         // IWYU pragma: export
#include "hazumi/settings.hpp"       // IWYU pragma: export
#include "hazumi/shape_tools.hpp"    // IWYU pragma: export
#include "hazumi/soft_body.hpp"      // IWYU pragma: export
#include "hazumi/vehicle.hpp"        // IWYU pragma: export

namespace hazumi {

struct Simulation;

/// A world's state in memory. It shares geometry with the world, and saving into it again reuses its memory.
class Snapshot {
public:
    Snapshot();
    Snapshot(Snapshot&& other) noexcept;
    Snapshot& operator=(Snapshot&& other) noexcept;
    ~Snapshot();

private:
    friend class World;
    struct Data;
    std::unique_ptr<Data> data_;
};

struct LoadReport {
    /// False if another simulation version saved the state: it is whole, but the outcome may differ.
    bool exact = true;
};

/// A game's own code, for `advance` to call around each of its steps. It may do to the world whatever can be done
/// between two calls of `step`. It runs on the caller's thread, and must not throw.
struct StepHooks {
    std::function<void()> before{};  ///< the place for forces, `moveTo` and `walk`
    std::function<void()> after{};   ///< it sees the events of that one step
};

/// One thread at a time may change a world. While none does, any number may call its const functions.
class World {
public:
    explicit World(const Host& host = {});
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    [[nodiscard]] const WorldSettings& settings() const;
    Result<> setSettings(const WorldSettings& settings);
    /// The threads and the instruction set in use.
    [[nodiscard]] Host host() const;

    // Time

    void step();
    /// Takes as many steps as fit into `seconds` and what earlier calls left over, and returns their number.
    /// The events of all of them are kept.
    Result<int> advance(double seconds);
    Result<int> advance(double seconds, const StepHooks& hooks);
    [[nodiscard]] std::uint64_t stepCount() const;
    [[nodiscard]] double time() const;  ///< s

    // Bodies

    Result<BodyId> addBody(const BodyDef& def);
    /// Removes its joints too.
    Result<> removeBody(BodyId body);
    [[nodiscard]] bool contains(BodyId body) const;
    [[nodiscard]] std::vector<BodyId> bodies() const;  ///< by index

    /// The body as it is now. Change any field and pass it to `changeBody`.
    [[nodiscard]] Result<BodyDef> describe(BodyId body) const;
    Result<> changeBody(BodyId body, const BodyDef& def);
    /// Changes one field and leaves the others as they are now: `world.set(body, &BodyDef::gravityScale, 0.5f)`.
    /// A mass replaces a density, and the reverse.
    template <class T>
    Result<> set(BodyId body, T BodyDef::* field, const std::type_identity_t<T>& value) {
        Result<BodyDef> def = describe(body);
        if (!def) return def.error();
        const bool hadMass = def->mass.has_value();
        (*def).*field = value;
        if (def->mass && def->density) (hadMass ? def->mass : def->density).reset();
        return changeBody(body, *def);
    }

    [[nodiscard]] Result<BodyState> state(BodyId body) const;
    [[nodiscard]] Result<MassProperties> massProperties(BodyId body) const;
    /// The pose to draw: after `advance` it lies between the last two steps, and after `step` it is the latest.
    [[nodiscard]] Result<Pose> interpolatedPose(BodyId body) const;
    /// Writes one pose for each body.
    Result<> interpolatedPoses(std::span<const BodyId> bodies, std::span<Pose> poses) const;

    /// Teleports the body.
    Result<> setPose(BodyId body, const Pose& pose);
    /// Takes a kinematic body to the pose during the next step, pushing what is in its way. Then it stops.
    Result<> moveTo(BodyId body, const Pose& target);
    Result<> setVelocity(BodyId body, Vec3 velocity);
    Result<> setAngularVelocity(BodyId body, Vec3 angularVelocity);
    /// Resizes the body in place. Its neighbours are shoved aside, and gain no speed from it.
    Result<> setScale(BodyId body, Vec3 scale);
    Result<> setEnabled(BodyId body, bool enabled);
    Result<> wake(BodyId body);
    /// Keeps two bodies from colliding with or sensing each other, or lets them again.
    Result<> ignorePair(BodyId a, BodyId b, bool ignore = true);
    [[nodiscard]] std::vector<BodyPair> ignoredPairs() const;
    /// Replaces any earlier hooks. Snapshots neither hold nor drop them.
    void setContactHooks(const ContactHooks& hooks);

    /// Parts are numbered as in hits, and a shape that is no compound is part 0. The new part is the last.
    Result<std::uint32_t> addPart(BodyId body, const Part& part);
    /// Later parts move down by one.
    Result<> removePart(BodyId body, std::uint32_t part);
    /// The pose is in the compound that holds the part.
    Result<> movePart(BodyId body, std::uint32_t part, const Pose& pose);
    /// For a body whose shape is a height field or a terrain. What lies away from the change sleeps on.
    Result<> editTerrain(BodyId body, const TerrainEdit& edit);
    /// That of the face or cell, or else of the part, or else of the body.
    [[nodiscard]] Result<Material> materialOf(const Feature& feature) const;

    /// Forces (N) and torques (N m) act during the next step. Vectors and points are in the world.
    Result<> applyForce(BodyId body, Vec3 force);
    Result<> applyForce(BodyId body, Vec3 force, Position point);
    Result<> applyTorque(BodyId body, Vec3 torque);
    /// Impulses (N s) and angular impulses (N m s) act at once.
    Result<> applyImpulse(BodyId body, Vec3 impulse);
    Result<> applyImpulse(BodyId body, Vec3 impulse, Position point);
    Result<> applyAngularImpulse(BodyId body, Vec3 impulse);
    Result<> applyBlast(const Blast& blast);
    Result<> applyPressureBlast(const PressureBlast& blast);

    // Things that break

    /// Breaks the body at once, as a blow at the point would, but pushes nothing. A structure loses the parts within
    /// `radius` m, or else the nearest. Returns the pieces; with none, as when debris is at its limit, it stays whole.
    Result<std::vector<BodyId>> breakBody(BodyId body, Position point, float radius = 0);
    /// Likewise, along the plane through a point. Neither call needs the body to be breakable.
    Result<std::vector<BodyId>> cutBody(BodyId body, Position point, Vec3 normal);
    [[nodiscard]] std::span<const Fracture> fractures() const;  ///< events, like those below
    [[nodiscard]] std::vector<Debris> debris() const;           ///< by origin, and then by number
    [[nodiscard]] Result<std::vector<DebrisFace>> debrisFaces(BodyId body) const;

    // Joints

    Result<JointId> addJoint(const JointDef& def);
    /// Wakes its bodies.
    Result<> removeJoint(JointId joint);
    [[nodiscard]] bool contains(JointId joint) const;
    [[nodiscard]] std::vector<JointId> joints() const;  ///< by index
    [[nodiscard]] Result<JointDef> describe(JointId joint) const;
    /// Cheap enough to set a motor in every step.
    Result<> changeJoint(JointId joint, const JointDef& def);
    [[nodiscard]] Result<JointState> state(JointId joint) const;

    // Characters

    Result<CharacterId> addCharacter(const CharacterDef& def);
    Result<> removeCharacter(CharacterId character);
    [[nodiscard]] bool contains(CharacterId character) const;
    [[nodiscard]] std::vector<CharacterId> characters() const;  ///< by index
    [[nodiscard]] Result<CharacterDef> describe(CharacterId character) const;
    /// A new `position` teleports it.
    Result<> changeCharacter(CharacterId character, const CharacterDef& def);
    /// Changes one field and leaves the others as they are now.
    template <class T>
    Result<> set(CharacterId character, T CharacterDef::* field, const std::type_identity_t<T>& value) {
        Result<CharacterDef> def = describe(character);
        if (!def) return def.error();
        (*def).*field = value;
        return changeCharacter(character, *def);
    }
    [[nodiscard]] Result<CharacterState> state(CharacterId character) const;
    /// The level velocity (m/s, over its ground) that it tries for in each step from now on.
    Result<> walk(CharacterId character, Vec3 velocity);
    /// Leaves the ground at `speed` m/s in the next step, if it stands on any.
    Result<> jump(CharacterId character, float speed);
    /// Puts it in flight at this velocity (m/s, in the world), from the ground or the air. Walking adds to that.
    Result<> launch(CharacterId character, Vec3 velocity);
    /// Crouches or stands up, with its feet in place. It fails with ErrorCode::NoRoom if its head would hit something.
    Result<> setHeight(CharacterId character, float height);
    [[nodiscard]] Result<std::vector<CharacterTouch>> touches(CharacterId character) const;

    // Ragdolls. A list of poses has one for each bone, in the world.

    /// It starts limp.
    Result<Ragdoll> addRagdoll(const RagdollDef& def);
    /// Removes those of its bodies that are left.
    void removeRagdoll(const Ragdoll& ragdoll);
    /// Has its joints take it to the poses by the end of the next step, and hold it there. A strength of 1 is an
    /// athlete's, and 0 is limp. The root's is that with which the whole is held in its place in the world.
    Result<> driveRagdoll(const Ragdoll& ragdoll, std::span<const Pose> poses, float strength = 1);
    Result<> driveRagdoll(const Ragdoll& ragdoll, std::span<const Pose> poses, std::span<const float> strengths);
    /// Lets it go limp, moving as it is.
    void relaxRagdoll(const Ragdoll& ragdoll);
    /// Teleports it, and leaves it limp. It is at rest, or moves as if it had been at `earlier` a step ago.
    Result<> setRagdollPoses(const Ragdoll& ragdoll, std::span<const Pose> poses, std::span<const Pose> earlier = {});
    /// The poses to draw, as from `interpolatedPose`.
    [[nodiscard]] Result<std::vector<Pose>> ragdollPoses(const Ragdoll& ragdoll) const;

    // Vehicles. Each goes by the id of its chassis, and is removed with it.

    /// Makes a body a vehicle, or changes the one that it is.
    Result<> setVehicle(BodyId chassis, const VehicleDef& def);
    /// Leaves the body.
    Result<> removeVehicle(BodyId chassis);
    [[nodiscard]] std::vector<BodyId> vehicles() const;  ///< by index
    [[nodiscard]] Result<VehicleDef> describeVehicle(BodyId chassis) const;
    /// The input holds for each step from now on.
    Result<> drive(BodyId chassis, const VehicleInput& input);
    [[nodiscard]] Result<VehicleState> vehicleState(BodyId chassis) const;

    // Fluids

    /// The share of its volume that the last step found in the densest fluid that it is in.
    [[nodiscard]] Result<float> immersion(BodyId body) const;
    /// An event, like those below.
    [[nodiscard]] std::span<const Splash> splashes() const;

    // Soft bodies

    Result<SoftBodyId> addSoftBody(const SoftBodyDef& def);
    Result<> removeSoftBody(SoftBodyId softBody);
    [[nodiscard]] bool contains(SoftBodyId softBody) const;
    [[nodiscard]] std::vector<SoftBodyId> softBodies() const;  ///< by index
    /// As it was added.
    [[nodiscard]] Result<SoftBodyDef> describe(SoftBodyId softBody) const;
    [[nodiscard]] Result<SoftBodyState> state(SoftBodyId softBody) const;
    [[nodiscard]] Result<SoftPoint> softPoint(SoftBodyId softBody, std::uint32_t point) const;
    /// Writes where to draw each point, in m from `origin`. As with poses, after `advance` that is between two steps.
    Result<> interpolatedPoints(SoftBodyId softBody, std::span<Vec3> points, Position origin = {}) const;
    /// The links of a rope, or the triangles of a cloth, that are torn. Link i joins the points i and i + 1.
    [[nodiscard]] Result<std::vector<std::uint32_t>> tears(SoftBodyId softBody) const;
    [[nodiscard]] Result<std::vector<SoftTouch>> softTouches(SoftBodyId softBody) const;
    [[nodiscard]] std::span<const SoftEvent> softEvents() const;  ///< of the last step or advance
    /// Takes a point to `target` during the next step, and pins it there.
    Result<> movePoint(SoftBodyId softBody, std::uint32_t point, Position target);
    /// Ties a point to a body, as the two now stand.
    Result<> tiePoint(SoftBodyId softBody, std::uint32_t point, BodyId body);
    Result<> releasePoint(SoftBodyId softBody, std::uint32_t point);
    /// Adds an impulse (N s) to a point, at once.
    Result<> pushPoint(SoftBodyId softBody, std::uint32_t point, Vec3 impulse);
    /// Winds a rope in or out during the next step, to `length` m. Its mass stays the same.
    Result<> setRopeLength(SoftBodyId softBody, float length);
    Result<> setWind(SoftBodyId softBody, Vec3 wind);
    /// The first soft body in the layers of `mask` that a ray meets.
    [[nodiscard]] Result<SoftHit> castSoftRay(const Ray& ray, std::uint64_t mask = ~std::uint64_t{0}) const;

    // Events of the last `step` or `advance`, valid until the next. What a change between steps causes, such as
    // the end of a removed body's contacts, comes with the next step's.

    [[nodiscard]] std::span<const BodyPair> contactBegins() const;
    [[nodiscard]] std::span<const BodyPair> contactEnds() const;
    [[nodiscard]] std::span<const Hit> hits() const;
    [[nodiscard]] std::span<const SensorEvent> sensorEnters() const;
    [[nodiscard]] std::span<const SensorEvent> sensorLeaves() const;
    [[nodiscard]] std::span<const BodyId> fellAsleep() const;
    [[nodiscard]] std::span<const BodyId> wokeUp() const;
    [[nodiscard]] std::span<const BodyId> moved() const;  ///< each body once
    [[nodiscard]] std::span<const JointBreak> jointBreaks() const;
    /// In these two, `a` is a character's body, and `b` is what it touches.
    [[nodiscard]] std::span<const BodyPair> touchBegins() const;
    [[nodiscard]] std::span<const BodyPair> touchEnds() const;

    // Queries

    [[nodiscard]] Result<std::vector<Contact>> contacts(BodyId body) const;
    /// The first thing that a ray meets, or that a shape meets as its origin follows the ray.
    [[nodiscard]] FirstHit firstHit(const Ray& ray, const QueryFilter& filter = {}) const;
    [[nodiscard]] FirstHit firstHit(const Shape& shape, Quat rotation, const Ray& ray,
                                    const QueryFilter& filter = {}) const;
    /// Whether it meets anything. This stops at the first body that it finds, near or far.
    [[nodiscard]] AnyHit anyHit(const Ray& ray, const QueryFilter& filter = {}) const;
    [[nodiscard]] AnyHit anyHit(const Shape& shape, Quat rotation, const Ray& ray,
                                const QueryFilter& filter = {}) const;
    /// Where it first meets each part in its way, the nearest first. A ray reports each face of a mesh that it crosses.
    [[nodiscard]] Result<std::vector<QueryHit>> allHits(const Ray& ray, const QueryFilter& filter = {}) const;
    [[nodiscard]] Result<std::vector<QueryHit>> allHits(const Shape& shape, Quat rotation, const Ray& ray,
                                                        const QueryFilter& filter = {}) const;
    /// As `firstHit`, but the Result is true on a miss too.
    [[nodiscard]] Result<QueryHit> castRay(const Ray& ray, const QueryFilter& filter = {}) const;
    /// Writes one hit for each ray.
    Result<> castRays(std::span<const Ray> rays, std::span<QueryHit> hits, const QueryFilter& filter = {}) const;
    /// As `firstHit`, but the Result is true on a miss too.
    [[nodiscard]] Result<QueryHit> castShape(const Shape& shape, Quat rotation, const Ray& ray,
                                             const QueryFilter& filter = {}) const;
    /// Every part that the shape overlaps, by body index.
    [[nodiscard]] Result<std::vector<Feature>> overlaps(const Shape& shape, const Pose& pose,
                                                        const QueryFilter& filter = {}) const;
    [[nodiscard]] Result<QueryHit> closestPoint(Position point, float maxDistance = infinity,
                                                const QueryFilter& filter = {}) const;
    /// The bodies whose bounding boxes overlap the box between two corners, by index.
    [[nodiscard]] Result<std::vector<BodyId>> bodiesInBox(Position min, Position max,
                                                          const QueryFilter& filter = {}) const;
    /// Builds a shape once, for all queries that are given an equal one. Snapshots neither hold nor drop it.
    Result<> prepareShape(const Shape& shape);
    void forgetShape(const Shape& shape);

    // Snapshots. A restored world goes on bit for bit, with the same handles and events.

    void save(Snapshot& snapshot) const;
    Result<> restore(const Snapshot& snapshot);
    /// The state as bytes that any machine can load. `sceneId` is the caller's name for what it simulates.
    [[nodiscard]] std::vector<std::byte> saveState(std::uint64_t sceneId = 0) const;
    /// Refuses bytes that are damaged, or were saved with another `sceneId`.
    Result<LoadReport> loadState(std::span<const std::byte> bytes, std::uint64_t sceneId = 0);

    // Looking inside

    /// Covers every body's position, rotation and velocities, bit for bit.
    [[nodiscard]] std::uint64_t hash() const;
    [[nodiscard]] Statistics statistics() const;
    [[nodiscard]] Totals totals() const;
    /// Refills `geometry`, reusing its memory.
    void debugGeometry(DebugGeometry& geometry) const;

private:
    std::unique_ptr<Simulation> sim_;
};

}  // namespace hazumi
