// The part of a BodyDef that a body keeps just as it was given, and that a step seldom reads.
#pragma once

#include "hazumi/body.hpp"

namespace hazumi {

struct BodySpec {
    Vec3 scale{1, 1, 1};
    std::optional<float> mass, density;
    std::optional<Vec3> centerOfMass, inertia;
    Quat inertiaRotation;
    std::optional<bool> solid;
    std::optional<Vec3> oneWay;
    Vec3 surfaceVelocity;
    std::optional<Locks> locks;
    float maxSpeed = infinity, maxAngularSpeed = infinity;
    bool sensor = false;
    bool hasFields = false;  // they are in State::fields
    std::uint64_t userData = 0;
};

/// From a BodyDef to a BodySpec, or back.
void copySpec(const auto& from, auto& to) {
    to.scale = from.scale;
    to.mass = from.mass;
    to.density = from.density;
    to.centerOfMass = from.centerOfMass;
    to.inertia = from.inertia;
    to.inertiaRotation = from.inertiaRotation;
    to.solid = from.solid;
    to.oneWay = from.oneWay;
    to.surfaceVelocity = from.surfaceVelocity;
    to.locks = from.locks;
    to.maxSpeed = from.maxSpeed;
    to.maxAngularSpeed = from.maxAngularSpeed;
    to.sensor = from.sensor;
    to.userData = from.userData;
}

}  // namespace hazumi
