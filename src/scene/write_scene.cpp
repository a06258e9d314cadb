// Writes a scene with one line for each object and joint. A large shape that is used twice is named, and written once.
#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/hash.hpp"
#include "hazumi/scene.hpp"
#include "math/float_mode.hpp"
#include "scene/write_values.hpp"

namespace hazumi::format {
namespace {

struct HashOfShape {
    std::size_t operator()(const Shape& shape) const { return static_cast<std::size_t>(shape.hash()); }
};

/// The names of a scene's objects and then of its characters, made fit to read back: none empty, too long or equal.
std::vector<std::string> uniqueNames(const Scene& scene) {
    std::vector<std::string> names;
    for (const SceneObject& object : scene.objects) names.push_back(object.name);
    for (const SceneCharacter& character : scene.characters) names.push_back(character.name);
    for (const SceneSoftBody& soft : scene.softBodies) names.push_back(soft.name);
    std::unordered_set<std::string> used;
    for (std::string& name : names)
        if (name.size() > limits::nameBytes || !used.insert(name).second) name.clear();
    for (std::size_t i = 0, spare = 0; i < names.size(); ++i) {
        for (spare = std::max(spare, i); names[i].empty(); ++spare)
            if (const std::string name = "object" + std::to_string(spare); used.insert(name).second) names[i] = name;
    }
    return names;
}

class SceneWriter {
public:
    explicit SceneWriter(const Scene& scene) : scene_(scene), names_(uniqueNames(scene)) {}

    std::string writeScene();

private:
    struct Use {
        std::uint32_t count = 0;
        std::string name;
    };

    void countUse(const Shape& shape);
    void writeNamedShapes();
    void writeShape(const Shape& shape);
    void writeShapeKeys(const Shape& shape);
    template <class T>
    void writeMeta(const T& shape);
    void writeMeta(std::monostate /*none*/) {}
    void writeMeta(const Hull& hull) { writeKeys(out_, hull); }
    void writeMeta(const Mesh& mesh);
    void writeMeta(const Compound& compound);
    void writeActions(const BodyDef& body);
    void writePhysics(const BodyDef& body);
    void writeEntry(const SceneObject& object, std::size_t index);
    void writeEntry(const SceneJoint& joint, std::size_t index);
    void writeEntry(const ObjectPair& pair, std::size_t index);
    void writeEntry(SceneCharacter character, std::size_t index);
    void writeEntry(const SceneSoftBody& soft, std::size_t index);
    template <class T>
    void writeList(const char* key, const std::vector<T>& entries);
    void writeName(std::uint32_t object) { out_.string(object < scene_.objects.size() ? names_[object] : ""); }
    JsonWriter& line(const char* key) {
        out_.breakLine(1);
        return out_.key(key);
    }

    const Scene& scene_;
    std::vector<std::string> names_;
    JsonWriter out_;
    std::unordered_map<Shape, Use, HashOfShape> uses_;
    std::vector<Shape> largeShapes_;  // each after its parts
};

void SceneWriter::countUse(const Shape& shape) {
    const Shape::Kind& kind = shape.kind();
    const Compound* compound = std::get_if<Compound>(&kind);
    const bool large = compound != nullptr || std::holds_alternative<Hull>(kind) ||
                       std::holds_alternative<Mesh>(kind) || std::holds_alternative<HeightField>(kind) ||
                       std::holds_alternative<Terrain>(kind);
    if (!large || ++uses_[shape].count > 1) return;
    if (compound != nullptr)
        for (const Part& part : compound->parts) countUse(part.shape);
    largeShapes_.push_back(shape);
}

void SceneWriter::writeNamedShapes() {
    for (const SceneObject& object : scene_.objects) {
        if (object.simulated || object.model.empty()) countUse(object.body.shape);
        if (object.model.empty()) countUse(object.look);
    }
    std::size_t named = 0;
    for (const Shape& shape : largeShapes_) {
        if (uses_[shape].count < 2) continue;
        if (named == 0) line("shapes").beginObject();
        const std::string name = "shape" + std::to_string(named++);
        out_.breakLine(2);
        out_.key(name);
        writeShape(shape);
        uses_[shape].name = name;
    }
    if (named == 0) return;
    out_.breakLine(1);
    out_.endObject();
}

void SceneWriter::writeShape(const Shape& shape) {
    if (const auto use = uses_.find(shape); use != uses_.end() && !use->second.name.empty()) {
        out_.string(use->second.name);
        return;
    }
    out_.beginObject();
    writeShapeKeys(shape);
    out_.endObject();
}

void SceneWriter::writeShapeKeys(const Shape& shape) {
    out_.key("type").string(rules::shapeNames[shape.kind().index()]);
    out_.key("meta").beginObject();
    std::visit([this](const auto& kind) { this->writeMeta(kind); }, shape.kind());
    out_.endObject();
}

template <class T>
void SceneWriter::writeMeta(const T& shape) {
    writeKeys(out_, shape);
    writeKey(out_, "offset", shape.offset);
}

void SceneWriter::writeMeta(const Mesh& mesh) {
    writeKeys(out_, mesh);
    out_.key("faces").beginList();
    for (std::size_t face = 0, next = 0; next < mesh.indices.size(); ++face) {
        const std::size_t corners = face < mesh.faceSizes.size() ? mesh.faceSizes[face] : 3;
        out_.beginList();
        for (std::size_t i = 0; i < corners && next < mesh.indices.size(); ++i) out_.whole(mesh.indices[next++]);
        out_.endList();
    }
    out_.endList();
}

void SceneWriter::writeMeta(const Compound& compound) {
    writeKey(out_, "offset", compound.offset);
    out_.key("shapes").beginList();
    for (const Part& part : compound.parts) {
        out_.beginObject();
        if (const auto use = uses_.find(part.shape); use != uses_.end() && !use->second.name.empty()) {
            out_.key("shape").string(use->second.name);
        } else {
            writeShapeKeys(part.shape);
        }
        writeKeys(out_, part);
        out_.endObject();
    }
    out_.endList();
}

void SceneWriter::writeActions(const BodyDef& body) {
    const bool plain = !body.sensor && body.fields.empty() && !body.fluid;
    const bool solid = body.solid.value_or(plain);
    if (solid && plain) return;
    const auto writeAction = [&](const char* type) {
        out_.beginObject();
        out_.key("type").string(type);
        out_.endObject();
    };
    out_.key("actions").beginList();
    if (solid) writeAction("push");
    if (body.sensor) writeAction("sense");
    if (body.fluid) {
        out_.beginObject();
        out_.key("type").string("fluid");
        writeKeys(out_, *body.fluid);
        out_.endObject();
    }
    for (const Field& field : body.fields) {
        out_.beginObject();
        out_.key("type").string("force");
        writeKey(out_, "direction", field.direction);
        writeKeys(out_, field);
        out_.endObject();
    }
    out_.endList();
}

void SceneWriter::writePhysics(const BodyDef& body) {
    out_.key("physics").beginObject();
    writeKey(out_, "fixed", body.motion == Motion::Fixed);
    writeKey(out_, "kinematic", body.motion == Motion::Kinematic);
    writeKey(out_, "weight", body.mass);
    BodyDef rest = body;
    if (rest.mass) rest.density.reset();  // a mass wins over a density, and a file may not give both
    writeKeys(out_, rest);
    writeKeys(out_, body.material);
    writeKeys(out_, body.filter);
    if (body.locks) {
        writeKeys(out_, *body.locks);
        if (*body.locks == Locks()) write(out_.key("lockPos"), Axes(), rules::any);  // sets the world's locks aside
    }
    writeActions(body);
    out_.key("shape");
    writeShape(body.shape);
    out_.endObject();
}

void SceneWriter::writeEntry(const SceneObject& object, std::size_t index) {
    out_.beginObject();
    out_.key("name").string(names_[index]);
    const Shape& look = object.look == Shape() && !object.simulated ? object.body.shape : object.look;
    if (!object.model.empty()) {
        out_.key("type").string("model");
        out_.key("arg").string(object.model);
    } else if (look != Shape()) {
        out_.key("look");
        writeShape(look);
    }
    writeKey(out_, "color", object.color);
    writeKey(out_, "finish", object.finish, Finish::Matte, rules::finish);
    writeKey(out_, "opacity", object.opacity, 1.0f);
    writeTable<StartingState>(out_, object.body);
    if (object.simulated) writePhysics(object.body);
    writeKey(out_, "vehicle", object.vehicle);
    writeKey(out_, "playable", object.playable);
    out_.endObject();
}

void SceneWriter::writeEntry(const SceneJoint& joint, std::size_t /*index*/) {
    out_.beginObject();
    writeKey(out_, "name", joint.name);
    write(out_.key("type"), joint.joint.type, {.words = rules::jointNames});
    out_.key("a");
    writeName(joint.a);
    if (joint.b) {
        out_.key("b");
        writeName(*joint.b);
    }
    writeKeys(out_, joint.joint);
    if (joint.joint.linkage) writeKeys(out_, *joint.joint.linkage);
    if (joint.joint.type >= JointType::Pulley && !joint.joint.frames && isDefault(joint.joint.anchor, {}))
        write(out_.key("anchor"), Position(), rules::any);  // left out, it would be at the object
    writeKey(out_, "controls", joint.controls);
    out_.endObject();
}

void SceneWriter::writeEntry(const ObjectPair& pair, std::size_t /*index*/) {
    out_.beginList();
    writeName(pair.a);
    writeName(pair.b);
    out_.endList();
}

void SceneWriter::writeEntry(SceneCharacter character, std::size_t index) {
    character.name = names_[scene_.objects.size() + index];
    out_.beginObject();
    writeKeys(out_, character);
    writeKeys(out_, character.character);
    writeKeys(out_, character.character.filter);
    out_.endObject();
}

void SceneWriter::writeEntry(const SceneSoftBody& soft, std::size_t index) {
    const SoftBodyDef& def = soft.softBody;
    const std::size_t objects = scene_.objects.size();
    out_.beginObject();
    out_.key("name").string(names_[objects + scene_.characters.size() + index]);
    write(out_.key("type"), def.type, {.words = rules::softNames});
    writeKey(out_, "color", soft.color);
    // Without it, points that lie far out would be read as measured from the first.
    if (isDefault(def.position, {})) write(out_.key("initPos"), def.position, rules::any);
    writeKeys(out_, def);
    writeKeys(out_, def.material);
    writeKeys(out_, def.filter);
    writeKey(out_, "pinned", def.pinned);
    out_.key("ties").beginList();
    for (const SceneTie& tie : soft.ties) {
        out_.beginObject();
        write(out_.key("points"), std::vector{tie.point}, rules::any);
        const std::size_t named = tie.toCharacter ? objects + tie.to : tie.to;
        out_.key("to").string(named < names_.size() ? names_[named] : "");
        out_.endObject();
    }
    out_.endList();
    write(out_.key(def.type == SoftType::Rope ? "points" : "vertices"), def.points, rules::any);
    if (def.type != SoftType::Rope) {
        out_.key("faces").beginList();
        for (std::size_t i = 0; i + 2 < def.triangles.size(); i += 3)
            write(out_, std::vector{def.triangles[i], def.triangles[i + 1], def.triangles[i + 2]}, rules::any);
        out_.endList();
    }
    out_.endObject();
}

template <class T>
void SceneWriter::writeList(const char* key, const std::vector<T>& entries) {
    if (entries.empty()) return;
    line(key).beginList();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        out_.breakLine(2);
        writeEntry(entries[i], i);
    }
    out_.breakLine(1);
    out_.endList();
}

std::string SceneWriter::writeScene() {
    out_.beginObject();
    line("version").whole(1);
    if (!scene_.title.empty()) line("title").string(scene_.title);
    if (!scene_.description.empty()) line("description").string(scene_.description);
    if (!scene_.category.empty()) line("category").string(scene_.category);
    if (scene_.camera) write(line("camera"), *scene_.camera, rules::any);
    line("world").beginObject();
    writeKeys(out_, scene_.world);
    writeKeys(out_, scene_.world.locks);
    out_.endObject();
    writeNamedShapes();
    writeList("objects", scene_.objects);
    writeList("joints", scene_.joints);
    writeList("ignore", scene_.ignoredPairs);
    writeList("characters", scene_.characters);
    writeList("softBodies", scene_.softBodies);
    out_.breakLine(0);
    out_.endObject();
    return out_.finish();
}

/// The scene without anything that is only for the eye.
Scene simulatedPart(const Scene& scene) {
    Scene bare{.world = scene.world};
    std::vector<std::uint32_t> indices;
    for (const SceneObject& object : scene.objects) {
        indices.push_back(static_cast<std::uint32_t>(bare.objects.size()));
        if (object.simulated) bare.objects.push_back({.body = object.body, .vehicle = object.vehicle});
    }
    const auto renumbered = [&](std::uint32_t index) { return index < indices.size() ? indices[index] : index; };
    for (const SceneJoint& joint : scene.joints) {
        bare.joints.push_back({.a = renumbered(joint.a), .joint = joint.joint});
        if (joint.b) bare.joints.back().b = renumbered(*joint.b);
    }
    for (const ObjectPair& pair : scene.ignoredPairs)
        bare.ignoredPairs.push_back({renumbered(pair.a), renumbered(pair.b)});
    for (const SceneCharacter& one : scene.characters)
        bare.characters.push_back({.character = one.character, .walk = one.walk});
    for (const SceneSoftBody& one : scene.softBodies) {
        bare.softBodies.push_back({.softBody = one.softBody, .ties = one.ties});
        for (SceneTie& tie : bare.softBodies.back().ties) tie.to = tie.toCharacter ? tie.to : renumbered(tie.to);
    }
    return bare;
}

}  // namespace
}  // namespace hazumi::format

std::string hazumi::writeScene(const Scene& scene) {
    const StrictFloats strict;
    return format::SceneWriter(scene).writeScene();
}

std::uint64_t hazumi::sceneId(const Scene& scene) {
    // Saved states hold this number. A key that a later release adds leaves it alone, as defaults are not written.
    Hasher hasher;
    for (const char byte : writeScene(format::simulatedPart(scene)))
        hasher.add(std::uint32_t{static_cast<unsigned char>(byte)});
    return hasher.value();
}
