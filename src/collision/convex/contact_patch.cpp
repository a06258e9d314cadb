// Manifold reduction. A body rests without tipping while its weight passes through the polygon of its contact points,
// so the four that are kept should span the largest area: the deepest point, the one farthest from it, the one that
// makes the largest triangle with those, and the one that adds most to that (Gregorius, Robust Contact Creation, 2015).
#include "collision/convex/contact_patch.hpp"

#include <utility>

#include "collision/manifold.hpp"

namespace hazumi {
namespace {

// The corners of a regular face tie, so a point must win by this factor, or rounding would pick others in each step.
constexpr float clearWin = 1.02f;

/// Of two points in one place, keeps the deeper.
void removeDuplicates(PatchPoints& points, const Vec3& normal, float tolerance) {
    for (int i = points.count() - 1; i > 0; --i) {
        for (int k = 0; k < i; ++k) {
            if (lengthSquared(across(points[i].position - points[k].position, normal)) > square(tolerance)) continue;
            if (points[i].separation < points[k].separation) points[k] = points[i];
            points.swapRemove(i);
            break;
        }
    }
}

/// Moves the point with the best score into `slot`, if any scores over `least`. Raised points score less, as
/// they carry less: half as much at the height `lift`.
template <class Score>
bool promoteBest(PatchPoints& points, int slot, float least, float tolerance, float lift, const Score& score) {
    int best = -1;
    for (int i = slot; i < points.count(); ++i) {
        const float weight = lift / (lift + max(points[i].separation - points[0].separation - 2 * tolerance, 0.0f));
        const float value = score(points[i].position) * weight;
        best = value > least ? i : best;
        least = value > least ? value * clearWin : least;
    }
    if (best >= 0) std::swap(points[slot], points[best]);
    return best >= 0;
}

/// Moves the deepest point to the front. Of several about as deep, a corner gives a wider footing than one on a side.
void promoteDeepest(PatchPoints& points, float tolerance) {
    Vec3 middle;
    float least = infinity, most = -infinity;
    for (const PatchPoint& point : points) {
        most = max(most, point.separation);
        middle += point.position;
        least = min(least, point.separation);
    }
    middle = middle / static_cast<float>(points.count());
    // On a level face, every tremor would make another point the deepest. A tilted one needs its true deepest: it would
    // sink there unopposed, and be kicked back whenever that point was chosen again.
    if (most - least > 8 * tolerance) tolerance *= 0.1f;
    int best = 0;
    float toBeat = -1;
    for (int i = 0; i < points.count(); ++i) {
        const float distance = lengthSquared(points[i].position - middle);
        if (points[i].separation > least + tolerance || distance <= toBeat) continue;
        best = i;
        toBeat = distance * clearWin;
    }
    std::swap(points[0], points[best]);
}

/// Moves the best points to the front, and returns how many there are.
int promoteWidestSupport(PatchPoints& points, const Vec3& normal, float tolerance, float lift) {
    promoteDeepest(points, tolerance);

    const Vec3 p = points[0].position;
    const auto distance = [&](const Vec3& x) { return lengthSquared(across(x - p, normal)); };
    if (!promoteBest(points, 1, square(tolerance), tolerance, lift, distance)) return 1;

    const Vec3 q = points[1].position, left = cross(normal, q - p);
    const float leastArea = 0.1f * tolerance * length(left);
    const auto area = [&](const Vec3& x) { return abs(dot(x - p, left)); };
    if (!promoteBest(points, 2, leastArea, tolerance, lift, area)) return 2;

    const Vec3 r = points[2].position, up = dot(r - p, left) > 0 ? normal : -normal;
    const Vec3 pastPQ = cross(q - p, up), pastQR = cross(r - q, up), pastRP = cross(p - r, up);
    const auto addedArea = [&](const Vec3& x) {
        return max(dot(x - p, pastPQ), max(dot(x - q, pastQR), dot(x - r, pastRP)));
    };
    return promoteBest(points, 3, leastArea, tolerance, lift, addedArea) ? 4 : 3;
}

}  // namespace

void keepBestPoints(PatchPoints& points, const Vec3& normal, float tolerance, float reach) {
    if (points.count() > maxManifoldPoints)
        points.truncate(promoteWidestSupport(points, normal, tolerance, 0.25f * reach + tolerance));
    else
        removeDuplicates(points, normal, tolerance);
}

}  // namespace hazumi
