#include "fluids/profile.hpp"

#include "shapes/concave/solid.hpp"
#include "shapes/placed_shapes.hpp"

namespace hazumi {
namespace {

// Drag coefficients at Reynolds numbers from a thousand to some hundred thousand: of a cube face on, and of a ball.
constexpr float bluntDrag = 1.05f, ballDrag = 0.47f;
constexpr float wingThickness = 0.2f;  // of its width, at most

void addFacet(Lump& lump, const Triangle& corners) {
    const Vec3 &a = lump.vertices[corners[0]], &b = lump.vertices[corners[1]], &c = lump.vertices[corners[2]];
    if (const Vec3 area = cross(b - a, c - a); area != Vec3{}) lump.facets.push_back({corners, area, a + b + c});
}

// Sums the tetrahedra from one vertex to each facet.
void weigh(Lump& lump) {
    const Vec3d apex = toDouble(lump.vertices[0]);
    double volume = 0;
    Vec3d moment;
    for (const Facet& facet : lump.facets) {
        const double own = dot(toDouble(facet.area), toDouble(lump.vertices[facet.corners[0]]) - apex) / 6;
        volume += own;
        moment += (toDouble(facet.sum) + apex) * (own / 4);
    }
    lump.volume = static_cast<float>(volume);
    lump.center = toFloat(moment * inverseOrZero(volume));
}

Round outlineOf(const Piece& piece) {
    return {piece.radius, piece.topRadius, 2.0 * piece.halfHeight, piece.kind == PieceKind::Cylinder};
}

Lump lumpOf(const Piece& piece) {
    Lump lump;
    if (piece.kind != PieceKind::Hull) {
        const Moments moments = momentsOf(outlineOf(piece));
        return {{}, {}, &piece, static_cast<float>(moments.volume), transform(piece.pose, toFloat(moments.center))};
    }
    lump.vertices = piece.hull->vertices;
    for (const HullFace& face : piece.hull->faces) {
        const std::uint16_t* corners = &piece.hull->corners[face.firstCorner];
        for (std::uint32_t k = 2; k < face.cornerCount; ++k) addFacet(lump, {corners[0], corners[k - 1], corners[k]});
    }
    weigh(lump);
    return lump;
}

// The solid itself. The convex pieces that collide for it overlap, and stand out of it by its tolerance.
Lump lumpOf(const Mesh& mesh, const Affine& map) {
    const Solid solid(mesh);
    Lump lump;
    for (const Vec3d& point : solid.points) lump.vertices.push_back(toFloat(map(point)));
    for (const Triangle& t : solid.triangles) addFacet(lump, map.mirrors() ? Triangle{t[0], t[2], t[1]} : t);
    if (!lump.facets.empty()) weigh(lump);
    return lump;
}

class ProfileBuilder {
public:
    explicit ProfileBuilder(Profile& profile) : profile_(profile), center_(profile.geometry->mass.center) {}

    void addLump(Lump lump, const PartTraits& part) {
        if (part.dry) return dry_.push_back(std::move(lump));  // the walls around it have the drag
        if (lump.round == nullptr) {
            addFacets(lump, 1);
        } else if (lump.round->kind == PieceKind::Cylinder) {
            const Lump faceted = facetsOf(*lump.round);
            addFacets(faceted, lump.volume * inverseOrZero(faceted.volume));
        } else {
            addCapsule(*lump.round);
        }
        profile_.lumps.push_back(std::move(lump));
    }

    void addWing(const ConvexHull& hull, float volume) {
        const OrientedBox& box = hull.box;
        int thin = 0;
        for (int axis = 1; axis < 3; ++axis)
            if (component(box.halfSize, axis) < component(box.halfSize, thin)) thin = axis;
        const auto edge = [&](int k) {
            return component(box.axes, (thin + k) % 3) * (2 * component(box.halfSize, (thin + k) % 3));
        };
        const float thickness = length(edge(0)), width = min(length(edge(1)), length(edge(2)));
        if (thickness > wingThickness * width || profile_.wings.size() == maxWings) return;
        profile_.wings.push_back({hull.center, component(box.axes, thin), {edge(1), edge(2)}, volume / thickness});
        profile_.broadside += 2 * static_cast<float>(pi) * volume / thickness;
    }

    /// After all the lumps.
    void sumVolumes() {
        const MassDistribution& solid = profile_.geometry->mass;
        float volume = 0;
        for (const Lump& lump : profile_.lumps) volume += lump.volume;
        if (volume > 0) profile_.volumeShare = solid.volume / volume;
        profile_.volume = solid.volume;
        profile_.center = solid.center;
        for (Lump& lump : dry_) {
            const float added = lump.volume * profile_.volumeShare;
            profile_.volume += added;
            profile_.center += (lump.center - profile_.center) * (added * inverseOrZero(profile_.volume));
            profile_.lumps.push_back(std::move(lump));
        }
    }

private:
    void addFace(const Vec3& point, const Vec3& normal, float weight) {
        const Vec3 moment = cross(point - center_, normal);
        const float g[6] = {normal.x, normal.y, normal.z, moment.x, moment.y, moment.z};
        for (std::size_t i = 0; i < 6; ++i)
            for (std::size_t k = 0; k < 6; ++k) profile_.resistance[i][k] += weight * g[i] * g[k];
    }

    // The middles of a triangle's edges integrate any quadratic over it exactly.
    void addFacets(const Lump& lump, float times) {
        for (const Facet& facet : lump.facets) {
            const float area = length(facet.area) / 2 * times;
            profile_.surface += area;
            for (const Index corner : facet.corners)
                addFace((facet.sum - lump.vertices[corner]) / 2.0f, normalized(facet.area), bluntDrag * area / 6);
        }
    }

    // A ball, and the side of a cylinder at two points of Gauss.
    void addCapsule(const Piece& piece) {
        const float radius = (piece.radius + piece.topRadius) / 2, disc = static_cast<float>(pi) * square(radius);
        const float side = 4 * static_cast<float>(pi) * radius * piece.halfHeight;
        const Mat3 axes = toMatrix(piece.pose.rotation);
        profile_.surface += 4 * disc + side;
        for (const Vec3& axis : {axes.x, axes.y, axes.z}) addFace(piece.pose.position, axis, ballDrag * disc);
        for (const float along : {-0.57735027f, 0.57735027f})
            for (const Vec3& axis : {axes.x, axes.z})
                addFace(piece.pose.position + axes.y * (along * piece.halfHeight), axis, bluntDrag * side / 8);
    }

    Profile& profile_;
    Vec3 center_;
    std::vector<Lump> dry_;
};

}  // namespace

Lump facetsOf(const Piece& round) {
    constexpr Index segments = 24;
    Lump lump;
    for (const RoundPoint& point : ringsOf(outlineOf(round), segments, 6))
        lump.vertices.push_back(transform(round.pose, toFloat(point.position)));
    for (Index low = 0; low + segments < lump.vertices.size(); ++low) {
        const Index next = low - low % segments + (low + 1) % segments;
        addFacet(lump, {low, next, next + segments});
        addFacet(lump, {low, next + segments, low + segments});
    }
    weigh(lump);
    return lump;
}

Profile profileOf(const GeometryKey& key, std::shared_ptr<const Geometry> geometry) {
    Profile profile;
    profile.geometry = std::move(geometry);
    const Geometry& whole = *profile.geometry;
    ProfileBuilder builder(profile);

    std::vector<bool> done(whole.parts.size());
    const Result<std::vector<PlacedShape>> places = unfold(key.shape, key.stretch);  // it has passed before
    for (std::size_t part = 0; part < done.size(); ++part) {
        done[part] = whole.parts[part].sensor && !whole.parts[part].dry;
        const Mesh* mesh = std::get_if<Mesh>((*places)[part].kind);
        if (mesh == nullptr || done[part]) continue;
        Lump lump = lumpOf(*mesh, (*places)[part].map);
        done[part] = lump.volume > 1e-6f * whole.mass.volume;  // a sheet has only its pieces
        if (done[part]) builder.addLump(std::move(lump), whole.parts[part]);
    }
    for (const Piece& piece : whole.pieces) {
        if (done[piece.part]) continue;
        builder.addLump(lumpOf(piece), whole.parts[piece.part]);
        if (piece.hull && !whole.parts[piece.part].dry) builder.addWing(*piece.hull, profile.lumps.back().volume);
    }

    builder.sumVolumes();
    profile.gyration = fromPrincipal(toMatrix(whole.mass.axes), whole.mass.gyration);
    profile.broadside += max(max(profile.resistance[0][0], profile.resistance[1][1]), profile.resistance[2][2]);
    return profile;
}

}  // namespace hazumi
