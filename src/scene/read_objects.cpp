#include "scene/read_objects.hpp"

#include "scene/numbers.hpp"

namespace hazumi::format {
namespace {

constexpr std::array actionNames{"push", "force", "sense", "none", "fluid"};

void refuseZero(Json json, Vec3 direction) {
    if (json && direction == Vec3{}) json.fail("a direction cannot be zero", "[0, 1, 0] is up");
}

Field readField(Members& members) {
    Field field;
    readKeys(members, field);
    const Json direction = members.take("direction");
    if (direction.isArray()) {
        read(direction, field.direction.emplace(), rules::any);
        refuseZero(direction, *field.direction);
    } else if (direction && direction.string() != "center") {
        direction.expected("\"center\" or a list of 3 numbers");
    }
    return field;
}

void readActions(Json actions, BodyDef& body) {
    bool solid = false;
    listSize(actions, {.hint = R"(such as [{"type": "push"}])", .most = limits::actions});
    for (const Json action : actions) {
        Members members(action, R"(such as {"type": "push"})");
        const Json name = members.require("type", "it names the action, such as \"push\"");
        if (!name) return;
        const std::string_view type = actionNames[choose(name, actionNames)];
        if (type == "push") solid = true;
        if (type == "sense") body.sensor = true;
        if (type == "force") body.fields.push_back(readField(members));
        if (type == "fluid" && body.fluid)
            name.fail("an object holds one fluid", "give the other an object of its own");
        if (type == "fluid") readKeys(members, body.fluid.emplace());
    }
    if (solid != (!body.sensor && body.fields.empty() && !body.fluid)) body.solid = solid;
}

Motion readMotion(Json json, Members& members) {
    bool fixed = false;
    bool kinematic = false;
    members.get("fixed", fixed);
    members.get("kinematic", kinematic);
    if (fixed && kinematic)
        json.find("kinematic").fail("a body cannot be both fixed and kinematic", "keep one of the two");
    return fixed ? Motion::Fixed : (kinematic ? Motion::Kinematic : Motion::Dynamic);
}

void readWeight(Members& members, BodyDef& body) {
    members.exclude("weight", "density");
    const Json weight = members.take("weight");
    if (!weight) return;
    // Other engines mark a fixed body with a mass of 0.
    if (!weight.isNumber() || parseNumber(weight.source()) != 0) {
        read(weight, body.mass, rules::mass);
    } else if (body.motion == Motion::Dynamic) {
        weight.expected("a number above 0", "a body that never moves takes \"fixed\": true");
    }
}

void readPhysics(Json json, ShapeReader& shapes, SceneObject& object) {
    BodyDef& body = object.body;
    Members members(json, "{} is a body of 1 kg");
    body.motion = readMotion(json, members);
    readWeight(members, body);
    readKeys(members, body.material);
    readKeys(members, body.filter);
    readKeys(members, body);
    if (body.oneWay) refuseZero(json.find("oneWay"), *body.oneWay);
    if (Locks locks; readKeys(members, locks)) body.locks = locks;
    if (const Json actions = members.take("actions")) readActions(actions, body);

    const Json shape = members.take("shape");
    body.shape = shape ? shapes.readShape(shape, object.look) : object.look;
    if (!shape && object.look == Shape() && !body.fluid)
        json.warn("a body with no shape and no look touches nothing; give it a \"shape\"");
}

}  // namespace

void readObject(Json json, Members& members, ShapeReader& shapes, SceneObject& object) {
    members.get("color", object.color, rules::color);
    members.get("finish", object.finish, rules::finish);
    members.get("opacity", object.opacity, {0, 1});
    readTable<StartingState>(members, object.body);

    const Json physics = members.take("physics");
    const Json shape = physics.find("shape");
    const std::string_view type = shape.find("type").string();
    const bool isFree = type == "free" || type == "custom" || type == "hull";
    shapes.readLook(members, object, !shape || (isFree && !shape.find("meta").find("vertices")));

    object.simulated = static_cast<bool>(physics);
    if (physics) {
        readPhysics(physics, shapes, object);
    } else {
        object.body.shape = object.look;
    }
    members.get("playable", object.playable);
    if (members.get("vehicle", object.vehicle, {.hint = R"(such as {"wheels": [{"pos": [0.8, -0.3, 1.3]}]})"}) &&
        !physics)
        json.find("vehicle").fail("an object that is only drawn cannot be a vehicle", "give it \"physics\"");
    // A primitive has no size of its own to give, so a shape of the same kind lends it one.
    const bool isPrimitive = json.find("arg") && object.model.empty();
    const bool sameKind = object.look.kind().index() == object.body.shape.kind().index();
    if (isPrimitive ? sameKind : object.model.empty() && object.look == object.body.shape) object.look = {};
}

void readJoint(Json json, Members& members, SceneJoint& joint) {
    JointDef& def = joint.joint;
    members.get("name", joint.name, rules::name);
    if (const Json type = members.require("type", "it names the kind of joint, such as \"hinge\""))
        read(type, def.type, {.words = rules::jointNames});
    readKeys(members, def);
    if (Linkage linkage; readKeys(members, linkage)) def.linkage = std::move(linkage);
    members.get("controls", joint.controls, {.most = 16});
    refuseZero(json.find("axis"), def.axis);
    if (def.up) refuseZero(json.find("up"), *def.up);
    if (def.limit && def.limit->min > def.limit->max) json.find("limit").fail("\"min\" is above \"max\"");
}

}  // namespace hazumi::format
