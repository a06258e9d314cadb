// The overlap of two convex polygons has three kinds of corner: those of the incident one, the crossings of edges, and
// those of the reference. The solver needs them in no order, so they are found four at a time, with few branches.
#include "collision/convex/clipping.hpp"

namespace hazumi {
namespace {

HAZUMI_INLINE void addLanes(PatchPoints& points, unsigned lanes, const Vec3x4& positions, Float4 separations) {
    if (lanes == 0) return;
    Float4 rows[4] = {positions.x, positions.y, positions.z, separations};
    transpose(rows[0], rows[1], rows[2], rows[3]);
    for (; lanes != 0; lanes &= lanes - 1) {
        float row[4];
        rows[firstLane(lanes)].store(row);
        points.add({{row[0], row[1], row[2]}, row[3]});
    }
}

/// The wall that stands on one edge of a polygon. It is moved out by `slack`, so that where two faces are flush,
/// rounding does not decide which corners are inside.
class Wall {
public:
    HAZUMI_INLINE Wall(const SupportFeature& polygon, int edge, const Vec3& up, float slack) {
        const Vec3 tail = polygon.corner(edge), inward = cross(up, polygon.corner(edge + 1) - tail);
        tail_ = inEveryLane(tail);
        inward_ = inEveryLane(inward);
        slack_ = slack * (abs(inward.x) + abs(inward.y) + abs(inward.z));
    }

    /// Positive inside, and in proportion to the distance.
    [[nodiscard]] HAZUMI_INLINE Float4 depthOf(const Vec3x4& points) const {
        return dot(points - tail_, inward_) + slack_;
    }

private:
    Vec3x4 tail_, inward_;
    Float4 slack_;
};

/// Adds the ends of what is left of each incident edge within the reference's walls (Liang and Barsky). Returns
/// whether any was cut.
bool addIncidentEdges(const SupportFeature& reference, const SupportFeature& incident, float slack, float reach,
                      PatchPoints& points) {
    const Vec3x4 normal = inEveryLane(reference.normal), origin = inEveryLane(reference.corner(0));
    const int edgeCount = incident.isFace() ? incident.count() : 1;
    const Float4 zero(0.0f), one(1.0f);
    bool cut = false;
    for (int first = 0; first < edgeCount; first += 4) {
        const Vec3x4 tail = incident.fourCorners(first), head = incident.fourCorners(first + 1);
        const Float4 tailGap = dot(tail - origin, normal), headGap = dot(head - origin, normal);
        const unsigned near = lanesInUse(first, edgeCount) & laneBits(min(tailGap, headGap) <= Float4(reach));
        if (near == 0) continue;

        Float4 entry = zero, exit = one;
        for (int edge = 0; edge < reference.count(); ++edge) {
            const Wall wall(reference, edge, reference.normal, slack);
            const Float4 tailDepth = wall.depthOf(tail), headDepth = wall.depthOf(head);
            const Float4 share = tailDepth / (tailDepth - headDepth);
            entry = select(tailDepth < zero, max(entry, share), entry);
            exit = select(headDepth < zero, min(exit, share), exit);
        }
        cut = cut || (near & laneBits(either(entry > zero, exit < one))) != 0;

        const unsigned left = near & laneBits(entry <= exit);
        const auto addAt = [&](Float4 share, unsigned lanes) {
            const Float4 gap = tailGap + (headGap - tailGap) * share;
            addLanes(points, lanes & laneBits(gap <= Float4(reach)), tail + (head - tail) * share, gap);
        };
        addAt(entry, left);
        addAt(exit, incident.count() == 2 ? left : left & laneBits(exit < one));  // else the next edge has it
    }
    return cut;
}

/// Adds the points of the incident face that lie straight over corners of the reference.
void addReferenceCorners(const SupportFeature& reference, const SupportFeature& incident, float slack, float reach,
                         PatchPoints& points) {
    const float facing = dot(incident.normal, reference.normal);
    if (facing > -0.1f) return;
    const Vec3x4 slope = inEveryLane(incident.normal / facing), origin = inEveryLane(incident.corner(0));
    for (int first = 0; first < reference.count(); first += 4) {
        const Vec3x4 corners = reference.fourCorners(first);
        const Float4 gap = dot(origin - corners, slope);
        const unsigned near = lanesInUse(first, reference.count()) & laneBits(gap <= Float4(reach));
        if (near == 0) continue;
        Float4 depth(infinity);
        for (int edge = 0; edge < incident.count(); ++edge)
            depth = min(depth, Wall(incident, edge, -reference.normal, slack).depthOf(corners));
        addLanes(points, near & laneBits(depth >= Float4(0.0f)), corners + inEveryLane(reference.normal) * gap, gap);
    }
}

}  // namespace

void clipToFace(const ConvexPair& pair, const SupportFeature& reference, const SupportFeature& incident,
                ContactPatch& patch) {
    patch.radius = incident.radius;
    patch.onReferenceFace = true;
    patch.onIncidentFace = dot(incident.normal, reference.normal) < -sameFaceCosine;
    const float slack = 0.05f * pair.tolerance();
    if (addIncidentEdges(reference, incident, slack, pair.reach, patch.points) && incident.isFace())
        addReferenceCorners(reference, incident, slack, pair.reach, patch.points);
}

void clipToLine(const ConvexPair& pair, const Segment& reference, const Segment& incident, float radii,
                ContactPatch& patch) {
    const float span = length(reference.head - reference.tail);
    const Vec3 along = (reference.head - reference.tail) * inverseOrZero(span), sideways = cross(patch.normal, along);
    const float from = dot(incident.tail - reference.tail, along), to = dot(incident.head - reference.tail, along);
    if (max(from, to) < 0 || min(from, to) > span || from == to) return;

    radii = max(radii, 4 * pair.tolerance());
    for (const float end : {from, to}) {
        const float place = clamp(end, 0.0f, span);
        const Vec3 point = pointAt(incident, (place - from) / (to - from));
        const Vec3 offset = point - (reference.tail + along * place);
        // Lines that cross at a small angle drift apart sideways, where round surfaces fall away by x^2 / 2r.
        const float aside = dot(offset, sideways);
        const float gap = dot(offset, patch.normal) + square(aside) / (2 * radii);
        if (abs(aside) < 0.25f * radii && gap <= pair.reach) patch.points.add({point, gap});
    }
}

}  // namespace hazumi
