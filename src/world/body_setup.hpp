// Between a BodyDef and a body's records.
#pragma once

#include "base/checks.hpp"
#include "world/breakable_setup.hpp"

namespace hazumi {

/// A BodyDef that has passed every check, with its geometry.
struct CheckedBody {
    const BodyDef& def;
    GeometryKey key;
    std::shared_ptr<const Geometry> geometry;
    float scale;
    MassProperties mass;
    SolidForm solid{};  // if it is breakable
};

Checks checkSettings(const WorldSettings& settings);
Result<CheckedBody> checkBody(const State& state, const BodyDef& def);

/// Makes a new slot, or a body that is in the world, into the one described. It cannot fail.
void configureBody(State& state, Index body, const CheckedBody& checked);

/// Gives a body that is not dynamic another surface, and wakes nothing. The caller must have seen to its contacts.
void exchangeGeometry(State& state, Index body, const CheckedBody& checked);

BodyDef describeBody(const State& state, Index body);

void eraseBody(State& state, Index body);

/// Works out again all that depends on the world's settings.
void applySettings(State& state, Index body);

/// Puts the body's origin somewhere, with no path between.
void teleportBody(State& state, Index body, const Pose& pose);

/// Takes its locks and speed caps into account, and wakes it.
void setBodyVelocity(State& state, Index body, const Vec3& linear, const Vec3& angular);

}  // namespace hazumi
