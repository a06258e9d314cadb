// The keys of the scene format: which field each one fills, and what it accepts. The reader and the writer both
// walk these tables, so they cannot disagree. A key's default is its field's. scripts/mirror reads them too, for the
// schema.
#pragma once

#include <array>
#include <cstddef>
#include <limits>

#include "hazumi/scene.hpp"
#include "scene/diagnostics.hpp"

namespace hazumi::format {

/// What a key accepts. For a list, it holds for each element.
struct Rule {
    double low = -std::numeric_limits<float>::max();
    double high = std::numeric_limits<float>::max();
    const char* hint = "";
    bool positive = false;                   // 0 is refused too
    bool infinite = false;                   // "infinity" is accepted
    bool layers = false;                     // bits, written as a list of their numbers
    bool color = false;                      // text that should be a CSS colour
    Words words{};                           // an enumeration's values, in order
    const char* euler = nullptr;             // the key that gives this quaternion as three angles instead
    std::size_t most = limits::sceneValues;  // elements of a list, or bytes of a text
    bool nonzero = false;                    // 0 is refused, though numbers on both sides of it are not
};

namespace rules {

inline constexpr std::array axisNames{"x", "y", "z"};
inline constexpr std::array combineNames{"unset", "average", "minimum", "maximum", "multiply"};
inline constexpr std::array unitNames{"force", "acceleration"};
inline constexpr std::array falloffNames{"none", "inverseSquare"};
inline constexpr std::array softNames{"rope", "cloth", "solid"};
inline constexpr std::array finishNames{"matte", "metal", "glass", "wood"};
inline constexpr std::array jointNames{"ball",  "hinge",   "slider", "fixed",         "distance", "rope", "spring",
                                       "wheel", "sixAxis", "gear",   "rackAndPinion", "pulley",   "path"};
inline constexpr std::array vehicleNames{"car", "motorcycle", "tracked", "trailer"};
inline constexpr std::array patternNames{"chunks", "shards", "splinters", "parts"};
/// In the order of Shape::Kind, and then the other spellings.
inline constexpr std::array shapeNames{"none", "sphere", "box",         "capsule",  "cylinder", "cone", "prism", "hull",
                                       "free", "plane",  "heightField", "compound", "terrain",  "cube", "custom"};

inline constexpr Rule any{};
inline constexpr Rule name{.most = limits::nameBytes};
inline constexpr Rule color{.color = true, .most = limits::nameBytes};
inline constexpr Rule finish{.words = finishNames};
inline constexpr Rule notNegative{.low = 0};
inline constexpr Rule positive{.low = 0, .positive = true};
inline constexpr Rule cap{.low = 0, .infinite = true};
inline constexpr Rule place{-limits::position, limits::position, "a position is in metres, such as [0, 2, 0]"};
inline constexpr Rule speed{-limits::speed, limits::speed};
inline constexpr Rule scale{.hint = "a scale has a factor for each axis, such as [1, 2, 1]", .nonzero = true};
inline constexpr Rule friction{0, 1e6, "ice is about 0.05, wood 0.5 and rubber 1"};
inline constexpr Rule mass{limits::minMass, limits::maxMass, "a mass is in kilograms", true, true};
inline constexpr Rule strength{
    .low = 0, .hint = "a strength is in pascals: mortar bears about 1e6", .positive = true, .infinite = true};
inline constexpr Rule vertices{.low = -limits::position, .high = limits::position, .most = limits::meshTriangles};

}  // namespace rules

/// `Keys<T>::each(key)` calls `key(name, field, rule)` for each key of a T.
template <class T>
struct Keys;

template <class T>
concept HasKeys = requires { sizeof(Keys<T>); };

// clang-format off
#define HAZUMI_KEYS(Type, ...) \
    template <> struct Keys<Type> { using T = Type; template <class Key> static void each(const Key& key) __VA_ARGS__ }

HAZUMI_KEYS(WorldSettings, {
    key("gravity", &T::gravity, {-limits::acceleration, limits::acceleration, "Earth's is [0, -9.81, 0]"});
    key("deltaTime", &T::deltaTime, {limits::minTimeStep, limits::maxTimeStep, "60 steps a second is 0.016667"});
    key("substeps", &T::substeps, {1, limits::substeps});
    key("sleep", &T::sleep, rules::any);
    key("minHitSpeed", &T::minHitSpeed, rules::cap);
    key("maxCatchUp", &T::maxCatchUp, {1, 1e6});
    key("maxDebris", &T::maxDebris, {0, limits::bodies});
});

HAZUMI_KEYS(Camera, {
    key("position", &T::position, rules::place);
    key("target", &T::target, rules::place);
    key("fieldOfView", &T::fieldOfView, {0.01, 3, "angles are in radians: 45 degrees is 0.785"});
    key("follow", &T::follow, rules::name);
});

HAZUMI_KEYS(Locks, {
    key("lockPos", &T::position, rules::any);
    key("lockRot", &T::rotation, rules::any);
});

HAZUMI_KEYS(Material, {
    key("reflectCoef", &T::restitution, {0, 100, "0 does not bounce, and 1 loses no speed"});
    key("rollingResistance", &T::rollingResistance, {0, 1e6});
    key("fricCombine", &T::frictionCombine, {.words = rules::combineNames});
    key("reflectCombine", &T::restitutionCombine, {.words = rules::combineNames});
    key("materialId", &T::id, {0, 4294967295});
    key("materialData", &T::userData, rules::any);
});

HAZUMI_KEYS(Filter, {
    key("layers", &T::layers, {.layers = true});
    key("mask", &T::mask, {.layers = true});
});

HAZUMI_KEYS(Field, {
    key("strength", &T::strength, rules::any);
    key("unit", &T::unit, {.words = rules::unitNames});
    key("falloff", &T::falloff, {.words = rules::falloffNames});
});

HAZUMI_KEYS(Wave, {
    key("direction", &T::direction, rules::any);
    key("amplitude", &T::amplitude, rules::notNegative);
    key("length", &T::length, rules::positive);
    key("phase", &T::phase, rules::any);
});

HAZUMI_KEYS(Fluid, {
    key("density", &T::density, {0, 1e6, "water's is 1000 kg/m^3, and air's 1.225", true});
    key("drag", &T::drag, {0, 1e6});
    key("current", &T::current, rules::speed);
    key("waves", &T::waves, {.most = limits::waves});
});

HAZUMI_KEYS(Bonds, {
    key("tension", &T::tension, rules::strength);
    key("compression", &T::compression, rules::strength);
    key("shear", &T::shear, rules::strength);
    key("cracks", &T::cracks, {0, limits::parts});
});

HAZUMI_KEYS(Breakable, {
    key("pieces", &T::pieces, {2, limits::pieces});
    key("speed", &T::speed, {.low = 0.5, .hint = "a fall of 1 m ends at 4.4 m/s", .infinite = true});
    key("strength", &T::strength, rules::strength);
    key("pattern", &T::pattern, {.words = rules::patternNames});
    key("grain", &T::grain, rules::any);
    key("depth", &T::depth, {1, limits::breakDepth});
    key("minSize", &T::minSize, {0, 1e6});
    key("lifetime", &T::lifetime, rules::cap);
    key("bonds", &T::bonds, {.hint = R"(such as {"tension": 1e6})"});
});

/// The keys of a body that stand in the object itself, outside `physics`.
struct StartingState;
template <> struct Keys<StartingState> {
    using T = BodyDef;
    template <class Key> static void each(const Key& key) {
        key("initPos", &T::position, rules::place);
        key("initQuat", &T::rotation, {.euler = "initRot"});
        key("initScale", &T::scale, rules::scale);
        key("initVel", &T::velocity, rules::speed);
        key("initAngVel", &T::angularVelocity, rules::speed);
    }
};

HAZUMI_KEYS(BodyDef, {
    key("density", &T::density, {.low = 0, .hint = "water's is 1000 kg/m^3", .positive = true});
    key("centerOfMass", &T::centerOfMass, rules::place);
    key("inertia", &T::inertia, {.low = 0, .hint = "three moments in kg m^2", .positive = true, .infinite = true});
    key("inertiaQuat", &T::inertiaRotation, {.euler = "inertiaRot"});
    key("oneWay", &T::oneWay, rules::any);
    key("surfaceVel", &T::surfaceVelocity, rules::speed);
    key("gravityScale", &T::gravityScale, rules::any);
    key("linearDamping", &T::linearDamping, rules::notNegative);
    key("angularDamping", &T::angularDamping, rules::notNegative);
    key("maxSpeed", &T::maxSpeed, rules::cap);
    key("maxAngSpeed", &T::maxAngularSpeed, rules::cap);
    key("canSleep", &T::canSleep, rules::any);
    key("enabled", &T::enabled, rules::any);
    key("breakable", &T::breakable, {.hint = R"(such as {"pieces": 12})"});
    key("userData", &T::userData, rules::any);
});

// Shapes. Each also has an `offset`.

HAZUMI_KEYS(Sphere, { key("radius", &T::radius, rules::positive); });

HAZUMI_KEYS(Box, {
    key("size", &T::size, {0, limits::position, "a box takes its full edge lengths in metres, such as [1, 2, 1]", true});
});

HAZUMI_KEYS(Capsule, {
    key("radius", &T::radius, rules::notNegative);
    key("height", &T::height, rules::notNegative);
    key("topRadius", &T::topRadius, rules::notNegative);
});

HAZUMI_KEYS(Cylinder, {
    key("radius", &T::radius, rules::notNegative);
    key("height", &T::height, rules::positive);
    key("topRadius", &T::topRadius, rules::notNegative);
});

HAZUMI_KEYS(Cone, {
    key("radius", &T::radius, rules::positive);
    key("height", &T::height, rules::positive);
});

HAZUMI_KEYS(Prism, {
    key("sides", &T::sides, {3, limits::prismSides});
    key("radius", &T::radius, rules::positive);
    key("height", &T::height, rules::positive);
});

HAZUMI_KEYS(Plane, { (void)key; });

HAZUMI_KEYS(HeightField, {
    key("columns", &T::columns, {2, limits::meshTriangles});
    key("rows", &T::rows, {2, limits::meshTriangles});
    key("heights", &T::heights, rules::vertices);
    key("spacing", &T::spacing, rules::positive);
});

HAZUMI_KEYS(Terrain, {
    key("columns", &T::columns, {2, limits::meshTriangles});
    key("rows", &T::rows, {2, limits::meshTriangles});
    key("heights", &T::heights, rules::vertices);
    key("spacing", &T::spacing, rules::positive);
    key("materials", &T::materials, {.most = limits::parts});
    key("cellMaterials", &T::cellMaterials, {0, limits::parts});
    key("holes", &T::holes, {0, limits::meshTriangles});
});

HAZUMI_KEYS(Hull, {
    key("vertices", &T::vertices, rules::vertices);
    key("offset", &T::offset, rules::place);
});

HAZUMI_KEYS(Mesh, {
    key("vertices", &T::vertices, rules::vertices);
    key("materials", &T::materials, {.most = limits::parts});
    key("faceMaterials", &T::faceMaterials, {0, limits::parts});
    key("tolerance", &T::tolerance, {0.001, 1, "a share of the shape's size, such as 0.02"});
    key("pieces", &T::pieces, {.most = limits::parts});
    key("offset", &T::offset, rules::place);
});

HAZUMI_KEYS(Part, {
    key("pos", &T::position, rules::place);
    key("quat", &T::rotation, {.euler = "rot"});
    key("scale", &T::scale, rules::scale);
    key("material", &T::material, rules::any);
    key("filter", &T::filter, rules::any);
    key("sensor", &T::sensor, rules::any);
    key("dry", &T::dry, rules::any);
});

// Joints

HAZUMI_KEYS(Spring, {
    key("stiffness", &T::stiffness, rules::cap);
    key("damping", &T::damping, rules::cap);
});

HAZUMI_KEYS(Limit, {
    key("min", &T::min, {.infinite = true});
    key("max", &T::max, {.infinite = true});
    key("spring", &T::spring, rules::any);
});

HAZUMI_KEYS(Motor, {
    key("position", &T::position, rules::any);
    key("velocity", &T::velocity, rules::speed);
    key("maxForce", &T::maxForce, rules::cap);
    key("spring", &T::spring, rules::any);
    key("scaleByMass", &T::scaleByMass, rules::any);
    key("quat", &T::rotation, {.euler = "rot"});
});

HAZUMI_KEYS(AxisLimit, {
    key("angular", &T::angular, rules::any);
    key("axes", &T::axes, rules::any);
    key("limit", &T::limit, rules::any);
});

HAZUMI_KEYS(AxisMotor, {
    key("angular", &T::angular, rules::any);
    key("axis", &T::axis, {.words = rules::axisNames});
    key("motor", &T::motor, rules::any);
});

HAZUMI_KEYS(Pose, {
    key("pos", &T::position, rules::place);
    key("quat", &T::rotation, {.euler = "rot"});
});

HAZUMI_KEYS(JointFrames, {
    key("a", &T::a, rules::any);
    key("b", &T::b, rules::any);
});

HAZUMI_KEYS(JointDef, {
    key("anchor", &T::anchor, rules::place);
    key("anchorB", &T::anchorB, rules::place);
    key("axis", &T::axis, rules::any);
    key("up", &T::up, rules::any);
    key("frames", &T::frames, rules::any);
    key("length", &T::length, rules::notNegative);
    key("limit", &T::limit, {.hint = R"(such as {"min": -0.5, "max": 0.5})"});
    key("cone", &T::cone, {0, 3.1416, "angles are in radians: 45 degrees is 0.785"});
    key("spring", &T::spring, {.hint = R"(such as {"stiffness": 100, "damping": 5})"});
    key("motor", &T::motor, {.hint = R"(such as {"velocity": 2, "maxForce": 50})"});
    key("steering", &T::steering, {.hint = R"(such as {"position": 0.3})"});
    key("limits", &T::limits, {.most = 12});
    key("motors", &T::motors, {.most = 6});
    key("friction", &T::friction, rules::notNegative);
    key("breakForce", &T::breakForce, rules::cap);
    key("breakTorque", &T::breakTorque, rules::cap);
    key("collide", &T::collide, rules::any);
    key("ratio", &T::ratio, {.nonzero = true});
    key("userData", &T::userData, rules::any);
});

HAZUMI_KEYS(Linkage, {
    key("axisB", &T::axisB, rules::any);
    key("points", &T::points, {.low = -limits::position, .high = limits::position, .most = limits::pathPoints});
    key("ups", &T::ups, {.most = limits::pathPoints});
    key("closed", &T::closed, rules::any);
    key("turns", &T::turns, rules::any);
});

HAZUMI_KEYS(Control, {
    key("label", &T::label, rules::name);
    key("keys", &T::keys, {.most = 32});
    key("motor", &T::motor, rules::any);
    key("steering", &T::steering, rules::any);
});

// Vehicles

HAZUMI_KEYS(Suspension, {
    key("stiffness", &T::stiffness, rules::positive);
    key("dampingRatio", &T::dampingRatio, {0, 100});
    key("travel", &T::travel, {0, 100});
    key("antiRoll", &T::antiRoll, {0, 10});
});

HAZUMI_KEYS(Tyre, {
    key("grip", &T::grip, {0, 100});
    key("slidingGrip", &T::slidingGrip, {0, 100});
    key("peakSlip", &T::peakSlip, {0.001, 0.5});
    key("loadSensitivity", &T::loadSensitivity, {0, 0.5});
    key("rollingResistance", &T::rollingResistance, {0, 1});
});

HAZUMI_KEYS(WheelDef, {
    key("pos", &T::position, {-1000, 1000});
    key("radius", &T::radius, {0.001, 100});
    key("width", &T::width, {0, 100});
    key("inertia", &T::inertia, rules::positive);
    key("steers", &T::steers, rules::any);
    key("drive", &T::drive, rules::notNegative);
    key("brakeTorque", &T::brakeTorque, rules::notNegative);
    key("handbrakeTorque", &T::handbrakeTorque, rules::notNegative);
    key("suspension", &T::suspension, rules::any);
    key("tyre", &T::tyre, rules::any);
});

HAZUMI_KEYS(Drivetrain, {
    key("torque", &T::torque, rules::notNegative);
    key("torqueCurve", &T::torqueCurve, {.low = 0, .high = 1, .most = 64});
    key("idleRpm", &T::idleRpm, rules::notNegative);
    key("maxRpm", &T::maxRpm, {1, 1e6});
    key("gears", &T::gears, {.low = 0.001, .high = 1000, .most = 32});
    key("reverse", &T::reverse, {0.001, 1000});
    key("finalDrive", &T::finalDrive, {0.001, 1000});
    key("shiftTime", &T::shiftTime, {0, 10});
    key("limitedSlip", &T::limitedSlip, {0, 100});
});

HAZUMI_KEYS(VehicleInput, {
    key("throttle", &T::throttle, {-1, 1});
    key("steering", &T::steering, {-1, 1});
    key("brake", &T::brake, {0, 1});
    key("handbrake", &T::handbrake, {0, 1});
    key("gear", &T::gear, {-1, 32});
});

HAZUMI_KEYS(VehicleDef, {
    key("kind", &T::kind, {.words = rules::vehicleNames});
    key("wheels", &T::wheels, {.most = limits::wheels});
    key("forward", &T::forward, rules::any);
    key("up", &T::up, rules::any);
    key("drivetrain", &T::drivetrain, rules::any);
    key("maxSteer", &T::maxSteer, {0, 1.4, "angles are in radians: 35 degrees is 0.61"});
    key("dragArea", &T::dragArea, {0, 1e6});
    key("assists", &T::assists, rules::any);
    key("input", &T::input, rules::any);
});

// Characters

HAZUMI_KEYS(CharacterDef, {
    key("initPos", &T::position, rules::place);
    key("radius", &T::radius, rules::positive);
    key("height", &T::height, rules::positive);
    key("stepHeight", &T::stepHeight, rules::notNegative);
    key("maxSlope", &T::maxSlope, {0, 1.5708, "angles are in radians: 45 degrees is 0.785"});
    key("weight", &T::mass, rules::notNegative);
    key("pushForce", &T::pushForce, rules::cap);
    key("pushable", &T::pushable, rules::any);
    key("heading", &T::heading, rules::speed);
    key("turnsWithGround", &T::turnsWithGround, rules::any);
    key("up", &T::up, rules::any);
    key("gravity", &T::gravity, {-limits::acceleration, limits::acceleration, "a character's is one number, such as 9.81"});
    key("userData", &T::userData, rules::any);
});

HAZUMI_KEYS(SceneCharacter, {
    key("name", &T::name, rules::name);
    key("color", &T::color, rules::color);
    key("walk", &T::walk, rules::speed);
    key("playable", &T::playable, rules::any);
    key("speed", &T::speed, {0, limits::speed});
    key("jumpSpeed", &T::jumpSpeed, {0, limits::speed});
});

// Soft bodies

HAZUMI_KEYS(SoftBodyDef, {
    key("initPos", &T::position, rules::place);
    key("initVel", &T::velocity, rules::speed);
    key("weight", &T::mass, {limits::minMass, limits::maxMass, "a mass is in kilograms", true});
    key("radius", &T::radius, rules::positive);
    key("stiffness", &T::stiffness, rules::positive);
    key("poissonRatio", &T::poissonRatio, {0, 0.49, "cork's is about 0, and rubber's 0.49"});
    key("bending", &T::bending, rules::notNegative);
    key("twisting", &T::twisting, rules::notNegative);
    key("shear", &T::shear, rules::notNegative);
    key("pressure", &T::pressure, rules::notNegative);
    key("strength", &T::strength, rules::cap);
    key("yieldStrain", &T::yieldStrain, rules::cap);
    key("damping", &T::damping, {0, 100, "1 is critical damping"});
    key("wind", &T::wind, rules::speed);
    key("resolution", &T::resolution, {1, limits::softResolution});
    key("selfCollision", &T::selfCollision, rules::any);
    key("canSleep", &T::canSleep, rules::any);
    key("userData", &T::userData, rules::any);
});

HAZUMI_KEYS(SceneSoftBody, {
    key("name", &T::name, rules::name);
    key("color", &T::color, rules::color);
});

#undef HAZUMI_KEYS
// clang-format on

}  // namespace hazumi::format
