#include "characters/touches.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "world/contacts.hpp"

namespace hazumi {
namespace {

bool comesBefore(const BodyPair& first, const BodyPair& second) {
    const auto rank = [](const BodyPair& p) {
        return std::tuple(p.a.index, p.a.generation, p.b.index, p.b.generation);
    };
    return rank(first) < rank(second);
}

/// Each pair of a character's body and another once, in order.
void listPairs(const Characters& characters, Array<BodyPair>& pairs) {
    pairs.clear();
    for (const TouchRecord& record : characters.touches) pairs.push_back({record.self, record.touch.other.body});
    std::ranges::sort(pairs, comesBefore);
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
}

/// One character's touches, as they are added to the world's.
class TouchList {
public:
    TouchList(State& state, Index character)
        : state_(state),
          character_(character),
          self_(state.characters.records[character].body),
          start_(state.bodies.originPose(self_.index)),
          first_(state.characters.touches.count()) {}

    /// The triangles around a point of a mesh all touch at nearly one normal, and count once. `touchSlop` lets that
    /// normal stray by sqrt(2 touchSlop / radius) rad.
    void add(const Touch& touch, TouchKind kind) {
        const Index body = touch.obstacle->body, owner = state_.characters.ownerOf(body);
        const Feature other = state_.featureOf(body, touch.obstacle->leaf);
        const Vec3 normal = rotate(start_.rotation, touch.normal);
        const float leastCosine = 1 - 2 * touchSlop / state_.characters.records[character_].def.radius;
        const auto isAlike = [&](const TouchRecord& record) {
            return record.touch.other.body == other.body && record.touch.other.part == other.part &&
                   dot(record.touch.normal, normal) > leastCosine;
        };
        Array<TouchRecord>& all = state_.characters.touches;
        if (std::any_of(all.begin() + first_, all.end(), isAlike)) return;
        all.push_back({character_,
                       self_,
                       {.kind = kind,
                        .other = other,
                        .character = owner != none ? state_.characters.slots.id(owner) : CharacterId{},
                        .point = start_.position + toDouble(rotate(start_.rotation, touch.point)),
                        .normal = normal,
                        .material = materialOf(state_, body, touch.obstacle->leaf)}});
    }

private:
    State& state_;
    Index character_;
    BodyId self_;
    Pose start_;
    Index first_;
};

}  // namespace

void TouchEvents::begin(State& state) {
    listPairs(state.characters, before);
    state.characters.touches.clear();
}

void recordTouches(State& state, Index character, const Stride& stride, std::span<const Obstacle> obstacles) {
    const CharacterDef& def = state.characters.records[character].def;
    const float leastUpright = leastUprightOf(def);
    TouchList list(state, character);
    const auto add = [&](const Touch& touch) {
        // On an edge, its ground has the normal of the top. The capsule's own would make a wall of the same edge.
        if (stride.ground && length(touch.point - stride.ground->point) < touchSlop) return;
        const bool steep = abs(touch.normal.y) < leastUpright;
        list.add(touch, steep ? TouchKind::Wall : (touch.normal.y > 0 ? TouchKind::Ground : TouchKind::Ceiling));
    };
    if (stride.ground) list.add(*stride.ground, TouchKind::Ground);
    for (const Touch& wall : std::span(stride.walls).first(stride.wallCount)) add(wall);
    const PlacedConvex capsule = capsuleOf(def, stride.feet);
    for (const Obstacle& obstacle : obstacles) {
        if (obstacle.oneWay != Vec3{}) continue;  // it counts only where it has held the character
        if (const std::optional<Touch> touch = nearestOn(obstacle, capsule, touchSlop)) add(*touch);
    }
}

void TouchEvents::end(State& state) {
    listPairs(state.characters, after);
    std::set_difference(after.begin(), after.end(), before.begin(), before.end(),
                        std::back_inserter(state.comingEvents.touchBegins), comesBefore);
    std::set_difference(before.begin(), before.end(), after.begin(), after.end(),
                        std::back_inserter(state.comingEvents.touchEnds), comesBefore);
}

}  // namespace hazumi
