#include "import/writing/physics_library.hpp"

#include <bit>

#include "import/gltf/values.hpp"

namespace hazumi::import {
namespace {

using format::JsonWriter;

template <class Write>
std::string objectText(const Write& write) {
    JsonWriter json;
    json.beginObject();
    write(json);
    json.endObject();
    std::string text = json.finish();
    text.pop_back();  // the line break
    return text;
}

void writeFinite(JsonWriter& json, const char* key, float number) {
    if (abs(number) < infinity) json.key(key).number(number);
}

template <class Write>
std::string shapeText(const char* type, const Write& writeParameters) {
    return objectText([&](JsonWriter& json) {
        json.key("type").string(type);
        writeObject(json, type, [&] { writeParameters(json); });
    });
}

std::string sphereText(float radius) {
    return shapeText("sphere", [&](JsonWriter& json) { json.key("radius").number(radius); });
}

std::string roundText(const char* type, float height, float bottom, std::optional<float> top) {
    if (height == 0) return sphereText(max(bottom, top.value_or(0)));  // only a capsule can be, and glTF forbids it
    return shapeText(type, [&](JsonWriter& json) {
        json.key("height").number(height);
        json.key("radiusBottom").number(bottom);
        json.key("radiusTop").number(top.value_or(bottom));
    });
}

std::string implicitText(const Shape::Kind& kind) {
    if (const auto* s = std::get_if<Sphere>(&kind)) return sphereText(s->radius);
    if (const auto* s = std::get_if<Capsule>(&kind)) return roundText("capsule", s->height, s->radius, s->topRadius);
    if (const auto* s = std::get_if<Cylinder>(&kind)) return roundText("cylinder", s->height, s->radius, s->topRadius);
    if (const auto* s = std::get_if<Cone>(&kind)) return roundText("cylinder", s->height, s->radius, 0.0f);
    if (const auto* s = std::get_if<Box>(&kind))
        return shapeText("box",
                         [&](JsonWriter& json) { writeNumbers(json, "size", {s->size.x, s->size.y, s->size.z}); });
    if (std::holds_alternative<Plane>(kind)) return shapeText("plane", [](JsonWriter& /*json*/) {});
    return {};
}

/// Blender's add-on knows its collision collections by these names.
void writeSystems(JsonWriter& json, const char* key, std::uint64_t layers) {
    json.key(key).beginList();
    for (int layer = 0; layer < 64; ++layer)
        if ((layers >> layer & 1) != 0) json.string("System_" + std::to_string(layer));
    if (layers == 0) json.string("None");  // a list may not be empty
    json.endList();
}

void writeLimit(JsonWriter& json, const AxisLimit& entry) {
    json.key(entry.angular ? "angularAxes" : "linearAxes").beginList();
    for (int axis = 0; axis < 3; ++axis)
        if (component(entry.axes, axis)) json.whole(static_cast<std::uint64_t>(axis));
    json.endList();
    writeFinite(json, "min", entry.limit.min);
    writeFinite(json, "max", entry.limit.max);
    if (!entry.limit.spring) return;
    json.key("stiffness").number(entry.limit.spring->stiffness);
    json.key("damping").number(entry.limit.spring->damping);
}

void writeDrive(JsonWriter& json, const AxisMotor& drive) {
    const Motor& motor = drive.motor;
    const Spring gains = motor.spring.value_or(Spring{});
    json.key("type").string(drive.angular ? "angular" : "linear");
    json.key("mode").string(motor.scaleByMass ? "acceleration" : "force");
    json.key("axis").whole(static_cast<std::uint64_t>(drive.axis));
    json.key("positionTarget").number(motor.position.value_or(0));
    json.key("velocityTarget").number(motor.velocity);
    json.key("stiffness").number(gains.stiffness);
    json.key("damping").number(gains.damping);
    writeFinite(json, "maxForce", motor.maxForce);
}

}  // namespace

std::optional<Index> PhysicsLibrary::shapeOf(const Shape& shape) {
    const std::string text = implicitText(shape.kind());
    return text.empty() ? std::nullopt : std::optional(shapes_.indexOf(text));
}

Index PhysicsLibrary::materialOf(const Material& material) {
    return materials_.indexOf(objectText([&](JsonWriter& json) {
        json.key("staticFriction").number(material.staticFriction);
        json.key("dynamicFriction").number(material.dynamicFriction);
        json.key("restitution").number(material.restitution);
        const auto writeMode = [&](const char* key, Combine mode) {
            if (mode != Combine::Unset) json.key(key).string(rules::combineNames[static_cast<std::size_t>(mode)]);
        };
        writeMode("frictionCombine", material.frictionCombine);
        writeMode("restitutionCombine", material.restitutionCombine);
    }));
}

Index PhysicsLibrary::filterOf(const Filter& filter) {
    filtersAnything_ = filtersAnything_ || filter != Filter{};
    const std::uint64_t mask = filter.layers == 0 ? 0 : filter.mask;
    return filters_.indexOf(objectText([&](JsonWriter& json) {
        writeSystems(json, "collisionSystems", filter.layers);
        if (std::popcount(mask) <= 32) {
            writeSystems(json, "collideWithSystems", mask);
        } else if (~mask != 0) {
            writeSystems(json, "notCollideWithSystems", ~mask);
        }
    }));
}

Index PhysicsLibrary::jointOf(const SixAxis& joint) {
    return joints_.indexOf(objectText([&](JsonWriter& json) {
        writeObjects(json, "limits", joint.limits, [&](const AxisLimit& limit) { writeLimit(json, limit); });
        writeObjects(json, "drives", joint.drives, [&](const AxisMotor& drive) { writeDrive(json, drive); });
    }));
}

void PhysicsLibrary::write(JsonWriter& json) const {
    const auto writeAll = [&](const char* key, const UniqueList<std::string>& list) {
        writeList(json, key, list.items(), [&](const std::string& text) { json.verbatim(text); });
    };
    std::vector<const char*> used{physicsExtension};
    if (!shapes_.items().empty()) used.push_back(shapesExtension);
    writeList(json, "extensionsUsed", used, [&](const char* name) { json.string(name); });
    writeObject(json, "extensions", [&] {
        if (!shapes_.items().empty()) writeObject(json, shapesExtension, [&] { writeAll("shapes", shapes_); });
        writeObject(json, physicsExtension, [&] {
            writeAll("physicsMaterials", materials_);
            if (filtersAnything_) writeAll("collisionFilters", filters_);
            writeAll("physicsJoints", joints_);
        });
    });
}

}  // namespace hazumi::import
