#include "crowds.hpp"

#include <fmt/format.h>

#include <set>

namespace hazumi::cli {

std::optional<std::string> findCrowd(const World& world, const Scene& scene, const SceneIds& ids) {
    constexpr std::size_t most = 16;
    const Shape point = Sphere{.radius = 0.001f};
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        const SceneObject& object = scene.objects[i];
        if (!ids.bodies[i] || object.body.motion != Motion::Dynamic) continue;
        const Result<std::vector<Feature>> found =
            world.overlaps(point, {object.body.position}, {.mask = object.body.filter.mask, .fixed = false});
        if (!found || found->size() <= most) continue;
        std::set<std::uint32_t> bodies;
        for (const Feature& feature : *found) bodies.insert(feature.body.index);
        if (bodies.size() > most)
            return fmt::format(
                "{}:{}:{}: warning: \"{}\" (objects[{}].initPos): {} bodies start inside each other here. They will "
                "burst apart, and the first steps will be slow. If they are copies, give the repeat a step",
                scene.file, object.origin.line, object.origin.column, object.name, object.origin.index, bodies.size());
    }
    return {};
}

}  // namespace hazumi::cli
