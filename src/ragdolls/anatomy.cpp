#include "ragdolls/anatomy.hpp"

#include <algorithm>

#include "collision/convex/clipping.hpp"
#include "math/matrix.hpp"

namespace hazumi {
namespace {

/// A part of an average human. The masses follow Dempster (1955), and the lengths Drillis and Contini (1966).
struct Proportions {
    float mass;            // of the whole's; the parts of the spine share theirs
    float length, radius;  // of the height. The length is for a part that has no bone at its end
    float torque;          // of the weight times the height, which is 1,200 N m at 70 kg
    float cone, twist;     // rad to either side. An elbow or a knee bends by twisting, and has only play in its cone
};

Proportions proportionsOf(BoneRole role) {
    switch (role) {
        case BoneRole::Pelvis: return {0.142f, 0.06f, 0.06f, 0.6f, 0.5f, 0.5f};
        case BoneRole::Spine: return {0.355f, 0.14f, 0.06f, 0.3f, 0.5f, 0.4f};
        case BoneRole::Head: return {0.081f, 0.11f, 0.055f, 0.05f, 0.9f, 1.2f};
        case BoneRole::UpperArm: return {0.028f, 0.186f, 0.027f, 0.08f, 1.9f, 1.6f};
        case BoneRole::Forearm: return {0.016f, 0.146f, 0.023f, 0.06f, 0.4f, 2.5f};
        case BoneRole::Hand: return {0.006f, 0.09f, 0.021f, 0.015f, 1.1f, 1.5f};
        case BoneRole::Thigh: return {0.1f, 0.245f, 0.042f, 0.25f, 1.35f, 0.8f};
        case BoneRole::Shin: return {0.0465f, 0.24f, 0.031f, 0.2f, 0.15f, 2.5f};
        case BoneRole::Foot: return {0.0145f, 0.14f, 0.025f, 0.12f, 0.9f, 0.5f};
        default: return {0, 0.1f, 0, 0, 0.7f, 0.4f};
    }
}

constexpr float humanBulk = 70 / (1.75f * 1.75f * 1.75f);  // kg for each cubed metre of height
constexpr float fleshDensity = 1000;                       // kg/m^3
constexpr float trunkWidth = 0.19f;                        // of the height

// These are shares of the moment that it takes to hold out level all that hangs from a joint.
constexpr float frictionShare = 0.15f;  // a limb still falls, and stops swinging after a few times to and fro
constexpr float leastStrength = 5;

// Flesh is no hard capsule, and does not roll on and on. In 1/s.
constexpr float fleshDamping = 1;

/// A part as a capsule, in the skeleton's points.
struct Segment {
    Vec3 direction;  // of unit length, from its bone toward its tip
    Vec3 from, to;   // the centres of its two ends
    float radius = 0;
    float mass = 0;  // kg
};

Quat frameAlong(Vec3 x, Vec3 nearY) {
    const Vec3 y = normalized(across(nearY, x), perpendicular(x));
    return toRotation({x, y, cross(x, y)});
}

Quat shortestTurn(Vec3 from, Vec3 to) {
    const Vec3 axis = cross(from, to);
    return normalized(Quat{axis.x, axis.y, axis.z, 1 + dot(from, to)});
}

/// From a few points along the first, which is near enough to tell whether they lie against each other.
bool liesAgainst(const Segment& a, const Segment& b) {
    constexpr float room = 1.25f;  // times their radii; parts that only brush would keep each other trembling
    for (int i = 0; i <= 8; ++i) {
        const Vec3 point = a.from + (a.to - a.from) * (static_cast<float>(i) / 8);
        if (length(point - nearestOnSegment(b.from, b.to - b.from, point)) < room * (a.radius + b.radius)) return true;
    }
    return false;
}

class Anatomy {
public:
    Anatomy(const RagdollDef& def, const Skeleton& skeleton)
        : def_(def), skeleton_(skeleton), left_(cross(skeleton.up, skeleton.forward)), segments_(skeleton.count()) {
        float natural = 0;
        for (Index bone = 0; bone < skeleton.count(); ++bone) {
            if (!skeleton.beginsPart(bone)) continue;
            segments_[bone] = segmentOf(bone);
            natural += segments_[bone].mass;
        }
        mass_ = def.mass.value_or(natural);
        for (Segment& segment : segments_) segment.mass *= mass_ / natural;
    }

    [[nodiscard]] PartPlan plan(Index bone) const {
        PartPlan part{.bone = bone, .body = bodyOf(bone), .joint = {}, .neighbours = {}};
        const float moment = momentAt(bone), weight = mass_ * earthGravity;
        part.maxTorque = proportionsOf(skeleton_.roles[bone]).torque * weight * skeleton_.height;
        if (part.maxTorque == 0) part.maxTorque = leastStrength * moment;
        if (bone != skeleton_.root) part.joint = jointOf(bone, frictionShare * moment);
        for (Index other = 0; other < bone; ++other)
            if (skeleton_.beginsPart(other) && other != skeleton_.carriers[bone] &&
                liesAgainst(segments_[bone], segments_[other]))
                part.neighbours.push_back(other);
        return part;
    }

private:
    /// The mean of the parts that go on from a part; or else of its bone's children; or else straight on.
    [[nodiscard]] Vec3 tipOf(Index part) const {
        const Vec3 start = skeleton_.points[part];
        for (const bool ofParts : {true, false}) {
            Vec3 sum;
            float count = 0;
            for (Index bone = part + 1; bone < skeleton_.count(); ++bone) {
                if (ofParts ? !skeleton_.beginsPart(bone) || skeleton_.carriers[bone] != part
                            : skeleton_.parents[bone] != part)
                    continue;
                sum += skeleton_.points[bone] - start;
                ++count;
            }
            if (length(sum) > 0.01f * count * skeleton_.height) return start + sum / count;
        }
        const Index carrier = skeleton_.carriers[part];
        const Vec3 onward = carrier == none ? skeleton_.up : segments_[carrier].direction;
        return start + onward * (proportionsOf(skeleton_.roles[part]).length * skeleton_.height);
    }

    /// A slice of the trunk lies from side to side, so that it is wider than deep and does not roll.
    [[nodiscard]] Segment trunkSegment(Index bone, float radius) const {
        const Vec3 start = skeleton_.points[bone];
        Vec3 center = start;
        if (skeleton_.roles[bone] == BoneRole::Pelvis) {
            center = (start + skeleton_.middleOf(BoneRole::Thigh, start)) / 2;
        } else if (const Index next = skeleton_.childWith(bone, BoneRole::Spine); next != none) {
            center = (start + skeleton_.points[next]) / 2;
        } else {
            const Vec3 shoulders = skeleton_.middleOf(BoneRole::UpperArm, start + skeleton_.up * (2 * radius));
            center = (start + shoulders) / 2 + skeleton_.up * (radius / 4);
        }
        const Vec3 half = left_ * max(trunkWidth / 2 * skeleton_.height - radius, 0.0f);
        return {skeleton_.up, center - half, center + half, radius};
    }

    [[nodiscard]] Segment segmentOf(Index bone) const {
        const BoneRole role = skeleton_.roles[bone];
        const Proportions usual = proportionsOf(role);
        const float height = skeleton_.height;
        const Vec3 start = skeleton_.points[bone], reach = tipOf(bone) - start;
        const float radius = def_.bones[bone].radius.value_or(
            role == BoneRole::Limb ? clamp(length(reach) / 4, 0.02f * height, 0.08f * height) : usual.radius * height);
        const auto along = [&](Vec3 from, Vec3 direction, float extent) {
            const float inset = min(radius, extent / 2);
            return Segment{direction, from + direction * inset, from + direction * (extent - inset), radius};
        };

        Segment segment = along(start, normalized(reach), length(reach));
        if (role == BoneRole::Pelvis || role == BoneRole::Spine) segment = trunkSegment(bone, radius);
        if (role == BoneRole::Head) segment = along(start, skeleton_.up, usual.length * height);
        if (role == BoneRole::Hand) segment = along(start, normalized(reach), usual.length * height);
        if (role == BoneRole::Foot) {
            const Vec3 heel = start - (skeleton_.forward * 0.035f + skeleton_.up * 0.02f) * height;
            segment = along(heel, skeleton_.forward, usual.length * height);
        }

        const auto sharers =
            static_cast<float>(role == BoneRole::Spine ? std::ranges::count(skeleton_.roles, role) : 1);
        const float volume =
            static_cast<float>(pi) * square(radius) * (length(segment.to - segment.from) + radius * 4 / 3);
        segment.mass = role == BoneRole::Limb ? fleshDensity * volume
                                              : usual.mass / sharers * humanBulk * height * height * height;
        return segment;
    }

    /// A frame of the skeleton, as the body of a bone sees it.
    [[nodiscard]] Pose inBone(Index bone, Vec3 point, Quat rotation) const {
        const Quat own = acceptRotation(def_.bones[bone].pose.rotation);
        return {toDouble(unrotate(own, point - skeleton_.points[bone])), normalized(inverse(own) * rotation)};
    }

    // A thin part would spin about its length so lightly that its limits gave, or took many substeps. So it has the
    // moment of its length about every axis.
    [[nodiscard]] BodyDef bodyOf(Index bone) const {
        const auto& [direction, from, to, radius, mass] = segments_[bone];
        const float span = length(to - from);
        const Vec3 axis = normalized(to - from, direction), side = normalized(across(left_, axis), perpendicular(axis));
        const Pose place = inBone(bone, (from + to) / 2, frameAlong(side, axis));
        Shape shape = Capsule{.radius = radius, .height = span};
        if (skeleton_.roles[bone] == BoneRole::Foot ||
            skeleton_.roles[bone] == BoneRole::Hand)  // so that they do not roll
            shape = Box{.size = {2 * radius, span + 2 * radius, 2 * radius}};
        return {.shape = Compound{{{.shape = shape, .position = toFloat(place.position), .rotation = place.rotation}}},
                .position = def_.bones[bone].pose.position,
                .rotation = def_.bones[bone].pose.rotation,
                .mass = mass,
                .inertia = splat(mass * (square(span + radius) / 12 + square(radius) / 3)),
                .material = def_.material,
                .filter = def_.filter,
                .angularDamping = fleshDamping,
                .userData = def_.userData};
    }

    /// In N m: the weights of a part and all beyond it, times their distances from its joint.
    [[nodiscard]] float momentAt(Index part) const {
        std::vector<bool> beyond(skeleton_.count());
        float moment = 0;
        for (Index bone = part; bone < skeleton_.count(); ++bone) {
            beyond[bone] = bone == part || (skeleton_.carriers[bone] != none && beyond[skeleton_.carriers[bone]]);
            if (!beyond[bone]) continue;
            const Segment& segment = segments_[bone];
            const float arm = length((segment.from + segment.to) / 2 - skeleton_.points[part]);
            moment += segment.mass * earthGravity * max(arm, segment.radius);
        }
        return moment;
    }

    /// The middle of the directions that a part can take. Arms and legs go much further forward than back.
    [[nodiscard]] Vec3 middleOfRange(Index bone) const {
        const Vec3 up = skeleton_.up, forward = skeleton_.forward;
        const Vec3 out = dot(skeleton_.points[bone] - skeleton_.points[skeleton_.root], left_) < 0 ? -left_ : left_;
        switch (skeleton_.roles[bone]) {
            case BoneRole::Spine: return normalized(up + forward * 0.15f);
            case BoneRole::UpperArm: return normalized(out + forward * 0.5f - up * 0.3f);
            case BoneRole::Thigh: return normalized(out * 0.25f + forward * 0.7f - up);
            default: return segments_[bone].direction;
        }
    }

    [[nodiscard]] JointDef jointOf(Index bone, float friction) const {
        const BoneRole role = skeleton_.roles[bone];
        const Proportions usual = proportionsOf(role);
        const Index carrier = skeleton_.carriers[bone];
        const Vec3 direction = segments_[bone].direction, upper = segments_[carrier].direction;
        Limit limit{-usual.twist, usual.twist};
        Quat own = frameAlong(direction, left_), carriers = own;
        if (role == BoneRole::Forearm || role == BoneRole::Shin) {
            // The frames' x is the axis of bending, and their y runs along each bone.
            const Vec3 toward = role == BoneRole::Forearm ? skeleton_.forward : -skeleton_.forward;
            const bool isBent = dot(upper, direction) < 0.9f;  // by over 25 degrees, which shows how it bends
            const Vec3 axis = normalized(cross(upper, isBent ? direction : toward), perpendicular(upper));
            own = frameAlong(axis, direction);
            carriers = frameAlong(axis, upper);
            limit.min = min(dot(cross(upper, direction), axis), 0.0f) - 0.1f;
        } else if (const Vec3 middle = middleOfRange(bone); dot(middle, direction) > 1 - square(usual.cone) / 3) {
            carriers = shortestTurn(direction, middle) * own;  // unless that left it at rest near the rim, or past it
        }
        const Vec3 anchor = skeleton_.points[bone];
        return {.frames = JointFrames{inBone(bone, anchor, own), inBone(carrier, anchor, carriers)},
                .limit = limit,
                .cone = usual.cone,
                .userData = def_.userData,
                .friction = friction};
    }

    const RagdollDef& def_;
    const Skeleton& skeleton_;
    Vec3 left_;
    std::vector<Segment> segments_;  // by bone
    float mass_ = 0;                 // kg
};

}  // namespace

std::vector<PartPlan> planParts(const RagdollDef& def, const Skeleton& skeleton) {
    const Anatomy anatomy(def, skeleton);
    std::vector<PartPlan> parts;
    for (Index bone = 0; bone < skeleton.count(); ++bone)
        if (skeleton.beginsPart(bone)) parts.push_back(anatomy.plan(bone));
    return parts;
}

}  // namespace hazumi
