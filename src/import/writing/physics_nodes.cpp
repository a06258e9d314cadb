#include "import/writing/physics_nodes.hpp"

#include "import/gltf/values.hpp"
#include "math/rotation.hpp"

namespace hazumi::import {
namespace {

using format::JsonWriter;

void writeVector(JsonWriter& json, const char* key, const Vec3& v) { writeNumbers(json, key, {v.x, v.y, v.z}); }

void writeRotation(JsonWriter& json, const char* key, const Quat& rotation) {
    const Quat q = normalized(rotation);
    if (q != Quat{}) writeNumbers(json, key, {q.x, q.y, q.z, q.w});
}

void writeIndices(JsonWriter& json, const char* key, const std::vector<Index>& indices) {
    writeList(json, key, indices, [&](Index index) { json.whole(index); });
}

/// The extension writes 0 for a mass or a moment that nothing can move.
float infinityAsZero(float value) { return value == infinity ? 0 : value; }

void writeMotion(JsonWriter& json, const WrittenMotion& motion) {
    const BodyDef& body = *motion.body;
    if (body.motion == Motion::Kinematic) json.key("isKinematic").boolean(true);
    json.key("mass").number(infinityAsZero(motion.mass));
    if (body.centerOfMass) writeVector(json, "centerOfMass", *body.centerOfMass);
    if (const std::optional<Vec3> moments = body.inertia) {
        writeVector(json, "inertiaDiagonal",
                    {infinityAsZero(moments->x), infinityAsZero(moments->y), infinityAsZero(moments->z)});
        writeRotation(json, "inertiaOrientation", belowMirror(body.inertiaRotation, body.scale));
    }
    const Quat rotation = normalized(body.rotation);
    if (body.velocity != Vec3{}) writeVector(json, "linearVelocity", unrotate(rotation, body.velocity));
    if (body.angularVelocity != Vec3{}) writeVector(json, "angularVelocity", unrotate(rotation, body.angularVelocity));
    if (motion.gravityFactor != 1) json.key("gravityFactor").number(motion.gravityFactor);
}

void writeVolume(JsonWriter& json, const WrittenVolume& volume, bool withFilters) {
    const auto writeCommon = [&] {
        writeObject(json, "geometry", [&] {
            if (volume.shape != none) json.key("shape").whole(volume.shape);
            if (volume.mesh != none) json.key("mesh").whole(volume.mesh);
            if (volume.convexHull) json.key("convexHull").boolean(true);
        });
        if (withFilters) json.key("collisionFilter").whole(volume.filter);
    };
    if (volume.solid) {
        writeObject(json, "collider", [&] {
            writeCommon();
            json.key("physicsMaterial").whole(volume.material);
        });
    }
    if (volume.senses) writeObject(json, "trigger", writeCommon);
}

void writePhysics(JsonWriter& json, const WrittenNode& node, bool withFilters) {
    if (node.motion) writeObject(json, "motion", [&] { writeMotion(json, *node.motion); });
    if (node.volume) writeVolume(json, *node.volume, withFilters);
    if (!node.triggers.empty()) writeObject(json, "trigger", [&] { writeIndices(json, "nodes", node.triggers); });
    if (!node.joint) return;
    writeObject(json, "joint", [&, joint = *node.joint] {
        json.key("connectedNode").whole(joint.connectedNode);
        json.key("joint").whole(joint.joint);
        if (joint.enableCollision) json.key("enableCollision").boolean(true);
    });
}

}  // namespace

Quat belowMirror(const Quat& rotation, const Vec3& scale) {
    return narrowed(mirrored({rotation.x, rotation.y, rotation.z, rotation.w}, toDouble(signsOf(scale))));
}

void writePhysicsNode(JsonWriter& json, const WrittenNode& node, bool withFilters) {
    json.key("name").string(node.name);
    if (const Position& p = node.pose.position; p != Position{})
        writeList(json, "translation", std::array{p.x, p.y, p.z}, [&](double number) { json.number(number); });
    writeRotation(json, "rotation", node.pose.rotation);
    if (node.scale != Vec3{1, 1, 1}) writeVector(json, "scale", node.scale);
    if (node.mesh != none) json.key("mesh").whole(node.mesh);
    writeIndices(json, "children", node.children);
    if (!node.simulated && !node.volume && !node.joint) return;
    writeObject(json, "extensions",
                [&] { writeObject(json, physicsExtension, [&] { writePhysics(json, node, withFilters); }); });
}

}  // namespace hazumi::import
