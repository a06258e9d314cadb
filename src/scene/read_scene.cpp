// Reads a scene's lists, spells out its repeats and groups, and turns the names in them into indices.
#include <algorithm>
#include <unordered_map>
#include <utility>

#include "hazumi/scene.hpp"
#include "math/float_mode.hpp"
#include "math/rotation.hpp"
#include "scene/numbers.hpp"
#include "scene/read_objects.hpp"
#include "scene/read_soft.hpp"
#include "scene/repeat.hpp"

namespace hazumi::format {
namespace {

/// What a scene or a group holds. Its joints and pairs index its own objects.
struct Contents {
    std::vector<SceneObject> objects;
    std::vector<SceneJoint> joints;
    std::vector<ObjectPair> ignoredPairs;
    std::unordered_map<std::string, std::uint32_t> indexOfName;
};

/// A group's or a copy's part of a name: "doll" and "head" give "doll.head".
std::string joined(const std::string& outer, const std::string& inner) {
    return inner.empty() ? outer : outer + '.' + inner;
}

std::uint32_t findObject(Json name, const Contents& contents) {
    if (!name.isString()) name.expected("the name of an object");
    const auto found = contents.indexOfName.find(std::string(name.string()));
    if (found != contents.indexOfName.end()) return found->second;
    NearestWord nearest(name.string());
    for (const SceneObject& object : contents.objects) nearest.consider(object.name);
    name.fail("no object is named " + quoted(name.string()) + nearest.suggestion());
    return 0;
}

std::uint32_t findBody(Json name, const Contents& contents) {
    const std::uint32_t index = findObject(name, contents);
    if (!name.failed() && !contents.objects[index].simulated)
        name.fail(quoted(name.string()) + " is only drawn", "give it \"physics\"");
    return index;
}

/// Repeats and groups add to the numbers that were checked as they were read.
void checkCopy(Json json, const BodyDef& body) {
    json.exceeds(maxComponent(abs(body.position)), limits::position, "metres from the origin");
    json.exceeds(maxComponent(abs(body.velocity)), limits::speed, "metres a second");
    if (minComponent(abs(body.scale)) == 0 || maxComponent(abs(body.scale)) == infinity)
        json.fail(R"("sizes" times "initScale" is too extreme)", "", ErrorCode::LimitExceeded);
}

void addObject(Json json, SceneObject object, Contents& contents) {
    if (json.exceeds(static_cast<double>(object.name.size()), limits::nameBytes, "bytes of name")) return;
    checkCopy(json, object.body);
    const auto [entry, isNew] = contents.indexOfName.emplace(object.name, contents.objects.size());
    if (!isNew) {
        const Json name = json.find("name");
        const std::string line = std::to_string(contents.objects[entry->second].origin.line);
        (name ? name : json).fail("the name " + quoted(object.name) + " is already used on line " + line);
    }
    contents.objects.push_back(std::move(object));
}

constexpr double mostControls = 10'000;  // of all joints together

/// How many things an entry stands for. It is counted before any is made, so that a short file
/// cannot fill the memory.
struct Tally {
    double objects = 0, joints = 0, pairs = 0, controls = 0, wheels = 0, points = 0;

    void add(const Tally& one, double copies) {
        objects += one.objects * copies;
        joints += one.joints * copies;
        pairs += one.pairs * copies;
        controls += one.controls * copies;
        wheels += one.wheels * copies;
        points += one.points * copies;
    }

    void check(Json where) const {
        where.exceeds(objects, limits::bodies, "objects");
        where.exceeds(joints, limits::joints, "joints");
        where.exceeds(pairs, limits::joints, "ignored pairs");
        where.exceeds(controls, mostControls, "controls");
        where.exceeds(wheels, limits::bodies, "wheels");
        where.exceeds(points, limits::joints, "points of paths");
    }
};

Tally tallyOfJoints(Json joints) {
    Tally sum{.joints = static_cast<double>(joints.size())};
    for (const Json joint : joints) sum.controls += static_cast<double>(joint.find("controls").size());
    for (const Json joint : joints) sum.points += static_cast<double>(joint.find("points").size());
    return sum;
}

Tally tallyOf(Json json, int depth);

Tally tallyOfLists(Json objects, Json owner, int depth) {
    Tally sum = tallyOfJoints(owner.find("joints"));
    sum.pairs = static_cast<double>(owner.find("ignore").size());
    sum.check(owner);
    if (!objects.isArray() || objects.exceeds(depth, limits::groupDepth, "nested groups")) return sum;
    for (const Json entry : objects) {
        sum.add(tallyOf(entry, depth + 1), 1);
        sum.check(entry);
    }
    return sum;
}

Tally tallyOf(Json json, int depth) {
    const Json members = json.find("objects");
    Tally one = members ? tallyOfLists(members, json, depth) : Tally{.objects = 1};
    one.objects = max(one.objects, 1.0);  // copying an empty group takes time too
    one.wheels += static_cast<double>(json.find("vehicle").find("wheels").size());
    const Json repeat = json.find("repeat");
    if (!repeat) return one;
    Members keys(repeat);
    const double count = Repeat(repeat, keys).count();
    Tally all;
    all.add(one, count);
    all.add(tallyOfJoints(keys.take("link")), count - 1);
    return all;
}

class SceneReader {
public:
    explicit SceneReader(const ParseOptions& options) : shapes_(options) {}

    Scene readScene(Json root);

private:
    void readWhole(Json root, Scene& scene);
    void readObjects(Json list, Contents& contents, bool topLevel);
    void readTies(Members& members, Contents& contents, bool topLevel);
    void readEntry(Json json, std::size_t index, Contents& contents);
    void readGroup(Json json, Members& members, const std::string& name, Contents& contents);
    void repeatObject(Json json, Json repeatJson, const SceneObject& original, Contents& contents);
    void readCharacters(Json list, Scene& scene);
    void readSoftBodies(Json list, Scene& scene);
    void readSoftTie(Json json, const Scene& scene, SceneSoftBody& entry) const;

    ShapeReader shapes_;
    Contents contents_;
    std::uint32_t topIndex_ = 0;  // of the top-level object being read
};

void SceneReader::readObjects(Json list, Contents& contents, bool topLevel) {
    if (!list) return;
    listSize(list);
    std::uint32_t index = 0;
    for (const Json entry : list) {
        if (topLevel) topIndex_ = index;
        readEntry(entry, index++, contents);
    }
}

void SceneReader::readEntry(Json json, std::size_t index, Contents& contents) {
    Members members(json, R"(such as {"type": "primitive", "arg": "sphere", "physics": {}})");
    SceneObject object{.origin = json.origin()};
    object.origin.index = topIndex_;
    members.get("name", object.name, rules::name);
    if (object.name.empty()) object.name = "object" + std::to_string(index);
    if (members.take("objects")) {
        readGroup(json, members, object.name, contents);
        return;
    }
    readObject(json, members, shapes_, object);
    if (const Json repeat = members.take("repeat")) {
        repeatObject(json, repeat, object, contents);
    } else {
        addObject(json, std::move(object), contents);
    }
}

void SceneReader::repeatObject(Json json, Json repeatJson, const SceneObject& original, Contents& contents) {
    Members members(repeatJson);
    Repeat repeat(repeatJson, members);
    std::vector<SceneJoint> links;
    if (const Json list = members.take("link"); list && listSize(list) > 0) {
        if (!original.simulated) list.fail("an object that is only drawn cannot be linked", "give it \"physics\"");
        for (const Json link : list) {
            Members keys(link);
            readJoint(link, keys, links.emplace_back(SceneJoint{.origin = original.origin}));
            links.back().origin.inObject = true;
        }
    }
    for (std::uint32_t i = 0; i < repeat.count() && !json.failed(); ++i) {
        const Copy copy = repeat.next();
        SceneObject object = original;
        BodyDef& body = object.body;
        object.name = joined(original.name, std::to_string(i));
        if (!copy.color.empty()) object.color = copy.color;
        const Frame frame{body.position + copy.shift, copy.turn * toPrecise(body.rotation)};
        body.position = frame.position;
        body.rotation = toRounded(frame.rotation);
        body.velocity += copy.push;
        body.scale *= copy.size;
        const auto index = static_cast<std::uint32_t>(contents.objects.size());
        for (std::size_t k = 0; i > 0 && k < links.size(); ++k) {
            SceneJoint& joint = contents.joints.emplace_back(links[k]);
            if (!joint.name.empty()) joint.name = joined(object.name, joint.name);
            joint.a = index;
            joint.b = index - 1;
            carry(frame, joint);
        }
        addObject(json, std::move(object), contents);
    }
}

/// Adds one copy of a group. `place` holds the group's own name, colour, pose and velocity.
void addGroup(Json json, const Contents& group, const SceneObject& place, const Copy& copy, Contents& contents) {
    const Frame frame{place.body.position + copy.shift, copy.turn * toPrecise(place.body.rotation)};
    const auto first = static_cast<std::uint32_t>(contents.objects.size());
    for (SceneObject object : group.objects) {
        object.name = joined(place.name, object.name);
        if (object.color.empty()) object.color = copy.color.empty() ? place.color : copy.color;
        carry(frame, object.body);
        if (object.body.motion != Motion::Fixed) object.body.velocity += place.body.velocity + copy.push;
        addObject(json, std::move(object), contents);
        if (json.failed()) return;
    }
    for (SceneJoint joint : group.joints) {
        if (!joint.name.empty()) joint.name = joined(place.name, joint.name);
        if (json.exceeds(static_cast<double>(joint.name.size()), limits::nameBytes, "bytes of name")) return;
        joint.a += first;
        if (joint.b) *joint.b += first;
        carry(frame, joint);
        contents.joints.push_back(std::move(joint));
    }
    for (const ObjectPair& pair : group.ignoredPairs) contents.ignoredPairs.push_back({pair.a + first, pair.b + first});
}

void SceneReader::readGroup(Json json, Members& members, const std::string& name, Contents& contents) {
    SceneObject place{.name = name};
    members.get("color", place.color, rules::color);
    members.get("initPos", place.body.position, rules::place);
    members.get("initQuat", place.body.rotation, {.euler = "initRot"});
    members.get("initVel", place.body.velocity, rules::speed);
    Contents group;
    readObjects(members.take("objects"), group, false);
    readTies(members, group, false);

    const Json repeatJson = members.take("repeat");
    if (!repeatJson) {
        addGroup(json, group, place, {}, contents);
        return;
    }
    Members keys(repeatJson);
    Repeat repeat(repeatJson, keys);
    for (const char* key : {"sizes", "link"})
        if (const Json value = keys.take(key)) value.fail("this key is for a single object, not for a group");
    for (std::uint32_t i = 0; i < repeat.count() && !json.failed(); ++i) {
        place.name = joined(name, std::to_string(i));
        addGroup(json, group, place, repeat.next(), contents);
    }
}

/// The joints and the ignored pairs.
void SceneReader::readTies(Members& members, Contents& contents, bool topLevel) {
    const Json joints = members.take("joints");
    if (joints) contents.joints.reserve(contents.joints.size() + listSize(joints, {.most = limits::joints}));
    std::uint32_t index = 0;
    for (const Json json : joints) {
        Members keys(json, R"(such as {"type": "hinge", "a": "door", "anchor": [0, 1, 0], "axis": [0, 1, 0]})");
        SceneJoint& joint = contents.joints.emplace_back(SceneJoint{.origin = json.origin()});
        joint.origin.index = topLevel ? index++ : topIndex_;
        joint.origin.inObject = !topLevel;
        readJoint(json, keys, joint);
        if (const Json a = keys.require("a", "it names the object to hold")) joint.a = findBody(a, contents);
        if (const Json b = keys.take("b"); b && !b.isNull()) joint.b = findBody(b, contents);
        if (joint.b == joint.a)
            json.find("b").fail("a joint takes two objects", "without \"b\", it holds to the world");
        if (joint.joint.type >= JointType::Pulley && !json.find("anchor") && !json.failed())
            joint.joint.anchor = contents.objects[joint.a].body.position;
    }

    const Json pairs = members.take("ignore");
    if (pairs) listSize(pairs, {.most = limits::joints});
    for (const Json pair : pairs) {
        if (listSize(pair) != 2) pair.fail("expected the names of 2 objects", R"(such as ["door", "wall"])");
        std::vector<std::uint32_t> both;
        for (const Json name : pair) both.push_back(findBody(name, contents));
        if (pair.failed()) return;
        if (both[0] == both[1]) pair.fail("expected 2 different objects");
        contents.ignoredPairs.push_back({both[0], both[1]});
    }
}

void SceneReader::readCharacters(Json list, Scene& scene) {
    listSize(list, {.most = limits::characters});
    for (const Json json : list) {
        Members members(json);
        SceneCharacter character{.origin = json.origin()};
        character.origin.index = static_cast<std::uint32_t>(scene.characters.size());
        readKeys(members, character);
        readKeys(members, character.character);
        readKeys(members, character.character.filter);
        if (character.name.empty()) character.name = "character" + std::to_string(character.origin.index);
        if (!contents_.indexOfName.emplace(character.name, 0).second)
            json.fail("the name " + quoted(character.name) + " is already used");
        scene.characters.push_back(std::move(character));
    }
}

void SceneReader::readSoftTie(Json json, const Scene& scene, SceneSoftBody& entry) const {
    Members members(json, R"(such as {"points": [0], "to": "hook"})");
    const Json to = members.require("to", "it names an object or a character");
    const Json list = members.require("points", "it lists the points to tie");
    if (json.failed()) return;
    std::vector<std::uint32_t> points;
    read(list, points, {0, static_cast<double>(entry.softBody.points.size()) - 1, "points are counted from 0"});
    const auto character = std::ranges::find(scene.characters, to.string(), &SceneCharacter::name);
    const bool toCharacter = character != scene.characters.end();
    const std::uint32_t index =
        toCharacter ? static_cast<std::uint32_t>(character - scene.characters.begin()) : findBody(to, contents_);
    for (const std::uint32_t point : points) entry.ties.push_back({point, index, toCharacter});
}

void SceneReader::readSoftBodies(Json list, Scene& scene) {
    listSize(list, {.most = limits::softBodies});
    double points = 0;
    for (const Json json : list) {
        Members members(json, R"(such as {"type": "rope", "points": [[0, 2, 0], [1, 2, 0]], "pinned": [0]})");
        SceneSoftBody& entry = scene.softBodies.emplace_back();
        readSoftBody(json, members, shapes_, entry);
        entry.origin.index = static_cast<std::uint32_t>(scene.softBodies.size() - 1);
        // A short file must not fill the memory: a solid's lattice counts too.
        const double side = entry.softBody.type == SoftType::Solid ? entry.softBody.resolution + 1 : 0;
        points += static_cast<double>(entry.softBody.points.size()) + side * side * side;
        json.exceeds(points, limits::sceneSoftPoints, "points of soft bodies");
        if (const Json ties = members.take("ties"); ties && listSize(ties) > 0)
            for (const Json tie : ties) readSoftTie(tie, scene, entry);
        if (entry.name.empty()) entry.name = "softBody" + std::to_string(entry.origin.index);
    }
    // Only now, so that no tie can name one.
    auto entry = scene.softBodies.begin();
    for (const Json json : list)
        if (const std::string& name = entry++->name; !contents_.indexOfName.emplace(name, 0).second)
            json.fail("the name " + quoted(name) + " is already used");
}

void SceneReader::readWhole(Json root, Scene& scene) {
    Members members(root);
    // First, as a later version may give any key another meaning.
    if (const Json version = members.take("version"); version.isNumber() && parseNumber(version.source()) > 1) {
        version.expected("1", "the file is for a later release of Hazumi");
    } else if (version && (!version.isNumber() || parseNumber(version.source()) != 1)) {
        version.expected("1");
    }
    members.take("$schema");
    members.get("title", scene.title);
    members.get("description", scene.description);
    members.get("category", scene.category);
    members.get("camera", scene.camera);
    {
        Members world(members.take("world"));
        readKeys(world, scene.world);
        readKeys(world, scene.world.locks);
    }
    if (const Json named = members.take("shapes")) shapes_.readNamed(named);
    const Json objects = members.take("objects");
    const Tally tally = tallyOfLists(objects, root, 0);
    if (!root.failed()) contents_.objects.reserve(static_cast<std::size_t>(tally.objects));
    readObjects(objects, contents_, true);
    readTies(members, contents_, true);
    if (const Json characters = members.take("characters")) readCharacters(characters, scene);
    if (scene.camera && !scene.camera->follow.empty()) findObject(root.find("camera").find("follow"), contents_);
    if (const Json softBodies = members.take("softBodies")) readSoftBodies(softBodies, scene);
}

Scene SceneReader::readScene(Json root) {
    Scene scene;
    if (root.isArray()) {
        const Tally tally = tallyOfLists(root, {}, 0);
        if (!root.failed()) contents_.objects.reserve(static_cast<std::size_t>(tally.objects));
        readObjects(root, contents_, true);
    } else if (root.find("version") || root.find("world") || root.find("objects") || root.find("joints") ||
               root.find("softBodies")) {
        readWhole(root, scene);
    } else {
        tallyOf(root, 1).check(root);
        readEntry(root, 0, contents_);
    }
    scene.objects = std::move(contents_.objects);
    scene.joints = std::move(contents_.joints);
    scene.ignoredPairs = std::move(contents_.ignoredPairs);
    return scene;
}

}  // namespace
}  // namespace hazumi::format

hazumi::Result<hazumi::Scene> hazumi::parseScene(std::string_view text, std::string_view file,
                                                 const ParseOptions& options, Diagnostic* fault) {
    const StrictFloats strict;
    format::Document document(text, file);
    Scene scene = document.fault() ? Scene() : format::SceneReader(options).readScene(document.root());
    if (const auto& error = document.fault()) {
        if (fault != nullptr) *fault = error->diagnostic;
        return Error(error->code, error->diagnostic.text);
    }
    scene.file = file;
    scene.warnings = document.warnings();
    return scene;
}
