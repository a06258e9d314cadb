// From a world to a scene.
#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "hazumi/scene.hpp"

namespace hazumi {
namespace {

template <class Tag>
std::uint64_t keyOf(Id<Tag> id) {
    return std::uint64_t{id.generation} << 32 | id.index;
}

/// Finds what a scene said of the thing that an id names.
template <class Entry>
class SourceEntries {
public:
    template <class Tag>
    SourceEntries(const std::vector<Entry>& entries, const std::vector<Id<Tag>>& ids) {
        for (std::size_t i = 0; i < entries.size() && i < ids.size(); ++i) byId_[keyOf(ids[i])] = &entries[i];
    }

    template <class Tag>
    [[nodiscard]] Entry find(Id<Tag> id) const {
        const auto found = byId_.find(keyOf(id));
        Entry entry = found != byId_.end() ? *found->second : Entry{};
        entry.origin = {};
        return entry;
    }

private:
    std::unordered_map<std::uint64_t, const Entry*> byId_;
};

}  // namespace

Scene captureScene(const World& world, const Scene& source, const SceneIds& ids) {
    Scene scene{
        .title = source.title, .description = source.description, .category = source.category, .camera = source.camera};
    scene.world = world.settings();

    std::unordered_set<std::uint64_t> capsules;  // of characters, which bring their own
    const SourceEntries characters(source.characters, ids.characters);
    for (const CharacterId id : world.characters()) {
        scene.characters.emplace_back(characters.find(id)).character = *world.describe(id);
        capsules.insert(keyOf(world.state(id)->body));
    }

    std::unordered_map<std::uint64_t, std::uint32_t> indices;
    const SourceEntries objects(source.objects, ids.bodies);
    for (const BodyId id : world.bodies()) {
        if (capsules.contains(keyOf(id))) continue;
        indices[keyOf(id)] = static_cast<std::uint32_t>(scene.objects.size());
        scene.objects.emplace_back(objects.find(id)).body = *world.describe(id);
        scene.objects.back().vehicle.reset();
    }
    for (const BodyId id : world.vehicles()) scene.objects[indices[keyOf(id)]].vehicle = *world.describeVehicle(id);
    for (const SceneObject& object : source.objects)
        if (!object.simulated) scene.objects.push_back(object);

    // A file cannot tie anything to a character.
    const auto isObject = [&](BodyId id) { return indices.contains(keyOf(id)); };
    const SourceEntries joints(source.joints, ids.joints);
    for (const JointId id : world.joints()) {
        SceneJoint entry = joints.find(id);
        JointDef& def = entry.joint = *world.describe(id);
        if (!isObject(def.a) || (def.b && !isObject(def.b))) continue;
        entry.a = indices[keyOf(def.a)];
        entry.b = def.b ? std::optional(indices[keyOf(def.b)]) : std::nullopt;
        def.a = def.b = {};
        scene.joints.push_back(std::move(entry));
    }
    for (const BodyPair& pair : world.ignoredPairs()) {
        if (isObject(pair.a) && isObject(pair.b))
            scene.ignoredPairs.push_back({indices[keyOf(pair.a)], indices[keyOf(pair.b)]});
    }

    // A file holds only a soft body's shape at rest, so each is as it was added.
    const SourceEntries softBodies(source.softBodies, ids.softBodies);
    const std::vector<CharacterId> walkers = world.characters();
    for (const SoftBodyId id : world.softBodies()) {
        SceneSoftBody& entry = scene.softBodies.emplace_back(softBodies.find(id));
        entry.softBody = *world.describe(id);
        entry.ties.clear();
        for (const SoftTie& tie : std::exchange(entry.softBody.ties, {})) {
            if (isObject(tie.body)) entry.ties.push_back({tie.point, indices[keyOf(tie.body)], false});
            for (std::uint32_t i = 0; i < walkers.size(); ++i)
                if (world.state(walkers[i])->body == tie.body) entry.ties.push_back({tie.point, i, true});
        }
    }

    if (scene.camera) {
        const auto isFollowed = [&](const auto& entry) { return entry.name == scene.camera->follow; };
        if (std::ranges::none_of(scene.objects, isFollowed) && std::ranges::none_of(scene.characters, isFollowed))
            scene.camera->follow.clear();
    }
    return scene;
}

}  // namespace hazumi
