// Stores in a scene the convex pieces that a world would otherwise compute as it loads.
#include <map>

#include "hazumi/import.hpp"
#include "import/files.hpp"
#include "scene/diagnostics.hpp"

namespace hazumi {
namespace {

class Baker {
public:
    Result<Shape> bake(const Shape& shape) {
        for (auto [entry, end] = done_.equal_range(shape.hash()); entry != end; ++entry)
            if (entry->second.first == shape) return entry->second.second;
        Result<Shape> baked = bakeAfresh(shape);
        if (baked) done_.insert({shape.hash(), {shape, *baked}});
        return baked;
    }

private:
    Result<Shape> bakeAfresh(const Shape& shape) {
        if (const Mesh* mesh = std::get_if<Mesh>(&shape.kind()); mesh != nullptr && mesh->pieces.empty()) {
            Result<std::vector<Hull>> pieces = decompose(*mesh);
            if (!pieces) return pieces.error();
            Mesh baked = *mesh;
            baked.pieces = std::move(*pieces);
            return Shape(std::move(baked));
        }
        const Compound* compound = std::get_if<Compound>(&shape.kind());
        if (compound == nullptr) return shape;
        Compound baked = *compound;
        for (Part& part : baked.parts) {
            Result<Shape> inner = bake(part.shape);
            if (!inner) return inner;
            part.shape = *inner;
        }
        return Shape(std::move(baked));
    }

    std::multimap<std::uint64_t, std::pair<Shape, Shape>> done_;  // by hash: a shape, and the same baked
};

}  // namespace

Result<> bakeDecompositions(Scene& scene) {
    Baker baker;
    std::vector<SceneObject> objects = scene.objects;
    for (SceneObject& object : objects) {
        if (!object.simulated || object.body.motion != Motion::Dynamic) continue;
        const Result<Shape> baked = baker.bake(object.body.shape);
        if (!baked)
            return import::fileError(scene.file, format::quoted(object.name) + ": " + baked.error().message(),
                                     baked.error().code());
        object.body.shape = *baked;
    }
    scene.objects = std::move(objects);
    return {};
}

}  // namespace hazumi
