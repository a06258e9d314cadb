#include "fluids/immersion.hpp"

#include "collision/convex/convex.hpp"
#include "solver/joints/joint_measures.hpp"

namespace hazumi {
namespace {

// A second plane that takes off less than this share of a solid's width is left out. It is mostly the wall of a tank,
// which the solid touches.
constexpr float grazingShare = 0.005f;

/// A round solid is a stack of discs along its y. A plane leaves a segment of each, and we sum those.
class DiscStack {
public:
    /// The plane is axial * y + radial * x = offset, with x away from the axis.
    DiscStack(double axial, double radial, double offset) : axial_(axial), radial_(radial), offset_(offset) {}

    /// Of a ball about y = middle, from `low` to `high`.
    void addZone(double middle, double radius, double low, double high) {
        const double depth = offset_ - axial_ * middle, half = radial_ * sqrt(max(square(radius) - square(depth), 0.0));
        add(low, high, middle + axial_ * depth - half, middle + axial_ * depth + half,
            [&](double y) { return sqrt(max(square(radius) - square(y - middle), 0.0)); });
    }

    void addFrustum(double low, double lowRadius, double high, double highRadius) {
        if (high <= low) return;
        const double slope = (highRadius - lowRadius) / (high - low), atZero = lowRadius - slope * low;
        const auto crossing = [&](double side) {
            const double rate = axial_ + side * radial_ * slope;
            return rate == 0 ? low : (offset_ - side * radial_ * atZero) / rate;
        };
        add(low, high, min(crossing(-1), crossing(1)), max(crossing(-1), crossing(1)),
            [&](double y) { return atZero + slope * y; });
    }

    double volume = 0, axialMoment = 0, radialMoment = 0, section = 0;

private:
    // The plane begins and ceases to cut the discs at `first` and `second`. Between such places all is smooth, and
    // Gauss's rule of six points is good to a ten thousandth.
    template <class RadiusAt>
    void add(double low, double high, double first, double second, const RadiusAt& radiusAt) {
        constexpr double nodes[3] = {0.2386191860831969, 0.6612093864662645, 0.9324695142031521};
        constexpr double weights[3] = {0.4679139345726910, 0.3607615730481386, 0.1713244923791704};
        const double ends[4] = {low, clamp(first, low, high), clamp(second, low, high), high};
        for (int part = 0; part < 3; ++part) {
            const double middle = (ends[part] + ends[part + 1]) / 2, half = (ends[part + 1] - ends[part]) / 2;
            for (int k = 0; k < 6 && half > 0; ++k) {
                const double y = middle + (k < 3 ? -half : half) * nodes[k % 3];
                addDisc(y, radiusAt(y), half * weights[k % 3]);
            }
        }
    }

    void addDisc(double y, double radius, double thickness) {
        const double edge = (offset_ - axial_ * y) / radial_;  // the x up to which it is wet
        if (edge <= -radius) return;
        double area = pi * square(radius);
        if (edge < radius) {
            const double halfChord = sqrt(square(radius) - square(edge));
            const float angle = angleOf(static_cast<float>(-edge), static_cast<float>(halfChord));
            area = square(radius) * angle + edge * halfChord;
            radialMoment -= thickness * halfChord * square(halfChord) * (2.0 / 3);
            section += thickness * 2 * halfChord / radial_;
        }
        volume += area * thickness;
        axialMoment += area * thickness * y;
    }

    double axial_, radial_, offset_;
};

// The cap of the height h has the volume pi h^2 (r - h / 3), and the moment pi a^4 / 4 about the ball's centre, with a
// the radius of its rim.
Immersion ballUnder(const Piece& ball, const Cut& cut) {
    const float height = clamp(cut.offset - dot(cut.normal, ball.pose.position) + ball.radius, 0.0f, 2 * ball.radius);
    const float halfTurn = static_cast<float>(pi), rimSquared = height * (2 * ball.radius - height);
    const float volume = halfTurn * square(height) * (ball.radius - height / 3);
    return {volume, ball.pose.position * volume - cut.normal * (halfTurn * square(rimSquared) / 4),
            halfTurn * rimSquared};
}

Immersion roundUnder(const Piece& piece, const Cut& cut) {
    if (piece.kind == PieceKind::Sphere) return ballUnder(piece, cut);
    const Vec3 normal = unrotate(piece.pose.rotation, cut.normal), outward = radialOf(normal);
    DiscStack stack(normal.y, max(double{dot(normal, outward)}, 1e-8),
                    cut.offset - dot(cut.normal, piece.pose.position));
    const double half = piece.halfHeight, low = piece.radius, high = piece.topRadius;
    if (piece.kind == PieceKind::Cylinder) {
        stack.addFrustum(-half, low, half, high);
    } else {
        const double sine = (low - high) / (2 * half), cosine = sqrt(max(1 - square(sine), 0.0));  // of its taper
        stack.addZone(-half, low, -half - low, low * sine - half);
        stack.addFrustum(low * sine - half, low * cosine, high * sine + half, high * cosine);
        stack.addZone(half, high, high * sine + half, half + high);
    }
    const auto volume = static_cast<float>(stack.volume);
    const Vec3 moment = toFloat(toDouble(outward) * stack.radialMoment + Vec3d{0, stack.axialMoment, 0});
    return {volume, piece.pose.position * volume + rotate(piece.pose.rotation, moment),
            static_cast<float>(stack.section)};
}

struct Heights {
    float least = infinity, most = -infinity;  // over a cut
};

Heights heightsOf(const Lump& lump, const Cut& cut) {
    Heights heights;
    if (lump.round != nullptr) {
        const Convex convex = convexOf(*lump.round, 1);
        const Vec3 normal = unrotate(lump.round->pose.rotation, cut.normal);
        const float middle = dot(cut.normal, lump.round->pose.position) - cut.offset;
        return {middle - extent(convex, -normal), middle + extent(convex, normal)};
    }
    for (const Vec3& vertex : lump.vertices) {
        const float height = dot(cut.normal, vertex) - cut.offset;
        heights = {min(heights.least, height), max(heights.most, height)};
    }
    return heights;
}

Vec3 footOn(const Cut& cut, const Vec3& point) { return point + cut.normal * (cut.offset - dot(cut.normal, point)); }

}  // namespace

// The wet part of each facet is the base of a tetrahedron whose apex lies on the plane. The lid that closes the wet
// solid lies there too, so it adds nothing, and the polyhedron need not be convex.
Immersion Clipper::underOne(const Lump& polyhedron, const Cut& cut) {
    heights_.resize(polyhedron.vertices.size());
    for (std::size_t i = 0; i < heights_.size(); ++i)
        heights_[i] = dot(cut.normal, polyhedron.vertices[i]) - cut.offset;
    const Vec3 apex = footOn(cut, polyhedron.center);

    float volume = 0, lid = 0;  // six and two times over
    Vec3 moment;
    for (const Facet& facet : polyhedron.facets) {
        const auto [a, b, c] = facet.corners;
        const bool wetA = heights_[a] < 0, wetB = heights_[b] < 0, wetC = heights_[c] < 0;
        if (!wetA && !wetB && !wetC) continue;
        float share = 1;
        Vec3 sum = facet.sum;
        if (!wetA || !wetB || !wetC) {
            // One corner is alone on its side, and the plane cuts off a smaller triangle there.
            const auto [tip, left, right] =
                wetB == wetC ? facet.corners : (wetA == wetC ? std::array{b, a, c} : std::array{c, a, b});
            const float toLeft = heights_[tip] / (heights_[tip] - heights_[left]);
            const float toRight = heights_[tip] / (heights_[tip] - heights_[right]);
            share = toLeft * toRight;
            sum = (polyhedron.vertices[tip] * (3 - toLeft - toRight) + polyhedron.vertices[left] * toLeft +
                   polyhedron.vertices[right] * toRight) *
                  share;
            if (heights_[tip] >= 0) {
                share = 1 - share;
                sum = facet.sum - sum;
            }
        }
        const float whole = dot(facet.area, polyhedron.vertices[a] - apex);
        volume += whole * share;
        moment += sum * whole;
        lid -= dot(facet.area, cut.normal) * share;
    }
    return {volume / 6, (moment + apex * volume) / 24.0f, lid / 2};
}

// Keeps what lies behind the plane, and closes it with a fan of triangles about a point on that.
void Clipper::clip(const Cut& cut, const Vec3& apex) {
    kept_.clear();
    for (const Corners& triangle : triangles_) {
        Vec3 polygon[4], out, in;
        int count = 0;
        bool crosses = false;
        for (std::size_t k = 0; k < 3; ++k) {
            const Vec3 &from = triangle[k], &to = triangle[(k + 1) % 3];
            const float before = dot(cut.normal, from) - cut.offset, after = dot(cut.normal, to) - cut.offset;
            if (before < 0) polygon[count++] = from;
            if ((before < 0) == (after < 0)) continue;
            polygon[count++] = (before < 0 ? out : in) = from + (to - from) * (before / (before - after));
            crosses = true;
        }
        for (int k = 2; k < count; ++k) kept_.push_back({polygon[0], polygon[k - 1], polygon[k]});
        if (crosses) kept_.push_back({apex, in, out});
    }
    triangles_.swap(kept_);
}

Immersion Clipper::underAll(const Lump& polyhedron) {
    const std::vector<Vec3>& vertices = polyhedron.vertices;
    triangles_.clear();
    for (const Facet& facet : polyhedron.facets)
        triangles_.push_back({vertices[facet.corners[0]], vertices[facet.corners[1]], vertices[facet.corners[2]]});
    for (const Cut& cut : crossing_) clip(cut, footOn(cut, polyhedron.center));

    const Vec3 apex = footOn(crossing_[0], polyhedron.center);
    Immersion sum;
    for (const auto& [a, b, c] : triangles_)
        sum.add({1, (a + b + c + apex) / 4.0f}, dot(a - apex, cross(b - a, c - a)) / 6);
    return sum;
}

Immersion Clipper::immerse(const Lump& lump, std::span<const Cut> cuts, const Vec3& up) {
    constexpr std::size_t maxCrossing = 12;  // each may double the triangles
    crossing_.clear();
    bool firstGrazes = false;
    for (const Cut& cut : cuts) {
        const auto [least, most] = heightsOf(lump, cut);
        if (least >= 0) return {};
        if (most <= 0) continue;
        // The surface, which faces up most, comes first.
        const bool grazes = most < grazingShare * (most - least);
        if (crossing_.empty() || dot(cut.normal, up) > dot(crossing_[0].normal, up)) {
            if (std::exchange(firstGrazes, grazes)) crossing_.erase(crossing_.begin());
            crossing_.insert(crossing_.begin(), cut);
        } else if (!grazes) {
            crossing_.push_back(cut);
        }
    }
    if (crossing_.empty()) return {lump.volume, lump.center * lump.volume};
    if (crossing_.size() > maxCrossing) crossing_.resize(maxCrossing);

    Immersion first = lump.round != nullptr ? roundUnder(*lump.round, crossing_[0]) : underOne(lump, crossing_[0]);
    first.waterline *= max(dot(crossing_[0].normal, up), 0.0f);
    if (crossing_.size() == 1) return first;

    // What the other planes leave of a round solid is taken from a polyhedron.
    const Lump faceted = lump.round != nullptr ? facetsOf(*lump.round) : Lump{};
    const float before = lump.round != nullptr ? underOne(faceted, crossing_[0]).volume : first.volume;
    Immersion result;
    result.add(underAll(lump.round != nullptr ? faceted : lump), first.volume * inverseOrZero(before));
    result.waterline = first.waterline * result.volume * inverseOrZero(first.volume);
    return result;
}

Immersion Clipper::immerse(const Profile& profile, std::span<const Cut> cuts, const Vec3& up) {
    if (cuts.empty()) return {profile.volume, profile.center * profile.volume};
    Immersion sum;
    for (const Lump& lump : profile.lumps) sum.add(immerse(lump, cuts, up), profile.volumeShare);
    return sum;
}

}  // namespace hazumi
