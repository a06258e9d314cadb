#include "saving/saved_defs.hpp"

#include "saving/saved_fracture.hpp"
#include "saving/saved_vehicles.hpp"

namespace hazumi {

// These are found by their argument's namespace, so they cannot be in an unnamed one.
// NOLINTBEGIN(misc-use-anonymous-namespace)
static void transfer(Archive& archive, Axes& axes) { archive(axes.x, axes.y, axes.z); }
static void transfer(Archive& archive, Locks& locks) { archive(locks.position, locks.rotation); }
static void transfer(Archive& archive, Filter& filter) { archive(filter.layers, filter.mask); }
static void transfer(Archive& archive, Field& field) {
    archive(field.direction, field.strength, field.unit, field.falloff);
}
static void transfer(Archive& archive, Hull& hull) { archive(hull.vertices, hull.offset); }
static void transfer(Archive& archive, Spring& spring) { archive(spring.stiffness, spring.damping); }
static void transfer(Archive& archive, Limit& limit) { archive(limit.min, limit.max, limit.spring); }
static void transfer(Archive& archive, AxisLimit& limit) { archive(limit.angular, limit.axes, limit.limit); }
static void transfer(Archive& archive, JointFrames& frames) { archive(frames.a, frames.b); }

static void transfer(Archive& archive, Motor& motor) {
    archive(motor.position, motor.velocity, motor.maxForce, motor.spring, motor.scaleByMass);
    if (archive.format >= 2) archive(motor.rotation);
}

static void transfer(Archive& archive, AxisMotor& motor) { archive(motor.angular, motor.axis, motor.motor); }

static void transfer(Archive& archive, Material& material) {
    archive(material.restitution, material.staticFriction, material.dynamicFriction, material.rollingResistance,
            material.frictionCombine, material.restitutionCombine);
    if (archive.format >= 2) archive(material.id, material.userData);
}
// NOLINTEND(misc-use-anonymous-namespace)

void transfer(Archive& archive, WorldSettings& settings) {
    archive(settings.gravity, settings.deltaTime, settings.substeps, settings.sleep, settings.locks,
            settings.minHitSpeed, settings.maxCatchUp);
    if (archive.format >= 2) archive(settings.maxDebris);
}

void transfer(Archive& archive, BodyDef& def) {
    archive(def.motion, def.position, def.rotation, def.scale, def.velocity, def.angularVelocity, def.mass, def.density,
            def.centerOfMass, def.inertia, def.inertiaRotation, def.material, def.filter, def.sensor, def.fields,
            def.solid, def.oneWay, def.surfaceVelocity, def.locks, def.gravityScale, def.linearDamping,
            def.angularDamping, def.maxSpeed, def.maxAngularSpeed, def.canSleep, def.enabled, def.userData);
    if (archive.format >= 2) archive(def.fluid);
    if (archive.format >= 2) archive(def.breakable);
}

void transfer(Archive& archive, JointDef& def) {
    archive(def.type, def.a, def.b, def.frames, def.length, def.limit, def.cone, def.spring, def.motor, def.steering,
            def.limits, def.motors, def.breakForce, def.breakTorque, def.collide, def.userData);
    if (archive.format >= 2) archive(def.friction);
    if (isMachine(def.type)) archive(def.linkage, def.ratio);
}

void transfer(Archive& archive, CharacterDef& def) {
    archive(def.position, def.radius, def.height, def.stepHeight, def.maxSlope, def.mass, def.pushForce, def.filter,
            def.userData);
    if (archive.format >= 2) archive(def.up, def.gravity, def.heading, def.turnsWithGround, def.pushable);
}

void transfer(Archive& archive, CharacterTouch& touch) {
    archive(touch.kind, touch.other, touch.character, touch.point, touch.normal, touch.material);
    archive.require(touch.kind <= TouchKind::Ceiling);
}

void transfer(Archive& archive, Feature& feature) { archive(feature.body, feature.part, feature.triangle); }
void transfer(Archive& archive, BodyPair& event) { archive(event.a, event.b); }
void transfer(Archive& archive, Hit& event) {
    archive(event.a, event.b, event.point, event.normal, event.speed, event.impulse);
    if (archive.format >= 2)
        archive(event.materialA.id, event.materialA.userData, event.materialB.id, event.materialB.userData);
}
void transfer(Archive& archive, SensorEvent& event) { archive(event.sensor, event.part, event.visitor); }
void transfer(Archive& archive, JointBreak& event) { archive(event.joint, event.a, event.b, event.userData); }

namespace {

void transferParts(Archive& archive, std::vector<Part>& parts, ShapeTable& table) {
    const std::uint32_t count = archive.length(parts.size());
    for (std::uint32_t i = 0; i < count && !archive.failed(); ++i) {
        Part& part = i < parts.size() ? parts[i] : parts.emplace_back();
        std::uint32_t number = archive.reading() ? 0 : table.numberOf(part.shape);
        archive(number, part.position, part.rotation, part.scale, part.material, part.filter, part.sensor);
        if (archive.format >= 2) archive(part.dry);
        archive.require(number < table.shapes.size());
        if (!archive.failed()) part.shape = table.shapes[number];
    }
}

template <class T>
T& holding(Shape::Kind& kind) {
    T* held = std::get_if<T>(&kind);
    return held != nullptr ? *held : kind.emplace<T>();
}

// A kind's number is its place in Shape::Kind.
void transferKind(Archive& archive, Shape::Kind& kind, ShapeTable& table) {
    auto number = static_cast<std::uint8_t>(kind.index());
    archive(number);
    const auto round = [&](auto& shape) { archive(shape.radius, shape.height, shape.topRadius, shape.offset); };
    switch (number) {
        case 0: return;
        case 1: return archive(holding<Sphere>(kind).radius, holding<Sphere>(kind).offset);
        case 2: return archive(holding<Box>(kind).size, holding<Box>(kind).offset);
        case 3: return round(holding<Capsule>(kind));
        case 4: return round(holding<Cylinder>(kind));
        case 5: return [&](Cone& cone) { archive(cone.radius, cone.height, cone.offset); }(holding<Cone>(kind));
        case 6:
            return [&](Prism& prism) {
                archive(prism.sides, prism.radius, prism.height, prism.offset);
            }(holding<Prism>(kind));
        case 7: return archive(holding<Hull>(kind));
        case 8: {
            Mesh& mesh = holding<Mesh>(kind);
            return archive(mesh.vertices, mesh.indices, mesh.faceSizes, mesh.materials, mesh.faceMaterials,
                           mesh.tolerance, mesh.pieces, mesh.offset);
        }
        case 9: return archive(holding<Plane>(kind).offset);
        case 10: {
            HeightField& field = holding<HeightField>(kind);
            return archive(field.columns, field.rows, field.heights, field.spacing, field.offset);
        }
        case 11:
            transferParts(archive, holding<Compound>(kind).parts, table);
            return archive(holding<Compound>(kind).offset);
        case 12: {
            Terrain& land = holding<Terrain>(kind);
            return archive(land.columns, land.rows, land.heights, land.spacing, land.materials, land.cellMaterials,
                           land.holes, land.offset);
        }
        default: archive.require(false);
    }
}

}  // namespace

std::uint32_t ShapeTable::numberOf(const Shape& shape) {
    const auto bucketOf = [&](const Shape& one) -> auto& {
        return buckets_[static_cast<std::size_t>(one.hash() % buckets_.size())];
    };
    if (buckets_.size() <= shapes.size()) {
        buckets_.assign(2 * shapes.size() + 16, {});
        for (std::uint32_t number = 0; number < shapes.size(); ++number) bucketOf(shapes[number]).push_back(number);
    }
    for (const std::uint32_t number : bucketOf(shape))
        if (shapes[number] == shape) return number;

    if (const auto* compound = std::get_if<Compound>(&shape.kind()))
        for (const Part& part : compound->parts) numberOf(part.shape);
    bucketOf(shape).push_back(static_cast<std::uint32_t>(shapes.size()));
    shapes.push_back(shape);
    return bucketOf(shape).back();
}

void transfer(Archive& archive, ShapeTable& table) {
    const std::uint32_t count = archive.length(table.shapes.size());
    for (std::uint32_t i = 0; i < count && !archive.failed(); ++i) {
        Shape::Kind kind = archive.reading() ? Shape::Kind{} : table.shapes[i].kind();
        transferKind(archive, kind, table);
        if (archive.reading()) table.shapes.emplace_back(std::move(kind));
    }
}

}  // namespace hazumi
