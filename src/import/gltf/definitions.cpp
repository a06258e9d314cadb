#include "import/gltf/definitions.hpp"

namespace hazumi::import {
namespace {

constexpr Rule extent{0, limits::maxSize};

float withThickness(Json json, float length) {
    if (length >= limits::minSize) return length;
    json.warn("the shape is flat, and is given a thickness of 1 mm");
    return flatThickness;
}

Shape noExtent(Json json) {
    json.warn("the shape has a radius of 0, and touches nothing");
    return {};
}

Shape readSphere(Json json) {
    const Json given = Property(json).take("radius");
    const float radius = valueOr(given, 0.5f, extent);
    return radius == 0 ? noExtent(given) : Sphere{.radius = radius};
}

Shape readBox(Json json) {
    const Json given = Property(json).take("size");
    Vec3 size = valueOr(given, Vec3{1, 1, 1}, extent);
    int axis = 0;
    for (const Json edge : given) {
        float& length = component(size, axis++);
        length = withThickness(edge, length);
    }
    return Box{.size = size};
}

/// A capsule or a cylinder.
template <class Round, ShapeDialect Dialect>
Shape readRound(Json json) {
    constexpr bool capsule = std::is_same_v<Round, Capsule>;
    constexpr float usualRadius = Dialect == ShapeDialect::Core ? 0.5f : 0.25f;
    constexpr float usualHeight = Dialect == ShapeDialect::Extension ? 0.5f : (capsule ? 1.0f : 2.0f);
    Property keys(json);
    const float bottom = valueOr(keys.take("radiusBottom"), usualRadius, extent);
    const float top = valueOr(keys.take("radiusTop"), usualRadius, extent);
    const Json given = keys.take("height");
    const float height = valueOr(given, usualHeight, {-limits::maxSize, limits::maxSize});

    // For a squat object Blender's exporter writes its height less both radii, which it makes equal.
    const bool squat = capsule && top == bottom && height > -2 * top;
    if (height < 0 && !squat) given.expected("a number of at least 0");
    if (height < 0 && squat) given.warn("the capsule has a negative height, and is read as a sphere");
    if (top == 0 && bottom == 0) return noExtent(json);
    if (capsule && height < limits::minSize) return Sphere{.radius = max(top, bottom)};

    Round shape{.radius = bottom, .height = withThickness(given, height)};
    if (top != bottom) shape.topRadius = top;
    return shape;
}

Shape readPlane(Json json) {
    constexpr float unbounded = 1e4f;  // m; the width of a sheet that is given none
    constexpr Rule width{limits::minSize, limits::maxSize};
    Property keys(json);
    const Json sizeX = keys.take("sizeX"), sizeZ = keys.take("sizeZ");
    const bool doubleSided = valueOr(keys.take("doubleSided"), false);
    if (!sizeX && !sizeZ && !doubleSided) return Plane{};

    const float x = valueOr(sizeX, unbounded, width) / 2, z = valueOr(sizeZ, unbounded, width) / 2;
    return Mesh{.vertices = {{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}}, .indices = {0, 1, 2, 0, 2, 3}};
}

template <ShapeDialect Dialect>
constexpr std::array shapeReaders{readSphere, readBox, readRound<Capsule, Dialect>, readRound<Cylinder, Dialect>,
                                  readPlane};

/// After the shape has been read without an error.
Axes flatAxesOf(std::string_view type, Json parameters) {
    const auto isFlat = [](Json length) { return valueOr(length, 1.0f) < limits::minSize; };
    if (type == "cylinder") return {.y = isFlat(parameters.find("height"))};
    const std::vector<Json> edges = type == "box" ? elementsOf(parameters.find("size")) : std::vector<Json>();
    return edges.size() == 3 ? Axes{isFlat(edges[0]), isFlat(edges[1]), isFlat(edges[2])} : Axes{};
}

/// The index of the word that `json` is. An unknown one, which an extension may have added, gets a warning.
Index chooseOr(Json json, format::Words words, Index fallback) {
    if (!json) return fallback;
    if (!json.isString()) json.expected(format::listOf(words));
    for (Index i = 0; i < words.size(); ++i)
        if (json.string() == words[i]) return i;
    json.warn(format::quoted(json.string()) + " is unknown, and is ignored; expected " + format::listOf(words));
    return fallback;
}

Combine readCombine(Json json) {
    const Index mode = chooseOr(json, std::span(rules::combineNames).subspan(1), none);
    return mode == none ? Combine::Unset : static_cast<Combine>(mode + 1);
}

Spring readSpring(Property& keys) {
    return {valueOr(keys.take("stiffness"), 0.0f, rules::notNegative),
            valueOr(keys.take("damping"), 0.0f, rules::notNegative)};
}

Axes readAxes(Json json) {
    Axes axes;
    for (const Json element : elementsOf(json)) {
        bool& listed = component(axes, valueOr(element, 0, {0, 2}));
        if (listed) element.fail("the axis is listed twice");
        listed = true;
    }
    if (axes == Axes{}) json.fail("expected one to three of the axes 0, 1 and 2");
    return axes;
}

void addLimit(Json json, JointDef& joint) {
    Property keys(json);
    const Json linear = keys.take("linearAxes"), angular = keys.take("angularAxes");
    if (!linear == !angular) {
        json.fail(R"(a limit needs exactly one of "linearAxes" and "angularAxes")");
        return;
    }
    AxisLimit entry{.angular = !linear, .axes = readAxes(linear ? linear : angular)};
    Limit& limit = entry.limit;
    keys.get("min", limit.min);
    keys.get("max", limit.max);
    if (limit.min > limit.max) json.fail(R"("min" is above "max")");
    if (const Spring spring = readSpring(keys); json.find("stiffness")) limit.spring = spring;

    // Several axes bound a distance or an angle, which is never negative.
    const bool several = entry.axes.x + entry.axes.y + entry.axes.z > 1;
    if (several && limit.min <= 0) limit.min = limit.max <= 0 ? 0 : -infinity;
    if (several && limit.max < 0) limit.max = 0;
    if (limit.min > -infinity || limit.max < infinity) joint.limits.push_back(entry);
}

void addDrive(Json json, JointDef& joint) {
    constexpr std::array types{"linear", "angular"}, modes{"force", "acceleration"};
    Property keys(json);
    const Index type = chooseOr(keys.require("type", R"(it is "linear" or "angular")"), types, none);
    const Index mode = chooseOr(keys.require("mode", R"(it is "force" or "acceleration")"), modes, 0);
    const int axis = valueOr(keys.require("axis", "it is 0, 1 or 2"), 0, {0, 2});
    const Motor motor{.position = valueOr(keys.take("positionTarget"), 0.0f, {-limits::maxSize, limits::maxSize}),
                      .velocity = valueOr(keys.take("velocityTarget"), 0.0f, rules::speed),
                      .maxForce = valueOr(keys.take("maxForce"), infinity, rules::notNegative),
                      .spring = readSpring(keys),
                      .scaleByMass = mode == 1};
    if (type != none && motor.spring != Spring{}) joint.motors.push_back({type == 1, axis, motor});
}

}  // namespace

std::vector<Json> definitionsOf(Json list) {
    std::vector<Json> objects = objectsOf(list);
    if (list && objects.empty()) list.warn("the list is empty; the extension would have it left out");
    return objects;
}

ImplicitShape readImplicitShape(Json json, ShapeDialect dialect) {
    constexpr std::array types{"sphere", "box", "capsule", "cylinder", "plane"};
    Property keys(json);
    const Json name = keys.require("type", "it names the kind of shape, such as \"box\"");
    const Index type = chooseOr(name, types, none);
    if (type == none) return {.unknownType = name};
    const Json parameters = keys.take(types[type]);
    if (json.failed()) return {};
    const auto& readers =
        dialect == ShapeDialect::Core ? shapeReaders<ShapeDialect::Core> : shapeReaders<ShapeDialect::Extension>;
    const Shape shape = readers[type](parameters);
    const bool sheet = std::holds_alternative<Mesh>(shape.kind());
    return {.shape = shape,
            .flat = flatAxesOf(types[type], parameters),
            .oneSided = sheet && !valueOr(parameters.find("doubleSided"), false)};
}

Material readMaterial(Json json) {
    Property keys(json);
    Material material = plainMaterial;
    keys.get("staticFriction", material.staticFriction, rules::friction);
    keys.get("dynamicFriction", material.dynamicFriction, rules::friction);
    keys.get("restitution", material.restitution, {0, 100});
    material.frictionCombine = readCombine(keys.take("frictionCombine"));
    material.restitutionCombine = readCombine(keys.take("restitutionCombine"));
    return material;
}

JointDef readJoint(Json json) {
    Property keys(json);
    JointDef joint{.type = JointType::SixAxis};
    for (const Json limit : definitionsOf(keys.take("limits"))) addLimit(limit, joint);
    for (const Json drive : definitionsOf(keys.take("drives"))) addDrive(drive, joint);
    json.exceeds(static_cast<double>(joint.limits.size()), 12, "limits");
    json.exceeds(static_cast<double>(joint.motors.size()), 6, "drives");
    return joint;
}

}  // namespace hazumi::import
