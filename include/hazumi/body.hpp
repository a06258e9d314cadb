// Bodies: how one is described, and what can be read from it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hazumi/fluid.hpp"
#include "hazumi/fracture.hpp"
#include "hazumi/material.hpp"
#include "hazumi/shape.hpp"
#include "hazumi/types.hpp"

namespace hazumi {

enum class Motion : std::uint8_t {
    Dynamic,    ///< moved by forces and contacts
    Kinematic,  ///< moves at its own velocity, and nothing pushes it
    Fixed,      ///< never moves by itself
};

struct Axes {
    bool x = false, y = false, z = false;
    bool operator==(const Axes&) const = default;
};

/// World axes that a dynamic body may not move along, or turn about.
struct Locks {
    Axes position{};
    Axes rotation{};
    bool operator==(const Locks&) const = default;
};

enum class FieldUnit : std::uint8_t { Force, Acceleration };
enum class Falloff : std::uint8_t { None, InverseSquare };

/// Pushes each dynamic body whose centre of mass is inside the shape of the body that carries the field.
struct Field {
    std::optional<Vec3> direction{};  ///< in the carrier's axes, of any length; by default toward the shape's centre
    float strength = 0;               ///< N or m/s^2; negative pushes the other way
    FieldUnit unit = FieldUnit::Force;
    Falloff falloff = Falloff::None;  ///< with InverseSquare, `strength` holds at 1 m from the centre
    bool operator==(const Field&) const = default;
};

struct BodyDef {
    Shape shape{};  ///< by default none: the body touches nothing
    Motion motion = Motion::Dynamic;
    Position position{};  ///< m, of the body's origin
    Quat rotation{};
    Vec3 scale{1, 1, 1};     ///< of the shape, along the body's axes; a negative factor mirrors it
    Vec3 velocity{};         ///< m/s, of the centre of mass
    Vec3 angularVelocity{};  ///< rad/s, in world axes

    std::optional<float> mass{};         ///< kg, or `infinity`; by default from `density`, or else 1
    std::optional<float> density{};      ///< kg/m^3
    std::optional<Vec3> centerOfMass{};  ///< m, in the body's axes before its scale; by default the solid shape's
    std::optional<Vec3> inertia{};       ///< kg m^2 about the centre of mass, or `infinity`; by default the shape's
    Quat inertiaRotation{};              ///< turns the axes of `inertia` into the body's

    Material material{};
    Filter filter{};
    bool sensor = false;  ///< reports the bodies that enter and leave its shape
    std::vector<Field> fields{};
    std::optional<bool> solid{};   ///< collides; by default unless it is a sensor, or has fields or a fluid
    std::optional<Vec3> oneWay{};  ///< in the body's axes: it only holds bodies that arrive from this side
    Vec3 surfaceVelocity{};        ///< m/s, in the body's axes: its surface drags things along, as a conveyor does

    std::optional<Locks> locks{};  ///< by default the world's
    float gravityScale = 1;
    float linearDamping = 0;           ///< 1/s: speed falls as exp(-damping t)
    float angularDamping = 0;          ///< 1/s
    float maxSpeed = infinity;         ///< m/s
    float maxAngularSpeed = infinity;  ///< rad/s
    bool canSleep = true;
    bool enabled = true;  ///< a disabled body keeps its state, but nothing sees it and its joints are idle
    std::uint64_t userData = 0;
    std::optional<Fluid> fluid{};          ///< fills its shape, or without one the world
    std::optional<Breakable> breakable{};  ///< by default nothing breaks it
};

struct BodyState {
    Position position{};  ///< m, of the body's origin
    Quat rotation{};
    Vec3 velocity{};          ///< m/s, of the centre of mass
    Vec3 angularVelocity{};   ///< rad/s, in world axes
    Position centerOfMass{};  ///< m, in the world
    bool asleep = false;
    std::uint64_t userData = 0;
};

/// What a body weighs, whatever its motion.
struct MassProperties {
    float mass = 0;          ///< kg
    Vec3 centerOfMass{};     ///< m from the origin, in the body's axes, scaled
    Vec3 inertia{};          ///< kg m^2, the principal moments
    Quat inertiaRotation{};  ///< turns the principal axes into the body's
};

}  // namespace hazumi
