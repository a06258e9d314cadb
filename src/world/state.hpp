// All that lasts from one step to the next. A snapshot is a copy of it.
#pragma once

#include "broadphase/broad_phase.hpp"
#include "dynamics/characters.hpp"
#include "dynamics/fluids.hpp"
#include "dynamics/joints.hpp"
#include "dynamics/pairs.hpp"
#include "dynamics/soft_bodies.hpp"
#include "dynamics/vehicles.hpp"
#include "hazumi/events.hpp"
#include "hazumi/settings.hpp"
#include "solver/color_graph.hpp"
#include "world/breakables.hpp"
#include "world/geometry_cache.hpp"

namespace hazumi {

struct Events {
    Memory memory;
    Array<BodyPair> contactBegins{memory}, contactEnds{memory};
    Array<Hit> hits{memory};
    Array<SensorEvent> sensorEnters{memory}, sensorLeaves{memory};
    Array<BodyId> fellAsleep{memory}, wokeUp{memory}, moved{memory};
    Array<JointBreak> jointBreaks{memory};
    Array<Fracture> fractures{memory};
    Array<BodyPair> touchBegins{memory}, touchEnds{memory};
    Array<Splash> splashes{memory};
    Array<SoftEvent> softEvents{memory};

    /// Calls `visit` with a pointer to each of the members above.
    static void forEachList(const auto& visit) {
        [&](auto... lists) { (visit(lists), ...); }(
            &Events::contactBegins, &Events::contactEnds, &Events::hits, &Events::sensorEnters, &Events::sensorLeaves,
            &Events::fellAsleep, &Events::wokeUp, &Events::moved, &Events::jointBreaks, &Events::touchBegins,
            &Events::touchEnds, &Events::splashes, &Events::fractures, &Events::softEvents);
    }

    void clear() {
        forEachList([&](auto list) { (this->*list).clear(); });
    }

    void append(const Events& later) {
        forEachList([&](auto list) {
            for (const auto& event : later.*list) (this->*list).push_back(event);
        });
    }
};

struct CarriedField {
    Index body;
    Field field;
};

/// Where a kinematic body is to be after the next step.
struct KinematicMove {
    BodyId body;
    Pose target;
};

struct Clock {
    std::uint64_t steps = 0;
    // Time is counted from the last change of the time step, so that rounding does not add up.
    std::uint64_t epochSteps = 0;
    double epochTime = 0;  // s
    double leftover = 0;   // s that `advance` has not yet simulated
    double blend = 1;      // how far the poses to draw lie from the previous step's toward the latest's
};

struct State {
    Memory memory;
    WorldSettings settings{};
    Clock clock{};

    Bodies bodies{memory};
    GeometryCache geometries{memory};
    Array<CarriedField> fields{memory};
    Array<KinematicMove> kinematicMoves{memory};
    Array<std::uint64_t> ignoredPairs{memory};  // of pairKey, in rising order
    Array<std::uint64_t> waivedPairs{memory};   // likewise: a hook has turned a contact of theirs off in this step
    Breakables breakables{memory};
    Joints joints{memory};
    Characters characters{memory};
    Vehicles vehicles{memory};
    Fluids fluids{memory};
    SoftBodies softBodies{memory};

    BroadPhase broadPhase{memory};
    Pairs pairs{memory};
    ColorGraph contactColors{memory};           // the contacts of awake bodies
    Array<PairId> unsettledPairs{memory};       // they may have begun or ceased to touch
    Array<SensorEvent> sensorOverlaps{memory};  // in order of sensor, visitor and part

    Events events{memory};        // what the caller can read
    Events comingEvents{memory};  // collected since

    [[nodiscard]] float deltaTime() const { return static_cast<float>(settings.deltaTime); }
    /// In s, for a body in this step.
    [[nodiscard]] float substepOf(Index body) const {
        return deltaTime() / static_cast<float>(bodies.efforts[body].substepsPerStep(settings.substeps));
    }
    [[nodiscard]] const Geometry& geometryOf(Index body) const { return geometries[bodies.forms[body].geometry]; }

    /// The body and its path as collision sees them, if its centre of mass is at `position` at its clock.
    [[nodiscard]] Collider colliderOf(Index body, const Vec3& position) const {
        const Form& form = bodies.forms[body];
        const BodyPose<float>& pose = bodies.poses[body];
        const Velocity<float>& velocity = bodies.velocity(body);
        const Vec3 swing = form.round ? swingOf(pose, velocity.angular) : velocity.angular;
        Collider collider{&geometryOf(body), form.scale, form.localCenter, {position, pose.rotation},
                          velocity.linear,   swing,      form.turnRadius,  form.filter};
        if (pose.clock > 0) collider.pose = collider.poseAt(-pose.clock);
        return collider;
    }

    /// Likewise, from a point of the world.
    [[nodiscard]] Collider colliderFrom(Index body, const Position& origin) const {
        return colliderOf(body, toFloat(bodies[body].center - origin));
    }

    /// A leaf of a body, by the numbers that users know.
    [[nodiscard]] Feature featureOf(Index body, Leaf leaf) const {
        const Piece& piece = geometryOf(body).pieces[leaf.piece];
        return {bodies.id(body), piece.part,
                leaf.triangle == noTriangle ? noTriangle : piece.mesh->triangles[leaf.triangle].face};
    }
};

/// Whether a blow to the body is passed on by joints.
inline bool isJointed(const State& state, Index body) {
    return state.joints.holds(body) && state.bodies.isDynamic(body);
}

inline std::uint64_t pairKey(Index a, Index b) {
    return a < b ? std::uint64_t{a} << 32 | b : std::uint64_t{b} << 32 | a;
}

}  // namespace hazumi
